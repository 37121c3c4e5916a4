"""Orders as given, and what they become once the defaults are applied (B3 to B6)."""

from dataclasses import dataclass
from enum import StrEnum

from courtside.base.text import plural
from courtside.blacktop.rules.state import Clockwise, Location, Player, clockwise_from, neighbours

BALL_PRICE = 3
NO_ACTION, NO_MOVE = "No action given", "No move given"


class Action(StrEnum):
    SHOOT = "shoot"
    SWIPE = "swipe"
    JUMP = "jump"
    ASSIST = "assist"


@dataclass(frozen=True, slots=True)
class Order:
    """What a player asked for. None is a part that they left out."""

    action: Action | None = None
    move: Location | None = None
    buy: int = 0


@dataclass(frozen=True, slots=True)
class Default:
    """A part of an order that was replaced or cut. The player who gave it may be told (B13)."""

    rule: str
    reason: str


@dataclass(frozen=True, slots=True)
class Settled:
    """What a player really does."""

    action: Action
    move: Location
    buy: int
    defaults: tuple[Default, ...] = ()

    @property
    def action_defaulted(self) -> bool:
        return any(default.rule == "B4" for default in self.defaults)


def legal_actions(player: Player) -> tuple[Action, ...]:
    return tuple(action for action in Action if player.balls or action is not Action.SHOOT)


def settle(player: Player, order: Order, clockwise: Clockwise) -> Settled:
    defaults = []
    action, move = order.action, order.move
    if action is None or action not in legal_actions(player):
        fault = "No ball to shoot" if action else NO_ACTION
        action = Action.SWIPE
        defaults.append(Default("B4", f"{fault}, so the action is Swipe"))
    if move is None or move not in neighbours(player.location):
        fault = _move_fault(player.location, move)
        move = clockwise_from(player.location, clockwise)
        defaults.append(Default("B5", f"{fault}, so the move is clockwise to {move}"))
    buy = min(order.buy, player.garnets // BALL_PRICE)
    if buy < order.buy:
        cut = f"the purchase is cut from {plural(order.buy, 'ball')} to {buy}"
        defaults.append(Default("B6", f"With {plural(player.garnets, 'garnet')}, {cut}"))
    return Settled(action, move, buy, tuple(defaults))


def _move_fault(location: Location, move: Location | None) -> str:
    if move is None:
        return NO_MOVE
    return "Staying is not allowed" if move is location else f"{move} is not next to {location}"


def order_line(name: str, number: int, order: Order) -> str:
    """A whole order for round `number`, which is read for that round alone. Round 0 is the pre-game."""
    if not number:
        return f"{name}, pre-game: start at {order.move}"
    parts = (order.action, order.move and f"move to {order.move}", order.buy and f"buy {order.buy}")
    return f"{name}, round {number}: {', '.join(str(part) for part in parts if part)}"
