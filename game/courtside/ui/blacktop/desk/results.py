"""A resolved round: it plays out on the court, and nine messages wait to be copied."""

from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.state import ROUNDS
from courtside.ui.blacktop.desk.frame import columns, open_fork
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.desk.store import OPENING, Stored
from courtside.ui.blacktop.desk.times import Times
from courtside.ui.blacktop.playback import Playback, round_story
from courtside.ui.blacktop.replay import round_court, round_notes
from courtside.ui.markup import Child, call, el
from courtside.ui.widgets import button, link_button, panel


class Results:
    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._outbox, self._times = Outbox(stored), Times(stored)
        self.playback = Playback(stored.page)

    def view(self, number: int) -> Child:
        stored, sheet = self._stored, self._stored.sheet
        played = sheet.rounds.get(number)
        tools = el(
            "div.row",
            link_button(
                f"Correct {round_name(number) if played or not number else 'the position'}",
                stored.route(f"{number}/correct"),
                icon="edit",
            ),
            bool(played or not number)
            and button("Try a what-if", call(self._fork, number), icon="fork", kind="quiet"),
        )
        story = panel("What happened", round_story(played, sheet.roster)) if played else None
        times = stored.match.open_round == number + 1 and self._times.view()
        onward = "Awards" if number == ROUNDS else f"Round {number + 1}"
        return columns(
            [round_court(sheet, number, self.playback), story],
            [
                round_notes(sheet, number),
                self._outbox.view(number, times),
                number == sheet.start.played and self._outbox.view(OPENING),
                tools,
                self._outbox.bar(number, onward, stored.route(number + 1)),
            ],
        )

    def _fork(self, number: int) -> None:
        open_fork(self._stored, self._stored.record, number)
