"""What a host would do, done by the owner's page. It alone touches the match, and it draws nothing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from math import inf
from typing import TYPE_CHECKING

from courtside.base import codec
from courtside.blacktop.room import CLOCKS
from courtside.blacktop.rules.orders import Order
from courtside.live.room import Room
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page
from courtside.ui.rooms.ends import Owner

if TYPE_CHECKING:  # Guests have no need of the referee's code.
    from courtside.blacktop.hosting.room import RoomMatch

_SLACK = 8
"""Seconds for which the page may be out of touch, or late, and the clock still count."""
_FAIR_TIME = min(filter(None, CLOCKS))


class Umpire:
    """A clock counts only while the round has reached a relay and this page is listening. After a lapse, a round
    with little time left has its whole clock again."""

    def __init__(self, page: Page, owner: Owner) -> None:
        self._page, self._owner = page, owner
        self._lapse_began: float | None = -inf
        self._published: object = None
        self._timer: tuple[int, int] | None = None
        """The deadline that it is set for, and its ticket."""
        self._checking: int | None = None
        self._run_out: int | None = None
        page.warm_worker()

    @property
    def _game(self) -> "RoomMatch":
        game: RoomMatch = self._owner.room.value.game
        return game

    def _change(self, change: "Callable[[RoomMatch], RoomMatch]") -> None:
        self._owner.room.change(lambda room: replace(room, game=change(room.game)))

    def set_clock(self, seconds: int) -> None:
        self._change(lambda game: replace(game, clock=seconds))

    def shuffle(self) -> None:
        self._change(lambda game: game.shuffled(self._owner.told.people, self._page.rng))

    def cover(self, seat: int, by_bot: bool) -> None:
        self._change(lambda game: game.covering(seat, by_bot, self._page.now()))

    def rematch(self) -> None:
        def reopened(room: Room) -> Room:
            return replace(room, started=False, game=room.game.anew())

        self._owner.room.change(reopened)

    def jobs(self) -> Iterator[Job]:
        if request := self._game.bots_request:
            yield Job("blacktop.bots", request)

    @property
    def failure(self) -> str:
        return "".join(self._page.jobs[job].failure for job in self.jobs())

    def keep_up(self) -> None:
        if not self._game.open_round:
            self._lapse_began = self._page.now()
            return
        if not self._owner.referee:  # This tab has yet to learn whether it is the one that runs the room.
            return
        self._keep_time()
        game = self._game
        if (not game.awaited or (game.deadline and self._run_out == game.deadline)) and (
            bots := self._bots()
        ) is not None:
            self._change(lambda old: old.resolved(bots, self._page.now()))
            self._lapse_began, self._run_out = self._page.now(), None

    def _bots(self) -> dict[int, Order] | None:
        """None while they are thinking."""
        job = next(self.jobs(), None)
        answer = self._page.jobs[job].answer if job else {}
        return None if answer is None else codec.decode(dict[int, Order], answer, "the bots' orders")

    def _keep_time(self) -> None:
        game, now, referee = self._game, self._page.now(), self._owner.referee
        if not (deadline := game.deadline) or not referee:
            return
        this_round = game.match.id, game.open_round
        if referee.has_told:
            self._published = this_round
        listening = referee.in_office and not referee.away and not referee.relays.unreachable
        if not listening or self._published != this_round:
            self._lapse_began = now if self._lapse_began is None else self._lapse_began
            return
        began, self._lapse_began = self._lapse_began, None
        lapsed = began is not None and (now - began > _SLACK or now >= deadline)
        slept = now > deadline + _SLACK and self._checking != deadline
        if (lapsed or slept) and deadline - now < _FAIR_TIME and self._run_out != deadline:
            self._change(lambda old: old.with_fresh_clock(now))
        elif now >= deadline and self._checking != deadline:
            self._checking = deadline
            referee.relays.catch_up(partial(self._caught_up, deadline))
        elif now < deadline and (not self._timer or self._timer[0] != deadline):
            self._page.cancel(self._timer and self._timer[1])
            self._timer = deadline, self._page.after(deadline - now, self._ring)

    def _ring(self) -> None:
        """`keep_up` follows every event, and sets the timer again if it rang early."""
        self._timer = None

    def _caught_up(self, deadline: int, done: bool) -> None:
        if done:
            self._run_out = deadline
        else:
            self._lapse_began = -inf
