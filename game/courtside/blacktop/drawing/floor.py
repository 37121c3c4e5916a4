"""The half court itself: its geometry, colours and painted lines. Attributes style it, so it exports as it looks."""

from collections.abc import Mapping
from functools import cache
from math import atan2, degrees
from typing import Any, NamedTuple

from courtside.base.markup import Child, Html, el, fragment
from courtside.blacktop.rules.state import RING, Clockwise, Location, Team, clockwise_from, shot_value

Point = tuple[float, float]

WIDTH, HEIGHT = 680, 630
RACK: Point = (28, 23)
RACK_ROW = 37
"""The height at the top that a court without a rack leaves out."""
_BASELINE, _END, _SIDELINE = 44, 623, 7
_THIRD, _WIDE, _NARROW = 222, 402, 132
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


def column(location: Location) -> int:
    """From the left."""
    return _GRID[location][0]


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
    """Six locations in three columns, either side of the three-point `line`.

    The lines give way to a crowd: it gets more depth and, if the others can spare it, a `wide` column.
    """

    line: int = 340
    wide: int | None = None

    @staticmethod
    def holding(rows: Mapping[Location, int], players: Mapping[Location, int]) -> "Floor":
        inside, outside = (max(2, *(rows[at] for at in RING if _GRID[at][1] == deep)) for deep in (0, 1))
        shared = {column(at) for at in RING if players[at] > 1}
        wide = shared.pop() if len(shared) == 1 and max(inside, outside) > 3 else None
        return Floor(Floor().line + 48 * (inside - outside), wide)

    def sides(self, location: Location) -> tuple[int, int]:
        widths = [_THIRD if self.wide is None else _WIDE if n == self.wide else _NARROW for n in range(3)]
        left = _SIDELINE + sum(widths[: column(location)])
        return left, left + widths[column(location)]

    def room(self, location: Location) -> tuple[int, int]:
        """The top and the bottom of the space that a location has for its players."""
        return (self.line + 12, _END - 31) if _GRID[location][1] else (_BASELINE + 44, self.line - 12)

    def centre(self, location: Location) -> Point:
        return sum(self.sides(location)) / 2, sum(self.room(location)) / 2

    @property
    def basket(self) -> Point:
        return self.centre(Location.PAINT)[0], 70

    def gate(self, start: Location, end: Location) -> Point:
        """Where one location leads to its neighbour: on their border, and clear of any player."""
        if column(start) == column(end):
            return self.centre(start)[0], self.line - 2
        return self.sides(max(start, end, key=column))[0], 602 if _GRID[start][1] else 67

    def area(self, location: Location, **look: Any) -> Html:
        top, bottom = (self.line, _END) if _GRID[location][1] else (_BASELINE, self.line)
        left, right = self.sides(location)
        return el(
            "rect", x=left + 4, y=top + 4, width=right - left - 8, height=bottom - top - 8, rx=10, **look
        )


@cache
def painted(floor: Floor, clockwise: Clockwise) -> Html:
    line, (left, right), (x, y) = floor.line, floor.sides(Location.PAINT), floor.basket
    arc = f"M7 {_BASELINE}V{line - 78}c0 68 93 78 333 78s333-10 333-78V{_BASELINE}"
    lane = f"M{left} {_BASELINE}V{line - 2}H{right}V{_BASELINE}"
    lane_sides = f"M{left} {_BASELINE}V{line - 2}M{right} {_BASELINE}V{line - 2}"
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
            el("path", d=border + arc + lane_sides, opacity=0.5),
            el(
                "path",
                d=f"M{left} {line}V{_END}M{right} {line}V{_END}",
                opacity=0.22,
                stroke_dasharray="8 10",
            ),
            el("path", d=f"M{x - 60} {line}a60 60 0 0 1 120 0", opacity=0.1),
            el("path", d=f"M{x - 32} 52h64", stroke_width=5, stroke_linecap="round"),
            el("circle", cx=x, cy=y, r=14, stroke="#ffab66", stroke_width=4),
            fill="none",
            stroke=CHALK,
            stroke_width=2.5,
        ),
        el("g", turns, fill=DIM, stroke=INK, stroke_width=3, paint_order="stroke"),
    )


def _label(floor: Floor, location: Location) -> Child:
    x, deep = floor.centre(location)[0], _GRID[location][1]
    name, worth = location.upper(), f"{shot_value(location)} PTS"
    if floor.wide not in (None, column(location)):
        return text(name, x, 605 if deep else floor.line - 16 if location is Location.PAINT else 67, 20, DIM)
    if location is Location.PAINT:  # Either side of the basket.
        return text(name, x - 52, 70, 22, DIM), text(worth, x + 52, 70, 22, DIM)
    return text(f"{name} · {worth}", x, 605 if deep else 67, 22, DIM)


@cache
def labels(floor: Floor) -> Html:
    """Each location's name and what a shot is worth there, along the edge of the floor."""
    return el("g", (_label(floor, location) for location in RING))
