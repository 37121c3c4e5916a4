"""The profile as versioned JSON. The browser stores the same text that is exported."""

import json

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live, check_contest, read_contest, read_live, write_live
from courtside.matchups.profile import Profile
from courtside.matchups.program import MOST_COPIES
from courtside.matchups.rules import Cycle
from courtside.matchups.script import read_lineup
from courtside.matchups.tokens import LINEUP_SIZE, codes, parse_token

FORMAT = "courtside-profile"
VERSION = 1
_KEYS = "format version points program slots lineups level cycle history live practice"


def write_profile(profile: Profile) -> str:
    data = {
        "format": FORMAT,
        "version": VERSION,
        "points": profile.points,
        "program": {token.code: copies for token, copies in profile.program.items()},
        "slots": [token and token.code for token in profile.slots],
        "lineups": {name: codes(lineup) for name, lineup in profile.lineups.items()},
        "level": profile.level,
        "cycle": profile.cycle,
        "history": [contest.written for contest in profile.history],
        "live": profile.live and write_live(profile.live),
        "practice": profile.practice and write_live(profile.practice),
    }
    return json.dumps(data, separators=(",", ":"))


def read_profile(text: str, *, replay_history: bool = True) -> Profile:
    value = fields.document(text)
    fields.format_version(fields.record(value, "the file"), FORMAT, VERSION)
    data = fields.record(value, "the profile", _KEYS.split())
    program = {
        parse_token(code): fields.count(copies, f"the count of {code}", most=MOST_COPIES)
        for code, copies in fields.mapping(data.get("program"), "program").items()
    }
    slots = fields.sequence(data.get("slots"), "slots", LINEUP_SIZE)
    lineups = fields.mapping(data.get("lineups"), "lineups")
    history = fields.sequence(data.get("history"), "history")
    profile = Profile(
        fields.count(data.get("points"), "points"),
        {token: copies for token, copies in program.items() if copies},
        tuple(None if code is None else parse_token(fields.string(code, "a slot")) for code in slots),
        {
            fields.string(name, "a lineup's name"): read_lineup(lineup, f"the lineup {fields.shown(name)}")
            for name, lineup in lineups.items()
        },
        fields.one_of(data.get("level"), "level", Level),
        fields.one_of(data.get("cycle"), "cycle", Cycle),
        tuple(_finished(entry, number, replay_history) for number, entry in enumerate(history, 1)),
        _in_progress(data.get("live"), "the game in progress"),
        _in_progress(data.get("practice"), "the practice game"),
    )
    if profile.live and profile.live.contest.result:
        raise InputError("the game in progress is already over")
    return profile


def _finished(value: object, number: int, replay: bool) -> Contest:
    with at(f"game {number} of the history"):
        contest = read_contest(value)
        if contest.result is None:
            raise InputError("result is missing")
        if replay:
            check_contest(contest)
    return contest


def _in_progress(value: object, place: str) -> Live | None:
    with at(place):
        return None if value is None else read_live(value)
