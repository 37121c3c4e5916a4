"""What a batch of matches teaches: one loss for the network and its critic, which JAX differentiates."""

import jax
import jax.numpy as jnp
import optax
from jax import Array
from jax.lax import stop_gradient

from courtside.blacktop.bots.senses import PRESENT_INPUTS
from training import critic
from training.network import CHOICES, Weights, choices, layer, reading
from training.recipe import Settings
from training.rollout import Rollout, Round


def slopes(weights: Weights, rollout: Rollout, settings: Settings) -> tuple[Weights, Array]:
    """The loss's slope by each weight, and the mean square of what the critic failed to foresee.

    It goes from the last round to the first, as each round is judged by the position that it led to.
    """
    margins = rollout.margins
    prize = (1 - settings.greed) * jnp.sign(margins) + settings.greed * jnp.tanh(margins / 10)

    def one_round(
        later: tuple[Weights, Array], step: tuple[Array, Round]
    ) -> tuple[tuple[Weights, Array], Array]:
        (so_far, outcome), (played, seen) = later, step
        counted = played >= rollout.thrown
        slope, (outcome, missed) = jax.grad(_loss, has_aux=True)(weights, seen, outcome, counted, settings)
        return (optax.tree.add(so_far, slope), outcome), missed

    start, steps = (optax.tree.zeros_like(weights), prize), (jnp.arange(8), rollout.rounds)
    (found, outcome), missed = jax.lax.scan(one_round, start, steps, reverse=True)
    opening = jax.grad(_opening_loss)(weights["lineups"], rollout, outcome, settings)
    return found | {"lineups": opening}, missed.mean()


def _opening_loss(logits: Array, rollout: Rollout, outcome: Array, settings: Settings) -> Array:
    usual, logs = (rollout.thrown < 0) & ~rollout.stray, jax.nn.log_softmax(logits)
    gain = (usual * (outcome - outcome.mean(where=usual)) * logs[rollout.lineups]).mean()
    return settings.opening_temperature * (jnp.exp(logs) * logs).sum() - gain


def _loss(
    weights: Weights, seen: Round, outcome: Array, counted: Array, settings: Settings
) -> tuple[Array, tuple[Array, Array]]:
    """`outcome` is what the position after the round was worth. Gives that of the one before, too."""
    turns, read = seen.turns, reading(weights, seen.situation)
    shared = layer(weights, "third", read)
    logs = jnp.stack(
        [choices(weights, shared, *turn) for turn in zip(turns.told, turns.group, turns.legal, strict=True)]
    )
    chances = jnp.exp(logs)
    picked = jax.nn.one_hot(turns.picked, CHOICES, axis=1)

    known = jnp.concatenate([seen.situation[:PRESENT_INPUTS], seen.secrets, stop_gradient(read)])
    each_turn = jnp.concatenate([turns.told, seen.nearby], axis=1)
    value, surprise, worths = critic.appraisal(weights, known, seen.their_orders, each_turn)
    # The luck of the network's own random choices, whose mean is 0.
    luck = ((picked - stop_gradient(chances)) * worths).sum((0, 1))
    missed = outcome - stop_gradient(value) - surprise - luck
    gained = stop_gradient(outcome - luck) - value

    # The critic's word on every option, corrected by what it missed about the one that was drawn.
    gain = chances * stop_gradient(worths) + settings.doubt * stop_gradient(missed) * picked * logs
    policy = (~turns.forced * (settings.temperature * chances * logs - gain).sum(1)).sum(0)
    forecast = optax.sigmoid_binary_cross_entropy(layer(weights, "forecast", read), _truth(seen)).sum(0)
    losses = policy + settings.forecast * forecast + (missed**2 + gained**2) / 2
    return (counted * losses).mean(), (value + settings.trace * gained, (missed**2).mean())


def _truth(seen: Round) -> Array:
    """What the forecast should have said."""
    doing = seen.their_orders[:24].reshape(6, 4, -1) > 0
    return jnp.concatenate([doing, doing.any(1, keepdims=True)], axis=1).reshape(30, -1)
