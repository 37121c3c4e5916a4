"""The one codec: typed values to JSON and back, by their annotations.

    @dataclass(frozen=True)
    class Vote:
        voter: Annotated[int, Between(0, 7)]
        note: Annotated[str, clean] = ""

A record is a dataclass or a NamedTuple, and a field that has a default may be left out. `Annotated` adds a range, or
functions that check or tidy what was read. Records in one union each have `TAG = (key, word)`. A class with a form
of its own has `to_json` and `from_json`. Reading raises InputError, which names what was wrong.
"""

import dataclasses
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.fields import Json

T = TypeVar("T")
_SCALARS = (str, int, bool, float, NoneType)
_Reader = Callable[[Any, str], Any]


class Between(NamedTuple):
    least: int = 0
    most: int = fields.LARGEST


Time = Annotated[int, Between(0, 10**11)]
"""Seconds since 1970."""


@dataclasses.dataclass(frozen=True)
class Format(Generic[T]):
    """A kind of file or link. Each of `upgrades` turns one version's JSON into the next's, from version 1 on."""

    name: str
    record: type[T]
    upgrades: tuple[Callable[[Json], Json], ...] = ()

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1

    def read(self, value: object) -> T:
        data = fields.mapping(value, "the file")
        for upgrade in self.upgrades[fields.format_version(data, self.name, self.version) - 1 :]:
            data = upgrade(data)
        return decode(self.record, data, "the file")

    def write(self, value: T) -> Json:
        return {"format": self.name, "version": self.version, **encode(value)}

    def text(self, value: T) -> str:
        return dumps(self.write(value))


def dumps(value: object) -> str:
    """Half a character, which a clipboard can hold but a file cannot, becomes a question mark."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace").decode()


def encode(value: Any) -> Any:
    kind: type = type(value)
    if kind in _SCALARS:  # The commonest case comes first, as the checks below are slow.
        return value
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, _SCALARS):
        return value
    if hasattr(value, "to_json"):
        return value.to_json()
    if _is_record(kind):
        tag = dict([value.TAG]) if hasattr(value, "TAG") else {}
        return tag | {name: encode(getattr(value, name)) for name in _required(kind)}
    if isinstance(value, Mapping):
        return {str(encode(key)): encode(item) for key, item in value.items()}
    return [encode(item) for item in (sorted(value) if isinstance(value, frozenset) else value)]


def decode(kind: type[T], value: object, what: str) -> T:
    found: T = _reader(cast(Any, kind))(value, what)
    return found


@cache
def _is_record(kind: type) -> bool:
    return hasattr(kind, "__dataclass_fields__") or hasattr(kind, "_fields")


@cache
def _required(record: Any) -> dict[str, bool]:
    """Each field that builds a record, and whether it must be given."""
    if hasattr(record, "_fields"):
        return {name: name not in record._field_defaults for name in record._fields}
    built_from = (field for field in dataclasses.fields(record) if field.init)
    return {field.name: field.default is field.default_factory is dataclasses.MISSING for field in built_from}


def _number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= fields.LARGEST:
        raise InputError(f"{what} must be a number, not {fields.shown(value)}")
    return value


_PLAIN: dict[object, _Reader] = {
    bool: fields.flag,
    int: fields.count,
    float: _number,
    str: fields.string,
    Any: lambda value, _what: value,
}


@cache
def _reader(kind: Any) -> _Reader:
    origin, args = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Annotated:
        return _checked(*args)
    if origin in (Union, UnionType):
        return _either(args)
    if origin is Literal:
        return lambda value, what: fields.one_of(value, what, args)
    if origin in (Mapping, dict):
        key, item = map(_reader, args)
        return lambda value, what: {
            key(k, what): item(v, what) for k, v in fields.mapping(value, what).items()
        }
    if origin is tuple and args[-1] is not ...:
        parts = [_reader(part) for part in args]
        return lambda value, what: tuple(
            read(part, what)
            for read, part in zip(parts, fields.sequence(value, what, len(parts)), strict=True)
        )
    if origin in (tuple, list, frozenset):
        item = _reader(args[0])
        return lambda value, what: origin(item(each, what) for each in fields.sequence(value, what))
    if origin:
        return _record(origin, args)
    if hasattr(kind, "from_json"):
        return lambda value, _what: kind.from_json(value)
    if issubclass(kind, Enum):
        words = {str(member.value): member for member in kind}
        return lambda value, what: words[
            fields.one_of(str(value) if type(value) is int else value, what, words)
        ]
    return _record(kind)


def _checked(kind: Any, *checks: Between | Callable[[Any], Any]) -> _Reader:
    def read(value: Any, what: str) -> Any:
        if not isinstance(checks[0], Between):
            value = _reader(kind)(value, what)
        for check in checks:
            value = fields.count(value, what, *check) if isinstance(check, Between) else check(value)
        return value

    return read


def _either(kinds: tuple[Any, ...]) -> _Reader:
    choices = [kind for kind in kinds if kind is not NoneType]
    tagged = {kind.TAG[1]: kind for kind in choices if hasattr(kind, "TAG")}

    def read(value: object, what: str) -> Any:
        if value is None and NoneType in kinds:
            return None
        if tagged:
            key = choices[0].TAG[0]
            return _reader(tagged[fields.one_of(fields.mapping(value, what).get(key), key, tagged)])(
                value, what
            )
        for kind in choices[:-1]:
            with suppress(InputError):
                return _reader(kind)(value, what)
        return _reader(choices[-1])(value, what)

    return read


def _record(record: Any, generic_in: tuple[Any, ...] = ()) -> _Reader:
    hints = get_type_hints(record, include_extras=True)
    if generic_in:
        hints = {name: hint[generic_in] if get_args(hint) else hint for name, hint in hints.items()}
    parts = [(name, _reader(hints[name]), required) for name, required in _required(record).items()]

    def build(value: object, what: str) -> Any:
        data = fields.mapping(value, what)
        return record(
            **{name: read(data.get(name), name) for name, read, required in parts if required or name in data}
        )

    return build
