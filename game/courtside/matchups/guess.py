"""The solver's guess at a position that it has not searched, from the scores and the lineups."""

from collections import Counter
from operator import add

from courtside.matchups.packed import ENDINGS, LIVE_SCORES, SCORES, WON, pack_scores, pack_step
from courtside.matchups.rules import Cycle, clash
from courtside.matchups.tokens import Lineup

_SWEEPS = 24
_SHARPNESS = 1.3
_NEVER_SURE = 0.002


def chances(lineups: tuple[Lineup, Lineup], cycle: Cycle) -> list[float]:
    """Your expected result for each pair of packed scores.

    It is the result if any two tokens met at random in every play, sharpened because real games, in
    which all five tokens take turns, have fewer upsets.
    """
    steps = Counter(
        pack_step(*clash(yours, bots, cycle).change) for yours in lineups[0] for bots in lineups[1]
    )
    del steps[0]
    decisive = steps.total()
    table = [float(ending == WON) if ending else 0.5 for ending in ENDINGS]
    live = [pack_scores(yours, bots) for yours in LIVE_SCORES for bots in LIVE_SCORES]
    first, stop = live[0], live[-1] + 1
    for _ in range(_SWEEPS if decisive else 0):
        sums = [0.0] * (stop - first)
        for step, count in steps.items():
            sums = list(map(add, sums, map((count / decisive).__mul__, table[first + step : stop + step])))
        for scores in live:
            table[scores] = sums[scores - first]
    for scores in live:
        ahead, behind = table[scores] ** _SHARPNESS, max(0.0, 1 - table[scores]) ** _SHARPNESS
        table[scores] = _NEVER_SURE + (1 - 2 * _NEVER_SURE) * ahead / (ahead + behind)
    return table[: SCORES + 1]
