"""What DiscordChatExporter writes as plain text and as JSON. Its CSV is a table."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from courtside.blacktop.reading.layouts import discord
from courtside.blacktop.reading.layouts.post import Kind, Line, Post, attributed, numbered
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.stamps import Stamp, read_stamp

_HEADER = re.compile(r"(?i)\[([^\]]{10,60})\] (.{1,80}?)(?: \(pinned\))?")
_RULE = re.compile("={20,}")
_BANNER = re.compile(r"(?i)Guild: |Exported [\d,.\s']+ message")
_SECTION = re.compile(r"(?i)\{(?:Attachments|Embed|Reactions|Stickers|(Forwarded Message))\}")


def text_posts(lines: list[Line], names: Names, onto: int | None) -> Iterator[Post]:
    """Whatever stands outside an export is read as copied chat."""
    outside: list[Line] = []
    post: Post | None = None
    section: re.Match[str] | None = None
    rules = [
        index
        for index, line in enumerate(lines)
        if line.words.startswith("=") and _RULE.fullmatch(line.words)
    ]
    # A topic can be of any length and hold anything, so a banner is all that lies between its two rules.
    banners = {top: end for top, end in pairwise(rules) if _BANNER.match(lines[top + 1].words)}
    skip = 0
    for index, line in enumerate(lines):
        if index < skip:
            continue
        header = _header(line, names) if line.words.startswith("[") else None
        if header or index in banners:
            yield from attributed(post, names) if post else discord.posts(outside, names, onto)
            post, outside, section, skip = header, [], None, banners.get(index, 0) + 1
        elif not post:
            outside.append(line)
        elif line.words.startswith("{") and _SECTION.fullmatch(line.words):
            section = _SECTION.fullmatch(line.words)
        elif not section or section[1]:
            post.lines.append(line._replace(quoted=True) if section else line)
    yield from attributed(post, names) if post else discord.posts(outside, names, onto)


def _header(line: Line, names: Names) -> Post | None:
    header = _HEADER.fullmatch(line.words)
    stamp = (
        read_stamp(header[1])
        if header and (":" not in header[2] or names.who(header[2], False) is not None)
        else None
    )
    dated = stamp and stamp.clock is not None and (stamp.has_day or stamp.unknown > 1)
    return Post(line.number, header[2], Kind.MESSAGE, stamp) if header and dated else None


def json_messages(text: str) -> list[dict[str, Any]] | None:
    text = (
        text.strip().strip("`").removeprefix("json").lstrip()
    )  # JSON that was shared in a chat has a fence.
    if not text.startswith("{") or '"messages"' not in text:
        return None
    try:
        messages = json.loads(text)["messages"]
    except (ValueError, RecursionError, KeyError):
        return None
    return (
        [message for message in messages if isinstance(message, dict)] if isinstance(messages, list) else None
    )


def json_posts(text: str, messages: list[dict[str, Any]], names: Names) -> Iterator[Post]:
    """A post's line is that of its "content" in the file."""
    number, position = 1, 0
    for message in messages:
        found = text.find('"content"', text.find('"timestampEdited"', position) + 1 or position)
        number, position = number + text.count("\n", position, max(found, position)), max(found, position)
        author = message["author"] if isinstance(message.get("author"), dict) else {}
        written = [str(author[key]) for key in ("name", "nickname") if author.get(key)] or [""]
        known = {names.who(name): name for name in reversed(written) if names.who(name) is not None}
        sender, *rivals = [*reversed(known.values())] or written[:1]
        post = Post(
            number, sender, Kind.LOGGED, _stamp(message.get("timestamp")), rival=next(iter(rivals), None)
        )
        post.edited = _stamp(message.get("timestampEdited"))
        if not str(message.get("type")).startswith("Channel"):  # Such as "Changed the channel name: paint".
            post.lines = numbered(str(message.get("content") or ""), number)
        if isinstance(forward := message.get("forwardedMessage"), dict):
            lines = numbered(str(forward.get("content") or ""), number + len(post.lines))
            post.lines += (line._replace(quoted=True) for line in lines)
        yield from attributed(post, names)


def _stamp(value: object) -> Stamp | None:
    return None if value is None else read_stamp(str(value)) or Stamp(str(value)[:60], unknown=1)
