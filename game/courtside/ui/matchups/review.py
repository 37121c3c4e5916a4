"""A game replayed from its link, with the coach's review."""

from courtside.base import links
from courtside.base.errors import at
from courtside.base.fields import Json
from courtside.base.text import plural, sentence
from courtside.matchups.contest import check_contest, read_contest
from courtside.matchups.rules import Side
from courtside.matchups.script import write_script
from courtside.ui.charts import Series, line_chart
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.matchups import board
from courtside.ui.matchups.cards import card
from courtside.ui.matchups.locker import RESULTS, review_route, score_line, start_practice
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import (
    Tone,
    badge,
    button,
    heading,
    icon_button,
    link_button,
    notice,
    panel,
    percent,
    progress,
    stat,
    table,
)

REVIEW_SECONDS = 8
_GRADES: tuple[tuple[float, str, Tone], ...] = (
    (0.005, "Best", "good"),
    (0.04, "Good", "good"),
    (0.12, "Inaccuracy", "warn"),
    (1.01, "Mistake", "bad"),
)
"""The most that a pick may cost for each grade."""


def _swing(share: float) -> str:
    points = round(100 * share)
    return f"{points:+}%".replace("-", "−") if points else "0%"


class Review(Screen):
    title = "Coach's review"

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        with at("this game cannot be replayed"):
            self.contest = read_contest(links.unpack(packed))
            check_contest(self.contest)
        self.number = 0
        self.study()

    def study(self) -> None:
        self.answer: Json = {"progress": 0}
        self.trouble = ""
        contest = self.contest
        script = write_script(contest.start, contest.plays)
        request = {"script": script, "level": contest.level, "seconds": REVIEW_SECONDS}
        self.page.run_job("matchups.review", request, self._answered, self._failed)

    def _answered(self, answer: Json, last: bool) -> None:
        self.answer = answer
        if last:
            self.page.announce("The coach's review is ready.")

    def _failed(self, cause: str) -> None:
        self.trouble = cause

    def show(self, number: int) -> None:
        if 0 <= number < len(self.contest.plays):
            self.number = number
            self.page.announce(f"Play {number + 1}. {board.told(self.contest, number)}")

    def key(self, key: str) -> bool:
        step = {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if step:
            self.show(self.number + step)
        return bool(step)

    def retry(self, number: int) -> None:
        start_practice(self.page, self.contest.back_to(number))

    def view(self) -> Child:
        contest = self.contest
        outcome = (
            "Forfeit" if contest.forfeited else RESULTS[contest.result] if contest.result else "Unfinished"
        )
        length = plural(len(contest.plays), "play")
        lead = f"{outcome} against the {contest.level.title()}, {score_line(contest)}, in {length}."
        share = button(
            "Copy replay link", call(self.page.copy, self.page.link(review_route(contest))), icon="link"
        )
        decisions = self.answer.get("decisions")
        return [
            heading(self.title, share, link_button("Play", "matchups", kind="primary"), lead=lead),
            el("div.split", self._summary(), self._replay() if contest.plays else None),
            decisions
            and [el("h2", "Your decisions"), el("div.tiles.decisions", map(self._decision, decisions))],
        ]

    def _replay(self) -> Html:
        contest, number = self.contest, self.number
        return panel(
            f"Play {number + 1} of {len(contest.plays)}",
            board.scoreboard(contest.positions[number + 1], contest.level.title()),
            board.floor(board.revealed(contest, number)),
            el("p.caption", board.told(contest, number)),
            button(f"Retry from play {number + 1}", call(self.retry, number), icon="undo"),
            actions=[
                icon_button("previous", "Previous play", call(self.show, number - 1), disabled=not number),
                icon_button(
                    "next",
                    "Next play",
                    call(self.show, number + 1),
                    disabled=number + 1 == len(contest.plays),
                ),
            ],
            cls="replay",
        )

    def _summary(self) -> Html:
        answer = self.answer
        if self.trouble:
            body: Child = [notice(sentence(self.trouble), tone="bad"), button("Try again", call(self.study))]
        elif "chances" not in answer:
            body = [
                el("p.muted", "The coach is solving each position."),
                progress("Review", answer["progress"]),
            ]
        else:
            chances = answer["chances"]
            chart = line_chart(
                "Your winning chance after each play: " + ", ".join(map(percent, chances)),
                [Series(chances, "a")],
                ["Tip", *map(str, range(1, len(chances)))],
                {0: "0%", 0.5: "50%", 1: "100%"},
                marked=min(self.number + 1, len(chances) - 1),
            )
            start, choices = round(answer["start"], 2), round(answer["choices"], 2)
            figures = (
                stat("At tip-off", percent(start), "the lineups"),
                stat("Choices", _swing(choices), "what yours cost"),
                stat(
                    "Luck", _swing(answer["result"] - start - choices), "how picks fell"
                ),  # Adds up, rounded.
            )
            words = f"Together they make the result: {percent(answer['result'])}. A tie counts half."
            gifts = (
                answer["gifts"] > 0.005
                and f" Luck includes {_swing(answer['gifts'])} from the bot's weak play."
            )
            body = [chart, el("div.stats", figures), el("p.muted.small", words, gifts)]
        return panel("Winning chance", body, id="summary")

    def _decision(self, decision: Json) -> Html:
        number, cost = decision["play"], decision["cost"]
        game = self.contest.positions[number]
        _, grade, tone = next(grade for grade in _GRADES if cost < grade[0])
        picked = "Buzzer's pick" if number in self.contest.violations else "Your pick"
        rows = [
            (
                el(
                    "span.pick",
                    card(game.lineups[Side.YOU][slot]),
                    slot == decision["picked"] and badge(picked),
                ),
                percent(decision["values"][slot]),
                percent(decision["best"][slot]),
            )
            for slot in game.available(Side.YOU)
        ]
        bots = [
            el("span.pick", card(token), percent(share))
            for token, share in zip(game.lineups[Side.BOT], decision["bot"], strict=True)
            if share >= 0.005
        ]
        return el(
            "section.panel",
            el(
                "div.panel-head",
                el("h3", f"Play {number + 1}"),
                badge(grade, grade != "Best" and f" {_swing(-cost)}", tone=tone),
            ),
            table(f"Your options in play {number + 1}", ("Card", "Chance", "Best mix"), rows),
            el("p.muted.small", "Judged against the bot's mix:"),
            el("div.row.small", bots),
            button(
                "Retry from here",
                call(self.retry, number),
                icon="undo",
                aria_label=f"Retry from here, play {number + 1}",
            ),
        )
