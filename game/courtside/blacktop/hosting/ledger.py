"""A live match's keys, and all that its seats have sent. Both stand outside the log, so no undo drops an order."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from courtside.base.codec import Time, decode
from courtside.base.errors import InputError
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.live import Lock, RoundNumber, Share
from courtside.blacktop.reading import LockedIn
from courtside.blacktop.rules.orders import Order
from courtside.live.exchange import NUMBERS, Heard, Key, Timing

MOST_LINKS = 999
"""For one person, in one match."""


@dataclass(frozen=True)
class Keys:
    """A desk's secret keys: its own, the scoreboard's, and one for each person."""

    referee: Key
    board: Key
    people: Mapping[str, Key] = field(default_factory=dict)
    warning: str = "Whoever has these keys can act as the host, or as any player. Keep this file to yourself."


@dataclass(frozen=True)
class Locked:
    """An order as it was judged when the referee first saw it. `link` counts the links that came before its own."""

    link: int
    number: int
    round: RoundNumber
    order: Order
    at: Time
    timing: Literal["timely", "late", "unwatched"]

    def at_seat(self, seat: int) -> LockedIn:
        """A new link's orders come after all of an old one's, however high those were numbered."""
        return LockedIn(seat, self.link * NUMBERS + self.number, self.order, self.at, self.timing)


@dataclass(frozen=True)
class Account:
    """One person's. `decided` is the number of the note that last said whether they are `sharing`."""

    link: int = 0
    orders: tuple[Locked, ...] = ()
    sharing: bool = False
    decided: int = 0

    @property
    def numbers(self) -> set[int]:
        """Those of the present link's notes that are on record."""
        return {self.decided, *(each.number for each in self.orders if each.link == self.link)} - {0}

    def last(self, number: int) -> Locked | None:
        """The last order for a round. One from an old link gets the number 0, as each link numbers its own notes."""
        last = next((each for each in reversed(self.orders) if each.round == number), None)
        return replace(last, number=0) if last and last.link != self.link else last

    def hearing(self, note: Heard, match: HostedMatch) -> "Account":
        """A note of any other kind changes nothing."""
        try:
            said: Lock | Share = decode(cast(Any, Lock | Share), note.body, "a note")
        except InputError:
            return self
        if note.number in self.numbers:
            return self
        if isinstance(said, Lock):
            return self._with_order(said, note, match)
        return replace(self, sharing=said.on, decided=note.number) if note.number > self.decided else self

    def _with_order(self, lock: Lock, note: Heard, match: HostedMatch) -> "Account":
        deadline = match.window(lock.round).deadline
        # An order that arrives after a later one is dropped: the seat may have been told that the later one stands.
        for each in self.orders:
            counts = each.timing == "timely" or (each.timing != "late" and each.at <= (deadline or 0))
            if counts and (each.link, each.round) == (self.link, lock.round) and each.number > note.number:
                return self
        timing = Timing.LATE if match.resolved(lock.round) else note.timing(deadline)
        at = note.said if timing is Timing.UNWATCHED else int(note.seen)
        order = lock.order if lock.round else Order(move=lock.order.move)
        orders = (*self.orders, Locked(self.link, note.number, lock.round, order, at, timing.value))
        return replace(self, orders=tuple(sorted(orders, key=lambda each: (each.link, each.number))))

    def merged(self, other: "Account") -> "Account":
        """With the orders of another copy of it. One that both have keeps the timing that it has here."""
        orders = {(each.link, each.number): each for each in (*other.orders, *self.orders)}
        later = max(self, other, key=lambda account: (account.link, account.decided))
        return replace(later, orders=tuple(orders[place] for place in sorted(orders)))

    def relinked(self) -> "Account":
        """Its orders stand, but whoever had the old link may have been the one who chose to share."""
        if self.link >= MOST_LINKS:
            raise InputError(f"a player can have at most {MOST_LINKS} new links")
        return Account(self.link + 1, self.orders)


@dataclass(frozen=True)
class Ledger:
    """By the id of each person, so that it follows them to another seat."""

    accounts: Mapping[str, Account] = field(default_factory=dict)

    def __getitem__(self, person: str) -> Account:
        return self.accounts.get(person) or Account()

    def with_account(self, person: str, account: Account) -> "Ledger":
        return self if account == self[person] else Ledger({**self.accounts, person: account})

    def onto(self, match: HostedMatch) -> HostedMatch:
        """The match with the seats' orders in its open round's inbox, to be read with all the rest."""
        if not self.accounts or (number := match.open_round) is None:
            return match
        locked = (
            each.at_seat(seat)
            for seat, person in enumerate(match.people)
            for each in self[person].orders
            if each.round == number and seat not in match.unmanned
        )
        window = match.window(number)
        return match.with_window(number, replace(window, inbox=window.inbox.lock_in(*locked)))
