"""Token cards, crests and courts as SVG.

Nothing rests on colour alone. Offense is a light card with a peak and Defense a dark shield, the emblem is the
style, and the number is the risk. Each kind shows its own move, played by an athlete who is drawn from a pose.
"""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from courtside.base.fields import Json
from courtside.base.markup import Child, Html, el
from courtside.matchups.rules import RISKS, Strategy, Style, Token

if TYPE_CHECKING:
    from courtside.matchups.season import Club

INK, NAVY, CHALK, ORANGE = "#10141c", "#1b2436", "#fffaf0", "#ff8a33"
_COLOURS = {Style.POWER: "#ff7a66", Style.ALL_AROUND: "#ffd34e", Style.SKILL: "#63d6f7"}
_EMBLEMS = {
    Style.POWER: "M-25-7h4v-6h5v-5h8V-4H8v-14h8v5h5v6h4V7h-4v6h-5v5H8V4H-8v14h-8v-5h-5V7h-4Z",
    Style.ALL_AROUND: "M0-25L7-9 25-7 11 5 15 22 0 13-15 22-11 5-25-7-7-9Z",
    Style.SKILL: "M10-26L-19 5H-4L-10 26 19-6H4Z",
}
_OUTLINES = {
    Strategy.OFFENSE: "M50 2L94 15q4 1 4 6V130q0 8-8 8H10q-8 0-8-8V21q0-5 4-6Z",
    Strategy.DEFENSE: "M10 2H90q8 0 8 8V108Q96 130 50 138Q4 130 2 108V10q0-8 8-8Z",
}
_NAME_PLATES = {
    Strategy.OFFENSE: "M6 110H94v19q0 5-5 5H11q-5 0-5-5Z",
    Strategy.DEFENSE: "M2 102H98v6Q96 130 50 138Q4 130 2 108Z",
}
_HOOP = "M93 4V25M77 19H93M79 20l3 11h6l3-11M83 20l3 11M87 20l-3 11"
_GROUND = 73


class _Move(NamedTuple):
    """Drawn in a box 100 wide and 80 high. Points are `x,y`."""

    name: str
    pose: str
    """The head, neck and hip; each arm's elbow and hand; each leg's knee and ankle; and last the ball."""
    lines: str = ""
    """The hoop, and the marks of motion."""
    rival: str = ""
    """The pose of the player who is being beaten."""


