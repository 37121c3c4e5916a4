"""From a paste to submissions: its posts, with what each says and whose it is. The desk's own words are left out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from courtside.base.errors import InputError
from courtside.base.fields import shown
from courtside.base.text import decode
from courtside.blacktop.reading import discord
from courtside.blacktop.reading.grammar import Meaning, read_line, read_message, read_row
from courtside.blacktop.reading.inbox import Paste, check_size
from courtside.blacktop.reading.names import HOST, Names, name_key, names_of
from courtside.blacktop.reading.posts import Kind, Line, Post, attributed, numbered
from courtside.blacktop.reading.results import Context, Source, Status
from courtside.blacktop.reading.stamps import DAY, Stamp
from courtside.blacktop.reading.tables import find_table, table_posts
from courtside.blacktop.reading.words import letters, unmarked, words_of

NOBODY = -2
_KEPT_PASTES = 256
_TEAM = re.compile(r"(?i)team\b")
_LONGEST_TEXT = 2000  # The limit of a Discord message.

_PLACE = "(?:paint|(?:mid|deep)(?:left|right|mid))"
# The lines by which Courtside's own messages are known when their text is not, as `letters` leaves them.
# A test holds these to the messages themselves. A result ends a round, so what is above it is old.
_OWN = re.compile(
    rf"(?P<result>youareat{_PLACE}with\d+points?\d+balls?.*|round\dof\dresult|rack\d+balls?|yourorder[a-z]+thento{_PLACE}"
    rf"(?:and\d+balls?bought)?|round\dactions(?:shoot)?swipejumporassist|round\dmoves{_PLACE}clockwiseor{_PLACE})"
    rf"|default(?:no(?:action|move)given|noballtoshoot|novalidpick|stayingisnot|with\d+garnet|{_PLACE}isnot).*"
    rf"|for.{{1,80}}only(?:after)?(?:round\d|thepregameround)|thehostsadjustment.*|houserulechangedafterround.*"
    rf"|thecourtclockwise|{_PLACE}{{7}}|abasketisworth\d.*|firstsendthehostyour.*|thenineachof\drounds.*"
    rf"|reminderstillwaitingon.*|yourpointsearn\d.*|clockwiserunsfromthepaintto{_PLACE}|(?:round\d|pregame)noorderyet"
    r"|shootspendsaball.*|swipetakestheballs.*|jumpblockstheirshots.*|assistmakesateammates.*"
    r"|round\disopen|correctionthisreplaces.*|tokensoflife|deadline[a-z]*\d.{0,60}20\d\d.{0,40}"
)


@dataclass(slots=True, eq=False)
class Submission:
    """A post on its way through the reader. While its status is None, it counts."""

    key: str
    paste: Paste
    post: Post
    lines: list[tuple[Line, Meaning]]
    has_order: bool
    writer: int | None  # A seat, HOST or NOBODY.
    seat: int | None = None  # Whose order it is: the writer's, unless the host says otherwise.
    status: Status | None = None
    time: int | None = None
    rank: tuple[int, ...] = ()
    unproven: bool = False  # Another player could have typed its header.
    held: str = ""  # Why its lines, from the number `held_from` on, count only if the host says so.
    held_from: int = 0
    named: int | None = None  # Another seat, whose order it may be.

    @property
    def first(self) -> Line:
        """The first line that names anything."""
        return next((line for line, said in self.lines if said.claims or said.standing), self.post.lines[0])

    @property
    def sender_key(self) -> str:
        """The decision that says whose it is. A Discord name is settled once; a typed one, line by line."""
        post = self.post
        lasts = post.sender and post.rival is None and post.kind not in (Kind.TYPED, Kind.ROW)
        return f"name:{name_key(post.sender)}" if lasts else f"{self.key}:who"

    def source(self, line: Line) -> Source:
        return Source(self.paste.id, line.number, excerpt(line.text))


def excerpt(text: str) -> str:
    return text.strip() if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"


def text_of(data: bytes) -> str:
    """The text of a file, in any common encoding. Its first MOST_BYTES + 1 bytes are enough to refuse it."""
    # HTML is named as the cause before the size is, since its styles make it large.
    _refuse_web_page(data[:100].decode("ascii", "ignore"))
    check_size(len(data))
    return checked(decode(data))


def checked(text: str) -> str:
    """New text, unless it is in a format that is not read. A match that was saved with such text still opens."""
    _refuse_web_page(text)
    check_size(len(text))
    if re.match(r'\s*\{\s*"', text) and discord.json_messages(text) is None:
        raise InputError("this is JSON, but not a whole export from DiscordChatExporter; export it again")
    return text


def _refuse_web_page(text: str) -> None:
    if re.match(r"(?i)\s*<(?:!doctype html|html)", text[:100]):
        raise InputError("this is a web page; in DiscordChatExporter, choose TXT, CSV or JSON, not HTML")


def _posts(paste: Paste, names: Names, onto: int | None) -> Iterable[Post]:
    text = paste.text
    if paste.sent is not None:
        stamp = Stamp("", paste.sent // DAY, offset=0, clock=paste.sent % DAY, precision=1)
        return attributed(Post(1, "", Kind.LOGGED, stamp, numbered(text)), names, onto)
    if (messages := discord.json_messages(text)) is not None:
        return discord.json_posts(text, messages, names)
    if table := find_table(text, names, onto):
        return table_posts(text, table, names, onto)
    layout = discord.export_posts if "[" in text or "==" in text else discord.copied_posts
    return layout(numbered(text), names, onto)


_read_pastes: dict[tuple[object, ...], list[Post]] = {}


def _cache_key(paste: Paste, context: Context) -> tuple[object, ...]:
    return (paste.text, paste.onto, paste.sent, *map(tuple, (context.players, context.hosts, context.posted)))


def reading_through(paste: Paste, context: Context) -> Iterator[float]:
    """Read a paste's words, which is the slow part and is done once. Now and then, yield the share done."""
    key = _cache_key(paste, context)
    if key in _read_pastes:
        return
    names = names_of(tuple(context.players), tuple(context.hosts))
    posted = _posted_lines(tuple(context.posted))
    onto = paste.onto if paste.onto in range(len(context.players)) else None
    posts: list[Post] = []
    last = paste.text.count("\n") + 1
    for count, post in enumerate(_posts(paste, names, onto), 1):
        if post.lines:
            found = _read_post(post, names, onto, posted, bool(posts and posts[-1].is_hosts))
            if posts and posts[-1].sender == post.sender:
                _lead_up(posts[-1], found[0])
            posts += found
        if not count % 1000:
            yield post.line / last
    if len(_read_pastes) >= _KEPT_PASTES:
        _read_pastes.clear()
    _read_pastes[key] = posts


