"""The SVG court with players on it. It draws only the pieces that it is given, so secrets stay out."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import dist
from typing import NamedTuple

from courtside.base.text import listed, plural
from courtside.blacktop.court import RING, Clockwise, Location, clockwise_from, shot_value
from courtside.blacktop.orders import Action
from courtside.blacktop.state import Roster, State, Team, team_of
from courtside.ui.blacktop import floor
from courtside.ui.blacktop.floor import CENTRES, CHALK, GOLD, INK, TEAM_COLOURS, Point, place, text
from courtside.ui.icons import PATHS
from courtside.ui.markup import Handler, Html, call, el

_ROWS = {1: (1,), 2: (2,), 3: (1, 2), 4: (2, 2), 5: (2, 3), 6: (3, 3), 7: (2, 3, 2), 8: (3, 3, 2)}
_RADIUS = 28
_REACH = 48
"""A drag may begin this far from a piece's centre, which is 22 px on a phone."""


class Piece(NamedTuple):
    """A player on the court. `move` draws an arrow; `note` is a short flash such as `+3`."""

    seat: int
    location: Location
    balls: int | None = None
    action: Action | None = None
    move: Location | None = None
    note: str = ""
    selected: bool = False
    faint: bool = False
    draggable: bool = False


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


class Controls(NamedTuple):
    on_piece: Handler | None = None
    """Given the seat that was clicked. Pieces take no focus, so offer a list of the players too."""
    on_location: Handler | None = None
    """Given the Location that was clicked, or chosen by keyboard."""
    on_drop: Handler | None = None
    """Given the Location and the seat of the draggable piece that was dropped on it."""


def pieces_of(state: State) -> list[Piece]:
    return [Piece(seat, player.location, player.balls) for seat, player in enumerate(state.players)]


@lru_cache(maxsize=16)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Three letters for each player, told apart where two names begin alike."""
    shorts = [name[:3] for name in names]
    for endings in ([name[-1:] for name in names], "12345678"):
        folded = [short.casefold() for short in shorts]
        for seat, name in enumerate(names):
            if folded.count(folded[seat]) > 1 and len(name) > 3:
                shorts[seat] = name[:2] + endings[seat]
    return tuple(shorts)


def player_tag(roster: Roster, seat: int) -> Html:
    """A name with its team's colour and shape, as on the court."""
    return el("span.player-tag", el("bdi", roster.names[seat]), cls=f"team-{team_of(seat).lower()}")


def team_tag(roster: Roster, team: Team) -> Html:
    return el("span.player-tag", el("bdi", roster.team_name(team)), cls=f"team-{team.lower()}")


def spots(pieces: Sequence[Piece]) -> dict[int, tuple[Point, float]]:
    """Each seat's centre and scale: a crowd is drawn smaller."""
    found = {}
    for location in RING:
        seats = sorted(piece.seat for piece in pieces if piece.location is location)
        rows, scale = _ROWS.get(len(seats), ()), 1.0 if len(seats) <= 4 else 0.76
        x, y = CENTRES[location]
        for row, length in enumerate(rows):
            for column in range(length):
                across, down = column - (length - 1) / 2, row - (len(rows) - 1) / 2
                found[seats.pop(0)] = ((x + across * 68 * scale, y - 4 + down * 64 * scale), scale)
    return found


@lru_cache(maxsize=256)
def _body(piece: Piece, label: str) -> Html:
    team = team_of(piece.seat)
    shape = el(
        "rect",
        x=-_RADIUS,
        y=-_RADIUS,
        width=2 * _RADIUS,
        height=2 * _RADIUS,
        rx=_RADIUS if team is Team.A else 10,
        fill=TEAM_COLOURS[team],
        stroke="#fff" if piece.selected else INK,
        stroke_width=6 if piece.selected else 2,
    )
    parts = [shape, text(label, 0, 0, 27 if label.isascii() else 21, INK)]
    if piece.balls:
        several = piece.balls > 1 and (el("circle", r=9, fill=INK), text(piece.balls, 0, 0, 18))
        parts.append(el("g", floor.ball(12), several, transform="translate(21 22)"))
    if piece.action:
        glyph = el("path", d=PATHS[piece.action], transform="scale(.9) translate(-12 -12)", fill="none")
        disc = el("circle", r=14, fill=CHALK)
        parts.append(el("g", disc, glyph, stroke=INK, stroke_width=2.4, transform="translate(-22 -22)"))
    if piece.note:
        flash = (
            el("rect", x=-21, y=-15, width=42, height=30, rx=8, fill=GOLD),
            text(piece.note, 0, 0, 28, INK),
        )
        parts.append(el("g", el("g.flash", flash), transform="translate(22 -28)"))
    return el("g", parts, opacity=0.6 if piece.faint else None)


def _arrow(start: Point, piece: Piece, move: Location) -> Html:
    """From the piece to the rim of its target. Arrows are fanned out by seat, so none hides another."""
    end = CENTRES[move]
    tip = max(44.0, dist(start, end) - floor.PAD_RADIUS + 16)
    turn = floor.bearing(start, end) + (piece.seat - 3.5) * 1.5
    return el(
        "path",
        d=f"M20-2.5H{tip - 18:.0f}V-10L{tip:.0f} 0 {tip - 18:.0f} 10V2.5H20Z",
        fill=TEAM_COLOURS[team_of(piece.seat)],
        stroke=INK,
        opacity=0.5 if piece.faint else None,
        transform=f"{place(start)} rotate({turn:.0f})",
    )


