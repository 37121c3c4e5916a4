"""The court with players on it. It draws only the pieces that it is given, so secrets stay out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from courtside.base.markup import Child, Html, el, fragment, kept
from courtside.blacktop.drawing import floor
from courtside.blacktop.drawing.floor import (
    CHALK,
    DIM,
    GOLD,
    GREEN,
    INK,
    RED,
    TEAM_COLOURS,
    Floor,
    Point,
    place,
    text,
)
from courtside.blacktop.drawing.lettering import ems, fitted, short_names, width_of
from courtside.blacktop.drawing.pieces import Piece, Spot, arranged, drawn
from courtside.blacktop.rules.resolve import Block, Steal
from courtside.blacktop.rules.state import RING, Clockwise, Location, Roster, State, Team

Stop = Block | Steal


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


class Live(Protocol):
    """What a page adds to the picture: attributes for each location and piece, and a layer under the pieces.

    Two that compare equal must add the same, so that an unchanged court need not be drawn again.
    """

    def location(self, at: Location) -> Mapping[str, Any]: ...
    def piece(self, piece: Piece) -> Mapping[str, Any]: ...
    def layer(self, ground: Floor, scene: Scene) -> Child: ...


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


@kept(2)
def _locations(
    ground: Floor, shades: Mapping[Location, Shade], targets: Collection[Location], live: Live | None
) -> Html:
    def location(at: Location) -> Html:
        shade = shades.get(at)
        heat = shade and ground.area(
            at, fill=TEAM_COLOURS[shade.team] if shade.team else GOLD, opacity=shade.level * 0.42
        )
        outline = {"stroke": GOLD, "stroke_width": 3, "stroke_dasharray": "10 8"} if at in targets else {}
        pad = ground.area(at, cls="pad", fill="#0000", **outline)
        return el("g.location", heat, pad, data_location=at, **(live.location(at) if live else {}))

    return el("g", map(location, RING))


@kept(2)
def _rack(rack: int, after: int | None, flow: str) -> Child:
    x, y = floor.RACK
    words = f"RACK {rack}" if after is None else f"RACK {rack} › {after}"
    width = ems(words) * 28
    room = floor.WIDTH - x - width - 50
    return (
        el("g", floor.ball(14), transform=place(floor.RACK)),
        fitted(words, x + 22 + width / 2, y, 28, width, floor.CHALK),
        flow and fitted(flow, floor.WIDTH - 12 - width_of(flow, 22, room) / 2, y, 22, room, DIM),
    )


@kept(24)
def _piece(piece: Piece, spot: Spot, names: tuple[str, ...], live: Live | None, id: str) -> Html:
    return el(
        "g.piece",
        el("title", names[piece.seat]),
        drawn(piece, short_names(names)[piece.seat], spot._replace(x=0, y=0)),
        id=f"{id}-seat-{piece.seat}",
        transform=place((spot.x, spot.y)),
        **(live.piece(piece) if live else {}),
    )


def _on_the_floor(scene: Scene, live: Live | None, id: str) -> tuple[Floor, Child]:
    ground, at = arranged(scene.pieces)
    # In a fixed order, the same elements stay on the page and can slide.
    by_seat = sorted(scene.pieces, key=lambda piece: piece.seat)
    flying = [
        el("g.flying", el("g", floor.ball(13)), id=f"{id}-ball-{index}", transform=place(point))
        for index, point in enumerate(scene.balls)
    ]
    figures = [
        _shade_words(ground, location, shade, sum(piece.location is location for piece in scene.pieces))
        for location, shade in scene.shades.items()
    ]
    rack = scene.rack is not None and _rack(scene.rack, scene.rack_after, scene.rack_flow)
    marks = el("g", rack), el("g", _stop_lines(scene.stops, ground, at)), figures
    return ground, [
        _locations(ground, scene.shades, scene.targets, live),
        el("g", floor.labels(ground), marks, pointer_events="none", aria_hidden=True),
        el("g", live.layer(ground, scene) if live else None),
        el("g", [_piece(piece, at[piece.seat], scene.roster.names, live, id) for piece in by_seat]),
        flying,
    ]


def _view_box(scene: Scene) -> str:
    top = floor.RACK_ROW if scene.rack is None else 0
    return f"0 {top} {floor.WIDTH} {floor.HEIGHT - top}"


def _svg(scene: Scene, content: Child, id: str, role: str) -> Html:
    return el(
        "svg.court",
        content,
        id=id,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=_view_box(scene),
        font_family=floor.FONT,
        font_weight=700,
        text_anchor="middle",
        role=role,
        aria_label="The half court",
    )


def court_svg(scene: Scene, id: str = "court") -> Html:
    """The picture stands by itself as a file. Each court on a screen needs its own `id`."""
    ground, content = _on_the_floor(scene, None, id)
    return _svg(
        scene, [el("g", floor.painted(ground, scene.clockwise), aria_hidden=True), content], id, "img"
    )


def court_layers(scene: Scene, live: Live | None, id: str) -> tuple[Html, Html]:
    """For a page: the floor, which then need not be painted again when a player moves, and what is on it."""
    ground, content = _on_the_floor(scene, live, id)
    painted = floor.painted(ground, scene.clockwise)
    return (
        el("svg.court-floor", painted, viewBox=_view_box(scene), aria_hidden=True),
        _svg(scene, content, id, "group" if live else "img"),
    )


def stoppers(stop: Stop) -> Sequence[int]:
    return stop.jumpers if isinstance(stop, Block) else stop.swipers


def _stop_line(stop: Stop, at: Mapping[int, Spot], x: float) -> Iterator[Html]:
    takers = [at[seat] for seat in stoppers(stop)]
    ends = [at[seat] for seat in stop.shooters] + takers
    top, bottom = min(spot.y for spot in ends), max(spot.y for spot in ends)
    path = f"M{x} {top:.0f}V{bottom:.0f}" + "".join(f"M{x} {spot.y:.0f}H{spot.x:.0f}" for spot in ends)
    stolen = isinstance(stop, Steal) and stop.each
    yield el(
        "path", d=path, fill="none", stroke=GREEN if stolen else CHALK, stroke_width=4, stroke_linecap="round"
    )
    if stolen:
        for spot in takers:
            tip = place((spot.x - spot.side * spot.radius * 0.92, spot.y))
            yield el("path", d="M0 0L-14-11V11Z", fill=GREEN, transform=f"{tip} scale({spot.side} 1)")
    cross = el("path", d="M-5-5L5 5M5-5L-5 5", stroke="#fff", stroke_width=3, stroke_linecap="round")
    mark = floor.ball(10) if stolen else (el("circle", r=13, fill=RED, stroke=INK), cross)
    for seat in stop.shooters:
        yield el("g", mark, transform=place((x + at[seat].side * 6 * bool(stolen), at[seat].y)))


def _stop_lines(stops: Sequence[Stop], ground: Floor, at: Mapping[int, Spot]) -> Iterator[Html]:
    """They join stopped shooters to those who stopped them, and keep between a location's two columns."""

    def lowest(stop: Stop) -> Spot:
        return max((at[seat] for seat in (*stop.shooters, *stoppers(stop))), key=lambda spot: spot.y)

    for location in RING:
        here = sorted((stop for stop in stops if stop.location is location), key=lambda stop: lowest(stop).y)
        # Where both teams are stopped, the upper line keeps to the side on which it reaches lowest.
        shift = 4 * lowest(here[0]).side if len(here) > 1 else 0
        for stop, aside in zip(here, (shift, -shift), strict=False):
            yield from _stop_line(stop, at, ground.centre(location)[0] + aside)
