"""Files in and out: reading a chosen file, fetching a library, downloads, and pictures."""

import base64
import sys
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from courtside.base.errors import InputError
from courtside.base.files import check_size
from courtside.browser.listeners import meta, options

PNG_WIDTH = 1600


async def read(file: Any) -> bytes:
    check_size(file.size, (await file.slice(0, 100).arrayBuffer()).to_bytes())
    content: bytes = (await file.arrayBuffer()).to_bytes()
    try:
        await fetch_library("decoder")
    except JsException:
        raise InputError(
            "the first file that you open needs a connection; go online, reload and try again"
        ) from None
    return content


async def fetch_library(name: str) -> None:
    """One of `site.bytecode.ON_DEMAND`. The service worker keeps it."""
    if (path := f"/lib/{name}.zip") not in sys.path:
        response = await js.fetch(meta(name))
        if not response.ok:
            raise js.Error.new(f"{name}.zip is missing")
        library = (await response.arrayBuffer()).to_bytes()
        with open(path, "wb") as file:  # noqa: PTH123 (pathlib would be imported at every start)
            file.write(library)
        sys.path.append(path)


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
    # XML allows almost no control characters.
    printable = "".join(letter for letter in svg if letter >= " " or letter == "\n")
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
