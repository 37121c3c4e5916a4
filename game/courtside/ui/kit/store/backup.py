"""Everything that is stored, as one file, and back."""

import json
from collections.abc import Mapping
from typing import Any

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.ui.kit.saves import SETTING, Saves
from courtside.ui.kit.store.bin import binned
from courtside.ui.kit.store.kinds import Kind, kind_of

FORMAT, _VERSION = "courtside-backup", 1
MOST_SAVES = 5_000


def _secret(key: str) -> bool:
    item = binned(key)
    kind = kind_of(item.origin if item else key)
    return bool(kind and kind.secret)


def write_backup(saves: Saves) -> str:
    """Each save is there as its very text, so that a damaged one travels too."""
    texts = {key: saves.get(key) for key in saves.named("") if not _secret(key)}
    return json.dumps({"format": FORMAT, "version": _VERSION, "saves": texts}, indent=1)


def read_backup(data: Json) -> Mapping[str, str]:
    fields.format_version(data, FORMAT, _VERSION)
    texts = fields.mapping(data.get("saves"), "saves")
    if len(texts) > MOST_SAVES:
        raise InputError(f"a backup can hold at most {MOST_SAVES:,} saves")
    return {
        fields.string(key, "a save's name"): fields.string(text, f"the save {fields.shown(key)}")
        for key, text in texts.items()
        if not _secret(key)
    }


def stored_as_it_is(key: str) -> bool:
    """Settings and the bin are not documents, so nothing reads them through."""
    return key.startswith(SETTING) or bool(binned(key))


def read_save(key: str, text: str) -> tuple[Kind[Any], Any]:
    kind = kind_of(key)
    if not kind:
        raise InputError("it is of no kind that this Courtside knows")
    return kind, kind.read(fields.document(text))
