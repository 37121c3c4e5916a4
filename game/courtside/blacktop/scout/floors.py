"""Thousands of matches played side by side, which is what makes the scout's play-outs cheap.

A *column* is one long integer with a byte for each match, so one addition adds in all of them. A *flag* is a column
of ones and zeros. No byte may pass `MOST`: its top bit is the room that a comparison needs.
The rules here are tested equal to the referee's.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property
from itertools import combinations
from random import Random
from typing import NamedTuple

from courtside.blacktop.rules.awards import CLEAR_MARGIN
from courtside.blacktop.rules.engine import ACTIONS, DEEP_LEFT, DEEP_RIGHT, LEFT_OF, RIGHT_OF
from courtside.blacktop.rules.house_rules import HouseRules, SecondToken, UniqueAmong, Winners
from courtside.blacktop.rules.state import SEATS, Team, team_of

MOST = 127

# One match is a *row* of bytes: four for each seat, and the rack. A purse is the balls that a player can still buy.
LOCATION, BALLS, POINTS, PURSE, RACK = range(0, 5 * len(SEATS), len(SEATS))
ROW = RACK + 1

TEAMMATES = [[other for other in team_of(seat).seats if other != seat] for seat in SEATS]
OPPONENTS = [team_of(seat).other.seats for seat in SEATS]
_WAYS = [bytes(way).ljust(256, b"\0") for way in (RIGHT_OF, LEFT_OF)]


class Columns:
    """Arithmetic on the columns of `size` matches."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.one = self.pack(b"\1" * size)
        self._top, self._rest = self.one << 7, self.one * MOST

    @staticmethod
    def pack(values: bytes) -> int:
        return int.from_bytes(values, "little")

    def unpack(self, column: int) -> bytes:
        return column.to_bytes(self.size, "little")

    def dice(self, rng: Random) -> int:
        """From 0 to MOST."""
        return rng.getrandbits(8 * self.size) & self._rest

    def any(self, column: int) -> int:
        return column + self._rest >> 7 & self.one

    def none(self, column: int) -> int:
        return self._top - column >> 7 & self.one

    def at_least(self, column: int, other: int) -> int:
        return (column | self._top) - other >> 7 & self.one

    def reaches(self, column: int, number: int) -> int:
        return self.at_least(column, self.one * number)

    def look_up(self, column: int, *tables: bytes) -> list[int]:
        values = self.unpack(column)
        return [self.pack(values.translate(table)) for table in tables]

    def divided(self, column: int, among: int, bits: int) -> int:
        """Long division, of numbers that have so many `bits`. Where `among` is 0, the answer means nothing."""
        shares = 0
        for bit in reversed(range(bits)):
            fits = self.at_least(column >> bit & self.one * (MOST >> bit), among)
            column -= where(fits, among) << bit
            shares |= fits << bit
        return shares

    def mean(self, column: int) -> float:
        return sum(self.unpack(column)) / self.size


columns_of = cache(Columns)


def where(flag: int, column: int) -> int:
    return column & flag * 255


def either(flags: Iterable[int]) -> int:
    found = 0
    for flag in flags:
        found |= flag
    return found


class Orders(NamedTuple):
    """One seat's legal order in each match. All are flags, but for the balls that it buys."""

    shoot: int
    swipe: int
    jump: int
    assist: int
    rightwards: int
    buy: int


class Fate(NamedTuple):
    """How the matches end for one seat. It is one of `candidates` for elimination, or that is 0."""

    token: int
    candidates: int
    won: int
    lost: int


