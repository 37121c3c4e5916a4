"""Trying a playbook against each bot in turn."""

from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.bots import BOTS
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.simulate import BOTS_PICK, Simulation, write_simulation
from courtside.ui.blacktop.lab.frame import figure, lab, share_bar
from courtside.ui.blacktop.lab.results import route_of
from courtside.ui.blacktop.lab.strategies import PLAYBOOKS, strategy_name
from courtside.ui.markup import Child, Html, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import link_button, panel, progress

GAMES = 400


class Trial(Screen):
    def __init__(self, page: Page, id: str, playbook: Playbook) -> None:
        super().__init__(page)
        self.title, self._id = f"{strategy_name(playbook)} against the bots", id
        self._series = {bot: Simulation(bots=(playbook, bot), games=GAMES, starts=BOTS_PICK) for bot in BOTS}
        self._routes = {bot: route_of("results", series) for bot, series in self._series.items()}
        self._results: dict[str, Json] = {}
        self._play_next()

    def _play_next(self) -> None:
        bot = next((bot for bot in BOTS if bot not in self._results), None)

        def answered(summary: Json, last: bool) -> None:
            self._results[summary["bots"]["B"]] = summary
            if last:
                self._play_next()

        if bot:
            self.page.run_job("blacktop.simulate", write_simulation(self._series[bot]), answered)
        else:
            self.page.announce("All the matches are played.")

    def _card(self, bot: str) -> Html:
        summary, about = self._results.get(bot), BOTS[bot]
        result = el("p.muted", "Waiting…")
        if summary:
            record = f"{summary['wins']['A']} won, {summary['ties']} tied, {summary['wins']['B']} lost"
            score = el("div.row.spread", figure(summary["score"]["A"]), el("span.muted", record))
            result = el("div.stack", score, share_bar(summary["chances"]))
        details = link_button(["Details", el("span.sr-only", f" against {about.title}")], self._routes[bot])
        return panel(about.title, el("p.muted.small.grow", about.description), result, actions=details)

    def view(self) -> Child:
        played = sum(summary["games"] for summary in self._results.values())
        games = plural(GAMES, "match", "matches")
        onward = (
            link_button("Edit the plan", f"{PLAYBOOKS.route}/{self._id}", kind="primary"),
            link_button("Practise against it", f"lab/practice/against/{self._id}"),
        )
        return lab(
            "playbooks",
            self.title,
            el("p.muted", f"Your score over {games} each, a tie counting half, with its 95% interval."),
            played < GAMES * len(BOTS) and progress("Matches played", played / (GAMES * len(BOTS))),
            el("div.trial", map(self._card, BOTS)),
            el("div.row", onward),
        )
