"""Rounds to begin from: the example, and random ones."""

from functools import cache
from random import Random

from courtside.blacktop.drawing import Scene, outcome_scene
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order, legal_actions
from courtside.blacktop.rules.resolve import resolve
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Location, Roster, State, neighbours, opening
from courtside.blacktop.scoresheet import Scoresheet

_CAST = {
    "Ana": (Location.DEEP_MID, Action.SHOOT, Location.DEEP_LEFT),
    "Bo": (Location.DEEP_MID, Action.ASSIST, Location.DEEP_LEFT),
    "Cy": (Location.MID_RIGHT, Action.JUMP, Location.PAINT),
    "Di": (Location.MID_LEFT, Action.SHOOT, Location.PAINT),
    "Eli": (Location.DEEP_MID, Action.SWIPE, Location.DEEP_RIGHT),
    "Fay": (Location.MID_RIGHT, Action.SHOOT, Location.DEEP_RIGHT),
    "Gus": (Location.MID_LEFT, Action.SWIPE, Location.DEEP_LEFT),
    "Hal": (Location.PAINT, Action.JUMP, Location.MID_RIGHT),
}
EXAMPLE = Scoresheet(
    "",
    Roster(tuple(_CAST)),
    HouseRules(),
    opening([start for start, _, _ in _CAST.values()]),
    (tuple(Order(action, move) for _, action, move in _CAST.values()),),
)
"""A first round with a basket, a block, a steal and a rebound."""
FIRST_TRY = "Try it: drag Bo away from Ana"
"""The first hint on the board. Without Bo's Assist, Ana's shot is stolen."""

_DEALS = 6


@cache
def example_scene() -> Scene:
    return outcome_scene(EXAMPLE.rounds[1], EXAMPLE.roster, EXAMPLE.rules.clockwise)


def _any_orders(state: State, rng: Random) -> tuple[Order, ...]:
    return tuple(
        Order(rng.choice(legal_actions(player)), rng.choice(neighbours(player.location)))
        for player in state.players
    )


def dealt(roster: Roster, rules: HouseRules, rng: Random) -> Scoresheet:
    """A position that play could reach, with the liveliest of a few sets of orders for it."""
    state = opening([rng.choice(RING) for _ in SEATS])
    for _ in range(rng.randrange(ROUNDS - 1)):
        state = resolve(state, _any_orders(state, rng), rules).after
    deals = (_any_orders(state, rng) for _ in range(_DEALS))
    orders = max(deals, key=lambda deal: len(resolve(state, deal, rules).events))
    return Scoresheet("", roster, rules, state, (orders,))
