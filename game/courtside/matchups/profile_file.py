"""The profile as versioned JSON. The browser stores the same text that is exported.

Version 2 adds `tips`, and a game's `team` and `challenger`.
"""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any

from courtside.base import fields, names
from courtside.base.errors import InputError, at
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live, check_contest, read_contest, read_live, write_live
from courtside.matchups.profile import TIPS, Profile, Slots
from courtside.matchups.program import MOST_COPIES, Program
from courtside.matchups.rules import LINEUP_SIZE, HouseRules, Lineup, codes, parse_token
from courtside.matchups.script import read_house, read_lineup, write_house

FORMAT = "courtside-profile"
VERSION = 2

_Part = AbstractContextManager[object]
"""Entered for each part that can stand alone. It decides whether damage there stops the reading."""


def write_profile(profile: Profile) -> str:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "points": profile.points,
        "program": {token.code: copies for token, copies in profile.program.items()},
        "slots": [token and token.code for token in profile.slots],
        "lineups": {name: codes(lineup) for name, lineup in profile.lineups.items()},
        "level": profile.level,
        **write_house(profile.house),
        "tips": profile.tips,
        "live": profile.live and write_live(profile.live),
        "practice": profile.practice and write_live(profile.practice),
    }
    # A profile is written at every pick, and each finished game keeps its text.
    history = ",".join(contest.text for contest in profile.history)
    return json.dumps(data, separators=(",", ":")).removesuffix("}") + f',"history":[{history}]}}'


def read_profile(text: str, *, replay_history: bool = True) -> Profile:
    return _read(fields.document(text), nullcontext(), replay_history)


def profile_from(value: object) -> Profile:
    """From parsed JSON."""
    return _read(value, nullcontext())


def salvage_profile(value: object) -> Profile:
    """All that is sound. A damaged game, lineup or count is left out, and any other part is as a newcomer's."""
    return _read(value, suppress(InputError))


def prove_profile(profile: Profile) -> None:
    """Raise InputError unless it would read back. Earlier games were proved as they joined the history."""
    _read_back(write_profile(replace(profile, history=profile.history[-1:], live=None, practice=None)))
    for live in filter(None, (profile.live, profile.practice)):
        read_live(write_live(live))


_read_back = lru_cache(maxsize=1)(read_profile)


def _read(value: object, part: _Part, replay_history: bool = True) -> Profile:
    data = fields.record(value, "the file")
    version = fields.format_version(data, FORMAT, VERSION)
    if version == 1:  # Whoever has played needs no tips.
        data["tips"] = TIPS if data.get("history") or data.get("live") else 0
    readers: dict[str, Callable[[Any], object]] = {
        "points": lambda points: fields.count(points, "points"),
        "program": lambda program: _program(program, part),
        "slots": _slots,
        "lineups": lambda lineups: _lineups(lineups, part),
        "level": lambda level: fields.one_of(level, "level", Level),
        "tips": lambda tips: fields.count(tips, "tips", most=TIPS),
        "history": lambda history: _history(history, part, replay_history),
        "live": lambda live: _in_progress(live, "the game in progress"),
        "practice": lambda practice: _in_progress(practice, "the practice game"),
    }
    with part:
        fields.record(data, "the profile", ["format", "version", *HouseRules._fields, *readers])
    found: dict[str, Any] = {}
    for key, read in readers.items():
        with part:
            found[key] = read(data.get(key))
    with part:
        found["house"] = read_house({rule: data[rule] for rule in HouseRules._fields if rule in data})
    profile = Profile(**found)
    if profile.live and profile.live.contest.result:
        with part:
            if "result" in fields.record(fields.record(data["live"], "live")["game"], "game"):
                raise InputError("the game in progress is already over")
            return profile.advanced(profile.live)  # A tie from the start, which version 1 left open.
        return replace(profile, live=None)
    return profile


def _program(value: object, part: _Part) -> Program:
    program = {}
    for code, copies in fields.mapping(value, "program").items():
        with part:
            program[parse_token(code)] = fields.count(copies, f"the count of {code}", most=MOST_COPIES)
    return {token: copies for token, copies in program.items() if copies}


def _slots(value: object) -> Slots:
    slots = fields.sequence(value, "slots", LINEUP_SIZE)
    return tuple(None if code is None else parse_token(fields.string(code, "a slot")) for code in slots)


def _lineups(value: object, part: _Part) -> dict[str, Lineup]:
    lineups: dict[str, Lineup] = {}
    for given, lineup in fields.mapping(value, "lineups").items():
        name = cleaned = names.clean(given) or "Lineup"
        if name in lineups:  # Cleaning can make two names one.
            name = f"{cleaned} ({len(lineups) + 1})"
        with part:
            lineups[name] = read_lineup(lineup, f"the lineup {fields.shown(name)}")
    return lineups


def _history(value: object, part: _Part, replay: bool) -> tuple[Contest, ...]:
    history = []
    for number, entry in enumerate(fields.sequence(value, "history"), 1):
        with part, at(f"game {number} of the history"):
            history.append(_finished(json.dumps(entry), replay))
    return tuple(history)


@lru_cache(maxsize=4096)
def _finished(text: str, replay: bool) -> Contest:
    """Remembered, as a second tab reads the profile again at every pick in the first."""
    contest = read_contest(json.loads(text))
    if contest.result is None:
        raise InputError("result is missing")
    if replay:
        check_contest(contest)
    return contest


def _in_progress(value: object, place: str) -> Live | None:
    with at(place):
        return None if value is None else read_live(value)
