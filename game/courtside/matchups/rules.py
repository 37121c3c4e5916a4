"""The referee of Match-Ups (M4 to M12).

A *play* is one pick by each *side*. A pick is a *slot* of that side's lineup, counted from 0.
Pairs are always (you, bot).
"""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from courtside.base.errors import IllegalError
from courtside.base.text import plural
from courtside.matchups.tokens import LINEUP_SIZE, Lineup, Strategy, Style, Token

SHOT_CLOCK = 7
BENCH_PLAYS = 4
WINNING_SCORE = 7
LOSING_SCORE = -11
MOST_PLAYS = 100


class Side(IntEnum):
    YOU = 0
    BOT = 1

    @property
    def other(self) -> "Side":
        return Side(1 - self)


class Cycle(StrEnum):
    """The house rule `cycle` (M6)."""

    STANDARD = "standard"
    REVERSED = "reversed"


class Result(StrEnum):
    """How the game ended, from your side."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"


_STANDARD_PREY = {Style.ALL_AROUND: Style.POWER, Style.POWER: Style.SKILL, Style.SKILL: Style.ALL_AROUND}


def beats(style: Style, other: Style, cycle: Cycle) -> bool:
    """M6."""
    if cycle is Cycle.REVERSED:
        style, other = other, style
    return _STANDARD_PREY[style] is other


@dataclass(frozen=True, slots=True)
class Clash:
    """What two tokens do to each other. `winner` is None in a draw; `change` is added to the scores."""

    tokens: tuple[Token, Token]
    winner: Side | None
    change: tuple[int, int]


def clash(yours: Token, bots: Token, cycle: Cycle) -> Clash:
    tokens = (yours, bots)
    if yours.style is not bots.style:
        winner = Side.YOU if beats(yours.style, bots.style, cycle) else Side.BOT
    elif yours.risk != bots.risk:
        winner = Side.YOU if yours.risk < bots.risk else Side.BOT  # M7
    else:
        return Clash(tokens, None, (0, 0))
    change = [0, 0]
    if tokens[winner].strategy is Strategy.OFFENSE:
        change[winner] = tokens[winner].risk  # M8
    else:
        change[winner.other] = -max(yours.risk, bots.risk)  # M9
    return Clash(tokens, winner, (change[0], change[1]))


@dataclass(frozen=True, slots=True)
class Game:
    """A position. `benches[side][slot]` is the number of plays that the token must still sit out."""

    lineups: tuple[Lineup, Lineup]
    cycle: Cycle = Cycle.STANDARD
    scores: tuple[int, int] = (0, 0)
    benches: tuple[tuple[int, ...], tuple[int, ...]] = ((0,) * LINEUP_SIZE, (0,) * LINEUP_SIZE)
    played: int = 0

    def available(self, side: Side) -> list[int]:
        return [slot for slot, wait in enumerate(self.benches[side]) if not wait]

    def choices(self, side: Side) -> list[int]:
        """The available slots that differ: of two free copies of one kind, only the first."""
        firsts = {self.lineups[side][slot]: slot for slot in reversed(self.available(side))}
        return sorted(firsts.values())

    def forced_on(self, side: Side) -> bool:
        """This side has only one kind of token free (M5)."""
        return self.benches[side].count(0) == 1 or len(self.choices(side)) == 1

    @property
    def forced(self) -> bool:
        """Neither side has anything to decide in the next play."""
        return self.forced_on(Side.YOU) and self.forced_on(Side.BOT)

    @property
    def result(self) -> Result | None:
        yours, bots = self.scores
        if yours >= WINNING_SCORE or bots <= LOSING_SCORE:  # M11
            return Result.WIN
        if bots >= WINNING_SCORE or yours <= LOSING_SCORE:
            return Result.LOSS
        return Result.TIE if self.played >= MOST_PLAYS else None  # M12

    def clash(self, yours: int, bots: int) -> Clash:
        return clash(self.lineups[Side.YOU][yours], self.lineups[Side.BOT][bots], self.cycle)


def play(game: Game, yours: int, bots: int) -> Game:
    """The position after you pick slot `yours` and the bot picks slot `bots`."""
    if game.result:
        raise IllegalError(f"the game is already over, after {plural(game.played, 'play')}")
    _check_pick(game, Side.YOU, yours)
    _check_pick(game, Side.BOT, bots)
    met = game.clash(yours, bots)

    def bench(side: Side, pick: int) -> tuple[int, ...]:  # M10
        waits = [wait and wait - 1 for wait in game.benches[side]]
        if met.winner is not None:
            waits[pick] = BENCH_PLAYS
        return tuple(waits)

    scores = (game.scores[0] + met.change[0], game.scores[1] + met.change[1])
    benches = (bench(Side.YOU, yours), bench(Side.BOT, bots))
    return Game(game.lineups, game.cycle, scores, benches, game.played + 1)


def _check_pick(game: Game, side: Side, slot: int) -> None:
    whose = "your" if side is Side.YOU else "the bot's"
    if not 0 <= slot < LINEUP_SIZE:
        raise IllegalError(f"{whose} slot {slot} does not exist; slots run from 0 to {LINEUP_SIZE - 1}")
    if wait := game.benches[side][slot]:
        code = game.lineups[side][slot].code
        raise IllegalError(f"{whose} slot {slot} ({code}) is benched for {plural(wait, 'more play')} (M10)")


def forced_run(game: Game) -> tuple[list[tuple[int, int]], Game]:
    """The forced plays from here to the next choice or the end, and the position that they lead to."""
    plays = []
    while not game.result and game.forced:
        picks = (game.available(Side.YOU)[0], game.available(Side.BOT)[0])
        plays.append(picks)
        game = play(game, *picks)
    return plays, game


def deadlocked(game: Game) -> bool:
    """Every later play is forced and none decides the game, so the tie may be declared now (M12)."""
    return forced_run(game)[1].result is Result.TIE
