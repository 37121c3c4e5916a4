"""What happens in a round. Each event names its location and its rule; players are seats."""

from dataclasses import dataclass
from typing import ClassVar

from courtside.blacktop.court import Location

Seats = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Purchase:
    rule: ClassVar[str] = "B6"
    location: Location
    buyer: int
    balls: int


@dataclass(frozen=True, slots=True)
class Basket:
    """A shot that scored. `assisted_by` is empty unless it took an assist to beat the defence."""

    location: Location
    shooter: int
    points: int
    assisted_by: Seats

    @property
    def rule(self) -> str:
        return "B12" if self.assisted_by else "B7"


@dataclass(frozen=True, slots=True)
class Steal:
    """The swipers get `each` of the shooters' balls, and `spare` go to the rack."""

    rule: ClassVar[str] = "B8"
    location: Location
    swipers: Seats
    shooters: Seats
    each: int
    spare: int


@dataclass(frozen=True, slots=True)
class Block:
    rule: ClassVar[str] = "B9"
    location: Location
    jumpers: Seats
    shooters: Seats


@dataclass(frozen=True, slots=True)
class JumpPoint:
    rule: ClassVar[str] = "B10"
    location: Location
    jumper: int
    swipers: Seats


@dataclass(frozen=True, slots=True)
class Rebound:
    """The jumpers get `each` from the rack, and `spare` stay on it."""

    rule: ClassVar[str] = "B11"
    location: Location
    jumpers: Seats
    each: int
    spare: int


Event = Purchase | Basket | Steal | Block | JumpPoint | Rebound
