"""The scout's notebook for a real match: the list of notebooks, and reading one."""

from collections.abc import Iterator
from dataclasses import replace

from courtside.base.text import sentence
from courtside.blacktop.court import RING, Location
from courtside.blacktop.scout.notebook import Notebook, moments, read_notebook, write_notebook
from courtside.blacktop.state import OPENING_RACK, ROUNDS, Team
from courtside.ui.blacktop.court import Piece, Scene, Shade, court, player_tag
from courtside.ui.blacktop.lab.board import Slate
from courtside.ui.blacktop.lab.frame import columns, lab, round_strip, steps
from courtside.ui.blacktop.lab.notebook_entry import Entries, with_draft
from courtside.ui.blacktop.lab.scouting import Scout, our_score
from courtside.ui.blacktop.lab.shelf import DocumentScreen, Shelf
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import action_bar, button, notice, panel

_STEPS = (
    "Say where you start, and which teammates share what they are told.",
    "After each round, enter your own result, the rack and the two totals.",
    "The scout shades where the opponents can be, and suggests your next order.",
)


def _describe(notebook: Notebook) -> tuple[str, str]:
    return notebook.name.strip() or "Unnamed notebook", f"{len(notebook.sheets)} of {ROUNDS} rounds entered"


NOTEBOOKS = Shelf("notebook", "lab/notebook", read_notebook, write_notebook, _describe)


def open_screen(page: Page, path: list[str]) -> Screen:
    return OpenNotebook(page, path[0]) if path else Notebooks(page)


class Notebooks(Screen):
    title = "Scout a real match"

    def _new(self) -> None:
        name = f"Match {len(NOTEBOOKS.contents(self.page)) + 1}"
        NOTEBOOKS.add(self.page, Notebook(name, seed=self.page.rng.getrandbits(32)))

    def view(self) -> Child:
        shades = dict.fromkeys(RING, Shade(0.4, "?", team=Team.B))
        scene = Scene(
            Notebook().roster(), pieces=[Piece(0, Location.DEEP_MID, 1)], rack=OPENING_RACK, shades=shades
        )
        work = [
            panel("Where are they?", steps(_STEPS)),
            NOTEBOOKS.listing(self.page, "Your notebooks", "Notebooks stay in this browser."),
            action_bar("One for each match.", button("New notebook", call(self._new), kind="primary")),
        ]
        return lab("notebook", self.title, columns(court(scene), work))


class OpenNotebook(DocumentScreen[Notebook]):
    """It shows the scout's report after round `shown`, or with `writing`, the form for that round."""

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, NOTEBOOKS, id)
        self._scout, self._entries = Scout(page), Entries(self, self._read_latest)
        self._writing = bool(self.document.draft or not self.document.sheets)
        self._shown = self._last
        page.warm_worker()
        self.changed()

    @property
    def _last(self) -> int:
        return len(self.document.sheets) + bool(self.document.draft)

    def changed(self) -> None:
        self._entries.number = self._shown = min(self._shown, self._last)
        self._entries.fault = ""
        if not self._writing:
            self._scout.read(replace(self.document, sheets=self.document.sheets[: self._shown]))

    def _show(self, number: int, writing: bool) -> None:
        self._shown, self._writing = number, writing or number > len(self.document.sheets)
        self.changed()
        self.page.announce(self._stage())

    def _read(self, number: int) -> None:
        self._show(number, False)

    def _write(self, number: int) -> None:
        self._show(number, True)
        self.page.focus("entry")

    def _read_latest(self) -> None:
        self._read(len(self.document.sheets))
        self.page.focus("top")

    def _next_round(self) -> None:
        self.change(with_draft)
        self._write(self._last)

    def _stage(self) -> str:
        if self._writing:
            return f"Round {self._shown}" if self._shown else "Pre-game"
        return f"Before round {self._shown + 1}" if self._shown < ROUNDS else "Final"

    def view(self) -> Child:
        self.title = _describe(self.document)[0]
        strip = round_strip("Start", self._shown, self._last, call(self._read))
        body = self._entries.view(strip) if self._writing else self._report(strip)
        return lab("notebook", self.title, body, actions=self.export_button())

    def _report(self, strip: Html) -> Html:
        notebook, scout, roster = self.document, self._scout, self.document.roster()
        problem = scout.report and scout.report["problem"]
        now = moments(notebook)[problem["round"] - 1 if problem else self._shown]
        players, public = {view.seat: view.me for view in now}, now[0].public
        slate = Slate(roster, notebook.clockwise, players, {}, (), public.rack)
        return columns(
            [our_score(public), self._entries.board.court(slate, scout.shades()), scout.legend()],
            [strip, self._trouble(problem["round"], problem["cause"]) if problem else self._findings(slate)],
        )

    def _trouble(self, number: int, cause: str) -> Iterator[Child]:
        yield notice(
            el("p", el("strong", f"Round {number} does not add up. "), sentence(cause)),
            el(
                "p",
                "The slip may be in an earlier round. Nothing is lost: the scout just stops before this one.",
            ),
            tone="bad",
        )
        yield self._scout.panel()
        yield action_bar(
            "Check it against the messages.",
            button(f"Correct round {number}", call(self._write, number), kind="primary"),
        )

    def _findings(self, slate: Slate) -> Iterator[Child]:
        shown, entered = self._shown, len(self.document.sheets)
        correct = f"Correct round {shown}" if shown else "Change the start"
        yield self._scout.panel(el("div.row", button(correct, call(self._write, shown), icon="edit")))
        if shown < ROUNDS:
            suggestions = [
                self._scout.suggestion(seat, player, player_tag(slate.roster, seat))
                for seat, player in slate.players.items()
            ]
            yield panel(f"Suggested for round {shown + 1}", suggestions)
        if entered < ROUNDS:
            enter = button(f"Enter round {entered + 1}", call(self._next_round), kind="primary")
            yield action_bar("Once the host has told you.", enter)
