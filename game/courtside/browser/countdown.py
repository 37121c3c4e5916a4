"""Keeping the page's countdowns ticking between redraws."""

import time
from collections.abc import Callable

import js
from pyodide.ffi import create_proxy

from courtside.ui.kit.times import time_left


class Ticker:
    def __init__(self, redraw: Callable[[], object]) -> None:
        self._redraw = redraw
        self._on_tick = create_proxy(self._tick)
        self._waiting = False

    def follow(self, markup: str) -> None:
        if not self._waiting and " data-deadline=" in markup:
            self._wait()

    def _wait(self) -> None:
        self._waiting = True
        js.setTimeout(self._on_tick, 1005 - time.time() % 1 * 1000)  # Deadlines fall on whole seconds.

    def _tick(self) -> None:
        self._waiting = False
        clocks = list(js.document.querySelectorAll("[data-deadline]"))
        lefts = [int(clock.dataset.deadline) - time.time() for clock in clocks]
        for clock, left in zip(clocks, lefts, strict=True):
            clock.textContent = time_left(left)
        if clocks:
            self._wait()
            if min(lefts) <= 0:
                self._redraw()
