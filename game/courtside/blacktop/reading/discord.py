"""Chat as it is copied from Discord, cozy or compact, and as DiscordChatExporter writes it in TXT and JSON."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.posts import Kind, Line, Post, attributed, numbered, typed_posts
from courtside.blacktop.reading.stamps import DAY, Stamp, read_stamp
from courtside.blacktop.reading.words import letters

_TAG = r"(?:✓ ?|Verified ?)?(?:APP|BOT|OP|SERVER|SYSTEM|Original Poster|New Member)"
# A role icon's description is glued to the name, in the host's language: "AnaIcône de rôle, Joueurs".
_ICON = (
    r"(?:(?i:role icon)|R[a-zà-ÿ]{2,7}[ -]?(?i:i[ck]on|symbol|pictogram|simge|kuvake)\w{0,2}"
    r"|[IÍ][ck][oô]n[\w' ]{0,9}(?:r[oô]l|ruol|carg)\w?|(?:Значок|Иконка) рол\w"
    r"|ロールアイコン|역할 아이콘|身[份分][组組]?[图圖][标示])[,、:] ?.*"
)
BADGE = re.compile(rf"{_TAG}|\[[^\]]{{1,8}}\],.*|{_ICON}|Server Tag:.*|I'm new here, say hi!|")
_BADGES = re.compile(rf"^{_TAG}(?: |(?=[A-Z][a-z]))|(?:{_ICON}|Server Tag:.*|(?:(?<=[a-z\d])| ){_TAG})$")
_REACH = 12  # The lines above a header that can belong to it.


@lru_cache(maxsize=1024)
def without_badges(name: str, names: Names) -> str:
    is_known = names.who(name) is not None
    return (name if is_known else _BADGES.sub("", name.strip()).strip(" ,") or name).strip()


def _filled(lines: list[Line]) -> list[int]:
    """The places of the last lines that are neither blank nor a badge."""
    return [n for n in range(max(0, len(lines) - _REACH), len(lines)) if not BADGE.fullmatch(lines[n].words)]


def _is_known(line: Line, names: Names) -> bool:
    return len(line.words) <= 120 and names.who(without_badges(line.words, names)) is not None


def take_name(lines: list[Line], names: Names, surely: bool) -> Line | None:
    """Take the name of a header that came apart off the lines above it. Unless `surely`, only a known one."""
    *above, place = _filled(lines) or [len(lines)]
    if place == len(lines) or not (surely or _is_known(lines[place], names)):
        return None
    # A server tag can be any four characters, on a line of its own.
    if above and not _is_known(lines[place], names) and re.fullmatch("[^a-z]{1,8}", lines[place].words):
        if _is_known(lines[above[-1]], names) or lines[place].words.startswith("["):
            place = above[-1]
        else:  # Either line may be the name.
            lines[above[-1]] = lines[above[-1]]._replace(quoted=True)
    name = lines[place]
    del lines[place:]
    return name


def drop_reply_preview(post: Post, earlier: Iterable[Post], names: Names) -> None:
    """Above a reply stand the name of the one who is answered, any badges, and the start of their message."""
    lines = post.lines
    if not lines or (len(lines) == 1 and not lines[0].words.startswith("@")):
        return
    *above, last = _filled(lines) or [0]
    tagged = len(above) > 1 and len(lines[above[-1]].words) <= 8
    start = next((n for n in reversed(above[-1 - tagged :]) if _is_answered(lines[n], names)), last)
    name, preview = without_badges(lines[start].words, names), lines[last].words
    if start == last:
        if not (head := preview.startswith("@") and names.head(preview)):
            return
        name, preview, _ = head
    writer, is_loose = names.who(name), post.kind is Kind.TYPED
    wrote = [each.lines[:20] for each in earlier if names.who(each.sender) == writer]
    wrote += [lines[:start][-20:]] * (names.who(post.sender) == writer)
    is_echo = any(letters(preview)[:40] in letters("".join(line.words for line in each)) for each in wrote)
    # What looks like a preview may be the whole message.
    is_all = not is_loose and not any(line.words for line in lines[:start])
    if is_echo and not is_all:
        del lines[start:]
    elif is_echo or not is_all:
        lines[start:] = [
            lines[last]._replace(words=f"{name}: {preview}" if is_loose else preview, quoted=True)
        ]


def _is_answered(line: Line, names: Names) -> bool:
    pinged = line.words.startswith("@") and len(line.words.split()) <= 2
    return pinged or (_is_known(line, names) and not read_line(line.words).is_clear)


_FURNITURE = re.compile(
    r"\[[^\]]{1,8}\],.*|Message [#@]\S.*|Welcome to #.*|This is the (?:start|beginning) of .*"
    r"|Jump [Tt]o .*(?:Present|[Rr]eply)|Click to react|Add Reaction|Reply|Edit|Forward|More|Image|NEW"
    r"|Original message was deleted"
)
_EDITED = re.compile(  # In any other language, it is known by the full date that follows.
    r"(?i)\((?:edited|bearbeitet|modifié|editado|modificato|bewerkt|edytowane|düzenlendi|изменено|編集済|수정됨"
    r"|[^\W\d]{2,15}(?=\)\w.{0,40}20\d\d.{1,20}\d:\d\d))\)(.{0,100})$"
)
_REACTION = re.compile(r":[\w+~-]{1,40}:|[^\w\s]{1,8}")  # Its count is on the next line.
_DIVIDER = re.compile(r"\d\d?\.? (?:de )?[^\W\d]+\.?,? (?:de )?20\d\d(?: \w\.)?")
_FORWARDED = ("Forwarded", "Transféré", "Weitergeleitet", "Reenviado", "전달됨")
_HAS_TIME = re.compile(r"\d(?:(?:[:.h]| h )\d\d|[/.-]\d\d?[/.-]\d|(?<=\b2)0\d\d\b)")
_COZY = (
    re.compile(r"(.*)(—)([^—]+)"),
    re.compile(r"(.{1,40}?)( [–-] | ?[\[(])(\d[^\])]+|(?:Today|Yesterday) [^\])]+)[\])]?:?"),
    re.compile(r"(.{1,40}?)( ?)((?:Today|Yesterday) at \d.*|\d\d?/\d\d?/\d{2,4},? \d\d?:\d\d.{0,6})"),
)
_TIME_FIRST = re.compile(
    r"[\[(] ?([^\])]{4,60}?) ?[\])]\s*|((?:[\d/.-]{6,10},? )?\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm](?![a-z]))?)\s*(?:- )?"
)
_LONGEST_HEADER = 240
_LONGEST_PAUSE = 3600  # A time of day further on than this is no later message of the same group.


class _Channel:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.loose = self.post = Post(0, "", Kind.TYPED)  # What comes before the first header.
        self.recent: deque[Post] = deque(maxlen=30)
        self.divider: Stamp | None = None
        self.is_cozy = False
        self.unnamed: tuple[int, Stamp] | None = None  # A compact header whose name is on a later line.
        self.foreign = False  # The lines so far lead to words that are not the sender's.

    def add(self, line: Line) -> None:
        words = line.words
        name, dash, time = words.rpartition(" — ")
        if dash and self.names.who(name, False) is not None and self._cozy(line.number, name, "—", time):
            self.unnamed = None
        elif self.unnamed and not BADGE.fullmatch(words):
            (number, stamp), self.unnamed = self.unnamed, None
            self._compact(number, stamp, line, words)
        elif self.unnamed or (_HAS_TIME.search(words, 0, _LONGEST_HEADER) and self._header(line)):
            return
        elif words.isdigit() and self.post.lines and _REACTION.fullmatch(self.post.lines[-1].words):
            self.post.lines.pop()
        elif not _FURNITURE.fullmatch(words):
            self._say(line, words)
        elif words.startswith("This is the "):  # The channel's topic follows.
            self.foreign = True

    def _say(self, line: Line, words: str) -> None:
        if "(" in words and (edit := _EDITED.search(words, bool(self.names.signed(words)))):
            stamp = read_stamp(edit[1])
            self.post.edited = stamp or self.post.edited or Stamp("")
            words = words[: edit.start()] + ("" if stamp else edit[1])
        self.post.lines.append(Line(line.number, line.text, words.strip(), self.foreign))
        # A link's preview follows its message, with nothing to set it apart.
        self.foreign |= self.post is not self.loose and ("://" in words or words in _FORWARDED)

    def _begin(self, number: int, sender: str, stamp: Stamp, is_cozy: bool) -> None:
        above = self.post
        # A header may itself be part of a message: one that is forwarded, or in which older chat was pasted.
        is_pasted = self.is_cozy > is_cozy and above.stamp and (stamp.clock or 0) < (above.stamp.clock or 0)
        self.foreign = bool(
            is_pasted or (self.foreign and above.lines and above.lines[-1].words in _FORWARDED)
        )
        drop_reply_preview(above, self.recent, self.names)
        self.recent.append(above)
        self.post = Post(number, without_badges(sender, self.names), Kind.GROUP, stamp)
        self.is_cozy = is_cozy

    def _header(self, line: Line) -> bool:
        if self.names.signed(line.words):
            return False
        if (first := _TIME_FIRST.match(line.words)) and self._time_first(line, first):
            return True
        if len(line.words) > _LONGEST_HEADER:
            return False
        for pattern in _COZY:
            if (header := pattern.fullmatch(line.words)) and self._cozy(line.number, *header.groups()):
                return True
        stamp = read_stamp(line.words) or (Stamp("", unknown=1) if _DIVIDER.fullmatch(line.words) else None)
        if stamp and stamp.clock is None:
            self.divider = stamp
        return bool(stamp) and (stamp is self.divider or self._cozy(line.number, "", "", line.words))

    def _cozy(self, number: int, name: str, dash: str, time: str) -> bool:
        """A header such as "Ana — Today at 2:03 PM". With badges, the name is some lines above."""
        stamp = read_stamp(time)
        # A header must be noticed even in an unknown language, or its message would be somebody else's.
        if not stamp or (stamp.unknown and (dash != "—" or read_line(time).claims or _is_prose(stamp))):
            return False
        is_known = self.names.who(name := without_badges(name.strip(), self.names)) is not None
        if not is_known and BADGE.fullmatch(name):
            above = take_name(self.post.lines, self.names, surely=dash == "—")
            if not above and dash != "—":
                return False
            number, name = (above.number, above.words) if above else (number, "")
        elif not is_known:
            in_chat, head = self.post is not self.loose, self.names.head(name)
            said = read_line(head.rest if head and head.labelled else name)
            is_typed = not in_chat and (said.is_clear or (said.round is not None and not said.unread))
            if is_typed or not (dash == "—" or (in_chat and stamp.has_day and stamp.clock is not None)):
                return False
        self._begin(number, name, stamp if stamp.has_day else stamp._replace(days_ago=0), True)
        return True

    def _time_first(self, line: Line, first: re.Match[str]) -> bool:
        """Compact mode, or a later message of a cozy group."""
        time, rest = first[1] or first[2], line.words[first.end() :]
        stamp = read_stamp(time)
        if not stamp or (stamp.unknown and (not first[1] or _is_prose(stamp))):
            return False
        hidden, again, after = rest.partition(time)  # The full date, for screen readers.
        if again and re.search(r"\d{4}", hidden[:80]) and (full := read_stamp(time + hidden + time)):
            stamp, rest = full, after.strip()
        label = self.names.label(rest)
        named = self.names.signed(rest) is None and label and self.names.who(label.name) is not None
        if not first[1] and not rest and self._cozy(line.number, "", "", line.words):
            return True
        if self.is_cozy and self.post.stamp and not named and (not rest or not stamp.has_day):
            waited = ((stamp.clock or 0) - (self.post.stamp.clock or 0)) % DAY
            if not stamp.has_day and (waited > _LONGEST_PAUSE or (rest and not first[1])):
                return False
            if not stamp.has_day:
                stamp = stamp.on(self.post.stamp)._replace(clock=(self.post.stamp.clock or 0) + waited)
            self._begin(line.number, self.post.sender, stamp, True)
            self._say(line, rest)
        elif stamp.clock is None or not (first[1] or ":" in rest or self.names.head(rest)):
            return False
        elif BADGE.fullmatch(rest) and not (named or read_line(rest.partition(":")[2]).is_clear):
            self.unnamed = (line.number, stamp)
        else:
            self._compact(line.number, stamp, line, rest)
        return True

    def _compact(self, number: int, stamp: Stamp, line: Line, rest: str) -> None:
        """As in "[2:03 PM] Ana: shoot". The day comes from the divider above."""
        if self.divider and not stamp.has_day:
            # Where time runs backwards, the rest is from another copy and its day is unknown.
            self.divider = stamp.on(self.divider) if (stamp.clock or 0) >= (self.divider.clock or 0) else None
            stamp = self.divider or stamp
        ends = [colon.start() for colon in re.finditer(" ?:", rest[:120])]
        end = next((end for end in reversed(ends) if self.names.who(rest[:end], False) is not None), None)
        head = self.names.signed(rest) if end is None else None
        if end is None and not head and ends and not rest[ends[0] + 1 :][:1].isdigit():
            end = next((end for end in ends if not rest[:end].endswith("Server Tag")), None)
        if end is not None:
            name, words = rest[:end], rest[end:].lstrip(" ")[1:]
        elif head := head or self.names.head(rest):
            name, words = head.name, rest if head.labelled else head.rest
        else:
            name, words = ("", rest) if read_line(rest).is_clear else (rest, "")
        self._begin(number, name, stamp, False)
        self._say(line, words)


def _is_prose(stamp: Stamp) -> bool:
    """As in "will send by 5:00"."""
    return stamp.unknown > 2 and stamp.text.isascii() and not re.search(r"\d{4}", stamp.text)


def _rejoined(lines: list[Line]) -> Iterator[Line]:
    """Some browsers copy each piece of a header onto a line of its own."""
    skip = 0
    for index, line in enumerate(lines):
        if index < skip:
            continue
        if line.words == "[" and lines[index + 2 : index + 3] and lines[index + 2].words.startswith("]"):
            pieces = [each.words for each in lines[index : index + 7]]
            size = pieces.index(":") + 1 if ":" in pieces else 3
            words = " ".join(piece for piece in pieces[:size] if not BADGE.fullmatch(piece))
            line, skip = Line(line.number, words, words), index + size
        elif line.words == "—" and lines[index + 1 : index + 2] and read_stamp(lines[index + 1].words):
            line, skip = line._replace(words=f"— {lines[index + 1].words}"), index + 2
        yield line


def copied_posts(lines: list[Line], names: Names, onto: int | None) -> Iterator[Post]:
    channel = _Channel(names)

    def finished(post: Post) -> Iterable[Post]:
        return typed_posts(post.lines, names, onto) if post is channel.loose else attributed(post, names)

    for line in _rejoined(lines):
        post = channel.post
        channel.add(line)
        if channel.post is not post:
            yield from finished(post)
    yield from finished(channel.post)


def has_headers(lines: list[Line], names: Names) -> bool:
    return any(post.kind is Kind.GROUP for post in copied_posts(lines, names, None))


_EXPORT_HEADER = re.compile(r"(?i)\[([^\]]{10,60})\] (.{1,80}?)(?: \(pinned\))?")
_WRITTEN = (None, "Default", "Reply")  # Discord writes the others: "Changed the channel name: paint".
_RULE = re.compile("={20,}")
_BANNER = re.compile(r"(?i)Guild: |Exported [\d,.\s']+ message")
_SECTION = re.compile(r"(?i)\{(?:Attachments|Embed|Reactions|Stickers|(Forwarded Message))\}")


def export_posts(lines: list[Line], names: Names, onto: int | None) -> Iterator[Post]:
    """Whatever stands outside an export is read as copied chat."""
    outside: list[Line] = []
    post: Post | None = None
    section: re.Match[str] | None = None
    rules = [index for index, line in enumerate(lines) if _RULE.fullmatch(line.words)]
    # A topic can be of any length and hold anything, so a banner is all that lies between its two rules.
    banners = {top: end for top, end in pairwise(rules) if _BANNER.match(lines[top + 1].words)}
    skip = 0
    for index, line in enumerate(lines):
        if index < skip:
            continue
        header = _export_header(line, names) if line.words.startswith("[") else None
        if header or index in banners:
            yield from attributed(post, names) if post else copied_posts(outside, names, onto)
            post, outside, section, skip = header, [], None, banners.get(index, 0) + 1
        elif not post:
            outside.append(line)
        elif line.words.startswith("{") and _SECTION.fullmatch(line.words):
            section = _SECTION.fullmatch(line.words)
        elif not section or section[1]:
            post.lines.append(line._replace(quoted=True) if section else line)
    yield from attributed(post, names) if post else copied_posts(outside, names, onto)


def _export_header(line: Line, names: Names) -> Post | None:
    header = _EXPORT_HEADER.fullmatch(line.words)
    if not header or (":" in header[2] and names.who(header[2], False) is None):
        return None
    stamp = read_stamp(header[1])
    dated = stamp and stamp.clock is not None and (stamp.has_day or stamp.unknown > 1)
    return Post(line.number, header[2], Kind.MESSAGE, stamp) if dated else None


def json_messages(text: str) -> list[dict[str, Any]] | None:
    text = text.strip().strip("`").removeprefix("json").lstrip()  # JSON shared in a chat has a fence.
    if not text.startswith("{") or '"messages"' not in text:
        return None
    try:
        messages = json.loads(text)["messages"]
    except (ValueError, RecursionError, KeyError):
        return None
    return [each for each in messages if isinstance(each, dict)] if isinstance(messages, list) else None


def json_posts(text: str, messages: list[dict[str, Any]], names: Names) -> Iterator[Post]:
    """The account is the author, since anyone can take a nickname. A post's line is that of its "content"."""
    number, position = 1, 0
    for message in messages:
        found = text.find('"content"', text.find('"timestampEdited"', position) + 1 or position)
        number, position = number + text.count("\n", position, max(found, position)), max(found, position)
        author = message["author"] if isinstance(message.get("author"), dict) else {}
        name, nickname, account = (str(author.get(key) or "") for key in ("name", "nickname", "id"))
        post = Post(number, name or nickname, Kind.LOGGED, _stamp(message.get("timestamp")))
        post.account, post.nickname = account or name, nickname
        post.edited = _stamp(message.get("timestampEdited"))
        if message.get("type") in _WRITTEN:
            post.lines = numbered(str(message.get("content") or ""), number)
        if isinstance(forward := message.get("forwardedMessage"), dict):
            lines = numbered(str(forward.get("content") or ""), number + len(post.lines))
            post.lines += (line._replace(quoted=True) for line in lines)
        yield from attributed(post, names)


def _stamp(value: object) -> Stamp | None:
    return None if value is None else read_stamp(str(value)) or Stamp(str(value)[:60], unknown=1)
