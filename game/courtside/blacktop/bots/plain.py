"""The simple bots: `random`, four styles with a few rules of thumb each, and the one that follows a playbook."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import product

from courtside.blacktop.bots.dice import PRE_GAME, roll, shuffled
from courtside.blacktop.bots.huddle import Bot, Huddle, Pin, keeping_pins, keeping_starts
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.engine import (
    ASSIST,
    DEEP_LEFT,
    DEEP_MID,
    DEEP_RIGHT,
    JUMP,
    LEFT_OF,
    MID_LEFT,
    MID_RIGHT,
    PAINT,
    RIGHT_OF,
    SHOOT,
    SHOT_VALUES,
    SWIPE,
    Play,
    play_of,
)
from courtside.blacktop.rules.orders import BALL_PRICE, settle
from courtside.blacktop.rules.state import RING, ROUNDS, TEAM_SIZE, Clockwise, Player

_FACES = 24  # A multiple of both 8 and 6, the numbers of legal plays with a ball and without.


def _die(here: int, actions: Sequence[int]) -> list[Play]:
    plays = [(action, move, 0) for action in actions for move in (RIGHT_OF[here], LEFT_OF[here])]
    return plays * (_FACES // len(plays))


_DICE = [
    (_die(here, (SWIPE, JUMP, ASSIST)), _die(here, (SHOOT, SWIPE, JUMP, ASSIST))) for here in range(len(RING))
]
_MEMBERS = range(TEAM_SIZE)
_PAIRS, _THROWS = _FACES**2, _FACES**TEAM_SIZE
_LINEUPS = list(product(range(len(RING)), repeat=TEAM_SIZE))


class Random(Bot):
    def starts(self, key: int, fixed: Sequence[int | None]) -> list[int]:
        return keeping_starts(_LINEUPS[roll(key, PRE_GAME) % len(_LINEUPS)], fixed)

    def plays(self, history: Sequence[Huddle], key: int, pins: Sequence[Pin]) -> list[Play]:
        now = history[-1]
        throw, locations, balls = roll(key, now.played) % _THROWS, now.locations, now.balls
        plays = [  # Written out, as this is the simulator's innermost loop.
            _DICE[locations[0]][balls[0] > 0][throw % _FACES],
            _DICE[locations[1]][balls[1] > 0][throw // _FACES % _FACES],
            _DICE[locations[2]][balls[2] > 0][throw // _PAIRS % _FACES],
            _DICE[locations[3]][balls[3] > 0][throw // _PAIRS // _FACES],
        ]
        return keeping_pins(plays, pins)


def _inwards(here: int, coin: int) -> int:
    """A step towards the Paint, or out of it."""
    if here in (PAINT, DEEP_MID):
        return (RIGHT_OF, LEFT_OF)[coin][here]
    return LEFT_OF[here] if here < DEEP_MID else RIGHT_OF[here]


def _outwards(here: int, coin: int) -> int:
    """A step towards Deep-Mid, or out of it."""
    return RIGHT_OF[here] + LEFT_OF[here] - _inwards(here, coin)


class _Style(Bot):
    """The seats choose in turn, after any whose orders are fixed."""

    lineup: tuple[int, int, int, int]

    @abstractmethod
    def choose(self, now: Huddle, member: int, chosen: dict[int, Play], coin: int) -> tuple[int, int]:
        """One seat's action and move."""

    def starts(self, key: int, fixed: Sequence[int | None]) -> list[int]:
        spots = [self.lineup[spot] for spot in shuffled(TEAM_SIZE, roll(key, PRE_GAME))]
        for given in fixed:
            if given is not None and given in spots:
                spots.remove(given)
        return [spots.pop() if given is None else given for given in fixed]

    def plays(self, history: Sequence[Huddle], key: int, pins: Sequence[Pin]) -> list[Play]:
        now = history[-1]
        bits = roll(key, now.played)
        chosen: dict[int, Play] = {}
        turns = shuffled(TEAM_SIZE, bits >> TEAM_SIZE)
        for member in sorted(turns, key=lambda member: (pins[member].action is None, -now.balls[member])):
            action, move = self.choose(now, member, chosen, bits >> member & 1)
            action, move, _ = pins[member].over((action, move, 0))
            rebounds = action == JUMP and now.locations[member] == PAINT
            buys = rebounds and now.rack < 2 and now.garnets[member] >= BALL_PRICE and now.played < ROUNDS - 1
            chosen[member] = pins[member].over((action, move, int(buys)))
        return [chosen[member] for member in _MEMBERS]


