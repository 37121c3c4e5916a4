"""Chat as Discord's copy gives it, cozy or compact, and as DiscordChatExporter writes it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from courtside.blacktop.reading.lexicon import Kind, is_familiar, tokens
from courtside.blacktop.reading.markup import letters, plain, visible
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.posts import Post, Raw, message_posts, raw_line, said_in
from courtside.blacktop.reading.stamps import DAY, Stamp, read_stamp
from courtside.blacktop.reading.typed import typed_posts

_LONGEST_HEADER = 200
_LONGEST_PAUSE = 3600  # A time of day further on than this is only text, and no later message of a group.
_TAG = r"(?:✓ ?|Verified ?)?(?:APP|BOT|OP|SERVER|SYSTEM|Original Poster|New Member)"
_BADGE = re.compile(rf"{_TAG}|\[[^\]]{{1,8}}\],?|(?i:Role icon|Server Tag)[,:].*|I'm new here, say hi!")
_BADGES_AFTER = re.compile(rf"(?i:Role icon,|Server Tag:).*|(?:(?<=[a-z\d])| ){_TAG}$")
_DASH = re.compile(r"(?:^|\s)[—–-]\s|—")
_GLUED = re.compile(r"(.{1,40}?) ?((?:Today|Yesterday) at \d.*|\d{1,2}/\d{1,2}/\d{2,4},? \d{1,2}:\d\d.{0,6})")
_BRACKETED = re.compile(r"[\[(]([^\])]{4,60})[\])]\s*")
_BARE = re.compile(r"((?:[\d/.-]{6,10},? )?\d{1,2}:\d\d(?::\d\d)?(?: ?[AaPp][Mm](?![a-z]))?)\s*(?:- )?")
_NAME_THEN_TIME = re.compile(r"(.{1,40}?) ?[\[(]([^\])]{4,40})[\])](?::|$)")
_RULE = re.compile(r"={20,}")
_EXPORT_NOTE = re.compile(r"Guild: |Exported [\d,. ]+ message")
_EXPORT_BLOCK = re.compile(r"\{(?:Attachments|Embed|Reactions|Stickers|Forwarded Message)\}")
_FORWARDED = "{Forwarded Message}"
_FURNITURE = re.compile(
    r"Message [#@]\S.*|Welcome to #.*|This is the (?:start|beginning) of .*|Jump [Tt]o .*(?:Present|[Rr]eply)"
)


class _Layout(Enum):
    COZY = auto()
    COMPACT = auto()
    EXPORT = auto()


@dataclass(slots=True)
class _Draft:
    line: int
    sender: str
    stamp: Stamp
    layout: _Layout
    inside: str | None  # The sender of the exported message into which it was copied.
    raws: list[Raw] = field(default_factory=list)
    block: str = ""  # The exporter's attachments, embed or reactions, once they have begun.


class _Log:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.loose: list[Raw] = []  # What comes before the first header.
        self.drafts: list[_Draft] = []
        self.divider: Stamp | None = None
        self.written: set[tuple[int | None, str]] = set()  # Who wrote each line so far, and how it began.
        self.exported: str | None = None  # The sender of the exported message that is being read.

    @property
    def raws(self) -> list[Raw]:
        return self.drafts[-1].raws if self.drafts else self.loose

    def add(self, number: int, text: str) -> None:
        line = visible(text).strip()
        if _RULE.fullmatch(line):
            self.exported = None
            return
        if self._time_below_name(line) or self._stamped(number, text, line) or self._cozy(number, line):
            return
        last = self.drafts[-1] if self.drafts else None
        if last and _EXPORT_BLOCK.fullmatch(line):
            last.block = line
            if line == _FORWARDED:
                last.raws.append(raw_line(number, text))
        elif last and last.block:
            if last.block == _FORWARDED:
                last.raws.append(raw_line(number, text)._replace(quoted=True))
            elif not line and last.block != "{Embed}":
                last.block = ""
        elif (stamp := read_stamp(line)) and stamp.clock is None:
            self.divider = stamp
        elif (line or not self.drafts) and not _FURNITURE.fullmatch(line):
            self.raws.append(raw_line(number, text))

    def _begin(self, number: int, sender: str, stamp: Stamp, layout: _Layout) -> None:
        if layout is not _Layout.EXPORT and self.drafts:
            self._drop_reply_preview(sender)
        self.written |= self._beginnings(self.raws)
        inside = self.exported if layout is not _Layout.EXPORT else None
        self.drafts.append(_Draft(number, self._sender(sender), stamp, layout, inside))
        if layout is _Layout.EXPORT:
            self.exported = self.drafts[-1].sender

    def _beginnings(self, raws: list[Raw]) -> set[tuple[int | None, str]]:
        writer = self.names.who(self.drafts[-1].sender) if self.drafts else None
        return {(writer, letters(raw.words)[:40]) for raw in raws}

    def _sender(self, name: str) -> str:
        name = name.strip()
        if self.names.who(name) is not None:
            return name
        return re.sub(rf"^{_TAG} ?", "", _BADGES_AFTER.sub("", name)).strip(" ,") or name

    def _drop_reply_preview(self, replier: str) -> None:
        """Above a reply, a copy can hold "@name" and the start of the message that is answered."""
        raws = self.raws
        for size in (2, 1):
            first = raws[-size].words if len(raws) >= size else ""
            head = self.names.head(first) if first.startswith("@") else None
            if not head or (size == 2 and head.rest):
                continue
            preview = head.rest if size == 1 else raws[-1].words
            start = (self.names.who(head.name), letters(preview)[:40])
            if len(raws) == size:
                return
            if start in self.written or start in self._beginnings(raws[:-size]):
                del raws[-size:]
            elif self.names.who(head.name) != self.names.who(replier):
                raws[-1] = raws[-1]._replace(quoted=True)
            return

    def _time_below_name(self, line: str) -> bool:
        stamp = read_stamp(line) if self.raws and self.names.who(self.raws[-1].text) is not None else None
        if not stamp or stamp.clock is None or stamp.foreign:
            return False
        above = self.raws.pop()
        self._begin(above.number, above.words, _today_unless_dated(stamp), _Layout.COZY)
        return True

    def _cozy(self, number: int, line: str) -> bool:
        """A header "Ana — Today at 2:03 PM". With badges, the name is some lines above the dash."""
        if len(line) > _LONGEST_HEADER or not any(map(str.isdigit, line)):
            return False
        splits = [(line[: dash.start()], line[dash.end() :], "—" in dash[0]) for dash in _DASH.finditer(line)]
        for pattern in (_NAME_THEN_TIME, _GLUED):
            if glued := pattern.fullmatch(line):
                splits.insert(0, (glued[1], glued[2], False))
        for name, time, real in reversed(splits[-3:]):
            stamp = read_stamp(time)
            if not stamp or stamp.foreign:
                # A header must be noticed even in an unknown language, or its message is somebody else's.
                if not real or not _could_be_time(time):
                    continue
                stamp = stamp or Stamp(time.strip(), foreign=True)
            known = self.names.who(self._sender(name)) is not None
            if not known and (
                ":" in _BADGES_AFTER.sub("", name) or not (real or self._is_header(name, stamp))
            ):
                continue
            if not known and (not name.strip() or _BADGE.fullmatch(name.strip())):
                number, name = self._name_above(number)
            elif not known and self._typed_with_time(name):
                return False
            self._begin(number, name, _today_unless_dated(stamp), _Layout.COZY)
            return True
        return False

    def _is_header(self, name: str, stamp: Stamp) -> bool:
        """Whether a time after an unknown name, with no long dash between, still begins a message."""
        titled = said_in(plain(name), self.names, None).round is not None
        return stamp.has_day and stamp.clock is not None and bool(self.drafts) and not titled

    def _typed_with_time(self, name: str) -> bool:
        words = plain(name)
        head = self.names.head(words)
        typed = is_familiar(words) or (head and head.rest and self.names.who(head.name) is not None)
        return bool(typed and said_in(words, self.names, None).claims)

    def _name_above(self, number: int) -> tuple[int, str]:
        raws = self.raws
        while raws and self.names.who(raws[-1].text) is None and _is_badge(raws[-1].text):
            raws.pop()
        if not raws:
            return number, ""
        # A server tag can be any four characters, on a line of its own.
        tagged = (
            len(raws) > 1
            and re.fullmatch("[^a-z]{1,4}", raws[-1].words)
            and self.names.who(raws[-1].text) is None
        )
        if tagged and self.names.who(self._sender(raws[-2].text)) is not None:
            raws.pop()
        above = raws.pop()
        return above.number, visible(above.text)

    def _under_divider(self, stamp: Stamp) -> Stamp:
        if stamp.has_day or not self.divider:
            return stamp
        if (stamp.clock or 0) < (self.divider.clock or 0):
            self.divider = None  # Time ran backwards, so this is from another copy and its day is unknown.
            return stamp
        self.divider = stamp.on(self.divider)
        return self.divider

    def _stamped(self, number: int, text: str, line: str) -> bool:
        """A line that begins with a time: compact mode, an export, or a later message of a cozy group."""
        match = _BRACKETED.match(line) or _BARE.match(line)
        stamp = read_stamp(match[1]) if match else None
        if not match or not stamp or (stamp.foreign and not stamp.has_day):
            return False
        rest, last = line[match.end() :], self.drafts[-1] if self.drafts else None
        name, colon, words = rest.partition(":")
        named = bool(colon) and self.names.who(name) is not None
        if not stamp.has_day and last and last.layout is _Layout.COZY and not named:
            waited = ((stamp.clock or 0) - (last.stamp.clock or 0)) % DAY
            if (match.re is _BARE and rest) or waited > _LONGEST_PAUSE:
                return False
            self._begin(number, last.sender, _following(stamp, last.stamp), _Layout.COZY)
            words = rest
        else:
            stamp = self._under_divider(stamp)
            whole = rest.removesuffix("(pinned)").strip()
            head = None if self.names.who(whole) is not None else self.names.head(plain(rest))
            ordered = (
                head and self.names.who(head.name) is not None and said_in(head.rest, self.names, None).claims
            )
            if head and ordered and not named:
                name, words = head
            elif not colon or self.names.who(whole) is not None:
                if match.re is _BARE and self.names.who(whole) is None:
                    return False
                nameless = self.names.who(whole) is None and self._typed_with_time(whole)
                name, words = ("", whole) if nameless else (whole, "")
            self._begin(
                number, name, stamp, _Layout.COMPACT if words or not stamp.has_day else _Layout.EXPORT
            )
        if words.strip():
            self.raws.append(raw_line(number, text, words))
        return True


def _today_unless_dated(stamp: Stamp) -> Stamp:
    return stamp if stamp.has_day or stamp.foreign else replace(stamp, days_ago=0)


def _could_be_time(text: str) -> bool:
    """A time of day among words that are not English."""
    punctuation = (Kind.UNKNOWN, Kind.NUMBER, Kind.BREAK, Kind.STOP, Kind.COLON)
    english = [word for word in tokens(text) if word.kind not in punctuation and len(word.text) > 1]
    return bool(re.search(r"\d[:.]\d\d|\d+[/.-]\d+[/.-]\d", text)) and all(
        w.text in ("at", "um") for w in english
    )


def _is_badge(text: str) -> bool:
    return not text.strip() or _BADGE.fullmatch(visible(text).strip()) is not None


def _following(stamp: Stamp, first: Stamp) -> Stamp:
    """A time of day in a group of messages, which may have run past midnight."""
    stamp = stamp.on(first)
    if stamp.clock is not None and stamp.clock < (first.clock or 0):
        return replace(stamp, clock=stamp.clock + DAY)
    return stamp


def _content(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines, less the exporter's banners, and with a compact header that came apart rejoined."""
    index = 0
    while index < len(lines):
        text, size = lines[index], 1
        ahead = [line.strip() for line in lines[index : index + 12]] if text.strip()[:1] in ("=", "[") else []
        if len(ahead) > 1 and _RULE.fullmatch(ahead[0]) and _EXPORT_NOTE.match(ahead[1]):
            size = next((n for n in range(2, len(ahead)) if _RULE.fullmatch(ahead[n])), 1) + 1
        elif len(ahead) > 2 and ahead[0] == "[" and ahead[2].startswith("]"):
            size = next((n + 1 for n in range(3, min(7, len(ahead))) if ahead[n] == ":"), 3)
            text = " ".join(piece for piece in ahead[:size] if not _is_badge(piece))
        yield index + 1, text
        index += size


def has_headers(lines: list[str], names: Names) -> bool:
    log = _Log(names)
    for number, text in _content(lines):
        log.add(number, text)
    return bool(log.drafts)


def chat_posts(lines: list[str], names: Names, onto: int | None) -> Iterator[Post]:
    log = _Log(names)
    for number, text in _content(lines):
        log.add(number, text)
    yield from typed_posts(log.loose, names, onto)
    for draft in log.drafts:
        cozy = draft.layout is _Layout.COZY
        header = Post(draft.line, draft.sender, (), draft.stamp, rival=draft.inside, is_group=cozy)
        yield from message_posts(header, draft.raws, names, single=draft.layout is _Layout.EXPORT)
