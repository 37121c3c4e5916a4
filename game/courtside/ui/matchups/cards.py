"""What goes with the token cards: a row of them, and what beats what."""

from collections.abc import Iterable
from functools import cache

from courtside.base.markup import Child, Html, el
from courtside.matchups.drawing import card, style_badge
from courtside.matchups.rules import Cycle, Position, Style, Token, beats


def card_strip(tokens: Iterable[Token]) -> Html:
    return el("div.card-strip", map(card, tokens))


def both_lineups(game: Position, opponent: str) -> Child:
    yours, bots = game.lineups
    return [
        el("h2.whose", opponent),
        card_strip(bots),
        el("h2.whose", "You"),
        card_strip(yours),
        what_beats_what(game.cycle),
    ]


def pecking_order(cycle: Cycle) -> list[Style]:
    """Each beats the next, round to the first again."""
    order = [Style.POWER]
    for _ in Style:
        order.append(next(style for style in Style if beats(order[-1], style, cycle)))
    return order


@cache
def what_beats_what(cycle: Cycle) -> Html:
    order = pecking_order(cycle)

    def chip(style: Style) -> Html:
        return el("b", style_badge(style), style)

    arrow = el("span", el("span", "›", aria_hidden=True), el("span.sr-only", " beats "))
    return el("p.cycle", chip(order[0]), [(arrow, chip(style)) for style in order[1:]])
