"""What the user has stored, by key.

A saved document is stored as the very text that its export holds, so that it can be handed over as a
file even when Python cannot start. To keep two tabs from losing each other's work, make every change
to a freshly read copy.
"""

import json
from collections.abc import Callable
from itertools import count
from typing import Protocol

PREFIX = "courtside:"


class StorageError(Exception):
    """The browser's storage is full or blocked."""


class Storage(Protocol):
    """Each method may raise StorageError."""

    def get(self, key: str) -> str | None: ...
    def put(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def stored_keys(self) -> list[str]: ...
    def persist(self) -> None: ...


class Saves:
    """Never raises: what cannot be stored stays in `unsaved`, and the page offers it as a file."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.unsaved: dict[str, str] = {}
        self.fault = ""

    def get(self, key: str) -> str | None:
        if key in self.unsaved:
            return self.unsaved[key]
        try:
            return self._storage.get(PREFIX + key)
        except StorageError:
            return None

    def put(self, key: str, text: str) -> None:
        self.unsaved[key] = text
        self.retry()
        if not key.startswith("setting:"):
            self._storage.persist()

    def retry(self) -> None:
        for key, text in list(self.unsaved.items()):
            if self._attempt(self._storage.put, PREFIX + key, text):
                del self.unsaved[key]

    def set_aside(self, key: str) -> bool:
        """Another tab has written `key`. Storing our unsaved text later would undo that, so it gets a new key."""
        if key not in self.unsaved:
            return False
        copies = (f"{key}-copy-{number}" for number in count(1))
        self.put(next(copy for copy in copies if self.get(copy) is None), self.unsaved.pop(key))
        return True

    def remove(self, key: str) -> None:
        self.unsaved.pop(key, None)
        self._attempt(self._storage.remove, PREFIX + key)
        self.retry()

    def named(self, prefix: str) -> list[str]:
        """The keys that begin with `prefix`, sorted."""
        try:
            stored = [
                key.removeprefix(PREFIX) for key in self._storage.stored_keys() if key.startswith(PREFIX)
            ]
        except StorageError:
            stored = []
        return sorted(key for key in {*stored, *self.unsaved} if key.startswith(prefix))

    def documents(self) -> list[str]:
        return [key for key in self.named("") if not key.startswith("setting:")]

    def setting(self, name: str) -> bool:
        return self.get(f"setting:{name}") == "true"

    def set_setting(self, name: str, on: bool) -> None:
        self.put(f"setting:{name}", json.dumps(on))

    def _attempt(self, action: Callable[..., None], *args: str) -> bool:
        try:
            action(*args)
        except StorageError as error:
            self.fault = str(error)
            return False
        return True
