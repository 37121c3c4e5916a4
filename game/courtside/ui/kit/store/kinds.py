"""The kinds of document, and what the store must know of each."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")

KINDS = {
    "draft": "courtside.ui.kit.forms:DRAFT",
    "secret-draft": "courtside.ui.kit.forms:SECRET_DRAFT",
    # Match-Ups
    "profile": "courtside.ui.matchups.profile:PROFILE",
    "duel": "courtside.ui.matchups.duel:DUEL",
    # The desk
    "match": "courtside.ui.blacktop.desk.hosted:MATCH",
    "mark": "courtside.ui.blacktop.desk.live:MARK",
    "reading": "courtside.ui.blacktop.desk.reader:KEPT_READING",
    # Seats and Discord
    "order": "courtside.ui.blacktop.seat.saves:PICK",
    "teammate": "courtside.ui.blacktop.seat.saves:SHARED",
    "followed": "courtside.ui.blacktop.seat.following:FOLLOWED",
    "channels": "courtside.ui.blacktop.desk.discord:CHANNELS",
    # Rooms
    "room": "courtside.ui.rooms.ends:ROOM",
    "visit": "courtside.ui.rooms.ends:VISIT",
    # The round board
    "round": "courtside.ui.blacktop.sandbox.boards:BOARD",
    # Play, and playbooks
    "practice": "courtside.ui.blacktop.play.kinds:PRACTICE",
    "notebook": "courtside.ui.blacktop.play.kinds:NOTEBOOK",
    "playbook": "courtside.ui.blacktop.sandbox.strategies:PLAYBOOK",
}
"""Each kind's name, which begins its storage keys, and where its `Kind` is. It is imported when first needed."""


class Summary(NamedTuple):
    """A document as a list shows it."""

    title: str
    detail: str = ""
    when: float | None = None
    """When it was last worked on, in seconds since 1970."""


@dataclass(frozen=True, repr=False, eq=False)
class Kind(Generic[T]):
    name: str
    format: str
    """What its files say under `format`."""
    read: Callable[[object], T]
    """From parsed JSON, in any released version. It raises InputError."""
    write: Callable[[T], str]
    describe: Callable[[T], Summary] | None = None
    """Without it, the kind is working state that no list shows."""
    route: str = ""
    """Where a document opens, with `{id}` for its id."""
    blank: Callable[[], T] | None = None
    """What stands in for a document that is not stored. A kind that has it is never missing."""
    salvage: Callable[[object], T] | None = None
    """Given JSON that `read` refuses, all of it that is sound."""
    proof: Callable[[T], object] | None = None
    """Raises InputError unless it would read back. For a kind too slow to be read whole on every change."""
    merge: Callable[[T, T], T] | None = None
    """Given the stored document and one that is brought in, where that does more than swap them."""
    shelve: Callable[[T, Callable[[str], str | None], Callable[[str, str], None]], T] | None = None
    """For a document that keeps its bulk in parts, which never change and which its text names by their ids.

    Given the saves' `get` and `put`, it stores new parts as `part:ID`, and gives a value that reads them on demand.
    """
    whole: Callable[[T], str] | None = None
    """With `shelve`: the text of a file that needs no parts."""
    precious: Callable[[T], bool] | None = None
    """Whether losing it would hurt. By default, that is so of all that is listed."""
    has_keys: Callable[[str], bool] | None = None
    """Whether this text holds the keys of a live match, of which whoever exports it is told."""
    secret: bool = False
    """Never in a backup or any other file."""

    def __repr__(self) -> str:
        return self.name

    def key(self, id: str = "") -> str:
        return f"{self.name}:{id}" if id else self.name

    def worth_keeping(self, value: T) -> bool:
        return self.precious(value) if self.precious else bool(self.describe)

    def route_to(self, id: str) -> str:
        return self.route.format(id=id)


def kind_of(key: str) -> Kind[Any] | None:
    place = KINDS.get(key.partition(":")[0])
    kind: Kind[Any] | None = resolve_name(place) if place else None
    return kind


def all_kinds() -> list[Kind[Any]]:
    return [resolve_name(place) for place in KINDS.values()]
