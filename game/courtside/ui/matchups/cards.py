"""Token cards. Outline tells the strategy, emblem and colour the style, and the number the risk."""

from collections.abc import Iterable
from functools import cache

from courtside.matchups.rules import Cycle, Game, beats
from courtside.matchups.tokens import RISKS, Strategy, Style, Token
from courtside.ui.markup import Child, Html, el

_INK = "#10141c"
_COLOURS = {Style.POWER: "#ff7a66", Style.ALL_AROUND: "#ffd34e", Style.SKILL: "#63d6f7"}
_EMBLEMS = {
    Style.POWER: "M-25-7h4v-6h5v-5h8V-4H8v-14h8v5h5v6h4V7h-4v6h-5v5H8V4H-8v14h-8v-5h-5V7h-4Z",
    Style.ALL_AROUND: (
        "M-22 0a22 22 0 1 0 44 0a22 22 0 1 0-44 0Z"
        "M0-17L4.6-6.3 16.2-5.3 7.4 2.4 10 13.8 0 7.8-10 13.8-7.4 2.4-16.2-5.3-4.6-6.3Z"
    ),
    Style.SKILL: "M8-23L-17 4H-3L-8 23 17-5H3Z",
}
_OUTLINES = {
    Strategy.OFFENSE: "M50 3L93 19q4 2 4 6V128q0 9-9 9H12q-9 0-9-9V25q0-4 4-6Z",
    Strategy.DEFENSE: "M12 3H88q9 0 9 9V104Q94 126 50 137Q6 126 3 104V12q0-9 9-9Z",
}


def _emblem(style: Style, fill: str, transform: str | None = None) -> Html:
    return el("path", d=_EMBLEMS[style], fill=fill, fill_rule="evenodd", transform=transform)


def spoken(token: Token) -> str:
    return f"{token.strategy}, {token.style}, risk {token.risk} ({RISKS[token.risk]})"


@cache
def card(token: Token) -> Html:
    colour, offense = _COLOURS[token.style], token.strategy is Strategy.OFFENSE
    body, ink = (colour, _INK) if offense else ("#1b2436", colour)
    top = 8 if offense else 0
    return el(
        "svg.card",
        el(
            "path",
            d=_OUTLINES[token.strategy],
            fill=body,
            stroke=ink,
            stroke_width=4,
            stroke_linejoin="round",
        ),
        el("text", token.strategy.upper(), x=50, y=top + 24, font_size=17, fill=ink),
        _emblem(token.style, ink, f"translate(50 {top + 52}) scale(.95)"),
        el("text", token.style.upper(), x=50, y=top + 92, font_size=17, fill=ink),
        el("text", token.risk, x=50, y=top + 122, font_size=33, fill=ink if offense else "#fff"),
        viewBox="0 0 100 140",
        role="img",
        aria_label=spoken(token),
    )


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


def both_lineups(game: Game, opponent: str) -> Child:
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
        disc = el("circle", r=32, fill=_COLOURS[style])
        return el(
            "b", el("svg", disc, _emblem(style, _INK), viewBox="-32 -32 64 64", aria_hidden=True), style
        )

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
