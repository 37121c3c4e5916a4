"""`strong`'s trained network, run in whole numbers so that every platform gets the same answer.

A layer's outputs travel side by side in one long integer, 32 bits each. One multiplication then scales
a whole row of weights, and one addition adds it, which is some twenty times as fast as a loop.
"""

import json
import pkgutil
from binascii import a2b_base64
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, compress
from operator import mul
from struct import Struct

from courtside.base.fields import Json

_LANE = 32
_ZERO = 1 << _LANE - 1  # A lane is stored with this added, so that a negative one borrows from no other.
_STEPS_PER_NAT = 16
# 2**24 * e**(-n / 16), without the platform's `exp`.
_DECAY = list(accumulate(range(16 * _STEPS_PER_NAT), lambda odds, _: odds * 61565 >> 16, initial=1 << 24))


class Layer:
    def __init__(self, saved: Json) -> None:
        self.unit: int = saved["unit"]  # What stands for 1.0 in its sums.
        self._shift: int = saved["shift"]
        width = len(saved["bias"])
        self._lanes = Struct(f"<{width}I")
        self._ones = int.from_bytes(self._lanes.pack(*[1] * width), "little")
        self._bias = int.from_bytes(self._lanes.pack(*(_ZERO + bias for bias in saved["bias"])), "little")
        weights = a2b_base64(saved["weights"])  # A byte each, with 128 added.
        spread = bytearray(len(weights) * _LANE // 8)
        spread[:: _LANE // 8] = weights
        size, offset = self._lanes.size, 128 * self._ones
        self._rows = [
            (int.from_bytes(spread[first : first + size], "little") - offset) * saved["gain"]
            for first in range(0, len(spread), size)
        ]

    def pick(self, inputs: Iterable[int], sums: int | None = None) -> int:
        """The sums when the listed inputs are 1, added to `sums` or else to the bias."""
        return sum(map(self._rows.__getitem__, inputs), self._bias if sums is None else sums)

    def weigh(self, inputs: Sequence[int]) -> int:
        return sum(map(mul, compress(self._rows, inputs), filter(None, inputs)), self._bias)

    def rectified(self, sums: int) -> Sequence[int]:
        """Each sum scaled down, or 0 if it is negative."""
        positive = sums >> _LANE - 1 & self._ones
        return self.logits(sums >> self._shift & positive * (_ZERO - 1 >> self._shift))

    def logits(self, sums: int) -> Sequence[int]:
        """The lanes as they are stored, which is enough to compare them."""
        return self._lanes.unpack(sums.to_bytes(self._lanes.size, "little"))

    def odds(self, logits: Sequence[int]) -> list[int]:
        """The softmax, as weights."""
        best, last = max(logits), len(_DECAY) - 1
        return [_DECAY[min((best - logit) * _STEPS_PER_NAT // self.unit, last)] for logit in logits]


class Network:
    """`first` and `second` read the situation, `third` and `turn` a seat's part in it."""

    def __init__(self, saved: Json) -> None:
        self.first, self.second, self.third, self.turn = (
            Layer(saved[name]) for name in ("first", "second", "third", "turn")
        )
        *self.orders, self.purchase = map(Layer, saved["choices"])
        self.lineups: list[int] = saved["lineups"]

    def reading(self, situation: Iterable[int]) -> Sequence[int]:
        first = self.first.rectified(self.first.pick(situation))
        return self.second.rectified(self.second.weigh(first))


@cache
def trained() -> Network:
    return Network(json.loads(pkgutil.get_data("courtside.blacktop.bots", "strong.json") or b""))
