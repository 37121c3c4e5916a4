"""A training run, which can be stopped and taken up again without changing what it makes."""

import json
import pickle
import time
from dataclasses import dataclass
from pathlib import Path

import jax
import numpy as np

from training import recipe
from training.export import exported
from training.hunters import Opponents
from training.league import casuals, league
from training.learner import Learner, beginner, taught
from training.recipe import Plan
from training.rollout import play

REPORT = 200  # Steps between checkpoints.


@dataclass
class Run:
    """All that a run has made so far. Its dice are the opponents'."""

    plan: Plan
    learner: Learner
    opponents: Opponents

    @staticmethod
    def begin(plan: Plan) -> "Run":
        rng = np.random.default_rng([plan.seed, 0])
        pool = np.concatenate([league(rng, plan.league), casuals(rng, plan.casuals)], axis=-1)
        rng = np.random.default_rng(plan.seed)
        return Run(plan, beginner(rng), Opponents(rng, pool))

    @property
    def done(self) -> int:
        return self.opponents.steps

    def step(self) -> float:
        """Play a batch of matches and learn from it. Gives the critic's error."""
        key = jax.random.key(self.opponents.rng.integers(2**32))
        rollout = play(self.learner.weights, key, self.opponents.draw(), recipe.PAIRS, recipe.MISHAPS)
        settings = recipe.settings_at(self.done / self.plan.steps)
        freshness = 1 / (1 + min(self.done / 4, self.plan.steps * recipe.AVERAGED))
        self.learner, missed = taught(self.learner, rollout, settings, freshness)
        self.opponents.learn(np.asarray(rollout.margins), np.asarray(rollout.recordings))
        return float(missed)


def train(plan: Plan, folder: Path) -> Path:
    """Go on from the folder's checkpoint, if it has one. Gives the file of weights."""
    checkpoint, weights = folder / "checkpoint.pickle", folder / "strong.json"
    folder.mkdir(parents=True, exist_ok=True)
    if checkpoint.exists():
        run: Run = pickle.loads(checkpoint.read_bytes())
        if run.plan != plan:
            raise SystemExit(f"{folder} holds another run, {run.plan}. Give its flags, or a new folder.")
        print(f"Going on from step {run.done:,}", flush=True)
    else:
        print(f"Making {plan.league + plan.casuals} playbooks to practise against", flush=True)
        run = Run.begin(plan)
    while run.done < plan.steps:
        began, steps = time.monotonic(), min(REPORT, plan.steps - run.done)
        missed = np.mean([run.step() for _ in range(steps)])
        _write(weights, json.dumps(exported(run.learner.average), separators=(",", ":")).encode() + b"\n")
        _write(checkpoint, pickle.dumps(run))
        minutes = (time.monotonic() - began) / steps * (plan.steps - run.done) / 60
        best = max(hunter.score for hunter in run.opponents.hunters)
        print(
            f"Step {run.done:,} of {plan.steps:,}, {minutes:.0f} min left: "
            f"the best hunter scores {best:.0%}, and the critic's error is {missed:.3f}",
            flush=True,
        )
    return weights


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all, whenever the run is stopped."""
    draft = path.with_suffix(".part")
    draft.write_bytes(data)
    draft.replace(path)
