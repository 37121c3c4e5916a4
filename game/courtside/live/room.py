"""A room: who is in it, who may come in, and what each of them is told. It knows neither game.

The *owner* opens a room and referees it. Its *invite* is a key that all guests share, which reads the public view
and sends *knocks*. A knock gives a guest's name and their own key, and from then on only that key speaks for them.
"""

import base64
import struct
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, Protocol, Self

from courtside.base import codec
from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.names import read_name
from courtside.base.text import fold
from courtside.live.exchange import Heard, Key, Mark, Referee, Stored
from courtside.live.relays import Line

OWNER, PUBLIC = "0", ""
"""The owner's id, and what stands in place of an id for anyone who has the invite."""
LASTS_HOURS = 24
LONGEST_NAME = 20
ID_LENGTH = 16
_REMOVALS_TOLD = 16
_INVITE = struct.Struct(">32s32sI")


def read_guest_name(text: str) -> str:
    return read_name(text, "your name", LONGEST_NAME)


Name = Annotated[str, read_guest_name]


class Person(NamedTuple):
    id: str
    name: Name


class RoomGame(Protocol):
    """What a room plays: a frozen record that is made with no arguments. `people` begins with the owner."""

    def start(self, people: Sequence[Person], now: float, seed: int, id: str) -> Self:
        """`id` is the room's."""

    def hearing(self, people: Sequence[Person], sender: str, note: Heard) -> Self:
        """Each note comes once, in the lobby too, and may come after one with a higher number."""

    def views(self, people: Sequence[Person]) -> Mapping[str, Json]:
        """All that each person may know, by id, and under PUBLIC what anyone may."""


def room_id(invite: str) -> str:
    return sha256(invite.encode()).hexdigest()[:ID_LENGTH]


def person_id(key: str) -> str:
    return key[:ID_LENGTH]


def expired(opened: int, now: float) -> bool:
    return now > opened + LASTS_HOURS * 3600


def distinct(name: str, taken: Sequence[str]) -> str:
    """A second Ana becomes Ana 2."""
    known, found, number = set(map(fold, taken)), name, 1
    while fold(found) in known:
        number += 1
        found = f"{name[: LONGEST_NAME - 3].rstrip()} {number}"
    return found


class Invite(NamedTuple):
    """All that an invite link holds. It is packed as bare bytes, since a shorter link makes a plainer QR code."""

    key: Key
    referee: Key
    opened: codec.Time

    def packed(self) -> str:
        raw = _INVITE.pack(bytes.fromhex(self.key), bytes.fromhex(self.referee), self.opened)
        return base64.urlsafe_b64encode(raw + sha256(raw).digest()[:4]).decode()

    @staticmethod
    def unpacked(text: str) -> "Invite":
        with suppress(ValueError, struct.error):
            key, referee, opened = _INVITE.unpack(base64.urlsafe_b64decode(text)[:-4])
            if (invite := Invite(key.hex(), referee.hex(), opened)).packed() == text:
                return codec.decode(Invite, codec.encode(invite), "the link")
        raise InputError("the link is damaged or cut short; ask for it again")


class Knock(NamedTuple):
    key: Key
    name: Name


@dataclass(frozen=True)
class RoomView:
    """What one reader is told. `game` is that game's view for them, and `away` is about the owner."""

    people: tuple[Person, ...]
    you: str
    game: Json
    started: bool = False
    closed: bool = False
    away: bool = False
    removed: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.people:
            raise InputError("a room must have an owner")


