"""The relays that a site uses, and the one that `courtside serve` runs."""

import asyncio
import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from courtside.base.errors import InputError

PUBLIC = (
    "wss://relay.damus.io",
    "wss://nos.lol",
    "wss://relay.primal.net",
    "wss://nostr.mom",
    "wss://nostr.oxtr.dev",
)
"""Open and long-lived: many Nostr apps have them as defaults."""
THIS_HOST = "this-host.invalid"
"""In a served site's relay address, it stands for the hostname by which each browser reached the page."""
_MOST_RELAYS = 10


def chosen() -> tuple[str, ...]:
    """Those in `COURTSIDE_RELAYS`, if any."""
    given = os.environ.get("COURTSIDE_RELAYS", "").replace(",", " ").split()
    for address in given:
        if not re.fullmatch(r"wss?://[\w.-]+(:\d+)?(/[\w./-]*)?", address, re.ASCII):
            raise InputError(f"COURTSIDE_RELAYS: {address!r} is not a relay's address, such as {PUBLIC[0]}")
    if len(given) > _MOST_RELAYS:
        raise InputError(f"COURTSIDE_RELAYS can name at most {_MOST_RELAYS} relays")
    return tuple(dict.fromkeys(given))


class LocalRelay:
    """A real relay, from nostr-sdk. It keeps its events in memory, and runs in the library's own threads."""

    def __init__(self, host: str, port: int = 0, *, events_a_minute: int = 6000, least_work: int = 0) -> None:
        """`least_work` asks for proof of work (NIP-13), without which an event is refused."""
        from nostr_sdk import LocalRelayBuilder, RateLimit  # Slow to import, and `build` has no need of it.

        # The library tells neither a free port nor why one is not free.
        with socket.create_server((host, port)) as trial:
            self.port: int = trial.getsockname()[1]
        limit = RateLimit(max_reqs=50, notes_per_minute=events_a_minute)
        builder = LocalRelayBuilder().addr(host).port(self.port).rate_limit(limit)
        self._relay: Any = (builder.min_pow(least_work) if least_work else builder).build()
        with ThreadPoolExecutor() as apart:  # The caller's thread may be running an event loop of its own.
            apart.submit(asyncio.run, self._relay.run()).result()

    def __enter__(self) -> "LocalRelay":
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def stop(self) -> None:
        self._relay.shutdown()
