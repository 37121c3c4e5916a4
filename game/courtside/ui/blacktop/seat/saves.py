"""What a player's browser keeps of a match: the order being given, and the seats that teammates shared."""

from collections.abc import Callable
from typing import Annotated, Generic, NamedTuple, TypeVar

from courtside.base.codec import Between, Format, dumps
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS
from courtside.blacktop.seats import SEAT_LINK, Seat, read_seat, write_seat
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind

T = TypeVar("T")


class Pick(NamedTuple):
    """The order that a player is giving for a round."""

    round: Annotated[int, Between(0, ROUNDS)] = 0
    order: Order = Order()


_PICK = Format("courtside-order", Pick)
PICK: Kind[Pick] = Kind("order", _PICK.name, _PICK.read, _PICK.text, blank=Pick)
SHARED: Kind[Seat | None] = Kind(
    "teammate",
    SEAT_LINK.name,
    lambda value: read_seat(value).to_share(),
    lambda seat: dumps(seat and write_seat(seat)),
    blank=lambda: None,
)


class Remembered(Generic[T]):
    """What is kept for the person in seat `number` of this seat's match.

    Without the match's id, a link cannot be told from that of a rematch, so what it keeps lasts only as long as
    its screen. It still begins with whatever a link of version 1 stored.
    """

    def __init__(self, page: Page, kind: Kind[T], seat: Seat, number: int) -> None:
        board, self._store = seat.scoreboard, page.store
        self._document = page.store.open(kind, f"{board.id}:{board.people[number]}") if board.id else None
        old = "" if seat.old_key is None else f"{seat.old_key:x}:{number}"
        self._value = page.store.peek(kind, old).value

    @property
    def value(self) -> T:
        return self._document.value if self._document else self._value

    def change(self, change: Callable[[T], T]) -> None:
        if self._document:
            self._document.change(change)
        else:
            self._value = change(self._value)

    def forget(self, blank: T) -> None:
        self._value = blank
        if self._document:
            self._store.discard(self._document)
