"""A notebook: what a player with no seat link, and the teammates who share, were told round by round (B13).

Its own team is always team A, and its first member is the one who keeps it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from courtside.base.codec import Between, Format, Time
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.names import clean, isolate
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import BALL_PRICE, Order, settle
from courtside.blacktop.rules.state import (
    DEFAULT_GARNETS,
    DEFAULT_START,
    OPENING_RACK,
    ROUNDS,
    TEAM_SIZE,
    Location,
    Player,
    Roster,
    neighbours,
)
from courtside.blacktop.scout.findings import Problem
from courtside.blacktop.scout.knowledge import MOST_GARNETS, Knowledge, Moment, own_faults, total_faults

MOST_COUNT = 999
Count = Annotated[int, Between(0, MOST_COUNT)]
Garnets = Annotated[int, Between(0, MOST_GARNETS)]


@dataclass(frozen=True, slots=True)
class Member:
    name: Annotated[str, clean]
    start: Location = DEFAULT_START
    garnets: Garnets = DEFAULT_GARNETS
    shares: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A member's order in one round, and their totals after it. One that is not `shared` is kept, but not read."""

    order: Order
    points: Count
    balls: Count
    shared: bool = True


@dataclass(frozen=True, slots=True)
class Results:
    """One round's, with an entry for each member, or None for one who kept quiet.

    If the host `adjusted` anyone's points, the totals say nothing about the play.
    """

    rack: Count
    ours: Count
    theirs: Count
    entries: tuple[Entry | None, ...]
    adjusted: bool = False

    def __post_init__(self) -> None:
        if len(self.entries) != TEAM_SIZE:
            raise InputError(f"a round needs {TEAM_SIZE} entries, not {len(self.entries)}")


@dataclass(frozen=True, slots=True)
class Notebook:
    """Rounds that contradict each other are kept as they are, so that they can be corrected."""

    name: Annotated[str, clean] = ""
    members: tuple[Member, ...] = (Member("P1", shares=True), Member("P2"), Member("P3"), Member("P4"))
    rules: HouseRules = HouseRules()  # noqa: RUF009 (it is frozen)
    garnets: Garnets = DEFAULT_GARNETS
    """The most that any other player brought."""
    rounds: tuple[Results, ...] = ()
    deleted: tuple[Results, ...] = ()
    """The rounds after those, which can be put back in order."""
    draft: Results | None = None
    """The unfinished round of a version 1 file, until a form takes it over."""
    when: Time = 0

    def __post_init__(self) -> None:
        if len(self.rounds) + max(len(self.deleted), bool(self.draft)) > ROUNDS:
            raise InputError(f"a match has only {ROUNDS} rounds")
        if len(self.members) != TEAM_SIZE:
            raise InputError(f"a team has {TEAM_SIZE} members, not {len(self.members)}")
        if not self.members[0].shares:
            raise InputError("the first member keeps the notebook, and must share")
        self.roster()

    def roster(self) -> Roster:
        """Raises InputError if a name is empty or taken."""
        opponents = (f"Opponent {number}" for number in range(1, TEAM_SIZE + 1))
        return Roster((*(member.name for member in self.members), *opponents), ("Us", "Them"))

    def with_round(self, number: int, results: Results) -> "Notebook":
        """A round that is entered anew takes the place of the deleted one of its number, and of no other."""
        rounds = (*self.rounds[: number - 1], results, *self.rounds[number:])
        return replace(self, rounds=rounds, deleted=self.deleted[len(rounds) - len(self.rounds) :])

    def without_last(self) -> "Notebook":
        return replace(self, rounds=self.rounds[:-1], deleted=(*self.rounds[-1:], *self.deleted))

    def with_next_back(self) -> "Notebook":
        return replace(self, rounds=(*self.rounds, *self.deleted[:1]), deleted=self.deleted[1:])


def _with_house_rules(saved: Json) -> Json:
    return saved | {"rules": {"clockwise": saved.get("clockwise")}}


