"""The players on the court: where each stands in a location, and how one is drawn."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import cos, radians, sin
from typing import Any, NamedTuple

from courtside.base.markup import Html, el, fragment
from courtside.base.signs import ACTION_SIGNS
from courtside.blacktop.drawing import floor
from courtside.blacktop.drawing.floor import CHALK, GOLD, GREEN, INK, RED, TEAM_COLOURS, Floor, Point, place
from courtside.blacktop.drawing.lettering import ems, fitted, width_of
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import RING, Location, Team, team_of

_COLUMN = 55
"""From a location's middle to that of each of its two columns."""
_MOST_BALLS = 3
"""More than these are drawn as one ball and a number."""


class Piece(NamedTuple):
    """A player on the court. `note` is a stamp such as `+3`, in the colour `tone`."""

    seat: int
    location: Location
    balls: int | None = None
    action: Action | None = None
    move: Location | None = None
    note: str = ""
    selected: bool = False
    faint: bool = False
    draggable: bool = False
    tone: str = GOLD
    spent: int = 0
    """Of its `balls`, those that leave it in this round."""
    gained: int = 0
    defaulted: bool = False
    """Its action is not one that it was given."""


class Spot(NamedTuple):
    """`side` is -1 in the left column and 1 in the right. `pitch` is the height that the player has.

    A token has its stamp above and its name below. In a `wide` location they stand beside it.
    """

    x: float
    y: float
    side: int
    pitch: int
    wide: bool

    @property
    def radius(self) -> int:
        return min(33, max(19, self.pitch * (3 if self.wide else 2) // 8))

    @property
    def small(self) -> bool:
        return self.radius < 28

    @property
    def aside(self) -> int:
        """From the token to the middle of its words."""
        return self.side * (self.radius + 59) if self.wide else 0

    @property
    def hand(self) -> Point:
        return self.x + self.side * self.radius, self.y + self.radius / 2


def _columns(seats: list[int]) -> list[list[int]]:
    teams = [[seat for seat in seats if team_of(seat) is team] for team in Team]
    return teams if all(teams) else [seats[::2], seats[1::2]]


def arranged(pieces: Sequence[Piece]) -> tuple[Floor, dict[int, Spot]]:
    """Each seat's spot. Opponents face each other in two columns, each in the order given."""
    columns = {at: _columns([piece.seat for piece in pieces if piece.location is at]) for at in RING}
    rows = {at: max(1, *map(len, columns[at])) for at in RING}
    ground, spots = Floor.holding(rows, {at: sum(map(len, columns[at])) for at in RING}), {}
    for location in RING:
        (x, y), (top, bottom) = ground.centre(location), ground.room(location)
        pitch, apart = (bottom - top) // rows[location], _COLUMN if all(columns[location]) else 0
        wide = bool(apart) and ground.wide is not None
        for side, column in zip((-1, 1), columns[location], strict=True):
            for row, seat in enumerate(column):
                down = (row - (len(column) - 1) / 2) * pitch - (0 if wide else 5)
                spots[seat] = Spot(x + side * apart, y + down, side, pitch, wide)
    return ground, spots


def _token(piece: Piece, initial: str, radius: int) -> Iterator[Html]:
    team = team_of(piece.seat)
    colour = TEAM_COLOURS[team]

    def shape(reach: float, **look: Any) -> Html:
        corner = reach if team is Team.A else reach * 0.3
        return el("rect", x=-reach, y=-reach, width=2 * reach, height=2 * reach, rx=corner, **look)

    reach = radius if team is Team.A else radius * 0.92  # A square looks larger than a disc.
    if piece.defaulted:
        yield shape(reach - 1, fill=INK, stroke=colour, stroke_width=3, stroke_dasharray="7 4")
    else:
        yield shape(reach, fill=colour, stroke=INK, stroke_width=2)
    if piece.selected:
        yield shape(reach + 4, fill="none", stroke="#fff", stroke_width=4)
    if piece.action:
        yield el(
            "path",
            d=ACTION_SIGNS[piece.action],
            transform=f"scale({radius / 17:.2f}) translate(-12 -12)",
            fill="none",
            stroke=colour if piece.defaulted else INK,
            stroke_width=2.2,
            stroke_linecap="round",
            stroke_linejoin="round",
        )
    else:
        yield floor.text(initial, 0, 0, round(radius * 1.2), INK)


def _counted(count: int, at: Point, fill: str) -> Html:
    half = max(11, ems(str(count)) * 9 + 5)
    plate = el("rect", x=-half, y=-11, width=2 * half, height=22, rx=11, fill=fill, stroke=INK)
    return el("g", plate, floor.text(count, 0, 0, 19, INK), transform=place(at))


def _balls(piece: Piece, spot: Spot) -> Iterator[Html]:
    """Those kept, a ring for each that leaves, and those won in green. A pile shows what is held in the end."""
    size, kept = 8 if spot.small else 10, (piece.balls or 0) - piece.spent

    def at(index: float) -> Point:
        if spot.wide:
            return spot.aside + spot.side * (22 * index - 38), 26
        reach = spot.radius + 7
        if spot.small:
            return spot.side * (reach + 10 * index), spot.radius / 3
        turn = radians(42) - index * (2 * size + 1) / reach
        return spot.side * reach * cos(turn), reach * sin(turn)

    if kept + piece.spent + piece.gained > _MOST_BALLS:
        x, y = at(0 if spot.wide or spot.small else 1)
        yield el("g", floor.ball(size + 1), transform=place((x, y)))
        beside = (x + spot.side * 18, y) if spot.wide or spot.small else (x, y + 17)
        yield _counted(kept + piece.gained, beside, GREEN if piece.gained else CHALK)
        return
    gone = el("circle", r=size - 1.5, fill=INK, stroke=floor.BALL, stroke_width=2, stroke_dasharray="4 3")
    balls = [floor.ball(size)] * kept + [gone] * piece.spent + [floor.ball(size, GREEN)] * piece.gained
    yield from (el("g", ball, transform=place(at(index))) for index, ball in enumerate(balls))


def _stamp(piece: Piece, spot: Spot) -> Html:
    points = piece.note.lstrip("+").isdigit()
    size = (24 if points else 19) if spot.small else 31 if points and not spot.wide else 22
    ink = "#fff" if piece.tone == RED else INK
    words, width = fitted(piece.note, 0, 0, size, 86, ink), width_of(piece.note, size, 86)
    half, high = width / 2 + 7, size + 1
    plate = el("rect", x=-half, y=-high / 2, width=2 * half, height=high, rx=6, fill=piece.tone, stroke=INK)
    at = (spot.aside + spot.side * (half - 50), -25) if spot.wide else (0, -spot.radius - high / 2 + 7)
    return el("g", el("g.flash", plate, words), transform=place(at))


def _name(piece: Piece, label: str, spot: Spot) -> Html:
    """A player's name, with the arrow for their move beside it, where it crosses nothing else."""
    side, size, arrow = spot.side, 23 if spot.small else 27, 20 if piece.move else 0
    room = 100 - arrow
    width = width_of(label, size, room)
    x = spot.aside + side * (width / 2 - 50) if spot.wide else -side * 0.4 * arrow
    y = 1 if spot.wide else spot.radius + (13 if spot.small else 18)
    words = fitted(label, x, y, size, room, CHALK)
    if not piece.move:
        return words
    turn = (
        f"{place((x + side * (width / 2 + 13), y + 1))} rotate({floor.bearing(piece.location, piece.move)})"
    )
    colour = TEAM_COLOURS[team_of(piece.seat)]
    return fragment(words, el("path", d="M-8-3H-1V-8L9 0-1 8V3H-8Z", fill=colour, transform=turn))


def _reach(spot: Spot) -> Html:
    """Two unseen shapes: one takes a press on the token or its name, and one makes the piece as wide as a fingertip."""
    top = -spot.radius - (4 if spot.wide else 10)
    touched = f"M0 {top}h{spot.side * 140}V{-top}H0Z" if spot.wide else f"M-46 {top}h92V{16 - top}H-46Z"
    return fragment(el("path", d=touched, fill="#0000"), el("path", d="M-48-48h96v96h-96Z", fill="none"))


@lru_cache(maxsize=512)
def drawn(piece: Piece, label: str, spot: Spot) -> Html:
    """A piece, drawn around the origin so that moving it changes only its transform."""
    parts = (
        piece.draggable and _reach(spot),
        _token(piece, label if len(label) == 2 and label[1].isdigit() else label[:1].upper(), spot.radius),
        _name(piece, label, spot),
        el("g", _balls(piece, spot)),
        piece.note and _stamp(piece, spot),
    )
    return el("g", parts, opacity=0.6) if piece.faint else fragment(parts)
