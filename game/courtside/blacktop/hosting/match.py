"""A match as the host has it: the scoresheet, who is in each seat, and all that has come in for each round.

The rules know only seats. What belongs to a person, such as a channel or a message that went out, hangs on their
id, so that it follows them through a new name or a new seat.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from courtside.base.errors import InputError
from courtside.base.fields import shown
from courtside.base.names import clean, read_name
from courtside.base.text import fold
from courtside.blacktop.reading import (
    Contact,
    Context,
    Inbox,
    Notice,
    Reading,
    Status,
    read_orders,
)
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import SEATS, Roster, team_of
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.seats import FIRST_PEOPLE, LONGEST_TITLE

Successor = Literal["substitute", "bot", "defaults"]
SHORTEST_ROUND, LONGEST_ROUND = 2 * 60, 48 * 3600
"""In seconds."""


@dataclass(frozen=True, slots=True)
class Window:
    """A round's inbox, and when orders for it count."""

    inbox: Inbox = field(default_factory=Inbox)
    opened: int | None = None
    deadline: int | None = None


@dataclass(frozen=True, slots=True)
class Departure:
    """`name` left `seat` once round `after` was resolved, or with None before the start (B20)."""

    after: int | None
    seat: int
    name: str
    was_bot: bool
    successor: Successor
    substitute: str

    def words(self, write: Callable[[str], str]) -> str:
        name = write(self.name)
        return {
            "substitute": f"{write(self.substitute)} takes over from {name}",
            "bot": f"{name} has quit, and a bot plays their seat",
            "defaults": f"{name} has quit, and their seat takes the default orders",
        }[self.successor]


@dataclass(frozen=True, slots=True)
class HostedMatch:
    """Round 0 is the pre-game round; the match has `started` once that is resolved."""

    sheet: Scoresheet
    started: bool = False
    usernames: tuple[tuple[str, ...], ...] = ((),) * len(SEATS)
    hosts: tuple[str, ...] = ()
    windows: Mapping[int, Window] = field(default_factory=dict)
    unplaced: frozenset[int] = frozenset()
    """The seats that start where they do for want of a pick."""
    round_length: int = 0
    """Seconds from a round's opening to its deadline. With 0, a round has only the deadline that it is given."""
    bots: frozenset[int] = frozenset()
    """The seats that bots play. Everyone may know which."""
    seed: int = 0
    """The bots' dice. Whoever has it can foretell their orders, so only the match file does."""
    corrections: frozenset[int] = frozenset()
    """The rounds that have been corrected."""
    id: str = ""
    people: tuple[str, ...] = FIRST_PEOPLE
    """The id of the person in each seat."""
    departures: tuple[Departure, ...] = ()

    def identified(self, rng: Random) -> "HostedMatch":
        """As a new match, with new people."""
        return replace(self, id=f"{rng.getrandbits(64):016x}", people=tuple(new_person(rng) for _ in SEATS))

    @property
    def unmanned(self) -> frozenset[int]:
        """The seats in which nobody gives orders or reads messages."""
        return self.bots | self.sheet.quit

    def readers(self, number: int) -> list[int]:
        """The seats that get a message after round `number`. A substitute gets none from before they came."""
        later = {each.seat for each in self.departures if each.after is not None and each.after > number}
        return [seat for seat in SEATS if seat not in self.unmanned | later]

    def reseated(self, people: Sequence[str]) -> "HostedMatch":
        """Whoever moves takes their orders and results along. A newcomer takes over a seat as it stands."""
        if tuple(people) == self.people:
            return self
        went = [people.index(person) if person in people else None for person in self.people]
        vacant = (seat for seat in SEATS if seat not in went)
        seats = [next(vacant) if seat is None else seat for seat in went]
        return replace(
            self,
            sheet=self.sheet if seats == list(SEATS) else self.sheet.reseated(seats),
            usernames=tuple(self.usernames[seats.index(seat)] for seat in SEATS),
            windows={n: replace(each, inbox=each.inbox.reseated(went)) for n, each in self.windows.items()},
            unplaced=frozenset(seats[seat] for seat in self.unplaced),
            bots=frozenset(seats[seat] for seat in self.bots),
            people=tuple(people),
            departures=tuple(replace(each, seat=seats[each.seat]) for each in self.departures),
        )

    def with_bot_votes(self) -> "HostedMatch":
        """A bot votes against an opponent if it can, and draws lots among equals. An empty seat abstains."""
        if not self.unmanned or not (ending := self.sheet.ending):
            return self
        candidates = ending.awards.candidates
        for voter in sorted(self.unmanned.intersection(ending.awards.voters) - dict(ending.ballots).keys()):
            targets = [seat for seat in candidates if team_of(seat) is not team_of(voter)] or candidates
            lot = int(Random(self.seed + voter).random() * len(targets))
            ending = ending.vote(voter, targets[lot] if voter in self.bots else None)
        return (
            self if ending is self.sheet.ending else replace(self, sheet=replace(self.sheet, decided=ending))
        )

    @property
    def open_round(self) -> int | None:
        """The round that is taking orders, unless the match is over."""
        if not self.started:
            return 0
        return None if self.sheet.state.over else self.sheet.played + 1

    def resolved(self, number: int) -> bool:
        return self.started and number in self.sheet.standings

    def window(self, number: int) -> Window:
        return self.windows.get(number) or Window()

    def with_window(self, number: int, window: Window) -> "HostedMatch":
        return replace(self, windows={**self.windows, number: window})

    def corrected(self, number: int, orders: Mapping[int, Order]) -> "HostedMatch":
        """With other orders, by seat, in a resolved round."""
        merged = tuple(orders.get(seat, order) for seat, order in enumerate(self.orders_of(number)))
        unplaced = self.unplaced if number else frozenset(seat for seat in SEATS if not merged[seat].move)
        return replace(self, sheet=self.sheet.corrected(number, merged), unplaced=unplaced)

    def orders_of(self, number: int) -> tuple[Order, ...]:
        """A resolved round's orders as they were given."""
        orders = self.sheet.orders_of(number)
        return orders if number else tuple(Order() if s in self.unplaced else orders[s] for s in SEATS)

    def read(self, posted: Iterable[str] = ()) -> Reading:
        """The open round's orders. `posted` are the host's own messages, to be known again in a paste."""
        return self.with_bots(read_orders(self.window(self.open_round or 0).inbox, self.context(posted)))

    def context(self, posted: Iterable[str] = ()) -> Context:
        number = self.open_round or 0
        window, players = self.window(number), self.sheet.state.players
        return Context(
            players=tuple(map(Contact, self.sheet.roster.names, self.usernames)),
            hosts=self.hosts,
            opened=window.opened,
            deadline=window.deadline,
            pre_game=not self.started,
            standing=tuple(player.location for player in players) if self.started else None,
            earlier=tuple(self.window(earlier).inbox for earlier in range(number)),
            posted=tuple(posted),
            round=number,
            balls=tuple(player.balls for player in players),
            garnets=tuple(player.garnets for player in players),
            last_opened=self.window(number - 1).opened,
        )

    def bot_orders(self) -> dict[int, Order]:
        """What the bots will do in the open round, by seat."""
        from courtside.blacktop.bots import bot_orders  # Large, and most matches have no bot.

        if self.sheet.state.over:
            return {}
        return bot_orders(self.sheet, self.bots, self.seed, pre_game=not self.started)

    def with_bots(self, reading: Reading) -> Reading:
        """What is written under the name of a bot, or of someone who has quit, is left out with a warning."""
        if not self.unmanned:
            return reading
        bots = dict.fromkeys(self.sheet.quit, Order()) | (self.bot_orders() if self.bots else {})
        names = self.sheet.roster.names
        asked = {problem.key for problem in reading.problems}
        messages, warnings = [], [each for each in reading.warnings if each.seat not in bots]
        for each in reading.messages:
            if each.seat is None or each.seat not in bots:
                messages.append(each)
                continue
            messages.append(replace(each, status=Status.DROPPED, taken=(), choices=()))
            if each.taken or each.key in asked:
                cause = "has quit" if each.seat in self.sheet.quit else "is a bot"
                words = f"{names[each.seat]} {cause}, so this is left out"
                warnings.append(Notice(each.key, each.entry, each.line, each.text, each.seat, words))
        return replace(
            reading,
            orders=tuple(bots.get(seat, reading.orders[seat]) for seat in SEATS),
            sources=tuple({} if seat in bots else reading.sources[seat] for seat in SEATS),
            messages=tuple(messages),
            problems=tuple(each for each in reading.problems if each.seat not in bots),
            warnings=tuple(warnings),
            missing=tuple(seat for seat in reading.missing if seat not in bots),
        )


