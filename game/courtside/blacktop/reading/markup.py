"""Taking Discord's markup and furniture off a line."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby, islice

_LONG, _TALLEST = 200, 10

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")  # Discord shows these in an ansi code block.
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_CROSS = re.compile(r"[❌❎🚫⛔✖✗✘🙅]|(?<!\S):(?:x|no_entry|no_entry_sign):")
_NOISE = re.compile(
    r"~~[^~]{1,500}~~"  # Struck out.
    r"|https?://\S+"
    r"|<(?:a?:\w{1,40}:|t:|@[!&]?|#)\d{1,22}(?::\w)?>"
    r"|(?<![\w:])(?::[a-z_][\w+~-]{1,40}:)+(?!\w)"  # Emoji, as a copy spells them.
    r"|\((?:edited|bearbeitet|modifié|editado|modificato|bewerkt|изменено)\)(?:\w{3,6}day, .*)?"
    r"|(?<!\S)\S{1,80}\.(?:png|jpe?g|gif|webp|mp4|mov|pdf|txt|csv)\b"
    r"|^```[a-z]{2,10}$(?<!shoot)(?<!swipe)(?<!jump)(?<!assist)(?<!paint)",
    re.IGNORECASE,
)
_MARKER = re.compile(
    r"(?:[\s>•◦▪‣·●○–—*+-]|#{1,3}(?=\s)|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}\.(?!\d)|\[[ xX]?\])*+"
)


def visible(line: str) -> str:
    """The line with one spelling for each character, and none that cannot be seen."""
    if "\x1b" in line:
        line = _COLOUR.sub("", line)
    if line.isascii():
        return line
    if len(line) > _LONG:
        line = _unstacked(line)
    # One character can stand for eighteen, so compatibility forms are capped to keep the work in bounds.
    wide = unicodedata.normalize("NFKC", line)
    return _INVISIBLE.sub("", wide if len(wide) <= 3 * len(line) else line)


def _unstacked(line: str) -> str:
    """Normalising sorts the accents on a letter in quadratic time, so a tall stack of them is cut short."""
    runs = groupby(line, key=lambda letter: unicodedata.category(letter) in ("Mn", "Mc", "Lm"))
    return "".join("".join(islice(run, _TALLEST) if marks else run) for marks, run in runs)


@lru_cache(maxsize=1024)
def plain(line: str) -> str:
    """The words of a line: no links, attachments, emoji codes or struck-out text."""
    return _NOISE.sub(" ", _CROSS.sub(" no ", _ESCAPE.sub("", visible(line)))).strip()


def unmarked(line: str) -> str:
    """The line without a list marker, heading mark or quote mark."""
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


def is_quote(line: str) -> bool:
    return line.lstrip().startswith(("> ", ">>> "))


@lru_cache(maxsize=1024)
def letters(line: str) -> str:
    """What stays the same when a message is posted, shown and copied again."""
    return "".join(filter(str.isalnum, unmarked(plain(line)).casefold()))
