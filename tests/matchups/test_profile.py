import json
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from courtside.base.errors import InputError
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live, next_play
from courtside.matchups.history import History
from courtside.matchups.profile import (
    TIPS,
    Profile,
    merged,
    profile_from,
    prove_profile,
    read_profile,
    salvage_profile,
    write_profile,
)
from courtside.matchups.rules import Position, Result, parse_lineup
from tests.matchups.games import games
from tests.paths import SAVES

PROFILE_1 = (SAVES / "profile-1.json").read_text()
MIRROR = Contest(Position((parse_lineup("OP3,OP3,OP3,OP3,OP3"),) * 2), Level.PRO)
GAMES = games(70)


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_version_opens_with_every_field(version):
    old = json.loads((SAVES / f"profile-{version}.json").read_text())
    new = json.loads(write_profile(profile_from(old)))
    same = ("points", "program", "slots", "level", "history", "live", "practice")
    assert [new[key] for key in same] == [old[key] for key in same]
    assert {name: ",".join(codes) for name, codes in new["lineups"].items()} == old["lineups"]
    assert (new["house"], new["tips"] >= TIPS) == ({"cycle": old["cycle"], "bench": 4}, True)


def test_version_3_reads_back_as_it_was_written():
    text = (SAVES / "profile-3.json").read_text().strip()
    profile = read_profile(text)
    assert write_profile(profile) == text
    assert (profile.history.last.start.house.streetball, len(profile.waiting)) == (True, 1)


def test_m12_a_tie_from_the_start_that_version_1_left_open_is_a_tie():
    assert next_play(MIRROR, Random(0)).contest.result is Result.TIE
    left_open = Live(MIRROR).to_json()
    profile = profile_from(json.loads(PROFILE_1) | {"live": left_open, "practice": left_open})
    assert (profile.live, profile.history.last.result, profile.practice.contest.result) == (
        None,
        "tie",
        "tie",
    )


def without_first_game(whole):
    return {"history": History().added(*list(whole.history)[1:])}


@pytest.mark.parametrize(
    ("path", "damage", "lost"),
    [
        (("history", 0, "plays", 1), [9, 9], without_first_game),
        (("history", 0, "result"), "win", without_first_game),
        (("history", 0), None, without_first_game),
        (("live", "pick"), 0, lambda _: {"live": None}),
        (("live", "game", "result"), "loss", lambda _: {"live": None}),
        (("waiting",), ["?"], lambda _: {}),
        (("practice",), "?", lambda _: {"practice": None}),
        (("lineups", "Short"), "OP3", lambda _: {}),
        (("program", "XX9"), 1, lambda _: {}),
        (("points",), -1, lambda _: {"points": 0}),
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
        {"history": History().added(replace(MIRROR, result=Result.WIN))},
        {"practice": Live(MIRROR, clock=-1)},
    ],
)
def test_what_would_not_read_back_is_not_proved(parts):
    with pytest.raises(InputError):
        prove_profile(Profile(**parts))


def having_played(*contests):
    profile = Profile()
    for contest in contests:
        profile = profile.advanced(Live(contest))
    return profile


def unfinished(contest, plays=1, **occasion):
    return next_play(replace(contest.back_to(plays), **occasion), Random(0))


def test_a_merge_keeps_and_pays_the_games_of_both_sides_once():
    here, brought = having_played(*GAMES[:55], *GAMES[65:]), having_played(*GAMES[:65])
    both = merged(here, brought)
    assert both == having_played(*GAMES)
    assert merged(both, brought) == merged(here, both) == merged(both, both) == both


def test_a_merge_keeps_each_unfinished_game_at_its_furthest_unless_it_ended_on_either_side():
    day = date(2027, 1, 5)
    here = replace(
        having_played(GAMES[0]), live=unfinished(GAMES[1]), waiting=(unfinished(GAMES[2], day=day),)
    )
    brought = having_played(replace(GAMES[3], day=day))
    brought = replace(
        brought, live=unfinished(GAMES[0]), waiting=(unfinished(GAMES[1], 2), unfinished(GAMES[4]))
    )
    assert merged(here, brought).unfinished == brought.waiting


def test_a_game_that_gives_way_waits_as_it_stood():
    quick, season = unfinished(GAMES[0]), unfinished(GAMES[1], team=0)
    profile = Profile(live=quick).taking_up(season)
    assert (profile.live, profile.waiting, profile.in_progress(0)) == (season, (quick,), season)
    assert profile.taking_up(quick).unfinished == (quick, season)
    assert profile.advanced(season.forfeited()).unfinished == (quick,)
