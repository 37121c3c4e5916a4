"""What every screen of a match has: its title, the clock, undo and redo, the score and the rounds; and its log."""

from collections.abc import Callable, Iterator
from itertools import count

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Handler, Html, call, el, kept
from courtside.base.text import listed, plural
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.hosting.record import Entry, Record
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.scoresheet import Adjustment
from courtside.ui.blacktop.desk.clock import Clock
from courtside.ui.blacktop.desk.hosted import ENDING, Desk, place_name
from courtside.ui.blacktop.desk.live import LiveDesk
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.desk.tools import Tools
from courtside.ui.blacktop.parts.score import scorebug
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.times import shown_time
from courtside.ui.kit.widgets import badge, button, icon_button, link_button, notice, panel, segmented

Move = tuple[str, Handler] | None
"""What an undo or a redo would do, in words, and how."""


def columns(page: Page, court: Callable[[], Child], work: Child, *, court_first: bool = False) -> Html:
    """Side by side where there is room. In one column the work comes first, to be in view beside Discord."""
    parts = [el("div.desk-work", work), page.sight.part("div.desk-court", "desk-court", court)]
    return el("div.desk-columns", reversed(parts) if court_first else parts)


def fold(label: Child, opened: bool, on_toggle: Handler) -> Html:
    """The head of a long list. Unlike in a <details>, what is folded away need not be drawn on every input."""
    toggle = call(on_toggle.method, *on_toggle.args, not opened)
    return el(
        "button.fold", icon("next"), el("span", label), type="button", aria_expanded=opened, on_click=toggle
    )


class MatchScreen(Screen):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self.desk = Desk(page, id)
        self.outbox, self.tools, self._clock = Outbox(self.desk), Tools(self.desk), Clock(self.desk)
        self.live = LiveDesk(self.desk)

    @property
    def place(self) -> int | None:
        """The round on show, or ENDING."""
        return None

    def body(self) -> Child:
        raise NotImplementedError

    def jobs(self) -> Iterator[Job]:
        return self.desk.reader.jobs()

    def keep_up(self) -> None:
        self.live.keep_up()

    def close(self) -> None:
        self.live.close()

    def moment(self) -> object:
        return self.desk.number

    def moves(self) -> tuple[Move, Move]:
        """Undo and redo. A screen that holds edits of its own must not let them reach the match behind it."""
        log = self.desk.record.log
        undo, redo = log.undoable, log.redoable
        return (
            undo and (undo.words, call(self._travel, log.cursor, -1)),
            redo and (redo.words, call(self._travel, log.cursor, 1)),
        )

    def key(self, key: str) -> bool:
        if key not in ("Ctrl+z", "Ctrl+Shift+z", "Ctrl+y"):
            return False
        if move := self.moves()[key != "Ctrl+z"]:
            move[1].method(*move[1].args)
        return True

    def dead_end(self, title: str) -> Html:
        return panel(
            title, el("div.row", link_button("Back to the match", self.desk.route(), kind="primary"))
        )

    def view(self) -> Child:
        desk, sheet, place = self.desk, self.desk.sheet, self.place
        self.title = sheet.title if place is None else f"{place_name(place)} · {sheet.title}"
        travel = (
            icon_button(name.lower(), f"{name}: {move[0]}", move[1], repeats=True)
            if move
            else icon_button(name.lower(), name, call(self.moves), disabled=True)
            for name, move in zip(("Undo", "Redo"), self.moves(), strict=True)
        )
        sandbox = desk.record.sandbox and badge("Sandbox", tone="warn")
        name = el("div.row", el("h1", sheet.title), sandbox, self.live.status())
        tools = el("div.desk-tools", self._clock.view(), travel, button("Tools", call(self.tools.open)))
        shown = public_view(sheet.standings.get(-1 if place is None else place, sheet.state))
        score = scorebug(sheet.roster, shown, None if desk.match.started else "Pre-game")
        first = sheet.start.played
        outdated = [min(max(changed, first), ENDING) for changed in self.outbox.outdated()]
        return el(
            "div.desk",
            el("div.desk-head", name, tools),
            el("div.desk-status", score, self._rounds(first, desk.number, place, outdated)),
            self._warnings(outdated),
            self.body(),
            self.outbox.clipboard(),
        )

    @kept()
    def _rounds(self, first: int, due: int, shown: int | None, outdated: list[int]) -> Html:
        def link(place: int) -> Html:
            label = {0: "Pre", ENDING: "End"}.get(place, place)
            if not first <= place <= due:
                return el("span", label, aria_hidden=True)
            return el(
                "a",
                label,
                href=f"#/{self.desk.route(place)}",
                cls="outdated" if place in outdated else "due" if place == due else None,
                aria_label=None if place == ENDING else place_name(place),
                aria_current="step" if place == shown else None,
            )

        return el("nav.rounds", map(link, range(ENDING + 1)), aria_label="Rounds", id="rounds", tabindex=-1)

    def _warnings(self, outdated: list[int]) -> Iterator[Child]:
        yield self.live.warning()
        if differences := self.desk.record.differences:
            yield notice(
                el("strong", "Check this match. "),
                f"Replaying its log does not give the results that were published for {listed(differences)}. "
                "The file was edited, or the rules have been mended since. The replayed results are shown.",
                tone="bad",
            )
        if elsewhere := sorted(set(outdated) - {self.place}):
            yield self._reminder("Messages have changed since they went out:", elsewhere)
        if unsent := {
            number: count for number, count in self.outbox.unsent().items() if number != self.place
        }:
            first = min(unsent)
            whose = round_name(first) + " and later" * (len(unsent) > 1)
            yield self._reminder(
                f"{plural(sum(unsent.values()), 'message')} of {whose} not sent yet.", [first]
            )

    def _reminder(self, words: str, places: list[int]) -> Html:
        links = (link_button(place_name(place), self.desk.route(place), kind="quiet") for place in places)
        return el("div.notice.warn.reminder", el("p", words), links)

    def _travel(self, cursor: int, step: int) -> None:
        """Move the cursor, say which step it passed, and go to where that shows."""
        here = self.place
        if cursor != self.desk.record.log.cursor:
            raise IllegalError("another tab has just changed this match, so nothing was done; look again")
        self.desk.change(Record.undo if step < 0 else Record.redo)
        done = self.desk.record.log.entries[min(cursor, cursor + step)]
        self.page.say(f"{'Undone' if step < 0 else 'Redone'}: {done.words}")
        if here is not None and done.round not in (None, here):
            self.page.go(self.desk.route(done.round))


