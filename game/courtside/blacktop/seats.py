"""What a link carries: the scoreboard for everyone, and a seat for one player.

Both are made of the views of `knowledge`, so a link cannot hold more than B13 lets its reader know. A seat shares a
Discord message with its words, so rounds are packed as rows of numbers.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeVar

from courtside.base import fields, links
from courtside.base.codec import Between, Format, Time
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.names import read_name
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import Action, Settled
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Player, Roster, team_of
from courtside.blacktop.scoresheet import SeatNumber, by_seat

T = TypeVar("T")

LONGEST_TITLE = 80
_LONGEST_SITE, _BRIEF = 200, 11


def _id(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{0,32}", text):
        raise InputError(f"{fields.shown(text)} is not an id")
    return text


def _distinct(people: tuple[str, ...]) -> tuple[str, ...]:
    if len({*people, ""}) <= len(people):
        raise InputError("each person needs an id of their own")
    return people


Id = Annotated[str, _id]
People = Annotated[tuple[Id, ...], by_seat, _distinct]
"""The id of the person in each seat."""
FIRST_PEOPLE = tuple(map(str, SEATS))
"""In a match that was made without ids, each person's is the number of the seat that they had then."""


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """`id` tells one match from another, and may be empty. `open_round` is taking orders; 0 is the pre-game round."""

    id: str
    title: str
    roster: Roster
    rules: HouseRules
    views: tuple[PublicView, ...]
    open_round: int | None = None
    deadline: int | None = None
    bots: tuple[int, ...] = ()
    sandbox: bool = False
    people: tuple[str, ...] = FIRST_PEOPLE
    quit: frozenset[int] = frozenset()

    def to_json(self) -> Json:
        return _short(_SCORE.write(_link(self)))

    @staticmethod
    def from_json(value: object) -> "Scoreboard":
        return read_scoreboard(value)

    def brief(self, but: int | None = None) -> "Scoreboard":
        """With long names cut, for a link that would not otherwise fit its message."""

        def cut(name: str, mark: object = "") -> str:
            return name if len(name) <= _BRIEF else f"{name[: _BRIEF - 1]}…{mark}"

        names = (name if seat == but else cut(name, seat + 1) for seat, name in enumerate(self.roster.names))
        first, second = self.roster.team_names
        roster = Roster(tuple(names), (cut(first, "A"), cut(second, "B")))
        return replace(self, title=cut(self.title), roster=roster)

    def same_match(self, other: "Scoreboard") -> bool:
        """Without ids to go by, the title and the names must do."""
        if self.id and other.id:
            return self.id == other.id
        ours, theirs = self.brief(), other.brief()
        return (ours.title, ours.roster) == (theirs.title, theirs.roster)


@dataclass(frozen=True, slots=True)
class Seat:
    """`views` has one player's for each of the scoreboard's. A seat that is `shared` only shows."""

    scoreboard: Scoreboard
    views: tuple[PlayerView, ...]
    shared: bool = False
    old_key: int | None = field(default=None, compare=False)
    """What a link of version 1 stored its order and its teammates under. A rematch had the same."""

    @property
    def number(self) -> int:
        return self.views[0].seat

    @property
    def name(self) -> str:
        return self.scoreboard.roster.names[self.number]

    @property
    def me(self) -> Player:
        return self.views[-1].me

    @property
    def open_round(self) -> int | None:
        """The round for which this seat can give an order."""
        return None if self.shared else self.scoreboard.open_round

    @property
    def person(self) -> str:
        return self.scoreboard.people[self.number]

    def to_json(self) -> Json:
        return write_seat(self)

    @staticmethod
    def from_json(value: object) -> "Seat":
        return read_seat(value)

    def to_share(self) -> "Seat":
        return replace(self, shared=True)

    def teammate(self, other: "Seat") -> "Seat":
        """`other`, ready to be pooled with this seat. Either may be some rounds behind.

        A correction can change the score or the rack and leave a player's own message as it was, so the public
        facts are taken from this seat.
        """
        board = self.scoreboard
        if not board.same_match(other.scoreboard):
            raise InputError("that link is from another match")
        if other.person in board.people and board.people[other.number] != other.person:
            raise InputError(f"that link has {other.name} in another seat; one of you needs a new link")
        if other.number == self.number:
            raise InputError("that is your own link")
        if team_of(other.number) is not team_of(self.number):
            raise InputError(f"{other.name} is on the other team")
        if other.scoreboard.open_round == 0 or other.views[0].public.played != board.views[0].played:
            raise InputError(f"that link is from before the tip-off; ask {other.name} for a new one")
        public = (*board.views, *other.scoreboard.views[len(board.views) :])
        views = tuple(replace(view, public=told) for view, told in zip(other.views, public, strict=False))
        scoreboard = replace(other.scoreboard, roster=board.roster, views=public[: len(views)])
        return replace(other, scoreboard=scoreboard, views=views)


