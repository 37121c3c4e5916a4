"""A scoresheet as JSON. A script has teams, a position and rounds of orders; a replay adds what a script cannot say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from courtside.base import fields
from courtside.base.codec import decode, encode
from courtside.base.errors import InputError, at
from courtside.base.fields import Json, shown
from courtside.base.names import clean, visible
from courtside.base.text import plural
from courtside.blacktop.rules.awards import Awards
from courtside.blacktop.rules.ending import Ending
from courtside.blacktop.rules.house_rules import read_house_rules, write_house_rules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import (
    OPENING_RACK,
    ROUNDS,
    SEATS,
    TEAM_SIZE,
    Location,
    Player,
    Roster,
    State,
    Team,
)
from courtside.blacktop.scoresheet import Adjustment, RuleChange, Scoresheet, SeatNumber

T = TypeVar("T")


FORMAT, _VERSION = "courtside-replay", 2


@dataclass(frozen=True)
class Votes:
    """An ending as it is saved: what people decided, without the awards that it rests on."""

    ballots: tuple[tuple[SeatNumber, SeatNumber | None], ...] = ()
    picked: SeatNumber | None = None
    gifts: tuple[tuple[SeatNumber, SeatNumber], ...] = ()
    by_lot: bool = False


def read_script(value: object) -> Scoresheet:
    """One that a person or a program gives. Unlike in a save, which must always open, a name must be visible."""
    sheet = read_sheet(value)
    for name in (*sheet.roster.names, *sheet.roster.team_names):
        if not visible(name):
            raise InputError(f"the name {name!a} has only invisible characters")
    return sheet


def read_replay(value: object) -> Scoresheet:
    """A replay or a plain script. A file of any other kind is refused by name."""
    if "format" in (data := fields.record(value, "a replay")):
        fields.format_version(data, FORMAT, _VERSION)
    return read_sheet(data)


def read_sheet(value: object) -> Scoresheet:
    data = fields.record(value, "a script")
    if data.get("format") == FORMAT:
        fields.format_version(data, FORMAT, _VERSION)
    roster = _read_roster(data.get("teams"), data.get("team_names"))
    rules = read_house_rules(data.get("house_rules", {}))
    with at("position"):
        start = read_state(data.get("position", {}), roster)
    rounds = []
    for number, orders in enumerate(fields.sequence(data.get("rounds", []), "rounds"), start.played + 1):
        with at(f"round {number}"):
            if number > ROUNDS:
                raise InputError(f"a match has only {ROUNDS} rounds")
            rounds.append(_by_seat(orders, "a round", roster, read_order))
    title = clean(fields.string(data.get("title", ""), "the title"))
    return _with_rulings(Scoresheet(title, roster, rules, start, tuple(rounds)), data)


def _with_rulings(sheet: Scoresheet, data: Json) -> Scoresheet:
    with at("quit"):
        quitters = frozenset(map(sheet.roster.seat, decode(list[str], data.get("quit", []), "it")))
    with at("idle"):
        idle = frozenset(map(sheet.roster.seat, decode(list[str], data.get("idle", []), "it")))
        if idle - quitters:
            raise InputError("it may name only players who quit")
    with at("rule_changes"):
        changes = decode(tuple[RuleChange, ...], data.get("rule_changes", []), "it")
    with at("adjustments"):
        adjustments = decode(tuple[Adjustment, ...], data.get("adjustments", []), "it")
    afters = {change.after for change in changes} | {change.after for change in adjustments}
    if not all(sheet.start.played <= after <= sheet.played for after in afters):
        raise InputError("an adjustment or rule change follows a round that was not played")
    sheet = replace(sheet, rule_changes=changes, adjustments=adjustments, quit=quitters, idle=idle)
    with at("ending"):
        return with_votes(sheet, decode(Votes, data["ending"], "it")) if "ending" in data else sheet


def with_votes(sheet: Scoresheet, votes: Votes) -> Scoresheet:
    """Each vote and gift is checked against the rules."""
    if not sheet.awards:
        raise InputError("votes and gifts come after the last round")
    ending = Ending(sheet.awards)
    for ballot in votes.ballots:
        ending = ending.vote(*ballot)
    if votes.picked is not None:
        ending = ending.pick(votes.picked, by_lot=votes.by_lot)
    for gift in votes.gifts:
        ending = ending.give(*gift)
    return replace(sheet, decided=ending)


def _read_roster(value: object, team_names: object) -> Roster:
    teams = fields.record(value, "teams", ["a", "b"])
    names: list[str] = []
    for team in Team:
        members = fields.sequence(teams.get(team.lower()), f"team {team}")
        if len(members) != TEAM_SIZE:
            raise InputError(f"team {team} has {plural(len(members), 'player')}, and needs {TEAM_SIZE}")
        names += [fields.string(name, f"a name in team {team}").strip() for name in members]
    titles = fields.record(team_names or {}, "team_names", ["a", "b"])
    first, second = (fields.string(titles.get(team.lower(), f"Team {team}"), "a team name") for team in Team)
    return Roster(tuple(names), (first, second))


def _by_seat(value: object, what: str, roster: Roster, read: Callable[[object], T]) -> tuple[T, ...]:
    found: dict[int, T] = {}
    for name, entry in fields.mapping(value, what).items():
        seat = roster.seat(name)
        if seat in found:
            raise InputError(f"{shown(roster.names[seat])} is given twice")
        with at(roster.names[seat]):
            found[seat] = read({} if entry is None else entry)
    return tuple(found[seat] if seat in found else read({}) for seat in SEATS)


def read_state(value: object, roster: Roster) -> State:
    position = fields.record(value, "the position", ["played", "rack", "players"])
    return State(
        _by_seat(position.get("players", {}), "players", roster, _read_player),
        fields.count(position.get("rack", OPENING_RACK), "rack"),
        fields.count(position.get("played", 0), "played", most=ROUNDS),
    )


def _read_player(value: object) -> Player:
    given = fields.record(value, "a player", ["location", "balls", "points", "garnets"])
    player = _write_player(Player()) | given
    location = fields.one_of(player.pop("location"), "location", Location)
    return Player(location, **{key: fields.count(number, key) for key, number in player.items()})


def read_order(value: object) -> Order:
    order = fields.record(value, "an order", ["action", "move", "buy"])
    given = {key: part for key, part in order.items() if part != ""}
    return Order(
        fields.one_of(given["action"], "action", Action) if "action" in given else None,
        fields.one_of(given["move"], "location", Location) if "move" in given else None,
        fields.count(given.get("buy", 0), "buy"),
    )


def write_order(order: Order) -> Json:
    return {"action": order.action, "move": order.move, "buy": order.buy}


def _write_player(player: Player) -> Json:
    return {
        "location": player.location,
        "balls": player.balls,
        "points": player.points,
        "garnets": player.garnets,
    }


def _write_players(state: State, roster: Roster) -> Json:
    return dict(zip(roster.names, map(_write_player, state.players), strict=True))


def write_state(state: State, roster: Roster) -> Json:
    return {"played": state.played, "rack": state.rack, "players": _write_players(state, roster)}


def write_sheet(sheet: Scoresheet) -> Json:
    """A plain script, and beyond it only the keys that have something to say."""
    roster, ending = sheet.roster, sheet.decided and sheet.ending
    script = {
        "teams": {team: _names(roster, team.seats) for team in Team},
        "team_names": {team: roster.team_name(team) for team in Team},
        "house_rules": write_house_rules(sheet.opening_rules),
        "position": write_state(sheet.start, roster),
        "rounds": [dict(zip(roster.names, map(write_order, orders), strict=True)) for orders in sheet.orders],
    }
    more = {
        "title": sheet.title,
        "quit": _names(roster, sorted(sheet.quit)),
        "idle": _names(roster, sorted(sheet.idle)),
        "rule_changes": encode(sheet.rule_changes),
        "adjustments": encode(sheet.adjustments),
        "ending": ending and encode(Votes(ending.ballots, ending.picked, ending.gifts, ending.by_lot)),
    }
    return script | {key: value for key, value in more.items() if value}


def write_replay(sheet: Scoresheet) -> Json:
    return {"format": FORMAT, "version": _VERSION, **write_sheet(sheet)}


def _names(roster: Roster, seats: Sequence[int]) -> list[str]:
    return [roster.names[seat] for seat in seats]


def answer(sheet: Scoresheet) -> Json:
    """What `blacktop run --json` prints."""
    rounds = [
        {
            "rack": state.rack,
            "score": {team: state.score(team) for team in Team},
            "players": _write_players(state, sheet.roster),
        }
        for state in map(sheet.standings.__getitem__, sheet.rounds)
    ]
    return {"rounds": rounds, "awards": sheet.awards and _write_awards(sheet.awards, sheet.roster)}


def _write_awards(awards: Awards, roster: Roster) -> Json:
    return {
        "tokens": {roster.names[seat]: tokens for seat, tokens in awards.tokens.items()},
        "candidates": _names(roster, awards.candidates),
        "voters": _names(roster, awards.voters),
        "garnets": dict(zip(roster.names, awards.garnets, strict=True)),
    }
