"""The daily challenge: one try at a game that everyone gets."""

from datetime import date

from courtside.base.text import plural
from courtside.matchups.bots import Level
from courtside.matchups.challenge import daily_lineups
from courtside.matchups.contest import Contest
from courtside.matchups.rules import Game, Side
from courtside.ui.markup import Child, call, el
from courtside.ui.matchups.cards import card_strip, what_beats_what
from courtside.ui.matchups.locker import (
    RESULTS,
    ProfileScreen,
    load,
    review_route,
    score_line,
    start_practice,
)
from courtside.ui.page import Page
from courtside.ui.widgets import button, link_button, panel

_SQUARES = {Side.YOU: "🟧", Side.BOT: "🟦", None: "⬜"}
_MOST_SQUARES = 20


def result_line(contest: Contest) -> str:
    """Who won each play, but not with which card, so that it spoils nothing."""
    plays = range(len(contest.plays))
    squares = "".join(_SQUARES[contest.clash(number).winner] for number in plays[:_MOST_SQUARES])
    outcome = f"{RESULTS[contest.result]}, " if contest.result else ""
    score = f"{outcome}{score_line(contest)} in {plural(len(plays), 'play')}"
    return f"Courtside daily {contest.day}: {score} {squares}{'…' * (len(plays) > _MOST_SQUARES)}".strip()


class Daily(ProfileScreen):
    title = "Daily challenge"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.day = date.fromtimestamp(page.now())
        self.contest = Contest(Game(daily_lineups(self.day)), Level.LEGEND, day=self.day)
        page.warm_worker()

    def play(self) -> None:
        self.profile = load(self.page)
        if not self.profile.daily(self.day):
            self.start(self.contest)

    def practise(self) -> None:
        start_practice(self.page, self.contest)

    def view(self) -> Child:
        yours, bots = self.contest.start.lineups
        return [
            self.top("matchups/daily"),
            self.resume_notice(),
            panel(
                f"{self.day.day} {self.day:%B %Y}",
                el("p.muted", "Everyone gets these lineups today, against the Legend. You have one try."),
                el("h3", "The Legend"),
                card_strip(bots),
                el("h3", "You"),
                card_strip(yours),
                what_beats_what(self.contest.start.cycle),
                self._next_step(),
                cls="daily",
            ),
        ]

    def _next_step(self) -> Child:
        done = self.profile.daily(self.day)
        if not done:
            return not self.profile.live and button(
                "Take the challenge", call(self.play), kind="primary", icon="play"
            )
        line = result_line(done)
        return [
            el("p.notice", line, id="result-line"),
            el(
                "div.row.centre",
                button("Copy result", call(self.page.copy, line), kind="primary", icon="copy"),
                link_button("Coach's review", review_route(done)),
                button("Practise it", call(self.practise)),
            ),
        ]
