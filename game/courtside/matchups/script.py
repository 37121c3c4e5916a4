"""Match-Ups scripts: two lineups and the plays so far, as JSON."""

from collections.abc import Iterable

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.matchups.rules import (
    BENCH_PLAYS,
    STREETBALL_BENCH,
    Cycle,
    HouseRules,
    Lineup,
    Position,
    Side,
    codes,
    parse_lineup,
    play,
)

Picks = tuple[int, int]


def read_lineup(value: object, what: str) -> Lineup:
    if isinstance(value, list):
        value = ",".join(fields.string(code, f"a token of {what}") for code in value)
    text = fields.string(value, what)
    with at(what):
        return parse_lineup(text)


def read_house(value: object) -> HouseRules:
    """A rule that is left out is as published. One that is misspelt is refused."""
    given = fields.record(value, "house_rules", HouseRules._fields)
    bench = given.get("bench", BENCH_PLAYS)
    if type(bench) is not int or bench not in (BENCH_PLAYS, STREETBALL_BENCH):
        raise InputError(
            f"bench must be {BENCH_PLAYS}, or {STREETBALL_BENCH} for Streetball, not {fields.shown(bench)}"
        )
    return HouseRules(fields.one_of(given.get("cycle", Cycle.STANDARD), "cycle", Cycle), bench)


def write_house(house: HouseRules) -> Json:
    """The published bench is left out, which keeps links short."""
    return {"cycle": house.cycle.value, **({"bench": house.bench} if house.streetball else {})}


def read_script(value: object) -> tuple[Position, list[Picks]]:
    """The opening position and the plays. `replay` checks that the plays are legal."""
    script = fields.record(value, "a script")
    house = read_house(script.get("house_rules", {}))
    start = Position(
        (read_lineup(script.get("you"), "'you'"), read_lineup(script.get("bot"), "'bot'")), house
    )
    plays = []
    for number, picks in enumerate(fields.sequence(script.get("plays", []), "plays"), 1):
        with at(f"play {number}"):
            yours, bots = fields.sequence(picks, "a play", 2)
            plays.append((fields.count(yours, "your slot"), fields.count(bots, "the bot's slot")))
    return start, plays


def write_script(start: Position, plays: Iterable[Picks] = ()) -> Json:
    return {
        "you": codes(start.lineups[Side.YOU]),
        "bot": codes(start.lineups[Side.BOT]),
        "house_rules": write_house(start.house),
        "plays": [list(picks) for picks in plays],
    }


def replay(start: Position, plays: Iterable[Picks]) -> list[Position]:
    """Every position of a game, the opening one first."""
    positions = [start]
    for number, picks in enumerate(plays, 1):
        with at(f"play {number}"):
            positions.append(play(positions[-1], *picks))
    return positions


def answer(positions: list[Position]) -> Json:
    """What `matchups run --json` prints."""
    last = positions[-1]
    return {
        "scores": [list(game.scores) for game in positions[1:]],
        "available": {"you": last.available(Side.YOU), "bot": last.available(Side.BOT)},
        "result": last.result,
    }
