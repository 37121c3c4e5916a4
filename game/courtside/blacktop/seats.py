"""What a link carries: the scoreboard for everyone, and a seat for one player.

Both are made of the views of `knowledge`, so a link cannot hold more than B13 lets its reader know. A seat shares a
Discord message with its words, so rounds are packed as rows of numbers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from courtside.base import fields, links
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.names import read_name
from courtside.blacktop.hosting.discord import Webhook, read_id
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.knowledge import PlayerView, PublicView
from courtside.blacktop.rules.orders import Action, Settled
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Player, Roster, team_of

T = TypeVar("T")

SCOREBOARD_FORMAT, SEAT_FORMAT, _VERSION = "courtside-score", "courtside-seat", 1
_ACTIONS = tuple(Action)
_LONGEST_SITE = 200
_LAST_TIME = 10**11
_LONGEST_TITLE, _BRIEF = 80, 11


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """`key` tells one match from another. `open_round` is taking orders; 0 is the pre-game round."""

    key: int
    title: str
    roster: Roster
    rules: HouseRules
    views: tuple[PublicView, ...]
    open_round: int | None = None
    deadline: int | None = None
    bots: tuple[int, ...] = ()
    sandbox: bool = False

    def brief(self, but: int | None = None) -> "Scoreboard":
        """With long names cut, for a link that would not otherwise fit its message."""

        def cut(name: str, mark: object = "") -> str:
            return name if len(name) <= _BRIEF else f"{name[: _BRIEF - 1]}…{mark}"

        names = (name if seat == but else cut(name, seat + 1) for seat, name in enumerate(self.roster.names))
        first, second = self.roster.team_names
        roster = Roster(tuple(names), (cut(first, "A"), cut(second, "B")))
        return replace(self, title=cut(self.title), roster=roster)


class Slip(NamedTuple):
    """A message in the player's channel, which their seat edits to give an order."""

    hook: Webhook
    message: str


@dataclass(frozen=True, slots=True)
class Seat:
    """`views` has one player's for each of the scoreboard's. A seat that is `shared` only shows."""

    scoreboard: Scoreboard
    views: tuple[PlayerView, ...]
    slip: Slip | None = None
    shared: bool = False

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

    def to_share(self) -> "Seat":
        return replace(self, slip=None, shared=True)

    def check_teammate(self, other: "Seat") -> None:
        """Refuse a seat that cannot be pooled with this one. Either may be some rounds behind."""
        pairs = zip(self.scoreboard.views, other.scoreboard.views, strict=False)
        if other.scoreboard.key != self.scoreboard.key:
            raise InputError("that link is from another match")
        if other.number == self.number:
            raise InputError("that is your own link")
        if team_of(other.number) is not team_of(self.number):
            raise InputError(f"{other.name} is on the other team")
        if other.scoreboard.open_round == 0 or any(ours != theirs for ours, theirs in pairs):
            raise InputError(f"that link does not agree with your scores; ask {other.name} for a new one")


def read_site(text: str) -> str:
    """The address of a Courtside site, as people type it or copy it from any of its pages."""
    address = re.split("[#?]", text.strip())[0]
    address = address if "://" in address else f"https://{address}"
    found = re.fullmatch(r"(?i)(https?://(?:[\w-]+(?:\.[\w-]+)+|localhost)(?::\d+)?)(/[\w.~%/-]*)?", address)
    if not found or len(address) > _LONGEST_SITE:
        raise InputError("this is not a site's address, such as https://courtside.example.org/")
    return address if address.endswith(("/", ".html")) else f"{address}/"


def scoreboard_route(board: Scoreboard) -> str:
    return f"score/{links.pack(_write_scoreboard(board, SCOREBOARD_FORMAT))}"


def seat_route(seat: Seat) -> str:
    return f"seat/{links.pack(write_seat(seat))}"


def _write_scoreboard(board: Scoreboard, kind: str) -> Json:
    always = {
        "format": kind,
        "version": _VERSION,
        "key": board.key,
        "title": board.title,
        "names": [*board.roster.names, *board.roster.team_names],
        "rules": [list(options).index(getattr(board.rules, name)) for name, options in OPTIONS.items()],
        "from": board.views[0].played,
        "public": [[view.rack, *view.scores] for view in board.views],
    }
    given = {
        "open": board.open_round,
        "due": board.deadline,
        "bots": list(board.bots) or None,
        "sandbox": board.sandbox or None,
    }
    return always | {key: value for key, value in given.items() if value is not None}


