"""Everything that a player keeps: points, Program, lineups, history and the games in progress."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from courtside.base.errors import IllegalError
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.program import (
    MOST_COPIES,
    PACK_PRICE,
    STARTER_LINEUP,
    STARTER_PROGRAM,
    Program,
    ownership_fault,
    program_fault,
)
from courtside.matchups.rules import Cycle, Result
from courtside.matchups.tokens import Lineup, Token, lineup_fault

WIN_POINTS = 100

Slots = tuple[Token | None, ...]
"""A lineup being built."""


def filled(slots: Slots) -> Lineup:
    return tuple(token for token in slots if token)


class Record(NamedTuple):
    wins: int
    losses: int
    ties: int
    streak: int
    """Wins in a row, up to now."""
    best_streak: int


@dataclass(frozen=True)
class Profile:
    points: int = 0
    program: Program = field(default_factory=lambda: dict(STARTER_PROGRAM))
    slots: Slots = STARTER_LINEUP
    lineups: Mapping[str, Lineup] = field(default_factory=dict)
    level: Level = Level.ROOKIE
    cycle: Cycle = Cycle.STANDARD
    history: tuple[Contest, ...] = ()
    live: Live | None = None
    practice: Live | None = None

    @property
    def fault(self) -> str | None:
        """Why the lineup in the slots cannot play."""
        lineup = filled(self.slots)
        return program_fault(self.program) or ownership_fault(lineup, self.program) or lineup_fault(lineup)

    def advanced(self, live: Live) -> "Profile":
        """With the game moved on. A finished one pays and joins the history in the same step, so once (M13)."""
        result = live.contest.result
        if result is None:
            return replace(self, live=live)
        points = self.points + (WIN_POINTS if result is Result.WIN else 0)
        return replace(self, points=points, history=(*self.history, live.contest), live=None)

    def owning(self, token: Token, copies: int) -> "Profile":
        program = {**self.program, token: min(copies, MOST_COPIES)}
        return replace(self, program={kind: count for kind, count in program.items() if count > 0})

    def with_pack(self, tokens: tuple[Token, ...]) -> "Profile":
        if self.points < PACK_PRICE:
            raise IllegalError(f"a pack costs {PACK_PRICE} CAMPUS points, and you have {self.points}")
        profile = replace(self, points=self.points - PACK_PRICE)
        for token in tokens:
            profile = profile.owning(token, profile.program.get(token, 0) + 1)
        return profile

    def daily(self, day: date) -> Contest | None:
        return next((contest for contest in self.history if contest.day == day), None)

    def record(self, level: Level) -> Record:
        """Daily challenges are left out: their lineups are given."""
        results = [contest.result for contest in self.history if contest.level is level and not contest.day]
        streak = best = 0
        for result in results:
            streak = streak + 1 if result is Result.WIN else 0
            best = max(best, streak)
        counts = Counter(results)
        return Record(counts[Result.WIN], counts[Result.LOSS], counts[Result.TIE], streak, best)
