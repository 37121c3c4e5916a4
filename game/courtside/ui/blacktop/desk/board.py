"""The public scoreboard, for a stream. It follows the desk in another tab, and holds no secret."""

from courtside.base.markup import Child
from courtside.blacktop.hosting.views import scoreboard
from courtside.blacktop.seats import Scoreboard
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.parts.score import score_in_words
from courtside.ui.blacktop.parts.scoreboard import scoreboard_view
from courtside.ui.kit.page import Page, Screen


def public_board(hosted: Hosted) -> Scoreboard:
    return scoreboard(hosted.match, sandbox=hosted.record.sandbox)


class Board(Screen):
    bare = True
    title = "Scoreboard"

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._hosted = hosted = Hosted(page, id)
        self._told = public_board(hosted).views

    def saves_changed(self, key: str) -> None:
        if (now := public_board(self._hosted)).views != self._told:
            self._told = now.views
            self.page.announce(score_in_words(now.roster, now.views[-1]))

    def view(self) -> Child:
        return scoreboard_view(public_board(self._hosted), self.page.now())
