"""Before a quick game: the lineup and a Play button, with all else folded away."""

from courtside.base.markup import Child, Html, call, el
from courtside.matchups.bots import Level
from courtside.matchups.profile import Slots
from courtside.matchups.program import Program
from courtside.matchups.rules import Cycle
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import link_button, panel
from courtside.ui.matchups import starting
from courtside.ui.matchups.choices import cycle_choice, level_choice
from courtside.ui.matchups.frame import ProfileScreen
from courtside.ui.matchups.lineup_editor import LineupEditor
from courtside.ui.matchups.named_lineups import NamedLineups
from courtside.ui.matchups.scouting import Scouting


class LineupScreen(ProfileScreen):
    """A screen on which the player's own lineup is edited."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.editor = LineupEditor(page, self._slots, self.set_slots)

    def _slots(self) -> tuple[Slots, Program]:
        return self.profile.slots, self.profile.program

    def set_slots(self, slots: Slots) -> None:
        self.change(slots=slots)
        self.lineup_changed()

    def saves_changed(self, key: str) -> None:
        self.lineup_changed()

    def lineup_changed(self) -> None:
        """Or perhaps the Program, the opponent or the house rule."""


class Lobby(LineupScreen):
    title = "Match-Ups"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.named = NamedLineups(page, self.document, self.set_slots)
        self.scouting = Scouting(page, self.document, self.set_slots)
        self.warm_up(self.profile.level)

    def lineup_changed(self) -> None:
        self.scouting.follow()

    def set_level(self, level: Level) -> None:
        self.change(level=level)
        self.lineup_changed()
        self.warm_up(level)

    def set_cycle(self, cycle: Cycle) -> None:
        self.change(house=self.profile.house._replace(cycle=cycle))
        self.lineup_changed()

    def play(self) -> None:
        starting.start(self.page, starting.quick_game(self.page, self.profile))

    def view(self) -> Child:
        profile = self.profile
        play = self.play_button(f"Play the {profile.level.title()}", call(self.play))
        bar = el("div.play-bar", not profile.live and level_choice(profile.level, call(self.set_level)), play)
        return [
            self.top("matchups"),
            el("div.lobby", panel(None, self.editor.view(profile.fault), bar), self._more()),
        ]

    def _more(self) -> Html:
        return el(
            "div.folded",
            self.named.view(),
            self.scouting.view(),
            cycle_choice(self.profile.house.cycle, call(self.set_cycle)),
            link_button("Practise with no clock", "matchups/practice", icon="hint"),
        )
