"""What the measures of `strong` share: matches between bots, with any file of weights for `strong`."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from courtside.base.fields import Json
from courtside.base.stats import proportion
from courtside.blacktop import bots
from courtside.blacktop.bots.network import Network
from courtside.blacktop.bots.strong import Strong
from courtside.blacktop.simulate import BOTS_PICK, Simulation
from courtside.blacktop.simulate.games import Playout, Series
from training.hunters import scores
from training.league import Numbers


class Trial(Series):
    """The simulator's whole matches, in which `strong` plays by the network given."""

    def __init__(self, network: Network, a: bots.Strategy, b: bots.Strategy, seed: int = 0) -> None:
        simulation = Simulation(bots=(a, b), seed=seed, starts=BOTS_PICK)
        super().__init__(simulation, simulation.sheet.rules)
        self._bots = [Strong(network) if isinstance(bot, Strong) else bot for bot in self._bots]


def margins_of(games: Iterable[Playout]) -> Numbers:
    """Team A's lead in each game."""
    return np.array([sum(game.end.points[:4]) - sum(game.end.points[4:]) for game in games])


def shown(margins: Numbers) -> str:
    """The score, with a tie as half, and its 95% confidence interval."""
    found = proportion(scores(margins).sum(), len(margins))
    return f"{found.value:.1%} ({found.low:.1%} to {found.high:.1%})"


def add_weights_flag(parser: argparse.ArgumentParser) -> None:
    shipped = Path(bots.__file__).with_name("strong.json")
    parser.add_argument("--weights", type=Path, default=shipped, help="measure this in place of strong.json")


def read_json(path: Path) -> Json:
    found: Json = json.loads(path.read_bytes())
    return found
