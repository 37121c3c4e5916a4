"""Pasting a round's orders onto the round board, through the desk's reader."""

from collections.abc import Callable
from functools import lru_cache

from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.base.text import plural
from courtside.blacktop.reading import Contact, Context, Inbox, Reading, read_orders
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import neighbours
from courtside.ui.blacktop.parts.board import Formation
from courtside.ui.kit.forms import Field, Form, Values, about
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import notice

_MOST_LISTED = 8


@lru_cache(maxsize=1)
def _read(text: str, context: Context, now: int) -> Reading:
    return read_orders(Inbox().paste(text, now, 0), context)


def _merged(old: Order, new: Order) -> Order:
    """A whole order takes the place of the old one. A part changes only that part."""
    return (
        new
        if new.action and new.move
        else Order(new.action or old.action, new.move or old.move, new.buy or old.buy)
    )


def _found(reading: Reading) -> list[int]:
    return [seat for seat, order in enumerate(reading.orders) if order != Order()]


class Pasting:
    def __init__(
        self, page: Page, formation: Callable[[], Formation], take: Callable[[list[Order]], None]
    ) -> None:
        self._page, self._formation, self._take = page, formation, take
        self._now = int(page.now())
        self._form = Form(page, "round:paste", lambda: {"text": Field("Orders", rows=8)}, self._build)

    def open(self) -> None:
        self._page.open_dialog("Paste orders", self._view)
        self._page.focus(self._form.id("text"))

    def paste(self, text: str) -> None:
        """What is wholly clear and legal is taken at once. Anything else is shown, to be put right."""
        reading = self._reading(text)
        if _found(reading) and not (_doubts(reading) or self._illegal(reading)):
            self._use(reading)
        else:
            self._form.set("text", text)
            self.open()

    def _reading(self, text: str) -> Reading:
        formation = self._formation()
        standing = tuple(player.location for player in formation.players.values())
        return _read(text, Context(tuple(map(Contact, formation.roster.names)), standing=standing), self._now)

    def _illegal(self, reading: Reading) -> list[str]:
        pasted = self._formation()._replace(orders=dict(enumerate(reading.orders)), seats=_found(reading))
        return pasted.defaults(of_missing=False)

    def _build(self, values: Values) -> Reading:
        with about("text"):
            return self._reading(values["text"])

    def _use(self, reading: Reading) -> None:
        if not (found := _found(reading)):
            raise InputError("no order was found for these players. Their names must match the board's")
        self._take(list(map(_merged, self._formation().orders.values(), reading.orders)))
        self._page.close_dialog()
        self._page.say(f"Read {plural(len(found), 'order')}.")

    def _view(self) -> Child:
        filled, formation = self._form.read(), self._formation()
        reading = filled.result
        count = len(_found(reading)) if reading else 0
        example = "\n".join(
            f"{formation.roster.names[seat]}: {action}, move to {neighbours(formation.players[seat].location)[0]}"
            for seat, action in ((0, Action.SWIPE), (4, Action.JUMP))
        )
        return filled.form(
            call(self._use),
            filled.field("text", placeholder=example),
            _listed("What is unclear is left out.", _doubts(reading) if reading else []),
            _listed("What is illegal takes its default.", self._illegal(reading) if reading else []),
            filled.button(f"Use {plural(count, 'order')}" if count else "Use the orders"),
        )


def _doubts(reading: Reading) -> list[str]:
    doubts = [(each.line, each.message) for each in reading.problems]
    doubts += [(each.line, each.message) for each in reading.warnings]
    return [f"Line {line}: {message}" for line, message in sorted(doubts)]


def _listed(title: str, lines: list[str]) -> Child:
    more = [f"And {len(lines) - _MOST_LISTED} more."] * (len(lines) > _MOST_LISTED)
    items = (el("li", line) for line in lines[:_MOST_LISTED] + more)
    return bool(lines) and notice(el("p", title), el("ul", items), tone="warn")
