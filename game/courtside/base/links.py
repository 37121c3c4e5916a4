"""Packing JSON into the text of a link, and back."""

import base64
import json
import zlib

from courtside.base.errors import InputError
from courtside.base.fields import Json, document, mapping

LINK_LIMIT = 200_000
"""The most bytes that a link may expand to."""


def pack(data: Json) -> str:
    raw = json.dumps(data, separators=(",", ":")).encode()
    return base64.urlsafe_b64encode(zlib.compress(raw, 9)).decode().rstrip("=")


def unpack(text: str) -> Json:
    damaged = InputError("the link is damaged or cut short; ask for it again")
    inflater = zlib.decompressobj()
    try:
        raw = inflater.decompress(base64.urlsafe_b64decode(text + "=" * (-len(text) % 4)), LINK_LIMIT + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(raw) > LINK_LIMIT:
        raise InputError(f"the link expands to more than {LINK_LIMIT // 1000} kB, which is the limit")
    if not inflater.eof or not raw.isascii():
        raise damaged
    return mapping(document(raw.decode()), "the link's content")
