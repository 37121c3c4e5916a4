"""What a match's links are made from. Secrets stop here: only the views of `knowledge` go on (B13)."""

import zlib

from courtside.blacktop.hosting.match import Match
from courtside.blacktop.rules.knowledge import public_view
from courtside.blacktop.rules.state import SEATS
from courtside.blacktop.seats import Scoreboard, Seat


def scoreboard(match: Match, number: int | None = None, *, sandbox: bool = False) -> Scoreboard:
    """As it stood after round `number`, by default the latest. Only the latest has a round open."""
    sheet = match.sheet
    number = sheet.played if number is None else number
    open_round = match.open_round if number == sheet.played else None
    return Scoreboard(
        zlib.crc32("\n".join((sheet.title, *sheet.roster.names)).encode()),
        sheet.title,
        sheet.roster,
        sheet.rules_after(number),
        tuple(public_view(state) for played, state in sheet.standings.items() if played <= number),
        open_round,
        None if open_round is None else match.window(open_round).deadline,
        tuple(sorted(match.bots)),
        sandbox,
    )


def seats(match: Match, board: Scoreboard) -> list[Seat]:
    """Those that people play, as far as `board` goes."""
    people = (seat for seat in SEATS if seat not in board.bots)
    return [Seat(board, tuple(match.sheet.views(seat)[: len(board.views)])) for seat in people]
