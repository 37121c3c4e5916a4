"""Plays that need nobody: those forced on you (M5), and the lap that repeats once both benches are full."""

from dataclasses import replace
from random import Random

from courtside.matchups.bots import Level
from courtside.matchups.contest import Live, next_play
from courtside.matchups.rules import Clash, Game, Side, forced_run, play
from courtside.matchups.tokens import LINEUP_SIZE


def played_on(live: Live, rng: Random, *, hurry: bool = False) -> Live:
    """On to your next choice, or the end. Unless in a `hurry`, it stops where the Legend has one to think about."""
    while not (contest := live.contest).result and contest.game.forced_on(Side.YOU):
        if contest.game.forced:
            live = next_play(replace(contest, plays=(*contest.plays, *forced_run(contest.game)[0])), rng)
        elif hurry or contest.level is not Level.LEGEND:
            live = live.played(rng)
        else:
            break
    return live


def lap(game: Game) -> list[Clash]:
    """The five pairings that will repeat from here for good, in order. Empty if the cards are not locked."""
    pairings = []
    for _ in range(LINEUP_SIZE):
        picks = game.available(Side.YOU)[0], game.available(Side.BOT)[0]
        pairings.append(game.clash(*picks))
        if not game.forced or pairings[-1].winner is None:
            return []
        game = play(replace(game, scores=(0, 0), played=0), *picks)
    return pairings


def lap_change(pairings: list[Clash]) -> tuple[int, int]:
    """What a lap adds to your score and to the bot's."""
    return sum(met.change[Side.YOU] for met in pairings), sum(met.change[Side.BOT] for met in pairings)
