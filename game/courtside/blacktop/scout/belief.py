"""What the scout believes about the opponents between two rounds.

Everything here is a table of odds whose *keys* are all that is still possible. A key is dropped only
when the rules exclude it, so what the keys agree on is certain; the odds are merely estimates.

Where the four stand is tracked jointly and what they hold only by location, and teammates who do not
share may be anywhere. That keeps a few impossible cases in, and never leaves a possible one out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import NamedTuple, TypeVar

from courtside.blacktop.rules.engine import ACTIONS, ASSIST, JUMP, LEFT_OF, PAINT, RIGHT_OF, SHOOT, Floor
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.resolve import share
from courtside.blacktop.rules.state import OPENING_RACK, RING, SEATS, TEAM_SIZE, State
from courtside.blacktop.scout.knowledge import Moment, is_tip_off

K = TypeVar("K")
Lineup = tuple[int, ...]
"""How many opponents stand in each location."""
PLACES = range(len(RING))

# How an unseen player is supposed to behave. These odds shape the estimates, never what is certain.
START = (0.28, 0.2, 0.1, 0.12, 0.1, 0.2)
"""By location."""
_RIGHTWARDS = (0.5, 0.35, 0.35, 0.5, 0.65, 0.65)  # Players drift back to the rack.

HIDDEN_TEAMMATE = (0.06, 0.04, 0.07, 0.03)
"""The odds that a teammate who does not share is in a given location and does each action."""
HIDDEN_RESULTS = {(0, 0): 0.55, (0, 1): 0.08, (1, 0): 0.12, (1, 2): 0.17, (1, 3): 0.08}
"""Such a teammate's shots and points in a round."""


def usual_actions(here: int, armed: bool) -> Sequence[float]:
    """The chance of Shoot, Swipe, Jump and Assist."""
    if here == PAINT:
        return (0.22, 0.1, 0.58, 0.1) if armed else (0.0, 0.13, 0.75, 0.12)
    return (0.62, 0.13, 0.13, 0.12) if armed else (0.0, 0.5, 0.28, 0.22)


def usual_moves(here: int) -> Sequence[tuple[int, float]]:
    return (RIGHT_OF[here], _RIGHTWARDS[here]), (LEFT_OF[here], 1 - _RIGHTWARDS[here])


def purchase_odds(balls: int) -> float:
    """The odds that this many are bought in one round, against none."""
    return 0.4 / balls**2 if balls else 1.0


def chance_of(picks: Sequence[int], chances: Sequence[float]) -> float:
    """The chance that so many players make these picks, in any order."""
    orders = factorial(len(picks)) / prod(map(factorial, Counter(picks).values()))
    return orders * prod(chances[pick] for pick in picks)


@dataclass(frozen=True, slots=True)
class Belief:
    """`hands` has the balls of any one opponent, by location. `bought` is by all who do not share, who
    hold that many balls plus `unbought`. `last` has the opponents' actions last round, by location."""

    lineups: Mapping[Lineup, float]
    hands: Sequence[Mapping[int, float]]
    bought: Mapping[int, float]
    unbought: int
    purse: int
    last: Sequence[frozenset[tuple[int, ...]]] = ()
    counted: bool = True
    """False if the balls were not followed from the tip-off. `bought` then takes in all that are out of sight."""

    def action_chances(self, here: int) -> list[float]:
        """For one opponent in a location."""
        armed = sum(odds for balls, odds in self.hands[here].items() if balls)
        pairs = zip(usual_actions(here, True), usual_actions(here, False), strict=True)
        return [armed * with_ball + max(0.0, 1 - armed) * without for with_ball, without in pairs]


def scaled(pairs: Iterable[tuple[K, float]]) -> dict[K, float]:
    """Summed by key, and scaled to add up to 1."""
    found: dict[K, float] = defaultdict(float)
    for key, odds in pairs:
        found[key] += odds
    total = sum(found.values())
    return {key: odds / total if total else 1 / len(found) for key, odds in found.items()}


def mean(odds: Mapping[int, float]) -> float:
    return sum(value * chance for value, chance in odds.items())


def _lineup(places: Sequence[int]) -> Lineup:
    return tuple(map(places.count, PLACES))


def first_belief(moment: Moment, garnets: int) -> Belief:
    """With nothing earlier to go on. `garnets` is the most that any player outside the `moment` brought."""
    starts = combinations_with_replacement(PLACES, TEAM_SIZE)
    lineups = {_lineup(places): chance_of(places, START) for places in starts}
    others, purse = len(SEATS) - len(moment), garnets // BALL_PRICE
    if is_tip_off(moment):
        return Belief(lineups, [{1: 1.0}] * len(RING), {0: 1.0}, others, others * purse)
    in_sight = moment[0].public.rack + sum(view.me.balls for view in moment)
    usual = max(0, OPENING_RACK + len(SEATS) - in_sight)
    counts = range(OPENING_RACK + len(SEATS) + others * purse + 1)
    hidden = scaled((balls, 1 / (1 + abs(balls - usual)) ** 2) for balls in counts)
    hand = scaled((balls, 1 / (1 + balls) ** 2) for balls in counts)
    hands = leaning([hand] * len(RING), lineups, mean(hidden) * TEAM_SIZE / others)
    return Belief(lineups, hands, hidden, 0, counts[-1] + others * purse, counted=False)


