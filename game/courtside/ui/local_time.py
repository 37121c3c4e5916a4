"""Times in the reader's own time zone."""

import time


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
