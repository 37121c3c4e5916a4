"""Telling what each column of a table holds, from its heading or else from its cells."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from courtside.base.text import fold
from courtside.blacktop.reading.grammar import read_line
from courtside.blacktop.reading.names import Names
from courtside.blacktop.reading.stamps import read_cell_stamp

ORDERS = frozenset({"action", "move", "spot", "buy", "spend", "balls", "garnets", "order", "chat"})
"""The roles of the columns that hold an order. A `spot` is the move, and `balls` are bought, unless others are."""
_MOST = 200
_HEADINGS = (  # The first that matches decides.
    ("ignored", "(?:score|feedback)$|^(?:points|feedback) \\w+|^total points|^grade|e ?mail"),  # A quiz's.
    (
        "note",
        "^(?:any |additional |extra |other |host )?(?:notes?|comments?|remarks?|questions?)|anything else|why",
    ),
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


def headed(cells: list[str]) -> list[Column]:
    return [_column(cell[:300]) for cell in cells[:_MOST]]


@lru_cache(maxsize=256)
def _column(heading: str) -> Column:
    # Microsoft Forms numbers a heading that is taken: "Name2".
    spaced = fold(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[a-zA-Z])(?=\d)", " ", heading))
    # What follows the question itself is help: "Action (you move afterwards)".
    question, whole = (
        " ".join(re.findall(r"[^\W_]+", text)) for text in (re.split(r"[(?]", spaced)[0], spaced)
    )
    if re.search(r"\[(?:score|feedback)\]$", spaced):
        return Column("ignored", heading)
    roles = (
        role
        for text in (question, whole)
        for role, words in _HEADINGS
        if re.search(rf"\b(?:{words})\b", text)
    )
    role, number = next(roles, ""), re.search(r"\b(?:round|r) (\d)\b", whole)
    return Column(role, heading, int(number[1]) if number and role in ORDERS else None)


def sample(index: int, body: list[list[str]]) -> list[str]:
    return [cells[index] for cells in body[:20] if index < len(cells) and cells[index]]


def is_only(cell: str, part: str) -> bool:
    said = read_line(cell[:40])
    return said.is_clear and [*said.given] == [part] and len(cell.split()) <= 2


def completed(columns: list[Column], body: list[list[str]], names: Names) -> list[Column]:
    """The columns, with those that no heading explains told by what they hold."""
    tests: dict[str, Callable[[str], object]] = {
        "time": lambda cell: not cell.isdigit() and (stamp := read_cell_stamp(cell)) and stamp.unknown < 3,
        "name": lambda cell: names.who(cell) is not None,
        "action": lambda cell: is_only(cell, "action"),
        "spot": lambda cell: is_only(cell, "move"),
    }
    roles = [column.role for column in columns]
    given = set(roles)
    for index, role in enumerate(roles):
        cells = sample(index, body)
        if cells and not role:
            fitting = (
                r
                for r, test in tests.items()
                if r not in given and 2 * sum(map(bool, map(test, cells))) >= len(cells)
            )
            roles[index] = next(fitting, "")
            given |= {roles[index]} - {"spot", "time"}
        elif cells and role == "move" and "action" not in given and all(map(tests["action"], cells)):
            roles[index] = "action"  # "Your move: Shoot".
    number = next((column.round for column in columns if column.round is not None), None)
    found = []
    for column, role in zip(columns, roles, strict=True):
        if role == "spot":
            role = "standing" if "move" in roles else "move"
        elif role in ("balls", "garnets") and {"buy", "spend", "score"} & {*roles}:
            role = "ignored"
        elif role in ("chat", "order") and "action" in roles and column.round is None:
            role = "note"
        number = number if column.round is None else column.round  # It holds for the columns after it.
        found.append(Column(role, column.heading, number))
    return found
