"""What has been typed into a form and not yet filed, by field."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from courtside.base.codec import Format
from courtside.ui.kit.store import Kind


class Draft(NamedTuple):
    typed: Mapping[str, str]


_FORMAT = Format("courtside-draft", Draft)
DRAFT: Kind[Mapping[str, str]] = Kind(
    "draft",
    _FORMAT.name,
    read=lambda data: _FORMAT.read(data).typed,
    write=lambda typed: _FORMAT.text(Draft(typed)),
    blank=dict,
)
SECRET_DRAFT = replace(DRAFT, name="secret-draft", secret=True)