def read_site(text: str) -> str:
    """The address of a Courtside site, as people type it or copy it from any of its pages."""
    address = re.split("[#?]", text.strip())[0]
    address = address if "://" in address else f"https://{address}"
    found = re.fullmatch(r"(?i)(https?://(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::\d+)?)(/[\w.~%/-]*)?", address)
    if not found or len(address) > _LONGEST_SITE:
        raise InputError("this is not a site's address, such as https://courtside.example.org/")
    return address if address.endswith(("/", ".html")) else f"{address}/"


@dataclass(frozen=True)
class _Link:
    """`rules` are the places of the options chosen, `public` has the rack and both scores from round `first` on,
    and `own` has the seat's location, balls, points and garnets, with its action, move and purchase."""

    title: str
    names: tuple[str, ...]
    rules: tuple[int, ...]
    first: int
    public: tuple[tuple[int, int, int], ...]
    id: Id = ""
    open: Annotated[int, Between(0, ROUNDS)] | None = None
    due: Time | None = None
    bots: tuple[SeatNumber, ...] = ()
    sandbox: bool = False
    people: People = FIRST_PEOPLE
    quit: frozenset[SeatNumber] = frozenset()
    seat: SeatNumber = 0
    own: tuple[tuple[int, ...], ...] = ()
    shared: bool = False
    key: int | None = None


def _with_ids(data: Json) -> Json:
    """Version 1 has no ids, and four house rules. The webhook that it may hold is never read."""
    return data | {"first": data.get("from")}


_SCORE, SEAT_LINK = (Format(name, _Link, (_with_ids,)) for name in ("courtside-score", "courtside-seat"))
_DEFAULTS = _SCORE.write(_Link("", (), (), 0, ()))
_ALWAYS = ("format", "version", "title", "first")


def scoreboard_route(board: Scoreboard) -> str:
    return f"score/{links.pack(board.to_json())}"


def seat_route(seat: Seat) -> str:
    return f"seat/{links.pack(write_seat(seat))}"


def write_seat(seat: Seat) -> Json:
    own = tuple(map(_row, seat.views))
    return _short(
        SEAT_LINK.write(replace(_link(seat.scoreboard), seat=seat.number, own=own, shared=seat.shared))
    )


def _short(data: Json) -> Json:
    return {key: value for key, value in data.items() if key in _ALWAYS or value != _DEFAULTS[key]}


def _link(board: Scoreboard) -> _Link:
    return _Link(
        board.title,
        (*board.roster.names, *board.roster.team_names),
        tuple(list(options).index(getattr(board.rules, name)) for name, options in OPTIONS.items()),
        board.views[0].played,
        tuple((view.rack, *view.scores) for view in board.views),
        board.id,
        board.open_round,
        board.deadline,
        board.bots,
        board.sandbox,
        board.people,
        board.quit,
    )


def _row(view: PlayerView) -> tuple[int, ...]:
    me, did = view.me, view.did
    order = (list(Action).index(did.action), RING.index(did.move), did.buy) if did else ()
    return RING.index(me.location), me.balls, me.points, me.garnets, *order


def read_scoreboard(value: object) -> Scoreboard:
    return _scoreboard(_SCORE.read(value))


def read_seat(value: object) -> Seat:
    link = SEAT_LINK.read(value)
    board = _scoreboard(link)
    if [len(row) for row in link.own] != [4, *[7] * (len(board.views) - 1)]:
        raise InputError("the player's rounds are damaged")
    views = tuple(_view(link.seat, public, row) for public, row in zip(board.views, link.own, strict=True))
    return Seat(board, views, link.shared, link.key)


def _scoreboard(link: _Link) -> Scoreboard:
    names = tuple(read_name(name, "a name", stored=True) for name in link.names)
    if len(names) != len(SEATS) + 2:
        raise InputError(f"a match has {len(SEATS)} players and two teams")
    rules = HouseRules()
    for name, index in zip(OPTIONS, link.rules, strict=False):
        rules = rules.switched(name, _pick(tuple(OPTIONS[name]), index, name))
    views = tuple(
        PublicView(played, rack, (a, b)) for played, (rack, a, b) in enumerate(link.public, link.first)
    )
    if not views or views[-1].played > ROUNDS:
        raise InputError(f"a match has {ROUNDS} rounds")
    if link.open is not None and max(link.open - 1, 0) != views[-1].played:
        raise InputError(f"round {link.open} cannot be open after round {views[-1].played}")
    title = read_name(link.title, "the title", LONGEST_TITLE, optional=True, stored=True)
    roster, bots = Roster(names[:-2], (names[-2], names[-1])), tuple(sorted(set(link.bots)))
    return Scoreboard(
        link.id, title, roster, rules, views, link.open, link.due, bots, link.sandbox, link.people, link.quit
    )


def _view(seat: int, public: PublicView, row: tuple[int, ...]) -> PlayerView:
    me, did = Player(_pick(RING, row[0], "a location"), *row[1:4]), None
    if order := row[4:]:
        did = Settled(_pick(tuple(Action), order[0], "an action"), _pick(RING, order[1], "a move"), order[2])
    return PlayerView(seat, public, me, did)


def _pick(choices: tuple[T, ...], index: int, what: str) -> T:
    return choices[fields.count(index, what, most=len(choices) - 1)]
