"""All that has come in for one round, and how it is saved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal

from courtside.base import fields
from courtside.base.codec import Between, Format, Time
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import SEATS, Location

MOST_BYTES = 2**20

Part = Literal["action", "move", "buy"]
Value = Action | Location | int | None
PARTS: tuple[Part, ...] = ("action", "move", "buy")
Offset = Annotated[int, Between(-24 * 60, 24 * 60)]
"""Minutes east of Greenwich."""
ClockChanges = tuple[tuple[Time, Offset], ...]
"""The times before a paste at which the host's clocks changed, latest first, each with the offset until then."""
_SEATED_KEY = re.compile(r"(seat:|\d+:asides:)(\d)(.*)")
_Seat = Annotated[int, Between(0, SEATS[-1])]


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"it is over the limit of 1 MB ({MOST_BYTES:,} bytes); give only this round's orders"
        )


def _within_limit(text: str) -> str:
    check_size(len(text))
    return text


@dataclass(frozen=True, slots=True)
class Paste:
    """Text as it was pasted. `at` and `utc_offset` fix what "Today at 2:03 PM" means."""

    TAG: ClassVar = ("kind", "paste")
    id: int
    text: Annotated[str, _within_limit]
    at: Time
    utc_offset: Offset = 0
    onto: _Seat | None = None
    label: str = ""
    sent: Time | None = None
    """When the text is known to be one message from the seat `onto`, as a chat bot knows: its time."""
    clock_changes: ClockChanges = ()


@dataclass(frozen=True, slots=True)
class ByHand:
    """A part that the host set. It replaces what was in the inbox; a message sent after it replaces it."""

    TAG: ClassVar = ("kind", "by-hand")
    id: int
    seat: _Seat
    part: Part
    value: Value
    at: Time

    def __post_init__(self) -> None:
        read_value(self.part, self.value)

    @property
    def key(self) -> str:
        return f"{self.id}:0.1"


@dataclass(frozen=True, slots=True)
class LockedIn:
    """A whole order from a seat, which proves its author. Of a seat's orders, the highest `number` is the last.

    The desk judges its `timing` when it first sees it, which is the time `at`. One that it first saw after the
    deadline because it was closed is "unwatched", and `at` is then only the sender's word.
    """

    seat: _Seat
    number: Annotated[int, Between(0, 10**17)]
    order: Order
    at: Time
    timing: Literal["timely", "late", "unwatched"] = "timely"

    @property
    def key(self) -> str:
        return f"seat:{self.seat}.{self.number}"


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
    locked_in: tuple[LockedIn, ...] = ()  # By seat and number, so that it does not matter when each is added.

    def __post_init__(self) -> None:
        if len({entry.id for entry in self.entries}) < len(self.entries):
            raise InputError("two inbox entries have the same id")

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
        """Set one part of an order. A value of None clears it."""
        added = ByHand(self._next_id(), seat, part, read_value(part, value), int(at))
        return replace(self, entries=(*self.entries, added))

    def lock_in(self, *orders: LockedIn) -> "Inbox":
        """Add orders from seats. One that is already here stays as it was first judged."""
        known = {(each.seat, each.number): each for each in reversed((*self.locked_in, *orders))}
        return replace(self, locked_in=tuple(known[key] for key in sorted(known)))

    def remove(self, entry_id: int) -> "Inbox":
        return replace(
            self,
            entries=tuple(entry for entry in self.entries if entry.id != entry_id),
            decisions=tuple(pair for pair in self.decisions if not pair[0].startswith(f"{entry_id}:")),
        )

    def choose(self, choice: Choice) -> "Inbox":
        merged = dict(self.decisions) | dict(choice.decisions)
        return replace(self, decisions=tuple(sorted((k, v) for k, v in merged.items() if v is not None)))

    def reseated(self, seats: Sequence[int | None]) -> "Inbox":
        """After players have changed places: `seats[old]` is the new seat, or None for one who has left."""
        inbox, entries = self, list[Paste | ByHand]()
        for entry in self.entries:
            old = entry.onto if isinstance(entry, Paste) else entry.seat
            if old is None:
                entries.append(entry)
            elif (new := seats[old]) is None:
                inbox = inbox.remove(entry.id)
            else:
                entries.append(
                    replace(entry, onto=new) if isinstance(entry, Paste) else replace(entry, seat=new)
                )
        moved = {str(old): new for old, new in enumerate(seats)}
        decisions = []
        for key, answer in inbox.decisions:
            if (key.startswith("name:") or key.endswith(":who")) and answer in moved:
                decisions += [(key, str(moved[answer]))] * (moved[answer] is not None)
            elif (seated := _SEATED_KEY.fullmatch(key)) and seated[2] in moved:
                decisions += [(f"{seated[1]}{moved[seated[2]]}{seated[3]}", answer)] * (
                    moved[seated[2]] is not None
                )
            else:
                decisions.append((key, answer))
        locked = (replace(each, seat=new) for each in self.locked_in if (new := seats[each.seat]) is not None)
        return Inbox(tuple(entries), tuple(sorted(decisions))).lock_in(*locked)

    def _next_id(self) -> int:
        return max((entry.id for entry in self.entries), default=0) + 1


def _with_decisions_as_pairs(data: Json) -> Json:
    return data | {"decisions": sorted(map(list, fields.mapping(data.get("decisions"), "decisions").items()))}


INBOX = Format("courtside-inbox", Inbox, (_with_decisions_as_pairs,))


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


def order_label(order: Order) -> str:
    parts = [value_label(part, getattr(order, part)) for part in PARTS if getattr(order, part)]
    return ", ".join(parts) or "No order"


def _whole(text: str) -> str:
    """One kind of line end, and no half characters, which a clipboard can hold but a file cannot."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
