"""What was deleted, replaced or found damaged. Its text is kept as it was, under a key that says why and when."""

import re
from enum import StrEnum
from typing import NamedTuple

from courtside.ui.kit.saves import Saves

KEPT_DAYS = 30
"""For what the user deleted. All else stays until they remove it."""


class Reason(StrEnum):
    DELETED = "deleted"
    REPLACED = "replaced"
    DAMAGED = "damaged"
    UNSAVED = "unsaved"
    """It could not be stored before another tab stored its own."""


_KEY = re.compile(rf"bin:([0-9]{{1,12}}):({'|'.join(Reason)}):(.+)")
_EARLIER_PROFILE = re.compile(r"profile-(before-import|copy-[0-9]+).*")  # As the first release named them.


class Binned(NamedTuple):
    key: str
    origin: str
    """The key that it had."""
    reason: Reason
    when: int | None


def binned(key: str) -> Binned | None:
    if found := _KEY.fullmatch(key):
        return Binned(key, found[3], Reason(found[2]), int(found[1]))
    return Binned(key, "profile", Reason.REPLACED, None) if _EARLIER_PROFILE.fullmatch(key) else None


def contents(saves: Saves) -> list[Binned]:
    """The newest first."""
    return sorted(filter(None, map(binned, saves.named(""))), key=lambda item: -(item.when or 0))


def put(saves: Saves, origin: str, text: str, reason: Reason, now: float) -> Binned:
    when = int(now)
    while saves.get(key := f"bin:{when}:{reason}:{origin}") not in (None, text):
        when += 1
    saves.put(key, text)
    return Binned(key, origin, reason, when)


def purge(saves: Saves, item: Binned) -> None:
    """For good. With a document's last copy go the drafts and the like whose ids begin with its key."""
    saves.remove(item.key)
    if saves.get(item.origin) is None and all(other.origin != item.origin for other in contents(saves)):
        for key in saves.named(""):
            if f"{key.partition(':')[2]}:".startswith(f"{item.origin}:"):
                saves.remove(key)


def sweep(saves: Saves, now: float) -> None:
    for item in contents(saves):
        if item.reason is Reason.DELETED and now - (item.when or now) > KEPT_DAYS * 86_400:
            purge(saves, item)
