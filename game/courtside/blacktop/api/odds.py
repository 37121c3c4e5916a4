"""Simulating the rest of a refereed match."""

from dataclasses import dataclass, field, replace

from courtside.base import fields
from courtside.base.fields import Json
from courtside.blacktop.bots import Strategy
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.simulate import Simulation, play_games, report, summarise


@dataclass(frozen=True)
class Odds:
    """The chances that team A wins, that team B does, and of a tie. `summary` has every estimate."""

    a: float
    b: float
    tie: float
    summary: Json = field(repr=False)

    def __str__(self) -> str:
        return "\n".join(report(self.summary))


def odds(match: HostedMatch, a: Strategy | Json, b: Strategy | Json, games: int, seed: int) -> Odds:
    """The orders that the open round has so far are kept, and the bots fill in the rest."""
    sheet, orders = match.sheet, match.read().orders
    first, second = (read_playbook(bot) if isinstance(bot, dict) else bot for bot in (a, b))
    simulation = Simulation(
        sheet, (first, second), fields.count(games, "games"), fields.count(seed, "seed", -fields.LARGEST)
    )
    if match.started:
        simulation = replace(simulation, fixed=(orders,))
    else:
        simulation = replace(simulation, starts=tuple(order.move for order in orders))
    summary = summarise(simulation, play_games(simulation, range(simulation.games)))
    a_wins, b_wins, tie = (summary["chances"][side]["value"] for side in ("A", "B", "tie"))
    return Odds(a_wins, b_wins, tie, summary)
