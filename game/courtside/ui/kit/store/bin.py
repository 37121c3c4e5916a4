"""What was deleted, replaced or found damaged. Its text is kept as it was, under a key that says why and when."""

import re
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from courtside.ui.kit.saves import PART, Saves
from courtside.ui.kit.store.kinds import kind_of

KEPT_DAYS = 30
"""For what was deleted or superseded. All else stays until the user removes it."""
KEPT_VERSIONS = 3
"""So many of a document's latest superseded versions stay, however old they are."""


class Reason(StrEnum):
    DELETED = "deleted"
    SUPERSEDED = "superseded"
    """An import or a restore took its place."""
    REPLACED = "replaced"
    """The same, in an earlier release, which promised to keep it until the user removes it."""
    DAMAGED = "damaged"
    UNSAVED = "unsaved"
    """It could not be stored before another tab stored its own."""


_KEY = re.compile(rf"bin:([0-9]{{1,12}}):({'|'.join(Reason)}):(.*)", re.DOTALL)
_EARLIER_PROFILE = re.compile(
    r"profile-(before-import|copy-[0-9]+).*"
)  # Older releases stored set-aside profiles under these keys.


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
    """For good. A document's last copy takes with it the drafts and the like whose ids begin with its key."""
    saves.remove(item.key)
    kind = kind_of(item.origin)
    if not kind or kind.blank or ":" not in item.origin or saves.get(item.origin) is not None:
        return
    if all(other.origin != item.origin for other in contents(saves)):
        for key in saves.named(""):
            attached = f"{key.partition(':')[2]}:".startswith(f"{item.origin}:")
            if attached and (its_kind := kind_of(key)) and not its_kind.describe:
                saves.remove(key)


def sweep(saves: Saves, now: float) -> None:
    """Remove what has had its time, and the parts that nothing names any more."""
    versions: Counter[str] = Counter()
    for item in contents(saves):
        versions[item.origin] += item.reason is Reason.SUPERSEDED
        spare = item.reason is Reason.SUPERSEDED and versions[item.origin] > KEPT_VERSIONS
        if (spare or item.reason is Reason.DELETED) and now - (item.when or now) > KEPT_DAYS * 86_400:
            purge(saves, item)
    if parts := saves.named(PART):
        naming = "".join(saves.get(key) or "" for key in saves.named("") if _may_name_parts(key))
        for key in parts:
            if key.removeprefix(PART) not in naming:
                saves.remove(key)


def origin_of(key: str) -> str:
    item = binned(key)
    return item.origin if item else key


def _may_name_parts(key: str) -> bool:
    kind = kind_of(origin_of(key))
    return bool(kind.shelve) if kind else not key.startswith(PART)
