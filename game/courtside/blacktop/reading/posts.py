"""A paste, cut into posts: the messages, typed lines or rows in it, each with what it says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import listed
from courtside.blacktop.reading.claims import Claim, Said
from courtside.blacktop.reading.clauses import Cloud
from courtside.blacktop.reading.inbox import Part
from courtside.blacktop.reading.lexicon import Kind, is_familiar, tokens
from courtside.blacktop.reading.markup import is_quote, letters, plain, unmarked
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.stamps import Stamp
from courtside.blacktop.reading.wording import read_line

_LONGEST_LEAD = 120
_COURTESIES = frozenset(
    {Kind.FILLER, Kind.ARTICLE, Kind.COLON, Kind.STOP, Kind.BREAK, Kind.ROUND, Kind.LABEL, Kind.MOVE}
)


class Raw(NamedTuple):
    """A line of a paste, and the cleaned part of it that is to be read."""

    number: int
    text: str
    words: str
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    said: Said
    letters: str  # Of what was read: without the sender's name or the time.
    whole: str  # The letters of all of it.


@dataclass(frozen=True, slots=True)
class Post:
    line: int
    sender: str
    lines: tuple[Line, ...]
    stamp: Stamp | None = None
    round: int | None = None
    # The name that the post may really be for, or from; the host must say which.
    rival: str | None = None
    is_row: bool = False  # It replaces the whole order.
    is_logged: bool = False  # Chat in a table: it goes by its time, and not by its place.
    is_typed: bool = False  # Its sender's name was typed, and not put there by Discord.
    is_group: bool = False  # It may hold several messages under the time of the first.
    note: str = ""

    @property
    def has_claims(self) -> bool:
        return any(line.said.claims for line in self.lines)

    @property
    def gist(self) -> str:
        """What two copies of it have in common."""
        doubts = ("?" * any(claim.doubt for claim in line.said.claims) for line in self.lines)
        words = (
            line.letters + doubt for line, doubt in zip(self.lines, doubts, strict=True) if line.said.claims
        )
        return " ".join((str(self.round), *words))


def raw_line(number: int, text: str, words: str | None = None) -> Raw:
    words = text if words is None else words
    return Raw(number, text, plain(words), is_quote(words))


@lru_cache(maxsize=4096)
def said_in(words: str, names: Names, writer: int | None, cloud: Cloud | None = None) -> Said:
    signed = re.match(r"\+|-\d", words)  # The sign is no list marker in "+1 ball".
    return read_line(names.masked(words if signed else unmarked(words), writer), cloud)


def read_lines(raws: list[Raw], names: Names, writer: int | None) -> tuple[Line, ...]:
    """What each line of one message says."""
    # A quote is only a way to set out an order if the message adds nothing to it but courtesies.
    answered = any(raw.quoted for raw in raws) and not all(
        raw.quoted or all(word.kind in _COURTESIES for word in tokens(raw.words)) for raw in raws
    )
    lines, lead = [], ""
    for raw in raws:
        cloud = Cloud.QUOTED if raw.quoted and answered else None
        words = f"{lead} {unmarked(raw.words)}" if lead else raw.words
        said = said_in(words, names, writer, cloud)
        lines.append(Line(raw.number, raw.text, said, letters(raw.words), letters(raw.text)))
        lead = unmarked(raw.words) if not said.claims and leads_on(raw.words) else ""
    if len(lines) > 1 and lead.casefold().startswith(("if ", "unless ")):
        lines[-2] = replace(lines[-2], said=said_in(raws[-2].words, names, writer, Cloud.CONDITIONAL))
    return tuple(lines)


def leads_on(words: str) -> bool:
    """Whether a line is only the beginning of the next one: "Buy:", "or", "If Bo is there"."""
    found = tokens(words) if len(words) <= _LONGEST_LEAD else []
    if not found:
        return False
    if found[-1].kind is Kind.COLON:
        return len(found) > 1 and found[-2].kind is not Kind.LABEL and found[-2].kind is not Kind.MOVE
    if found[0].text in ("if", "unless"):
        return found[-1].kind is not Kind.STOP
    return len(found) <= 3 and (found[-1].kind is Kind.OR or found[-1].text in ("dont", "not", "from"))


def message_posts(header: Post, raws: list[Raw], names: Names, single: bool) -> Iterator[Post]:
    """A chat message. A line in it that begins with somebody else's name becomes a post of its own."""
    writer = names.who(header.sender)
    own: list[Raw] = []
    strays: list[Post] = []
    under: str | None = None  # Another player's name, alone on a line above.
    for raw in raws:
        head = names.head(raw.words)
        named = names.who(head.name) if head else None
        rest = raw._replace(words=head.rest.strip()) if head else raw
        if head and named is not None and named == writer and not is_familiar(head.name):
            own.append(rest)
            under = None
        elif head and _speaks_for(raw.words, head.name, named) and said_in(rest.words, names, named).claims:
            lines = read_lines([rest], names, named)
            strays.append(replace(header, line=raw.number, lines=lines, rival=head.name))
        elif under and said_in(raw.words, names, None).claims:
            lines = read_lines([raw], names, names.who(under))
            strays.append(replace(header, line=raw.number, lines=lines, rival=under))
        else:
            own.append(raw)
            if head and named is not None and not rest.words and _speaks_for(raw.words, head.name, named):
                under = head.name
    lines = read_lines(own, names, writer)
    if own or not strays:
        yield from by_round(replace(header, lines=without_rivalry(lines) if single else lines))
    yield from strays


def _speaks_for(words: str, name: str, named: int | None) -> bool:
    if named is None:
        return words.partition(name)[2].lstrip("*_ ").startswith(":")
    return named >= 0 and not (is_familiar(name) and ":" not in words)


def by_round(post: Post) -> Iterator[Post]:
    """The post, cut wherever it turns to another numbered round."""
    lines: list[Line] = []
    for line in post.lines:
        number = line.said.round
        if number not in (None, post.round) and (line.said.claims or is_heading(line.text)):
            if any(earlier.said.claims for earlier in lines):
                yield replace(post, lines=tuple(lines))
                post, lines = replace(post, line=line.number), []
            post = replace(post, round=number)
        lines.append(line)
    yield post if len(lines) == len(post.lines) else replace(post, lines=tuple(lines))


def is_heading(text: str) -> bool:
    """As in "Round 3" and "## R3 orders"."""
    words = [word for word in tokens(plain(text[:_LONGEST_LEAD])) if word.kind is not Kind.BREAK]
    return 0 < len(words) <= 4 and words[0].kind is Kind.ROUND and not any(w.text == "was" for w in words)


def without_rivalry(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Within what is surely one message, a second action or move is no correction unless it says so."""
    if len(lines) == 1:
        return lines
    seen: dict[Part, Claim] = {}
    checked = []
    for line in lines:
        if line.said.corrects or line.said.round is not None:
            seen = {}
        claims = []
        for claim in line.said.claims:
            first = seen.setdefault(claim.part, claim)
            if not claim.doubt and not first.doubt and first.value != claim.value:
                values = (claim.value, first.value)
                doubt = f"one message gives both {listed(str(value).title() for value in values[::-1])}"
                claim = Claim(claim.part, None, doubt, values)
            claims.append(claim)
        checked.append(replace(line, said=replace(line.said, claims=tuple(claims))))
    return tuple(checked)
