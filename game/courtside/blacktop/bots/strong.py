"""`strong`: a network, trained by self-play, reads the clues and gives odds for each order in turn."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from operator import mul

from courtside.blacktop.bots import senses
from courtside.blacktop.bots.dice import PRE_GAME, roll, shuffled, weighted
from courtside.blacktop.bots.huddle import FREE, Bot, Huddle, Pin
from courtside.blacktop.bots.network import Layer, Network, trained
from courtside.blacktop.rules.engine import ACTIONS, ASSIST, JUMP, LEFT_OF, PAINT, RIGHT_OF, SHOOT, Play
from courtside.blacktop.rules.orders import BALL_PRICE
from courtside.blacktop.rules.state import RING, ROUNDS, TEAM_SIZE

_LINEUPS = list(combinations_with_replacement(range(len(RING)), TEAM_SIZE))
_AS_IT_IS = tuple(range(len(RING)))
_MIRRORED = tuple(-location % len(RING) for location in _AS_IT_IS)
_PLAYS = [
    [(action, move, 0) for action in range(len(ACTIONS)) for move in (RIGHT_OF[here], LEFT_OF[here])]
    for here in _AS_IT_IS
]
_MOST_BOUGHT = 4
LONG_SHOT = 32  # An option this many times less likely than the best is noise left over from training.


class Strong(Bot):
    """In half its matches it sees the court in a mirror, so it has no favourite side to be caught on."""

    def __init__(self, network: Network | None = None) -> None:
        self._network = network or trained()

    def starts(self, key: int, fixed: Sequence[int | None]) -> list[int]:
        seen = _way_round(key)
        given = [seen[start] for start in fixed if start is not None]
        weights = self._network.lineups
        for start in given:
            fits = (lineup.count(start) >= given.count(start) for lineup in _LINEUPS)
            weights = list(map(mul, weights, fits))
        bits = roll(key, PRE_GAME)
        spots = list(_LINEUPS[weighted(weights, bits)])
        for start in given:
            spots.remove(start)
        free = [seen[spots[spot]] for spot in shuffled(len(spots), bits >> 64)]
        return [free.pop() if start is None else start for start in fixed]

    def plays(self, history: Sequence[Huddle], key: int, pins: Sequence[Pin]) -> list[Play]:
        network, seen = self._network, _way_round(key)
        history = _as_seen(history, seen)
        now = history[-1]
        dice = roll(key, now.played)
        sums = network.third.weigh(network.reading(senses.situation(history)))
        chosen: dict[int, Play] = {}
        for member in _turns(now, pins, dice):
            here, pin = now.locations[member], pins[member]
            options = [
                option
                for option, (action, move, _) in enumerate(_PLAYS[here])
                if (now.balls[member] or action != SHOOT)
                and (pin is FREE or (pin.action in (None, action) and pin.move in (None, seen[move])))
            ]
            told = network.turn.pick(senses.turn(now, member, chosen), sums)
            option = self._choose(network.orders[here], told, options, roll(dice, member))
            chosen[member] = _PLAYS[here][option]
            sums = network.turn.pick(senses.plan(now, member, chosen[member]), sums)
        buys = self._purchases(now, pins, sums, roll(dice, TEAM_SIZE))
        actions = _without_idle_assists(now, [chosen[member][0] for member in range(TEAM_SIZE)], pins)
        return [(actions[member], seen[chosen[member][1]], buy) for member, buy in enumerate(buys)]

    def _purchases(self, now: Huddle, pins: Sequence[Pin], sums: int, bits: int) -> list[int]:
        """The team decides how many balls to buy, and whoever has most garnets pays for each."""
        buys = [pin.buy or 0 for pin in pins]
        spare = [
            garnets // BALL_PRICE if pin.buy is None else 0
            for pin, garnets in zip(pins, now.garnets, strict=True)
        ]
        if not any(spare) or now.played == ROUNDS - 1:  # A ball bought in the last round is never shot.
            return buys
        options = range(min(sum(buys) + sum(spare), _MOST_BOUGHT) + 1)
        told = self._network.turn.pick([senses.BUYING], sums)
        for _ in range(self._choose(self._network.purchase, told, options, bits) - sum(buys)):
            payer = max(shuffled(TEAM_SIZE, bits >> 64), key=spare.__getitem__)
            spare[payer] -= 1
            buys[payer] += 1
        return buys

    def _choose(self, layer: Layer, sums: int, options: Sequence[int], bits: int) -> int:
        logits = layer.logits(layer.weigh(self._network.third.rectified(sums)))
        odds = layer.odds([logits[option] for option in options])
        least = max(odds) // LONG_SHOT
        return options[weighted([weight if weight > least else 0 for weight in odds], bits)]


def _way_round(key: int) -> Sequence[int]:
    return _MIRRORED if key & 1 else _AS_IT_IS


def _as_seen(history: Sequence[Huddle], seen: Sequence[int]) -> Sequence[Huddle]:
    """Past moves are left as they are: the senses read only locations."""
    if seen is _AS_IT_IS:
        return history
    return [
        Huddle(
            h.played,
            h.rack,
            h.conceded,
            [seen[at] for at in h.locations],
            h.balls,
            h.points,
            h.garnets,
            h.did,
        )
        for h in history
    ]


def _turns(now: Huddle, pins: Sequence[Pin], bits: int) -> list[int]:
    """Fixed orders come first, so that the rest fit round them; then round the ring, most balls first."""

    def rank(member: int) -> tuple[int, int, int]:
        pin = pins[member]
        return (pin.action is None) + (pin.move is None), now.locations[member], -now.balls[member]

    return sorted(shuffled(TEAM_SIZE, bits), key=rank)


def _without_idle_assists(now: Huddle, actions: list[int], pins: Sequence[Pin]) -> list[int]:
    """With no shot to help, a jump is never worse, except in the Paint, where it changes the shares."""
    for member, here in enumerate(now.locations):
        if actions[member] == ASSIST and here != PAINT and pins[member].action is None:
            beside = [action for action, there in zip(actions, now.locations, strict=True) if there == here]
            if SHOOT not in beside:
                actions[member] = JUMP
    return actions
