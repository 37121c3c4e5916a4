"""One side's seat at a game: picking, the shot clock, the reveal, the run-out and their sounds.

It knows nothing of where the other side's pick comes from, or of where a game is kept. `table` draws it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from math import ceil

from courtside.base.text import listed, plural
from courtside.matchups.contest import FULL_CLOCK, Contest, lap
from courtside.matchups.rules import LINEUP_SIZE, Clash, Position, Result, Side, Strategy
from courtside.ui.kit import presses
from courtside.ui.kit.effects import Noise
from courtside.ui.kit.page import Page, Screen
from courtside.ui.matchups import words
from courtside.ui.matchups.court import Rival, win_size

REVEAL_SECONDS = 2.2
RUN_OUT_SECONDS = 4.4
"""For all the forced plays in a row, however many."""
LATE_SECONDS = 3
_DRAW_SECONDS = _FORCED_SECONDS = 1.4
_DECIDER_SECONDS = 1.5
_LAP_SECONDS = 0.7
_BLUR_SECONDS = 0.1
_BALL_LANDS = 1.0
"""Seconds into a reveal, as arena.css plays it."""
_ASLEEP_SECONDS = 3
_SOUND, _SOUND_OFFERED = "sound", "sound-offered"


class Phase(Enum):
    TIP_OFF = auto()
    PICKING = auto()
    LOCKED = auto()
    """Your pick is handed in, and the other side's has not come."""
    REVEAL = auto()
    LAP = auto()
    """The five pairs that will repeat are shown, before they are run out."""
    OVER = auto()


