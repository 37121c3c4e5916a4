"""Packing JSON into the text of a link, and back."""

import base64
import json
import re
import zlib

from courtside.base.errors import InputError
from courtside.base.fields import Json, document, mapping

LINK_LIMIT = 200_000
"""The most bytes that a link may expand to."""
_LONGEST = 2 * LINK_LIMIT
_ADDRESS = re.compile(r"[-\w/=:.]*", re.ASCII)


def trimmed(link: str) -> str:
    """Without the full stop, quote or bracket that came after it in a sentence."""
    return link[: next(_ADDRESS.finditer(link)).end()].rstrip(".:")


def pack(data: Json) -> str:
    raw = json.dumps(data, separators=(",", ":")).encode()
    return base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")


def unpack(text: str) -> Json:
    too_large = InputError(f"the link expands to more than {LINK_LIMIT // 1000} kB, which is the limit")
    if len(text) > _LONGEST:
        raise too_large
    text = trimmed(text)
    damaged = InputError("the link is damaged or cut short; ask for it again")
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.urlsafe_b64decode(text + "=" * (-len(text) % 4)), LINK_LIMIT + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(raw) > LINK_LIMIT:
        raise too_large
    if not inflater.eof or not raw.isascii():
        raise damaged
    return mapping(document(raw.decode()), "the link's content")
