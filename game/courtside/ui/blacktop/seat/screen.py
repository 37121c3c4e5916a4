"""What every seat shows, and the seat whose link holds all that it knows."""

from collections.abc import Iterator

from courtside.base import links
from courtside.base.markup import Child, Html, call, el, kept
from courtside.blacktop.rules.house_rules import Quitter
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import DEFAULT_GARNETS, ROUNDS, Team, team_of
from courtside.blacktop.scout.knowledge import MOST_GARNETS, Knowledge, pooled
from courtside.blacktop.seats import Scoreboard, Seat, read_seat
from courtside.ui.blacktop.parts.court import team_tag
from courtside.ui.blacktop.parts.house_rules import rules_in_words
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.parts.turn import Choosing, Turn
from courtside.ui.blacktop.seat.order import SeatOrder
from courtside.ui.blacktop.seat.team import Teammates, pool
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.times import countdown, shown_time
from courtside.ui.kit.widgets import badge, disclosure, notice, panel, stepper

THE_GAME = (
    f"Two teams of four play {ROUNDS} rounds. In each, everyone secretly picks an action and a step round the court. "
    "You meet only those who stand where you do, and you cannot see them."
)


def open_link(page: Page, packed: str) -> Screen:
    return LinkedSeat(page, read_seat(links.unpack(packed)))


class Seated(Screen):
    """A player's turn, with the deadline and the match around it. A subclass says where its `seat` comes from."""

    immersive = True

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        seat = self.seat
        self.title = f"{seat.name}'s seat"
        self.order = SeatOrder.of(page, seat)
        self.turn = Turn(page, self._choosing, self._give)
        self._garnets = min(max(DEFAULT_GARNETS, seat.views[0].me.garnets), MOST_GARNETS)

    @property
    def seat(self) -> Seat:
        raise NotImplementedError

    def teammates(self) -> list[Seat]:
        raise NotImplementedError

    def orders(self) -> dict[int, Order]:
        """The player's own as it is being picked, and any that teammates have told."""
        raise NotImplementedError

    def bar(self) -> Child:
        raise NotImplementedError

    def notes(self) -> Iterator[Child]:
        raise NotImplementedError

    def more(self) -> Iterator[Child]:
        raise NotImplementedError

    def head_note(self) -> Child:
        return None

    def onward(self) -> str:
        """The button under a round that is being played out."""
        return "Back to your seat"

    def clock_ahead(self) -> float:
        """By how many seconds the referee's clock is known to be ahead of this device's."""
        return 0

    def key(self, key: str) -> bool:
        return self.turn.key(key)

    def jobs(self) -> Iterator[Job]:
        return self.turn.jobs()

    def view(self) -> Child:
        label = "The most garnets that anyone else brought"
        garnets = stepper(label, self._garnets, call(self._assume), most=MOST_GARNETS)
        turn = self.turn.view(
            self.bar(),
            panel(None, _match(self.seat.scoreboard), self.more(), cls="seat-more"),
            guide=self._pre_game and THE_GAME,
            scout_settings=setting(label, garnets, "Your seat cannot tell, and “Certain” rests on it."),
            onward=self.onward(),
        )
        return el("div.seat", self._head(), el("div.seat-notes", self.notes()), turn)

    @property
    def _pre_game(self) -> bool:
        return self.seat.scoreboard.open_round == 0

    def _choosing(self) -> Choosing:
        seat, board = self.seat, self.seat.scoreboard
        moments = pooled([each.views for each in (seat, *self.teammates())])
        barred = board.quit if board.rules.quitter is Quitter.CANDIDATE else frozenset()
        known = Knowledge(board.roster, board.rules, moments, self._pre_game, self._garnets, barred)
        return Choosing(known, self.orders(), [seat.number] if self.order else [])

    def _give(self, _seat: int, order: Order) -> None:
        if self.order:
            self.order.take(order)

    def _assume(self, garnets: int) -> None:
        self._garnets = garnets

    def whereabouts(self) -> Child:
        seat, board = self.seat, self.seat.scoreboard
        played, number = board.views[-1].played, board.open_round
        when = "Pre-game" if self._pre_game else f"Round {number} of {ROUNDS}"
        if number is None:
            when = "Match over" if played == ROUNDS else f"Round {played + 1} has closed"
        where = not self._pre_game and el("span", "At " if seat.shared else "You are at ", seat.me.location)
        return el("span", when), where

    def _head(self) -> Html:
        seat, board = self.seat, self.seat.scoreboard
        team = team_tag(board.roster, team_of(seat.number))
        about = el("p", team, self.whereabouts(), board.sandbox and badge("Sandbox", tone="warn"))
        due = board.deadline and el(
            "p.seat-clock",
            countdown(board.deadline - round(self.clock_ahead()), self.page.now()),
            el("small", shown_time(board.deadline)),
        )
        name = el("div.seat-name", el("h1", el("bdi", seat.name)), self.head_note())
        return el("div.seat-head", el("div", name, about), due or None)


@kept()
def _match(board: Scoreboard) -> Html:
    def line_up(team: Team) -> Child:
        return [
            (
                index > 0 and ", ",
                el("bdi", board.roster.names[seat]),
                " (quit)" if seat in board.quit else seat in board.bots and " (bot)",
            )
            for index, seat in enumerate(team.seats)
        ]

    sides = (el("p", team_tag(board.roster, team), " ", line_up(team)) for team in Team)
    rules = el("p", THE_GAME, " ", el("a", "Read the rules", href="#/rules/blacktop"), ".")
    return disclosure(
        "seat-match", "The match and its rules", sides, rules, el("p", rules_in_words(board.rules))
    )


class LinkedSeat(Seated):
    """All that it knows is in its link, and its order is copied to the host."""

    def __init__(self, page: Page, seat: Seat) -> None:
        self._seat = seat
        super().__init__(page)
        self._team = Teammates(page, seat)
        if seat.shared:
            pool(page, seat)

    @property
    def seat(self) -> Seat:
        return self._seat

    def pasted(self, text: str) -> bool:
        return not self._seat.shared and self._team.pasted(text)

    def teammates(self) -> list[Seat]:
        return [] if self._pre_game else self._team.pooled

    def orders(self) -> dict[int, Order]:
        return {self._seat.number: self.order.order} if self.order else {}

    def bar(self) -> Child:
        return self.order.bar() if self.order else None

    def notes(self) -> Iterator[Child]:
        order = self.order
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

    def more(self) -> Iterator[Child]:
        if not self._seat.shared and not self._pre_game:
            yield disclosure("seat-team", "Pool with your teammates", self._team.view())
        if self.order:
            yield el("p.muted.small", icon("lock"), " Keep this link to yourself: it shows your secrets.")
