"""What a timed game and a practice game share: picking, the bot's thinking, the reveal and fast-forward."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from courtside.base.fields import Json
from courtside.base.text import listed, plural
from courtside.matchups.bots import Level
from courtside.matchups.contest import Live
from courtside.matchups.profile import Profile
from courtside.matchups.rules import Result, Side
from courtside.matchups.script import write_script
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.matchups import board
from courtside.ui.matchups.cards import what_beats_what
from courtside.ui.matchups.locker import ProfileScreen, load, review_route, score_line
from courtside.ui.page import Page
from courtside.ui.widgets import button, link_button, panel

THINK_SECONDS = 4
"""The Legend starts during the last play's reveal, so it is done long before the buzzer."""
REVEAL_SECONDS = 3.0
FAST_REVEAL_SECONDS = 0.7
_HEADLINES = {Result.WIN: "You win", Result.LOSS: "The bot wins", Result.TIE: "A tie"}


class Phase(Enum):
    PAUSED = auto()
    PICKING = auto()
    REVEAL = auto()
    OVER = auto()


class Arena(ProfileScreen):
    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page)
        self.live = live
        self.phase = Phase.PAUSED
        self.fast = False
        self.solved: Json | None = None
        self._timer: int | None = None
        self._thinking: int | None = None

    def stored(self, profile: Profile) -> Live | None:
        raise NotImplementedError

    def with_game(self, profile: Profile, live: Live) -> Profile:
        raise NotImplementedError

    def moved_elsewhere(self, live: Live | None) -> None:
        """Another tab has played on, or ended the game."""
        raise NotImplementedError

    def commit(self, live: Live) -> bool:
        """Save before anything is shown, so that a reload can undo nothing. False if another tab got there first."""
        if not self._in_step():
            return False
        self.keep(self.with_game(load(self.page), live))
        self.live = live
        return True

    def saves_changed(self, key: str) -> None:
        super().saves_changed(key)
        if self.phase is not Phase.OVER:
            self._in_step()

    def _in_step(self) -> bool:
        stored = self.stored(load(self.page))
        if stored == self.live or (stored is None and self.live.contest.result):
            return True
        self.enter(Phase.PAUSED)
        self.page.cancel(self._thinking)
        self.moved_elsewhere(stored)
        return False

    def enter(self, phase: Phase) -> None:
        self.page.cancel(self._timer)
        self.phase = phase

    def needs_solver(self) -> bool:
        return self.live.contest.level is Level.LEGEND

    def think(self) -> None:
        """Set the solver on the position. It is sent the plays so far, never the pick."""
        self.page.cancel(self._thinking)
        self.solved = None
        contest = self.live.contest
        if contest.result or contest.game.forced or not self.needs_solver():
            return
        request = {"script": write_script(contest.start, contest.plays), "seconds": THINK_SECONDS}
        self._thinking = self.page.run_job("matchups.solve", request, self._thought, self._thinking_failed)

    def _thought(self, answer: Json, _last: bool) -> None:
        self.solved = answer
        if (
            self.live.contest.level is Level.LEGEND
            and (live := self.live.rethought(answer["bot"])) != self.live
        ):
            self.commit(live)

    def _thinking_failed(self, _cause: str) -> None:
        self.page.warn(
            "The background worker stopped. The bot plays this pick by a quick look, and restarts it."
        )

    def begin_play(self) -> None:
        game = self.live.contest.game
        if self.live.contest.result:
            self.enter(Phase.OVER)
            self.page.announce(f"{self._headline()}, {score_line(self.live.contest)}. {self.ending()}")
            self.page.focus("result")
        elif self.fast and game.forced:
            self._play_forced()
        else:
            self.enter(Phase.PICKING)
            lineup = game.lineups[Side.YOU]
            free = listed(f"{slot + 1}, {lineup[slot].name}" for slot in game.available(Side.YOU))
            self.page.announce(f"Play {game.played + 1}. You can pick {free}.")

    def pick(self, slot: str) -> None:
        game = self.live.contest.game
        if self.phase is not Phase.PICKING:
            return
        if wait := game.benches[Side.YOU][int(slot)]:
            self.page.warn(f"That card is benched for {plural(wait, 'more play')}")
        elif self.commit(replace(self.live, pick=int(slot))):
            self.page.dismiss_toast()
            self.page.announce(f"Picked {game.lineups[Side.YOU][int(slot)].name}.")

    def advance(self) -> None:
        """The main button: whatever comes next."""
        if self.phase is Phase.PICKING:
            if self.live.pick is not None:
                self.reveal(self.live)
        elif self.phase is not Phase.OVER:
            self.begin_play()

    def fast_forward(self) -> None:
        if self.phase in (Phase.PICKING, Phase.REVEAL) and self._can_fast_forward():
            self.fast = True
            self.begin_play()

    def _can_fast_forward(self) -> bool:
        return not (self.fast or self.live.contest.result) and self.live.contest.game.forced

    def _play_forced(self) -> None:
        self.reveal(replace(self.live, pick=self.live.contest.game.available(Side.YOU)[0]))

    def reveal(self, live: Live) -> None:
        hurried = self.fast and live.contest.game.forced
        if not self.commit(live.played(self.page.rng)):
            return
        contest = self.live.contest
        yours, bots = contest.clash(-1).tokens
        told = board.told(contest, len(contest.plays) - 1)
        self.page.announce(f"Your {yours.name} against {bots.name}. {told} {score_line(contest)}.")
        self.enter(Phase.REVEAL)
        self._timer = self.page.after(FAST_REVEAL_SECONDS if hurried else REVEAL_SECONDS, self.begin_play)
        self.think()

    def key(self, key: str) -> bool:
        if key in ("1", "2", "3", "4", "5") and self.phase is Phase.PICKING:
            self.pick(str(int(key) - 1))
            self.page.focus("advance")  # So that Enter locks it in.
        elif key in ("Enter", " "):
            self.advance()
        elif key.lower() == "f":
            self.fast_forward()
        else:
            return False
        return True

    def ending(self) -> str:
        return ""

    def _headline(self) -> str:
        return _HEADLINES[self.live.contest.result or Result.TIE]

    def main_button(self) -> Html:
        if self.phase is Phase.PICKING:
            label, waiting = "Lock in", self.live.pick is None
        else:
            label, waiting = "See the result" if self.live.contest.result else "Next play", False
        return button(label, call(self.advance), kind="primary", id="advance", aria_disabled=waiting)

    def floor_content(self, middle: Child) -> Child:
        contest = self.live.contest
        if self.phase is Phase.REVEAL:
            return board.revealed(contest, len(contest.plays) - 1)
        if self.phase is Phase.OVER:
            words = [el("h2", self._headline()), el("p.display", score_line(contest)), el("p", self.ending())]
            return el("div.banner", words, id="result", tabindex=-1, cls=contest.result)
        return board.waiting(contest.game, self.live.pick, middle)

    def caption(self) -> str:
        contest = self.live.contest
        last = len(contest.plays) - 1
        if self.phase is Phase.OVER and not contest.game.result:
            tie = "Every later play is forced and none can decide the game (M12)."
            return "You forfeited." if contest.forfeited else tie
        if last < 0 and self.live.pick is None:
            return "Drag a card onto the court, tap it, or press 1 to 5."
        if last < 0:
            return "Lock it in, or pick another card."
        return (
            board.told(contest, last)
            if self.phase is Phase.REVEAL
            else f"Last play: {board.told(contest, last)}"
        )

    def table(
        self, floor: Child, controls: Child, side: Child, *, hidden: bool = False, notes: Sequence[str] = ()
    ) -> Child:
        contest, game = self.live.contest, self.live.contest.game
        on_pick = call(self.pick) if self.phase is Phase.PICKING else None
        forward = self.phase is not Phase.PAUSED and self._can_fast_forward()
        if self.phase is Phase.OVER:
            controls = [controls, link_button("Coach's review", review_route(contest))]
        violation = self.phase is Phase.REVEAL and len(contest.plays) - 1 in contest.violations
        return el(
            "div.arena",
            el("h1.sr-only", self.title),
            board.scoreboard(game, contest.level.title()),
            el(
                "div.table",
                board.hand(game, Side.BOT, hidden=hidden),
                board.floor(floor, on_drop=on_pick),
                el(
                    "p.caption", "" if hidden else self.caption(), id="caption", cls=violation and "violation"
                ),
                board.hand(game, Side.YOU, hidden=hidden, pick=self.live.pick, on_pick=on_pick, notes=notes),
                el(
                    "div.controls",
                    controls,
                    forward and button("Fast-forward", call(self.fast_forward), icon="forward", id="forward"),
                ),
                what_beats_what(game.cycle),
            ),
            el(
                "div.stack.sideline",
                side,
                not hidden and panel("Play by play", board.play_by_play(contest, 5)),
            ),
        )
