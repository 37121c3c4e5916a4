"""Tables with a header: CSV files, a form's answers, DiscordChatExporter's CSV, and copied cells."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from courtside.base.text import fold
from courtside.blacktop.reading.discord import has_headers
from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.posts import STRUCK, Kind, Line, Post, attributed, numbered, typed_posts
from courtside.blacktop.reading.stamps import Stamp, read_cell_stamp, read_stamp
from courtside.blacktop.reading.words import visible

_ORDERS = frozenset({"action", "move", "spot", "buy", "spend", "balls", "garnets", "order", "chat"})
"""The roles of the columns that hold an order. A `spot` is the move, and `balls` are bought, unless others are."""
_MOST = 200
_COUNT = re.compile("[1-9]")
_WORD = re.compile(r"[^\W_]+")
_HEADINGS = (  # The first that matches decides.
    # The columns that a quiz adds.
    ("ignored", "(?:score|feedback)$|^(?:points|feedback) \\w+|^total points|^grade|e ?mail"),
    (
        "note",
        "^(?:any |additional |extra |other |host )?(?:note|comment|remark|question)s?|anything else|why",
    ),
    ("account", "^author id$"),
    ("edited", "^last modified|edited"),
    ("ignored", "id$|attachments|reactions|^team(?: name)?$|^start time|backup|fallback"),
    ("ignored", r"^(?:previous|last|old) (?:action|move|order)|^wh(?:o|ich).* (?:assist|swipe)\w*|target"),
    ("ignored", "(?:balls?|garnets?) (?:held|left|remaining|owned|do you have)|current (?:balls|garnets)"),
    ("score", "^points$"),
    ("garnets", "total .*(?:garnets|spent)|spent so far"),
    ("spend", r"^(?!.*how many (?:extra )?balls)(?:how many garnets|garnets? (?:to )?spen[dt]\w*)"),
    ("spend", r"^(?!.*balls?\b)(?:.* )?spen[dt]\w*"),
    ("buy", r"buy\w*|bought|purchas\w+|extra|additional balls?"),
    ("standing", r"current\w* (?:location|position|spot)|where are you(?: now| standing| currently|$)"),
    ("standing", "^(?:move |moving )?from$|^(?:at|now|current|standing)$"),
    ("order", r"actions? (?:and )?move\w*|move\w* (?:and )?actions?"),
    ("action", r"^(?:your |round \d |r \d )?actions?|^what (?!.*mov).* do\b"),
    ("move", "mov(?:e|es|ing|ement)|destination|go|going|^to$|(?:new|next) (?:location|position)"),
    ("action", "actions?|^act$|what .*do(?:ing)?|shoot swipe"),
    ("spot", "where|location|position|spot|start|starting"),
    ("time", "time ?stamp|^date|^time|time$|submitted|^sent|^when$|created|utc|gmt"),
    ("name", r"players?|name|author|user|username|nick\w*|discord|who|handle|sender|contestant"),
    ("balls", "balls?"),
    ("garnets", "garnets?"),
    ("chat", "^(?:content|contents|message|text)$"),
    ("order", r"orders?|submission|^(?:round|r) \d"),
    ("round", "round|^rd$"),
)


class Column(NamedTuple):
    role: str = ""
    heading: str = ""
    round: int | None = None


def _columns(cells: list[str]) -> list[Column]:
    return [_column(cell[:300]) for cell in cells[:_MOST]]


@lru_cache(maxsize=256)
def _column(heading: str) -> Column:
    # Microsoft Forms numbers a heading that is taken: "Name2".
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z])(?=\d)", " ", heading))
    # What follows the question itself is help: "Action (you move afterwards)".
    question, whole = (" ".join(_WORD.findall(text)) for text in (re.split(r"[(?]", spaced)[0], spaced))
    if re.search(r"\[(?:score|feedback)\]$", spaced):
        return Column("ignored", heading)
    role, number = _role(question) or _role(whole), re.search(r"\b(?:round|r) (\d)\b", whole)
    return Column(role, heading, int(number[1]) if number and role in _ORDERS else None)


def _role(heading: str) -> str:
    return next((role for role, words in _HEADINGS if re.search(rf"\b(?:{words})\b", heading)), "")


def _is_only(cell: str, part: str) -> bool:
    said = read_line(cell[:40])
    return said.is_clear and [*said.given] == [part] and len(cell.split()) <= 2


def _completed(columns: list[Column], body: list[list[str]], names: Names) -> list[Column]:
    """The columns, with those that no heading explains told by what they hold."""
    tests: dict[str, Callable[[str], object]] = {
        "time": lambda cell: not cell.isdigit() and (stamp := read_cell_stamp(cell)) and stamp.unknown < 3,
        "name": lambda cell: names.who(cell) is not None,
        "action": lambda cell: _is_only(cell, "action"),
        "spot": lambda cell: _is_only(cell, "move"),
    }
    roles = [column.role for column in columns]
    given = set(roles)
    samples = [[row[n] for row in body if n < len(row) and row[n]] for n in range(len(columns))]
    for index, (role, cells) in enumerate(zip(roles, samples, strict=True)):
        if cells and not role:
            fitting = (r for r, fits in tests.items() if 2 * len([*filter(fits, cells)]) >= len(cells))
            roles[index] = next((role for role in fitting if role not in given), "")
            given |= {roles[index]} - {"spot", "time"}
        elif cells and role == "move" and "action" not in given and all(map(tests["action"], cells)):
            roles[index] = "action"  # "Your move: Shoot".
    number = next((column.round for column in columns if column.round is not None), None)
    found = []
    buying = {"buy", "spend", "balls", "garnets"} & {*roles} or _ORDERS
    for index, (column, role, cells) in enumerate(zip(columns, roles, samples, strict=True)):
        if role == "spot":
            role = "standing" if "move" in roles else "move"
        elif role in ("balls", "garnets") and {"buy", "spend", "score"} & {*roles}:
            role = "ignored"
        elif role in ("chat", "order") and "action" in roles and column.round is None:
            role = "note"
        elif not role and index and roles[index - 1] in buying and any(map(_COUNT.fullmatch, cells)):
            role = "balls"  # It may be how many they buy.
        number = number if column.round is None else column.round  # It holds for the columns after it.
        found.append(Column(role, column.heading, number))
    return found


_ALIGNED = "  "  # Columns that are set apart by runs of spaces.
_TITLE_ROWS = 30
# A row that heads a name, and an action or a move, begins a second table.
_OF_A_HEADER = frozenset({"name", "action", "move"})
_TOTALS = frozenset({"total", "totals", "grand total", "sum"})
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
    header: Row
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


def find_table(text: str, names: Names, onto: int | None) -> Table | None:
    found, start = [], text[:50_000]
    for delimiter in ("\t", ",", ";", "|", _ALIGNED):
        if delimiter in start:
            top = list(islice((row for row in _rows(start, delimiter) if any(row.cells)), 2 * _TITLE_ROWS))
            if table := _headed(top, delimiter, names, onto):
                found.append(table)
    return max(found, key=lambda table: sum(bool(column.role) for column in table.columns), default=None)


def _roles(columns: list[Column]) -> set[str]:
    return {column.role for column in columns} - {""}


def _headed(top: list[Row], delimiter: str, names: Names, onto: int | None) -> Table | None:
    for number, row in enumerate(top[:_TITLE_ROWS]):
        body = [below for below in top[number + 1 :] if len(below.cells) > 1]
        if not _may_be_header(row, names):
            continue
        named = _columns(row.cells)
        if len(top) == 1 and {"name", "action"} <= _roles(named):
            return Table(delimiter, row, named)  # A header alone, from a form that nobody has answered yet.
        if not body or sum(map(bool, body[0].cells)) > len(row.cells) + 1:
            continue
        if _may_be_header(body[0], names) and len(_roles(_columns(body[0].cells))) > len(_roles(named)):
            continue  # This is a title, above the real header.
        for index, cell in enumerate(top[number - 1].cells[: len(named)] if number else ()):
            if index and (title := read_line(cell[:40]).round) is not None:  # It spans a round's columns.
                named[index] = named[index]._replace(round=title)
        columns = _completed(named, [below.cells for below in body], names)
        explained = sum(bool(column.role) for column in named) > 1
        if _roles(columns) & _ORDERS and ("name" in _roles(columns) or (onto is not None and explained)):
            above = numbered("\n".join(title.text for title in top[:number]))
            if (explained or len(row.cells) == len(body[0].cells)) and not has_headers(above, names):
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
    return not any(_is_only(cell, "action") or _is_only(cell, "move") for cell in cells)


def table_posts(text: str, table: Table, names: Names, onto: int | None) -> Iterator[Post]:
    _, header, columns = table
    number: int | None = None
    for row in _rows(text, table.delimiter):
        filled = [cell for cell in row.cells if cell]
        if not any(map(str.isalnum, row.text)) or row.cells == header.cells:
            continue
        if len(filled) == 1 and (title := read_line(filled[0])).round is not None and not title.claims:
            number = title.round
        elif row.line < header.line or len(row.cells) == 1 or _is_typed(row, names):
            yield from typed_posts(numbered(row.text.replace('"', " "), row.line), names, onto)
        elif _may_be_header(row, names) and {"name"} < _roles(_columns(row.cells)) & _OF_A_HEADER:
            header, columns = row, _completed(_columns(row.cells), [], names)
        else:
            for column, cell in zip(columns, row.cells, strict=False):
                if column.role == "round" and (cell := cell.removesuffix(".0")):  # It holds until the next.
                    number = read_line(cell if cell[0].isalpha() else f"round {cell}").round
            yield from _row_posts(row, columns, names, number)


def _row_posts(row: Row, columns: list[Column], names: Names, number: int | None) -> Iterator[Post]:
    filled = [(column, cell) for column, cell in zip(columns, row.cells, strict=False) if cell]
    written = [cell for column, cell in filled if column.role == "name"]
    written = [cell if names.who(cell) is not None else cell.strip("'.") for cell in written]
    known = {names.who(cell): cell for cell in reversed(written) if names.who(cell) is not None}
    sender, *rivals = [*reversed(known.values())] or written[-1:] or [""]
    if not known and _TOTALS & {sender.casefold(), row.cells[0].casefold()}:
        return
    stamp, edited = (_stamp([pair for pair in filled if pair[0].role == role]) for role in ("time", "edited"))
    rival = next(iter(rivals), None)
    if chat := [cell for column, cell in filled if column.role == "chat"]:
        post = Post(row.line, sender, Kind.LOGGED, stamp, numbered("\n".join(chat), row.line), rival, number)
        post.account = next((cell for column, cell in filled if column.role == "account"), "")
        yield from attributed(post, names)
    if any(column.role == "chat" for column in columns):
        return
    filled += ((Column(), cell) for cell in row.cells[len(columns) :] if cell)
    for which in dict.fromkeys([column.round for column, _ in filled if column.role in _ORDERS] or [None]):
        cells = [
            Line(row.line, row.text, _unstruck(cell), column=column.role or "note")
            for column, cell in filled
            if column.role in ("", "note", "standing") or (column.role in _ORDERS and column.round == which)
        ] or [Line(row.line, row.text, "", column="note")]
        marked = number if which is None else which
        yield Post(row.line, sender, Kind.ROW, stamp, cells, rival, marked, edited)


def _unstruck(cell: str) -> str:
    return STRUCK.sub("", visible(cell)).replace("\n", ", ").strip()


def _stamp(times: list[tuple[Column, str]]) -> Stamp | None:
    """The date and the time may have a column each, and a heading may name the zone."""
    if not times:
        return None
    stamps = filter(None, map(read_cell_stamp, (" ".join(cell for _, cell in times), times[-1][1])))
    stamp = min(stamps, key=lambda each: each.unknown, default=Stamp(times[0][1][:60], unknown=1))
    zones = (zone for column, _ in times for zone in _ZONE.findall(column.heading[:300]))
    if stamp.offset is None and (zone := next(zones, None)):
        offset = (read_stamp(f"0:00 {zone}") or stamp).offset
        return stamp._replace(offset=offset, unknown=stamp.unknown or offset is None)
    return stamp
