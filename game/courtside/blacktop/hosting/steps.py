"""Each thing that a host can do to a match. A step is saved as it is, and `apply` checks it and carries it out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, NamedTuple

from courtside.base.codec import Between, Time
from courtside.base.errors import IllegalError, InputError
from courtside.base.names import clean, read_name
from courtside.base.text import fold, listed
from courtside.blacktop.formats import Votes, with_votes
from courtside.blacktop.hosting.discord import without_secrets
from courtside.blacktop.hosting.match import (
    Departure,
    HostedMatch,
    Successor,
    Window,
    checked_length,
    round_name,
    with_names,
)
from courtside.blacktop.reading import Choice, Inbox, Part, value_label
from courtside.blacktop.reading.inbox import order_label
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, SEATS, Location, Roster
from courtside.blacktop.scoresheet import Adjustment, Note, Scoresheet, SeatNumber, by_seat, differing
from courtside.blacktop.seats import FIRST_PEOPLE, Id, People

_Tag = tuple[str, str]
_Round = Annotated[int, Between(0, ROUNDS)]
_UtcOffset = Annotated[int, Between(-24 * 60, 24 * 60)]
_Usernames = Annotated[tuple[tuple[str, ...], ...], by_seat]


class Applied(NamedTuple):
    """The match after a step, the step in words, and the round in which it shows."""

    match: HostedMatch
    words: str
    round: int | None = None


@dataclass(frozen=True)
class Times:
    """When a round's orders count."""

    opened: Time | None = None
    deadline: Time | None = None

    def __post_init__(self) -> None:
        if self.opened is not None and self.deadline is not None and self.deadline <= self.opened:
            raise InputError("the deadline must be after the round opens")


@dataclass(frozen=True)
class Create:
    """The first step of every log."""

    TAG: ClassVar[_Tag] = ("step", "create")
    sheet: Scoresheet
    started: bool
    usernames: _Usernames
    hosts: tuple[str, ...]
    bots: frozenset[SeatNumber] = frozenset()
    seed: int = 0
    length: int = 0
    id: Id = ""
    people: People = FIRST_PEOPLE

    @staticmethod
    def of(match: HostedMatch) -> "Create":
        """The step that makes this match as it stands, without its inboxes."""
        cast = match.usernames, match.hosts, match.bots, match.seed
        return Create(match.sheet, match.started, *cast, match.round_length, match.id, match.people)

    def begin(self) -> Applied:
        sheet = self.sheet
        if not self.started and (sheet.played or sheet.adjustments):
            raise InputError("a match that has not started cannot have rounds behind it")
        match = HostedMatch(
            sheet, self.started, id=self.id, people=self.people, bots=self.bots, seed=self.seed
        )
        match = replace(match, round_length=checked_length(self.length))
        return Applied(_named(match, sheet.title, sheet.roster, self), "Created the match")


@dataclass(frozen=True)
class SetUp:
    """Names, usernames, bots and starting garnets. A person who changes seat keeps their orders and results."""

    TAG: ClassVar[_Tag] = ("step", "set-up")
    title: str
    teams: tuple[str, str]
    names: tuple[str, ...]
    usernames: _Usernames
    hosts: tuple[str, ...]
    garnets: Annotated[tuple[int, ...], by_seat]
    bots: frozenset[SeatNumber] = frozenset()
    seed: int = 0
    people: People = FIRST_PEOPLE

    @staticmethod
    def of(match: HostedMatch) -> "SetUp":
        sheet = match.sheet
        names = sheet.title, sheet.roster.team_names, sheet.roster.names
        garnets = tuple(player.garnets for player in sheet.start.players)
        return SetUp(*names, match.usernames, match.hosts, garnets, match.bots, match.seed, match.people)

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        match = replace(match.reseated(self.people), bots=self.bots, seed=self.seed)
        match = _named(match, self.title, Roster(self.names, self.teams), self)
        start = match.sheet.start
        pairs = zip(start.players, self.garnets, strict=True)
        players = tuple(replace(player, garnets=garnets) for player, garnets in pairs)
        if match.sheet.orders and players != start.players:
            raise IllegalError(
                "starting garnets are fixed once a round is resolved; make an adjustment instead"
            )
        idle = match.sheet.quit - match.bots
        sheet = replace(match.sheet, start=replace(start, players=players), idle=idle)
        return Applied(replace(match, sheet=sheet), "Changed the teams and players")


def _named(match: HostedMatch, title: str, roster: Roster, step: Create | SetUp) -> HostedMatch:
    # Made again from its cleaned names: those that an old save told apart by a hidden mark must still open.
    return with_names(match, title, Roster(roster.names, roster.team_names), step.usernames, step.hosts)


