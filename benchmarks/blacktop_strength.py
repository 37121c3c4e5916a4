"""Score the bots, counting a tie as half.

    python -m benchmarks.blacktop_strength [--games N] [--weights FILE] [PLAYBOOK ...]

The playbooks that `strong` has never met are made here, from a seed that training does not use: the best
of a fresh league, and the best replies to the shuttle. Any PLAYBOOK files given are scored as well.
"""

import argparse
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.blacktop_trials import Trial, add_weights_flag, margins_of, read_json, shown
from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.bots.network import Network
from courtside.blacktop.playbook import Playbook, read_playbook
from courtside.blacktop.rules.state import Team
from courtside.blacktop.simulate.games import Playout
from training.hunters import scores
from training.league import Numbers, climb, equilibrium, league, random_books, table
from training.playbooks import book_of, playbook_of

SHUTTLE = Path(__file__).parent.parent / "tests" / "cases" / "shuttle.json"
SEED = 2718


def margins(
    network: Network, bot: Strategy, opponents: Sequence[Strategy], games: int, side: Team
) -> Numbers:
    """The bot's margins in `games` games as team `side`, spread evenly over the opponents."""
    played: list[Playout] = []
    for number, opponent in enumerate(opponents):
        trial = Trial(network, bot, opponent) if side is Team.A else Trial(network, opponent, bot)
        played += map(trial.play, range(number, games, len(opponents)))
    return margins_of(played) * (1 if side is Team.A else -1)


def champions(rng: np.random.Generator, size: int = 150, count: int = 20) -> list[Playbook]:
    """The books of a fresh league that do best against its own best mix."""
    books = league(rng, size)
    payoffs = np.mean([np.sign(table(books, books, np.full(size, way))) for way in (False, True)], axis=0)
    return [playbook_of(books[..., best]) for best in np.argsort(-payoffs @ equilibrium(payoffs))[:count]]


def replies(rng: np.random.Generator, playbook: Playbook, count: int = 20) -> list[Playbook]:
    opponents = np.concatenate(
        [np.repeat(book_of(playbook)[..., None], 8, -1), random_books(rng, 8)], axis=-1
    )
    return [playbook_of(climb(rng, random_books(rng, 1), opponents, 100)[..., 0]) for _ in range(count)]


def main() -> int:
    parser = argparse.ArgumentParser(description="Score the bots, counting a tie as half.")
    parser.add_argument("playbooks", metavar="PLAYBOOK", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=1000, help="on each side")
    add_weights_flag(parser)
    args = parser.parse_args()
    network = Network(read_json(args.weights))
    rng, shuttle, missed = np.random.default_rng(SEED), read_playbook(read_json(SHUTTLE)), False
    trials: list[tuple[str, Sequence[Strategy], float]] = [
        ("random", ["random"], 0.95),
        ("the shuttle", [shuttle], 0.65),
        ("20 champions of a fresh league", champions(rng), 0.60),
        ("20 best replies to the shuttle", replies(rng, shuttle), 0.60),
        *((path.name, [read_playbook(read_json(path))], 0) for path in args.playbooks),
    ]
    for title, opponents, target in trials:
        for side in Team:
            found = margins(network, "strong", opponents, args.games, side)
            missed |= bool(scores(found).mean() < target)
            aim = f"; at least {target:.0%}" if target else ""
            print(f"strong as {side} against {title}: {shown(found)}{aim}", flush=True)
    for weaker, stronger in combinations(BOTS, 2):
        found = margins(network, stronger, [weaker], args.games, Team.A)
        print(f"{stronger} against {weaker}: {shown(found)}")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
