"""A game as a log: the picks that were really made, and where the next play stands.

A `Contest` is told from your side, and takes the other side's picks from a bot or a person alike. `Live` plays
one against a bot.
"""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from random import Random
from typing import Annotated, NamedTuple

from courtside.base import fields
from courtside.base.codec import Between, decode, encode
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import Json
from courtside.matchups import script
from courtside.matchups.bots import Level, draw, quick_mix
from courtside.matchups.rules import (
    LINEUP_SIZE,
    SHOT_CLOCK,
    Clash,
    Position,
    Result,
    Side,
    deadlocked,
    forced_run,
    play,
)
from courtside.matchups.script import Picks
from courtside.matchups.season import TEAMS

FULL_CLOCK = SHOT_CLOCK * 1000
_ROLLS = 10**9
_LAST_DATE = 250_000_000_000


class Pick(NamedTuple):
    slot: int
    violation: bool = False
    """The shot clock ran out, and the slot was drawn at random (M5)."""


@dataclass(frozen=True)
class Contest:
    start: Position
    level: Level
    began: int = 0
    """Seconds since 1970."""
    day: date | None = None
    """Set in a daily challenge."""
    plays: tuple[Picks, ...] = ()
    violations: tuple[int, ...] = ()
    """The plays, from 0, in which your shot clock ran out."""
    result: Result | None = None
    """As it was announced. A forfeit is a loss whose plays did not end the game."""
    team: int | None = None
    """Set in a game of the season, counted from 0."""
    challenger: "Contest | None" = None
    """The friend's game that this one answers."""
    rival_violations: tuple[int, ...] = ()
    """The plays in which the other side's clock ran out, as only a person's does (M14)."""

    @cached_property
    def positions(self) -> list[Position]:
        return script.replay(self.start, self.plays)

    @property
    def game(self) -> Position:
        return self.positions[-1]

    @cached_property
    def refereed(self) -> Result | None:
        """The result that the plays lead to, with a deadlock's tie declared at once (M12)."""
        return self.game.result or (Result.TIE if deadlocked(self.game) else None)

    @property
    def forfeited(self) -> bool:
        return self.result is Result.LOSS and self.refereed is None

    @property
    def quick(self) -> bool:
        """It is not a daily challenge, a friend's or a game of the season."""
        return not (self.day or self.challenger) and self.team is None

    @property
    def bare(self) -> "Contest":
        """The game alone, without its occasion."""
        return Contest(self.start, self.level, plays=self.plays, result=self.result)

    def settled(self) -> "Contest":
        """With the result that its plays have led to."""
        return self if self.result or not self.refereed else replace(self, result=self.refereed)

    def clash(self, number: int) -> Clash:
        return self.start.clash(*self.plays[number])

    def back_to(self, number: int) -> "Contest":
        """The game as it stood before play `number`, counted from 0."""
        yours, theirs = (
            tuple(play for play in side if play < number) for side in (self.violations, self.rival_violations)
        )
        return replace(
            self, plays=self.plays[:number], violations=yours, rival_violations=theirs, result=None
        )

    def after(self, yours: Pick, theirs: Pick) -> "Contest":
        """With one more play, and the result if there now is one. An illegal play is refused."""
        if self.result:
            raise IllegalError("the game is already over")
        this_play = (len(self.plays),)
        return replace(
            self,
            plays=(*self.plays, (yours.slot, theirs.slot)),
            violations=self.violations + this_play * yours.violation,
            rival_violations=self.rival_violations + this_play * theirs.violation,
        ).settled()

    @cached_property
    def written(self) -> Json:
        data = script.write_script(self.start, self.plays) | {
            "level": self.level,
            "began": self.began,
            "day": self.day and self.day.isoformat(),
            "violations": list(self.violations),
            "result": self.result,
        }
        occasion = {
            "team": self.team,
            "challenger": self.challenger and self.challenger.written,
            "rival_violations": list(self.rival_violations) or None,
        }
        return data | {key: value for key, value in occasion.items() if value is not None}

    def to_json(self) -> Json:
        return self.written

    @staticmethod
    def from_json(value: object) -> "Contest":
        return read_contest(value)


@dataclass(frozen=True)
class Live:
    """A contest in progress. The bot's pick is drawn before the player's, by a roll that is kept (M4)."""

    contest: Contest
    roll: int = 0
    bots_pick: int = 0
    pick: int | None = None
    clock: int = FULL_CLOCK
    """Milliseconds left."""

    def to_json(self) -> Json:
        return write_live(self)

    @staticmethod
    def from_json(value: object) -> "Live":
        with at("an unfinished game"):
            return read_live(value)

    def rethought(self, mix: list[float]) -> "Live":
        return replace(self, bots_pick=draw(mix, self.roll / _ROLLS))

    def forfeited(self) -> "Live":
        return Live(replace(self.contest, result=Result.LOSS))

    def played(self, rng: Random) -> "Live":
        """After the buzzer or a lock-in."""
        yours = at_buzzer(self.contest.game, self.pick, rng)
        return next_play(self.contest.after(yours, Pick(self.bots_pick)), rng)


