"""What goes with the token cards: their back, a row of them, and what beats what."""

from collections.abc import Iterable
from functools import cache

from courtside.base.markup import Child, Html, el
from courtside.matchups.drawing import card, style_badge
from courtside.matchups.rules import Cycle, Position, Style, Token, beats


@cache
def card_back() -> Html:
    seams = "M26 70H74M50 46V94M33 53Q49 70 33 87M67 53Q51 70 67 87"
    return el(
        "svg.card",
        el("rect", x=3, y=3, width=94, height=134, rx=10, fill="#1b2436", stroke="#f4f1e8", stroke_width=4),
        el("circle", cx=50, cy=70, r=24, fill="#ff8a33"),
        el("path", d=seams, fill="none", stroke="#1b2436", stroke_width=2.5),
        viewBox="0 0 100 140",
        role="img",
        aria_label="A card, face down",
    )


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


@cache
def hardwood() -> Html:
    """The floor that cards are played on. It fills its parent."""
    end = "M0 95H130V205H0M130 110a40 40 0 0 1 0 80M0 22H52a132 132 0 0 1 0 256H0"
    half = (
        el("path", d="M0 95H130V205H0Z", fill="#b5562e"),
        el("path", d=end, fill="none", stroke="#fff8ea", stroke_width=3),
        el(
            "path",
            d="M18 130V170M18 150h8a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
            fill="none",
            stroke="#fff8ea",
            stroke_width=3,
        ),
    )
    planks = "".join(f"M0 {y}H700M{(y * 37) % 230} {y}v15m240 0v-15m230 0v15" for y in range(0, 300, 15))
    return el(
        "svg.hardwood",
        el("rect", width=700, height=300, fill="#e0ac69"),
        el("path", d=planks, stroke="#a8702f", opacity=0.3),
        half,
        el("g", half, transform="rotate(180 350 150)"),
        el(
            "path",
            d="M350 0V300M298 150a52 52 0 1 0 104 0a52 52 0 1 0-104 0",
            fill="none",
            stroke="#fff8ea",
            stroke_width=3,
        ),
        viewBox="0 0 700 300",
        preserveAspectRatio="xMidYMid slice",
        aria_hidden=True,
    )
