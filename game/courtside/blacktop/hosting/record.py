"""A saved match: a log of steps with the results that each published, and a cursor that undo moves."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from courtside.base import errors, fields
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.applying import read_times
from courtside.blacktop.hosting.match import LONGEST_TITLE, Match, Window
from courtside.blacktop.rules.state import ROUNDS

FORMAT, _VERSION = "courtside-match", 2
MOST_STEPS = 5000
"""Each step keeps the match as it then was, so a log without a limit could exhaust the memory."""


class Entry(NamedTuple):
    """A step as it is saved, and what it did. `differs` lists results that are not those once published."""

    text: str
    kind: str
    at: int
    done: steps.Done
    differs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Record:
    """The first `cursor` entries are in force.

    `drafts`, `sent` (the text of each copied message, by its key) and `undone` (the times of rounds that were
    open before an undo) are outside the log: undo takes back neither typing, nor what players were told.
    """

    log: tuple[Entry, ...]
    cursor: int
    sandbox: bool = False
    drafts: Mapping[str, str] = field(default_factory=dict)
    sent: Mapping[str, str] = field(default_factory=dict)
    undone: Mapping[int, Window] = field(default_factory=dict)

    @staticmethod
    def new(match: Match, at: float, *, sandbox: bool = False) -> "Record":
        return Record((_perform(None, steps.create(match), at),), 1, sandbox)

    @property
    def match(self) -> Match:
        return self.log[self.cursor - 1].done.match

    @property
    def undoable(self) -> Entry | None:
        return self.log[self.cursor - 1] if self.cursor > 1 else None

    @property
    def redoable(self) -> Entry | None:
        return self.log[self.cursor] if self.cursor < len(self.log) else None

    @property
    def differences(self) -> list[str]:
        """Results that replaying the log did not give as they were published."""
        return list(dict.fromkeys(name for entry in self.log[: self.cursor] for name in entry.differs))

    def do(self, step: Json, at: float) -> "Record":
        _check_length(self.cursor + 1)
        undone, number = self._undone(), self.match.open_round
        if step["step"] == "resolve" and number is not None and number + 1 in undone:
            step = step | {"next": self._kept(number, undone.pop(number + 1), at)}
        entry = _perform(self.match, step, at)
        return replace(self, log=(*self.log[: self.cursor], entry), cursor=self.cursor + 1, undone=undone)

    def _undone(self) -> dict[int, Window]:
        """With the rounds that a redo would open, since a new step drops what could be redone."""
        ahead = self.log[-1].done.match
        return dict(self.undone) | {
            number: Window(opened=window.opened, deadline=window.deadline)
            for number, window in ahead.windows.items()
            if 0 < number <= ROUNDS and not self.match.resolved(number - 1)
        }

    def _kept(self, number: int, window: Window, now: float) -> Json:
        """The times that the round after `number` keeps. A deadline that nobody was told starts afresh."""
        told = any(key.startswith(f"{number}:") for key in self.sent)
        if self.match.round_length and not told:
            return {"opened": window.opened and min(window.opened, int(now))}
        return _times(window)

    def undo(self) -> "Record":
        if not self.undoable:
            raise IllegalError("there is nothing to undo")
        return replace(self, cursor=self.cursor - 1)

    def redo(self) -> "Record":
        if not self.redoable:
            raise IllegalError("there is nothing to redo")
        return replace(self, cursor=self.cursor + 1)

    def with_draft(self, name: str, text: str) -> "Record":
        return replace(self, drafts=_with(self.drafts, name, text))

    def with_sent(self, key: str, text: str) -> "Record":
        """Empty text takes the mark off."""
        return replace(self, sent=_with(self.sent, key, text))

    def fork(self, number: int, at: float) -> "Record":
        """A sandbox in which round `number` is open, holding the orders that it has here."""
        match = self.match
        orders = match.orders_of(number) if match.resolved(number) else match.read(self.sent.values()).orders
        sheet = match.sheet.up_to(number - 1) if number else replace(match.sheet.up_to(0), adjustments=())
        title = f"What if: {sheet.title.removeprefix('What if: ')}"[:LONGEST_TITLE]
        fork = Record.new(
            replace(match, sheet=replace(sheet, title=title), started=number > 0, bots=frozenset()),
            at,
            sandbox=True,
        )
        return fork.do(steps.whole_orders(number, orders), at)

    def to_text(self) -> str:
        """JSON with a step on each line. Steps keep their text, so even a long log saves quickly."""
        head = {"format": FORMAT, "version": _VERSION, "sandbox": self.sandbox, "cursor": self.cursor}
        undone = {number: _times(window) for number, window in self.undone.items()}
        rest = _dumps(head | {"drafts": self.drafts, "sent": self.sent, "undone": undone})
        log = ",\n".join(entry.text for entry in self.log)
        return f'{rest[:-1]},"log":[\n{log}\n]}}\n'

    @staticmethod
    def from_json(value: object) -> "Record":
        """Version 1 is version 2 without bots, a round length and `undone`, each of which may be left out."""
        data = fields.mapping(value, "a saved match")
        fields.format_version(data, FORMAT, _VERSION)
        log = tuple(_entries(data.get("log")))
        return Record(
            log,
            fields.count(data.get("cursor"), "the log's cursor", least=1, most=len(log)),
            fields.flag(data.get("sandbox"), "sandbox"),
            _texts(data.get("drafts"), "drafts"),
            _texts(data.get("sent"), "sent"),
            {
                fields.count(number, "an undone round"): read_times(fields.mapping(times, "an undone round"))
                for number, times in fields.mapping(data.get("undone", {}), "undone").items()
            },
        )

    @staticmethod
    def salvaged(value: object) -> "Record":
        """A damaged match as far as its log is sound, with as much of the rest as can be read."""
        data, log = fields.mapping(value, "a saved match"), []
        fields.format_version(data, FORMAT, _VERSION)
        with suppress(InputError):
            for entry in _entries(data.get("log")):
                log.append(entry)
        if not log:
            raise InputError("its log is damaged from the start")
        record = Record(tuple(log), len(log), data.get("sandbox") is True)
        with suppress(InputError):
            record = replace(record, cursor=fields.count(data.get("cursor"), "the cursor", 1, len(log)))
        with suppress(InputError):
            record = replace(record, sent=_texts(data.get("sent"), "sent"))
        return record


def _check_length(length: int) -> None:
    if length > MOST_STEPS:
        raise InputError(f"a match's log can have at most {MOST_STEPS:,} steps")


def _entries(log: object) -> Iterator[Entry]:
    match, saved = None, fields.sequence(log, "the log")
    _check_length(len(saved))
    for number, step in enumerate(saved, 1):
        with errors.at(f"step {number} of the log"):
            entry = _load(match, fields.mapping(step, "a step"))
        match = entry.done.match
        yield entry


def _times(window: Window) -> Json:
    return {"opened": window.opened, "deadline": window.deadline}


def _dumps(value: object) -> str:
    """Half a character, which a clipboard can hold but a file cannot, becomes a question mark."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


