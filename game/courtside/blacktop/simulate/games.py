"""Playing a position many times over with bots: what to play, the games, and their tally.

Each game is a function of the simulation and its own index, and all counts are whole numbers, so the parts of a
run add up alike in any order.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from operator import add, mul
from typing import NamedTuple

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import LARGEST, Json, shown
from courtside.base.text import plural
from courtside.blacktop.bots import BOTS, Strategy, bot_for
from courtside.blacktop.bots.dice import team_keys
from courtside.blacktop.bots.huddle import ALL_FREE, Huddle, Pin, huddle_of, huddles_on, pins_of
from courtside.blacktop.formats import read_order, write_order
from courtside.blacktop.playbook import Playbook, read_playbook, write_playbook
from courtside.blacktop.rules.awards import CLEAR_MARGIN, Awards, decide
from courtside.blacktop.rules.engine import FIRST_SPOT, SPOTS, Floor, Play, order_of
from courtside.blacktop.rules.house_rules import HouseRules, read_house_rules, write_house_rules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import (
    DEFAULT_START,
    RING,
    ROUNDS,
    SEATS,
    TEAM_SIZE,
    Location,
    Roster,
    State,
    Team,
    clockwise_from,
)
from courtside.blacktop.scoresheet import NO_ORDERS, Scoresheet

NEW_MATCH = Scoresheet("", Roster(("A1", "A2", "A3", "A4", "B1", "B2", "B3", "B4")), HouseRules(), State())
BOTS_PICK = (None,) * len(SEATS)
"""For `Simulation.starts`: a pre-game round in which nobody's start is fixed."""


@dataclass(frozen=True, slots=True)
class Simulation:
    """Games that go on from the end of `sheet`. The bots remember what their seats were told in it.

    `starts` plays the pre-game round first, with a location or None (the bot's pick) for each seat.
    `fixed` has eight orders for each of the next rounds; the bots fill in whatever they leave out.
    `versus` is a second set of house rules to play the same seeds under.
    """

    sheet: Scoresheet = NEW_MATCH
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
        return self.sheet.played

    @property
    def rounds(self) -> int:
        """How many rounds each game plays."""
        return 1 if self.one_round else ROUNDS - self.played


def write_simulation(simulation: Simulation) -> Json:
    """The request for the job `blacktop.simulate`: a script with more keys."""
    names = simulation.sheet.roster.names
    return simulation.sheet.to_json() | {
        "bots": list(map(write_strategy, simulation.bots)),
        "games": simulation.games,
        "seed": simulation.seed,
        "starts": simulation.starts and dict(zip(names, simulation.starts, strict=True)),
        "fixed": [dict(zip(names, map(write_order, orders), strict=True)) for orders in simulation.fixed],
        "one_round": simulation.one_round,
        "versus": simulation.versus and write_house_rules(simulation.versus),
    }


def read_simulation(value: object) -> Simulation:
    request, sheet, usual = fields.record(value, "a script"), Scoresheet.from_json(value), Simulation()
    first, second = map(read_strategy, fields.sequence(request.get("bots", list(usual.bots)), "bots", 2))
    with at("starts"):
        starts = _read_starts(request["starts"], sheet.roster) if "starts" in request else None
    with at("fixed"):
        fixed = _read_fixed(request, sheet)
    return Simulation(
        sheet,
        (first, second),
        fields.count(request.get("games", usual.games), "games", least=1),
        fields.count(request.get("seed", usual.seed), "seed", least=-LARGEST),
        starts,
        fixed,
        fields.flag(request.get("one_round", False), "one_round"),
        read_house_rules(request["versus"]) if "versus" in request else None,
    )


def write_strategy(bot: Strategy) -> Json | str:
    return write_playbook(bot) if isinstance(bot, Playbook) else bot


def read_strategy(value: object) -> Strategy:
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


def _read_fixed(request: Json, sheet: Scoresheet) -> tuple[tuple[Order, ...], ...]:
    """Rounds as in a script, or the next round alone."""
    rounds = request.get("fixed", [])
    if not isinstance(rounds, dict | list):
        raise InputError("it must be one round's orders by name, or a list of rounds")
    position = {"played": sheet.played}
    rounds = [rounds] if isinstance(rounds, dict) else rounds
    return Scoresheet.from_json({"teams": request["teams"], "position": position, "rounds": rounds}).orders


def under(sheet: Scoresheet, rules: HouseRules) -> Scoresheet:
    """The match as if these had been its house rules all along, unless they are those in force."""
    return sheet if rules == sheet.rules else replace(sheet, opening_rules=rules, rule_changes=())


