"""What a team knows when it confers, in the engine's numbers, and what a bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from courtside.blacktop.rules.engine import Floor, Play, play_of
from courtside.blacktop.rules.knowledge import PlayerView
from courtside.blacktop.rules.orders import Order, settle
from courtside.blacktop.rules.state import RING, TEAM_SIZE, Clockwise, Player, team_of


@dataclass(slots=True)  # Not frozen, which would take three times as long to make.
class Huddle:
    """Four teammates' views, side by side. `did` is their last round's plays, or empty if not known."""

    played: int
    rack: int
    conceded: int
    locations: Sequence[int]
    balls: Sequence[int]
    points: Sequence[int]
    garnets: Sequence[int]
    did: Sequence[Play]


class Pin(NamedTuple):
    """The legal parts of an order that somebody else has fixed. None is a part left to the bot."""

    action: int | None = None
    move: int | None = None
    buy: int | None = None

    def over(self, play: Play) -> Play:
        return (
            play[0] if self.action is None else self.action,
            play[1] if self.move is None else self.move,
            play[2] if self.buy is None else self.buy,
        )


FREE = Pin()
ALL_FREE: Sequence[Pin] = (FREE,) * TEAM_SIZE


class Bot(ABC):
    """A way for a team to play. It keeps nothing between calls; `key` is its dice for the whole match.

    `history` has a Huddle for each round since the bot began to watch, the present one last.
    """

    @abstractmethod
    def starts(self, key: int, fixed: Sequence[int | None]) -> list[int]:
        """The four starting locations, the `fixed` ones included."""

    @abstractmethod
    def plays(self, history: Sequence[Huddle], key: int, pins: Sequence[Pin]) -> list[Play]:
        """The four legal plays, with the `pins` kept."""


def pins_of(now: Huddle, orders: Sequence[Order], clockwise: Clockwise) -> list[Pin]:
    """What four orders fix. An illegal part is fixed at its default; an empty order fixes nothing."""
    pins = []
    for member, order in enumerate(orders):
        if order == Order():
            pins.append(FREE)
            continue
        player = Player(RING[now.locations[member]], now.balls[member], garnets=now.garnets[member])
        action, move, buy = play_of(settle(player, order, clockwise))
        pins.append(Pin(action if order.action else None, move if order.move else None, buy))
    return pins


def keeping_starts(starts: Sequence[int], fixed: Sequence[int | None]) -> list[int]:
    return [start if given is None else given for start, given in zip(starts, fixed, strict=True)]


def keeping_pins(plays: list[Play], pins: Sequence[Pin]) -> list[Play]:
    return plays if pins is ALL_FREE else list(map(Pin.over, pins, plays))


def huddle_of(views: Sequence[PlayerView]) -> Huddle:
    """From one team's four views of the same moment, in seat order."""
    public = views[0].public
    did = [play_of(view.did) for view in views if view.did]
    return Huddle(
        public.played,
        public.rack,
        public.score(team_of(views[0].seat).other),
        [RING.index(view.me.location) for view in views],
        [view.me.balls for view in views],
        [view.me.points for view in views],
        [view.me.garnets for view in views],
        did if len(did) == TEAM_SIZE else [],
    )


def huddles_on(floor: Floor, a_did: Sequence[Play], b_did: Sequence[Play]) -> tuple[Huddle, Huddle]:
    """Both teams' huddles, without building the views. It is tested equal to `huddle_of`."""
    played, rack = floor.played, floor.rack
    where, balls, garnets = floor.locations, floor.balls, floor.garnets
    a_points, b_points = floor.points[:4], floor.points[4:]
    return (
        Huddle(played, rack, sum(b_points), where[:4], balls[:4], a_points, garnets[:4], a_did),
        Huddle(played, rack, sum(a_points), where[4:], balls[4:], b_points, garnets[4:], b_did),
    )
