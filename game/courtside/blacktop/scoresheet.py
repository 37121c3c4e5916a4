"""What was played in a match. Every result is worked out from it, so a correction reaches them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from courtside.base.codec import Between
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.names import clean, isolate
from courtside.base.text import plural
from courtside.blacktop.rules.awards import Awards, decide
from courtside.blacktop.rules.ending import Ending, outcome
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.knowledge import PlayerView, public_view
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.resolve import Round, resolve
from courtside.blacktop.rules.state import DEFAULT_START, ROUNDS, SEATS, Location, Roster, State, Team

T = TypeVar("T")

LONGEST_NOTE, LARGEST_ADJUSTMENT = 300, 999


def read_note(text: str) -> str:
    if len(note := clean(text)) > LONGEST_NOTE:
        raise InputError(f"a note can have at most {LONGEST_NOTE} characters, not {len(note):,}")
    return note


def by_seat(items: tuple[T, ...]) -> tuple[T, ...]:
    if len(items) != len(SEATS):
        raise InputError(f"a list by seat must have {len(SEATS)} entries, not {len(items)}")
    return items


Note = Annotated[str, read_note]
SeatNumber = Annotated[int, Between(0, SEATS[-1])]
_Amount = Annotated[int, Between(-LARGEST_ADJUSTMENT, LARGEST_ADJUSTMENT)]
Adjustable = Literal["points", "balls", "garnets", "location", "rack"]
ADJUSTABLE: tuple[Adjustable, ...] = ("points", "balls", "garnets", "location", "rack")
NO_ORDERS = (Order(),) * len(SEATS)

# Cached, because each change to a match makes a new scoresheet that repeats the earlier rounds.
_resolve = lru_cache(maxsize=128)(resolve)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """The host's change after round `after`: a number to add, or a location. The rack has no seat.

    `asked` is the value that the host gave, where less was there to take.
    """

    after: int
    seat: SeatNumber | None
    what: Adjustable
    value: Location | _Amount
    note: Note = ""
    asked: _Amount | None = None

    def __post_init__(self) -> None:
        if (self.what == "rack") != (self.seat is None):
            raise InputError("an adjustment needs a seat, unless it is of the rack")
        if (self.what == "location") != isinstance(self.value, Location):
            raise InputError(f"{self.what} cannot be adjusted by {self.value}")

    def within(self, state: State) -> "Adjustment":
        """Cut to what there is to take, since a later correction can take away what this was to take."""
        if isinstance(self.value, Location):
            return self
        held = getattr(state if self.seat is None else state.players[self.seat], self.what)
        return self if held + self.value >= 0 else replace(self, value=-held, asked=self.value)

    def applied(self, state: State) -> State:
        """A count stops at zero."""
        if self.seat is None:
            return replace(state, rack=max(0, state.rack + int(self.value)))
        players = list(state.players)
        player = players[self.seat]
        if isinstance(self.value, Location):
            players[self.seat] = replace(player, location=self.value)
        else:
            change: dict[str, Any] = {self.what: max(0, getattr(player, self.what) + self.value)}
            players[self.seat] = replace(player, **change)
        return replace(state, players=tuple(players))

    @property
    def change(self) -> str:
        if isinstance(self.value, Location):
            return f"moved to {self.value}"
        noun = "ball" if self.what == "rack" else self.what.removesuffix("s")
        sign = "+" if self.value > 0 else "−" if self.value else ""
        cut = "" if self.asked is None else f" (cut from −{-self.asked})"
        return f"{sign}{plural(abs(self.value), noun)}{cut}"

    def describe(self, roster: Roster) -> str:
        return f"{'The rack' if self.seat is None else isolate(roster.names[self.seat])}: {self.change}"


@dataclass(frozen=True, slots=True)
class RuleChange:
    """The house rules in force from the end of round `after`."""

    after: int
    house_rules: HouseRules
    note: Note = ""


def differing(old: HouseRules, new: HouseRules) -> list[str]:
    """What `new` says wherever it is not `old`."""
    changed = (name for name in OPTIONS if getattr(old, name) is not getattr(new, name))
    return [OPTIONS[name][getattr(new, name)] for name in changed]


class _Results(NamedTuple):
    rounds: dict[int, Round]
    standings: dict[int, State]
    cuts: dict[int, Adjustment]


@dataclass(frozen=True)
class Scoresheet:
    """`orders` holds each resolved round's, from the one after `start`. `quit` left with no substitute (B20).

    Rounds are known by their number in the match. Its JSON is a script of `blacktop run`, with more keys.
    """

    title: str
    roster: Roster
    opening_rules: HouseRules
    start: State
    orders: tuple[tuple[Order, ...], ...] = ()
    rule_changes: tuple[RuleChange, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    decided: Ending | None = None
    quit: frozenset[int] = frozenset()
    idle: frozenset[int] = frozenset()
    """Those who quit and whose seats take the default orders, in a simulation too."""

    def to_json(self) -> Json:
        from courtside.blacktop import formats  # Imported late, because it imports this module.

        return formats.write_sheet(self)

    @staticmethod
    def from_json(value: object) -> "Scoresheet":
        """From a script, a replay, or any document that is a script with more keys."""
        from courtside.blacktop import formats

        return formats.read_sheet(value)

    @property
    def played(self) -> int:
        return self.start.played + len(self.orders)

    @property
    def state(self) -> State:
        return self.standings[self.played]

    @property
    def rules(self) -> HouseRules:
        return self.rules_after(self.played)

    def rules_after(self, number: int) -> HouseRules:
        """The house rules under which the round after `number` is played."""
        changes = (change.house_rules for change in reversed(self.rule_changes) if change.after <= number)
        return next(changes, self.opening_rules)

    def orders_of(self, number: int) -> tuple[Order, ...]:
        """For the pre-game round, 0, a move is a starting location."""
        if number == self.start.played:
            return tuple(Order(move=player.location) for player in self.start.players)
        return self.orders[number - self.start.played - 1]

    @property
    def rounds(self) -> dict[int, Round]:
        return self._results.rounds

    @property
    def standings(self) -> dict[int, State]:
        """The state after each round and its adjustments, by number, beginning with the start."""
        return self._results.standings

    @property
    def cuts(self) -> dict[int, Adjustment]:
        """The adjustments that took less than was asked, by their place among them all."""
        return self._results.cuts

    def adjustments_after(self, number: int) -> list[Adjustment]:
        """Those that followed a round, each with what it really gave or took."""
        return [
            self.cuts.get(place, each) for place, each in enumerate(self.adjustments) if each.after == number
        ]

    def views(self, seat: int) -> tuple[PlayerView, ...]:
        """All that one player has been told (B13), from the start."""
        return self._views[seat]

    def team_views(self, team: Team) -> tuple[tuple[PlayerView, ...], ...]:
        return tuple(self.views(seat) for seat in team.seats)

    @cached_property
    def _views(self) -> list[tuple[PlayerView, ...]]:
        told = []
        for number, state in self.standings.items():
            public, played = public_view(state), self.rounds.get(number)
            did = played.orders if played else (None,) * len(SEATS)
            told.append([PlayerView(seat, public, state.players[seat], did[seat]) for seat in SEATS])
        return list(zip(*told, strict=True))

    @cached_property
    def awards(self) -> Awards | None:
        points = [player.points for player in self.state.players]
        return decide(points, self.rules, self.quit) if self.state.over else None

    @cached_property
    def ending(self) -> Ending | None:
        """Votes and gifts count only while the awards that they rest on stand."""
        if not self.awards:
            return None
        if self.decided and outcome(self.decided.awards) == outcome(self.awards):
            return replace(self.decided, awards=self.awards)
        return Ending(self.awards)

    def final_garnets(self, seat: int) -> int:
        """What is left of those brought, with those earned (B19)."""
        return self.state.players[seat].garnets + (self.awards.garnets[seat] if self.awards else 0)

    def with_round(self, orders: Sequence[Order] = NO_ORDERS) -> "Scoresheet":
        """With one more round played."""
        if self.played >= ROUNDS:
            raise IllegalError(f"a match has only {ROUNDS} rounds")
        return replace(self, orders=(*self.orders, tuple(orders)))

    def corrected(self, number: int, orders: Sequence[Order]) -> "Scoresheet":
        """With other orders in a round that has been played. Later rounds are played again from it."""
        if number == self.start.played:
            pairs = zip(self.start.players, orders, strict=True)
            players = (replace(player, location=order.move or DEFAULT_START) for player, order in pairs)
            return replace(self, start=replace(self.start, players=tuple(players)))
        index = number - self.start.played - 1
        return replace(self, orders=(*self.orders[:index], tuple(orders), *self.orders[index + 1 :]))

    def adjusted(self, change: Adjustment) -> "Scoresheet":
        """With one more adjustment, after any round."""
        sheet = replace(self, adjustments=(*self.adjustments, change))
        if change.after != self.played or change.within(self.state).asked:
            return sheet
        standings = self.standings | {self.played: change.applied(self.state)}
        return sheet._knowing(self._results._replace(standings=standings))

    def with_value(
        self, after: int, seat: int | None, what: Adjustable, value: int | Location
    ) -> "Scoresheet":
        """A board's edit: one value is `value` once round `after` is over.

        It replaces the adjustments of that value there, so an edit that is taken back leaves no trace. Before
        the first round it changes the start itself.
        """
        others = (
            each for each in self.adjustments if (each.after, each.seat, each.what) != (after, seat, what)
        )
        sheet = replace(self, adjustments=tuple(others))
        state = sheet.standings[after]
        held = getattr(state if seat is None else state.players[seat], what)
        if held == value:
            return sheet
        change = Adjustment(after, seat, what, value if isinstance(value, Location) else value - held)
        if after == self.start.played:
            return replace(sheet, start=change.applied(self.start))
        return sheet.adjusted(change)

    def with_rules(self, rules: HouseRules, note: str) -> "Scoresheet":
        """Before round 1 the rules are simply replaced. Later, the change is kept with its round."""
        if not self.orders:
            return replace(self, opening_rules=rules, rule_changes=())._knowing(self._results)
        changes = (*self.rule_changes, RuleChange(self.played, rules, note))
        return replace(self, rule_changes=changes)._knowing(self._results)

    def reseated(self, seats: Sequence[int]) -> "Scoresheet":
        """As if the player of each seat had sat in `seats[seat]` all along. Votes and gifts must be entered again."""

        def moved(items: Sequence[T]) -> tuple[T, ...]:
            return tuple(items[seats.index(seat)] for seat in SEATS)

        return replace(
            self,
            roster=Roster(moved(self.roster.names), self.roster.team_names),
            start=replace(self.start, players=moved(self.start.players)),
            orders=tuple(map(moved, self.orders)),
            adjustments=tuple(
                each if each.seat is None else replace(each, seat=seats[each.seat])
                for each in self.adjustments
            ),
            decided=None,
            quit=frozenset(seats[seat] for seat in self.quit),
            idle=frozenset(seats[seat] for seat in self.idle),
        )

    def up_to(self, number: int) -> "Scoresheet":
        """As it stood when round `number` was over."""
        return replace(
            self,
            orders=self.orders[: number - self.start.played],
            rule_changes=tuple(change for change in self.rule_changes if change.after <= number),
            adjustments=tuple(change for change in self.adjustments if change.after <= number),
            decided=None,
        )

    @cached_property
    def _results(self) -> _Results:
        results, state = _Results({}, {}, {}), self.start
        for number in range(self.start.played, self.played + 1):
            if number > self.start.played:
                results.rounds[number] = _resolve(state, self.orders_of(number), self.rules_after(number - 1))
                state = results.rounds[number].after
            for place, asked in enumerate(self.adjustments):
                if asked.after == number:
                    if (made := asked.within(state)) is not asked:
                        results.cuts[place] = made
                    state = made.applied(state)
            results.standings[number] = state
        return results

    def _knowing(self, results: _Results) -> "Scoresheet":
        """Fill the cache. Otherwise each of a long run of rulings would work through all those before it."""
        vars(self)["_results"] = results
        return self
