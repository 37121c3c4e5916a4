"""Round a trained network to whole numbers, and write it where the bot reads it."""

import argparse
import json
from base64 import b64encode
from pathlib import Path

import numpy as np

from courtside.blacktop import bots
from training.network import CHOICES, GROUPS, softmax

SHIFT = 8  # Bits dropped after each weighted sum, so that the next one fits its 32.


def _layer(weights, bias, unit, shift=0, gain=1):
    """`weights` are already scaled to fit a byte. `unit` stands for 1.0 in the layer's sums."""
    return {
        "unit": round(unit),
        "shift": shift,
        "gain": gain,
        "bias": np.rint(bias * unit).astype(int).tolist(),
        "weights": b64encode((np.rint(weights) + 128).astype(np.uint8).tobytes()).decode(),
    }


def _dense(weights, bias, unit_in, shift=0):
    scale = 127 / np.abs(weights).max()
    return _layer(weights * scale, bias, unit_in * scale, shift), unit_in * scale


def exported(weights):
    def pair(name):
        return weights[name].astype(float), weights[name + " bias"].astype(float)

    saved = {}
    saved["first"], first = _dense(*pair("first"), 1)
    saved["second"], second = _dense(*pair("second"), first, SHIFT)
    saved["third"], third = _dense(*pair("third"), second / 2**SHIFT, SHIFT)
    saved["forecast"], _ = _dense(*pair("forecast"), second / 2**SHIFT)
    turn, no_bias = pair("turn")
    gain = int(np.abs(turn).max() * third / 127) + 1  # Its sums are added to the third layer's.
    saved["turn"] = _layer(turn * third / gain, no_bias, third, gain=gain)
    choice, bias = pair("choice")
    groups = [np.s_[..., group * CHOICES : (group + 1) * CHOICES] for group in range(GROUPS)]
    saved["choices"] = [_dense(choice[group], bias[group], third / 2**SHIFT)[0] for group in groups]
    saved["lineups"] = (1 + softmax(weights["lineups"].astype(float)) * 10**6).astype(int).tolist()
    return saved


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", help="the .npz file that training wrote")
    parser.add_argument("--out", type=Path, default=Path(bots.__file__).with_name("strong.json"))
    args = parser.parse_args()
    args.out.write_text(json.dumps(exported(np.load(args.weights)), separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
