"""One player's order: the buttons that set it, and a line that shows it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from courtside.base.markup import Child, Handler, Html, call, el, kept
from courtside.base.text import plural
from courtside.blacktop.drawing.floor import column
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, settle
from courtside.blacktop.rules.state import Clockwise, Player, clockwise_from, neighbours
from courtside.ui.kit.icons import icon
from courtside.ui.kit.widgets import segmented, stepper


def with_part(order: Order, part: str, value: Any) -> Order:
    """`order` with the change that the editor's handler was given."""
    change: dict[str, Any] = {part: value or (0 if part == "buy" else None)}
    return replace(order, **change)


def _toggle(on_set: Handler, part: str, chosen: object, value: object) -> None:
    on_set.method(*on_set.args, part, None if value == chosen else value)


def setting(label: Child, control: Child, hint: Child = None) -> Html:
    """A caption above a group of buttons, which a <label> cannot hold."""
    return el("div.setting", el("span", label), control, el("small", hint) if hint else None)


def purse(player: Player, order: Order) -> Html:
    if order.action is Action.SHOOT and not player.balls:
        return el("span.bad-text", " has no ball to shoot, and will swipe")
    return el("span.muted", f" {plural(player.balls, 'ball')}, {plural(player.garnets, 'garnet')}")


@kept()
def order_editor(
    name: str,
    player: Player,
    order: Order,
    clockwise: Clockwise,
    on_set: Handler,
    *,
    title: Child,
    hints: Mapping[Action, Child] | None = None,
) -> Html:
    """The handler is given a part (`action`, `move` or `buy`) and its value; see `with_part`.

    Pressing the chosen button again gives None. A host must be able to enter an illegal order, as it was sent.
    """
    actions = {
        action: (el("span", icon(action), action.title()), hints and (" ", el("small", hints[action])))
        for action in Action
    }
    # As on the court, and as the arrow keys have them.
    moves = {move: str(move) for move in sorted(neighbours(player.location), key=column)}
    onward, affordable = clockwise_from(player.location, clockwise), player.garnets // BALL_PRICE
    move: Child = "Then move to" if order.move else f"Then move to ({onward} by default)"
    if order.move and order.move not in moves:
        move = el("span.bad-text", f"{order.move} is out of reach")
    cut = order.buy > affordable and el("span.bad-text", f"Can pay for {affordable}")
    buy = call(on_set.method, *on_set.args, "buy")
    return el(
        "div.order-editor",
        setting(
            title,
            segmented(
                f"{name}'s action",
                actions,
                order.action,
                call(_toggle, on_set, "action", order.action),
            ),
        ),
        setting(
            move, segmented(f"{name}'s move", moves, order.move, call(_toggle, on_set, "move", order.move))
        ),
        setting(
            cut or "Buy balls",
            stepper(f"Balls that {name} buys", order.buy, buy, most=affordable + 1),
        ),
    )


@lru_cache(maxsize=64)
def order_summary(player: Player, order: Order, clockwise: Clockwise) -> Html:
    """What the player will really do, with defaults marked as such."""
    does = settle(player, order, clockwise)

    def part(given: object, done: object, *words: Child) -> Html:
        if given == done:
            return el("span.part", words)
        return el(
            "span.part.default", words, el("span.sr-only", " by default"), cls=given is not None and "invalid"
        )

    return el(
        "span.order-summary",
        part(order.action, does.action, icon(does.action), does.action.title()),
        " ",
        part(order.move, does.move, icon("next"), does.move),
        " ",
        bool(order.buy) and part(order.buy, does.buy, icon("garnet"), f"Buy {does.buy}"),
    )
