import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from benchmarks.matchups_levels import play_out
from courtside.base.stats import proportion
from courtside.matchups import script
from courtside.matchups.bots import (
    TURNS,
    WORTH,
    Level,
    bot_lineup,
    decisive,
    draw,
    first_game_lineup,
    lineup_mix,
    quick_lineup,
    quick_mix,
    turned,
)
from courtside.matchups.profile import STARTER_LINEUP
from courtside.matchups.rules import (
    KINDS,
    Cycle,
    HouseRules,
    Position,
    Result,
    Side,
    clash,
    forced_run,
    lineup_fault,
    parse_lineup,
    play,
)
from courtside.matchups.solver.thinking import Solver

START = script.read_script({"you": "OP3,OA2,OS1,DP2,DA1", "bot": "OP3,OA1,OS2,DS3,OA3"})[0]


@pytest.mark.parametrize(("level", "cycle"), list(product(Level, Cycle)))
def test_m3_every_level_brings_legal_lineups_that_vary(level, cycle):
    brought = [bot_lineup(level, HouseRules(cycle), Random(seed)) for seed in range(60)]
    assert not any(map(lineup_fault, brought))
    assert len({frozenset(Counter(lineup).items()) for lineup in brought}) >= 3
    assert brought[0] == bot_lineup(level, HouseRules(cycle), Random(0))
    assert sum(chance for _, chance in lineup_mix(level, HouseRules(cycle))) == pytest.approx(1)


@pytest.mark.parametrize(("turn", "cycle"), list(product(TURNS, Cycle)))
def test_turned_tokens_clash_as_the_stored_ones_do(turn, cycle):
    for pair in product(KINDS, repeat=2):
        assert clash(*turned(pair, turn, cycle), cycle).change == clash(*pair, Cycle.STANDARD).change


@pytest.mark.parametrize("level", Level)
def test_m4_a_quick_mix_covers_only_free_slots(level):
    rng = Random(1)
    for _ in range(10):
        game = Position(tuple(bot_lineup(Level.ROOKIE, HouseRules(), rng) for _ in Side))
        while not game.result:
            mixes = [quick_mix(level, game, side) for side in Side]
            for side in Side:
                assert sum(mixes[side][slot] for slot in game.available(side)) == pytest.approx(1)
            game = play(game, *(draw(mix, rng.random()) for mix in mixes))
        assert quick_mix(level, game) == [0] * 5


def test_m4_the_legends_pick_cannot_depend_on_the_players():
    """It alone has a memory. The player tries every pick and takes it back, and its own stays the same."""
    game = play(START, 1, 3)
    thinker = Solver(game.lineups, game.house)
    for _ in islice(thinker.think(game), 3):
        pass

    def picks_for_every_roll():
        mix = thinker.view(game).mixes[Side.BOT]
        return [draw(mix, roll / 100) for roll in range(100)]

    fixed = picks_for_every_roll()
    assert len(set(fixed)) > 1
    for yours in game.available(Side.YOU):
        after = play(game, yours, fixed[0])
        thinker.view(after)
        assert picks_for_every_roll() == fixed


def test_a_roll_picks_by_the_chances_and_never_a_slot_without_one():
    mix = [0, 0.25, 0, 0.75 - 1e-12, 0]
    assert [draw(mix, roll) for roll in (0, 0.249, 0.25, 0.999, 1)] == [1, 1, 3, 3, 3]


def test_the_pro_takes_a_sure_win():
    game = script.read_script({"you": "OP1,OP2,OP3,OP3,OP3", "bot": "OS1,DA3,OA1,OP3,OS3"})[0]
    assert quick_mix(Level.PRO, replace(game, scores=(0, 6))) == [0, 0, 1, 0, 0]


def test_the_pro_beats_the_rookie_by_more_than_chance():
    rng, games = Random(1), 300
    starts = [Position((bot_lineup(Level.ROOKIE, HouseRules(), rng),) * 2) for _ in range(games)]
    points = sum(WORTH[play_out(start, (Level.PRO, Level.ROOKIE), rng)] for start in starts)
    assert proportion(points, games).low > 0.5


@pytest.mark.parametrize("cycle", Cycle)
@pytest.mark.parametrize("yours", ["OP3,OA2,OS1,DP2,DA1", "OP1,OA3,OS2,DS2,DS3", "OP3,OA3,OS2,OA2,OP1"])
def test_a_first_game_has_four_picks_and_a_winner_whatever_is_played(yours, cycle):
    yours, house = parse_lineup(yours), HouseRules(cycle)
    games = {Position((yours, first_game_lineup(yours, house, Random(0))), house)}
    for _ in range(4):
        assert not any(game.result or game.forced_on(Side.YOU) for game in games)
        games = {play(game, *picks) for game in games for picks in product(*map(game.choices, Side))}
    assert {forced_run(game)[1].result for game in games} <= {Result.WIN, Result.LOSS}


@pytest.mark.parametrize(("level", "bench"), list(product(Level, (3, 4))))
def test_a_quick_game_keeps_clear_of_a_lineup_that_would_tie(level, bench):
    house, rng = HouseRules(bench=bench), Random(1)
    yours = parse_lineup("OA1,OA1,DP1,DP1,DA1")
    brought = [quick_lineup(level, yours, house, rng) for _ in range(30)]
    assert not any(map(lineup_fault, brought))
    results = [play_out(Position((yours, rival), house), (Level.ROOKIE,) * 2, rng) for rival in brought]
    assert Result.TIE not in results
    if level is not Level.ROOKIE:
        foretold = [Counter(rival) for rival, _ in decisive(yours, lineup_mix(level, house), house)]
        assert all(Counter(rival) in foretold for rival in brought)


@pytest.mark.parametrize("yours", ["OA1,OS1,DP1,DA1,DS1", "OP1,OA1,OS1,DA2,DS1", "OA2,OS2,DP1,DA1,DS1"])
def test_a_cautious_streetball_lineup_meets_a_bolder_one_than_the_legend_usually_brings(yours):
    yours, house, rng = parse_lineup(yours), HouseRules(bench=3), Random(1)
    usual = lineup_mix(Level.LEGEND, house)
    foretold = [Counter(rival) for rival, _ in decisive(yours, usual, house)]
    brought = [quick_lineup(Level.LEGEND, yours, house, rng) for _ in range(15)]
    assert all(Counter(rival) in foretold and not lineup_fault(rival) for rival in brought)
    assert not any(Counter(rival) in foretold for rival, _ in usual)
    results = [play_out(Position((yours, rival), house), (Level.PRO,) * 2, rng) for rival in brought]
    assert Result.TIE not in results


def test_a_newcomer_who_picks_at_random_wins_most_first_games():
    rng = Random(1)
    game = Position((STARTER_LINEUP, first_game_lineup(STARTER_LINEUP, HouseRules(), rng)))
    wins = sum(play_out(game, (Level.ROOKIE,) * 2, rng) is Result.WIN for _ in range(300))
    assert proportion(wins, 300).low > 0.55


def test_the_page_can_import_the_bots_without_the_solver():
    code = "import sys, courtside.matchups.bots; print('courtside.matchups.solver.search' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
