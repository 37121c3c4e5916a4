"""Giving an order from a seat: only a legal one, as one line that is copied or sent."""

from functools import partial
from typing import Any

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import sentence
from courtside.blacktop.hosting.discord import Message, Trouble
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, legal_actions, order_line
from courtside.blacktop.rules.state import Location, neighbours, shot_value
from courtside.blacktop.seats import Seat
from courtside.ui.blacktop.parts.discord import discord_client
from courtside.ui.blacktop.parts.order_editor import with_part
from courtside.ui.blacktop.seat.saves import GIVEN, Given, Receipt, saved_as
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.times import shown_time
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
        self._saved = page.store.open(GIVEN, saved_as(seat))
        self.later_round = self._saved.value.round if self._saved.value.round > number else None
        """A round after this one for which this browser has an order: the link is probably an old one."""
        self._copied = ""
        self._sending = False
        self._trouble: Trouble | None = None

    @property
    def _given(self) -> Given:
        return self._saved.value if self._saved.value.round == self._number else Given(self._number)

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
        can_send = self._seat.slip and not self.late and not self._gone
        copy = button(
            "Copy my order",
            call(self._copy),
            icon="copy",
            kind="" if can_send else "primary",
            main=not can_send,
        )
        send = can_send and button(
            "Send my order", call(self._send), icon="send", kind="primary", main=True, once=True
        )
        return action_bar(el("span", self._status(), role="status"), copy, send)

    @property
    def _gone(self) -> bool:
        """Discord asks never to be called again for what it does not know."""
        return bool(self._trouble and self._trouble.kind in ("deleted", "revoked"))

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

    def _line(self) -> str:
        if lacking := self.lacking():
            raise IllegalError(lacking)
        return order_line(self._seat.name, self._number, self.order)

    def _status(self) -> Child:
        if self._sending:
            return "Sending…"
        if lacking := self.lacking():
            return lacking
        line, receipt, slip = self._line(), self._given.receipt, self._seat.slip
        if line == self._copied and self._page.clipboard == _WHAT:
            return [icon("check"), el("strong", " Copied. "), "Paste it in your private channel."]
        if trouble := self._trouble:
            what = "It may not have arrived." if trouble.kind == "unknown" else "Not sent."
            way = "Copy it into your channel." if self._gone or self.late else "Try again, or copy it."
            return [icon("warning"), el("strong", f" {what} "), f"{sentence(trouble.cause)} {way}"]
        if receipt and slip and receipt.slip == slip.message:
            return self._sent(receipt, line)
        return el("bdi", line)

    def _sent(self, receipt: Receipt, line: str) -> Child:
        deadline = self._seat.scoreboard.deadline
        if line != receipt.line:
            sent = receipt.line.rpartition(": ")[2]
            return [icon("warning"), el("strong", " This change is not sent. "), f"The host has: {sent}."]
        if deadline and receipt.at > deadline:
            return [
                icon("warning"),
                el("strong", " Sent, but late by Discord's clock. "),
                "The host decides.",
            ]
        more = "" if self.late else "You can still change it."
        return [icon("check"), el("strong", f" Sent at {shown_time(receipt.at)[-5:]}. "), more]

    def _copy(self) -> None:
        self._copied = self._line()
        self._page.copy(self._copied, what=_WHAT)

    def _send(self) -> None:
        if self.late:
            raise IllegalError(
                "the deadline has passed; copy your order into your channel, and the host decides"
            )
        line, earlier = self._line(), self._given.receipt
        if self._seat.slip and not self._sending:
            self._sending, self._trouble, self._copied = True, None, ""
            self._keep(None)  # Until Discord answers, nobody knows what the slip says.
            discord_client(self._page).edit(*self._seat.slip, line, partial(self._answered, line, earlier))

    def _answered(self, line: str, earlier: Receipt | None, answer: Message | Trouble) -> None:
        self._sending = False
        if isinstance(answer, Message):
            self._keep(Receipt(answer.id, line, int(answer.edited or self._page.now())))
        else:
            self._trouble = answer
            self._keep(earlier if answer.kind == "failed" else None)

    def _keep(self, receipt: Receipt | None) -> None:
        self._saved.change(lambda old: old._replace(receipt=receipt) if old.round == self._number else old)
