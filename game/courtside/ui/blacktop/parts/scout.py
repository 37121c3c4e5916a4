"""The one scout on screen: its switch, each order's chances, its shading of the court and its findings."""

import json
from collections.abc import Iterator
from functools import lru_cache

from courtside.base.codec import decode, encode
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.blacktop.rules.state import Location, Team
from courtside.blacktop.scout.findings import Advice, Chance, Option, Report, Spot
from courtside.blacktop.scout.knowledge import Goal, Knowledge
from courtside.ui.blacktop.parts.court import Shade
from courtside.ui.blacktop.parts.frame import facts
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import SETTING
from courtside.ui.kit.widgets import button, notice, panel, segmented

ADVICE = "scout-advice"
"""The id of the place where the advice is said."""
_SAMPLES = 6
_ON, _GOAL = "practice-scout", f"{SETTING}scout-goal"
_GOALS = {goal: goal.title() for goal in Goal}
_LAYERS = {False: "Estimated", True: "Certain"}
_LEGENDS = {
    False: "The chance of an opponent in each spot, and the balls to expect there.",
    True: "How many opponents can be in each spot, and the most balls that one can hold.",
}
_THINKING = "The scout is thinking…"


@lru_cache(maxsize=8)  # It is asked for after every press.
def _request(known: Knowledge) -> Json:
    return {"known": encode(known)}


def _certain(spot: Spot, team: Team) -> Shade:
    if not spot.most:
        return Shade(0, "Nobody")
    count = str(spot.most) if spot.fewest == spot.most else f"{spot.fewest}–{spot.most}"
    balls = "" if spot.balls is None else f"≤ {plural(spot.balls, 'ball')}" if spot.balls else "no ball"
    return Shade(1 if spot.fewest else 0.45, count, balls, team)


def _estimated(spot: Spot, team: Team) -> Shade:
    balls = round(spot.likely_balls)
    detail = f"≈ {plural(balls, 'ball')}" if balls else ""
    return Shade(min(1, (spot.present / 85) ** 2), f"{spot.present}%", detail, team)


def _figure(label: str, chance: Chance | None, aim: bool) -> Html:
    margin = None
    if chance and (chance.margin >= 0.005 or chance.percent[0].isdigit()):  # "<1%" says it already.
        margin = el("small", f"±{max(1, round(100 * chance.margin))}")
    return el("span", f"{label} ", el("b", chance.percent if chance else "…"), margin, cls=aim and "pursued")


class Scout:
    """Whether it is on, and the goal, are the player's settings. A screen that is `always` a scout has no switch."""

    def __init__(self, page: Page, *, always: bool = False) -> None:
        self._page, self._always = page, always
        self._certain = False

    @property
    def on(self) -> bool:
        return self._always or self._page.saves.setting(_ON)

    @property
    def goal(self) -> Goal:
        saved = self._page.saves.get(_GOAL)
        return next((goal for goal in Goal if json.dumps(goal) == saved), Goal.SURVIVE)

    def switch(self, on: bool) -> None:
        self._page.saves.set_setting(_ON, on)

    def aim(self, goal: Goal) -> None:
        self._page.saves.put(_GOAL, json.dumps(goal))

    def advising(self, known: Knowledge) -> Job:
        return Job("scout.advice", _request(known) | {"goal": self.goal.value, "samples": _SAMPLES})

    def reading(self, known: Knowledge) -> Job:
        return Job("scout.read", _request(known), then=self._announce)

    def advice(self, known: Knowledge) -> Advice | None:
        """The best so far."""
        answer = self._page.jobs[self.advising(known)].answer
        return decode(Advice, answer, "the advice") if answer else None

    def report(self, known: Knowledge) -> Report | None:
        answer = self._page.jobs[self.reading(known)].answer
        return decode(Report, answer, "the report") if answer else None

    def toggle(self) -> Child:
        flip = call(self._flip, not self.on)
        return not self._always and button(
            "Scout", flip, icon="eye", aria_pressed=self.on, id="scout", repeats=True
        )

    def goals(self) -> Html:
        return segmented("Your goal", _GOALS, self.goal, call(self.aim))

    def chances(self, option: Option | None) -> Iterator[Html]:
        """The lines are there while the scout thinks, so that its answer moves no button."""
        goal = self.goal
        yield _figure("Token", option and option.token, goal is Goal.TOKEN)
        yield _figure("Candidate", option and option.candidate, goal is Goal.SURVIVE)
        if goal is Goal.TEAM:
            yield _figure("Win", option and option.win, True)

    def waiting(self, known: Knowledge) -> Child:
        """What is shown while there is no advice: that the scout is thinking, or why it failed."""
        if failure := self._page.jobs[self.advising(known)].failure:
            return [el("p.bad-text", failure), button("Try again", call(self._page.jobs.retry))]
        return el("p.muted", _THINKING)

    def shades(self, known: Knowledge, report: Report | None) -> dict[Location, Shade]:
        shade = _certain if self._certain else _estimated
        return (
            {where: shade(spot, known.team.other) for where, spot in report.spots.items()} if report else {}
        )

    def panel(self, known: Knowledge, report: Report | None, *more: Child) -> Html:
        body: Child = el("p.muted", _THINKING)
        if failure := self._page.jobs[self.reading(known)].failure:
            again = button("Try again", call(self._page.jobs.retry))
            body = notice(el("p", failure), el("div", again), tone="bad")
        elif report:
            layers = segmented("The scout's shading", _LAYERS, self._certain, call(self._show))
            lost = report.held is None and el(
                "p.muted.small",
                "The balls are not counted: play began from a position, or the host changed one.",
            )
            body = [
                el("div.legend", layers, el("p", _LEGENDS[self._certain])),
                el("div.findings.certain", el("h3", icon("lock"), "Certain"), facts(report.certain), lost),
                el("div.findings", el("h3", icon("eye"), "Estimated"), facts(_estimates(report))),
            ]
        return panel("The opponents", body, more)

    def _flip(self, on: bool) -> None:
        self.switch(on)
        if on:
            self._page.focus(ADVICE)  # On a phone it may be below the fold.

    def _show(self, certain: bool) -> None:
        self._certain = certain

    def _announce(self, answer: Json) -> None:
        if problem := decode(Report, answer, "the report").problem:
            self._page.announce(f"Round {problem.round} does not add up: {problem.cause}.")


def _estimates(report: Report) -> Iterator[str]:
    for where, spot in sorted(report.spots.items(), key=lambda item: -item[1].present)[:2]:
        yield f"{where}: {spot.present}% for an opponent, {spot.shoot}% for a shot."
    if not report.held or report.held[0] < report.held[1]:
        yield f"They hold about {plural(round(report.likely_held), 'ball')}."
