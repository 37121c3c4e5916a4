"""What a timed game and a practice game share: picking, the bot's thinking, the reveal and the run-out."""

from dataclasses import replace
from enum import Enum, auto

from courtside.base.fields import Json
from courtside.base.text import listed, plural
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live, played_on
from courtside.matchups.profile import Profile
from courtside.matchups.rules import Position, Side
from courtside.matchups.script import write_script
from courtside.ui.kit.page import Page
from courtside.ui.matchups import words
from courtside.ui.matchups.frame import ProfileScreen
from courtside.ui.matchups.pace import INTRO_SECONDS, Pace
from courtside.ui.matchups.profile import PROFILE

THINK_SECONDS = 4
"""The Legend starts during the last play's reveal, so it is done long before the buzzer."""


class Phase(Enum):
    INTRO = auto()
    """Before the first pick, or before the lap is run out."""
    PICKING = auto()
    REVEAL = auto()
    OVER = auto()


class Arena(ProfileScreen):
    immersive = True

    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page)
        self._timer: int | None = None
        self._thinking: int | None = None
        self.take_up(live)

    def take_up(self, live: Live) -> None:
        """Show this game as it stands, at rest."""
        self.page.cancel(self._thinking)
        self.live, self.pace = live, Pace(len(live.contest.plays))
        self.solved: Json | None = None
        self.enter(Phase.OVER if live.contest.result else Phase.INTRO)
        self.paused = not live.contest.result

    @property
    def contest(self) -> Contest:
        return self.live.contest

    @property
    def game(self) -> Position:
        """The position on the screen."""
        return self.contest.positions[self.pace.shown]

    @property
    def running_out(self) -> bool:
        """All that is left is to watch."""
        return bool(self.contest.result) and self.phase is not Phase.OVER

    @property
    def may_pick(self) -> bool:
        """Also while the last play is being shown."""
        caught_up = self.pace.shown == len(self.contest.plays)
        return caught_up and not (self.paused or self.contest.result or self.game.forced_on(Side.YOU))

    def moment(self) -> object:
        return self.contest.start, self.contest.began, len(self.contest.plays), self.phase is Phase.OVER

    def in_step(self, profile: Profile) -> bool:
        """Whether the saved game is this one. If not, the screen follows what another tab has done."""
        raise NotImplementedError

    def with_game(self, profile: Profile, live: Live) -> Profile:
        raise NotImplementedError

    def commit(self, live: Live) -> bool:
        """Save before anything is shown, so that a reload can undo nothing. False if another tab got there first."""
        if not self.in_step(self.page.store.peek(PROFILE).value):
            return False
        self.document.change(lambda profile: self.with_game(profile, live))
        self.live = live
        return True

    def saves_changed(self, key: str) -> None:
        if key == self.document.key:
            self.in_step(self.profile)

    def enter(self, phase: Phase, seconds: float | None = None) -> None:
        """With `seconds`, the game then goes on by itself."""
        self.page.cancel(self._timer)
        self.phase, self.paused = phase, False
        if seconds is not None:
            self._timer = self.page.after(seconds, self.go_on)

    def needs_solver(self) -> bool:
        return self.contest.level is Level.LEGEND

    def think(self) -> None:
        """Set the solver on the position. It is sent the plays so far, never the pick."""
        self.page.cancel(self._thinking)
        self.solved = None
        contest = self.contest
        if contest.result or contest.game.forced or not self.needs_solver():
            return
        script = write_script(contest.start, contest.plays)
        request = {"script": script, "level": contest.level, "seconds": THINK_SECONDS}
        self._thinking = self.page.run_job("matchups.solve", request, self._thought, self._thinking_failed)

    def _thought(self, answer: Json, _last: bool) -> None:
        self.solved = answer
        if self.contest.level is Level.LEGEND and (live := self.live.rethought(answer["bot"])) != self.live:
            self.commit(live)

    def _thinking_failed(self, _cause: str) -> None:
        self.page.warn(
            "The background worker stopped. The bot plays this pick by a quick look, and restarts it."
        )

    def go_on(self, *, singly: bool = False) -> None:
        """To whatever comes next: a forced play, the lap, your pick or the ending."""
        pace = self.pace
        if (
            pace.shown == len(self.contest.plays)
            and not self.contest.result
            and self.game.forced_on(Side.YOU)
        ):
            if not self.commit(played_on(self.live.played(self.page.rng), self.page.rng, hurry=pace.hurried)):
                return
            self.think()
        if pace.shown == len(self.contest.plays):
            if self.contest.result:
                self.finish()
            else:
                self.offer_pick()
        elif pace.locks(self.contest):
            self.enter(Phase.INTRO, INTRO_SECONDS)
            self.page.announce("Every later play is forced. The same five pairs repeat until somebody wins.")
        else:
            self._show_play(singly)

    def offer_pick(self) -> None:
        self.enter(Phase.PICKING)
        lineup = self.game.lineups[Side.YOU]
        free = listed(f"{slot + 1}, {lineup[slot].name}" for slot in self.game.available(Side.YOU))
        self.page.announce(f"Play {self.game.played + 1}. You can pick {free}.")

    def pick(self, slot: str) -> None:
        if not self.may_pick:
            return
        if wait := self.game.benches[Side.YOU][int(slot)]:
            self.page.warn(f"That card is benched for {plural(wait, 'more play')}")
        elif self.commit(replace(self.live, pick=int(slot))):
            self.page.announce(f"Picked {self.game.lineups[Side.YOU][int(slot)].name}.")

    def lock_in(self) -> None:
        if self.may_pick and self.live.pick is not None:
            self.reveal()

    def reveal(self) -> None:
        if self.commit(self.live.played(self.page.rng)):
            self._show_play()
            self.think()

    def _show_play(self, singly: bool = False) -> None:
        pace = self.pace
        pace.advance(self.contest, singly=singly)
        self.enter(Phase.REVEAL, pace.seconds)
        if singly or pace.seconds > 1:  # Nobody could listen any faster.
            yours, bots = self.contest.clash(pace.shown - 1).tokens
            told = words.told(self.contest, pace.shown - 1)
            scores = "You {}, the bot {}.".format(*self.game.scores)
            self.page.announce(f"Your {yours.name} against {bots.name}. {told} {scores}")

    def finish(self) -> None:
        self.pace.shown = len(self.contest.plays)
        self.enter(Phase.OVER)
        self.page.announce(f"{': '.join(words.ending(self.contest))}. {words.score_line(self.contest)}.")
        self.page.focus("result")

    def pause(self) -> None:
        if self.phase is not Phase.OVER:
            self.page.cancel(self._timer)
            self.paused = True

    def resume(self) -> None:
        self.go_on()

    def toggle_pause(self) -> None:
        if self.paused:
            self.resume()
        else:
            self.pause()

    def step(self) -> None:
        if self.running_out:
            self.go_on(singly=True)
            self.pause()

    def skip(self) -> None:
        if self.running_out:
            self.finish()

    def key(self, key: str) -> bool:
        actions = {"p": self.toggle_pause, "f": self.skip, "arrowright": self.step}
        if key in ("1", "2", "3", "4", "5") and self.may_pick:
            self.pick(str(int(key) - 1))
            self.page.focus("advance")  # So that Enter locks it in, wherever Tab had gone.
        elif key.lower() in actions and self.phase is not Phase.OVER:
            actions[key.lower()]()
        else:
            return False
        return True
