"""The odds of a match or a position, from games between bots. The address holds the whole simulation."""

from collections.abc import Iterator
from dataclasses import replace

from courtside.base import links
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.blacktop.formats import read_script, run, write_script
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS, Location, Team
from courtside.blacktop.simulate import BOTS_PICK, Simulation, read_simulation, sample_game, table_csv
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.court import Shade, team_tag
from courtside.ui.blacktop.parts.frame import columns, lab
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.parts.round_link import round_route
from courtside.ui.blacktop.sandbox import figures
from courtside.ui.blacktop.sandbox.odds_choices import Choices, compared
from courtside.ui.blacktop.sandbox.runs import Run, odds_route
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import (
    action_bar,
    button,
    icon_button,
    notice,
    panel,
    percent,
    progress,
    segmented,
)

_POSITION = "position"
_LAYERS = {
    _POSITION: ("Position", "Bots fill in the orders that are left out."),
    "presence": ("Players", "Players there in a round, on average."),
    "points": ("Points", "Points scored there in a game, on average."),
    "ending": ("At the end", "Players there at the end, on average."),
}
_SECOND = "second"


def whole_match(page: Page) -> Screen:
    return Odds(page, Simulation(starts=BOTS_PICK))


def from_script(page: Page, packed: str) -> Screen:
    """The script's last round holds the orders that are fixed."""
    script = read_script(links.unpack(packed))
    return Odds(page, Simulation(replace(script, rounds=script.rounds[:-1]), fixed=script.rounds[-1:]))


def from_link(page: Page, packed: str, side: str = "") -> Screen:
    return Odds(page, read_simulation(links.unpack(packed)), side == _SECOND)


def from_either(page: Page, packed: str) -> Screen:
    """A position with no bots belongs on the round board."""
    return from_link(page, packed) if "bots" in links.unpack(packed) else Elsewhere(page, f"round/{packed}")


def _left_to_chance(simulation: Simulation) -> bool:
    given = [bool(order.action and order.move) for orders in simulation.fixed for order in orders]
    whole = simulation.rounds * len(SEATS)
    return None in (simulation.starts or ()) or sum(given[:whole]) < whole


