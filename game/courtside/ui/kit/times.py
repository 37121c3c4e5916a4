"""Times in the reader's own zone, and countdowns, which the browser keeps ticking between drawings."""

import time
from math import ceil

from courtside.base.markup import Html, el


def time_left(seconds: float) -> str:
    """To the second within the last hour."""
    if seconds <= 0:
        return "Time is up"
    minutes, second = divmod(ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours} h {minute:02} min" if hours else f"{minute}:{second:02}"


def countdown(deadline: int, now: float) -> Html:
    """The screen is drawn again when it runs out."""
    running = deadline if deadline > now else None
    return el("span.countdown", time_left(deadline - now), role="timer", data_deadline=running)


def shown_time(at: int) -> str:
    local = time.localtime(at)
    return f"{time.strftime('%a', local)} {local.tm_mday} {time.strftime('%b, %H:%M', local)}"


def utc_offset(at: float) -> int:
    """In minutes east of Greenwich."""
    return time.localtime(at).tm_gmtoff // 60


def zone(at: int) -> str:
    """`UTC`, `UTC+2` or `UTC−3:30`, for a time that people elsewhere may see."""
    offset = utc_offset(at)
    hours, minutes = divmod(abs(offset), 60)
    return (
        "UTC"
        + (f"{'+' if offset > 0 else '−'}{hours}" if offset else "")
        + (f":{minutes}" if minutes else "")
    )
