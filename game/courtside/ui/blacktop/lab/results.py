"""A simulation's results, as they come from the worker. The route holds the simulation itself."""

from collections.abc import Iterator

from courtside.base import fields, links
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.blacktop.court import Location
from courtside.blacktop.script import write_script
from courtside.blacktop.simulate import Simulation, read_simulation, sample_game, table_csv, write_simulation
from courtside.blacktop.state import Team
from courtside.ui.blacktop.court import Scene, Shade, court, team_tag
from courtside.ui.blacktop.lab import figures
from courtside.ui.blacktop.lab.frame import columns, lab
from courtside.ui.blacktop.lab.strategies import strategy_name
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import (
    action_bar,
    button,
    field,
    link_button,
    notice,
    panel,
    percent,
    progress,
    segmented,
)

_LAYERS = {"presence": "Players", "points": "Points", "ending": "At the end"}
_LEGENDS = {
    "presence": "Players there in a round",
    "points": "Points scored there in a game",
    "ending": "Players there at the end",
}

# The latest results, so that coming back from a replay does not play every game again.
_kept: dict[Simulation, Json] = {}


def route_of(part: str, simulation: Simulation) -> str:
    return f"lab/{part}/{links.pack(write_simulation(simulation))}"


def open_screen(page: Page, path: list[str]) -> Screen:
    if not path:
        raise InputError("this link names no simulation")
    return Results(page, read_simulation(links.unpack(path[0])))


class Results(Screen):
    def __init__(self, page: Page, simulation: Simulation) -> None:
        super().__init__(page)
        self.title = " vs ".join(map(strategy_name, simulation.bots))
        self._simulation, self._setup = simulation, route_of("simulate", simulation)
        self._summary = _kept.get(simulation)
        self._ticket: int | None = None
        self._failure, self._layer, self._team, self._second = "", "presence", Team.A, False
        if not self._summary:
            self._start()

    def _start(self) -> None:
        self._summary, self._failure = None, ""
        request = write_simulation(self._simulation)
        self._ticket = self.page.run_job("blacktop.simulate", request, self._answered, self._failed)

    def _answered(self, summary: Json, last: bool) -> None:
        self._summary = summary
        if last:
            self._stop()

    def _failed(self, cause: str) -> None:
        self._ticket, self._failure = None, cause
        self.page.announce(cause)

    def _stop(self) -> None:
        self.page.cancel(self._ticket)
        self._ticket = None
        if summary := self._summary:
            odds = (
                f"{name} {percent(summary['chances'][team]['value'])}"
                for team, name in summary["team_names"].items()
            )
            self.page.announce(f"{plural(summary['games'], 'game')} played. {', '.join(odds)}.")

    def close(self) -> None:
        _kept.clear()
        if self._summary:
            _kept[self._simulation] = self._summary

    def _set(self, what: str, value: object) -> None:
        setattr(self, what, value)

    def _export(self) -> None:
        if self._summary:
            self.page.download("courtside-simulation.csv", table_csv(self._summary))

    def _replay(self, index: int) -> None:
        script = sample_game(self._simulation, index, self._second)
        self.page.go(f"replay/{links.pack(write_script(script))}")

    def _replay_typed(self, form: dict[str, str]) -> None:
        played = self._summary["games"] if self._summary else 1
        self._replay(fields.count(form["game"] or None, "the game's number", least=1, most=played) - 1)

    def view(self) -> Child:
        summary, roster = self._summary, self._simulation.script.roster
        work: list[Child] = [self._failure and notice(self._failure, tone="bad")]
        if summary:
            work += [figures.panels(summary, roster), self._samples(summary)]

        actions = [
            link_button("Change", self._setup, icon="edit"),
            button("Export CSV", call(self._export), icon="download", disabled=not summary),
        ]
        waiting = bool(self._ticket) and panel(None, el("p.muted", "Warming up the bots…"))
        lead = figures.chances(summary, roster) if summary else waiting
        return lab(
            "simulate", self.title, columns(self._heat(), [work, self._progress()], lead), actions=actions
        )

    def _progress(self) -> Child:
        played, games = self._summary["games"] if self._summary else 0, self._simulation.games
        count = f"{played:,} of {plural(games, 'game')}"
        if self._ticket:
            status = [count, progress("Games played", played / games)]
            return action_bar(status, button("Cancel", call(self._stop), id="run"))
        return played < games and action_bar(
            f"Stopped at {count}.", button("Run again", call(self._start), id="run")
        )

    def _side(self, summary: Json) -> Json:
        side: Json = summary["versus"] if self._second else summary
        return side

    def _heat(self) -> Iterator[Child]:
        simulation, shades = self._simulation, {}
        rules = simulation.versus if self._second and simulation.versus else simulation.script.rules
        if self._summary:
            cells = self._side(self._summary)["heat"][self._layer][self._team]
            top = max(cell["value"] for cell in cells.values()) or 1
            for where, cell in cells.items():
                spread = f"± {cell['high'] - cell['value']:.2f}"
                shades[Location(where)] = Shade(
                    (cell["value"] / top) ** 2, f"{cell['value']:.2f}", spread, self._team
                )
        roster = simulation.script.roster
        yield court(Scene(roster, rules.clockwise, shades=shades))
        sides = {team: team_tag(roster, team) for team in Team}
        yield el(
            "div.heat-controls",
            segmented("Heat map of", sides, self._team, call(self._set, "_team")),
            segmented("Heat map shows", _LAYERS, self._layer, call(self._set, "_layer")),
        )
        yield el("p.muted.small", f"{_LEGENDS[self._layer]}, on average, with the 95% interval.")
        if simulation.versus:
            options = dict(zip((False, True), figures.SETS, strict=True))
            yield segmented(
                "Rules for the heat map and replays", options, self._second, call(self._set, "_second")
            )

    def _samples(self, summary: Json) -> Html:
        samples = {sample["title"]: sample["index"] for sample in self._side(summary)["samples"]}
        if summary["versus"]:  # The games that the rules change are worth seeing under either.
            samples |= {
                s["title"]: s["index"]
                for s in summary["versus"]["samples"]
                if s["kind"] in summary["versus"]["changes"]
            }
        number = el(
            "input",
            type="number",
            name="game",
            min=1,
            max=summary["games"],
            placeholder="1",
            required=True,
            id="game",
        )
        return panel(
            "Replays" + (f": {figures.SETS[self._second]}" if summary["versus"] else ""),
            el(
                "div.samples",
                (button(title, call(self._replay, index), icon="play") for title, index in samples.items()),
            ),
            el(
                "form.any-game",
                field(f"Any game, 1 to {summary['games']:,}", number),
                el("button.button", "Open"),
                on_submit=call(self._replay_typed),
            ),
        )
