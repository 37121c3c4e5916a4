"""What `strong`'s network is told. Each function lists the inputs that are on; a repeat counts twice."""

from bisect import bisect_right
from collections.abc import Sequence

from courtside.blacktop.bots.huddle import Huddle
from courtside.blacktop.rules.engine import ACTIONS, ASSIST, JUMP, LEFT_OF, PAINT, SHOOT, SWIPE, Play
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import OPENING_RACK, RING, ROUNDS, SEATS

OPENING_BALLS = OPENING_RACK + len(SEATS)

# The present. A number turns on one input for each rung of its ladder that it reaches.
RACK_RUNGS = tuple(range(1, 11))
LEAD_RUNGS = (-12, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 13)
UNSEEN_RUNGS = tuple(range(-2, 8))  # The balls that the opponents hold, less those that they bought.
PURSE_RUNGS = (1, 2, 3, 4)
PLAYER_RUNGS, HOLDER_RUNGS, BALL_RUNGS = (1, 2, 3), (1, 2), (2, 3, 4)  # These three for each location.
PRESENT_INPUTS = 96

# The clues of one past round: what each teammate ran into, who else took from the rack, how many
# points the opponents made, and how many balls left their hands.
SIGHTINGS = 7  # A shot, a swipe or a jump, each with or without success; or an assist, which shows nothing.
MOST_CONCEDED, MOST_RETURNED = 9, 4
_SHARED, _ALONE, _TOPPED_UP, _RAIDED, _LEFT_ALONE, _CONCEDED = range(42, 48)
_RETURNED = _CONCEDED + MOST_CONCEDED + 1 + MOST_RETURNED
CLUE_INPUTS = _RETURNED + MOST_RETURNED + 1
INPUTS = PRESENT_INPUTS + 4 * CLUE_INPUTS

# One seat's turn to choose: where each group of inputs begins.
STANDING, HOLDING, BUYING = 0, 6, 9
MATE_DOES, MATE_GOES, MATE_CARRIES = 10, 34, 40
BESIDE_DOES, BESIDE_TURNS, WAITING = 46, 50, 52
TURN_INPUTS = 54


def situation(history: Sequence[Huddle]) -> list[int]:
    """The present, then the clues of the last round, of the one before, and of older odd and even ones.

    Everyone moves every round, so it is the rounds an even number back that say who may be here now.
    """
    inputs: list[int] = []
    bought = 0
    for age in range(len(history) - 1):
        before, after = history[-age - 2], history[-age - 1]
        if not after.did or after.played != before.played + 1:
            break
        bought += sum(buy for _, _, buy in after.did)
        first = PRESENT_INPUTS + CLUE_INPUTS * (age if age < 2 else 2 + age % 2)
        inputs += [first + clue for clue in _clues(before, after)]
    return _present(history[-1], bought) + inputs


def _present(now: Huddle, bought: int) -> list[int]:
    players, holders, balls = ([0] * len(RING) for _ in range(3))
    for here, held in zip(now.locations, now.balls, strict=True):
        players[here] += 1
        holders[here] += held > 0
        balls[here] += held
    ladders: tuple[tuple[Sequence[int], Sequence[int]], ...] = (
        (RACK_RUNGS, [now.rack]),
        (LEAD_RUNGS, [sum(now.points) - now.conceded]),
        (UNSEEN_RUNGS, [OPENING_BALLS + bought - now.rack - sum(balls)]),
        (PURSE_RUNGS, [sum(garnets // BALL_PRICE for garnets in now.garnets)]),
        (PLAYER_RUNGS, players),
        (HOLDER_RUNGS, holders),
        (BALL_RUNGS, balls),
    )
    inputs, first = [now.played], ROUNDS
    for rungs, values in ladders:
        for value in values:
            if value >= rungs[0]:
                inputs += range(first, first + bisect_right(rungs, value))
            first += len(rungs)
    return inputs


def _clues(before: Huddle, after: Huddle) -> list[int]:
    clues = []
    pot, baskets, jumpers, taken = before.rack, 0, 0, 0
    helped = [here for here, play in zip(before.locations, after.did, strict=True) if play[0] == ASSIST]
    for member, (action, _, buy) in enumerate(after.did):
        here = before.locations[member]
        scored = after.points[member] > before.points[member]
        gained = after.balls[member] - before.balls[member]
        pot += buy
        baskets += action == SHOOT and scored
        if action == JUMP and here == PAINT:
            jumpers += 1
            taken += gained
        if action == ASSIST or (action == SHOOT and here in helped):
            sighting = SIGHTINGS - 1
        else:
            sighting = 2 * action + (gained > 0 if action == SWIPE else scored)
        if here * SIGHTINGS + sighting not in clues:
            clues.append(here * SIGHTINGS + sighting)

    alone = pot // jumpers * jumpers if jumpers else 0
    if taken or alone:
        clues.append(_SHARED if taken < alone else _ALONE if taken == alone else _TOPPED_UP)
    if after.rack < pot - taken + baskets:
        clues.append(_RAIDED)
    elif pot > 1:
        clues.append(_LEFT_ALONE)
    returned = after.rack - pot + sum(after.balls) - sum(before.balls)
    clues.append(_CONCEDED + max(0, min(after.conceded - before.conceded, MOST_CONCEDED)))
    clues.append(_RETURNED + max(-MOST_RETURNED, min(returned, MOST_RETURNED)))
    return clues


def plan(now: Huddle, member: int, play: Play) -> list[int]:
    """What those who choose later are told of one teammate's play."""
    action, move, _ = play
    here = now.locations[member]
    inputs = [MATE_DOES + here * len(ACTIONS) + action, MATE_GOES + move]
    if now.balls[member] > (action == SHOOT) or (action == JUMP and here == PAINT):
        inputs.append(MATE_CARRIES + move)
    return inputs


def turn(now: Huddle, member: int, chosen: dict[int, Play]) -> list[int]:
    """What a seat is told of itself, and of the teammates in its location."""
    here = now.locations[member]
    inputs = [STANDING + here, *range(HOLDING, HOLDING + min(now.balls[member], 3))]
    for mate, location in enumerate(now.locations):
        if location != here or mate == member:
            continue
        if mate in chosen:
            action, move, _ = chosen[mate]
            inputs += BESIDE_DOES + action, BESIDE_TURNS + (move == LEFT_OF[here])
        else:
            inputs.append(WAITING + (now.balls[mate] > 0))
    return inputs
