"""The time left until a deadline. The browser keeps it ticking, so that no screen is drawn every second."""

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
