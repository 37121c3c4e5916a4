"""Finished games, for tests and benchmarks that need a long history."""

from dataclasses import replace
from random import Random

from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest, next_play
from courtside.matchups.rules import PUBLISHED, STREETBALL, Position


def random_game(rng):
    house = rng.choice((PUBLISHED, STREETBALL))
    lineups = bot_lineup(Level.ROOKIE, house, rng), bot_lineup(Level.ROOKIE, house, rng)
    live = next_play(Contest(Position(lineups, house), Level.ROOKIE), rng)
    while not live.contest.result:
        live = live.played(rng)
    return replace(live.contest, violations=())


def games(count, first=0):
    """Each begins at a time of its own. Sixty are played and then repeated, which is more than a volume holds."""
    rng = Random(1)
    played = [random_game(rng) for _ in range(min(60, first + count))]
    return [replace(played[n % 60], began=1_700_000_000 + 977 * n) for n in range(first, first + count)]
