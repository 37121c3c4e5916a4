"""The network that `strong` plays by, in floating point. Its inputs and outputs are [feature, side]."""

from itertools import combinations_with_replacement
from typing import TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from courtside.blacktop.bots.senses import INPUTS, TURN_INPUTS

Weights: TypeAlias = dict[str, Array]
Shapes: TypeAlias = dict[str, tuple[int, int]]

WIDE, NARROW = 128, 96
LINEUPS = np.array(list(combinations_with_replacement(range(6), 4)), np.int8)
GROUPS, CHOICES = 7, 8  # An action and a turn for each location, then how many balls to buy.
FORECASTS = 30  # For each location: is an opponent doing each action there, and is any there at all.
HIDDEN: Shapes = {
    "first": (INPUTS, WIDE),
    "second": (WIDE, WIDE),
    "third": (WIDE, NARROW),
    "turn": (TURN_INPUTS, NARROW),
}
OUTPUTS: Shapes = {"choice": (NARROW, GROUPS * CHOICES), "forecast": (WIDE, FORECASTS)}
_NEVER = -50.0
# To take each side's own group of outputs by a product, which is several times as quick as indexing.
_GROUP_OF = np.arange(GROUPS, dtype=np.int8).repeat(CHOICES)[:, None]
_FOLD = np.tile(np.eye(CHOICES, dtype=np.float32), GROUPS)


def random_layers(rng: np.random.Generator, hidden: Shapes, outputs: Shapes) -> Weights:
    weights = {}
    for name, (fan_in, fan_out) in (hidden | outputs).items():
        spread = 0.01 if name in outputs else np.sqrt(2 / fan_in)
        weights[name] = jnp.asarray(rng.normal(0, spread, (fan_out, fan_in)).astype(np.float32))
        weights[name + " bias"] = jnp.asarray(np.zeros(fan_out, np.float32))
    return weights


def untrained(rng: np.random.Generator) -> Weights:
    return random_layers(rng, HIDDEN, OUTPUTS) | {"lineups": jnp.zeros(len(LINEUPS))}


def layer(weights: Weights, name: str, inputs: Array) -> Array:
    return weights[name] @ inputs.astype(jnp.float32) + weights[name + " bias"][:, None]


def reading(weights: Weights, situation: Array) -> Array:
    return jax.nn.relu(layer(weights, "second", jax.nn.relu(layer(weights, "first", situation))))


def choices(weights: Weights, shared: Array, told: Array, group: Array, legal: Array) -> Array:
    """The log of each option's chance in one turn. `shared` is the third layer's sums."""
    groups = layer(weights, "choice", jax.nn.relu(shared + layer(weights, "turn", told)))
    logits = _FOLD @ jnp.where(group == _GROUP_OF, groups, 0)
    return jax.nn.log_softmax(jnp.where(legal, logits, _NEVER), axis=0)