def _lead_up(above: Post, post: Post) -> None:
    """The sender's last message may only lead up to this one: "Round 4", or "Bo sent this:"."""
    words = above.lines[-1].words
    if above.is_hosts or above.kind in (Kind.TYPED, Kind.ROW) or (heading := read_line(words)).claims:
        return
    if not heading.unread and post.round is None:
        post.round = heading.round
    elif heading.ahead or (heading.unread and words_of(words)[-1:] == [":"]):
        why = "the message above leads up to this, and is not understood"
        post.said = [
            (n, said.doubted(why)._replace(ahead=heading.ahead, hedged=True)) for n, said in post.said
        ]


@lru_cache(maxsize=4)
def _posted_lines(posted: tuple[str, ...]) -> frozenset[str]:
    return frozenset(letters(line) for text in posted for line in text.split("\n")) - {""}


def _read_post(post: Post, names: Names, onto: int | None, posted: Set[str], after_hosts: bool) -> list[Post]:
    writer, lines = names.who(post.sender) if post.sender else onto, post.lines
    if post.kind is Kind.ROW:
        row = read_row([(line.column, names.masked(line.words, writer)) for line in lines])
        post.said = [(lines[0], said) for said in row]
        post.round = post.round if row[0].round is None else row[0].round
        return [post]
    if post.kind is Kind.TYPED or writer in (None, HOST):
        lines = [*_without_the_desks(post, posted, after_hosts and post.kind is Kind.TYPED)]
    texts = [(names.masked(unmarked(line.words), writer), line.quoted) for line in lines if writer != HOST]
    read = read_message(texts, post.kind is not Kind.GROUP)
    # Under a webhook's name, one known line shows whose the rest are.
    is_webhook = writer is None and len(lines) < len(post.lines) and not any(said.is_clear for said in read)
    post.is_hosts = not read or is_webhook
    post.is_result &= post.is_hosts
    return [post] if post.is_hosts else _by_round(post, lines, read)


def _without_the_desks(post: Post, posted: Set[str], after_hosts: bool) -> Iterator[Line]:
    """The lines that are not from the desk's own messages."""
    for line in post.lines:
        # What heads a line may be no name: "Your order:".
        spelt = letters(line.text if post.kind is Kind.TYPED or post.rival else line.words)
        known = _OWN.fullmatch(spelt)
        post.is_result |= bool(known and known["result"])
        # A player may send the host's example of an order word for word.
        is_posted = spelt in posted and (after_hosts or not read_line(line.words).is_clear)
        after_hosts = bool(known or is_posted or (after_hosts and not spelt and "://" in line.text))
        if not after_hosts:
            yield line


