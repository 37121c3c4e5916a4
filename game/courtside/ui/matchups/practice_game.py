"""A game with no clock and no points, with undo and hints."""

from dataclasses import replace

from courtside.base.markup import Child, call, el
from courtside.matchups.contest import Live, next_play
from courtside.matchups.profile import Profile
from courtside.matchups.rules import Side
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, icon_button, link_button, percent
from courtside.ui.matchups import table, words
from courtside.ui.matchups.arena import Arena, Phase
from courtside.ui.matchups.pace import REVEAL_SECONDS
from courtside.ui.matchups.profile import PROFILE


def last_practice(page: Page) -> Screen:
    live = page.store.peek(PROFILE).value.practice
    return PracticeGame(page, live) if live else Elsewhere(page, "matchups/practice")


class PracticeGame(Arena):
    title = "Match-Ups practice"

    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page, live)
        self.hints = False
        self._play_on()

    def _play_on(self) -> None:
        if not self.contest.result:
            self.think()
            self.go_on()

    def in_step(self, profile: Profile) -> bool:
        if profile.practice == self.live:
            return True
        self.take_up(profile.practice or self.live)
        if not profile.practice:
            self.page.go("matchups/practice", replace=True)
        elif not self.contest.result:
            self.enter(Phase.INTRO, 2 * REVEAL_SECONDS)  # Any forced play is left to the other tab.
        return False

    def with_game(self, profile: Profile, live: Live) -> Profile:
        return replace(profile, practice=live)

    def needs_solver(self) -> bool:
        return self.hints or super().needs_solver()

    def pause(self) -> None:
        if self.running_out:
            super().pause()

    def toggle_hints(self) -> None:
        self.hints = not self.hints
        if self.hints and not self.solved:
            self.think()

    def undo(self) -> None:
        """Back to your last real decision. The bot picks afresh, and its old thinking is cancelled."""
        decisions = [game.played for game in self.contest.positions[:-1] if not game.forced_on(Side.YOU)]
        if decisions:
            self.back_to(decisions[-1])

    def back_to(self, number: int) -> None:
        if self.commit(next_play(self.contest.back_to(number), self.page.rng)):
            self.take_up(self.live)
            self._play_on()

    def key(self, key: str) -> bool:
        if key.lower() in ("u", "ctrl+z"):
            self.undo()
        elif key.lower() == "h":
            self.toggle_hints()
        else:
            return super().key(key)
        return True

    def view(self) -> Child:
        contest = self.contest
        undo = icon_button("undo", "Undo", call(self.undo), disabled=not contest.plays, repeats=True)
        if self.phase is Phase.OVER:
            ways = [
                link_button("Coach's review", words.review_route(contest), icon="hint"),
                link_button("Change lineups", "matchups/practice", icon="edit"),
            ]
            again = button(
                "Play again", call(self.back_to, 0), kind="primary", id="advance", main=True, once=True
            )
            return table.over(self, el("p", "Practice earns no points."), ways, [undo, again])
        middle = el("b.call-out", f"Play {self.game.played + 1}")
        tools = undo, icon_button("hint", "Hints", call(self.toggle_hints), pressed=self.hints)
        if not (self.hints and self.may_pick and self.phase is Phase.PICKING):
            return table.playing(self, middle, tools)
        if not self.solved:
            return table.playing(self, middle, tools, table.line("The coach is thinking."))
        return table.playing(self, middle, tools, *self._hint(self.solved["hint"], self.solved["exact"]))

    def _hint(self, chances: list[float | None], exact: bool) -> tuple[Child, list[Child]]:
        shown = [None if chance is None else percent(chance) for chance in chances]
        best = percent(max(chance or 0.0 for chance in chances))
        notes: list[Child] = [each and el("span.hint", each, cls=each == best and "best") for each in shown]
        caption = f"Each card's winning chance against the {self.contest.level.title()}."
        estimate = not exact and " An estimate: the review may differ a little."
        return table.line([caption, estimate], "past"), notes
