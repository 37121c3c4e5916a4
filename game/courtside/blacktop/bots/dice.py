"""Dice with no memory: a roll is a function of a key and a number, the same on every platform."""

from collections.abc import Sequence

_BITS = (1 << 128) - 1
_STRIDE = 0x9E3779B97F4A7C15F39CC0605CEDC835  # 2**128 over the golden ratio.
_MIXER = 0xDA942042E4DD58B5D1342543DE82EF95

PRE_GAME = -1
"""The number of the roll for the pre-game round. Each other round's is the count of rounds played."""


def roll(key: int, number: int) -> int:
    """128 random bits. A roll serves as the key of further rolls."""
    bits = (key + (number + 2) * _STRIDE) & _BITS
    bits = (bits ^ bits >> 64) * _MIXER & _BITS
    bits = (bits ^ bits >> 64) * _MIXER & _BITS
    return bits ^ bits >> 64


def team_keys(seed: int, index: int) -> tuple[int, int]:
    """Team A's key and team B's, for game `index` of a seed."""
    game = roll(roll(0, seed), index)
    return roll(game, 0), roll(game, 1)


def weighted(weights: Sequence[int], bits: int) -> int:
    """An index, as likely as its weight."""
    left = bits % sum(weights)
    index = 0
    while left >= weights[index]:
        left -= weights[index]
        index += 1
    return index


def shuffled(count: int, bits: int) -> list[int]:
    """The numbers below `count`, in a random order."""
    order: list[int] = []
    for number in range(count):
        bits, place = divmod(bits, number + 1)
        order.insert(place, number)
    return order
