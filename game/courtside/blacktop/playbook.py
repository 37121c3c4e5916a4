"""Playbooks: a team's fixed plan for a whole match, and its JSON."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from courtside.base import codec, fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.names import clean
from courtside.base.text import plural
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, settle
from courtside.blacktop.rules.state import (
    DEFAULT_GARNETS,
    DEFAULT_START,
    RING,
    ROUNDS,
    TEAM_SIZE,
    Clockwise,
    Location,
    Player,
    step,
)

CLOCKWISE = Clockwise.RIGHT_FIRST
"""A playbook has no house rules, so a move that is left out is drawn by the default one."""


@dataclass(frozen=True, slots=True)
class Call:
    """One seat's order for one round. `otherwise` stands in for a shot when there is no ball."""

    action: Action | None = None
    move: Location | None = None
    buy: int = 0
    otherwise: Action | None = None

    def order(self, balls: int) -> Order:
        stranded = self.action is Action.SHOOT and not balls
        return Order(self.otherwise if stranded else self.action, self.move, self.buy)

    def completed(self, order: Order) -> "Call":
        otherwise = self.otherwise if self.action else Action.JUMP if order.action is Action.SHOOT else None
        return Call(self.action or order.action, self.move or order.move, self.buy or order.buy, otherwise)


@dataclass(frozen=True, slots=True)
class Route:
    start: Location = DEFAULT_START
    rounds: tuple[Call, ...] = (Call(),) * ROUNDS

    def path(self, clockwise: Clockwise) -> tuple[Location, ...]:
        """Where the seat stands in each round, and at the end, once the defaults are applied."""
        path = [self.start]
        for call in self.rounds:
            path.append(settle(Player(path[-1]), call.order(1), clockwise).move)
        return tuple(path)

    def rerouted(self, number: int, location: Location | None) -> "Route":
        """With a new start (round 0) or move. Later moves keep their direction, so that they stay legal."""
        old, calls = self.path(CLOCKWISE), list(self.rounds)
        if number:
            calls[number - 1] = replace(calls[number - 1], move=location)
        start = self.start if number else location or self.start
        shift = RING.index(Route(start, tuple(calls)).path(CLOCKWISE)[number]) - RING.index(old[number])
        calls[number:] = [
            replace(later, move=later.move and step(later.move, shift)) for later in calls[number:]
        ]
        return Route(start, tuple(calls))

    def drawn(self) -> list[Order]:
        """What is drawn so far. The path is kept up to the last move that is drawn, which depends on it."""
        path = self.path(CLOCKWISE)
        last = max((number for number, call in enumerate(self.rounds, 1) if call.move), default=0)
        return [
            Order(call.action, path[number] if number <= last else None, call.buy)
            for number, call in enumerate(self.rounds, 1)
        ]

    def completed(self, orders: Iterable[Order]) -> "Route":
        """With each gap filled from that round's order."""
        return Route(self.start, tuple(map(Call.completed, self.rounds, orders)))


@dataclass(frozen=True, slots=True)
class Playbook:
    seats: tuple[Route, ...] = (Route(),) * TEAM_SIZE
    name: str = ""


FORMAT = codec.Format("courtside-playbook", Playbook)


@dataclass(frozen=True, slots=True)
class Slip:
    """A part of a playbook that the referee will replace or cut. `seat` and `round` count from 1."""

    seat: int
    round: int
    reason: str


def slips(playbook: Playbook, clockwise: Clockwise) -> list[Slip]:
    found = []
    for seat, route in enumerate(playbook.seats, 1):
        garnets = DEFAULT_GARNETS
        for number, (call, here) in enumerate(zip(route.rounds, route.path(clockwise), strict=False), 1):
            settled = settle(Player(here, garnets=garnets), call.order(1), clockwise)
            garnets -= BALL_PRICE * settled.buy
            found += [Slip(seat, number, default.reason) for default in settled.defaults]
    return found


def illegal(playbook: Playbook) -> list[Slip]:
    """The slips in what is drawn, leaving aside what is only missing."""
    spelt_out = (
        route.completed(Order(Action.SWIPE, move) for move in route.path(CLOCKWISE)[1:])
        for route in playbook.seats
    )
    return slips(Playbook(tuple(spelt_out)), CLOCKWISE)


def read_playbook(value: object) -> Playbook:
    """A saved playbook, or one written by hand, which needs no `format` and is told where it slips."""
    book = fields.record(value, "a playbook")
    if "format" in book:
        fields.format_version(book, FORMAT.name, FORMAT.version)
    if "seats" not in book:
        raise InputError('this is not a playbook: it has no "seats"')
    seats = fields.sequence(book["seats"], "seats")
    if len(seats) != TEAM_SIZE:
        raise InputError(f"the playbook has {plural(len(seats), 'seat')}, and needs {TEAM_SIZE}")
    routes = []
    for number, seat in enumerate(seats, 1):
        with at(f"seat {number}"):
            routes.append(_read_route(seat))
    return Playbook(tuple(routes), clean(fields.string(book.get("name", ""), "name")))


def _read_route(value: object) -> Route:
    seat = fields.record(value, "a seat", ["start", "rounds", "name"])
    rounds = fields.sequence(seat.get("rounds"), "rounds")
    if len(rounds) != ROUNDS:
        raise InputError(f"it has {plural(len(rounds), 'round')}, and needs {ROUNDS}")
    calls = []
    for number, call in enumerate(rounds, 1):
        with at(f"round {number}"):
            calls.append(_read_call({} if call is None else call))
    start = seat.get("start", "")
    return Route(DEFAULT_START if start == "" else fields.one_of(start, "location", Location), tuple(calls))


def _read_call(value: object) -> Call:
    call = fields.record(value, "an order", ["action", "otherwise", "move", "buy"])
    return codec.decode(Call, {key: part for key, part in call.items() if part != ""}, "an order")


def write_playbook(playbook: Playbook) -> Json:
    return FORMAT.write(playbook)
