"""Hill-climb playbooks against `strong`, then score each on fresh seeds.

    python -m benchmarks.blacktop_climb [--climbs N] [--games N] [--seed S] [--batched] [--weights FILE] [--out FILE]

With `--batched`, which needs the `training` extra, the climb meets the trainer's form of the network, and
is several times as quick. The score is against the real bot either way.
"""

import argparse
import json
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.blacktop_trials import Trial, add_weights_flag, margins_of, read_json, shown
from courtside.base.fields import Json
from courtside.blacktop.bots.network import Network
from courtside.blacktop.playbook import write_playbook
from courtside.blacktop.rules.state import Team
from training.climber import Quarry, best_response
from training.hunters import scores
from training.league import Books, Numbers, league
from training.playbooks import playbook_of, recorded

TARGET = 0.60
FRESH_GAMES = 4000


def play(network: Network, book: Books, games: int, seed: int) -> tuple[Numbers, Books]:
    played = list(map(Trial(network, playbook_of(book[..., 0]), "strong", seed).play, range(games)))
    return margins_of(played), np.stack([recorded(game, Team.B.seats) for game in played], axis=-1)


def batched(saved: Json) -> Quarry:
    from training import export, rollout  # Only these need JAX.

    return partial(rollout.against_book, export.imported(saved))


def main() -> int:
    parser = argparse.ArgumentParser(description="Hill-climb playbooks against strong.")
    parser.add_argument("--climbs", type=int, default=1)
    parser.add_argument("--games", type=int, default=100_000, help="the least to play in each climb")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--batched", action="store_true", help="climb against the trainer's form of it")
    parser.add_argument("--out", type=Path, help="write the best playbook here")
    add_weights_flag(parser)
    args = parser.parse_args()
    saved, rng = read_json(args.weights), np.random.default_rng(args.seed)
    real = partial(play, Network(saved))
    quarry, starts = batched(saved) if args.batched else real, league(rng, 80)[..., ::-1]
    climbed = []
    for number in range(1, args.climbs + 1):
        book = best_response(rng, quarry, starts, args.games)
        margins, _ = real(book, FRESH_GAMES, 0)
        climbed.append((scores(margins).mean(), book))
        print(f"Climb {number} scores {shown(margins)} on fresh seeds; at most {TARGET:.0%}", flush=True)
    best, book = max(climbed, key=lambda pair: pair[0])
    if args.out:
        args.out.write_text(json.dumps(write_playbook(playbook_of(book[..., 0]))))
    return int(best > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
