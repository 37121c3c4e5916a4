"""Match-Ups between two people who need not trust each other (M14). Each keeps a `Duel`, told from their own side.

A *move* is a lineup, or a pick that is not forced. A side first *fixes* its move, and tells only a *seal*: a salted
hash. It *opens* the move once the other side's is fixed too, so whoever is second opens at once. A `Letter` is all that
a side has to tell, and takes the place of its earlier ones.
"""

import os
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import Annotated, NamedTuple

from courtside.base import codec
from courtside.base.errors import IllegalError, InputError
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Pick
from courtside.matchups.rules import (
    MOST_PLAYS,
    PUBLISHED,
    SHOT_CLOCK,
    HouseRules,
    Lineup,
    Position,
    Result,
    Side,
    codes,
    forced_run,
    lineup_fault,
    parse_lineup,
    play,
)
from courtside.matchups.script import Picks

CLAIM_SECONDS = 30
LINEUPS = -1
"""Where a play's number is wanted, the step before the first."""
_LONGEST_MOVE = 64


class Cut(StrEnum):
    """Why a game ended before its plays decided it."""

    RESIGNED = "resigned"
    CLAIMED = "claimed"
    MISMATCH = "mismatch"
    ILLEGAL = "illegal"
    FALSE_CLAIM = "false-claim"


class Forfeit(NamedTuple):
    loser: Side
    why: Cut


def _short(text: str) -> str:
    if len(text) > _LONGEST_MOVE or not text.isascii():
        raise InputError("that is no part of a game")
    return text


def _few(moves: tuple[str, ...]) -> tuple[str, ...]:
    if len(moves) > 1 + MOST_PLAYS:
        raise InputError("no game has so many moves")
    return moves


_Text = Annotated[str, _short]


class Word(NamedTuple):
    """What a side has told of one game."""

    moves: Annotated[tuple[_Text, ...], _few] = ()
    """The moves that it has opened."""
    salt: _Text = ""
    """The salt of the last opened move that had a seal. The other side must already have checked any earlier one."""
    seal: _Text = ""
    """The seal of its next move, while that is fixed but not yet open."""
    cut: Cut | None = None


def _two_games(words: dict[str, Word]) -> dict[str, Word]:
    if len(words) > 2:
        raise InputError("a letter tells of two games at most")
    return words


Letter = Annotated[dict[_Text, Word], _two_games]
"""By the game's number. The game before a rematch stays in it, as its last move may not have arrived."""


class Move(NamedTuple):
    text: str
    salt: str
    """Empty if it was opened at once."""
    at: float


class Turn(NamedTuple):
    """Your shot clock and unlocked pick, which a reload must find as they were."""

    play: Annotated[int, codec.Between(LINEUPS, MOST_PLAYS)] = LINEUPS
    pick: int | None = None
    buzzer: float | None = None


class Course(NamedTuple):
    """How far the open moves lead. There is no `contest` until both lineups are open."""

    contest: Contest | None
    used: tuple[int, int]
    """How many of each side's moves it took."""
    known: tuple[int, ...] = ()
    """For each of their picks, how many of your moves they had to have seen first."""
    illegal: bool = False
    """Whether the other side's next move breaks the rules."""


def seal_of(game: str, player: int, number: int, text: str, salt: str) -> str:
    """`number` counts that player's moves, and so names the play."""
    return sha256(codec.dumps([game, player, number, text, salt]).encode()).hexdigest()


def _read_pick(text: str, game: Position, side: Side) -> Pick | None:
    legal = re.fullmatch("[0-9]!?", text) and int(text[0]) in game.available(side)
    return Pick(int(text[0]), violation=text.endswith("!")) if legal else None


