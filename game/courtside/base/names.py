"""Names and titles as people give them: cleaned on the way in, and isolated on the way out."""

import re
import unicodedata

from courtside.base.errors import InputError

LONGEST_NAME = 32
"""Discord's limit for a name."""

# Control characters, halves of characters, and those that would turn the rest of a line around.
_CODES = "\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff"
_UNPRINTABLE = re.compile(f"[{_CODES}]")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
"""Hangul's fillers and the empty Braille cell count as letters and signs, but draw nothing."""


def clean(text: str) -> str:
    """One line that is safe in a terminal, a page and a chat message."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def for_terminal(text: str) -> str:
    """Without the codes that a terminal would obey. Lines, tabs and what `isolate` wrote are kept."""
    return re.sub(f"([\n\t]|\u2068[^{_CODES}]*\u2069)|[{_CODES}]", lambda found: found[1] or " ", text)


def visible(text: str) -> bool:
    """Whether any of it would be drawn: spaces, joiners and marks with nothing to sit on are not."""
    return any(
        letter not in _BLANK_LETTERS and unicodedata.category(letter) not in ("Cc", "Cf", "Zs", "Mn", "Me")
        for letter in text
    )


def read_name(
    text: str, what: str, longest: int = LONGEST_NAME, *, optional: bool = False, stored: bool = False
) -> str:
    """A `stored` name may be invisible: earlier releases took such names, and their saves must open."""
    name = clean(text)
    if name and not stored and not visible(name):
        raise InputError(f"{what} has only invisible characters")
    if not name and not optional:
        raise InputError(f"{what} is missing")
    if len(name) > longest:
        raise InputError(f"{what} can have at most {longest} characters, not {len(name):,}")
    return name


def isolate(name: str) -> str:
    """For a name in running text: one written from right to left would swap places with its neighbours."""
    if name.isascii() or not any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return name
    return f"\u2068{name}\u2069"
