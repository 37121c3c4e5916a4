from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from courtside import jobs
from courtside.base.errors import InputError
from courtside.matchups import bots
from courtside.matchups.rules import KINDS, Cycle, HouseRules, codes, lineup_fault, parse_lineup, parse_tokens
from courtside.matchups.solver import advice


def answers(job, **request):
    found = list(jobs.start(f"matchups.{job}", request))
    progress = [answer["progress"] for answer in found]
    assert progress == sorted(progress)
    assert progress[0] >= 0
    assert progress[-1] == 1
    return found


@pytest.mark.parametrize("seconds", [0, 0.05])
@pytest.mark.parametrize("level", ["rookie", "pro", "legend"])
def test_a_rating_is_the_weighted_mean_against_the_levels_lineups(level, seconds):
    last = answers("rate_lineup", lineup="OP3,OA2,OS1,DP2,DA1", level=level, seconds=seconds)[-1]
    values = {rival["lineup"]: rival["value"] for rival in last["against"]}
    stored = bots.stored(level)
    met = [
        (values[codes(bots.turned(parse_lineup(family), turn))], weight)
        for family, weight in stored.items()
        for turn in bots.TURNS
    ]
    assert last["value"] == pytest.approx(fmean(*zip(*met, strict=True)))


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
    assert last == (1, [value])


def test_the_suggestion_is_the_best_lineup_of_a_small_program():
    owned = parse_tokens("OP3,OP3,OS2,OA1,DP2,OP2")
    rivals = [(parse_lineup("OS3,OS3,OA2,OA2,OP1"), 1.0)]
    best = max(
        list(advice.rate(lineup, rivals, HouseRules(), 60))[-1][1][0]
        for lineup in set(combinations(owned, 5))
    )
    *_, (_, _, value) = advice.suggest(Counter(owned), rivals, HouseRules(), 60)
    assert value == pytest.approx(best)


@pytest.mark.parametrize("seconds", [0, 0.08])
@pytest.mark.parametrize(
    "program",
    [
        {kind.code: 99 for kind in KINDS},
        {"OP1": 2, "DP3": 5, "DA3": 5, "OS3": 0},
        {"OP1": 5},
    ],
)
def test_m3_every_suggestion_is_legal_and_owned(program, seconds):
    for answer in answers("suggest_lineup", program=program, cycle="reversed", seconds=seconds):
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
