"""Everything that a player keeps: points, Program, lineups, history and the games in progress, and its file."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random
from typing import Annotated, Any

from courtside.base import codec, fields, names
from courtside.base.codec import Between
from courtside.base.errors import IllegalError, InputError, at
from courtside.base.fields import Json
from courtside.base.text import plural
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.history import Get, History, Put, Record
from courtside.matchups.rules import (
    KINDS,
    LINEUP_SIZE,
    MOST_DEFENSE,
    PUBLISHED,
    HouseRules,
    Lineup,
    Result,
    Token,
    defense_count,
    lineup_fault,
    parse_lineup,
    parse_tokens,
)
from courtside.matchups.script import read_house

Program = Mapping[Token, int]
"""The tokens that a player owns (M2)."""

STARTER_LINEUP = parse_lineup("OP3,OA2,OS1,DP2,DA1")
STARTER_PROGRAM: Program = Counter(STARTER_LINEUP + parse_tokens("OP1,OA3,OS2,DS2,DS3"))
MOST_COPIES = 999
PACK_PRICE = 100
PACK_SIZE = 3
WIN_POINTS = 100
TIPS = 4
"""The lines with which a first game teaches the rules."""

Slots = tuple[Token | None, ...]
"""A lineup being built."""


def program_fault(program: Program) -> str | None:
    """Why no legal lineup can be made from this Program, or None if one can."""
    tokens = list(Counter(program).elements())
    if len(tokens) < LINEUP_SIZE:
        return f"your Program has {plural(len(tokens), 'token')}, and a game needs {LINEUP_SIZE} (M2)"
    lacking = LINEUP_SIZE - MOST_DEFENSE - (len(tokens) - defense_count(tokens))
    if lacking > 0:
        needed = plural(lacking, "more Offense token")
        return f"your Program needs {needed}, as a lineup may hold at most {MOST_DEFENSE} Defense (M3)"
    return None


def ownership_fault(tokens: Iterable[Token], program: Program) -> str | None:
    """The first kind that `tokens` use more often than it is owned, in words."""
    for token, used in Counter(tokens).items():
        if used > (owned := program.get(token, 0)):
            return f"you own {owned or 'no'} {token.name}, and this lineup needs {used} (M3)"
    return None


def pack(rng: Random) -> tuple[Token, ...]:
    """Every kind is equally likely."""
    return tuple(rng.choices(KINDS, k=PACK_SIZE))


def filled(slots: Slots) -> Lineup:
    return tuple(token for token in slots if token)


Occasion = str | date | Contest | int
"""A kind of quick game, a day's challenge, a friend's game, or a team. Each has one game in progress at most."""


def occasion_of(contest: Contest) -> Occasion:
    if contest.team is not None:
        return contest.team
    return contest.day or contest.challenger or ("streetball" if contest.start.house.streetball else "quick")


def _owned(program: Program) -> Program:
    return {token: copies for token, copies in program.items() if copies > 0}


def _five(slots: Slots) -> Slots:
    return tuple(fields.sequence(list(slots), "slots", LINEUP_SIZE))


def _named(given: Mapping[str, Lineup]) -> Mapping[str, Lineup]:
    lineups: dict[str, Lineup] = {}
    for typed, lineup in given.items():
        name = names.clean(typed) or "Lineup"
        if fault := lineup_fault(lineup):
            raise IllegalError(f"the lineup {fields.shown(name)}: {fault}")
        lineups[f"{name} ({len(lineups) + 1})" if name in lineups else name] = (
            lineup  # Cleaning can join names.
        )
    return lineups


def _known_house(house: HouseRules) -> HouseRules:
    return read_house(house._asdict())


def _unfinished(live: Live) -> Live:
    if live.contest.result:
        raise InputError("the game in progress is already over")
    return live


@dataclass(frozen=True)
class Profile:
    points: int = 0
    program: Annotated[Mapping[Token, Annotated[int, Between(0, MOST_COPIES)]], _owned] = field(
        default_factory=lambda: dict(STARTER_PROGRAM)
    )
    slots: Annotated[Slots, _five] = STARTER_LINEUP
    lineups: Annotated[Mapping[str, Lineup], _named] = field(default_factory=dict)
    level: Level = Level.ROOKIE
    house: Annotated[HouseRules, _known_house] = PUBLISHED
    tips: int = 0
    """How many the player has been shown."""
    live: Annotated[Live, _unfinished] | None = None
    """The game on the court."""
    waiting: tuple[Annotated[Live, _unfinished], ...] = ()
    """Unfinished games that gave way to another, the latest first."""
    practice: Live | None = None
    history: History = field(default_factory=History)

    @property
    def fault(self) -> str | None:
        """Why the lineup in the slots cannot play."""
        lineup = filled(self.slots)
        return program_fault(self.program) or ownership_fault(lineup, self.program) or lineup_fault(lineup)

    @property
    def rating(self) -> int:
        return self.history.tally.rating

    @property
    def teams_beaten(self) -> int:
        """So also the season's next team, counted from 0."""
        return self.history.tally.teams_beaten

    @property
    def unfinished(self) -> tuple[Live, ...]:
        return (self.live, *self.waiting) if self.live else self.waiting

    def in_progress(self, occasion: Occasion) -> Live | None:
        return next((live for live in self.unfinished if occasion_of(live.contest) == occasion), None)

    def taking_up(self, live: Live) -> "Profile":
        """With this game on the court. The one that was there waits, so that no result is lost or dodged.

        A quick game's bench becomes the player's choice, so that the next one is of the same kind.
        """
        bench = live.contest.start.house.bench if live.contest.quick else self.house.bench
        waiting = tuple(each for each in self.unfinished if each != live)
        return replace(self, house=self.house._replace(bench=bench), waiting=waiting).advanced(live)

    def advanced(self, live: Live) -> "Profile":
        """With the game moved on. A finished one pays and joins the history in the same step, so once (M13)."""
        if live.contest.result is None:
            return replace(self, live=live)
        return replace(self._having_played(live.contest), live=None)

    def _having_played(self, *contests: Contest) -> "Profile":
        pay = WIN_POINTS * sum(contest.result is Result.WIN for contest in contests)
        return replace(self, points=self.points + pay, history=self.history.added(*contests))

    def with_tokens(self, changes: Mapping[Token, int]) -> "Profile":
        counts = {
            token: self.program.get(token, 0) + changes.get(token, 0) for token in (*self.program, *changes)
        }
        return replace(self, program=_owned({token: min(n, MOST_COPIES) for token, n in counts.items()}))

    def with_pack(self, tokens: tuple[Token, ...]) -> "Profile":
        if self.points < PACK_PRICE:
            raise IllegalError(f"a pack costs {PACK_PRICE} CAMPUS points, and you have {self.points}")
        paid = replace(self, points=self.points - PACK_PRICE)
        return paid.with_tokens({token: tokens.count(token) for token in tokens})

    def daily(self, day: date) -> Contest | None:
        if all(last < day.toordinal() for _, last in self.history.tally.runs):
            return None
        return self.history.find(lambda game: game.get("day") == day.isoformat())

    def answer(self, challenger: Contest) -> Contest | None:
        """Your own game from a friend's challenge."""
        written = challenger.bare.written
        return self.history.find(lambda game: game.get("challenger") == written)

    def played(self, game: Contest, but_answering: Contest | None = None) -> bool:
        """Whether the history has this very game, other than as the answer to that challenge."""
        marks = [
            (key, game.written[key]) for key in ("plays", "you", "bot", "house_rules", "level", "result")
        ]
        barred = but_answering.bare.written if but_answering else {}

        def fits(ended: Json) -> bool:
            return all(ended.get(key) == mark for key, mark in marks) and ended.get("challenger") != barred

        return bool(self.history.find(fits))

    def record(self, level: Level) -> Record:
        return self.history.tally.records.get(level, Record())

    def shelved(self, get: Get, put: Put) -> "Profile":
        history = self.history.shelved(get, put)
        return self if history is self.history else replace(self, history=history)