class Playout(NamedTuple):
    """`stood` has the eight spots of each round in turn, and `scored_at` the points made in each spot."""

    end: Floor
    stood: list[int]
    rounds: list[list[Play]]
    scored_at: list[int]


class Series:
    """The games of a simulation, under one set of house rules."""

    def __init__(self, simulation: Simulation, rules: HouseRules) -> None:
        self._simulation = simulation
        self._sheet = sheet = under(simulation.sheet, rules)
        self._floor = Floor(sheet.state)
        self._bots = [bot_for(bot, rules.clockwise) for bot in simulation.bots]
        self._pasts = [list(map(huddle_of, zip(*sheet.team_views(team), strict=True))) for team in Team]
        starts = (
            start or (DEFAULT_START if seat in sheet.idle else None)
            for seat, start in enumerate(simulation.starts or ())
        )
        self._starts = [RING.index(start) if start else None for start in starts]

    def play(self, index: int) -> Playout:
        fixed = self._simulation.fixed
        a_bot, b_bot = self._bots
        a_key, b_key = team_keys(self._simulation.seed, index)
        a_history, b_history = map(list, self._pasts)
        floor = self._floor.copy()
        if starts := self._starts:
            floor.locations = a_bot.starts(a_key, starts[:TEAM_SIZE]) + b_bot.starts(
                b_key, starts[TEAM_SIZE:]
            )
        stood: list[int] = []
        rounds, scored_at = [], [0] * SPOTS
        a_plays, b_plays = a_history.pop().did, b_history.pop().did
        for number in range(self._simulation.rounds):
            a_now, b_now = huddles_on(floor, a_plays, b_plays)
            a_history.append(a_now)
            b_history.append(b_now)
            a_pins = b_pins = ALL_FREE
            if number < len(fixed) or self._sheet.idle:
                a_pins, b_pins = self._pins(Team.A, a_now, number), self._pins(Team.B, b_now, number)
            a_plays, b_plays = a_bot.plays(a_history, a_key, a_pins), b_bot.plays(b_history, b_key, b_pins)
            plays = a_plays + b_plays
            rounds.append(plays)
            stood += floor.play(plays, scored_at)
        return Playout(floor, stood, rounds, scored_at)

    def _pins(self, team: Team, now: Huddle, number: int) -> list[Pin]:
        """A seat whose purchase is fixed for a later round keeps its garnets until then."""
        orders, *later = self._simulation.fixed[number:] or (NO_ORDERS,)
        clockwise, given = self._sheet.rules.clockwise, [orders[seat] for seat in team.seats]
        for member, seat in enumerate(team.seats):
            if seat in self._sheet.idle:
                order, onward = given[member], clockwise_from(RING[now.locations[member]], clockwise)
                given[member] = Order(order.action or Action.SWIPE, order.move or onward, order.buy)
        pins = pins_of(now, given, clockwise)
        return [
            pin._replace(buy=pin.buy or 0) if any(ahead[seat].buy for ahead in later) else pin
            for seat, pin in zip(team.seats, pins, strict=True)
        ]

    def sheet(self, index: int) -> Scoresheet:
        game, sheet = self.play(index), self._sheet
        start = sheet.start
        if self._starts:
            placed = zip(start.players, (RING[spot % len(RING)] for spot in game.stood), strict=False)
            start = replace(start, players=tuple(replace(who, location=at) for who, at in placed))
        rounds = tuple(tuple(map(order_of, plays)) for plays in game.rounds)
        return replace(sheet, start=start, orders=sheet.orders + rounds)


def sample_game(simulation: Simulation, index: int, versus: bool = False) -> Scoresheet:
    """Game `index`, from 0, with the rounds that led up to it; with `versus`, under the second rules."""
    rules = simulation.versus if versus and simulation.versus else simulation.sheet.rules
    return Series(simulation, rules).sheet(index)


def filled(playbook: Playbook, seed: int) -> Playbook:
    """With what is left out taken from one match that `strong` plays round the rest."""
    drawn = zip(*(route.drawn() for route in playbook.seats), strict=True)
    fixed = tuple(orders + (Order(),) * TEAM_SIZE for orders in drawn)
    starts = tuple(route.start for route in playbook.seats) + (None,) * TEAM_SIZE
    played = sample_game(Simulation(seed=seed, starts=starts, fixed=fixed), 0).orders
    routes = (route.completed(orders[seat] for orders in played) for seat, route in enumerate(playbook.seats))
    return replace(playbook, seats=tuple(routes))


WHOLE = 840
"""One elimination, in parts that up to eight candidates can share evenly."""

