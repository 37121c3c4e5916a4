"""The questions and warnings that a reading raises, and the host's answers so far."""

from collections.abc import Iterable, Sequence

from courtside.blacktop.reading.arrivals import Arrival
from courtside.blacktop.reading.inbox import Choice, Inbox
from courtside.blacktop.reading.posts import Line
from courtside.blacktop.reading.results import Notice, Problem, Settlement

TAKE, DROP = "take", "drop"
_REOPENED = "reopened"  # Overrides what an earlier round settled.
_LASTING = ("name:", "dates:")
_LONGEST_TEXT = 2000  # A Discord message's.


class Ledger:
    def __init__(self, inbox: Inbox, earlier: Iterable[Inbox]) -> None:
        self._inherited = {k: v for old in earlier for k, v in old.decisions if k.startswith(_LASTING)}
        everything = self._inherited | dict(inbox.decisions)
        self.decisions = {key: answer for key, answer in everything.items() if answer != _REOPENED}
        self.problems: list[Problem] = []
        self.settled: dict[str, Settlement] = {}
        self.warnings: list[Notice] = []

    def question(
        self, arrival: Arrival, line: Line, message: str, key: str, choices: Sequence[Choice]
    ) -> Problem | None:
        """The problem, unless the decision `key` has settled it."""
        place = (arrival.key, arrival.paste.id, line.number, excerpt(line.text))
        problem = Problem(*place, arrival.seat, message, tuple(choices))
        answer = self.decisions.get(key)
        chosen = answer and next((choice for choice in choices if (key, answer) in choice.decisions), None)
        if not chosen:
            return problem
        if key not in self.settled:
            undo = Choice("Undo", ((key, _REOPENED if key in self._inherited else None),))
            self.settled[key] = Settlement(problem, chosen.label, undo)
        return None

    def ask(self, arrival: Arrival, line: Line, message: str, key: str, choices: Sequence[Choice]) -> None:
        if problem := self.question(arrival, line, message, key, choices):
            self.problems.append(problem)

    def warn(self, arrival: Arrival, line: Line, message: str) -> None:
        place = (arrival.key, arrival.paste.id, line.number, excerpt(line.text))
        self.warnings.append(Notice(*place, arrival.seat, message))


def excerpt(text: str) -> str:
    return text.strip() if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def options(key: str, answers: Iterable[tuple[str, str]]) -> list[Choice]:
    return [Choice(label, ((key, answer),)) for label, answer in answers]


def for_all(label: str, arrivals: Iterable[Arrival], answer: str | None) -> Choice:
    return Choice(label, tuple((arrival.key, answer) for arrival in arrivals))
