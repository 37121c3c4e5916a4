"""All of a round's questions on one screen: a row for each player, with their words beside their order.

A question that is answered stays where it is, so that the next one never slides under the pointer.
"""

from collections.abc import Iterator

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural, sentence
from courtside.blacktop.hosting import steps
from courtside.blacktop.reading import Choice, Problem, Reading, Receipt, Source, Status
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.kit.widgets import button, icon_button, panel

_MOST_ROWS = 16


def excerpt(text: str, most: int = 240) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def held(reading: Reading) -> list[Receipt]:
    return [message for message in reading.messages if message.status is Status.LATE]


def _identity(question: Problem) -> str:
    """The decision that answers it."""
    return question.choices[-1].decisions[0][0] if question.choices else f"{question.key}:{question.line}"


class Questions:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._answered: dict[str, Problem] = {}
        self._unfolded: set[str] = set()  # The rows that show their other answers too.
        self._entries = 0  # How many pastes there were then. With the next one, the answered rows go.

    def view(self) -> Child:
        reading, inbox = self._desk.reading, self._desk.match.window(self._desk.number).inbox
        decisions, current = dict(inbox.decisions), self._current()
        answered = self._answered if self._entries == len(inbox.pastes) else {}
        shown = {key: each for key, each in answered.items() if _answer(each, decisions)} | current
        if not shown:
            return None
        rows = sorted(
            shown.items(),
            key=lambda row: (row[1].seat is not None, row[1].seat or 0, row[1].entry, row[1].line),
        )
        likely = sum(question.chosen for question in reading.problems)
        if likely:
            label = "Accept" + (
                " all" * (likely > 1) if likely == len(reading.problems) else f" the {likely} marked"
            )
            action = button(
                label,
                call(self._accept_all, self._desk.number, reading.accept_all),
                kind="primary",
                main=True,
                once=True,
            )
        else:
            action = button("Hide", call(self._hide), kind="quiet", once=True, disabled=bool(current))
        return panel(
            f"To settle: {len(reading.problems)}"
            if reading.problems
            else "Worth a look"
            if current
            else "All settled",
            el("ul.questions.asked", (self._row(each, key in current, decisions) for key, each in rows)),
            len(reading.problems) > _MOST_ROWS and el("p.muted", "More will come up as you settle these."),
            actions=action if likely or not current else None,
            cls="attention" if current else "",
            id="questions",
        )

    def _current(self) -> dict[str, Problem]:
        """The questions, and then the warnings, of which one about a late order can be answered too."""
        reading = self._desk.reading
        late = {message.key: message.choices for message in held(reading)}
        questions = sorted(reading.problems, key=lambda question: question.seat is None)[:_MOST_ROWS]
        questions += (
            Problem(
                each.key, each.entry, each.line, each.text, each.seat, each.message, late.get(each.key, ())
            )
            for each in reading.warnings[-_MOST_ROWS:]
        )
        return {_identity(question): question for question in questions}

    def _row(self, question: Problem, is_open: bool, decisions: dict[str, str]) -> Html:
        answer = _answer(question, decisions)  # The worker may not have caught up with it.
        who = question.seat is not None and player_tag(self._desk.sheet.roster, question.seat)
        said = question.said or (Source(question.entry, question.line, question.text),)
        words = (el("p.quote", el("bdi", excerpt(self._unsigned(question, each.text)))) for each in said)
        # Where the words are only talk, they say all that there is to say.
        why = not question.chosen and el("p.why-asked", sentence(question.message))
        return el(
            "li",
            el("div.asked-who", who),
            el("div.asked-words", words, why),
            el("div.asked-answers", self._buttons(question, answer)),
            cls="answered" * bool(answer or not is_open)
            + " asked-likely" * self._is_folded(question, answer),
        )

    def _unsigned(self, question: Problem, text: str) -> str:
        names = self._desk.sheet.roster.names
        return text if question.seat is None else text.removeprefix(f"{names[question.seat]}: ")

    def _is_folded(self, question: Problem, answer: Choice | None) -> bool:
        return (
            question.chosen
            and _identity(question) not in self._unfolded
            and answer in (None, question.choices[0])
        )

    def _buttons(self, question: Problem, answer: Choice | None) -> Iterator[Html]:
        is_folded = self._is_folded(question, answer)
        for choice in question.choices[:1] if is_folded else question.choices:
            is_likely = question.chosen and not answer and choice is question.choices[0]
            yield button(
                choice.label,
                call(self._choose, self._desk.number, question, choice, answer),
                icon="check" if is_likely or choice is answer else "",
                aria_pressed=choice is answer if answer else None,
                data_likely=is_likely or None,
                once=True,
            )
        if is_folded:
            yield icon_button("next", "Other answers", call(self._unfold, _identity(question)), once=True)

    def _unfold(self, key: str) -> None:
        self._unfolded.add(key)

    def _choose(self, number: int, question: Problem, choice: Choice, instead_of: Choice | None) -> None:
        if choice != instead_of:
            forgotten = dict.fromkeys(dict(instead_of.decisions if instead_of else ()))
            self._do(
                number, Choice(choice.label, tuple((forgotten | dict(choice.decisions)).items())), [question]
            )

    def _accept_all(self, number: int, choice: Choice) -> None:
        self._do(number, choice, [question for question in self._desk.reading.problems if question.chosen])
        self._page.focus("questions")

    def _do(self, number: int, choice: Choice, questions: list[Problem]) -> None:
        self._desk.do(steps.Choose.of(number, choice))
        pastes = len(self._desk.match.window(number).inbox.pastes)
        kept = self._answered if pastes == self._entries else {}
        self._answered, self._entries = kept | {_identity(each): each for each in questions}, pastes
        left = len(self._desk.reading.problems)
        self._page.announce(
            f"{choice.label}. {plural(left, 'question') if left else 'Nothing'} left to settle."
        )

    def _hide(self) -> None:
        self._answered = {}
        self._page.focus("orders")


def _answer(question: Problem, decisions: dict[str, str]) -> Choice | None:
    return next(
        (c for c in question.choices if all(decisions.get(key) == value for key, value in c.decisions)), None
    )
