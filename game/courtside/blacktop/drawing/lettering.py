"""Fitting words on the court, where nothing can be measured: the picture is also drawn outside any page."""

import unicodedata
from functools import lru_cache
from os.path import commonprefix
from typing import Any

from courtside.base.markup import Html, el

_EMS = {
    **dict.fromkeys("ijlI1 .,:'!|", 0.23),
    **dict.fromkeys("frt-()", 0.31),
    **dict.fromkeys("mwMW@…", 0.66),
}
"""The letters of Barlow Condensed that are far from its usual width."""
NAME_EMS = 4.1
_SIGNS = str.maketrans("·−›", ".+>")
"""The court's own signs, each as a letter of about its width."""


def _em(letter: str) -> float:
    if letter in _EMS:
        return _EMS[letter]
    if letter < "\u0250":
        return 0.47 if letter.isupper() else 0.44
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 1.1 if unicodedata.east_asian_width(letter) in "WF" else 0.6


@lru_cache(maxsize=512)
def ems(words: str) -> float:
    return sum(map(_em, words.translate(_SIGNS)))


def width_of(words: str, size: float, room: float) -> int:
    return round(min(room, size * ems(words)))


def fitted(words: str, x: float, y: float, size: float, room: float, fill: str) -> Html:
    """Centred text, smaller if need be. It keeps its width in any typeface."""
    size, width = min(size, room / max(ems(words), 1)), width_of(words, size, room)
    held: dict[str, Any] = {}
    # For other scripts the width is too rough a guess to stretch to.
    if words.translate(_SIGNS).isascii() or width > room - 9:
        held = {"textLength": width, "lengthAdjust": "spacingAndGlyphs"}
    return el("text", words, x=x, y=round(y + size * 0.35), font_size=round(size), fill=fill, **held)


def _start(words: str, room: float) -> str:
    for length, letter in enumerate(words):
        if (room := room - _em(letter)) < 0:
            return words[:length].rstrip()
    return words


def _shortened(name: str, others: list[str]) -> str:
    """Its start, and the part that tells it from the name most like it."""
    start = _start(name, NAME_EMS - ems("…"))
    alike = max(len(commonprefix([name.lower(), other.lower()])) for other in others)  # noqa: RUF071
    if alike < len(start):
        return f"{start}…"
    head = _start(name, 1.4) + "…"
    room = NAME_EMS - ems(head)
    ending = _start(name[::-1], room)[::-1]
    return head + (ending if len(name) - len(ending) <= alike else _start(name[alike:], room))


@lru_cache(maxsize=16)
def short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Each name whole if it fits under a player. No two come out alike."""
    shorts = [
        name if ems(name) <= NAME_EMS else _shortened(name, [*names[:seat], *names[seat + 1 :]])
        for seat, name in enumerate(names)
    ]
    return tuple(
        f"{_start(short, NAME_EMS - 1.2)} #{seat + 1}" if shorts.count(short) > 1 else short
        for seat, short in enumerate(shorts)
    )
