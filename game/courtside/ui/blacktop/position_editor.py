"""Setting up any position: who stands where, what each holds, the rack and the rounds played."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from courtside.base import fields
from courtside.blacktop.court import RING, Clockwise, Location
from courtside.blacktop.state import ROUNDS, SEATS, Roster, State
from courtside.ui.blacktop.court import Controls, Piece, Scene, court, player_tag
from courtside.ui.blacktop.order_editor import setting
from courtside.ui.markup import Html, call, el
from courtside.ui.widgets import select, stepper

_COUNTS = ("balls", "points", "garnets")
_MOST = 999


class PositionEditor:
    """A screen keeps one, draws `court` and `controls`, and reads `state`. `changed` runs after each edit."""

    def __init__(self, roster: Roster, state: State, changed: Callable[[], object] | None = None) -> None:
        self.roster = roster
        self.state = state
        self._changed = changed
        self._selected: int | None = None

    def court(self, clockwise: Clockwise = Clockwise.RIGHT_FIRST, id: str = "court") -> Html:
        pieces = [
            Piece(seat, player.location, player.balls, selected=seat == self._selected, draggable=True)
            for seat, player in enumerate(self.state.players)
        ]
        placing = None if self._selected is None else call(self._place_selected)
        controls = Controls(call(self._select), placing, call(self._place))
        return court(Scene(self.roster, clockwise, pieces, self.state.rack), controls, id)

    def controls(self) -> Html:
        played = stepper("Rounds played", self.state.played, call(self._set, "played"), most=ROUNDS - 1)
        rack = stepper("Balls on the rack", self.state.rack, call(self._set, "rack"), most=_MOST)
        captions = (el("span", word.title()) for word in ("player", "location", *_COUNTS))
        return el(
            "div.position-editor",
            el("div.row", setting("Rounds played", played), setting("Balls on the rack", rack)),
            el("div.position-row.captions", captions, aria_hidden=True),
            map(self._row, SEATS),
        )

    def _row(self, seat: int) -> Html:
        name, player = self.roster.names[seat], self.state.players[seat]
        where = {str(location): str(location) for location in RING}
        counts = (
            el(
                "input",
                type="number",
                min=0,
                max=_MOST,
                value=getattr(player, what),
                aria_label=f"{name}'s {what}",
                on_change=call(self._count, seat, what),
            )
            for what in _COUNTS
        )
        location = select(where, player.location, call(self._choose_location, seat), f"{name}'s location")
        return el("div.position-row", player_tag(self.roster, seat), location, counts)

    def _select(self, seat: int) -> None:
        self._selected = None if seat == self._selected else seat

    def _place_selected(self, location: Location) -> None:
        if self._selected is not None:
            self._place(location, self._selected)

    def _choose_location(self, seat: int, location: str) -> None:
        self._place(Location(location), seat)

    def _place(self, location: Location, seat: int) -> None:
        self._selected = None
        self._set_player(seat, location=location)

    def _count(self, seat: int, what: str, typed: str) -> None:
        number = fields.count(typed or 0, f"{self.roster.names[seat]}'s {what}", most=_MOST)
        self._set_player(seat, **{what: number})

    def _set_player(self, seat: int, **change: Any) -> None:
        players = list(self.state.players)
        players[seat] = replace(players[seat], **change)
        self._set("players", tuple(players))

    def _set(self, what: str, value: Any) -> None:
        self.state = replace(self.state, **{what: value})
        if self._changed:
            self._changed()
