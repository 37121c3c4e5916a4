"""The court: a ring of six locations (B1)."""

from enum import StrEnum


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
