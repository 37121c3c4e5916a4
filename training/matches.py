"""Many matches at once, in NumPy.

A *side* is one team in one match, and a column of every array; rows are its four seats. The rival of
the first side is the last, and so on inwards, so `rival` is a reversal. Each side sees the court its
own way round: in a `mirrored` match one side's left is the other's right.
"""

import numpy as np

from courtside.blacktop.engine import ASSIST, JUMP, PAINT, SHOOT, SWIPE


def rival(values):
    return np.ascontiguousarray(values[..., ::-1])


def total(seats):
    return seats.sum(0, dtype=np.int8)


def stepped(locations, lefts):
    """One step round the ring: to the left where `lefts` is 1, else to the right."""
    ahead = locations + 1 - 2 * lefts
    return ahead + np.int8(6) * (ahead < 0) - np.int8(6) * (ahead > 5)


def _count(together, doing):
    return (together & doing[None]).view(np.int8).sum(1, dtype=np.int8)


class Matches:
    def __init__(self, starts, mirrored):
        sides = starts.shape[1]
        self.mirrored = np.concatenate([mirrored, mirrored[::-1]])
        self.locations = starts.astype(np.int8)
        self.balls = np.ones((4, sides), np.int8)
        self.points = np.zeros((4, sides), np.int8)
        self.rack = np.full(sides, 2, np.int8)

    def rival_locations(self):
        theirs = rival(self.locations)
        return theirs + (self.mirrored & (theirs > 0)) * (6 - 2 * theirs)

    def lead(self):
        score = self.points.sum(0, dtype=np.int16)
        return score - rival(score)

    def play(self, actions, lefts, bought):
        """One round of legal orders. `bought` is each side's purchase, in balls."""
        here = self.locations
        mates, foes = here[:, None] == here[None], here[:, None] == self.rival_locations()[None]
        shoots, swipes, jumps, assists = (actions == action for action in (SHOOT, SWIPE, JUMP, ASSIST))
        swiped_at = _count(foes, rival(swipes)) > 0
        contested = swiped_at | (_count(foes, rival(jumps)) > 0)
        helped = _count(mates, assists) > 0
        deep = (here >= 2) & (here <= 4)
        scored = (shoots & (helped | ~contested)) * (np.int8(2) + deep) + (jumps & swiped_at)
        stolen = swipes * _count(foes, rival(shoots & ~helped)) // np.maximum(_count(mates, swipes), 1)

        rebounding = jumps & (here == PAINT)
        pot, jumpers = self.rack + bought + rival(bought), total(rebounding)
        gained = stolen + rebounding * (pot // np.maximum(jumpers + rival(jumpers), 1)) - shoots
        self.rack = pot - total(gained) - rival(total(gained))
        self.balls = self.balls + gained
        self.points = self.points + scored
        self.locations = stepped(here, lefts)
