"""Reading one line. It gives an order only if every word is part of a phrase, and otherwise at most a guess."""

import re
from functools import lru_cache

from courtside.blacktop.reading.grammar.matching import Phrase, code, phrases_in
from courtside.blacktop.reading.grammar.meaning import Claim, Said, by_part, meaning, said_by
from courtside.blacktop.reading.grammar.phrases import PARTS
from courtside.blacktop.reading.grammar.sentence import COURTESIES, left_over, understood
from courtside.blacktop.reading.grammar.words import (
    ACTIONS,
    COUNTS,
    HALF,
    MISSPELT,
    OTHER,
    PLACES,
    SLANG,
    VAGUE,
    words_of,
)

_UNITS = ("balls", "garnet", "garnets")
_COMMON = "score pass screen basket hoop rim key stay staying"
_EVERYDAY = {*VAGUE, *_COMMON.split(), *(word for word in MISSPELT if word.startswith(OTHER))}
"""Alone in a sentence, these are no sign of an order."""
_TERMS = "ball move moving action buy buying purchase spend spending clockwise same ditto"
_SIGNS = {*ACTIONS, *PLACES, *SLANG, *MISSPELT, *_UNITS, *_EVERYDAY, *_TERMS.split()}
_BEARING = ("round", "r", "turn", "pregame", "actually", "instead", "change", "wait")
_COUNTS = frozenset(COUNTS)
_LITTLE_WORDS = ("a", "the", "in", "on", "at", "to")


def _any(*words: str) -> str:
    return f"[{''.join(map(code, words))}]"


_UNKNOWN = re.compile(_any(OTHER, HALF))
_NEAR, _WEAK = f"[^{code(OTHER)}]{{0,3}}", _any(*_EVERYDAY)
_HAS_SIGN = re.compile(
    f"{_any(*_SIGNS - _EVERYDAY)}|{_any(*PARTS['GO'].split(' | '), 'start', 'starting', HALF)}{_NEAR}{_WEAK}"
    f"|{_WEAK}.?{_any(HALF, *_EVERYDAY, 'put', 'here')}"
)
_AROUND_SIGNS = re.compile(f"(?:{_NEAR}{_any(*_SIGNS, *_BEARING)})+{_NEAR}")
_CHATTER = Said(unread="this is not understood")
_RETRACTING = """actually instead change changed meant oops wrong nvm nvmd nevermind jk cancel scratch scrap ignore
    disregard delete undo revert retract withdraw original hold"""
_SECOND_THOUGHTS = frozenset(_RETRACTING.split())
_TAKES_BACK = "this may take back or change an order, but names no part of it, so the order stands"
_POINTS_BACK = "this points to another order, and nothing is carried over: ask for it, or enter it by hand"


@lru_cache(maxsize=4096)
def read_line(text: str) -> Said:
    words = words_of(text)
    codes, has_number = "".join(map(code, words)), not _COUNTS.isdisjoint(words)
    if not (unknown := _UNKNOWN.search(codes)):
        said = _read_known(codes, has_number)
    elif _HAS_SIGN.search(codes):
        # Nothing will be taken, so a guess from the words around each sign will do. The same ones often recur.
        phrases = [each for near in _AROUND_SIGNS.findall(codes) for each in _telling(near + code(OTHER))]
        said = _in_doubt(_guess(tuple(phrases), has_number), words[unknown.start()])
    else:
        said = _CHATTER
    if said.claims or said.note or said.round is not None:
        return said
    # A number alone, or after an emoji, counts reactions.
    is_short = 2 <= len(words) <= 3 and "!" not in words
    is_count = said.unread and has_number and (is_short or "not" in words)  # As in "only 1".
    if is_count or said.corrects or not _SECOND_THOUGHTS.isdisjoint(words):
        return said._replace(note=_TAKES_BACK, corrects=True)
    return said


@lru_cache(maxsize=8192)
def _telling(codes: str) -> tuple[Phrase, ...]:
    return tuple(each for each in phrases_in(codes) if each.kind not in COURTESIES and each.kind != "other")


@lru_cache(maxsize=4096)
def _read_known(codes: str, has_number: bool) -> Said:
    phrases = phrases_in(codes)
    if spare := left_over(phrases):
        return _in_doubt(_guess(_telling(codes), has_number), " ".join(spare.words))
    return understood(phrases)


@lru_cache(maxsize=4096)
def _guess(phrases: tuple[Phrase, ...], has_number: bool) -> Said:
    """What the known phrases would say, in a line with words left over."""
    said = said_by(phrases)
    used = [word for each in phrases if meaning(each) for word in each.words if word not in _LITTLE_WORDS]
    if said.standing and all(claim.part != "move" for claim in said.claims):
        said = said._replace(claims=by_part([*said.claims, Claim("move", said.standing)]))
    elif len(used) <= 1 and all(word in _EVERYDAY or (word in _UNITS and not has_number) for word in used):
        points_back = any(each.kind == "same" for each in phrases)
        return _CHATTER._replace(note=_POINTS_BACK * points_back, ahead=said.ahead)
    return said


def _in_doubt(guess: Said, left: str) -> Said:
    if not guess.claims:
        return guess
    why = "this speaks of another player" if left == "somebody" else f"{left[:40]!r} is not understood here"
    return guess.doubted(why, left)