class Rebounders(_Style):
    lineup = (PAINT, PAINT, MID_RIGHT, MID_LEFT)

    def choose(self, now: Huddle, member: int, chosen: dict[int, Play], coin: int) -> tuple[int, int]:
        here = now.locations[member]
        rebounds = here == PAINT and now.played < ROUNDS - 1
        return SHOOT if now.balls[member] and not rebounds else JUMP, _inwards(here, coin)


class Snipers(_Style):
    lineup = (DEEP_RIGHT, DEEP_MID, DEEP_LEFT, PAINT)

    def choose(self, now: Huddle, member: int, chosen: dict[int, Play], coin: int) -> tuple[int, int]:
        here, balls = now.locations[member], now.balls[member]
        if balls and (SHOT_VALUES[here] == 3 or balls >= ROUNDS - now.played):
            return SHOOT, (_outwards if balls > 1 else _inwards)(here, coin)
        if here == PAINT:
            return JUMP, _outwards(here, coin)
        return SWIPE, (_outwards if balls else _inwards)(here, coin)


class Partners(_Style):
    lineup = (PAINT, PAINT, MID_RIGHT, MID_RIGHT)

    def choose(self, now: Huddle, member: int, chosen: dict[int, Play], coin: int) -> tuple[int, int]:
        here = now.locations[member]
        beside = [play for mate, play in chosen.items() if now.locations[mate] == here]
        actions = [action for action, _, _ in beside]
        move = beside[0][1] if beside else _inwards(here, coin)
        if SHOOT in actions and ASSIST not in actions:
            return ASSIST, move
        rebounds = here == PAINT and now.played < ROUNDS - 1 and ASSIST not in actions
        return SHOOT if now.balls[member] and not rebounds else JUMP, move


class Lockdown(_Style):
    lineup = (PAINT, MID_RIGHT, MID_LEFT, DEEP_RIGHT)

    def choose(self, now: Huddle, member: int, chosen: dict[int, Play], coin: int) -> tuple[int, int]:
        here, balls = now.locations[member], now.balls[member]
        covered = any(now.locations[mate] == here and play[0] == SWIPE for mate, play in chosen.items())
        if balls and (covered or balls > 1 or SHOT_VALUES[here] == 3 or now.played >= ROUNDS - 2):
            action = SHOOT
        else:
            action = JUMP if covered or here == PAINT else SWIPE
        move = _inwards(here, coin)
        crowded = any(play[1] == move for play in chosen.values())
        return action, _outwards(here, coin) if crowded else move


class Scripted(Bot):
    """Where an order does not fit the position, it takes the referee's default, as a person's would."""

    def __init__(self, playbook: Playbook, clockwise: Clockwise) -> None:
        self._playbook, self._clockwise = playbook, clockwise
        self._settled: dict[tuple[int, int, int, bool, int], Play] = {}

    def starts(self, key: int, fixed: Sequence[int | None]) -> list[int]:
        return keeping_starts([RING.index(route.start) for route in self._playbook.seats], fixed)

    def plays(self, history: Sequence[Huddle], key: int, pins: Sequence[Pin]) -> list[Play]:
        now, plays = history[-1], []
        for member, here in enumerate(now.locations):
            case = (member, now.played, here, now.balls[member] > 0, now.garnets[member] // BALL_PRICE)
            if case not in self._settled:
                player = Player(RING[here], now.balls[member], garnets=now.garnets[member])
                order = self._playbook.seats[member].rounds[now.played].order(player.balls)
                self._settled[case] = play_of(settle(player, order, self._clockwise))
            plays.append(self._settled[case])
        return keeping_pins(plays, pins)