def merged(here: Profile, brought: Profile) -> Profile:
    """The profile that was brought, with all that was played or named only here. So no import loses a game."""
    profile = brought._having_played(*here.history.lacking_in(brought.history))
    going: list[Live] = []
    for live in sorted((*here.unfinished, *brought.unfinished), key=lambda live: -len(live.contest.plays)):
        if not (_ended(profile, live.contest) or any(_same(live.contest, each.contest) for each in going)):
            going.append(live)
    on_court = next((live for live in (here.live, brought.live) if live in going), None)
    return replace(
        profile,
        lineups={**here.lineups, **brought.lineups},
        tips=max(here.tips, brought.tips),
        live=on_court,
        waiting=tuple(live for live in going if live != on_court),
        practice=brought.practice or here.practice,
    )


def _same(one: Contest, other: Contest) -> bool:
    """One game at two moments, or two tries at a challenge that allows one."""
    if one.day or one.challenger:
        return occasion_of(one) == occasion_of(other)
    return (one.start, one.began) == (other.start, other.began)


def _ended(profile: Profile, game: Contest) -> bool:
    if game.day:
        return bool(profile.daily(game.day))
    if game.challenger:
        return bool(profile.answer(game.challenger))
    marks = [(key, game.written[key]) for key in ("began", "you", "bot")]
    return bool(profile.history.find(lambda ended: all(ended.get(key) == mark for key, mark in marks)))


