import json
from random import Random

import pytest

from courtside.base.errors import IllegalError, InputError
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import (
    Contest,
    Live,
    Pick,
    lap,
    lap_change,
    next_play,
    played_on,
    read_contest,
    read_live,
    write_live,
)
from courtside.matchups.rules import STREETBALL, HouseRules, Position, Side, parse_lineup

ONE_KIND = Position((parse_lineup("OP1,OP1,OP1,OP1,OP1"), parse_lineup("OP1,OA2,OS1,DP2,DA1")))


def test_m5_a_play_with_one_kind_free_is_never_a_violation_and_any_other_without_a_pick_is():
    assert Live(Contest(ONE_KIND, Level.PRO)).played(Random(0)).contest.violations == ()
    assert Live(Contest(Position(ONE_KIND.lineups[::-1]), Level.PRO)).played(
        Random(0)
    ).contest.violations == (0,)


def test_the_legend_keeps_its_time_to_think_while_you_are_forced():
    live = next_play(Contest(ONE_KIND, Level.LEGEND), Random(0))
    assert played_on(live, Random(0)) == live
    assert played_on(live, Random(0), hurry=True).contest.result


def test_a_lap_foretells_every_later_play():
    rng, laps = Random(1), 0
    for _ in range(40):
        start = Position(tuple(bot_lineup(Level.ROOKIE, HouseRules(), rng) for _ in Side))
        live = next_play(Contest(start, Level.ROOKIE), rng)
        while not live.contest.result:
            live = played_on(live.played(rng), rng)
        contest = live.contest
        assert not any(contest.positions[number].forced_on(Side.YOU) for number in contest.violations)
        locked = next((game for game in contest.positions[:-5] if lap(game)), None)
        if locked:
            laps += 1
            later = [contest.clash(number) for number in range(locked.played, len(contest.plays))]
            assert later == (lap(locked) * 20)[: len(later)]
            after = contest.positions[locked.played + 5].scores
            assert lap_change(lap(locked)) == (after[0] - locked.scores[0], after[1] - locked.scores[1])
    assert laps > 15


def test_m14_each_side_keeps_its_own_violations_through_a_save_and_a_step_back():
    contest = Contest(Position(ONE_KIND.lineups[::-1]), Level.LEGEND)
    contest = contest.after(Pick(1), Pick(0, violation=True)).after(Pick(2, violation=True), Pick(1, True))
    assert (contest.violations, contest.rival_violations) == ((1,), (0, 1))
    assert read_contest(json.loads(json.dumps(contest.written))) == contest
    assert (contest.back_to(1).violations, contest.back_to(1).rival_violations) == ((), (0,))
    with pytest.raises(IllegalError, match="benched"):
        contest.after(Pick(1), Pick(2))


def test_m10_the_bench_is_saved_and_a_save_without_one_has_the_published_bench():
    live = next_play(Contest(Position(ONE_KIND.lineups, STREETBALL), Level.PRO), Random(0)).played(Random(0))
    saved = json.loads(json.dumps(write_live(live)))
    assert read_live(saved) == live
    del saved["game"]["house_rules"]["bench"]
    assert read_live(saved).contest.start.house.bench == 4


@pytest.mark.parametrize("bench", [2, 5, "3", 3.0, True])
def test_m10_any_other_bench_is_refused(bench):
    with pytest.raises(InputError, match="bench must be 4, or 3 for Streetball"):
        read_contest(Contest(ONE_KIND, Level.PRO).written | {"house_rules": {"bench": bench}})


def test_m10_in_streetball_a_token_returns_after_three_plays_and_the_cards_never_lock():
    contest = Contest(Position(ONE_KIND.lineups[::-1], STREETBALL), Level.PRO)
    for yours, theirs in [(1, 0), (2, 1), (3, 2), (4, 3)]:
        assert 1 not in contest.game.available(Side.YOU) or not contest.plays
        contest = contest.after(Pick(yours), Pick(theirs))
    assert (contest.game.available(Side.YOU), lap(contest.game)) == ([0, 1], [])
