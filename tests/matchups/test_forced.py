from random import Random

from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest, Live, lap, lap_change, next_play, played_on
from courtside.matchups.rules import HouseRules, Position, Side, parse_lineup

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
