"""The saved matches, the ways to begin one, and a match's scoreboard for a stream."""

from contextlib import suppress

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.blacktop.hosting.sample import sample_match
from courtside.blacktop.scoresheet import Scoresheet
from courtside.ui.blacktop.desk.hosted import MATCH, Desk
from courtside.ui.blacktop.parts.score import score_in_words
from courtside.ui.blacktop.parts.scoreboard import scoreboard_view
from courtside.ui.blacktop.sandbox.boards import open_board
from courtside.ui.kit import transfer
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, heading, link_button, panel
from courtside.ui.site.saved import import_button, saved_list

_STEPS = (
    ("Paste", "what the players wrote on Discord, anywhere on the screen."),
    ("Resolve", "the round, and see what happened."),
    ("Send", "the nine messages that are written for you."),
)


class Matches(Screen):
    title = "Host a match"

    def view(self) -> Child:
        starts = (
            link_button("New match", "desk/new", kind="primary", icon="plus", main=True),
            button("Load a sample game", call(self._sample), icon="play", once=True),
            import_button(self.page),
        )
        saved = saved_list(self.page, MATCH)
        steps = el("ol.steps", (el("li", el("span", el("strong", verb), " ", rest)) for verb, rest in _STEPS))
        return el(
            "div.desk",
            heading(self.title, *starts, lead="Chaos Blacktop for eight. Bots can take any of the seats."),
            panel("Your matches", saved) if saved else panel("How a round goes", steps),
            on_file=call(transfer.import_file, self.page),
        )

    def _sample(self) -> None:
        self.page.go(Desk.add(self.page, sample_match(self.page.now())).route())


def open_match(page: Page, id: str) -> Screen:
    return Elsewhere(page, Desk(page, id).route())


def open_position(page: Page) -> Screen:
    """An address that is kept for old links. It leads to the round board, with any position that was stored for it."""
    elsewhere = Elsewhere(page, "round")
    with suppress(InputError):
        sheet = Scoresheet.from_json(fields.document(page.saves.get("setting:position") or ""))
        open_board(page, sheet, sheet.played)
    return elsewhere


class Stream(Screen):
    """The public scoreboard, for a stream. It follows the desk in another tab, and holds no secret."""

    bare = True
    title = "Scoreboard"

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._desk = desk = Desk(page, id)
        self._told = desk.scoreboard.views

    def saves_changed(self, key: str) -> None:
        if (now := self._desk.scoreboard).views != self._told:
            self._told = now.views
            self.page.announce(score_in_words(now.roster, now.views[-1]))

    def view(self) -> Child:
        return scoreboard_view(self._desk.scoreboard, self.page.now())
