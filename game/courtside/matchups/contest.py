"""A game against the bot as a log: the picks that were really made, and where the next play stands."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from random import Random

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.matchups import script
from courtside.matchups.bots import Level, draw, quick_mix
from courtside.matchups.rules import SHOT_CLOCK, Clash, Game, Result, Side, deadlocked, play
from courtside.matchups.script import Picks
from courtside.matchups.tokens import LINEUP_SIZE

FULL_CLOCK = SHOT_CLOCK * 1000
_ROLLS = 10**9
_LAST_DATE = 250_000_000_000


@dataclass(frozen=True)
class Contest:
    start: Game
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

    @cached_property
    def positions(self) -> list[Game]:
        return script.replay(self.start, self.plays)

    @property
    def game(self) -> Game:
        return self.positions[-1]

    @property
    def refereed(self) -> Result | None:
        """The result that the plays lead to, with a deadlock's tie declared at once (M12)."""
        return self.game.result or (Result.TIE if deadlocked(self.game) else None)

    @property
    def forfeited(self) -> bool:
        return self.result is Result.LOSS and self.refereed is None

    def clash(self, number: int) -> Clash:
        return self.start.clash(*self.plays[number])

    def back_to(self, number: int) -> "Contest":
        """The game as it stood before play `number`, counted from 0."""
        kept = tuple(play for play in self.violations if play < number)
        return replace(self, plays=self.plays[:number], violations=kept, result=None)

    @cached_property
    def written(self) -> Json:
        return script.write_script(self.start, self.plays) | {
            "level": self.level,
            "began": self.began,
            "day": self.day and self.day.isoformat(),
            "violations": list(self.violations),
            "result": self.result,
        }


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
        """After the buzzer or a lock-in. With no pick it is a violation, and one is drawn at random (M5)."""
        contest, game = self.contest, self.contest.game
        yours = rng.choice(game.available(Side.YOU)) if self.pick is None else self.pick
        after = replace(
            contest,
            plays=(*contest.plays, (yours, self.bots_pick)),
            violations=contest.violations + ((game.played,) if self.pick is None else ()),
        )
        return next_play(replace(after, result=after.refereed), rng)


def next_play(contest: Contest, rng: Random) -> Live:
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
    return Contest(
        start,
        fields.one_of(data.get("level"), "level", Level),
        fields.count(data.get("began", 0), "began", most=_LAST_DATE),
        day,
        tuple(plays),
        tuple(fields.count(number, "a violation", most=len(plays) - 1) for number in violations),
        fields.one_of(data["result"], "result", Result) if "result" in data else None,
    )


def check_contest(contest: Contest) -> None:
    """Refuse illegal plays, and a result that they do not lead to."""
    if contest.result is not contest.refereed and not contest.forfeited:
        found = contest.refereed or "no result"
        raise InputError(f"it records {contest.result or 'no result'}, but its plays give {found}")


def read_live(value: object) -> Live:
    data = fields.record(value, "a game in progress")
    live = Live(
        read_contest(data.get("game")),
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
