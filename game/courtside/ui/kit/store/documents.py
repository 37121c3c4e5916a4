"""Typed documents over the saves.

A change is made to a freshly read copy, so two tabs lose nothing. Nothing is written that would not read
back, and nothing is deleted or replaced but by way of the bin.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, cast

from courtside.base import fields
from courtside.base.errors import InputError, NewerError, at
from courtside.ui.kit.saves import Saves
from courtside.ui.kit.store import bin
from courtside.ui.kit.store.bin import Binned, Reason
from courtside.ui.kit.store.kinds import Kind, kind_of

T = TypeVar("T")


class GoneError(InputError):
    def __init__(self, message: str, binned: Binned | None = None) -> None:
        super().__init__(message)
        self.binned = binned


class Swap(NamedTuple):
    """What `Store.take_back` needs to undo an import or a restore."""

    displaced: Binned
    brought: str


class Document(Generic[T]):
    """`value` is always the latest that this tab knows of."""

    value: T

    def __init__(self, store: "Store", kind: Kind[T], id: str) -> None:
        self._store, self.kind, self.id, self.key = store, kind, id, kind.key(id)
        self.text: str | None = None

    def __repr__(self) -> str:
        return self.key

    @property
    def route(self) -> str:
        return self.kind.route_to(self.id)

    def change(self, change: Callable[[T], T]) -> T:
        self._store.load(self)
        if (value := change(self.value)) is not self.value:
            self._store.write(self, value)
        return self.value


class Portion(Generic[T]):
    """One field of a document, read and changed as if it were a document itself."""

    def __init__(self, document: Document[Any], name: str) -> None:
        self._document, self._name = document, name

    @property
    def value(self) -> T:
        value: T = getattr(self._document.value, self._name)
        return value

    def change(self, change: Callable[[T], T]) -> T:
        def changed(old: Any) -> Any:
            value = change(getattr(old, self._name))
            return old if value is getattr(old, self._name) else replace(old, **{self._name: value})

        self._document.change(changed)
        return self.value


class Store:
    def __init__(self, saves: Saves, now: Callable[[], float], rng: Random) -> None:
        self.saves, self._now, self._rng = saves, now, rng
        self.set_aside: dict[Binned, str] = {}
        """What the user has yet to be told of, each with its cause."""
        self.touched: list[str] = []
        """Keys that have changed other than through their `Document`, of which the screen is yet to hear."""
        self._known: dict[str, Document[Any]] = {}
        self._in_use: dict[str, Document[Any]] = {}

    def open(self, kind: Kind[T], id: str = "") -> Document[T]:
        """For the present screen, which gives way to a notice if the document is deleted under it."""
        document = self._in_use[kind.key(id)] = self.peek(kind, id)
        return document

    def peek(self, kind: Kind[T], id: str = "") -> Document[T]:
        document: Document[T] = self._known.get(kind.key(id)) or Document(self, kind, id)
        self.load(document)
        self._known[document.key] = document
        return document

    def add(self, kind: Kind[T], value: T) -> Document[T]:
        """Under a new id, which sorts by age."""
        id = f"{int(self._now()):x}{self._rng.getrandbits(16):04x}"
        while self.saves.get(kind.key(id)) is not None:
            id += "0"
        document = Document(self, kind, id)
        self.write(document, value)
        self._known[document.key] = document
        return document

    def ids(self, kind: Kind[Any]) -> list[str]:
        """The oldest first. A short id comes from an older release and holds no time, so it sorts first."""
        keys = (key.partition(":") for key in self.saves.named(kind.name))
        return sorted((id for name, _, id in keys if name == kind.name), key=lambda id: len(id) >= 12)

    def all(self, kind: Kind[T], newest: int = 0) -> dict[str, Document[T] | InputError]:
        """By id, or only so many of the newest. One that cannot be opened is given as the reason why."""
        found: dict[str, Document[T] | InputError] = {}
        for id in self.ids(kind)[-newest:]:
            try:
                found[id] = self.peek(kind, id)
            except InputError as error:
                found[id] = error
        return found

    def precious(self, kind: Kind[Any], key: str) -> bool:
        with suppress(InputError):
            return bool(kind.describe) and kind.worth_keeping(self.peek(kind, key.partition(":")[2]).value)
        return True

    def load(self, document: Document[T]) -> None:
        kind, text = document.kind, self.saves.get(document.key)
        if text is None:
            if not kind.blank:
                raise self._gone(document)
            if document.text is not None or not hasattr(document, "value"):
                document.text, document.value = None, kind.blank()
        elif text != document.text:
            with at(f"this saved {kind.name} cannot be opened"):
                self._read(document, text)

    def write(self, document: Document[T], value: T) -> None:
        kind = document.kind
        value = self._shelved(kind, value)
        text = kind.write(value)
        with at("nothing was changed, as the result could not have been opened again"):
            if kind.proof:
                kind.proof(value)
            else:
                kind.read(fields.document(text))
        if text != document.text:
            self.saves.put(document.key, text)
        document.text, document.value = text, value
        if kind.worth_keeping(value):
            self.saves.persist()

    def discard(self, document: Document[Any]) -> None:
        """For working state that has served its purpose. What a user deletes goes through `delete`."""
        if self.saves.get(document.key) is not None:
            self.saves.remove(document.key)
        with suppress(GoneError):
            self.load(document)

    def delete(self, key: str) -> Binned | None:
        text = self.saves.get(key)
        self.saves.remove(key)  # First, so that a full storage has room for it in the bin.
        self.touched.append(key)
        item = None if text is None else self.keep(key, text, Reason.DELETED)
        self.sweep()
        return item

    def sweep(self) -> None:
        bin.sweep(self.saves, self._now())

    def exported(self, key: str) -> str:
        """The text of a file for this key. One that cannot be opened is given as it is."""
        text, kind = self.saves.get(key), kind_of(bin.origin_of(key))
        if text is None:
            raise InputError("that is no longer saved here")
        with suppress(InputError):
            if kind and kind.whole:
                return kind.whole(self._shelved(kind, kind.read(fields.document(text))))
        return text

    def replace(self, key: str, text: str) -> Binned | None:
        """`text` must be known to read. What it displaces goes to the bin."""
        old = self.saves.get(key)
        displaced = None if old is None or old == text else self.keep(key, old, Reason.SUPERSEDED)
        self.saves.put(key, text)
        self.touched.append(key)
        return displaced

    def bring(self, key: str, text: str) -> Swap | None:
        """Like `replace`, but merged with what is there if its kind can be."""
        if (kind := kind_of(key)) and kind.merge:
            value = brought = self._shelved(kind, kind.read(fields.document(text)))
            if present := self._sound(kind, key):
                value = self._shelved(kind, kind.merge(present.value, brought))
            if kind.shelve or value is not brought:
                text = kind.write(value)
        displaced = self.replace(key, text)
        return displaced and Swap(displaced, text)

    def _sound(self, kind: Kind[T], key: str) -> Document[T] | None:
        """None if nothing is stored there that can be opened."""
        with suppress(InputError):
            if (document := self.peek(kind, key.partition(":")[2])).text is not None:
                return document
        return None

    def restore(self, item: Binned) -> Swap | None:
        text = self._take_out(item)
        try:
            return self.bring(item.origin, text)
        except InputError:
            self.saves.put(item.key, text)
            raise

    def take_back(self, *swaps: Swap) -> None:
        """Work that was done on a document since it was brought in is not this undo's to remove."""
        untouched = [swap for swap in swaps if self.saves.get(swap.displaced.origin) == swap.brought]
        for item, _ in untouched:
            self.replace(item.origin, self._take_out(item))
        if len(untouched) < len(swaps):
            raise InputError("what has changed since was left as it is; its earlier version is under Saved")

    def _take_out(self, item: Binned) -> str:
        text = self.saves.get(item.key)
        if text is None:
            raise InputError("that is no longer in the bin")
        self.saves.remove(item.key)  # First, so that a full storage has room for it.
        return text

    def keep(self, key: str, text: str, reason: Reason) -> Binned:
        return bin.put(self.saves, key, text, reason, self._now())

    def changed_elsewhere(self, key: str) -> None:
        """Another tab has written `key`. Storing our unsaved text later would undo that, so it is set aside."""
        ours = self.saves.unsaved.pop(key, None)
        if ours is not None and (kind := kind_of(key)) and not kind.secret:
            cause = f"Another tab saved this {kind.name} too, so what could not be saved here is set aside"
            self.set_aside[self.keep(key, ours, Reason.UNSAVED)] = cause
        self.touched.append(key)

    def catch_up(self) -> None:
        """Word from another tab comes late, or never to a page that was asleep."""
        self.touched += [key for key, known in self._in_use.items() if self.saves.get(key) != known.text]

    def still_opens(self, key: str) -> bool:
        """Read `key` again, if the screen has it open."""
        try:
            if key in self._in_use:
                self.load(self._in_use[key])
        except InputError:
            return False
        return True

    def leave_screen(self) -> None:
        self._in_use.clear()

    def _gone(self, document: Document[Any]) -> GoneError:
        name = document.kind.name
        if item := next((item for item in bin.contents(self.saves) if item.origin == document.key), None):
            return GoneError(f"this {name} was deleted", item)
        return GoneError(f"this {name} is not saved in this browser; import its file")

    def _read(self, document: Document[T], text: str) -> None:
        kind, parsed = document.kind, None
        try:
            parsed = fields.document(text)
            value = self._shelved(kind, kind.read(parsed))
        except NewerError:
            raise
        except InputError as error:
            sound = _salvaged(kind, parsed)
            if sound is None and not kind.blank:
                raise
            if self.saves.drawing:  # Drawing has no effect, so it is mended when it is next opened.
                shown = kind.blank() if sound is None and kind.blank else sound
                document.text, document.value = None, cast(T, shown)
                return
            self._set_aside(document, text, "Your" if sound is None else "Part of your", error)
            if sound is None:
                self.discard(document)
            else:
                self.write(document, sound)
        else:
            document.text, document.value = text, value
            if kind.shelve and kind.write(value) != text:  # An earlier release kept it whole.
                self.write(document, value)

    def _shelved(self, kind: Kind[T], value: T) -> T:
        return kind.shelve(value, self.saves.get, self.saves.put) if kind.shelve else value

    def _set_aside(self, document: Document[Any], text: str, whose: str, error: InputError) -> None:
        if not document.kind.secret:
            cause = f"{whose} {document.kind.name} was damaged, and is set aside ({error})"
            self.set_aside[self.keep(document.key, text, Reason.DAMAGED)] = cause


def _salvaged(kind: Kind[T], parsed: object) -> T | None:
    with suppress(InputError):
        if kind.salvage and parsed is not None:
            return kind.salvage(parsed)
    return None
