"""Files in and out: the one import path, a document's export, and the backup of everything."""

import json
import re
from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from courtside.base import fields, links
from courtside.base.codec import Format
from courtside.base.errors import InputError, NewerError, at
from courtside.base.fields import Json
from courtside.base.files import json_text
from courtside.base.markup import call, el
from courtside.base.text import plural
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import PART, SETTING, Saves
from courtside.ui.kit.store import Kind, Reason, bin
from courtside.ui.kit.store.kinds import all_kinds, kind_of

MOST_SAVES = 20_000
_WANTED = "a JSON file that Courtside exported, such as a backup, a match, a profile or a playbook"


class Backup(NamedTuple):
    saves: Mapping[str, str]
    """Each save is there as its very text, so that a damaged one travels too."""


BACKUP = Format("courtside-backup", Backup)


def file_name(title: str, ending: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()) or ["courtside"]) + ending


def export(page: Page, key: str, title: str) -> None:
    page.download(file_name(title, ".json"), page.store.exported(key))
    _tell_of_keys(page, [key])


def back_up(page: Page) -> None:
    page.download(f"courtside-backup-{date.fromtimestamp(page.now())}.json", write_backup(page.saves))
    _tell_of_keys(page, page.saves.named(""))


def _tell_of_keys(page: Page, keys: list[str]) -> None:
    kinds = ((key, kind_of(bin.origin_of(key))) for key in keys)
    if any(kind and kind.has_keys and kind.has_keys(page.saves.get(key) or "") for key, kind in kinds):
        page.say("This file holds the keys of a live match, so keep it to yourself.")


def write_backup(saves: Saves) -> str:
    """Superseded versions stay behind, or each backup would carry every earlier one."""
    superseded = {item.key for item in bin.contents(saves) if item.reason is Reason.SUPERSEDED}
    keys = (key for key in saves.named("") if key not in superseded and not _secret(key))
    return json.dumps(BACKUP.write(Backup({key: saves.get(key) or "" for key in keys})), indent=1)


def _secret(key: str) -> bool:
    kind = kind_of(bin.origin_of(key))
    return bool(kind and kind.secret)


def read_save(key: str, text: str) -> tuple[Kind[Any], Any]:
    kind = kind_of(key)
    if not kind:
        raise InputError("it is of no kind that this Courtside knows")
    return kind, kind.read(fields.document(text))


def import_file(page: Page, name: str, content: bytes) -> None:
    """Whatever button was pressed, the file goes where its kind belongs."""
    with at(f"{name} was not imported"):
        text = json_text(content, _WANTED)
        data = fields.mapping(fields.document(text), "the file")
        keys = fields.record(data, "the file")
        format = keys.get("format", "courtside-playbook" if "seats" in keys else None)
        if format == BACKUP.name:
            _offer_backup(page, BACKUP.read(data).saves)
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
            _add(page, kind, value, text)
        if damaged:
            page.store.set_aside[page.store.keep(kind.key(), text, Reason.DAMAGED)] = damaged

    if not kind.blank or page.saves.get(kind.key()) is None:
        take()
        return
    summary = kind.describe and kind.describe(value)
    outcome = "The games of both are kept, and the rest comes from the file." if kind.merge else None
    words = [
        summary and el("p", f"The file holds: {summary.detail or summary.title}."),
        el("p", outcome, f" The {kind.name} that is here now goes to the bin under Saved."),
    ]
    page.confirm(f"Import this {kind.name}?", words, "Import", call(take))


def _add(page: Page, kind: Kind[Any], value: object, file: str) -> None:
    texts = file, kind.write(value)
    same = next((id for id in page.store.ids(kind) if page.saves.get(kind.key(id)) in texts), None)
    page.go(page.store.add(kind, value).route if same is None else kind.route_to(same))
    page.say("Imported." if same is None else f"That {kind.name} is already here.")


def _swap(page: Page, kind: Kind[Any], value: object) -> None:
    """Bring `value` to the kind's only document."""
    swap = page.store.bring(kind.key(), kind.write(value))
    page.store.sweep()
    page.go(kind.route_to(""))
    page.say("Imported.", undo=swap and call(page.store.take_back, swap))


def _offer_backup(page: Page, texts: Mapping[str, str]) -> None:
    if len(texts) > MOST_SAVES:
        raise InputError(f"a backup can hold at most {MOST_SAVES:,} saves")
    saves, store = page.saves, page.store
    fresh = {key: text for key, text in texts.items() if not _secret(key) and saves.get(key) != text}
    plain = [key for key in fresh if key.startswith((PART, SETTING)) and saves.get(key) is None]
    # By their text, since one that was restored before may have been given another key.
    kept = {(item.origin, item.reason, saves.get(item.key)) for item in bin.contents(saves)}
    brought = filter(None, map(bin.binned, fresh))
    binned = [item for item in brought if (item.origin, item.reason, fresh[item.key]) not in kept]
    documents = [key for key in fresh if not key.startswith((PART, SETTING)) and not bin.binned(key)]
    clashes = [key for key in documents if (kind := kind_of(key)) and kind.describe and saves.get(key)]

    def restore() -> None:
        for key in plain:
            saves.put(key, fresh[key])
        for item in binned:
            bin.put(saves, item.origin, fresh[item.key], item.reason, item.when or page.now())
        swaps = []
        for key in documents:
            try:
                kind, value = read_save(key, fresh[key])
                swaps.append(store.bring(key, fresh[key]))
            except InputError as error:
                cause = f"One save in the backup cannot be opened, and is set aside ({error})"
                store.set_aside[store.keep(key, fresh[key], Reason.DAMAGED)] = cause
            else:
                if kind.worth_keeping(value):
                    saves.persist()
        page.go("saved")
        page.say("Restored.", undo=call(store.take_back, *filter(None, swaps)) if any(swaps) else None)

    if not (plain or binned or documents):
        page.say("All that is in this backup is already here.")
    elif clashes:
        words = (
            f"It has other versions of {plural(len(clashes), 'save')}. The ones here are kept under Saved."
        )
        page.confirm("Restore this backup?", el("p", words), "Restore", call(restore))
    else:
        restore()