def _dropped(on_drop: Handler, location: Location, seat: str) -> None:
    on_drop.method(*on_drop.args, location, int(seat))


def _shade_words(location: Location, shade: Shade, crowded: bool) -> Html:
    """Drawn apart from the location's button: above the arrows, and no part of its name."""
    x, y = CENTRES[location]
    if not crowded:
        return el("g", text(shade.label, x, y - 10, 46), text(shade.detail, x, y + 30, 24))
    words = " · ".join(filter(None, (shade.label, shade.detail)))  # Out of the pieces' way.
    half = max(36, 5 * len(words) + 10)
    plate = el("rect", x=x - half, y=y - 108, width=2 * half, height=32, rx=16, fill=INK)
    return el("g", bool(words) and (plate, text(words, x, y - 92, 25)))


def _location(location: Location, scene: Scene, controls: Controls) -> Html:
    x, y = CENTRES[location]
    parts = [floor.pad(location)]
    if shade := scene.shades.get(location):
        colour = TEAM_COLOURS[shade.team] if shade.team else GOLD
        parts.append(el("circle", cx=x, cy=y, r=floor.PAD_RADIUS, fill=colour, opacity=shade.level * 0.55))
    if location in scene.targets:
        parts.append(el("circle", cx=x, cy=y, r=floor.PAD_RADIUS, fill="none", stroke=GOLD, stroke_width=6))
    choose = controls.on_location
    return el(
        "g.location",
        parts,
        floor.name_plate(location),
        data_location=location,
        on_drop=controls.on_drop and call(_dropped, controls.on_drop, location),
        on_click=choose and call(choose.method, *choose.args, location),
        role="button" if choose else None,
        tabindex=0 if choose else None,
        aria_label=f"{location}, {shot_value(location)} points" if choose else None,
    )


def court_svg(scene: Scene, controls: Controls | None = None, id: str = "court") -> Html:
    """The picture alone, as `page.save_png` takes it. Each court on a screen needs its own `id`."""
    controls = controls or Controls()
    labels, at, pick = short_names(scene.roster.names), spots(scene.pieces), controls.on_piece
    pieces = [
        el(
            "g.piece",
            piece.draggable and el("circle", r=_REACH / at[piece.seat][1], fill="none"),
            _body(piece, labels[piece.seat]),
            id=f"{id}-seat-{piece.seat}",
            transform=f"{place(at[piece.seat][0])} scale({at[piece.seat][1]})",
            drag=str(piece.seat) if piece.draggable else None,
            on_click=pick and call(pick.method, *pick.args, piece.seat),
        )
        for piece in sorted(scene.pieces, key=lambda piece: piece.seat)
    ]
    rack = scene.rack is not None and (
        el("g", floor.ball(17), transform=place(floor.RACK)),
        text(f"RACK {scene.rack}", floor.RACK[0] + 26, floor.RACK[1], 30, anchor="start"),
    )
    flying = [
        el("g.flying", floor.ball(13), id=f"{id}-ball-{index}", transform=place(point))
        for index, point in enumerate(scene.balls)
    ]
    arrows = [_arrow(at[piece.seat][0], piece, piece.move) for piece in scene.pieces if piece.move]
    taken = {piece.location for piece in scene.pieces}
    figures = [_shade_words(location, shade, location in taken) for location, shade in scene.shades.items()]
    return el(
        "svg.court",
        el("g", floor.floor(scene.clockwise), rack, aria_hidden=True),
        [_location(location, scene, controls) for location in RING],
        el("g", el("g", arrows, figures, pointer_events="none"), pieces, flying, aria_hidden=True),
        id=id,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {floor.WIDTH} {floor.HEIGHT}",
        font_family=floor.FONT,
        font_weight=700,
        text_anchor="middle",
        role="group" if controls.on_location else "img",
        aria_label="The half court",
    )


def _in_words(scene: Scene) -> Iterator[Html]:
    def player(piece: Piece) -> str:
        facts = [scene.roster.team_name(team_of(piece.seat))]
        facts += [] if piece.balls is None else [plural(piece.balls, "ball")]
        facts += [fact for fact in (piece.action, piece.move and f"moving to {piece.move}") if fact]
        return f"{scene.roster.names[piece.seat]} ({', '.join(facts)})"

    for location in RING:
        here = listed(player(piece) for piece in scene.pieces if piece.location is location)
        shade = scene.shades.get(location)
        facts = [fact for fact in (here, shade and f"{shade.label} {shade.detail}".strip()) if fact]
        where = f"{location}, {shot_value(location)} points, clockwise to {clockwise_from(location, scene.clockwise)}"
        yield el("li", f"{where}: {'; '.join(facts)}." if facts else f"{where}.")
    if scene.rack is not None:
        yield el("li", f"The rack holds {plural(scene.rack, 'ball')}.")


def court(scene: Scene, controls: Controls | None = None, id: str = "court") -> Html:
    """The court, with its text equivalent for screen readers."""
    words = el("ul.sr-only", _in_words(scene), aria_label="The court in words")
    return el("div.court-box", court_svg(scene, controls, id), words)