def at_buzzer(game: Position, slot: int | None, rng: Random) -> Pick:
    """What you play. With no slot picked one is drawn, in a violation unless it was forced (M5)."""
    if slot is not None:
        return Pick(slot)
    free = game.available(Side.YOU)
    return Pick(free[0]) if game.forced_on(Side.YOU) else Pick(rng.choice(free), violation=True)


def next_play(contest: Contest, rng: Random) -> Live:
    contest = contest.settled()
    if contest.result:
        return Live(contest)
    if contest.day:  # The same dice for everyone.
        rng = Random(contest.day.toordinal() * 1000 + len(contest.plays))
    return Live(contest, int(rng.random() * _ROLLS)).rethought(quick_mix(contest.level, contest.game))


def played_on(live: Live, rng: Random, *, hurry: bool = False) -> Live:
    """On to your next choice, or the end. Unless in a `hurry`, it stops where the Legend has one to think about."""
    while not (contest := live.contest).result and contest.game.forced_on(Side.YOU):
        if contest.game.forced:
            live = next_play(replace(contest, plays=(*contest.plays, *forced_run(contest.game)[0])), rng)
        elif hurry or contest.level is not Level.LEGEND:
            live = live.played(rng)
        else:
            break
    return live


def lap(game: Position) -> list[Clash]:
    """The five pairings that will repeat from here for good, in order. Empty if the cards are not locked."""
    if game.house.streetball:  # Two tokens are always free, so the cards never lock.
        return []
    pairings = []
    for _ in range(LINEUP_SIZE):
        picks = game.available(Side.YOU)[0], game.available(Side.BOT)[0]
        pairings.append(game.clash(*picks))
        if not game.forced or pairings[-1].winner is None:
            return []
        game = play(replace(game, scores=(0, 0), played=0), *picks)
    return pairings


def lap_change(pairings: list[Clash]) -> tuple[int, int]:
    """What a lap adds to your score and to the bot's."""
    return sum(met.change[Side.YOU] for met in pairings), sum(met.change[Side.BOT] for met in pairings)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"day must be a date such as 2027-01-31, not {fields.shown(text)}") from None


class _Occasion(NamedTuple):
    """What a saved contest adds to its script."""

    level: Level
    began: Annotated[int, Between(0, _LAST_DATE)] = 0
    day: str | None = None
    violations: tuple[int, ...] = ()
    rival_violations: tuple[int, ...] = ()
    result: Result | None = None
    team: Annotated[int, Between(0, len(TEAMS) - 1)] | None = None


def read_contest(value: object) -> Contest:
    """Only the shape is checked, so that a long history opens quickly. `check_contest` replays it."""
    data = fields.record(value, "a game")
    start, plays = script.read_script(data)
    saved = decode(_Occasion, data, "a game")
    for number in saved.violations + saved.rival_violations:
        fields.count(number, "a violation", most=len(plays) - 1)
    day = None if saved.day is None else _day(saved.day)
    challenger = _challenger(data["challenger"], start, saved.level) if "challenger" in data else None
    occasion: Json = {**saved._asdict(), "day": day, "challenger": challenger}
    return Contest(start, plays=tuple(plays), **occasion)


def _challenger(value: object, start: Position, level: Level) -> Contest:
    with at("the challenger's game"):
        contest = read_contest(value).bare
        check_contest(contest)
        if not contest.result or (contest.start, contest.level) != (start, level):
            raise InputError("it must be a finished game with the same lineups and level")
    return contest


def check_contest(contest: Contest) -> None:
    """Refuse illegal plays, and a result that they do not lead to."""
    if contest.result is not contest.refereed and not contest.forfeited:
        found = contest.refereed or "no result"
        raise InputError(f"it records {contest.result or 'no result'}, but its plays give {found}")


class _SavedLive(NamedTuple):
    game: Contest
    roll: Annotated[int, Between(0, _ROLLS)]
    bots_pick: Annotated[int, Between(0, LINEUP_SIZE - 1)]
    pick: int | None
    clock: Annotated[int, Between(0, FULL_CLOCK)]


def read_live(value: object) -> Live:
    contest, roll, bots_pick, pick, clock = decode(_SavedLive, value, "a game in progress")
    # Version 1 of the profile left a tie from the start open.
    live = Live(contest if contest.plays else contest.settled(), roll, bots_pick, pick, clock)
    check_contest(live.contest)
    if not live.contest.result:
        game = live.contest.game
        play(game, game.available(Side.YOU)[0] if live.pick is None else live.pick, live.bots_pick)
    return live


def write_live(live: Live) -> Json:
    written: Json = encode(_SavedLive(live.contest, live.roll, live.bots_pick, live.pick, live.clock))
    return written
