"""What one line says about an order."""

from dataclasses import dataclass
from typing import NamedTuple

from courtside.blacktop.court import Location
from courtside.blacktop.reading.clauses import Cloud
from courtside.blacktop.reading.inbox import Part, Value


class Mention(NamedTuple):
    """Words about one part. With a `fault`, or a `cloud`, `values` are only suggestions."""

    part: Part
    text: str
    values: tuple[Value, ...]
    cloud: Cloud | None = None
    fault: str = ""


@dataclass(frozen=True, slots=True)
class Claim:
    """A line's word on one part: a value, or else a `doubt` and the `likely` values."""

    part: Part
    value: Value = None
    doubt: str = ""
    likely: tuple[Value, ...] = ()
    aside: bool = False  # Probably no order, so an earlier value stands until the doubt is settled.


@dataclass(frozen=True, slots=True)
class Said:
    claims: tuple[Claim, ...] = ()
    standing: tuple[Location, ...] = ()
    round: int | None = None
    starts: bool = False  # Its move is a starting location.
    adds: bool = False  # It buys "another" ball.
    corrects: bool = False
    note: str = ""  # A warning about a line that may change an order without naming a part.

    @property
    def is_chatter(self) -> bool:
        return not self.claims and not self.standing