@dataclass
class Pace:
    """How fast plays are shown. The game is ahead of the screen when plays were forced."""

    shown: int
    """The plays that the screen has shown."""
    seconds: float = REVEAL_SECONDS
    """How long the latest of those plays stays on the screen."""
    spare: float = RUN_OUT_SECONDS - _DECIDER_SECONDS
    """Seconds left for this run of forced plays, before the one that decides the game."""
    pairings: list[Clash] = field(default_factory=list)
    """The lap, once the cards are locked."""
    locked_at: int = 0

    @property
    def hurried(self) -> bool:
        return self.spare <= _FORCED_SECONDS

    @property
    def animated(self) -> bool:
        return self.seconds > _BALL_LANDS

    @property
    def paired(self) -> int | None:
        """The pairing that was played last."""
        return (self.shown - 1 - self.locked_at) % len(self.pairings) if self.shown > self.locked_at else None

    def locks(self, contest: Contest) -> bool:
        """Whether the lap begins with the next play. If so, it is first shown at rest."""
        if self.pairings:
            return False
        self.pairings, self.locked_at = lap(contest.positions[self.shown]), self.shown
        if self.pairings:
            self._spend(self.spare / 3)
        return bool(self.pairings)

    def advance(self, contest: Contest, *, singly: bool = False) -> None:
        before_last, stride = len(contest.plays) - self.shown - 1, 1
        if not contest.positions[self.shown].forced_on(Side.YOU):
            self.seconds = _DRAW_SECONDS if contest.clash(self.shown).winner is None else REVEAL_SECONDS
            self.spare = Pace.spare
        elif singly or (contest.result and not before_last):
            self.seconds = _DECIDER_SECONDS
        elif not (self.pairings or self.hurried):
            self._spend(_FORCED_SECONDS)
        elif (share := self.spare / min(5, max(1, before_last))) > _BLUR_SECONDS:
            self._spend(min(_LAP_SECONDS, share))
        else:
            stride = max(1, ceil(before_last / max(1, self.spare // _BLUR_SECONDS)))
            self._spend(_BLUR_SECONDS)
        self.shown += stride

    def _spend(self, seconds: float) -> None:
        self.seconds, self.spare = seconds, max(0.0, self.spare - seconds)


class ShotClock:
    """Counts milliseconds. `ticked` hears each second, and is told if the device slept through it."""

    def __init__(self, page: Page, ticked: Callable[[bool], object]) -> None:
        self._page, self._ticked = page, ticked
        self._timer: int | None = None
        self._deadline = self._due = 0.0
        self.shown = FULL_CLOCK
        """What was left at the last tick."""

    @property
    def running(self) -> bool:
        return self._timer is not None

    @property
    def left(self) -> int:
        return min(self.shown, max(0, round((self._deadline - self._page.now()) * 1000)))

    def start(self, allowed: int) -> None:
        self.shown, self._deadline = allowed, self._page.now() + allowed / 1000
        self._await_tick()

    def stop(self) -> None:
        self._page.cancel(self._timer)
        self._timer = None

    def _await_tick(self) -> None:
        """Each tick is aimed at a whole second before the deadline, so that delays never add up."""
        self._due = self._deadline - (ceil(self.shown / 1000) - 1)
        self._timer = self._page.after(max(0.0, self._due - self._page.now()), self._tick)

    def _tick(self) -> None:
        if self._page.now() - self._due > _ASLEEP_SECONDS:
            self._ticked(True)
            return
        before, self.shown = self.shown, self.left
        if self.shown:
            self._await_tick()
        if ceil(self.shown / 1000) < ceil(before / 1000) or not self.shown:
            self._ticked(False)


class Arena(Screen):
    """A subclass gives `contest`, `rival`, `picked`, `choose` and `hand_in`, and begins with `take_seat`."""

    immersive = True
    rival: Rival

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.clock = ShotClock(page, self._ticked)
        self._timer: int | None = None
        self._buzzed_at = 0.0

    @property
    def contest(self) -> Contest:
        """The plays so far, with this side as YOU."""
        raise NotImplementedError

    @property
    def picked(self) -> int | None:
        raise NotImplementedError

    def choose(self, slot: int) -> None:
        """Keep this as `picked`."""
        raise NotImplementedError

    def hand_in(self) -> None:
        """`picked` is final, and is None if it is forced or late. Call `go_on` once `contest` has the play."""
        raise NotImplementedError

    def time_allowed(self) -> int | None:
        """Milliseconds for the next pick, or None for no clock."""
        return FULL_CLOCK

    def overslept(self) -> None:
        """The device slept while the clock ran."""
        self._buzz()

    def take_seat(self) -> None:
        """Show the game as it stands, at rest until `go_on`."""
        self.pace = Pace(len(self.contest.plays))
        self.enter(Phase.OVER if self.contest.result else Phase.TIP_OFF)
        self.paused = not self.contest.result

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
        free = self.pace.shown == len(self.contest.plays) and self.phase is not Phase.LOCKED
        return free and not (self.paused or self.contest.result or self.game.forced_on(Side.YOU))

    def moment(self) -> object:
        return self.contest.start, self.contest.began, len(self.contest.plays), self.phase is Phase.OVER

    def enter(self, phase: Phase, seconds: float | None = None) -> None:
        """With `seconds`, the game then goes on by itself."""
        self.page.cancel(self._timer)
        self.clock.stop()
        self.phase, self.paused = phase, False
        if seconds is not None:
            self._timer = self.page.after(seconds, partial(self._time_up, self.page.now() + seconds))

    def _time_up(self, due: float) -> None:
        # The time that a slow phone takes to draw a run-out comes out of that run-out.
        self.pace.spare = max(0.0, self.pace.spare - max(0.0, self.page.now() - due))
        self.go_on()

    def go_on(self) -> None:
        """To whatever comes next: the lap, a reveal, the ending, a forced play or your pick."""
        if self.pace.shown < len(self.contest.plays):
            if self.pace.locks(self.contest):
                self.enter(Phase.LAP, self.pace.seconds)
                self.page.announce("Every later play is forced. The same five pairs repeat to the end.")
            else:
                self._show_play()
        elif self.contest.result:
            self.finish()
        elif self.game.forced_on(Side.YOU):
            self._lock()
        else:
            self.offer_pick()

    def offer_pick(self) -> None:
        self.enter(Phase.PICKING)
        lineup = self.game.lineups[Side.YOU]
        free = listed(f"{slot + 1}, {lineup[slot].name}" for slot in self.game.available(Side.YOU))
        self.page.announce(f"Play {self.game.played + 1}. You can pick {free}.")
        if (allowed := self.time_allowed()) is not None:
            self.clock.start(allowed)

    def pick(self, slot: int) -> None:
        # One that comes around the buzzer was meant for the play that the buzzer ends.
        late = self.clock.running and not self.clock.left
        if not self.may_pick or late or 0 <= self.page.now() - self._buzzed_at < presses.SECONDS:
            return
        if wait := self.game.benches[Side.YOU][slot]:
            self.page.announce(f"That card is benched for {plural(wait, 'more play')}.")
        else:
            self.choose(slot)
            self.sound("bounce")
            self.page.announce(f"Picked {self.game.lineups[Side.YOU][slot].name}.")

    def held(self, slot: int) -> str:
        """What a dragged card carries: its slot, and the play that it was picked up for."""
        return f"{slot} {len(self.contest.plays)}"

    def drop(self, held: str) -> None:
        for slot in range(LINEUP_SIZE):
            if held == self.held(slot):
                self.pick(slot)

    def lock_in(self) -> None:
        if self.may_pick and self.picked is not None:
            self._lock()

    def _lock(self) -> None:
        self.enter(Phase.LOCKED)
        self.hand_in()

    def _ticked(self, slept: bool) -> None:
        if slept:
            self.overslept()
        elif not self.clock.shown:
            self._buzz()
        elif self.clock.shown <= LATE_SECONDS * 1000:
            self.sound("bounce")

    def _buzz(self) -> None:
        self._buzzed_at = self.page.now()
        self.sound("buzzer")
        self._lock()

    def _show_play(self, *, singly: bool = False) -> None:
        pace = self.pace
        pace.advance(self.contest, singly=singly)
        self.enter(Phase.REVEAL, pace.seconds)
        if not pace.animated:  # At this pace the sounds would run together.
            self.sound("bounce")
            return
        met = self.contest.clash(pace.shown - 1)
        if met.winner is not None:
            scored = met.tokens[met.winner].strategy is Strategy.OFFENSE
            self.sound("swish" if scored else "bounce", _BALL_LANDS)
        if met.winner is Side.YOU:
            self.sound("crowd", _BALL_LANDS, size=max(map(abs, met.change)) / 6)
        yours, theirs = met.tokens
        told = words.told(self.contest, pace.shown - 1, self.rival.names)
        scores = "You {}, {rival} {}.".format(*self.game.scores, rival=self.rival.called)
        self.page.announce(f"Your {yours.name} against {theirs.name}. {told} {scores}")

    def finish(self) -> None:
        contest = self.contest
        self.pace.shown = len(contest.plays)
        self.enter(Phase.OVER)
        self.sound("buzzer")
        if contest.result is Result.WIN:
            self.sound("crowd", 0.2, size=win_size(contest, self.rival))
        if self.offers_sound:
            self.page.saves.set_setting(_SOUND_OFFERED, True)
        ending = ": ".join(words.ending(contest, self.rival.names))
        self.page.announce(f"{ending}. {words.score_line(contest)}.")
        self.page.focus("result")

    @property
    def sound_on(self) -> bool:
        return self.page.saves.setting(_SOUND)

    @property
    def offers_sound(self) -> bool:
        """Until it is taken up, or one game has been played without it."""
        return not (self.sound_on or self.page.saves.setting(_SOUND_OFFERED))

    def toggle_sound(self) -> None:
        self.page.saves.set_setting(_SOUND_OFFERED, True)
        self.page.saves.set_setting(_SOUND, not self.sound_on)
        self.sound("swish")

    def sound(self, noise: Noise, delay: float = 0, size: float = 1) -> None:
        if self.sound_on:
            self.page.sound(noise, delay, size)

    @property
    def may_pause(self) -> bool:
        return self.running_out

    def pause(self) -> None:
        if self.may_pause:
            self.enter(self.phase)
            self.paused = True

    def toggle_pause(self) -> None:
        if self.paused:
            self.go_on()
        else:
            self.pause()

    def step(self) -> None:
        if self.running_out and self.pace.shown < len(self.contest.plays):
            self.pace.locks(self.contest)
            self._show_play(singly=True)
            self.pause()
        else:
            self.skip()

    def skip(self) -> None:
        if self.running_out:
            self.finish()

    def key(self, key: str) -> bool:
        actions = {"p": self.toggle_pause, "f": self.skip, "arrowright": self.step}
        if key in ("1", "2", "3", "4", "5") and self.may_pick:
            self.pick(int(key) - 1)
            self.page.focus("advance")  # So that Enter locks it in, wherever Tab had gone.
        elif key.lower() in actions and self.phase is not Phase.OVER:
            actions[key.lower()]()
        else:
            return False
        return True
