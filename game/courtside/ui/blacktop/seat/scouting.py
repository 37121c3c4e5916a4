"""The scout on a seat, filled in from the link and from what teammates have shared."""

from collections.abc import Sequence

from courtside.base.markup import Child, call
from courtside.blacktop.rules.state import DEFAULT_GARNETS
from courtside.blacktop.scout.notebook import MOST_GARNETS
from courtside.blacktop.scout.views import notebook_from
from courtside.blacktop.seats import Seat
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.parts.scout import Scout
from courtside.ui.blacktop.seat.order import SeatOrder
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, stepper


class SeatScout:
    def __init__(self, page: Page, seat: Seat, teammates: Sequence[Seat], order: SeatOrder | None) -> None:
        self.scout = Scout(page)
        self._seat, self._order, self._teammates = seat, order, teammates
        self._garnets = min(max(DEFAULT_GARNETS, seat.views[0].me.garnets), MOST_GARNETS)
        self.read(teammates)

    def read(self, teammates: Sequence[Seat]) -> None:
        board, self._teammates = self._seat.scoreboard, teammates
        histories = [each.views for each in (self._seat, *teammates)]
        self.scout.read(notebook_from(board.roster, board.rules.clockwise, histories, self._garnets))

    def suggestion(self) -> Child:
        take = 0 in self.scout.advice() and button("Take it", call(self._take))
        return self.scout.suggestion(0, self._seat.me, "The scout says", take)

    def panel(self) -> Child:
        label = "The most garnets that anyone else brought"
        garnets = stepper(label, self._garnets, call(self._assume), most=MOST_GARNETS)
        return self.scout.panel(setting(label, garnets, "Your link cannot tell, and “Certain” rests on it."))

    def _assume(self, garnets: int) -> None:
        self._garnets = garnets
        self.read(self._teammates)

    def _take(self) -> None:
        if self._order and (advice := self.scout.advice().get(0)):
            self._order.take(advice[0])
