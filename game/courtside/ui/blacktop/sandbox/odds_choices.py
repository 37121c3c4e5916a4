"""What a simulation plays, edited in place above its results."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from courtside.base.fields import LARGEST
from courtside.base.markup import Html, call, el
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.state import ROUNDS, Team
from courtside.blacktop.simulate import Simulation
from courtside.ui.blacktop.parts.frame import location_field
from courtside.ui.blacktop.parts.house_rules import house_rule_controls, option_of
from courtside.ui.blacktop.sandbox.strategies import strategy_field
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.house_rules import BLACKTOP
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import disclosure, panel

_GAMES = (200, 1000, 2000, 5000, 10_000, 100_000)


def compared(simulation: Simulation) -> list[str]:
    """The house rules in which the second set differs from the first."""
    rules, versus = simulation.script.rules, simulation.versus
    return [name for name in OPTIONS if versus and getattr(versus, name) != getattr(rules, name)]


def _flipped(rules: HouseRules, *names: str) -> HouseRules:
    for name in names:
        rules = rules.switched(name, next(other for other in OPTIONS[name] if other != getattr(rules, name)))
    return rules


class Choices:
    """`on_change` is given each new simulation. The second rules are the first with some switched."""

    def __init__(
        self, page: Page, simulation: Callable[[], Simulation], on_change: Callable[[Simulation], None]
    ) -> None:
        self._page, self._simulation, self._on_change = page, simulation, on_change
        self._form = Form(page, "odds", self._fields, dict)

    def _fields(self) -> dict[str, Field]:
        simulation = self._simulation()
        roster, rules = simulation.script.roster, simulation.script.rules
        sizes = {str(games): f"{games:,}" for games in sorted({*_GAMES, simulation.games})}
        fields = {
            "games": Field("Games", simulation.games, int, partial(self._set, "games"), sizes),
            "seed": forms.number(
                "Seed", simulation.seed, LARGEST, -LARGEST, apply=partial(self._set, "seed")
            ),
            "one-round": Field(
                "Play only one round", simulation.one_round, apply=partial(self._set, "one_round")
            ),
        }
        for place, (team, bot) in enumerate(zip(Team, simulation.bots, strict=True)):
            choose = partial(self._set_item, "bots", place)
            fields[team] = strategy_field(self._page, roster.team_name(team), bot, choose)
        for seat, start in enumerate(simulation.starts or ()):
            fix = partial(self._set_item, "starts", seat)
            fields[f"start-{seat}"] = location_field(roster.names[seat], start, "Bot's pick", apply=fix)
        for name, rule in BLACKTOP.items():
            label = f"{rule.title}: {option_of(_flipped(rules, name), name).label.lower()}"
            fields[name] = Field(label, name in compared(simulation), apply=partial(self._compare, name))
        return fields

    def _set(self, what: str, value: Any) -> None:
        self._on_change(replace(self._simulation(), **{what: value}))

    def _set_item(self, what: str, place: int, value: object) -> None:
        items = list(getattr(self._simulation(), what))
        items[place] = value
        self._set(what, tuple(items))

    def _switch(self, name: str, option: str) -> None:
        simulation = self._simulation()
        self._play_under(simulation.script.rules.switched(name, option), compared(simulation))

    def _compare(self, name: str, on: bool) -> None:
        simulation = self._simulation()
        others = [other for other in compared(simulation) if other != name]
        self._play_under(simulation.script.rules, others + [name] * on)

    def _play_under(self, rules: HouseRules, switched: list[str]) -> None:
        simulation, versus = self._simulation(), _flipped(rules, *switched) if switched else None
        self._on_change(replace(simulation, script=replace(simulation.script, rules=rules), versus=versus))

    def view(self) -> Html:
        simulation, filled = self._simulation(), self._form.read()
        starts = [filled.field(key) for key in filled.fields if key.startswith("start-")]
        more = disclosure(
            "odds-options",
            "House rules, starts and seed" if starts else "House rules and seed",
            house_rule_controls(simulation.script.rules, call(self._switch)),
            el("fieldset", el("legend", "Compare, on the same seeds, with"), map(filled.field, BLACKTOP)),
            bool(starts) and el("fieldset", el("legend", "Starts"), el("div.fixed-starts", starts)),
            filled.field("seed"),
            open="seed" in filled.faults,
        )
        shorter = simulation.starts is None and simulation.played < ROUNDS - 1
        sides = el("div.fields", map(filled.field, (*Team, "games")))
        return panel(None, sides, shorter and filled.field("one-round"), more, cls="choices")
