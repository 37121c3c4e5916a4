"""A game with no clock and no points, with undo and hints."""

from dataclasses import replace

from courtside.matchups.contest import Live, next_play
from courtside.matchups.profile import Profile
from courtside.matchups.rules import Side
from courtside.ui.markup import Child, call, el
from courtside.ui.matchups.arena import Arena, Phase
from courtside.ui.matchups.locker import load
from courtside.ui.page import Elsewhere, Page, Screen
from courtside.ui.widgets import icon_button, link_button, percent


def open_screen(page: Page) -> Screen:
    live = load(page).practice
    return PracticeGame(page, live) if live else Elsewhere(page, "matchups/practice")


class PracticeGame(Arena):
    title = "Match-Ups practice"

    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page, live)
        self.hints = False
        self._take_up()

    def _take_up(self) -> None:
        self.fast = False
        self.think()
        self.begin_play()

    def stored(self, profile: Profile) -> Live | None:
        return profile.practice

    def with_game(self, profile: Profile, live: Live) -> Profile:
        return replace(profile, practice=live)

    def moved_elsewhere(self, live: Live | None) -> None:
        if live:
            self.live = live
            self.begin_play()
        else:
            self.page.go("matchups/practice", replace=True)

    def needs_solver(self) -> bool:
        return self.hints or super().needs_solver()

    def toggle_hints(self) -> None:
        self.hints = not self.hints
        if self.hints and not self.solved:
            self.think()

    def undo(self) -> None:
        """Back to your last real decision. The bot picks afresh, and its old thinking is cancelled."""
        contest = self.live.contest
        earlier = contest.positions[:-1]
        number = max((game.played for game in earlier if len(game.choices(Side.YOU)) > 1), default=0)
        if earlier and self.commit(next_play(contest.back_to(number), self.page.rng)):
            self._take_up()

    def key(self, key: str) -> bool:
        if key.lower() in ("u", "ctrl+z"):
            self.undo()
        elif key.lower() == "h":
            self.toggle_hints()
        else:
            return super().key(key)
        return True

    def ending(self) -> str:
        return "Practice earns no points."

    def caption(self) -> str:
        if not self.hints or self.phase is not Phase.PICKING:
            return super().caption()
        if self.live.contest.game.forced:
            return "This play is forced."
        if not self.solved:
            return "The coach is thinking."
        chance = percent(self.solved["value"])
        return f"Your winning chance is {chance}. Best play picks each card as often as it shows."

    def view(self) -> Child:
        contest = self.live.contest
        notes = []
        if self.hints and self.solved and self.phase is Phase.PICKING:
            free = contest.game.available(Side.YOU)
            notes = [percent(share) if slot in free else "" for slot, share in enumerate(self.solved["you"])]
        undo = icon_button("undo", "Undo", call(self.undo), disabled=not contest.plays)
        if self.phase is Phase.OVER:
            controls = [undo, link_button("New practice", "matchups/practice", kind="primary")]
        else:
            hints = icon_button("hint", "Hints", call(self.toggle_hints), pressed=self.hints)
            controls = [undo, hints, self.main_button()]
        middle = el("b.call-out", f"Play {contest.game.played + 1}")
        side = el("div.row", link_button("Change the lineups", "matchups/practice", icon="edit"))
        return self.table(self.floor_content(middle), controls, side, notes=notes)
