"""The one undo: each version of something that is being worked on, and a cursor that undo and redo move."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from courtside.base.errors import IllegalError, InputError

T = TypeVar("T")


@dataclass(frozen=True)
class Log(Generic[T]):
    """The first `cursor` entries are in force. The first of all cannot be undone."""

    entries: tuple[T, ...]
    cursor: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.cursor <= len(self.entries):
            raise InputError(f"the log's cursor must be from 1 to {len(self.entries):,}, not {self.cursor:,}")

    @property
    def now(self) -> T:
        return self.entries[self.cursor - 1]

    @property
    def undoable(self) -> T | None:
        return self.now if self.cursor > 1 else None

    @property
    def redoable(self) -> T | None:
        return self.entries[self.cursor] if self.cursor < len(self.entries) else None

    def add(self, entry: T, keep: int = 0) -> "Log[T]":
        """What could be redone is dropped. With `keep`, so are all but that many of the latest entries."""
        entries = (*self.entries[: self.cursor], entry)[-keep:]
        return Log(entries, len(entries))

    def amend(self, entry: T) -> "Log[T]":
        """For a change that is undone together with the one before it."""
        return Log((*self.entries[: self.cursor - 1], entry), self.cursor)

    def undo(self) -> "Log[T]":
        if self.cursor == 1:
            raise IllegalError("there is nothing to undo")
        return replace(self, cursor=self.cursor - 1)

    def redo(self) -> "Log[T]":
        if self.cursor == len(self.entries):
            raise IllegalError("there is nothing to redo")
        return replace(self, cursor=self.cursor + 1)
