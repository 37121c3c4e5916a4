"""A saved match: a log of steps, each with the results that it published."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any, NamedTuple

from courtside.base import errors
from courtside.base.codec import Format, Time, decode, dumps, encode
from courtside.base.errors import InputError, NewerError
from courtside.base.fields import Json, mapping
from courtside.base.undo import Log
from courtside.blacktop.hosting.ledger import Keys, Ledger
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.steps import Create, Resolve, Step, Times
from courtside.blacktop.rules.state import ROUNDS

MOST_STEPS = 5000
"""Each step keeps the match as it then was, so a log without a limit could exhaust the memory."""


class Entry(NamedTuple):
    """A step, its line in the file, and what it did. `differs` lists results that are not those once published."""

    step: Create | Step
    at: int
    text: str
    match: HostedMatch
    words: str
    round: int | None
    differs: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Line:
    """What a line of the log holds beside its step."""

    step: Create | Step
    at: Time
    published: Json = field(default_factory=dict)


@dataclass(frozen=True)
class _File:
    """The lines of `log` are read one at a time, so that a damaged match opens as far as it is sound."""

    log: tuple[Any, ...]
    cursor: int
    sandbox: bool = False
    drafts: Mapping[str, str] = field(default_factory=dict)
    sent: Mapping[str, str] = field(default_factory=dict)
    undone: Mapping[str, Times] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    keys: Keys | None = None


def _typed_steps(data: Json) -> Json:
    """From version 2. Whatever is damaged is passed on as it is, for the codec to name."""

    def typed(step: Json) -> Json:
        match step:
            case {"step": "create"}:  # The step includes its time, so a rematch hashes to another id.
                return step | {"id": sha256(dumps(step).encode()).hexdigest()[:16]}
            case {"step": "adjust"}:
                return step | {"adjustment": step}
            case {"step": "resolve", "next": dict(times)}:
                return step | {"restart": "deadline" not in times}
            case {"step": "correct", "orders": list(pairs)}:
                with suppress(TypeError, ValueError):
                    return step | {"orders": {str(seat): order for seat, order in pairs}}
        return step

    def with_step(step: object) -> object:
        if not isinstance(step, dict):
            return step
        line = {key: step[key] for key in ("at", "published") if key in step}
        return line | {"step": typed(step)}

    return data | {"log": list(map(with_step, data["log"]))} if isinstance(data.get("log"), list) else data


# Version 1 is version 2 without bots, a round length and `undone`, each of which may be left out.
FORMAT = Format("courtside-match", _File, (dict, _typed_steps))


@dataclass(frozen=True, slots=True)
class Record:
    """Undo takes back nothing outside the `log`, least of all what the players were told.

    `sent` has the text of each post that went out, by its key. `undone` has the times of rounds that were open
    before an undo. `drafts` is what was half typed in a match of version 1, until a form takes it over.
    A desk that has gone live has `keys`.
    """

    log: Log[Entry]
    sandbox: bool = False
    drafts: Mapping[str, str] = field(default_factory=dict)
    sent: Mapping[str, str] = field(default_factory=dict)
    undone: Mapping[str, Times] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    keys: Keys | None = None

    @staticmethod
    def new(match: HostedMatch, at: float, *, sandbox: bool = False) -> "Record":
        return Record(Log((_perform(None, Create.of(match), at),)), sandbox)

    @property
    def match(self) -> HostedMatch:
        return self.log.now.match

    @property
    def differences(self) -> list[str]:
        """Results that replaying the log did not give as they were published."""
        in_force = self.log.entries[: self.log.cursor]
        return list(dict.fromkeys(name for entry in in_force for name in entry.differs))

    def do(self, step: Step, at: float) -> "Record":
        _check_length(self.log.cursor + 1)
        undone = self._undone()
        if isinstance(step, Resolve) and (times := undone.pop(str(step.round + 1), None)):
            step = self._keeping(step, times, int(at))
        return replace(self, log=self.log.add(_perform(self.match, step, at)), undone=undone)

    def _undone(self) -> dict[str, Times]:
        """With the rounds that a redo would open, since a new step drops what could be redone."""
        return dict(self.undone) | {
            str(number): Times(window.opened, window.deadline)
            for number, window in self.log.entries[-1].match.windows.items()
            if 0 < number <= ROUNDS and not self.match.resolved(number - 1)
        }

    def _keeping(self, step: Resolve, times: Times, now: int) -> Resolve:
        """The next round keeps its times, but a deadline that nobody was told starts afresh."""
        told = any(key.startswith(f"{step.round}:") for key in self.sent)
        if self.match.round_length and not told:
            return replace(step, next=Times(times.opened and min(times.opened, now)), restart=True)
        return replace(step, next=times)

    def undo(self) -> "Record":
        return replace(self, log=self.log.undo())

    def redo(self) -> "Record":
        return replace(self, log=self.log.redo())

    def restoring(self, copy: "Record") -> "Record":
        """Another copy's log, with all that no undo takes back: it drops no order, and revives no link."""
        if not self.keys or (copy.keys and copy.keys.referee != self.keys.referee):
            return copy
        ledger, people = self.ledger, dict(self.keys.people)
        for person, key in copy.keys.people.items() if copy.keys else ():
            if person not in people or copy.ledger[person].link > ledger[person].link:
                people[person] = key
            ledger = ledger.with_account(person, ledger[person].merged(copy.ledger[person]))
        return replace(copy, ledger=ledger, keys=replace(self.keys, people=people))

    def without_draft(self, name: str) -> "Record":
        return replace(self, drafts=_with(self.drafts, name, ""))

    def with_sent(self, key: str, text: str) -> "Record":
        """Empty text takes the mark off."""
        return replace(self, sent=_with(self.sent, key, text))

    def to_text(self) -> str:
        """JSON with a step on each line. Steps keep their text, so even a long log saves quickly."""
        rest = self.sandbox, self.drafts, self.sent, self.undone, self.ledger, self.keys
        head = FORMAT.write(_File((), self.log.cursor, *rest))
        del head["log"]
        if not self.ledger.accounts:
            del head["ledger"]
        if not self.keys:
            del head["keys"]
        lines = ",\n".join(entry.text for entry in self.log.entries)
        return f'{dumps(head)[:-1]},"log":[\n{lines}\n]}}\n'

    @staticmethod
    def from_json(value: object) -> "Record":
        file = FORMAT.read(value)
        log = Log(tuple(_entries(file.log)), file.cursor)
        return Record(log, file.sandbox, file.drafts, file.sent, file.undone, file.ledger, file.keys)

    @staticmethod
    def salvaged(value: object) -> "Record":
        """A damaged match as far as its log is sound, with as much of the rest as can be read."""
        data, entries = mapping(value, "a saved match"), []
        bare = {key: data.get(key) for key in ("format", "version", "log")} | {"cursor": 1}
        try:
            for entry in _entries(FORMAT.read(bare).log):
                entries.append(entry)
        except InputError as error:
            if isinstance(error, NewerError):
                raise
        if not entries:
            raise InputError("its log is damaged from the start")
        record = Record(Log(tuple(entries), len(entries)), data.get("sandbox") is True)
        with suppress(InputError):
            record = replace(record, log=Log(tuple(entries), decode(int, data.get("cursor"), "cursor")))
        with suppress(InputError):
            record = replace(record, sent=decode(dict[str, str], data.get("sent"), "sent"))
        with suppress(InputError):
            record = replace(record, ledger=decode(Ledger, data.get("ledger"), "ledger"))
        with suppress(InputError):
            record = replace(record, keys=decode(Keys, data.get("keys"), "keys"))
        return record


