"""Tables: CSV files, a form's answers, DiscordChatExporter's CSV, and cells copied from a spreadsheet."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from courtside.base.fields import shown
from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.layouts import discord, typed
from courtside.blacktop.reading.layouts.columns import ORDERS, Column, completed, headed, is_only, sample
from courtside.blacktop.reading.layouts.post import STRUCK, Kind, Line, Post, attributed, numbered
from courtside.blacktop.reading.markup import visible
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.stamps import Stamp, read_cell_stamp, read_stamp

_ALIGNED = "  "  # Columns that are set apart by runs of spaces.
_TITLE_ROWS = 30
_TOTALS = frozenset({"total", "totals", "grand total", "sum"})
_READ_AS = {"balls": "buy", "": "note"} | {role: role for role in (*ORDERS - {"balls"}, "standing", "note")}
_ZONE = re.compile(
    r"(?i)\b(?:utc|gmt)\b ?(?:[+−-][\d:]+)?|(?<=[(\[])(?![^)\]]*(?:dd|hh|yy|local))[^)\]]+"
    r"|(?-i:\b(?:[A-Z]{1,3}[SDE]|[ECMP])T\b)"
)


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]


class Table(NamedTuple):
    delimiter: str
    header: Row | None
    columns: list[Column]


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    if delimiter == _ALIGNED:
        text, delimiter = re.sub(r"(?<=\S) {2,}", "\t", text), "\t"
    # Unlike the csv module, this takes a quote that does not enclose a whole cell as text, as spreadsheets
    # write it, so that a stray one cannot swallow the rows below.
    pattern = re.compile(rf' *+"((?:[^"]++|"")*+)" *+(?=[{delimiter}\n]|\Z)|([^{delimiter}\n]*+)')
    line, start, position = 1, 0, 0
    cells: list[str] = []
    while position <= len(text) and (cell := pattern.match(text, position)):
        cells.append((cell[2] if cell[1] is None else cell[1].replace('""', '"')).strip())
        position = cell.end() + 1
        if text[cell.end() : position] != delimiter:
            whole = text[start : cell.end()]
            yield Row(line, whole, cells)
            line, start, cells = line + whole.count("\n") + 1, position, []


def find(text: str, names: Names, onto: int | None) -> Table | None:
    found, start = [], text[:50_000]
    for delimiter in ("\t", ",", ";", "|", _ALIGNED):
        if delimiter in start:
            top = list(islice((row for row in _rows(start, delimiter) if any(row.cells)), 2 * _TITLE_ROWS))
            if table := _headed(top, delimiter, names, onto) or _headless(top, delimiter, names):
                found.append(table)
    return max(found, key=lambda table: sum(bool(column.role) for column in table.columns), default=None)


def _roles(columns: list[Column]) -> set[str]:
    return {column.role for column in columns} - {""}


def _headed(top: list[Row], delimiter: str, names: Names, onto: int | None) -> Table | None:
    for number, row in enumerate(top[:_TITLE_ROWS]):
        body = [below for below in top[number + 1 :] if len(below.cells) > 1]
        if not _may_be_header(row, names):
            continue
        named = headed(row.cells)
        if len(top) == 1 and {"name", "action"} <= _roles(named):
            return Table(delimiter, row, named)  # Nobody has answered yet.
        if not body or sum(map(bool, body[0].cells)) > len(row.cells) + 1:
            continue
        if _may_be_header(body[0], names) and len(_roles(headed(body[0].cells))) > len(_roles(named)):
            continue  # This is a title, above the real header.
        for index, cell in enumerate(top[number - 1].cells[: len(named)] if number else ()):
            if index and (title := read_line(cell[:40]).round) is not None:  # It spans a round's columns.
                named[index] = named[index]._replace(round=title)
        columns = completed(named, [below.cells for below in body], names)
        explained = sum(bool(column.role) for column in named) > 1
        if _roles(columns) & ORDERS and ("name" in _roles(columns) or (onto is not None and explained)):
            above = numbered("\n".join(title.text for title in top[:number]))
            if (explained or len(row.cells) == len(body[0].cells)) and not discord.has_headers(above, names):
                return Table(delimiter, row, columns)
    return None


def _is_typed(row: Row, names: Names) -> bool:
    head = names.signed(row.text) or (names.label(row.cells[0]) if ":" in row.cells[0] else None)
    return bool(head and head.rest.strip() and names.who(head.name) is not None)


def _may_be_header(row: Row, names: Names) -> bool:
    cells = [cell for cell in row.cells[:50] if cell]
    if len(cells) < 2 or any(names.who(cell) is not None or read_cell_stamp(cell) for cell in cells):
        return False
    head = names.signed(row.text) or names.head(cells[0][:200])
    if head and head.rest.strip() and (head.labelled or names.who(head.name) is not None):
        return False
    return not any(is_only(cell, "action") or is_only(cell, "move") for cell in cells)


def _headless(top: list[Row], delimiter: str, names: Names) -> Table | None:
    body = [row.cells for row in top if len(row.cells) > 1 and not _is_typed(row, names)]
    if not body or 2 * len(body) < len(top) or delimiter == _ALIGNED:
        return None
    columns = completed([Column()] * min(max(map(len, body)), 50), body, names)
    roles = [column.role for column in columns]
    regular = len({*map(len, body)}) == 1 and len(body) == len(top) and {"action", "move"} <= {*roles}
    is_sheet = "time" in roles or (regular and (delimiter == "\t" or len(roles) > 3))
    # In chat, the headers could supply a column of names and the messages a column of orders.
    named = [cells for cells in body if any(names.who(cell) is not None for cell in cells[:50])]
    ordered = any(is_only(cell, "action") or is_only(cell, "move") for cells in named for cell in cells[:50])
    if not (is_sheet and ordered and "name" in roles and ORDERS & {*roles}):
        return None
    last = max(index for index, role in enumerate(roles) if role in ORDERS)
    for index in range(roles.index("name"), len(roles)):
        if not roles[index]:
            counts = all(re.fullmatch(r"(?i)\d|yes|no", cell) for cell in sample(index, body))
            columns[index] = Column("balls" if counts and index == last + 1 else "order")
    return Table(delimiter, None, columns)


def posts(text: str, table: Table, names: Names, onto: int | None) -> Iterator[Post]:
    _, header, columns = table
    number: int | None = None
    for row in _rows(text, table.delimiter):
        filled = [cell for cell in row.cells if cell]
        if not any(map(str.isalnum, row.text)) or (header and row.cells == header.cells):
            continue
        if len(filled) == 1 and (title := read_line(filled[0])).round is not None and not title.claims:
            number = title.round
        elif (header and row.line < header.line) or len(row.cells) == 1 or _is_typed(row, names):
            yield from typed.posts(numbered(row.text.replace('"', " "), row.line), names, onto)
        elif (
            header
            and _may_be_header(row, names)
            and {"name"} < _roles(headed(row.cells)) & {"name", "action", "move"}
        ):
            header, columns = row, completed(headed(row.cells), [], names)
        else:
            for column, cell in zip(columns, row.cells, strict=False):
                if column.role == "round" and (cell := cell.removesuffix(".0")):  # It holds until the next.
                    number = read_line(cell if cell[0].isalpha() else f"round {cell}").round
            yield from _row_posts(row, columns, names, number)


def _row_posts(row: Row, columns: list[Column], names: Names, number: int | None) -> Iterator[Post]:
    filled = [(column, cell) for column, cell in zip(columns, row.cells, strict=False) if cell]
    written = [
        cell if names.who(cell) is not None else cell.strip("'.") for c, cell in filled if c.role == "name"
    ]
    known = {names.who(cell): cell for cell in reversed(written) if names.who(cell) is not None}
    sender, *rivals = [*reversed(known.values())] or written[-1:] or [""]
    if not known and _TOTALS & {sender.casefold(), row.cells[0].casefold()}:
        return
    stamp, edited = (_stamp([pair for pair in filled if pair[0].role == role]) for role in ("time", "edited"))
    rival = next(iter(rivals), None)
    if chat := [cell for column, cell in filled if column.role == "chat"]:
        yield from attributed(
            Post(row.line, sender, Kind.LOGGED, stamp, numbered("\n".join(chat), row.line), rival, number),
            names,
        )
    if any(column.role == "chat" for column in columns):
        return
    filled += ((Column(), cell) for cell in row.cells[len(columns) :] if cell)
    for which in dict.fromkeys([column.round for column, _ in filled if column.role in ORDERS] or [None]):
        cells = [
            Line(
                row.line,
                row.text,
                STRUCK.sub("", visible(cell)).replace("\n", ", ").strip(),
                column=_READ_AS[column.role],
            )
            for column, cell in filled
            if column.role in _READ_AS and (column.round == which or column.role not in ORDERS)
        ] or [Line(row.line, row.text, "", column="note")]
        yield Post(
            row.line,
            sender,
            Kind.ROW,
            stamp,
            cells,
            rival,
            number if which is None else which,
            edited,
            _note(columns, row),
        )


def _stamp(times: list[tuple[Column, str]]) -> Stamp | None:
    """The date and the time may have a column each, and a heading may name the zone."""
    if not times:
        return None
    stamps = [
        read_cell_stamp(text) for text in dict.fromkeys((" ".join(cell for _, cell in times), times[-1][1]))
    ]
    stamp = min(
        filter(None, stamps), key=lambda each: each.unknown, default=Stamp(times[0][1][:60], unknown=1)
    )
    zones = (zone for column, _ in times for zone in _ZONE.findall(column.heading[:300]))
    if stamp.offset is None and (zone := next(zones, None)):
        offset = (read_stamp(f"0:00 {zone}") or stamp).offset
        return stamp._replace(offset=offset, unknown=stamp.unknown or offset is None)
    return stamp


def _note(columns: list[Column], row: Row) -> str:
    """A warning about a number that may or may not be balls to buy."""
    buys = _roles(columns) & {"buy", "spend", "balls", "garnets"}
    for index, (column, cell) in enumerate(zip(columns, row.cells, strict=False)):
        if column.role == "balls" and cell not in ("", "0"):
            return f"column {shown(column.heading or index + 1)} was read as balls to buy"
        if not column.role and columns[index - 1].role in (buys or ORDERS) and cell in tuple("123456789"):
            return f"column {shown(column.heading or index + 1)} was not read; if it is balls to buy, head it 'Buy'"
    return ""
