"""Counting games. All counts are whole numbers, so the parts of a run add up alike in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import add, mul

from courtside.blacktop.rules.awards import CLEAR_MARGIN, Awards, decide
from courtside.blacktop.rules.engine import FIRST_SPOT, SPOTS
from courtside.blacktop.rules.state import ROUNDS, SEATS, TEAM_SIZE
from courtside.blacktop.simulate.games import Game, Series
from courtside.blacktop.simulate.setup import Simulation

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

    def count(self, index: int, game: Game, awards: Awards | None) -> list[int]:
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
    """A tally under the script's house rules and one under `versus`, whose events include the changes."""

    own: Tally = field(default_factory=Tally)
    versus: Tally = field(default_factory=Tally)

    def absorb(self, other: "Results") -> None:
        self.own.absorb(other.own)
        self.versus.absorb(other.versus)


def play_games(simulation: Simulation, indices: range) -> Results:
    rules, versus, results = simulation.script.rules, simulation.versus, Results()
    series = Series(simulation, rules)
    # Of the house rules only `clockwise` can change the play; the rest change just the awards.
    replayed = Series(simulation, versus) if versus and versus.clockwise is not rules.clockwise else None
    finished = simulation.played + simulation.rounds == ROUNDS
    for first in range(0, len(indices), _BATCH):
        rows, versus_rows = [], []
        for index in indices[first : first + _BATCH]:
            game = series.play(index)
            awards = decide(game.end.points, rules) if finished else None
            rows.append(results.own.count(index, game, awards))
            if versus:
                other = replayed.play(index) if replayed else game
                other_awards = decide(other.end.points, versus) if finished else None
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
