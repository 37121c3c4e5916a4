"""Showing what a correction would change: results, and the messages that tell of them."""

from collections.abc import Sequence

from courtside.base.markup import Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.hosting.changes import Change, Reworded, RoundChanges
from courtside.ui.blacktop.desk.frame import fold
from courtside.ui.blacktop.desk.hosted import ENDING, Hosted, place_name
from courtside.ui.blacktop.desk.preview import preview_line
from courtside.ui.kit.widgets import badge


def change_list(changes: Sequence[Change]) -> Html:
    rows = (
        el(
            "li",
            el("span", what),
            el("span", el("del", before), el("span.sr-only", " becomes "), el("ins", after)),
        )
        for what, before, after in changes
    )
    return el("ul.changes", rows)


class Effects:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted = hosted
        self._opened: dict[int, bool] = {}

    def view(self, changes: RoundChanges) -> Html:
        place = ENDING if changes.round is None else changes.round
        opened = self._opened.get(place, False)
        return el(
            "div.round-changes",
            el("h3", place_name(place)),
            bool(changes.results) and change_list(changes.results),
            bool(changes.messages) and fold(self._titles(changes.messages), opened, call(self._open, place)),
            opened and map(self._message, changes.messages),
        )

    def _open(self, place: int, opened: bool) -> None:
        self._opened[place] = opened

    def _titles(self, messages: list[Reworded]) -> str:
        names, sent = self._hosted.sheet.roster.names, self._hosted.record.sent
        whose = (
            ("public" if report.seat is None else isolate(names[report.seat]))
            + (" (sent)" if report.key in sent else "")
            for report, _ in messages
        )
        return f"Messages: {', '.join(whose)}"

    def _message(self, message: Reworded) -> Html:
        before, after = (report.text.split("\n") for report in message)
        lines = [el("del", preview_line(line)) for line in before if line not in after]
        lines += [el("ins", preview_line(line)) for line in after if line not in before]
        sent = message.before.key in self._hosted.record.sent and badge("Already sent", tone="warn")
        return el("div.reworded", el("div.row", el("strong", message.after.title), sent), lines)
