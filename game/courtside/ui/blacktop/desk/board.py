"""The public scoreboard, for a stream. It follows the desk in another tab, and holds no secret."""

from courtside.blacktop.hosting.views import scoreboard
from courtside.blacktop.seats import Scoreboard
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.blacktop.score import score_in_words
from courtside.ui.blacktop.scoreboard import scoreboard_view
from courtside.ui.markup import Child
from courtside.ui.page import Screen


def public_board(stored: Stored) -> Scoreboard:
    return scoreboard(stored.match, sandbox=stored.record.sandbox)


class Board(Screen):
    bare = True
    title = "Scoreboard"

    def __init__(self, stored: Stored) -> None:
        super().__init__(stored.page)
        self._stored = stored
        self._told = public_board(stored).views

    def saves_changed(self, key: str) -> None:
        self._stored.refresh()
        if (now := public_board(self._stored)).views != self._told:
            self._told = now.views
            self.page.announce(score_in_words(now.roster, now.views[-1]))

    def view(self) -> Child:
        return scoreboard_view(public_board(self._stored), self.page.now())
