"""Setting up a simulation. Running it opens a route that holds all of it, so results can be linked to."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from courtside.base import links
from courtside.base.fields import LARGEST
from courtside.base.text import plural
from courtside.blacktop.bots import Strategy, team_starts
from courtside.blacktop.court import RING, Location
from courtside.blacktop.house_rules import UniqueAmong
from courtside.blacktop.orders import Order
from courtside.blacktop.script import read_script, run
from courtside.blacktop.simulate import BOTS_PICK, Simulation, read_simulation
from courtside.blacktop.state import SEATS, Player, Team, opening
from courtside.ui.blacktop.house_rules import house_rule_controls
from courtside.ui.blacktop.lab.board import Board, Slate
from courtside.ui.blacktop.lab.frame import columns, facts, lab, number_field
from courtside.ui.blacktop.lab.results import route_of
from courtside.ui.blacktop.lab.strategies import strategy_field
from courtside.ui.blacktop.order_editor import setting, with_part
from courtside.ui.blacktop.position_editor import PositionEditor
from courtside.ui.markup import Child, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import (
    action_bar,
    button,
    checkbox,
    disclosure,
    field,
    guide,
    panel,
    segmented,
    select,
)

_GAMES = (200, 1000, 2000, 5000, 10_000, 100_000)
_GUIDE = (
    "Start from tip-off, or from any position.",
    "Fix some orders. Bots play the rest.",
    "Read the odds, and replay any game.",
)
_NO_ORDERS = (Order(),) * len(SEATS)
_SPREAD = opening([RING[place] for place in (0, 1, 3, 4, 0, 2, 3, 5)])


def open_screen(page: Page, path: list[str]) -> Screen:
    if not path:
        return Setup(page, Simulation(starts=BOTS_PICK, seed=page.rng.randrange(1000)))
    data = links.unpack(path[0])
    if "bots" in data:
        return Setup(page, read_simulation(data))
    script = read_script(data)
    return Setup(page, Simulation(replace(script, rounds=script.rounds[:-1]), fixed=script.rounds[-1:]))


class Setup(Screen):
    """`_run` holds the choices that both kinds of start share; the rest are kept while the other is shown."""

    title = "Simulate"

    def __init__(self, page: Page, simulation: Simulation) -> None:
        super().__init__(page)
        self._run, self._whole = simulation, simulation.starts is not None
        self._starts = list(simulation.starts or BOTS_PICK)
        self._orders = list(simulation.fixed[0] if simulation.fixed else _NO_ORDERS)
        script = simulation.script
        self._position = PositionEditor(script.roster, _SPREAD if self._whole else run(script).state)
        self._ordering = not self._whole
        self._board = Board(page, self._slate, self._fix)
        page.warm_worker()

    def _simulation(self) -> Simulation:
        script = replace(self._run.script, start=self._position.state, rounds=())
        if self._whole:
            script = replace(script, start=opening(BOTS_PICK))
            return replace(self._run, script=script, starts=tuple(self._starts), fixed=(), one_round=False)
        return replace(self._run, script=script, starts=None, fixed=(tuple(self._orders),))

    def _slate(self) -> Slate:
        script, state = self._run.script, self._position.state
        roster, clockwise = script.roster, script.rules.clockwise
        if not self._whole:
            return Slate(
                roster,
                clockwise,
                dict(enumerate(state.players)),
                dict(enumerate(self._orders)),
                SEATS,
                state.rack,
            )
        picks: dict[int, Location] = {}
        for team, bot in zip(Team, self._run.bots, strict=True):
            picks |= team_starts(bot, team, self._run.seed, dict(enumerate(self._starts)))
        orders = {seat: Order(move=start) for seat, start in enumerate(self._starts)}
        return Slate(
            roster, clockwise, {seat: Player(at) for seat, at in picks.items()}, orders, SEATS, pre_game=True
        )

    def _fix(self, seat: int, part: str, value: Any) -> None:
        if self._whole:
            self._starts[seat] = value
        else:
            self._orders[seat] = with_part(self._orders[seat], part, value)

    def _clear(self) -> None:
        if self._whole:
            self._starts = list(BOTS_PICK)
        else:
            self._orders = list(_NO_ORDERS)

    def _start_from(self, whole: bool) -> None:
        self._whole = whole

    def _edit(self, ordering: bool) -> None:
        self._ordering = ordering

    def _set(self, what: str, value: Any) -> None:
        self._run = replace(self._run, **{what: value})

    def _set_games(self, games: str) -> None:
        self._set("games", int(games))

    def _set_bot(self, team: Team, bot: Strategy) -> None:
        first, second = self._run.bots
        self._set("bots", (bot, second) if team is Team.A else (first, bot))

    def _switch(self, name: str, option: str) -> None:
        script = self._run.script
        self._set("script", replace(script, rules=script.rules.switched(name, option)))

    def _switch_versus(self, name: str, option: str) -> None:
        self._set("versus", self._run.versus and self._run.versus.switched(name, option))

    def _compare(self, on: bool) -> None:
        """It opens on the house rule that matters most often."""
        rules = self._run.script.rules
        other = next(option for option in UniqueAmong if option is not rules.unique_among)
        self._set("versus", replace(rules, unique_among=other) if on else None)

    def _go(self) -> None:
        simulation = self._simulation()
        self.page.remember(route_of("simulate", simulation))
        self.page.go(route_of("results", simulation))

    def view(self) -> Child:
        simulation, slate = self._run, self._slate()
        placing = not self._whole and not self._ordering
        court = self._position.court(slate.clockwise) if placing else self._board.court(slate)
        kinds = segmented(
            "Start from",
            {True: "A whole match", False: "From a position"},
            self._whole,
            call(self._start_from),
        )
        bots = (
            strategy_field(self.page, slate.roster.team_name(team), bot, call(self._set_bot, team))
            for team, bot in zip(Team, simulation.bots, strict=True)
        )
        sizes = {str(games): f"{games:,}" for games in sorted({*_GAMES, simulation.games})}
        size = field("Games", select(sizes, str(simulation.games), call(self._set_games)))
        lengths = {False: "The rest of the match", True: "One round"}
        playing = panel(
            "Who plays",
            el("div.fields", bots),
            not self._whole
            and setting(
                "Play", segmented("Play", lengths, simulation.one_round, call(self._set, "one_round"))
            ),
            el("div.fields", size, number_field("Seed", simulation.seed, call(self._set, "seed"), LARGEST)),
            disclosure(
                "simulated-rules",
                "House rules, and comparing two sets",
                self._rules(),
                open=bool(simulation.versus),
            ),
        )
        go = button("Simulate", call(self._go), kind="primary")
        what = "whole match" if self._whole else "round" if simulation.one_round else "game"
        status = plural(simulation.games, what, "whole matches" if self._whole else "")
        work = [panel(None, kinds, self._start(slate)), playing, action_bar(f"{status}, played by bots.", go)]
        return lab(
            "simulate", self.title, columns(court, work, guide(self.page, "simulate", "How it works", _GUIDE))
        )

    def _start(self, slate: Slate) -> Iterator[Child]:
        fixed = [seat for seat in SEATS if slate.orders[seat] != Order()]
        clear = bool(fixed) and button("Clear", call(self._clear), kind="quiet", icon="undo")
        if self._whole:
            words = (
                f"Fixed: {slate.roster.listed(fixed)}. Bots pick the rest."
                if fixed
                else "Bots pick new starts in every game."
            )
            yield el("div.row", el("p.muted.grow", words), clear)
            yield disclosure(
                "fixed-starts",
                "Fix a start, or drag a player",
                self._board.picker(slate),
                self._board.editor(slate),
            )
            return
        parts = {False: "The position", True: f"Fixed orders ({len(fixed)})"}
        yield el("div.subtabs", segmented("Edit", parts, self._ordering, call(self._edit)))
        if not self._ordering:
            yield self._position.controls()
            return
        words = f"Round {self._position.state.played + 1}. Bots fill in whatever you leave out."
        illegal = slate.defaults(of_missing=False)
        yield self._board.picker(slate), self._board.editor(slate), bool(illegal) and facts(illegal)
        yield el("div.row", el("p.muted.grow", words), clear)

    def _rules(self) -> Iterator[Child]:
        rules, versus = self._run.script.rules, self._run.versus
        yield checkbox("Compare two sets on the same seeds", bool(versus), call(self._compare))
        first = house_rule_controls(rules, call(self._switch), "First rules" if versus else "House rules")
        if versus:
            second = house_rule_controls(versus, call(self._switch_versus), "Second rules")
            sets = (("First rules", first), ("Second rules", second))
            yield el("div.tiles", (el("div.stack", el("h3", title), controls) for title, controls in sets))
        else:
            yield first
