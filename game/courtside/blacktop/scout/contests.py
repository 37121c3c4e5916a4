"""Every way that one location's round could have gone, given what the teammates there were told."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from courtside.blacktop.rules.engine import ACTIONS, ASSIST, JUMP, PAINT, RIGHT_OF, SHOOT, Floor
from courtside.blacktop.rules.resolve import share
from courtside.blacktop.rules.state import RING, SEATS, TEAM_SIZE, State
from courtside.blacktop.scout import habits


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
        odds = habits.chance_of(mates, habits.HIDDEN_TEAMMATE)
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
    """Each with its odds, but for the opponents' own habits."""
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
                found[contest] += odds * habits.purchase(bought)
    return found


def _points(deeds: Sequence[Deed]) -> int:
    return sum(deed.points for deed in deeds)


@lru_cache(maxsize=4096)
def _rebounding(deeds: tuple[Deed, ...], each: int) -> tuple[Deed, ...]:
    return tuple(deed._replace(balls=each) if deed.action == JUMP else deed for deed in deeds)
