"""The questions and warnings that a reading raises, and the host's answers so far."""

from collections.abc import Iterable, Sequence

from courtside.base.text import plural
from courtside.blacktop.reading.inbox import Choice, Inbox
from courtside.blacktop.reading.layouts import Line
from courtside.blacktop.reading.merging.messages import Sent
from courtside.blacktop.reading.results import Notice, Problem, Settlement, Status

TAKE, DROP, SKIP = "take", "drop", "skip"
_REOPENED = "reopened"  # Overrides what an earlier round settled.
_LASTING = ("name:", "dates:", "word:")
_LONGEST_TEXT = 2000  # A Discord message's.


class Questions:
    def __init__(self, inbox: Inbox, earlier: Iterable[Inbox]) -> None:
        self._inherited = {k: v for old in earlier for k, v in old.decisions if k.startswith(_LASTING)}
        everything = self._inherited | dict(inbox.decisions)
        self.decisions = {key: answer for key, answer in everything.items() if answer != _REOPENED}
        self.problems: list[Problem] = []
        self.settled: dict[str, Settlement] = {}
        self.warnings: list[Notice] = []

    def ask(self, sent: Sent, message: str, choices: Sequence[Choice], key: str = "") -> None:
        """A problem with a message, unless the decision `key` has settled it."""
        asked = problem(sent, sent.first, message, choices)
        answer = (key, self.decisions.get(key))
        if chosen := key in self.decisions and next((c for c in choices if answer in c.decisions), None):
            self.settle(asked, chosen.label, key)
        else:
            self.problems.append(asked)

    def settle(self, asked: Problem, label: str, *keys: str) -> None:
        undo = Choice("Undo", tuple((key, _REOPENED if key in self._inherited else None) for key in keys))
        self.settled.setdefault(keys[0], Settlement(asked, label, undo))

    def hold(self, messages: Iterable[Sent], status: Status, reason: str, likely: str = DROP) -> None:
        """Keep messages out, and ask about all of them at once."""
        held = [sent for sent in messages if sent.status is None and self.decisions.get(sent.key) != TAKE]
        for sent in held:
            sent.status = status
        if held:
            them = "it" if len(held) == 1 else f"all {len(held):,}"
            choices = [for_all(f"Leave {them} out", held, DROP), for_all(f"Take {them}", held, TAKE)]
            others = "" if len(held) == 1 else f"; {plural(len(held) - 1, 'more message')} held with it"
            self.ask(held[-1], reason + others, choices if likely == DROP else choices[::-1])

    def warn(self, sent: Sent, message: str, line: Line | None = None) -> None:
        line = line or sent.first
        self.warnings.append(
            Notice(sent.key, sent.paste.id, line.number, excerpt(line.text), sent.seat, message)
        )


def problem(sent: Sent, line: Line, message: str, choices: Sequence[Choice], aside: bool = False) -> Problem:
    return Problem(
        sent.key, sent.paste.id, line.number, excerpt(line.text), sent.seat, message, tuple(choices), aside
    )


def excerpt(text: str) -> str:
    return text.strip() if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def options(key: str, answers: Iterable[tuple[str, str]]) -> list[Choice]:
    return [Choice(label, ((key, answer),)) for label, answer in answers]


def for_all(label: str, messages: Iterable[Sent], answer: str) -> Choice:
    return Choice(label, tuple((sent.key, answer) for sent in messages))


def asides_key(entry: int, seat: int | None) -> str:
    return f"{entry}:asides:{seat}"


def dismissal(problems: Iterable[Problem]) -> Choice:
    """One choice that leaves out every aside of these players in these pastes."""
    keys = dict.fromkeys(asides_key(each.entry, each.seat) for each in problems if each.aside)
    return Choice("Dismiss all", tuple((key, SKIP) for key in keys))
