"""Finding the phrases in a line's words. Each word becomes one character, and each kind of phrase a regex."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from courtside.blacktop.reading.grammar.phrases import KINDS, PARTS
from courtside.blacktop.reading.grammar.words import misspelt

_SYNTAX = {"(": "(?:", "[": "(?:", "]": ")?", ")": ")", "|": "|", "$": "$"}
_FIRST_CODE = 0x100
_COUNTS = 100


class Phrase(NamedTuple):
    kind: str
    words: tuple[str, ...]


@cache
def _pieces(pattern: str) -> list[str]:
    return re.findall(r"\w+|\S", pattern)


@cache
def _vocabulary() -> list[str]:
    pieces = {piece for pattern in (*KINDS.values(), *PARTS.values()) for piece in _pieces(pattern)}
    return [*map(str, range(_COUNTS)), *sorted(w for w in pieces - {*_SYNTAX, "number"} if not w.isdigit())]


@cache
def _codes() -> dict[str, str]:
    return {word: chr(_FIRST_CODE + number) for number, word in enumerate(_vocabulary())}


@cache
def _regex(piece: str) -> str:
    if piece in PARTS:
        choices = [*map(_regex, _pieces(PARTS[piece]))]
        is_words = {*choices[1::2]} == {"|"} and all(len(choice) == 1 for choice in choices)
        return f"[{''.join(choices[::2])}]" if is_words else f"(?:{''.join(choices)})"
    if piece == "number":
        return f"[{chr(_FIRST_CODE)}-{chr(_FIRST_CODE + _COUNTS - 1)}]"
    return _SYNTAX.get(piece) or _codes()[piece]


def _first_words(pieces: Iterator[str]) -> tuple[set[str], bool]:
    """The words with which the choices up to a closing bracket can begin, and whether they can be empty."""
    first, can_be_empty, is_open = set[str](), False, True
    for piece in takewhile(lambda piece: piece not in ")]", pieces):
        if piece == "|":
            can_be_empty, is_open = can_be_empty or is_open, True
            continue
        nested = (
            pieces if piece in "([" else iter(_pieces(PARTS[piece])) if is_open and piece in PARTS else None
        )
        words, optional = _first_words(nested) if nested else ({piece}, False)
        if is_open:
            first, is_open = first | words, optional or piece == "["
    return first, can_be_empty or is_open


@cache
def _beginnings(kind: str) -> str:
    words, _ = _first_words(iter(_pieces(KINDS[kind])))
    return "".join(encoded([*map(str, range(_COUNTS))] if word == "number" else [word]) for word in words)


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile("".join(map(_regex, _pieces(KINDS[kind]))))


@cache
def _kinds_from(code: str) -> list[tuple[str, re.Pattern[str]]]:
    """Those that can begin with a word. Most are never needed, and compiling them all would hold up the page."""
    return [(kind, _pattern(kind)) for kind in KINDS if code in _beginnings(kind)]


@lru_cache(maxsize=8192)
def _code(word: str) -> str:
    return _codes().get(word) or _codes()[misspelt(word)]


def encoded(words: list[str]) -> str:
    return "".join(map(_code, words))


@lru_cache(maxsize=4096)
def _phrase(kind: str, codes: str) -> Phrase:
    return Phrase(kind, tuple(_vocabulary()[ord(code) - _FIRST_CODE] for code in codes))


def phrases_in(codes: str) -> list[Phrase]:
    """A word that begins no phrase is one of the kind `other`."""
    phrases, at, end = [], 0, len(codes)
    while at < end:
        kind, upto = "other", at + 1
        for name, pattern in _kinds_from(codes[at]):
            if found := pattern.match(codes, at):
                kind, upto = name, found.end()
                break
        phrases.append(_phrase(kind, codes[at:upto]))
        at = upto
    return phrases
