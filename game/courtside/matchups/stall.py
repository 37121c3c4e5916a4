"""Runs of draws. With empty benches a draw changes nothing but the count of plays.

Searching each of up to 100 such positions would repeat the same work. So a draw there skips to the next
*stop*, and the plays between are taken to offer the same choices. From the last stop on nothing is
skipped, because the limit of M12 is near enough to change what the choices are worth.
"""

from collections.abc import Sequence

from courtside.matchups import matrix
from courtside.matchups.packed import BENCHES, PLAYED, SCORES
from courtside.matchups.shares import Weighed, in_rows, weigh

_STOPS = (30, 50, 62, 70, 75, 79, 82, 84, 86)
_SETTLED = 1e-5
_LEAST_REPEAT = 0.7
"""A draw is searched as if it were at least this likely to be played again: it may turn out to be."""


def skip(key: int, outcomes: tuple[int, ...]) -> tuple[int, ...]:
    """The outcomes of a position with empty benches, with each draw leading to the next stop."""
    played = key >> PLAYED
    stop = next((stop for stop in _STOPS if stop > played), played + 1)
    drawn, skipped = key + (1 << PLAYED), key + (stop - played << PLAYED)
    return tuple(skipped if outcome == drawn else outcome for outcome in outcomes)


def skipping(key: int, outcomes: Sequence[int]) -> list[int]:
    """The cells whose draw skips any plays. Their values are close, but never proved."""
    return [
        cell
        for cell, outcome in enumerate(outcomes)
        if outcome > SCORES and not outcome & BENCHES and outcome - key > 1 << PLAYED
    ]


def unskip(key: int, outcomes: Sequence[int], values: list[float], width: int) -> float:
    """Bring each draw's value back from the stop to the next play, and say how much the stop counts."""
    cells = skipping(key, outcomes)
    left = (outcomes[cells[0]] - key >> PLAYED) - 1 if cells else 0
    reach, done = 1.0, 0
    while left:
        before = values[cells[0]]
        value, rows, columns = matrix.solve(in_rows(values, width))
        again = min(sum(rows[cell // width] * columns[cell % width] for cell in cells), 1.0)
        # While the mixes stay as they are, the steps of many plays make a geometric series.
        plays = min(left, 1 + done // 2) if abs(value - before) > _SETTLED else left
        gain = (1 - again**plays) / (1 - again) if again < 0.999 else 1
        after = min(max(before + (value - before) * gain, min(values)), max(values))
        for cell in cells:
            values[cell] = after
        reach *= max(again, _LEAST_REPEAT) ** plays
        left, done = left - plays, done + plays
    return reach


def weigh_stall(key: int, outcomes: Sequence[int], values: list[float], width: int) -> Weighed:
    reach = unskip(key, outcomes, values, width)
    value, shares = weigh(values, width)
    cells = skipping(key, outcomes)
    return value, tuple(share * reach if cell in cells else share for cell, share in enumerate(shares))
