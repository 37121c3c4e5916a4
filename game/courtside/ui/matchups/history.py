"""The record against each level, and every game played."""

from datetime import date

from courtside.base.text import plural
from courtside.matchups.bots import Level
from courtside.matchups.rules import Result
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.matchups.locker import RESULTS, ProfileScreen, review_route, score_line
from courtside.ui.page import Page
from courtside.ui.widgets import Tone, badge, button, link_button, panel, stat

PAGE_SIZE = 15
_TONES: dict[Result | None, Tone] = {Result.WIN: "good", Result.LOSS: "bad"}


class History(ProfileScreen):
    title = "Match history"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.shown = PAGE_SIZE

    def more(self) -> None:
        self.shown += PAGE_SIZE

    def review(self, index: int) -> None:
        self.page.go(review_route(self.profile.history[index]))

    def view(self) -> Child:
        latest = range(len(self.profile.history))[::-1]
        first = [
            el("p.muted", "No games yet."),
            el("div.row", link_button("Play one", "matchups", kind="primary")),
        ]
        return [
            self.top("matchups/history"),
            el("div.tiles", map(self._record, Level)),
            panel(
                "Games",
                el("ul.history", map(self._row, latest[: self.shown])) if latest else first,
                len(latest) > self.shown and button("Show more", call(self.more)),
            ),
        ]

    def _record(self, level: Level) -> Html:
        record = self.profile.record(level)
        figures = (
            stat("Won–lost–tied", f"{record.wins}–{record.losses}–{record.ties}"),
            stat("Win streak", record.streak, f"best {record.best_streak}"),
        )
        return panel(level.title(), el("div.stats", figures), id=f"record-{level}")

    def _row(self, index: int) -> Html:
        contest = self.profile.history[index]
        day = contest.day or date.fromtimestamp(contest.began)
        against = "Daily challenge" if contest.day else contest.level.title()
        return el(
            "li",
            contest.result and badge(RESULTS[contest.result], tone=_TONES.get(contest.result, "")),
            el(
                "div.grow",
                el("p", el("strong", score_line(contest)), f" · {against}"),
                el("p.muted.small", f"{day.day} {day:%b %Y} · {plural(len(contest.plays), 'play')}"),
            ),
            button("Review", call(self.review, index), aria_label=f"Review game {index + 1}"),
        )
