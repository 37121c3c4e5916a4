"""Giving an order from a seat: only a legal one, as one line that is copied for the host."""

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting.discord import plain
from courtside.blacktop.rules.orders import Order, order_line
from courtside.blacktop.seats import Seat
from courtside.ui.blacktop.parts.turn import lacking, legal
from courtside.ui.blacktop.seat.saves import PICK, Pick, Remembered
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import action_bar, button

_WHAT = "your order"


class SeatOrder:
    def __init__(self, page: Page, seat: Seat, number: int) -> None:
        self._page, self._seat, self._number = page, seat, number
        self._saved = Remembered(page, PICK, seat, seat.number)
        self.later_round = self._saved.value.round if self._saved.value.round > number else None
        """A round after this one for which this browser has an order: the link is probably an old one."""
        self._copied: Order | None = None

    @staticmethod
    def of(page: Page, seat: Seat) -> "SeatOrder | None":
        return None if seat.open_round is None else SeatOrder(page, seat, seat.open_round)

    @property
    def _given(self) -> Pick:
        return self._saved.value if self._saved.value.round == self._number else Pick(self._number)

    @property
    def picked(self) -> Order:
        return self._given.order

    @property
    def order(self) -> Order:
        """Without any part that a correction has since made illegal."""
        return legal(self._given.order, self._seat.me, not self._number)

    @property
    def late(self) -> bool:
        deadline = self._seat.scoreboard.deadline
        return deadline is not None and self._page.now() >= deadline

    def take(self, order: Order) -> None:
        self._saved.change(lambda _old: self._given._replace(order=order))

    def bar(self) -> Html:
        copy = button("Copy my order", call(self.copy), icon="copy", kind="primary", main=True)
        return action_bar(el("span", self._status(), role="status"), copy)

    def lacking(self) -> str:
        return lacking(self.order, not self._number)

    def _status(self) -> Child:
        if gap := self.lacking():
            return gap
        if self.order == self._copied and self._page.clipboard == _WHAT:
            return [icon("check"), el("strong", " Copied. "), "Paste it in your private channel."]
        return el("bdi", order_line(self._seat.name, self._number, self.order))

    def copy(self, order: Order | None = None) -> None:
        order = order or self.order
        if gap := lacking(order, not self._number):
            raise IllegalError(gap)
        self._copied = order
        self._page.copy(order_line(plain(self._seat.name), self._number, order), what=_WHAT)
