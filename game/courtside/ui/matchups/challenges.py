"""One try at given lineups: the daily challenge that everyone gets, and a friend's."""

from datetime import date, datetime, time, timedelta

from courtside.base import links
from courtside.base.errors import InputError, at
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.matchups.challenge import answer_to, daily_contest, standing
from courtside.matchups.contest import Contest, check_contest, read_contest
from courtside.ui.kit import icons
from courtside.ui.kit.page import Page
from courtside.ui.kit.times import countdown
from courtside.ui.kit.widgets import button, heading, link_button, panel
from courtside.ui.matchups import endings, words
from courtside.ui.matchups.cards import both_lineups
from courtside.ui.matchups.profile import ProfileScreen, start_game, start_practice

_WEEK = 7


def _result(contest: Contest) -> Child:
    return [
        el("strong.display", words.outcome(contest)),
        el("p", f"{words.score_line(contest)} in {plural(len(contest.plays), 'play')}"),
        endings.squares(contest),
    ]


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
            start_game(self.page, daily_contest(day))

    def practise(self, day: date) -> None:
        start_practice(self.page, daily_contest(day))

    def view(self) -> Child:
        today = self.moment()
        midnight = int(datetime.combine(today + timedelta(1), time()).timestamp())
        next_one = el("p.muted", "The next challenge comes in ", countdown(midnight, self.page.now()))
        if done := self.profile.daily(today):
            body = [self._card(done, today, main=True), next_one]
        else:
            yesterday = today - timedelta(1)
            earlier = self.profile.daily(yesterday) if self.profile.history.tally.played(yesterday) else None
            offer = panel(
                f"{today.day} {today:%B %Y}",
                el("p.muted", "One try, and the same cards for everyone."),
                both_lineups(daily_contest(today).start, "The Legend"),
                self.play_button("Take the challenge", call(self.play, today), today),
                next_one,
                cls="given",
            )
            body = [offer, self._card(earlier, yesterday, main=False)] if earlier else [offer]
        return [self.top("matchups/daily"), el("div.daily", body)]

    def _card(self, contest: Contest, day: date, *, main: bool) -> Html:
        tally = self.profile.history.tally
        week = [
            el("li", f"{each:%a}"[:2], el("b", tally.played(each) and icons.icon("check")))
            for each in (day - timedelta(back) for back in reversed(range(_WEEK)))
        ]
        share = endings.daily_share_button(
            self.page, contest, kind="primary" if main else "", main=main, once=True
        )
        return el(
            "section.result-card",
            el("h2", f"Daily, {day.day} {day:%B}"),
            _result(contest),
            endings.streak(tally.streak(day)),
            el("ol.week", week, aria_hidden=True),
            el(
                "div.row",
                share,
                link_button("Review", words.review_route(contest)),
                button("Practise", call(self.practise, day)),
            ),
            id="day-card",
        )


class Challenge(ProfileScreen):
    """The link holds the challenger's game, or a friend's answer with the challenger's inside it."""

    title = "A friend's challenge"

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        with at("this challenge cannot be opened"):
            linked = read_contest(links.unpack(packed))
            check_contest(linked)
            if not linked.result:
                raise InputError("its game was not finished")
        self.first = linked.challenger or linked.bare
        self.reply = linked.bare if linked.challenger else None
        self._look_back()
        self.warm_up(linked.level)

    def _look_back(self) -> None:
        """Not while drawing, as it may read the whole history."""
        self.own = self.profile.answer(self.first)
        self.sent_by_you = self.profile.played(self.first, but_answering=self.first)

    def saves_changed(self, key: str) -> None:
        if key == self.document.key:
            self._look_back()

    def play(self) -> None:
        if not self.own:
            start_game(self.page, answer_to(self.first))

    def view(self) -> Child:
        first, own, sent_by_you = self.first, self.own, self.sent_by_you
        if self.reply and not (own and own.bare == self.reply):
            names = ("You", "Your friend") if sent_by_you else ("The challenger", "Their friend")
            onward = link_button("Play a game", "matchups/play", kind="primary", main=True)
            body = [self._side_by_side(first, self.reply, names), el("div.row", onward)]
        elif own:
            send = endings.both_results_button(self.page, own, first, kind="primary", main=True)
            body = [
                self._side_by_side(first, own, ("Your first try" if sent_by_you else "Your friend", "You")),
                el("div.row", send, link_button("Play a game", "matchups/play")),
            ]
        else:
            whose = "This is your own challenge" if sent_by_you else "A friend has played these cards"
            whose += " at Streetball" * first.start.house.streetball
            body = [
                el("p", f"{whose}: ", el("strong", words.summary(first)), ". Can you do better, in one try?"),
                self.play_button("Take the challenge", call(self.play), first),
            ]
        return [
            heading(self.title),
            panel(None, body, both_lineups(first.start, f"The {first.level.title()}"), cls="given"),
        ]

    def _side_by_side(self, first: Contest, second: Contest, names: tuple[str, str]) -> Html:
        def half(name: str, game: Contest, other: Contest) -> Html:
            said = {"friends": True} if name == "Your friend" else {}
            route = f"matchups/review/{links.pack(game.bare.written | said)}"
            review = link_button("Review", route, aria_label=f"Review: {name}")
            return el(
                "section",
                el("h3", name),
                _result(game),
                review,
                cls=standing(game) > standing(other) and "better",
            )

        halves = half(names[0], first, second), half(names[1], second, first)
        verdict = el("h2", endings.verdict(first, second, names))
        return el("div.stack", verdict, el("div.versus", halves), id="results")
