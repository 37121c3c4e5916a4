"""Taking Discord's markup off text."""

import re
import unicodedata

_CHUNK = 200
_INVISIBLE = re.compile("\x1b\\[[\\d;]{0,20}m|[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_MARKER = re.compile(
    r"(?:[\s>•◦▪‣·●○–—*]|-(?!\d)|\+ (?!\d)|#{1,3}(?=\s)|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}\.(?!\d)|\[[xX]\])*+"
)
_NUMBERED = re.compile(r"(?<![Bb]uy)(?<!:) [23bc][.)] ")  # As in "1. shoot 2. paint".
_MARKS = bytes(code for code in range(128) if not chr(code).isalnum())
_NOT_LETTERS = re.compile(r"https?://\S+|<t:\d+(?::\w)?>|[\W_]+")


def is_plain(text: str) -> bool:
    return text.replace("—", "").isascii() and "\x1b" not in text  # Every header from Discord has the dash.


def visible(line: str) -> str:
    """The line with one spelling for each character, and none that cannot be seen."""
    if is_plain(line):
        return line
    # Normalising sorts a stack of accents in quadratic time, and one character can stand for eighteen.
    if len(line) > _CHUNK:
        return "".join(visible(line[n : n + _CHUNK]) for n in range(0, len(line), _CHUNK))
    wide = unicodedata.normalize("NFKC", line)
    wide = wide if len(wide) <= 3 * len(line) else line
    return wide if wide.isprintable() and "\ufe0f" not in wide else _INVISIBLE.sub("", wide)


def unmarked(line: str) -> str:
    """The line without a list marker, heading mark or quote mark."""
    if (line := line.lstrip())[:2].isalpha():
        return line
    return _MARKER.sub("", _NUMBERED.sub(", ", line) if line.startswith(("1. ", "1) ", "a) ")) else line, 1)


def letters(line: str) -> str:
    """What stays the same when a message is posted, shown and copied again."""
    if line.isascii() and "://" not in line and "<t:" not in line:
        return line.encode().translate(None, _MARKS).decode().lower()
    return _NOT_LETTERS.sub("", line).casefold()
