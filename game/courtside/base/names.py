"""Names and titles as people give them: cleaned on the way in, and isolated on the way out."""

import re
import unicodedata

from courtside.base.errors import InputError

LONGEST_NAME = 32
"""As on Discord."""

# Control characters, halves of characters, and those that would turn the rest of a line around.
_UNPRINTABLE = re.compile(
    "[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def clean(text: str) -> str:
    """One line that is safe in a terminal, a page and a chat message."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def read_name(text: str, what: str, longest: int = LONGEST_NAME, *, optional: bool = False) -> str:
    name = clean(text)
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