class Odds(Screen):
    """With `second`, the heat map and the replays are under the second set of house rules."""

    title = "Odds"

    def __init__(self, page: Page, simulation: Simulation, second: bool = False) -> None:
        super().__init__(page)
        simulation = simulation if compared(simulation) else replace(simulation, versus=None)
        self._run = Run(page, simulation, self._announce)
        self._choices = Choices(page, lambda: self._run.simulation, self._play)
        self._board = Board(page, self._slate, lambda *_: None)
        self._game = Form(page, "odds-game", self._game_field, lambda values: values["game"] - 1)
        self._layer, self._team, self._second = "", Team.A, second and bool(simulation.versus)

    def _game_field(self) -> dict[str, Field]:
        return {"game": forms.number("Game number", 1, self._run.simulation.games, 1)}

    def _play(self, simulation: Simulation) -> None:
        if simulation != self._run.simulation:
            self._run.leave()
            self._run = Run(self.page, simulation, self._announce)
            self._choose_side(self._second and bool(simulation.versus))

    def _choose_side(self, second: bool) -> None:
        self._second = second
        self.page.remember(odds_route(self._run.simulation) + f"/{_SECOND}" * second)

    def _choose_layer(self, layer: str) -> None:
        self._layer = layer

    def _choose_team(self, team: Team) -> None:
        self._team = team

    def _cancel(self) -> None:
        self._run.cancel()
        self._announce()

    def _announce(self) -> None:
        if summary := self._run.summary:
            names = summary["team_names"].items()
            odds = (f"{name} {percent(summary['chances'][team]['value'])}" for team, name in names)
            self.page.announce(f"{plural(summary['games'], 'game')} played. {', '.join(odds)}.")

    def _export(self) -> None:
        if self._run.summary:
            self.page.download("courtside-simulation.csv", table_csv(self._run.summary))

    def _replay(self, index: int) -> None:
        script = sample_game(self._run.simulation, index, self._second)
        self.page.go(f"replay/{links.pack(write_script(script))}")

    def _orders(self) -> tuple[Order, ...]:
        fixed = self._run.simulation.fixed
        return fixed[0] if fixed else (Order(),) * len(SEATS)

    def _to_the_board(self) -> None:
        """A whole match has no one position, so it brings the starts of its first game."""
        simulation = self._run.simulation
        script = simulation.script
        if simulation.starts:
            script = replace(script, start=sample_game(simulation, 0).start)
        self.page.go(round_route(script, self._orders()))

    def _slate(self) -> Slate:
        simulation = self._run.simulation
        script = simulation.script
        clockwise = ((self._second and simulation.versus) or script.rules).clockwise
        if self._layer_shown() == _POSITION:
            return Slate.whole(script.roster, clockwise, run(script).state, self._orders(), ())
        return Slate(script.roster, clockwise, {}, {}, ())

    def _layers(self) -> list[str]:
        """Where everyone stands in a single round is no news."""
        simulation = self._run.simulation
        unwanted = _POSITION if simulation.starts else "presence" if simulation.rounds == 1 else None
        return [layer for layer in _LAYERS if layer != unwanted]

    def _layer_shown(self) -> str:
        layers = self._layers()
        return self._layer if self._layer in layers else layers[0]

    def view(self) -> Child:
        job, simulation = self._run, self._run.simulation
        lead: list[Child] = [self._choices.view(), job.failure and notice(job.failure, tone="bad")]
        work: list[Child] = []
        if not _left_to_chance(simulation):
            board = button("See what happens", call(self._to_the_board), kind="primary", main=True)
            lead.append(
                notice(el("p", "Every order is given, so nothing is left to chance."), el("div", board))
            )
        elif job.summary:
            lead.append(figures.chances(job.summary, simulation))
            work += [figures.panels(job.summary, simulation), self._replays(job.summary), self._progress()]
        else:
            work.append(self._progress())
        to_board = "From a position" if simulation.starts else "Edit the position"
        actions = [
            button(to_board, call(self._to_the_board), icon="edit"),
            icon_button("download", "Export CSV", call(self._export), disabled=not job.summary, once=True),
        ]
        return lab(self.title, columns(self._heat(), work, lead), actions=actions)

    def _progress(self) -> Child:
        job, games = self._run, self._run.simulation.games
        if job.running:
            status = [
                f"{job.played:,} of {plural(games, 'game')}",
                progress("Games played", job.played / games),
            ]
            return action_bar(status, button("Cancel", call(self._cancel), id="run", once=True))
        again = button("Run again", call(job.start), id="run", once=True)
        return job.games < games and action_bar(
            f"Stopped at {job.games:,} of {plural(games, 'game')}.", again
        )

    def _side(self, summary: Json) -> Json:
        side: Json = summary["versus"] if self._second else summary
        return side

    def _shades(self, layer: str) -> dict[Location, Shade]:
        if layer == _POSITION or not self._run.summary:
            return {}
        cells = self._side(self._run.summary)["heat"][layer][self._team]
        top = max(cell["value"] for cell in cells.values())
        return {
            Location(where): Shade((cell["value"] / top) ** 2, *figures.mean(cell), self._team)
            for where, cell in cells.items()
            if cell["value"]
        }

    def _heat(self) -> Iterator[Child]:
        layer, roster = self._layer_shown(), self._run.simulation.script.roster
        yield self._board.court(self._slate(), self._shades(layer))
        layers = {name: _LAYERS[name][0] for name in self._layers()}
        teams = {team: team_tag(roster, team) for team in Team}
        yield el(
            "div.heat-controls",
            segmented("The court shows", layers, layer, call(self._choose_layer)),
            layer != _POSITION and segmented("For", teams, self._team, call(self._choose_team)),
        )
        yield el("p.muted.small", _LAYERS[layer][1])

    def _replays(self, summary: Json) -> Html:
        samples = {sample["title"]: sample["index"] for sample in self._side(summary)["samples"]}
        sets = None
        if versus := summary["versus"]:  # The games that the rules change are worth seeing under either.
            samples |= {
                each["title"]: each["index"]
                for each in versus["samples"]
                if each["kind"] in versus["changes"]
            }
            names = dict(zip((False, True), figures.set_names(self._run.simulation), strict=True))
            label = "Rules for the replays and the court"
            sets = setting(label, segmented(label, names, self._second, call(self._choose_side)))
        game = self._game.read()
        return panel(
            "Replays",
            sets,
            el(
                "div.samples",
                (button(title, call(self._replay, n), icon="play") for title, n in samples.items()),
            ),
            game.form(call(self._replay), game.field("game"), game.button("Open", kind=""), cls="any-game"),
        )
