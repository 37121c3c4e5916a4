"""The scout's report: what is certain of the opponents, what is estimated, and a plan for a team that shares."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from zlib import crc32

from courtside.base.errors import IllegalError
from courtside.base.text import listed, plural
from courtside.blacktop.bots.teams import conferred
from courtside.blacktop.rules.engine import SHOOT
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import RING, ROUNDS, TEAM_SIZE, Location, neighbours
from courtside.blacktop.scout.belief import PLACES, Belief, Lineup, first_belief, held_between, mean
from courtside.blacktop.scout.findings import Problem, Report, Spot
from courtside.blacktop.scout.knowledge import Knowledge, Moment, followed, own_faults, total_faults
from courtside.blacktop.scout.tracking import advance

_VERBS = ("shot", "swiped", "jumped", "assisted")
_MOST_ZONES = 3


def _points_changed(before: Moment, after: Moment) -> bool:
    """Whether the host must have changed somebody's points."""
    return any(total_faults(before, after)) or any(
        any(
            own_faults(
                was.me, now.did.action, replace(now.me, balls=was.me.balls - (now.did.action is Action.SHOOT))
            )
        )
        for was, now in followed(before, after)
        if now.did
    )


@lru_cache(maxsize=32)
def _belief_after(moments: tuple[Moment, ...], adjusted: frozenset[int] | None, garnets: int) -> Belief:
    """Cached, so that each new round costs one step."""
    if len(moments) == 1:
        return first_belief(moments[0], garnets)
    before, after = moments[-2:]
    earlier = _belief_after(moments[:-1], adjusted, garnets)
    if adjusted is not None:
        return advance(earlier, before, after, after[0].public.played in adjusted)
    try:
        return advance(earlier, before, after, _points_changed(before, after))
    except (
        IllegalError
    ):  # The referee makes no slips, so the host has changed something, and it may be anything.
        return first_belief(after, garnets)


def tracked(known: Knowledge) -> tuple[Belief, Problem | None]:
    """The belief after the rounds that add up, and what is wrong with the next."""
    belief = _belief_after(known.moments[:1], known.adjusted, known.garnets)
    for count, moment in enumerate(known.moments[1:], 2):
        try:
            belief = _belief_after(known.moments[:count], known.adjusted, known.garnets)
        except IllegalError as error:
            return belief, Problem(moment[0].public.played, str(error))
    return belief, None


def report(known: Knowledge) -> Report:
    belief, problem = tracked(known)
    known = known.up_to(problem.round - 1) if problem else known
    whole_team = [len(moment) == TEAM_SIZE for moment in known.moments]
    spots = {RING[here]: _spot(belief, here) for here in PLACES}
    held, likely = _held(belief, whole_team[-1]), sum(spot.likely_balls for spot in spots.values())
    certain = [*_sightings(belief), *_whereabouts(belief, spots)]
    if belief.counted:
        certain += _holdings(belief, spots, held, all(whole_team))
    plan = _plan(known, spots) if all(whole_team) and not problem and known.public.played < ROUNDS else ()
    likely = min(max(likely, held[0]), held[1])
    return Report(spots, held if belief.counted else None, likely, tuple(certain), plan, problem)


def _plan(known: Knowledge, spots: Mapping[Location, Spot]) -> tuple[Order, ...]:
    """`strong`'s orders. It has only estimates, so it is overruled where it would certainly gain nothing."""
    moments = [sorted(moment, key=lambda view: view.seat) for moment in known.moments]
    # Seeded by what the team has seen, so each match gets its own dice.
    key = crc32(repr([view.me for moment in moments for view in moment]).encode())
    orders = conferred("strong", moments, [Order()] * TEAM_SIZE, known.rules.clockwise, key)
    fixed = []
    for view, order in zip(moments[-1], orders, strict=True):
        spot, rack = spots[view.me.location], view.me.location is Location.PAINT
        idle = (
            not spot.most and not rack
            if order.action is Action.JUMP
            else order.action is Action.SWIPE and not spot.shoot
        )
        fixed.append(
            Order(Action.SHOOT if view.me.balls and not spot.most else Action.JUMP) if idle else Order()
        )
    return tuple(conferred("strong", moments, fixed, known.rules.clockwise, key))


