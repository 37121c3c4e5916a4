"""Before a game: the opponent, the lineup and its scouting report."""

from courtside.base.errors import IllegalError, InputError
from courtside.base.text import sentence
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest
from courtside.matchups.profile import WIN_POINTS, Profile, Slots, filled
from courtside.matchups.program import Program
from courtside.matchups.rules import Cycle, Game
from courtside.matchups.tokens import lineup_fault
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.matchups.cards import card_strip, what_beats_what
from courtside.ui.matchups.lineup_editor import LineupEditor
from courtside.ui.matchups.locker import LEVELS, ProfileScreen, load
from courtside.ui.matchups.scouting import Scouting
from courtside.ui.page import Page
from courtside.ui.widgets import button, field, guide, icon_button, notice, panel, segmented

_GUIDE = (
    "Bring five cards. In each play you and the bot pick one, within 7 seconds.",
    "Styles beat each other like rock, paper and scissors. Within a style, the lower number wins.",
    "Offense wins add to your score; Defense wins cut the bot's. Reach 7, or push it down to −11.",
    "A played card sits out four plays, so the order of your first picks is the game.",
)


def level_choice(level: Level, on_choose: Handler) -> Html:
    return segmented("Opponent", {each: each.title() for each in Level}, level, on_choose)


def cycle_choice(cycle: Cycle, on_choose: Handler) -> Child:
    options = {each: each.title() for each in Cycle}
    return [segmented("House rule: cycle", options, cycle, on_choose), what_beats_what(cycle)]


def verdict(fault: str | None) -> Html:
    words = sentence(fault) if fault else "Drag a card onto a slot, or tap cards to move them in and out."
    return el(
        "div", notice(words, tone="bad") if fault else el("p.muted.small", words), role="status", id="verdict"
    )


class Lobby(ProfileScreen):
    title = "Match-Ups"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.editor = LineupEditor(page, self._slots, self.set_slots)
        self.scouting = Scouting(page, self.set_slots)
        self.scouting.follow(self.profile)
        self.name = ""

    def _slots(self) -> tuple[Slots, Program]:
        profile = load(self.page)
        return profile.slots, profile.program

    def keep(self, profile: Profile) -> None:
        super().keep(profile)
        self.scouting.follow(profile)

    def saves_changed(self, key: str) -> None:
        super().saves_changed(key)
        self.scouting.follow(self.profile)

    def set_slots(self, slots: Slots) -> None:
        self.change(slots=slots)

    def set_level(self, level: Level) -> None:
        self.change(level=level)

    def set_cycle(self, cycle: Cycle) -> None:
        self.change(cycle=cycle)

    def set_name(self, name: str) -> None:
        self.name = name

    def play(self) -> None:
        profile = load(self.page)
        if fault := profile.fault:
            raise IllegalError(fault)
        bots = bot_lineup(profile.level, profile.cycle, self.page.rng)
        self.start(Contest(Game((filled(profile.slots), bots), profile.cycle), profile.level))

    def save_lineup(self, _form: dict[str, str]) -> None:
        profile, name = load(self.page), self.name.strip()
        if fault := lineup_fault(filled(profile.slots)):
            raise IllegalError(fault)
        if not name:
            raise InputError("give the lineup a name")
        if name in profile.lineups:
            raise InputError(f"you already have a lineup named {name}: delete it, or choose another name")
        self.change(lineups={**profile.lineups, name: filled(profile.slots)})
        self.name = ""
        self.page.say("Lineup saved.")

    def use_lineup(self, name: str) -> None:
        self.set_slots(self.profile.lineups[name])
        self.page.say(f"{name} is now in your slots.")

    def delete_lineup(self, name: str) -> None:
        self.change(lineups={kept: each for kept, each in load(self.page).lineups.items() if kept != name})

    def view(self) -> Child:
        profile = self.profile
        lineup = panel(
            "Your lineup", self.editor.view(profile.slots, profile.program, verdict(profile.fault))
        )
        house = panel("House rule: what beats what", cycle_choice(profile.cycle, call(self.set_cycle)))
        return [
            self.top("matchups"),
            self.resume_notice() or self._opponent(),
            guide(self.page, "matchups", "How to play", _GUIDE),
            el("div.split", lineup, el("div.stack", self.scouting.view(), self._saved(), house)),
        ]

    def _opponent(self) -> Html:
        level = self.profile.level
        record = self.profile.record(level)
        streak = f" You have won {record.streak} in a row." if record.streak > 1 else ""
        return panel(
            None,
            level_choice(level, call(self.set_level)),
            el("p.muted", f"{LEVELS[level]} A win earns {WIN_POINTS} points.{streak}"),
            button(f"Play the {level.title()}", call(self.play), kind="primary", icon="play"),
            cls="play-bar",
        )

    def _saved(self) -> Html:
        rows = [
            el(
                "div.stack",
                el(
                    "div.row",
                    el("strong.grow", name),
                    button("Use", call(self.use_lineup, name), aria_label=f"Use {name}"),
                    icon_button("trash", f"Delete {name}", call(self.delete_lineup, name)),
                ),
                card_strip(lineup),
            )
            for name, lineup in self.profile.lineups.items()
        ]
        name = el("input", id="lineup-name", value=self.name, maxlength=40, on_input=call(self.set_name))
        form = el(
            "form.name-form",
            field("Name the lineup in your slots", name),
            el("button.button", "Save"),
            id="save-lineup",
            on_submit=call(self.save_lineup),
        )
        return panel("Named lineups", form, rows)
