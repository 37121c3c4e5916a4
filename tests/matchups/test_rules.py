from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtside.base.errors import IllegalError
from courtside.matchups.bots import Level
from courtside.matchups.contest import FULL_CLOCK, Contest, Live, next_play
from courtside.matchups.profile import Profile, ownership_fault, program_fault
from courtside.matchups.rules import (
    KINDS,
    Cycle,
    HouseRules,
    Position,
    Result,
    Side,
    Strategy,
    Style,
    Token,
    clash,
    deadlocked,
    lineup_fault,
    parse_lineup,
    parse_token,
    parse_tokens,
    play,
)
from courtside.matchups.script import replay


def game(yours="OP3,OA2,OS1,DP2,DA1", bots="OP3,OA1,OS2,DS3,OA3", **position):
    return Position((parse_lineup(yours), parse_lineup(bots)), **position)


def meet(yours, bots, cycle=Cycle.STANDARD):
    met = clash(parse_token(yours), parse_token(bots), cycle)
    return met.winner, met.change


def test_m1_there_are_eighteen_kinds_each_with_a_code():
    assert len({token.code for token in KINDS}) == 18
    assert parse_token("da1") == Token(Strategy.DEFENSE, Style.ALL_AROUND, 1)


def test_m2_a_program_of_four_cannot_start_a_game():
    assert "has 4 tokens" in program_fault(Counter(parse_tokens("OP1,OP1,OA2,DS3")))
    assert Profile().fault is None


def test_m3_a_lineup_is_five_tokens_with_at_most_three_defense():
    assert lineup_fault(parse_tokens("DP1,DP1,DP1,OA2,OA2")) is None
    assert "at most 3 Defense" in lineup_fault(parse_tokens("DP1,DP2,DP3,DA1,OA2"))
    assert "has 4 tokens" in lineup_fault(parse_tokens("OP1,OP2,OP3,OA1"))


def test_m3_a_program_that_cannot_make_a_lineup_says_which_kind_is_lacking():
    assert "1 more Offense token" in program_fault(Counter(parse_tokens("DP1,DP2,DP3,DA1,OA2")))


def test_m3_copies_are_allowed_as_owned_and_benched_one_by_one():
    assert "you own 1 Offense Power 1" in ownership_fault(
        parse_tokens("OP1,OP1"), Counter(parse_tokens("OP1"))
    )
    assert play(game("OP1,OP1,OS1,DP2,DA1"), 0, 2).available(Side.YOU) == [1, 2, 3, 4]


def test_m4_the_bots_pick_is_fixed_before_the_players():
    live = next_play(Contest(game(), Level.PRO), Random(1))
    picks = {replace(live, pick=slot).played(Random(slot)).contest.plays[0][1] for slot in range(5)}
    assert picks == {live.bots_pick}


def test_m4_a_benched_token_cannot_be_picked():
    with pytest.raises(IllegalError, match=r"your slot 0 \(OP3\) is benched for 4 more plays"):
        play(play(game(), 0, 2), 0, 1)


def test_m5_a_violation_draws_any_available_token():
    live = next_play(Contest(game(), Level.ROOKIE, plays=((0, 2),)), Random(0))
    after = [live.played(Random(seed)).contest for seed in range(60)]
    assert live.clock == FULL_CLOCK == 7000
    assert {contest.plays[1][0] for contest in after} == {1, 2, 3, 4}
    assert {contest.violations for contest in after} == {(1,)}


@pytest.mark.parametrize(("winner", "loser"), [("OA1", "OP1"), ("OP1", "OS1"), ("OS1", "OA1")])
def test_m6_styles_beat_each_other_in_a_cycle_that_can_be_reversed(winner, loser):
    assert meet(winner, loser)[0] is Side.YOU
    assert meet(winner, loser, Cycle.REVERSED)[0] is Side.BOT


def test_m7_within_a_style_the_lower_risk_wins_and_equals_draw():
    assert meet("OP1", "OP3") == (Side.YOU, (1, 0))
    assert meet("OP2", "DP2") == (None, (0, 0))


def test_m8_an_offense_winner_scores_its_own_risk():
    assert meet("OS1", "OP3") == (Side.BOT, (0, 3))


def test_m9_a_defense_winner_takes_the_higher_risk_off_the_other_side():
    assert meet("DA1", "OP3") == (Side.YOU, (0, -3))
    assert meet("OS1", "DP2") == (Side.BOT, (-2, 0))


def test_m10_a_token_sits_out_four_plays_and_a_draw_counts_but_benches_nobody():
    positions = replay(game(), [(1, 1)] + [(0, 0)] * 4)
    assert [1 in each.available(Side.YOU) for each in positions[1:]] == [False] * 4 + [True]
    assert all(0 in each.available(side) for each in positions for side in Side)


@pytest.mark.parametrize(
    ("scores", "result"),
    [((7, 6), "win"), ((-10, -11), "win"), ((6, 9), "loss"), ((-12, 0), "loss"), ((6, -10), None)],
)
def test_m11_seven_wins_and_minus_eleven_loses(scores, result):
    assert game(scores=scores).result == result


def test_m12_a_hundred_plays_is_a_tie_and_the_game_is_over():
    positions = replay(game(), [(0, 0)] * 100)
    assert [each.result for each in positions[-2:]] == [None, Result.TIE]
    with pytest.raises(IllegalError, match="already over"):
        play(positions[-1], 0, 0)


def test_m12_a_forced_cycle_that_decides_nothing_is_a_tie_at_once():
    slowly_won = game("OP1,OP1,OP1,OS1,OS1", "OS1,OS1,OS1,DP1,DP1")
    assert not deadlocked(replay(slowly_won, [(slot, slot) for slot in range(4)])[-1])
    stuck = game("OP1,OP1,OP1,OS1,OS2", "OS1,OS1,OS1,DP1,DP2")
    contest = Contest(stuck, Level.ROOKIE, plays=tuple((slot, slot) for slot in range(4)))
    assert (contest.game.result, contest.refereed) == (None, Result.TIE)


@pytest.mark.parametrize(("result", "points"), [(Result.WIN, 130), (Result.LOSS, 30), (Result.TIE, 30)])
def test_m13_only_a_win_pays_and_the_game_is_then_gone(result, points):
    contest = Contest(game(), Level.ROOKIE)
    after = Profile(points=30, live=Live(contest)).advanced(Live(replace(contest, result=result)))
    assert (after.points, after.live, len(after.history)) == (points, None, 1)


lineups = st.lists(st.sampled_from(KINDS), min_size=5, max_size=5).map(tuple)


@given(lineups, lineups, st.sampled_from(Cycle), st.integers(0, 999))
def test_every_game_ends_and_is_the_same_from_the_other_side(yours, bots, cycle, seed):
    rng, one, other = (
        Random(seed),
        Position((yours, bots), HouseRules(cycle)),
        Position((bots, yours), HouseRules(cycle)),
    )
    while not one.result:
        picks = [rng.choice(one.available(side)) for side in Side]
        one, other = play(one, *picks), play(other, *reversed(picks))
        assert (one.scores, one.benches) == (other.scores[::-1], other.benches[::-1])
    assert one.played <= 100