class Floors:
    """Many matches after the same round. Each list has a column for each seat."""

    def __init__(self, columns: Columns, values: Sequence[int], played: int) -> None:
        self.columns, self.values, self.played = columns, values, played
        self.locations, self.balls, self.points, self.purses = (
            values[first : first + len(SEATS)] for first in (LOCATION, BALLS, POINTS, PURSE)
        )
        self.rack = values[RACK]

    @staticmethod
    def of(rows: Sequence[bytes], size: int, played: int) -> "Floors":
        """The rows, repeated until there are `size`."""
        joined, times = b"".join(rows), -(-size // len(rows))
        values = [Columns.pack((joined[place::ROW] * times)[:size]) for place in range(ROW)]
        return Floors(columns_of(size), values, played)

    def rows(self, matches: Iterable[int]) -> list[bytes]:
        joined = b"".join(map(self.columns.unpack, self.values))
        return [joined[match :: self.columns.size] for match in matches]

    def score(self, team: Team) -> int:
        return sum(self.points[seat] for seat in team.seats)

    def orders(self, action: int, rightwards: int, buy: int) -> Orders:
        """`action` is a column of indices into ACTIONS."""
        shoot, swipe, jump, assist = (
            self.columns.none(action ^ each * self.columns.one) for each in range(len(ACTIONS))
        )
        return Orders(shoot, swipe, jump, assist, rightwards, buy)

    @cached_property
    def together(self) -> list[list[int]]:
        """For each two seats, whether they stand in one location."""
        flags = [[0] * len(SEATS) for _ in SEATS]
        for first, second in combinations(SEATS, 2):
            same = self.columns.none(self.locations[first] ^ self.locations[second])
            flags[first][second] = flags[second][first] = same
        return flags

    @cached_property
    def armed(self) -> list[int]:
        return list(map(self.columns.any, self.balls))

    @cached_property
    def ways(self) -> list[list[int]]:
        """For each seat, the location to its right and the one to its left."""
        return [self.columns.look_up(here, *_WAYS) for here in self.locations]

    def destination(self, seat: int, rightwards: int) -> int:
        right, left = self.ways[seat]
        return left ^ where(rightwards, left ^ right)

    def after(self, orders: Sequence[Orders]) -> "Floors":
        """One round on (B6 to B12)."""
        columns, one = self.columns, self.columns.one
        shoot, swipe, jump, assist, rightwards, buy = zip(*orders, strict=True)
        defend = [swiping | jumping for swiping, jumping in zip(swipe, jump, strict=True)]

        def beside(seat: int, others: Iterable[int], doing: Sequence[int]) -> list[int]:
            return [self.together[seat][other] & doing[other] for other in others]

        unaided = [shoot[seat] & (one ^ either(beside(seat, TEAMMATES[seat], assist))) for seat in SEATS]
        rebounds = [jump[seat] & columns.none(self.locations[seat]) for seat in SEATS]
        pot = self.rack + sum(buy)
        rebound = columns.divided(pot, sum(rebounds), 7)
        balls, points = [], []
        for seat in SEATS:
            here, theirs = self.locations[seat], OPPONENTS[seat]
            scored = shoot[seat] ^ (unaided[seat] & either(beside(seat, theirs, defend)))
            deep = columns.reaches(here, DEEP_RIGHT) ^ columns.reaches(here, DEEP_LEFT + 1)
            drew_swipe = jump[seat] & either(beside(seat, theirs, swipe))
            points.append(self.points[seat] + 2 * scored + (scored & deep) + drew_swipe)

            swipers = one + sum(beside(seat, TEAMMATES[seat], swipe))
            stolen = columns.divided(sum(beside(seat, theirs, unaided)), swipers, 3)
            gained = where(swipe[seat], stolen) + where(rebounds[seat], rebound)
            balls.append(self.balls[seat] - shoot[seat] + gained)
        locations = map(self.destination, SEATS, rightwards)
        purses = [purse - bought for purse, bought in zip(self.purses, buy, strict=True)]
        rack = pot + sum(self.balls) - sum(balls)  # Every ball that nobody holds ends in the rack.
        return Floors(columns, [*locations, *balls, *points, *purses, rack], self.played + 1)

    def fate(self, seat: int, rules: HouseRules, barred: Collection[int] = ()) -> Fate:
        """B14 to B18. Those who are `barred` quit: they earn nothing, and the Candidate is one of them (B20)."""
        columns, one, points = self.columns, self.columns.one, self.points
        scores = {team: self.score(team) for team in Team}
        won = {team: columns.at_least(scores[team], scores[team.other] + one) for team in Team}
        tokens = self._tokens(won, rules, barred)
        safe = [
            tokens[each] | (won[team_of(each)] if rules.winners is Winners.WINNING_TEAM else 0)
            for each in SEATS
        ]
        exposed = [one ^ flag for flag in safe]
        spared = [
            either(exposed[other] & columns.at_least(points[each], points[other] + one) for other in SEATS)
            for each in SEATS
        ]
        lowest = [exposed[each] & (one ^ spared[each]) for each in SEATS]
        losers = [lowest[each] & won[team_of(each).other] for each in SEATS]
        no_losers = one ^ either(losers)
        left = [losers[each] | (lowest[each] & no_losers) for each in SEATS]
        if barred:
            left = [one * (each in barred) for each in SEATS]
        return Fate(tokens[seat], where(left[seat], sum(left)), won[team_of(seat)], won[team_of(seat).other])

    def _tokens(self, won: dict[Team, int], rules: HouseRules, barred: Collection[int]) -> list[int]:
        columns, one, points = self.columns, self.columns.one, self.points
        level = [[columns.none(points[each] ^ points[other]) for other in SEATS] for each in SEATS]
        above = [[columns.at_least(points[other], points[each] + one) for other in SEATS] for each in SEATS]

        def best(pool: Sequence[int], among: UniqueAmong) -> list[int]:
            """Who has the highest unique total. `pool` flags those who are searched."""
            rivals = pool if among is UniqueAmong.POOL else [one] * len(SEATS)
            tied = [either(level[each][o] & rivals[o] for o in SEATS if o != each) for each in SEATS]
            unique = [0 if each in barred else pool[each] & (one ^ tied[each]) for each in SEATS]
            return [unique[each] & (one ^ either(map(int.__and__, above[each], unique))) for each in SEATS]

        def without(firsts: Sequence[int]) -> list[int]:
            return [one ^ first for first in firsts]

        winning, losing = (
            [won[team_of(each)] for each in SEATS],
            [won[team_of(each).other] for each in SEATS],
        )
        first, best_loser = best(winning, rules.unique_among), best(losing, rules.unique_among)
        second = best_loser
        if rules.second_token is SecondToken.ANYONE:
            found, runner_up = either(first), best(without(first), rules.unique_among)
            second = [(found & runner_up[each]) | ((one ^ found) & best_loser[each]) for each in SEATS]
        top = best([one] * len(SEATS), UniqueAmong.EVERYONE)
        next_top = best(without(top), UniqueAmong.EVERYONE)

        a, b = map(self.score, Team)
        clear = columns.at_least(a, b + one * CLEAR_MARGIN) | columns.at_least(b, a + one * CLEAR_MARGIN)
        drawn = columns.none(a ^ b)
        return [
            (clear & (first[each] | second[each]))
            | (drawn & (top[each] | next_top[each]))
            | (0 if each in barred else winning[each] & (one ^ clear))
            for each in SEATS
        ]
