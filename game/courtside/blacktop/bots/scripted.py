"""The bot that follows a playbook."""

from collections.abc import Sequence

from courtside.blacktop.bots.huddle import Bot, Huddle, Pin, keeping_pins, keeping_starts
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.engine import Play, play_of
from courtside.blacktop.rules.orders import BALL_PRICE, settle
from courtside.blacktop.rules.state import RING, Clockwise, Player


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

    def reasons(self, history: Sequence[Huddle], key: int, plays: Sequence[Play]) -> list[str]:
        return [f"Round {history[-1].played + 1} of the playbook."] * len(plays)
