"""Reading a notebook: the scout's report after any round that was entered."""

from collections.abc import Iterator
from dataclasses import replace

from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.blacktop.rules.state import ROUNDS
from courtside.blacktop.scout.notebook import Notebook, Sheet, moments
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.frame import columns, lab, round_strip
from courtside.ui.blacktop.parts.scout import Scout, our_score
from courtside.ui.blacktop.play.kinds import NOTEBOOK, notebook_name
from courtside.ui.blacktop.play.sheet_form import next_form
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import action_bar, button, link_button, panel
from courtside.ui.site.saved import export_button


def _put_back(saved: Document[Notebook], number: int, sheet: Sheet) -> None:
    def change(old: Notebook) -> Notebook:
        if len(old.sheets) != number - 1:
            raise InputError(f"the rounds have changed since, so round {number} cannot be put back")
        return replace(old, sheets=(*old.sheets, sheet))

    saved.change(change)


class OpenNotebook(Screen):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(NOTEBOOK, id)
        self._scout, self._board = Scout(page), Board(page, self._slate, lambda *_: None)
        self._earlier: int | None = None
        """The round on show, unless it is the latest."""
        if self._saved.value.draft and next_form(page, self._saved):
            page.go(f"{self._saved.route}/{self.moment() + 1}", replace=True)

    def moment(self) -> int:
        return len(self._saved.value.sheets)

    @property
    def _shown(self) -> int:
        return self.moment() if self._earlier is None else min(self._earlier, self.moment())

    def _show(self, number: int) -> None:
        self._earlier = number if number < self.moment() else None
        self.page.announce(f"After round {number}" if number else "Before round 1")

    def _delete_last(self) -> None:
        number, sheet = self.moment(), self._saved.value.sheets[-1]
        self._saved.change(lambda old: replace(old, sheets=old.sheets[:-1]))
        self.page.say(f"Deleted round {number}.", undo=call(_put_back, self._saved, number, sheet))

    def _trouble(self) -> int | None:
        """The first round that does not add up. The scout stops before it."""
        problem = self._scout.report and self._scout.report["problem"]
        return problem["round"] if problem else None

    def _slate(self) -> Slate:
        notebook, trouble = self._saved.value, self._trouble()
        now = moments(notebook)[trouble - 1 if trouble else self._shown]
        players = {view.seat: view.me for view in now}
        return Slate(notebook.roster(), notebook.clockwise, players, {}, (), now[0].public.rack)

    def view(self) -> Child:
        notebook, scout, shown = self._saved.value, self._scout, self._shown
        self.title = notebook_name(notebook)
        scout.read(replace(notebook, sheets=notebook.sheets[:shown]))
        slate, trouble = self._slate(), self._trouble()
        public = moments(notebook)[trouble - 1 if trouble else shown][0].public
        court = [our_score(public), self._board.court(slate, scout.shades()), scout.legend()]
        work = [round_strip(shown, self.moment(), call(self._show)), self._findings(slate, trouble)]
        export = export_button(self.page, self._saved.key, self.title)
        return lab(self.title, columns(court, work), up=("Notebooks", "lab/notebook"), actions=export)

    def _findings(self, slate: Slate, trouble: int | None) -> Iterator[Child]:
        shown, route = self._shown, self._saved.route
        correct = f"Correct round {shown}" if shown else "Change the start"
        edits = (
            shown != trouble and link_button(correct, f"{route}/{shown or 'start'}", icon="edit"),
            0 < shown == self.moment()
            and button(f"Delete round {shown}", call(self._delete_last), icon="trash", once=True),
        )
        yield self._scout.panel(el("div.row", edits))
        if trouble:
            mend = link_button(f"Correct round {trouble}", f"{route}/{trouble}", kind="primary", main=True)
            yield action_bar("The slip may also be in an earlier round.", mend)
            return
        if shown < ROUNDS:
            suggestions = [
                self._scout.suggestion(seat, player, player_tag(slate.roster, seat))
                for seat, player in slate.players.items()
            ]
            yield panel(f"Suggested for round {shown + 1}", suggestions)
        if form := next_form(self.page, self._saved):
            number = self.moment() + 1
            label = f"{'Continue' if form.edited else 'Enter'} round {number}"
            enter = link_button(label, f"{route}/{number}", kind="primary", main=True)
            yield action_bar("Once the host has told you.", enter)