def _by_round(post: Post, lines: list[Line], read: list[Meaning]) -> list[Post]:
    """The post, cut wherever it turns to another numbered round."""
    parts, has_order, start, post.said = [post], False, 0, []
    for index, said in enumerate(read):
        if said.round is not None and said.round != post.round and not said.unread:
            is_footer = post.round is None and index == len(read) - 1 and not said.claims
            if has_order and not is_footer:
                post.lines, has_order, start = lines[start:index], False, index
                parts.append(post := replace(post, line=lines[index].number, said=[]))
            post.round = said.round
        if said.claims or said.standing or said.unread:
            post.said.append((lines[index], said))
            has_order = has_order or bool(said.claims)
    post.lines = lines[start:] if start else post.lines
    return parts


def submissions_of(paste: Paste, context: Context, decisions: Mapping[str, str]) -> list[Submission]:
    for _ in reading_through(paste, context):
        pass
    names, seats = names_of(tuple(context.players), tuple(context.hosts)), range(len(context.players))
    onto = paste.onto if paste.onto in seats else None
    answers = {str(who): who for who in (NOBODY, HOST, *seats)}
    owned = (re.fullmatch(rf"{paste.id}:(\d{{1,9}})\.1:who", key) for key in decisions)
    found: list[Submission] = []
    on_line: dict[int, int] = {}
    for post in _apart(_read_pastes[_cache_key(paste, context)], {int(key[1]) for key in owned if key}):
        on_line[post.line] = place = on_line.get(post.line, 0) + 1
        writer = names.who(post.sender) if post.sender else onto
        if writer is None and post.sender and decisions:
            writer = answers.get(decisions.get(f"name:{name_key(post.sender)}", ""))
        has_order = any(said.claims for _, said in post.said)
        each = Submission(f"{paste.id}:{post.line}.{place}", paste, post, post.said, has_order, writer)
        who = answers.get(decisions.get(f"{each.key}:who", ""))
        if who is None:
            who = _owner(each, found[-1] if found else None, names, onto)
        each.seat = who if who in seats else None
        each.status = (
            Status.HOST if post.is_hosts or who == HOST else Status.DROPPED if who == NOBODY else None
        )
        found.append(each)
    _mark_unproven(found, onto)
    return found


def _apart(posts: list[Post], numbers: set[int]) -> Iterator[Post]:
    """In an older save, the host may have named the owner of one line. That line is a message of its own."""
    for post in posts:
        own = [pair for pair in post.said if post.line != pair[0].number in numbers] if numbers else []
        yield replace(post, said=[pair for pair in post.said if pair not in own]) if own else post
        for line, said in own:
            yield replace(post, line=line.number, lines=[line], said=[(line, said)], rival="")


def _owner(each: Submission, above: Submission | None, names: Names, onto: int | None) -> int | None:
    """Whose question or order it is. Words under another name are held, and never count for that player."""
    post, writer = each.post, each.writer
    if writer in (HOST, NOBODY):
        return writer
    if onto is not None and writer != onto and (writer is not None or post.kind is Kind.TYPED):
        if not each.has_order and post.kind is not Kind.TYPED:
            return None
        each.held, each.named = f"this was pasted onto this player, but names {shown(post.sender)}", writer
        return onto
    if post.rival is not None:
        if post.kind is Kind.ROW or (post.kind is Kind.TYPED and each.has_order):
            return None
        if writer is not None:
            each.held = f"this names {shown(post.rival)}: whose order is it?"
            each.named = names.who(post.rival)
    is_loose = (
        writer is None and post.kind is Kind.TYPED and not (each.has_order or ":" in post.lines[0].text)
    )
    if is_loose and above and above.post.lines[-1].number == post.line - 1 and not _TEAM.match(post.sender):
        return above.seat  # As "sike" is, straight below "Ana: shoot, paint".
    return writer


def _mark_unproven(found: list[Submission], onto: int | None) -> None:
    """In a copy or a TXT export, any of several players can type another's header into their own message."""
    headed = [each for each in found if each.post.kind in (Kind.GROUP, Kind.MESSAGE)]
    players = {each.seat for each in found} | {each.writer for each in headed} | {onto}
    is_shared = bool(headed) and len(players - {None, HOST, NOBODY}) > 1
    # Two accounts, or two spellings of a name, may be two people.
    authors = {(each.seat, each.post.sender.casefold()) for each in headed}
    authors |= {(each.seat, each.post.account) for each in found}
    accounts = Counter(seat for seat, author in authors if author)
    for each in found:
        each.unproven = (is_shared and each.post.kind is not Kind.ROW) or accounts[each.seat] > 1
