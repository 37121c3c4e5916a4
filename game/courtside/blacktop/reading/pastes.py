"""A paste through the first two stages, less the host's own words. Each is read once."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from courtside.blacktop.reading import layouts
from courtside.blacktop.reading.grammar import Said, read_line, read_message, read_row
from courtside.blacktop.reading.inbox import Paste
from courtside.blacktop.reading.layouts import Kind, Line, Post
from courtside.blacktop.reading.markup import letters, unmarked
from courtside.blacktop.reading.names import HOST, names_of
from courtside.blacktop.reading.results import Context

_KEPT_PASTES = 256

_PLACE = "(?:paint|(?:mid|deep)(?:left|right|mid))"
# The lines of Courtside's own messages that hold game words, as `letters` leaves them. A test holds these
# to the messages themselves. A result ends a round, so what is above it is old.
_OWN = re.compile(
    rf"(?P<result>youareat{_PLACE}with\d+points?\d+balls?.*|round\dof\dresult|rack\d+balls?|yourorder[a-z]+thento{_PLACE}"
    rf"(?:and\d+balls?bought)?|round\dactions(?:shoot)?swipejumporassist|round\dmoves{_PLACE}clockwiseor{_PLACE})"
    rf"|default(?:no(?:action|move)given|noballtoshoot|novalidpick|stayingisnot|with\d+garnet|{_PLACE}isnot).*"
    rf"|for.{{1,80}}only(?:after)?(?:round\d|thepregameround)|thehostsadjustment.*|houserulechangedafterround.*"
    rf"|thecourtclockwise|{_PLACE}{{7}}|abasketisworth\d.*|firstsendthehostyour.*|thenineachof\drounds.*"
    rf"|reminderstillwaitingon.*|yourpointsearn\d.*|clockwiserunsfromthepaintto{_PLACE}|(?:round\d|pregame)noorderyet"
    r"|shootspendsaball.*|swipetakestheballs.*|jumpblockstheirshots.*|assistmakesateammates.*"
)


class Read(NamedTuple):
    """A post as the grammar has read it. `said` holds the lines that bear on an order."""

    post: Post
    said: list[tuple[Line, Said]]
    has_order: bool = False
    is_hosts: bool = False
    is_result: bool = False


_read: dict[tuple[object, ...], list[Read]] = {}


def read_paste(paste: Paste, context: Context) -> list[Read]:
    for _ in reading_through(paste, context):
        pass
    return _read[_cache_key(paste, context)]


def reading_through(paste: Paste, context: Context) -> Iterator[float]:
    """Do the work of `read_paste`, and now and then yield the share that is done."""
    key = _cache_key(paste, context)
    if key in _read:
        return
    names, posted = (
        names_of(tuple(context.players), tuple(context.hosts)),
        _posted_lines(tuple(context.posted)),
    )
    onto = paste.onto if paste.onto in range(len(context.players)) else None
    reads: list[Read] = []
    last, after_hosts = paste.text.count("\n") + 1, False
    for count, post in enumerate(layouts.posts(paste, names, onto), 1):
        writer = names.who(post.sender) if post.sender else onto
        if post.kind is Kind.ROW:
            said = read_row((line.column, names.masked(line.words, writer)) for line in post.lines)
            reads += _by_round(post, [(post.lines[0], said)])
        elif post.lines:
            own, is_result = _without_hosts(
                post.lines, posted, post.kind is Kind.TYPED or bool(post.rival), after_hosts
            )
            after_hosts = not own
            lines = [
                (line.words if line.whole else names.masked(unmarked(line.words), writer), line.quoted)
                for line in own
            ]
            read = list(zip(own, read_message(lines, post.kind is not Kind.GROUP), strict=True))
            if writer == HOST or (
                len(own) < len(post.lines)
                and (not own or (writer is None and not any(s.is_clear for _, s in read)))
            ):
                reads.append(Read(post, [], is_hosts=True, is_result=is_result))
            else:
                reads += _by_round(post, read)
        if not count % 1000:
            yield post.line / last
    if len(_read) >= _KEPT_PASTES:
        _read.clear()
    _read[key] = reads


def _cache_key(paste: Paste, context: Context) -> tuple[object, ...]:
    return (paste.text, paste.onto, paste.sent, *map(tuple, (context.players, context.hosts, context.posted)))


@lru_cache(maxsize=4)
def _posted_lines(posted: tuple[str, ...]) -> frozenset[str]:
    return frozenset(letters(line) for text in posted for line in text.split("\n")) - {""}


def _without_hosts(
    lines: list[Line], posted: frozenset[str], typed: bool, after_hosts: bool
) -> tuple[list[Line], bool]:
    """The lines that are not from the host's messages, and whether one of the others is from a result."""
    own, is_result, after_hosts = [], False, after_hosts and typed
    for line in lines:
        spelt = letters(
            line.text if typed else line.words
        )  # A typed line's head may be no name: "Your order:".
        known = _OWN.fullmatch(spelt)
        # A player may send the host's example of an order word for word.
        after_hosts = bool(known) or (spelt in posted and (after_hosts or not read_line(line.words).is_clear))
        is_result = is_result or bool(known and known["result"])
        if not after_hosts:
            own.append(line)
    return own, is_result


def _by_round(post: Post, lines: list[tuple[Line, Said]]) -> Iterator[Read]:
    """The post, cut wherever it turns to another numbered round."""
    kept: list[tuple[Line, Said]] = []
    has_order, start = False, 0
    for index, (line, said) in enumerate(lines):
        if said.round not in (None, post.round) and (said.has_order or not said.unread):
            if has_order:
                yield Read(replace(post, lines=[each for each, _ in lines[start:index]]), kept, True)
                post, kept, has_order, start = replace(post, line=line.number), [], False, index
            post = replace(post, round=said.round)
        if said.has_order or said.standing or said.note:
            kept.append((line, said))
            has_order = has_order or said.has_order
    yield Read(replace(post, lines=[each for each, _ in lines[start:]]) if start else post, kept, has_order)
