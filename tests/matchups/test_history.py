import json
from dataclasses import replace
from datetime import date
from itertools import pairwise, permutations

import pytest

from courtside.base.errors import InputError
from courtside.matchups.bots import Level, strength, team_strength
from courtside.matchups.history import FIRST_RATING, PART, RECENT, VOLUME, History, rated, rival_rating
from courtside.matchups.rules import Result
from tests.matchups.games import games

GAMES = games(2 * VOLUME + 7)
GAME = GAMES[0]


def stored(history):
    """As the store gives it back, with the store's texts."""
    texts = {}
    data = json.loads(json.dumps(history.shelved(texts.get, texts.__setitem__).to_json()))
    return History.from_json(data).shelved(texts.get, texts.__setitem__), texts


@pytest.mark.parametrize("count", [0, 1, VOLUME - 1, VOLUME, VOLUME + 1, len(GAMES)])
def test_every_game_comes_back_from_the_store_and_from_a_file(count):
    history = History()
    for game in GAMES[:count]:
        history = history.added(game)
    kept, texts = stored(history)
    assert (list(kept), len(texts)) == (GAMES[:count], count // VOLUME)
    assert kept.last == (GAMES[count - 1] if count else None)
    assert History.from_json(json.loads(json.dumps(kept.listed()))) == history


def test_a_damaged_volume_loses_its_own_games_alone_and_a_sound_copy_mends_it():
    whole = History().added(*GAMES)
    history, texts = stored(whole)
    texts[PART + history.volumes[0]] += "x"
    with pytest.raises(InputError, match="game 3 of the history"):
        history[2]
    assert list(History.salvaged(history.listed())) == GAMES[VOLUME:]
    whole.shelved(texts.get, texts.__setitem__)
    assert list(history) == GAMES


@pytest.mark.parametrize(("key", "damage", "left"), [("tally", 7, len(GAMES)), ("latest", "?", 2 * VOLUME)])
def test_damage_beside_the_volumes_is_refused_and_the_games_are_counted_again(key, damage, left):
    history, texts = stored(History().added(*GAMES))
    data = history.to_json() | {key: damage}
    with pytest.raises(InputError):
        History.from_json(data)
    assert History.salvaged(data).shelved(texts.get, texts.__setitem__) == History().added(*GAMES[:left])


@pytest.mark.parametrize(
    ("rival", "result", "played", "move"),
    [
        (1000, Result.WIN, 20, 10),
        (1000, Result.WIN, 19, 20),
        (1000, Result.TIE, 20, 0),
        (1400, Result.WIN, 20, 18),
        (1400, Result.LOSS, 20, -2),
        (1400, Result.TIE, 20, 8),
        (100, Result.WIN, 20, 1),
        (3000, Result.LOSS, 20, -1),
    ],
)
def test_the_rating_moves_by_elo(rival, result, played, move):
    assert rated(1000, rival, result, played) == 1000 + move


def test_a_game_is_rated_against_its_level_or_its_team_and_recent_moves_are_remembered():
    assert rival_rating(GAME) == strength(Level.ROOKIE, GAME.start.house)
    assert rival_rating(replace(GAME, team=4)) == team_strength(4)
    ratings = [FIRST_RATING]
    for number, game in enumerate(GAMES):
        ratings.append(rated(ratings[-1], rival_rating(game), game.result, number))
    tally = History().added(*GAMES).tally
    moves = [after - before for before, after in pairwise(ratings)]
    assert tally.rating == ratings[-1]
    assert list(map(tally.move, range(len(GAMES)))) == [None] * (len(GAMES) - RECENT) + moves[-RECENT:]


def test_the_record_counts_streaks_of_quick_games_for_each_level():
    quick = [replace(GAME, result=Result(word)) for word in ["win", "win", "tie", "loss", "win"]]
    tally = History().added(*quick, replace(quick[0], team=0), replace(quick[0], day=date(2027, 1, 1))).tally
    assert (tally.records, tally.teams_beaten) == ({Level.ROOKIE: (3, 1, 1, 1, 2)}, 1)


@pytest.mark.parametrize("days", list(permutations((1, 3, 4, 5)))[::5])
def test_the_daily_streak_stands_until_a_day_is_missed_in_whatever_order_the_days_come(days):
    tally = History().added(*(replace(GAME, day=date(2027, 1, day)) for day in days)).tally
    assert [tally.streak(date(2027, 1, day)) for day in range(1, 8)] == [1, 1, 1, 2, 3, 3, 0]


def test_a_streak_kept_on_two_devices_by_turns_is_whole_once_they_meet():
    days = [*range(1, 10), *range(11, 30, 2), *range(10, 30, 2)]
    tally = History().added(*(replace(GAME, day=date(2027, 1, day)) for day in days)).tally
    assert tally.streak(date(2027, 1, 29)) == 29
