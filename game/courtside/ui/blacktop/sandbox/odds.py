"""The odds from here: bots play the rest of the match many times over, again after every change."""

from collections.abc import Callable
from math import sqrt

from courtside.base import links
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.drawing.lettering import short_names
from courtside.blacktop.formats import write_script
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.ui.blacktop.parts.court import player_tag, team_tag
from courtside.ui.blacktop.sandbox.study import Study
from courtside.ui.kit.charts import share_bar
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, notice, panel, progress

GAMES = 400
_ENOUGH = 50
"""With fewer games the figures are shown faintly."""
_PAUSE_SECONDS = 0.3
"""A run of quick changes starts one job."""


def _percent(chance: Json) -> str:
    """A sample can show that something is rare, but not that it is impossible."""
    share = chance["value"]
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _decided(study: Study) -> bool:
    return study.number == ROUNDS and study.all_given


def _request(study: Study) -> Json:
    """Where the orders leave nothing to chance, the bots choose them afresh."""
    script = write_script(study.so_far())
    *earlier, orders = script["rounds"]
    return script | {"rounds": earlier, "fixed": [] if _decided(study) else [orders], "games": GAMES}


class Odds:
    def __init__(self, page: Page, study: Callable[[], Study]) -> None:
        self._page, self._study = page, study
        self.shown = False
        self._asked: Json | None = None
        self._ticket: int | None = None
        self._summary: Json | None = None
        self._done, self._failure = 0, ""

    def follow(self) -> None:
        request = _request(self._study()) if self.shown else None
        if request == self._asked:
            return
        self._page.cancel(self._ticket)
        self._asked, self._done, self._failure = request, 0, ""
        if request:
            self._page.warm_worker()
            self._ticket = self._page.after(_PAUSE_SECONDS, lambda: self._run(request))
        else:
            self._summary = None

    def _run(self, request: Json) -> None:
        self._ticket = self._page.run_job("blacktop.simulate", request, self._answered, self._failed)

    def _answered(self, summary: Json, _last: bool) -> None:
        self._summary, self._done = summary, summary["games"]

    def _failed(self, cause: str) -> None:
        self._summary, self._failure = None, cause

    def _more(self) -> None:
        self._page.go(f"lab/odds/{links.pack(write_script(self._study().so_far()))}")

    def view(self) -> Child:
        if not self.shown:
            return None
        if self._failure:
            return panel("Odds from here", notice(self._failure, tone="bad", role="alert"), id="odds")
        study, how = self._study(), "Bots give any missing orders and play to the end."
        if _decided(study):
            how = "These orders decide the match, so bots play the last round their own way."
        if self._done:
            how += f" {self._done} games, give or take {100 / sqrt(self._done):.0f}%."
        body = (
            self._figures(study, self._summary) if self._summary else None,
            self._done < GAMES and progress("Games played", self._done / GAMES),
            el("div.row", el("p.muted.small.grow", how), button("More odds", call(self._more))),
        )
        return panel("Odds from here", body, cls="odds", id="odds")

    def _figures(self, study: Study, summary: Json) -> Html:
        roster, chances = study.roster, summary["chances"]
        shorts = dict(zip(roster.names, short_names(roster.names), strict=True))
        brief = roster.written(lambda name: shorts.get(name, name))

        def side(team: Team) -> Html:
            head = el("tr", (el("th", word, scope="col") for word in ("Player", "Token", "Candidate")))
            rows = (
                el(
                    "tr",
                    el("th", player_tag(brief, seat), scope="row"),
                    [el("td", _percent(summary["players"][seat][key])) for key in ("token", "elimination")],
                )
                for seat in team.seats
            )
            wins = el(
                "caption", el("strong", _percent(chances[team])), " ", team_tag(roster, team), " to win"
            )
            return el("table", wins, el("thead", head), el("tbody", rows))

        level = el("p.level", f"Level {_percent(chances['tie'])}")
        return el(
            "div.stack",
            level,
            share_bar(chances),
            el("div.sides", map(side, Team)),
            cls=self._done < _ENOUGH and "stale",
        )
