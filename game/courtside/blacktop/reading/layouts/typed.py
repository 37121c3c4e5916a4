"""Lines that somebody typed: "Ana: shoot", or a name with the order below it."""

import re
from collections.abc import Iterator

from courtside.blacktop.reading.grammar import follows_on, read_line
from courtside.blacktop.reading.layouts.post import Kind, Line, Post, under, unstruck
from courtside.blacktop.reading.markup import unmarked
from courtside.blacktop.reading.names import Head, Names, is_word
from courtside.blacktop.reading.stamps import read_stamp

_FIELD = re.compile(r"(?i)[\W_]{0,6}(action|move|buy|purchase|balls?|location)(?:ment| to)?[ *_]{0,3}[:=]")
_JOINER = re.compile(r" *[,&+] *(?:and )?| and ")
_TIME = re.compile(r"[ (\[–—-]*(\d\d?:\d\d(?: ?[AaPp][Mm])?)[)\]]?")
_LONGEST_ORDER = 200


def posts(lines: list[Line], names: Names, onto: int | None) -> Iterator[Post]:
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
        is_open = bool(head) and not (said.claims or said.unread or said.standing or said.note)
    if post:
        yield post


def _head(words: str, names: Names, owned: bool, strangers: bool) -> Head | None:
    """With `owned`, a line without a name has an owner: "will shoot" is then theirs, and not Will's."""
    head = names.head(words)
    if head:
        return None if owned and not head.labelled and read_line(unmarked(words)).is_clear else head
    text = unmarked(words).strip("*_` ")
    if not strangers or not read_line(text).unread or follows_on(text):
        return None
    first, _, rest = text.partition(" ")
    if not read_line(text).claims:
        return Head(text, "", False) if len(text) <= 32 and len(text.split()) <= 2 else None
    # The first word may be a name, or "Never", so it stays in the line and makes it a question.
    is_name = first.istitle() and read_line(rest).is_clear and not read_line(first).claims
    return Head(first.rstrip(",-"), text, False) if is_name and not owned else None


def _continues(post: Post, line: Line, onto: int | None) -> bool:
    first, above = post.lines[0].text, post.lines[-1]
    if follows_on(line.words) or above.words.endswith(":") or above.words.startswith(">>>"):
        return True
    if not post.sender:
        idle = not read_line(above.words).claims
        return idle and (not read_line(line.words).claims or (onto is not None and follows_on(above.words)))
    if label := _FIELD.match(line.words):  # A field that was already given begins an order that has no name.
        return all(label[1].casefold() not in earlier.words.casefold() for earlier in post.lines[-3:])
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
