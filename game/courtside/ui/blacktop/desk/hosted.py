"""A match in the store, as the desk's screens work on it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from courtside.base import fields
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.posts import scoreboard
from courtside.blacktop.hosting.record import FORMAT, Record
from courtside.blacktop.hosting.steps import Paste, Step
from courtside.blacktop.reading import Reading
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.seats import Scoreboard
from courtside.ui.blacktop.desk.reader import Reader
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Kind, Summary

T = TypeVar("T")

RULES, OPENING, ENDING, RECAP = -2, -1, ROUNDS + 1, ROUNDS + 2
"""The places, among the rounds' numbers, of the posts that belong to no round."""
_PLACES = {
    RULES: "The rules",
    OPENING: "Opening announcement",
    0: "Pre-game",
    ENDING: "Ending",
    RECAP: "The recap",
}


def place_name(place: int) -> str:
    return _PLACES.get(place, f"Round {place}")


def _describe(record: Record) -> Summary:
    number, sheet = record.match.open_round, record.match.sheet
    details = ["Sandbox"] * record.sandbox + ["Final" if number is None else place_name(number)]
    if sheet.played:
        details.append("–".join(str(sheet.state.score(team)) for team in Team))
    return Summary(sheet.title, " · ".join(details), record.log.entries[-1].at)


MATCH = Kind(
    "match",
    FORMAT.name,
    Record.from_json,
    Record.to_text,
    _describe,
    route="desk/{id}",
    salvage=Record.salvaged,
    merge=Record.restoring,
    # A step is carried out from its saved form, so only the newest one's text is still unproved.
    # A paste is flat, and may be a megabyte.
    proof=lambda record: isinstance(record.log.now.step, Paste) or fields.document(record.log.now.text),
    precious=lambda record: not record.sandbox or bool(record.keys),
    has_keys=lambda text: '"keys":{"referee":' in text.partition("\n")[0],
)


class Desk:
    """One saved match, with the page that it is open on."""

    def __init__(self, page: Page, id: str) -> None:
        self._document = page.store.open(MATCH, id)
        self.page, self.id, self.key = page, id, self._document.key
        self.reader = Reader(page, self.key, lambda: self.record)

    @staticmethod
    def add(page: Page, record: Record) -> "Desk":
        return Desk(page, page.store.add(MATCH, record).id)

    @property
    def record(self) -> Record:
        return self._document.value

    @property
    def match(self) -> HostedMatch:
        return self.record.match

    @property
    def sheet(self) -> Scoresheet:
        return self.match.sheet

    @property
    def number(self) -> int:
        """The open round's, or ENDING."""
        number = self.match.open_round
        return ENDING if number is None else number

    @property
    def reading(self) -> Reading:
        """The open round's orders."""
        return self.reader.reading

    @property
    def scoreboard(self) -> Scoreboard:
        return scoreboard(self.match, sandbox=self.record.sandbox)

    def route(self, place: int | str | None = None) -> str:
        """By default, the route of whatever the host has to do next."""
        place = self.number if place is None else place
        return f"desk/{self.id}/{'ending' if place == ENDING else place}"

    def change(self, change: Callable[[Record], Record]) -> None:
        self._document.change(change)

    def refresh(self) -> None:
        """Word of another tab's change can come late."""
        self.page.store.load(self._document)

    def do(self, step: Step) -> str:
        """Carry out a step, and give it in words."""
        self.change(lambda record: record.do(step, self.page.now()))
        return self.record.log.now.words

    def form(
        self,
        name: str,
        declared: Callable[[], Mapping[str, Field]],
        build: Callable[[Values], T],
        *,
        secret: bool = False,
    ) -> Form[T]:
        return Form(self.page, f"{self.key}:{name}", declared, build, secret=secret)

    def old_draft(self, name: str) -> str:
        """Take out what was half typed in a match of format 1, which kept that itself."""
        if text := self.record.drafts.get(name, ""):
            self.change(lambda record: record.without_draft(name))
        return text
