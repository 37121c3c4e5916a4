"""Where the saves are kept.

Every change goes to localStorage, which is synchronous: it is stored before the next event can run, and other tabs
read it at once. But it holds only 5 MB, so when it grows crowded, long texts move to an archive in IndexedDB and
leave a note under their key. An archived text is never changed, so tabs have nothing to disagree on there.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from random import getrandbits
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from courtside.base.errors import InputError
from courtside.browser.listeners import get_text, listen, set_text, spawn
from courtside.ui.kit.saves import PREFIX, StorageError

CROWDED = 1_000_000
"""Bytes in localStorage. Safari may count two for each character, and the next change may be a paste of 1 MB."""
LONG = 10_000
"""A shorter text is not worth moving."""
_NOTE = "archived:"
_FRESH_SECONDS = 600
"""A newly archived text has half this time to get its note, and is not removed for the lack of one until the end."""
_IN_USE = "courtside-archive"
_CLEARED = '{"format": "cleared by the browser"}'


@contextmanager
def _local_storage() -> Iterator[Any]:
    try:
        yield js.localStorage
    except (JsException, AttributeError) as error:
        if getattr(error, "name", "") == "QuotaExceededError":
            raise _FullError("This browser's storage is full.") from None
        raise StorageError("This browser's storage is blocked.") from None


class _FullError(StorageError):
    pass


def _get(key: str) -> str | None:
    with _local_storage() as storage:
        return get_text(storage, "getItem", key)


def _put(key: str, text: str) -> None:
    with _local_storage() as storage:
        set_text(storage, key, text)


def _age(note: str) -> float:
    return time.time() - int(note.split(":")[1])


async def _archive(text: str) -> str:
    """Its note, once it is safely on disk."""
    note, content = f"{_NOTE}{int(time.time())}:{getrandbits(64):x}", to_js(text.encode(errors="replace"))
    await js.savesArchive.ask("readwrite", "put", content, note)
    js.savesArchive.bytes.set(note, content)
    return note


@lru_cache(maxsize=64)
def _archived(note: str) -> str:
    content = js.savesArchive.bytes.get(note)
    return content.to_bytes().decode() if content else _CLEARED


async def read_archive() -> None:
    """Wait until every save is at hand. Another tab may be moving them meanwhile."""
    with suppress(JsException):  # Whatever needs a save that could not be read says so.
        while not all(map(js.savesArchive.bytes.has, js.savesArchive.notes())):
            await js.savesArchive.read()


async def _prune() -> None:
    """Remove the archived texts whose saves have since been changed or removed."""
    with suppress(StorageError, JsException):
        if _get(_IN_USE):
            held = await js.savesArchive.ask("readonly", "getAllKeys")
            for note in set(held) - set(js.savesArchive.notes()):
                if _age(note) > _FRESH_SECONDS:
                    await js.savesArchive.ask("readwrite", "delete", note)


class BrowserStorage:
    def __init__(
        self,
        on_change: Callable[[str], object],
        on_room: Callable[[], object],
        on_declined: Callable[[], object],
    ) -> None:
        """`on_change` hears of a key that another tab wrote, and `on_room` that a refused write should be tried
        again. `on_declined` hears that the browser will not promise to keep the storage.
        """
        self._on_change, self._on_room, self._on_declined = on_change, on_room, on_declined
        self._asked_to_persist = False
        self._moving = self._no_room = False
        self._again = ""
        """The latest long text's key, if it was written during a move."""
        self._refused: str | None = None
        self._spare = ("", "")
        """A text that was refused and then archived, with its note."""
        listen(js.window, "storage", self._written_elsewhere)
        spawn(_prune())

    def get(self, key: str) -> str | None:
        text = _get(key)
        if not text or not text.startswith(_NOTE):
            return text
        if not js.savesArchive.bytes.has(text):
            spawn(self._catch_up(key))
            raise InputError("a save has not been read from this browser's storage yet; try again, or reload")
        return _archived(text)

    def put(self, key: str, text: str) -> None:
        if self._spare[1] and _age(self._spare[1]) > _FRESH_SECONDS / 2:
            self._spare = ("", "")
        spare, note = self._spare
        try:
            _put(key, note if note and text == spare else text)
        except _FullError:
            if self._no_room:
                raise
            self._refused = text
            self._tidy(but=None)
            raise StorageError("Room is being made for it.") from None
        if len(text) >= LONG:
            self._tidy(but=key)

    def remove(self, key: str) -> None:
        with _local_storage() as storage:
            storage.removeItem(key)

    def stored_keys(self) -> list[str]:
        with _local_storage() as storage:
            return list(js.Object.keys(storage))

    def persist(self) -> None:
        if not self._asked_to_persist:
            self._asked_to_persist = True
            spawn(self._ask())

    async def _ask(self) -> None:
        with suppress(JsException, AttributeError):  # Only secure origins have it.
            if await js.navigator.storage.persist():
                return
        self._on_declined()

    def _written_elsewhere(self, event: Any) -> None:
        if event.key and event.key.startswith(PREFIX):
            if (_get(event.key) or "").startswith(_NOTE):
                spawn(self._catch_up(event.key))
            else:
                self._on_change(event.key.removeprefix(PREFIX))

    async def _catch_up(self, key: str) -> None:
        with suppress(JsException):
            await js.savesArchive.read()
            self._on_change(key.removeprefix(PREFIX))

    def _tidy(self, but: str | None) -> None:
        """The key `but` is left, since it is being worked on and would soon be written again."""
        if not self._moving:
            self._moving = True
            spawn(self._make_room(but))
        else:  # The move that is under way may have passed this key, or never have listed it.
            self._again = but or self._again

    async def _make_room(self, but: str | None) -> None:
        gained = False
        with suppress(StorageError, JsException):
            if self._refused is not None or js.Blob.new(js.Object.values(js.localStorage)).size > CROWDED:
                for key in self.stored_keys():
                    if key.startswith(PREFIX) and (key != but or self._refused is not None):
                        gained |= await self._move(key)
            if not gained and (text := self._refused) and len(text) >= LONG and text != self._spare[0]:
                self._spare, gained = (text, await _archive(text)), True
            if gained:
                _put(_IN_USE, "yes")
        self._moving = False
        if self._refused is not None:
            self._refused, self._no_room = None, not gained
            self._on_room()
            self._no_room = False
        if again := self._again:
            self._again = ""
            self._tidy(but=again)

    async def _move(self, key: str) -> bool:
        text = _get(key)
        if not text or len(text) < LONG:
            return False
        note = await _archive(text)
        if _get(key) == text and _age(note) < _FRESH_SECONDS / 2:  # This tab may have been asleep meanwhile.
            _put(key, note)
        return True
