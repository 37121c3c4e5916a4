"""The words that orders are made of, and a line as a list of them."""

import re
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action
from courtside.blacktop.reading import vocabulary

# Stands in a line for the name of a player other than the writer.
SOMEBODY = "\ue000"


class Kind(IntEnum):
    ACTION = auto()
    PLACE = auto()
    INITIALS = auto()  # ML, DR: places, but also "DM me".
    VAGUE = auto()  # "mid" alone.
    TYPO = auto()
    LOOKALIKE = auto()  # A real word that may be meant as an action or a place: "steal", "pain".
    STAY = auto()
    TURN = auto()  # "clockwise".
    NUMBER = auto()
    ROUND = auto()
    MOVE = auto()
    TO = auto()
    AT = auto()
    START = auto()
    SPOT = auto()  # "location".
    LABEL = auto()  # "action".
    BUY = auto()
    SPEND = auto()
    BALL = auto()
    GARNET = auto()
    HAVE = auto()
    NOT = auto()
    NO = auto()
    RETRACT = auto()
    SAME = auto()
    CHANGE = auto()
    OR = auto()
    IF = auto()
    HEDGE = auto()
    ASK = auto()
    OTHER_TIME = auto()
    OTHER = auto()
    SELF = auto()
    AND = auto()
    BREAK = auto()
    STOP = auto()
    COLON = auto()
    ARTICLE = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    # The actions, locations or number that it could mean.
    values: tuple[Action | Location | int, ...] = ()


EDGE = Token(Kind.BREAK, "")

_MID = r"mid(?:dle|[ -]?range)?"
_CENTRE = f"{_MID}|center|centre"
_GAP = r"(?: ?[-_] ?|[ /.]|)"
_PLACES = {
    Location.MID_LEFT: f"{_MID}{_GAP}l(?:eft)?|left{_GAP}{_MID}|m{_GAP}left|l[ -]mid|m[-.]l",
    Location.MID_RIGHT: f"{_MID}{_GAP}r(?:ight)?|right{_GAP}{_MID}|m{_GAP}right|r[ -]mid|m[-.]r",
    Location.DEEP_LEFT: f"deep{_GAP}l(?:eft)?|left{_GAP}deep|d{_GAP}left|l[ -]deep|d[-.]l",
    Location.DEEP_RIGHT: f"deep{_GAP}r(?:ight)?|right{_GAP}deep|d{_GAP}right|r[ -]deep|d[-.]r",
    Location.DEEP_MID: f"deep{_GAP}(?:{_CENTRE}|m)|(?:{_CENTRE}){_GAP}deep|d{_GAP}mid|d[-.]m",
}
_LETTER = r"[^\W\d_]"
_PIECE = re.compile(
    "(?=[mdlrc])(?:"
    + "|".join(f"(?P<{place.name}>(?:{pattern})(?!{_LETTER}))" for place, pattern in _PLACES.items())
    + r")|(?P<round>(?:round|rnd|rd|r)[ #.:]{0,2}(?P<which>[0-9])(?![0-9]|\ balls?|\ garnets?))"
    + r"|(?P<skip>\d{1,2}:\d\d(?: ?[ap]m)?|\d{1,2}(?:st|nd|rd|th|[ap]m)\b|<3|tl;?dr|[:;]-?[()dp](?!\S))"
    + r"|(?P<number>(?:(?<![\w)-])-)?\d++(?:[.,/-]\d++)?)"
    + rf"|n/a|{_LETTER}++|[-=]?>|[→⇒➡➜➔⟶👉]|\.\.\.|(?<!\w)-|-(?!\w)|[{SOMEBODY},;:.!?/|()+&=@\t]"
)
_SPELLING = str.maketrans(
    {"'": None, "’": None, "‘": None, "ʼ": None, "×": "x"} | dict.fromkeys("‐‑‒–—―−", "-")
)
_STYLE = re.compile(r"[*`~]+|\|\|")
_SPACES = re.compile(r" {2,}")
_LONGEST_PHRASE = 4
_LONGEST_NUMBER = 9


