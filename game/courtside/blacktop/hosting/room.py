"""A Blacktop room's game: a live match with teams picked in front of it, and no host but these rules."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, cast

from courtside.base import codec
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.blacktop.hosting import table
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.steps import Decide, Resolve, Schedule, SetUp, Step, Times
from courtside.blacktop.live import Lock, Share
from courtside.blacktop.reading import Reading
from courtside.blacktop.room import MatchView, PickStart, PickTeam, Return, Seconds, Vote
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, TEAM_SIZE, Location, Roster, State, Team
from courtside.blacktop.scoresheet import Scoresheet
from courtside.live.exchange import Heard
from courtside.live.room import PUBLIC, Person, distinct

_BOT_NAMES = ("Bolt", "Chip", "Gizmo", "Pixel", "Rusty", "Sprocket", "Widget", "Zip")
_Note = Lock | Share | PickTeam | PickStart | Vote | Return


@dataclass(frozen=True)
class _Played:
    """A record in the form that the codec can keep."""

    record: Record

    def to_json(self) -> object:
        return json.loads(self.record.to_text())

    @staticmethod
    def from_json(value: object) -> "_Played":
        return _Played(Record.from_json(value))


@dataclass(frozen=True)
class RoomMatch:
    """`latest` has the number of each person's last note of each kind, which an overtaken one must not undo."""

    clock: Seconds = 90
    sides: Mapping[str, Team] = field(default_factory=dict)
    starts: Mapping[str, Location | None] = field(default_factory=dict)
    latest: Mapping[str, int] = field(default_factory=dict)
    matches: int = 0
    played: _Played | None = None

    @property
    def record(self) -> Record:
        assert self.played
        return self.played.record

    @property
    def match(self) -> HostedMatch:
        return self.record.match

    @property
    def _id(self) -> str:
        return self.match.id if self.played else f"lobby {self.matches}"

    def teams(self, people: Sequence[Person]) -> dict[str, Team]:
        """A newcomer joins the smaller team."""
        teams = {person.id: self.sides[person.id] for person in people if person.id in self.sides}
        for person in people:
            teams.setdefault(person.id, min(Team, key=list(teams.values()).count))
        return teams

    def shuffled(self, people: Sequence[Person], rng: Random) -> "RoomMatch":
        order = rng.sample(list(people), len(people))
        return replace(self, sides={person.id: list(Team)[place % 2] for place, person in enumerate(order)})

    def start(self, people: Sequence[Person], now: float, seed: int, id: str) -> "RoomMatch":
        teams, seated, names = self.teams(people), [], [person.name for person in people]
        for team in Team:
            side = [person for person in people if teams[person.id] is team]
            if len(side) > TEAM_SIZE:
                raise IllegalError(
                    f"a team has {TEAM_SIZE} seats; someone must leave Team {team}, or you can shuffle"
                )
            for seat in team.seats[len(side) :]:
                side.append(Person(f"b{seat}", distinct(_BOT_NAMES[seat], names)))
            seated += side
        roster = Roster(tuple(person.name for person in seated))
        match = HostedMatch(
            Scoresheet(f"{people[0].name}'s room", roster, HouseRules(), State()),
            bots=frozenset(seat for seat in SEATS if seated[seat] not in people),
            seed=seed,
            id=f"{id}{self.matches:x}",
            people=tuple(person.id for person in seated),
        )
        lot = Random(f"starts {seed}")
        starts = [Order(move=self.starts.get(person.id) or lot.choice(RING)) for person in seated]
        begun = replace(self, sides=teams, starts={}, played=_Played(Record.new(match, now)))
        return begun._resolving(0, starts, now)

    def anew(self) -> "RoomMatch":
        """Back in the lobby, with the same teams and clock."""
        return replace(self, matches=self.matches + 1, played=None)

    def hearing(self, people: Sequence[Person], sender: str, note: Heard) -> "RoomMatch":
        """A note speaks for its sender alone. One that is unreadable, out of place or illegal changes nothing."""
        try:
            said: _Note = codec.decode(cast(Any, _Note), note.body, "a note")
            if note.body.get("match") != self._id:
                return self
            if isinstance(said, Lock | Share):
                return self._from_seat(sender, note)
            if note.number < self.latest.get(topic := f"{sender} {said.TAG[1]}", 0):
                return self
            return replace(
                self._acting(people, sender, said, note.seen), latest={**self.latest, topic: note.number}
            )
        except InputError:
            return self

    def _from_seat(self, sender: str, note: Heard) -> "RoomMatch":
        """While its round is open nobody has learnt anything, so an order counts whatever the clock says."""
        if not self.played:
            return self
        timely = note._replace(seen=min(note.seen, self.deadline or note.seen))
        return replace(self, played=_Played(table.hearing(self.record, sender, timely)))

    def _acting(
        self, people: Sequence[Person], sender: str, said: PickTeam | PickStart | Vote | Return, now: float
    ) -> "RoomMatch":
        match said:
            case PickTeam(team) if not self.played:
                return replace(self, sides=self.teams(people) | {sender: team})
            case PickStart(location) if not self.played:
                return replace(self, starts={**self.starts, sender: location})
            case Vote(candidate) if (
                self.played and (ending := self.match.sheet.ending) and ending.candidate is None
            ):
                return self._doing(Decide.of(ending.vote(self.match.people.index(sender), candidate)), now)
            case Return() if self.played:
                return self.covering(self.match.people.index(sender), False, now)
        return self

    def covering(self, seat: int, by_bot: bool, now: float) -> "RoomMatch":
        """Hand a person's seat to a bot, or back. Unlike quitting (B20), it costs them nothing."""
        bots = self.match.bots | {seat} if by_bot else self.match.bots - {seat}
        return self if bots == self.match.bots else self._doing(replace(SetUp.of(self.match), bots=bots), now)

    @property
    def open_round(self) -> int | None:
        return self.match.open_round if self.played else None

    @property
    def deadline(self) -> int | None:
        return None if self.open_round is None else self.match.window(self.open_round).deadline

    def _locked(self, seat: int) -> bool:
        return bool(self.open_round and self.record.ledger[self.match.people[seat]].last(self.open_round))

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats whose people have yet to lock in, or at the end to vote."""
        if ending := self.match.sheet.ending:
            return tuple(seat for seat in ending.awards.voters if seat not in dict(ending.ballots))
        return tuple(seat for seat in SEATS if seat not in self.match.bots and not self._locked(seat))

    @cached_property
    def bots_request(self) -> Json | None:
        """For the job that thinks for the bots in the open round."""
        if not self.open_round or not (match := self.match).bots:
            return None
        return {"sheet": match.sheet.to_json(), "seats": sorted(match.bots), "seed": match.seed}

    @cached_property
    def _reading(self) -> Reading:
        """People's orders alone, since the bots think in the worker."""
        return self.record.ledger.onto(replace(self.match, bots=frozenset())).read()

    def resolved(self, bots: Mapping[int, Order], now: float) -> "RoomMatch":
        """An order that was locked in stands, even if a bot has since been handed the seat."""
        assert self.open_round
        given = self._reading.orders
        orders = [given[seat] if self._locked(seat) else bots.get(seat, Order()) for seat in SEATS]
        return self._resolving(self.open_round, orders, now)

    def with_fresh_clock(self, now: float) -> "RoomMatch":
        assert self.open_round
        return self._doing(Schedule(self.open_round, None, int(now) + self.clock), now)

    def _resolving(self, number: int, orders: Sequence[Order], now: float) -> "RoomMatch":
        times = Times(None, int(now) + self.clock if self.clock and number < ROUNDS else None)
        return self._doing(Resolve(number, tuple(orders), times), now)

    def _doing(self, step: Step, now: float) -> "RoomMatch":
        """Where the rules leave the pick to a host (B18), a lot is drawn among those who lead the vote."""
        record = self.record.do(step, now)
        if (ending := record.match.sheet.ending) and ending.host_picks and ending.candidate is None:
            drawn = Random(f"candidate {record.match.seed}").choice(ending.leaders)
            record = record.do(Decide.of(ending.pick(drawn, by_lot=True)), now)
        return replace(self, played=_Played(record))

    def views(self, people: Sequence[Person]) -> dict[str, Json]:
        public = MatchView(self._id, self.clock, self.teams(people))
        if not self.played:
            own = {person.id: replace(public, start=self.starts.get(person.id)) for person in people}
        else:
            sheet, ids = self.match.sheet, self.match.people
            replay = sheet if sheet.ending and sheet.ending.candidate is not None else None
            public = replace(public, board=table.board_view(self.record), awaited=self.awaited, replay=replay)
            seats = table.seat_views(self.record, self._reading if self.open_round else None)
            votes = {ids[voter]: vote for voter, vote in (sheet.ending.ballots if sheet.ending else ())}
            own = {id: replace(public, seat=seats.get(id), vote=votes.get(id)) for id, _ in people}
        return {id: codec.encode(view) for id, view in {PUBLIC: public, **own}.items()}
