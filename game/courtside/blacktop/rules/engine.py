"""The referee without its explanations, for playing many matches. It is tested equal to `resolve`.

Here a location is its index in RING and an action its index in ACTIONS.
"""

from collections.abc import Sequence
from operator import add

from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, Settled
from courtside.blacktop.rules.state import RING, SEATS, TEAM_SIZE, Player, State, shot_value

ACTIONS = tuple(Action)
SHOOT, SWIPE, JUMP, ASSIST = range(len(ACTIONS))
PAINT, MID_RIGHT, DEEP_RIGHT, DEEP_MID, DEEP_LEFT, MID_LEFT = range(len(RING))
RIGHT_OF = tuple((location + 1) % len(RING) for location in range(len(RING)))
LEFT_OF = tuple((location - 1) % len(RING) for location in range(len(RING)))
SHOT_VALUES = tuple(map(shot_value, RING))

Play = tuple[int, int, int]
"""A legal order: its action, its move and the balls that it buys."""

SPOTS = 2 * len(RING)
FIRST_SPOT = tuple(len(RING) * (seat >= TEAM_SIZE) for seat in SEATS)
"""A *spot* is a location as one team's: team A's six, then team B's. Add a location to a seat's first."""

_OPPOSITE = tuple((spot + len(RING)) % SPOTS for spot in range(SPOTS))
_WORTH = SHOT_VALUES * 2


def play_of(order: Settled) -> Play:
    return ACTIONS.index(order.action), RING.index(order.move), order.buy


def order_of(play: Play) -> Order:
    return Order(ACTIONS[play[0]], RING[play[1]], play[2])


class Floor:
    """A State that changes in place. Each list is by seat."""

    __slots__ = ("balls", "garnets", "locations", "played", "points", "rack")

    def __init__(self, state: State) -> None:
        self.locations = [RING.index(player.location) for player in state.players]
        self.balls = [player.balls for player in state.players]
        self.points = [player.points for player in state.players]
        self.garnets = [player.garnets for player in state.players]
        self.rack = state.rack
        self.played = state.played

    def copy(self) -> "Floor":
        twin = Floor.__new__(Floor)
        twin.locations, twin.balls, twin.points = self.locations[:], self.balls[:], self.points[:]
        twin.garnets, twin.rack, twin.played = self.garnets[:], self.rack, self.played
        return twin

    def state(self) -> State:
        locations = (RING[location] for location in self.locations)
        players = map(Player, locations, self.balls, self.points, self.garnets)
        return State(tuple(players), self.rack, self.played)

    def play(self, plays: Sequence[Play], scored_at: list[int]) -> list[int]:
        """Play one round, and add its points to `scored_at`, by spot. Returns the spots it was played in."""
        locations, balls, points, pot = self.locations, self.balls, self.points, self.rack
        doing = shots, swipes, jumps, assists = [0] * SPOTS, [0] * SPOTS, [0] * SPOTS, [0] * SPOTS
        spots = list(map(add, locations, FIRST_SPOT))
        for seat in SEATS:
            action, locations[seat], buy = plays[seat]
            doing[action][spots[seat]] += 1
            if buy:
                pot += buy
                self.garnets[seat] -= BALL_PRICE * buy

        before = sum(balls)
        for seat in SEATS:
            action, ours = plays[seat][0], spots[seat]
            theirs = _OPPOSITE[ours]
            if action == JUMP:
                if swipes[theirs]:
                    points[seat] += 1
                    scored_at[ours] += 1
                if ours == PAINT or theirs == PAINT:
                    balls[seat] += pot // (jumps[ours] + jumps[theirs])
            elif action == SWIPE:
                if shots[theirs] and not assists[theirs]:
                    balls[seat] += shots[theirs] // swipes[ours]
            elif action == SHOOT:
                balls[seat] -= 1
                if assists[ours] or not (swipes[theirs] or jumps[theirs]):
                    points[seat] += _WORTH[ours]
                    scored_at[ours] += _WORTH[ours]
        self.rack = pot + before - sum(balls)  # Every ball that nobody holds ends in the rack.
        self.played += 1
        return spots
