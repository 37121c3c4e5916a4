"""Patching new markup into the page, so that focus, scrolling and drags survive a redraw."""

import json
import time
from collections.abc import Callable

import js
from pyodide.ffi import create_proxy

from courtside.base.markup import Html
from courtside.base.patches import patch
from courtside.browser.listeners import options
from courtside.ui.kit.times import time_left


class Dom:
    def __init__(self) -> None:
        self._shown: dict[str, Html] = {}
        self._dialog = js.document.getElementById("dialog")

    def patch(self, regions: dict[str, Html], *, fresh: bool) -> None:
        """`fresh` is a new screen. It takes over what it has in common with the last, but not what was left open."""
        shown, self._shown = self._shown, regions
        if fresh and "<details" in shown.get("main", ""):
            del shown["main"]
        if regions == shown:
            return
        focused = js.document.activeElement
        for id, markup in regions.items():
            old = shown.get(id)
            if markup != old and not js.applyPatch(id, json.dumps(patch(old, markup)), old is None):
                js.applyPatch(id, json.dumps(patch(None, markup)), False)
        if regions["dialog"] and not self._dialog.open:
            self._dialog.showModal()
        elif not regions["dialog"] and self._dialog.open:
            self._dialog.close()
        elif focused and not focused.isConnected and js.document.activeElement == js.document.body:
            self.focus("main", scroll=False)

    def focus(self, id: str, *, select: bool = False, scroll: bool = True, top: bool = False) -> None:
        if element := js.document.getElementById(id):
            element.focus(options(preventScroll=not scroll))
            if top:
                element.scrollIntoView()
            if select:
                element.select()

    def announce(self, text: str) -> None:
        line = js.document.createElement("p")
        line.textContent = text
        log = js.document.getElementById("announcer")
        log.append(line)
        if log.childElementCount > 4:
            log.firstElementChild.remove()


class Ticker:
    """Keeps the page's countdowns ticking between redraws."""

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
