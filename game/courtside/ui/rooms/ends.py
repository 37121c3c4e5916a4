"""A browser's end of a room. A game's screen reads `told` and calls `send`, whoever's browser it is in."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import NamedTuple

from courtside.base import codec, fields
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.live.exchange import Follower, Key, Mailbox, Mark, Note, new_secret
from courtside.live.relays import Line, Relays
from courtside.live.room import (
    ID_LENGTH,
    OWNER,
    Invite,
    Knock,
    Member,
    Person,
    Room,
    RoomReferee,
    RoomView,
    expired,
    person_id,
    room_id,
)
from courtside.ui.kit.page import Page
from courtside.ui.kit.store import Document, Kind, Portion


class RoomKind(NamedTuple):
    """`game` is where its `RoomGame` is, which only the owner imports, and `screen` where its `Playing` is."""

    title: str
    most: int
    game: str
    screen: str


GAMES = {
    "blacktop": RoomKind(
        "Blacktop",
        8,
        "courtside.blacktop.hosting.room:RoomMatch",
        "courtside.ui.blacktop.room.screen:BlacktopRoom",
    ),
    "matchups": RoomKind(
        "Match-Ups", 2, "courtside.matchups.room:PostBox", "courtside.ui.matchups.duel:DuelRoom"
    ),
}


@dataclass(frozen=True)
class Owned:
    game: str
    room: Room
    mark: Mark = field(default_factory=Mark)


@dataclass(frozen=True)
class Visit:
    """A guest's own `key`, and the name under which they are `asking` to join, until their knock can be made."""

    game: str = ""
    invite: Invite | None = None
    key: Key | None = None
    asking: str = ""
    mailbox: Mailbox = field(default_factory=Mailbox)


_OWNED, _VISIT = codec.Format("courtside-room", Owned), codec.Format("courtside-visit", Visit)


def _read_owned(value: object) -> Owned:
    owned = _OWNED.read(value)
    kind = resolve_name(GAMES[fields.one_of(owned.game, "game", GAMES)].game)
    return replace(owned, room=replace(owned.room, game=codec.decode(kind, owned.room.game, "the game")))


# They hold keys and last a day, so no backup has them.
ROOM: Kind[Owned] = Kind(
    "room", _OWNED.name, _read_owned, _OWNED.text, route="room/{id}", proof=id, secret=True
)
VISIT: Kind[Visit] = Kind(
    "visit",
    _VISIT.name,
    _VISIT.read,
    _VISIT.text,
    route="room/guest/{id}",
    blank=Visit,
    proof=id,
    secret=True,
)


def open_room(page: Page, game: str, name: str) -> str:
    """Gives its route."""
    kind, invite = GAMES[game], new_secret()
    members = (Member(Person(OWNER, name)),)
    room = Room(new_secret(), invite, int(page.now()), kind.most, members, resolve_name(kind.game)())
    document = Document(page.store, ROOM, room_id(invite))
    page.store.write(document, Owned(game, room))
    return document.route


def keep_invite(page: Page, game: str, invite: Invite) -> str:
    """Gives the id of the visit. A link that copies the invite's key for another referee gets its own."""
    id = room_id(invite.key) + person_id(invite.referee)
    page.store.peek(VISIT, id).change(lambda old: old if old.invite else Visit(game, invite, new_secret()))
    return id


class Kept(NamedTuple):
    """A room that this browser can go back to."""

    game: str
    opened: int
    owner: str
    route: str


def kept_rooms(page: Page) -> list[Kept]:
    """The newest first. Those that have expired are removed, with all that is stored under their ids."""
    found, over, lasting = [], set(), set()
    for key in (*page.saves.named("room:"), *page.saves.named("visit:")):
        id = key.partition(":")[2][:ID_LENGTH]
        try:
            kept, open_to_us = _described(page, key)
        except InputError:
            continue
        if expired(kept.opened, page.now()):
            page.saves.remove(key)
            over.add(id)
        else:
            lasting.add(id)
            found += [kept] * open_to_us
    # Anyone with an invite can make a link that has the same id and has expired. It must cost the real room nothing.
    for key in page.saves.named("") if over else ():
        if key.partition(":")[2][:ID_LENGTH] in over - lasting:
            page.saves.remove(key)
    return sorted(found, key=lambda kept: -kept.opened)


def _described(page: Page, key: str) -> tuple[Kept, bool]:
    """An owner's room is read without its game, which would take long to import and replay."""
    kind, _, id = key.partition(":")
    if kind == ROOM.name:
        owned = _OWNED.read(fields.document(page.saves.get(key) or ""))
        return Kept(owned.game, owned.room.opened, "", ROOM.route_to(id)), not owned.room.closed
    visit, told = page.store.peek(VISIT, id).value, None
    with suppress(InputError):
        told = codec.decode(RoomView, visit.mailbox.view, "the room")
    owner, opened = told.people[0].name if told else "", visit.invite.opened if visit.invite else 0
    return Kept(visit.game, opened, owner, VISIT.route_to(id)), bool(told and told.you and not told.closed)


class Unsaved:
    def __init__(self) -> None:
        self.value = Mailbox()

    def change(self, change: Callable[[Mailbox], Mailbox]) -> Mailbox:
        self.value = change(self.value)
        return self.value


