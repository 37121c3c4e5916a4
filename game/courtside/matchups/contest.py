"""A game against the bot as a log: the picks that were really made, and where the next play stands."""

import json
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from random import Random

from courtside.base import fields
from courtside.base.errors import InputError, at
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
    """The plays, from 0, in which the shot clock ran out."""
    result: Result | None = None
    """As it was announced. A forfeit is a loss whose plays did not end the game."""
    team: int | None = None
    """Set in a game of the season, counted from 0."""
    challenger: "Contest | None" = None
    """The friend's game that this one answers."""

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
        kept = tuple(play for play in self.violations if play < number)
        return replace(self, plays=self.plays[:number], violations=kept, result=None)

    @cached_property
    def written(self) -> Json:
        data = script.write_script(self.start, self.plays) | {
            "level": self.level,
            "began": self.began,
            "day": self.day and self.day.isoformat(),
            "violations": list(self.violations),
            "result": self.result,
        }
        occasion = {"team": self.team, "challenger": self.challenger and self.challenger.written}
        return data | {key: value for key, value in occasion.items() if value is not None}

    @cached_property
    def text(self) -> str:
        return json.dumps(self.written, separators=(",", ":"))


@dataclass(frozen=True)
class Live:
    """A contest in progress. The bot's pick is drawn before the player's, by a roll that is kept (M4)."""

    contest: Contest
    roll: int = 0
    bots_pick: int = 0
    pick: int | None = None
    clock: int = FULL_CLOCK
    """Milliseconds left."""

    def rethought(self, mix: list[float]) -> "Live":
        return replace(self, bots_pick=draw(mix, self.roll / _ROLLS))

    def forfeited(self) -> "Live":
        return Live(replace(self.contest, result=Result.LOSS))

    def played(self, rng: Random) -> "Live":
        """After the buzzer or a lock-in. With no pick one is drawn, in a violation unless it was forced (M5)."""
        contest, game = self.contest, self.contest.game
        yours, violations = self.pick, contest.violations
        if yours is None and game.forced_on(Side.YOU):
            yours = game.available(Side.YOU)[0]
        elif yours is None:
            yours, violations = rng.choice(game.available(Side.YOU)), (*violations, game.played)
        plays = (*contest.plays, (yours, self.bots_pick))
        return next_play(replace(contest, plays=plays, violations=violations), rng)


def next_play(contest: Contest, rng: Random) -> Live:
    contest = contest.settled()
    if contest.result:
        return Live(contest)
    if contest.day:  # The same dice for everyone.
        rng = Random(contest.day.toordinal() * 1000 + len(contest.plays))
    return Live(contest, int(rng.random() * _ROLLS)).rethought(quick_mix(contest.level, contest.game))


def read_contest(value: object) -> Contest:
    """Only the shape is checked, so that a long history opens quickly. `check_contest` replays it."""
    data = fields.record(value, "a game")
    start, plays = script.read_script(data)
    try:
        day = date.fromisoformat(fields.string(data["day"], "day")) if "day" in data else None
    except ValueError:
        raise InputError(f"day must be a date such as 2027-01-31, not {fields.shown(data['day'])}") from None
    violations = fields.sequence(data.get("violations", []), "violations")
    level = fields.one_of(data.get("level"), "level", Level)
    return Contest(
        start,
        level,
        fields.count(data.get("began", 0), "began", most=_LAST_DATE),
        day,
        tuple(plays),
        tuple(fields.count(number, "a violation", most=len(plays) - 1) for number in violations),
        fields.one_of(data["result"], "result", Result) if "result" in data else None,
        fields.count(data["team"], "team", most=len(TEAMS) - 1) if "team" in data else None,
        _challenger(data["challenger"], start, level) if "challenger" in data else None,
    )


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


def read_live(value: object) -> Live:
    data = fields.record(value, "a game in progress")
    contest = read_contest(data.get("game"))
    live = Live(
        contest if contest.plays else contest.settled(),  # Version 1 left a tie from the start open.
        fields.count(data.get("roll"), "roll", most=_ROLLS),
        fields.count(data.get("bots_pick"), "bots_pick", most=LINEUP_SIZE - 1),
        fields.count(data["pick"], "pick") if "pick" in data else None,
        fields.count(data.get("clock"), "clock", most=FULL_CLOCK),
    )
    check_contest(live.contest)
    if not live.contest.result:
        game = live.contest.game
        play(game, game.available(Side.YOU)[0] if live.pick is None else live.pick, live.bots_pick)
    return live


def write_live(live: Live) -> Json:
    return {
        "game": live.contest.written,
        "roll": live.roll,
        "bots_pick": live.bots_pick,
        "pick": live.pick,
        "clock": live.clock,
    }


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