def _from_version_1(data: Json) -> Json:
    """Whoever has played needs no tips."""
    return data | {"tips": TIPS if data.get("history") or data.get("live") else 0}


def _from_version_2(data: Json) -> Json:
    data = data | {"house": {"cycle": data.get("cycle")}}
    if isinstance(lineups := data.get("lineups"), dict):
        data["lineups"] = {
            name: codes.split(",") if isinstance(codes, str) else codes for name, codes in lineups.items()
        }
    with suppress(InputError):  # Version 1 left a tie from the start open. Damage is for the reader to name.
        game = Live.from_json(data.get("live")).contest
        if game.result and not game.plays:
            data |= {
                "live": None,
                "history": [*fields.sequence(data.get("history"), "history"), game.written],
            }
    return data


FORMAT = codec.Format("courtside-profile", Profile, (_from_version_1, _from_version_2))
_REQUIRED = ("points", "program", "slots", "lineups", "history")


def profile_from(value: object) -> Profile:
    """From parsed JSON. A part that has gone is damage, and is not taken for a newcomer's."""
    profile = FORMAT.read(value)
    if missing := [key for key in _REQUIRED if key not in fields.mapping(value, "the file")]:
        raise InputError(f"{missing[0]} is missing")
    return profile


def read_profile(text: str) -> Profile:
    return profile_from(fields.document(text))


def write_profile(profile: Profile) -> str:
    """The file, which lists every game and so stands alone."""
    return codec.dumps(
        FORMAT.write(replace(profile, history=History())) | {"history": profile.history.listed()}
    )


def prove_profile(profile: Profile) -> None:
    """Raise InputError unless it would read back. Earlier games were proved as they joined the history."""
    FORMAT.read(FORMAT.write(replace(profile, history=History())))
    if profile.history.latest and not profile.history.last:
        with at("the last game"):
            profile.history[-1]


def salvage_profile(value: object) -> Profile:
    """All that is sound. A damaged game, lineup or count is left out, and any other part is as a newcomer's."""
    data = fields.mapping(value, "the file")
    for upgrade in FORMAT.upgrades[fields.format_version(data, FORMAT.name, FORMAT.version) - 1 :]:
        data = upgrade(data)

    def sound(key: str, part: object) -> bool:
        with suppress(InputError):
            return bool(codec.decode(Profile, {key: part}, key))
        return False

    kept: dict[str, Any] = {}
    for key, part in data.items():
        if key in ("program", "lineups") and isinstance(part, dict):
            kept[key] = {name: item for name, item in part.items() if sound(key, {name: item})}
        elif key == "waiting" and isinstance(part, list):
            kept[key] = [game for game in part if sound(key, [game])]
        elif key != "history" and sound(key, part):
            kept[key] = part
    return replace(codec.decode(Profile, kept, "the file"), history=History.salvaged(data.get("history")))
