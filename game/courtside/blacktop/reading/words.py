"""Cutting a line into words, without Discord's markup, and with one spelling for each location and mark."""

import re
import unicodedata
from functools import lru_cache
from itertools import chain, pairwise

from courtside.base.text import squash
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Location

_CHUNK = 200
_INVISIBLE = re.compile("\x1b\\[[\\d;]{0,20}m|[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]")
_MARKER = re.compile(
    r"(?:[\s>•◦▪‣·●○–—]|\*\*|\*(?![A-Za-z])|-(?!\d)|\+ (?!\d)|#{1,3}(?=\s)|\(?(?:\d{1,2}|[a-h])\)|\d{1,2}\.(?!\d)"
    r"|\[[xX]\])*+"
)
_NUMBERED = re.compile(r"(?<![Bb]uy)(?<!:) [23bc][.)] ")  # As in "1. shoot 2. paint".
_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum())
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
        return line.encode().translate(None, _PUNCTUATION).decode().lower()
    return _NOT_LETTERS.sub("", line).casefold()


_PAINT, _MID_RIGHT, _DEEP_RIGHT, _DEEP_MID, _DEEP_LEFT, _MID_LEFT = Location
SOMEBODY = "\ue000"
"""Stands for another player's name."""

ACTIONS = {
    word: action
    for action, words in {
        Action.SHOOT: "shoot shoots shooting",
        Action.SWIPE: "swipe swipes swiping swipeing",
        Action.JUMP: "jump jumps jumping",
        Action.ASSIST: "assist assists assisting",
    }.items()
    for word in words.split()
}
_INITIALS = dict(zip(("mr", "dr", "dm", "dl", "ml"), [*Location][1:], strict=True))
PLACES = {squash(place): place for place in Location} | _INITIALS
COUNTS = [*map(str, range(100))]
OTHER = "_"
"""Stands for a word that is in no phrase."""
_TERMS = ("shoot", "swipe", "jump", "assist", "paint")
NEAR_MISSES = {OTHER + term: (ACTIONS | PLACES)[term] for term in _TERMS}
"""These stand for a word that is only like a game word, as "point" is. It is never more than a guess."""
VAGUE = {
    "mid": (_MID_LEFT, _MID_RIGHT, _DEEP_MID),
    "deep": (_DEEP_LEFT, _DEEP_RIGHT, _DEEP_MID),
    "left": (_MID_LEFT, _DEEP_LEFT),
    "right": (_MID_RIGHT, _DEEP_RIGHT),
    "center": (_DEEP_MID, _PAINT),
}
_FAMILIES: dict[Action | Location, str] = {
    Action.SHOOT: "shot, dunk dunks dunking, layup, score",
    Action.SWIPE: "steal steals stealing",
    Action.JUMP: "block blocks blocking, rebound rebounds rebounding",
    Action.ASSIST: "pass passing, screen",
    _PAINT: "basket, hoop, rim, key",
}
SLANG = {
    word: (family.split()[0], meant)
    for meant, families in _FAMILIES.items()
    for family in families.split(",")
    for word in family.split()
}
"""Basketball's own words: the form under which each is settled for a match, and what it most likely means."""

