"""The weights as they learn: one step is a batch of matches, and one move down the slope of their loss."""

from functools import partial
from typing import NamedTuple

import jax
import numpy as np
import optax
from jax import Array

from training import critic, network
from training.lesson import slopes
from training.network import Weights
from training.recipe import Settings
from training.rollout import Rollout


def _kinds(weights: Weights) -> dict[str, str]:
    hidden = network.HIDDEN | critic.HIDDEN
    return {name: "hidden" if name in hidden else name if name == "lineups" else "rest" for name in weights}


def _optimiser() -> optax.GradientTransformation:
    """For a rate of 1. Muon learns the hidden layers from fewer matches than Adam does."""
    muon = optax.contrib.muon(1.0, ns_steps=4, beta=0.9, weight_decay=0.02, consistent_rms=0.2)
    adam = partial(optax.adam, b2=0.99)
    return optax.partition({"hidden": muon, "lineups": adam(10.0), "rest": adam(1.0)}, _kinds)


class Learner(NamedTuple):
    """What is exported is the running `average` of the weights, which wobbles less."""

    weights: Weights
    average: Weights
    optimiser: optax.OptState


def beginner(rng: np.random.Generator) -> Learner:
    weights = network.untrained(rng) | network.random_layers(rng, critic.HIDDEN, critic.OUTPUTS)
    return Learner(weights, weights, jax.jit(_optimiser().init)(weights))


def _taught(
    learner: Learner, rollout: Rollout, settings: Settings, freshness: float
) -> tuple[Learner, Array]:
    """The learner after a batch of matches, and the critic's error on them."""
    slope, missed = slopes(learner.weights, rollout, settings)
    moves, optimiser = _optimiser().update(slope, learner.optimiser, learner.weights)
    weights = optax.apply_updates(learner.weights, optax.tree.scale(settings.rate, moves))
    return Learner(weights, optax.incremental_update(weights, learner.average, freshness), optimiser), missed


taught = jax.jit(_taught)