def write_seat(seat: Seat) -> Json:
    data = _write_scoreboard(seat.scoreboard, SEAT_FORMAT)
    data |= {"seat": seat.number, "own": [_write_view(view) for view in seat.views]}
    if seat.slip:
        data["slip"] = [seat.slip.hook.id, seat.slip.hook.token, seat.slip.message]
    return data | {"shared": True} if seat.shared else data


def _write_view(view: PlayerView) -> list[int]:
    me, did = view.me, view.did
    order = [_ACTIONS.index(did.action), RING.index(did.move), did.buy] if did else []
    return [RING.index(me.location), me.balls, me.points, me.garnets, *order]


def read_scoreboard(data: Json, kind: str = SCOREBOARD_FORMAT) -> Scoreboard:
    fields.format_version(data, kind, _VERSION)
    given = fields.sequence(data.get("names"), "names", len(SEATS) + 2)
    *names, first, second = (read_name(fields.string(name, "a name"), "a name") for name in given)
    rules = HouseRules()
    for name, index in zip(OPTIONS, fields.sequence(data.get("rules"), "rules"), strict=False):
        rules = rules.switched(name, _pick(list(OPTIONS[name]), index, name))
    views = _read_public(data)
    open_round = fields.count(data["open"], "the open round", most=ROUNDS) if "open" in data else None
    if open_round is not None and max(open_round - 1, 0) != views[-1].played:
        raise InputError(f"round {open_round} cannot be open after round {views[-1].played}")
    return Scoreboard(
        fields.count(data.get("key"), "key"),
        read_name(fields.string(data.get("title"), "the title"), "the title", _LONGEST_TITLE, optional=True),
        Roster(tuple(names), (first, second)),
        rules,
        views,
        open_round,
        fields.count(data["due"], "the deadline", most=_LAST_TIME) if "due" in data else None,
        tuple(
            sorted({_pick(SEATS, seat, "a bot") for seat in fields.sequence(data.get("bots", []), "bots")})
        ),
        fields.flag(data.get("sandbox", False), "sandbox"),
    )


def _read_public(data: Json) -> tuple[PublicView, ...]:
    first, rows = fields.count(data.get("from"), "from"), fields.sequence(data.get("public"), "the scores")
    if not rows or first + len(rows) > ROUNDS + 1:
        raise InputError(f"a match has {ROUNDS} rounds")
    counts = (
        [fields.count(count, "a score") for count in fields.sequence(row, "a round", 3)] for row in rows
    )
    return tuple(PublicView(played, rack, (a, b)) for played, (rack, a, b) in enumerate(counts, first))


def read_seat(data: Json) -> Seat:
    board = read_scoreboard(data, SEAT_FORMAT)
    number = _pick(SEATS, data.get("seat"), "seat")
    rows = fields.sequence(data.get("own"), "the player's rounds", len(board.views))
    views = tuple(
        _read_view(number, public, fields.sequence(row, "a round", 7 if index else 4))
        for index, (public, row) in enumerate(zip(board.views, rows, strict=True))
    )
    if fields.flag(data.get("shared", False), "shared"):
        return Seat(board, views, shared=True)
    if "slip" not in data:
        return Seat(board, views)
    with at("its slip"):
        given = data["slip"]
        if not isinstance(given, list) or len(given) != 3:  # No field's error, which would quote the token.
            raise InputError("it is damaged")
        return Seat(board, views, Slip(Webhook(str(given[0]), str(given[1])), read_id(given[2])))


def _read_view(seat: int, public: PublicView, row: Sequence[object]) -> PlayerView:
    balls, points, garnets = (fields.count(count, "a count") for count in row[1:4])
    me, did = Player(_pick(RING, row[0], "a location"), balls, points, garnets), None
    if order := row[4:]:
        action, move = _pick(_ACTIONS, order[0], "an action"), _pick(RING, order[1], "a move")
        did = Settled(action, move, fields.count(order[2], "a purchase"))
    return PlayerView(seat, public, me, did)


def _pick(choices: Sequence[T], index: object, what: str) -> T:
    return choices[fields.count(index, what, most=len(choices) - 1)]
