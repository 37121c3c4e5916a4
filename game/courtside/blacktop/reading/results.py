"""What `read_orders` is told about the round, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from courtside.blacktop.reading.inbox import Choice, Inbox, LockedIn, Part, Value, value_label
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
    OLD = "from an earlier round"
    OTHER_ROUND = "for another round"
    DUPLICATE = "already pasted"
    DROPPED = "dropped"
    CHATTER = "chatter"


class Source(NamedTuple):
    """Where a part came from: the id of an inbox entry, and a line from 1.

    By hand, the line is 0. From a seat, both are.
    """

    entry: int
    line: int
    text: str


class Taken(NamedTuple):
    """A part that a message gives. It is `used` if it is in the player's order as that now stands."""

    part: Part
    value: Value
    source: Source
    used: bool

    @property
    def label(self) -> str:
        return value_label(self.part, self.value)


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of a message, typed line, table row or seat's order. `sender` is any name as written."""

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
    """A question for the host: one at most about a seat's order, or with no seat, about a name or a date.

    `key`, `line` and `text` are those of the first words in doubt. The likeliest choice is first.
    """

    key: str
    entry: int
    line: int
    text: str
    seat: int | None
    message: str
    choices: tuple[Choice, ...]
    said: tuple[Source, ...] = ()  # All that they wrote from their first order on, in order.
    chosen: bool = False  # The first choice is likely enough to be accepted along with others.


class Settlement(NamedTuple):
    """A problem that the host has settled, with the label of what they chose."""

    problem: Problem
    chosen: str
    undo: Choice


@dataclass(frozen=True, slots=True)
class Notice:
    """A warning of something that is left out."""

    key: str
    entry: int
    line: int
    text: str
    seat: int | None
    message: str


@dataclass(frozen=True, slots=True)
class Reading:
    """`orders` are what will be played. They and `sources` are by seat.

    The rest is in the order pasted. `missing` holds the seats of which nothing was found for this round, clear
    or unclear. A late order is no problem: it is among the `messages`, with a choice that accepts it.
    """

    orders: tuple[Order, ...]
    sources: tuple[Mapping[Part, Source], ...]
    messages: tuple[Receipt, ...]
    problems: tuple[Problem, ...]
    settled: tuple[Settlement, ...]
    warnings: tuple[Notice, ...]
    missing: tuple[int, ...]
    locked_in: tuple[LockedIn, ...] = ()  # The seats' own orders that will be played, just as they were sent.
    counts: tuple[tuple[int, Status, int], ...] = ()  # How many messages of an entry have a status.

    def question(self, seat: int) -> Problem | None:
        """The open question about this seat's order. Its answer may change what is played."""
        return next((problem for problem in self.problems if problem.seat == seat), None)

    def count(self, entry: int, *statuses: Status) -> int:
        return sum(count for each, status, count in self.counts if each == entry and status in statuses)

    @property
    def accept_all(self) -> Choice:
        """Every answer that is chosen beforehand, as one choice."""
        likely = (problem.choices[0] for problem in self.problems if problem.chosen)
        return Choice("Accept all", tuple(pair for choice in likely for pair in choice.decisions))
