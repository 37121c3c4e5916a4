"""The rules again, on positions packed into one integer, which is what makes the search fast.

A *key* holds, from its lowest bits up: both scores, your bench, the bot's bench, and the plays made.
Copies of one kind are not told apart. A *step* is what a play adds to the key's scores; 0 is a draw.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from courtside.matchups.rules import (
    LINEUP_SIZE,
    LOSING_SCORE,
    MOST_PLAYS,
    RISKS,
    WINNING_SCORE,
    HouseRules,
    Lineup,
    Position,
    Side,
    Token,
    clash,
)

SCORES = (1 << 10) - 1
"""The mask of a key's scores."""
_YOURS, _BOTS, PLAYED = 10, 19, 28
_PLAY = 1 << PLAYED
_BENCH = (1 << 9) - 1
BENCHES = _BENCH << _YOURS | _BENCH << _BOTS
"""The mask of a key's benches, which is 0 when both are empty."""

_LIVE_SCORES = range(LOSING_SCORE + 1, WINNING_SCORE)
_ALL_SCORES = range(_LIVE_SCORES.start - max(RISKS), _LIVE_SCORES.stop + max(RISKS))
_NOBODY = -1


def _pack_step(yours: int, bots: int) -> int:
    return yours * 32 + bots


def pack_scores(yours: int, bots: int) -> int:
    return _pack_step(yours - _ALL_SCORES.start, bots - _ALL_SCORES.start)


def unpack_scores(key: int) -> tuple[int, int]:
    yours, bots = divmod(key & SCORES, 32)
    return yours + _ALL_SCORES.start, bots + _ALL_SCORES.start


WON, LOST, TIED = pack_scores(WINNING_SCORE, 0), pack_scores(0, WINNING_SCORE), SCORES
"""The keys of finished games."""


def _endings() -> list[int]:
    endings = [0] * (SCORES + 1)
    for yours in _ALL_SCORES:
        for bots in _ALL_SCORES:
            if yours >= WINNING_SCORE or bots <= LOSING_SCORE:
                endings[pack_scores(yours, bots)] = WON
            elif bots >= WINNING_SCORE or yours <= LOSING_SCORE:
                endings[pack_scores(yours, bots)] = LOST
    return endings


_ENDINGS = _endings()
"""For each pair of scores, WON, LOST, or 0 while the game goes on."""


class _Bench(NamedTuple):
    """One side's bench, in kinds."""

    sitting: tuple[int, ...]
    """The kinds played in the last plays, the first to return first. A draw leaves _NOBODY."""
    free: list[int]
    picks: list[tuple[int, int]]
    """Each different free kind, with the number of the bench after it wins or loses."""
    after_draw: int


@cache
def _benches(copies: tuple[int, ...], length: int) -> tuple[list[_Bench], dict[tuple[int, ...], int]]:
    """Every bench of a lineup with this many copies of each kind, and the number of each."""
    found = [(_NOBODY,) * length]
    numbers = {found[0]: 0}

    def number(sitting: tuple[int, ...]) -> int:
        if sitting not in numbers:
            numbers[sitting] = len(found)
            found.append(sitting)
        return numbers[sitting]

    benches = []
    for sitting in found:
        free = [kind for kind, owned in enumerate(copies) for _ in range(owned - sitting.count(kind))]
        picks = [(kind, number((*sitting[1:], kind))) for kind in dict.fromkeys(free)]
        benches.append(_Bench(sitting, free, picks, number((*sitting[1:], _NOBODY))))
    return benches, numbers


_Moves = tuple[tuple[tuple[int, int], ...], int, tuple[tuple[int, tuple[int, ...]], ...]]
"""For a pair of benches: each pair of picks' step and what it adds to the key; the length of a row;
and the pairs after which all is forced, each with the five steps that then repeat."""