@dataclass(frozen=True)
class Leave:
    """B20. A substitute comes with a `name`, any `usernames`, and an id as a `person`."""

    TAG: ClassVar[_Tag] = ("step", "leave")
    seat: SeatNumber
    successor: Successor
    name: str = ""
    usernames: tuple[str, ...] = ()
    person: Id = ""
    seed: int = 0
    """The dice for a match that has had no bot until now."""

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        sheet, seat = match.sheet, self.seat
        leaver, was_bot = sheet.roster.names[seat], seat in match.bots
        if self.successor == "substitute":
            match = self._substituted(match)
        elif seat in match.unmanned:
            raise IllegalError(f"{leaver} " + ("has already quit" if seat in sheet.quit else "is a bot"))
        else:
            bots = match.bots | {seat} if self.successor == "bot" else match.bots
            quitting = replace(sheet, quit=sheet.quit | {seat}, idle=(sheet.quit | {seat}) - bots)
            match = replace(match, sheet=quitting, bots=bots, seed=match.seed or self.seed)
        after, successor = sheet.played if match.started else None, match.sheet.roster.names[seat]
        departure = Departure(after, seat, leaver, was_bot, self.successor, successor)
        return Applied(replace(match, departures=(*match.departures, departure)), departure.words(str))

    def _substituted(self, match: HostedMatch) -> HostedMatch:
        seat, roster = self.seat, match.sheet.roster
        if not self.person or self.person in match.people:
            raise InputError("a substitute needs an id of their own")
        if fold(read_name(self.name, "the name")) == fold(roster.names[seat]):
            raise InputError("a substitute needs a name of their own")
        names, usernames, people = list(roster.names), list(match.usernames), list(match.people)
        names[seat], usernames[seat], people[seat] = self.name, self.usernames, self.person
        match = match.reseated(tuple(people))
        sheet = replace(match.sheet, quit=match.sheet.quit - {seat}, idle=match.sheet.idle - {seat})
        match = replace(match, sheet=sheet, bots=match.bots - {seat})
        return with_names(match, sheet.title, Roster(tuple(names), roster.team_names), usernames, match.hosts)


@dataclass(frozen=True)
class _InRound:
    """It names its round, so that a step from a stale screen cannot land in the next."""

    round: _Round

    def window(self, match: HostedMatch) -> Window:
        if self.round != match.open_round:
            raise IllegalError(f"{round_name(self.round)} is not open for orders")
        return match.window(self.round)

    def filed(self, match: HostedMatch, inbox: Inbox, words: str) -> Applied:
        return Applied(
            match.with_window(self.round, replace(self.window(match), inbox=inbox)), words, self.round
        )