@lru_cache(maxsize=1024)
def tokens(text: str) -> tuple[Token, ...]:
    """The tokens of a line that `markup.plain` has cleaned."""
    text = _SPACES.sub(" ", _STYLE.sub(" ", text.casefold().translate(_SPELLING)))
    pieces = [_piece(match) for match in _PIECE.finditer(text) if match.lastgroup != "skip"]
    known, openers = _words(), _phrase_openers()
    found, index = [], 0
    while index < len(pieces):
        token, length = pieces[index], 1
        if token.text in openers:
            for size in range(min(_LONGEST_PHRASE, len(pieces) - index), 1, -1):
                if phrase := known.get(" ".join(piece.text for piece in pieces[index : index + size])):
                    token, length = phrase, size
                    break
        found.append(token)
        index += length
    return tuple(found)


@lru_cache(maxsize=1024)
def is_familiar(text: str) -> bool:
    """Whether every word of `text` is one that orders are written with."""
    if re.search(rf"{_LETTER}\d", text):
        return False  # "P1".
    return all(token.kind is not Kind.UNKNOWN for token in tokens(text))


def _piece(match: re.Match[str]) -> Token:
    group, text = match.lastgroup, match.group()
    if group is None:
        return _word(text)
    if group == "round":
        return Token(Kind.ROUND, text, (int(match["which"]),))
    if group == "number":
        whole = re.sub(r"[.,]00?$", "", text)
        readable = whole.isdecimal() and len(whole) <= _LONGEST_NUMBER
        return Token(Kind.NUMBER, text, (int(whole),) if readable else ())
    return Token(Kind.PLACE, text, (Location[group],))


@lru_cache(maxsize=4096)
def _word(text: str) -> Token:
    if token := _words().get(text):
        return token
    if 3 <= len(text) <= 16:
        near = _near_misses()
        for form in (re.sub(r"(.)\1+", r"\1", text), text, *_shortened(text)):
            for target in near.get(form, ()):
                if _is_slip(text, target.text):
                    return Token(Kind.TYPO, text, target.values)
    return Token(Kind.UNKNOWN, text)


def _shortened(word: str) -> list[str]:
    return [word[:index] + word[index + 1 :] for index in range(len(word))]


def _is_slip(word: str, meant: str) -> bool:
    """One letter lost, added, changed or swapped with the next, or letters held down."""
    if re.sub(r"(.)\1+", r"\1", word) == re.sub(r"(.)\1+", r"\1", meant):
        return True
    if len(word) != len(meant):
        return word in _shortened(meant) or meant in _shortened(word)
    wrong = [index for index, letter in enumerate(word) if letter != meant[index]]
    return len(wrong) == 1 or (len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(word) == sorted(meant))


@cache
def _near_misses() -> dict[str, list[Token]]:
    near: dict[str, list[Token]] = {}
    meanings: list[Action | Location] = [*Action, *Location]
    for value in meanings:
        word = value.lower().replace("-", "")
        for form in (word, re.sub(r"(.)\1+", r"\1", word), *_shortened(word)):
            near.setdefault(form, []).append(Token(Kind.TYPO, word, (value,)))
    return near


@cache
def _words() -> dict[str, Token]:
    known = {SOMEBODY: Token(Kind.OTHER, SOMEBODY)}
    for name, phrases in vocabulary.PLAIN.items():
        known |= {phrase: Token(Kind[name], phrase) for phrase in _entries(phrases)}
    for name, values, phrases in vocabulary.MEANING:
        known |= {phrase: Token(Kind[name], phrase, values) for phrase in _entries(phrases)}
    return known


def _entries(phrases: str) -> list[str]:
    return [phrase.replace("_", " ") for phrase in phrases.split(" ") if phrase]


@cache
def _phrase_openers() -> frozenset[str]:
    return frozenset(phrase.split(" ")[0] for phrase in _words() if " " in phrase)
