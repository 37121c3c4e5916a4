"""Score the bots, counting a tie as half.

    python -m benchmarks.blacktop_strength [--games N] [PLAYBOOK ...]

The playbooks that `strong` has never met are made here, from a seed that training does not use: the best
of a fresh league, and the best replies to the shuttle. Any PLAYBOOK files given are scored as well.
"""

import argparse
import json
from itertools import combinations
from pathlib import Path

import numpy as np

from courtside.base.stats import proportion
from courtside.blacktop.bots import BOTS
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.simulate import BOTS_PICK, Simulation, play_games
from training.league import climb, equilibrium, league, random_books, table
from training.playbooks import book_of, playbook_of

SHUTTLE = Path(__file__).parent.parent / "tests" / "cases" / "shuttle.json"
SEED = 2718


def read(path):
    return read_playbook(json.loads(path.read_text(encoding="utf-8")))


def shown(estimate):
    return f"{estimate.value:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def score(bot, opponents, games, side):
    """The bot's score over `games` games as team `side`, spread evenly over the opponents."""
    points = 0
    for number, opponent in enumerate(opponents):
        bots, sign = ((bot, opponent), 1) if side == "A" else ((opponent, bot), -1)
        margins = play_games(
            Simulation(bots=bots, starts=BOTS_PICK), range(number, games, len(opponents))
        ).own.margins
        points += margins[0] / 2 + sum(count for margin, count in margins.items() if sign * margin > 0)
    return proportion(points, games)


def champions(rng, size=150, count=20):
    """The books of a fresh league that do best against its own best mix."""
    books = league(rng, size)
    payoffs = np.mean([np.sign(table(books, books, np.full(size, way))) for way in (False, True)], axis=0)
    return [playbook_of(books[..., best]) for best in np.argsort(-payoffs @ equilibrium(payoffs))[:count]]


def replies(rng, playbook, count=20):
    opponents = np.concatenate(
        [np.repeat(book_of(playbook)[..., None], 8, -1), random_books(rng, 8)], axis=-1
    )
    return [playbook_of(climb(rng, random_books(rng, 1), opponents, 100)[..., 0]) for _ in range(count)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("playbooks", metavar="PLAYBOOK", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=1000, help="on each side")
    args = parser.parse_args()
    rng, shuttle, missed = np.random.default_rng(SEED), read(SHUTTLE), False
    trials = [
        ("random", ["random"], 0.95),
        ("the shuttle", [shuttle], 0.65),
        ("20 champions of a fresh league", champions(rng), 0.60),
        ("20 best replies to the shuttle", replies(rng, shuttle), 0.60),
        *((path.name, [read(path)], 0) for path in args.playbooks),
    ]
    for title, opponents, target in trials:
        for side in "AB":
            found = score("strong", opponents, args.games, side)
            missed |= found.value < target
            aim = f"; at least {target:.0%}" if target else ""
            print(f"strong as {side} against {title}: {shown(found)}{aim}")
    for weaker, stronger in combinations(BOTS, 2):
        found = score(stronger, [weaker], args.games, "A")
        print(f"{stronger} against {weaker}: {shown(found)}")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
