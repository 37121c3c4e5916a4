"""What `read_orders` is told about the round, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from courtside.blacktop.reading.inbox import Choice, Inbox, Part, Value, value_label
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import Location


@dataclass(frozen=True, slots=True)
class Contact:
    """A player, and the other names under which they write."""

    name: str
    usernames: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Context:
    players: tuple[Contact, ...]
    hosts: tuple[str, ...] = ()
    opened: int | None = None
    deadline: int | None = None
    pre_game: bool = False
    standing: tuple[Location, ...] | None = None
    earlier: tuple[Inbox, ...] = ()
    posted: tuple[str, ...] = ()
    round: int | None = None
    # By seat. With these and `standing`, a problem offers only legal choices.
    balls: tuple[int, ...] | None = None
    garnets: tuple[int, ...] | None = None
    last_opened: int | None = None  # When the round before this one opened.


class Status(StrEnum):
    """What became of a message. The value is fit to show."""

    TAKEN = "taken"
    UNTIMED = "taken, with no usable time"
    UNCLEAR = "needs settling"
    SUPERSEDED = "replaced by a later order"
    HOST = "the host's"
    EARLY = "from before the round opened"
    LATE = "after the deadline"
    OLD = "seems to be from an earlier round"
    OTHER_ROUND = "for another round"
    DUPLICATE = "already pasted"
    DROPPED = "dropped"
    CHATTER = "chatter"


@dataclass(frozen=True, slots=True)
class Source:
    """Where a part came from: the id of an inbox entry, and a line from 1. By hand, the line is 0."""

    entry: int
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class Taken:
    """A part that a message gives. It is `used` if it is in the player's order as that now stands."""

    part: Part
    value: Value
    source: Source
    used: bool

    @property
    def label(self) -> str:
        return value_label(self.part, self.value)


@dataclass(frozen=True, slots=True)
class Message:
    """A chat message, typed line or table row. `sender` is the name as written, if there is one."""

    key: str
    entry: int
    line: int
    text: str
    sender: str
    seat: int | None
    time: int | None
    status: Status
    taken: tuple[Taken, ...]
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Problem:
    """Something for the host to settle. `key` is that of its Message; the likeliest choice is first."""

    key: str
    entry: int
    line: int
    text: str
    seat: int | None
    message: str
    choices: tuple[Choice, ...]
    aside: bool = False  # The player has a whole order without this line.


@dataclass(frozen=True, slots=True)
class Settlement:
    """A problem that the host has settled, with the label of what they chose."""

    problem: Problem
    chosen: str
    undo: Choice


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning: worth a look, with nothing to settle."""

    key: str
    entry: int
    line: int
    text: str
    seat: int | None
    message: str


@dataclass(frozen=True, slots=True)
class Reading:
    """`orders` and `sources` are by seat; the rest is in the order pasted.

    `missing` holds the seats of which nothing was found for this round, clear or unclear. A late message
    is no problem: it is among the `messages`, with a choice that accepts it, and has a warning.
    """

    orders: tuple[Order, ...]
    sources: tuple[Mapping[Part, Source], ...]
    messages: tuple[Message, ...]
    problems: tuple[Problem, ...]
    settled: tuple[Settlement, ...]
    warnings: tuple[Notice, ...]
    missing: tuple[int, ...]
