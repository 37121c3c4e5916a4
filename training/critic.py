"""The critic, which only training has. It sees both teams' secrets, and prices every option of every turn.

Knowing what the opponents really did, it can say what each order that was *not* given would have been
worth. So one match teaches about all eight options of a turn, and not only the one that was drawn.
"""

import jax
import jax.numpy as jnp
from jax import Array

from courtside.blacktop.bots.senses import PRESENT_INPUTS, TURN_INPUTS
from training.matches import stepped, total
from training.network import CHOICES, WIDE, Shapes, Weights, layer
from training.senses import Plans, counts, joined, ladder, standing

SECRETS, ORDERS, NEARBY = 54, 40, 26
STATE, TURN = 96, 64
HIDDEN: Shapes = {
    "state": (PRESENT_INPUTS + SECRETS + WIDE, STATE),
    "round": (STATE + ORDERS, TURN),
    "seat": (TURN_INPUTS + NEARBY, TURN),
}
OUTPUTS: Shapes = {"value": (STATE, 2), "surprise": (TURN, 1), "worth": (TURN, CHOICES)}


def secrets(theirs: Plans, purse: Array, is_book: Array, has_stray: Array) -> Array:
    return joined(
        standing(theirs.locations, theirs.balls), ladder(purse, (1, 2, 3, 4)), is_book[None], has_stray[None]
    )


def orders(theirs: Plans, bought: Array) -> Array:
    return joined(
        counts(theirs.locations * 4 + theirs.actions, 24),
        counts(theirs.moves(), 6),
        counts(theirs.moves(), 6, theirs.carrying()),
        ladder(bought, (1, 2, 3, 4)),
    )


def nearby(here: Array, ours: Plans, theirs: Plans) -> Array:
    """What matters most to one seat, from where it stands, so that a lesson holds in every location."""
    met = [ladder(counts(theirs.actions, 4, theirs.locations == here), (1, 2))]
    for left in (0, 1):
        there = stepped(here, left)
        for team in (ours, theirs):
            going = team.chosen & (team.moves() == there)
            met += [ladder(total(going), (1, 2)), total(going & team.carrying())[None]]
        met.append(((there >= 2) & (there <= 4))[None])
    deep = (here >= 2) & (here <= 4)
    return joined(*met, deep[None], ladder(total(theirs.rebounding()) * (here == 0), (1, 2, 3)))


def appraisal(weights: Weights, seen: Array, their_orders: Array, turns: Array) -> tuple[Array, Array, Array]:
    """A position's value; what the opponents' orders add to it; and each option's worth, by turn."""
    state = jax.nn.relu(layer(weights, "state", seen))
    value, stakes = layer(weights, "value", state)
    stakes = jax.nn.softplus(stakes)  # A point is worth more in a close match.
    shared = layer(weights, "round", jnp.concatenate([state, their_orders]))
    worths = [layer(weights, "worth", jax.nn.relu(shared + layer(weights, "seat", turn))) for turn in turns]
    surprise = layer(weights, "surprise", jax.nn.relu(shared))[0]
    return value, stakes * surprise, stakes * jnp.stack(worths)