_MOVES = {
    "OP1": _Move(
        "Post Up",
        "50,25 54,33 63,51 43,41 35,49 67,33 72,41 48,58 46,74 67,63 76,74 32,60",
        "M22 56q-3 5 0 10M27 73h10",
        "81,19 81,27 85,47 74,18 71,7 89,18 90,7 79,60 82,74 90,60 91,74",
    ),
    "OP2": _Move(
        "Bull Rush",
        "72,19 66,26 51,44 75,37 84,44 53,21 42,28 65,53 60,74 39,58 23,63 86,54",
        "M8 70h12M30 72h16M83 17l6-4M84 25l7 1M78 10l2-6M82 66v6M89 65v5",
    ),
    "OP3": _Move(
        "Tomahawk",
        "62,24 58,32 53,50 52,20 46,11 70,33 79,26 68,53 60,66 44,61 29,60 41,6",
        _HOOP + "M51 2q17-3 28 10M55 7q10-1 17 6M22 73l8-6M38 77l6-7",
    ),
    "OA1": _Move(
        "Layup",
        "51,22 53,30 50,48 62,22 67,12 43,37 38,46 64,47 63,61 47,62 40,72 70,6",
        _HOOP + "M30 77l4-5M47 77l2-3",
    ),
    "OA2": _Move(
        "Jump Shot",
        "49,22 51,30 50,47 63,25 61,14 58,20 55,12 55,59 50,70 51,60 43,69 60,6",
        "M70 4q13-3 22 8M70 10q7-1 12 3M40 78h20",
    ),
    "OA3": _Move(
        "Alley-Oop",
        "52,20 52,29 43,46 63,23 69,12 42,22 36,14 52,59 40,68 34,58 19,60 73,6",
        _HOOP + "M56 74q10-8 13-22M66 74q6-6 8-14M12 72l10-4",
    ),
    "OS1": _Move(
        "Crossover",
        "64,25 61,33 52,49 73,41 82,48 48,35 38,43 68,56 66,74 39,61 24,74 86,58",
        "M40 52L53 75 61 67M73 63l4-2M82 70l2 4M91 68l2 3",
    ),
    "OS2": _Move(
        "Sky Hook",
        "59,24 55,31 55,49 47,21 48,10 67,36 76,29 69,51 66,64 53,62 48,74 53,4",
        "M63 2q17-2 26 14M37 27q-4-10 2-19",
        "86,39 86,46 87,61 80,41 79,32 92,40 92,31 82,68 83,76 90,68 91,76",
    ),
    "OS3": _Move(
        "Fadeaway",
        "39,23 44,30 54,47 55,24 53,13 49,19 46,12 69,44 74,57 63,58 65,71 52,5",
        "M63 2q17-3 29 9M63 8q9-1 16 3M36 60l7 4M34 68l12 3",
    ),
    "DP1": _Move(
        "Box Out",
        "62,27 60,35 54,53 73,38 82,29 46,38 37,30 70,58 73,74 40,60 35,74 83,9",
        "M72 3l3 2M74 14l2-1",
        "44,15 45,23 44,43 52,15 57,6 38,14 39,4 47,59 48,74 41,59 43,74",
    ),
    "DP2": _Move(
        "Big Board",
        "55,23 55,31 55,48 67,21 61,10 43,21 49,10 69,55 76,68 41,56 32,67 55,6",
        _HOOP + "M48 68v8M55 64v10M62 68v8",
    ),
    "DP3": _Move(
        "Rejection",
        "55,15 55,23 49,40 65,11 77,9 44,17 37,8 57,53 44,58 46,55 32,57 84,15",
        "M88 4l3-3M93 10l2-1M74 20l-4 3M38 76l3-9M48 76l2-9",
        "84,41 83,48 80,62 76,39 79,26 90,38 87,26 73,68 76,76 85,69 90,76",
    ),
    "DA1": _Move(
        "Lockdown",
        "60,26 60,34 59,52 73,31 83,21 47,41 36,46 74,57 79,74 44,58 38,74",
        "M27 66H13l5-4m-5 4l5 4M85 52h9l-4-4m4 4l-4 4",
    ),
    "DA2": _Move(
        "Closeout",
        "54,25 55,33 47,50 65,24 72,13 43,35 35,43 62,57 65,74 37,62 22,69 85,10",
        "M10 60h14M32 74h16",
        "88,31 87,39 86,55 81,30 82,19 92,28 90,18 81,65 84,75 88,65 91,75",
    ),
    "DA3": _Move(
        "Take Charge",
        "37,34 42,41 52,58 48,29 46,17 51,46 59,40 64,56 70,74 57,66 60,74 86,43",
        "M57 28l-1-7M62 31l3-4M24 62q3 8 11 11",
        "72,17 75,25 83,43 68,35 63,33 87,27 90,35 74,54 79,68 88,57 93,68",
    ),
    "DS1": _Move(
        "Poke Away",
        "55,30 50,37 38,52 62,44 74,49 41,31 36,22 55,57 56,74 28,64 14,74 84,58",
        "M76 60l-4 2M80 68l-1 4M89 68l2 4",
        "82,15 83,23 87,42 75,31 76,41 91,31 92,41 80,56 80,74 90,57 91,74",
    ),
    "DS2": _Move(
        "Intercept",
        "58,22 56,30 46,47 68,27 79,24 67,37 79,36 60,55 72,66 35,59 20,58 85,30",
        "M83 2l1 5m0 4l1 5M87 43v5m1 5v5m1 5v5M30 74h14m6 0h8",
    ),
    "DS3": _Move(
        "Floor Dive",
        "68,42 61,48 43,54 71,55 81,57 58,36 49,28 31,64 16,66 28,57 13,57 87,62",
        "M24 74h20m6 0h22M60 22q14 1 22 14M66 15q14 3 22 15",
    ),
}


