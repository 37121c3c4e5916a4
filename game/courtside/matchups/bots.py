"""The three levels of opponent.

A bot's lineup is a function of chance alone, and its mix a function of the position before the play.
Neither is given the player's choice, so neither can depend on it (M4).
"""

from collections.abc import Sequence
from enum import StrEnum
from math import exp
from random import Random

from courtside.matchups import lineups, matrix
from courtside.matchups.rules import LOSING_SCORE, WINNING_SCORE, Cycle, Game, Result, Side, forced_run, play
from courtside.matchups.tokens import KINDS, LINEUP_SIZE, Lineup, lineup_fault, parse_lineup

WORTH = {Result.WIN: 1.0, Result.TIE: 0.5, Result.LOSS: 0.0}


class Level(StrEnum):
    ROOKIE = "rookie"
    PRO = "pro"
    LEGEND = "legend"


def bot_lineup(level: Level, cycle: Cycle, rng: Random) -> Lineup:
    if level is Level.ROOKIE:
        while lineup_fault(lineup := tuple(rng.choices(KINDS, k=LINEUP_SIZE))):
            pass
        return lineup
    options, chances = zip(*lineup_mix(level, cycle), strict=True)
    return tuple(rng.sample(options[draw(chances, rng.random())], LINEUP_SIZE))


def lineup_mix(level: Level, cycle: Cycle) -> list[tuple[Lineup, float]]:
    """The lineups that a level brings, with their chances. For the Rookie, who brings any, it is a sample."""
    weights = lineups.stored(level)
    total = sum(weights.values()) * len(lineups.TURNS)
    return [
        (lineups.turned(parse_lineup(codes), turn, cycle), weight / total)
        for codes, weight in weights.items()
        for turn in lineups.TURNS
    ]


def quick_mix(level: Level, game: Game, side: Side = Side.BOT) -> list[float]:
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


def _outlook(game: Game) -> float:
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
