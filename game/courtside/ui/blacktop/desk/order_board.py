"""A round's eight orders: on the board, and as a list beside it."""

from collections.abc import Callable, Iterator, Sequence

from courtside.base.markup import Child, Html, Kept, call, el
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.reading import Part, Value
from courtside.blacktop.rules.orders import Order, settle
from courtside.blacktop.rules.state import DEFAULT_START, SEATS
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.order_editor import order_summary
from courtside.ui.kit.widgets import badge, why


def slate_of(match: HostedMatch, number: int, orders: Sequence[Order], seats: Sequence[int] = SEATS) -> Slate:
    sheet = match.sheet
    state, rules = sheet.standings.get(number - 1, sheet.start), sheet.rules_after(number - 1)
    return Slate.whole(
        sheet.roster, rules.clockwise, state, orders, seats, pre_game=number == sheet.start.played
    )


def defaults(slate: Slate, seat: int) -> list[tuple[str, str]]:
    """The rule and reason of each default that this seat's order would take."""
    order = slate.orders[seat]
    if slate.pre_game:
        return [] if order.move else [("B2", f"No pick, so the start is {DEFAULT_START}")]
    return [(each.rule, each.reason) for each in settle(slate.players[seat], order, slate.clockwise).defaults]


class OrderBoard:
    def __init__(
        self, hosted: Hosted, slate: Callable[[], Slate], on_set: Callable[[int, Part, Value], object]
    ) -> None:
        self._hosted = hosted
        self.board = Board(hosted.page, slate, on_set)
        self._kept = Kept()

    def court(self, slate: Slate) -> Html:
        return self._kept("court", (slate, self._selected(slate)), lambda: self._court(slate))

    def _selected(self, slate: Slate) -> int | None:
        return self.board.selected(slate) if slate.seats else None

    def _court(self, slate: Slate) -> Iterator[Child]:
        yield self.board.court(slate)
        if slate.seats:
            label = f"{slate.roster.names[self.board.selected(slate)]}'s order"
            yield el("section.panel", self.board.editor(slate), id="editor", tabindex=-1, aria_label=label)

    def rows(self, slate: Slate, below: Callable[[int], Child]) -> Html:
        selected = self._selected(slate)

        def row(seat: int) -> Html:
            chosen = seat == selected
            shows = (
                slate.roster,
                slate.clockwise,
                slate.players[seat],
                slate.orders[seat],
                self._badge(seat),
                chosen,
            )
            drawn = self._kept(seat, shows, lambda: self._row(slate, seat))
            return el("li", drawn, below(seat), cls=chosen and "selected")

        return el("ul.order-list", map(row, SEATS))

    def _row(self, slate: Slate, seat: int) -> Iterator[Child]:
        order, name = slate.orders[seat], player_tag(slate.roster, seat)
        if order == Order():
            summary = el("span.part.default", "No pick" if slate.pre_game else "No order")
        elif slate.pre_game:
            summary = el("span.part", order.move or "No pick")
        else:
            summary = order_summary(slate.players[seat], order, slate.clockwise)
        bot = self._badge(seat)
        if seat not in slate.seats:
            yield el("div", name, " ", bot, " ", summary)
            return
        current = seat == self.board.selected(slate)
        edit = call(self._edit, seat)
        yield el("button", name, " ", bot, " ", summary, type="button", on_click=edit, aria_current=current)
        if order != Order():
            yield (el("p.default-note", f"{reason}. ", why(rule)) for rule, reason in defaults(slate, seat))

    def _badge(self, seat: int) -> Child:
        match = self._hosted.match
        words = ["Quit"] * (seat in match.sheet.quit) + ["Bot"] * (seat in match.bots)
        return bool(words) and badge(" · ".join(words))

    def _edit(self, seat: int) -> None:
        self.board.select(seat)
        self._hosted.page.focus("editor")
