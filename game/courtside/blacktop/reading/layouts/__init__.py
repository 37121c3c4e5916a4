"""The first stage: cutting a paste into posts. It knows nothing of the round."""

from collections.abc import Iterable

from courtside.blacktop.reading.inbox import Paste
from courtside.blacktop.reading.layouts import discord, exporter, table
from courtside.blacktop.reading.layouts.post import Kind, Line, Post, attributed, numbered
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.stamps import DAY, Stamp

__all__ = ["Kind", "Line", "Post", "posts"]


def posts(paste: Paste, names: Names, onto: int | None) -> Iterable[Post]:
    text = paste.text
    if paste.sent is not None:
        stamp = Stamp("", paste.sent // DAY, offset=0, clock=paste.sent % DAY, precision=1)
        return attributed(Post(1, "", Kind.LOGGED, stamp, numbered(text)), names, onto)
    if (messages := exporter.json_messages(text)) is not None:
        return exporter.json_posts(text, messages, names)
    if found := table.find(text, names, onto):
        return table.posts(text, found, names, onto)
    layout = exporter.text_posts if "[" in text or "==" in text else discord.posts
    return layout(numbered(text), names, onto)
