"""Correcting a resolved round, with everything that would change shown before it is accepted."""

import json
from contextlib import suppress

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.base.text import plural
from courtside.blacktop.formats import read_order, read_seat, write_order
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.changes import RoundChanges, compare
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS
from courtside.ui.blacktop.desk.adjusting import NOTE
from courtside.ui.blacktop.desk.changes import Effects
from courtside.ui.blacktop.desk.frame import MatchScreen, Move, columns
from courtside.ui.blacktop.desk.order_board import OrderBoard, slate_of, what_if_route
from courtside.ui.blacktop.desk.round import round_number
from courtside.ui.blacktop.parts.board import Slate
from courtside.ui.blacktop.parts.order_editor import with_part
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import action_bar, button, panel

Edit = tuple[int, Order]
"""A seat, and its order after one press."""


def _read_edits(text: str) -> list[Edit]:
    """A draft that cannot be read starts again, which the screen then shows."""
    with suppress(InputError):
        edits = (
            fields.sequence(edit, "an edit", 2) for edit in fields.sequence(fields.document(text), "edits")
        )
        return [(read_seat(seat), read_order(order)) for seat, order in edits]
    return []


class Correction(MatchScreen):
    def __init__(self, page: Page, id: str, number: str) -> None:
        super().__init__(page, id)
        self._number = round_number(number)
        declared = {"edits": Field("Edits"), "note": NOTE}
        self._form: Form[Values] = self.hosted.form(f"correction:{number}", lambda: declared, dict)
        self._board, self._effects = OrderBoard(self.hosted, self._slate, self._set), Effects(self.hosted)
        self._undone: list[Edit] = []
        self._compared: tuple[object, list[RoundChanges]] = (None, [])
        if note := self.hosted.old_draft(f"correction-note:{number}"):
            self._form.set("note", note)
        with suppress(InputError):
            old = fields.mapping(fields.document(self.hosted.old_draft(f"correction:{number}")), "the draft")
            self._form.set("edits", json.dumps(list(old.items())))

    @property
    def place(self) -> int:
        return self._number

    @property
    def _edits(self) -> list[Edit]:
        return _read_edits(self._form.read().texts["edits"])

    @property
    def _changed(self) -> dict[int, Order]:
        given = self.hosted.match.orders_of(self._number)
        return {seat: order for seat, order in dict(self._edits).items() if order != given[seat]}

    def moment(self) -> object:
        """What would change was worked out from this version of the match."""
        return self.hosted.match.started, self.hosted.sheet

    def moves(self) -> tuple[Move, Move]:
        names, edits = self.hosted.sheet.roster.names, self._edits
        return (
            (f"the change to {names[edits[-1][0]]}'s order", call(self._undo)) if edits else None,
            (f"the change to {names[self._undone[-1][0]]}'s order", call(self._redo))
            if self._undone
            else None,
        )

    def key(self, key: str) -> bool:
        return super().key(key) or (self.hosted.match.resolved(self._number) and self._board.board.key(key))

    def body(self) -> Child:
        if not self.hosted.match.resolved(self._number):
            return self.dead_end("This round is not resolved")
        given, changed, slate = self.hosted.match.orders_of(self._number), self._changed, self._slate()

        def was(seat: int) -> Child:
            return seat in changed and el("p.quote", el("small", "Was"), " ", steps.order_words(given[seat]))

        idle = (
            "No result or message changes." if changed else "Change an order to see what that would change."
        )
        effects = list(map(self._effects.view, self._compare(changed))) or el("p.muted", idle)
        what_if = button("Try a what-if", call(self._what_if), icon="fork", kind="quiet")
        work = [
            panel(
                f"Correct {round_name(self._number)}",
                self._form.read().field("note"),
                effects,
                cls="attention",
            ),
            panel("Orders", self._board.rows(slate, was), actions=what_if),
        ]
        submit = call(self._form.submit, call(self._accept))
        accept = button("Accept", submit, kind="primary", disabled=not changed, main=True, once=True)
        bar = action_bar(self._summary(changed), button("Cancel", call(self._cancel)), accept)
        return [columns(self._board.court(slate), work, court_first=True), bar]

    def _slate(self) -> Slate:
        given, changed = self.hosted.match.orders_of(self._number), self._changed
        return slate_of(self.hosted.match, self._number, [changed.get(seat, given[seat]) for seat in SEATS])

    def _compare(self, changed: dict[int, Order]) -> list[RoundChanges]:
        match, sandbox = self.hosted.match, self.hosted.record.sandbox
        if self._compared[0] != (match, changed):
            found = compare(match, match.corrected(self._number, changed), sandbox=sandbox) if changed else []
            self._compared = ((match, changed), found)
        return self._compared[1]

    def _summary(self, changed: dict[int, Order]) -> str:
        if not changed:
            return f"Change an order of {round_name(self._number)}"
        found, sent = self._compare(changed), self.hosted.record.sent
        results = plural(sum(len(each.results) for each in found), "result")
        messages = sum(message.before.key in sent for each in found for message in each.messages)
        return f"Changes {results} and {plural(messages, 'sent message')}"

    def _keep(self, edits: list[Edit]) -> None:
        written = [[seat, write_order(order)] for seat, order in edits]
        self._form.set("edits", json.dumps(written) if edits else "")
        if self.hosted.match.resolved(self._number):
            self.page.announce(self._summary(self._changed))

    def _set(self, seat: int, part: Part, value: Value) -> None:
        self._undone.clear()
        self._keep([*self._edits, (seat, with_part(self._slate().orders[seat], part, value))])

    def _undo(self) -> None:
        edits = self._edits
        self._undone += edits[-1:]
        self._keep(edits[:-1])

    def _redo(self) -> None:
        self._keep([*self._edits, self._undone.pop()])

    def _what_if(self) -> None:
        self.page.go(what_if_route(self.hosted.sheet, self._number, list(self._slate().orders.values())))

    def _cancel(self) -> None:
        self._form.clear()
        self.page.go(self.hosted.route(self._number))

    def _accept(self, values: Values) -> None:
        if changed := self._changed:
            self.hosted.do(steps.correct(self._number, changed, values["note"]))
            self.page.say("Corrected. Any message to send again is marked.")
        self.page.go(self.hosted.route(self._number))
