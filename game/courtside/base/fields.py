"""Checked reading of JSON. Every function raises InputError naming what was wrong."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, islice
from typing import Any, TypeVar

from courtside.base.errors import InputError, NewerError
from courtside.base.names import clean
from courtside.base.text import fold, listed, squash

Json = dict[str, Any]
Word = TypeVar("Word", bound=str)

LARGEST = 10**15
DEEPEST = 50
"""The most lists and objects that may stand inside one another."""
_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|([\[\]{}])')
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1, "": 0}
_LAST_WORD = re.compile(r"[-\w.]{0,5}\s*")
_BLANK = re.compile(r"\s*")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)  # JSON that was shared in a chat keeps its code fence.


def shown(value: object) -> str:
    """A value as it is quoted in a message: short, and on one line."""
    text = repr(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    text = text if text.isprintable() else clean(text)
    return text if len(text) <= 60 else text[:57] + "..."


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"{shown(key)} is given twice")
        found[key] = value
    return found


def _too_deep(text: str) -> int | None:
    """Where the nesting first passes its limit. The parser recurses, so it must not get that far."""
    if max(accumulate(map(_DEPTH.__getitem__, _BRACKET.findall(text))), default=0) <= DEEPEST:
        return None
    depths = accumulate(_DEPTH[found[1] or ""] for found in _BRACKET.finditer(text))
    pairs = zip(_BRACKET.finditer(text), depths, strict=True)
    return next(found.start() for found, depth in pairs if depth > DEEPEST)


def documents(text: str) -> Iterator[tuple[int, object]]:
    """Each JSON value in `text`, with the line that it begins on."""
    text = _FENCE.sub("", text)
    cut = _too_deep(text)
    text = text[:cut]
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    line, counted, position = 1, 0, 0
    while (blank := _BLANK.match(text, position)) and blank.end() < len(text):
        line += text.count("\n", counted, blank.end())
        counted = blank.end()
        try:
            value, position = decoder.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            begun = f" (in the value that begins on line {line})" if error.lineno != line else ""
            place = f"line {error.lineno}, column {error.colno}"
            if error.pos == cut:
                raise InputError(f"{place}: the JSON is nested more than {DEEPEST} deep") from None
            raise InputError(f"{place}: broken JSON: {_cause(error)}{begun}") from None
        except InputError as error:
            raise InputError(f"line {line}: {error}") from None
        except ValueError:
            raise InputError(f"line {line}: broken JSON: a number is too long") from None
        yield line, value


def _cause(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 1]
    begun = error.doc[: error.pos].strip()
    if error.msg.startswith("Unterminated") or (begun and _LAST_WORD.fullmatch(error.doc, error.pos)):
        return "it stops part-way, as if it was cut off"
    if found in ("]", "}") and begun.endswith(","):
        return f"there is a comma before the closing {found}"
    if found in ("#", "/"):
        return "JSON cannot hold comments"
    return error.msg


def document(text: str) -> object:
    """The one JSON value in `text`."""
    found = list(islice(documents(text), 2))
    if not found:
        raise InputError("the file is empty")
    if len(found) > 1:
        raise InputError(f"line {found[1][0]}: there is more after the end of the JSON")
    return found[0][1]


def mapping(value: object, what: str) -> Json:
    if not isinstance(value, dict):
        raise InputError(_wrong(value, what, "an object"))
    return value


def record(value: object, what: str, keys: Collection[str] | None = None) -> Json:
    """An object with fixed keys, in any case. Nulls count as left out; with `keys`, others are refused."""
    found = _without_repeats([(fold(key), item) for key, item in mapping(value, what).items()])
    for key in found:
        if keys is not None and key not in keys:
            raise InputError(f"{what} has an unknown key {shown(key)}; use {listed(keys, 'or')}")
    return {key: item for key, item in found.items() if item is not None}


def sequence(value: object, what: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(_wrong(value, what, "a list"))
    if length is not None and len(value) != length:
        raise InputError(f"{what} must have {length} entries, not {len(value)}")
    return value


def string(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(_wrong(value, what, "text"))
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InputError(f"{what} holds a broken character") from None
    return value


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(_wrong(value, what, "true or false"))
    return value


def count(value: object, what: str, least: int = 0, most: int = LARGEST) -> int:
    """A whole number, also as spreadsheets write one: `2.0` or `"2"`."""
    if isinstance(value, str) and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", value):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int):
        raise InputError(_wrong(value, what, "a whole number"))
    if value < 0 == least:
        raise InputError(f"{what} cannot be negative, but is {value}")
    if value < least:
        raise InputError(f"{what} must be at least {least:,}, not {value}")
    if value > most:
        raise InputError(f"{what} must be at most {most:,}, not {value}")
    return value


def one_of(value: object, what: str, words: Iterable[Word]) -> Word:
    """The word that `value` spells, in any case and with any separator."""
    known = {squash(word): word for word in words}
    found = known.get(squash(string(value, what)))
    if found is None:
        raise InputError(f"unknown {what} {shown(value)}; use {listed(known.values(), 'or')}")
    return found


def format_version(data: Json, kind: str, newest: int) -> int:
    """The version of a saved file that says `"format": kind`. Other kinds and newer versions are refused."""
    if data.get("format") != kind:
        found = f"its format is {shown(data['format'])}" if "format" in data else "it names no format"
        raise InputError(f"this is not a {kind} file: {found}")
    version = count(data.get("version"), "version", least=1)
    if version > newest:
        raise NewerError(
            f"it was saved by a newer Courtside (format version {version}; this one reads up to {newest})"
        )
    return version


def _wrong(value: object, what: str, wanted: str) -> str:
    return f"{what} is missing" if value is None else f"{what} must be {wanted}, not {shown(value)}"
