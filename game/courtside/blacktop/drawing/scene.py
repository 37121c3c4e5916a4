"""The court with players on it. It draws only the pieces that it is given, so secrets stay out."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from courtside.base.markup import Child, Html, el, fragment
from courtside.blacktop.drawing import floor
from courtside.blacktop.drawing.floor import DIM, GOLD, INK, TEAM_COLOURS, Floor, Point, place, text
from courtside.blacktop.drawing.lettering import ems, fitted, short_names, width_of
from courtside.blacktop.drawing.pieces import Piece, Spot, arranged, drawn
from courtside.blacktop.drawing.stops import Stop, stop_lines
from courtside.blacktop.rules.state import RING, Clockwise, Location, Roster, State, Team


class Shade(NamedTuple):
    """Heat on a location, from 0 to 1, with a figure and a smaller line below it."""

    level: float
    label: str = ""
    detail: str = ""
    team: Team | None = None


@dataclass(frozen=True)
class Scene:
    roster: Roster
    clockwise: Clockwise = Clockwise.RIGHT_FIRST
    pieces: Sequence[Piece] = ()
    rack: int | None = None
    shades: Mapping[Location, Shade] = field(default_factory=dict)
    targets: Collection[Location] = ()
    """Locations to highlight, such as the selected player's legal moves."""
    balls: Sequence[Point] = ()
    """Balls in the air."""
    stops: Sequence[Stop] = ()
    rack_after: int | None = None
    rack_flow: str = ""
    """What came to the rack and left it, in a few words."""


class Live(NamedTuple):
    """What a page adds to the picture: attributes for each location and piece, and a layer under the pieces."""

    location: Callable[[Location], Mapping[str, Any]]
    piece: Callable[[Piece], Mapping[str, Any]]
    layer: Callable[[Floor], Child]


_STILL = Live(lambda _location: {}, lambda _piece: {}, lambda _ground: None)


def pieces_of(state: State) -> list[Piece]:
    return [Piece(seat, player.location, player.balls) for seat, player in enumerate(state.players)]


def _shade_words(ground: Floor, location: Location, shade: Shade, players: int) -> Html:
    """Drawn apart from the location's button, as they are no part of its name."""
    x, y = ground.centre(location)
    if not players:
        return fragment(text(shade.label, x, y - 14, 50), text(shade.detail, x, y + 30, 26))
    words = " · ".join(filter(None, (shade.label, shade.detail)))
    top, half = ground.room(location)[0] + (12 if players < 3 else -2), ems(words) * 12 + 12
    plate = el("rect", x=x - half, y=top - 3, width=2 * half, height=28, rx=14, fill=INK)
    return fragment(bool(words) and (plate, text(words, x, top + 11, 24)))


@cache
def _pad(ground: Floor, location: Location, target: bool) -> Html:
    outline = {"stroke": GOLD, "stroke_width": 3, "stroke_dasharray": "10 8"} if target else {}
    return ground.area(location, cls="pad", fill="#0000", **outline)


def _location(ground: Floor, location: Location, scene: Scene, live: Live) -> Html:
    shade = scene.shades.get(location)
    heat = shade and ground.area(
        location, fill=TEAM_COLOURS[shade.team] if shade.team else GOLD, opacity=shade.level * 0.42
    )
    pad = _pad(ground, location, location in scene.targets)
    return el("g.location", heat, pad, data_location=location, **live.location(location))


def _rack(scene: Scene) -> Child:
    if scene.rack is None:
        return None
    x, y = floor.RACK
    words = f"RACK {scene.rack}"
    if scene.rack_after is not None:
        words += f" › {scene.rack_after}"
    width = ems(words) * 28
    room = floor.WIDTH - x - width - 50
    flow = width_of(scene.rack_flow, 22, room)
    return (
        el("g", floor.ball(14), transform=place(floor.RACK)),
        fitted(words, x + 22 + width / 2, y, 28, width, floor.CHALK),
        scene.rack_flow and fitted(scene.rack_flow, floor.WIDTH - 12 - flow / 2, y, 22, room, DIM),
    )


def _piece(piece: Piece, spot: Spot, roster: Roster, live: Live, id: str) -> Html:
    return el(
        "g.piece",
        el("title", roster.names[piece.seat]),
        drawn(piece, short_names(roster.names)[piece.seat], spot._replace(x=0, y=0)),
        id=f"{id}-seat-{piece.seat}",
        transform=place((spot.x, spot.y)),
        **live.piece(piece),
    )


def court_svg(scene: Scene, live: Live = _STILL, id: str = "court") -> Html:
    """The picture stands by itself as a file. Each court on a screen needs its own `id`."""
    (ground, at), taken = arranged(scene.pieces), Counter(piece.location for piece in scene.pieces)
    by_seat = sorted(scene.pieces, key=lambda piece: piece.seat)  # A steady order lets them slide.
    flying = [
        el("g.flying", el("g", floor.ball(13)), id=f"{id}-ball-{index}", transform=place(point))
        for index, point in enumerate(scene.balls)
    ]
    figures = [
        _shade_words(ground, location, shade, taken[location]) for location, shade in scene.shades.items()
    ]
    top = floor.RACK_ROW if scene.rack is None else 0
    marks = el("g", _rack(scene)), stop_lines(scene.stops, ground, at), figures
    return el(
        "svg.court",
        el("g", floor.painted(ground, scene.clockwise), aria_hidden=True),
        el("g", [_location(ground, location, scene, live) for location in RING]),
        el("g", floor.labels(ground), marks, pointer_events="none", aria_hidden=True),
        el("g", live.layer(ground)),
        el("g", [_piece(piece, at[piece.seat], scene.roster, live, id) for piece in by_seat]),
        flying,
        id=id,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 {top} {floor.WIDTH} {floor.HEIGHT - top}",
        font_family=floor.FONT,
        font_weight=700,
        text_anchor="middle",
        role="img" if live is _STILL else "group",
        aria_label="The half court",
    )
