"""Posts, which every format is cut into, and the simplest format: lines typed as "Ana: shoot"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from courtside.blacktop.reading.grammar import Meaning, follows_on, read_line
from courtside.blacktop.reading.names import Head, Names, is_word
from courtside.blacktop.reading.stamps import Stamp, read_stamp
from courtside.blacktop.reading.words import is_plain, unmarked, visible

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
    account: str = ""  # The author's id, where an export has one.
    nickname: str = ""
    said: list[tuple[Line, Meaning]] = field(
        default_factory=list
    )  # What each line says, but the pleasantries.
    is_hosts: bool = False
    is_result: bool = False  # It is the desk's own result of a round.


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
    # What looked like a header may be an order.
    if writer is None and not any(line.words for line in post.lines):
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


_FIELD = re.compile(r"(?i)[\W_]{0,6}(action|move|buy|purchase|balls?|location)(?:ment| to)?[ *_]{0,3}[:=–—-]")
_JOINER = re.compile(r" *[,&+] *(?:and )?| and ")
_TIME = re.compile(r"[ (\[–—-]*(\d\d?:\d\d(?: ?[AaPp][Mm])?)[)\]]?")
_LONGEST_ORDER = 200


def typed_posts(lines: list[Line], names: Names, onto: int | None) -> Iterator[Post]:
    post: Post | None = None
    is_open = False  # Its name stood alone, so the lines below are theirs.
    number: int | None = None
    last_name: str | None = None
    for line in (part for whole in unstruck(lines, names) for part in _parts(whole, names)):
        if not line.words:
            if post and not (is_open and len(post.lines) == 1):
                yield post
                post, is_open = None, False
            continue
        head = _head(line.words, names, is_open or onto is not None, onto is None)
        said = read_line(unmarked(head.rest if head else line.words))
        is_heading = not head and said.round is not None and not said.claims and not said.unread
        if post and not head and (is_open or (not is_heading and _continues(post, line, onto))):
            is_quote = onto is not None and line.words[0] == ">"
            post.lines.append(line._replace(quoted=True) if is_quote else line)
            continue
        if post:
            yield post
        number = said.round if is_heading else number
        post = Post(line.number, head.name if head else "", Kind.TYPED, round=number)
        if head:
            if time := _TIME.match(head.rest):
                post.stamp, head = read_stamp(time[1]), head._replace(rest=head.rest[time.end() :])
            line, last_name = under(line, head), head.name
        elif is_heading:
            last_name = None
        elif onto is None or names.who(last_name or "") not in (None, onto):
            post.rival = last_name
        post.lines.append(line if head or line.words[0] != ">" else line._replace(quoted=True))
        is_open = bool(head) and not (said.claims or said.unread or said.standing or said.corrects)
    if post:
        yield post


def _head(words: str, names: Names, owned: bool, strangers: bool) -> Head | None:
    """With `owned`, a line without a name has an owner: "will shoot" is then theirs, and not Will's."""
    head = names.head(words)
    if head:
        return None if owned and not head.labelled and read_line(unmarked(words)).is_clear else head
    text = unmarked(words).strip("*_` ")
    said, is_short = read_line(text), len(text) <= 32 and len(text.split()) <= 2
    is_name = strangers and is_short and said.unread and not (said.claims or follows_on(text))
    return Head(text, "", False) if is_name else None


def _continues(post: Post, line: Line, onto: int | None) -> bool:
    first, above = post.lines[0].text, post.lines[-1]
    if follows_on(line.words) or above.words.endswith(":") or above.words.startswith(">>>"):
        return True
    if not post.sender:
        idle = not read_line(above.words).claims
        return idle and (not read_line(line.words).claims or (onto is not None and follows_on(above.words)))
    if label := _FIELD.match(line.words):  # A field that was already given begins an order that has no name.
        return all(label[1].casefold() not in earlier.words.casefold() for earlier in post.lines[-3:])
    if line.words[0] in "-•*" and above.words[:2] == line.words[:2]:  # A list that began after the name.
        return True
    return len(line.text) - len(line.text.lstrip()) > len(first) - len(first.lstrip())


def _parts(line: Line, names: Names) -> Iterator[Line]:
    """One line for each order in "Ana: shoot; Bo: jump" and "Cy and Di: jump"."""
    words = line.words
    mentions = [] if names.signed(words) else list(names.mentions(words))
    if len(mentions) < 2:
        yield line
        return
    label, colon, order = unmarked(words).partition(":")
    several = _JOINER.split(label[:_LONGEST_ORDER]) if colon and names.who(label) is None else []
    if len(several) > 1 and all(names.who(name) is not None for name in several):
        yield from (line._replace(words=f"{name}:{order}") for name in several)
        return
    start, after = 0, mentions[0].end()
    labelled = words[after:].lstrip("*_ ").startswith(":")
    for name in mentions[1:]:
        before = words[after : name.start()] if name.start() - after < _LONGEST_ORDER else ""
        # After "Ana:", a name without a colon is only a mention: "Ana: assist, Bo shoots".
        turns = words.startswith(":", name.end()) if labelled else before.rstrip().endswith(tuple(",;/|."))
        turns = turns and (labelled or not is_word(name[0]))
        said = read_line(before if turns and not before.casefold().endswith("assist ") else "")
        if said.claims and not said.unread:
            part = words[start : name.start()].rstrip(" ,;/|")
            yield Line(line.number, part, part)
            start, after = name.start(), name.end()
    yield Line(line.number, words[start:], words[start:]) if start else line
