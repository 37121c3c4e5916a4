"""The court on a page: its buttons and drags, and its text equivalent. `blacktop.drawing` draws it."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from courtside.base.markup import Child, Handler, Html, call, el, fragment, kept
from courtside.base.names import isolate
from courtside.base.text import listed, plural
from courtside.blacktop.drawing import Piece, Scene, Shade, court_svg, floor, pieces_of
from courtside.blacktop.drawing.floor import GOLD, INK, Floor, place
from courtside.blacktop.drawing.scene import court_layers
from courtside.blacktop.rules.state import (
    RING,
    Location,
    Roster,
    Team,
    clockwise_from,
    neighbours,
    shot_value,
    team_of,
)

__all__ = ["Controls", "Piece", "Scene", "Shade", "court", "court_svg", "pieces_of", "player_tag", "team_tag"]


class Controls(NamedTuple):
    on_piece: Handler
    """Given the seat that was pressed."""
    on_location: Handler
    """Given the Location that was pressed."""
    on_drop: Handler
    """Given the Location and the seat of the draggable piece that was dropped on it."""
    on_move: Handler | None = None
    """Given the Location to which one of the selected player's two arrows points."""

    def location(self, at: Location) -> dict[str, Any]:
        name, drop = f"{at}, {shot_value(at)} points", call(_dropped, self.on_drop, at)
        return _button(self.on_location, at, name, on_drop=drop)

    def piece(self, piece: Piece) -> dict[str, Any]:
        if piece.draggable:  # It needs no label, since its SVG title names it.
            return _button(self.on_piece, piece.seat, None, drag=piece.seat, aria_pressed=piece.selected)
        return {"on_click": call(self.on_piece.method, *self.on_piece.args, piece.seat)}

    def layer(self, ground: Floor, scene: Scene) -> Child:
        return self.on_move and [
            _move_arrows(piece.location, piece.move, scene.roster.names[piece.seat], ground, self.on_move)
            for piece in scene.pieces
            if piece.selected
        ]


@kept(16)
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


@kept()
def _move_arrows(
    start: Location, move: Location | None, name: str, ground: Floor, on_move: Handler
) -> Iterator[Html]:
    for end in neighbours(start):
        yield el(
            "g.move",
            _arrow(start, end, end is move),
            transform=place(ground.gate(start, end)),
            **_button(on_move, end, f"{name} moves to {end}", aria_pressed=end is move),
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


@kept(2)
def court(scene: Scene, controls: Controls | None = None, id: str = "court") -> Html:
    """The court, with its text equivalent for screen readers."""
    return el("div.court-box", court_layers(scene, controls, id), el("p.sr-only", " ".join(_in_words(scene))))
