"""What the scout hands back. It is worked out in the worker, so a screen needs only these records."""

from dataclasses import dataclass
from typing import NamedTuple

from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import Location


class Spot(NamedTuple):
    """Certain: from `fewest` to `most` opponents stand here, none with over `balls`, if those were counted.

    The rest is estimated: the balls here, and the percent chances that an opponent is `present` and will `shoot`.
    """

    fewest: int
    most: int
    balls: int | None
    likely_balls: float
    present: int
    shoot: int


class Problem(NamedTuple):
    """A round that was typed in, and cannot have happened."""

    round: int
    cause: str


@dataclass(frozen=True)
class Report:
    """As things stand after the last round, or before any `problem`."""

    spots: dict[Location, Spot]
    held: tuple[int, int] | None
    """The fewest and the most balls that the opponents hold, if the scout could count them from the tip-off."""
    likely_held: float
    certain: tuple[str, ...]
    plan: tuple[Order, ...]
    """Orders that fit together, for a team of which all four have shared every round."""
    problem: Problem | None


class Chance(NamedTuple):
    """`margin` is half of a 95% interval. It covers the sampling, not the guess at how the others play."""

    value: float
    margin: float

    @property
    def percent(self) -> str:
        """An estimate is never shown as a certainty."""
        return "<1%" if self.value < 0.005 else ">99%" if self.value >= 0.995 else f"{self.value:.0%}"


class Option(NamedTuple):
    order: Order
    token: Chance
    candidate: Chance
    win: Chance


@dataclass(frozen=True)
class Advice:
    """`options` has each action with its best move, or before round 1 each start, the best first."""

    options: tuple[Option, ...]
    reason: str
    ask: str
    """When to ask for an Assist, if this is such a time."""
    helper: int | None
    """The teammate to ask, if one is known to be there."""
    matches: int

    @property
    def order(self) -> Order:
        return self.options[0].order
