"""Crossing between JavaScript and Python: listeners, background tasks and long texts."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import js
from pyodide.ffi import create_proxy, to_js

_tasks: set[asyncio.Future[None]] = set()


def options(**values: object) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries)


def listen(target: Any, event: str, listener: Callable[[Any], object], **flags: bool) -> None:
    """Listen for the page's whole life. Events are delegated, so drawing a screen makes no proxy."""
    target.addEventListener(event, create_proxy(listener), options(**flags))


def closest(target: Any, selector: str) -> Any:
    """The nearest matching ancestor, or None. JavaScript's null is not None, but it is false."""
    return (hasattr(target, "closest") and target.closest(selector)) or None


def meta(name: str) -> str:
    """A value that the build wrote into index.html."""
    content: str = js.document.querySelector(f"meta[name=courtside-{name}]").content
    return content


def spawn(work: Awaitable[None]) -> None:
    """Run `work` in the background. The event loop alone would not keep it alive."""
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


_LONG = 1_000
"""Pyodide copies a string a character at a time, which holds up the page, but bytes all at once."""


def get_text(owner: Any, getter: str, key: str) -> str | None:
    """What the method `getter` of `owner` gives for `key`."""
    text = js.textOrBytes(owner, getter, key, _LONG)
    return text if isinstance(text, str) else text.to_bytes().decode() if text else None


def set_text(storage: Any, key: str, text: str) -> None:
    try:
        js.storeText(storage, key, text if len(text) < _LONG else to_js(text.encode()))
    except UnicodeEncodeError:  # Half a character has no bytes.
        js.storeText(storage, key, text)
