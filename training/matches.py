"""Many matches at once, in arrays. Tested equal to the referee.

A *side* is one team in one match, and a column of every array; rows are its four seats. The rival of
the first side is the last, and so on inwards, so `rival` is a reversal. Each side sees the court its
own way round: in a `mirrored` match one side's left is the other's right.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from courtside.blacktop.rules.engine import ASSIST, JUMP, PAINT, SHOOT, SWIPE
from courtside.blacktop.rules.state import OPENING_RACK

AnyArray: TypeAlias = Any
"""NumPy's array or JAX's, which share no type. The league plays by these rules in one, the network in the other."""


def rival(values: AnyArray) -> AnyArray:
    return values[..., ::-1].copy()


def total(seats: AnyArray) -> AnyArray:
    return seats.sum(0, dtype=np.int8)


def stepped(locations: AnyArray, lefts: AnyArray) -> AnyArray:
    """One step round the ring: to the left where `lefts` is 1, else to the right."""
    ahead = locations + 1 - 2 * lefts
    return ahead + np.int8(6) * (ahead < 0) - np.int8(6) * (ahead > 5)


def _count(together: AnyArray, doing: AnyArray) -> AnyArray:
    return (together & doing[None]).view(np.int8).sum(1, dtype=np.int8)


def _share(balls: AnyArray, among: AnyArray) -> AnyArray:
    return balls // (among + (among == 0))


class Matches(NamedTuple):
    mirrored: AnyArray
    locations: AnyArray
    balls: AnyArray
    points: AnyArray
    rack: AnyArray

    def as_rival_sees(self, locations: AnyArray) -> AnyArray:
        """Each side's locations, moved to its rival's column and turned that side's way round."""
        theirs = rival(locations)
        return theirs + (self.mirrored & (theirs > 0)) * (6 - 2 * theirs)

    def lead(self) -> AnyArray:
        score = self.points.sum(0, dtype=np.int16)
        return score - rival(score)

    def after(self, actions: AnyArray, lefts: AnyArray, bought: AnyArray) -> "Matches":
        """One round of legal orders. `bought` is each side's purchase, in balls."""
        here = self.locations
        mates, foes = here[:, None] == here[None], here[:, None] == self.as_rival_sees(here)[None]
        shoots, swipes, jumps, assists = (actions == action for action in (SHOOT, SWIPE, JUMP, ASSIST))
        swiped_at = _count(foes, rival(swipes)) > 0
        contested = swiped_at | (_count(foes, rival(jumps)) > 0)
        helped = _count(mates, assists) > 0
        deep = (here >= 2) & (here <= 4)
        scored = (shoots & (helped | ~contested)) * (np.int8(2) + deep) + (jumps & swiped_at)
        stolen = _share(swipes * _count(foes, rival(shoots & ~helped)), _count(mates, swipes))

        rebounding = jumps & (here == PAINT)
        pot, jumpers = self.rack + bought + rival(bought), total(rebounding)
        gained = stolen + rebounding * _share(pot, jumpers + rival(jumpers)) - shoots
        rack = pot - total(gained) - rival(total(gained))
        return Matches(self.mirrored, stepped(here, lefts), self.balls + gained, self.points + scored, rack)


def opening(starts: AnyArray, mirrored: AnyArray) -> Matches:
    """`starts` has a column for each side, and `mirrored` an entry for each match."""
    arrays = starts.__array_namespace__()
    ones = arrays.ones_like(starts)
    return Matches(
        arrays.concatenate([mirrored, mirrored[::-1]]), starts, ones, 0 * ones, OPENING_RACK * ones[0]
    )
