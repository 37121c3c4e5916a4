"""The SVG court with players on it. It draws only the pieces that it is given, so secrets stay out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from courtside.base.names import isolate
from courtside.base.text import listed, plural
from courtside.blacktop.court import RING, Clockwise, Location, clockwise_from, neighbours, shot_value
from courtside.blacktop.state import Roster, State, Team, team_of
from courtside.ui.blacktop import floor
from courtside.ui.blacktop.floor import DIM, GOLD, INK, TEAM_COLOURS, Floor, Point, place, text
from courtside.ui.blacktop.lettering import ems, fitted, short_names, width_of
from courtside.ui.blacktop.pieces import Piece as Piece
from courtside.ui.blacktop.pieces import Spot, arranged, drawn
from courtside.ui.blacktop.stops import Stop, stop_lines
from courtside.ui.markup import Child, Handler, Html, call, el, fragment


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


class Controls(NamedTuple):
    on_piece: Handler
    """Given the seat that was pressed."""
    on_location: Handler | None
    """Given the Location that was pressed."""
    on_drop: Handler
    """Given the Location and the seat of the draggable piece that was dropped on it."""
    on_move: Handler | None = None
    """Given the Location to which one of the selected player's two arrows points."""


def pieces_of(state: State) -> list[Piece]:
    return [Piece(seat, player.location, player.balls) for seat, player in enumerate(state.players)]


def player_tag(roster: Roster, seat: int) -> Html:
    """A name with its team's colour and shape, as on the court."""
    return el("span.player-tag", el("bdi", roster.names[seat]), cls=f"team-{team_of(seat).lower()}")


def team_tag(roster: Roster, team: Team) -> Html:
    return el("span.player-tag", el("bdi", roster.team_name(team)), cls=f"team-{team.lower()}")


def _dropped(on_drop: Handler, location: Location, seat: str) -> None:
    on_drop.method(*on_drop.args, location, int(seat))


def _button(on_press: Handler, value: object, name: str | None, **more: object) -> dict[str, Any]:
    press = call(on_press.method, *on_press.args, value)
    return {"on_click": press, "role": "button", "tabindex": 0, "repeats": True, "aria_label": name, **more}


def _shade_words(ground: Floor, location: Location, shade: Shade, crowded: bool) -> Html:
    """Drawn apart from the location's button, as they are no part of its name."""
    x, y = ground.centre(location)
    if not crowded:
        return fragment(text(shade.label, x, y - 14, 50), text(shade.detail, x, y + 30, 26))
    words = " · ".join(filter(None, (shade.label, shade.detail)))
    top, half = ground.room(location)[0] - 2, ems(words) * 12 + 12
    plate = el("rect", x=x - half, y=top - 3, width=2 * half, height=28, rx=14, fill=INK)
    return fragment(bool(words) and (plate, text(words, x, top + 11, 24)))


@cache
def _pad(ground: Floor, location: Location, target: bool) -> Html:
    outline = {"stroke": GOLD, "stroke_width": 3, "stroke_dasharray": "10 8"} if target else {}
    return ground.area(location, cls="pad", fill="#0000", **outline)


def _location(ground: Floor, location: Location, scene: Scene, controls: Controls | None) -> Html:
    shade = scene.shades.get(location)
    heat = shade and ground.area(
        location, fill=TEAM_COLOURS[shade.team] if shade.team else GOLD, opacity=shade.level * 0.42
    )
    live: dict[str, Any] = {}
    if controls:
        name, drop = f"{location}, {shot_value(location)} points", call(_dropped, controls.on_drop, location)
        live = (
            _button(controls.on_location, location, name, on_drop=drop)
            if controls.on_location
            else {"on_drop": drop}
        )
    pad = _pad(ground, location, location in scene.targets)
    return el("g.location", heat, pad, data_location=location, **live)


@cache
def _arrow(start: Location, end: Location, chosen: bool) -> Html:
    return fragment(
        el("circle", r=46, fill="#0000"),
        el("circle.disc", r=20, fill=GOLD if chosen else INK, stroke=GOLD, stroke_width=3),
        el(
            "path",
            d="M-11-4H-1V-11L13 0-1 11V4H-11Z",
            fill=INK if chosen else GOLD,
            transform=f"rotate({floor.bearing(start, end)})",
        ),
    )


