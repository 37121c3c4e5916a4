"""Presses: the guard that drops those meant for something that has gone, and the names of shortcuts."""

from collections.abc import Callable
from math import dist, inf
from typing import NamedTuple

SECONDS = 0.4
"""A second press comes within this time, and nobody reacts to a change of screen sooner."""
REACH = 24
"""Pixels within which two presses are on the same spot."""

Spot = tuple[float, float]
KEYBOARD: Spot = (-1000.0, -1000.0)


_BRACKETS = {"BracketLeft": "[", "BracketRight": "]"}


def shortcut(key: str, code: str, *, ctrl: bool, shift: bool) -> str:
    """A keyboard event's name for `Screen.key`, the same on any layout.

    A Latin letter or a digit counts as what it types. Any other key counts as the one in its place on a US keyboard.
    """
    if not (len(key) == 1 and key.isascii() and key.isalnum()) and key not in _BRACKETS.values():
        if code.startswith("Digit") and not shift:
            key = code.removeprefix("Digit")
        elif code.startswith("Key") and not key.isascii():
            key = code.removeprefix("Key")
        else:
            key = _BRACKETS.get(code, key)
    key = key.lower() if ctrl or len(key) == 1 else key
    return f"Ctrl+{'Shift+' if shift else ''}{key}" if ctrl else key


class Control(NamedTuple):
    action: str
    """Its handler's key, or its address."""
    label: str
    repeats: bool = False
    """A stepper or a card, which counts every tap."""
    once: bool = False
    """It spends, deletes or sends."""


class _Press(NamedTuple):
    control: Control
    moment: object
    spot: Spot
    at: float


class Guard:
    def __init__(self) -> None:
        self._last: _Press | None = None
        self._overtaken_at = -inf
        self._offered: Callable[[str], object] = bool

    def admits(self, control: Control, moment: object, spot: Spot, at: float) -> bool:
        if self._second(control, moment, spot, at) or self._overtaken(control, at):
            return False
        self._last = _Press(control, moment, spot, at)
        return True

    def overtake(self, offered: Callable[[str], object], at: float) -> None:
        """The screen has moved on by itself, and `offered` tells whether the one before had an action."""
        self._overtaken_at, self._offered = at, offered

    def moved_on(self) -> None:
        """The keyboard has gone to another control, so its next press is not a second one."""
        if self._last and self._last.spot == KEYBOARD:
            self._last = None

    def _second(self, control: Control, moment: object, spot: Spot, at: float) -> bool:
        last = self._last
        if not last or at - last.at >= SECONDS or dist(spot, last.spot) > REACH:
            return False
        if control.repeats and last.control.repeats:
            return False
        return control.once or (control, moment) != (last.control, last.moment)

    def _overtaken(self, control: Control, at: float) -> bool:
        if at - self._overtaken_at >= SECONDS or control.repeats:
            return False
        return control.once or not self._offered(control.action)
