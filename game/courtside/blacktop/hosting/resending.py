"""Whether a message that has gone out is still true, and how it is sent again if it is not."""

import re
from functools import lru_cache

CORRECTION = "**Correction:** this replaces the earlier message."
SEAT_LINK, SCOREBOARD_LINK, RULES_LINK = "Your seat, for you alone:", "Scoreboard:", "The rules in full:"
PICK_START = "Pick where you start."
HOW_IT_WORKS = (
    "### How it works",
    "Everyone acts at once, in secret, and then moves. Only the team scores and the rack are made public.",
    "- **Shoot** spends a ball, and scores unless an opponent there Swipes or Jumps.",
    "- **Swipe** takes the balls that opponents shoot there.",
    "- **Jump** blocks their shots, earns 1 point if one of them Swipes, and in the Paint takes the rack.",
    "- **Assist** makes a teammate's shot there score, whatever they do.",
    "A narrow win earns the whole team Tokens of Life; otherwise they go to the highest unique totals. "
    "Of those who do not win, whoever has the fewest points faces elimination.",
)

_FIXED = {CORRECTION, SEAT_LINK, SCOREBOARD_LINK, RULES_LINK, *HOW_IT_WORKS}
_CALL_FOR_ORDERS = re.compile(rf"Round \d (is open\.|actions: .*|moves: .*)|{re.escape(PICK_START)}")
_PASSING = re.compile(rf"{_CALL_FOR_ORDERS.pattern}|Deadline: <t:.*|https?://\S*")
_ISOLATES = re.compile("[\u2066-\u2069\u200e]")


@lru_cache(maxsize=64)  # Asked of each message on show, at every redraw.
def outdated(sent: str, text: str) -> bool:
    """A message does not go out of date because its round has closed, or because it has gained a link."""
    if sent == text:
        return False
    lines = text.split("\n")
    if _facts(sent) != _facts(text):
        return True
    if SEAT_LINK in lines and not _deadline(sent):  # It promised no time, and the public message gives it.
        return False
    live = _deadline(text) or any(map(_CALL_FOR_ORDERS.fullmatch, lines))
    return bool(live) and _deadline(sent) != _deadline(text)


def resent(sent: str | None, text: str) -> str:
    """What to post, given what went out before."""
    corrects = sent is not None and (sent.startswith(CORRECTION) or outdated(sent, text))
    return f"{CORRECTION}\n{text}" if corrects else text


def _facts(text: str) -> list[str]:
    lines = _ISOLATES.sub("", text).split("\n")
    return [line for line in lines if line not in _FIXED and not _PASSING.fullmatch(line)]


def _deadline(text: str) -> str:
    return next((line for line in text.split("\n") if line.startswith("Deadline: <t:")), "")
