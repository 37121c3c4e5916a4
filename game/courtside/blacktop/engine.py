"""The referee without its explanations, for playing many matches. It is tested equal to `resolve`.

Here a location is its index in RING and an action its index in ACTIONS.
"""

from collections.abc import Sequence

from courtside.blacktop.court import RING, shot_value
from courtside.blacktop.orders import BALL_PRICE, Action, Order, Settled
from courtside.blacktop.state import SEATS, TEAM_SIZE, Player, State

ACTIONS = tuple(Action)
SHOOT, SWIPE, JUMP, ASSIST = range(len(ACTIONS))
PAINT, MID_RIGHT, DEEP_RIGHT, DEEP_MID, DEEP_LEFT, MID_LEFT = range(len(RING))
RIGHT_OF = tuple((location + 1) % len(RING) for location in range(len(RING)))
LEFT_OF = tuple((location - 1) % len(RING) for location in range(len(RING)))
SHOT_VALUES = tuple(map(shot_value, RING))

Play = tuple[int, int, int]
"""A legal order: its action, its move and the balls that it buys."""

# A round is counted in one list, with a cell for each location, team and action.
_OWN = tuple(len(ACTIONS) * (seat >= TEAM_SIZE) for seat in SEATS)
_OTHER = len(ACTIONS)
_CELLS = 2 * len(ACTIONS)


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

    def play(self, plays: Sequence[Play], scored_at: list[int]) -> None:
        """Play one round, and add its points to `scored_at`: team A's six locations, then team B's."""
        locations, balls, points = self.locations, self.balls, self.points
        doing = [0] * (_CELLS * len(RING))
        pot = self.rack
        for seat, (action, _, buy) in enumerate(plays):
            doing[locations[seat] * _CELLS + _OWN[seat] + action] += 1
            if buy:
                pot += buy
                self.garnets[seat] -= BALL_PRICE * buy

        rack = pot
        for seat, (action, move, _) in enumerate(plays):
            here = locations[seat]
            locations[seat] = move
            if action == ASSIST:
                continue
            ours = here * _CELLS + _OWN[seat]
            theirs = ours ^ _OTHER
            scored = gained = 0
            if action == SHOOT:
                gained = -1
                if doing[ours + ASSIST] or not (doing[theirs + SWIPE] or doing[theirs + JUMP]):
                    scored = SHOT_VALUES[here]
            elif action == SWIPE:
                if not doing[theirs + ASSIST]:
                    gained = doing[theirs + SHOOT] // doing[ours + SWIPE]
            else:
                if doing[theirs + SWIPE]:
                    scored = 1
                if here == PAINT:
                    gained = pot // (doing[ours + JUMP] + doing[theirs + JUMP])
            if gained:  # Every ball that nobody holds ends in the rack.
                balls[seat] += gained
                rack -= gained
            if scored:
                points[seat] += scored
                scored_at[here + len(RING) if _OWN[seat] else here] += scored
        self.rack = rack
        self.played += 1
