"""A request to read and its answer as JSON, so that a large inbox can be read away from the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any
from zlib import crc32

from courtside.base.fields import Json
from courtside.blacktop.formats import read_order, write_order
from courtside.blacktop.reading import (
    Choice,
    Contact,
    Context,
    Inbox,
    Message,
    Notice,
    Paste,
    Problem,
    Reading,
    Settlement,
    Source,
    Status,
    Taken,
    read_value,
)
from courtside.blacktop.rules.state import Location

_MOST, _LONGEST = 100, 240
_FIRST = (Status.TAKEN, Status.UNTIMED, Status.LATE, Status.UNCLEAR, Status.DROPPED)


@dataclass(frozen=True, slots=True)
class Digest:
    """A reading, whose long lists may be cut short, and how long they were."""

    reading: Reading
    statuses: Counter[tuple[int, Status]]  # How many messages of each paste have each status.
    problems: int

    @staticmethod
    def of(reading: Reading) -> "Digest":
        return Digest(
            reading, Counter((each.entry, each.status) for each in reading.messages), len(reading.problems)
        )

    def to_json(self) -> Json:
        """Only the messages and problems that matter most: the latest, of the kinds that need the host."""
        reading = self.reading
        messages = sorted(reading.messages, key=lambda m: -(*_FIRST, m.status).index(m.status))[-_MOST:]
        problems = sorted(reading.problems, key=lambda problem: not problem.aside)[-_MOST:]
        kept = replace(
            reading,
            messages=tuple(sorted(messages, key=lambda each: (each.entry, each.line))),
            problems=tuple(sorted(problems, key=lambda each: (each.entry, each.line))),
            settled=reading.settled[-_MOST:],
            warnings=reading.warnings[-_MOST:],
            orders=(),
        )
        statuses = [[*key, count] for key, count in self.statuses.items()]
        orders = [write_order(order) for order in reading.orders]
        return {"orders": orders, "reading": _plain(kept), "statuses": statuses, "problems": self.problems}

    @staticmethod
    def from_json(data: Json) -> "Digest":
        _, sources, messages, problems, settled, warnings, missing = data["reading"]
        reading = Reading(
            tuple(map(read_order, data["orders"])),
            tuple({part: Source(*source) for part, source in each.items()} for each in sources),
            tuple(map(_message, messages)),
            tuple(map(_problem, problems)),
            tuple(
                Settlement(_problem(problem), chosen, *_choices([undo])) for problem, chosen, undo in settled
            ),
            tuple(Notice(*notice) for notice in warnings),
            tuple(missing),
        )
        return Digest(
            reading, Counter({(e, Status(s)): count for e, s, count in data["statuses"]}), data["problems"]
        )


def _plain(value: Any) -> Any:
    if isinstance(value, Choice):
        return [value.label, dict(value.decisions)]
    if hasattr(value, "__dataclass_fields__"):
        values = ((field.name, getattr(value, field.name)) for field in fields(value))
        return [each[:_LONGEST] if name in ("text", "sender") else _plain(each) for name, each in values]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [*map(_plain, value)] if isinstance(value, tuple) else value


def _choices(choices: Iterable[Any]) -> tuple[Choice, ...]:
    return tuple(Choice(label, tuple(decisions.items())) for label, decisions in choices)


def _problem(values: list[Any]) -> Problem:
    return replace(Problem(*values), choices=_choices(values[6]))


def _message(values: list[Any]) -> Message:
    taken = tuple(
        Taken(part, read_value(part, value), Source(*at), used) for part, value, at, used in values[8]
    )
    return replace(Message(*values), status=Status(values[7]), taken=taken, choices=_choices(values[9]))


def fingerprint(inbox: Inbox, context: Context) -> int:
    """A number that changes with anything that a reading rests on."""
    mark = crc32(repr(replace(context, earlier=())).encode())
    for each in (*context.earlier, inbox):
        entries = [
            replace(entry, text=str(crc32(entry.text.encode()))) if isinstance(entry, Paste) else entry
            for entry in each.entries
        ]
        mark = crc32(repr((entries, each.decisions)).encode(), mark)
    return mark


def write_request(inbox: Inbox, context: Context) -> Json:
    plain = {field.name: getattr(context, field.name) for field in fields(context)}
    inboxes = [each.to_json() for each in (*context.earlier, inbox)]
    return plain | {"players": _plain(tuple(context.players)), "earlier": inboxes[:-1], "inbox": inboxes[-1]}


def read_request(request: Json) -> tuple[Inbox, Context]:
    context = replace(
        Context(**{field.name: request[field.name] for field in fields(Context)}),
        players=tuple(Contact(name, tuple(usernames)) for name, usernames in request["players"]),
        earlier=tuple(map(Inbox.from_json, request["earlier"])),
        standing=request["standing"] and tuple(map(Location, request["standing"])),
    )
    return Inbox.from_json(request["inbox"]), context
