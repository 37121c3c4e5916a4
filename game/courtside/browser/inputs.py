"""Turning the browser's events into calls on the app."""

from collections.abc import Callable
from typing import Any, Protocol

import js
from pyodide.ffi import JsException

from courtside.base.errors import InputError
from courtside.browser import files
from courtside.browser.drag import Drag
from courtside.browser.listeners import closest, get_text, listen, options, spawn
from courtside.browser.storage import read_archive
from courtside.ui.kit.presses import KEYBOARD, Control, Spot, shortcut
from courtside.ui.site.app import App

_CONTROLS = "[data-on-click], button, a[href], summary, label.check, label.button"
_FIELDS = "input, textarea, select"


class Run(Protocol):
    def __call__(self, action: Callable[..., object], *args: object, by_user: bool = False) -> object: ...


def _click(control: Any) -> None:
    if not control.matches(":disabled"):
        control.dispatchEvent(js.MouseEvent.new("click", options(bubbles=True, cancelable=True)))


class Inputs:
    def __init__(self, app: App, run: Run, drawing: Callable[[], bool]) -> None:
        self._app, self._run = app, run
        self._pointed: Any = None
        """The control that has the focus only because it was clicked or tapped."""
        self.drag = Drag(self._press)
        for name, listener in {
            "click": self._click,
            "input": self._edit,
            "change": self._edit,
            "submit": self._submit,
            "keydown": self._key,
            "paste": self._paste,
            "copy": self._copied,
            "cut": self._copied,
            "focusin": lambda _event: None if drawing() else app.guard.moved_on(),
            "dragover": self._file_over,
            "drop": self._file_dropped,
            "visibilitychange": lambda _event: run(app.set_hidden, js.document.hidden),
        }.items():
            listen(js.document, name, listener)
        listen(js.window, "pagehide", lambda _event: run(app.set_hidden, True))
        listen(js.window, "pagehide", lambda _event: run(app.screen.going))
        listen(js.window, "pageshow", lambda _event: run(app.set_hidden, js.document.hidden))
        listen(js.window, "beforeunload", self._leaving)
        listen(js.document.getElementById("dialog"), "cancel", lambda _event: run(app.page.close_dialog))

    def _handle(self, key: str, *values: object) -> None:
        self._run(self._app.handle, key, *values, by_user=True)

    def _press(self, key: str, *values: object) -> None:
        self._run(self._app.press, key, *values, by_user=True)

    def _admits(self, element: Any, spot: Spot, event: Any) -> bool:
        control = Control(
            element.getAttribute("data-on-click") or element.getAttribute("href") or element.id,
            element.getAttribute("aria-label") or element.textContent,
            element.hasAttribute("data-repeats"),
            element.hasAttribute("data-once"),
        )
        return self._app.admits(control, spot, event.timeStamp / 1000)

    def _click(self, event: Any) -> None:
        element = closest(event.target, _CONTROLS)
        if not element or element.hasAttribute("download"):
            return
        by_pointer = event.detail > 0
        if by_pointer:
            self._pointed = element
        if not self._admits(element, (event.clientX, event.clientY) if by_pointer else KEYBOARD, event):
            event.preventDefault()
            event.stopPropagation()
        elif key := element.getAttribute("data-on-click"):
            self._press(key)
        elif element.matches("a[href^='#/']:not([target])") and not (
            event.ctrlKey or event.metaKey or event.shiftKey or event.altKey
        ):
            # A hashchange would come a frame later, and not at all for the present address.
            event.preventDefault()
            self._run(self._app.page.go, element.hash[2:], by_user=True)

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
            self._press(key, js.Object.fromEntries(js.FormData.new(event.target)).to_py())

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", "")  # Autofill sends a keydown with none.
        if event.altKey or not key or event.isComposing:
            return
        if key == "Tab":
            self._pointed = None
        if key == "Escape":
            self.drag.abandon()
        if key == "Enter":
            self._enter(event)
        elif closest(event.target, _FIELDS) or event.repeat:
            return
        elif key == " " and closest(event.target, _CONTROLS):
            self._activate(event)
        else:
            key = shortcut(key, event.code, ctrl=event.ctrlKey or event.metaKey, shift=event.shiftKey)
            if self._run(self._app.key, key, by_user=True):
                event.preventDefault()

    def _enter(self, event: Any) -> None:
        """The screen's main action, unless the keyboard has been brought to a control of its own."""
        target, forced = event.target, event.ctrlKey or event.metaKey
        if closest(target, "textarea") and not forced:
            return
        if event.repeat:
            event.preventDefault()
            return
        control = None if closest(target, _FIELDS) else closest(target, _CONTROLS)
        if control and control != self._pointed and not forced:
            self._activate(event)
            return
        scope = closest(target, "form") or js.document.querySelector("dialog[open]")
        main = scope.querySelector("[data-main], [type=submit]") if scope else None
        if main := main or (None if scope else js.document.querySelector("main [data-main]")):
            event.preventDefault()
            _click(main)
        elif not closest(target, _FIELDS) and self._run(self._app.key, "Enter", by_user=True):
            event.preventDefault()
        elif control:
            self._activate(event)

    def _activate(self, event: Any) -> None:
        """The browser does this itself for a real button, but not for a part of a picture."""
        if control := closest(event.target, "[role=button][data-on-click]"):
            event.preventDefault()
            _click(control)

    def _paste(self, event: Any) -> None:
        text = get_text(event.clipboardData, "getData", "text/plain")
        field = closest(event.target, _FIELDS)
        ours = not field or field.hasAttribute("data-pastes")
        if text and self._run(
            self._app.pasted if ours else self._app.page.clipboard_holds, text, by_user=True
        ):
            event.preventDefault()

    def _copied(self, _event: Any) -> None:
        self._run(self._app.page.clipboard_holds, js.getSelection().toString())

    def _leaving(self, event: Any) -> None:
        if self._app.page.saves.at_risk:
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
                    content = await files.read(file)
                    await read_archive()  # An import compares what it brings with what is here.
                    self._handle(key, file.name, content)
                except JsException:
                    self._run(self._app.page.warn, f"The browser could not read {file.name}.")
                except InputError as error:
                    self._run(self._app.page.warn, f"{file.name} was not opened: {error}")

        spawn(read(list(chosen)))
