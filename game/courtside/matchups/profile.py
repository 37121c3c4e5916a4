"""Everything that a player keeps: points, Program, lineups, history and the games in progress."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from itertools import count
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
from courtside.matchups.rules import PUBLISHED, HouseRules, Lineup, Result, Token, lineup_fault

WIN_POINTS = 100
TIPS = 5
"""The lines with which a first game teaches the rules."""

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
    house: HouseRules = PUBLISHED
    history: tuple[Contest, ...] = ()
    live: Live | None = None
    practice: Live | None = None
    tips: int = 0
    """How many the player has been shown."""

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

    def forfeiting(self, live: Live) -> "Profile":
        """With another profile's game in progress on its record as a forfeit, unless it knows how that ended."""
        game = live.contest

        def same(other: Contest) -> bool:
            return (
                other.day == game.day if game.day else (other.start, other.began) == (game.start, game.began)
            )

        if any(map(same, self.history)):
            return self
        own = self.live if self.live and not same(self.live.contest) else None
        return replace(self.advanced(live.forfeited()), live=own)

    def owning(self, token: Token, copies: int) -> "Profile":
        program = {**self.program, token: min(copies, MOST_COPIES)}
        return replace(self, program={kind: owned for kind, owned in program.items() if owned > 0})

    def with_pack(self, tokens: tuple[Token, ...]) -> "Profile":
        if self.points < PACK_PRICE:
            raise IllegalError(f"a pack costs {PACK_PRICE} CAMPUS points, and you have {self.points}")
        profile = replace(self, points=self.points - PACK_PRICE)
        for token in tokens:
            profile = profile.owning(token, profile.program.get(token, 0) + 1)
        return profile

    def daily(self, day: date) -> Contest | None:
        return next((contest for contest in self.history if contest.day == day), None)

    def daily_streak(self, today: date) -> int:
        """Days in a row with the daily challenge played. It stands until today's is missed."""
        days = {contest.day for contest in self.history}
        last = today if today in days else today - timedelta(1)
        return next(back for back in count() if last - timedelta(back) not in days)

    @property
    def teams_beaten(self) -> int:
        """So also the season's next team, counted from 0."""
        wins = (contest.team for contest in self.history if contest.result is Result.WIN)
        return max((team + 1 for team in wins if team is not None), default=0)

    def answer(self, challenger: Contest) -> Contest | None:
        """Your own game from a friend's challenge."""
        return next((contest for contest in self.history if contest.challenger == challenger.bare), None)

    def record(self, level: Level) -> Record:
        """Of quick games: in all others the lineups are given."""
        results = [contest.result for contest in self.history if contest.level is level and contest.quick]
        streak = best = 0
        for result in results:
            streak = streak + 1 if result is Result.WIN else 0
            best = max(best, streak)
        counts = Counter(results)
        return Record(counts[Result.WIN], counts[Result.LOSS], counts[Result.TIE], streak, best)
