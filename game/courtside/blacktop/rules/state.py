"""The court (B1), who plays on it, and where everything stands between rounds.

A *seat* is a player's place in the roster: 0 to 3 are team A, 4 to 7 are team B. The rules know
only seats, so a name can never decide anything.
"""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum

from courtside.base.errors import InputError
from courtside.base.fields import shown
from courtside.base.names import LONGEST_NAME, clean
from courtside.base.text import fold, listed


class Location(StrEnum):
    PAINT = "Paint"
    MID_RIGHT = "Mid-Right"
    DEEP_RIGHT = "Deep-Right"
    DEEP_MID = "Deep-Mid"
    DEEP_LEFT = "Deep-Left"
    MID_LEFT = "Mid-Left"


class Clockwise(StrEnum):
    """The house rule `clockwise`: which way the ring runs from the Paint."""

    RIGHT_FIRST = "right-first"
    LEFT_FIRST = "left-first"


RING = tuple(Location)


def step(location: Location, steps: int) -> Location:
    return RING[(RING.index(location) + steps) % len(RING)]


def neighbours(location: Location) -> tuple[Location, Location]:
    return step(location, 1), step(location, -1)


def clockwise_from(location: Location, clockwise: Clockwise) -> Location:
    return step(location, 1 if clockwise is Clockwise.RIGHT_FIRST else -1)


def shot_value(location: Location) -> int:
    """B7."""
    return 3 if location in (Location.DEEP_RIGHT, Location.DEEP_MID, Location.DEEP_LEFT) else 2


ROUNDS = 8
TEAM_SIZE = 4
SEATS = range(2 * TEAM_SIZE)
DEFAULT_START = Location.DEEP_MID
DEFAULT_GARNETS = 3
OPENING_RACK = 2


class Team(StrEnum):
    A = "A"
    B = "B"

    @property
    def seats(self) -> range:
        return SEATS[:TEAM_SIZE] if self is Team.A else SEATS[TEAM_SIZE:]

    @property
    def other(self) -> "Team":
        return Team.B if self is Team.A else Team.A


def team_of(seat: int) -> Team:
    return Team.A if seat < TEAM_SIZE else Team.B


def _cleaned(given: Sequence[str], noun: str) -> tuple[str, ...]:
    """Names that differed only in what cleaning takes out are numbered, so that old saves and links open."""
    names = list(given)
    for place, name in enumerate(given):
        if (cleaned := clean(name)) != name:
            others, number = {fold(other) for other in names[:place] + names[place + 1 :]}, 1
            stem = names[place] = cleaned or f"{noun} {place + 1}"
            while fold(names[place]) in others:
                number += 1
                names[place] = f"{stem[: LONGEST_NAME - 4]} ({number})"
    return tuple(names)


@dataclass(frozen=True, slots=True)
class Roster:
    """Eight names, by seat, that differ in more than case. They are cleaned here, however they came in."""

    names: tuple[str, ...]
    team_names: tuple[str, str] = ("Team A", "Team B")
    given: tuple[str, ...] = field(default=(), init=False, repr=False, compare=False)
    """The names as they came, by which the rest of their file knows them."""

    def __post_init__(self) -> None:
        if len(self.names) != len(SEATS):
            raise InputError(f"a match needs {len(SEATS)} players, not {len(self.names)}")
        folded = [fold(name) for name in self.names]
        for seat, name in enumerate(folded):
            if not name:
                raise InputError(f"player {seat % TEAM_SIZE + 1} of team {team_of(seat)} has no name")
            if name in folded[:seat]:
                raise InputError(f"two players are named {shown(self.names[seat])}")
        object.__setattr__(self, "given", self.names)
        object.__setattr__(self, "names", _cleaned(self.names, "Player"))
        object.__setattr__(self, "team_names", _cleaned(self.team_names, "Team"))

    def seat(self, name: str) -> int:
        for names, spelling in ((self.given, name), (self.names, clean(name))):
            wanted = fold(spelling)
            for seat, known in enumerate(names):
                if fold(known) == wanted:
                    return seat
        raise InputError(f"unknown player {shown(name)}; the players are {listed(map(shown, self.names))}")

    def written(self, write: Callable[[str], str]) -> "Roster":
        """For writing text alone: each name as `write` escapes or isolates it."""
        roster = copy(self)
        object.__setattr__(roster, "names", tuple(map(write, self.names)))
        object.__setattr__(roster, "team_names", tuple(map(write, self.team_names)))
        return roster

    def team_name(self, team: Team) -> str:
        return self.team_names[team is Team.B]

    def listed(self, seats: Sequence[int], last: str = "and") -> str:
        return listed((self.names[seat] for seat in seats), last)


@dataclass(frozen=True, slots=True)
class Player:
    location: Location = DEFAULT_START
    balls: int = 1
    points: int = 0
    garnets: int = DEFAULT_GARNETS


@dataclass(frozen=True, slots=True)
class State:
    """The whole truth after `played` rounds. Only the host may see it."""

    players: tuple[Player, ...] = (Player(),) * len(SEATS)
    rack: int = OPENING_RACK
    played: int = 0

    def score(self, team: Team) -> int:
        return sum(self.players[seat].points for seat in team.seats)

    @property
    def over(self) -> bool:
        return self.played >= ROUNDS


def opening(starts: Sequence[Location | None], garnets: Sequence[int] | None = None) -> State:
    """The state after the pre-game round (B2)."""
    purses = [DEFAULT_GARNETS] * len(SEATS) if garnets is None else garnets
    pairs = zip(starts, purses, strict=True)
    return State(tuple(Player(start or DEFAULT_START, garnets=purse) for start, purse in pairs))
