"""The seat's screen."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from courtside.base import links
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import ROUNDS, Team, team_of
from courtside.blacktop.seats import read_seat
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.court import team_tag
from courtside.ui.blacktop.parts.house_rules import rules_in_words
from courtside.ui.blacktop.parts.score import scorebug
from courtside.ui.blacktop.seat.order import SeatOrder, action_hints
from courtside.ui.blacktop.seat.team import Teammates, pool
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.times import countdown, shown_time
from courtside.ui.kit.widgets import badge, button, disclosure, notice, panel, table

if TYPE_CHECKING:
    from courtside.ui.blacktop.seat.scouting import SeatScout

_THE_GAME = (
    f"Two teams of four play {ROUNDS} rounds. In each, everyone secretly picks an action and a step round the court. "
    "You meet only those who stand where you do, and you cannot see them."
)


class SeatScreen(Screen):
    immersive = True

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        self._seat = seat = read_seat(links.unpack(packed))
        self.title = f"{seat.name}'s seat"
        self._pre_game = seat.scoreboard.open_round == 0
        self._order = None if seat.open_round is None else SeatOrder(page, seat, seat.open_round)
        self._team = Teammates(page, seat)
        self._board = Board(page, self._slate, self._set)
        self._scout: SeatScout | None = None
        if seat.shared:
            pool(page, seat)

    def key(self, key: str) -> bool:
        return self._board.key(key)

    def pasted(self, text: str) -> bool:
        return not self._seat.shared and self._team.pasted(text)

    def view(self) -> Child:
        board, slate, scout = self._seat.scoreboard, self._slate(), self._scout
        if scout:
            scout.read(self._team.pooled)
            court = [self._board.court(slate, scout.scout.shades()), scout.scout.legend()]
        else:
            court = [self._board.court(slate)]
        more = panel(None, self._more(), cls="seat-more")
        return el(
            "div.seat",
            self._head(),
            not self._pre_game and scorebug(board.roster, board.views[-1]),
            el("div.seat-notes", self._notes()),
            el("div.seat-court", self._standing(), court),
            el("div.seat-work", self._editor(slate), scout.panel() if scout else None, more),
        )

    def _editor(self, slate: Slate) -> Child:
        if not self._order:
            return None
        words = "You act where you stand, and then move."
        if self._seat.me.garnets >= BALL_PRICE:
            words += f" {BALL_PRICE} garnets buy a ball for the rack, not for you."
        return el(
            "div.seat-order",
            self._scout.suggestion() if self._scout else None,
            self._board.editor(slate, action_hints(self._seat)),
            not self._pre_game and el("p.muted.small", words),
            self._order.bar(),
            cls=not self._order.lacking() and "whole",
        )

    def _slate(self) -> Slate:
        seat, board = self._seat, self._seat.scoreboard
        now = [
            mate for mate in self._team.pooled if len(mate.views) >= len(seat.views) and not self._pre_game
        ]
        players = {each.number: each.views[len(seat.views) - 1].me for each in (seat, *now)}
        orders = {seat.number: self._order.order} if self._order else {}
        return Slate(
            board.roster,
            board.rules.clockwise,
            players,
            orders,
            list(orders),
            board.views[-1].rack,
            self._pre_game,
            legal_only=True,
        )

    def _set(self, _seat: int, part: str, value: object) -> None:
        if self._order:
            self._order.set(part, value)

    def _head(self) -> Html:
        seat, board = self._seat, self._seat.scoreboard
        played, number = board.views[-1].played, board.open_round
        when = "Pre-game" if self._pre_game else f"Round {number} of {ROUNDS}"
        if number is None:
            when = "Match over" if played == ROUNDS else f"Round {played + 1} has closed"
        team = team_tag(board.roster, team_of(seat.number))
        about = el("p", team, el("span", when), board.sandbox and badge("Sandbox", tone="warn"))
        due = board.deadline and el(
            "p.seat-clock",
            countdown(board.deadline, self.page.now()),
            el("small", shown_time(board.deadline)),
        )
        return el("div.seat-head", el("div", el("h1", el("bdi", seat.name)), about), due or None)

    def _notes(self) -> Iterator[Child]:
        order = self._order
        if self._seat.shared:
            way = (
                "your own seat in this browser shows it too"
                if self._seat.scoreboard.id
                else "paste it into your own seat"
            )
            yield notice(f"This link only shows. If you are a teammate, {way}.")
        elif order and order.later_round:
            yield notice(
                f"You began an order for round {order.later_round}. Is there a newer link?", tone="warn"
            )
        elif order and order.late:
            yield notice("The deadline has passed. Look for a newer link, or ask the host.", tone="warn")
        elif order and self._pre_game:
            yield el("p", _THE_GAME)

    def _standing(self) -> Child:
        me = self._seat.me
        held = [
            el("span", icon(noun) if noun != "point" else None, plural(count, noun))
            for count, noun in ((me.points, "point"), (me.balls, "ball"), (me.garnets, "garnet"))
        ]
        if self._pre_game:
            return el(
                "div.seat-standing", el("p", el("strong", "Where do you start?"), el("span.held", held[1:]))
            )
        where = el("strong", "At " if self._seat.shared else "You are at ", me.location)
        scout = button(
            "Scout", call(self._toggle_scout), icon="eye", aria_pressed=bool(self._scout), repeats=True
        )
        return el("div.seat-standing", el("p", where, el("span.held", held)), scout)

    def _more(self) -> Iterator[Child]:
        seat, board = self._seat, self._seat.scoreboard
        if len(seat.views) > 1:
            yield disclosure("seat-rounds", "Earlier rounds", self._rounds(), open=not self._order)
        if not seat.shared and not self._pre_game:
            yield disclosure("seat-team", "Pool with your teammates", self._team.view())
        sides = (el("p", team_tag(board.roster, team), " ", self._line_up(team)) for team in Team)
        rules = el("p", _THE_GAME, " ", el("a", "Read the rules", href="#/rules/blacktop"), ".")
        yield disclosure(
            "seat-match", "The match and its rules", sides, rules, el("p", rules_in_words(board.rules))
        )
        if self._order:
            yield el("p.muted.small", icon("lock"), " Keep this link to yourself: it shows your secrets.")

    def _line_up(self, team: Team) -> Child:
        board = self._seat.scoreboard
        return [
            (index > 0 and ", ", el("bdi", board.roster.names[seat]), seat in board.bots and " (bot)")
            for index, seat in enumerate(team.seats)
        ]

    def _rounds(self) -> Html:
        """The latest first, each as it left the player."""
        team = team_of(self._seat.number)
        rows: list[list[Child]] = []
        for before, view in pairwise(self._seat.views):
            if did := view.did:
                public, bought = view.public, f", bought {did.buy}" if did.buy else ""
                order = [el("strong", did.action.title()), el("small", f" at {before.me.location}{bought}")]
                score = f"{public.score(team)}–{public.score(team.other)}"
                rows.append([public.played, order, view.me.points, view.me.balls, score, public.rack])
        columns = (el("abbr", "Rd", title="Round"), "Order", "Points", "Balls", "Score", "Rack")
        return table("Earlier rounds", columns, reversed(rows))

    def _toggle_scout(self) -> None:
        from courtside.ui.blacktop.seat.scouting import SeatScout  # Large, and a seat must open quickly.

        self._scout = (
            None if self._scout else SeatScout(self.page, self._seat, self._team.pooled, self._order)
        )
