import json
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from courtside.base.errors import InputError
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live, next_play
from courtside.matchups.profile import TIPS, Profile
from courtside.matchups.profile_file import prove_profile, read_profile, salvage_profile, write_profile
from courtside.matchups.rules import Position, Result, parse_lineup
from tests.paths import SAVES

PROFILE_1 = (SAVES / "profile-1.json").read_text()
PROFILE_2 = (SAVES / "profile-2.json").read_text()
MIRROR = Contest(Position((parse_lineup("OP3,OP3,OP3,OP3,OP3"),) * 2), Level.PRO)


def test_version_1_opens_with_every_field_and_needs_no_tips():
    written = json.loads(write_profile(read_profile(PROFILE_1)))
    assert written == json.loads(PROFILE_1) | {"version": 2, "tips": TIPS}


def test_version_2_reads_back_as_it_was_written():
    profile = read_profile(PROFILE_2)
    assert write_profile(profile) == PROFILE_2.strip()
    assert (profile.history[1].team, profile.history[2].challenger.result) == (0, Result.LOSS)


def test_m12_a_tie_from_the_start_that_version_1_left_open_is_a_tie():
    assert next_play(MIRROR, Random(0)).contest.result is Result.TIE
    profile = read_profile(write_profile(Profile(live=Live(MIRROR), practice=Live(MIRROR))))
    assert (profile.live, profile.history[0].result, profile.practice.contest.result) == (None, "tie", "tie")


@pytest.mark.parametrize(
    ("path", "damage", "lost"),
    [
        (("history", 0, "plays", 1), [9, 9], lambda whole: {"history": whole.history[1:]}),
        (("history", 0, "result"), "win", lambda whole: {"history": whole.history[1:]}),
        (("history", 0), None, lambda whole: {"history": whole.history[1:]}),
        (("live", "pick"), 0, lambda _: {"live": None}),
        (("live", "game", "result"), "loss", lambda _: {"live": None}),
        (("practice",), "?", lambda _: {"practice": None}),
        (("lineups", "Short"), "OP3", lambda _: {}),
        (("program", "XX9"), 1, lambda _: {}),
        (("points",), -1, lambda _: {"points": 0}),
        (("surprise",), 1, lambda _: {}),
    ],
)
def test_a_damaged_part_is_refused_and_is_all_that_salvage_loses(path, damage, lost):
    data = part = json.loads(PROFILE_1)
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = damage
    with pytest.raises(InputError):
        read_profile(json.dumps(data))
    whole = read_profile(PROFILE_1)
    assert salvage_profile(data) == replace(whole, **lost(whole))


@pytest.mark.parametrize(
    "parts",
    [
        {"points": -1},
        {"history": (replace(MIRROR, result=Result.WIN),)},
        {"practice": Live(MIRROR, clock=-1)},
    ],
)
def test_what_would_not_read_back_is_not_proved(parts):
    with pytest.raises(InputError):
        prove_profile(Profile(**parts))


def test_the_record_counts_streaks_of_quick_games_for_each_level():
    history = tuple(replace(MIRROR, result=Result(word)) for word in ["win", "win", "tie", "loss", "win"])
    given = (replace(history[0], team=0), replace(history[0], day=date(2027, 1, 1)))
    assert Profile(history=history + given).record(Level.PRO) == (3, 1, 1, 1, 2)
    assert Profile(history=history).record(Level.LEGEND) == (0, 0, 0, 0, 0)


def test_the_daily_streak_stands_until_a_day_is_missed():
    profile = Profile(history=tuple(replace(MIRROR, day=date(2027, 1, day)) for day in (1, 3, 4, 5)))
    assert [profile.daily_streak(date(2027, 1, day)) for day in range(1, 8)] == [1, 1, 1, 2, 3, 3, 0]
