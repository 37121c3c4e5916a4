"""Cutting CSV and copied spreadsheet cells into rows."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

ALIGNED = "  "  # Columns that are set apart by runs of spaces.
DELIMITERS = ("\t", ",", ";", "|", ALIGNED)


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    # Unlike the csv module, this takes a quote that does not enclose a whole cell as text, as spreadsheets
    # write it, so that a stray one cannot swallow the rows below.
    mark = re.escape(delimiter)
    return re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?={mark}|\n|\Z)|([^{mark}\n]*+)')


def rows(text: str, delimiter: str) -> Iterator[Row]:
    if delimiter == ALIGNED:
        text, delimiter = re.sub(r"(?<=\S) {2,}", "\t", text), "\t"
    pattern = _cell_pattern(delimiter)
    line, start, position = 1, 0, 0
    cells: list[str] = []
    while position <= len(text) and (cell := pattern.match(text, position)):
        cells.append((cell[2] if cell[1] is None else cell[1].replace('""', '"')).strip(" \t\u00a0"))
        position = cell.end() + 1
        if text[cell.end() : position] != delimiter:
            whole = text[start : cell.end()]
            yield Row(line, whole, cells)
            line, start, cells = line + whole.count("\n") + 1, position, []
