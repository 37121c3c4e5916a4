"""What every layout gives: posts, each with its sender, its time and its lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.markup import is_plain, unmarked, visible
from courtside.blacktop.reading.names import Head, Names
from courtside.blacktop.reading.stamps import Stamp

_WHOLE = re.compile(r"round \d: [a-z]+, move to [A-Z][\w-]+(?:, buy \d+)?|pre-game: start at [\w-]+")
_MARKED = re.compile("[:~]")
STRUCK = re.compile(r"~~(?=\S)[^~]+~~")


class Kind(Enum):
    TYPED = auto()  # Somebody typed the sender's name.
    GROUP = auto()  # Copied from Discord: it may be several messages under the time of the first.
    MESSAGE = auto()
    LOGGED = auto()  # A message that goes by its time, and not by its place in the paste.
    ROW = auto()  # It replaces the whole order. Its lines are its cells.


class Line(NamedTuple):
    number: int
    text: str
    words: str  # The part of `text` that is to be read.
    quoted: bool = False  # It may not be the sender's own.
    column: str = ""
    whole: bool = False  # It is a whole order, as a seat writes it.


@dataclass(slots=True)
class Post:
    line: int
    sender: str
    kind: Kind
    stamp: Stamp | None = None
    lines: list[Line] = field(default_factory=list)
    rival: str | None = None  # Another name that it may be for, or from. The host must say which.
    round: int | None = None
    edited: Stamp | None = None
    note: str = ""


def numbered(text: str, first: int = 1) -> list[Line]:
    lines = text.split("\n")
    words = map(str.strip, lines if is_plain(text) else map(visible, lines))
    return [*map(Line, count(first), lines, words)]


def unstruck(lines: list[Line], names: Names) -> list[Line]:
    """Without what is ~~struck out~~, which may run over several lines."""
    marked = [line.words for line in lines if "~~" in line.words]
    if not marked or all(names.signed(words) and not words.endswith("~~") for words in marked):
        return lines
    text = "\n".join(line.words for line in lines)
    text = STRUCK.sub(lambda struck: " " + "\n" * struck[0].count("\n"), text)
    return [line._replace(words=words.strip()) for line, words in zip(lines, text.split("\n"), strict=True)]


def under(line: Line, head: Head) -> Line:
    """The line without the name that heads it."""
    is_whole = bool(_WHOLE.fullmatch(head.rest))
    return Line(line.number, line.text, head.rest.strip(), line.quoted, "", is_whole)


def attributed(post: Post, names: Names, onto: int | None = None) -> list[Post]:
    """A chat message. Lines in it that stand under somebody else's name become posts of their own."""
    writer = names.who(post.sender) if post.sender else onto
    if len(post.lines) == 1 and post.lines[0].words[:1].isalpha() and not _MARKED.search(post.lines[0].words):
        return [post]
    if writer is None and not any(line.words for line in post.lines):  # It may be an order, and no header.
        post.lines = [Line(post.line, post.sender, post.sender)]
    own: list[Line] = []
    strays: list[Post] = []
    other: str | None = None
    for line in _quotes(unstruck(post.lines, names), names):
        head = (names.signed(line.words) or names.label(line.words)) if ":" in line.words else None
        if not head and len(line.words) <= names.reach and _is_name(line.words, names):
            head = Head(line.words, "", False)
        named = names.who(head.name) if head else None
        is_answered = head and not head.rest and head.name.startswith("@")  # Nobody pings themselves.
        if line.quoted or not (head or other):
            own.append(line)
        elif head and named is not None and ((named == writer and not is_answered) or named < 0):
            reports_host = named < 0 and bool(head.rest) and "@" not in head.name
            own.append(under(line, head)._replace(quoted=reports_host))
            other = None
        elif head and named is not None and not head.rest.strip():
            other = head.name
        elif head and _speaks_for(head, named):
            stray = under(line._replace(text=line.words), head)
            strays.append(replace(post, line=line.number, lines=[stray], rival=head.name))
        elif other and read_line(line.words).claims:
            strays.append(replace(post, line=line.number, lines=[line], rival=other))
        else:
            own.append(line)
    post.lines = own
    return [post, *strays]


def _speaks_for(head: Head, named: int | None) -> bool:
    said = read_line(head.rest)
    return bool(said.claims) if named is not None else bool(said.given) and len(head.name.split()) <= 2


def _is_name(words: str, names: Names) -> bool:
    """A player may be called Paint, so a name alone on a line counts only where it is no order."""
    return names.who(words) is not None and not read_line(words).claims


def _quotes(lines: Iterable[Line], names: Names) -> Iterator[Line]:
    rest = False
    for line in lines:
        marked = line.words.startswith(">") and not names.signed(line.words)
        rest = rest or (marked and line.words.startswith(">>>"))
        if marked or rest:
            yield line._replace(words=unmarked(line.words), quoted=True)
        elif line.words:
            yield line
