"""Telling who a name is, and finding one in a line."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from courtside.base.text import fold
from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.results import Contact
from courtside.blacktop.reading.words import SOMEBODY, unmarked, visible, words_of

HOST = -1
_LONGEST = 160
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_DECORATION = re.compile(r"#\d{4}$| \[[^\]]{1,8}\],.*|[(\[{](?!(?:\d+|host|mod|gm)\W)[^()\[\]{}]{0,40}[)\]}]")
_MARKUP = re.compile(r"[\\*`|~]|^[\s\"“<\[(@]+|[\s\"”>\])]+$")
_SIGNED = re.compile(r", (?=(?:[Rr]ound \d|[Pp]re-game): )")
_COLON = re.compile(r":(?!\d\d|[()/])")  # Not the colon of a time, a smiley or a URL.
_ENDS = re.compile(r"(?<=\S)(?![^\W_]|[_.'’#-]?\d|[_'’](?!s\b)[^\W_])")
_FIELD = re.compile(r"(?i)^(?:team \w{1,20}|name|player|from)[ *]{0,3}[:–—-][ *]*")
_ASSISTS = re.compile(r"(?i)assist(?:ing)? $")
_HEADING = re.compile(r"(?i)['’]s\b|\W*(?:order|round|r\d|pre|action|move|start|final|buy)| ?[^\w ]")


class Head(NamedTuple):
    """A name that begins a line, and the rest of the line."""

    name: str
    rest: str
    labelled: bool  # A colon follows it.


class Names:
    """The players' and the host's names. Get one from `names_of`, so that equal ones share their caches."""

    def __init__(self, players: tuple[Contact, ...], hosts: tuple[str, ...]) -> None:
        known = [
            (name, seat) for seat, player in enumerate(players) for name in (player.name, *player.usernames)
        ]
        self._exact: dict[str, set[int]] = {}
        self._loose: dict[str, set[int]] = {}
        for name, who in (*known, *((name, HOST) for name in hosts)):
            if key := name_key(name):
                self._exact.setdefault(key, set()).add(who)
                self._loose.setdefault(_loose(key) or key, set()).add(who)
        self._words = {"@", *(word for key in self._exact for word in words_of(f"{key} {key}'s"))}
        self._is_game_word = any(read_line(key).claims for key in self._exact)
        self.who, self.label = lru_cache(maxsize=4096)(self._who), lru_cache(maxsize=1024)(self._label)
        self.reach = min(_LONGEST, max(map(len, self._exact), default=0) + 8)
        spelt = "|".join(map(re.escape, sorted(self._exact, key=len, reverse=True))) or "(?!)"
        self._mention = re.compile(rf"(?i)(?<!\w)(?:@?({spelt})(?:['’]s)?(?!\w)|(?<!<)@[\w.]+)")

    def _who(self, name: str, decorated: bool = True) -> int | None:
        """The seat, or HOST, that a whole name stands for, if it stands for exactly one."""
        key = name_key(name) if len(name) <= _LONGEST else ""
        found = self._exact.get(key) or self._loose.get(_loose(key))
        if not found and decorated:
            found = self._loose.get(_loose(_DECORATION.sub("", key.strip(" *`|~"))))
        return min(found) if found and len(found) == 1 else None

    def resembling(self, name: str) -> list[int]:
        """The seats whose names are most like `name`, likeliest first."""
        pairs = {*pairwise(f" {_loose(name_key(name[:_LONGEST]))}")}
        scores = ((len(pairs & {*pairwise(f" {known}")}), seats) for known, seats in self._loose.items())
        return [
            who for score, seats in sorted(scores, key=lambda each: -each[0]) if score > 1 for who in seats
        ]

    def masked(self, text: str, writer: int | None) -> str:
        """`text` with other players' names as SOMEBODY, and without those that only address the host."""

        said = read_line(text)
        if not (said.left in self._words or "@" in text or (self._is_game_word and said.claims)):
            return text

        def mask(match: re.Match[str]) -> str:
            name, pinged = match[1] or match[0][1:], match[0].startswith("@")
            if is_word(name) and not (pinged and match[1]):
                assisted = _ASSISTS.search(text, max(0, match.start() - 10), match.start())
                either = f"{name} or " if read_line(name).claims else ""
                return either + SOMEBODY if assisted and match[1] else match[0]
            signs = match.start() == 0 and self.who(name) == writer
            return " " if not match[1] or signs or self.who(name) == HOST else f" {SOMEBODY} "

        return self._mention.sub(mask, text)

    def mentions(self, line: str) -> Iterator[re.Match[str]]:
        return (match for match in self._mention.finditer(line) if match[1])

    def signed(self, line: str) -> Head | None:
        """The head of an order as a seat writes it. Its name may hold anything."""
        for comma in _SIGNED.finditer(line, 0, _LONGEST) if "ound " in line or "ame: " in line else ():
            for name in (line[: comma.start()], unmarked(line[: comma.start()])):
                if self.who(name, False) is not None:
                    return Head(name, line[comma.end() :], True)
        return None

    def _label(self, line: str) -> Head | None:
        """What stands before the first colon, if that is a known name, or short and no heading of an order."""
        colon = _COLON.search(line, 0, _LONGEST)
        if not colon:
            return None
        for name in (line[: colon.start()], unmarked(line[: colon.start()])):
            if self.who(name) is not None:
                asides = [] if self.who(name, False) is not None else _DECORATION.findall(name)
                rest = "".join(aside for aside in asides if not read_line(aside).unread) + line[colon.end() :]
                return Head(name.strip(), rest, True)
        if len(name.split()) > 4 or not (said := read_line(f"{name}:")).unread or said.ahead:
            return None
        stranger = read_line(unmarked(line)).unread
        return Head(_MARKUP.sub("", name), line[colon.end() :], True) if stranger else None

    def head(self, line: str) -> Head | None:
        """The name that a typed line begins with: a known one, or any that a colon sets apart."""
        if signed := self.signed(line):
            return signed
        label = self.label(line)
        if label and self.who(label.name) is not None:
            return label
        for text in dict.fromkeys((line, _FIELD.sub("", unmarked(line)))):
            for end in reversed([match.start() for match in _ENDS.finditer(text[: self.reach + 2])]):
                if end <= self.reach and self.who(text[:end], False) is not None:
                    rest = text[end:]
                    if label and ":" in rest and text.startswith(label.name) and not _is_heading(rest):
                        return label  # "Sam Smith:" is not Sam.
                    return Head(text[:end], re.sub(r"^['’]s\b", "", rest), rest.lstrip("*_ ").startswith(":"))
        return label


@lru_cache(maxsize=8)
def names_of(players: tuple[Contact, ...], hosts: tuple[str, ...]) -> Names:
    return Names(players, hosts)


def is_word(name: str) -> bool:
    """Whether a name could be a word of an order, as Will and Paint could."""
    return not read_line(f"{name} jump").unread


def name_key(name: str) -> str:
    return fold(visible(name)).removeprefix("@")


def _is_heading(rest: str) -> bool:
    """Whether what follows a name, up to a colon, is part of the order: "Ana - Action: shoot"."""
    is_label = _HEADING.match(rest) and not re.match(r"-\w| ?\(\d+\)", rest)
    return bool(is_label) or read_line(rest.partition(":")[0]).is_clear


def _loose(key: str) -> str:
    """A name without Latin accents, emoji or the markup around it."""
    if not key.isascii():
        key = _ACCENT.sub("", unicodedata.normalize("NFD", key)).replace("’", "'")
        key = "".join(letter for letter in key if unicodedata.category(letter) not in ("So", "Sk"))
    key = _MARKUP.sub("", key)
    return " ".join((key.strip("_") if key.startswith("_") and key.endswith("_") else key).split())
