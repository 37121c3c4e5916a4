"""What a copy from Discord holds around a name: badges, and the preview of the message that is answered."""

import re
from collections.abc import Iterable
from functools import lru_cache

from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.layouts.post import Kind, Line, Post
from courtside.blacktop.reading.markup import letters
from courtside.blacktop.reading.names import Names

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
    return (
        name if names.who(name) is not None else _BADGES.sub("", name.strip()).strip(" ,") or name
    ).strip()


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
    is_all = not is_loose and not any(line.words for line in lines[:start])  # It may be the message itself.
    if is_echo and not is_all:
        del lines[start:]
    elif is_echo or not is_all:
        lines[start:] = [
            lines[last]._replace(words=f"{name}: {preview}" if is_loose else preview, quoted=True)
        ]


def _is_answered(line: Line, names: Names) -> bool:
    pinged = line.words.startswith("@") and len(line.words.split()) <= 2
    return pinged or (_is_known(line, names) and not read_line(line.words).is_clear)
