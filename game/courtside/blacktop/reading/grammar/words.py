"""Cutting a line into words, with one spelling for each location and each kind of mark."""

import re
from functools import cache

from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action

_PAINT, _MID_RIGHT, _DEEP_RIGHT, _DEEP_MID, _DEEP_LEFT, _MID_LEFT = Location
SOMEBODY = "\ue000"
"""Stands for another player's name."""

ACTIONS = {
    word: action
    for action, words in {
        Action.SHOOT: "shoot shoots shooting shootin",
        Action.SWIPE: "swipe swipes swiping swipin swipeing",
        Action.JUMP: "jump jumps jumping jumpin",
        Action.ASSIST: "assist assists assisting assistin",
    }.items()
    for word in words.split()
}
PLACES = {
    "paint": _PAINT,
    "ml": _MID_LEFT,
    "mr": _MID_RIGHT,
    "dl": _DEEP_LEFT,
    "dr": _DEEP_RIGHT,
    "dm": _DEEP_MID,
}
TERMS = ("shoot", "swipe", "jump", "assist", "paint")
VAGUE = {
    "mid": (_MID_LEFT, _MID_RIGHT, _DEEP_MID),
    "deep": (_DEEP_LEFT, _DEEP_RIGHT, _DEEP_MID),
    "left": (_MID_LEFT, _DEEP_LEFT),
    "right": (_MID_RIGHT, _DEEP_RIGHT),
    "center": (_DEEP_MID, _PAINT),
}
SLANG: dict[str, tuple[str, Action | Location]] = {
    word: (words.split()[0], meant)
    for meant, families in {
        Action.SHOOT: "shot, dunk dunks dunking, layup, score",
        Action.SWIPE: "steal steals stealing",
        Action.JUMP: "block blocks blocking, rebound rebounds rebounding",
        Action.ASSIST: "pass passing, screen",
        _PAINT: "basket, hoop, rim, key",
    }.items()
    for words in families.split(",")
    for word in words.split()
}
"""Basketball's own words: the form under which each is settled for a match, and what it most likely means."""

_NOISE = re.compile(
    r"https?://\S+|<(?:t:|@[!&]?|#)\d{1,22}(?::\w)?>|(?<!\S)\S{1,80}\.(?:png|jpe?g|gif|webp|mp4|mov|pdf)\b"
    r"|^```(?:ansi|diff|fix|md|text|txt|ya?ml)$"
    r"|(?<=\w) ?[(\[]\w+(?:/[\w -]{1,12}){1,6}[)\]](?=[ *_]{0,3}:)"  # A template's "Action (Shoot/Jump):".
)
_TOKEN = re.compile(
    r"([^\W\d_]+(?:['’‘`´][^\W\d_]+)?)|((?:(?<!\w)[-−])?\d+(?:[.,:]\d+)*)"
    r"|([❌❎🚫⛔✖✗✘🙅👎🤔❓❔🤷]|:(?:x|no_entry\w*|thinking|thumbsdown|question):|~~)"
    r"|(-{1,3}>|={1,2}>|[>→⇒➡➜➔⟶⮕▶👉]|:arrow_right:)"
    r"|(<a?:\w{1,40}:\d+>|(?<!\w)(?::[a-z_][\w+~-]{1,40}:)+(?!\w)|(?<!\w)[:;]-?[)(dp3](?!\w)|<3|\^\^|!+|\.{2,}"
    r"|[~\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff])"
    r"|([:=])|([-,;/.–—()\[\]&•·\t]|(?<!\|)\|(?!\|))|([^\s*_`|\"“”'‘’«»\\])"
)
_MARKS = {3: "?", 4: ">", 5: "!", 6: ":", 7: ","}
_HALVES = r"(mid|middle|deep|left|right|center|centre|[mdlr])"
_PLACE = re.compile(rf"\b(?=[mdlrc]){_HALVES}(?: ?[-_–—] ?| )?{_HALVES}(?![^\W_])")
_SPELLINGS = {
    "middle": "mid",
    "centre": "center",
    "midrange": "mid",
    "basketball": "ball",
    "basketballs": "balls",
}
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLINGS |= {word: str(number) for number, word in enumerate(_COUNTING.split())} | {SOMEBODY: "somebody"}


def words_of(line: str) -> list[str]:
    """In lower case, without apostrophes. Any separator is `,`, an arrow `>`, and an emoji `!`."""
    line = _PLACE.sub(_initials, _NOISE.sub(" ", line.casefold()).replace("_", " "))
    words: list[str] = []
    for token in _TOKEN.finditer(line):
        word = _MARKS.get(token.lastindex or 0) or token[0]
        if not word.isalnum() and token.lastindex == 1:
            word = "".join(filter(str.isalpha, word))
        if word not in ",!" or words[-1:] != [word]:
            words.append(_SPELLINGS.get(word, word))
    return words


def _initials(halves: re.Match[str]) -> str:
    """As in "mid left", "Left-Mid" and "M-L"."""
    pair = "".join(half[0].replace("c", "m") for half in halves.groups())
    if {"center", "centre"} & set(halves.groups()) and "d" not in pair:
        return halves[0]
    return next((initials for initials in (pair, pair[::-1]) if initials in PLACES), halves[0])


def misspelt(word: str) -> str | None:
    """The game word that one slip of the fingers turns into this one."""
    if not 4 <= len(word) <= 7:
        return None
    return next((term for short in _slips(word) if (term := _terms().get(short))), None)


def _slips(word: str) -> list[str]:
    return [word, *(word[:n] + word[n + 1 :] for n in range(len(word)))]


@cache
def _terms() -> dict[str, str]:
    return {short: term for term in TERMS for short in _slips(term)}
