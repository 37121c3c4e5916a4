"""Every game that a player has finished, and the rating, records and streak that they add up to.

Games are packed into *volumes* of fifty. A full volume never changes, so it is stored apart from the profile
under a digest of its text, and read only when one of its games is wanted. What the screens need of all the
games is kept in a *tally*. So neither opening a profile nor a pick costs more as the history grows.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple
from zlib import adler32, crc32

from courtside.base import codec, fields, links
from courtside.base.codec import Between
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.matchups.bots import WORTH, Level, strength, team_strength
from courtside.matchups.contest import Contest, check_contest, read_contest
from courtside.matchups.rules import Result
from courtside.matchups.season import TEAMS

FIRST_RATING = 800
SETTLING_GAMES = 20
"""A rating moves twice as fast in a player's first games, to find its place."""
RECENT = 30
"""The games whose moves of the rating are remembered."""
VOLUME = 50
PART = "part:"
"""What a volume's key in the store begins with."""

_K = 20
_LOWEST_RATING = 100
_RUNS = 16
"""Enough for a month of days that another device has yet to fill in."""

Get = Callable[[str], str | None]
Put = Callable[[str, str], None]


def rival_rating(contest: Contest) -> int:
    return (
        strength(contest.level, contest.start.house) if contest.team is None else team_strength(contest.team)
    )


def rated(rating: int, rival: int, result: Result, games: int) -> int:
    """The Elo rating after one more game. A win always gains a point at least, and a loss costs one."""
    expected = 1 / (1 + 10 ** ((rival - rating) / 400))
    move = round((2 * _K if games < SETTLING_GAMES else _K) * (WORTH[result] - expected))
    return max(_LOWEST_RATING, rating + (move or {Result.WIN: 1, Result.LOSS: -1, Result.TIE: 0}[result]))


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0
    ties: int = 0
    streak: int = 0
    """Wins in a row, up to now."""
    best_streak: int = 0

    def after(self, result: Result) -> "Record":
        won, lost, tied = (result is each for each in (Result.WIN, Result.LOSS, Result.TIE))
        streak = self.streak + 1 if won else 0
        return Record(
            self.wins + won, self.losses + lost, self.ties + tied, streak, max(streak, self.best_streak)
        )


class Tally(NamedTuple):
    games: int = 0
    rating: Annotated[int, Between(_LOWEST_RATING, 9999)] = FIRST_RATING
    earlier: tuple[int, ...] = ()
    """The rating before each of the recent games."""
    teams_beaten: Annotated[int, Between(0, len(TEAMS))] = 0
    records: Mapping[Level, Record] = {}
    """Of quick games: in all others the lineups are given."""
    runs: tuple[tuple[int, int], ...] = ()
    """The first and last ordinal of the latest runs of days with the daily challenge played."""

    def after(self, contest: Contest) -> "Tally":
        result, level, team = contest.result or Result.LOSS, contest.level, contest.team
        record = self.records.get(level, Record()).after(result)
        return Tally(
            self.games + 1,
            rated(self.rating, rival_rating(contest), result, self.games),
            (*self.earlier, self.rating)[-RECENT:],
            max(self.teams_beaten, team + 1 if team is not None and result is Result.WIN else 0),
            {**self.records, level: record} if contest.quick else self.records,
            _joined(self.runs, contest.day.toordinal()) if contest.day else self.runs,
        )

    def move(self, index: int) -> int | None:
        """What game `index`, counted from 0, did to the rating, if it is a recent one."""
        ratings, back = (*self.earlier, self.rating), self.games - index
        return ratings[-back] - ratings[-back - 1] if 0 < back < len(ratings) else None

    def played(self, day: date) -> bool:
        return any(first <= day.toordinal() <= last for first, last in self.runs)

    def streak(self, today: date) -> int:
        """Days in a row with the daily challenge played. It stands until today's is missed."""
        day = today.toordinal() - (not self.played(today))
        return next((day - first + 1 for first, last in self.runs if first <= day <= last), 0)


def _joined(runs: Iterable[tuple[int, int]], day: int) -> tuple[tuple[int, int], ...]:
    """Days can come out of order: from another device, or from a game that was finished late."""
    joined: list[tuple[int, int]] = []
    for first, last in sorted([*runs, (day, day)]):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(last, joined[-1][1])
        else:
            joined.append((first, last))
    return tuple(joined[-_RUNS:])


def _digest(text: str) -> str:
    """It tells volumes apart and shows damage. It need not resist a forger, who could as well edit the profile."""
    return f"{crc32(text.encode()):08x}{adler32(text.encode()):08x}"


def _pack(entries: Iterable[Json]) -> str:
    return links.pack({"games": list(entries)})


@lru_cache(maxsize=4)
def _unpack(text: str) -> tuple[Json, ...]:
    games = fields.sequence(links.unpack(text).get("games"), "games") if text else []
    return tuple(fields.mapping(game, "a game") for game in games)


def _finished(entry: object, index: int) -> Contest:
    with at(f"game {index + 1} of the history"):
        contest = read_contest(entry)
        if contest.result is None:
            raise InputError("result is missing")
        check_contest(contest)
    return contest


class _Stored(NamedTuple):
    volumes: str
    latest: str
    digest: str
    tally: Tally


