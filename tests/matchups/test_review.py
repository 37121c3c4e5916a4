import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from courtside import jobs
from courtside.matchups import script
from courtside.matchups.bots import WORTH, Level, bot_lineup, quick_mix
from courtside.matchups.contest import Contest
from courtside.matchups.review import Decision, accuracy, best_slots, lesson, turned
from courtside.matchups.rules import HouseRules, Position, Result, Side, forced_run, play
from tests.matchups.games import games
from tests.matchups.test_solver import NO_DRAWS, brute_force


def review(given, **request):
    answers = list(jobs.start("matchups.review", {"script": given, "seconds": 60, **request}))
    progress = [answer["progress"] for answer in answers]
    assert progress == sorted(progress)
    assert progress.index(1) == len(answers) - 1
    return json.loads(json.dumps(answers[-1], allow_nan=False))


@pytest.mark.parametrize("level", Level)
def test_start_choices_and_luck_equal_sums_made_by_brute_force(level):
    start = script.read_script({"you": "OP3,OP3,OA3,OS2,OP2", "bot": "OP1,OA2,OS3,OS3,OS1"})[0]
    plays = [(3, 3), (0, 2), (2, 0)]
    while not (positions := script.replay(start, plays))[-1].result:
        plays.append([positions[-1].available(side)[0] for side in Side])
    found = review(script.write_script(start, plays), level=level)
    choices = falls = gifts = 0
    legends = {decision["play"]: decision["bot"] for decision in found["decisions"]}
    for game, after in pairwise(positions):
        mix = legends[game.played] if level is Level.LEGEND and not game.forced else quick_mix(level, game)
        worth = {
            yours: sum(mix[bots] * brute_force(play(game, yours, bots)) for bots in game.available(Side.BOT))
            for yours in game.available(Side.YOU)
        }
        picked = worth[plays[game.played][0]]
        gifts += max(worth.values()) - brute_force(game)
        choices += picked - max(worth.values())
        falls += brute_force(after) - picked
    assert min(abs(choices), abs(falls)) > 0.01
    assert [found[part] for part in ("start", "choices", "gifts", "luck")] == pytest.approx(
        [brute_force(start), choices, gifts, falls + gifts], abs=1e-3
    )


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seconds", [0, 0.03])
def test_a_whole_game_has_a_chance_for_each_position_and_lists_only_real_decisions(level, seconds):
    rng = Random(f"{level}{seconds}")
    game = start = Position(tuple(bot_lineup(Level.ROOKIE, HouseRules(), rng) for _ in Side))
    plays, real = [], []
    while not game.result:
        real += [game.played] if len(game.choices(Side.YOU)) > 1 else []
        plays.append([rng.choice(game.available(side)) for side in Side])
        game = play(game, *plays[-1])
    found = review(script.write_script(start, plays), level=level, seconds=seconds)
    assert len(found["chances"]) == len(plays) + 1
    assert found["result"] == found["chances"][-1] == WORTH[game.result]
    assert [(each["play"], each["picked"]) for each in found["decisions"]] == [(n, plays[n][0]) for n in real]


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


START = script.read_script({"you": "OP3,OA2,OS1,DP2,DA1", "bot": "OP1,OP2,OA3,OA3,DS3"})[0]
FORFEITED = Contest(START, Level.PRO, plays=((0, 0), (2, 1)), violations=(1,), result=Result.LOSS)


def decision(play, picked, better, cost, exact=True):
    return Decision(play, picked, [], [], [0.5 + cost * (slot == better) for slot in range(5)], cost, exact)


@pytest.mark.parametrize(
    ("costs", "chances", "words", "play"),
    [
        (
            (0.3, 0.1),
            (0.5, 0.2, 0.1),
            "On play 1, Offense All-Around 2 was better than your Offense Power 3: "
            "it beats 4 of the bot's 5 free cards, not 1.",
            0,
        ),
        (
            (0, 0),
            (0.5, 0.6, 0),
            "No one pick cost much, and the game turned the bot's way on play 2, "
            "when Offense Skill 1 met Offense Power 2.",
            1,
        ),
        ((0.1, 0), (0.5, 0.4, 0.6), "You forfeited on play 3 with a chance still to win: play it out.", 2),
    ],
)
def test_the_lesson_is_about_what_mattered_most(costs, chances, words, play):
    decisions = [decision(0, 0, 1, costs[0]), decision(1, 2, 3, costs[1])]
    assert lesson(FORFEITED, decisions, chances) == (words, play)


def test_a_game_with_no_choice_has_nothing_to_retry_and_no_accuracy():
    assert (lesson(replace(FORFEITED, plays=()), [], [0.0]).play, accuracy([])) == (None, None)


def test_estimates_that_are_close_are_even_for_the_coach_and_the_hint_alike():
    exact, estimated = decision(0, 0, 1, 0.025), decision(0, 0, 1, 0.025, exact=False)
    assert (best_slots(exact.values, True), best_slots(estimated.values, False)) == ([1], [0, 1, 2, 3, 4])
    assert "was better" in lesson(FORFEITED, [exact], (0.5, 0.4, 0)).words
    assert "No one pick cost much" in lesson(FORFEITED, [estimated], (0.5, 0.4, 0)).words


def test_accuracy_is_the_share_kept_of_what_was_at_stake():
    best, worst = replace(decision(0, 1, 1, 0.3), cost=0), decision(1, 0, 1, 0.1)
    assert [accuracy([best]), accuracy([worst]), accuracy([best, worst])] == pytest.approx([1, 0, 0.75])


def test_picks_that_each_gave_up_a_little_earn_no_praise_and_the_best_ones_do():
    careless = [decision(play, 0, 1, 0.015, exact=False) for play in range(2)]
    careful = [replace(each, picked=1, cost=0) for each in careless]
    assert (accuracy(careless), accuracy(careful)) == pytest.approx((0, 1))
    praised = ["picked well" in lesson(FORFEITED, each, (0.1, 0.1, 0)).words for each in (careless, careful)]
    assert praised == [False, True]


def test_a_game_from_its_other_side_has_the_scores_and_the_result_the_other_way_round():
    for game in [*games(12), FORFEITED]:
        other = turned(game)
        assert (other.game.scores, turned(other)) == (game.game.scores[::-1], game)
        assert WORTH[other.result] == 1 - WORTH[game.result]
        assert other.refereed in (other.result, None)
