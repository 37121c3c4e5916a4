"""The record against each level, and every game played."""

from datetime import date

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.matchups.bots import Level
from courtside.matchups.rules import Result
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import Tone, badge, button, link_button, panel, stat
from courtside.ui.matchups import words
from courtside.ui.matchups.frame import ProfileScreen

PAGE_SIZE = 15
_TONES: dict[Result | None, Tone] = {Result.WIN: "good", Result.LOSS: "bad"}


class History(ProfileScreen):
    title = "Match history"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.shown = PAGE_SIZE

    def more(self) -> None:
        self.shown += PAGE_SIZE

    def view(self) -> Child:
        latest = range(len(self.profile.history))[::-1]
        first = [
            el("p.muted", "No games yet."),
            el("div.row", link_button("Play one", "matchups/play", kind="primary")),
        ]
        return [
            self.top("matchups/history"),
            panel("Won–lost–tied in quick games", el("div.stats", map(self._record, Level)), id="record"),
            panel(
                "Games",
                el("ul.history", map(self._row, latest[: self.shown])) if latest else first,
                len(latest) > self.shown and button("Show more", call(self.more)),
            ),
        ]

    def _record(self, level: Level) -> Html:
        record = self.profile.record(level)
        streak = f"Streak {record.streak}, best\N{NO-BREAK SPACE}{record.best_streak}"
        return stat(level.title(), f"{record.wins}–{record.losses}–{record.ties}", streak)

    def _row(self, index: int) -> Html:
        contest = self.profile.history[index]
        day = contest.day or date.fromtimestamp(contest.began)
        details = words.occasion(contest), f"{day.day} {day:%b %Y}", plural(len(contest.plays), "play")
        if contest.challenger:
            label, route = "Compare", words.challenge_route(contest.challenger)
        else:
            label, route = "Review", words.review_route(contest)
        return el(
            "li",
            badge(words.outcome(contest), tone=_TONES.get(contest.result, "")),
            el(
                "div.grow",
                el("p", el("strong", words.score_line(contest)), f" · {words.opponent(contest)}"),
                el("p.muted.small", " · ".join(details)),
            ),
            link_button(label, route, aria_label=f"{label} game {index + 1}"),
        )
