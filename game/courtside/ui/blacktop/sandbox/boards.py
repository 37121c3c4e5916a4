"""Opening the round board from another screen."""

from collections.abc import Sequence

from courtside.blacktop.formats import read_script, write_replay
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.scoresheet import Scoresheet
from courtside.ui.blacktop.sandbox.history import History
from courtside.ui.blacktop.sandbox.study import NO_ORDERS, Study
from courtside.ui.kit.page import Page


def open_board(
    page: Page, sheet: Scoresheet, number: int, orders: Sequence[Order] | None = None, *, odds: bool = False
) -> None:
    """Go to round `number` of a copy of `sheet`. It is stored, so no secret enters the address bar."""
    number = max(number, sheet.start.played + 1)
    given = orders or (sheet.orders_of(number) if number <= sheet.played else NO_ORDERS)
    before = Scoresheet(sheet.title, sheet.roster, sheet.rules, sheet.standings[number - 1], (tuple(given),))
    History(page).open(Study.of(read_script(write_replay(before))))
    page.go("round")
