"""How an unknown player is supposed to behave. These odds shape the estimates, never what is certain."""

from collections import Counter
from collections.abc import Sequence
from math import factorial, prod

from courtside.blacktop.rules.engine import LEFT_OF, PAINT, RIGHT_OF

START = (0.28, 0.2, 0.1, 0.12, 0.1, 0.2)
"""By location."""
_RIGHTWARDS = (0.5, 0.35, 0.35, 0.5, 0.65, 0.65)  # Players drift back to the rack.

HIDDEN_TEAMMATE = (0.06, 0.04, 0.07, 0.03)
"""The odds that a teammate who does not share is in a given location and does each action."""
HIDDEN_RESULTS = {(0, 0): 0.55, (0, 1): 0.08, (1, 0): 0.12, (1, 2): 0.17, (1, 3): 0.08}
"""Such a teammate's shots and points in a round."""


def actions(here: int, armed: bool) -> Sequence[float]:
    """The chance of Shoot, Swipe, Jump and Assist."""
    if here == PAINT:
        return (0.22, 0.1, 0.58, 0.1) if armed else (0.0, 0.13, 0.75, 0.12)
    return (0.62, 0.13, 0.13, 0.12) if armed else (0.0, 0.5, 0.28, 0.22)


def moves(here: int) -> Sequence[tuple[int, float]]:
    return (RIGHT_OF[here], _RIGHTWARDS[here]), (LEFT_OF[here], 1 - _RIGHTWARDS[here])


def purchase(balls: int) -> float:
    """The odds that this many are bought in one round, against none."""
    return 0.4 / balls**2 if balls else 1.0


def chance_of(picks: Sequence[int], chances: Sequence[float]) -> float:
    """The chance that so many players make these picks, in any order."""
    orders = factorial(len(picks)) / prod(map(factorial, Counter(picks).values()))
    return orders * prod(chances[pick] for pick in picks)
