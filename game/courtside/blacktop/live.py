"""What passes between a live match's referee and its followers: a seat's notes, and each follower's view.

The views are made of those of `knowledge`, so they cannot hold more than B13 lets their reader know.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, ClassVar

from courtside.base import links
from courtside.base.codec import Between, Format
from courtside.base.errors import InputError
from courtside.blacktop.rules.awards import decide
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS
from courtside.blacktop.scoresheet import SeatNumber, by_seat
from courtside.blacktop.seats import Scoreboard, Seat
from courtside.live.exchange import Key

NO_ORDER = Order()
RoundNumber = Annotated[int, Between(0, ROUNDS)]
"""0 is the pre-game round."""


@dataclass(frozen=True)
class Pass:
    """All that a live link holds: the follower's secret key, and the referee's public one."""

    key: Key
    referee: Key

    def packed(self) -> str:
        return links.pack(PASS.write(self))


PASS = Format("courtside-live", Pass)


@dataclass(frozen=True)
class Lock:
    """A whole order. It names its round, so it can never count in another."""

    TAG: ClassVar = ("note", "lock")
    round: RoundNumber
    order: Order


@dataclass(frozen=True)
class Share:
    """Whether teammates may see this seat's state and its locked order."""

    TAG: ClassVar = ("note", "share")
    on: bool


class Verdict(StrEnum):
    """What became of the last order that a seat locked in for a round."""

    NONE = "none"
    """The referee has heard of none."""
    TAKEN = "taken"
    LATE = "late"
    CHANGED = "changed"
    ASKED = "asked"
    """The host has a question to settle, and its answer may change what is played."""
    UNREAD = "unread"
    """A long paste is still being read, so the referee cannot yet say what will be played."""


@dataclass(frozen=True)
class Receipt:
    """`order` is the very one that is played. `sent` is the seat's last, which came in the note of this `number`."""

    round: RoundNumber
    verdict: Verdict = Verdict.NONE
    order: Order = NO_ORDER
    sent: Order | None = None
    number: int = 0


@dataclass(frozen=True)
class Result:
    """The ending, without who voted for whom. If the vote did not name the candidate, they were `picked`."""

    points: Annotated[tuple[int, ...], by_seat]
    candidate: SeatNumber | None = None
    picked: bool = False
    gifts: tuple[tuple[SeatNumber, SeatNumber], ...] = ()

    @staticmethod
    def of(ending: Ending) -> "Result":
        return Result(ending.awards.points, ending.candidate, ending.picked is not None, ending.gifts)

    def ending(self, board: Scoreboard) -> Ending:
        """An `Ending` with this outcome. Its ballots are made up, since the real ones are secret."""
        awards = decide(self.points, board.rules, board.quit)
        voters = () if self.candidate is None else awards.voters
        ballots = tuple((voter, None if self.picked else self.candidate) for voter in voters)
        return Ending(awards, ballots, self.candidate if self.picked else None, self.gifts)


@dataclass(frozen=True)
class Teammate:
    """One who shares, with the order that the referee holds for them."""

    seat: Seat
    order: Order = NO_ORDER


@dataclass(frozen=True)
class SeatView:
    """`receipt` is for the open round, and `closed` for the last that was resolved."""

    seat: Seat
    receipt: Receipt | None = None
    closed: Receipt | None = None
    sharing: bool = False
    teammates: tuple[Teammate, ...] = ()
    result: Result | None = None

    def __post_init__(self) -> None:
        if (self.receipt.round if self.receipt else None) != self.seat.open_round:
            raise InputError("a receipt must be for the open round")
        if any(mate.seat.scoreboard != self.seat.scoreboard for mate in self.teammates):
            raise InputError("a teammate must be of the same match")


@dataclass(frozen=True)
class BoardView:
    scoreboard: Scoreboard
    result: Result | None = None