FORMAT = Format("courtside-notebook", Notebook, (dict, _with_house_rules))
"""Version 2 added only fields that have defaults."""


def knowledge_of(notebook: Notebook) -> tuple[Knowledge, Problem | None]:
    """All up to the first round with a slip that can be named, and that slip."""
    told, problem = moments(notebook), None
    for number, results in enumerate(notebook.rounds, 1):
        if fault := next(_faults(notebook, told[number - 1], results), None):
            told, problem = told[:number], Problem(number, fault)
            break
    adjusted = frozenset(number for number, results in enumerate(notebook.rounds, 1) if results.adjusted)
    return Knowledge(
        notebook.roster(), notebook.rules, tuple(told), garnets=notebook.garnets, adjusted=adjusted
    ), problem


def opening_moment(notebook: Notebook) -> Moment:
    return tuple(
        PlayerView(seat, PublicView(0, OPENING_RACK, (0, 0)), Player(member.start, garnets=member.garnets))
        for seat, member in enumerate(notebook.members)
        if member.shares
    )


def moment_after(notebook: Notebook, before: Moment, results: Results) -> Moment:
    """What a round's results say, whether or not they can be true. A keeper with no entry keeps their totals."""
    public = PublicView(before[0].public.played + 1, results.rack, (results.ours, results.theirs))
    keeper, known = before[0].me, {view.seat: view.me for view in before}
    entries = (results.entries[0] or Entry(Order(), keeper.points, keeper.balls), *results.entries[1:])
    views = []
    for seat, (member, entry) in enumerate(zip(notebook.members, entries, strict=True)):
        if not (entry and entry.shared and member.shares):
            continue
        if seat in known:
            did = settle(known[seat], entry.order, notebook.rules.clockwise)
            location, garnets = did.move, known[seat].garnets - BALL_PRICE * did.buy
        else:
            did, location = None, entry.order.move or member.start
            earlier = (each.entries[seat] for each in notebook.rounds[: public.played - 1])
            garnets = max(0, member.garnets - BALL_PRICE * sum(each.order.buy for each in earlier if each))
        views.append(PlayerView(seat, public, Player(location, entry.balls, entry.points, garnets), did))
    return tuple(views)


def moments(notebook: Notebook) -> list[Moment]:
    """After the pre-game round, and after each round."""
    found = [opening_moment(notebook)]
    for results in notebook.rounds:
        found.append(moment_after(notebook, found[-1], results))
    return found


def results_of(moment: Moment) -> Results:
    entries: list[Entry | None] = [None] * TEAM_SIZE
    for view in moment:
        order = Order(view.did.action, view.me.location, view.did.buy) if view.did else Order()
        entries[view.seat] = Entry(order, view.me.points, view.me.balls)
    return Results(moment[0].public.rack, *moment[0].public.scores, tuple(entries))


def check_results(notebook: Notebook, before: Moment, results: Results) -> None:
    """Refuse results with a slip that can be named. Tracking finds the subtler ones."""
    for fault in _faults(notebook, before, results):
        raise IllegalError(fault)


def _faults(notebook: Notebook, before: Moment, results: Results) -> Iterator[str]:
    after, known = moment_after(notebook, before, results), {view.seat: view.me for view in before}
    for now in after:
        name, entry = isolate(notebook.members[now.seat].name), results.entries[now.seat]
        was = known.get(now.seat)
        if entry is None:
            yield f"nothing is entered for {name}"
        elif was is None or now.did is None:
            if not entry.order.move:
                yield f"say where {name} stands now"
        elif entry.order.move not in (None, *neighbours(was.location)):
            yield f"{name}: {entry.order.move} is not next to {was.location}"
        else:
            me = replace(now.me, points=was.points) if results.adjusted else now.me
            yield from (f"{name}: {fault}" for fault in own_faults(was, now.did.action, me))
    if not results.adjusted:
        yield from total_faults(before, after)
