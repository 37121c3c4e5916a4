"""A resolved round: what happened, on the court and in words, and the messages that tell the players."""

from courtside.base.markup import Child, Kept, call, el
from courtside.blacktop.hosting.match import round_name
from courtside.ui.blacktop.desk.frame import columns
from courtside.ui.blacktop.desk.hosted import OPENING, Hosted
from courtside.ui.blacktop.desk.order_board import what_if_route
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.parts.court import Scene, court, pieces_of
from courtside.ui.blacktop.parts.playback import Playback, round_story
from courtside.ui.blacktop.sandbox.replay import round_notes
from courtside.ui.kit.widgets import button, link_button, panel


class Results:
    def __init__(self, hosted: Hosted, outbox: Outbox) -> None:
        self._hosted, self._outbox = hosted, outbox
        self.playback = Playback(hosted.page)
        self._kept = Kept()

    def view(self, number: int) -> Child:
        sheet = self._hosted.sheet
        work = [
            self.story(number),
            round_notes(sheet, number),
            self._outbox.view(number),
            number == sheet.start.played and self._outbox.view(OPENING),
        ]
        return columns(
            self._kept("court", (sheet, number, self.playback.phase), lambda: self._court(number)), work
        )

    def story(self, number: int) -> Child:
        sheet = self._hosted.sheet
        if not (played := sheet.rounds.get(number)):
            return None
        title = "What happened (corrected)" if number in self._hosted.match.corrections else "What happened"
        return panel(
            title, self._kept("story", (sheet, number), lambda: round_story(played, sheet.roster)), id="story"
        )

    def _court(self, number: int) -> Child:
        sheet = self._hosted.sheet
        played, clockwise = sheet.rounds.get(number), sheet.rules_after(number - 1).clockwise
        if played:
            picture = self.playback.court(played, sheet.roster, clockwise)
        else:
            state = sheet.standings[number]
            picture = court(Scene(sheet.roster, clockwise, pieces_of(state), state.rack))
        what = round_name(number) if played or not number else "the position"
        tools = el(
            "div.row",
            link_button(f"Correct {what}", self._hosted.route(f"{number}/correct"), icon="edit"),
            button("Try a what-if", call(self._what_if, number), icon="fork", kind="quiet"),
        )
        return [picture, tools]

    def _what_if(self, number: int) -> None:
        self._hosted.page.go(what_if_route(self._hosted.sheet, number, self._hosted.match.orders_of(number)))
