"""Refusing, with advice, what cannot hold orders. A match that was saved with such text in it still opens."""

import re

from courtside.base.errors import InputError
from courtside.base.text import decode
from courtside.blacktop.reading.inbox import check_size
from courtside.blacktop.reading.layouts.exporter import json_messages


def text_of(data: bytes) -> str:
    """The text of a file, in any common encoding. Its first MOST_BYTES + 1 bytes are enough to refuse it."""
    _refuse_web_page(data[:100].decode("ascii", "ignore"))  # Before its size, which is mostly styles.
    check_size(len(data))
    return checked(decode(data))


def checked(text: str) -> str:
    """New text, unless it is in a format that is not read."""
    _refuse_web_page(text)
    check_size(len(text))
    if re.match(r'\s*\{\s*"', text) and json_messages(text) is None:
        raise InputError("this is JSON, but not a whole export from DiscordChatExporter; export it again")
    return text


def _refuse_web_page(text: str) -> None:
    if re.match(r"(?i)\s*<(?:!doctype html|html)", text[:100]):
        raise InputError(
            "this is a web page; in DiscordChatExporter, choose TXT, CSV or JSON instead of HTML"
        )
