"""Writing CSV that a spreadsheet opens as it was meant."""

import csv
import io
from collections.abc import Iterable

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