def _course(moves: tuple[tuple[str, ...], tuple[str, ...]], house: HouseRules) -> Course:
    try:
        lineups = [parse_lineup(told[0]) for told in moves if told]
    except InputError:
        return Course(None, (0, 0), illegal=True)
    if len(lineups) < len(Side):
        return Course(None, (0, 0))
    start = game = Position((lineups[0], lineups[1]), house)
    plays: list[Picks] = []
    late: tuple[list[int], list[int]] = [], []
    used, known, illegal = [1, 1], [], False
    while True:
        run, after = forced_run(game)
        if after.result is Result.TIE:  # It is declared at once, as against the bot (M12).
            break
        plays, game = plays + run, after
        if game.result:
            break
        choosing = [side for side in Side if not game.forced_on(side)]
        picks = {side: Pick(game.available(side)[0]) for side in Side if side not in choosing}
        for side in choosing:
            if side is Side.BOT:
                known.append(used[Side.YOU])
            for text in moves[side][used[side] :][:1]:
                if pick := _read_pick(text, game, side):
                    picks[side] = pick
                else:
                    illegal = True
        if len(picks) < len(Side):
            break
        for side in choosing:
            used[side] += 1
            late[side].extend([len(plays)] * picks[side].violation)
        plays.append((picks[Side.YOU].slot, picks[Side.BOT].slot))
        game = play(game, *plays[-1])
    contest = Contest(
        start, Level.LEGEND, plays=tuple(plays), violations=tuple(late[0]), rival_violations=tuple(late[1])
    )
    return Course(contest.settled(), (used[0], used[1]), tuple(known), illegal)


@dataclass(frozen=True)
class DuelGame:
    """One game of a duel. `player` is 0 on one side and 1 on the other, and the rest of its name is the same."""

    room: str
    player: int
    house: HouseRules = PUBLISHED
    number: int = 1
    yours: tuple[Move, ...] = ()
    opened: int = 0
    theirs: Word = field(default_factory=Word)
    forfeit: Forfeit | None = None
    turn: Turn = field(default_factory=Turn)

    @cached_property
    def _course(self) -> Course:
        return _course((self._open_moves, self.theirs.moves), self.house)

    @property
    def _open_moves(self) -> tuple[str, ...]:
        return tuple(move.text for move in self.yours[: self.opened])

    @property
    def cut_short(self) -> Forfeit | None:
        """A last move that crossed with a claim or a resignation still counts, so that both sides agree."""
        contest = self._course.contest
        return None if contest and contest.result else self.forfeit

    @property
    def result(self) -> Result | None:
        if cut := self.cut_short:
            return Result.LOSS if cut.loser is Side.YOU else Result.WIN
        return self._course.contest.result if self._course.contest else None

    @cached_property
    def contest(self) -> Contest | None:
        contest = self._course.contest
        return replace(contest, result=self.result) if contest and self.cut_short else contest

    @property
    def play(self) -> int:
        return len(self.contest.plays) if self.contest else LINEUPS

    def has_moved(self, side: Side) -> bool:
        """Whether this side has fixed its move for the next play, or has none to make."""
        contest, used, *_ = self._course
        fixed = len(self.yours) if side is Side.YOU else len(self.theirs.moves) + bool(self.theirs.seal)
        return fixed > used[side] or (contest is not None and contest.game.forced_on(side))

    @property
    def present(self) -> Turn:
        return self.turn if self.turn.play == self.play else Turn(self.play)

    def _seal(self, player: int, number: int, text: str, salt: str) -> str:
        return seal_of(codec.dumps([self.room, self.number, *self.house]), player, number, text, salt)

    @cached_property
    def word(self) -> Word:
        salts = [move.salt for move in self.yours[: self.opened] if move.salt]
        seals = [self._seal(self.player, self.opened, *move[:2]) for move in self.yours[self.opened :]]
        ours = Forfeit(Side.YOU, Cut.RESIGNED), Forfeit(Side.BOT, Cut.CLAIMED)
        cut = self.forfeit.why if self.forfeit and self.forfeit in ours else None
        return Word(self._open_moves, "".join(salts[-1:]), "".join(seals), cut)

    def with_lineup(self, lineup: Lineup, now: float) -> "DuelGame":
        if fault := lineup_fault(lineup):
            raise IllegalError(fault)
        return self._fixed(LINEUPS, codes(lineup), now)

    def with_pick(self, number: int, pick: Pick, now: float) -> "DuelGame":
        """Nothing changes unless play `number` is the next, and still needs your pick."""
        text = f"{pick.slot}{'!' * pick.violation}"
        if self.contest and number == self.play and not _read_pick(text, self.contest.game, Side.YOU):
            raise IllegalError("that card is not free (M10)")
        return self._fixed(number, text, now)

    def _fixed(self, number: int, text: str, now: float) -> "DuelGame":
        if self.result or number != self.play or self.has_moved(Side.YOU):
            return self
        salt = "" if self.has_moved(Side.BOT) else os.urandom(16).hex()
        return replace(self, yours=(*self.yours, Move(text, salt, now)))._followed_up()

    def _followed_up(self) -> "DuelGame":
        if self._course.illegal:
            return self._forfeited(Side.BOT, Cut.ILLEGAL)
        if self.opened < len(self.yours) and self.has_moved(Side.BOT) and not self.result:
            return replace(self, opened=len(self.yours))._followed_up()
        return self

    def _forfeited(self, loser: Side, why: Cut) -> "DuelGame":
        return self if self.result else replace(self, forfeit=Forfeit(loser, why))

    def hearing(self, word: Word, now: float) -> "DuelGame":
        """Words may come twice or out of order. What has been heard is only ever added to."""
        held, game = self.theirs, self
        count = len(held.moves)
        if held.moves[: len(word.moves)] != word.moves[:count]:
            return self._forfeited(Side.BOT, Cut.MISMATCH)
        if (len(word.moves), bool(word.seal)) > (count, bool(held.seal)):
            if held.seal and held.seal != self._seal(1 - self.player, count, word.moves[count], word.salt):
                return self._forfeited(Side.BOT, Cut.MISMATCH)
            game = replace(self, theirs=word._replace(cut=None))
        if word.cut is Cut.RESIGNED:
            game = game._forfeited(Side.BOT, Cut.RESIGNED)
        elif word.cut is Cut.CLAIMED and game._could_be_overdue(now):
            game = game._forfeited(Side.YOU, Cut.CLAIMED)
        elif word.cut:
            game = game._forfeited(Side.BOT, Cut.FALSE_CLAIM)
        return game._followed_up()

    def _could_be_overdue(self, now: float) -> bool:
        """Whether their claim could be true: their wait cannot have begun before the last move that they answered."""
        if not self.yours or not (self.theirs.moves or self.theirs.seal):
            return False
        picks = len(self.theirs.moves) + bool(self.theirs.seal) - 1
        answered = max(self._course.known[:picks], default=1)
        return not 0 <= now - self.yours[answered - 1].at < CLAIM_SECONDS

    def claimable_at(self, waiting_since: float) -> float | None:
        """None unless you are waiting for them. Nobody is overdue with a lineup that they have not fixed."""
        if self.result or not self.has_moved(Side.YOU):
            return None
        if self.has_moved(Side.BOT):
            return waiting_since + CLAIM_SECONDS
        buzzer = self.present.buzzer or waiting_since + SHOT_CLOCK
        return max(waiting_since, buzzer) + CLAIM_SECONDS if self.contest else None

    def claimed(self, waiting_since: float, now: float) -> "DuelGame":
        due = self.claimable_at(waiting_since)
        return self if due is None or now < due else self._forfeited(Side.BOT, Cut.CLAIMED)

    def resigned(self) -> "DuelGame":
        return self._forfeited(Side.YOU, Cut.RESIGNED)


