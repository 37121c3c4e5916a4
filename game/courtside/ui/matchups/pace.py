"""How fast plays are shown. The saved game may be ahead of the screen, when plays were forced."""

from dataclasses import dataclass, field
from math import ceil

from courtside.matchups.contest import Contest, lap
from courtside.matchups.rules import Clash, Side

INTRO_SECONDS = 1.5
REVEAL_SECONDS = 2.2
_DRAW_SECONDS = 1.4
_DECIDER_SECONDS = 1.7
_FORCED_SECONDS = 1.5
_LAP_SECONDS = 0.75
_QUICKENING = 0.78
_SINGLE_PLAYS = 8
"""Forced plays that are shown one by one. All the rest share `_BLUR_FRAMES`, so a run-out ends within 10 seconds."""
_BLUR_FRAMES = 9
_BLUR_SECONDS = 0.11


@dataclass
class Pace:
    shown: int
    """The plays that the screen has shown."""
    streak: int = 0
    """Forced plays shown in a row."""
    seconds: float = REVEAL_SECONDS
    """For which the latest stays up."""
    pairings: list[Clash] = field(default_factory=list)
    """The lap, once the cards are locked."""
    locked_at: int = 0

    @property
    def hurried(self) -> bool:
        return self.streak >= _SINGLE_PLAYS

    @property
    def paired(self) -> int | None:
        """The pairing that was played last."""
        return (self.shown - 1 - self.locked_at) % len(self.pairings) if self.shown > self.locked_at else None

    def locks(self, contest: Contest) -> bool:
        """Whether the lap begins with the next play."""
        if self.pairings:
            return False
        self.pairings, self.locked_at = lap(contest.positions[self.shown]), self.shown
        return bool(self.pairings)

    def advance(self, contest: Contest, *, singly: bool = False) -> None:
        forced = contest.positions[self.shown].forced_on(Side.YOU)
        before_last = len(contest.plays) - self.shown - 1
        if not forced:
            drawn = contest.clash(self.shown).winner is None
            stride, self.seconds = 1, _DRAW_SECONDS if drawn else REVEAL_SECONDS
        elif contest.result and not before_last:
            stride, self.seconds = 1, _DECIDER_SECONDS
        elif self.hurried and not singly:
            frames = max(1, _SINGLE_PLAYS + _BLUR_FRAMES - self.streak)
            stride, self.seconds = max(1, ceil(before_last / frames)), _BLUR_SECONDS
        else:
            first = _LAP_SECONDS if self.pairings else _FORCED_SECONDS
            stride, self.seconds = 1, first * _QUICKENING**self.streak
        self.shown += stride
        self.streak = self.streak + (not singly) if forced else 0
