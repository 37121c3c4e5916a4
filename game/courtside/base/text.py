"""Turning users' bytes into text, and small helpers for writing text back."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from courtside.base.errors import InputError

_ENCODINGS = ("utf-8", "windows-1252")
"""Tried in this order, unless a byte-order mark names UTF-16 or UTF-32."""


def decode(data: bytes) -> str:
    """Read a file as editors and spreadsheets save it. Valid UTF-8 is always read as UTF-8."""
    import logging

    from bs4.dammit import UnicodeDammit  # The page fetches it when a file is first opened.

    logging.getLogger("bs4.dammit").disabled = True  # We say ourselves what could not be read.
    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text, known = read.unicode_markup or "", str(read.original_encoding).startswith(("utf-", *_ENCODINGS))
    if text and ("\0" in text or read.contains_replacement_characters or not known):
        raise InputError("this is not a text file that can be read; save it as plain text or CSV, in UTF-8")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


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
