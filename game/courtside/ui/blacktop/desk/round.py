"""One round of a match: its orders while it is open, and its result once it is resolved."""

from courtside.blacktop.knowledge import public_view
from courtside.ui.blacktop.desk.frame import MatchScreen
from courtside.ui.blacktop.desk.orders import Orders
from courtside.ui.blacktop.desk.results import Results
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.blacktop.score import score_in_words
from courtside.ui.markup import Child


class RoundScreen(MatchScreen):
    def __init__(self, stored: Stored, number: int) -> None:
        super().__init__(stored)
        self._number = number
        self._orders, self._results = Orders(stored, self._resolved), Results(stored)

    @property
    def place(self) -> int:
        """The nearest round that exists: an undo, here or in another tab, can take rounds away."""
        match = self.stored.match
        last = match.sheet.played if match.open_round is None else match.open_round
        return max(match.sheet.start.played, min(self._number, last))

    def body(self) -> Child:
        return (
            self._results.view(self.place) if self.stored.match.resolved(self.place) else self._orders.view()
        )

    def _resolved(self, number: int) -> None:
        self._number = number
        if number:
            self._results.playback.start()
        self.page.focus("rounds")
        self.page.announce(score_in_words(self.stored.sheet.roster, public_view(self.stored.sheet.state)))