# A game's measures are one row: each seat's points, then three heat maps with a cell for each spot,
# then each seat's Tokens and share of the elimination.
POINTS = 0
HEAT = {"presence": len(SEATS), "points": len(SEATS) + SPOTS, "ending": len(SEATS) + 2 * SPOTS}
TOKENS = len(SEATS) + 3 * SPOTS
ELIMINATION = TOKENS + len(SEATS)
_MEASURES = ELIMINATION + len(SEATS)
_BATCH = 250


@dataclass(slots=True)
class Tally:
    """Games under one set of house rules.

    `margins` counts team A's leads. `samples` holds the best game of each kind as (rank, index), the
    lower the better.
    """

    margins: Counter[int] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)
    earners: Counter[int] = field(default_factory=Counter)
    candidates: Counter[int] = field(default_factory=Counter)
    sums: list[int] = field(default_factory=lambda: [0] * _MEASURES)
    squares: list[int] = field(default_factory=lambda: [0] * _MEASURES)
    samples: dict[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return self.margins.total()

    def absorb(self, other: "Tally") -> None:
        self.margins.update(other.margins)
        self.events.update(other.events)
        self.earners.update(other.earners)
        self.candidates.update(other.candidates)
        self.sums = list(map(add, self.sums, other.sums))
        self.squares = list(map(add, self.squares, other.squares))
        for kind, (rank, index) in other.samples.items():
            self._offer(kind, index, rank)

    def note(self, event: str, index: int) -> None:
        self.events[event] += 1
        self._offer(event, index)

    def count(self, index: int, game: Playout, awards: Awards | None) -> list[int]:
        """Count a game, and give its row of measures, for `measure` to take in with others."""
        points = game.end.points
        margin = sum(points[:TEAM_SIZE]) - sum(points[TEAM_SIZE:])
        self.margins[margin] += 1
        self._offer("a" if margin > 0 else "b" if margin else "level", index, -abs(margin))
        if 0 < abs(margin) < CLEAR_MARGIN:
            self.note("narrow", index)
        row = points + _heat(game.stood) + game.scored_at + _heat(map(add, game.end.locations, FIRST_SPOT))
        row += [0] * (_MEASURES - TOKENS)
        if awards:
            for award in awards.earned:
                self.earners[award.seat] += 1
                row[TOKENS + award.seat] = award.tokens
            for seat in awards.candidates:
                self.candidates[seat] += 1
                row[ELIMINATION + seat] = WHOLE // len(awards.candidates)
            if len(awards.candidates) > 1:
                self.note("vote" if awards.voters else "host_pick", index)
            if not awards.earned:
                self.note("no_tokens", index)
        return row

    def measure(self, rows: Sequence[Sequence[int]]) -> None:
        """Adding up many rows by columns is several times as fast as one row at a time."""
        for place, column in enumerate(zip(*rows, strict=True)):
            self.sums[place] += sum(column)
            self.squares[place] += sum(map(mul, column, column))

    def _offer(self, kind: str, index: int, rank: int = 0) -> None:
        if kind not in self.samples or (rank, index) < self.samples[kind]:
            self.samples[kind] = rank, index


def _heat(spots: Iterable[int]) -> list[int]:
    cells = [0] * SPOTS
    for spot in spots:
        cells[spot] += 1
    return cells


@dataclass(slots=True)
class Results:
    """A tally under the sheet's house rules and one under `versus`, whose events include the changes."""

    own: Tally = field(default_factory=Tally)
    versus: Tally = field(default_factory=Tally)

    def absorb(self, other: "Results") -> None:
        self.own.absorb(other.own)
        self.versus.absorb(other.versus)


def play_games(simulation: Simulation, indices: range) -> Results:
    rules, versus, results = simulation.sheet.rules, simulation.versus, Results()
    series = Series(simulation, rules)
    # Of the house rules only `clockwise` can change the play; the rest change just the awards.
    replayed = Series(simulation, versus) if versus and versus.clockwise is not rules.clockwise else None
    finished = simulation.played + simulation.rounds == ROUNDS
    for first in range(0, len(indices), _BATCH):
        rows, versus_rows = [], []
        for index in indices[first : first + _BATCH]:
            game = series.play(index)
            awards = decide(game.end.points, rules, simulation.sheet.quit) if finished else None
            rows.append(results.own.count(index, game, awards))
            if versus:
                other = replayed.play(index) if replayed else game
                other_awards = decide(other.end.points, versus, simulation.sheet.quit) if finished else None
                versus_rows.append(results.versus.count(index, other, other_awards))
                if other.end.points != game.end.points:
                    results.versus.note("points_change", index)
                if awards and other_awards and awards.tokens != other_awards.tokens:
                    results.versus.note("tokens_change", index)
                if awards and other_awards and awards.candidates != other_awards.candidates:
                    results.versus.note("candidates_change", index)
        results.own.measure(rows)
        results.versus.measure(versus_rows)
    return results
