"""What to simulate, and its JSON."""

from dataclasses import dataclass

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import LARGEST, Json, shown
from courtside.base.text import plural
from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.formats import Script, read_order, read_script, write_order, write_script
from courtside.blacktop.playbook import Playbook, read_playbook, write_playbook
from courtside.blacktop.rules.house_rules import HouseRules, read_house_rules, write_house_rules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS, SEATS, Location, Roster, State

NEW_MATCH = Script(Roster(("A1", "A2", "A3", "A4", "B1", "B2", "B3", "B4")), HouseRules(), State())
BOTS_PICK = (None,) * len(SEATS)
"""For `Simulation.starts`: a pre-game round in which nobody's start is fixed."""


@dataclass(frozen=True, slots=True)
class Simulation:
    """Games that go on from the end of `script`, whose rounds the bots remember.

    `starts` plays the pre-game round first, with a location or None (the bot's pick) for each seat.
    `fixed` has eight orders for each of the next rounds; the bots fill in whatever they leave out.
    `versus` is a second set of house rules to play the same seeds under.
    """

    script: Script = NEW_MATCH
    bots: tuple[Strategy, Strategy] = ("strong", "strong")
    games: int = 1000
    seed: int = 0
    starts: tuple[Location | None, ...] | None = None
    fixed: tuple[tuple[Order, ...], ...] = ()
    one_round: bool = False
    versus: HouseRules | None = None

    def __post_init__(self) -> None:
        fields.count(self.games, "the number of games", least=1)
        left = ROUNDS - self.played
        if left < 1:
            raise IllegalError(f"all {ROUNDS} rounds are played, so nothing is left to simulate")
        if len(self.fixed) > left:
            fixed = plural(len(self.fixed), "round")
            raise IllegalError(f"orders are fixed for {fixed}, but the match has {left} left")
        if self.starts is not None and self.played:
            raise IllegalError("the pre-game round cannot be played after round 1")

    @property
    def played(self) -> int:
        return self.script.start.played + len(self.script.rounds)

    @property
    def rounds(self) -> int:
        """How many rounds each game plays."""
        return 1 if self.one_round else ROUNDS - self.played


def write_simulation(simulation: Simulation) -> Json:
    """The request for the job `blacktop.simulate`: a script with more keys."""
    names = simulation.script.roster.names
    return write_script(simulation.script) | {
        "bots": [write_playbook(bot) if isinstance(bot, Playbook) else bot for bot in simulation.bots],
        "games": simulation.games,
        "seed": simulation.seed,
        "starts": simulation.starts and dict(zip(names, simulation.starts, strict=True)),
        "fixed": [dict(zip(names, map(write_order, orders), strict=True)) for orders in simulation.fixed],
        "one_round": simulation.one_round,
        "versus": simulation.versus and write_house_rules(simulation.versus),
    }


def read_simulation(value: object) -> Simulation:
    request, script, usual = fields.record(value, "a script"), read_script(value), Simulation()
    first, second = map(_read_bot, fields.sequence(request.get("bots", list(usual.bots)), "bots", 2))
    with at("starts"):
        starts = _read_starts(request["starts"], script.roster) if "starts" in request else None
    with at("fixed"):
        fixed = _read_fixed(request, script)
    return Simulation(
        script,
        (first, second),
        fields.count(request.get("games", usual.games), "games", least=1),
        fields.count(request.get("seed", usual.seed), "seed", least=-LARGEST),
        starts,
        fixed,
        fields.flag(request.get("one_round", False), "one_round"),
        read_house_rules(request["versus"]) if "versus" in request else None,
    )


def _read_bot(value: object) -> Strategy:
    return fields.one_of(value, "bot", BOTS) if isinstance(value, str) else read_playbook(value)


def _read_starts(value: object, roster: Roster) -> tuple[Location | None, ...]:
    starts: dict[int, Location | None] = {}
    for name, start in fields.mapping(value, "it").items():
        seat = roster.seat(name)
        if seat in starts:
            raise InputError(f"{shown(roster.names[seat])} is given twice")
        with at(roster.names[seat]):
            starts[seat] = read_order({"move": start}).move
    return tuple(map(starts.get, SEATS))


def _read_fixed(request: Json, script: Script) -> tuple[tuple[Order, ...], ...]:
    """Rounds as in a script, or the next round alone."""
    rounds = request.get("fixed", [])
    if not isinstance(rounds, dict | list):
        raise InputError("it must be one round's orders by name, or a list of rounds")
    position = {"played": script.start.played + len(script.rounds)}
    rounds = [rounds] if isinstance(rounds, dict) else rounds
    return read_script({"teams": request["teams"], "position": position, "rounds": rounds}).rounds