def _points(pose: str) -> list[complex]:
    return [complex(*map(int, point.split(","))) for point in pose.split()]


def _unit(way: complex) -> complex:
    return way / abs(way)


def _limb(start: complex, end: complex, wide: float, narrow: float) -> str:
    """A tapering strip. The path's stroke rounds it off."""
    across = _unit(end - start) * 1j
    corners = start + across * wide, end + across * narrow, end - across * narrow, start - across * wide
    return "M" + " ".join(f"{corner.real:.1f} {corner.imag:.1f}" for corner in corners) + "Z"


def _toe(hip: complex, knee: complex, ankle: complex) -> complex:
    """A foot points the way that its knee bends: flat on the ground, and stretched in the air."""
    facing = 1 if ((ankle - knee) / (knee - hip)).imag > 0 else -1
    return ankle + 5 * (facing if ankle.imag >= _GROUND else _unit((ankle - knee) * (1 - facing * 1.3j)))


def _athlete(pose: str) -> tuple[str, str]:
    """The paths of the body, and of the vest, shorts and shoes."""
    head, neck, hip, *joints = _points(pose)
    chest = neck + 2 * _unit(hip - neck)
    body = f"M{head.real - 3.4} {head.imag}a3.4 3.6 0 1 0 0-.1Z" + _limb(head, chest, 0.4, 0.4)
    kit = _limb(chest, hip, 3.8, 2.6)
    for elbow, hand in joints[0:2], joints[2:4]:
        body += _limb(chest, elbow, 1.8, 0.7) + _limb(elbow, hand, 0.9, 0.1)
    for knee, ankle in joints[4:6], joints[6:8]:
        body += _limb(hip, knee, 2, 1.2) + _limb(knee, ankle, 1.4, 0.1)
        kit += _limb(hip, hip + (knee - hip) * 0.62, 2.6, 2.6) + _limb(
            ankle, _toe(hip, knee, ankle), 0.8, 0.2
        )
    return body + _limb(chest, hip, 3, 2), kit


def _ball(at: complex) -> Html:
    seams = "a6.5 6.5 0 1 0 0-.1h13m-6.5-6.5v13m-4.5-11q3.5 4.5 0 9m9 0q-3.5-4.5 0-9"
    return el("path", d=f"M{at.real - 6.5} {at.imag}{seams}", fill=ORANGE, stroke=INK, stroke_width=1)


def _picture(move: _Move, ink: str, risk: int) -> Child:
    body, kit = _athlete(move.pose)
    # The light behind the athlete grows with the risk, and an All-In has rays.
    rays: Json = {"stroke": CHALK, "stroke_width": 22, "stroke_dasharray": 5.236, "r": 25}
    light = rays if risk == 3 else {"r": 14 + 9 * risk}
    return [
        el("circle", cx=60, cy=40, fill=CHALK, opacity=0.3 if ink == INK else 0.1, **light),
        move.rival and el("path", d=_athlete(move.rival)[0], fill=ink, stroke=ink, opacity=0.3),
        el("path", d=move.lines, fill="none", stroke=ink, stroke_width=1.5, stroke_linecap="round"),
        el("path", d=body, fill=ink, stroke=ink),
        el("path", d=kit, fill=CHALK, stroke=CHALK),
        map(_ball, _points(move.pose)[11:]),
    ]


def move_name(token: Token) -> str:
    return _MOVES[token.code].name


def spoken(token: Token) -> str:
    return f"{token.strategy}, {token.style}, risk {token.risk} ({RISKS[token.risk]}): {move_name(token)}"