def round_name(number: int) -> str:
    return f"round {number}" if number else "the pre-game round"


def new_person(rng: Random) -> str:
    return f"{rng.getrandbits(32):08x}"


def checked_length(seconds: int) -> int:
    if seconds and not SHORTEST_ROUND <= seconds <= LONGEST_ROUND:
        raise InputError("a round lasts from 2 minutes to 48 hours")
    return seconds


def with_names(
    match: HostedMatch, title: str, roster: Roster, usernames: Iterable[Iterable[str]], hosts: Iterable[str]
) -> HostedMatch:
    """Names are tidied, and refused if they are too long for messages or could stand for two people."""
    first, second = (
        read_name(name, "a team's name", optional=True, stored=True) for name in roster.team_names
    )
    if not first or not second or fold(first) == fold(second):
        raise InputError("the two teams need different names")
    roster = Roster(
        tuple(read_name(name, "a player's name", stored=True) for name in roster.given), (first, second)
    )
    aliases = [tuple(filter(None, map(clean, names))) for names in (*usernames, hosts)]
    owners = {fold(name): name for name in roster.names}
    for owner, names in zip((*roster.names, "the host"), aliases, strict=True):
        for name in names:
            if (other := owners.setdefault(fold(name), owner)) != owner:
                raise InputError(f"{shown(name)} cannot stand for both {other} and {owner}")
    title = read_name(title, "the title", LONGEST_TITLE, optional=True, stored=True) or f"{first} v {second}"
    sheet = replace(match.sheet, title=title, roster=roster)
    return replace(match, sheet=sheet, usernames=tuple(aliases[:-1]), hosts=aliases[-1])