_NOISE = re.compile(
    r"https?://\S+|<(?:t:|@[!&]?|#)\d{1,22}(?::\w)?>|(?<!\S)\S{1,80}\.(?:png|jpe?g|gif|webp|mp4|mov|pdf)\b"
    r"|^```(?:ansi|diff|fix|md|text|txt|ya?ml)$"
    r"|(?<=\w) ?[(\[]\w+(?:/[\w -]{1,12}){1,6}[)\]](?=[ *_]{0,3}:)"  # A template's "Action (Shoot/Jump):".
)
_FILE = re.compile(r"\.[a-z]{2}")
_TOKEN = re.compile(
    r"([^\W\d_]+(?:['’‘`´][^\W\d_]+)?)|((?:(?<!\w)[-−])?\d+(?:[.,:]\d+)*)"
    r"|([❌❎🚫⛔✖✗✘🙅👎🤔❓❔🤷]|:(?:x|no_entry\w*|thinking|thumbsdown|question):|~~)"
    r"|(-{1,3}>|={1,2}>|[>→⇒➡➜➔⟶⮕▶👉]|:arrow_right:)"
    r"|(<a?:\w{1,40}:\d+>|(?<!\w)(?::[a-z_][\w+~-]{1,40}:)+(?!\w)|(?<!\w)[:;]-?[)(dp3](?!\w)|<3|\^\^|!+|\.{2,}"
    r"|[~\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff])"
    r"|([:=])|([-,;/.–—()\[\]&•·\t]|(?<!\|)\|(?!\|))|([^\s*_`|\"“”'‘’«»\\])"
)
_WORD = re.compile(r"[\w'’]+")
_APOSTROPHE = re.compile("['’‘`´](?=.)")
_MARKS = {3: "?", 4: ">", 5: "!", 6: ":", 7: ","}
# It begins with a set of letters, and looks behind only afterwards, since a search for that is quick.
_HALF = r"([mdlrc](?<![^\W_].)(?:(?<=m)id(?:dle)?|(?<=d)eep|(?<=l)eft|(?<=r)ight|(?<=c)ent(?:er|re)|(?<!c)))"
_PLACE = re.compile(rf"{_HALF}(?: ?[-_–—] ?| ){_HALF}(?![^\W_])")
_PAIRS = {pair: squash(place) for initials, place in _INITIALS.items() for pair in (initials, initials[::-1])}
_PAIRS |= {"dc": "deepmid", "cd": "deepmid"}
_SPELLINGS = {"middle": "mid", "midrange": "mid", "centre": "center", "u": "you", "da": "the"}
_SPELLINGS |= {"basketball": "ball", "basketballs": "balls"}
_SPELLINGS |= {"leftmid": "ml", "rightmid": "midright", "lm": "ml", "rm": "mr", "ld": "dl", "md": "dm"}
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_SPELLINGS |= {word: str(number) for number, word in enumerate(_COUNTING.split())} | {SOMEBODY: "somebody"}


def words_of(line: str) -> list[str]:
    """In lower case, without apostrophes. Any separator is `,`, an arrow `>`, and an emoji `!`."""
    line = line.casefold()
    if not _MISSPELT.keys().isdisjoint(_WORD.findall(line)):
        line = _WORD.sub(lambda word: _MISSPELT.get(word[0], word[0]), line)
    if "/" in line or "<" in line or "`" in line or ("." in line and _FILE.search(line)):
        line = _NOISE.sub(" ", line)
    if "left" in line or "right" in line or "mid" in line or "deep" in line or "-" in line:
        line = _PLACE.sub(_one_word, line)
    words = [*chain.from_iterable(map(_words_in, line.split()))]
    if words.count(",") > 1 or words.count("!") > 1:
        return [word for before, word in pairwise(["", *words]) if word != before or word not in (",", "!")]
    return words


@lru_cache(maxsize=8192)
def _words_in(chunk: str) -> tuple[str, ...]:
    if chunk.isalpha() or chunk.isdigit():
        return (_SPELLINGS.get(chunk, chunk),)
    words = (
        _MARKS.get(token.lastindex or 0) or _APOSTROPHE.sub("", token[0]) for token in _TOKEN.finditer(chunk)
    )
    return tuple(_SPELLINGS.get(word, word) for word in words)


def _one_word(halves: re.Match[str]) -> str:
    """As in "mid left", "Left-Mid" and "M-L". The center is Deep-Mid only if it is called deep."""
    return _PAIRS.get(halves[1][0] + halves[2][0], halves[0])


def _shortened(word: str) -> list[str]:
    return [word[:n] + word[n + 1 :] for n in range(len(word)) if len(word) > 3]


def _slips(word: str) -> list[str]:
    """With one letter left out, typed twice, or swapped with the next."""
    doubled = [word[: n + 1] + word[n:] for n in range(len(word))]
    swapped = [word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1)]
    return [*_shortened(word), *doubled, *swapped]


_ENGLISH = (
    "shot hoot soot shoo wipe sipe ump pain pant pint aint let eft dee hooting sooting shooing wiping umping"
    " moe"
)
_LONG_TERMS = ("shooting", "swiping", "jumping", "assisting", "purchase", "middle", "moving")
_MISSPELT = {
    slip: term
    for term in (*_TERMS, *_LONG_TERMS, "left", "right", "deep", "mid", "move")
    for slip in _slips(term)
    if slip not in (term, *_ENGLISH.split())
}
"""Each can be only one game word, and is no word of its own, so it is understood."""
_NEAR = {short: OTHER + term for term in _TERMS for short in (term, *_shortened(term))}


def stand_in(word: str) -> str:
    """What stands for a word that is in no phrase."""
    word = re.sub(r"(.)\1\1+", r"\1\1", word[:20])
    return next((_NEAR[short] for short in (word, *_shortened(word)) if short in _NEAR), OTHER)
