"""Taking Discord's markup off text."""

import re
import unicodedata

_CHUNK = 200
_INVISIBLE = re.compile(
    "\x1b\\[[\\d;]{0,20}m|[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]"
)
_MARKER = re.compile(
    r"(?:[\s>•◦▪‣·●○–—*]|-(?!\d)|\+ (?!\d)|#{1,3}(?=\s)|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}\.(?!\d)|\[[xX]\])*+"
)
_NUMBERED = re.compile(r"(?<![Bb]uy)(?<!:) [23][.)] ")  # As in "1. shoot 2. paint".
_NOT_LETTERS = re.compile(r"https?://\S+|<t:\d+(?::\w)?>|[\W_]+")


def visible(line: str) -> str:
    """The line with one spelling for each character, and none that cannot be seen."""
    if line.isascii() and "\x1b" not in line:
        return line
    # Normalising sorts a stack of accents in quadratic time, and one character can stand for eighteen.
    wide = "".join(unicodedata.normalize("NFKC", line[n : n + _CHUNK]) for n in range(0, len(line), _CHUNK))
    return _INVISIBLE.sub("", wide if len(wide) <= 3 * len(line) else line)


def unmarked(line: str) -> str:
    """The line without a list marker, heading mark or quote mark."""
    return _MARKER.sub("", _NUMBERED.sub(", ", line) if line.startswith(("1. ", "1) ")) else line, 1)


def letters(line: str) -> str:
    """What stays the same when a message is posted, shown and copied again."""
    return _NOT_LETTERS.sub("", line).casefold()
