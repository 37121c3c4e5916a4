"""The three levels of opponent: how strong each is, the lineups that it brings, and its quick picks.

A bot's mix is a function of the position before the play. It is not given the player's pick, so it cannot depend
on it (M4). A bot looks at the player's lineup only to avoid a tie, never to counter it.
"""

import json
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache, lru_cache
from itertools import chain, combinations, permutations
from math import exp, pi
from random import Random
from typing import Any

from courtside.matchups.rules import (
    BENCH_PLAYS,
    KINDS,
    LINEUP_SIZE,
    LOSING_SCORE,
    MOST_PLAYS,
    STREETBALL_BENCH,
    WINNING_SCORE,
    Cycle,
    HouseRules,
    Lineup,
    Position,
    Result,
    Side,
    Style,
    Token,
    clash,
    forced_run,
    lineup_fault,
    parse_lineup,
    play,
)
from courtside.matchups.solver import matrix

WORTH = {Result.WIN: 1.0, Result.TIE: 0.5, Result.LOSS: 0.0}

Rivals = Sequence[tuple[Lineup, float]]
"""Lineups, each with its chance of being met."""

TURNS = range(len(Style))
DRAW = 4096
"""A draw in `lap_totals`: larger than any sum of the other plays, so that draws can be counted."""
_PAIRINGS = list(permutations(range(LINEUP_SIZE)))
_UNLIKELY = 3e-5
"""The chance of a tie under random picks that is accepted. It is tiny, because a good player who is behind stalls."""
_MOST_TRIES = 100
"""Random lineups that the Rookie looks at before it makes do."""


class Level(StrEnum):
    ROOKIE = "rookie"
    PRO = "pro"
    LEGEND = "legend"


_STRENGTHS = {BENCH_PLAYS: (800, 840, 965), STREETBALL_BENCH: (800, 1015, 1190)}
"""Measured by benchmarks/matchups_levels.py, with the Rookie set at 800. So are the teams'."""
_TEAM_STRENGTHS = (750, 790, 790, 850, 850, 920, 920, 920, 940, 965)


def strength(level: Level, house: HouseRules) -> int:
    """A level's Elo rating in a quick game."""
    return _STRENGTHS[house.bench][list(Level).index(level)]


def team_strength(team: int) -> int:
    """The Elo rating of a team of the season, counted from 0."""
    return _TEAM_STRENGTHS[team]


@cache
def _lineups() -> Any:
    return json.loads(pkgutil.get_data("courtside.matchups", "lineups.json") or b"")


def stored(name: str) -> Any:
    """What benchmarks/matchups_lineups.py and matchups_season.py chose, for the standard cycle."""
    return _lineups()[name]


def turned(lineup: Lineup, turn: int, cycle: Cycle = Cycle.STANDARD) -> Lineup:
    """A lineup for the standard cycle with its styles moved on `turn` times, for play under `cycle`.

    Turning every style into the next gives a lineup that is just as good, and swapping two styles gives its twin
    under the reversed cycle.
    """
    styles = list(Style)
    direction = 1 if cycle is Cycle.STANDARD else -1
    return tuple(
        replace(token, style=styles[direction * (styles.index(token.style) + turn) % len(styles)])
        for token in lineup
    )


def bot_lineup(level: Level, house: HouseRules, rng: Random) -> Lineup:
    return next(_in_random_order(level, house, rng))


def quick_lineup(level: Level, yours: Lineup, house: HouseRules, rng: Random) -> Lineup:
    """What a level brings to a quick game: one of its usual lineups, but none that invites a tie with yours."""
    least, safest = 2.0, yours
    for lineup in _in_random_order(level, house, rng):
        if (risk := _tie_risk(yours, lineup, house)) < least:
            least, safest = risk, lineup
        if not least:
            break
    return _livened(yours, safest, house)


