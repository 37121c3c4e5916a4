"""Turning the browser's events into calls on the app."""

from collections.abc import Callable
from typing import Any, Protocol

import js
from pyodide.ffi import JsException

from courtside.base.errors import InputError
from courtside.base.text import sentence
from courtside.browser import files
from courtside.browser.drag import Drag
from courtside.browser.listeners import closest, listen, spawn
from courtside.ui.app import App
from courtside.ui.saves import PREFIX


class Run(Protocol):
    def __call__(self, action: Callable[..., object], *args: object, by_user: bool = False) -> object: ...


class Inputs:
    def __init__(self, app: App, run: Run) -> None:
        self._app, self._run = app, run
        self.drag = Drag(self._handle)
        for name, listener in {
            "click": self._click,
            "input": self._edit,
            "change": self._edit,
            "submit": self._submit,
            "keydown": self._key,
            "dragover": self._file_over,
            "drop": self._file_dropped,
            "visibilitychange": lambda _event: run(app.set_hidden, js.document.hidden),
        }.items():
            listen(js.document, name, listener)
        listen(js.window, "pagehide", lambda _event: run(app.set_hidden, True))
        listen(js.window, "pageshow", lambda _event: run(app.set_hidden, js.document.hidden))
        listen(js.window, "storage", self._storage)
        listen(js.document.getElementById("dialog"), "cancel", lambda _event: run(app.page.close_dialog))

    def _handle(self, key: str, *values: object) -> None:
        self._run(self._app.handle, key, *values, by_user=True)

    def _click(self, event: Any) -> None:
        if element := closest(event.target, "[data-on-click]"):
            self._handle(element.dataset.onClick)
        elif (link := closest(event.target, "a[href^='#/']:not([target])")) and not (
            event.ctrlKey or event.metaKey or event.shiftKey or event.altKey
        ):
            # A hashchange would come a frame later, and not at all for the present address.
            event.preventDefault()
            self._run(self._app.page.go, link.hash[2:])

    def _edit(self, event: Any) -> None:
        field = event.target
        if field.hasAttribute("data-on-file") and field.type == "file":
            if event.type == "change":
                self._read_files(field.dataset.onFile, field.files)
                field.value = ""  # So that choosing the same file again is a change.
        elif key := field.getAttribute(f"data-on-{event.type}"):
            self._handle(key, field.checked if field.type == "checkbox" else field.value)

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        if key := event.target.getAttribute("data-on-submit"):
            self._handle(key, js.Object.fromEntries(js.FormData.new(event.target)).to_py())

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", "")  # Autofill sends a keydown with none.
        if closest(event.target, "input, textarea, select") or event.altKey or event.repeat or not key:
            return
        if key == "Escape":
            self.drag.abandon()
        if key in ("Enter", " "):
            if control := closest(event.target, "[role=button][data-on-click]"):
                event.preventDefault()
                self._handle(control.dataset.onClick)
                return
            if closest(event.target, "button, a, summary"):
                return
        if event.ctrlKey or event.metaKey:
            key = f"Ctrl+{'Shift+' if event.shiftKey else ''}{key.lower()}"
        if self._run(self._app.key, key, by_user=True):
            event.preventDefault()

    def _file_over(self, event: Any) -> None:
        if event.dataTransfer.types.includes("Files"):
            event.preventDefault()  # Everywhere: a file dropped beside the box must not replace the page.

    def _file_dropped(self, event: Any) -> None:
        if event.dataTransfer.files.length:
            event.preventDefault()
            if box := closest(event.target, "[data-on-file]"):
                self._read_files(box.dataset.onFile, event.dataTransfer.files)

    def _read_files(self, key: str, chosen: Any) -> None:
        async def read(queue: list[Any]) -> None:
            for file in queue:
                try:
                    self._handle(key, file.name, await files.read(file))
                except JsException:
                    self._run(self._app.page.warn, f"The browser could not read {file.name}.")
                except InputError as error:
                    self._run(self._app.page.warn, sentence(str(error)))

        spawn(read(list(chosen)))

    def _storage(self, event: Any) -> None:
        if event.key and event.key.startswith(PREFIX):
            self._run(self._app.saves_changed, event.key.removeprefix(PREFIX))
