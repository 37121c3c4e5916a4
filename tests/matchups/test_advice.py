from collections import Counter
from itertools import combinations

import pytest

from courtside import jobs
from courtside.base.errors import InputError
from courtside.matchups import bots
from courtside.matchups.rules import (
    KINDS,
    STREETBALL,
    Cycle,
    HouseRules,
    codes,
    lineup_fault,
    parse_lineup,
    parse_tokens,
)
from courtside.matchups.solver import advice


def answers(job, **request):
    found = list(jobs.start(f"matchups.{job}", request))
    progress = [answer["progress"] for answer in found]
    assert progress == sorted(progress)
    assert progress[0] >= 0
    assert progress[-1] == 1
    return found


@pytest.mark.parametrize(("seconds", "bench"), [(0, 4), (0.05, 4), (0.05, 3)])
@pytest.mark.parametrize("level", bots.Level)
def test_a_rating_is_the_mean_against_the_lineups_that_the_level_would_bring(level, seconds, bench):
    yours, house = "OP3,OA2,OS1,DP2,DA1", HouseRules(bench=bench)
    found = answers("rate_lineup", lineup=yours, level=level, seconds=seconds, bench=bench)
    values = {rival["lineup"]: rival["value"] for rival in found[-1]["against"]}
    brought = bots.decisive(parse_lineup(yours), bots.lineup_mix(level, house), house)
    assert found[-1]["value"] == pytest.approx(
        sum(values[codes(rival)] * chance for rival, chance in brought)
    )
    assert not any(answer["exact"] for answer in found)


def test_a_streetball_sketch_is_the_same_from_the_other_side_and_prefers_the_winner():
    power, skill = parse_lineup("OP1,OP2,OP3,DP1,OA1"), parse_lineup("OS1,OS2,OS3,DS1,OP2")
    assert advice.sketch(power, skill, STREETBALL) > 0.9
    assert advice.sketch(power, skill, STREETBALL) == pytest.approx(
        1 - advice.sketch(skill, power, STREETBALL)
    )


def test_a_lineup_fares_worse_against_a_higher_level():
    values = [
        answers("rate_lineup", lineup="OP3,OA2,OS1,DP2,DA1", level=level, seconds=0)[-1]["value"]
        for level in ("rookie", "pro", "legend")
    ]
    assert values == sorted(values, reverse=True)


@pytest.mark.parametrize(("cycle", "value"), [(Cycle.STANDARD, 1), (Cycle.REVERSED, 0)])
def test_m6_a_rating_follows_the_cycle(cycle, value):
    rivals = [(parse_lineup("OS1,OS2,OS3,DS1,DS2"), 1.0)]
    *_, last = advice.rate(parse_lineup("OP1,OP1,OP1,OP1,OP1"), rivals, HouseRules(cycle), 60)
    assert (last[0], last[1].value, last[1].exact) == (1, value, True)


def test_the_suggestion_is_the_best_lineup_of_a_small_program():
    owned = parse_tokens("OP3,OP3,OS2,OA1,DP2,OP2")
    rivals = [(parse_lineup("OS3,OS3,OA2,OA2,OP1"), 1.0)]
    best = max(
        list(advice.rate(lineup, rivals, HouseRules(), 60))[-1][1].value
        for lineup in set(combinations(owned, 5))
    )
    *_, (_, rating) = advice.suggest(Counter(owned), rivals, HouseRules(), 60)
    assert rating.value == pytest.approx(best)


@pytest.mark.parametrize(("seconds", "bench"), [(0, 4), (0.08, 4), (0.08, 3)])
@pytest.mark.parametrize(
    "program",
    [
        {kind.code: 99 for kind in KINDS},
        {"OP1": 2, "DP3": 5, "DA3": 5, "OS3": 0},
        {"OP1": 5},
    ],
)
def test_m3_every_suggestion_is_legal_and_owned(program, seconds, bench):
    for answer in answers("suggest_lineup", program=program, cycle="reversed", bench=bench, seconds=seconds):
        lineup = parse_tokens(answer["lineup"])
        assert lineup_fault(lineup) is None
        assert Counter(token.code for token in lineup) <= Counter(program)


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ({"OP1": 4}, "the Program has 4"),
        ({"OP1": 1, "DP1": 9}, "at least 2 Offense"),
        ({"XP1": 5}, "unknown token"),
        ({"OP1": -5}, "cannot be negative"),
    ],
)
def test_a_program_without_a_lineup_says_why(program, cause):
    with pytest.raises(InputError, match=cause):
        answers("suggest_lineup", program=program)
