"""Entering or correcting one round of a notebook."""

from dataclasses import replace
from typing import Any

from courtside.base import fields
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.rules.state import ROUNDS
from courtside.blacktop.scout.notebook import Sheet
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.frame import columns, lab
from courtside.ui.blacktop.play.kinds import NOTEBOOK, notebook_name
from courtside.ui.blacktop.play.sheet_form import TOTALS, SheetForm, order_in
from courtside.ui.kit.forms import Filled
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, panel


class NotebookRound(Screen):
    def __init__(self, page: Page, id: str, number: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(NOTEBOOK, id)
        self._number = fields.count(number, "the round", 1, min(self.moment() + 1, ROUNDS))
        self._form = SheetForm(page, self._saved, self._number)
        self._board = Board(page, self._slate, self._set)

    def moment(self) -> int:
        return len(self._saved.value.sheets)

    def saves_changed(self, key: str) -> None:
        if self._number > self.moment() + 1:  # The round before this one was deleted.
            self.page.go(self._saved.route, replace=True)

    def key(self, key: str) -> bool:
        return self._board.key(key)

    def _slate(self) -> Slate:
        """Those who shared both this round and the last: nobody knows where the others stood."""
        notebook, before, values = self._saved.value, self._form.before, self._form.read().standing
        players = {view.seat: view.me for view in before if values[f"told-{view.seat}"]}
        orders = {seat: order_in(values, seat) for seat in players}
        return Slate(
            notebook.roster(), notebook.clockwise, players, orders, list(players), before[0].public.rack
        )

    def _set(self, seat: int, part: str, value: Any) -> None:
        self._form.set(f"{part}-{seat}", value or (0 if part == "buy" else ""))

    def _file(self, sheet: Sheet) -> None:
        index = self._number - 1
        self._saved.change(
            lambda old: replace(old, sheets=(*old.sheets[:index], sheet, *old.sheets[index + 1 :]))
        )
        self.page.go(self._saved.route, replace=True)

    def _cancel(self) -> None:
        self._form.clear()
        self.page.go(self._saved.route, replace=True)

    def view(self) -> Child:
        self.title = f"{'Correct' if self._number <= self.moment() else 'Enter'} round {self._number}"
        filled, slate, board = self._form.read(), self._slate(), self._board
        told = panel(
            "Totals after the round",
            self._members(filled, slate),
            el("div.fields", map(filled.field, TOTALS)),
            filled.field("adjusted"),
        )
        form = filled.form(
            call(self._file),
            panel("What was done", board.picker(slate), board.editor(slate)),
            told,
            action_bar(filled.message() or "Copy these from the host's messages.", filled.button("Done")),
        )
        up = notebook_name(self._saved.value), self._saved.route
        cancel = button("Cancel", call(self._cancel))
        return lab(self.title, columns(board.court(slate), form), up=up, actions=cancel)

    def _members(self, filled: Filled[Sheet], slate: Slate) -> Html:
        def row(seat: int) -> Html:
            name, counts = player_tag(slate.roster, seat), (f"points-{seat}", f"balls-{seat}")
            quiet = not filled.texts[f"told-{seat}"]
            return el(
                "div.member",
                el("label.check", filled.control(f"told-{seat}"), name) if seat else name,
                el("span.quiet", "Did not share")
                if quiet and not any(key in filled.faults for key in counts)
                else map(filled.control, counts),
                map(filled.message, counts),
                not quiet and seat not in slate.players and filled.field(f"move-{seat}"),
            )

        captions = (el("span", caption) for caption in ("", "Points", "Balls"))
        head = el("div.member.captions", captions, aria_hidden=True)
        return el("div.members.counts", head, map(row, self._form.sharing))
