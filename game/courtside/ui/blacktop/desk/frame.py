"""What every screen of a match has: its title, the score, the rounds, undo and redo, and the tools."""

from collections.abc import Callable, Iterator

from courtside.base.text import listed
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.knowledge import public_view
from courtside.blacktop.state import ROUNDS
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.desk.rulings import Adjust, ChangeRules
from courtside.ui.blacktop.desk.share import Share
from courtside.ui.blacktop.desk.store import ENDING, OPENING, Stored, add
from courtside.ui.blacktop.score import scorebug
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.page import Screen
from courtside.ui.widgets import badge, button, icon_button, notice


def place_name(place: int) -> str:
    return {OPENING: "Opening announcement", 0: "Pre-game", ENDING: "Ending"}.get(place, f"Round {place}")


def columns(court: Child, work: Child) -> Html:
    return el("div.desk-columns", el("div.desk-court", court), el("div.desk-work", work))


def fold(label: Child, opened: bool, on_toggle: Handler) -> Html:
    """The head of a long list. Unlike in a <details>, what is folded away need not be drawn on every input."""
    toggle = call(on_toggle.method, *on_toggle.args, not opened)
    return el(
        "button.fold", icon("next"), el("span", label), type="button", aria_expanded=opened, on_click=toggle
    )


def open_fork(stored: Stored, record: Record, number: int) -> None:
    stored.page.go(add(stored.page, record.fork(number, stored.page.now())).route())
    stored.page.say("This is a copy to try things in. The real match is untouched.")


class MatchScreen(Screen):
    def __init__(self, stored: Stored) -> None:
        super().__init__(stored.page)
        self.stored = stored
        self.share, self.outbox = Share(stored), Outbox(stored)
        self.adjust, self.change_rules = Adjust(stored), ChangeRules(stored)

    @property
    def place(self) -> int | None:
        """The round on show, or ENDING."""
        return None

    def body(self) -> Child:
        raise NotImplementedError

    def saves_changed(self, key: str) -> None:
        self.stored.saves_changed(key)

    def key(self, key: str) -> bool:
        action = {"Ctrl+z": self._undo, "Ctrl+Shift+z": self._redo, "Ctrl+y": self._redo}.get(key)
        if action:
            action()
        return bool(action)

    def view(self) -> Child:
        record, sheet = self.stored.record, self.stored.sheet
        self.title = sheet.title if self.place is None else f"{place_name(self.place)} · {sheet.title}"
        undo, redo = record.undoable, record.redoable
        tools = el(
            "div.row",
            icon_button(
                "undo", f"Undo: {undo.done.words}" if undo else "Undo", call(self._undo), disabled=not undo
            ),
            icon_button(
                "redo", f"Redo: {redo.done.words}" if redo else "Redo", call(self._redo), disabled=not redo
            ),
            button("Tools", call(self.page.open_dialog, "Match tools", self._menu), icon="menu"),
        )
        name = el("div.row", el("h1", sheet.title), record.sandbox and badge("Sandbox", tone="warn"))
        shown = public_view(sheet.standings.get(-1 if self.place is None else self.place, sheet.state))
        score = scorebug(sheet.roster, shown, None if self.stored.match.started else "Pre-game")
        outdated = self.outbox.outdated()
        return el(
            "div.desk",
            el("div.desk-head", name, tools),
            el("div.desk-status", score, self._rounds(outdated)),
            self._warnings(outdated),
            self.body(),
        )

    def _rounds(self, outdated: list[int]) -> Html:
        match = self.stored.match
        due = ENDING if match.open_round is None else match.open_round

        def link(place: int) -> Html:
            label = {0: "Pre", ENDING: "End"}.get(place, place)
            if not match.sheet.start.played <= place <= due:
                return el("span", label, aria_hidden=True)
            return el(
                "a",
                label,
                href=f"#/{self.stored.route(place)}",
                cls="outdated" if place in outdated else "due" if place == due else None,
                aria_label=None if place == ENDING else place_name(place),
                aria_current="step" if place == self.place else None,
            )

        return el("nav.rounds", map(link, range(ROUNDS + 2)), aria_label="Rounds", id="rounds", tabindex=-1)

    def _warnings(self, outdated: list[int]) -> Iterator[Child]:
        if differences := self.stored.record.differences:
            yield notice(
                el("strong", "Check this match. "),
                f"Replaying its log does not give the results that were published for {listed(differences)}. "
                "The file was edited, or the rules have been mended since. The replayed results are shown.",
                tone="bad",
            )
        first = self.stored.sheet.start.played
        if elsewhere := [place for place in outdated if max(place, first) != self.place]:
            links = (
                el("a.button.quiet", place_name(place), href=f"#/{self.stored.route(max(place, first))}")
                for place in elsewhere
            )
            yield notice(
                el("div.row", el("p", "Messages that you copied have changed since:"), links), tone="warn"
            )

    def _menu(self) -> Child:
        def item(name: str, title: str, words: str, to: Handler | str, target: str | None = None) -> Html:
            content = (icon(name), el("span", el("strong", title), el("small", words)))
            if isinstance(to, str):
                return el("a", content, href=f"#/{to}", target=target)
            return el("button", content, type="button", on_click=to)

        route = self.stored.route
        return el(
            "div.tool-menu",
            item(
                "eye",
                "Public scoreboard",
                "Safe to stream. Opens in a new tab.",
                route("board"),
                target="_blank",
            ),
            item(
                "download",
                "Share and export",
                "Replay, CSV, pictures and the match file.",
                call(self.share.open),
            ),
            item("edit", "Teams and players", "Names, Discord usernames and garnets.", route("teams")),
            item("flag", "House rules", "See or change the rules in force.", call(self.change_rules.open)),
            self.stored.match.started
            and item("plus", "Adjust by hand", "A penalty or a ruling, with a note.", call(self.adjust.open)),
            item("clock", "Log", "Everything that was done, and when.", route("log")),
            item("previous", "All matches", "This one is saved as you go.", "desk"),
        )

    def _undo(self) -> None:
        self._travel("Undone", Record.undo, 0)

    def _redo(self) -> None:
        self._travel("Redone", Record.redo, -1)

    def _travel(self, verb: str, move: Callable[[Record], Record], offset: int) -> None:
        """Move the cursor, say which step it passed (at `offset` from it), and go to where that shows."""
        here = self.place
        self.stored.change(move)
        done = self.stored.record.log[self.stored.record.cursor + offset].done
        self.page.say(f"{verb}: {done.words}")
        if here is not None and done.round not in (None, here):
            self.page.go(self.stored.route(done.round))
