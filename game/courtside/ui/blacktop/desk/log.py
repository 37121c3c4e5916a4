"""The match's log, newest first."""

from itertools import count

from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.hosting.record import Entry
from courtside.blacktop.scoresheet import Adjustment
from courtside.ui.blacktop.desk.frame import MatchScreen
from courtside.ui.kit.page import Page
from courtside.ui.kit.times import shown_time
from courtside.ui.kit.widgets import badge, button, link_button, panel, segmented

_ROUTINE = ("paste", "by-hand", "remove", "choose", "schedule")
_RULINGS = ("correct", "adjust", "change-rules")
_PAGE = 100


class Log(MatchScreen):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, id)
        self._everything, self._limit = False, _PAGE

    def _show(self, everything: bool) -> None:
        self._everything = everything

    def _extend(self) -> None:
        self._limit *= 4

    def body(self) -> Child:
        record, cuts = self.hosted.record, self.hosted.sheet.cuts
        places = count(len(record.log[0].done.match.sheet.adjustments))
        lines = [
            (entry, index >= record.cursor, cuts.get(next(places)) if entry.kind == "adjust" else None)
            for index, entry in enumerate(record.log)
            if self._everything or entry.kind not in _ROUTINE
        ]
        views = {False: "Results and rulings", True: "Every step"}
        return panel(
            "Log",
            segmented("Show", views, self._everything, call(self._show)),
            el("ul.match-log", (_line(*line) for line in reversed(lines[-self._limit :]))),
            len(lines) > self._limit and button("Show earlier steps", call(self._extend), kind="quiet"),
            actions=link_button("Back to the match", self.hosted.route(), icon="previous"),
        )


def _line(entry: Entry, undone: bool, cut: Adjustment | None) -> Html:
    words: Child = el("strong", entry.done.words) if entry.kind in _RULINGS else entry.done.words
    if undone:
        words = [el("s", words), " ", badge("Undone")]
    elif cut:
        words = [words, " ", badge(f"Since a correction: {cut.change}", tone="warn")]
    return el("li", el("small.muted", shown_time(entry.at)), el("p", words))
