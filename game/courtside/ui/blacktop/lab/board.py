"""Giving orders to some of the players on a court: by dragging, by clicking, or with buttons."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from courtside.base.errors import IllegalError
from courtside.blacktop.court import RING, Clockwise, Location, neighbours
from courtside.blacktop.orders import Action, Order, settle
from courtside.blacktop.state import Player, Roster
from courtside.ui.blacktop.court import Controls, Piece, Scene, Shade, court, player_tag
from courtside.ui.blacktop.floor import middle
from courtside.ui.blacktop.lab.frame import facts
from courtside.ui.blacktop.order_editor import order_editor, setting
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Handler, Html, call, el
from courtside.ui.page import Page
from courtside.ui.widgets import segmented


class Slate(NamedTuple):
    """The `players` to draw, with their `orders`. The user gives those of `seats`.

    With no `rack`, balls are not drawn either. In the `pre_game` round an order's move is its start.
    """

    roster: Roster
    clockwise: Clockwise
    players: Mapping[int, Player]
    orders: Mapping[int, Order]
    seats: Sequence[int]
    rack: int | None = None
    pre_game: bool = False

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
    """`on_set` is given a seat, a part of its order and the value, as `with_part` takes them."""

    def __init__(
        self, page: Page, slate: Callable[[], Slate], on_set: Callable[[int, str, Any], None]
    ) -> None:
        self._page, self._slate, self._on_set = page, slate, on_set
        self._picked = 0

    def selected(self, slate: Slate) -> int:
        return self._picked if self._picked in slate.seats else slate.seats[0]

    def select(self, seat: int) -> None:
        if seat in self._slate().seats:
            self._picked = seat

    def court(
        self,
        slate: Slate,
        shades: Mapping[Location, Shade] | None = None,
        notes: Mapping[int, str] | None = None,
    ) -> Html:
        selected = self.selected(slate) if slate.seats else None
        pieces = []
        for seat, player in slate.players.items():
            order = slate.orders.get(seat, Order())
            piece = Piece(
                seat,
                player.location,
                None if slate.rack is None else player.balls,
                order.action,
                order.move if order.move in neighbours(player.location) else None,
                (notes or {}).get(seat, ""),
                selected=seat == selected,
                faint=slate.pre_game and not order.move and seat != selected,
                draggable=seat in slate.seats,
            )
            pieces.append(piece)
        targets = () if selected is None or slate.pre_game else neighbours(slate.players[selected].location)
        scene = Scene(slate.roster, slate.clockwise, pieces, slate.rack, shades or {}, targets)
        controls = Controls(call(self._touched), call(self._clicked), call(self._move))
        return court(scene, controls if slate.seats else None)

    def picker(self, slate: Slate) -> Child:
        """Whose order is being given, if there is a choice."""
        done = (icon("check"), el("span.sr-only", " has an order"))
        names = {seat: (player_tag(slate.roster, seat), slate.given(seat) and done) for seat in slate.seats}
        return len(names) > 1 and el(
            "div.picker", segmented("Player", names, self.selected(slate), call(self.select))
        )

    def editor(self, slate: Slate) -> Html:
        seat = self.selected(slate)
        name, player, order = slate.roster.names[seat], slate.players[seat], slate.orders[seat]
        if not slate.pre_game:
            return order_editor(
                name, player, order, slate.clockwise, call(self._on_set, seat), defaults=False
            )
        starts = {location: location for location in RING}
        buttons = segmented(f"{name}'s start", starts, order.move, call(self._on_set, seat, "move"))
        return el("div.start-picker", setting(f"{name}'s start", buttons))

    def key(self, key: str) -> bool:
        """1 to 4 give the selected player's action, and the left and right arrows their move."""
        slate = self._slate()
        seat = self.selected(slate)
        moves = sorted(neighbours(slate.players[seat].location), key=middle)
        if action := dict(zip("1234", Action, strict=True)).get(key):
            self._on_set(seat, "action", action)
            self._page.announce(f"{slate.roster.names[seat]}: {action}.")
        elif move := dict(zip(("ArrowLeft", "ArrowRight"), moves, strict=True)).get(key):
            self._move(move, seat)
        else:
            return False
        return True

    def once_defaults_are_accepted(self, label: str, then: Handler) -> None:
        if defaults := self._slate().defaults():
            self._page.confirm("Take the defaults?", facts(defaults), label, then)
        else:
            then.method(*then.args)

    def _touched(self, seat: int) -> None:
        """A piece that takes no orders stands for the location under it."""
        slate = self._slate()
        if seat in slate.seats:
            self._picked = seat
        else:
            self._clicked(slate.players[seat].location)

    def _clicked(self, location: Location) -> None:
        self._move(location, self.selected(self._slate()))

    def _move(self, location: Location, seat: int) -> None:
        slate, self._picked = self._slate(), seat
        name, here = slate.roster.names[seat], slate.players[seat].location
        if slate.pre_game or location in neighbours(here):
            self._on_set(seat, "move", location)
            self._page.announce(f"{name} to {location}.")
        elif location is not here:
            raise IllegalError(f"from {here}, {name} can move only to {' or '.join(neighbours(here))}")
