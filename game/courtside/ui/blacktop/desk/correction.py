"""Correcting a resolved round, with everything that would change shown before it is accepted."""

import json
from collections.abc import Sequence
from contextlib import suppress

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError
from courtside.base.text import plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.changes import Change, Reworded, RoundChanges, compare
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.orders import Order
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.script import read_order, write_order
from courtside.blacktop.state import SEATS
from courtside.ui.blacktop.desk.frame import MatchScreen, columns, fold, open_fork, place_name
from courtside.ui.blacktop.desk.order_board import OrderBoard, Slate
from courtside.ui.blacktop.desk.preview import preview_line
from courtside.ui.blacktop.desk.rulings import note_field
from courtside.ui.blacktop.desk.store import ENDING, Stored
from courtside.ui.blacktop.order_editor import with_part
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import action_bar, badge, button, link_button, panel

_PROMPT = "Change an order. What that changes is listed here before you accept."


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


class Correction(MatchScreen):
    def __init__(self, stored: Stored, number: int) -> None:
        super().__init__(stored)
        self._number = number
        self._draft, self._note = f"correction:{number}", f"correction-note:{number}"
        self._board = OrderBoard(stored.page, self._set)
        self._compared: tuple[object, list[RoundChanges]] = (None, [])
        self._opened: dict[int, bool] = {}

    @property
    def place(self) -> int:
        return self._number

    @property
    def _changed(self) -> dict[int, Order]:
        """The drafted orders that differ from those that were played."""
        given, text = (
            self.stored.match.orders_of(self._number),
            self.stored.record.drafts.get(self._draft, "{}"),
        )
        with suppress(InputError):  # A draft from an edited file is not worth refusing the screen for.
            drafted = fields.mapping(fields.document(text), "the draft")
            orders = {seat: read_order(drafted[str(seat)]) for seat in SEATS if str(seat) in drafted}
            return {seat: order for seat, order in orders.items() if order != given[seat]}
        return {}

    def body(self) -> Child:
        match, number = self.stored.match, self._number
        if not match.resolved(number):
            back = link_button("Back to the match", self.stored.route(), kind="primary")
            return panel("Nothing to correct", el("p", "This round is not resolved."), el("div.row", back))
        given, changed = match.orders_of(number), self._changed
        slate = Slate.of(match.sheet, number, [changed.get(seat, given[seat]) for seat in SEATS])

        def was(seat: int) -> Child:
            return seat in changed and el("p.quote", el("small", "Was"), " ", steps.order_words(given[seat]))

        idle = "No result or message changes." if changed else _PROMPT
        effects = list(map(self._round, self._effects(changed))) or el("p.muted", idle)
        note = note_field(
            self.stored.record.drafts.get(self._note, ""), call(self.stored.keep_draft, self._note)
        )
        fork = button("Try it as a what-if instead", call(self._fork), icon="fork", kind="quiet")
        accept = button("Accept", call(self._accept), icon="check", kind="primary", disabled=not changed)
        work = [
            panel(f"Correct {round_name(number)}", effects, bool(changed) and note, cls="attention"),
            panel("The orders", self._board.rows(slate, was)),
            bool(changed) and (not slate.pre_game or not number) and el("div.row", fork),
            action_bar(self._summary(changed), button("Cancel", call(self._cancel)), accept),
        ]
        return columns(self._board.court(slate), work)

    def _effects(self, changed: dict[int, Order]) -> list[RoundChanges]:
        match, sandbox = self.stored.match, self.stored.record.sandbox
        if self._compared[0] != (match, changed):
            found = compare(match, match.corrected(self._number, changed), sandbox=sandbox) if changed else []
            self._compared = ((match, changed), found)
        return self._compared[1]

    def _summary(self, changed: dict[int, Order]) -> str:
        found, sent = self._effects(changed), self.stored.record.sent
        results = plural(sum(len(each.results) for each in found), "result")
        messages = sum(message.before.key in sent for each in found for message in each.messages)
        return (
            f"Changes {results} and {plural(messages, 'sent message')}" if changed else "No order changed yet"
        )

    def _round(self, changes: RoundChanges) -> Html:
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
        names, sent = self.stored.sheet.roster.names, self.stored.record.sent
        whose = (
            ("public" if report.seat is None else names[report.seat])
            + (" (sent)" if report.key in sent else "")
            for report, _ in messages
        )
        return f"Messages: {', '.join(whose)}"

    def _message(self, message: Reworded) -> Html:
        before, after = (report.text.split("\n") for report in message)
        lines = [el("del", preview_line(line)) for line in before if line not in after]
        lines += [el("ins", preview_line(line)) for line in after if line not in before]
        sent = message.before.key in self.stored.record.sent and badge("Already sent", tone="warn")
        return el("div.reworded", el("div.row", el("strong", message.after.title), sent), lines)

    def _set(self, seat: int, part: Part, value: Value) -> None:
        self.stored.refresh()
        if not self.stored.match.resolved(self._number):
            raise IllegalError("this round is no longer resolved")
        changed = self._changed
        changed[seat] = with_part(
            changed.get(seat, self.stored.match.orders_of(self._number)[seat]), part, value
        )
        self.stored.keep_draft(
            self._draft, json.dumps({each: write_order(order) for each, order in changed.items()})
        )
        self.page.announce(self._summary(self._changed))

    def _forget(self) -> None:
        self.stored.change(lambda record: record.with_draft(self._draft, "").with_draft(self._note, ""))

    def _cancel(self) -> None:
        self._forget()
        self.page.go(self.stored.route(self._number))

    def _accept(self) -> None:
        self.stored.do(
            steps.correct(self._number, self._changed, self.stored.record.drafts.get(self._note, ""))
        )
        self._cancel()
        self.page.say("Corrected. Any message to send again is marked.")

    def _fork(self) -> None:
        tried = self.stored.record.do(steps.correct(self._number, self._changed, ""), self.page.now())
        self._forget()
        open_fork(self.stored, tried, self._number)
