"""Advice for a player's own goal: each order is played out in the same matches, which fit what the player knows.

The work is counted, not timed, and the dice are fixed. So the same knowledge always gives the same advice.
"""

from collections.abc import Collection, Iterator, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from courtside.base.errors import IllegalError
from courtside.base.names import isolate
from courtside.base.stats import Z
from courtside.base.text import plural
from courtside.blacktop.rules.engine import ASSIST, play_of
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, legal_actions, settle
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Location, neighbours, shot_value, team_of
from courtside.blacktop.scout import playouts
from courtside.blacktop.scout.findings import Advice, Chance, Option
from courtside.blacktop.scout.floors import OPPONENTS, Floors, either
from courtside.blacktop.scout.knowledge import Goal, Knowledge

PLAYED_OUT = 1024
"""Matches for each order, in each sample."""
SAMPLES_A_SECOND = 8
"""What a slow machine manages in CPython, with time to spare."""
_SHARES = 24
_SHARE_OF = bytes(round(_SHARES / count) if 0 < count <= len(SEATS) else 0 for count in range(256))
"""By how many candidates there are, one's share of the elimination: a vote is taken to fall evenly."""
_FOR_LEAD = bytes(max(0, min(lead - 128 + 15, 30)) for lead in range(256))
_FOR_POINTS = bytes(min(points, 20) for points in range(256))
_OFTEN_STOPPED = 0.25


class _Result(NamedTuple):
    """Means over the matches. The last three are about the next round alone."""

    met: float
    promise: float
    token: float
    candidate: float
    win: float
    scores: float
    takes: float
    faces_shot: float


class _Ends(NamedTuple):
    """Columns: a Token; the `share` of the elimination; and the `result`, 2 for a win and 1 for a draw."""

    token: int
    share: int
    result: int


def _ends(floors: Floors, seat: int, rules: HouseRules, barred: Collection[int] = ()) -> _Ends:
    fate = floors.fate(seat, rules, barred)
    (share,) = floors.columns.look_up(fate.candidates, _SHARE_OF)
    return _Ends(fate.token, share, floors.columns.one + fate.won - fate.lost)


def _worth(floors: Floors, seat: int, goal: Goal, ends: _Ends) -> tuple[int, int]:
    """Two columns: 96 where the goal is met, and a small reward (the `promise`) for the lead or for points."""
    columns, team = floors.columns, team_of(seat)
    if goal is Goal.TEAM:
        lead = columns.one * 128 + floors.score(team) - floors.score(team.other)
        return 48 * ends.result, columns.look_up(lead, _FOR_LEAD)[0]
    (points,) = columns.look_up(floors.points[seat], _FOR_POINTS)
    if goal is Goal.SURVIVE:
        return 4 * (columns.one * _SHARES - ends.share), 4 * ends.token + points
    return 96 * ends.token, 4 * columns.none(ends.share) + points


def worths(floors: Floors, seat: int, goal: Goal, rules: HouseRules) -> bytes:
    """What each of these finished matches is worth to a goal."""
    return floors.columns.unpack(sum(_worth(floors, seat, goal, _ends(floors, seat, rules))))


def _merit(results: Sequence[_Result]) -> float:
    """What orders are ranked by. A lead or points steady a small sample, and count for less as samples are added."""
    mean = _mean(results)
    return mean.met + mean.promise / len(results)


def _orders(known: Knowledge) -> list[Order]:
    """A ball is worth buying only for a jump at the rack, and only while there is a round left to shoot it."""
    if known.pre_game:
        return [Order(move=start) for start in RING]
    me = known.now[0].me
    orders = [Order(action, move) for action in legal_actions(me) for move in neighbours(me.location)]
    if me.location is Location.PAINT and me.garnets >= BALL_PRICE and known.public.played < ROUNDS - 1:
        orders += [Order(Action.JUMP, move, 1) for move in neighbours(me.location)]
    return orders


def _tried(
    known: Knowledge, goal: Goal, start: Floors, order: Order, sample: int, helper: int | None = None
) -> _Result:
    seat, me, rng, columns = known.seat, known.now[0].me, Random(-1 - sample), start.columns
    sharing, odds = known.players, playouts.tables()
    if known.pre_game:
        assert order.move
        floors = playouts.starting_at(start, seat, RING.index(order.move))
        scores = takes = faces_shot = 0
    else:
        here, play = RING.index(me.location), play_of(settle(me, order, known.rules.clockwise))
        fixed = {seat: playouts.given(start, here, play)}
        if helper is not None:
            fixed[helper] = playouts.given(start, here, (ASSIST, play[1], 0))
        orders = playouts.with_the_rest(start, fixed, sharing, odds, rng)
        floors = start.after(orders)
        scores = columns.any(floors.points[seat] - start.points[seat])
        takes = floors.balls[seat] + fixed[seat].shoot - start.balls[seat]
        faces_shot = either(start.together[seat][other] & orders[other].shoot for other in OPPONENTS[seat])
    floors = playouts.played_out(floors, seat, odds.plans[goal], sharing, odds, rng)
    token, share, result = ends = _ends(floors, seat, known.rules, known.barred)
    mean, (met, promise) = columns.mean, _worth(floors, seat, goal, ends)
    return _Result(
        mean(met),
        mean(promise),
        mean(token),
        mean(share) / _SHARES,
        mean(result >> 1 & columns.one),
        mean(scores),
        mean(takes),
        mean(faces_shot),
    )


