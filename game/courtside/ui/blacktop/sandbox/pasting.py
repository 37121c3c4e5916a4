"""Pasting a round's orders onto the round board, through the desk's reader."""

from collections.abc import Callable
from functools import lru_cache

from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.base.text import plural
from courtside.blacktop.reading import Contact, Context, Inbox, Reading, read_orders
from courtside.blacktop.rules.orders import Order
from courtside.ui.blacktop.sandbox.study import Study
from courtside.ui.kit.forms import Field, Form, Values, about
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import notice

_MOST_LISTED = 8


@lru_cache(maxsize=1)
def _read(text: str, context: Context, now: int) -> Reading:
    return read_orders(Inbox().paste(text, now, 0), context)


def _found(reading: Reading) -> dict[int, Order]:
    return {seat: order for seat, order in enumerate(reading.orders) if order != Order()}


class Pasting:
    def __init__(
        self, page: Page, study: Callable[[], Study], take: Callable[[dict[int, Order]], None]
    ) -> None:
        self._page, self._study, self._take = page, study, take
        self._now = int(page.now())
        self._form = Form(page, "round:paste", lambda: {"text": Field("Orders", rows=8)}, self._build)

    def open(self) -> None:
        self._page.open_dialog("Paste orders", self._view)
        self._page.focus(self._form.id("text"))

    def paste(self, text: str) -> None:
        """What is wholly clear is taken at once. Anything else is shown, to be put right."""
        reading = self._reading(text)
        if _found(reading) and not (reading.problems or reading.warnings):
            self._use(reading)
        else:
            self._form.set("text", text)
            self.open()

    def _reading(self, text: str) -> Reading:
        study = self._study()
        standing = tuple(player.location for player in study.played.before.players)
        return _read(text, Context(tuple(map(Contact, study.roster.names)), standing=standing), self._now)

    def _build(self, values: Values) -> Reading:
        with about("text"):
            return self._reading(values["text"])

    def _use(self, reading: Reading) -> None:
        if not (found := _found(reading)):
            raise InputError("no order was found for these players. Their names must match the board's")
        self._take(found)
        self._page.close_dialog()
        self._page.say(f"Read {plural(len(found), 'order')}.")

    def _view(self) -> Child:
        filled, names = self._form.read(), self._study().roster.names
        reading = filled.result
        doubts = [(d.line, d.message) for d in reading.problems] if reading else []
        doubts += [(d.line, d.message) for d in reading.warnings] if reading else []
        lines = [el("li", f"Line {line}: {message}") for line, message in sorted(doubts)[:_MOST_LISTED]]
        if len(doubts) > _MOST_LISTED:
            lines.append(el("li", f"And {len(doubts) - _MOST_LISTED} more."))
        count = len(_found(reading)) if reading else 0
        return filled.form(
            call(self._use),
            filled.field(
                "text", placeholder=f"{names[0]}: shoot, move to Paint\n{names[4]}: jump, Deep-Left"
            ),
            bool(lines) and notice(el("p", "What is unclear is left out."), el("ul", lines), tone="warn"),
            filled.button(f"Use {plural(count, 'order')}" if count else "Use the orders"),
        )
