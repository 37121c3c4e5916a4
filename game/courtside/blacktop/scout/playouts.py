"""Matches that fit what a player knows, and playing them out.

Unseen players follow their *tendencies*: how often bots give each order, in each round and situation. To find the
matches that fit, many are played through the rounds so far, and after each round only those go on that would have
told the player the same. `training/tendencies.py` makes the tables.
"""

import json
import pkgutil
from binascii import a2b_base64
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import compress, islice
from random import Random
from typing import NamedTuple

from courtside.base.errors import IllegalError
from courtside.base.fields import Json
from courtside.blacktop.rules.engine import RIGHT_OF, Play, play_of
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import OPENING_RACK, RING, ROUNDS, SEATS, TEAM_SIZE, Team, team_of
from courtside.blacktop.scout.floors import (
    BALLS,
    LOCATION,
    OPPONENTS,
    POINTS,
    PURSE,
    RACK,
    Floors,
    Orders,
    either,
    where,
)
from courtside.blacktop.scout.knowledge import Goal, Moment, followed

MOST_BALLS, MOST_POINTS = 40, 120
"""The most balls in sight, and the most points that a team could reach. The limits keep each count within a byte."""
_FULLEST_PURSE = 4
_TRIED, _THROWS, _ENOUGH, _KEPT = 8192, 4, 40, 512
"""A round is played in _TRIED matches, up to _THROWS times, until _ENOUGH of them fit. At most _KEPT go on."""
_FROM_PAINT = bytes(min(place, len(RING) - place) for place in range(len(RING))).ljust(256, b"\0")


class Tendencies(NamedTuple):
    """One round's tables, by situation. Each gives the throws of the dice, of 128, that lead to something."""

    shoot: bytes
    shoot_or_swipe: bytes
    not_assist: bytes
    rightwards: bytes
    buy: bytes


class Tables:
    """By round: the tendencies of a team that plays `together`, and of teammates who play `apart` from the player.

    `plans` has what pays best for each goal, by round and `own_situation`: twice the action, plus 1 for rightwards.
    Real players think further ahead than a table, and score more. An *edge* makes up for it: the throws of the dice,
    of 128, on which such a player gains a point in a round to come.
    """

    def __init__(self, saved: Json) -> None:
        def table(text: str) -> bytes:
            return a2b_base64(text).ljust(256, b"\0")

        self.lineups: list[list[int]] = [list(map(int, lineup)) for lineup in saved["lineups"]]
        self.together = [Tendencies(*map(table, each)) for each in saved["together"]]
        self.apart = [Tendencies(*map(table, each)) for each in saved["apart"]]
        self.edge_together, self.edge_apart = saved["edges"]
        self.plans = {Goal(goal): list(map(table, each)) for goal, each in saved["plans"].items()}


@cache
def tables() -> Tables:
    return Tables(json.loads(pkgutil.get_data("courtside.blacktop.scout", "tendencies.json") or b""))


# A *situation* is a byte made of a few facts, as a number is made of digits.
OWN_SITUATIONS = 6 * 4 * 4
ACTING_SITUATIONS = 3 * 4 * 3 * 7
MOVING_SITUATIONS = 6 * 4 * 3 * 3
BUYING_SITUATIONS = 5 * 6 * 5


def has_ball(acting_situation: int) -> bool:
    return acting_situation >= ACTING_SITUATIONS // 3


def _rung(floors: Floors, column: int, *rungs: int) -> int:
    return sum(floors.columns.reaches(column, rung) for rung in rungs)


def own_situation(floors: Floors, seat: int) -> int:
    balls, rack = _rung(floors, floors.balls[seat], 1, 2, 3), _rung(floors, floors.rack, 1, 3, 5)
    return floors.locations[seat] * 16 + balls * 4 + rack


def acting_situation(floors: Floors, seat: int, mates: Collection[int], chosen: Mapping[int, Orders]) -> int:
    """A player's balls, where they stand, what is at stake there, and what the `mates` there have `chosen`.

    In the Paint the stake is the rack. Elsewhere it is the opponents, whom a team that confers can partly foresee.
    """
    columns, here = floors.columns, floors.together[seat]
    told, waiting = [mate for mate in mates if mate in chosen], [mate for mate in mates if mate not in chosen]
    aided = either(here[mate] & chosen[mate].assist for mate in told)
    shot = either(here[mate] & chosen[mate].shoot for mate in told)
    company = _rank(
        either(here[mate] for mate in waiting),
        either(here[mate] for mate in told),
        either(here[mate] & floors.armed[mate] for mate in waiting),
        shot,
        aided,
        shot & aided,
    )
    (distance,) = columns.look_up(floors.locations[seat], _FROM_PAINT)
    theirs = OPPONENTS[seat]
    facing = either(here[other] for other in theirs) + either(
        here[other] & floors.armed[other] for other in theirs
    )
    outside = columns.any(distance)
    stake = where(outside, facing) + where(columns.one ^ outside, _rung(floors, floors.rack, 2, 4))
    return ((_rung(floors, floors.balls[seat], 1, 2) * 4 + distance) * 3 + stake) * 7 + company


