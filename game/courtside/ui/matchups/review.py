"""A game replayed from its link, with the coach's review: accuracy first, then luck, then play by play."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple

from courtside.base import codec, links
from courtside.base.errors import at
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate, read_name
from courtside.base.text import plural, sentence
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, check_contest, read_contest
from courtside.matchups.drawing import card
from courtside.matchups.explain import Names, capital, whose
from courtside.matchups.review import Decision, Lesson, accuracy, best_slots, lesson, turned
from courtside.matchups.rules import Result, Side
from courtside.matchups.script import write_script
from courtside.ui.kit.charts import Series, line_chart
from courtside.ui.kit.jobs import Job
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
    signed,
    stat,
    table,
)
from courtside.ui.matchups import endings, words
from courtside.ui.matchups.profile import PROFILE, start_practice
from courtside.ui.rooms.ends import kept_rooms

REVIEW_SECONDS = 5


class _Grade(NamedTuple):
    most: float
    """What a pick may cost, at most."""
    word: str
    mark: str
    tone: Tone


_GRADES = (
    _Grade(0, "Best", "!", "good"),
    _Grade(0.04, "Good", "", ""),
    _Grade(0.12, "Inaccuracy", "?!", "warn"),
    _Grade(1, "Mistake", "?", "bad"),
)


_EVEN = _Grade(0, "Too close to call", "", "")


def _grade(decision: Decision) -> _Grade:
    return _EVEN if decision.even else next(grade for grade in _GRADES if decision.slip <= grade.most)


def _swing(share: float) -> str:
    points = round(100 * share)
    return f"{'+' * (points > 0)}{signed(points)}%"


def _name(given: str) -> str:
    return read_name(given, "a player's name")


class _Whose(NamedTuple):
    """What a link says beside its game."""

    players: tuple[Annotated[str, _name], Annotated[str, _name]] | None = None
    """In a game between two people. The first is the one who is reviewed."""
    friends: bool = False
    """It was opened from a friend's challenge."""


def two_player_route(contest: Contest, players: Names, side: Side = Side.YOU) -> str:
    """The review of one side of a game between two people, who are named in the order of its lineups."""
    if side is not Side.YOU:
        contest, players = turned(contest), (players[1], players[0])
    game = replace(contest, level=Level.LEGEND, began=0)
    return f"matchups/review/{links.pack(game.written | {'players': players})}"


