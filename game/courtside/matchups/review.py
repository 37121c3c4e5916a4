"""The coach's look back at a game: what each decision cost, and how much was luck."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from courtside.matchups.bots import WORTH, Level, quick_mix
from courtside.matchups.rules import Position, Side, deadlocked
from courtside.matchups.script import Picks
from courtside.matchups.solver.thinking import Solver, View

_SAME = 1e-4
"""Values closer than this are equal: a best mix gives away a little to punish slips."""


@dataclass(frozen=True, slots=True)
class Decision:
    play: int
    picked: int
    best: list[float]
    bot: list[float]
    values: list[float | None]
    """Each slot's value against the bot's mix, with best play afterwards."""
    cost: float
    """How much less the pick was worth than the best one."""
    exact: bool = True
    """The values are proved, and not the solver's estimates."""


class Options(NamedTuple):
    """Your picks in one position, as the hint and the review both weigh them."""

    bot: list[float]
    """The mix that this level plays."""
    values: list[float | None]
    best: list[float]
    top: float


@dataclass(frozen=True, slots=True)
class Review:
    """`start + choices + luck == result`."""

    chances: list[float]
    decisions: list[Decision]
    start: float
    choices: float
    luck: float
    result: float
    forfeit: float
    """The chance given up by leaving the game unfinished. It is counted in `choices`."""
    gifts: float
    """The chance handed over by a bot whose mix was not the best. It is counted in `luck`."""


def study(
    solver: Solver, positions: Sequence[Position], seconds: float, views: list[View]
) -> Iterator[float]:
    """Fill `views` with one for each position, yielding the progress, which stays below 1.

    It goes from the last position to the first, so that each search builds on the one before.
    """
    deadline = perf_counter() + seconds
    # A position with more picks has more to search. One that is solved early leaves its time to the rest.
    claims = [len(game.choices(Side.YOU)) * len(game.choices(Side.BOT)) for game in positions]
    total = sum(claims)
    for game in reversed(positions):
        claim = claims.pop()
        began = perf_counter()
        allowed = (deadline - began) * claim / (claim + sum(claims))
        for _ in solver.think(game, allowed):
            yield 1 - (sum(claims) + claim * max(1e-3, 1 - (perf_counter() - began) / allowed)) / total
        views.insert(0, solver.view(game))
        if claims:
            yield 1 - sum(claims) / total


def options(game: Position, view: View, level: Level) -> Options:
    bots_mix = view.mixes[Side.BOT] if level is Level.LEGEND else quick_mix(level, game)
    values = view.values(bots_mix)
    top = max(value for value in values if value is not None)
    if top - view.value <= _SAME:
        return Options(bots_mix, values, view.mixes[Side.YOU], top)
    replies = [value is not None and top - value < _SAME for value in values]
    return Options(bots_mix, values, [reply / sum(replies) for reply in replies], top)


def judge(
    positions: Sequence[Position], plays: Sequence[Picks], views: Sequence[View], level: Level
) -> Review:
    """Judge each real decision against the mix that a bot of this level plays."""
    chances = [view.value for view in views]
    decisions = []
    gifts = 0.0
    for number, (game, (picked, _), view) in enumerate(zip(positions, plays, views, strict=False)):
        bots_mix, values, best, top = options(game, view, level)
        if top - view.value > _SAME:
            gifts += top - view.value
        if not game.forced_on(Side.YOU):
            cost = top - (values[picked] or 0.0)
            cost = cost if cost > _SAME else 0.0
            decisions.append(Decision(number, picked, best, bots_mix, values, cost, view.exact))
    last = positions[-1]
    result = WORTH[last.result] if last.result else 0.5 if deadlocked(last) else 0.0
    forfeit = chances[-1] - result
    choices = 0.0 - sum(decision.cost for decision in decisions) - forfeit
    return Review(
        chances, decisions, chances[0], choices, result - chances[0] - choices, result, forfeit, gifts
    )
