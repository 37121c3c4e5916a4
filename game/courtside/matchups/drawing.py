"""Token cards as SVG. Outline tells the strategy, emblem and colour the style, and the number the risk."""

from functools import cache

from courtside.base.fields import Json
from courtside.base.markup import Html, el
from courtside.matchups.rules import RISKS, Strategy, Style, Token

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
    # Without its condensed font, as in a notebook, the longest word would run off the card.
    fitted: Json = (
        {"textLength": 78, "lengthAdjust": "spacingAndGlyphs"} if token.style is Style.ALL_AROUND else {}
    )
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
        el("text", token.style.upper(), x=50, y=top + 92, font_size=17, fill=ink, **fitted),
        el("text", token.risk, x=50, y=top + 122, font_size=33, fill=ink if offense else "#fff"),
        viewBox="0 0 100 140",
        text_anchor="middle",
        font_weight=700,
        role="img",
        aria_label=spoken(token),
    )


def style_badge(style: Style) -> Html:
    disc = el("circle", r=32, fill=_COLOURS[style])
    return el("svg", disc, _emblem(style, _INK), viewBox="-32 -32 64 64", aria_hidden=True)
