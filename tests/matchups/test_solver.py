from dataclasses import replace
from functools import cache
from itertools import count, islice
from random import Random

import pytest

from benchmarks.matchups_yardstick import STREETBALL_CASES, TARGET, read_cases, score
from courtside import jobs
from courtside.base.errors import InputError
from courtside.matchups import script
from courtside.matchups.bots import WORTH, Level, bot_lineup
from courtside.matchups.rules import HouseRules, Position, Side, forced_run, play
from courtside.matchups.solver import matrix, thinking
from courtside.matchups.solver.thinking import Solver

NO_DRAWS = {"you": "OP3,OA3,OS2,OP2,OA1", "bot": "OP1,OA2,OS3,OS1,OS3"}
DRAWS = {"you": "OP3,OA2,OS1,DP2,DA1", "bot": "OP3,OA1,OS2,DS3,OA3"}


def position(given):
    return script.replay(*script.read_script(given))[-1]


def thought(game, batches=None, thinker=None):
    """Work is counted in batches, so no result depends on the machine's speed."""
    thinker = Solver(game.lineups, game.house) if thinker is None else thinker
    thinker.prepare()
    for _ in islice(thinker.think(game), batches):
        pass
    return thinker.view(game)


@cache
def brute_force(game):
    game = forced_run(game)[1]
    if game.result:
        return WORTH[game.result]
    yours, bots = (game.choices(side) for side in Side)
    return matrix.solve([[brute_force(play(game, i, j)) for j in bots] for i in yours])[0]


def test_a_little_thought_meets_the_yardsticks_means():
    cases = read_cases()[::3]
    found = score(cases, [thought(position(case), 15).answer() for case in cases])
    assert found.mean_regret <= TARGET.mean_regret
    assert found.mean_error <= TARGET.mean_error


def test_a_little_thought_in_streetball_gives_away_a_third_of_what_random_picks_do():
    cases = read_cases(STREETBALL_CASES)[::6]
    thoughtful = [thought(position(case), 5).answer() for case in cases]
    random = [{"value": 0.5, "you": [1 / len(case["expect"]["rows"])] * 5} for case in cases]
    random = [answer | {"bot": answer["you"]} for answer in random]
    assert score(cases, thoughtful).mean_regret < score(cases, random).mean_regret / 3


def test_the_yardstick_gives_random_picks_their_known_regret():
    cases = read_cases()
    uniform = [
        {
            "value": 0.5,
            "you": [1 / len(case["expect"]["rows"])] * 5,
            "bot": [1 / len(case["expect"]["rows"])] * 5,
        }
        for case in cases
    ]
    assert score(cases, uniform).mean_regret == pytest.approx(0.03, abs=0.015)


def test_lineups_that_cannot_draw_are_solved_exactly():
    game = position({**NO_DRAWS, "plays": [[0, 1]]})
    view = thought(game)
    assert view.exact
    assert view.results == pytest.approx({picks: brute_force(play(game, *picks)) for picks in view.results})


@pytest.mark.parametrize("bench", [3, 4])
@pytest.mark.parametrize("seed", range(8))
def test_m12_the_last_plays_are_solved_exactly(seed, bench):
    rng = Random(seed)
    lineup = bot_lineup(Level.ROOKIE, HouseRules(), rng)
    other = (*lineup[:2], *bot_lineup(Level.ROOKIE, HouseRules(), rng)[:3])
    game = Position(
        (lineup, other), HouseRules(bench=bench), scores=(rng.randint(3, 6), rng.randint(3, 6)), played=97
    )
    view = thought(game)
    assert view.exact
    assert view.value == pytest.approx(brute_force(game))


def test_m12_a_game_of_nothing_but_draws_is_a_tie():
    game = replace(position({"you": "OP1,OP1,DP1,DP1,OP1", "bot": "OP1,DP1,OP1,OP1,OP1"}), scores=(6, -10))
    assert thought(game).value == pytest.approx(0.5)