def _percent(chance: float, possible: bool, sure: bool = False) -> int:
    """A chance in percent, which is 0 or 100 only if it is certain."""
    return 100 if sure else min(99, max(1, round(100 * chance))) if possible else 0


def _spot(belief: Belief, here: int) -> Spot:
    crowd: dict[int, float] = {}
    for lineup, odds in belief.lineups.items():
        crowd[lineup[here]] = crowd.get(lineup[here], 0) + odds
    fewest, most = min(crowd), max(crowd)
    balls = max(belief.hands[here]) if most else 0
    shooting = belief.action_chances(here)[SHOOT]
    shoot = 1 - sum(odds * (1 - shooting) ** count for count, odds in crowd.items())
    return Spot(
        fewest,
        most,
        balls if belief.counted or not most else None,
        mean(crowd) * mean(belief.hands[here]),
        _percent(1 - crowd.get(0, 0), most > 0, fewest > 0),
        _percent(shoot, balls > 0),
    )


def _held(belief: Belief, whole_team: bool) -> tuple[int, int]:
    least, most = held_between(belief)
    most = min(most, belief.unbought + max(belief.bought))
    return max(least, belief.unbought + min(belief.bought) if whole_team else 0), most


def _opponents(count: int) -> str:
    return "All four opponents" if count == TEAM_SIZE else f"At least {plural(count, 'opponent')}"


def _sightings(belief: Belief) -> Iterator[str]:
    for location, ways in zip(RING, belief.last, strict=False):
        if fewest := min(map(len, ways)):
            sure = Counter(min(ways))
            for actions in ways:
                sure &= Counter(actions)
            did = "were" if fewest > 1 else "was"
            if list(sure.values()) == [fewest]:
                did = _VERBS[min(sure)]
            now = f"{'are' if fewest > 1 else 'is'} now in {listed(neighbours(location), 'or')}"
            yield f"{_opponents(fewest)} {did} in {location} last round, and {now}."


def _zones(lineups: Mapping[Lineup, float]) -> dict[tuple[int, ...], int]:
    """Groups of locations that must hold some opponents, where that says more than their parts do."""
    fewest: dict[tuple[int, ...], int] = {(): 0}
    found = {}
    for size in range(1, len(RING) - 1):
        for zone in combinations(PLACES, size):
            fewest[zone] = min(sum(map(lineup.__getitem__, zone)) for lineup in lineups)
            parts = (part for length in range(1, size) for part in combinations(zone, length))
            known = (
                fewest[part] + fewest[tuple(here for here in zone if here not in part)] for part in parts
            )
            if fewest[zone] > max(known, default=0):
                found[zone] = fewest[zone]
    return found


def _whereabouts(belief: Belief, spots: Mapping[Location, Spot]) -> Iterator[str]:
    if empty := [location for location, spot in spots.items() if not spot.most]:
        yield f"No opponent can be in {listed(empty, 'or')}."
    seen = {
        tuple(sorted(map(RING.index, neighbours(location)))): min(map(len, ways))
        for location, ways in zip(RING, belief.last, strict=False)
    }
    news = [(zone, count) for zone, count in _zones(belief.lineups).items() if count > seen.get(zone, 0)]
    for zone, count in news[:_MOST_ZONES]:
        places = listed((RING[here] for here in zone), "or")
        yield f"{_opponents(count)} {'are' if count > 1 else 'is'} in {places}."


def _holdings(
    belief: Belief, spots: Mapping[Location, Spot], held: tuple[int, int], whole_team: bool
) -> Iterator[str]:
    least, most = held
    if least == most:
        yield f"The opponents hold exactly {plural(most, 'ball')}."
    else:
        span = f"{f'{least} to' if least else 'at most'} {plural(most, 'ball')}"
        usual = belief.unbought + min(belief.bought)
        unless = f": more than {usual} only if some were bought unseen" if least <= usual < most else ""
        yield f"The opponents hold {span}{unless}."
    unarmed = [location for location, spot in spots.items() if spot.most and not spot.balls]
    if unarmed and most:
        yield f"No opponent has a ball to shoot in {listed(unarmed, 'or')}."
    if bought := min(belief.bought):
        buyers = "They have" if whole_team else "The players who did not share have"
        yield f"{buyers} bought {'' if len(belief.bought) == 1 else 'at least '}{plural(bought, 'ball')}."
