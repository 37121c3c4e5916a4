"""Files in and out: the one import path, a document's export, and the backup of everything."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from courtside.base import fields, links
from courtside.base.errors import InputError, NewerError, at
from courtside.base.fields import Json
from courtside.base.files import json_text
from courtside.base.markup import call, el
from courtside.base.text import plural
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Binned, Kind, Reason, Replacement, backup
from courtside.ui.kit.store.kinds import all_kinds

_WANTED = "a JSON file that Courtside exported, such as a backup, a match, a profile or a playbook"


def file_name(title: str, ending: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()) or ["courtside"]) + ending


def export(page: Page, key: str, title: str) -> None:
    text = page.saves.get(key)
    if text is None:
        raise InputError("that is no longer saved here")
    page.download(file_name(title, ".json"), text)


def back_up(page: Page) -> None:
    page.download(f"courtside-backup-{date.fromtimestamp(page.now())}.json", backup.write_backup(page.saves))


def import_file(page: Page, name: str, content: bytes) -> None:
    """Whatever button was pressed, the file goes where its kind belongs."""
    with at(f"{name} was not imported"):
        text = json_text(content, _WANTED)
        data = fields.mapping(fields.document(text), "the file")
        keys = fields.record(data, "the file")
        format = keys.get("format", "courtside-playbook" if "seats" in keys else None)
        if format == backup.FORMAT:
            _offer_backup(page, backup.read_backup(data))
        elif kind := next((kind for kind in all_kinds() if kind.format == format and kind.route), None):
            _import(page, kind, data, text)
        elif "teams" in keys and format in (None, "courtside-replay"):
            page.go(f"{'replay' if format else 'round'}/{links.pack(data)}")
        else:
            raise InputError(f"this JSON is not a save of Courtside's; what is wanted here is {_WANTED}")


def _import(page: Page, kind: Kind[Any], data: Json, text: str) -> None:
    damaged = None
    try:
        value = kind.read(data)
    except InputError as error:
        if not kind.salvage or isinstance(error, NewerError):
            raise
        value, damaged = (
            kind.salvage(data),
            f"Part of that {kind.name} was damaged, and is set aside ({error})",
        )

    def take() -> None:
        if kind.blank:
            _swap(page, kind, value)
        else:
            _add(page, kind, value)
        if damaged:
            page.store.set_aside[page.store.keep(kind.key(), text, Reason.DAMAGED)] = damaged

    if not kind.blank or page.saves.get(kind.key()) is None:
        take()
        return
    summary = kind.describe and kind.describe(value)
    words = [
        summary and el("p", f"The file holds: {summary.detail or summary.title}."),
        el("p", f"It takes the place of the {kind.name} here, which is kept under Saved."),
        _warning(page, kind, value),
    ]
    page.confirm(f"Import this {kind.name}?", words, "Import", call(take))


def _add(page: Page, kind: Kind[Any], value: object) -> None:
    text = kind.write(value)
    known = (each for each in page.store.all(kind).values() if not isinstance(each, InputError))
    same = next((document for document in known if kind.write(document.value) == text), None)
    page.go((same or page.store.add(kind, value)).route)
    page.say(f"That {kind.name} is already here." if same else "Imported.")


def _replacement(page: Page, kind: Kind[Any], value: object) -> Replacement[Any]:
    present = page.store.peek(kind).value
    return kind.replacing(present, value) if kind.replacing else Replacement("", present, value)


def _warning(page: Page, kind: Kind[Any], value: object) -> str | None:
    warning = _replacement(page, kind, value).warning
    return el("p", el("strong", warning)) if warning else None


def _displace(page: Page, kind: Kind[Any], value: object) -> Binned | None:
    """Put `value` in the place of the kind's only document."""
    outcome = _replacement(page, kind, value)
    page.store.peek(kind).change(lambda _present: outcome.kept)
    return page.store.replace(kind.key(), kind.write(outcome.taken))


def _swap(page: Page, kind: Kind[Any], value: object) -> None:
    displaced = _displace(page, kind, value)
    page.go(kind.route_to(""))
    page.say("Imported.", undo=displaced and call(page.store.restore, displaced))


def _offer_backup(page: Page, texts: Mapping[str, str]) -> None:
    fresh = {key: text for key, text in texts.items() if page.saves.get(key) != text}
    sound: dict[str, tuple[Kind[Any], Any]] = {}
    damaged: dict[str, str] = {}
    for key, text in fresh.items():
        try:
            if not backup.stored_as_it_is(key):
                sound[key] = backup.read_save(key, text)
        except InputError as error:
            damaged[key] = f"One save in the backup cannot be opened, and is set aside ({error})"
    clashes = [key for key, (kind, _) in sound.items() if kind.describe and page.saves.get(key) is not None]

    def restore() -> None:
        displaced = []
        for key, text in fresh.items():
            if key in damaged:
                page.store.set_aside[page.store.keep(key, text, Reason.DAMAGED)] = damaged[key]
            elif key not in sound:
                page.saves.put(key, text)
            elif sound[key][0].replacing:
                displaced.append(_displace(page, *sound[key]))
            else:
                displaced.append(page.store.replace(key, text))
        page.go("saved")
        items = tuple(filter(None, displaced))
        page.say("Restored.", undo=call(_put_back, page, items) if items else None)

    if not fresh:
        page.say("All that is in this backup is already here.")
    elif not clashes:
        restore()
    else:
        words = (
            f"It has other versions of {plural(len(clashes), 'save')}. The ones here are kept under Saved."
        )
        warnings = [_warning(page, *sound[key]) for key in clashes if sound[key][0].replacing]
        page.confirm("Restore this backup?", [el("p", words), warnings], "Restore", call(restore))


def _put_back(page: Page, items: tuple[Binned, ...]) -> None:
    for item in items:
        page.store.restore(item)
