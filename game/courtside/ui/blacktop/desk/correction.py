"""Correcting a resolved round, with everything that would change shown before it is accepted."""

from collections.abc import Sequence
from contextlib import suppress

from courtside.base import fields
from courtside.base.codec import decode, dumps, encode
from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.changes import Change, Reworded, RoundChanges, compare
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.reading.inbox import order_label
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS
from courtside.blacktop.scoresheet import SeatNumber
from courtside.ui.blacktop.desk.frame import MatchScreen, Move, columns, fold
from courtside.ui.blacktop.desk.hosted import ENDING, Desk, place_name
from courtside.ui.blacktop.desk.messages import preview_line
from courtside.ui.blacktop.desk.order_board import OrderBoard, formation_of
from courtside.ui.blacktop.desk.round import round_number
from courtside.ui.blacktop.desk.tools import NOTE
from courtside.ui.blacktop.parts.board import Formation
from courtside.ui.blacktop.parts.order_editor import with_part
from courtside.ui.blacktop.sandbox.boards import open_board
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import action_bar, badge, button, panel


def change_list(changes: Sequence[Change]) -> Html:
    rows = (
        el(
            "li",
            el("span", what),
            el("span", el("del", before), el("span.sr-only", " becomes "), el("ins", after)),
        )
        for what, before, after in changes
    )
    return el("ul.changes", rows)


class Effects:
    """What a correction would change: results, and the messages that tell of them."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._opened: dict[int, bool] = {}

    def view(self, changes: RoundChanges) -> Html:
        place = ENDING if changes.round is None else changes.round
        opened = self._opened.get(place, False)
        return el(
            "div.round-changes",
            el("h3", place_name(place)),
            bool(changes.results) and change_list(changes.results),
            bool(changes.messages) and fold(self._titles(changes.messages), opened, call(self._open, place)),
            opened and map(self._message, changes.messages),
        )

    def _open(self, place: int, opened: bool) -> None:
        self._opened[place] = opened

    def _titles(self, messages: list[Reworded]) -> str:
        names, sent = self._desk.sheet.roster.names, self._desk.record.sent
        whose = (
            ("public" if post.seat is None else isolate(names[post.seat]))
            + (" (sent)" if post.key in sent else "")
            for post, _ in messages
        )
        return f"Messages: {', '.join(whose)}"

    def _message(self, message: Reworded) -> Html:
        before, after = (post.text.split("\n") for post in message)
        lines = [el("del", preview_line(line)) for line in before if line not in after]
        lines += [el("ins", preview_line(line)) for line in after if line not in before]
        sent = message.before.key in self._desk.record.sent and badge("Already sent", tone="warn")
        return el("div.reworded", el("div.row", el("strong", message.after.title), sent), lines)


Edit = tuple[SeatNumber, Order]
"""A seat, and its order after one press."""


def _read_edits(text: str) -> list[Edit]:
    """A draft that cannot be read starts again, which the screen then shows."""
    with suppress(InputError):
        return decode(list[Edit], fields.document(text), "edits")
    return []


class Correction(MatchScreen):
    def __init__(self, page: Page, id: str, number: str) -> None:
        super().__init__(page, id)
        self._number = round_number(number)
        declared = {"edits": Field("Edits"), "note": NOTE}
        self._form: Form[Values] = self.desk.form(f"correction:{number}", lambda: declared, dict)
        self._board, self._effects = OrderBoard(self.desk, self._formation, self._set), Effects(self.desk)
        self._undone: list[Edit] = []
        self._compared: tuple[object, list[RoundChanges]] = (None, [])
        if note := self.desk.old_draft(f"correction-note:{number}"):
            self._form.set("note", note)
        with suppress(InputError):
            old = fields.mapping(fields.document(self.desk.old_draft(f"correction:{number}")), "the draft")
            self._form.set("edits", dumps(list(old.items())))

    @property
    def place(self) -> int:
        return self._number

    @property
    def _edits(self) -> list[Edit]:
        return _read_edits(self._form.read().texts["edits"])

    @property
    def _changed(self) -> dict[int, Order]:
        given = self.desk.match.orders_of(self._number)
        return {seat: order for seat, order in dict(self._edits).items() if order != given[seat]}

    def moment(self) -> object:
        """What would change was worked out from this version of the match."""
        return self.desk.match.started, self.desk.sheet

    def moves(self) -> tuple[Move, Move]:
        names, edits = self.desk.sheet.roster.names, self._edits
        return (
            (f"the change to {names[edits[-1][0]]}'s order", call(self._undo)) if edits else None,
            (f"the change to {names[self._undone[-1][0]]}'s order", call(self._redo))
            if self._undone
            else None,
        )

    def key(self, key: str) -> bool:
        return super().key(key) or (self.desk.match.resolved(self._number) and self._board.board.key(key))

    def body(self) -> Child:
        if not self.desk.match.resolved(self._number):
            return self.dead_end("This round is not resolved")
        given, changed, formation = self.desk.match.orders_of(self._number), self._changed, self._formation()

        def was(seat: int) -> Child:
            return seat in changed and el("p.quote", el("small", "Was"), " ", order_label(given[seat]))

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
            panel("Orders", self._board.rows(formation, was), actions=what_if),
        ]
        submit = call(self._form.submit, call(self._accept))
        accept = button("Accept", submit, kind="primary", disabled=not changed, main=True, once=True)
        bar = action_bar(self._summary(changed), button("Cancel", call(self._cancel)), accept)
        return [columns(self.page, lambda: self._board.court(formation), work, court_first=True), bar]

    def _formation(self) -> Formation:
        given, changed = self.desk.match.orders_of(self._number), self._changed
        return formation_of(self.desk.match, self._number, [changed.get(seat, given[seat]) for seat in SEATS])

    def _compare(self, changed: dict[int, Order]) -> list[RoundChanges]:
        match, sandbox = self.desk.match, self.desk.record.sandbox
        if self._compared[0] != (match, changed):
            found = compare(match, match.corrected(self._number, changed), sandbox=sandbox) if changed else []
            self._compared = ((match, changed), found)
        return self._compared[1]

    def _summary(self, changed: dict[int, Order]) -> str:
        if not changed:
            return f"Change an order of {round_name(self._number)}"
        found, sent = self._compare(changed), self.desk.record.sent
        results = plural(sum(len(each.results) for each in found), "result")
        messages = sum(message.before.key in sent for each in found for message in each.messages)
        return f"Changes {results} and {plural(messages, 'sent message')}"

    def _keep(self, edits: list[Edit]) -> None:
        self._form.set("edits", dumps(encode(edits)) if edits else "")
        if self.desk.match.resolved(self._number):
            self.page.announce(self._summary(self._changed))

    def _set(self, seat: int, part: Part, value: Value) -> None:
        self._undone.clear()
        self._keep([*self._edits, (seat, with_part(self._formation().orders[seat], part, value))])

    def _undo(self) -> None:
        edits = self._edits
        self._undone += edits[-1:]
        self._keep(edits[:-1])

    def _redo(self) -> None:
        self._keep([*self._edits, self._undone.pop()])

    def _what_if(self) -> None:
        open_board(self.desk.page, self.desk.sheet, self._number, list(self._formation().orders.values()))

    def _cancel(self) -> None:
        self._form.clear()
        self.page.go(self.desk.route(self._number))

    def _accept(self, values: Values) -> None:
        if changed := self._changed:
            self.desk.do(steps.Correct(self._number, changed, values["note"]))
            self.page.say("Corrected. Any message to send again is marked.")
        self.page.go(self.desk.route(self._number))