@dataclass(frozen=True)
class History:
    """In a file it is a list of games. In the store it names its full volumes, and holds only the latest."""

    volumes: tuple[str, ...] = ()
    """The digests of the full ones."""
    latest: str = ""
    """The text of the one that is filling."""
    tally: Tally = field(default_factory=Tally)
    unstored: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The texts of full volumes that have yet to be stored, by digest."""
    get: Get | None = field(default=None, compare=False, repr=False)
    """Reads the store."""

    def __len__(self) -> int:
        return self.tally.games

    def __getitem__(self, index: int) -> Contest:
        """Raises InputError if the game's volume is damaged."""
        index = range(len(self))[index]
        entries = self._volume(index // VOLUME)
        return _finished(entries[index % VOLUME] if index % VOLUME < len(entries) else None, index)

    def __iter__(self) -> Iterator[Contest]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, contest: Contest) -> bool:
        return self.find(lambda entry: entry == contest.written) is not None

    @cached_property
    def last(self) -> Contest | None:
        with suppress(InputError):
            return self[-1] if self else None
        return None

    def find(self, fits: Callable[[Json], bool]) -> Contest | None:
        """The latest game whose written form fits. It reads back only as far as it must."""
        for number in reversed(range(len(self.volumes) + 1)):
            for place, entry in reversed(list(enumerate(self._volume(number)))):
                if fits(entry):
                    return _finished(entry, number * VOLUME + place)
        return None

    def added(self, *contests: Contest) -> "History":
        entries = [*_unpack(self.latest), *(contest.written for contest in contests)]
        texts = [_pack(entries[end - VOLUME : end]) for end in range(VOLUME, len(entries) + 1, VOLUME)]
        rest, tally = entries[len(texts) * VOLUME :], self.tally
        for contest in contests:
            tally = tally.after(contest)
        volumes = (*self.volumes, *map(_digest, texts))
        unstored = {**self.unstored, **{_digest(text): text for text in texts}}
        return History(volumes, _pack(rest) if rest else "", tally, unstored, self.get)

    def lacking_in(self, other: "History") -> list[Contest]:
        """The games here that the other does not have. Volumes that both have are not read."""
        theirs = Counter(codec.dumps(entry) for _, entry in other._entries(but=self.volumes))
        lacking = []
        for index, entry in self._entries(but=other.volumes):
            text = codec.dumps(entry)
            theirs[text] -= 1
            if theirs[text] < 0:
                lacking.append(_finished(entry, index))
        return lacking

    def shelved(self, get: Get, put: Put) -> "History":
        """With its full volumes in the store, from which it then reads them."""
        for digest, text in self.unstored.items():
            if get(PART + digest) != text:
                put(PART + digest, text)
        history = replace(self, unstored={}, get=get) if self.unstored or self.get != get else self
        if len(self) < len(self.volumes) * VOLUME:  # The tally was damaged, so the games are counted again.
            return History().added(*history.lacking_in(History())).shelved(get, put)
        return history

    def listed(self) -> list[Json | None]:
        """Every game as it is written. None stands for one that damage has taken, so that an import says so."""
        found = dict(self._entries())
        return [found.get(index) for index in range(len(self))]

    def to_json(self) -> object:
        if self.unstored:
            return self.listed()
        return codec.encode(_Stored(" ".join(self.volumes), self.latest, _digest(self.latest), self.tally))

    @classmethod
    def from_json(cls, value: object) -> "History":
        if not isinstance(value, dict):
            entries = fields.sequence(value, "history")
            return cls().added(*(_finished(entry, index) for index, entry in enumerate(entries)))
        volumes, latest, digest, tally = codec.decode(_Stored, value, "history")
        history = cls(tuple(volumes.split()), latest, tally)
        filling = tally.games - VOLUME * len(history.volumes)
        if digest != _digest(latest) or not 0 <= filling < VOLUME or bool(filling) != bool(latest):
            raise InputError("the latest games of the history are damaged")
        return history

    @classmethod
    def salvaged(cls, value: object) -> "History":
        """With every game that is sound."""
        volumes: list[str] = []
        if isinstance(value, dict):
            stored, value = value, []
            with suppress(InputError):
                volumes = fields.string(stored.get("volumes"), "volumes").split()
            with suppress(InputError):
                value = list(_unpack(fields.string(stored.get("latest"), "latest")))
        sound = []
        for entry in value if isinstance(value, list) else []:
            with suppress(InputError):
                sound.append(_finished(entry, 0))
        history = cls().added(*sound)
        return replace(history, volumes=(*volumes, *history.volumes), tally=Tally()) if volumes else history

    def _volume(self, number: int) -> tuple[Json, ...]:
        """Empty if it is missing or damaged."""
        if number == len(self.volumes):
            return _unpack(self.latest)
        digest = self.volumes[number]
        text = self.unstored.get(digest) or (self.get and self.get(PART + digest))
        return _unpack(text) if text and _digest(text) == digest else ()

    def _entries(self, but: Iterable[str] = ()) -> Iterator[tuple[int, Json]]:
        """Each game that can be read, with its index."""
        skipped = set(but)
        for number, digest in enumerate((*self.volumes, "")):
            if digest not in skipped:
                yield from enumerate(self._volume(number), number * VOLUME)
