"""Finding the phrases in a line's words. Each word becomes one character, and each kind of phrase a regex."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from courtside.blacktop.reading.grammar.phrases import KINDS, PARTS
from courtside.blacktop.reading.grammar.words import COUNTS, misspelt

_PIECE = re.compile(r"\w+|\S")
_DRAWN_OUT = re.compile(r"(?<=([a-z]))\1\1+$|(?<=y)y$")
# In the order written, so that a choice of words is a range of characters, which compiles much faster.
_PIECES = dict.fromkeys([*COUNTS, *_PIECE.findall(" ".join([*PARTS.values(), *KINDS.values()]))])
_VOCABULARY = [piece for piece in _PIECES if piece not in (*"([|])$", *PARTS, "number")]
_CODES = {word: chr(code) for code, word in enumerate(_VOCABULARY, 0x100)}
_WORDS = {code: word for word, code in _CODES.items()}


class Phrase(NamedTuple):
    kind: str
    words: tuple[str, ...]


class _Pattern(NamedTuple):
    regex: str
    first: str  # The words that it can begin with.
    is_optional: bool = False


@cache
def _pattern(text: str) -> _Pattern:
    if text == "number":
        numbers = "".join(map(code, COUNTS))
        return _Pattern(f"[{numbers[0]}-{numbers[-1]}]", numbers)
    if text in _CODES or text == "$":
        return _Pattern(_CODES.get(text, text), _CODES.get(text, ""))
    return _choices(iter(_PIECE.findall(PARTS.get(text, text))))


def _choices(pieces: Iterator[str], is_optional: bool = False) -> _Pattern:
    """Those up to the closing bracket."""
    regex, first, at_start, may_be_empty = "", "", True, is_optional
    for piece in takewhile(lambda piece: piece not in ")]", pieces):
        if piece == "|":
            regex, at_start, may_be_empty = regex + "|", True, may_be_empty or at_start
            continue
        inner = _choices(pieces, piece == "[") if piece in "([" else _pattern(piece)
        regex, first = regex + inner.regex, first + inner.first * at_start
        at_start = at_start and inner.is_optional
    return _Pattern(f"(?:{regex}{'|' * is_optional})", first, may_be_empty or at_start)


@cache
def _kinds_from(code: str) -> list[tuple[str, re.Pattern[str]]]:
    """Trying every kind at every word would be slow, and so would compiling them all."""
    patterns = {kind: _pattern(text) for kind, text in KINDS.items()}
    return [(kind, re.compile(each.regex)) for kind, each in patterns.items() if code in each.first]


@lru_cache(maxsize=8192)
def code(word: str) -> str:
    """A word may be clipped ("movin"), and a courtesy drawn out ("heyy", "lets gooo")."""
    usual = word + "g" if word.endswith("in") and len(word) > 3 else _DRAWN_OUT.sub("", word[:20])
    return _CODES.get(word) or (usual != "shoot" and _CODES.get(usual)) or _CODES[misspelt(word)]


@lru_cache(maxsize=4096)
def _phrase(kind: str, codes: str) -> Phrase:
    return Phrase(kind, tuple(map(_WORDS.__getitem__, codes)))


def phrases_in(codes: str) -> list[Phrase]:
    """A word that begins no phrase is one of the kind `other`."""
    phrases, at = [], 0
    while at < len(codes):
        kind, end = "other", at + 1
        for name, pattern in _kinds_from(codes[at]):
            if found := pattern.match(codes, at):
                kind, end = name, found.end()
                break
        phrases.append(_phrase(kind, codes[at:end]))
        at = end
    return phrases