@dataclass(frozen=True)
class Paste(_InRound):
    TAG: ClassVar[_Tag] = ("step", "paste")
    text: str
    utc_offset: _UtcOffset
    onto: SeatNumber | None = None
    label: Annotated[str, clean] = ""
    sent: Time | None = None
    clock_changes: tuple[tuple[Time, _UtcOffset], ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", without_secrets(self.text))

    def apply(self, match: HostedMatch, at: int) -> Applied:
        inbox = self.window(match).inbox
        inbox = inbox.paste(
            self.text, at, self.utc_offset, self.onto, self.label, self.sent, self.clock_changes
        )
        whose = "" if self.onto is None else f" for {match.sheet.roster.names[self.onto]}"
        return self.filed(match, inbox, f"Read {self.label or 'a paste'}{whose}")


@dataclass(frozen=True)
class ByHand(_InRound):
    TAG: ClassVar[_Tag] = ("step", "by-hand")
    parts: tuple[tuple[SeatNumber, Part, Action | Location | int | None], ...]

    def apply(self, match: HostedMatch, at: int) -> Applied:
        inbox, words = self.window(match).inbox, []
        for seat, part, value in self.parts:
            name = match.sheet.roster.names[seat]
            if seat in match.unmanned:
                cause = "is a bot, and gives its own orders" if seat in match.bots else "has quit"
                raise IllegalError(f"{name} {cause}")
            inbox = inbox.by_hand(seat, part, value, at)
            words.append(f"Set {name}'s order: {value_label(part, value)}")
        return self.filed(match, inbox, words[0] if len(words) == 1 else "Filled in orders")


@dataclass(frozen=True)
class Remove(_InRound):
    TAG: ClassVar[_Tag] = ("step", "remove")
    entry: int

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        return self.filed(match, self.window(match).inbox.remove(self.entry), "Removed a paste")


@dataclass(frozen=True)
class Choose(_InRound):
    TAG: ClassVar[_Tag] = ("step", "choose")
    label: str
    decisions: Mapping[str, str | None]

    @staticmethod
    def of(number: int, choice: Choice) -> "Choose":
        return Choose(number, choice.label, dict(choice.decisions))

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        inbox = self.window(match).inbox.choose(Choice(self.label, tuple(self.decisions.items())))
        return self.filed(match, inbox, f"Chose “{self.label}”")


@dataclass(frozen=True)
class Schedule(_InRound):
    """The open round's times. A `length` in seconds sets the deadline of each later round; 0 sets none."""

    TAG: ClassVar[_Tag] = ("step", "schedule")
    opened: Time | None = None
    deadline: Time | None = None
    length: int | None = None

    def __post_init__(self) -> None:
        Times(self.opened, self.deadline)

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        window = replace(self.window(match), opened=self.opened, deadline=self.deadline)
        if self.length is not None:
            match = replace(match, round_length=checked_length(self.length))
        return Applied(match.with_window(self.round, window), f"Set the times of {round_name(self.round)}")


@dataclass(frozen=True)
class Resolve(_InRound):
    """The orders are kept as they were read, so that a later reader can never change a result."""

    TAG: ClassVar[_Tag] = ("step", "resolve")
    orders: Annotated[tuple[Order, ...], by_seat]
    next: Times | None = None
    """The times that the next round had before an undo. With `restart`, its clock starts again all the same."""
    restart: bool = False

    def apply(self, match: HostedMatch, at: int) -> Applied:
        self.window(match)
        if self.round:
            match = replace(match, sheet=match.sheet.with_round(self.orders))
        else:
            match = replace(match.corrected(0, dict(enumerate(self.orders))), started=True)
        due = at + match.round_length if match.round_length and self.round < ROUNDS else None
        times = self.next or Times(at, due)
        window = Window(opened=times.opened, deadline=due if self.restart else times.deadline)
        return Applied(
            match.with_window(self.round + 1, window), f"Resolved {round_name(self.round)}", self.round
        )


def _noted(words: str, note: str) -> str:
    return f"{words}. Note: {note}" if note else words


@dataclass(frozen=True)
class Correct:
    TAG: ClassVar[_Tag] = ("step", "correct")
    round: _Round
    orders: Mapping[SeatNumber, Order]
    note: Note = ""

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        number, names = self.round, match.sheet.roster.names
        if not match.resolved(number):
            raise IllegalError(f"{round_name(number)} has not been resolved")
        given = match.orders_of(number)
        changes = listed(
            f"{names[seat]} from “{order_label(given[seat])}” to “{order_label(self.orders[seat])}”"
            for seat in SEATS
            if seat in self.orders
        )
        match = replace(match.corrected(number, self.orders), corrections=match.corrections | {number})
        return Applied(match, _noted(f"Corrected {round_name(number)}: {changes}", self.note), number)


@dataclass(frozen=True)
class Adjust:
    TAG: ClassVar[_Tag] = ("step", "adjust")
    adjustment: Adjustment

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        change, sheet = self.adjustment, match.sheet
        if not match.started or change.after != sheet.played:
            raise IllegalError("an adjustment follows the latest resolved round")
        if not change.note:
            raise InputError("an adjustment needs a note that says why")
        if change.applied(sheet.state) == sheet.state:
            raise InputError("that adjustment would change nothing")
        if (made := change.within(sheet.state)).asked:
            raise IllegalError(f"you cannot take {-made.asked} from {-int(made.value)}")
        words = f"Adjusted after {round_name(change.after)}. {change.describe(sheet.roster)}"
        return Applied(replace(match, sheet=sheet.adjusted(change)), _noted(words, change.note))


@dataclass(frozen=True)
class ChangeRules:
    TAG: ClassVar[_Tag] = ("step", "change-rules")
    house_rules: HouseRules
    note: Note = ""

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        if not (changes := differing(match.sheet.rules, self.house_rules)):
            raise InputError("those are the house rules already in force")
        match = replace(match, sheet=match.sheet.with_rules(self.house_rules, self.note))
        return Applied(match, _noted(f"Changed the house rules: {'. '.join(changes)}", self.note))


@dataclass(frozen=True)
class Decide(Votes):
    """All the votes and gifts so far."""

    TAG: ClassVar[_Tag] = ("step", "decide")

    @staticmethod
    def of(ending: Ending) -> "Decide":
        return Decide(ending.ballots, ending.picked, ending.gifts, ending.by_lot)

    def apply(self, match: HostedMatch, _at: int) -> Applied:
        sheet, before, names = with_votes(match.sheet, self), match.sheet.ending, match.sheet.roster.names
        assert before
        if cast := [ballot for ballot in self.ballots if ballot not in before.ballots]:
            voter, choice = cast[0]
            words = f"{names[voter]} " + ("abstained" if choice is None else f"voted for {names[choice]}")
        elif self.picked is not None and self.picked != before.picked:
            words = f"Picked {names[self.picked]} as the Elimination Candidate"
        elif len(self.gifts) > len(before.gifts):
            words = "{} gave a Token to {}".format(*(names[seat] for seat in self.gifts[-1]))
        else:
            words = "Changed the ending"
        return Applied(replace(match, sheet=sheet), words, ROUNDS + 1)


Step = (
    SetUp
    | Leave
    | Paste
    | ByHand
    | Remove
    | Choose
    | Schedule
    | Resolve
    | Correct
    | Adjust
    | ChangeRules
    | Decide
)
