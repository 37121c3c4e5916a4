"""Telling who a name is, and finding one at the head of a line."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import fold
from courtside.blacktop.reading.lexicon import SOMEBODY, Kind, is_familiar, tokens
from courtside.blacktop.reading.markup import unmarked, visible
from courtside.blacktop.reading.results import Contact

HOST = -1
_LONGEST = 80
_MOST_WORDS = 4
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_DECORATION = re.compile(r"#\d{4}$|[(\[{](?!(?:\d+|host|mod|gm)\W)[^()\[\]{}]{0,40}[)\]}],?|['’]s$")
_WRAPPING = ' \t*`|~"“”<>[]()@'
_ENDS = re.compile(r"(?<=[^\s])(?![^\W_])")
_LABEL = re.compile(r"([^:\t]{1,60}?)(?::|\t| [-–—=]+>? | ?→)")
_SEPARATORS = ' \t*_`|~"”:,;=.-–—>→)]'
_HEADING = re.compile(
    "order|submi|answer|plan|pick|choice|lock|confirm|turn|pre|new|me$|team|says|wants|again"
)
_PREFIX = re.compile(
    r"(?i)(?:(?:team \w{1,20}|name|player|from)[ *]{0,3}[:–—-]|(?P<round>(?:round ?|r)\d)\b)[ *:–—-]*"
)
_COLON = re.compile(r":(?!\d\d|[()])")  # Not that of a time or a smile.
_OF_ORDERS = frozenset(
    {Kind.ACTION, Kind.PLACE, Kind.INITIALS, Kind.LABEL, Kind.MOVE, Kind.BUY, Kind.SPEND, Kind.BALL}
    | {Kind.ROUND, Kind.START, Kind.SPOT, Kind.CHANGE}
)
_ASIDE = re.compile(r"\s*[(\[][^()\[\]]{0,40}[)\]]")


class Head(NamedTuple):
    """A name that begins a line, as written, and the rest of the line."""

    name: str
    rest: str


class Names:
    """The players' and the host's names. Get one from `names_of`, so that equal ones share their caches."""

    def __init__(self, players: tuple[Contact, ...], hosts: tuple[str, ...]) -> None:
        own = [(player.name, seat) for seat, player in enumerate(players)]
        others = [(name, seat) for seat, player in enumerate(players) for name in player.usernames]
        self._exact: dict[str, set[int]] = {}
        self._loose: dict[str, set[int]] = {}
        for name, who in (*own, *others, *((name, HOST) for name in hosts)):
            if key := name_key(name):
                self._exact.setdefault(key, set()).add(who)
                self._loose.setdefault(_loose(key) or key, set()).add(who)
        self.head = lru_cache(maxsize=1024)(self._head)
        self._reach = min(_LONGEST, max(map(len, self._exact), default=0) + 12)
        spelled = map(_mention_pattern, sorted(self._exact, key=lambda key: (-len(key), key)))
        self._mention = re.compile(
            rf"(?<!\w)(?:({'|'.join(spelled) or '(?!)'})(?:['’]s|['’]ll)?(?!\w)|@[\w.]+)"
        )

    def who(self, name: str) -> int | None:
        """The seat, or HOST, that a whole name stands for, if it stands for exactly one."""
        if len(name) > 2 * _LONGEST:
            return None
        key = name_key(name)
        found = self._exact.get(key) or self._loose.get(_loose(key)) or self._loose.get(_loose(_bare(key)))
        return next(iter(found)) if found and len(found) == 1 else None

    def resembling(self, name: str) -> list[int]:
        """The seats whose names are most like `name`, likeliest first."""
        key = _loose(name_key(name[:_LONGEST]))
        scores = sorted(
            (-_likeness(key, known), who)
            for known, seats in self._loose.items()
            for who in seats
            if who != HOST
        )
        return list(dict.fromkeys(who for score, who in scores if score < -1))

    def masked(self, text: str, writer: int | None) -> str:
        """`text` with other players' names replaced by SOMEBODY, and the writer's and the host's removed."""

        def mask(match: re.Match[str]) -> str:
            name = match.group().lstrip("@")
            if match[1] is None:
                return match.group() if is_familiar(name) and name != "everyone" else " "
            who = self.who(match[1])
            if who in (writer, HOST):
                return " "
            if not match.group().startswith("@") and is_familiar(name) and holds_terms(name):
                return f"{name} or {SOMEBODY}"  # "Assist Paint", with a player called Paint.
            return f" {SOMEBODY} "

        return self._mention.sub(mask, text.replace(SOMEBODY, " ").casefold())

    def _head(self, line: str) -> Head | None:
        """The name that a cleaned line begins with: a known one, or any that a colon or dash sets apart."""
        text = unmarked(line)
        if (prefix := _PREFIX.match(text)) and not self._is_name(prefix[0].strip(_SEPARATORS)):
            inner = self._plain_head(text[prefix.end() :])  # "Name: Ana", "Team B - Cy: jump".
            if inner and self.who(inner.name) is not None and not is_familiar(inner.name):
                return Head(inner.name, f"{prefix['round'] or ''} {inner.rest}")
        return self._plain_head(line)

    def _plain_head(self, line: str) -> Head | None:
        for text in dict.fromkeys((line, unmarked(line))):
            if (label := _LABEL.match(text)) and self.who(label[1]) is not None:
                aside = "".join(found for found in _ASIDE.findall(label[1]) if holds_terms(found))
                own = self._exact.get(name_key(label[1]))
                return Head(label[1].strip(), ("" if own else aside) + " " + text[label.end() :])
        text = unmarked(line)
        label = _LABEL.match(text)
        for end in reversed([match.start() for match in _ENDS.finditer(text[: self._reach + 1])]):
            if (end == len(text) or not _continues(text[end])) and self._is_name(text[:end]):
                colon = label.end(1) if label and _COLON.match(text, label.end(1)) else 0
                if _stands_alone(text[end:], text[end:colon]):
                    return Head(text[:end], text[end:].lstrip(_SEPARATORS))
                if colon > end:
                    return Head(text[:colon].strip(), text[colon + 1 :])
                break
        if (
            label
            and len(label[1].split()) <= _MOST_WORDS
            and (_is_stranger(label[1]) or _is_odd_label(label[0]))
        ):
            return Head(label[1].strip(_WRAPPING), text[label.end() :])
        return None

    def _is_name(self, text: str) -> bool:
        key = name_key(text)
        found = self._exact.get(key) or self._loose.get(_loose(key))
        return found is not None and len(found) == 1


