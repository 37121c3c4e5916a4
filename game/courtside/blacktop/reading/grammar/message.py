"""Reading a message, whose lines bear on one another, and a table's row."""

import re
from collections.abc import Iterable

from courtside.base.fields import shown
from courtside.base.text import fold
from courtside.blacktop.reading.grammar.line import read_line
from courtside.blacktop.reading.grammar.meaning import NOUNS, Claim, Said, agreed, by_part
from courtside.blacktop.reading.inbox import Part

_FOLLOWS_ON = re.compile(
    r"(?i)\W*(?:\?|(?:if|unless|or|but|not|only|assuming|provided|as long|otherwise|depend\w+|maybe|was|is what"
    r"|jk|just kidding|sike|nvm|never ?mind|next (?:round|turn)|expand$"
    r"|(?:th(?:at|is)(?:\W?s| is| was)? )?for (?:the )?(?:next|round|r\d))\b)"
)
_EXCLAIMS = re.compile(r"(?i)shoot[.,!]*")
_BLANKS = frozenset({"", "-", "--", "–", "—", ".", "n/a", "na", "none", "(blank)"})
_TICKS = frozenset({"x", "✓", "✔", "✅", "☑"})
_PARTS: dict[str, Part] = {"move": "move", "buy": "buy", "spend": "buy", "garnets": "buy"}


def follows_on(line: str) -> bool:
    """Whether a line goes on from the one above, as "if I have a ball" does."""
    return _FOLLOWS_ON.match(line) is not None


def read_message(lines: list[tuple[str, bool]], single: bool) -> list[Said]:
    """What each line says. One that is marked True is quoted.

    Words that are not understood put the rest of a `single` message in doubt. Otherwise the lines may be
    separate messages, so they put in doubt only what is below them, unless they follow on from above.
    """
    if len(lines) == 1 and not lines[0][1]:
        return [read_line(lines[0][0])]
    read: list[Said] = []
    lead, above, settled, set_out, last = "", "", 0, False, ""
    for text, quoted in lines:
        said = read_line(text if ":" in text or not lead else f"{lead} {text}")
        lead = text if text.endswith(":") and len(text) < 40 and not (said.claims or said.unread) else ""
        set_out = (
            set_out if quoted else bool(lead) and not above
        )  # A quote under "My order:" is only a style.
        if quoted and not set_out:
            said = said.doubted("this is quoted, forwarded or previewed, so it may not be theirs")
        elif said.unread:
            above = said.unread if said.claims else f"{shown(text)} is not understood, and may bear on this"
            if single or follows_on(text) or _EXCLAIMS.fullmatch(last):
                read[settled:] = (each if each.unread else each.doubted(above) for each in read[settled:])
                settled = len(read)
        elif above and (single or not (said.corrects or said.round is not None)):
            said = said.doubted(above)
        else:
            above = ""
        read.append(said)
        last = text
    return _without_rivals(read) if single else read


def _without_rivals(read: list[Said]) -> list[Said]:
    """In one message, a second action or move is no correction unless it says so."""
    first: dict[Part, tuple[int, Claim]] = {}
    for index, said in enumerate(read):
        if said.corrects or said.round is not None:
            first = {}
        for claim in (claim for claim in said.claims if not claim.doubt):
            place, rival = first.setdefault(claim.part, (index, claim))
            if rival != claim:
                read[place] = read[place]._replace(claims=tuple(c for c in read[place].claims if c != rival))
                both = (agreed([rival, claim]) if c == claim else c for c in read[index].claims)
                read[index] = read[index]._replace(claims=tuple(both))
    return read


def read_row(cells: Iterable[tuple[str, str]]) -> Said:
    """What a row says. Each cell comes with its column: a part, `spend`, `garnets`, `order`, `standing` or `note`."""
    read, note = [], ""
    for column, cell in cells:
        if column == "standing":
            read.append(Said(standing=read_line(f"in {cell}").standing))
        elif column == "note":
            note = (
                f"{shown(cell)} is not in a column of orders, and was not read"
                if read_line(cell).claims
                else note
            )
        elif fold(cell) not in _BLANKS:
            read.append(_read_cell(column, cell))
    return Said(
        claims=by_part([claim for said in read for claim in said.claims]),
        standing=tuple(place for said in read for place in said.standing),
        round=next((said.round for said in read if said.round is not None), None),
        note=note,
    )


def _read_cell(column: str, cell: str) -> Said:
    part = _PARTS.get(column, "action")
    text = "1" if part == "buy" and cell.casefold() in _TICKS else re.sub(r"^'?(\d+)[.,]0+$", r"\1", cell)
    said = read_line(text)
    if column == "action" and (named := read_line(f"action: {text}")).is_clear:
        said = named
    if part == "buy" and "buy" not in said.given:
        said = read_line(f"{'buy' if column == 'buy' or not text[0].isdigit() else 'spend'}: {text}")
        said = Said() if said.unread or len(said.claims) > 1 or text[0] in "-−" else said
    if column == "garnets" and said.given.get("buy"):
        return said.doubted(f"{shown(cell)} may be what they spend, or what they hold")
    is_own = any(claim.part == part or column == "order" for claim in said.claims)
    if is_own or (said.is_clear and part != "buy") or (column == "order" and not said.unread):
        return said
    noun = "an order" if column == "order" else NOUNS[part]
    return Said((Claim(part, said.standing if part == "move" else (), f"{shown(cell)} is not {noun}"),))
