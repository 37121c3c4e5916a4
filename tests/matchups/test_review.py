import json
from random import Random

import pytest

from courtside import jobs
from courtside.matchups import script
from courtside.matchups.bots import WORTH, Level, bot_lineup
from courtside.matchups.rules import Cycle, Game, Side, forced_run, play

NO_DRAWS = {"you": "OP3,OA3,OS2,OP2,OA1", "bot": "OP1,OA2,OS3,OS1,OS3"}


def review(given, **request):
    answers = list(jobs.start("matchups.review", {"script": given, "seconds": 60, **request}))
    progress = [answer["progress"] for answer in answers]
    assert progress == sorted(progress)
    assert progress.index(1) == len(answers) - 1
    found = json.loads(json.dumps(answers[-1], allow_nan=False))
    assert found["start"] + found["choices"] + found["luck"] == pytest.approx(found["result"])
    return found


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seconds", [0, 0.1])
def test_a_whole_game_adds_up_and_lists_only_real_decisions(level, seconds):
    rng = Random(f"{level}{seconds}")
    game = start = Game(tuple(bot_lineup(Level.ROOKIE, Cycle.STANDARD, rng) for _ in Side))
    plays, real = [], []
    while not game.result:
        real += [game.played] if len(game.choices(Side.YOU)) > 1 else []
        plays.append([rng.choice(game.available(side)) for side in Side])
        game = play(game, *plays[-1])
    found = review(script.write_script(start, plays), level=level, seconds=seconds)
    assert len(found["chances"]) == len(plays) + 1
    assert found["result"] == found["chances"][-1] == WORTH[game.result]
    assert [(each["play"], each["picked"]) for each in found["decisions"]] == [(n, plays[n][0]) for n in real]
    assert found["choices"] == pytest.approx(-sum(each["cost"] for each in found["decisions"]))


def test_a_decision_is_judged_against_the_mix_and_not_the_card():
    reviews = [review({**NO_DRAWS, "plays": [[0, bots]]}) for bots in range(5)]
    assert len({found["chances"][1] for found in reviews}) > 1
    assert all(found["decisions"] == reviews[0]["decisions"] for found in reviews)


def test_picks_of_the_best_mix_cost_nothing_and_a_worse_one_costs_its_shortfall():
    decisions = [review({**NO_DRAWS, "plays": [[yours, 0]]})["decisions"][0] for yours in range(5)]
    for slot, decision in enumerate(decisions):
        shortfall = max(decision["values"]) - decision["values"][slot]
        assert decision["cost"] == (0 if decision["best"][slot] else pytest.approx(shortfall, abs=1e-4))
    assert any(decision["cost"] for decision in decisions)


def test_against_the_rookie_the_best_pick_is_the_best_reply_to_random_ones():
    found = review({**NO_DRAWS, "plays": [[0, 0]]}, level="rookie")
    decision = found["decisions"][0]
    assert decision["bot"] == [0.2] * 5
    assert decision["best"].index(max(decision["best"])) == decision["values"].index(max(decision["values"]))
    assert found["gifts"] == pytest.approx(max(decision["values"]) - found["start"])


def test_leaving_a_game_forfeits_what_chance_was_left():
    found = review(NO_DRAWS)
    assert (found["result"], found["decisions"], found["luck"]) == (0, [], 0)
    assert found["forfeit"] == found["start"] > 0


def test_m12_a_tie_declared_early_is_a_tie():
    given = {"you": "OP1,OP1,OP1,OP1,OP1", "bot": "OP1,OP1,OP1,OP1,OP1"}
    assert forced_run(script.read_script(given)[0])[1].result == "tie"
    found = review(given)
    assert (found["result"], found["forfeit"]) == (0.5, pytest.approx(0))
