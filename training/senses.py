"""What the network is told, as [feature, side]. Tested equal to courtside.blacktop.bots.senses."""

from collections.abc import Sequence
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np
from jax import Array

from courtside.blacktop.bots import senses as layout
from courtside.blacktop.rules.engine import ASSIST, JUMP, PAINT, SHOOT, SWIPE
from training.matches import stepped, total


class Plans(NamedTuple):
    """A team's seats: where they stand, what they hold, and the orders of those that have `chosen`."""

    locations: Array
    balls: Array
    actions: Array
    lefts: Array
    chosen: Array

    def moves(self) -> Array:
        return jnp.asarray(stepped(self.locations, self.lefts))

    def rebounding(self) -> Array:
        return self.chosen & (self.actions == JUMP) & (self.locations == PAINT)

    def carrying(self) -> Array:
        return (self.chosen & (self.balls > (self.actions == SHOOT))) | self.rebounding()


def joined(*features: Array) -> Array:
    return jnp.concatenate([part.astype(jnp.int8) for part in features])


def ladder(values: Array, rungs: Sequence[int]) -> Array:
    """Whether each value reaches each rung."""
    return (values[..., None, :] >= np.array(rungs, np.int8)[:, None]).reshape(-1, values.shape[-1])


def one_of(values: Array, low: int, high: int) -> Array:
    return values.clip(low, high) == np.arange(low, high + 1, dtype=np.int8)[:, None]


def counts(values: Array, kinds: int, among: Array | bool = True) -> Array:
    """For each kind, the sum of `among` over the seats whose value is of that kind."""
    each = np.arange(kinds, dtype=np.int8)[:, None]
    weights = jnp.broadcast_to(among, values.shape).astype(jnp.int8)
    first, *rest = ((value == each) * weight for value, weight in zip(values, weights, strict=True))
    return jnp.asarray(sum(rest, first))  # Seat by seat, which compiles to quicker code than a reduction.


def standing(locations: Array, balls: Array) -> Array:
    return joined(
        ladder(counts(locations, 6), layout.PLAYER_RUNGS),
        ladder(counts(locations, 6, balls > 0), layout.HOLDER_RUNGS),
        ladder(counts(locations, 6, balls), layout.BALL_RUNGS),
    )


def present(
    played: Array, rack: Array, lead: Array, locations: Array, balls: Array, purse: Array, bought: Array
) -> Array:
    return joined(
        one_of(jnp.full_like(rack, played), 0, 7),
        ladder(rack, layout.RACK_RUNGS),
        ladder(lead, layout.LEAD_RUNGS),
        ladder(layout.OPENING_BALLS + bought - rack - total(balls), layout.UNSEEN_RUNGS),
        ladder(purse, layout.PURSE_RUNGS),
        standing(locations, balls),
    )


def clues(
    plans: Plans, scored: Array, gained: Array, pot: Array, rack_after: Array, conceded: Array
) -> Array:
    """What one round gave away. `scored` and `gained` are by seat; `pot` is the rack and our purchase."""
    locations, actions = plans.locations, plans.actions
    helped = ((locations[:, None] == locations[None]) & (actions == ASSIST)[None]).any(1)
    found = jnp.where(actions == SWIPE, gained > 0, scored > 0)
    kinds = jnp.where((actions == ASSIST) | ((actions == SHOOT) & helped), 6, 2 * actions + found)
    seen = counts(locations * layout.SIGHTINGS + kinds, 6 * layout.SIGHTINGS) > 0

    jumpers, taken = total(plans.rebounding()), total(plans.rebounding() * gained)
    alone = pot // jnp.maximum(jumpers, 1) * jumpers
    raided = rack_after < pot - taken + total((actions == SHOOT) & (scored > 0))
    rebounds = [taken < alone, (taken == alone) & (taken > 0), taken > alone, raided, ~raided & (pot > 1)]
    return joined(
        seen,
        jnp.stack(rebounds),
        one_of(conceded, 0, layout.MOST_CONCEDED),
        one_of(rack_after - pot + total(gained), -layout.MOST_RETURNED, layout.MOST_RETURNED),
    )


def remembered(memory: list[Array], latest: Array) -> list[Array]:
    """A memory is the last round's clues, the round's before, and the sums of the older odd and even ones."""
    last, before, odd, even = memory
    return [latest, last, before + even, odd]


def turn(plans: Plans, choosing: Array) -> tuple[Array, Array]:
    """Where the seat that is `choosing` stands, and what it is told. With no such seat, the team buys."""
    here, held = total(choosing * (plans.locations + 1)) - 1, total(choosing * plans.balls)
    beside = (plans.locations == here) & ~choosing
    return here, joined(
        here == np.arange(6, dtype=np.int8)[:, None],
        ladder(held, (1, 2, 3)),
        here[None] < 0,
        counts(plans.locations * 4 + plans.actions, 24, plans.chosen),
        counts(plans.moves(), 6, plans.chosen),
        counts(plans.moves(), 6, plans.carrying()),
        counts(plans.actions, 4, beside & plans.chosen),
        counts(plans.lefts, 2, beside & plans.chosen),
        counts(plans.balls > 0, 2, beside & ~plans.chosen),
    )