class Packed:
    """The game between two lineups."""

    def __init__(self, lineups: tuple[Lineup, Lineup], house: HouseRules) -> None:
        # With the commonest kind first, all lineups share seven tables of benches.
        counted = [Counter(lineup).most_common() for lineup in lineups]
        self._kinds: list[list[Token]] = [[token for token, _ in side] for side in counted]
        (self._yours, your_numbers), (self._bots, bots_numbers) = (
            _benches(tuple(copies for _, copies in side), house.bench) for side in counted
        )
        self._numbers = your_numbers, bots_numbers
        changes = [
            [clash(yours, bots, house.cycle).change for bots in self._kinds[1]] for yours in self._kinds[0]
        ]
        self._steps = [[_pack_step(*change) for change in row] for row in changes]
        self._changes = [[complex(*change) for change in row] for row in changes]
        self._moves: dict[int, _Moves] = {}

    def key(self, game: Position) -> int:
        key = game.played << PLAYED | pack_scores(*game.scores)
        for side, shift in zip(Side, (_YOURS, _BOTS), strict=True):
            sitting = [_NOBODY] * game.house.bench
            for token, wait in zip(game.lineups[side], game.benches[side], strict=True):
                if wait:
                    sitting[wait - 1] = self._kinds[side].index(token)
            key |= self._numbers[side][tuple(sitting)] << shift
        return key

    def free(self, game: Position, side: Side) -> list[Token]:
        """The kinds that `side` can pick, in the order in which `outcomes` takes them."""
        available = [game.lineups[side][slot] for slot in game.available(side)]
        return [token for token in self._kinds[side] if token in available]

    def pairing(self, key: int) -> tuple[complex, complex, int]:
        """What the benched pairs scored, what the free tokens score on average, and how many a side has free.

        A change of the scores is written `yours + bots * 1j`.
        """
        yours, bots = self._yours[key >> _YOURS & _BENCH], self._bots[key >> _BOTS & _BENCH]
        changes = self._changes
        benched = free = 0j
        for your_kind, bots_kind in zip(yours.sitting, bots.sitting, strict=True):
            if your_kind != _NOBODY:
                benched += changes[your_kind][bots_kind]
        for your_kind in yours.free:
            for bots_kind in bots.free:
                free += changes[your_kind][bots_kind]
        return benched, free / len(yours.free), len(yours.free)

    def free_count(self, key: int) -> int:
        """How many tokens a side has free, which is the same for both."""
        return len(self._yours[key >> _YOURS & _BENCH].free)

    def bench_plays(self, benches: int) -> tuple[list[complex], list[int], int]:
        """For Streetball, row by row: what each pair of picks scores, the benches after it, and a row's length."""
        yours, bots = self._yours[benches >> _YOURS & _BENCH], self._bots[benches >> _BOTS]
        drawn = yours.after_draw << _YOURS | bots.after_draw << _BOTS
        changes, following = [], []
        for your_kind, your_next in yours.picks:
            for bots_kind, bots_next in bots.picks:
                changes.append(change := self._changes[your_kind][bots_kind])
                following.append(your_next << _YOURS | bots_next << _BOTS if change else drawn)
        return changes, following, len(bots.picks)

    def outcomes(self, key: int) -> tuple[tuple[int, ...], int]:
        """Where each pair of picks leads in an unfinished game, row by row, and the length of a row.

        Once the published benches are full, the forced plays that follow are made too.
        """
        moves, width, runs = self._moves.get(key & BENCHES) or self._list_moves(key & BENCHES)
        start, left, endings = key & SCORES, MOST_PLAYS - (key >> PLAYED), _ENDINGS
        found = [endings[start + step] or key + jump for step, jump in moves]
        for cell, steps in runs:
            scores = start
            for step in (steps * (MOST_PLAYS // LINEUP_SIZE))[:left]:
                scores += step
                if endings[scores]:
                    break
            found[cell] = endings[scores] or TIED
        if left <= 2:
            found = [TIED if outcome >> PLAYED >= MOST_PLAYS else outcome for outcome in found]
        return tuple(found), width

    def _list_moves(self, benches: int) -> _Moves:
        yours, bots = self._yours[benches >> _YOURS & _BENCH], self._bots[benches >> _BOTS]
        steps = self._steps
        drawn = _PLAY + (yours.after_draw << _YOURS | bots.after_draw << _BOTS) - benches
        fills = len(yours.sitting) == LINEUP_SIZE - 1 and _NOBODY not in yours.sitting[1:]
        returning = [steps[i][j] for i, j in zip(yours.sitting[1:], bots.sitting[1:], strict=True) if fills]
        moves: list[tuple[int, int]] = []
        runs = []
        for your_kind, your_next in yours.picks:
            for bots_kind, bots_next in bots.picks:
                step = steps[your_kind][bots_kind]
                jump = _PLAY + (your_next << _YOURS | bots_next << _BOTS) - benches + step if step else drawn
                if step and fills:
                    # The same five pairs now meet until the end, unless the one left over draws.
                    your_full, bots_full = self._yours[your_next], self._bots[bots_next]
                    if last := steps[your_full.free[0]][bots_full.free[0]]:
                        runs.append((len(moves), (step, last, *returning)))
                    else:
                        reopened = your_full.after_draw << _YOURS | bots_full.after_draw << _BOTS
                        jump = 2 * _PLAY + reopened - benches + step
                moves.append((step, jump))
        self._moves[benches] = listed = (tuple(moves), len(bots.picks), tuple(runs))
        return listed