@dataclass(frozen=True)
class Member:
    """`heard` has the numbers of their notes. The owner has no `key`, as their notes pass through no relay."""

    person: Person
    key: str = ""
    heard: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Room:
    """As its owner's browser keeps it. `removed` and `knocks` stay, so that no old knock lets anyone back in."""

    secret: Key
    invite: Key
    opened: codec.Time
    most: int
    members: tuple[Member, ...]
    game: Any
    """A `RoomGame`. The file cannot say of which class, so whoever reads one decodes it."""
    started: bool = False
    closed: bool = False
    removed: tuple[str, ...] = ()
    knocks: frozenset[int] = frozenset()

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(member.person for member in self.members)

    @cached_property
    def views(self) -> dict[str, RoomView]:
        people, removed = self.people, self.removed[-_REMOVALS_TOLD:]
        games: Mapping[str, Json] = self.game.views(people)
        return {
            id: RoomView(people, id, games[id], self.started, self.closed, removed=removed)
            for id in (PUBLIC, *(person.id for person in people))
        }

    def admitting(self, knock: Knock) -> "Room":
        """A knock for a key that the room knows changes nothing, since anyone with the invite could have sent it."""
        id = person_id(knock.key)
        known = id in self.removed or any(person.id == id for person in self.people)
        if known or self.started or self.closed or len(self.members) >= self.most:
            return self
        name = distinct(knock.name, [person.name for person in self.people])
        return replace(self, members=(*self.members, Member(Person(id, name), knock.key)))

    def without(self, id: str) -> "Room":
        if self.started:
            raise IllegalError("the match has started")
        members = tuple(member for member in self.members if not member.key or member.person.id != id)
        return (
            self if members == self.members else replace(self, members=members, removed=(*self.removed, id))
        )

    def start(self, now: float, seed: int) -> "Room":
        if len(self.members) < 2:
            raise IllegalError("wait for a friend to join: send them the invite link")
        if self.started:
            return self
        return replace(self, game=self.game.start(self.people, now, seed, room_id(self.invite)), started=True)

    def hearing(self, sender: str, note: Heard) -> "Room":
        members = tuple(
            replace(member, heard=member.heard | {note.number}) if member.person.id == sender else member
            for member in self.members
        )
        if members == self.members or self.closed:
            return self
        return replace(self, members=members, game=self.game.hearing(self.people, sender, note))

    def hearing_owner(self, body: Json, now: float) -> "Room":
        number = len(self.members[0].heard) + 1
        return self.hearing(OWNER, Heard(OWNER, number, body, int(now), now, 0))


class RoomReferee(Referee):
    """The owner's end of the exchange, and its table. While `away`, the others are told that the owner is."""

    def __init__(self, line: Line, room: Stored[Room], mark: Stored[Mark], *, take_over: bool) -> None:
        self._room, self._door = room, line.keys.public(room.value.invite)
        self._told: tuple[Room, bool, dict[str, Json]] | None = None
        self.away = False
        super().__init__(line, room.value.secret, self, mark, take_over=take_over)

    @property
    def has_told(self) -> bool:
        """Whether a relay has the room as it now is, even if that changed in this very event."""
        return self.delivered and self._told is not None and self._told[0] is self._room.value

    def views(self) -> dict[str, Json]:
        room = self._room.value
        if not (self._told and self._told[0] is room and self._told[1] == self.away):
            readers = {self._door: PUBLIC} | {each.key: each.person.id for each in room.members if each.key}
            views = {
                key: codec.encode(replace(room.views[id], away=self.away)) for key, id in readers.items()
            }
            self._told = room, self.away, views
        return self._told[2]

    def senders(self) -> dict[str, frozenset[int]]:
        room = self._room.value
        return {self._door: room.knocks} | {each.key: each.heard for each in room.members if each.key}

    def hear(self, notes: Sequence[Heard]) -> None:
        def heard(room: Room) -> Room:
            for note in notes:
                if note.sender == self._door:
                    room = self._answering(replace(room, knocks=room.knocks | {note.number}), note)
                else:
                    room = room.hearing(person_id(note.sender), note)
            return room

        self._room.change(heard)

    def _answering(self, room: Room, note: Heard) -> Room:
        with suppress(InputError):
            knock = codec.decode(Knock, note.body, "a knock")
            if knock.key not in (self._door, self.public) and not expired(room.opened, note.seen):
                return room.admitting(knock)
        return room
