"""Tokens, lineups and the referee of Match-Ups (M1 to M12).

A *play* is one pick by each *side*. A pick is a *slot* of that side's lineup, counted from 0.
Pairs are always (you, bot).
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import shown, string
from courtside.base.text import plural

LINEUP_SIZE = 5
MOST_DEFENSE = 3
RISKS = {1: "Small Victory", 2: "Big Play", 3: "All-In"}
SHOT_CLOCK = 7
BENCH_PLAYS = 4
STREETBALL_BENCH = 3
WINNING_SCORE = 7
LOSING_SCORE = -11
MOST_PLAYS = 100


class Strategy(StrEnum):
    OFFENSE = "Offense"
    DEFENSE = "Defense"


class Style(StrEnum):
    POWER = "Power"
    ALL_AROUND = "All-Around"
    SKILL = "Skill"


@dataclass(frozen=True, slots=True)
class Token:
    strategy: Strategy
    style: Style
    risk: int

    @property
    def code(self) -> str:
        return f"{self.strategy[0]}{self.style[0]}{self.risk}"

    @property
    def name(self) -> str:
        return f"{self.strategy} {self.style} {self.risk}"

    def to_json(self) -> str:
        return self.code

    @classmethod
    def from_json(cls, value: object) -> "Token":
        return parse_token(string(value, "a token"))


Lineup = tuple[Token, ...]

KINDS = tuple(Token(strategy, style, risk) for strategy in Strategy for style in Style for risk in RISKS)
_BY_CODE = {token.code: token for token in KINDS}


def parse_token(code: str) -> Token:
    token = _BY_CODE.get(code.strip().upper())
    if token is None:
        raise InputError(f"unknown token {shown(code)}; a code is O or D, then P, A or S, then 1, 2 or 3")
    return token


def parse_tokens(codes: str) -> tuple[Token, ...]:
    return tuple(parse_token(code) for code in re.split(r"[\s,;]+", codes) if code)


def parse_lineup(codes: str) -> Lineup:
    """A legal lineup from text such as `OP3,OA2,OS1,DP2,DA1`."""
    lineup = parse_tokens(codes)
    if fault := lineup_fault(lineup):
        raise IllegalError(fault)
    return lineup


def codes(tokens: Iterable[Token]) -> str:
    return ",".join(token.code for token in tokens)


def defense_count(tokens: Iterable[Token]) -> int:
    return sum(token.strategy is Strategy.DEFENSE for token in tokens)


def lineup_fault(tokens: Sequence[Token]) -> str | None:
    """Why these tokens are not a legal lineup (M3), or None if they are."""
    if (defense := defense_count(tokens)) > MOST_DEFENSE:
        return f"a lineup may hold at most {MOST_DEFENSE} Defense tokens, and this one has {defense} (M3)"
    if len(tokens) != LINEUP_SIZE:
        return f"a lineup needs {LINEUP_SIZE} tokens, and this one has {plural(len(tokens), 'token')} (M3)"
    return None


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


class HouseRules(NamedTuple):
    """The defaults are the published rules."""

    cycle: Cycle = Cycle.STANDARD
    bench: int = BENCH_PLAYS
    """The plays that a played token sits out (M10)."""

    @property
    def streetball(self) -> bool:
        return self.bench == STREETBALL_BENCH


PUBLISHED = HouseRules()
STREETBALL = HouseRules(bench=STREETBALL_BENCH)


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
class Position:
    """Where a game stands. `benches[side][slot]` is the number of plays that the token must still sit out."""

    lineups: tuple[Lineup, Lineup]
    house: HouseRules = PUBLISHED
    scores: tuple[int, int] = (0, 0)
    benches: tuple[tuple[int, ...], tuple[int, ...]] = ((0,) * LINEUP_SIZE, (0,) * LINEUP_SIZE)
    played: int = 0

    @property
    def cycle(self) -> Cycle:
        return self.house.cycle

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
        return clash(self.lineups[Side.YOU][yours], self.lineups[Side.BOT][bots], self.house.cycle)


def play(game: Position, yours: int, bots: int) -> Position:
    """The position after you pick slot `yours` and the bot picks slot `bots`."""
    if game.result:
        raise IllegalError(f"the game is already over, after {plural(game.played, 'play')}")
    _check_pick(game, Side.YOU, yours)
    _check_pick(game, Side.BOT, bots)
    met = game.clash(yours, bots)

    def bench(side: Side, pick: int) -> tuple[int, ...]:  # M10
        waits = [wait and wait - 1 for wait in game.benches[side]]
        if met.winner is not None:
            waits[pick] = game.house.bench
        return tuple(waits)

    scores = (game.scores[0] + met.change[0], game.scores[1] + met.change[1])
    benches = (bench(Side.YOU, yours), bench(Side.BOT, bots))
    return Position(game.lineups, game.house, scores, benches, game.played + 1)


def _check_pick(game: Position, side: Side, slot: int) -> None:
    whose = "your" if side is Side.YOU else "the bot's"
    if not 0 <= slot < LINEUP_SIZE:
        raise IllegalError(f"{whose} slot {slot} does not exist; slots run from 0 to {LINEUP_SIZE - 1}")
    if wait := game.benches[side][slot]:
        code = game.lineups[side][slot].code
        raise IllegalError(f"{whose} slot {slot} ({code}) is benched for {plural(wait, 'more play')} (M10)")


def forced_run(game: Position) -> tuple[list[tuple[int, int]], Position]:
    """The forced plays from here to the next choice or the end, and the position that they lead to."""
    plays = []
    while not game.result and game.forced:
        picks = (game.available(Side.YOU)[0], game.available(Side.BOT)[0])
        plays.append(picks)
        game = play(game, *picks)
    return plays, game


def deadlocked(game: Position) -> bool:
    """Every later play is forced and none decides the game, so the tie may be declared now (M12)."""
    return forced_run(game)[1].result is Result.TIE
