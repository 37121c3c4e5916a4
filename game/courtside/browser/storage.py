"""localStorage, which is synchronous: a change is stored before the next event can run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import js
from pyodide.ffi import JsException

from courtside.browser.listeners import spawn
from courtside.browser.long_text import get_text, set_text
from courtside.ui.kit.saves import StorageError


@contextmanager
def _local_storage() -> Iterator[Any]:
    try:
        yield js.localStorage
    except (JsException, AttributeError) as error:
        full = getattr(error, "name", "") == "QuotaExceededError"
        raise StorageError(f"This browser's storage is {'full' if full else 'blocked'}.") from None


class LocalStorage:
    def __init__(self, on_declined: Callable[[], object]) -> None:
        """`on_declined` hears that the browser will not promise to keep the storage."""
        self._on_declined = on_declined
        self._asked_to_persist = False

    def get(self, key: str) -> str | None:
        with _local_storage() as storage:
            return get_text(storage, storage.getItem, key)

    def put(self, key: str, text: str) -> None:
        with _local_storage() as storage:
            set_text(storage, storage.setItem, key, text)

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
