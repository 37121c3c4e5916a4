"""Turning users' bytes into text, and small helpers for writing text back."""

import codecs
import unicodedata
from collections.abc import Iterable

from courtside.base.errors import InputError

# UTF-32 first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """Read a file as editors and spreadsheets save it: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise InputError("this is not a text file; save it as plain text or CSV, in UTF-8")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    head = data[:400]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4:
        return ("utf-16-le",) if odd > even else ("utf-16-be",)
    return ("utf-8", "cp1252")


def fold(text: str) -> str:
    """The form in which two spellings of a name are compared: case, spacing and accents' encoding aside."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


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
