"""Match-Ups scripts: two lineups and the plays so far, as JSON."""

from collections.abc import Iterable

from courtside.base import fields
from courtside.base.errors import at
from courtside.base.fields import Json
from courtside.matchups.rules import Cycle, Game, Side, play
from courtside.matchups.tokens import Lineup, codes, parse_lineup

Picks = tuple[int, int]


def read_lineup(value: object, what: str) -> Lineup:
    if isinstance(value, list):
        value = ",".join(fields.string(code, f"a token of {what}") for code in value)
    text = fields.string(value, what)
    with at(what):
        return parse_lineup(text)


def read_script(value: object) -> tuple[Game, list[Picks]]:
    """The opening position and the plays. `replay` checks that the plays are legal."""
    script = fields.record(value, "a script")
    house = fields.record(script.get("house_rules", {}), "house_rules", ["cycle"])
    cycle = fields.one_of(house.get("cycle", Cycle.STANDARD), "cycle", Cycle)
    start = Game((read_lineup(script.get("you"), "'you'"), read_lineup(script.get("bot"), "'bot'")), cycle)
    plays = []
    for number, picks in enumerate(fields.sequence(script.get("plays", []), "plays"), 1):
        with at(f"play {number}"):
            yours, bots = fields.sequence(picks, "a play", 2)
            plays.append((fields.count(yours, "your slot"), fields.count(bots, "the bot's slot")))
    return start, plays


def write_script(start: Game, plays: Iterable[Picks] = ()) -> Json:
    return {
        "you": codes(start.lineups[Side.YOU]),
        "bot": codes(start.lineups[Side.BOT]),
        "house_rules": {"cycle": start.cycle.value},
        "plays": [list(picks) for picks in plays],
    }


def replay(start: Game, plays: Iterable[Picks]) -> list[Game]:
    """Every position of a game, the opening one first."""
    positions = [start]
    for number, picks in enumerate(plays, 1):
        with at(f"play {number}"):
            positions.append(play(positions[-1], *picks))
    return positions


def answer(positions: list[Game]) -> Json:
    """What `matchups run --json` prints."""
    last = positions[-1]
    return {
        "scores": [list(game.scores) for game in positions[1:]],
        "available": {"you": last.available(Side.YOU), "bot": last.available(Side.BOT)},
        "result": last.result,
    }
