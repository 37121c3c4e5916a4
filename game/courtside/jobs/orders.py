"""Reading an inbox that is too large for the page."""

from collections.abc import Iterator

from courtside.base.fields import Json
from courtside.blacktop.hosting.digest import Digest, read_request
from courtside.blacktop.reading import read_ahead, read_orders

_MERGING = 0.3
"""About the share of the time that comes after the pastes are read."""


def read(request: Json) -> Iterator[Json]:
    """From `write_request`'s JSON to a Digest's. The answers before the last give only the `share` done."""
    inbox, context = read_request(request)
    for share in read_ahead(inbox, context):
        yield {"share": share * (1 - _MERGING)}
    yield {"share": 1 - _MERGING}
    yield Digest.of(read_orders(inbox, context)).to_json()
