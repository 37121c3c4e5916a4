"""Telling what each column of a table holds, from its heading or else from its cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from courtside.base.text import fold
from courtside.blacktop.reading.cells import Row
from courtside.blacktop.reading.lexicon import Kind, tokens
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.stamps import read_cell_stamp

MOST_COLUMNS = 200
_SAMPLE = 20


class Role(Enum):
    TIME = auto()
    NAME = auto()
    ROUND = auto()
    ACTION = auto()
    MOVE = auto()
    SPOT = auto()  # "Location": the move, unless another column is.
    STANDING = auto()
    BUY = auto()
    SPEND = auto()
    BALLS = auto()  # Bought, unless the table seems to count those held.
    GARNETS = auto()
    ORDER = auto()
    CHAT = auto()
    NOTE = auto()
    SCORE = auto()
    IGNORED = auto()
    UNKNOWN = auto()


ORDER_ROLES = frozenset(
    {Role.ACTION, Role.MOVE, Role.SPOT, Role.BUY, Role.SPEND, Role.BALLS, Role.GARNETS, Role.ORDER, Role.CHAT}
)

# The first that matches decides. They are compiled on use, since most rounds have no table.
_HEADINGS = (
    (
        Role.NOTE,
        "^(?:any |additional |extra |other |host )?(?:notes?|comments?|remarks?|questions?)|anything else|why",
    ),
    (
        Role.IGNORED,
        "id$|attachments|reactions|^team(?: name)?$|^start time|^last modified|backup|fallback",
    ),
    (Role.IGNORED, "^(?:previous|last|old) (?:action|move|order)|^who.* (?:assist|swipe)\\w*|target"),
    (
        Role.IGNORED,
        "(?:balls?|garnets?) (?:held|left|remaining|owned|do you have)|current (?:balls|garnets)",
    ),
    (Role.SCORE, "^(?:total )?points$"),
    (Role.SPEND, "^(?!.*how many (?:extra )?balls)(?:how many garnets|garnets? (?:to )?spen[dt]\\w*)"),
    (Role.SPEND, "^(?!.*balls?\\b)(?:.* )?spen[dt]\\w*"),
    (Role.BUY, "buy\\w*|bought|purchas\\w+|extra|additional balls?"),
    (
        Role.STANDING,
        "current\\w* (?:location|position|spot)|where are you(?: now| standing| currently|$)",
    ),
    (Role.STANDING, "^(?:move |moving )?from$|^(?:at|now|current|standing)$"),
    (Role.ORDER, "actions? (?:and )?move\\w*|move\\w* (?:and )?actions?"),
    (Role.ACTION, "^(?:your |round \\d |r\\d )?actions?|^what (?!.*mov).* do\\b"),
    (
        Role.MOVE,
        "mov(?:e|es|ing|ement)|destination|go|going|^to$|(?:new|next) (?:location|position)",
    ),
    (Role.ACTION, "actions?|^act$|what .*do(?:ing)?|shoot swipe"),
    (Role.SPOT, "where|location|position|spot|start|starting"),
    (Role.TIME, "time ?stamp|^date|^time|time$|submitted|^sent|^when$|created"),
    (Role.NAME, "player|players|name|author|user|username|nick\\w*|discord|who|handle|sender|contestant"),
    (Role.BALLS, "balls?"),
    (Role.GARNETS, "garnets?"),
    (Role.CHAT, "^(?:content|contents|message|text)$"),
    (Role.ORDER, "orders?|submission"),
    (Role.ROUND, "round|^rd$"),
)


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    role: Role
    heading: str = ""
    round: int | None = None


def headed(cells: list[str]) -> list[Column]:
    return [_column(index, cell) for index, cell in enumerate(cells[:MOST_COLUMNS])]


def _column(index: int, heading: str) -> Column:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:300])
    # What follows the question itself is help: "Action (you move afterwards)".
    whole = " ".join(re.findall(r"[^\W_]+", fold(spaced)))
    question = " ".join(re.findall(r"[^\W_]+", fold(re.split(r"[(?\n]", spaced)[0])))
    role = next(
        (
            role
            for text in (question, whole)
            for role, pattern in _HEADINGS
            if text and re.search(rf"\b(?:{pattern})\b", text)
        ),
        Role.UNKNOWN,
    )
    number = re.search(r"\b(?:round ?|r)(\d)\b", whole)
    if number and role is Role.ROUND:
        role = Role.ORDER
    return Column(index, role, heading, int(number[1]) if number and role in ORDER_ROLES else None)


def completed(columns: list[Column], body: list[Row], names: Names) -> list[Column]:
    """The columns, with those that no heading explains told by what they hold."""
    tests: tuple[tuple[Role, Callable[[str], bool]], ...] = (
        (Role.TIME, lambda cell: not cell.isdigit() and read_cell_stamp(cell) is not None),
        (Role.NAME, lambda cell: names.who(cell) is not None),
        (Role.ACTION, lambda cell: _is_only(cell, Kind.ACTION)),
        (Role.SPOT, lambda cell: _is_only(cell, Kind.PLACE, Kind.INITIALS)),
    )
    found = []
    given = {column.role for column in columns}
    for column in columns:
        if column.role is Role.UNKNOWN and (cells := sample(column, body)):
            for role, test in tests:
                if role not in given and 2 * sum(map(test, cells)) >= len(cells):
                    column = replace(column, role=role)
                    given |= {role} - {Role.SPOT, Role.TIME}
                    break
        elif column.role is Role.MOVE and (cells := sample(column, body)) and Role.ACTION not in given:
            is_action = all(_is_only(cell, Kind.ACTION) for cell in cells)  # "Your move: Shoot".
            column = replace(column, role=Role.ACTION) if is_action else column
        found.append(column)
    roles = {column.role for column in found}
    return _numbered([_in_context(column, roles) for column in found])


def _numbered(columns: list[Column]) -> list[Column]:
    """A round's number in a heading holds for the columns after it."""
    number = next((column.round for column in columns if column.round is not None), None)
    numbered = []
    for column in columns:
        number = number if column.round is None else column.round
        numbered.append(replace(column, round=number))
    return numbered


def sample(column: Column, body: list[Row]) -> list[str]:
    cells = (row.cells[column.index] for row in body[:_SAMPLE] if column.index < len(row.cells))
    return [cell for cell in cells if cell]


def _is_only(cell: str, *kinds: Kind) -> bool:
    words = tokens(cell[:40])
    return len(words) == 1 and words[0].kind in kinds


def _in_context(column: Column, roles: set[Role]) -> Column:
    role = column.role
    if role is Role.SPOT:
        role = Role.STANDING if Role.MOVE in roles else Role.MOVE
    elif role in (Role.BALLS, Role.GARNETS) and roles & {Role.BUY, Role.SPEND, Role.SCORE}:
        role = Role.IGNORED
    elif role in (Role.CHAT, Role.ORDER) and Role.ACTION in roles and column.round is None:
        role = Role.NOTE
    return replace(column, role=role)
