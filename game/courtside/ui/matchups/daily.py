"""The daily challenge: one try at a game that everyone gets."""

from datetime import date, datetime, time, timedelta

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.matchups.challenge import daily_contest
from courtside.matchups.contest import Contest
from courtside.ui.kit.page import Page
from courtside.ui.kit.times import countdown
from courtside.ui.kit.widgets import button, link_button, panel, stat
from courtside.ui.matchups import sharing, starting, words
from courtside.ui.matchups.cards import both_lineups
from courtside.ui.matchups.frame import ProfileScreen


class Daily(ProfileScreen):
    title = "Daily challenge"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        page.warm_worker()

    def moment(self) -> date:
        """Today. The countdown has the screen drawn again at midnight."""
        return date.fromtimestamp(self.page.now())

    def play(self, day: date) -> None:
        if not self.profile.daily(day):
            starting.start(self.page, daily_contest(day))

    def practise(self, day: date) -> None:
        starting.start_practice(self.page, daily_contest(day))

    def view(self) -> Child:
        today, profile = self.moment(), self.profile
        midnight = int(datetime.combine(today + timedelta(1), time()).timestamp())
        done, yesterdays = profile.daily(today), profile.daily(today - timedelta(1))
        figures = el(
            "div.stats",
            stat("Streak", el("span", plural(profile.history.tally.streak(today), "day"), id="streak")),
            stat("Next challenge in", countdown(midnight, self.page.now())),
        )
        lineups = both_lineups(daily_contest(today).start, "The Legend")
        if done:
            body = [self._result(done, today), figures, lineups]
        else:
            play = self.play_button("Take the challenge", call(self.play, today), today)
            body = [el("p.muted", "One try, and the same cards for everyone."), lineups, play, figures]
        return [
            self.top("matchups/daily"),
            panel(f"{today.day} {today:%B %Y}", body, cls="given"),
            panel("Yesterday", self._result(yesterdays, today), cls="given")
            if yesterdays and not done
            else None,
        ]

    def _result(self, contest: Contest, today: date) -> list[Html]:
        line, is_todays = sharing.daily_line(self.page, self.profile, contest), contest.day == today
        copy = call(self.page.copy, line)
        return [
            el("p.notice", sharing.drawn(line), id="result-line"),
            el(
                "div.row.centre",
                button(
                    "Copy result",
                    copy,
                    kind="primary" if is_todays else "",
                    icon="copy",
                    once=True,
                    main=is_todays,
                ),
                link_button("Review", words.review_route(contest)),
                button("Practise", call(self.practise, contest.day)),
            ),
        ]
