"""Hill-climb a playbook against `strong`, then score it on fresh seeds.

    python -m benchmarks.blacktop_climb [--games N] [--seed S] [--out FILE]

Blind changes mostly waste their games, so each change is first picked from hundreds by trying them on
recordings of what `strong` has just done. It is kept if it then does better against `strong` itself, on
the same seeds. The climb starts from a league of strong playbooks, and drops the weaker half as it goes.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from courtside.base.stats import proportion
from courtside.blacktop.playbook import write_playbook
from courtside.blacktop.simulate import BOTS_PICK, Simulation
from courtside.blacktop.simulate.games import Series
from courtside.blacktop.state import Team
from training.hunters import fitness
from training.league import climb, league
from training.playbooks import playbook_of, recorded

TARGET = 0.60
STAGES = ((32, 0.1), (8, 0.25), (3, 0.3), (1, 0.35))  # How many books climb, and their share of the games.
TRIAL = 150


def play(book, games, seed):
    """The book's margins against `strong`, and recordings of `strong`."""
    simulation = Simulation(bots=(playbook_of(book[..., 0]), "strong"), seed=seed, starts=BOTS_PICK)
    played = list(map(Series(simulation, simulation.script.rules).play, range(games)))
    margins = np.array([sum(game.end.points[:4]) - sum(game.end.points[4:]) for game in played])
    return margins, np.stack([recorded(game, Team.B.seats) for game in played], axis=-1)


def improve(rng, book, games):
    """The book after climbing for about this many games, and its recent fitness."""
    recent, recordings = [], []
    for _ in range(max(1, -(-games // (2 * TRIAL)))):
        seed = int(rng.integers(1, 10**12))
        margins, recording = play(book, TRIAL, seed)
        recordings = [*recordings[-2:], recording]
        changed = climb(rng, book, np.concatenate(recordings, axis=-1), rng.integers(1, 4), mirror=False)
        recent.append(fitness(margins))
        if fitness(play(changed, TRIAL, seed)[0]) > fitness(margins):
            book = changed
    return book, np.mean(recent[-5:])


def best_response(rng, books, games):
    for count, share in STAGES:
        climbed = [improve(rng, book, int(games * share / count)) for book in books[:count]]
        climbed.sort(key=lambda pair: -pair[1])
        books = [book for book, _ in climbed]
        print(f"best of {count}: fitness {climbed[0][1]:+.2f}", flush=True)
    return books[0]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=100_000, help="the least to play against strong")
    parser.add_argument("--seed", type=int, default=7)
    parser.add_argument("--out", type=Path, help="write the playbook here")
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    starts = league(rng, 80)[..., ::-1]
    book = best_response(rng, np.split(starts, starts.shape[-1], axis=-1), args.games)
    if args.out:
        args.out.write_text(json.dumps(write_playbook(playbook_of(book[..., 0]))))
    margins, _ = play(book, 4000, seed=0)
    score = proportion((np.sign(margins) + 1).sum() / 2, len(margins))
    print(f"On fresh seeds: {score.value:.1%} ({score.low:.1%} to {score.high:.1%}); at most {TARGET:.0%}")
    return int(score.value > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
