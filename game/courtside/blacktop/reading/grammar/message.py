"""Reading a message, whose lines bear on one another, and a table's row."""

import re
from collections.abc import Iterable, Sequence

from courtside.base.fields import shown
from courtside.base.text import fold, listed
from courtside.blacktop.reading.grammar.line import NOUNS, Doubt, Said, read_line
from courtside.blacktop.reading.inbox import PARTS, Part, Value

_FOLLOWS_ON = re.compile(
    r"(?i)\W*(?:\?|(?:if|unless|or|but|not|only|assuming|provided|as long|otherwise|depend\w+|maybe|was|is what"
    r"|jk|just kidding|sike|nvm|never ?mind|next (?:round|turn)|for next)\b)"
)
_BLANKS = frozenset({"", "-", "--", "–", "—", ".", "n/a", "na", "none", "null", "nan", "(blank)"})
_TICKS = frozenset({"x", "✓", "✔", "✅", "☑"})
_COLUMNS: dict[str, Part] = {
    "action": "action",
    "move": "move",
    "buy": "buy",
    "spend": "buy",
    "garnets": "buy",
}


def follows_on(line: str) -> bool:
    """Whether a line goes on from the one above, as "if I have a ball" does."""
    return _FOLLOWS_ON.match(line) is not None


def read_message(lines: Sequence[tuple[str, bool]], single: bool) -> list[Said]:
    """What each line says. One that is marked True is quoted.

    Words that are not understood put the rest of a `single` message in doubt. Otherwise the lines may be
    separate messages, so they put in doubt only what is below them, unless they follow on from above.
    """
    read: list[Said] = []
    lead, above, settled, set_out = "", "", 0, False
    for text, quoted in lines:
        said = read_line(text if ":" in text or not lead else f"{lead} {text}")
        lead = text if text.endswith(":") and len(text) < 40 and not (said.has_order or said.unread) else ""
        set_out = (quoted and set_out) or (bool(lead) and not quoted and not above)  # As under "My order:".
        if quoted and not set_out:
            said = said.doubted("this is quoted, forwarded or previewed, so it may not be theirs")
        elif said.unread:
            above = (
                said.unread if said.has_order else f"{shown(text)} is not understood, and may bear on this"
            )
            if single or follows_on(text):
                read[settled:] = (each if each.unread else each.doubted(above) for each in read[settled:])
                settled = len(read)
        elif above and (single or not (said.corrects or said.round is not None)):
            said = said.doubted(above)
        else:
            above = ""
        read.append(said)
    return _without_rivals(read) if single and len(read) > 1 else read


def _without_rivals(read: list[Said]) -> list[Said]:
    """In one message, a second action or move is no correction unless it says so."""
    first: dict[Part, tuple[int, Value]] = {}
    for index, said in enumerate(read):
        if said.corrects or said.round is not None:
            first = {}
        for part, value in said.given:
            place, rival = first.setdefault(part, (index, value))
            if rival != value:
                why = f"one message gives both {listed(str(each).title() for each in (rival, value))}"
                read[place] = _without(read[place], part)
                rest = _without(read[index], part)
                read[index] = rest._replace(doubts=(*rest.doubts, Doubt(part, (value, rival), why)))
    return read


def _without(said: Said, part: Part) -> Said:
    return said._replace(given=tuple(pair for pair in said.given if pair[0] != part))


def read_row(cells: Iterable[tuple[str, str]]) -> Said:
    """What a row says. Each cell comes with its column: a part, `spend`, `garnets`, `order`, `standing` or `note`."""
    said, read = Said(), []
    for column, cell in cells:
        if column == "standing":
            said = said._replace(standing=read_line(f"in {cell}").standing)
        elif column == "note" and read_line(cell).has_order:
            said = said._replace(note=f"{shown(cell)} is not in a column of orders, and was not read")
        elif column != "note" and fold(cell) not in _BLANKS:
            read.append(_read_cell(column, cell))
            said = said._replace(
                round=read[-1].round or said.round, standing=said.standing + read[-1].standing
            )
    given, doubts = [], []
    for part in PARTS:
        values = [value for each in read for named, value in each.given if named == part]
        unclear = [doubt for each in read for doubt in each.doubts if doubt.part == part]
        likely = tuple(dict.fromkeys([*values, *(value for doubt in unclear for value in doubt.likely)]))
        if unclear or len(likely) > 1:
            doubt = unclear[0] if unclear else Doubt(part, (), f"the row's cells disagree on the {part}")
            doubts.append(doubt._replace(likely=likely, slang=doubt.slang if len(likely) == 1 else ""))
        elif values:
            given.append((part, values[0]))
    return said._replace(given=tuple(given), doubts=tuple(doubts))


def _read_cell(column: str, cell: str) -> Said:
    part = _COLUMNS.get(column)
    text = "1" if part == "buy" and cell.casefold() in _TICKS else re.sub(r"^'?(\d+)[.,]0+$", r"\1", cell)
    said = read_line(f"action: {text}" if part == "action" and text[-1] == ")" else text)
    if part == "buy" and "buy" not in dict(said.given):
        said = read_line(f"{'buy' if column == 'buy' or not text[0].isdigit() else 'spend'}: {text}")
        if said.unread or not said.has_order or text[0] in "-−":
            return Said(doubts=(Doubt(part, (), f"{shown(cell)} is not {NOUNS[part]}"),))
    if column == "garnets" and any(value for _, value in said.given):
        return said.doubted(f"{shown(cell)} may be what they spend, or what they hold")
    if part and not said.has_order:
        return Said(
            doubts=(
                Doubt(part, said.standing if part == "move" else (), f"{shown(cell)} is not {NOUNS[part]}"),
            )
        )
    if said.unread and not said.has_order:
        return Said(doubts=(Doubt("action", (), f"{shown(cell)} is not an order"),))
    return said
