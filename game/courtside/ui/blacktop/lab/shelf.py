"""Saved documents of one kind. Each is stored as the text of its own export, under a key of its own."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.text import decode, sentence
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import file_button, icon_button, panel

T = TypeVar("T")
_FILE_LIMIT = 1_000_000


# The last text read or written under each key, with its document, so that a click need not read it again.
_known: dict[str, tuple[str, Any]] = {}


@dataclass(frozen=True, repr=False)
class Shelf(Generic[T]):
    """`describe` gives a document's title and a line about it."""

    kind: str
    route: str
    read: Callable[[object], T]
    write: Callable[[T], Json]
    describe: Callable[[T], tuple[str, str]]

    def key(self, id: str) -> str:
        return f"{self.kind}:{id}"

    def load(self, page: Page, id: str) -> T | None:
        key = self.key(id)
        text = page.saves.get(key)
        if text is None:
            _known.pop(key, None)
            return None
        if key not in _known or _known[key][0] != text:
            with at(f"this saved {self.kind} cannot be opened"):
                _known[key] = text, self.read(fields.document(text))
        document: T = _known[key][1]
        return document

    def save(self, page: Page, id: str, document: T) -> None:
        text = json.dumps(self.write(document))
        _known[self.key(id)] = text, document
        page.saves.put(self.key(id), text)

    def add(self, page: Page, document: T, *, replace: bool = False) -> None:
        """Save it under a new id, which sorts by age, and open it."""
        id = f"{int(page.now()):x}{page.rng.getrandbits(16):04x}"
        while page.saves.get(self.key(id)) is not None:
            id += "0"
        self.save(page, id, document)
        page.go(f"{self.route}/{id}", replace=replace)

    def contents(self, page: Page) -> dict[str, T | InputError]:
        """By id, the newest first."""
        found: dict[str, T | InputError] = {}
        for key in reversed(page.saves.named(self.key(""))):
            id = key.removeprefix(self.key(""))
            try:
                if document := self.load(page, id):
                    found[id] = document
            except InputError as error:
                found[id] = error
        return found

    def listing(self, page: Page, title: str, empty: str) -> Html:
        rows = [self._row(page, id, document) for id, document in self.contents(page).items()]
        content = el("ul.shelf", rows) if rows else el("p.muted", empty)
        return panel(title, content, actions=file_button("Import", call(self._import, page)))

    def export(self, page: Page, id: str, title: str) -> None:
        words = re.findall(r"\w+", title.lower()) or [self.kind]
        page.download("-".join(words) + ".json", page.saves.get(self.key(id)) or "")

    def _row(self, page: Page, id: str, document: T | InputError) -> Html:
        if isinstance(document, InputError):
            title = f"Damaged {self.kind}"
            name = el("div", el("strong.bad-text", title), el("small", sentence(str(document))))
        else:
            title, detail = self.describe(document)
            name = el("a", el("strong", title), " ", el("small", detail), href=f"#/{self.route}/{id}")
        return el(
            "li",
            name,
            icon_button("download", f"Export {title}", call(self.export, page, id, title)),
            icon_button("trash", f"Delete {title}", call(self._ask_delete, page, id, title)),
        )

    def _ask_delete(self, page: Page, id: str, title: str) -> None:
        warning = el("p", el("strong", title), " will be gone for good, unless you have exported it.")
        page.confirm(f"Delete this {self.kind}?", warning, "Delete", call(page.saves.remove, self.key(id)))

    def _import(self, page: Page, name: str, content: bytes) -> None:
        with at(name):
            if len(content) > _FILE_LIMIT:
                raise InputError("the file is over the limit of 1 MB")
            self.add(page, self.read(fields.document(decode(content))))


class DocumentScreen(Screen, Generic[T]):
    """A screen that edits one saved document."""

    def __init__(self, page: Page, shelf: Shelf[T], id: str) -> None:
        super().__init__(page)
        document = shelf.load(page, id)
        if document is None:
            raise InputError(f"this {shelf.kind} is not saved in this browser; import its file in the lab")
        self.shelf, self.id, self.document = shelf, id, document

    def changed(self) -> None:
        """`document` is new, by this tab's doing or another's."""

    def change(self, change: Callable[[T], T]) -> None:
        """Made to a freshly read copy, so that two tabs lose nothing and a damaged save is left as it is."""
        self.document = change(self.shelf.load(self.page, self.id) or self.document)
        self.shelf.save(self.page, self.id, self.document)
        self.changed()

    def saves_changed(self, key: str) -> None:
        if key != self.shelf.key(self.id):
            return
        if self.page.saves.unsaved.pop(key, None):  # Saving it later would overwrite the other tab's work.
            self.shelf.add(self.page, self.document, replace=True)
            self.page.say("Another tab changed this too, so your unsaved work is now a separate copy.")
        else:
            self.page.close_dialog()
            self.document = self.shelf.load(self.page, self.id) or self.document
            self.changed()

    def export_button(self) -> Child:
        title = self.shelf.describe(self.document)[0]
        return icon_button("download", "Export", call(self.shelf.export, self.page, self.id, title))
