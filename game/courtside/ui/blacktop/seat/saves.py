"""What a player's browser keeps of a match: the order being given, and the seats that teammates shared."""

import json
from typing import NamedTuple

from courtside.base import fields
from courtside.blacktop.formats import read_order, write_order
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS
from courtside.blacktop.seats import SEAT_FORMAT, Seat, read_seat, write_seat
from courtside.ui.kit.store import Kind

_FORMAT, _VERSION = "courtside-order", 1


class Receipt(NamedTuple):
    """Discord took `line` into the message `slip`, at this time by its own clock."""

    slip: str
    line: str
    at: int


class Given(NamedTuple):
    round: int = 0
    order: Order = Order()
    receipt: Receipt | None = None


def _write(given: Given) -> str:
    receipt = given.receipt and given.receipt._asdict()
    saved = {"round": given.round, "order": write_order(given.order), "receipt": receipt}
    return json.dumps({"format": _FORMAT, "version": _VERSION} | saved)


def _read(value: object) -> Given:
    saved, receipt = fields.record(value, "an order"), None
    fields.format_version(saved, _FORMAT, _VERSION)
    if "receipt" in saved:
        sent = fields.record(saved["receipt"], "the receipt")
        slip, line = (fields.string(sent.get(key), key) for key in ("slip", "line"))
        receipt = Receipt(slip, line, fields.count(sent.get("at"), "its time", most=10**11))
    return Given(
        fields.count(saved.get("round"), "round", most=ROUNDS), read_order(saved.get("order")), receipt
    )


def _read_shared(value: object) -> Seat | None:
    return read_seat(fields.mapping(value, "a seat")).to_share()


def _write_shared(seat: Seat | None) -> str:
    return json.dumps(seat and write_seat(seat))


def saved_as(seat: Seat, number: int | None = None) -> str:
    """The id of this seat's documents, or of another seat's in the same match."""
    return f"{seat.scoreboard.key:x}:{seat.number if number is None else number}"


GIVEN: Kind[Given] = Kind("order", _FORMAT, _read, _write, blank=Given)
SHARED: Kind[Seat | None] = Kind("teammate", SEAT_FORMAT, _read_shared, _write_shared, blank=lambda: None)
