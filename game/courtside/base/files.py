"""The checks on every file that a user gives, and writing CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable

from courtside.base.errors import InputError
from courtside.base.text import decode

FILE_LIMIT = 20_000_000
BACKUP_LIMIT = 200_000_000
"""A backup holds all that a browser keeps."""
_BACKUP = re.compile(rb'\W*format\W+courtside-backup"')

_SIGNATURES = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "a picture",
    (b"%PDF",): "a PDF",
    (b"PK\x03\x04",): "a spreadsheet, a document or a zip",
}


def check_size(size: int, start: bytes = b"") -> None:
    """`start` is the file's first bytes, where it may be a backup."""
    limit = BACKUP_LIMIT if _BACKUP.match(start[:100]) else FILE_LIMIT
    if size > limit:
        raise InputError(f"the file is over the limit of {limit // 1_000_000} MB")


def json_text(content: bytes, wanted: str) -> str:
    """The text of a file that should hold JSON. Any other is refused as what it seems to be."""
    check_size(len(content), content)
    seems = next((kind for starts, kind in _SIGNATURES.items() if content.startswith(starts)), None)
    if not seems:
        text = decode(content)
        if not (seems := _other_text(text.lstrip()[:2000].partition("\n")[0])):
            return text
    raise InputError(f"this seems to be {seems}; what is wanted here is {wanted}")


def _other_text(first_line: str) -> str | None:
    if first_line.startswith("<"):
        return "a web page"
    if re.match(r"[\w\"][^{\[]*$", first_line):
        return "a table, such as a CSV" if re.search(r"[,;\t]", first_line) else "plain text"
    return None


_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _cell(value: object) -> object:
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA_STARTS) or value[:1] in ("\t", "\r")):
        return "'" + value
    return value


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text never becomes a formula, so pass numbers as numbers. Save it as `utf-8-sig`, for Excel."""
    out = io.StringIO()
    # Quoting all text keeps a name with a semicolon whole where semicolons separate cells.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in row] for row in rows)
    return out.getvalue()