def test_m12_a_side_that_can_stall_for_ever_ties():
    # Your OP1 beats or draws with all that the bot has, and the bot's OP1 likewise.
    game = replace(position({"you": "OP1,OP2,OP2,OP3,OP3", "bot": "OP1,OP2,OP2,OP2,OP3"}), scores=(6, 6))
    view = thought(game)
    assert view.value == pytest.approx(0.5)
    assert view.mixes == ([1, 0, 0, 0, 0], [1, 0, 0, 0, 0])


def test_streetballs_preparation_goes_on_where_it_was_broken_off():
    game = position({**DRAWS, "house_rules": {"bench": 3}})
    thinker = Solver(game.lineups, game.house)
    for _ in range(3):
        next(thinker.think(game))
    assert sum(thinker.view(game).mixes[Side.BOT]) == pytest.approx(1)
    assert thought(game, 2, thinker) == thought(game, 2)


def test_a_hint_that_was_final_stands_while_the_bot_thinks_on():
    request = {"script": {**DRAWS, "plays": [[1, 1]]}, "level": "pro"}
    *_, first = jobs.start("matchups.solve", request | {"seconds": 1e-9})
    *_, second = jobs.start("matchups.solve", request | {"seconds": 0.3})
    assert second["value"] != first["value"]
    assert (second["hint"], second["exact"]) == (first["hint"], False)


def test_a_guess_is_not_called_exact():
    assert not thought(position(DRAWS), 1).exact


def test_a_lost_side_picks_what_a_slip_would_reward():
    # The bot's OA1 wins the game against anything; your OP1 wins it only if the bot slips.
    game = replace(position({"you": "OP3,OP3,OP1,OP3,OP3", "bot": "OA1,OP2,OP2,OP2,OP2"}), scores=(6, 6))
    view = thought(game)
    assert (view.value, view.mixes[Side.YOU]) == (0, [0, 0, 1, 0, 0])


def test_copies_share_their_chance_and_the_benched_get_none():
    view = thought(position({**NO_DRAWS, "plays": [[0, 1]]}))
    yours, bots = view.mixes
    assert (yours[0], bots[1], view.values()[0], bots[2]) == (0, 0, None, bots[4])
    assert [sum(yours), sum(bots)] == pytest.approx([1, 1])


def test_the_table_is_kept_between_plays():
    game = position(NO_DRAWS)
    thinker = Solver(game.lineups, game.house)
    before = thought(game, thinker=thinker)
    assert thinker.view(play(game, 2, 2)).value == pytest.approx(before.results[2, 2])
    assert 0 < before.results[2, 2] < 1


def test_the_table_is_bounded_and_makes_room_for_the_next_play(monkeypatch):
    monkeypatch.setattr(thinking, "MOST_POSITIONS", 1500)
    game = position(DRAWS)
    thinker = Solver(game.lineups, game.house)
    for picks in [(1, 1), (2, 2)]:
        assert sum(1 for _ in thinker.think(game)) > 3
        assert 1500 <= len(thinker._search) < 2500
        game = play(game, *picks)


def test_thinking_stops_at_the_first_look_at_the_clock_after_the_deadline(monkeypatch):
    monkeypatch.setattr(thinking, "perf_counter", count().__next__)
    game = position(DRAWS)
    assert len(list(Solver(game.lineups, game.house).think(game, 3))) == 2


def test_the_job_answers_again_and_again_and_keeps_its_table():
    request = {"script": NO_DRAWS, "seconds": 60}
    answers = list(jobs.start("matchups.solve", request))
    assert len(answers) > 1
    assert answers[-1]["exact"]
    assert all(set(answer) == {"value", "you", "bot", "values", "exact"} for answer in answers)
    assert list(jobs.start("matchups.solve", {**request, "seconds": 0})) == answers[-1:]


@pytest.mark.parametrize("seconds", [-1, "soon", None, True, float("nan")])
def test_the_job_refuses_a_bad_time(seconds):
    with pytest.raises(InputError, match="seconds must be a number"):
        next(jobs.start("matchups.solve", {"script": DRAWS, "seconds": seconds}))
