"""The half court itself: its geometry, colours and painted lines. Attributes style it, so it exports as it looks."""

from collections.abc import Mapping
from functools import cache
from math import atan2, degrees
from typing import Any, NamedTuple

from courtside.blacktop.court import RING, Clockwise, Location, clockwise_from, shot_value
from courtside.blacktop.state import Team
from courtside.ui.markup import Html, el, fragment

Point = tuple[float, float]

WIDTH, HEIGHT = 680, 630
BASKET: Point = (340, 70)
RACK: Point = (28, 23)
_BASELINE, _END, _THIRD = 44, 623, 222
_GRID = {
    Location.PAINT: (1, 0),
    Location.MID_RIGHT: (2, 0),
    Location.DEEP_RIGHT: (2, 1),
    Location.DEEP_MID: (1, 1),
    Location.DEEP_LEFT: (0, 1),
    Location.MID_LEFT: (0, 0),
}
"""Each location's column, and whether it is outside the three-point line."""

FONT = "Barlow Condensed, Arial Narrow, sans-serif"
INK, CHALK, GOLD, BALL, RED, GREEN = "#10141c", "#f4f1e8", "#ffd34e", "#e8792b", "#d92d3a", "#6fe3a0"
DIM = "#b9c2cf"
TEAM_COLOURS = {Team.A: "#ff9447", Team.B: "#5ccbf5"}


def text(
    words: str | int, x: float, y: float, size: int, fill: str = CHALK, anchor: str | None = None
) -> Html:
    """Text centred on a point, unless it has an `anchor`."""
    return el("text", words, x=x, y=y + size * 0.35, font_size=size, fill=fill, text_anchor=anchor)


def place(point: Point) -> str:
    return f"translate({point[0]:.0f} {point[1]:.0f})"


def middle(location: Location) -> int:
    """Across the court."""
    return 118 + _THIRD * _GRID[location][0]


def bearing(start: Location, end: Location) -> int:
    """In degrees, from a location to its neighbour."""
    (x, y), (to_x, to_y) = _GRID[start], _GRID[end]
    return round(degrees(atan2(to_y - y, to_x - x)))


@cache
def ball(radius: float, rim: str = INK) -> Html:
    seams = el("path", d="M-9 0H9M0-9V9M-6-7Q-1 0-6 7M6-7Q1 0 6 7", fill="none", stroke_width=1)
    skin = el("circle", r=10, fill=BALL, stroke=rim, stroke_width=1.4 if rim == INK else 3.4)
    return el("g", skin, seams, stroke=INK, transform=f"scale({radius / 10})")


class Floor(NamedTuple):
    """Six locations, three on each side of the three-point `line`, which gives way to a crowd."""

    line: int = 340

    @staticmethod
    def holding(rows: Mapping[Location, int]) -> "Floor":
        inside, outside = (max(2, *(rows[at] for at in RING if _GRID[at][1] == deep)) for deep in (0, 1))
        return Floor(Floor().line + 48 * (inside - outside))

    def room(self, location: Location) -> tuple[int, int]:
        """The top and the bottom of the space that a location has for its players."""
        return (self.line + 12, _END - 31) if _GRID[location][1] else (_BASELINE + 44, self.line - 12)

    def centre(self, location: Location) -> Point:
        return middle(location), sum(self.room(location)) / 2

    def gate(self, start: Location, end: Location) -> Point:
        """Where one location leads to its neighbour: on their border, and clear of any player."""
        x, to_x = middle(start), middle(end)
        return (x, self.line - 2) if x == to_x else ((x + to_x) / 2, 602 if _GRID[start][1] else 67)

    def area(self, location: Location, **look: Any) -> Html:
        top, bottom = (self.line, _END) if _GRID[location][1] else (_BASELINE, self.line)
        left = middle(location) - _THIRD // 2
        return el("rect", x=left + 4, y=top + 4, width=_THIRD - 8, height=bottom - top - 8, rx=10, **look)


@cache
def painted(floor: Floor, clockwise: Clockwise) -> Html:
    line = floor.line
    arc = f"M7 {_BASELINE}V{line - 78}c0 68 93 78 333 78s333-10 333-78V{_BASELINE}"
    lane = f"M229 {_BASELINE}V{line - 1}H451V{_BASELINE}"
    border = f"M7 {_BASELINE}H673V{_END}H7Z"
    turns = []
    for location in RING:
        onward = clockwise_from(location, clockwise)
        turn = f"{place(floor.gate(location, onward))} rotate({bearing(location, onward)})"
        turns.append(el("path", d="M-7-10L10 0-7 10-3 0Z", transform=turn))
    return fragment(
        el("rect", width=WIDTH, height=HEIGHT, rx=14, fill=INK),
        el("path", d=border, fill="#29303c"),
        el("path", d=arc, fill="#17454d"),
        el("path", d=lane, fill="#652d25"),
        el(
            "g",
            el("path", d=border + arc + lane, opacity=0.5),
            el("path", d=f"M229 {line}V{_END}M451 {line}V{_END}", opacity=0.22, stroke_dasharray="8 10"),
            el("path", d=f"M270 {line}a70 70 0 0 1 140 0", opacity=0.1),
            el("path", d="M308 52H372", stroke_width=5, stroke_linecap="round"),
            el("circle", cx=BASKET[0], cy=BASKET[1], r=14, stroke="#ffab66", stroke_width=4),
            fill="none",
            stroke=CHALK,
            stroke_width=2.5,
        ),
        el("g", turns, fill=DIM, stroke=INK, stroke_width=3, paint_order="stroke"),
    )


@cache
def label(location: Location) -> Html:
    """Its name and what a shot is worth there, along the edge of the floor."""
    x, name, worth = middle(location), location.upper(), f"{shot_value(location)} PTS"
    if location is Location.PAINT:  # Either side of the basket.
        return fragment(text(name, x - 52, 70, 22, DIM), text(worth, x + 52, 70, 22, DIM))
    return text(f"{name} · {worth}", x, 605 if _GRID[location][1] else 67, 22, DIM)
