"""The one board: a court on which some players take orders, by dragging, by tapping or by keyboard.

A screen says what may be seen and edited in a `Formation`, and keeps the orders itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.drawing.floor import column
from courtside.blacktop.drawing.outcome import outcome_scene
from courtside.blacktop.rules.orders import Action, Order, settle
from courtside.blacktop.rules.resolve import Round
from courtside.blacktop.rules.state import (
    DEFAULT_START,
    RING,
    SEATS,
    Clockwise,
    Location,
    Player,
    Roster,
    State,
    neighbours,
)
from courtside.ui.blacktop.parts.court import Controls, Piece, Scene, Shade, court, player_tag
from courtside.ui.blacktop.parts.order_editor import order_editor, purse, setting
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import segmented


class Formation(NamedTuple):
    """The `players` that may be seen, with the `orders` that may be seen. The user gives those of `seats`.

    With no `rack`, balls are not drawn either. In the `pre_game` round an order's move is its start.
    """

    roster: Roster
    clockwise: Clockwise
    players: Mapping[int, Player]
    orders: Mapping[int, Order]
    seats: Sequence[int]
    rack: int | None = None
    pre_game: bool = False
    outcome: Round | None = None
    """What comes of these orders, to be marked on the court. It shows all eight players."""

    @staticmethod
    def whole(
        roster: Roster,
        clockwise: Clockwise,
        state: State,
        orders: Sequence[Order],
        seats: Sequence[int] = SEATS,
        *,
        pre_game: bool = False,
    ) -> "Formation":
        """Everything, as a host sees it."""
        players = dict(enumerate(state.players))
        return Formation(roster, clockwise, players, dict(enumerate(orders)), seats, state.rack, pre_game)

    def scene(self, notes: Mapping[int, str]) -> Scene:
        if self.outcome:
            return outcome_scene(self.outcome, self.roster, self.clockwise)
        pieces = [self._piece(seat)._replace(note=notes.get(seat, "")) for seat in self.players]
        return Scene(self.roster, self.clockwise, pieces, self.rack)

    def _piece(self, seat: int) -> Piece:
        player, order = self.players[seat], self.orders.get(seat, Order())
        balls = None if self.rack is None else player.balls
        if self.pre_game:
            start = order.move or (DEFAULT_START if seat in self.orders else player.location)
            return Piece(seat, start, balls, faint=not order.move)
        move = order.move if order.move in neighbours(player.location) else None
        return Piece(seat, player.location, balls, order.action, move)

    def given(self, seat: int) -> bool:
        order = self.orders[seat]
        return bool(order.move and (order.action or self.pre_game))

    def defaults(self, *, of_missing: bool = True) -> list[str]:
        """Why each part would be replaced. Without `of_missing`, only the parts that are illegal."""
        lines = []
        for seat in self.seats:
            player, order = self.players[seat], self.orders[seat]
            if not of_missing:
                order = Order(
                    order.action or Action.SWIPE, order.move or neighbours(player.location)[0], order.buy
                )
            defaults = settle(player, order, self.clockwise).defaults
            lines += [f"{self.roster.names[seat]}: {default.reason}." for default in defaults]
        return lines


class Board:
    """`on_set` is given a seat, a part of its order and the value, as `with_part` takes them.

    With `on_place`, a drag or a tap puts a player anywhere, and only the arrows give a move.
    """

    def __init__(
        self,
        page: Page,
        formation: Callable[[], Formation],
        on_set: Callable[[int, Any, Any], object],
        on_place: Callable[[int, Location], object] | None = None,
    ) -> None:
        self._page, self._formation, self._on_set, self._on_place = page, formation, on_set, on_place
        self._picked = 0

    def selected(self, formation: Formation) -> int:
        return self._picked if self._picked in formation.seats else formation.seats[0]

    def select(self, seat: int) -> None:
        if seat in self._formation().seats:
            self._picked = seat

    def court(
        self,
        formation: Formation,
        shades: Mapping[Location, Shade] | None = None,
        notes: Mapping[int, str] | None = None,
    ) -> Html:
        selected = self.selected(formation) if formation.seats else None
        scene = formation.scene(notes or {})
        pieces = [
            piece._replace(
                selected=piece.seat == selected,
                faint=piece.faint and piece.seat != selected,
                draggable=piece.seat in formation.seats,
            )
            for piece in scene.pieces
        ]
        targets: Sequence[Location] = ()
        if selected is not None and not (formation.pre_game or self._on_place):
            targets = neighbours(formation.players[selected].location)
        on_move = None if formation.pre_game else call(self._pointed)
        controls = Controls(call(self._touched), call(self._clicked), call(self._put), on_move)
        scene = replace(scene, pieces=pieces, shades=shades or {}, targets=targets)
        return court(scene, controls if formation.seats else None)

    def picker(self, formation: Formation) -> Child:
        """Whose order is being given, if there is a choice."""
        done = (icon("check"), el("span.sr-only", " has an order"))
        names = {
            seat: (player_tag(formation.roster, seat), formation.given(seat) and done)
            for seat in formation.seats
        }
        return len(names) > 1 and el(
            "div.picker", segmented("Player", names, self.selected(formation), call(self.select))
        )

    def editor(self, formation: Formation, hints: Mapping[Action, Child] | None = None) -> Html:
        """The selected player's order. A hint, such as one of `ACTION_HINTS`, goes under its action."""
        seat = self.selected(formation)
        name, player, order = formation.roster.names[seat], formation.players[seat], formation.orders[seat]
        if not formation.pre_game:
            title = player_tag(formation.roster, seat), formation.rack is not None and purse(player, order)
            return order_editor(
                name,
                player,
                order,
                formation.clockwise,
                call(self._on_set, seat),
                title=title,
                hints=hints,
            )
        starts = {location: location for location in RING}
        buttons = segmented(f"{name}'s start", starts, order.move, call(self._on_set, seat, "move"))
        return el("div.start-picker", setting(f"{name}'s start", buttons))

    def key(self, key: str) -> bool:
        """1 to 4 give the selected player's action, and the left and right arrows their move."""
        formation = self._formation()
        if not formation.seats or formation.pre_game:
            return False
        seat = self.selected(formation)
        moves = sorted(neighbours(formation.players[seat].location), key=column)
        if action := dict(zip("1234", Action, strict=True)).get(key):
            self._on_set(seat, "action", action)
            self._page.announce(f"{formation.roster.names[seat]}: {action}.")
        elif move := dict(zip(("ArrowLeft", "ArrowRight"), moves, strict=True)).get(key):
            self._move(move, seat)
        else:
            return False
        return True

    def _touched(self, seat: int) -> None:
        """A piece that takes no orders stands for the location under it."""
        formation = self._formation()
        if seat in formation.seats:
            self._picked = seat
        else:
            self._clicked(formation.players[seat].location)

    def _clicked(self, location: Location) -> None:
        self._put(location, self.selected(self._formation()))

    def _pointed(self, location: Location) -> None:
        self._move(location, self.selected(self._formation()))

    def _put(self, location: Location, seat: int) -> None:
        if self._on_place:
            self._picked = seat
            self._page.announce(f"{self._formation().roster.names[seat]} stands in {location}.")
            self._on_place(seat, location)
        else:
            self._move(location, seat)

    def _move(self, location: Location, seat: int) -> None:
        formation, self._picked = self._formation(), seat
        name, here = formation.roster.names[seat], formation.players[seat].location
        if formation.pre_game or location in neighbours(here):
            self._on_set(seat, "move", location)
            self._page.announce(f"{name} to {location}.")
        elif location is not here:
            raise IllegalError(f"from {here}, {name} can move only to {' or '.join(neighbours(here))}")
