"""What the reader asks of the host.

A question that is answered stays where it is, so that the next one never slides under the pointer.
"""

from collections.abc import Iterator, Sequence

from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import plural, sentence
from courtside.blacktop.hosting import steps
from courtside.blacktop.reading import SKIP, Choice, Message, Problem, Reading, Status, dismissal
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.kit.widgets import button, disclosure, panel

_AT_A_TIME = 12


def excerpt(text: str, most: int = 240) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def held(reading: Reading) -> list[Message]:
    return [message for message in reading.messages if message.status is Status.LATE]


def quote(hosted: Hosted, about: Message | Problem, sender: str = "") -> Html:
    name = excerpt(sender, 40) if about.seat is None else hosted.sheet.roster.names[about.seat]
    where = el("small", name and [el("bdi", name), " · "], f"line {about.line}")
    return el("p.quote", where, " ", el("bdi", excerpt(about.text)))


def _identity(item: Problem) -> object:
    """Lines that one answer settles, such as all those under an unknown name, are one question."""
    return item.choices[-1].decisions[:3] if item.choices else (item.key, item.line, item.message)


class Questions:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._shown: dict[object, Problem] = {}
        self._pastes = 0

    def view(self) -> Child:
        hosted, current = self._hosted, self._current()
        inbox = hosted.match.window(hosted.number).inbox
        entries = {paste.id for paste in inbox.pastes}
        if len(entries) != self._pastes and not self._shown.keys() & current.keys():
            self._shown.clear()
        self._pastes = len(entries)
        self._shown = {key: item for key, item in self._shown.items() if item.entry in entries}
        for aside in (False, True):
            waiting = [
                (key, item) for key, item in current.items() if self._shown.get(key, item).aside == aside
            ]
            self._shown |= {key: item for key, item in waiting[:_AT_A_TIME] if key not in self._shown}
        if not self._shown:
            return None
        decisions, rows = dict(inbox.decisions), dict[bool, list[Html]]({False: [], True: []})
        for key, item in self._shown.items():
            rows[item.aside].append(self._row(current.get(key, item), key in current, decisions))
        left, unseen = hosted.reader.digest.problems, len(current.keys() - self._shown.keys())
        return panel(
            f"To settle: {left:,}" if left else "Worth a look" if current else "All settled",
            bool(rows[False]) and el("ul.questions", rows[False]),
            bool(rows[True]) and self._asides(rows[True]),
            bool(unseen) and el("p.muted", "More will come up as you settle these."),
            not current and el("div.row", button("Hide", call(self._hide), kind="quiet")),
            cls="attention" if current else "",
            id="questions",
        )

    def _current(self) -> dict[object, Problem]:
        """The problems, and then the warnings, of which one about a late message can be answered too."""
        reading = self._hosted.reading
        late = {message.key: message.choices for message in held(reading)}
        warnings = (
            Problem(
                each.key, each.entry, each.line, each.text, each.seat, each.message, late.get(each.key, ())
            )
            for each in reading.warnings
        )
        current: dict[object, Problem] = {}
        for item in (*reading.problems, *warnings):
            current.setdefault(_identity(item), item)
        return current

    def _asides(self, rows: list[Html]) -> Html:
        problems, roster = self._hosted.reading.problems, self._hosted.sheet.roster.written(isolate)
        seats = sorted({item.seat for item in self._shown.values() if item.aside and item.seat is not None})
        summary = f"{plural(len(rows), 'other line')} from {roster.listed(seats)}"
        choice = dismissal(problems)
        may_be_orders = any(each.aside and each.choices[0].decisions[0][1] != SKIP for each in problems)
        dismiss = button(
            "Dismiss all", call(self._dismiss, self._hosted.number), once=True, disabled=not choice.decisions
        )
        return el(
            "div.asides",
            el("div.row.spread", el("p.muted", "These players have a whole order, which stands."), dismiss),
            disclosure("asides", summary, el("ul.questions", rows), open=may_be_orders),
        )

    def _row(self, item: Problem, is_open: bool, decisions: dict[str, str]) -> Html:
        answers = (c for c in item.choices if all(decisions.get(key) == value for key, value in c.decisions))
        chosen = next(answers, None)
        is_open = is_open and not chosen  # The worker may not have caught up with the answer.
        words = el("p", el("strong", sentence(item.message)))
        choices = bool(item.choices) and el("div.row", self._buttons(item.choices, is_open, chosen))
        return el("li", quote(self._hosted, item), words, choices, cls="" if is_open else "answered")

    def _buttons(self, choices: Sequence[Choice], is_open: bool, chosen: Choice | None) -> Iterator[Html]:
        for choice in choices:
            yield button(
                choice.label,
                call(self._choose, self._hosted.number, choice, chosen),
                aria_pressed=choice is chosen if chosen else None,
                disabled=not (is_open or chosen),
                once=True,
            )

    def _choose(self, number: int, choice: Choice, instead_of: Choice | None) -> None:
        if choice != instead_of:
            forgotten = dict.fromkeys(dict(instead_of.decisions if instead_of else ()))
            decisions = tuple((forgotten | dict(choice.decisions)).items())
            self._hosted.do(steps.Choose.of(number, Choice(choice.label, decisions)))
            self._page.announce(
                f"{choice.label}. {self._hosted.reader.digest.problems or 'Nothing'} left to settle."
            )

    def _dismiss(self, number: int) -> None:
        self._choose(number, dismissal(self._hosted.reading.problems), None)
        self._page.focus("questions")  # The button is now disabled.

    def _hide(self) -> None:
        self._shown.clear()
        self._page.focus("orders")
