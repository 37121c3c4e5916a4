"""A live seat: drawn from the referee's latest view, with Lock in, and a true word on what became of the order."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from courtside.base import codec
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.blacktop.live import Lock, Receipt, SeatView, Share, Verdict
from courtside.blacktop.rules.orders import Order, settle
from courtside.blacktop.rules.state import DEFAULT_START, team_of
from courtside.blacktop.seats import Seat
from courtside.live.exchange import Note
from courtside.live.relays import Relays
from courtside.ui.blacktop.parts.score import award_story
from courtside.ui.blacktop.parts.turn import lacking, legal
from courtside.ui.blacktop.seat.order import SeatOrder
from courtside.ui.blacktop.seat.screen import Seated
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.relays import relay_status
from courtside.ui.kit.widgets import Look, Tone, action_bar, button, notice, panel, segmented

T = TypeVar("T", Lock, Share)


class _Standing(NamedTuple):
    """What the seat knows of its order. It is `unsettled` if locking in would tell the referee something."""

    tone: Tone
    headline: str
    rest: str
    unsettled: bool


class LiveSeat(Seated):
    """A subclass says where the view comes from and where a note goes."""

    copies = True
    """Whether there is a host to whom an order can be copied."""

    def __init__(self, page: Page, view: SeatView) -> None:
        self.told = view
        super().__init__(page)

    def latest(self) -> SeatView:
        raise NotImplementedError

    def send(self, note: Json) -> None:
        raise NotImplementedError

    def unheard(self) -> Sequence[Note]:
        """The notes that the referee has yet to hear."""
        return ()

    def relays(self) -> Relays | None:
        """Those by which the view comes. There are none if the referee is this page."""
        return None

    def above(self) -> Child:
        """A place for more, between the head and the court."""
        return None

    def ending(self) -> Child:
        """What takes the place of the order once the match is over."""
        board, result = self.seat.scoreboard, self.told.result
        return panel("The awards", award_story(result.ending(board), board.roster)) if result else None

    @property
    def seat(self) -> Seat:
        return self.told.seat

    def moment(self) -> object:
        return self.seat.scoreboard.id, self.seat.open_round

    def keep_up(self) -> None:
        before, moment, self.told = self.seat, self.moment(), self.latest()
        if self.moment() != moment or (self.seat.number, self.seat.name) != (before.number, before.name):
            self.order = SeatOrder.of(self.page, self.seat)
            self.turn.go_on()
        if self.seat.scoreboard.id == before.scoreboard.id:
            if len(self.seat.views) > len(before.views):
                self.turn.play_out(wait=self.seat.open_round is None)
                self.page.focus("main", top=True)  # A phone is scrolled to the order, below the court.
            elif self._was_corrected(before):
                self.page.say("The host has corrected the match. This is how it stands now.")

    def _was_corrected(self, before: Seat) -> bool:
        return before.open_round != 0 and (self.seat.views != before.views or self.seat.open_round == 0)

    def teammates(self) -> list[Seat]:
        return [mate.seat for mate in self.told.teammates]

    def orders(self) -> dict[int, Order]:
        if not self.order:
            return {}
        theirs = {mate.seat.number: mate.order for mate in self.told.teammates if mate.order != Order()}
        return {self.seat.number: self._picked} | theirs

    @property
    def _picked(self) -> Order:
        """With nothing picked on this device, it is what was locked in on another."""
        assert self.order
        assert self.told.receipt
        waiting, receipt = self._waiting(self.told.receipt.round), self.told.receipt
        order = self.order.picked
        if order == Order():
            order = waiting[1].order if waiting else receipt.sent or receipt.order
        return legal(order, self.seat.me, not receipt.round)

    def _pending(self, kind: type[T]) -> Iterator[tuple[Note, T]]:
        """The latest first."""
        for note in reversed(self.unheard()):
            with suppress(InputError):
                if note.body.get("note") == kind.TAG[1]:
                    yield note, codec.decode(kind, note.body, "a note")

    def _waiting(self, number: int) -> tuple[Note, Lock] | None:
        """The round's last order, unless the referee has heard it. An earlier one may still be on its way."""
        receipts = (each for each in (self.told.receipt, self.told.closed) if each and each.round == number)
        heard = next((each.number for each in receipts), 0)
        later = (each for each in self._pending(Lock) if not 0 < each[0].number < heard)
        return next((each for each in later if each[1].round == number), None)

    def _in_words(self, order: Order, number: int) -> str:
        """As it is played, with any defaults."""
        if not number:
            return f"start at {order.move or DEFAULT_START}"
        views, rules = self.seat.views, self.seat.scoreboard.rules
        before = next((view for view in views if view.public.played == number - 1), views[-1])
        does = settle(before.me, order, rules.clockwise)
        return f"{does.action.title()}, then {does.move}" + f", buy {does.buy}" * bool(does.buy)

    def _standing(self, receipt: Receipt) -> _Standing:
        number, picked = receipt.round, self._picked
        held = self._in_words(receipt.order, number)
        stands = f"The host holds: {held}." if receipt.order != Order() else ""
        waiting, gap = self._waiting(number), lacking(picked, not number)
        if waiting and waiting[1].order == picked:
            if waiting[0].left:
                return _Standing("", "Left for the host.", "They have yet to confirm it.", False)
            return _Standing("warn", "Not sent yet.", "Keep this page open: it keeps trying.", False)
        if waiting:
            return _Standing("warn", "This change is not sent.", gap, True)
        if picked != (receipt.sent or receipt.order) or gap:
            if receipt.order != legal(receipt.order, self.seat.me, not number):
                return _Standing("warn", "Your order cannot be played.", f"As it is: {held}. {gap}", True)
            if stands and receipt.verdict is not Verdict.ASKED:
                return _Standing(
                    "warn", "" if gap else "This change is not sent.", f"{gap} {stands}".strip(), True
                )
            return _Standing("", "" if gap else "Not sent.", gap, True)
        return self._judged(receipt, held)

    def _judged(self, receipt: Receipt, held: str) -> _Standing:
        match receipt.verdict:
            case Verdict.UNREAD:
                return _Standing("", "Left for the host.", "Their desk is reading it.", False)
            case Verdict.ASKED:
                return _Standing("warn", "The host must decide.", f"For now this stands: {held}.", True)
            case Verdict.LATE:
                return _Standing(
                    "bad", "Too late.", f"Unless the host accepts it, this stands: {held}.", True
                )
            case Verdict.CHANGED:
                return _Standing("warn", "The host changed it:", f"{held}.", True)
        return _Standing("good", "The host has it:", f"{held}.", False)

    def bar(self) -> Child:
        if not self.told.receipt:
            return self.ending()
        tone, headline, rest, unsettled = self._standing(self.told.receipt)
        words = [
            tone == "good" and [icon("check"), " "],
            headline and el("strong", headline, " "),
            el("span", rest),
        ]
        status = el("span.receipt", words, cls=tone, role="status")
        if self._stuck:
            return action_bar(status, self._copy_button("primary"))
        lock = button(
            "Lock in", call(self._lock), icon="lock", kind="primary" if unsettled else "", main=True
        )
        return action_bar(status, lock)

    def _lock(self) -> None:
        """Whatever this device's clock says: only the referee judges time."""
        assert self.told.receipt
        number, picked = self.told.receipt.round, self._picked
        if gap := lacking(picked, not number):
            raise IllegalError(gap)
        if self._standing(self.told.receipt).unsettled:
            self.send(codec.encode(Lock(number, picked)))

    @property
    def _cut_off(self) -> bool:
        relays = self.relays()
        return bool(relays and relays.unreachable)

    @property
    def _stuck(self) -> bool:
        """The order has been locked in, but no relay takes it, so chat is the way."""
        waiting = self.told.receipt and self._waiting(self.told.receipt.round)
        unsent = waiting and not waiting[0].left and waiting[1].order == self._picked
        return bool(unsent) and self.copies and self._cut_off

    def notes(self) -> Iterator[Child]:
        if self._cut_off:
            yield notice(
                el("strong", "Out of touch. "),
                "No relay answers, so this may be old.",
                tone="warn",
                role="alert",
            )
        if words := self._about_closed_round():
            yield notice(words, tone="warn", role="status")
        yield self.above()

    def _about_closed_round(self) -> str:
        """Said unless the round was played with the last order that the player locked in."""
        if not (closed := self.told.closed):
            return ""
        name = f"Round {closed.round}" if closed.round else "The pre-game round"
        played = f"Played: {self._in_words(closed.order, closed.round)}."
        waiting = self._waiting(closed.round)
        if (waiting and waiting[1].order != closed.order) or (not waiting and closed.verdict is Verdict.LATE):
            return f"{name} closed without your last order: it came too late. {played}"
        if not waiting and closed.verdict is Verdict.CHANGED:
            return f"{name} closed, and the host changed your order. {played}"
        if closed.order == Order() and self.seat.views[0].public.played <= closed.round:
            return f"{name} closed with no order from you. {played}"
        return ""

    def head_note(self) -> Child:
        return not self.page.live.failure and relay_status(self.page, self.page.live.relays)

    def more(self) -> Iterator[Child]:
        board, told = self.seat.scoreboard, self.told
        others = set(team_of(self.seat.number).seats) - {self.seat.number, *board.bots, *board.quit}
        if others and not told.result:
            asked = self._sharing
            sharers = board.roster.written(isolate).listed([mate.seat.number for mate in told.teammates])
            words = [
                asked != told.sharing and "The host's page has yet to hear this. ",
                f"Sharing with you: {sharers}." if sharers else "No teammate shares with you yet.",
            ]
            choice = segmented(
                "Teammates see my state and order", {False: "No", True: "Yes"}, asked, call(self._share)
            )
            yield el(
                "div.seat-sharing", el("p", "Teammates see my state and order", el("small", words)), choice
            )
        if self.order and self.copies and not self._stuck:
            yield el("div.seat-sharing", el("p", "Or send it by chat"), self._copy_button(""))

    def _copy_button(self, kind: Look) -> Html:
        return button("Copy my order", call(self._copy), icon="copy", kind=kind)

    def _copy(self) -> None:
        if self.order:
            self.order.copy(self._picked)

    @property
    def _sharing(self) -> bool:
        return next((share.on for _, share in self._pending(Share)), self.told.sharing)

    def _share(self, on: bool) -> None:
        if on != self._sharing:
            self.send(codec.encode(Share(on)))
