"""The host's desk.

desk                    the saved matches          desk/<id>/<round>          orders, then the result
desk/new                a new match                desk/<id>/<round>/correct  correcting that round
desk/position           a sandbox from a position  desk/<id>/ending           awards, vote and gifts
desk/<id>               wherever the match is      desk/<id>/teams|log|board  set-up, log, public scoreboard
"""

from courtside.base.errors import InputError
from courtside.blacktop.state import ROUNDS
from courtside.ui.blacktop.desk.board import Board
from courtside.ui.blacktop.desk.correction import Correction
from courtside.ui.blacktop.desk.ending import EndingScreen
from courtside.ui.blacktop.desk.log import Log
from courtside.ui.blacktop.desk.matches import Matches
from courtside.ui.blacktop.desk.position import NewPosition
from courtside.ui.blacktop.desk.round import RoundScreen
from courtside.ui.blacktop.desk.setup import NewMatch, Teams
from courtside.ui.blacktop.desk.store import Stored
from courtside.ui.page import Page, Screen

_SCREENS = {"": Matches, "new": NewMatch, "position": NewPosition}
_MATCH_SCREENS = {"ending": EndingScreen, "teams": Teams, "log": Log, "board": Board}
_NUMBERS = {str(number): number for number in range(ROUNDS + 1)}


def open_screen(page: Page, path: list[str]) -> Screen:
    if (route := "/".join(path)) in _SCREENS:
        return _SCREENS[route](page)
    stored = Stored(page, path[0])
    match path[1:]:
        case []:
            page.go(stored.route(), replace=True)
            return RoundScreen(stored, ROUNDS)
        case [name] if name in _MATCH_SCREENS:
            return _MATCH_SCREENS[name](stored)
        case [number] if number in _NUMBERS:
            return RoundScreen(stored, _NUMBERS[number])
        case [number, "correct"] if number in _NUMBERS:
            return Correction(stored, _NUMBERS[number])
    raise InputError("there is no page at this address")
