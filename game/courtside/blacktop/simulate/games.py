"""Playing a simulation's games. Each is a function of the simulation and its own index."""

from dataclasses import replace
from typing import NamedTuple

from courtside.blacktop.bots import team_histories
from courtside.blacktop.bots.catalogue import bot_for
from courtside.blacktop.bots.dice import team_keys
from courtside.blacktop.bots.huddle import ALL_FREE, huddle_of, huddles_on, pins_of
from courtside.blacktop.formats import Script, run
from courtside.blacktop.rules.engine import SPOTS, Floor, Play, order_of
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.state import RING, TEAM_SIZE, Team
from courtside.blacktop.simulate.setup import Simulation


class Game(NamedTuple):
    """`stood` has the eight spots of each round in turn, and `scored_at` the points made in each spot."""

    end: Floor
    stood: list[int]
    rounds: list[list[Play]]
    scored_at: list[int]


class Series:
    """The games of a simulation, under one set of house rules."""

    def __init__(self, simulation: Simulation, rules: HouseRules) -> None:
        self._simulation = simulation
        self._script = script = replace(simulation.script, rules=rules)
        self._floor = Floor(run(script).state)
        self._bots = [bot_for(bot, rules.clockwise) for bot in simulation.bots]
        self._pasts = [
            [huddle_of(views) for views in zip(*team_histories(script, team), strict=True)] for team in Team
        ]
        self._starts = [RING.index(start) if start else None for start in simulation.starts or ()]

    def play(self, index: int) -> Game:
        fixed, clockwise = self._simulation.fixed, self._script.rules.clockwise
        a_bot, b_bot = self._bots
        a_key, b_key = team_keys(self._simulation.seed, index)
        a_history, b_history = map(list, self._pasts)
        floor = self._floor.copy()
        if starts := self._starts:
            floor.locations = a_bot.starts(a_key, starts[:TEAM_SIZE]) + b_bot.starts(
                b_key, starts[TEAM_SIZE:]
            )
        stood: list[int] = []
        rounds, scored_at = [], [0] * SPOTS
        a_plays, b_plays = a_history.pop().did, b_history.pop().did
        for number in range(self._simulation.rounds):
            a_now, b_now = huddles_on(floor, a_plays, b_plays)
            a_history.append(a_now)
            b_history.append(b_now)
            a_pins = b_pins = ALL_FREE
            if number < len(fixed):
                a_pins = pins_of(a_now, fixed[number][:TEAM_SIZE], clockwise)
                b_pins = pins_of(b_now, fixed[number][TEAM_SIZE:], clockwise)
            a_plays, b_plays = a_bot.plays(a_history, a_key, a_pins), b_bot.plays(b_history, b_key, b_pins)
            plays = a_plays + b_plays
            rounds.append(plays)
            stood += floor.play(plays, scored_at)
        return Game(floor, stood, rounds, scored_at)

    def script(self, index: int) -> Script:
        game, script = self.play(index), self._script
        start = script.start
        if self._starts:
            placed = zip(start.players, (RING[spot % len(RING)] for spot in game.stood), strict=False)
            start = replace(start, players=tuple(replace(who, location=at) for who, at in placed))
        rounds = tuple(tuple(map(order_of, plays)) for plays in game.rounds)
        return replace(script, start=start, rounds=script.rounds + rounds)


def sample_game(simulation: Simulation, index: int, versus: bool = False) -> Script:
    """Game `index`, from 0, with the rounds that led up to it; with `versus`, under the second rules."""
    rules = simulation.versus if versus and simulation.versus else simulation.script.rules
    return Series(simulation, rules).script(index)
