"""Reading an inbox that is too large for the page."""

from collections.abc import Iterator

from courtside.base.fields import Json
from courtside.blacktop.reading import READING, REQUEST, abridged, read_ahead, read_orders

_MERGING = 0.3
"""About the share of the time that comes after the pastes are read."""


def read(request: Json) -> Iterator[Json]:
    """From a REQUEST to a READING. The answers before the last give only the `share` done."""
    asked = REQUEST.read(request)
    for share in read_ahead(asked.inbox, asked.context):
        yield {"share": share * (1 - _MERGING)}
    yield {"share": 1 - _MERGING}
    yield READING.write(abridged(read_orders(asked.inbox, asked.context)))