class Review(Screen):
    title = "Coach's review"

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page)
        with at("this game cannot be replayed"):
            linked = links.unpack(packed)
            self.contest = contest = read_contest(linked)
            self.players, friends = codec.decode(_Whose, linked, "the link")
            # A person can forfeit from either side.
            check_contest(turned(contest) if self.players and contest.result is Result.WIN else contest)
        self.own = not (self.players or friends) and self._played_here()
        self.names: Names = "you" if self.own else "your friend" if friends else "the player", "the bot"
        self._room = ""
        if self.players:
            self.names = isolate(self.players[0]), isolate(self.players[1])
            self._room = next((kept.route for kept in kept_rooms(page) if kept.game == "matchups"), "")
        self.number, self._stepped = 0, False
        self.answer: Json = {}
        self.decisions: dict[int, Decision] = {}
        self.lesson: Lesson | None = None
        request = {
            "script": write_script(contest.start, contest.plays),
            "level": contest.level,
            "seconds": REVIEW_SECONDS,
            "conceded": contest.result is Result.WIN and not contest.refereed,
        }
        self._job = Job("matchups.review", request, then=self._reviewed)

    def _played_here(self) -> bool:
        profile, game = self.page.store.peek(PROFILE).value, self.contest.bare
        return bool(profile.practice and profile.practice.contest.bare == game) or profile.played(game)

    def jobs(self) -> Iterator[Job]:
        yield self._job

    def _reviewed(self, answer: Json) -> None:
        decisions = [Decision(**decision) for decision in answer["decisions"]]
        self.answer, self.decisions = answer, {decision.play: decision for decision in decisions}
        self.lesson = lesson(self.contest, decisions, answer["chances"], self.names)
        if not self._stepped:
            self.number = min(self.lesson.play or 0, max(0, len(self.contest.plays) - 1))
        self.page.announce(self.lesson.words)

    def show(self, number: int) -> None:
        if 0 <= number < len(self.contest.plays):
            self.number, self._stepped = number, True
            self.page.announce(f"Play {number + 1}. {words.told(self.contest, number, self.names)}")

    def key(self, key: str) -> bool:
        step = {"ArrowLeft": -1, "ArrowRight": 1}.get(key)
        if step:
            self.show(self.number + step)
        return bool(step)

    def retry(self, number: int) -> None:
        start_practice(self.page, self.contest.back_to(number))

    def copy_link(self) -> None:
        contest, players = self.contest, self.players
        route = two_player_route(contest, players) if players else words.review_route(contest)
        self.page.copy(self.page.link(route), what="a link to this review")

    def view(self) -> Child:
        contest, players = self.contest, self.players
        rival = self.names[Side.BOT] if players else f"the {words.opponent(contest)}"
        result = "Unfinished"
        if contest.result:  # The score says why, unless the game was cut short.
            result = ": ".join(words.ending(contest, self.names)[: 1 if contest.game.result else 2])
        kind = "Streetball against" if contest.start.house.streetball else "Against"
        lead = (
            f"{result}. {kind} {rival}, {words.score_line(contest)} in {plural(len(contest.plays), 'play')}."
        )
        other_side = players and link_button(
            f"Review {whose(rival)} side", two_player_route(contest, players, Side.BOT), icon="hint"
        )
        back = self._room and link_button("Back to the room", self._room, kind="primary")
        return [
            heading(
                f"{capital(whose(self.names[Side.YOU]))} game, reviewed", *filter(None, [back]), lead=lead
            ),
            el("section.panel.verdict", self._figures(), el("div.lesson", self._lesson(), id="lesson")),
            bool(contest.plays) and el("div.split.review", self._play(), self._course()),
            el(
                "div.row",
                link_button("Play a game", "matchups/play", icon="play"),
                other_side,
                button("Copy replay link", call(self.copy_link), icon="copy", once=True),
                self.own and bool(contest.result) and endings.challenge_button(self.page, contest),
            ),
        ]

    def _figures(self) -> Html:
        """Their places are kept while the coach works, so that nothing moves when the answer comes."""
        answer, decisions = self.answer, list(self.decisions.values())
        share = accuracy(decisions)
        how = "no pick mattered" if answer and share is None else "how near the best picks"
        estimate = ", estimated" * (not answer.get("exact", True))
        figures = (
            stat(f"Accuracy{estimate}", "–" if share is None else percent(share), how),
            stat(f"Luck{estimate}", _swing(answer["luck"]) if answer else "–", "how the cards met"),
        )
        return el("div.stats", figures, id="summary")

    def _lesson(self) -> Child:
        work = self.page.jobs[self._job]
        if work.failure:
            return [
                notice(sentence(work.failure), tone="bad"),
                button("Try again", call(self.page.jobs.retry)),
            ]
        if not self.lesson:
            done = work.answer["progress"] if work.answer else 0
            return [el("p", "The coach is going through the picks."), progress("Review", done)]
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

    def _play(self) -> Html:
        contest, number = self.contest, self.number
        met, scores = contest.clash(number), contest.positions[number + 1].scores

        def stepping(icon: str, label: str, to: int) -> Html:
            return icon_button(
                icon, label, call(self.show, to), disabled=not 0 <= to < len(contest.plays), repeats=True
            )

        def half(side: Side) -> Html:
            score = el("p", el("span", capital(self.names[side])), el("strong", signed(scores[side])))
            return el("div", score, card(met.tokens[side]), cls=met.winner is side.other and "beaten")

        decision = self.decisions.get(number)
        forced = contest.positions[number].forced_on(Side.YOU)
        return panel(
            f"Play {number + 1} of {len(contest.plays)}",
            el("div.plays", map(self._jump, range(len(contest.plays))), role="group", aria_label="Plays"),
            el("div.met", map(half, Side)),
            el("p.told", words.told(contest, number, self.names), forced and " The pick was forced."),
            decision is not None and self._options(decision),
            button("Retry from this play", call(self.retry, number), icon="undo", once=True),
            actions=[
                stepping("previous", "Previous play", number - 1),
                stepping("next", "Next play", number + 1),
            ],
        )

    def _options(self, decision: Decision) -> Child:
        game, grade = self.contest.positions[decision.play], _grade(decision)
        best, about = best_slots(decision.values, decision.exact), "~" * (not decision.exact)
        options = [
            el(
                "li",
                card(game.lineups[Side.YOU][slot]),
                el(
                    "b",
                    about,
                    percent(value),
                    slot in best and el("span.sr-only", ", best"),
                    cls=slot in best and "best",
                ),
                slot == decision.picked and el("small", "Picked"),
                cls=slot == decision.picked and "picked",
            )
            for slot, value in enumerate(decision.values)
            if value is not None
        ]
        cost = bool(decision.slip) and f" {_swing(-decision.slip)}"
        return [
            el(
                "div.row.spread",
                el("h3", "Winning chances" if decision.exact else "Estimated chances"),
                badge(grade.word, cost, tone=grade.tone),
            ),
            el("ul.options", options, id="options"),
            disclosure("mixes", "How they are judged", self._mixes(decision)),
        ]

    def _mixes(self, decision: Decision) -> Child:
        game = self.contest.positions[decision.play]
        rival = "the best way to pick" if self.players else f"how the {self.contest.level.title()} picks"

        def mix(title: str, side: Side, shares: list[float]) -> Html:
            rows = [(game.lineups[side][slot].name, percent(shares[slot])) for slot in game.available(side)]
            return table(title, (title, "How often"), rows)

        return [
            el("p.muted.small", f"Against {rival}, not the card that came, and with best play after."),
            mix("The best mix", Side.YOU, decision.best),
            mix("The other side's mix", Side.BOT, decision.bot),
        ]

    def _course(self) -> Html:
        chances = self.answer.get("chances")
        if not chances:
            return panel("Winning chance", el("p.muted", "It comes with the coach's review."))
        chart = line_chart(
            "The winning chance after each play: " + ", ".join(map(percent, chances)),
            [Series(chances, "a")],
            ["Tip", *map(str, range(1, len(chances)))],
            {0: "0%", 0.5: "50%", 1: "100%"},
            marked=self.number + 1,
        )
        start, luck = self.answer["start"], self.answer["luck"]
        picks = (
            self.answer["result"] - round(start, 2) - round(luck, 2)
        )  # So that the rounded figures add up.
        sums = f"The lineups gave {percent(start)}, the picks {_swing(picks)} and luck {_swing(luck)}."
        gifts = (
            self.answer["gifts"] > 0.005
            and f" Luck includes {_swing(self.answer['gifts'])} from the bot's weak play."
        )
        return panel("Winning chance", chart, el("p.muted.small", sums, gifts, " A tie counts half."))

    def _jump(self, number: int) -> Html:
        grade = _grade(self.decisions[number]) if number in self.decisions else None
        return el(
            "button",
            number + 1,
            grade and grade.mark,
            type="button",
            cls=grade.tone if grade else None,
            aria_label=f"{number + 1}: {grade.word}" if grade else None,
            aria_pressed=number == self.number,
            on_click=call(self.show, number),
            repeats=True,
        )
