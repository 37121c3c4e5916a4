"""What has been typed into a form and not yet filed, by field."""

import json
from collections.abc import Mapping
from dataclasses import replace

from courtside.base import fields
from courtside.ui.kit.store import Kind

Typed = Mapping[str, str]
_FORMAT, _VERSION = "courtside-draft", 1


def _read(value: object) -> Typed:
    data = fields.mapping(value, "a draft")
    fields.format_version(data, _FORMAT, _VERSION)
    return {key: fields.string(text, key) for key, text in fields.mapping(data.get("typed"), "typed").items()}


def _write(typed: Typed) -> str:
    return json.dumps({"format": _FORMAT, "version": _VERSION, "typed": typed}, ensure_ascii=False)


DRAFT: Kind[Typed] = Kind("draft", _FORMAT, _read, _write, blank=dict)
SECRET_DRAFT = replace(DRAFT, name="secret-draft", secret=True)
