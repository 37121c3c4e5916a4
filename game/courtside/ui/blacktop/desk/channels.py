"""Where a match's Discord channels are stored: beside it, and in no backup."""

import json
from collections.abc import Callable

from courtside.blacktop.hosting.channels import FORMAT, Channel, Channels, Role, read_channels, write_channels
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Document, Kind

CHANNELS: Kind[Channels] = Kind(
    "channels",
    FORMAT,
    read_channels,
    lambda channels: json.dumps(write_channels(channels)),
    blank=dict,
    secret=True,
)


def channels_of(page: Page, match_id: str) -> Document[Channels]:
    """Freshly read, since what another tab has posted must not be posted again."""
    return page.store.peek(CHANNELS, f"match:{match_id}")


def change_channel(document: Document[Channels], role: Role, change: Callable[[Channel], Channel]) -> None:
    document.change(lambda old: {**old, role: change(old[role])} if role in old else old)
