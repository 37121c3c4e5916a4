"""A resolved round: it plays out on the court, and nine messages wait to be copied."""

from courtside.blacktop.hosting.match import round_name
from courtside.blacktop.hosting.reports import Report
from courtside.blacktop.state import ROUNDS
from courtside.ui.blacktop.court import player_tag
from courtside.ui.blacktop.desk.frame import columns, open_fork
from courtside.ui.blacktop.desk.outbox import Outbox
from courtside.ui.blacktop.desk.store import OPENING, Stored
from courtside.ui.blacktop.desk.times import Times
from courtside.ui.blacktop.playback import Playback, round_story
from courtside.ui.blacktop.replay import round_court, round_notes
from courtside.ui.blacktop.score import holdings
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import action_bar, button, link_button, panel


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
        public = panel(
            "For everyone",
            self._outbox.announcement(number),
            number == sheet.start.played and self._outbox.announcement(OPENING, shown=False),
            actions=stored.match.open_round == number + 1 and self._times.view(),
        )
        private = (
            self._private(number, report, report.seat)
            for report in stored.reports(number)
            if report.seat is not None
        )
        return columns(
            [round_court(sheet, number, self.playback), story],
            [
                round_notes(sheet, number),
                public,
                panel("For each player alone", el("ul.outbox", private)),
                tools,
                self._bar(number),
            ],
        )

    def _private(self, number: int, report: Report, seat: int) -> Html:
        player = self._stored.sheet.standings[number].players[seat]
        facts = el("span.facts", el("span.muted", player.location), holdings(player))
        return self._outbox.row(number, report, player_tag(self._stored.sheet.roster, seat), facts)

    def _bar(self, number: int) -> Html:
        reports = self._stored.reports(number)
        waiting = self._outbox.waiting(reports)
        sending = bool(waiting) and not self._stored.record.sandbox
        label = "Awards" if number == ROUNDS else f"Round {number + 1}"
        onward = link_button(
            label, self._stored.route(number + 1), icon="next", kind="" if sending else "primary"
        )
        status = [el("strong", f"{len(reports) - len(waiting)} of {len(reports)}"), " copied"]
        if not sending:
            return action_bar(status, onward)
        seat = waiting[0].seat
        whose = "public" if seat is None else f"for {self._stored.sheet.roster.names[seat]}"
        return action_bar(
            status, self._outbox.copy_button(number, waiting[0], f"Copy {whose}", "primary"), onward
        )

    def _fork(self, number: int) -> None:
        open_fork(self._stored, self._stored.record, number)
