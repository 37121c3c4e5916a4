"""The texts in the browser's storage, by key. The store makes documents of them.

A backup holds these very texts, so the loading screen can write one even when Python cannot start.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

PREFIX = "courtside:"
SETTING = "setting:"
PART = "part:"


class StorageError(Exception):
    """The browser's storage is full or blocked."""


class Storage(Protocol):
    """Each method may raise StorageError. `get` raises InputError for a text that is stored but not yet at hand."""

    def get(self, key: str) -> str | None: ...
    def put(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def stored_keys(self) -> list[str]: ...
    def persist(self) -> None: ...


class Saves:
    """A write never raises: what cannot be stored stays in `unsaved`, and the page offers it as a file."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.unsaved: dict[str, str] = {}
        self.fault = ""
        self.failures = 0
        """Counts the writes of documents that did not reach the storage."""
        self._read: dict[str, str | None] | None = None

    @contextmanager
    def reading_once(self) -> Iterator[None]:
        """For drawing: a view may ask for one key many times, and each read crosses into the browser."""
        self._read = {}
        try:
            yield
        finally:
            self._read = None

    @property
    def drawing(self) -> bool:
        return self._read is not None

    def get(self, key: str) -> str | None:
        if key in self.unsaved:
            return self.unsaved[key]
        if self._read is None:
            return self._stored(key)
        if key not in self._read:
            self._read[key] = self._stored(key)
        return self._read[key]

    def _stored(self, key: str) -> str | None:
        try:
            return self._storage.get(PREFIX + key)
        except StorageError:
            return None

    def put(self, key: str, text: str) -> None:
        self.unsaved[key] = text
        self.retry()
        if not key.startswith(SETTING):
            self.failures += key in self.unsaved

    def persist(self) -> None:
        """Ask the browser never to clear the saves. Firefox asks the user, so wait until there is something to lose."""
        self._storage.persist()

    def retry(self) -> None:
        """In order, so that a copy which is kept aside is stored before what takes its place."""
        for key, text in list(self.unsaved.items()):
            if not self._attempt(self._storage.put, PREFIX + key, text):
                break
            del self.unsaved[key]

    @property
    def at_risk(self) -> bool:
        """Whether closing the tab would lose something."""
        return any(not key.startswith(SETTING) for key in self.unsaved)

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

    def setting(self, name: str) -> bool:
        return self.get(SETTING + name) == "true"

    def set_setting(self, name: str, on: bool) -> None:
        self.put(SETTING + name, json.dumps(on))

    def _attempt(self, action: Callable[..., None], *args: str) -> bool:
        if self._read:
            self._read.clear()
        try:
            action(*args)
        except StorageError as error:
            self.fault = str(error)
            return False
        return True
