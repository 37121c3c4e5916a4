"""Writing in a notebook: the pre-game page, and each round's results. Every change is saved as it is made."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from courtside.base.errors import IllegalError
from courtside.base.text import sentence
from courtside.blacktop.court import Clockwise
from courtside.blacktop.orders import Order
from courtside.blacktop.scout.notebook import (
    MOST_COUNT,
    MOST_GARNETS,
    Entry,
    Notebook,
    Sheet,
    check_sheet,
    moments,
    sheet_of,
)
from courtside.blacktop.state import ROUNDS
from courtside.ui.blacktop.lab.board import Board, Slate
from courtside.ui.blacktop.lab.frame import columns, name_field, number_field
from courtside.ui.blacktop.lab.shelf import DocumentScreen
from courtside.ui.blacktop.order_editor import setting, with_part
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import action_bar, button, checkbox, notice, panel, segmented

_CLOCKWISE = {Clockwise.RIGHT_FIRST: "Mid-Right", Clockwise.LEFT_FIRST: "Mid-Left"}
_TOTALS = {"ours": "Your team", "theirs": "Opponents", "rack": "Rack"}


def with_draft(notebook: Notebook) -> Notebook:
    """The next round's sheet begins with the last one's totals and no orders."""
    if notebook.draft or len(notebook.sheets) == ROUNDS:
        return notebook
    last = sheet_of(moments(notebook)[-1])
    entries = tuple(entry and replace(entry, order=Order()) for entry in last.entries)
    return replace(notebook, draft=replace(last, entries=entries))


def _sheet(notebook: Notebook, number: int) -> Sheet:
    sheet = (*notebook.sheets, notebook.draft)[number - 1]
    assert sheet
    return sheet


def _entries(notebook: Notebook, number: int) -> dict[int, Entry]:
    """One for everyone who shares, even if they began to after this round was entered."""
    entries = _sheet(notebook, number).entries
    return {
        view.seat: entries[view.seat] or Entry(Order(), view.me.points, view.me.balls)
        for view in moments(notebook)[number - 1]
    }


def _with_sheet(notebook: Notebook, number: int, **change: Any) -> Notebook:
    sheet, sheets = replace(_sheet(notebook, number), **change), notebook.sheets
    if number > len(sheets):
        return replace(notebook, draft=sheet)
    return replace(notebook, sheets=(*sheets[: number - 1], sheet, *sheets[number:]))


class Entries:
    """The form for round `number`. `fault` is why it was last refused."""

    def __init__(self, screen: DocumentScreen[Notebook], done: Callable[[], None]) -> None:
        self._screen, self._done = screen, done
        self.board = Board(screen.page, self._slate, self._set_entry)
        self.number, self.fault = 0, ""

    def _slate(self) -> Slate:
        notebook = self._screen.document
        before = moments(notebook)[max(0, self.number - 1)]
        players = {view.seat: view.me for view in before}
        if self.number:
            orders = {seat: entry.order for seat, entry in _entries(notebook, self.number).items()}
        else:
            orders = {seat: Order(move=player.location) for seat, player in players.items()}
        rack = before[0].public.rack
        return Slate(
            notebook.roster(), notebook.clockwise, players, orders, list(players), rack, not self.number
        )

    def _set(self, what: str, value: Any) -> None:
        self._screen.change(lambda notebook: replace(notebook, **{what: value}))

    def _set_member(self, seat: int, what: str, value: Any) -> None:
        def change(notebook: Notebook) -> Notebook:
            members = list(notebook.members)
            members[seat] = replace(members[seat], **{what: value})
            notebook = replace(notebook, members=tuple(members))
            notebook.roster()
            return notebook

        self._screen.change(change)

    def _set_total(self, what: str, value: int) -> None:
        self._screen.change(lambda notebook: _with_sheet(notebook, self.number, **{what: value}))

    def _set_entry(self, seat: int, part: str, value: Any) -> None:
        def change(notebook: Notebook) -> Notebook:
            entry, entries = (
                _entries(notebook, self.number)[seat],
                list(_sheet(notebook, self.number).entries),
            )
            if part in ("points", "balls"):
                entries[seat] = replace(entry, **{part: value})
            else:
                entries[seat] = replace(entry, order=with_part(entry.order, part, value))
            return _with_sheet(notebook, self.number, entries=tuple(entries))

        if self.number:
            self._screen.change(change)
        else:
            self._set_member(seat, "start", value)

    def _file(self) -> None:
        def change(notebook: Notebook) -> Notebook:
            shown = _entries(notebook, self.number)
            entries = (
                shown.get(seat, entry) for seat, entry in enumerate(_sheet(notebook, self.number).entries)
            )
            notebook = _with_sheet(notebook, self.number, entries=tuple(entries))
            sheet = _sheet(notebook, self.number)
            check_sheet(notebook, moments(notebook)[self.number - 1], sheet)
            is_new = self.number > len(notebook.sheets)
            return replace(notebook, sheets=(*notebook.sheets, sheet), draft=None) if is_new else notebook

        try:
            self._screen.change(change)
        except IllegalError as error:
            self.fault = sentence(str(error))
            self._screen.page.focus("fault")
        else:
            self._done()

    def view(self, strip: Html) -> Html:
        slate = self._slate()
        return columns(
            self.board.court(slate), [strip, self._round(slate) if self.number else self._start(slate)]
        )

    def _start(self, slate: Slate) -> Iterator[Child]:
        notebook, seat = self._screen.document, self.board.selected(slate)
        member = notebook.members[seat]
        whose = "Their name" if seat else "Your name"
        name = name_field(whose, member.name, call(self._set_member, seat, "name"), live=False)
        sharing = (
            checkbox(other.name, other.shares, call(self._set_member, place, "shares"))
            for place, other in enumerate(notebook.members[1:], 1)
        )
        garnets = number_field(
            "Garnets", member.garnets, call(self._set_member, seat, "garnets"), MOST_GARNETS
        )
        yield panel(
            "Your team",
            el("fieldset.sharing", el("legend", "Teammates who share what they are told"), sharing),
            self.board.picker(slate),
            el("div.fields", name, garnets),
            self.board.editor(slate),
            id="entry",
        )
        turning = segmented("Clockwise", _CLOCKWISE, notebook.clockwise, call(self._set, "clockwise"))
        hint = "The most that any of them brought. Too low a number can mislead the scout."
        yield panel(
            "The match",
            name_field("Title", notebook.name, call(self._set, "name")),
            setting("Clockwise from the Paint is", turning),
            number_field(
                "Other players' garnets", notebook.garnets, call(self._set, "garnets"), MOST_GARNETS, hint
            ),
        )
        yield action_bar("Set each start first.", button("Start scouting", call(self._done), kind="primary"))

    def _round(self, slate: Slate) -> Iterator[Child]:
        notebook, seat = self._screen.document, self.board.selected(slate)
        sheet, entry = _sheet(notebook, self.number), _entries(notebook, self.number)[seat]
        if self.fault:
            words = el("strong", "That does not add up. "), self.fault
            yield el("div", notice(words, tone="bad"), id="fault", tabindex=-1)
        told = (
            number_field(label, getattr(entry, part), call(self._set_entry, seat, part), MOST_COUNT)
            for part, label in (("points", "Points now, in all"), ("balls", "Balls now"))
        )
        yield panel(
            f"Round {self.number}: {slate.roster.names[seat]}",
            self.board.picker(slate),
            self.board.editor(slate),
            el("div.fields", told),
            id="entry",
        )
        totals = (
            number_field(label, getattr(sheet, part), call(self._set_total, part), MOST_COUNT)
            for part, label in _TOTALS.items()
        )
        yield panel("Public totals now", el("div.fields", totals))
        file = call(self.board.once_defaults_are_accepted, "That is what happened", call(self._file))
        yield action_bar("Enter the order, then what you were told.", button("Done", file, kind="primary"))