def _rank(*flags: int) -> int:
    """The place of the last flag that is up, from 1."""
    rank = later = 0
    for flag in reversed(flags):
        later |= flag
        rank += later
    return rank


def moving_situation(floors: Floors, seat: int, order: Orders, chosen: Mapping[int, Orders]) -> int:
    """Where a player stands, what they will hold, and who of the teammates that have `chosen` goes either way."""
    columns, here = floors.columns, floors.locations[seat]
    going = [floors.destination(mate, each.rightwards) for mate, each in chosen.items()]
    right, left = (
        _rung(floors, sum(columns.none(there ^ way) for there in going), 1, 2) for way in floors.ways[seat]
    )
    kept = floors.balls[seat] - order.shoot
    load = _rank(
        order.assist, columns.any(kept) | (order.jump & columns.none(here)), columns.reaches(kept, 2)
    )
    return ((here * 4 + load) * 3 + right) * 3 + left


def buying_situation(floors: Floors, seats: Sequence[int], chosen: Mapping[int, Orders]) -> int:
    """How many of these teammates go for the rack, what it holds, and how many of them can still buy."""
    jumps = sum(chosen[seat].jump & floors.columns.none(floors.locations[seat]) for seat in seats)
    able = sum(floors.columns.any(floors.purses[seat]) for seat in seats)
    return (jumps * 6 + _rung(floors, floors.rack, 1, 2, 3, 4, 6)) * 5 + able


def given(floors: Floors, here: int, play: Play) -> Orders:
    """One order for every match, of a player who stands `here` in them all."""
    one, (action, move, buy) = floors.columns.one, play
    return floors.orders(one * action, one * (move == RIGHT_OF[here]), one * buy)


def planned(floors: Floors, seat: int, plan: bytes) -> Orders:
    """A player who follows a plan buys a ball whenever they go for the rack and could still shoot it."""
    columns, one = floors.columns, floors.columns.one
    (choice,) = columns.look_up(own_situation(floors, seat), plan)
    orders = floors.orders(choice >> 1 & 3 * one, choice & one, 0)
    buy = orders.jump & columns.none(floors.locations[seat]) & columns.any(floors.purses[seat])
    return orders._replace(buy=buy * (floors.played < ROUNDS - 1))


def with_the_rest(
    floors: Floors, fixed: Mapping[int, Orders], sharing: Collection[int], odds: Tables, rng: Random
) -> list[Orders]:
    """All eight orders. Those who are `sharing` fit their orders together, as do their other teammates."""
    ours = team_of(min(sharing))
    groups = [
        (sorted(sharing), odds.together),
        ([seat for seat in ours.seats if seat not in sharing], odds.apart),
        (list(ours.other.seats), odds.together),
    ]
    chosen = dict(fixed)
    for seats, tendencies in groups:
        if any(seat not in fixed for seat in seats):
            chosen |= _conferred(floors, seats, fixed, tendencies[floors.played], rng)
    return [chosen[seat] for seat in SEATS]


def _conferred(
    floors: Floors, seats: Sequence[int], fixed: Mapping[int, Orders], odds: Tendencies, rng: Random
) -> dict[int, Orders]:
    columns, one = floors.columns, floors.columns.one

    def past(situation: int, *limits: bytes) -> list[int]:
        dice = columns.dice(rng)
        return [columns.at_least(dice, limit) for limit in columns.look_up(situation, *limits)]

    chosen = {seat: fixed[seat] for seat in seats if seat in fixed}
    free = [seat for seat in seats if seat not in fixed]
    for seat in free:
        mates = [mate for mate in seats if mate != seat]
        action = past(
            acting_situation(floors, seat, mates, chosen), odds.shoot, odds.shoot_or_swipe, odds.not_assist
        )
        order = floors.orders(sum(action), 0, 0)
        (leftwards,) = past(moving_situation(floors, seat, order, chosen), odds.rightwards)
        chosen[seat] = order._replace(rightwards=one ^ leftwards)
    (limit,) = columns.look_up(buying_situation(floors, seats, chosen), odds.buy)
    for seat in free:
        buys = (one ^ columns.at_least(columns.dice(rng), limit)) & columns.any(floors.purses[seat])
        chosen[seat] = chosen[seat]._replace(buy=buys)
    return chosen


def played_out(
    floors: Floors, seat: int, plan: Sequence[bytes], sharing: Collection[int], odds: Tables, rng: Random
) -> Floors:
    """To the end, with `seat` following the last rounds of a plan."""
    columns = floors.columns
    edges = {
        other: odds.edge_apart
        if other in team_of(seat).seats and other not in sharing
        else odds.edge_together
        for other in SEATS
        if other != seat
    }
    while floors.played < ROUNDS:
        own = planned(floors, seat, plan[floors.played - ROUNDS])
        after = floors.after(with_the_rest(floors, {seat: own}, sharing, odds, rng))
        values = list(after.values)
        for other, edge in edges.items():
            values[POINTS + other] += columns.one ^ columns.reaches(columns.dice(rng), edge)
        floors = Floors(columns, values, after.played)
    return floors


