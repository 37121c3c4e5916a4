"""The referee of one round (B3 to B12): orders become events that name their rule, and events a new state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from courtside.base.errors import IllegalError
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, Settled, settle
from courtside.blacktop.rules.state import (
    RING,
    ROUNDS,
    SEATS,
    Location,
    Player,
    State,
    Team,
    shot_value,
    team_of,
)

Seats = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Purchase:
    rule: ClassVar[str] = "B6"
    location: Location
    buyer: int
    balls: int


@dataclass(frozen=True, slots=True)
class Basket:
    """A shot that scored. `assisted_by` is empty unless it took an assist to beat the defence."""

    location: Location
    shooter: int
    points: int
    assisted_by: Seats

    @property
    def rule(self) -> str:
        return "B12" if self.assisted_by else "B7"


@dataclass(frozen=True, slots=True)
class Steal:
    """The swipers get `each` of the shooters' balls, and `spare` go to the rack."""

    rule: ClassVar[str] = "B8"
    location: Location
    swipers: Seats
    shooters: Seats
    each: int
    spare: int


@dataclass(frozen=True, slots=True)
class Block:
    rule: ClassVar[str] = "B9"
    location: Location
    jumpers: Seats
    shooters: Seats


@dataclass(frozen=True, slots=True)
class JumpPoint:
    rule: ClassVar[str] = "B10"
    location: Location
    jumper: int
    swipers: Seats


@dataclass(frozen=True, slots=True)
class Rebound:
    """The jumpers get `each` from the rack, and `spare` stay on it."""

    rule: ClassVar[str] = "B11"
    location: Location
    jumpers: Seats
    each: int
    spare: int


Event = Purchase | Basket | Steal | Block | JumpPoint | Rebound


_SIDES = [(location, team) for location in RING for team in Team]


@dataclass(frozen=True, slots=True)
class Round:
    before: State
    orders: tuple[Settled, ...]
    events: tuple[Event, ...]
    after: State


def share(balls: int, among: int) -> tuple[int, int]:
    """Each player's cut, and what is left for the rack (B8, B11)."""
    return divmod(balls, among) if among else (0, balls)


def resolve(state: State, orders: Sequence[Order], rules: HouseRules) -> Round:
    """Play one round. `orders` holds one for each seat."""
    if state.over:
        raise IllegalError(f"a match has only {ROUNDS} rounds")
    pairs = zip(state.players, orders, strict=True)
    settled = tuple(settle(player, order, rules.clockwise) for player, order in pairs)
    events = tuple(_events(state, settled))
    return Round(state, settled, events, _after(state, settled, events))


def _events(state: State, orders: Sequence[Settled]) -> Iterator[Event]:
    doing: dict[tuple[Location, Team], dict[Action, Seats]] = {}
    nobody: dict[Action, Seats] = dict.fromkeys(Action, ())
    for seat, (player, order) in enumerate(zip(state.players, orders, strict=True)):
        here = doing.setdefault((player.location, team_of(seat)), nobody.copy())
        here[order.action] += (seat,)
        if order.buy:
            yield Purchase(player.location, seat, order.buy)

    for location, team in _SIDES:
        if ours := doing.get((location, team)):
            yield from _contest(location, ours, doing.get((location, team.other), nobody))

    jumpers = tuple(seat for team in Team for seat in doing.get((Location.PAINT, team), nobody)[Action.JUMP])
    if jumpers:
        rack = state.rack + sum(order.buy for order in orders)
        yield Rebound(Location.PAINT, jumpers, *share(rack, len(jumpers)))


def _contest(location: Location, ours: dict[Action, Seats], theirs: dict[Action, Seats]) -> Iterator[Event]:
    """What comes of one team's shots and jumps in one location."""
    shooters, swipers, blockers = ours[Action.SHOOT], theirs[Action.SWIPE], theirs[Action.JUMP]
    contested = bool(swipers or blockers)
    if not contested or ours[Action.ASSIST]:
        for shooter in shooters:
            yield Basket(location, shooter, shot_value(location), ours[Action.ASSIST] if contested else ())
    elif shooters and swipers:
        yield Steal(location, swipers, shooters, *share(len(shooters), len(swipers)))
    elif shooters:
        yield Block(location, blockers, shooters)
    if swipers:
        for jumper in ours[Action.JUMP]:
            yield JumpPoint(location, jumper, swipers)


def _after(state: State, orders: Sequence[Settled], events: Sequence[Event]) -> State:
    balls = [state.players[seat].balls - (orders[seat].action is Action.SHOOT) for seat in SEATS]
    points = [player.points for player in state.players]
    rack = state.rack
    for event in events:
        match event:
            case Purchase():
                rack += event.balls
            case Basket():
                points[event.shooter] += event.points
                rack += 1
            case Steal():
                for seat in event.swipers:
                    balls[seat] += event.each
                rack += event.spare
            case Block():
                rack += len(event.shooters)
            case JumpPoint():
                points[event.jumper] += 1
            case Rebound():
                for seat in event.jumpers:
                    balls[seat] += event.each
                rack -= event.each * len(event.jumpers)
    players = tuple(
        Player(order.move, balls[seat], points[seat], state.players[seat].garnets - BALL_PRICE * order.buy)
        for seat, order in enumerate(orders)
    )
    return State(players, rack, state.played + 1)