def held_between(belief: Belief) -> tuple[int, int]:
    """The fewest and the most balls that the four opponents' hands allow."""
    fours = [
        [belief.hands[here] for here in PLACES for _ in range(lineup[here])] for lineup in belief.lineups
    ]
    return min(sum(map(min, four)) for four in fours), max(sum(map(max, four)) for four in fours)


@cache
def _next_lineups(lineup: Lineup) -> dict[Lineup, float]:
    choices = product(*(usual_moves(here) for here in PLACES for _ in range(lineup[here])))
    return scaled((_lineup([to for to, _ in each]), prod(odds for _, odds in each)) for each in choices)


def leaning(
    hands: list[dict[int, float]], lineups: Mapping[Lineup, float], total: float
) -> list[dict[int, float]]:
    """The same hands, with their odds tilted until the four are expected to hold `total` balls."""
    crowds = [sum(lineup[here] * odds for lineup, odds in lineups.items()) for here in PLACES]
    low, high = 0.1, 4.0
    for _ in range(8):
        tilt = (low * high) ** 0.5
        tilted = [scaled((balls, odds * tilt**balls) for balls, odds in hand.items()) for hand in hands]
        expected = sum(crowd * mean(hand) for crowd, hand in zip(crowds, tilted, strict=True))
        low, high = (tilt, high) if expected < total else (low, tilt)
    return tilted


def after_moving(lineups: Mapping[Lineup, float]) -> Iterator[tuple[Lineup, float]]:
    for lineup, odds in lineups.items():
        for onward, chance in _next_lineups(lineup).items():
            yield onward, odds * chance


class Deed(NamedTuple):
    """A player's action, and the change in their points and balls."""

    action: int
    points: int
    balls: int


class Contest(NamedTuple):
    """The opponents' deeds in a location. `taken` is what teammates who do not share gained there.

    `bought` is by all who do not share. It sets the size of a rebound, so it is counted in the Paint.
    """

    opponents: tuple[Deed, ...]
    taken: int
    bought: int = 0


class Bounds(NamedTuple):
    """What the whole round allows in any one location."""

    teammates: int
    """How many do not share. `shots` and `points` are the most that they took and made."""
    shots: int
    points: int
    conceded: int
    pot: int
    """The rack with the known purchases. The others can still buy `purse` balls."""
    purse: int
    rack: int
    """After the round."""


def _groups(most: int) -> Iterator[tuple[int, ...]]:
    for size in range(most + 1):
        yield from combinations_with_replacement(range(len(ACTIONS)), size)


@lru_cache(maxsize=64)
def _played(
    here: int, known: tuple[int, ...], hidden: int
) -> list[tuple[float, list[Deed], tuple[Deed, ...]]]:
    """The engine's verdict, with an empty rack, on any company for `known`: its odds, ours and theirs."""
    empty, found = Floor(State(rack=0)), []
    empty.balls = [0] * len(SEATS)
    scored_at = [0] * (2 * len(RING))
    for mates in _groups(hidden):
        odds = chance_of(mates, HIDDEN_TEAMMATE)
        for opponents in _groups(TEAM_SIZE):
            present = dict(enumerate(known + mates)) | dict(enumerate(opponents, TEAM_SIZE))
            floor = empty.copy()
            floor.locations = [here if seat in present else RIGHT_OF[here] for seat in SEATS]
            floor.play([(present.get(seat, ASSIST), here, 0) for seat in SEATS], scored_at)
            deeds = [Deed(action, floor.points[seat], floor.balls[seat]) for seat, action in present.items()]
            ours = len(known) + len(mates)
            found.append((odds, deeds[:ours], tuple(deeds[ours:])))
    return found


def contests(here: int, told: Sequence[Deed], bounds: Bounds) -> dict[Contest, float]:
    """Every way that one location's round could have gone, with its odds before the opponents' habits count."""
    rebounds = [deed.balls for deed in told if here == PAINT and deed.action == JUMP]
    plain = [deed._replace(balls=0) if rebounds and deed.action == JUMP else deed for deed in told]
    fitting: dict[tuple[tuple[Deed, ...], int, int], float] = defaultdict(float)
    for odds, ours, theirs in _played(here, tuple(deed.action for deed in told), bounds.teammates):
        if ours[: len(told)] != plain or _points(theirs) > bounds.conceded:
            continue
        mates = ours[len(told) :]
        actions = [deed.action for deed in mates]
        if actions.count(SHOOT) <= bounds.shots and _points(mates) <= bounds.points:
            taken = sum(max(0, deed.balls) for deed in mates)
            fitting[theirs, taken, actions.count(JUMP) if here == PAINT else 0] += odds
    if here != PAINT:
        return {Contest(theirs, taken): odds for (theirs, taken, _), odds in fitting.items()}

    found: dict[Contest, float] = defaultdict(float)
    for (theirs, taken, jumping_mates), odds in fitting.items():
        jumpers = len(rebounds) + jumping_mates + sum(deed.action == JUMP for deed in theirs)
        for bought in range(bounds.purse + 1):
            each, spare = share(bounds.pot + bought, jumpers)
            if spare <= bounds.rack and rebounds.count(each) == len(rebounds):
                contest = Contest(_rebounding(theirs, each), taken + each * jumping_mates, bought)
                found[contest] += odds * purchase_odds(bought)
    return found


def _points(deeds: Sequence[Deed]) -> int:
    return sum(deed.points for deed in deeds)


@lru_cache(maxsize=4096)
def _rebounding(deeds: tuple[Deed, ...], each: int) -> tuple[Deed, ...]:
    return tuple(deed._replace(balls=each) if deed.action == JUMP else deed for deed in deeds)
