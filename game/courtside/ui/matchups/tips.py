"""The lines with which a first game teaches the rules, one for each pick."""

from itertools import pairwise

from courtside.base.markup import Handler, Html, el
from courtside.matchups.profile import TIPS
from courtside.matchups.rules import LOSING_SCORE, WINNING_SCORE, Cycle
from courtside.ui.kit.widgets import icon_button, signed
from courtside.ui.matchups import table
from courtside.ui.matchups.cards import pecking_order

_LATER = (
    "The number is what a card is worth. But between two of one style, the lower number wins.",
    "When Offense wins, it scores its number. When Defense wins, the other side loses the higher number.",
    "A played card sits on the bench for four plays, so mind which one you leave for last.",
    f"There are two ways to win: reach {WINNING_SCORE}, or drive the bot down to {signed(LOSING_SCORE)}.",
)


def tip_text(number: int, cycle: Cycle) -> str:
    if number:
        return _LATER[number - 1]
    order = ", ".join(f"{style} beats {prey}" for style, prey in pairwise(pecking_order(cycle)))
    return f"Tap a card, then Lock in. {order}."


def tip(number: int, cycle: Cycle, on_skip: Handler) -> Html:
    count = el("b", f"{number + 1}/{TIPS}", aria_hidden=True)
    return table.line(
        [count, el("p", tip_text(number, cycle)), icon_button("close", "Skip the tips", on_skip)], "tip"
    )