@lru_cache(maxsize=8)
def names_of(players: tuple[Contact, ...], hosts: tuple[str, ...]) -> Names:
    return Names(players, hosts)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    return fold(visible(name)).removeprefix("@")


def _mention_pattern(key: str) -> str:
    """A name that is also an everyday word is a mention only where the words around it show that."""
    name = re.escape(key)
    if not is_familiar(key):
        return f"@?{name}"
    verbs = "will|should|can|wants|is (?:going|gonna)|shoots|swipes|jumps|assists"
    return rf"(?:@|(?<=assist )|(?<=assisting )){name}|{name}(?= (?:{verbs})\b)"


def leading_stranger(line: str) -> str:
    """The unknown word that begins a line, which may be a name: "Zed" in "Zed shoot paint"."""
    first = re.match(r"[\W_]{0,8}(\w[\w.'’-]{0,40})", unmarked(line))
    return first[1].rstrip("._-") if first and _is_stranger(first[1]) else ""


def _is_stranger(label: str) -> bool:
    words = tokens(label)
    kinds = {word.kind for word in words}
    if re.fullmatch(r"\W*[^\W\d_]{1,2}\d+\W*", label) and Kind.ROUND not in kinds:
        return True  # "P9".
    return Kind.UNKNOWN in kinds and (len(words) == 1 or not holds_terms(label) or "_" in label.strip("_"))


def _is_odd_label(label: str) -> bool:
    """An everyday word before a colon is a name, "Max:" or "Host:", unless orders are headed with it."""
    words = tokens(label)
    everyday = (Kind.FILLER, Kind.NUMBER, Kind.LOOKALIKE, Kind.TYPO, Kind.OTHER, Kind.SELF)
    return (
        len(words) == 2
        and words[1].text == ":"
        and words[0].kind in everyday
        and words[0].text.isalpha()
        and not _HEADING.match(words[0].text)
    )


def holds_terms(text: str) -> bool:
    return any(word.kind in (Kind.ACTION, Kind.PLACE, Kind.INITIALS, Kind.BUY) for word in tokens(text))


def _continues(letter: str) -> bool:
    return letter.isalnum() or unicodedata.category(letter) in ("Mn", "Mc")


@lru_cache(maxsize=4096)
def _loose(key: str) -> str:
    """A name without Latin accents, emoji or the markup around it."""
    if not key.isascii():
        key = _ACCENT.sub("", unicodedata.normalize("NFD", key))
        key = "".join(c for c in key if unicodedata.category(c) not in ("So", "Sk")).replace("’", "'")
    key = key.strip(_WRAPPING)
    if key.startswith("_") and key.endswith("_"):
        key = key.strip(_WRAPPING + "_")
    return " ".join(key.split())


def _bare(key: str) -> str:
    """A name without what Discord or its owner hangs on it: "#1234", "[TAG]", "(she/her)"."""
    return _DECORATION.sub("", key.strip(" *`|~"))


def _likeness(one: str, other: str) -> int:
    pairs = {one[index : index + 2] for index in range(len(one) - 1)}
    shared = sum(other[index : index + 2] in pairs for index in range(len(other) - 1))
    return shared + (one[:1] == other[:1]) + (sorted(one) == sorted(other))


def _stands_alone(rest: str, in_label: str) -> bool:
    """Whether a known name is not just the first part of a longer one: "Sam Smith", "Ana-Maria".

    `in_label` is what follows it before a colon, if there is one.
    """
    rest = re.sub(r"^['’]s\b", " ", rest[:_LONGEST])
    if re.match(r"[_.'’#-]?\d|[_'’][^\W_]", rest):
        return False
    if (added := tokens(in_label)) and not any(w.kind in _OF_ORDERS or _HEADING.match(w.text) for w in added):
        return False
    if not re.match(r" *[^\W_]|[.-][^\W_]", rest):
        return True
    first = next(iter(tokens(rest.lstrip(".-"))), None)
    if first is None or first.kind in (Kind.UNKNOWN, Kind.NUMBER):
        return False
    return len(first.text) > 1 or first.kind is Kind.SELF
