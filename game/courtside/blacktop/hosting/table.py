"""A match as a live referee keeps it: what each follower may know, and the notes that the seats send."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from courtside.base import codec, links
from courtside.base.fields import Json
from courtside.blacktop.hosting.ledger import Locked
from courtside.blacktop.hosting.posts import scoreboard, seats
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.live import BoardView, Receipt, Result, SeatView, Teammate, Verdict
from courtside.blacktop.reading import Reading
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import team_of
from courtside.live.exchange import Heard

BOARD = ""
"""In place of a person's id: the public scoreboard."""
_SECRETS_TAKE = 1200


def read_now(record: Record) -> Reading:
    """The open round's orders, with the seats' and the bots'. These are the ones to resolve it with."""
    return record.ledger.onto(record.match).read(record.sent.values())


def board_view(record: Record) -> BoardView:
    ending = record.match.sheet.ending
    return BoardView(scoreboard(record.match, sandbox=record.sandbox), Result.of(ending) if ending else None)


def seat_views(record: Record, reading: Reading | None) -> dict[str, SeatView]:
    """By person, for the seats that people play. Without a `reading`, no order is vouched for."""
    match, ledger, public = record.match, record.ledger, board_view(record)
    number, played = match.open_round, match.sheet.played
    everyone = seats(match, public.scoreboard)
    receipts = {
        seat.number: _open_receipt(number, seat.number, ledger[seat.person].last(number), reading)
        for seat in everyone
        if number is not None
    }
    sharing = [
        Teammate(seat, receipts[seat.number].order if receipts else Order())
        for seat in everyone
        if ledger[seat.person].sharing
    ]
    views = {}
    for seat in everyone:
        account, closed = ledger[seat.person], None
        if match.started:
            closed = _receipt(played, match.orders_of(played)[seat.number], account.last(played))
        mates = (
            mate
            for mate in sharing
            if mate.seat is not seat and mate.seat.number in team_of(seat.number).seats
        )
        views[seat.person] = SeatView(
            seat, receipts.get(seat.number), closed, account.sharing, tuple(mates), public.result
        )
    return views


def _receipt(number: int, order: Order, last: Locked | None) -> Receipt:
    if not last:
        return Receipt(number, Verdict.NONE, order)
    missed = Verdict.LATE if last.timing == "late" else Verdict.CHANGED
    return Receipt(number, Verdict.TAKEN if last.order == order else missed, order, last.order, last.number)


def _open_receipt(number: int, seat: int, last: Locked | None, reading: Reading | None) -> Receipt:
    if not reading:
        return Receipt(number, Verdict.UNREAD, Order(), last.order, last.number) if last else Receipt(number)
    receipt = _receipt(number, reading.orders[seat], last)
    return replace(receipt, verdict=Verdict.ASKED) if reading.question(seat) else receipt


def hearing(record: Record, person: str, note: Heard) -> Record:
    ledger = record.ledger.with_account(person, record.ledger[person].hearing(note, record.match))
    return record if ledger is record.ledger else replace(record, ledger=ledger)


class MatchTable:
    """The exchange's `Table`. `followers` gives the person, or BOARD, that each public key stands for.

    `read` gives a record's reading, or None while that is being made elsewhere.
    """

    def __init__(
        self,
        record: Callable[[], Record],
        change: Callable[[Callable[[Record], Record]], object],
        followers: Callable[[], Mapping[str, str]],
        read: Callable[[Record], Reading | None] = read_now,
    ) -> None:
        self._record, self._change, self._followers, self._read = record, change, followers, read
        self._told: tuple[Record, dict[str, Json]] | None = None

    def views(self) -> dict[str, Json]:
        record = self._record()
        if self._told and self._told[0] is record:  # It is asked after every event.
            told = self._told[1]
        else:
            reading = None if record.match.open_round is None else self._read(record)
            views = {BOARD: board_view(record), **seat_views(record, reading)}
            told = {person: codec.encode(view) for person, view in views.items()}
            self._told = (record, told) if reading or record.match.open_round is None else None
        return {key: told[person] for key, person in self._followers().items() if person in told}

    def longest_view(self) -> int:
        """Packed, no seat's view is longer than this, which rests on public facts alone."""
        return len(links.pack(board_view(self._record()).scoreboard.to_json())) + _SECRETS_TAKE

    def senders(self) -> dict[str, set[int]]:
        record = self._record()
        match = record.match
        playing = {person for seat, person in enumerate(match.people) if seat not in match.unmanned}
        return {
            key: record.ledger[person].numbers
            for key, person in self._followers().items()
            if person in playing
        }

    def hear(self, notes: Sequence[Heard]) -> None:
        followers = self._followers()

        def heard(record: Record) -> Record:
            for note in notes:
                record = hearing(record, followers[note.sender], note)
            return record

        self._change(heard)
