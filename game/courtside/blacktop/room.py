"""What passes in a Blacktop room, beyond the notes and views of a live seat (`live.py`)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, ClassVar

from courtside.base.errors import InputError
from courtside.blacktop.live import BoardView, SeatView
from courtside.blacktop.rules.state import Location, Team
from courtside.blacktop.scoresheet import Scoresheet, SeatNumber

CLOCKS = {30: "30 s", 60: "1 min", 90: "90 s", 120: "2 min", 300: "5 min", 0: "None"}
"""The seconds that a round may last."""


def _offered(seconds: int) -> int:
    if seconds not in CLOCKS:
        raise InputError("a round lasts from 30 seconds to 5 minutes, or has no clock")
    return seconds


Seconds = Annotated[int, _offered]


@dataclass(frozen=True)
class PickTeam:
    TAG: ClassVar = ("note", "team")
    team: Team


@dataclass(frozen=True)
class PickStart:
    """A start is picked in the lobby, so that the match opens at round 1. With none, it is drawn by lot."""

    TAG: ClassVar = ("note", "start")
    location: Location | None


@dataclass(frozen=True)
class Vote:
    TAG: ClassVar = ("note", "vote")
    candidate: SeatNumber


@dataclass(frozen=True)
class Return:
    """From a player whose seat was handed to a bot."""

    TAG: ClassVar = ("note", "return")


@dataclass(frozen=True)
class MatchView:
    """One reader's. `start`, `seat` and `vote` are their own, and the rest is public.

    `match` is the id that each note must carry, so that none of an earlier match counts in a rematch. `awaited` have
    yet to lock in or to vote. `replay` is the whole match, once the Elimination Candidate is named.
    """

    match: str
    clock: Seconds
    teams: Mapping[str, Team]
    start: Location | None = None
    board: BoardView | None = None
    seat: SeatView | None = None
    awaited: tuple[SeatNumber, ...] = ()
    vote: SeatNumber | None = None
    replay: Scoresheet | None = None