def check_limits(moments: Sequence[Moment]) -> None:
    bought = 0
    for moment in moments:
        public = moment[0].public
        bought += sum(view.did.buy for view in moment if view.did)
        if public.rack + sum(view.me.balls for view in moment) > MOST_BALLS or bought > MOST_BALLS:
            raise IllegalError(f"the scout cannot advise on a match with more than {MOST_BALLS} balls")
        points = max(*public.scores, sum(view.me.points for view in moment))
        if points + 3 * TEAM_SIZE * (ROUNDS - public.played) > MOST_POINTS:
            raise IllegalError(
                f"the scout cannot advise on a match in which a team could pass {MOST_POINTS} points"
            )


@lru_cache(maxsize=256)
def fitting(moments: tuple[Moment, ...], garnets: int, sample: int) -> list[bytes]:
    """Rows of matches that fit, each `sample` by its own dice. Cached, so that a new round costs one step.

    Where none fits, as after a change by the host, the nearest are mended until they do.
    """
    rng, now = Random(sample * (ROUNDS + 1) + len(moments)), moments[-1]
    if len(moments) == 1:
        return [_mended(_opening(now, garnets, rng), now, rng) for _ in range(_KEPT)]
    floors = Floors.of(fitting(moments[:-1], garnets, sample), _TRIED, now[0].public.played - 1)
    fixed, values = {}, list(floors.values)
    for was, view in followed(moments[-2], now):
        assert view.did
        fixed[view.seat] = given(floors, RING.index(was.me.location), play_of(view.did))
        values[PURSE + view.seat] = fixed[view.seat].buy + floors.columns.one * _purse(view.me.garnets)
    floors = Floors(floors.columns, values, floors.played)
    found: dict[int, list[bytes]] = {}
    for _ in range(_THROWS):
        after = floors.after(with_the_rest(floors, fixed, fixed, tables(), rng))
        misfits = after.columns.unpack(sum(_misfits(after, now)))
        fewest = min(misfits)
        nearest = compress(range(_TRIED), misfits.translate(bytes(count == fewest for count in range(256))))
        found.setdefault(fewest, []).extend(after.rows(islice(nearest, _KEPT)))
        if len(found.get(0, ())) >= _ENOUGH:
            break
    return found[0][:_KEPT] if 0 in found else [_mended(row, now, rng) for row in found[min(found)][:_KEPT]]


def _purse(garnets: int) -> int:
    return min(garnets // BALL_PRICE, _FULLEST_PURSE)


def _misfits(floors: Floors, moment: Moment) -> Iterator[int]:
    """For each fact that the players were told, a flag on the matches in which it is false."""
    public = moment[0].public
    told = [(floors.rack, public.rack), *((floors.score(team), public.score(team)) for team in Team)]
    for view in moment:
        seat, me = view.seat, view.me
        told += [(floors.points[seat], me.points), (floors.balls[seat], me.balls)]
        told.append((floors.locations[seat], RING.index(me.location)))
    return (floors.columns.any(column ^ floors.columns.one * value) for column, value in told)


def _opening(first: Moment, garnets: int, rng: Random) -> bytes:
    """A usual tip-off. For a match that is joined later, the players may be anywhere."""
    starts = [start for _ in Team for start in rng.choice(tables().lineups)]
    if first[0].public.played:
        starts = [rng.randrange(len(RING)) for _ in SEATS]
    return bytes(
        [*starts, *[1] * len(SEATS), *[0] * len(SEATS), *[_purse(garnets)] * len(SEATS), OPENING_RACK]
    )


def _mended(given: bytes, moment: Moment, rng: Random) -> bytes:
    """With all that was told put in. The points and balls that this takes or leaves are those of unseen players."""
    row, public = bytearray(given), moment[0].public
    unseen = [seat for seat in SEATS if all(view.seat != seat for view in moment)]
    balls = sum(row[BALLS:POINTS]) + row[RACK]
    row[RACK] = public.rack
    for view in moment:
        me = view.me
        row[view.seat : RACK : len(SEATS)] = RING.index(me.location), me.balls, me.points, _purse(me.garnets)

    def spread(first: int, seats: Sequence[int], count: int) -> None:
        for _ in range(abs(count)):
            if able := [seat for seat in seats if count > 0 or row[first + seat]]:
                row[first + rng.choice(able)] += 1 if count > 0 else -1

    spread(BALLS, unseen, balls - row[RACK] - sum(row[BALLS:POINTS]))
    for team in Team:
        made = sum(row[POINTS + seat] for seat in team.seats)
        spread(POINTS, [seat for seat in unseen if seat in team.seats], public.score(team) - made)
    return bytes(row)


def starting_at(floors: Floors, seat: int, start: int) -> Floors:
    values = list(floors.values)
    values[LOCATION + seat] = floors.columns.one * start
    return Floors(floors.columns, values, floors.played)
