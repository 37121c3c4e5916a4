"""The scout's report on screen. It is worked out in the worker, and asked for again when the notebook changes."""

from dataclasses import replace

from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural, sentence
from courtside.blacktop.formats import read_order
from courtside.blacktop.rules.knowledge import PublicView
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import Location, Player, Team
from courtside.blacktop.scout.notebook import Notebook, write_notebook
from courtside.ui.blacktop.parts.court import Shade
from courtside.ui.blacktop.parts.frame import facts
from courtside.ui.blacktop.parts.order_editor import order_summary
from courtside.ui.blacktop.parts.score import scorebug
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, notice, panel, segmented

_SIDES = replace(Notebook().roster(), team_names=("Us", "Them"))
_LAYERS = {False: "Estimated", True: "Certain"}
_LEGENDS = {
    False: "The chance of an opponent in each spot, and the balls to expect there.",
    True: "How many opponents can be in each spot, and the most balls that one can hold.",
}


def our_score(public: PublicView, label: str | None = None) -> Html:
    return scorebug(_SIDES, public, label)


def _certain(spot: Json) -> Shade:
    fewest, most, balls = spot["fewest"], spot["most"], spot["balls"]
    if not most:
        return Shade(0, "Nobody")
    count = str(most) if fewest == most else f"{fewest}–{most}"
    return Shade(1 if fewest else 0.45, count, f"≤ {plural(balls, 'ball')}" if balls else "no ball", Team.B)


def _estimated(spot: Json) -> Shade:
    chance, balls = spot["outlook"]["present"], round(spot["likely_balls"])
    return Shade(
        min(1, (chance / 85) ** 2), f"{chance}%", f"≈ {plural(balls, 'ball')}" if balls else "", Team.B
    )


class Scout:
    """`report` is the answer of the job `scout.read`, or None while it is on its way."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._asked: Notebook | None = None
        self._ticket: int | None = None
        self._failure = ""
        self._certain = False
        self.report: Json | None = None

    def read(self, notebook: Notebook) -> None:
        notebook = replace(notebook, name="", draft=None)
        if notebook != self._asked:
            self._asked = notebook
            self._ask()

    def shades(self) -> dict[Location, Shade]:
        spots = self.report["spots"] if self.report else {}
        return {
            Location(where): (_certain if self._certain else _estimated)(spot)
            for where, spot in spots.items()
        }

    def legend(self) -> Html:
        layers = segmented("The scout's shading", _LAYERS, self._certain, call(self._show))
        return el("div.legend", layers, el("p", _LEGENDS[self._certain]))

    def advice(self) -> dict[int, tuple[Order, str]]:
        """By the notebook's members."""
        given = self.report["advice"] if self.report else []
        return {each["seat"]: (read_order(each["order"]), each["reason"]) for each in given}

    def suggestion(self, member: int, player: Player, title: Child, *actions: Child) -> Html:
        if not (advice := self.advice().get(member)) or not self._asked:
            return el("div.suggestion", el("p.muted", self._failure or "The scout is thinking…"))
        words = el("div", el("strong", title), order_summary(player, advice[0], self._asked.clockwise))
        return el("div.suggestion", words, actions, el("p", advice[1]))

    def panel(self, *more: Child) -> Html:
        body: Child = el("p.muted", "The scout is thinking…")
        if self._failure:
            body = notice(el("p", self._failure), el("div", button("Try again", call(self._ask))), tone="bad")
        elif report := self.report:
            likely = sorted(report["spots"].items(), key=lambda item: -item[1]["outlook"]["present"])[:2]
            estimates = [
                *(
                    f"{where}: {spot['outlook']['present']}% for an opponent, {spot['outlook']['shoot']}% for a shot."
                    for where, spot in likely
                ),
            ]
            if report["held"][0] < report["held"][1]:
                estimates.append(f"They hold about {plural(round(report['likely_held']), 'ball')}.")
            problem = report["problem"]
            body = [
                problem
                and notice(
                    el("strong", f"Round {problem['round']} does not add up. "),
                    sentence(problem["cause"]),
                    " The scout stops before it.",
                    tone="bad",
                ),
                el("div.findings.certain", el("h3", icon("lock"), "Certain"), facts(report["certain"])),
                el("div.findings", el("h3", icon("eye"), "Estimated"), facts(estimates)),
            ]
        return panel("Scout's notebook", body, more)

    def _show(self, certain: bool) -> None:
        self._certain = certain

    def _ask(self) -> None:
        assert self._asked
        self._page.cancel(self._ticket)
        self.report, self._failure = None, ""
        self._ticket = self._page.run_job(
            "scout.read", write_notebook(self._asked), self._answered, self._failed
        )

    def _answered(self, report: Json, last: bool) -> None:
        if not last:
            return
        self.report = report
        if problem := report["problem"]:
            self._page.announce(f"Round {problem['round']} does not add up: {problem['cause']}.")

    def _failed(self, cause: str) -> None:
        self._failure = cause
