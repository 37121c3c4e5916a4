"""Files in and out: reading a chosen file, downloads, and pictures."""

import base64
import sys
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from courtside.base.errors import InputError
from courtside.base.files import check_size
from courtside.browser.listeners import options

PNG_WIDTH = 1600
_DECODER = "/lib/decoder.zip"


async def read(file: Any) -> bytes:
    check_size(file.size, (await file.slice(0, 100).arrayBuffer()).to_bytes())
    content: bytes = (await file.arrayBuffer()).to_bytes()
    await _fetch_decoder()
    return content


async def _fetch_decoder() -> None:
    """The library behind `base.text.decode`, which only files need. The service worker keeps it."""
    if _DECODER in sys.path:
        return
    try:
        response = await js.fetch(js.document.querySelector("meta[name=courtside-decoder]").content)
        library = (await response.arrayBuffer()).to_bytes() if response.ok else None
    except JsException:
        library = None
    if library is None:
        raise InputError("the first file that you open needs a connection; go online, reload and try again")
    Path(_DECODER).write_bytes(library)
    sys.path.append(_DECODER)


def _blob(content: bytes, media_type: str) -> Any:
    return js.Blob.new(to_js([content]), options(type=media_type))


def download(filename: str, content: bytes, media_type: str) -> None:
    _save(filename, _blob(content, media_type))


def _save(filename: str, blob: Any) -> None:
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(blob)
    link.download = filename
    link.click()
    js.setTimeout(js.URL.revokeObjectURL, 60_000, link.href)


async def save_png(filename: str, svg: str) -> None:
    # An SVG drawn as an image may load nothing, so the typeface goes inside it.
    response = await js.fetch(js.document.getElementById("display-font").href)
    font = base64.b64encode((await response.arrayBuffer()).to_bytes()).decode()
    face = (
        f"@font-face{{font-family:'Barlow Condensed';font-weight:700;src:url(data:font/woff2;base64,{font})}}"
    )
    width, height = map(float, svg.partition('viewBox="')[2].partition('"')[0].split()[2:])
    size = (PNG_WIDTH, round(PNG_WIDTH * height / width))
    printable = "".join(letter for letter in svg if letter >= " " or letter == "\n")  # XML has no others.
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}">'
        f"<style>{face}</style>{printable}</svg>"
    )
    image = js.Image.new()
    image.src = js.URL.createObjectURL(_blob(picture.encode(errors="replace"), "image/svg+xml"))
    try:
        await image.decode()
    finally:
        js.URL.revokeObjectURL(image.src)
    canvas = js.OffscreenCanvas.new(*size)
    canvas.getContext("2d").drawImage(image, 0, 0)
    _save(filename, await canvas.convertToBlob())
