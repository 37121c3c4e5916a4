"""The messages to post: how each will look, a button that copies it, and whether it has been copied."""

import re
from collections.abc import Iterator, Sequence

from courtside.blacktop.hosting.reports import Report
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.blacktop.desk.times import shown_time
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import Look, button, checkbox, icon_button, notice

_PIECES = re.compile(r"\\(.)|(\*\*)|<t:(\d{1,11}):F> \(<t:\d+:R>\)|([^\\*<]+|.)")
_LINE_STYLES = {"## ": "title", "### ": "subtitle", "-# ": "small", "- ": "item"}


def preview_line(line: str) -> Html:
    mark = next((mark for mark in _LINE_STYLES if line.startswith(mark)), "")
    runs = [""]
    for escaped, bold, stamp, words in _PIECES.findall(line[len(mark) :]):
        if bold:
            runs.append("")
        else:
            runs[-1] += shown_time(int(stamp)) if stamp else escaped or words
    parts = (el("strong", run) if index % 2 else run for index, run in enumerate(runs))
    return el("p", parts, cls=_LINE_STYLES.get(mark))


def preview(text: str) -> Html:
    """One of our own messages, much as Discord draws it."""
    return el("div.chat", map(preview_line, text.split("\n")))


class Outbox:
    def __init__(self, stored: Stored) -> None:
        self._stored, self._page = stored, stored.page

    def waiting(self, reports: Sequence[Report]) -> list[Report]:
        return [report for report in reports if self._stored.record.sent.get(report.key) != report.text]

    def copy_button(self, place: int, report: Report, label: str, kind: Look = "") -> Html:
        return button(label, call(self._copy, place, report.key), icon="copy", kind=kind)

    def row(self, place: int, report: Report, name: Child, facts: Child = None) -> Html:
        sent = self._stored.record.sent.get(report.key)
        state = "waiting" if sent is None else "copied" if sent == report.text else "changed"
        words, mark = {
            "waiting": ("Copy", "copy"),
            "copied": ("Copied", "check"),
            "changed": ("Resend", "warning"),
        }[state]
        copy = el(
            "button.button.copy",
            icon(mark),
            words,
            el("span.sr-only", f": {report.title}"),
            type="button",
            cls=state,
            on_click=call(self._copy, place, report.key),
        )
        look = icon_button("eye", f"Read: {report.title}", call(self._show, place, report.key))
        return el("li.outgoing", el("div", name, facts), look, copy)

    def announcement(self, place: int, *, shown: bool = True) -> Iterator[Child]:
        """Each public message of a place."""
        for report in self._stored.reports(place):
            if report.seat is None:
                yield el("ul.outbox", self.row(place, report, el("strong", report.title)))
                yield preview(report.text) if shown else None

    def _report(self, place: int, key: str) -> Report | None:
        return next((report for report in self._stored.reports(place) if report.key == key), None)

    def _copy(self, place: int, key: str) -> None:
        self._stored.refresh()
        if report := self._report(place, key):
            self._page.copy(report.text, lambda: self._copied(report))

    def _copied(self, report: Report) -> None:
        self._stored.change(lambda record: record.with_sent(report.key, report.text))
        self._page.say(f"Copied: {report.title}.")

    def _mark(self, place: int, key: str, copied: bool) -> None:
        if report := self._report(place, key):
            self._stored.change(lambda record: record.with_sent(key, report.text if copied else ""))

    def _show(self, place: int, key: str) -> None:
        def view() -> Iterator[Child]:
            if report := self._report(place, key):
                sent = self._stored.record.sent.get(key)
                yield preview(report.text)
                if sent and sent != report.text:
                    yield notice("It has changed since you copied it. This is what you sent:", tone="warn")
                    yield preview(sent)
                mark = checkbox("Mark as copied", sent == report.text, call(self._mark, place, key))
                yield el("div.row.spread", self.copy_button(place, report, "Copy", "primary"), mark)

        if report := self._report(place, key):
            self._page.open_dialog(report.title, view)
