"""Text of up to megabytes, to and from JavaScript.

Pyodide copies a string a character at a time, which would block the page, but bytes all at once. So the string
is made or encoded in JavaScript, and is kept there inside an array.
"""

from typing import Any

import js
from pyodide.ffi import to_js

from courtside.browser.listeners import options

_LONG = 50_000


def get_text(owner: Any, getter: Any, key: str) -> str | None:
    """What `owner.getter(key)` gives."""
    held = js.Array.of(key).map(getter, owner)
    text = js.TextEncoder.new().encode(held).to_bytes().decode()
    text = text if text and "\ufffd" not in text else held[0]  # Null and half characters have no bytes.
    return text if isinstance(text, str) else None


def set_text(owner: Any, setter: Any, key: str, text: str) -> None:
    """Call `owner.setter(key, text)`."""
    if len(text) < _LONG:
        setter(key, text)
        return
    decoder = js.TextDecoder.new("utf-8", options(ignoreBOM=True))
    decode = js.Function.prototype.bind.call(
        decoder.decode, decoder, to_js(text.encode(errors="replace")), options()
    )
    js.Array.of(0).map(decode).forEach(js.Function.prototype.bind.call(setter, owner, key))
