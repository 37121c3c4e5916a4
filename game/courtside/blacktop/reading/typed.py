"""Lines that somebody typed: "Ana: shoot", or a name with the order below it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from courtside.blacktop.reading.lexicon import Kind, is_familiar, tokens
from courtside.blacktop.reading.markup import unmarked
from courtside.blacktop.reading.names import Head, Names, holds_terms, leading_stranger
from courtside.blacktop.reading.posts import (
    Post,
    Raw,
    by_round,
    is_heading,
    leads_on,
    read_lines,
    said_in,
    without_rivalry,
)

_FIELD = re.compile(
    r"(?i)[\W_]{0,6}(?:action|move|movement|move to|buy|purchase|balls?|location)[ *_]{0,3}[:=]"
)
_LONGEST_NAME = 32
_LONGEST_ORDER = 200
_MAYBE_SEVERAL = re.compile(r"[,;/|.:] ?[^,;/|.:]")
_TURN = re.compile(r"[,;/|.]++ *+")
# Where line breaks were lost, a name follows the last word of an order.
_TURN_WITH_COLON = re.compile(
    r"(?i)(?:[,;/|.]++ *+|\b(?:paint|left|right|mid|[md][lrm]|shoot|jump|balls?|\d) ++)(?=[^:,;]{1,40}:)"
)
_JOINER = re.compile(r" *[,&+] *(?:and )?| and ")


class _Sheet:
    """Posts in the making. A block is a name and the lines that belong under it."""

    def __init__(self, names: Names, onto: int | None) -> None:
        self.names, self.onto = names, onto
        self.posts: list[Post] = []
        self.round: int | None = None
        self.block: Post | None = None
        self.raws: list[Raw] = []
        self.open = False  # The name stood alone, so whatever follows is theirs.
        self.filled = False
        self.idle = False  # The block is chatter without a name, which is listed as one message.
        self.last_name: str | None = None

    def begin(self, raw: Raw, sender: str, rival: str | None = None) -> None:
        self.close()
        self.block = Post(raw.number, sender, (), round=self.round, rival=rival, is_typed=True)
        self.raws = [raw]

    def close(self) -> None:
        if self.block:
            writer = self.names.who(self.block.sender) if self.block.sender else self.onto
            lines = without_rivalry(read_lines(self.raws, self.names, writer))
            self.posts += by_round(replace(self.block, lines=lines))
        self.block, self.raws = None, []
        self.open = self.filled = self.idle = False

    def add(self, raw: Raw) -> None:
        head = self._head(raw)
        if head:
            rest = head.rest.strip(" \t*_`|~")
            self.begin(raw._replace(words=rest, quoted=False), head.name)
            self.open = _is_bare(rest)
            self.last_name = head.name
        elif is_heading(raw.words) and not (said := said_in(raw.words, self.names, None)).claims:
            if self.open and self.block:
                self.raws.append(raw)
                self.filled = False
            else:
                self.round, self.last_name = said.round, None
                self.begin(raw, "")
        elif self.block and self._continues(raw):
            self.raws.append(raw)
            self.filled, self.idle = True, False
        elif self.idle and said_in(raw.words, self.names, self.onto).is_chatter:
            self.raws.append(raw)
        else:
            last = self.last_name
            own = self.onto is not None and self.names.who(last or "") in (None, self.onto)
            self.begin(raw, "", None if own else last)
            self.idle = said_in(raw.words, self.names, self.onto).is_chatter

    def gap(self) -> None:
        if self.filled or not self.open:
            self.close()

    def _head(self, raw: Raw) -> Head | None:
        head = self.names.head(raw.words)
        awaited = self.open and head and (not self.filled or holds_terms(head.name))
        if head and is_familiar(head.name) and (self.onto is not None or awaited):
            # With a player called Will or Paint, "will shoot" under another name is not theirs.
            return head if raw.words.partition(head.name)[2].lstrip("*_ ").startswith(":") else None
        if head or self.onto is not None:
            return head
        stranger = leading_stranger(raw.words)
        if not stranger:
            return None
        text = unmarked(raw.words)
        if said_in(raw.words, self.names, None).is_chatter:
            short = len(text) <= _LONGEST_NAME and len(text.split()) <= 2
            return Head(text.strip("*_` "), "") if short else None
        rest = text.partition(stranger)[2]
        if self.names.who(stranger) is not None or leading_stranger(rest):
            self.close()  # "Sam Smith shoots" is not Sam's, nor the line of whoever came before.
            return None
        return Head(stranger, rest)

    def _continues(self, raw: Raw) -> bool:
        if self.open or leads_on(self.raws[-1].words) or (self.raws[-1].quoted and self.onto is not None):
            return True
        if self.onto is not None and raw.words.casefold().startswith(("if ", "unless ")):
            return True
        first = self.raws[0].text
        indented = len(raw.text) - len(raw.text.lstrip()) > len(first) - len(first.lstrip())
        if not (self.block and self.block.sender and (indented or _FIELD.match(raw.words))):
            return False
        # A field that was already given begins an order whose name is missing.
        earlier = {c.part for old in self.raws[-3:] for c in said_in(old.words, self.names, None).claims}
        return not any(claim.part in earlier for claim in said_in(raw.words, self.names, None).claims)


def _is_bare(rest: str) -> bool:
    """Whether nothing of note follows a name: "Ana:", "Ana's order (round 3)"."""
    idle = (Kind.ROUND, Kind.COLON, Kind.BREAK, Kind.ARTICLE)
    return len(rest) <= _LONGEST_NAME and all(
        word.kind in idle or word.text in ("s", "order", "orders", "for", "team", "b")
        for word in tokens(rest)
    )


def typed_posts(raws: Iterable[Raw], names: Names, onto: int | None) -> Iterator[Post]:
    sheet = _Sheet(names, onto)
    for raw in raws:
        if not raw.text.strip():
            sheet.gap()
        elif any(map(str.isalnum, raw.words)) or names.who(raw.words) is not None:
            segments = list(_segments(raw.words, names))
            for segment in segments:
                text = raw.text if len(segments) == 1 else segment
                for words in _shared(segment, names):
                    sheet.add(raw._replace(text=text, words=words))
    sheet.close()
    return iter(sheet.posts)


def _segments(line: str, names: Names) -> Iterator[str]:
    """The line, cut where it turns to another name: "Ana: shoot; Bo: jump"."""
    first = names.head(line) if _MAYBE_SEVERAL.search(line) else None
    if first is None:
        yield line
        return
    # After "Ana:", a name without a colon is only a mention: "Ana: assist, Bo shoots".
    colons = line.partition(first.name)[2].lstrip("*_ ").startswith(":")
    start, after_name = 0, line.find(first.name) + len(first.name)
    for turn in (_TURN_WITH_COLON if colons else _TURN).finditer(line, after_name):
        ahead = line[turn.end() : turn.end() + 3 * _LONGEST_NAME]
        head = names.head(ahead)
        if not head or is_familiar(head.name) or turn.end() < after_name:
            continue
        labelled = ahead.partition(head.name)[2].lstrip("*_ ").startswith(":")
        known = names.who(head.name) is not None
        turns = (labelled and (known or " " not in head.name)) or (known and not colons)
        if (
            turns
            and said_in(line[max(after_name, turn.end() - _LONGEST_ORDER) : turn.end()], names, None).claims
        ):
            yield line[start : turn.end()].rstrip(" ,;/|")
            start, after_name = turn.end(), turn.end() + len(head.name)
    yield line[start:]


def _shared(line: str, names: Names) -> list[str]:
    """One line for each name in "Cy and Di: jump"."""
    label, colon, order = unmarked(line).partition(":")
    several = _JOINER.split(label) if colon and len(line) <= _LONGEST_ORDER else []
    if len(several) > 1 and names.who(label) is None and all(names.who(name) is not None for name in several):
        return [f"{name}:{order}" for name in several]
    return [line]
