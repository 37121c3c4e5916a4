"""What is on the round board: a script, the round in view, and what was edited between its rounds."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError
from courtside.blacktop.formats import Script, read_script, write_script
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.resolve import Round, resolve
from courtside.blacktop.rules.state import ROUNDS, SEATS, Location, Roster, State, neighbours
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from courtside.ui.kit.store import Kind, Summary

NO_ORDERS = (Order(),) * len(SEATS)
COUNTS = ("balls", "points", "garnets")
_FORMAT, _VERSION = "courtside-round", 1

played_out = lru_cache(maxsize=64)(resolve)


class Place(NamedTuple):
    """One value of a position: a player's `location` or one of their COUNTS, or with no seat the `rack`."""

    seat: int | None
    what: str

    def of(self, state: State) -> Any:
        return getattr(state if self.seat is None else state.players[self.seat], self.what)

    def set(self, state: State, value: Any) -> State:
        if self.seat is None:
            return replace(state, rack=value)
        players = list(state.players)
        players[self.seat] = replace(players[self.seat], **{self.what: value})
        return replace(state, players=tuple(players))


RACK = Place(None, "rack")


@dataclass(frozen=True)
class Study:
    """`at` is the index of the round in view. `edits` replace what a later round would begin with."""

    script: Script
    at: int = 0
    edits: Mapping[tuple[int, Place], Any] = field(default_factory=dict)
    worked_on: bool = False

    @staticmethod
    def of(script: Script) -> "Study":
        """At its last round."""
        study = Study(replace(script, rounds=script.rounds or (NO_ORDERS,)), max(len(script.rounds) - 1, 0))
        study.check()
        return study

    def check(self) -> None:
        if not 0 <= self.at < len(self.script.rounds) <= ROUNDS - self.script.start.played:
            raise InputError("it has no such round to show")

    @property
    def roster(self) -> Roster:
        return self.script.roster

    @property
    def rules(self) -> HouseRules:
        return self.script.rules

    @property
    def number(self) -> int:
        return self.script.start.played + self.at + 1

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.script.rounds[self.at]

    @property
    def all_given(self) -> bool:
        return all(order.action and order.move for order in self.orders)

    @property
    def played(self) -> Round:
        return self._rounds[-1]

    @cached_property
    def _rounds(self) -> list[Round]:
        rounds, state = [], self.script.start
        for index, orders in enumerate(self.script.rounds[: self.at + 1]):
            for (where, place), value in self.edits.items():
                if where == index:
                    state = place.set(state, value)
            rounds.append(played_out(state, orders, self.rules))
            state = rounds[-1].after
        return rounds

    def so_far(self) -> Script:
        """Up to the round in view. A script has no edits, so it begins at the last of them."""
        first = max((index for index, _ in self.edits if index <= self.at), default=0)
        rounds = self.script.rounds[first : self.at + 1]
        return replace(self.script, start=self._rounds[first].before, rounds=rounds)

    def before_round(self) -> Script:
        script = self.so_far()
        return replace(script, rounds=script.rounds[:-1])

    def rewritten(self, **parts: Any) -> "Study":
        return replace(self, script=replace(self.script, **parts))

    def with_orders(self, orders: tuple[Order, ...]) -> "Study":
        rounds = self.script.rounds
        return self.rewritten(rounds=(*rounds[: self.at], orders, *rounds[self.at + 1 :]))

    def with_order(self, seat: int, order: Order) -> "Study":
        return self.with_orders((*self.orders[:seat], order, *self.orders[seat + 1 :]))

    def with_value(self, place: Place, value: Any) -> "Study":
        if not self.at:
            return self.rewritten(start=place.set(self.script.start, value))
        edits = {**self.edits, (self.at, place): value}
        if value == place.of(self._rounds[-2].after):
            del edits[self.at, place]
        return replace(self, edits=edits)

    def placed(self, seat: int, location: Location) -> "Study":
        """The player's move keeps its direction round the ring."""
        order, here = self.orders[seat], self.played.before.players[seat].location
        turned = dict[Location | None, Location](zip(neighbours(here), neighbours(location), strict=True))
        moved = self.with_value(Place(seat, "location"), location)
        return moved.with_order(seat, replace(order, move=turned.get(order.move, order.move)))

    def numbered(self, number: int) -> "Study":
        """The same position as another round. Rounds that would come after the last are dropped."""
        played = number - self.at - 1
        if played < 0:
            raise IllegalError(f"with the rounds before it, this one is at least round {self.at + 1}")
        start, rounds = replace(self.script.start, played=played), self.script.rounds[: ROUNDS - played]
        edits = {key: value for key, value in self.edits.items() if key[0] < len(rounds)}
        return replace(self.rewritten(start=start, rounds=rounds), edits=edits)

    def stepped(self, step: int) -> "Study":
        at, rounds = self.at + step, self.script.rounds
        if at < 0 or self.number + step > ROUNDS:
            return self
        return replace(self.rewritten(rounds=rounds if at < len(rounds) else (*rounds, NO_ORDERS)), at=at)


def _read_edit(value: object, rounds: int) -> tuple[tuple[int, Place], Any]:
    index, seat, what, given = fields.sequence(value, "an edit", 4)
    place = RACK
    if seat is not None:
        seat = fields.count(seat, "seat", most=SEATS[-1])
        place = Place(seat, fields.one_of(what, "thing to edit", ("location", *COUNTS)))
    read = (
        fields.one_of(given, "location", Location) if place.what == "location" else fields.count(given, "it")
    )
    return (fields.count(index, "an edit's round", 1, rounds - 1), place), read


def _read(value: object) -> Study:
    data = fields.record(value, "a round board")
    fields.format_version(data, _FORMAT, _VERSION)
    script = read_script(data)
    edits = dict(_read_edit(edit, len(script.rounds)) for edit in fields.sequence(data.get("edits"), "edits"))
    study = Study(
        script, fields.count(data.get("at"), "at"), edits, fields.flag(data.get("worked_on"), "worked_on")
    )
    study.check()
    return study


def _write(study: Study) -> str:
    edits = [[index, *place, value] for (index, place), value in study.edits.items()]
    own = {
        "format": _FORMAT,
        "version": _VERSION,
        "at": study.at,
        "edits": edits,
        "worked_on": study.worked_on,
    }
    return json.dumps(own | write_script(study.script))


def _summary(study: Study) -> Summary:
    return Summary("The round board", f"{' v '.join(study.roster.team_names)}, round {study.number}")


STUDY: Kind[Study] = Kind(
    "round",
    _FORMAT,
    _read,
    _write,
    describe=_summary,
    route="round",
    blank=lambda: Study(EXAMPLE),
    proof=Study.check,
    precious=lambda _study: False,
)
