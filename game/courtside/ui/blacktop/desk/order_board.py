"""Eight orders on the court, with the editor for one of them and a list of all."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from courtside.blacktop.court import RING, Clockwise, Location, neighbours
from courtside.blacktop.hosting.scoresheet import Scoresheet
from courtside.blacktop.orders import Order, settle
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.state import DEFAULT_START, SEATS, Roster, State
from courtside.ui.blacktop.court import Controls, Piece, Scene, court, player_tag
from courtside.ui.blacktop.order_editor import order_editor, order_summary
from courtside.ui.blacktop.score import holdings
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page
from courtside.ui.widgets import icon_button, segmented


class Slate(NamedTuple):
    """A round's orders, and the state that they act on. In the pre-game round a move is a start."""

    roster: Roster
    state: State
    clockwise: Clockwise
    orders: Sequence[Order]
    pre_game: bool

    @staticmethod
    def of(sheet: Scoresheet, number: int, orders: Sequence[Order]) -> "Slate":
        state, clockwise = (
            sheet.standings.get(number - 1, sheet.start),
            sheet.rules_after(number - 1).clockwise,
        )
        return Slate(sheet.roster, state, clockwise, orders, number == sheet.start.played)

    def defaults(self, seat: int) -> list[tuple[str, str]]:
        """The rule and reason of each default that this seat's order would take."""
        order = self.orders[seat]
        if self.pre_game:
            return [] if order.move else [("B2", f"No pick, so the start is {DEFAULT_START}")]
        settled = settle(self.state.players[seat], order, self.clockwise)
        return [(default.rule, default.reason) for default in settled.defaults]


class OrderBoard:
    def __init__(self, page: Page, on_set: Callable[[int, Part, Value], None]) -> None:
        self._page, self._on_set = page, on_set
        self.selected = 0

    def court(self, slate: Slate) -> Child:
        here = slate.state.players[self.selected].location
        pieces = [self._piece(slate, seat) for seat in SEATS]
        targets = () if slate.pre_game else neighbours(here)
        scene = Scene(slate.roster, slate.clockwise, pieces, slate.state.rack, targets=targets)
        standing = None if slate.pre_game else tuple(player.location for player in slate.state.players)
        controls = Controls(call(self._select), call(self._clicked, standing), call(self._move, standing))
        return [court(scene, controls), self._editor(slate)]

    def rows(self, slate: Slate, below: Callable[[int], Child]) -> Html:
        return el("ul.order-list", (el("li", self._row(slate, seat), below(seat)) for seat in SEATS))

    def _piece(self, slate: Slate, seat: int) -> Piece:
        player, order, selected = slate.state.players[seat], slate.orders[seat], seat == self.selected
        if slate.pre_game:
            return Piece(
                seat, order.move or DEFAULT_START, selected=selected, faint=not order.move, draggable=True
            )
        move = order.move if order.move in neighbours(player.location) else None
        return Piece(
            seat, player.location, player.balls, order.action, move, selected=selected, draggable=True
        )

    def _editor(self, slate: Slate) -> Html:
        seat = self.selected
        name, player, order = slate.roster.names[seat], slate.state.players[seat], slate.orders[seat]
        head = el(
            "div.editor-head",
            el("h2", player_tag(slate.roster, seat)),
            holdings(player),
            icon_button("previous", "Previous player", call(self._turn, slate.roster.names, -1)),
            icon_button("next", "Next player", call(self._turn, slate.roster.names, 1)),
        )
        if slate.pre_game:
            starts = {location: location for location in RING}
            body = el(
                "div.starts", segmented(f"{name}'s start", starts, order.move, call(self._start, order.move))
            )
        else:
            body = order_editor(name, player, order, slate.clockwise, call(self._set), defaults=False)
        return el("section.panel.editor", head, body, id="editor", tabindex=-1, aria_label=f"{name}'s order")

    def _row(self, slate: Slate, seat: int) -> Iterator[Child]:
        order = slate.orders[seat]
        if slate.pre_game:
            default = None if order.move else el("span.sr-only", " by default")
            summary = el(
                "span.order-summary",
                el("span.part", order.move or DEFAULT_START, default, cls=default and "default"),
            )
        else:
            summary = order_summary(slate.state.players[seat], order, slate.clockwise)
        edit = call(self._edit, seat)
        yield el(
            "button",
            player_tag(slate.roster, seat),
            " ",
            summary,
            type="button",
            on_click=edit,
            aria_current=seat == self.selected,
        )
        if order != Order():
            yield (el("p.default-note", f"{reason} ({rule}).") for rule, reason in slate.defaults(seat))

    def _select(self, seat: int) -> None:
        self.selected = seat

    def _edit(self, seat: int) -> None:
        self.selected = seat
        self._page.focus("editor")

    def _turn(self, names: tuple[str, ...], step: int) -> None:
        self.selected = (self.selected + step) % len(SEATS)
        self._page.announce(names[self.selected])

    def _set(self, part: Part, value: Value) -> None:
        self._on_set(self.selected, part, value)

    def _start(self, chosen: Location | None, location: Location) -> None:
        self._set("move", None if location == chosen else location)

    def _clicked(self, standing: tuple[Location, ...] | None, location: Location) -> None:
        self._move(standing, location, self.selected)

    def _move(self, standing: tuple[Location, ...] | None, location: Location, seat: int) -> None:
        """A player put back where they stand was only picked up, not ordered to stay."""
        self.selected = seat
        if not standing or standing[seat] != location:
            self._on_set(seat, "move", location)
