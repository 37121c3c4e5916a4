"""An open notebook: the scout for a player who has no seat link."""

from collections.abc import Iterator
from dataclasses import replace

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import sentence
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS
from courtside.blacktop.scout.findings import Problem
from courtside.blacktop.scout.knowledge import Knowledge
from courtside.blacktop.scout.notebook import Notebook, knowledge_of
from courtside.ui.blacktop.parts.frame import lab
from courtside.ui.blacktop.parts.turn import Choosing, Turn
from courtside.ui.blacktop.play.kinds import NOTEBOOK, notebook_name
from courtside.ui.blacktop.play.notebook_forms import RoundForm
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, link_button, notice, panel
from courtside.ui.site.saved import export_button


class OpenNotebook(Screen):
    """An order that is picked here goes into the form of the next round."""

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(NOTEBOOK, id)
        self.title = notebook_name(self._saved.value)
        self._turn = Turn(page, self._choosing, self._give, always_scout=True)
        self._forms = [RoundForm(page, self._saved, number) for number in range(1, ROUNDS + 1)]
        if draft := self._saved.value.draft:
            self._forms[self.moment()].fill(draft)
            self._saved.change(lambda old: replace(old, draft=None))
            page.go(f"{self._saved.route}/{self.moment() + 1}", replace=True)

    def moment(self) -> int:
        return len(self._saved.value.rounds)

    def key(self, key: str) -> bool:
        return self._turn.key(key)

    def jobs(self) -> Iterator[Job]:
        yield self._turn.scout.reading(knowledge_of(self._saved.value)[0])
        yield from self._turn.jobs()

    def _known(self) -> tuple[Knowledge, Problem | None]:
        """Up to the first round that does not add up, whether the slip is plain or it takes the scout to find it."""
        known, slip = knowledge_of(self._saved.value)
        report = self._turn.scout.report(known)
        problem = (report and report.problem) or slip
        return known.up_to(problem.round - 1) if problem else known, problem

    def _choosing(self) -> Choosing:
        known, problem = self._known()
        if problem or self.moment() == ROUNDS:
            return Choosing(known)
        steady = [
            seat
            for seat in known.players
            if all(seat in (view.seat for view in each) for each in known.moments)
        ]
        return Choosing(known, {seat: self._forms[self.moment()].order(seat) for seat in steady}, steady)

    def _give(self, seat: int, order: Order) -> None:
        self._forms[self.moment()].give(seat, order)

    def _delete_last(self) -> None:
        self.page.say(f"Deleted round {self.moment()}. It can be put back.")
        self._saved.change(Notebook.without_last)

    def _put_back(self) -> None:
        self._saved.change(Notebook.with_next_back)
        self.page.say(f"Round {self.moment()} is back.")

    def view(self) -> Child:
        _, problem = self._known()
        route, number, bar, refusal = self._saved.route, self.moment() + 1, None, None
        if problem:
            refusal = notice(
                el("strong", f"Round {problem.round} does not add up. "), sentence(problem.cause), tone="bad"
            )
            mend = link_button(
                f"Correct round {problem.round}", f"{route}/{problem.round}", kind="primary", main=True
            )
            bar = action_bar("The slip may also be in an earlier round.", mend)
        elif number <= ROUNDS:
            label = f"{'Continue' if self._forms[number - 1].edited else 'Enter'} round {number}"
            bar = action_bar(
                "Once the host has told you.",
                link_button(label, f"{route}/{number}", kind="primary", main=True),
            )
        export = export_button(self.page, self._saved.key, self.title)
        return lab(
            self.title, refusal, self._turn.view(bar, self._entries()), up=("Play", "play"), actions=export
        )

    def _entries(self) -> Html:
        route, last = self._saved.route, self.moment()
        rounds = (
            link_button(number, f"{route}/{number}", aria_label=f"Change round {number}")
            for number in range(1, last + 1)
        )
        delete = bool(last) and button(
            f"Delete round {last}", call(self._delete_last), icon="trash", once=True
        )
        back = bool(self._saved.value.deleted) and button(
            f"Put back round {last + 1}", call(self._put_back), icon="undo", once=True
        )
        start = link_button("The start", f"{route}/start", icon="edit")
        return panel("Change what you entered", el("div.row", start, rounds), el("div.row", delete, back))
