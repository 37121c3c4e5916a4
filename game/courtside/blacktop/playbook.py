"""Playbooks: a team's fixed plan for a whole match, and its JSON."""

from dataclasses import dataclass

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.names import clean
from courtside.base.text import plural
from courtside.blacktop.formats import read_order, write_order
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, settle
from courtside.blacktop.rules.state import (
    DEFAULT_GARNETS,
    DEFAULT_START,
    ROUNDS,
    TEAM_SIZE,
    Clockwise,
    Location,
    Player,
)

FORMAT, VERSION = "courtside-playbook", 1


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


@dataclass(frozen=True, slots=True)
class Playbook:
    seats: tuple[Route, ...] = (Route(),) * TEAM_SIZE
    name: str = ""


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


def read_playbook(value: object) -> Playbook:
    """A saved playbook, or one written by hand, which needs no `format` or `version`."""
    book = fields.record(value, "a playbook")
    if "format" in book:
        fields.format_version(book, FORMAT, VERSION)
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
    otherwise = read_order({"action": call.pop("otherwise", None)}).action
    order = read_order(call)
    return Call(order.action, order.move, order.buy, otherwise)


def write_playbook(playbook: Playbook) -> Json:
    seats = [
        {
            "start": route.start,
            "rounds": [write_order(call.order(1)) | {"otherwise": call.otherwise} for call in route.rounds],
        }
        for route in playbook.seats
    ]
    return {"format": FORMAT, "version": VERSION, "name": playbook.name, "seats": seats}
