"""The messages to post: a row for each, which says whether it has gone out.

Each has a Copy button of its own that never moves, so a second press can only copy the same message again.
"""

from collections.abc import Iterator

from courtside.blacktop.hosting.reports import Report
from courtside.blacktop.state import SEATS
from courtside.ui.blacktop.court import player_tag
from courtside.ui.blacktop.desk.hosted import OPENING, Hosted
from courtside.ui.blacktop.desk.messages import Messages
from courtside.ui.blacktop.desk.preview import preview
from courtside.ui.blacktop.score import holdings
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import action_bar, button, checkbox, icon_button, link_button, notice, panel

_LOOKS = {"waiting": ("Copy", "copy"), "copied": ("Copied", "check"), "changed": ("Resend", "warning")}


class Outbox:
    """A place is a round's number, OPENING or ENDING."""

    def __init__(self, stored: Hosted) -> None:
        self._stored, self._page = stored, stored.page
        self._messages = Messages(stored)

    def waiting(self, place: int) -> list[Report]:
        return [report for report in self._messages.at(place) if not self._messages.is_out(report)]

    def unsent(self, place: int) -> int:
        """For a resolved round. It writes no message, so any screen can afford to ask."""
        match, sent = self._stored.match, self._stored.record.sent
        readers = ["public", *(seat for seat in SEATS if seat not in match.bots)]
        return sum(f"{place}:{reader}" not in sent for reader in readers)

    def outdated(self) -> list[int]:
        return self._messages.outdated()

    def view(self, place: int, *actions: Child) -> Html:
        reports, waiting = self._messages.at(place), self.waiting(place)
        rows = (self._row(place, report, report in waiting[:1]) for report in reports)
        title = "Announce the match" if place == OPENING else "Messages"
        return panel(title, el("ul.outbox", rows), actions=list(filter(None, actions)), id=f"outbox{place}")

    def bar(self, place: int, onward_label: str, onward_route: str) -> Html:
        total, waiting = len(self._messages.at(place)), self.waiting(place)
        due = bool(waiting) and not self._stored.record.sandbox
        onward = link_button(onward_label, onward_route, icon="next", kind="" if due else "primary")
        return action_bar(
            el("span.tally", el("strong", f"{total - len(waiting)} of {total}"), " copied"), onward
        )

    def _row(self, place: int, report: Report, is_next: bool) -> Html:
        messages, sheet = self._messages, self._stored.sheet
        state = "changed" if messages.changed(report) else "copied" if messages.sent(report) else "waiting"
        words, mark = _LOOKS[state]
        copy = el(
            "button.button.copy",
            icon(mark),
            words,
            el("span.sr-only", f": {report.title}"),
            type="button",
            cls=f"{state} next" if is_next else state,
            on_click=call(self._copy, place, report.key),
        )
        look = icon_button("eye", f"Read: {report.title}", call(self._show, place, report.key))
        name: Child = el("strong", report.title)
        if report.seat is not None:
            name = player_tag(sheet.roster, report.seat)
            if place in sheet.standings:
                player = sheet.standings[place].players[report.seat]
                name = [name, el("span.facts", el("span.muted", player.location), holdings(player))]
        return el("li.outgoing", el("div", name), look, copy)

    def _copy(self, place: int, key: str) -> None:
        if report := self._messages.find(place, key):
            text = self._messages.text(report)
            self._page.copy(text, lambda: self._copied(report, text))

    def _copied(self, report: Report, text: str) -> None:
        self._messages.mark(report.key, text)
        self._page.say(f"Copied: {report.title}.")

    def _mark(self, place: int, key: str, copied: bool) -> None:
        if report := self._messages.find(place, key):
            self._messages.mark(key, self._messages.text(report) if copied else "")

    def _show(self, place: int, key: str) -> None:
        def view() -> Iterator[Child]:
            if report := self._messages.find(place, key):
                yield preview(self._messages.text(report))
                if self._messages.changed(report):
                    yield notice("It has changed since it went out. This is what you sent:", tone="warn")
                    yield preview(self._messages.sent(report) or "")
                copy = button("Copy", call(self._copy, place, key), icon="copy", kind="primary")
                mark = checkbox("Mark as copied", self._messages.is_out(report), call(self._mark, place, key))
                yield el("div.row.spread", copy, mark)

        if report := self._messages.find(place, key):
            self._page.open_dialog(report.title, view)
