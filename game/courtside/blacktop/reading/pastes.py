"""A paste through the first two stages, less the host's own words. Each is read once."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from courtside.blacktop.reading import layouts
from courtside.blacktop.reading.grammar import Said, read_line, read_message, read_row, words_of
from courtside.blacktop.reading.inbox import Paste
from courtside.blacktop.reading.layouts import Kind, Line, Post
from courtside.blacktop.reading.markup import letters, unmarked
from courtside.blacktop.reading.names import HOST, Names, names_of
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

    @property
    def is_clear(self) -> bool:
        return all(said.is_clear for _, said in self.said if said.claims)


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
    names = names_of(tuple(context.players), tuple(context.hosts))
    posted = _posted_lines(tuple(context.posted))
    onto = paste.onto if paste.onto in range(len(context.players)) else None
    reads: list[Read] = []
    last = paste.text.count("\n") + 1
    for count, post in enumerate(layouts.posts(paste, names, onto), 1):
        if post.lines:
            above = reads[-1] if reads else None
            found = _read_post(post, names, onto, posted, bool(above and above.is_hosts))
            reads += _under(above, found) if above and above.post.sender == post.sender else found
        if not count % 1000:
            yield post.line / last
    if len(_read) >= _KEPT_PASTES:
        _read.clear()
    _read[key] = reads


def _under(above: Read, reads: list[Read]) -> list[Read]:
    """The sender's last message may only lead up to this one: "Round 4", or "Bo sent this:"."""
    words = above.post.lines[-1].words
    if above.is_hosts or above.post.kind in (Kind.TYPED, Kind.ROW) or (heading := read_line(words)).claims:
        return reads
    if not heading.unread and reads[0].post.round is None:
        reads[0].post.round = heading.round
    elif heading.ahead or (heading.unread and words_of(words)[-1:] == [":"]):
        why = "the message above leads up to this, and is not understood"
        said = [(line, each.doubted(why)._replace(ahead=heading.ahead)) for line, each in reads[0].said]
        reads[0] = reads[0]._replace(said=said)
    return reads


def _cache_key(paste: Paste, context: Context) -> tuple[object, ...]:
    return (paste.text, paste.onto, paste.sent, *map(tuple, (context.players, context.hosts, context.posted)))


@lru_cache(maxsize=4)
def _posted_lines(posted: tuple[str, ...]) -> frozenset[str]:
    return frozenset(letters(line) for text in posted for line in text.split("\n")) - {""}


def _masked(line: Line, names: Names, writer: int | None) -> str:
    return names.masked(line.words if line.column else unmarked(line.words), writer)


def _read_post(
    post: Post, names: Names, onto: int | None, posted: frozenset[str], after_hosts: bool
) -> list[Read]:
    writer = names.who(post.sender) if post.sender else onto
    if post.kind is Kind.ROW:
        said = read_row((line.column, _masked(line, names, writer)) for line in post.lines)
        return _by_round(post, post.lines[:1], [said])
    is_headed = post.kind is Kind.TYPED or bool(post.rival)  # What heads it may be no name: "Your order:".
    if len(post.lines) == 1 and writer not in (None, HOST) and not (is_headed or post.lines[0].quoted):
        said = read_line(_masked(post.lines[0], names, writer))
        if said.unread and not (said.claims or said.note):  # Most messages are chatter.
            return [Read(post, [])]
        if not said.claims or said.is_clear:  # Neither can be an echo that matters.
            return _by_round(post, post.lines, [said])
    own, texts, is_result, after_hosts = [], [], False, after_hosts and is_headed
    for line in post.lines:
        spelt = letters(line.text if is_headed else line.words)
        if known := _OWN.fullmatch(spelt):
            is_result = is_result or bool(known["result"])
        # A player may send the host's example of an order word for word.
        after_hosts = bool(known) or (spelt in posted and (after_hosts or not read_line(line.words).is_clear))
        if not after_hosts and writer != HOST:
            own.append(line)
            texts.append((_masked(line, names, writer), line.quoted))
    read = read_message(texts, post.kind is not Kind.GROUP)
    if not own or (writer is None and len(own) < len(post.lines) and not any(said.is_clear for said in read)):
        return [Read(post, [], is_hosts=True, is_result=is_result)]
    return _by_round(post, own, read)


def _by_round(post: Post, lines: list[Line], read: list[Said]) -> list[Read]:
    """The post, cut wherever it turns to another numbered round."""
    parts: list[Read] = []
    kept: list[tuple[Line, Said]] = []
    has_order, start = False, 0
    for index, said in enumerate(read):
        if said.round is not None and said.round != post.round and not said.unread:
            is_footer = post.round is None and index == len(read) - 1 and not said.claims
            if has_order and not is_footer:
                parts.append(Read(replace(post, lines=lines[start:index]), kept, True))
                post, kept, has_order, start = replace(post, line=lines[index].number), [], False, index
            post.round = said.round
        if said.claims or said.standing or said.note:
            kept.append((lines[index], said))
            has_order = has_order or bool(said.claims)
    return [*parts, Read(replace(post, lines=lines[start:]) if start else post, kept, has_order)]