def _check_length(length: int) -> None:
    if length > MOST_STEPS:
        raise InputError(f"a match's log can have at most {MOST_STEPS:,} steps")


def _with(texts: Mapping[str, str], key: str, text: str) -> dict[str, str]:
    return {name: kept for name, kept in {**texts, key: text}.items() if kept}


def _entries(lines: tuple[Any, ...]) -> Iterator[Entry]:
    _check_length(len(lines))
    match = None
    for number, saved in enumerate(lines, 1):
        with errors.at(f"step {number} of the log"):
            line = decode(_Line, saved, "a step")
            entry, now = _applied(match, line)
        differs = tuple(name for name in line.published | now if line.published.get(name) != now.get(name))
        match = entry.match
        yield entry._replace(text=_text(line), differs=differs)


def _perform(match: HostedMatch | None, step: Create | Step, at: float) -> Entry:
    """A step is carried out from its saved form, so that doing it and loading it cannot differ."""
    line = decode(_Line, json.loads(_text(_Line(step, int(at)))), "a step")
    entry, published = _applied(match, line)
    return entry._replace(text=_text(replace(line, published=published)))


def _text(line: _Line) -> str:
    published = {"published": line.published} if line.published else {}
    return dumps({"at": line.at, "step": encode(line.step), **published})


def _applied(before: HostedMatch | None, line: _Line) -> tuple[Entry, Json]:
    """The log's entry for a step, and the results that the step brought about or changed."""
    if isinstance(line.step, Create) and not before:
        after, words, number = line.step.begin()
    elif before and not isinstance(line.step, Create):
        after, words, number = line.step.apply(before, line.at)
    else:
        raise InputError("a log must begin with the step that creates the match, and have only one")
    published = {}
    if not before or before.sheet is not after.sheet:
        known = _results(before)
        published = {name: result for name, result in _results(after).items() if known.get(name) != result}
    return Entry(line.step, line.at, "", after.with_bot_votes(), words, number), published


def _results(match: HostedMatch | None) -> Json:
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