def _with(texts: Mapping[str, str], key: str, text: str) -> dict[str, str]:
    return {name: kept for name, kept in {**texts, key: text}.items() if kept}


def _texts(value: object, what: str) -> dict[str, str]:
    return {key: fields.string(text, what) for key, text in fields.mapping(value, what).items()}


def _results(match: Match | None) -> Json:
    if not match or not match.started:
        return {}
    results: Json = {
        f"round {number}": {
            "rack": state.rack,
            "players": [[p.location, p.balls, p.points, p.garnets] for p in state.players],
        }
        for number, state in match.sheet.standings.items()
    }
    if awards := match.sheet.awards:
        tokens = [list(pair) for pair in awards.tokens.items()]
        results["the awards"] = {"tokens": tokens, "candidates": list(awards.candidates)}
    return results


def _published(before: Match | None, after: Match) -> Json:
    """The results that a step brought about or changed."""
    if before and before.sheet is after.sheet:
        return {}
    known = _results(before)
    return {name: result for name, result in _results(after).items() if known.get(name) != result}


def _perform(match: Match | None, step: Json, at: float) -> Entry:
    text = _dumps({"step": step["step"], "at": int(at)} | step)
    saved = json.loads(text)
    done = steps.apply(match, saved)
    if published := _published(match, done.match):
        text = _dumps(saved | {"published": published})
    return Entry(text, saved["step"], int(at), done)


def _load(match: Match | None, step: Json) -> Entry:
    done = steps.apply(match, step)
    then, now = fields.mapping(step.get("published", {}), "published"), _published(match, done.match)
    differs = tuple(name for name in then | now if then.get(name) != now.get(name))
    return Entry(_dumps(step), step["step"], int(step["at"]), done, differs)
