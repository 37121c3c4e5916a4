"""One round of a match: its orders while it is open, and its result once it is resolved."""

from courtside.base.errors import IllegalError, InputError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.rules.state import ROUNDS
from courtside.ui.blacktop.desk.frame import MatchScreen, columns
from courtside.ui.blacktop.desk.hosted import ENDING, Desk, place_name
from courtside.ui.blacktop.desk.live import LiveDesk
from courtside.ui.blacktop.desk.orders import Orders
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.parts.court import Scene, court, pieces_of
from courtside.ui.blacktop.parts.round_view import RoundView, as_host, round_notes
from courtside.ui.blacktop.parts.score import score_in_words
from courtside.ui.blacktop.sandbox.boards import open_board
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, link_button, panel


class Results:
    """A resolved round: what happened, on the court and in words, and the messages that tell the players."""

    def __init__(self, desk: Desk, outbox: Outbox, live: LiveDesk) -> None:
        self._desk, self._outbox, self._live = desk, outbox, live
        self.round_view = RoundView(desk.page)

    def view(self, number: int, onward: Child = None) -> Child:
        page, sheet = self._desk.page, self._desk.sheet

        def telling() -> Child:
            return self._live.on and self._live.panel(), self._outbox.view(number)

        work: Child
        if number in sheet.rounds:
            work = self._story(number), onward, page.sight.part("div.stack", "telling", telling)
        else:
            opening = number == sheet.start.played and self._outbox.opening()
            work = round_notes(sheet, number), onward, telling(), opening
        return columns(page, lambda: self._court(number), work)

    def _story(self, number: int) -> Child:
        title = "What happened (corrected)" if number in self._desk.match.corrections else "What happened"
        return panel(title, as_host(self._desk.sheet, number).story, id="story")

    def _court(self, number: int) -> Child:
        sheet = self._desk.sheet
        played, clockwise = sheet.rounds.get(number), sheet.rules_after(number - 1).clockwise
        if played:
            picture = self.round_view.court(as_host(sheet, number))
        else:
            state = sheet.standings[number]
            picture = court(Scene(sheet.roster, clockwise, pieces_of(state), state.rack))
        what = round_name(number) if played or not number else "the position"
        tools = el(
            "div.row",
            bool(played) and self.round_view.button(),
            link_button(f"Correct {what}", self._desk.route(f"{number}/correct"), icon="edit"),
            button("Try a what-if", call(self._what_if, number), icon="fork", kind="quiet"),
        )
        return [picture, tools]

    def _what_if(self, number: int) -> None:
        open_board(self._desk.page, self._desk.sheet, number, self._desk.match.orders_of(number))


def round_number(word: str) -> int:
    if word not in map(str, range(ROUNDS + 1)):
        raise InputError("there is no page at this address")
    return int(word)


class RoundScreen(MatchScreen):
    def __init__(self, page: Page, id: str, number: str) -> None:
        super().__init__(page, id)
        self._number = round_number(number)
        self._results = Results(self.desk, self.outbox, self.live)
        self._open = Orders(self.desk, self.outbox, self.live, self._resolved)

    @property
    def place(self) -> int:
        """The nearest round that exists: an undo, here or in another tab, can take rounds away."""
        return max(self.desk.sheet.start.played, min(self._number, self.desk.number))

    @property
    def _orders(self) -> Orders:
        if self._open.number != self.desk.number:
            self._open = Orders(self.desk, self.outbox, self.live, self._resolved)
        return self._open

    def body(self) -> Child:
        if self.place == self.desk.number:
            return self._orders.view()
        taking_orders = self.live.on and self.place + 1 == self.desk.number != ENDING
        return [self._results.view(self.place, taking_orders and self._orders.brief()), self._bar(self.place)]

    def key(self, key: str) -> bool:
        return super().key(key) or (self.place == self.desk.number and self._orders.key(key))

    def pasted(self, text: str) -> bool:
        """From a result too, where a host is while the next round's orders come in."""
        if self.desk.number == ENDING:
            return False
        if self.place < self.desk.number - 1:
            raise IllegalError(f"this round is over; go to round {self.desk.number} to paste its orders")
        self._orders.box.read(text)
        if self.place != self.desk.number:
            self.page.go(self.desk.route())
        elif self.desk.reading.problems:
            self.page.focus("questions")
        return True

    def _bar(self, number: int) -> Html:
        """Once a result has gone out and orders are coming in, the next round can be resolved from here."""
        desk, onward = self.desk, number + 1
        coming = self.live.on or desk.match.window(onward).inbox.entries
        if coming and onward == desk.number <= ROUNDS and not self.outbox.pressing(number):
            return self._orders.bar(link_button("Orders", desk.route(onward)))
        label = "Awards" if onward == ENDING else place_name(onward)
        return self.outbox.bar(number, label, desk.route(onward))

    def _resolved(self, number: int) -> None:
        self._number = number
        self.page.remember(self.desk.route(number))
        self.live.unfold(False)
        if number:
            self._results.round_view.start()
        self.page.focus("rounds")
        self.page.announce(score_in_words(self.desk.sheet.roster, public_view(self.desk.sheet.state)))