def advise(known: Knowledge, goal: Goal, samples: int) -> Iterator[Advice]:
    """The advice after each of so many samples, each of which finds its own matches that fit."""
    if known.public.played >= ROUNDS:
        raise IllegalError("the match is over")
    playouts.check_limits(known.moments)
    results: dict[Order, list[_Result]] = {order: [] for order in _orders(known)}
    helper, helped = _helper(known), []
    for sample in range(samples):
        rows = playouts.fitting(known.moments, known.garnets, sample)
        start = Floors.of(rows, PLAYED_OUT, known.public.played)
        for order, found in results.items():
            found.append(_tried(known, goal, start, order, sample))
        ranked = sorted(results, key=lambda order: -_merit(results[order]))
        shot = next((order for order in ranked if order.action is Action.SHOOT), None)
        if shot and helper is not None:
            helped.append(_tried(known, goal, start, shot, sample, helper))
        yield _advice(known, goal, {order: results[order] for order in ranked}, helper, helped)


def _helper(known: Knowledge) -> int | None:
    """Of the teammates who are known to stand with the player, the one with the fewest balls to shoot."""
    own, *others = known.now
    beside = [view for view in others if view.me.location is own.me.location and not known.pre_game]
    return min(beside, key=lambda view: view.me.balls).seat if beside else None


def _mean(results: Sequence[_Result]) -> _Result:
    return _Result(*(sum(values) / len(results) for values in zip(*results, strict=True)))


def _chance(samples: Sequence[float]) -> Chance:
    """The samples differ by their dice and by the matches that they found. One alone shows only the first."""
    count = len(samples)
    value = sum(samples) / count
    within = (value * (1 - value) + 1 / PLAYED_OUT) / PLAYED_OUT
    between = sum((each - value) ** 2 for each in samples) / (count - 1) if count > 1 else 0
    return Chance(value, Z * sqrt((within + between) / count))


def _option(order: Order, results: Sequence[_Result]) -> Option:
    _, _, tokens, candidates, wins, *_ = zip(*results, strict=True)
    return Option(order, _chance(tokens), _chance(candidates), _chance(wins))


def _advice(
    known: Knowledge,
    goal: Goal,
    ranked: dict[Order, list[_Result]],
    helper: int | None,
    helped: Sequence[_Result],
) -> Advice:
    best: dict[object, Option] = {}
    for order, results in ranked.items():
        best.setdefault(order.action or order.move, _option(order, results))
    first, second, *_ = options = tuple(best.values())
    results = ranked[first.order]
    reason = f"{_purpose(known, first.order, _mean(results))}, {_compared(goal, first, second)}."
    ask, unseen = "", len(known.now) < len(known.team.seats)
    if helper is not None and helped:
        with_help = _aim(goal, _option(first.order, helped))
        if _merit(helped) > _merit(results) and not _level(with_help, _aim(goal, first)):
            name = isolate(known.roster.names[helper])
            ask = f"Ask {name} for an Assist, and Shoot: with a sure basket, {_outcome(goal, with_help)}."
    elif unseen and first.order.action is Action.SHOOT and 1 - _mean(results).scores > _OFTEN_STOPPED:
        ask = (
            f"If a teammate is in {known.now[0].me.location} too, ask for an Assist: it makes the shot sure."
        )
    return Advice(options, reason, ask, helper if ask else None, len(results) * PLAYED_OUT)


def _purpose(known: Knowledge, order: Order, result: _Result) -> str:
    here = known.now[0].me.location
    if order.action is None:
        assert order.move
        rack = order.move is Location.PAINT
        return (
            "The rack's balls are within reach" if rack else f"A shot there is worth {shot_value(order.move)}"
        )
    if order.action is Action.SHOOT:
        return f"The shot scores {shot_value(here)} in {result.scores:.0%} of cases"
    if order.action is Action.SWIPE:
        return f"An opponent shoots here in {result.faces_shot:.0%} of cases"
    if order.action is Action.ASSIST:
        return "An Assist gives no point to a jumper and keeps what you hold"
    if result.takes >= 0.5 and known.public.played < ROUNDS - 1:
        return f"The jump takes about {plural(round(result.takes), 'ball')} from the rack"
    if result.faces_shot > result.scores:
        return f"The jump meets a shot in {result.faces_shot:.0%} of cases"
    return f"The jump scores off a Swipe in {result.scores:.0%} of cases"


def _aim(goal: Goal, option: Option) -> Chance:
    return {Goal.SURVIVE: option.candidate, Goal.TOKEN: option.token, Goal.TEAM: option.win}[goal]


def _level(one: Chance, other: Chance) -> bool:
    return abs(one.value - other.value) <= max(one.margin, other.margin, 0.01)


def _outcome(goal: Goal, chance: Chance) -> str:
    what = {Goal.SURVIVE: "your risk of being the Candidate", Goal.TOKEN: "your chance of a Token"}
    return f"{what.get(goal, 'your chance of a team win')} is {chance.percent}"


def _compared(goal: Goal, first: Option, second: Option) -> str:
    ours, theirs = _aim(goal, first), _aim(goal, second)
    other = second.order.action.title() if second.order.action else second.order.move
    if _level(ours, theirs):
        return f"and {_outcome(goal, ours)}, much as with {other}"
    return f"and {_outcome(goal, ours)}, against {theirs.percent} with {other}"
