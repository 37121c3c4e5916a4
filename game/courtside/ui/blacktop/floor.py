"""The half court itself: its geometry, colours and painted lines. Attributes style it, so it exports as it looks."""

from functools import cache
from math import atan2, degrees

from courtside.blacktop.court import RING, Clockwise, Location, clockwise_from, shot_value
from courtside.blacktop.state import Team
from courtside.ui.markup import Html, el, fragment

Point = tuple[float, float]

WIDTH, HEIGHT = 680, 630
PAD_RADIUS = 80
BASKET: Point = (340, 56)
RACK: Point = (56, 584)
CENTRES: dict[Location, Point] = {
    Location.PAINT: (340, 180),
    Location.MID_RIGHT: (544, 146),
    Location.DEEP_RIGHT: (570, 414),
    Location.DEEP_MID: (340, 500),
    Location.DEEP_LEFT: (110, 414),
    Location.MID_LEFT: (136, 146),
}

FONT = "Barlow Condensed, Arial Narrow, sans-serif"
INK, CHALK, GOLD, BALL = "#10141c", "#f4f1e8", "#ffd34e", "#e8792b"
TEAM_COLOURS = {Team.A: "#ff9447", Team.B: "#5ccbf5"}


def text(
    words: str | int, x: float, y: float, size: int, fill: str = CHALK, anchor: str | None = None
) -> Html:
    """Text centred on a point, unless it has an `anchor`."""
    return el("text", words, x=x, y=y + size * 0.35, font_size=size, fill=fill, text_anchor=anchor)


def place(point: Point) -> str:
    return f"translate({point[0]:.0f} {point[1]:.0f})"


def bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def ball(radius: float) -> Html:
    seams = el("path", d="M-10 0H10M0-10V10M-7-7Q-1 0-7 7M7-7Q1 0 7 7", fill="none", stroke_width=1.1)
    skin = el("circle", r=10, fill=BALL, stroke_width=1.4)
    return el("g", skin, seams, stroke=INK, transform=f"scale({radius / 10})")


@cache
def floor(clockwise: Clockwise) -> Html:
    arc = "M22 12V56a318 318 0 0 0 636 0V12"
    lines = f"{arc}M244 12V268H436V12M268 268a72 72 0 0 0 144 0M12 12H668V618H12Z"
    links, arrows = [], []
    for location in RING:
        start, end = CENTRES[location], CENTRES[clockwise_from(location, clockwise)]
        links.append(f"{start[0]},{start[1]}")
        middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        turn = f"{place(middle)} rotate({bearing(start, end):.0f})"
        arrows.append(el("path", d="M-9-13L13 0-9 13-4 0Z", transform=turn))
    spin = "" if clockwise is Clockwise.RIGHT_FIRST else " scale(-1 1)"
    return fragment(
        el("rect", width=WIDTH, height=HEIGHT, rx=16, fill="#262c36"),
        el("path", d=f"{arc}Z", fill="#1d4a52"),
        el("path", d="M244 12V268H436V12Z", fill="#93402a"),
        el("path", d=lines, fill="none", stroke=CHALK, stroke_width=3, opacity=0.6),
        el("path", d="M302 34H378", stroke=CHALK, stroke_width=6, stroke_linecap="round"),
        el("circle", cx=BASKET[0], cy=BASKET[1], r=17, fill="none", stroke="#ffab66", stroke_width=5),
        el(
            "polygon",
            points=" ".join(links),
            fill="none",
            stroke=GOLD,
            stroke_width=3,
            stroke_dasharray="3 8",
        ),
        el("g", arrows, fill=GOLD),
        el("path", d="M-9-11L11 0-9 11-4 0Z", fill=GOLD, transform=f"translate(520 586){spin}"),
        text("CLOCKWISE", 540, 586, 25, GOLD, "start"),
    )


@cache
def pad(location: Location) -> Html:
    x, y = CENTRES[location]
    return el("circle.pad", cx=x, cy=y, r=PAD_RADIUS, fill="#171c25", stroke="#8e99a8", stroke_width=2)


@cache
def name_plate(location: Location) -> Html:
    x, y = CENTRES[location]
    width = 112 if location is Location.PAINT else 166
    return el(
        "g",
        el("rect", x=-width / 2, y=-16, width=width, height=32, rx=16, fill=CHALK),
        text(location.upper(), -14, 0, 24, INK),
        " ",  # Keeps the name and the number two words, for speech input.
        el("circle", cx=width / 2 - 16, r=13, fill=INK),
        text(shot_value(location), width / 2 - 16, 0, 23, GOLD),
        transform=place((x, y + PAD_RADIUS + 8)),
    )