def _livened(yours: Lineup, rival: Lineup, house: HouseRules) -> Lineup:
    """With risks raised a step at a time while it invites a tie, as two cautious Streetball lineups do."""
    while house.streetball and (risk := _tie_risk(yours, rival, house)):
        bolder = (
            (*rival[:slot], kind, *rival[slot + 1 :])
            for kind in KINDS
            for slot, token in enumerate(rival)
            if (kind.strategy, kind.style, kind.risk - 1) == (token.strategy, token.style, token.risk)
        )
        best = min(
            bolder,
            key=lambda each: (_can_stall(yours, each, house.cycle), _lingering(yours, each, house.cycle)),
            default=rival,
        )
        if _tie_risk(yours, best, house) >= risk:
            break
        rival = best
    return rival


def first_game_lineup(yours: Lineup, house: HouseRules, rng: Random) -> Lineup:
    """What the Rookie brings to a newcomer: a lineup that is fit for it, or its usual one if yours allows none."""
    undrawn = [kind for kind in KINDS if DRAW not in _changes(kind, yours, house.cycle)]
    others = (tuple(rng.choices(undrawn, k=LINEUP_SIZE)) for _ in range(_MOST_TRIES))
    for lineup in chain([parse_lineup(stored("first"))], others):
        if not lineup_fault(lineup) and fit_for_first_game(yours, lineup, house):
            return lineup
    return quick_lineup(Level.ROOKIE, yours, house, rng)


def fit_for_first_game(yours: Lineup, rival: Lineup, house: HouseRules) -> bool:
    """With the published bench, such a game has four picks and a winner, whatever is played.

    No two tokens draw, so the benches are full after four plays. No lap leaves the scores where they were, and no three
    plays reach the winning score.
    """
    draws = any(DRAW in _changes(token, rival, house.cycle) for token in yours)
    return not (draws or _tie_risk(yours, rival, house) or _may_end_early(yours, rival, house.cycle))


def _may_end_early(yours: Lineup, rival: Lineup, cycle: Cycle) -> bool:
    """Whether a side can win in three plays, which only scoring can do."""
    changes = [[clash(own, other, cycle).change for other in rival] for own in yours]
    return any(
        a[i][side] + b[j][side] + c[k][side] >= WINNING_SCORE
        for a, b, c in combinations(changes, 3)
        for i, j, k in permutations(range(LINEUP_SIZE), 3)
        for side in (0, 1)
    )


def _in_random_order(level: Level, house: HouseRules, rng: Random) -> Iterator[Lineup]:
    """The level's lineups, each next with its chance among those that are left."""
    if level is Level.ROOKIE:
        for _ in range(_MOST_TRIES):
            while lineup_fault(lineup := tuple(rng.choices(KINDS, k=LINEUP_SIZE))):
                pass
            yield lineup
        return
    left = dict(lineup_mix(level, house))
    while left:
        (lineup,) = rng.choices(list(left), list(left.values()))
        del left[lineup]
        yield tuple(rng.sample(lineup, LINEUP_SIZE))


def lineup_mix(level: Level, house: HouseRules) -> Rivals:
    """The lineups that a level brings. For the Rookie, who brings any, it is a sample."""
    weights = stored("streetball" if house.streetball and level is Level.LEGEND else level)
    total = sum(weights.values()) * len(TURNS)
    return [
        (turned(parse_lineup(codes), turn, house.cycle), weight / total)
        for codes, weight in weights.items()
        for turn in TURNS
    ]


def decisive(yours: Lineup, rivals: Rivals, house: HouseRules) -> Rivals:
    """The rivals that `quick_lineup` would bring against your lineup, with chances that add up to 1 again."""
    risks = [_tie_risk(yours, rival, house) for rival, _ in rivals]
    least = min(risks)
    kept = [rival for rival, risk in zip(rivals, risks, strict=True) if risk == least]
    total = sum(chance for _, chance in kept)
    return [(_livened(yours, rival, house), chance / total) for rival, chance in kept]