@cache
def card(token: Token) -> Html:
    colour, offense = _COLOURS[token.style], token.strategy is Strategy.OFFENSE
    body, ink, top = (colour, INK, 30) if offense else (NAVY, colour, 22)

    def line(words: str, y: int, size: int, fill: str) -> Html:
        # Without its condensed font, as in a notebook, a long word would run off the card.
        fitted: Json = (
            {"textLength": 7 * len(words), "lengthAdjust": "spacingAndGlyphs"} if len(words) > 8 else {}
        )
        return el("text", words.upper(), x=50, y=top + y, font_size=size, fill=fill, **fitted)

    return el(
        "svg.card",
        el("path", d=_OUTLINES[token.strategy], fill=body, stroke=ink),
        el("path", d=_NAME_PLATES[token.strategy], fill=ink),
        el("g", _picture(_MOVES[token.code], ink, token.risk), transform=f"translate(0 {top + 2})"),
        el("text", token.risk, x=18, y=top + 25, font_size=38, fill=ink if offense else CHALK),
        el("path", d=_EMBLEMS[token.style], fill=ink, transform=f"translate(19 {top + 42})scale(.52)"),
        line(token.style, -4, 15, ink),
        line(move_name(token), 93, 14, CHALK if offense else INK),
        line(token.strategy, 102 if offense else 104, 10, body),
        viewBox="0 0 100 140",
        stroke_width=3,
        stroke_linejoin="round",
        text_anchor="middle",
        font_weight=700,
        role="img",
        aria_label=spoken(token),
    )


def style_badge(style: Style) -> Html:
    disc, emblem = el("circle", r=34, fill=_COLOURS[style]), el("path", d=_EMBLEMS[style], fill=INK)
    return el("svg", disc, emblem, viewBox="-34 -34 68 68", aria_hidden=True)


def _sign(club: "Club", transform: str) -> Html:
    ends: Json = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    return el(
        "path", d=club.sign, fill="none", stroke=club.colour, stroke_width=1.7, transform=transform, **ends
    )


@cache
def crest(club: "Club") -> Html:
    shield = el("path", d="M16 1L30 5V19Q30 30 16 35Q2 30 2 19V5Z", fill=club.dark, stroke=club.colour)
    sign = _sign(club, "translate(5.2 6.5)scale(.9)")
    return el("svg.crest", shield, sign, viewBox="0 0 32 36", stroke_width=2, aria_hidden=True)


@cache
def card_back(club: "Club") -> Html:
    return el(
        "svg.card",
        el("rect", x=3, y=3, width=94, height=134, rx=9, fill=club.dark, stroke=CHALK, stroke_width=3),
        el("path", d="M50 13L88 70 50 127 12 70Z", fill=INK, stroke=club.colour, opacity=0.5),
        _sign(club, "translate(26 46)scale(2)"),
        viewBox="0 0 100 140",
        role="img",
        aria_label="A card, face down",
    )


@cache
def court(club: "Club") -> Html:
    """Seen from the side, with the floor from 72% down. It is wide, so that any box shows its whole height."""
    scenery = "".join(f"M{x} 0{club.scenery}" for x in range(0, 1000, 100))

    def fans(y: int, width: int, gap: int) -> Html:
        return el(
            "path", d=f"M{y % 9} {y}h1000M0 {y + 15}h1000", stroke_width=width, stroke_dasharray=f"0 {gap}"
        )

    return el(
        "svg.home-court",
        el("path", d="M0 0H1000V200H0Z", fill=club.dark),
        el("path", d=scenery, fill="none", stroke=club.colour, stroke_width=1.5, opacity=0.28),
        el("g", fans(111, 8, 15), fans(120, 14, 15), stroke=INK, stroke_linecap="round", opacity=0.8),
        el("path", d="M0 132H1000V200H0Z", fill=INK),
        el("path", d="M0 138H1000", stroke=club.colour, stroke_width=5, stroke_dasharray="44 6"),
        el("path", d="M0 144H1000V200H0Z", fill=club.floor),
        el("path", d="M0 154H1000M0 163H1000M0 174H1000M0 187H1000", stroke=INK, opacity=0.12),
        el("ellipse", cx=500, cy=173, rx=95, ry=17, fill=club.dark, stroke=club.colour, stroke_width=2),
        el(
            "path",
            d="M0 147H1000M500 147v53M150 147q260 22-40 53M850 147q-260 22 40 53",
            fill="none",
            stroke=CHALK,
        ),
        viewBox="0 0 1000 200",
        preserveAspectRatio="xMidYMid slice",
        aria_hidden=True,
    )