_ROUTINE = (steps.Paste, steps.ByHand, steps.Remove, steps.Choose, steps.Schedule)
_RULINGS = (steps.Correct, steps.Adjust, steps.ChangeRules, steps.Leave)
_PAGE = 100


class LogScreen(MatchScreen):
    """The match's log, newest first."""

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, id)
        self._everything, self._limit = False, _PAGE

    def _show(self, everything: bool) -> None:
        self._everything = everything

    def _extend(self) -> None:
        self._limit *= 4

    def body(self) -> Child:
        record, cuts = self.desk.record, self.desk.sheet.cuts
        places = count(len(record.log.entries[0].match.sheet.adjustments))
        lines = [
            (
                entry,
                index >= record.log.cursor,
                cuts.get(next(places)) if isinstance(entry.step, steps.Adjust) else None,
            )
            for index, entry in enumerate(record.log.entries)
            if self._everything or not isinstance(entry.step, _ROUTINE)
        ]
        views = {False: "Results and rulings", True: "Every step"}
        return panel(
            "Log",
            segmented("Show", views, self._everything, call(self._show)),
            el("ul.match-log", (_line(*line) for line in reversed(lines[-self._limit :]))),
            len(lines) > self._limit and button("Show earlier steps", call(self._extend), kind="quiet"),
            actions=link_button("Back to the match", self.desk.route(), icon="previous"),
        )


def _line(entry: Entry, undone: bool, cut: Adjustment | None) -> Html:
    words: Child = el("strong", entry.words) if isinstance(entry.step, _RULINGS) else entry.words
    if undone:
        words = [el("s", words), " ", badge("Undone")]
    elif cut:
        words = [words, " ", badge(f"Since a correction: {cut.change}", tone="warn")]
    return el("li", el("small.muted", shown_time(entry.at)), el("p", words))
