"""Giving an order from a seat: only a legal one, as one line that is copied for the host."""

from typing import Any

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting.discord import plain
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, legal_actions, order_line
from courtside.blacktop.rules.state import Location, neighbours, shot_value
from courtside.blacktop.seats import Seat
from courtside.ui.blacktop.parts.order_editor import with_part
from courtside.ui.blacktop.seat.saves import PICK, Pick, Remembered
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import action_bar, button

_WHAT = "your order"


def action_hints(seat: Seat) -> dict[Action, str]:
    """What each action would do where this player stands."""
    me = seat.me
    shot = f"{shot_value(me.location)} points, unless an opponent here Swipes or Jumps"
    rebound = (
        "Take from the rack, and block shots" if me.location is Location.PAINT else "Block their shots here"
    )
    return {
        Action.SHOOT: shot if me.balls else "You have no ball to shoot",
        Action.SWIPE: "Steal the ball of an opponent who Shoots here",
        Action.JUMP: f"{rebound}; 1 point if they Swipe",
        Action.ASSIST: "A teammate who Shoots here is sure to score",
    }


class SeatOrder:
    def __init__(self, page: Page, seat: Seat, number: int) -> None:
        self._page, self._seat, self._number = page, seat, number
        self._saved = Remembered(page, PICK, seat, seat.number)
        self.later_round = self._saved.value.round if self._saved.value.round > number else None
        """A round after this one for which this browser has an order: the link is probably an old one."""
        self._copied: Order | None = None

    @property
    def _given(self) -> Pick:
        return self._saved.value if self._saved.value.round == self._number else Pick(self._number)

    @property
    def order(self) -> Order:
        """Without any part that a correction has since made illegal."""
        return self._legal(self._given.order)

    @property
    def late(self) -> bool:
        deadline = self._seat.scoreboard.deadline
        return deadline is not None and self._page.now() >= deadline

    def set(self, part: str, value: Any) -> None:
        order = with_part(self.order, part, value)
        if order != self._legal(order):
            raise IllegalError(
                f"a ball costs {BALL_PRICE} garnets" if part == "buy" else "you have no ball to shoot"
            )
        self.take(order)

    def take(self, order: Order) -> None:
        self._saved.change(lambda _old: self._given._replace(order=order))

    def bar(self) -> Html:
        copy = button("Copy my order", call(self._copy), icon="copy", kind="primary", main=True)
        return action_bar(el("span", self._status(), role="status"), copy)

    def _legal(self, order: Order) -> Order:
        me = self._seat.me
        if not self._number:
            return Order(move=order.move)
        return Order(
            order.action if order.action in legal_actions(me) else None,
            order.move if order.move in neighbours(me.location) else None,
            min(order.buy, me.garnets // BALL_PRICE),
        )

    def lacking(self) -> str:
        order = self.order
        if not self._number:
            return "" if order.move else "Tap where you want to start."
        parts = [words for part, words in ((order.action, "an action"), (order.move, "a move")) if not part]
        return f"Pick {' and '.join(parts)}." if parts else ""

    def _status(self) -> Child:
        if lacking := self.lacking():
            return lacking
        if self.order == self._copied and self._page.clipboard == _WHAT:
            return [icon("check"), el("strong", " Copied. "), "Paste it in your private channel."]
        return el("bdi", order_line(self._seat.name, self._number, self.order))

    def _copy(self) -> None:
        if lacking := self.lacking():
            raise IllegalError(lacking)
        self._copied = self.order
        self._page.copy(order_line(plain(self._seat.name), self._number, self.order), what=_WHAT)