def _move_arrows(ground: Floor, scene: Scene, on_move: Handler) -> Iterator[Html]:
    for piece in scene.pieces:
        for end in neighbours(piece.location) if piece.selected else ():
            chosen, name = end is piece.move, f"{scene.roster.names[piece.seat]} moves to {end}"
            yield el(
                "g.move",
                _arrow(piece.location, end, chosen),
                transform=place(ground.gate(piece.location, end)),
                **_button(on_move, end, name, aria_pressed=chosen),
            )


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


def _piece(piece: Piece, spot: Spot, roster: Roster, controls: Controls | None, id: str) -> Html:
    live: dict[str, Any] = {}
    if controls and piece.draggable:
        live = _button(controls.on_piece, piece.seat, None, drag=piece.seat, aria_pressed=piece.selected)
    elif controls:
        live = {"on_click": call(controls.on_piece.method, *controls.on_piece.args, piece.seat)}
    body = drawn(piece, short_names(roster.names)[piece.seat], spot._replace(x=0, y=0))
    whole_name = el("title", roster.names[piece.seat])
    return el(
        "g.piece", whole_name, body, id=f"{id}-seat-{piece.seat}", transform=place((spot.x, spot.y)), **live
    )


def court_svg(scene: Scene, controls: Controls | None = None, id: str = "court") -> Html:
    """The picture alone, which stands by itself as a file. Each court on a screen needs its own `id`."""
    (ground, at), taken = arranged(scene.pieces), {piece.location for piece in scene.pieces}
    by_seat = sorted(scene.pieces, key=lambda piece: piece.seat)  # A steady order lets them slide.
    flying = [
        el("g.flying", el("g", floor.ball(13)), id=f"{id}-ball-{index}", transform=place(point))
        for index, point in enumerate(scene.balls)
    ]
    figures = [
        _shade_words(ground, location, shade, location in taken) for location, shade in scene.shades.items()
    ]
    marks = el("g", _rack(scene)), stop_lines(scene.stops, ground, at), figures
    return el(
        "svg.court",
        el("g", floor.painted(ground, scene.clockwise), aria_hidden=True),
        el("g", [_location(ground, location, scene, controls) for location in RING]),
        el("g", floor.labels(ground), marks, pointer_events="none", aria_hidden=True),
        el("g", controls and controls.on_move and _move_arrows(ground, scene, controls.on_move)),
        el("g", [_piece(piece, at[piece.seat], scene.roster, controls, id) for piece in by_seat]),
        flying,
        id=id,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {floor.WIDTH} {floor.HEIGHT}",
        font_family=floor.FONT,
        font_weight=700,
        text_anchor="middle",
        role="group" if controls else "img",
        aria_label="The half court",
    )


def _in_words(scene: Scene) -> Iterator[str]:
    def player(piece: Piece) -> str:
        facts = [isolate(scene.roster.team_name(team_of(piece.seat)))]
        facts += [] if piece.balls is None else [plural(piece.balls, "ball")]
        facts += [fact for fact in (piece.action, piece.move and f"moving to {piece.move}") if fact]
        return f"{isolate(scene.roster.names[piece.seat])} ({', '.join(facts)})"

    for location in RING:
        here = listed(player(piece) for piece in scene.pieces if piece.location is location)
        shade = scene.shades.get(location)
        facts = [fact for fact in (here, shade and f"{shade.label} {shade.detail}".strip()) if fact]
        onward = clockwise_from(location, scene.clockwise)
        where = f"{location}, {shot_value(location)} points, clockwise to {onward}"
        yield f"{where}: {'; '.join(facts)}." if facts else f"{where}."
    if scene.rack is not None:
        yield f"The rack holds {plural(scene.rack, 'ball')}."


def court(scene: Scene, controls: Controls | None = None, id: str = "court") -> Html:
    """The court, with its text equivalent for screen readers."""
    return el("div.court-box", court_svg(scene, controls, id), el("p.sr-only", " ".join(_in_words(scene))))
