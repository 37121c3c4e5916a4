"""The public scoreboard, for a stream. It follows the desk in another tab, and holds no secret."""

from courtside.ui.blacktop.court import court
from courtside.ui.blacktop.desk.pictures import Public, scoreboard_svg
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.blacktop.desk.times import shown_time
from courtside.ui.blacktop.score import score_in_words
from courtside.ui.markup import Child, el
from courtside.ui.page import Screen


class Board(Screen):
    bare = True
    title = "Scoreboard"

    def __init__(self, stored: Stored) -> None:
        super().__init__(stored.page)
        self._stored = stored

    def saves_changed(self, key: str) -> None:
        before = Public.of(self._stored.sheet)
        self._stored.refresh()
        if (now := Public.of(self._stored.sheet)).views != before.views:
            self.page.announce(score_in_words(now.roster, now.views[-1]))

    def view(self) -> Child:
        match, public = self._stored.match, Public.of(self._stored.sheet)
        deadline = None if match.open_round is None else match.window(match.open_round).deadline
        return el(
            "div.board",
            el("h1.sr-only", f"Scoreboard: {public.title}"),
            scoreboard_svg(public),
            court(public.scene),
            el("p.board-line", f"Orders are due {shown_time(deadline)}") if deadline else None,
        )
