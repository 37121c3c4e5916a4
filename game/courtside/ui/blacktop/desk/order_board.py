"""A round's eight orders: on the board, and as a list beside it."""

from collections.abc import Callable, Iterator, Sequence

from courtside.base.markup import Child, Html, call, el, kept
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.rules.orders import Order, settle
from courtside.blacktop.rules.state import DEFAULT_START, SEATS
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.parts.board import Board, Formation
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.order_editor import order_summary
from courtside.ui.kit.widgets import badge, why


def formation_of(
    match: HostedMatch, number: int, orders: Sequence[Order], seats: Sequence[int] = SEATS
) -> Formation:
    sheet = match.sheet
    state, rules = sheet.standings.get(number - 1, sheet.start), sheet.rules_after(number - 1)
    return Formation.whole(
        sheet.roster, rules.clockwise, state, orders, seats, pre_game=number == sheet.start.played
    )


def defaults(formation: Formation, seat: int) -> list[tuple[str, str]]:
    """The rule and reason of each default that this seat's order would take."""
    order = formation.orders[seat]
    if formation.pre_game:
        return [] if order.move else [("B2", f"No pick, so the start is {DEFAULT_START}")]
    return [
        (each.rule, each.reason)
        for each in settle(formation.players[seat], order, formation.clockwise).defaults
    ]


class OrderBoard:
    def __init__(
        self,
        desk: Desk,
        formation: Callable[[], Formation],
        on_set: Callable[[int, Part, Value], object],
        locked_in: Callable[[int], bool] = lambda _seat: False,
    ) -> None:
        self._desk, self._locked_in = desk, locked_in
        self.board = Board(desk.page, formation, on_set)

    def court(self, formation: Formation) -> Iterator[Child]:
        yield self.board.court(formation)
        if formation.seats:
            label = f"{formation.roster.names[self.board.selected(formation)]}'s order"
            yield el(
                "section.panel", self.board.editor(formation), id="editor", tabindex=-1, aria_label=label
            )

    def rows(self, formation: Formation, below: Callable[[int], Child]) -> Html:
        selected = self.board.selected(formation) if formation.seats else None

        def row(seat: int) -> Html:
            alone = formation._replace(
                players={seat: formation.players[seat]}, orders={seat: formation.orders[seat]}, rack=None
            )
            drawn = self._row(seat, seat == selected, alone, self._badge(seat))
            return el("li", drawn, below(seat), cls=seat == selected and "selected")

        return el("ul.order-list", map(row, SEATS))

    @kept(len(SEATS))
    def _row(self, seat: int, current: bool, formation: Formation, mark: Child) -> Iterator[Child]:
        order, name = formation.orders[seat], player_tag(formation.roster, seat)
        if order == Order():
            summary = el("span.part.default", "No pick" if formation.pre_game else "No order")
        elif formation.pre_game:
            summary = el("span.part", order.move or "No pick")
        else:
            summary = order_summary(formation.players[seat], order, formation.clockwise)
        if seat not in formation.seats:
            yield el("div", name, " ", mark, " ", summary)
            return
        edit = call(self._edit, seat)
        yield el("button", name, " ", mark, " ", summary, type="button", on_click=edit, aria_current=current)
        if order != Order():
            yield (
                el("p.default-note", f"{reason}. ", why(rule)) for rule, reason in defaults(formation, seat)
            )

    def _badge(self, seat: int) -> Child:
        match = self._desk.match
        words = ["Quit"] * (seat in match.sheet.quit) + ["Bot"] * (seat in match.bots)
        if self._locked_in(seat):
            return badge("Locked in", tone="good")
        return bool(words) and badge(" · ".join(words))

    def _edit(self, seat: int) -> None:
        self.board.select(seat)
        self._desk.page.focus("editor")