class End:
    """`id` is the room's. Whatever is stored under an id that begins with it is removed with the room."""

    owns = False
    saved_as: str
    """The id for what a member keeps to themselves. An owner and a guest may be two tabs of one browser."""

    def __init__(self, page: Page, game: str, invite_key: str, opened: int) -> None:
        self.page, self.game, self.id, self.opened = page, game, room_id(invite_key), opened
        self.kind = GAMES[fields.one_of(game, "the room's game", GAMES)]

    @property
    def told(self) -> RoomView | None:
        """None until the first bulletin has come."""
        raise NotImplementedError

    @property
    def invite(self) -> Invite | None:
        raise NotImplementedError

    def join(self, *, afresh: bool = False) -> None:
        raise NotImplementedError

    def send(self, body: Json, *, whole: bool = False) -> None:
        """It is kept at once, and leaves when it can. A `whole` note takes the place of the unheard ones."""
        raise NotImplementedError

    def keep_up(self) -> None:
        """After every event."""

    @property
    def unheard(self) -> Sequence[Note]:
        return ()

    @property
    def ahead(self) -> float:
        """By how many seconds the owner's clock is known to be ahead of this device's."""
        return 0

    @property
    def relays(self) -> Relays | None:
        return self.page.live.relays


class Owner(End):
    owns = True

    def __init__(self, page: Page, id: str) -> None:
        if page.saves.get(ROOM.key(id)) is None:
            raise InputError(
                "this room has expired, or was opened in another browser; guests need its invite link"
            )
        self._document, self.saved_as = page.store.open(ROOM, id), id
        self.room: Portion[Room] = Portion(self._document, "room")
        super().__init__(page, self._document.value.game, self.room.value.invite, self.room.value.opened)

    @property
    def referee(self) -> RoomReferee | None:
        return self.page.live.party(self._document.key, RoomReferee)

    @property
    def elsewhere(self) -> bool:
        """Whether another tab referees."""
        return self.page.live.in_another_tab or bool(self.referee and self.referee.deposed)

    @property
    def told(self) -> RoomView:
        return self.room.value.views[OWNER]

    @property
    def invite(self) -> Invite | None:
        return Invite(self.room.value.invite, self.referee.public, self.opened) if self.referee else None

    def join(self, *, afresh: bool = False) -> None:
        def make(line: Line) -> RoomReferee:
            return RoomReferee(line, self.room, Portion(self._document, "mark"), take_over=afresh)

        self.page.live.join(self._document.key, make, one_tab=True, afresh=afresh)

    def send(self, body: Json, *, whole: bool = False) -> None:
        self.room.change(lambda room: room.hearing_owner(body, self.page.now()))

    def set_away(self, away: bool) -> None:
        if (referee := self.referee) and referee.away != away:
            referee.away = away
            referee.flush()


class _Following(End):
    def __init__(
        self, page: Page, game: str, invite: Invite, box: Portion[Mailbox] | Unsaved, key: str
    ) -> None:
        super().__init__(page, game, invite.key, invite.opened)
        self._invite, self._box, self._key = invite, box, key
        self._read: tuple[Json, RoomView] | None = None

    @property
    def follower(self) -> Follower | None:
        return self.page.live.party(self._key, Follower)

    @property
    def invite(self) -> Invite:
        return self._invite

    @property
    def told(self) -> RoomView | None:
        if (raw := self._box.value.view) is None:
            return None
        if not self._read or self._read[0] is not raw:
            self._read = raw, codec.decode(RoomView, raw, "what the room sent")
        return self._read[1]

    @property
    def ahead(self) -> float:
        return self.follower.ahead if self.follower else 0


class Guest(_Following):
    def __init__(self, page: Page, id: str) -> None:
        self._document, self.saved_as = page.store.open(VISIT, id), id
        visit, self.route = self._document.value, self._document.route
        if not visit.invite or not visit.key:
            raise InputError("this room has expired, or was joined in another browser; open its invite link")
        self._secret = visit.key
        super().__init__(
            page, visit.game, visit.invite, Portion(self._document, "mailbox"), self._document.key
        )

    @property
    def unheard(self) -> Sequence[Note]:
        return self._box.value.unheard

    @property
    def knocking(self) -> bool:
        return bool(self._document.value.asking) or any(note.knock for note in self.unheard)

    @property
    def removed(self) -> bool:
        return bool(self.told and self.follower and person_id(self.follower.public) in self.told.removed)

    def join(self, *, afresh: bool = False) -> None:
        def make(line: Line) -> Follower:
            return Follower(line, self._secret, self._invite.referee, self._box, self._invite.key)

        self.page.live.join(self._key, make, afresh=afresh)

    def knock(self, name: str) -> None:
        self._document.change(lambda visit: replace(visit, asking=name))

    def keep_up(self) -> None:
        """A knock holds the guest's public key, which takes the library to work out."""
        if (name := self._document.value.asking) and self.follower:
            self.follower.send(codec.encode(Knock(self.follower.public, name)), knock=True, whole=True)
            self.knock("")

    def send(self, body: Json, *, whole: bool = False) -> None:
        self._box.change(lambda box: box.sending(body, self.page.now(), whole=whole))


class Television(_Following):
    """It reads the invite's view, and stores nothing."""

    def __init__(self, page: Page, game: str, invite: Invite) -> None:
        super().__init__(page, game, invite, Unsaved(), "television")

    def join(self, *, afresh: bool = False) -> None:
        def make(line: Line) -> Follower:
            return Follower(line, self._invite.key, self._invite.referee, self._box, reads_only=True)

        self.page.live.join(self._key, make, afresh=True)
