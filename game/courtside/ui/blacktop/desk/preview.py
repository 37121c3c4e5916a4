"""One of our own messages, much as Discord draws it."""

import re

from courtside.base.markup import Html, el
from courtside.ui.kit.icons import icon
from courtside.ui.kit.times import shown_time

_PIECES = re.compile(r"\\(.)|(\*\*)|<t:(\d{1,11}):F> \(<t:\d+:R>\)|([^\\*<]+|.)")
_LINE_STYLES = {"## ": "title", "### ": "subtitle", "-# ": "small", "- ": "item"}
_LINK = re.compile(r"https?://(\S*#/\w+/)\S*")


def preview_line(line: str) -> Html:
    if link := _LINK.fullmatch(line):  # A seat's may hold a webhook, and the desk may be on a stream.
        return el("p.small", icon("link"), f" {link[1]}…")
    mark = next((mark for mark in _LINE_STYLES if line.startswith(mark)), "")
    runs = [""]
    for escaped, bold, stamp, words in _PIECES.findall(line[len(mark) :]):
        if bold:
            runs.append("")
        else:
            runs[-1] += shown_time(int(stamp)) if stamp else escaped or words
    parts = (el("strong", run) if index % 2 else run for index, run in enumerate(runs))
    return el("p", parts, cls=_LINE_STYLES.get(mark))


def preview(text: str) -> Html:
    return el("div.chat", map(preview_line, text.split("\n")))