@dataclass(frozen=True)
class Duel:
    """The game in hand and the one before it, with the results of the others."""

    games: tuple[DuelGame, ...] = ()
    earlier: tuple[Result, ...] = ()
    earlier_moves: int = 0

    @property
    def game(self) -> DuelGame:
        return self.games[-1]

    @property
    def letter(self) -> Letter:
        return {str(game.number): game.word for game in self.games}

    @property
    def score(self) -> Counter[Result]:
        return Counter((*self.earlier, *(game.result for game in self.games if game.result)))

    @property
    def moves(self) -> int:
        """The most that either side has made, counted game by game."""
        return self.earlier_moves + sum(map(_moves, self.games))

    def with_game(self, game: DuelGame) -> "Duel":
        return self if game is self.game else replace(self, games=(*self.games[:-1], game))

    def hearing(self, letter: Letter, now: float) -> "Duel":
        games = tuple(game.hearing(letter.get(str(game.number), Word()), now) for game in self.games)
        return self if games == self.games else replace(self, games=games)

    def rematch(self, lineup: Lineup, now: float) -> "Duel":
        *over, last = self.games
        if not last.result:
            return self
        return Duel(
            (last, DuelGame(last.room, last.player, last.house, last.number + 1).with_lineup(lineup, now)),
            (*self.earlier, *(game.result for game in over if game.result)),
            self.earlier_moves + sum(map(_moves, over)),
        )


def _moves(game: DuelGame) -> int:
    return max(game.opened, len(game.theirs.moves))
