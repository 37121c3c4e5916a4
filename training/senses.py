"""What the network is told, for many sides at once. Tested equal to courtside.blacktop.bots.senses."""

import numpy as np

from courtside.blacktop.bots import senses as layout
from courtside.blacktop.engine import ASSIST, JUMP, PAINT, SHOOT, SWIPE
from training.matches import total

_PLACES = np.arange(6, dtype=np.int8)[:, None, None]


def _ladder(values, rungs):
    """Whether each value reaches each rung: [..., side] becomes [feature, side]."""
    return (values[..., None, :] >= np.array(rungs)[:, None]).reshape(-1, values.shape[-1])


def _one_of(values, low, high):
    return np.clip(values, low, high) == np.arange(low, high + 1)[:, None]


def by_location(locations, values):
    return ((locations == _PLACES) * values).sum(1, dtype=np.int8)


def present(played, rack, lead, locations, balls, purse, bought):
    return np.concatenate(
        [
            _one_of(np.full(len(rack), played), 0, 7),
            _ladder(rack, layout.RACK_RUNGS),
            _ladder(lead, layout.LEAD_RUNGS),
            _ladder(layout.OPENING_BALLS + bought - rack - total(balls), layout.UNSEEN_RUNGS),
            _ladder(purse, layout.PURSE_RUNGS),
            _ladder(by_location(locations, True), layout.PLAYER_RUNGS),
            _ladder(by_location(locations, balls > 0), layout.HOLDER_RUNGS),
            _ladder(by_location(locations, balls), layout.BALL_RUNGS),
        ]
    )


def clues(locations, actions, scored, gained, rack, rack_after, bought, conceded):
    """What one round gave away. `scored` and `gained` are each seat's change in points and in balls."""
    sides = np.arange(len(rack))
    helped = ((locations[:, None] == locations[None]) & (actions == ASSIST)[None]).any(1)
    found = np.where(actions == SWIPE, gained > 0, scored > 0)
    kinds = np.where((actions == ASSIST) | ((actions == SHOOT) & helped), 6, 2 * actions + found)
    seen = np.zeros((6 * layout.SIGHTINGS, len(rack)), bool)
    seen[locations * layout.SIGHTINGS + kinds, sides] = True

    rebounding = (actions == JUMP) & (locations == PAINT)
    jumpers, taken, pot = total(rebounding), total(rebounding * gained), rack + bought
    alone = pot // np.maximum(jumpers, 1) * jumpers
    raided = rack_after < pot - taken + total((actions == SHOOT) & (scored > 0))
    rebounds = [taken < alone, (taken == alone) & (taken > 0), taken > alone, raided, ~raided & (pot > 1)]
    returned = rack_after - pot + total(gained)
    return np.concatenate(
        [
            seen,
            rebounds,
            _one_of(conceded, 0, layout.MOST_CONCEDED),
            _one_of(returned, -layout.MOST_RETURNED, layout.MOST_RETURNED),
        ]
    )


def recalled(notes):
    """The last round's clues, the round's before, and the sums of the older odd and even ones."""
    latest = notes[::-1]
    return [total(rounds) for rounds in (latest[0:1], latest[1:2], latest[2::2], latest[3::2])]


def turn(step, locations, balls, actions, lefts, moves):
    """What the seat in row `step` is told of itself and of the plans of those before it. Step 4 buys."""
    here, held = (locations[step], balls[step]) if step < 4 else (np.full_like(balls[0], -1), 0 * balls[0])
    actions, lefts, moves, there = actions[:step], lefts[:step], moves[:step], locations[:step]
    carries = (balls[:step] > (actions == SHOOT)) | ((actions == JUMP) & (there == PAINT))
    return [
        here == _PLACES[:, 0],
        _ladder(held, (1, 2, 3)),
        here[None] < 0,
        _counts(there * 4 + actions, 24),
        _counts(moves, 6),
        _counts(moves, 6, carries),
        _counts(actions, 4, there == here),
        _counts(lefts, 2, there == here),
        _counts(balls[step + 1 :] > 0, 2, locations[step + 1 :] == here),
    ]


def _counts(values, kinds, among=True):
    matching = (values == np.arange(kinds, dtype=np.int8)[:, None, None]) & among
    return matching.view(np.int8).sum(1, dtype=np.int8)
