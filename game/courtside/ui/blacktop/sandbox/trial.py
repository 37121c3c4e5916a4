"""Trying a playbook against every bot."""

from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.bots import BOTS
from courtside.blacktop.simulate import BOTS_PICK, Simulation
from courtside.ui.blacktop.parts.frame import lab
from courtside.ui.blacktop.play.kinds import PLAYBOOK, strategy_name
from courtside.ui.blacktop.sandbox.figures import figure
from courtside.ui.blacktop.sandbox.runs import Run, odds_route
from courtside.ui.kit.charts import share_bar
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, link_button, notice, panel, progress

GAMES = 400


class Trial(Screen):
    title = "Against the bots"

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(PLAYBOOK, id)
        self._runs: dict[str, Run] = {}
        self.saves_changed(self._saved.key)

    def saves_changed(self, key: str) -> None:
        if key != self._saved.key:
            return
        for run in self._runs.values():
            run.leave()
        for bot in BOTS:
            series = Simulation(bots=(self._saved.value, bot), games=GAMES, starts=BOTS_PICK)
            self._runs[bot] = Run(self.page, series, self._finished)

    def _finished(self) -> None:
        if all(run.games == GAMES for run in self._runs.values()):
            self.page.announce("All the matches are played.")

    def _retry(self) -> None:
        for run in self._runs.values():
            if run.failure:
                run.start()

    def _card(self, bot: str) -> Html:
        run, about = self._runs[bot], BOTS[bot]
        result = el("p.muted", "Waiting…" if run.running else "Not played")
        if summary := run.summary:
            record = f"{summary['wins']['A']} won, {summary['ties']} tied, {summary['wins']['B']} lost"
            score = el("div.row.spread", figure(summary["score"]["A"]), el("span.muted", record))
            result = el("div.stack", score, share_bar(summary["chances"]))
        details = link_button(
            ["Details", el("span.sr-only", f" against {about.title}")], odds_route(run.simulation)
        )
        return panel(about.title, el("p.muted.small.grow", about.description), result, actions=details)

    def view(self) -> Child:
        runs = self._runs.values()
        failure = next((run.failure for run in runs if run.failure), None)
        retry = button("Try again", call(self._retry))
        status: Child = f"Your score over {GAMES} matches each, a tie counting half."
        if any(run.running for run in runs):
            status = [
                status,
                progress("Matches played", sum(run.played for run in runs) / (GAMES * len(runs))),
            ]
        practise = link_button(
            "Practise against it", f"lab/practice/against/{self._saved.id}", kind="primary"
        )
        return lab(
            self.title,
            failure and notice(el("div.row.spread", el("p", failure), retry), tone="bad"),
            el("div.trial", map(self._card, BOTS)),
            action_bar(status, practise),
            up=(strategy_name(self._saved.value), self._saved.route),
        )
