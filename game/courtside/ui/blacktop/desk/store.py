"""Matches in the browser's storage. Every change is made to a freshly read copy, so tabs cannot clash."""

import re
from collections.abc import Callable

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.blacktop.hosting.match import Match
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.scoresheet import Scoresheet
from courtside.blacktop.state import ROUNDS
from courtside.ui.page import Page

PREFIX = "match:"
OPENING, ENDING = -1, ROUNDS + 1
"""The places of the two announcements among the rounds' numbers."""

# The last text read or written under each key, with its record: every screen opens its match anew.
_known: dict[str, tuple[str, Record]] = {}


def load(page: Page, id: str) -> Record | None:
    text = page.saves.get(PREFIX + id)
    if text is None:
        _known.pop(id, None)
        return None
    if id not in _known or _known[id][0] != text:
        with at("this saved match cannot be opened"):
            _known[id] = (text, Record.from_json(fields.document(text)))
    return _known[id][1]


def _save(page: Page, id: str, record: Record) -> None:
    _known[id] = (record.to_text(), record)
    page.saves.put(PREFIX + id, _known[id][0])


def add(page: Page, record: Record) -> "Stored":
    """Under a key of its own, so nothing is ever overwritten."""
    while page.saves.get(PREFIX + (id := f"{page.rng.getrandbits(32):08x}")) is not None:
        pass
    _save(page, id, record)
    return Stored(page, id)


def file_name(title: str, ending: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()) or ["match"]) + ending


class Stored:
    def __init__(self, page: Page, id: str) -> None:
        record = load(page, id)
        if not record:
            raise InputError("this match is not saved in this browser; import its file on the Referee page")
        self.page, self.id, self.record = page, id, record
        self.foreign_drafts = 0
        """Counts the times that another tab has changed what is half typed."""

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def sheet(self) -> Scoresheet:
        return self.match.sheet

    def route(self, place: int | str | None = None) -> str:
        """By default, the route of whatever the host has to do next."""
        if place is None:
            place = self.match.open_round
        return f"desk/{self.id}/{'ending' if place in (None, ENDING) else place}"

    def refresh(self) -> None:
        """If another tab has deleted the match, this one keeps its copy and saves it with the next change."""
        record = load(self.page, self.id) or self.record
        self.foreign_drafts += record.drafts != self.record.drafts
        self.record = record

    def saves_changed(self, key: str) -> None:
        if key != PREFIX + self.id:
            return
        if key in self.page.saves.unsaved:  # Saving it later would overwrite what the other tab has saved.
            del self.page.saves.unsaved[key]
            self.page.go(add(self.page, self.record).route(), replace=True)
            self.page.say("Another tab changed this match, so your unsaved work is now a separate copy.")
        else:
            self.refresh()

    def change(self, change: Callable[[Record], Record]) -> None:
        self.refresh()
        self.record = change(self.record)
        _save(self.page, self.id, self.record)

    def do(self, step: Json, *, draft: str = "") -> None:
        """Carry out a step, and forget the `draft` that it came from."""
        self.change(lambda record: record.do(step, self.page.now()).with_draft(draft, ""))

    def keep_draft(self, name: str, text: str) -> None:
        self.change(lambda record: record.with_draft(name, text))
