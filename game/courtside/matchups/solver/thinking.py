"""The strongest bot's view of a position: its value, and the best mix for each side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import perf_counter

from courtside.base.errors import InputError
from courtside.base.fields import Json, shown
from courtside.matchups.bots import WORTH
from courtside.matchups.rules import LINEUP_SIZE, HouseRules, Lineup, Position, Side, play
from courtside.matchups.solver import matrix
from courtside.matchups.solver.search import Search

MOST_POSITIONS = 200_000
"""The search stops when its table holds this many, which bounds its memory."""

_BATCH = 800
"""New outcomes between two looks at the clock: about 10 ms, and less when time is short."""

_SLIP = 1e-5
"""The chance of a random pick that each mix allows for, to punish it. It is also the most that this costs."""


@dataclass(frozen=True, slots=True)
class View:
    """Values are your expected result: 1 for a win, 0.5 for a tie. A finished game has mixes of zeros."""

    value: float
    mixes: tuple[list[float], list[float]]
    """Each side's chance of picking each slot."""
    results: dict[tuple[int, int], float]
    """The value after each pair of available slots."""
    exact: bool
    """Every result is proved, with no guess beneath it."""

    def values(self, bots_mix: Sequence[float] | None = None) -> list[float | None]:
        """The value of each of your slots against a mix, by default the bot's best. None if it is benched."""
        mix = self.mixes[Side.BOT] if bots_mix is None else bots_mix
        values: list[float | None] = [None] * LINEUP_SIZE
        for (yours, bots), result in self.results.items():
            values[yours] = min(1.0, (values[yours] or 0.0) + mix[bots] * result)
        return values

    def answer(self) -> Json:
        """What `matchups solve --json` prints."""
        you, bot = self.mixes
        return {"value": self.value, "you": you, "bot": bot, "values": self.values(), "exact": self.exact}


class Solver:
    """Thinks about any position of one game, and remembers what it found for the next."""

    def __init__(self, lineups: tuple[Lineup, Lineup], house: HouseRules) -> None:
        self._search = Search(lineups, house)
        self.verdicts: dict[Position, View] = {}
        """The views that a player has been shown as final."""

    def prepare(self) -> None:
        """Do at once what `think` would do before its first search, so that its pauses count searching alone."""
        for _ in self._search.prepare():
            pass

    def verdict(self, game: Position) -> View:
        """The answer so far, which then stands, so that more thought cannot set the hint against the coach."""
        if game not in self.verdicts:
            self.verdicts[game] = self.view(game)
        return self.verdicts[game]

    def think(self, game: Position, seconds: float = float("inf")) -> Iterator[None]:
        """Search until time is up or no more can be learnt, pausing every few milliseconds."""
        deadline = perf_counter() + seconds
        if game.result or seconds <= 0:
            return
        batch = round(min(_BATCH, 25 + seconds * 10 * _BATCH))
        for _ in self._work(self._search.packed.key(game), batch):
            if perf_counter() >= deadline:
                return
            yield

    def _work(self, key: int, batch: int) -> Iterator[None]:
        search = self._search
        yield from search.prepare()
        if len(search) > MOST_POSITIONS // 2:
            yield from search.keep_only(key, 2 * batch)
        for _ in search.deepen(key, batch):
            if len(search) >= MOST_POSITIONS:
                return
            yield

    def view(self, game: Position) -> View:
        """The best answer so far."""
        if game.result:
            return View(WORTH[game.result], ([0.0] * LINEUP_SIZE, [0.0] * LINEUP_SIZE), {}, exact=True)
        packed = self._search.packed
        results, exact = self._search.results(packed.key(game))
        yours, bots = (
            {slot: packed.free(game, side).index(game.lineups[side][slot]) for slot in game.available(side)}
            for side in Side
        )
        # Where even a slip changes nothing under best play, a better score still invites a later one.
        hopes = [row.copy() for row in results]
        for your_slot, row in yours.items():
            for bots_slot, column in bots.items():
                after = play(game, your_slot, bots_slot)
                looks = WORTH[after.result] if after.result else self._search.guess.chance(after.scores)
                hopes[row][column] = 0.95 * results[row][column] + 0.05 * looks
        mixes = (
            _punishing(results, hopes, yours, list(bots.values())),
            _punishing(_for_bot(results), _for_bot(hopes), bots, list(yours.values())),
        )
        by_slot = {(i, j): results[row][column] for i, row in yours.items() for j, column in bots.items()}
        return View(matrix.solve(results)[0], mixes, by_slot, exact)


def solve(game: Position, seconds: float) -> View:
    """Think about a position from cold, for at most about this long."""
    deadline = perf_counter() + seconds
    solver = Solver(game.lineups, game.house)
    # The margin is for the last batch, the answer, and freeing the table.
    for _ in solver.think(game, 0.96 * (deadline - perf_counter()) - 0.005):
        pass
    return solver.view(game)


def read_seconds(value: object, what: str = "seconds") -> float:
    """A time to think, from a number or its text."""
    try:
        seconds = float(str(value))
    except ValueError:
        seconds = -1
    if not 0 <= seconds < float("inf"):
        raise InputError(f"{what} must be a number, 0 or more, such as 2 or 0.5, not {shown(value)}")
    return seconds


def _for_bot(results: matrix.Matrix) -> matrix.Matrix:
    return [[1 - cell for cell in column] for column in zip(*results, strict=True)]


def _punishing(
    results: matrix.Matrix, hopes: matrix.Matrix, rows: dict[int, int], replies: list[int]
) -> list[float]:
    """Of the best mixes, the one that does best against a random reply. `rows` gives each slot's row."""
    bonuses = [_SLIP * sum(row[column] for column in replies) / len(replies) for row in hopes]
    mix = matrix.solve([[cell + bonus for cell in row] for row, bonus in zip(results, bonuses, strict=True)])[
        1
    ]
    copies = list(rows.values())
    return [
        mix[rows[slot]] / copies.count(rows[slot]) if slot in rows else 0.0 for slot in range(LINEUP_SIZE)
    ]
