"""Match-Ups' long computations: the Legend's pick, the coach's review and lineup advice.

Each request may give `seconds`, the time for the whole job. docs/developers/matchups.md lists the fields.
"""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import lru_cache
from time import perf_counter
from typing import TypeVar

from courtside.base import fields
from courtside.base.fields import Json
from courtside.matchups import script
from courtside.matchups.bots import Level, lineup_mix
from courtside.matchups.review import best_slots, judge, options, study
from courtside.matchups.rules import HouseRules, codes, parse_token
from courtside.matchups.solver import advice
from courtside.matchups.solver.thinking import Solver, View, read_seconds

_Step = TypeVar("_Step")

_PAUSE = 0.07
"""Seconds between two answers."""

_solver = lru_cache(maxsize=1)(Solver)
"""The worker keeps the table of the game in hand, from play to play and for the review."""


def solve(request: Json) -> Iterator[Json]:
    game = script.replay(*script.read_script(request.get("script")))[-1]
    seconds = _seconds(request)
    deadline = perf_counter() + seconds
    solver = _solver(game.lineups, game.house)
    level = _level(request) if "level" in request and not game.result else None

    def answer() -> Json:
        view = solver.view(game)
        if not level:
            return view.answer()
        shown = solver.verdicts.get(game, view)
        hint = options(game, shown, level).values
        return view.answer() | {"hint": hint, "best": best_slots(hint, shown.exact), "exact": shown.exact}

    for _ in _paced(solver.think(game, deadline - perf_counter())):
        yield answer()
    if level and seconds:
        solver.verdict(game)
    yield answer()


def review(request: Json) -> Iterator[Json]:
    start, plays = script.read_script(request.get("script"))
    positions = script.replay(start, plays)
    level = _level(request)
    views: list[View] = []
    for progress in _paced(study(_solver(start.lineups, start.house), positions, _seconds(request), views)):
        yield {"progress": progress, "exact": False}
    yield {
        "progress": 1.0,
        "exact": all(view.exact for view in views),
        **asdict(judge(positions, plays, views, level, conceded=bool(request.get("conceded")))),
    }


def rate_lineup(request: Json) -> Iterator[Json]:
    lineup = script.read_lineup(request.get("lineup"), "'lineup'")
    house, level = _house(request), _level(request)
    yield from _ratings(advice.rate(lineup, lineup_mix(level, house), house, _seconds(request)), level)


def suggest_lineup(request: Json) -> Iterator[Json]:
    owned = fields.mapping(request.get("program"), "program")
    program = {
        parse_token(code): fields.count(copies, f"the count of {code}") for code, copies in owned.items()
    }
    house, level = _house(request), _level(request)
    yield from _ratings(advice.suggest(program, lineup_mix(level, house), house, _seconds(request)), level)


def _ratings(steps: Iterable[tuple[float, advice.Rating]], level: Level) -> Iterator[Json]:
    for progress, rating in _paced(steps, keep_last=True):
        yield {
            "progress": progress,
            "lineup": codes(rating.lineup),
            "value": rating.value,
            "exact": rating.exact and level is not Level.ROOKIE,  # The Rookie's lineups are only a sample.
            "against": [
                {"lineup": codes(met.rival), "weight": met.chance, "value": met.value, "exact": met.exact}
                for met in rating.meetings
            ],
        }


def _paced(steps: Iterable[_Step], keep_last: bool = False) -> Iterator[_Step]:
    """Take every step, but pass on only one each `_PAUSE`, the first of them early."""
    due = perf_counter() + _PAUSE / 3
    unsent: list[_Step] = []
    for step in steps:
        unsent = [step]
        if perf_counter() >= due:
            yield unsent.pop()
            due = perf_counter() + _PAUSE
    if keep_last:
        yield from unsent


def _seconds(request: Json) -> float:
    return read_seconds(request.get("seconds", 2))


def _level(request: Json) -> Level:
    return fields.one_of(request.get("level") or Level.LEGEND, "level", Level)


def _house(request: Json) -> HouseRules:
    return script.read_house(
        {rule: request[rule] for rule in HouseRules._fields if request.get(rule) is not None}
    )
