"""Between the trainer's weights and the whole numbers of `strong.json`, which the bot reads."""

from base64 import b64decode, b64encode

import jax.numpy as jnp
import numpy as np

from courtside.base.fields import Json
from training.league import Numbers
from training.network import GROUPS, Weights

SHIFT = 8  # Bits dropped after each weighted sum, so that the next one fits its 32.


def _layer(weights: Numbers, bias: Numbers, unit: float, shift: int = 0, gain: int = 1) -> Json:
    """`weights` are already scaled to fit a byte. `unit` stands for 1.0 in the layer's sums."""
    return {
        "unit": round(unit),
        "shift": shift,
        "gain": gain,
        "bias": np.rint(bias * unit).astype(int).tolist(),
        "weights": b64encode((np.rint(weights.T) + 128).astype(np.uint8).tobytes()).decode(),
    }


def _dense(weights: Numbers, bias: Numbers, unit_in: float, shift: int = 0) -> tuple[Json, float]:
    scale = 127 / np.abs(weights).max()
    return _layer(weights * scale, bias, unit_in * scale, shift), unit_in * scale


def exported(weights: Weights) -> Json:
    def pair(name: str) -> tuple[Numbers, Numbers]:
        return np.asarray(weights[name], float), np.asarray(weights[name + " bias"], float)

    saved: Json = {}
    saved["first"], first = _dense(*pair("first"), 1)
    saved["second"], second = _dense(*pair("second"), first, SHIFT)
    (hidden, bias), (turn, turn_bias) = pair("third"), pair("turn")
    saved["third"], third = _dense(hidden, bias + turn_bias, second / 2**SHIFT, SHIFT)
    saved["forecast"], _ = _dense(*pair("forecast"), second / 2**SHIFT)
    gain = int(np.abs(turn).max() * third / 127) + 1  # Its sums are added to the third layer's.
    saved["turn"] = _layer(turn * third / gain, 0 * turn_bias, third, gain=gain)
    choice, bias = pair("choice")
    groups = zip(np.split(choice, GROUPS), np.split(bias, GROUPS), strict=True)
    saved["choices"] = [_dense(*group, third / 2**SHIFT)[0] for group in groups]
    odds = np.exp(np.asarray(weights["lineups"] - weights["lineups"].max(), float))
    saved["lineups"] = (1 + odds / odds.sum() * 10**6).astype(int).tolist()
    return saved


def imported(saved: Json) -> Weights:
    """The weights that a file was exported from, but for its rounding."""

    def floats(layer: Json, feeder: Json | None) -> tuple[Numbers, Numbers]:
        unit_in = feeder["unit"] / 2 ** feeder["shift"] if feeder else 1
        whole = np.frombuffer(b64decode(layer["weights"]), np.uint8).reshape(-1, len(layer["bias"])).T - 128.0
        return whole * layer["gain"] * unit_in / layer["unit"], np.array(layer["bias"]) / layer["unit"]

    feeders = {"first": "", "second": "first", "third": "second", "forecast": "second", "turn": ""}
    weights = {"lineups": np.log(saved["lineups"])}
    for name, feeder in feeders.items():
        weights[name], weights[name + " bias"] = floats(saved[name], saved.get(feeder))
    groups = [floats(group, saved["third"]) for group in saved["choices"]]
    weights["choice"], weights["choice bias"] = map(np.concatenate, zip(*groups, strict=True))
    return {name: jnp.asarray(values.astype(np.float32)) for name, values in weights.items()}
