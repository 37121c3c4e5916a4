"""The network that `strong` plays by, the critic that judges it in training, and their optimiser."""

from itertools import combinations_with_replacement

import numpy as np

from courtside.blacktop.bots.senses import INPUTS, PRESENT_INPUTS, TURN_INPUTS

WIDE, NARROW = 128, 96
LINEUPS = np.array(list(combinations_with_replacement(range(6), 4)), np.int8)
GROUPS, CHOICES = 7, 8  # An action and a turn for each location, then how many balls to buy.
FORECASTS = 30  # For each location: is an opponent doing each action there, and is any there at all.
SECRETS = PRESENT_INPUTS + 2  # The critic also sees the opponents, and what kind of player they are.
LAYERS = {
    "first": (INPUTS, WIDE),
    "second": (WIDE, WIDE),
    "third": (WIDE, NARROW),
    "turn": (TURN_INPUTS, NARROW),
    "choice": (NARROW, GROUPS * CHOICES),
    "forecast": (WIDE, FORECASTS),
    "critic": (PRESENT_INPUTS + SECRETS + WIDE, NARROW),
    "value": (NARROW, 1),
}
OUTPUTS = ("choice", "forecast", "value")


def untrained(rng):
    weights = {"lineups": np.zeros(len(LINEUPS), np.float32)}
    for name, (inputs, outputs) in LAYERS.items():
        spread = 0.01 if name in OUTPUTS else np.sqrt(2 / inputs)
        weights[name] = (rng.normal(size=(inputs, outputs)) * spread).astype(np.float32)
        weights[name + " bias"] = np.zeros(outputs, np.float32)
    return weights


def layer(weights, name, inputs):
    outputs = inputs @ weights[name]
    outputs += weights[name + " bias"]
    return outputs


def relu(values):
    return np.maximum(values, 0, out=values)


def softmax(logits):
    """Along the first axis."""
    chances = np.exp(logits - logits.max(0))
    return chances / chances.sum(0)


def sample(rng, chances):
    """Along the first axis."""
    ladder = chances.cumsum(0)
    return (ladder < ladder[-1] * rng.uniform(1e-7, 1, chances.shape[1:])).sum(0).astype(np.int8)


def policy_gradient(chances, picked, advantage, temperature):
    """The slope, by the logits, of the advantage of what was picked plus a bonus for entropy."""
    surprise = -np.log(chances + np.float32(1e-12))
    bonus = chances * (surprise - (chances * surprise).sum(0))
    choices = np.arange(len(chances)).reshape(-1, *[1] * picked.ndim)
    return ((picked == choices) - chances) * advantage + temperature * bonus


def _orthogonal(matrix):
    """The matrix with its singular values all brought near 1, by Newton-Schulz iteration."""
    tall = matrix.shape[0] > matrix.shape[1]
    matrix = (matrix.T if tall else matrix) / (np.linalg.norm(matrix) + np.float32(1e-12))
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.T if tall else matrix


class Optimiser:
    """Climbs the slopes: Muon for the hidden layers, Adam for the rest."""

    def __init__(self, weights):
        self.weights, self.steps = weights, 0
        self.momentum = {name: np.zeros_like(values) for name, values in weights.items()}
        self.power = {name: np.zeros_like(values) for name, values in weights.items()}

    def step(self, slopes, rate):
        self.steps += 1
        for name, slope in slopes.items():
            values, momentum, power = self.weights[name], self.momentum[name], self.power[name]
            momentum += 0.1 * (slope - momentum)
            if name in LAYERS and name not in OUTPUTS:
                values *= 1 - rate * 0.02
                values += rate * 0.2 * max(values.shape) ** 0.5 * _orthogonal(momentum)
            else:
                power += 0.01 * (slope * slope - power)
                size = np.sqrt(power / (1 - 0.99**self.steps)) + 1e-8
                values += rate * (10 if name == "lineups" else 1) * momentum / size
