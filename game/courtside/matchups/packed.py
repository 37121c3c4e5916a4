"""The rules again, on positions packed into one integer, which is what makes the search fast.

A *key* holds, from its lowest bits up: both scores, your bench, the bot's bench, and the plays made.
Copies of one kind are not told apart. A *step* is what a play adds to the key's scores; 0 is a draw.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from courtside.matchups.rules import (
    BENCH_PLAYS,
    LOSING_SCORE,
    MOST_PLAYS,
    WINNING_SCORE,
    Cycle,
    Game,
    Side,
    clash,
)
from courtside.matchups.tokens import LINEUP_SIZE, RISKS, Lineup, Token

SCORES = (1 << 10) - 1
"""The mask of a key's scores."""
_YOURS, _BOTS, PLAYED = 10, 19, 28
_BENCH = (1 << 9) - 1
BENCHES = _BENCH << _YOURS | _BENCH << _BOTS
"""The mask of a key's benches, which is 0 when both are empty."""

LIVE_SCORES = range(LOSING_SCORE + 1, WINNING_SCORE)
_ALL_SCORES = range(LIVE_SCORES.start - max(RISKS), LIVE_SCORES.stop + max(RISKS))
_NOBODY = -1


def pack_step(yours: int, bots: int) -> int:
    return yours * 32 + bots


def pack_scores(yours: int, bots: int) -> int:
    return pack_step(yours - _ALL_SCORES.start, bots - _ALL_SCORES.start)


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


ENDINGS = _endings()
"""For each pair of scores, WON, LOST, or 0 while the game goes on."""


class _Benches(NamedTuple):
    """Every bench that one side can have. A bench lists the kinds played last, the first to return first."""

    numbers: dict[tuple[int, ...], int]
    picks: list[list[tuple[int, int]]]
    """Each free kind, with the bench after it wins or loses."""
    after_draw: list[int]
    rotation: list[tuple[int, ...]]
    """With a full bench, the kinds in the order in which they must be played from now on."""


@cache
def _benches(copies: tuple[int, ...]) -> _Benches:
    benches = [(_NOBODY,) * BENCH_PLAYS]
    found = _Benches({benches[0]: 0}, [], [], [])

    def number(bench: tuple[int, ...]) -> int:
        if bench not in found.numbers:
            found.numbers[bench] = len(benches)
            benches.append(bench)
        return found.numbers[bench]

    for bench in benches:
        free = [kind for kind, owned in enumerate(copies) if bench.count(kind) < owned]
        found.picks.append([(kind, number((*bench[1:], kind))) for kind in free])
        found.after_draw.append(number((*bench[1:], _NOBODY)))
        found.rotation.append(() if _NOBODY in bench else (*free, *bench) * (MOST_PLAYS // LINEUP_SIZE))
    return found


class Packed:
    """The game between two lineups."""

    def __init__(self, lineups: tuple[Lineup, Lineup], cycle: Cycle) -> None:
        # With the commonest kind first, all lineups share seven tables of benches.
        counted = [Counter(lineup).most_common() for lineup in lineups]
        self._kinds: list[list[Token]] = [[token for token, _ in side] for side in counted]
        self._yours, self._bots = (_benches(tuple(copies for _, copies in side)) for side in counted)
        self._steps = [
            [pack_step(*clash(yours, bots, cycle).change) for bots in self._kinds[Side.BOT]]
            for yours in self._kinds[Side.YOU]
        ]

    def key(self, game: Game) -> int:
        """The key of an unfinished game."""
        key = game.played << PLAYED | pack_scores(*game.scores)
        for side, benches, shift in ((Side.YOU, self._yours, _YOURS), (Side.BOT, self._bots, _BOTS)):
            bench = [_NOBODY] * BENCH_PLAYS
            for token, wait in zip(game.lineups[side], game.benches[side], strict=True):
                if wait:
                    bench[wait - 1] = self._kinds[side].index(token)
            key |= benches.numbers[tuple(bench)] << shift
        return key

    def free(self, game: Game, side: Side) -> list[Token]:
        """The kinds that `side` can pick, in the order in which `outcomes` takes them."""
        available = [game.lineups[side][slot] for slot in game.available(side)]
        return [token for token in self._kinds[side] if token in available]

    def outcomes(self, key: int) -> tuple[tuple[int, ...], int]:
        """Where each pair of picks leads, row by row, and the length of a row.

        Once the benches are full, the forced plays that follow are made too.
        """
        yours, bots = self._yours, self._bots
        scores, played = key & SCORES, (key >> PLAYED) + 1
        your_bench, bots_bench = key >> _YOURS & _BENCH, key >> _BOTS & _BENCH
        columns = bots.picks[bots_bench]
        found = []
        for your_kind, your_next in yours.picks[your_bench]:
            steps = self._steps[your_kind]
            full = yours.rotation[your_next]
            for bots_kind, bots_next in columns:
                step = steps[bots_kind]
                if ending := ENDINGS[scores + step]:
                    found.append(ending)
                elif played == MOST_PLAYS:
                    found.append(TIED)
                elif not step:
                    benches = yours.after_draw[your_bench] << _YOURS | bots.after_draw[bots_bench] << _BOTS
                    found.append(played << PLAYED | benches | scores)
                elif full:
                    found.append(self._run_out(your_next, bots_next, scores + step, played))
                else:
                    found.append(played << PLAYED | your_next << _YOURS | bots_next << _BOTS | scores + step)
        return tuple(found), len(columns)

    def _run_out(self, your_bench: int, bots_bench: int, scores: int, played: int) -> int:
        """With full benches the same five pairs meet until the end, unless the one not yet seen draws."""
        steps = self._steps
        yours, bots = self._yours.rotation[your_bench], self._bots.rotation[bots_bench]
        if not steps[yours[0]][bots[0]] and played + 1 < MOST_PLAYS:
            benches = (
                self._yours.after_draw[your_bench] << _YOURS | self._bots.after_draw[bots_bench] << _BOTS
            )
            return played + 1 << PLAYED | benches | scores
        for turn in range(MOST_PLAYS - played):
            scores += steps[yours[turn]][bots[turn]]
            if ENDINGS[scores]:
                return ENDINGS[scores]
        return TIED
