"""The match's log, newest first."""

from courtside.blacktop.hosting.record import Entry
from courtside.ui.blacktop.desk.frame import MatchScreen
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.local_time import shown_time
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.widgets import badge, checkbox, link_button, panel

_ROUTINE = ("paste", "by-hand", "remove", "choose", "schedule")
_RULINGS = ("correct", "adjust", "change-rules")


class Log(MatchScreen):
    def __init__(self, stored: Stored) -> None:
        super().__init__(stored)
        self._everything = False

    def _show_everything(self, on: bool) -> None:
        self._everything = on

    def body(self) -> Child:
        record = self.stored.record
        lines = [
            _line(entry, undone=index >= record.cursor)
            for index, entry in enumerate(record.log)
            if self._everything or entry.kind not in _ROUTINE
        ]
        return panel(
            "Log",
            checkbox("Show pastes and single orders too", self._everything, call(self._show_everything)),
            el("ul.match-log", reversed(lines)),
            actions=link_button("Back to the match", self.stored.route(), icon="previous"),
        )


def _line(entry: Entry, undone: bool) -> Html:
    words = el("strong", entry.done.words) if entry.kind in _RULINGS else entry.done.words
    return el(
        "li",
        el("small.muted", shown_time(entry.at)),
        el("p", [el("s", words), " ", badge("Undone")] if undone else words),
    )
