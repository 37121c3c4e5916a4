"""A friend's challenge: the same two lineups and level, and then both results side by side."""

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.matchups.challenge import answer_to, standing
from courtside.matchups.contest import Contest
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, heading, link_button, panel
from courtside.ui.matchups import sharing, starting, words
from courtside.ui.matchups.cards import both_lineups
from courtside.ui.matchups.frame import ProfileScreen


class Challenge(ProfileScreen):
    """The link holds the challenger's game, or a friend's answer with the challenger's inside it."""

    title = "A friend's challenge"

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        linked = sharing.linked_game(packed, "this challenge cannot be opened")
        if not linked.result:
            raise InputError("this challenge cannot be opened: its game was not finished")
        self.first = linked.challenger or linked.bare
        self.reply = linked.bare if linked.challenger else None
        self.warm_up(linked.level)

    def play(self) -> None:
        if not self.profile.answer(self.first):
            starting.start(self.page, answer_to(self.first))

    def view(self) -> Child:
        first, own = self.first, self.profile.answer(self.first)
        sent_by_you = any(game is not own and game.bare == first for game in self.profile.history)
        if self.reply and not (own and own.bare == self.reply):
            names = ("You", "Your friend") if sent_by_you else ("The challenger", "Their friend")
            body = [self._side_by_side(first, self.reply, names), self._onward()]
        elif own:
            link = self.page.link(words.challenge_route(own, first))
            send = button("Copy both results", call(self.page.copy, link), icon="link", once=True)
            body = [
                self._side_by_side(first, own, ("Your first try" if sent_by_you else "Your friend", "You")),
                self._onward(send),
            ]
        else:
            whose = "This is your own challenge" if sent_by_you else "A friend has played these cards"
            body = [
                el("p", f"{whose}: ", el("strong", words.summary(first)), ". Can you do better, in one try?"),
                self.play_button("Take the challenge", call(self.play), first),
            ]
        return [
            heading(self.title),
            panel(None, body, both_lineups(first.start, f"The {first.level.title()}"), cls="given"),
        ]

    def _onward(self, *more: Html) -> Html:
        return el(
            "div.row.centre", more, link_button("Play a game", "matchups/play", kind="primary", main=True)
        )

    def _side_by_side(self, first: Contest, second: Contest, names: tuple[str, str]) -> Html:
        best = max(standing(first), standing(second))
        level = standing(first) == standing(second)
        verdict = "All square" if level else f"{names[standing(second) == best]} did better"
        results = [
            el(
                "section",
                el("h3", name),
                el("strong.display", words.outcome(game)),
                el("p", f"{words.score_line(game)} in {plural(len(game.plays), 'play')}"),
                el("p.squares", sharing.drawn(words.squares(game)), aria_hidden=True),
                link_button("Review", words.review_route(game), aria_label=f"Review: {name}"),
                cls=not level and standing(game) == best and "better",
            )
            for name, game in zip(names, (first, second), strict=True)
        ]
        return el("div.stack", el("h2", verdict), el("div.versus", results), id="results")
