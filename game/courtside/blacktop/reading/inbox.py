"""What the host has put in for one round, and how it is saved."""

from dataclasses import dataclass, replace
from typing import Literal

from courtside.base import errors, fields
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import SEATS, Location

MOST_BYTES = 2**20
_FORMAT, _VERSION = "courtside-inbox", 1
_DAY_MINUTES = 24 * 60
_LAST_TIME = 10**11

Part = Literal["action", "move", "buy"]
Value = Action | Location | int | None
PARTS: tuple[Part, ...] = ("action", "move", "buy")
ClockChanges = tuple[tuple[int, int], ...]
"""The times before a paste at which the host's clocks changed, latest first, each with the UTC offset until then."""


@dataclass(frozen=True, slots=True)
class Paste:
    """Text as it was pasted. `at` and `utc_offset` fix what "Today at 2:03 PM" means."""

    id: int
    text: str
    at: int
    utc_offset: int = 0
    onto: int | None = None
    label: str = ""
    sent: int | None = None
    """When the text is one message from the seat `onto`, such as a slip: its time."""
    clock_changes: ClockChanges = ()


@dataclass(frozen=True, slots=True)
class ByHand:
    """A part that the host set. It replaces what was in the inbox; a message sent after it replaces it."""

    id: int
    seat: int
    part: Part
    value: Value
    at: int


@dataclass(frozen=True, slots=True)
class Choice:
    """A button. `decisions` is for `Inbox.choose`: the keys to set, or with None to forget."""

    label: str
    decisions: tuple[tuple[str, str | None], ...]


@dataclass(frozen=True, slots=True)
class Inbox:
    entries: tuple[Paste | ByHand, ...] = ()
    # Sorted by key. The key of a decision about one paste begins with its id and a colon.
    decisions: tuple[tuple[str, str], ...] = ()

    @property
    def pastes(self) -> tuple[Paste, ...]:
        return tuple(entry for entry in self.entries if isinstance(entry, Paste))

    def paste(
        self,
        text: str,
        at: int,
        utc_offset: int = 0,
        onto: int | None = None,
        label: str = "",
        sent: int | None = None,
        clock_changes: ClockChanges = (),
    ) -> "Inbox":
        """Add text to the round. With `onto`, text without a name is that seat's; with `sent` too, all of it is."""
        if sent is not None and onto is None:
            raise InputError("a message with a known time needs a seat")
        check_size(len(text))
        text = _whole(text)
        check_size(len(text.encode()))
        if not text.strip():
            raise InputError("there is nothing to read: the text is empty")
        added = Paste(
            self._next_id(), text, int(at), int(utc_offset), onto, _whole(label), sent, clock_changes
        )
        return replace(self, entries=(*self.entries, added))

    def by_hand(self, seat: int, part: Part, value: Value, at: int) -> "Inbox":
        """Set one part of an order, in place of any earlier by-hand value of it."""
        added = ByHand(self._next_id(), seat, part, read_value(part, value), int(at))
        kept = (e for e in self.entries if not (isinstance(e, ByHand) and (e.seat, e.part) == (seat, part)))
        return replace(self, entries=(*kept, added))

    def remove(self, entry_id: int) -> "Inbox":
        return Inbox(
            tuple(entry for entry in self.entries if entry.id != entry_id),
            tuple(pair for pair in self.decisions if not pair[0].startswith(f"{entry_id}:")),
        )

    def choose(self, choice: Choice) -> "Inbox":
        merged = dict(self.decisions) | dict(choice.decisions)
        return replace(self, decisions=tuple(sorted((k, v) for k, v in merged.items() if v is not None)))

    def to_json(self) -> Json:
        entries = [_entry_json(entry) for entry in self.entries]
        return {"format": _FORMAT, "version": _VERSION, "entries": entries, "decisions": dict(self.decisions)}

    @staticmethod
    def from_json(value: object) -> "Inbox":
        data = fields.record(value, "the inbox")
        fields.format_version(data, _FORMAT, _VERSION)
        entries = []
        for number, entry in enumerate(fields.sequence(data.get("entries"), "entries"), 1):
            with errors.at(f"inbox entry {number}"):
                entries.append(_read_entry(entry))
        if len({entry.id for entry in entries}) < len(entries):
            raise InputError("two inbox entries have the same id")
        decisions = fields.mapping(data.get("decisions"), "decisions")
        pairs = (
            (fields.string(k, "a decision"), fields.string(v, "a decision")) for k, v in decisions.items()
        )
        return Inbox(tuple(entries), tuple(sorted(pairs)))

    def _next_id(self) -> int:
        return max((entry.id for entry in self.entries), default=0) + 1


def read_value(part: Part, value: object) -> Value:
    if value is None:
        return None
    if part == "buy":
        return fields.count(value, "buy")
    return fields.one_of(value, part, Action) if part == "action" else fields.one_of(value, part, Location)


def value_label(part: Part, value: Value) -> str:
    if part == "buy":
        return f"Buy {plural(value, 'ball')}" if isinstance(value, int) and value else "Buy nothing"
    return f"No {part}" if value is None else str(value).title()


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"it is over the limit of 1 MB ({MOST_BYTES:,} bytes); give only this round's orders"
        )


def _whole(text: str) -> str:
    """One kind of line end, and no half characters, which a clipboard can hold but a file cannot."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _entry_json(entry: Paste | ByHand) -> Json:
    shared = {"id": entry.id, "at": entry.at}
    if isinstance(entry, Paste):
        own = {"utc_offset": entry.utc_offset, "onto": entry.onto, "label": entry.label, "text": entry.text}
        return {"kind": "paste", **shared, **own, **write_timing(entry.sent, entry.clock_changes)}
    value = entry.value.value if isinstance(entry.value, Action | Location) else entry.value
    return {"kind": "by-hand", **shared, "seat": entry.seat, "part": entry.part, "value": value}


def _read_entry(value: object) -> Paste | ByHand:
    data = fields.record(value, "it")
    number, at = fields.count(data.get("id"), "id"), fields.count(data.get("at"), "at", most=_LAST_TIME)
    if fields.one_of(data.get("kind"), "kind", ("paste", "by-hand")) == "by-hand":
        part = fields.one_of(data.get("part"), "part", PARTS)
        seat = fields.count(data.get("seat"), "seat", most=SEATS[-1])
        return ByHand(number, seat, part, read_value(part, data.get("value")), at)
    text = fields.string(data.get("text"), "text")
    check_size(len(text))
    offset = fields.count(data.get("utc_offset"), "utc_offset", -_DAY_MINUTES, _DAY_MINUTES)
    onto = fields.count(data["onto"], "onto", most=SEATS[-1]) if "onto" in data else None
    return Paste(
        number, text, at, offset, onto, fields.string(data.get("label", ""), "label"), *read_timing(data)
    )


def write_timing(sent: int | None, clock_changes: ClockChanges) -> Json:
    """The keys that only some pastes have."""
    timing = {"sent": sent, "clock_changes": [list(change) for change in clock_changes] or None}
    return {key: value for key, value in timing.items() if value is not None}


def read_timing(data: Json) -> tuple[int | None, ClockChanges]:
    sent = None if data.get("sent") is None else fields.count(data["sent"], "sent", most=_LAST_TIME)
    pairs = (
        fields.sequence(pair, "a clock change", 2)
        for pair in fields.sequence(data.get("clock_changes", []), "clock_changes")
    )
    return sent, tuple(
        (
            fields.count(time, "a clock change", most=_LAST_TIME),
            fields.count(offset, "its offset", -_DAY_MINUTES, _DAY_MINUTES),
        )
        for time, offset in pairs
    )
