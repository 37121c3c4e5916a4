"""Turning users' bytes into text, and small helpers for writing text back."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from courtside.base.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_MOST_MESS = 0.4  # Less rules out UTF-8 with unusual names. More lets colour codes pass for UTF-16.


def decode(data: bytes) -> str:
    """Read a file as editors and spreadsheets save it: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes  # The page fetches it when a file is first opened.

    # Of the library's candidates UTF-8 comes first: it would rank a name such as "✨Bo✨" below its mojibake.
    candidates = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS)
    match = min(candidates, key=lambda candidate: candidate.encoding != "utf_8", default=None)
    if match is None or "\0" in str(match):
        raise InputError("this is not a text file; save it as plain text or CSV, in UTF-8")
    return str(match).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def fold(text: str) -> str:
    """The form in which two spellings of a name are compared: case, spacing and accents' encoding aside."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


@lru_cache(maxsize=512)
def squash(word: str) -> str:
    """The form in which a game word is compared: `Mid-Left`, `mid left` and `MID_LEFT` are one word."""
    return "".join(filter(str.isalnum, fold(word)))


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if abs(count) == 1 else nouns or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    """`Ana`, `Ana and Bo`, `Ana, Bo and Cy`."""
    words = list(items)
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(message: str) -> str:
    """An error's message as a sentence. A file's name at its start keeps its case."""
    first = message.partition(" ")[0]
    start = message[:1] if "." in first else message[:1].upper()
    return start + message[1:] + ("" if message.endswith((".", "?", "!")) else ".")
