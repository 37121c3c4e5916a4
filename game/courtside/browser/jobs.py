"""The page's side of the worker: starting it, passing jobs to it, and noticing when it dies."""

import json
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy

from courtside.base.fields import Json
from courtside.browser.listeners import options

SILENT_SECONDS = 45
"""A worker that has jobs and says nothing for this long is dead: a killed one fires no event."""
PAINT_MS = 30
"""A job or a timer waits at least this long, so as not to hold up the painting of the input that caused it."""
CRASHED = "The background worker stopped, so this could not be worked out. Nothing is lost: try again."


class Jobs:
    def __init__(
        self, on_update: Callable[[int, Json, bool], None], on_fail: Callable[[int, str], None]
    ) -> None:
        self._on_update, self._on_fail = on_update, on_fail
        self._worker: Any = None
        self._running: list[int] = []
        self._watchdog = 0
        self._progress: dict[int, Json] = {}
        self._showing = False
        self._rest_ms = 0.0
        self._on_rested = create_proxy(self._show_progress)
        self._on_painted = create_proxy(self._post)
        self._on_message, self._on_crash = create_proxy(self._receive), create_proxy(self._crashed)

    def warm(self) -> None:
        if not self._worker:
            self._worker = js.Worker.new(
                js.document.getElementById("boot").dataset.worker, options(type="module")
            )
            self._worker.onmessage = self._on_message
            self._worker.onerror = self._on_crash
            self._worker.postMessage(js.pyodideWasm)

    def start(self, ticket: int, name: str, request: Json) -> None:
        self.warm()
        self._running.append(ticket)
        message = json.dumps({"ticket": ticket, "name": name, "request": request})
        js.setTimeout(self._on_painted, PAINT_MS, ticket, message)
        self._watch()

    def cancel(self, ticket: int) -> None:
        if ticket in self._running:
            self._running.remove(ticket)
            self._worker.postMessage(json.dumps({"ticket": ticket}))
            self._watch()

    def _post(self, ticket: int, message: str) -> None:
        if ticket in self._running:  # It may have been cancelled, or lost with its worker, while it waited.
            self._worker.postMessage(message)

    def _receive(self, event: Any) -> None:
        message = json.loads(event.data)
        ticket = message.get("ticket")
        if ticket is None:
            self._crashed()
        elif ticket in self._running:
            if message["last"]:
                self._running.remove(ticket)
            if "error" in message:
                self._on_fail(ticket, message["error"])
            elif message["last"]:
                self._on_update(ticket, message["answer"], True)
            else:
                self._progress[ticket] = message["answer"]
                if not self._showing:
                    self._showing = True
                    js.setTimeout(self._on_rested, self._rest_ms)
        self._watch()

    def _show_progress(self) -> None:
        """Only each job's latest answer is drawn, in at most half the page's time, so presses never queue."""
        progress, self._progress, self._showing = self._progress, {}, False
        began = js.performance.now()
        for ticket, answer in progress.items():
            if ticket in self._running:
                self._on_update(ticket, answer, False)
        self._rest_ms = js.performance.now() - began

    def _watch(self) -> None:
        js.clearTimeout(self._watchdog)
        if self._running:
            self._watchdog = js.setTimeout(self._on_crash, SILENT_SECONDS * 1000)

    def _crashed(self, event: Any = None) -> None:
        if event:
            event.preventDefault()
        if self._worker:
            self._worker.terminate()
        self._worker, lost, self._running = None, self._running, []
        for ticket in lost:
            self._on_fail(ticket, CRASHED)
