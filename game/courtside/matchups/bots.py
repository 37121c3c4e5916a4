"""The three levels of opponent.

A bot's lineup is a function of chance alone, and its mix a function of the position before the play.
Neither is given the player's choice, so neither can depend on it (M4).
"""

import json
import pkgutil
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache
from math import exp
from random import Random
from typing import Any

from courtside.matchups.rules import (
    BENCH_PLAYS,
    KINDS,
    LINEUP_SIZE,
    LOSING_SCORE,
    STREETBALL_BENCH,
    WINNING_SCORE,
    Cycle,
    HouseRules,
    Lineup,
    Position,
    Result,
    Side,
    Style,
    forced_run,
    lineup_fault,
    parse_lineup,
    play,
)
from courtside.matchups.solver import matrix

WORTH = {Result.WIN: 1.0, Result.TIE: 0.5, Result.LOSS: 0.0}


class Level(StrEnum):
    ROOKIE = "rookie"
    PRO = "pro"
    LEGEND = "legend"


_STRENGTHS = {BENCH_PLAYS: (1000, 1080, 1140), STREETBALL_BENCH: (1000, 1250, 1400)}


def strength(level: Level, house: HouseRules) -> int:
    """A level's Elo rating in a quick game."""
    return _STRENGTHS[house.bench][list(Level).index(level)]


def team_strength(team: int) -> int:
    """The Elo rating of a team of the season, counted from 0."""
    return (700, 850, 900, 1030, 1100, 1130, 1200, 1200, 1220, 1240)[team]


def bot_lineup(level: Level, house: HouseRules, rng: Random) -> Lineup:
    if level is Level.ROOKIE:
        while lineup_fault(lineup := tuple(rng.choices(KINDS, k=LINEUP_SIZE))):
            pass
        return lineup
    options, chances = zip(*lineup_mix(level, house), strict=True)
    return tuple(rng.sample(options[draw(chances, rng.random())], LINEUP_SIZE))


def lineup_mix(level: Level, house: HouseRules) -> list[tuple[Lineup, float]]:
    """The lineups that a level brings, with their chances. For the Rookie, who brings any, it is a sample."""
    weights = stored(level)
    total = sum(weights.values()) * len(TURNS)
    return [
        (turned(parse_lineup(codes), turn, house.cycle), weight / total)
        for codes, weight in weights.items()
        for turn in TURNS
    ]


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


TURNS = range(len(Style))


@cache
def stored(name: str) -> Any:
    return json.loads(pkgutil.get_data("courtside.matchups", "lineups.json") or b"")[name]


def turned(lineup: Lineup, turn: int, cycle: Cycle = Cycle.STANDARD) -> Lineup:
    """A lineup for the standard cycle with its styles moved on `turn` times, for play under `cycle`."""
    styles = list(Style)
    direction = 1 if cycle is Cycle.STANDARD else -1
    return tuple(
        replace(token, style=styles[direction * (styles.index(token.style) + turn) % len(styles)])
        for token in lineup
    )
