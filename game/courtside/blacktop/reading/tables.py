"""Tables: CSV files, form answers, DiscordChatExporter's CSV, and cells copied from a spreadsheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from courtside.base.fields import shown
from courtside.base.text import fold
from courtside.blacktop.court import Location
from courtside.blacktop.reading.cells import ALIGNED, DELIMITERS, Row, rows
from courtside.blacktop.reading.chat import has_headers
from courtside.blacktop.reading.claims import Claim, Said
from courtside.blacktop.reading.columns import ORDER_ROLES, Column, Role, completed, headed, sample
from courtside.blacktop.reading.inbox import PARTS, Part
from courtside.blacktop.reading.lexicon import Kind, tokens
from courtside.blacktop.reading.markup import letters, plain
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.posts import Line, Post, is_heading, message_posts, raw_line, said_in
from courtside.blacktop.reading.stamps import Stamp, read_cell_stamp
from courtside.blacktop.reading.typed import typed_posts

_TITLE_ROWS = 30
_BLANKS = frozenset({"", "-", "--", "–", "—", ".", "n/a", "na", "#n/a", "none", "null", "nan", "(blank)"})
_TOTALS = frozenset({"total", "totals", "grand total", "sum"})
_TICKS = frozenset({"x", "✓", "✔", "✅", "☑"})
_CELL_PARTS: dict[Role, Part] = {Role.ACTION: "action", Role.MOVE: "move"}
_CELL_PARTS |= dict.fromkeys((Role.BUY, Role.SPEND, Role.BALLS, Role.GARNETS), "buy")
_NOUNS = {"action": "an action", "move": "a location", "buy": "a number of balls"}
_EXPLAINED = re.compile(r"([\w -]{1,20}?) ?(?:\(|: | [-–—] )(.+)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Table:
    delimiter: str
    header: Row | None
    columns: list[Column]


def find_table(text: str, names: Names, onto: int | None) -> Table | None:
    found = []
    for delimiter in DELIMITERS:
        if delimiter in text:
            top = list(islice((row for row in rows(text, delimiter) if any(row.cells)), 2 * _TITLE_ROWS))
            if table := _headed(top, delimiter, names, onto) or _headless(top, delimiter, names):
                found.append(table)
    return max(found, key=lambda table: sum(c.role is not Role.UNKNOWN for c in table.columns), default=None)


def _headed(top: list[Row], delimiter: str, names: Names, onto: int | None) -> Table | None:
    for number, row in enumerate(top[:_TITLE_ROWS]):
        if not _may_be_header(row, names):
            continue
        named = headed(row.cells)
        body = [below for below in top[number + 1 :] if len(below.cells) > 1]
        if (
            not body
            or sum(map(bool, body[0].cells)) > len(row.cells) + 1
            or _may_outdo(body[0], named, names)
        ):
            continue
        columns = completed(named, body, names)
        roles = {column.role for column in columns}
        by_heading = sum(column.role is not Role.UNKNOWN for column in named)
        if roles & ORDER_ROLES and (Role.NAME in roles or (onto is not None and by_heading > 1)):
            above = [line for title in top[:number] for line in title.text.split("\n")]
            if (by_heading > 1 or len(row.cells) == len(body[0].cells)) and not has_headers(above, names):
                return Table(delimiter, row, columns)
    return None


def _may_be_header(row: Row, names: Names) -> bool:
    cells = [cell for cell in row.cells[:50] if cell]
    if len(cells) < 2 or any(names.who(cell) is not None or read_cell_stamp(cell) for cell in cells):
        return False
    head = names.head(plain(cells[0][:200]))
    if head and head.rest.strip() and (names.who(head.name) is not None or ":" in cells[0]):
        return False
    # A heading may list its answers, "Action (Shoot, Swipe...)", but is never just one of them.
    return not any(_is_answer(cell) for cell in cells)


def _is_answer(cell: str) -> bool:
    words = tokens(cell[:60])
    return len(words) <= 4 and sum(word.kind in (Kind.ACTION, Kind.PLACE) for word in words) == 1


def _may_outdo(below: Row, named: list[Column], names: Names) -> bool:
    """Whether the next row is the real header, and this one a title."""

    def explained(columns: list[Column]) -> int:
        return len({column.role for column in columns} - {Role.UNKNOWN})

    return _may_be_header(below, names) and explained(headed(below.cells)) > explained(named)


def _headless(top: list[Row], delimiter: str, names: Names) -> Table | None:
    body = [row for row in top if len(row.cells) > 1]
    widths = {len(row.cells) for row in body}
    if not body or 2 * len(body) < len(top) or delimiter == ALIGNED:
        return None
    columns = completed([Column(index, Role.UNKNOWN) for index in range(min(max(widths), 50))], body, names)
    roles = [column.role for column in columns]
    regular = len(widths) == 1 and len(body) == len(top) and {Role.ACTION, Role.MOVE} <= set(roles)
    if Role.NAME not in roles or not set(roles) & ORDER_ROLES:
        return None
    if not (Role.TIME in roles or (regular and (delimiter == "\t" or len(roles) > 3))):
        return None
    last = max(column.index for column in columns if column.role in ORDER_ROLES)
    for column in columns:
        if column.role is Role.UNKNOWN and column.index > roles.index(Role.NAME):
            counts = all(re.fullmatch(r"(?i)\d|yes|no", cell) for cell in sample(column, body))
            role = Role.BALLS if counts and column.index == last + 1 else Role.ORDER
            columns[column.index] = replace(column, role=role)
    return Table(delimiter, None, columns)


def table_posts(text: str, table: Table, names: Names, onto: int | None) -> Iterator[Post]:
    header, columns = table.header, table.columns
    number: int | None = None
    for row in rows(text, table.delimiter):
        filled = [cell for cell in row.cells if cell]
        if not any(map(str.isalnum, row.text)) or (header and row.cells == header.cells):
            continue
        if len(filled) == 1 and is_heading(filled[0]):
            number = said_in(plain(filled[0]), names, None).round
        if (header and row.line < header.line) or not _fits(row, columns, names):
            lines = enumerate(row.text.split("\n"), row.line)
            raws = [raw_line(n, line, line.replace('"', " ")) for n, line in lines]
            yield from typed_posts(raws, names, onto)
        elif header and _is_new_header(row, names):
            header, columns = row, completed(headed(row.cells), [], names)
        else:
            yield from _row_posts(row, columns, names, number)


def _fits(row: Row, columns: list[Column], names: Names) -> bool:
    """Whether it is a row of the table, and not a line typed below it."""
    head = names.head(plain(row.cells[0][:200]))
    typed = head and ":" in row.cells[0] and head.rest.strip() and names.who(head.name) is not None
    return len(row.cells) > 1 and not typed


def _is_new_header(row: Row, names: Names) -> bool:
    if not _may_be_header(row, names):
        return False
    roles = {column.role for column in headed(row.cells)}
    return Role.NAME in roles and bool(roles & {Role.ACTION, Role.MOVE, Role.CHAT})


def _row_posts(row: Row, columns: list[Column], names: Names, number: int | None) -> Iterator[Post]:
    filled = [(c, row.cells[c.index]) for c in columns[: len(row.cells)] if row.cells[c.index]]

    def cells(*roles: Role) -> list[str]:
        return [cell for column, cell in filled if column.role in roles]

    written = [cell.strip("'.") if names.who(cell) is None else cell for cell in cells(Role.NAME)]
    known = {names.who(cell): cell for cell in reversed(written) if names.who(cell) is not None}
    sender, *rivals = [*reversed(known.values())] or written[:1] or [""]
    if not known and any(cell.casefold() in _TOTALS for cell in (sender, row.cells[0])):
        return
    times = cells(Role.TIME)
    stamps = (read_cell_stamp(time) for time in (" ".join(times), *times))
    stamp = next(filter(None, stamps), Stamp(times[0], foreign=True) if times else None)
    for cell in cells(Role.ROUND):
        digit = re.fullmatch(r"\D*(\d)(?:\.0)?", cell[:40])
        number = int(digit[1]) if digit else 0 if cell.casefold().startswith("pre") else number
    post = Post(row.line, sender, (), stamp, number, rivals[0] if rivals else None)
    if any(column.role is Role.CHAT for column in columns):
        lines = enumerate("\n".join(cells(Role.CHAT)).split("\n"), row.line)
        raws = [raw_line(n, line) for n, line in lines if line.strip()]
        yield from message_posts(replace(post, is_logged=True), raws, names, single=True)
        return
    writer = names.who(sender)
    note = _note(row, columns, filled, names, writer)
    standing = tuple(
        value
        for cell in cells(Role.STANDING)
        for word in tokens(cell)
        for value in word.values
        if word.kind in (Kind.PLACE, Kind.INITIALS) and isinstance(value, Location)
    )
    ordered = [(column, cell) for column, cell in filled if column.role in ORDER_ROLES]
    for which in dict.fromkeys([column.round for column, _ in ordered] or [None]):
        own = [(column, cell) for column, cell in ordered if column.round == which]
        said = _together([_cell_said(c.role, cell, names, writer) for c, cell in own], standing)
        line = Line(row.line, row.text, said, letters(" ".join(cell for _, cell in own)), "")
        yield replace(post, lines=(line,), round=number if which is None else which, is_row=True, note=note)


def _note(
    row: Row, columns: list[Column], filled: list[tuple[Column, str]], names: Names, writer: int | None
) -> str:
    """A warning about a cell that was passed over but looks like part of an order, or the reverse."""
    spare = [cell for column, cell in filled if column.role in (Role.NOTE, Role.UNKNOWN)]
    for cell in (*spare, *filter(None, row.cells[len(columns) :])):
        if said_in(plain(cell), names, writer).claims:
            return f"{shown(cell)} is not in a column of orders, and was not read"
    buys = any(_CELL_PARTS.get(column.role) == "buy" for column in columns)
    for column, cell in filled:
        if column.role is Role.BALLS and cell != "0":
            return f"{_title(column)} was read as balls to buy"
        after_orders = column.index and columns[column.index - 1].role in ORDER_ROLES
        if column.role is Role.UNKNOWN and after_orders and not buys and re.fullmatch("[1-9]", cell):
            return f"{_title(column)} was not read; if it is balls to buy, head it 'Buy'"
    return ""


def _title(column: Column) -> str:
    return f"column {shown(column.heading) if column.heading else column.index + 1}"


def _cell_said(role: Role, cell: str, names: Names, writer: int | None) -> Said:
    words = plain(cell.replace("\n", " ")).removeprefix("'")
    part = _CELL_PARTS.get(role)
    if part is None:
        return said_in(words, names, writer)
    if fold(words) in _BLANKS:
        return Said()
    if part == "buy":
        verb = "spend" if role in (Role.SPEND, Role.GARNETS) else "buy"
        words = "1" if fold(words) in _TICKS else re.sub(r"(?i)^yes\W+(?=.*\d)", "", words)
        said = said_in(words, names, writer)
        if (
            words[0] == "-"
            or not any(c.part == "buy" and not c.doubt for c in said.claims)
            or words.isdigit()
        ):
            said = said_in(f"{verb}: {words}", names, writer)
        if role is Role.GARNETS:
            doubt = f"{shown(cell)} may be what they {verb}, or what they hold"
            unsure = (Claim(c.part, None, doubt, (c.value,)) if c.value else c for c in said.claims)
            said = replace(said, claims=tuple(unsure))
    else:
        said = said_in(_answer(words), names, writer)
    if any(claim.part == part for claim in said.claims):
        return said
    # A location under "Action" and an action under "Move" are swapped cells, and no less clear for that.
    if said.claims and all(not claim.doubt for claim in said.claims) and part != "buy":
        return said
    unknown = Claim(part, None, f"{shown(cell)} is not {_NOUNS[part]}")
    return replace(said, claims=(*said.claims, unknown))


def _answer(words: str) -> str:
    """A form's option without its explanation: "Jump (stops a shot, but not a ball that is swiped)"."""
    match = _EXPLAINED.fullmatch(words[:300])
    if not match or [word.kind for word in tokens(match[1])] not in ([Kind.ACTION], [Kind.PLACE]):
        return words
    telling = (
        Kind.ACTION,
        Kind.PLACE,
        Kind.INITIALS,
        Kind.IF,
        Kind.HEDGE,
        Kind.BUY,
        Kind.SPEND,
        Kind.RETRACT,
    )
    return words if any(word.kind in telling or word.text == "?" for word in tokens(match[2])) else match[1]


def _together(cells: list[Said], standing: tuple[Location, ...]) -> Said:
    claims: list[Claim] = []
    for part in PARTS:
        given = list(dict.fromkeys(claim for said in cells for claim in said.claims if claim.part == part))
        if len(given) > 1:
            likely = dict.fromkeys(
                v for claim in given for v in claim.likely or (claim.value,) if v is not None
            )
            doubt = next(
                (claim.doubt for claim in given if claim.doubt), f"the row's cells disagree on the {part}"
            )
            given = [Claim(part, None, doubt, tuple(likely))]
        claims += (replace(claim, aside=False) for claim in given)
    return Said(tuple(claims), (*standing, *(place for said in cells for place in said.standing)))
