"""A game replayed from its link, with the coach's review."""

from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural, sentence
from courtside.matchups.coach import Lesson, lesson
from courtside.matchups.drawing import card
from courtside.matchups.review import Decision
from courtside.matchups.rules import Side
from courtside.matchups.script import write_script
from courtside.ui.kit.charts import Series, line_chart
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import (
    Tone,
    badge,
    button,
    disclosure,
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
from courtside.ui.matchups import court, sharing, words
from courtside.ui.matchups.starting import start_practice

REVIEW_SECONDS = 5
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
        self.contest = sharing.linked_game(packed, "this game cannot be replayed")
        self.number = 0
        self.study()

    def study(self) -> None:
        self.answer: Json = {"progress": 0}
        self.lesson: Lesson | None = None
        self.trouble = ""
        contest = self.contest
        script = write_script(contest.start, contest.plays)
        request = {"script": script, "level": contest.level, "seconds": REVIEW_SECONDS}
        self.page.run_job("matchups.review", request, self._answered, self._failed)

    def _answered(self, answer: Json, last: bool) -> None:
        self.answer = answer
        if last:
            decisions = [Decision(**decision) for decision in answer["decisions"]]
            self.lesson = lesson(self.contest, decisions, answer["chances"])
            self.number = min(self.lesson.play or 0, max(0, len(self.contest.plays) - 1))
            self.page.announce(self.lesson.words)

    def _failed(self, cause: str) -> None:
        self.trouble = cause

    def show(self, number: int) -> None:
        if 0 <= number < len(self.contest.plays):
            self.number = number
            self.page.announce(f"Play {number + 1}. {words.told(self.contest, number)}")

    def key(self, key: str) -> bool:
        step = {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if step:
            self.show(self.number + step)
        return bool(step)

    def retry(self, number: int) -> None:
        start_practice(self.page, self.contest.back_to(number))

    def view(self) -> Child:
        contest = self.contest
        result = ": ".join(words.ending(contest)) if contest.result else "Unfinished"
        length = plural(len(contest.plays), "play")
        lead = f"{result}. Against the {words.opponent(contest)}, {words.score_line(contest)} in {length}."
        link = self.page.link(words.review_route(contest))
        decisions = self.answer.get("decisions")
        return [
            heading(self.title, lead=lead),
            el("section.panel.lesson", self._lesson(), id="lesson"),
            el("div.split", self._replay() if contest.plays else None, self.lesson and self._summary()),
            decisions and disclosure("decisions", "Every pick, in figures", self._decisions(decisions)),
            el(
                "div.row",
                button("Copy replay link", call(self.page.copy, link), icon="copy", once=True),
                bool(contest.result) and sharing.challenge_button(self.page, contest),
                link_button("Play a game", "matchups/play", icon="play"),
            ),
        ]

    def _lesson(self) -> Child:
        if self.trouble:
            return [notice(sentence(self.trouble), tone="bad"), button("Try again", call(self.study))]
        if not self.lesson:
            return [
                el("p", "The coach is going through your picks."),
                progress("Review", self.answer["progress"]),
            ]
        text, play = self.lesson
        retry = play is not None and button(
            f"Retry play {play + 1}",
            call(self.retry, play),
            kind="primary",
            icon="undo",
            main=True,
            once=True,
        )
        return [el("p", text), retry]

    def _replay(self) -> Html:
        contest, number = self.contest, self.number
        before, after = contest.positions[number : number + 2]

        def stepping(icon: str, label: str, to: int) -> Html:
            return icon_button(
                icon, label, call(self.show, to), disabled=not 0 <= to < len(contest.plays), repeats=True
            )

        return panel(
            f"Play {number + 1} of {len(contest.plays)}",
            court.scoreboard(after, words.opponent(contest), before),
            court.floor(court.revealed(contest, number)),
            el("p.caption", words.told(contest, number)),
            button("Retry from this play", call(self.retry, number), icon="undo", once=True),
            actions=[
                stepping("previous", "Previous play", number - 1),
                stepping("next", "Next play", number + 1),
            ],
            cls="reviewed",
        )

    def _summary(self) -> Html:
        answer = self.answer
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
            stat("Luck", _swing(answer["result"] - start - choices), "how picks fell"),  # Adds up, rounded.
        )
        total = f"Together they make the result: {percent(answer['result'])}. A tie counts half."
        gifts = (
            answer["gifts"] > 0.005 and f" Luck includes {_swing(answer['gifts'])} from the bot's weak play."
        )
        return panel(
            "Winning chance", chart, el("div.stats", figures), el("p.muted.small", total, gifts), id="summary"
        )

    def _decisions(self, decisions: list[Json]) -> Child:
        level = self.contest.level.title()
        note = f"As in a hint, a card's chance is against the {level}'s way of picking, with best play after."
        if not all(decision["exact"] for decision in decisions):
            note += " Some are estimates, so a hint may differ a little."
        return [el("p.muted.small", note), el("div.tiles.decisions", map(self._decision, decisions))]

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
                once=True,
            ),
        )
