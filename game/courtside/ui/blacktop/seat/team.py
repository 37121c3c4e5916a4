"""Pooling what teammates know, by a link that shows a seat and cannot give its orders."""

import re
from collections.abc import Mapping
from contextlib import suppress

from courtside.base import links
from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.rules.state import team_of
from courtside.blacktop.seats import Seat, read_seat, seat_route
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.score import holdings
from courtside.ui.blacktop.seat.saves import SHARED, Remembered
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, icon_button

_LINK = re.compile(r"#/seat/([\w-]+)", re.ASCII)


def pool(page: Page, seat: Seat) -> None:
    """Keep a seat that was shared, for a teammate's own seat in this browser to find."""
    _keep(Remembered(page, SHARED, seat, seat.number), seat)


def _keep(saved: Remembered[Seat | None], seat: Seat) -> None:
    """An older link does not displace a newer one of the same match."""

    def newer(old: Seat | None) -> Seat | None:
        ahead = old and old.number == seat.number and len(old.views) > len(seat.views)
        return old if ahead else seat.to_share()

    saved.change(newer)


class Teammates:
    def __init__(self, page: Page, seat: Seat) -> None:
        self._page, self._seat = page, seat
        others = (number for number in team_of(seat.number).seats if number != seat.number)
        self._saved = {number: Remembered(page, SHARED, seat, number) for number in others}
        # Secret, since a teammate may hand over their own link.
        self._form = Form(
            page, f"teammate:{seat.scoreboard.id}:{seat.person}", self._fields, self._build, secret=True
        )

    @property
    def pooled(self) -> list[Seat]:
        found = []
        for number, saved in self._saved.items():
            with suppress(InputError):
                if saved.value and saved.value.number == number:
                    found.append(self._seat.teammate(saved.value))
        return found

    def pasted(self, text: str) -> bool:
        if not _LINK.search(text):
            return False
        self._add(self._read(text))
        return True

    def view(self) -> Child:
        pooled, filled = {mate.number: mate for mate in self.pooled}, self._form.read()
        return [
            el("ul.teammates", (self._row(number, pooled.get(number)) for number in self._saved)),
            el("p", "Swap links that only show, and the court and the scout use all that you know together."),
            el("div.row", button("Copy a link that only shows", call(self._share), icon="link")),
            filled.form(
                call(self._add), filled.field("link"), filled.button("Add", kind=""), cls="pool-form"
            ),
        ]

    def _row(self, number: int, mate: Seat | None) -> Html:
        board = self._seat.scoreboard
        name = player_tag(board.roster, number)
        if not mate:
            return el("li", name, el("span.muted", "A bot" if number in board.bots else "Has not shared"))
        played = mate.views[-1].public.played
        when = (
            "" if played == board.views[-1].played else f" after round {played}" if played else " at tip-off"
        )
        forget = icon_button(
            "close", f"Forget what {mate.name} shared", call(self._forget, number), once=True
        )
        return el(
            "li", name, el("span.facts", el("span.muted", mate.me.location, when), holdings(mate.me)), forget
        )

    def _fields(self) -> Mapping[str, Field]:
        return {"link": Field("A teammate's link", read=self._read)}

    def _build(self, values: Values) -> Seat:
        mate: Seat = values["link"]
        return mate

    def _read(self, text: str) -> Seat:
        if not (found := _LINK.search(text)):
            raise InputError("paste a teammate's link to their seat")
        mate = read_seat(links.unpack(found[1]))
        self._seat.teammate(mate)
        return mate

    def _add(self, mate: Seat) -> None:
        _keep(self._saved[mate.number], mate)
        self._page.say(f"Added what {mate.name} knows.")

    def _forget(self, number: int) -> None:
        saved = self._saved[number]
        if mate := saved.value:
            saved.forget(None)
            self._page.say(f"Forgot what {mate.name} shared.", undo=call(_keep, saved, mate))

    def _share(self) -> None:
        self._page.copy(self._page.link(seat_route(self._seat.to_share())), what="a link that only shows")
