"""The open round: orders come in, the host checks them, and resolves."""

from collections.abc import Callable, Iterator

from courtside.base import links
from courtside.base.errors import IllegalError
from courtside.base.text import plural
from courtside.blacktop import explain
from courtside.blacktop.hosting import reports, steps
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.orders import Order
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.script import Script, write_script
from courtside.blacktop.state import SEATS, Team
from courtside.ui.blacktop.desk.frame import columns, open_fork
from courtside.ui.blacktop.desk.inbox import InboxPanel, excerpt, held
from courtside.ui.blacktop.desk.order_board import OrderBoard, Slate
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.desk.store import OPENING, Stored
from courtside.ui.blacktop.desk.times import Times
from courtside.ui.blacktop.playback import ruled_lines
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import action_bar, button, guide, notice, panel

_GUIDE = (
    "Paste what the players sent, or drag each one on the court and pick an action.",
    "Settle anything unclear. A dashed part in the list is a default.",
    "Resolve, then copy one public message and eight private ones.",
)


class Orders:
    def __init__(self, stored: Stored, on_resolved: Callable[[int], None]) -> None:
        self._stored, self._page, self._on_resolved = stored, stored.page, on_resolved
        self._inbox, self._outbox, self._times = InboxPanel(stored), Outbox(stored), Times(stored)
        self._board = OrderBoard(stored.page, self._set)

    @property
    def _slate(self) -> Slate:
        return Slate.of(self._stored.sheet, self._inbox.number, self._inbox.reading.orders)

    def view(self) -> Child:
        number, slate, reading = self._inbox.number, self._slate, self._inbox.reading
        missing = reading.missing
        waiting = bool(missing) and el(
            "div.still-missing",
            el(
                "p",
                el("strong", "Still missing: "),
                "everyone" if len(missing) == len(SEATS) else slate.roster.listed(missing),
            ),
            button("Copy reminder", call(self._remind), icon="copy", kind="quiet"),
        )
        work = [
            guide(self._page, "desk", "How a round goes", _GUIDE),
            self._reminders(),
            not number and self._outbox.view(OPENING),
            self._inbox.box(self._times.view()),
            self._inbox.questions(),
            panel(
                "Check the orders" if number else "Check the starts",
                waiting,
                self._board.rows(slate, self._sources),
                id="orders",
            ),
            self._inbox.pastes(),
            self._experiments(),
        ]
        return columns(self._board.court(slate), [work, self._bar()])

    def _bar(self) -> Html:
        number, reading = self._inbox.number, self._inbox.reading
        complete = sum(bool(order.move and (order.action or not number)) for order in reading.orders)
        status = [el("strong", f"{complete} of {len(SEATS)}"), " complete"]
        label, check = f"Resolve round {number}" if number else "Start the match", call(self._check, number)
        if self._inbox.draft.strip():  # Reading it comes first, and that button is by the box.
            return action_bar(status, button(label, check))
        if reading.problems:
            settle = button(
                f"Settle {len(reading.problems)}", call(self._page.focus, "questions"), kind="primary"
            )
            return action_bar(status, settle, button(label, check))
        return action_bar(status, button(label, check, icon="play", kind="primary"))

    def _reminders(self) -> Iterator[Child]:
        stored, last = self._stored, self._inbox.number - 1
        if f"{last + 1}:public" in stored.record.sent:
            yield notice(
                "You have already copied this round's result. Any message that changes will be marked.",
                tone="warn",
            )
        if (
            last >= 0
            and not stored.record.sandbox
            and any(key.startswith(f"{last}:") for key in stored.record.sent)
        ):
            unsent = [report for report in self._outbox.waiting(last) if report.key not in stored.record.sent]
            if unsent:
                words = el("p", f"{plural(len(unsent), 'message')} from {round_name(last)} not copied yet.")
                back = el("a.button.quiet", "Show", href=f"#/{stored.route(last)}")
                yield notice(el("div.row.spread", words, back), tone="warn")

    def _sources(self, seat: int) -> Iterator[Child]:
        parts: dict[tuple[int, int, str], list[str]] = {}
        for part, source in self._inbox.reading.sources[seat].items():
            if source.line:
                parts.setdefault((source.entry, source.line, source.text), []).append(part)
        whole = len(parts) == 1 and len(*parts.values()) == len(self._inbox.reading.sources[seat])
        for (entry, line, text), names in parts.items():
            where = f"{self._inbox.paste_name(entry)}, line {line}"
            label = where if whole else f"{' and '.join(names).capitalize()}: {where}"
            yield el("p.quote", el("small", label), " ", el("bdi", excerpt(text, 120)))

    def _experiments(self) -> Html:
        sandbox = self._stored.record.sandbox
        return el(
            "div.row",
            sandbox and button("Fill missing orders with bots", call(self._fill), icon="hint"),
            button("Try a what-if", call(self._fork), icon="fork", kind="quiet"),
            self._stored.match.started
            and button("Simulate from here", call(self._simulate), icon="forward", kind="quiet"),
        )

    def _set(self, seat: int, part: Part, value: Value) -> None:
        self._stored.do(steps.by_hand(self._inbox.number, [(seat, part, value)]))
        self._page.announce(self._stored.record.log[-1].done.words)

    def _remind(self) -> None:
        text = reports.reminder(self._stored.match, self._inbox.reading.missing)
        # Kept, so that it is known for the host's own when it comes back in a paste.
        key = f"reminder:{self._inbox.number}"
        self._page.copy(text, lambda: self._stored.change(lambda record: record.with_sent(key, text)))

    def _fork(self) -> None:
        open_fork(self._stored, self._stored.record, self._inbox.number)

    def _script(self, *rounds: tuple[Order, ...]) -> Script:
        sheet = self._stored.sheet
        return Script(sheet.roster, sheet.rules, sheet.state, rounds)

    def _simulate(self) -> None:
        self._page.go(f"lab/simulate/{links.pack(write_script(self._script(self._inbox.reading.orders)))}")

    def _fill(self) -> None:
        from courtside.blacktop import bots  # Large, and never needed for a real match.

        given, seed = self._inbox.reading.orders, self._page.rng.getrandbits(32)
        if self._stored.match.started:
            filled = bots.fill_orders(self._script(), given, "strong", seed)
        else:
            picks = {seat: given[seat].move for seat in SEATS}
            starts = [bots.team_starts("strong", team, seed, picks) for team in Team]
            filled = tuple(Order(move=start) for team in starts for start in team.values())
        step = steps.whole_orders(self._inbox.number, filled, given)
        if not step["parts"]:
            raise IllegalError("no order is missing")
        self._stored.do(step)
        self._page.say("The bots have filled in what was missing.")

    def _check(self, number: int) -> None:
        self._stored.refresh()
        if any(self._doubts()):
            self._page.open_dialog(
                f"Resolve round {number}?" if number else "Start the match?", self._last_look
            )
        else:
            self._resolve(number, self._inbox.reading.orders)

    def _doubts(self) -> list[Child]:
        reading, slate = self._inbox.reading, self._slate
        deadline = self._stored.match.window(self._inbox.number).deadline
        warnings = (
            self._inbox.draft.strip() and "The box still holds text that has not been read.",
            reading.problems
            and f"{plural(len(reading.problems), 'line')} not settled: an unclear part counts as missing.",
            (late := held(reading)) and f"{plural(len(late), 'late message')} not accepted.",
            deadline
            and deadline > self._page.now()
            and "The deadline has not passed, so orders may still change.",
        )
        defaults = [
            explain.Line(rule, f"{slate.roster.names[seat]}: {reason}.")
            for seat in SEATS
            for rule, reason in slate.defaults(seat)
        ]
        return [
            *(notice(words, tone="warn") for words in warnings if isinstance(words, str) and words),
            bool(defaults)
            and [el("p", "These defaults will apply:"), el("div.defaults", ruled_lines(defaults))],
        ]

    def _last_look(self) -> Child:
        accept = call(self._resolve, self._inbox.number, self._inbox.reading.orders)
        label = "Resolve" if self._inbox.number else "Start"
        buttons = (button(label, accept, kind="primary"), button("Go back", call(self._page.close_dialog)))
        return [self._doubts(), el("div.row.dialog-actions", buttons)]

    def _resolve(self, number: int, seen: tuple[Order, ...]) -> None:
        self._page.close_dialog()
        self._stored.refresh()
        if number == self._stored.match.open_round and self._inbox.reading.orders != seen:
            raise IllegalError("another tab has just changed the orders; check them again")
        self._stored.do(steps.resolve(number, seen))
        self._on_resolved(number)