def _tie_risk(yours: Lineup, rival: Lineup, house: HouseRules) -> float:
    """From 0, where a tie need not be feared, to 1."""
    if _can_stall(yours, rival, house.cycle):
        return 1.0
    if house.streetball:
        return max(0.0, _lingering(yours, rival, house.cycle) - _UNLIKELY)
    # The cards lock into a pairing, which is a tie if its lap leaves both scores where they were.
    locked = [total for total in lap_totals(yours, rival, house.cycle) if total < DRAW // 2]
    return locked.count(0) / len(locked) if locked else 1.0


def _lingering(yours: Lineup, rival: Lineup, cycle: Cycle) -> float:
    """Roughly the chance that random picks decide nothing: that two random walks stay between their walls."""
    changes = [clash(own, other, cycle).change for own in yours for other in rival]
    rate = 0.0
    for steps in map(sorted, zip(*changes, strict=True)):  # Sorted, or rounding would tell two orders apart.
        drift = sum(steps) / len(steps)
        variance = sum(step * step for step in steps) / len(steps) - drift**2
        rate += variance * (pi / (WINNING_SCORE - LOSING_SCORE)) ** 2 / 2 + drift**2 / (2 * variance + 1e-9)
    return exp(-rate * MOST_PLAYS)


def _can_stall(yours: Lineup, rival: Lineup, cycle: Cycle) -> bool:
    """Two tokens draw, and one of them is beaten by nothing that it can meet, so its side may play it for ever."""
    return any(_safe_draw(own, rival, cycle) for own in yours) or any(
        _safe_draw(other, yours, cycle) for other in rival
    )


@lru_cache(maxsize=2048)
def _safe_draw(token: Token, rival: Lineup, cycle: Cycle) -> bool:
    winners = {clash(token, other, cycle).winner for other in rival}
    return None in winners and Side.BOT not in winners


def lap_totals(yours: Lineup, rival: Lineup, cycle: Cycle) -> list[int]:
    """What five plays add up to, in each way of pairing the ten tokens.

    A play counts as 32 times the change to your score plus the change to the rival's, or as DRAW.
    """
    a, b, c, d, e = (_changes(token, rival, cycle) for token in yours)
    return [a[i] + b[j] + c[k] + d[m] + e[n] for i, j, k, m, n in _PAIRINGS]


@lru_cache(maxsize=2048)
def _changes(token: Token, rival: Lineup, cycle: Cycle) -> list[int]:
    changes = (clash(token, other, cycle).change for other in rival)
    return [yours * 32 + theirs or DRAW for yours, theirs in changes]


def quick_mix(level: Level, game: Position, side: Side = Side.BOT) -> list[float]:
    """The chance of each slot, at once. The Legend plays the Pro's until the solver answers."""
    mix = [0.0] * LINEUP_SIZE
    if game.result:
        return mix
    if level is Level.ROOKIE or len(game.choices(side)) == 1:
        slots = game.available(side)
        chances = [1 / len(slots)] * len(slots)
    else:
        slots = game.choices(side)
        results = [
            [_outlook(play(game, yours, bots)) for bots in game.choices(Side.BOT)]
            for yours in game.choices(Side.YOU)
        ]
        _, yours, bots = matrix.solve(results)
        chances = yours if side is Side.YOU else bots
    for slot, chance in zip(slots, chances, strict=True):
        mix[slot] = chance
    return mix


def draw(mix: Sequence[float], roll: float) -> int:
    """The slot that a roll from 0 to 1 picks. A slot with no chance is never picked."""
    slots = [slot for slot, chance in enumerate(mix) if chance > 0]
    for slot in slots:
        roll -= mix[slot]
        if roll < 0:
            return slot
    return slots[-1]


def _outlook(game: Position) -> float:
    """Your expected result, by the scores, after any plays that full benches force."""
    if len(game.available(Side.YOU)) == 1:
        game = forced_run(game)[1]
    if game.result:
        return WORTH[game.result]
    yours, bots = game.scores
    lead = _progress(yours, bots) - _progress(bots, yours)
    return 1 / (1 + exp(-2 * lead))


def _progress(own: int, other: int) -> float:
    """How far a side has come on its two ways to win (M11)."""
    return own / WINNING_SCORE + other / LOSING_SCORE / 2
