"""The open round: orders come in, the host checks them, and resolves."""

from collections.abc import Callable, Iterator

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural
from courtside.blacktop.hosting import posts, steps
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS
from courtside.ui.blacktop.desk.frame import columns, fold
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.desk.inbox import InboxPanel, PasteBox
from courtside.ui.blacktop.desk.live import LiveDesk
from courtside.ui.blacktop.desk.order_board import OrderBoard, defaults, formation_of
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.desk.questions import Questions, excerpt, held
from courtside.ui.blacktop.parts.board import Formation
from courtside.ui.blacktop.parts.round_view import ruled_lines
from courtside.ui.blacktop.sandbox.boards import open_board
from courtside.ui.kit.widgets import action_bar, button, notice, panel


class Orders:
    """For the round that is open when it is made."""

    def __init__(
        self, desk: Desk, outbox: Outbox, live: LiveDesk, on_resolved: Callable[[int], None]
    ) -> None:
        self._desk, self._page, self._outbox, self._on_resolved = desk, desk.page, outbox, on_resolved
        self._live, self.number = live, desk.number
        self._behind = False  # The last try at catching up with the relays failed.
        self.box, self._inbox = PasteBox(desk, self.number), InboxPanel(desk)
        self._questions = Questions(desk)
        self._board = OrderBoard(desk, self._formation, self._set, self._locked_in)
        self._detailed = False

    def key(self, key: str) -> bool:
        return self._board.board.key(key)

    def view(self) -> Child:
        formation, pastes = self._formation(), len(self._desk.match.window(self.number).inbox.pastes)
        what_if = button("Try a what-if", call(self._what_if), icon="fork", kind="quiet")
        work = [
            self.intake(),
            self._questions.view(),
            not self.number and [self._live.panel(), not self._live.on and self._outbox.opening()],
            panel(
                "Orders" if self.number else "Starts",
                self._board.rows(formation, self._sources),
                bool(pastes)
                and fold(f"Read from {plural(pastes, 'paste')}", self._detailed, call(self._detail)),
                actions=what_if,
                id="orders",
            ),
            self._detailed and self._inbox.pastes(),
            self._live.panel() if self.number else self._live.on and self._outbox.opening(),
        ]
        return [columns(self._page, lambda: self._board.court(formation), work), self.bar()]

    def intake(self) -> Child:
        parts = (
            self._waiting(self._formation())
            if self._desk.reader.if_ready
            else el("div.still-missing", el("p.muted", "Who is in will show once the orders are read.")),
            self.box.view(),
            self._inbox.progress(),
        )
        return [
            f"{self.number}:public" in self._desk.record.sent
            and notice("This round's result has gone out. Messages that change will be marked.", tone="warn"),
            panel(None, parts, id="intake"),
        ]

    def brief(self) -> Child:
        """Who is in, and any questions, for a host who stays on the last result while live orders come."""
        return [panel(f"Round {self.number}", self._waiting(self._formation())), self._questions.view()]

    def bar(self, *before: Child) -> Html:
        formation, problems = self._formation(), len(self._desk.reading.problems)
        match = self._desk.match
        playing = [seat for seat in SEATS if seat in match.bots or seat not in match.unmanned]
        status = el(
            "span.tally", el("strong", f"{sum(map(formation.given, playing))} of {len(playing)}"), " in"
        )
        if self._live.catching_up:
            status = el("span", "Checking the relays…")
        label = f"Resolve round {self.number}" if self.number else "Start the match"
        ready = not (problems or self.box.unread)  # Otherwise the next thing to do is by the box.
        resolve = button(label, call(self._check), kind="primary" if ready else "", main=ready, once=True)
        settle = (
            bool(problems)
            and not before
            and button(f"Settle {problems:,}", call(self._page.focus, "questions"), kind="primary")
        )
        return action_bar(status, *before, settle, resolve)

    def _formation(self) -> Formation:
        match = self._desk.match
        people = [seat for seat in SEATS if seat not in match.unmanned]
        return formation_of(match, self.number, self._desk.reading.orders, people)

    def _waiting(self, formation: Formation) -> Html:
        roster, missing = formation.roster.written(isolate), self._desk.reading.missing
        partial = [seat for seat in formation.seats if seat not in missing and not formation.given(seat)]
        words: list[Child] = []
        if missing:
            words += el("strong", "Still missing: "), f"{roster.listed(missing)}. "
        if partial:
            words += el("strong", "Incomplete: "), f"{roster.listed(partial)}."
        if not words:
            return el("div.still-missing", el("p.good-text", el("strong", "Everyone is in.")))
        remind = button("Reminder", call(self._remind), icon="copy", kind="quiet", aria_label="Copy reminder")
        return el("div.still-missing", el("p", words), remind)

    def _locked_in(self, seat: int) -> bool:
        return any(each.seat == seat for each in self._desk.reading.locked_in)

    def _sources(self, seat: int) -> Iterator[Child]:
        """The lines that the order came from."""
        sources = self._desk.reading.sources[seat].values()
        for entry, line, text in dict.fromkeys((each.entry, each.line, each.text) for each in sources):
            if line:
                where = f"{self._inbox.paste_name(entry)}, line {line}"
                yield el("p.quote", el("small", where), " ", el("bdi", excerpt(text, 120)))

    def _detail(self, shown: bool) -> None:
        self._detailed = shown

    def _set(self, seat: int, part: Part, value: Value) -> None:
        self._page.announce(self._desk.do(steps.ByHand(self.number, ((seat, part, value),))))

    def _remind(self) -> None:
        formation = self._formation()
        text = posts.reminder(
            self._desk.match, [seat for seat in formation.seats if not formation.given(seat)]
        )

        def keep() -> None:  # So that it is known for the host's own when it comes back in a paste.
            self._desk.change(lambda record: record.with_sent(f"reminder:{self.number}", text))

        self._page.copy(text, keep, what="the reminder")

    def _what_if(self) -> None:
        open_board(self._desk.page, self._desk.sheet, self.number, self._desk.reading.orders)

    def _check(self) -> None:
        self._desk.reader.require()
        self._live.catch_up(self._look)

    def _look(self, caught_up: bool) -> None:
        """Once the deadline has passed, a default is only what the rules say, and needs no second look."""
        if self._desk.number != self.number:
            raise IllegalError("the match has moved on, so nothing was resolved")
        self._behind, deadline = not caught_up, self._desk.match.window(self.number).deadline
        self._desk.reader.require()
        overdue = deadline is not None and deadline <= self._page.now()
        if self._doubts() or (self._defaults() and not overdue):
            title = f"Resolve round {self.number}?" if self.number else "Start the match?"
            self._page.open_dialog(title, self._last_look)
        else:
            self._resolve(self._desk.reading.orders)

    def _doubts(self) -> list[str]:
        reading, doubts = self._desk.reading, []
        if self._behind:
            doubts.append(
                "This desk could not catch up with the relays, so it may lack orders that are locked in."
            )
        if self.box.unread:
            doubts.append("The box still holds text that has not been read.")
        if reading.problems:
            questions = plural(len(reading.problems), "question")
            doubts.append(f"{questions} not settled: what is unclear does not count.")
        if late := held(reading):
            doubts.append(f"{plural(len(late), 'late message')} not accepted.")
        return doubts

    def _defaults(self) -> list[explain.Line]:
        formation = self._formation()
        return [
            explain.Line(rule, f"{isolate(formation.roster.names[seat])}: {reason}.")
            for seat in formation.seats
            for rule, reason in defaults(formation, seat)
        ]

    def _last_look(self) -> Child:
        back = button("Go back", call(self._page.close_dialog))
        if self._desk.number != self.number:
            words = "Another tab has moved the match on, so there is nothing to resolve here."
            return [notice(words, tone="warn", role="alert"), el("div.row", back)]
        accept = call(self._accept, self._desk.reading.orders)
        resolve = button("Resolve" if self.number else "Start", accept, kind="primary", main=True, once=True)
        lines = self._defaults()
        return [
            (notice(words, tone="warn") for words in self._doubts()),
            bool(lines) and [el("p", "These defaults will apply:"), ruled_lines(lines)],
            el("div.row.dialog-actions", resolve, back),
        ]

    def _accept(self, seen: tuple[Order, ...]) -> None:
        """The dialog may have stood open for long, so the relays are asked once more."""
        doubts = self._doubts()

        def go_on(caught_up: bool) -> None:
            if caught_up and self._doubts() == doubts:
                self._resolve(seen)
            else:
                self._look(caught_up)

        self._page.close_dialog()
        if self._behind:
            self._resolve(seen)
        else:
            self._live.catch_up(go_on)

    def _resolve(self, seen: tuple[Order, ...]) -> None:
        self._page.close_dialog()
        if self._desk.reader.require().orders != seen:
            raise IllegalError("the orders have just changed; check them again")
        self._desk.do(steps.Resolve(self.number, seen))
        self._on_resolved(self.number)
