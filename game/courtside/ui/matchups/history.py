"""The rating, the record against each level, and every game, finished or not."""

from datetime import date

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.matchups.bots import Level, strength
from courtside.matchups.contest import Contest, Live
from courtside.matchups.profile import occasion_of
from courtside.matchups.rules import PUBLISHED, Result
from courtside.ui.kit.charts import Series, line_chart
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import Tone, badge, button, link_button, panel, table
from courtside.ui.matchups import endings, words
from courtside.ui.matchups.profile import ProfileScreen, resume_game

PAGE_SIZE = 15
_GRID = 50
_TONES: dict[Result | None, Tone] = {Result.WIN: "good", Result.LOSS: "bad"}


def _told(contest: Contest) -> Html:
    day = contest.day or date.fromtimestamp(contest.began)
    occasion = words.occasion(contest)
    if contest.start.house.streetball:
        occasion = "Streetball" if contest.quick else f"{occasion}, Streetball"
    details = occasion, f"{day.day} {day:%b %Y}"
    return el(
        "div.grow",
        el("p", el("strong", words.score_line(contest)), f" · {words.opponent(contest)}"),
        el("p.muted.small", " · ".join(details)),
    )


class HistoryScreen(ProfileScreen):
    title = "Match history"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.shown = PAGE_SIZE

    def more(self) -> None:
        self.shown += PAGE_SIZE

    def view(self) -> Child:
        profile = self.profile
        latest = range(len(profile.history))[::-1]
        first = [
            el("p.muted", "No games yet."),
            el("div.row", link_button("Play one", "matchups/play", kind="primary")),
        ]
        games = panel(
            plural(len(latest), "game") if latest else "Games",
            el("ul.history", map(self._row, latest[: self.shown])) if latest else first,
            len(latest) > self.shown and button("Show more", call(self.more)),
        )
        unfinished = bool(profile.unfinished) and panel(
            "Unfinished", el("ul.history", map(self._waiting, profile.unfinished)), id="unfinished"
        )
        return [self.top("matchups/history"), unfinished, el("div.split.record", self._rating(), games)]

    def _rating(self) -> Html:
        tally = self.profile.history.tally
        ratings = (*tally.earlier, tally.rating)
        low, high = (min(ratings) - 1) // _GRID * _GRID, (max(ratings) // _GRID + 1) * _GRID
        chart = bool(tally.earlier) and line_chart(
            f"Your rating went from {ratings[0]} to {tally.rating} in the last {plural(len(tally.earlier), 'game')}",
            [Series(ratings, "a")],
            [""] * len(ratings),
            {level: str(level) for level in (low, (low + high) // 2, high)},
        )
        return panel(
            f"Rating {tally.rating}",
            chart,
            table("Quick games", ("Quick games", "Won", "Lost", "Tied", "Streak"), map(self._record, Level)),
            id="record",
        )

    def _record(self, level: Level) -> list[Child]:
        wins, losses, ties, streak, best = self.profile.record(level)
        name = level.title(), el("small.muted", f" {strength(level, PUBLISHED)}")
        return [name, wins, losses, ties, (streak, el("small.muted", f" best {best}"))]

    def _waiting(self, live: Live) -> Html:
        resume = call(resume_game, self.page, occasion_of(live.contest))
        label = f"Resume: {words.occasion(live.contest)}"
        return el(
            "li", _told(live.contest), button("Resume", resume, icon="play", aria_label=label, once=True)
        )

    def _row(self, index: int) -> Html:
        history = self.profile.history
        try:
            contest = history[index]
        except InputError:
            return el(
                "li.muted", f"Game {index + 1} is damaged here. Importing an exported profile brings it back."
            )
        if contest.challenger:
            label, route = "Compare", words.challenge_route(contest.challenger)
        else:
            label, route = "Review", words.review_route(contest)
        move = history.tally.move(index)
        result = badge(words.outcome(contest), tone=_TONES.get(contest.result, ""))
        return el(
            "li",
            el("div.outcome", result, move is not None and endings.moved(move)),
            _told(contest),
            link_button(label, route, aria_label=f"{label} game {index + 1}"),
        )
