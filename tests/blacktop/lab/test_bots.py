import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.blacktop.bots import BOTS, bot_orders
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.rules.orders import Action, Order, settle
from courtside.blacktop.rules.state import SEATS, Location, Player, State, Team, neighbours, opening
from courtside.blacktop.scoresheet import Adjustment
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, play_games, sample_game
from tests.blacktop.lab.positions import eight, house_rules, locations, orders, states
from tests.paths import CASES

SHUTTLE = read_playbook(json.loads((CASES / "shuttle.json").read_text()))
every_bot = pytest.mark.parametrize("bot", [*BOTS, pytest.param(SHUTTLE, id="playbook")])


def match(bots, index=0, seed=0):
    return sample_game(Simulation(bots=bots, seed=seed, starts=BOTS_PICK), index)


def asked(bot, script, team=Team.A, seed=0, fixed=None):
    return bot_orders(script, team.seats, seed, bot, fixed)


def team_starts(bot, team, seed, picks=()):
    heard = {seat: Order(move=pick) for seat, pick in enumerate(picks)}
    orders = bot_orders(NEW_MATCH, team.seats, seed, bot, heard, pre_game=True)
    return {seat: order.move for seat, order in orders.items()}


@every_bot
@settings(max_examples=20)
@given(state=states, rules=house_rules, wishes=eight(st.just(Order()) | orders), seed=st.integers())
def test_from_any_position_orders_are_legal_and_keep_what_is_fixed(bot, state, rules, wishes, seed):
    script = replace(NEW_MATCH, start=state, opening_rules=rules)
    for team in Team:
        for seat, order in asked(bot, script, team, seed, dict(enumerate(wishes))).items():
            wish = wishes[seat]
            kept, asked_for = (settle(state.players[seat], each, rules.clockwise) for each in (order, wish))
            assert order.action and order.move and set(kept.defaults) <= set(asked_for.defaults)
            assert wish.action in (None, order.action) and wish.move in (None, order.move)
            assert wish == Order() or order.buy == wish.buy


@every_bot
@settings(max_examples=15)
@given(picks=eight(st.none() | locations), team=st.sampled_from(Team), seed=st.integers())
def test_fixed_starts_are_kept(bot, picks, team, seed):
    starts = team_starts(bot, team, seed, picks)
    assert list(starts) == list(team.seats)
    assert all(picks[seat] in (None, start) for seat, start in starts.items())


def with_other_secrets(script, rng):
    """Team B gets other garnets, and one other start, ball or order."""
    players, rounds = list(script.start.players), [list(orders) for orders in script.orders]
    seat, rich = rng.sample(Team.B.seats, 2)
    players[rich] = replace(players[rich], garnets=rng.randrange(4, 30))
    if rng.random() < 0.5:
        players[seat] = replace(players[seat], location=rng.choice(list(Location)), balls=rng.randrange(4))
    else:
        rng.choice(rounds)[seat] = Order(rng.choice(list(Action)), rng.choice(list(Location)))
    start = replace(script.start, players=tuple(players))
    return replace(script, start=start, orders=tuple(map(tuple, rounds)))


@every_bot
def test_b13_changing_a_hidden_fact_never_changes_an_order(bot):
    """Through the simulator, which holds the whole truth and so is where a secret could leak."""
    rng, compared = random.Random(1), 0
    for index in range(60):
        whole = match((bot, "random"), index)
        script = whole.up_to(1 + index % 7)
        other = with_other_secrets(script, rng)
        told_apart = other.team_views(Team.A) != script.team_views(Team.A)
        if told_apart or other.state == script.state:
            continue
        theirs = (Order(),) * 4 + (Order(rng.choice(list(Action)), rng.choice(list(Location)), 1),) * 4
        first = sample_game(Simulation(script, (bot, "random"), one_round=True), index)
        second = sample_game(Simulation(other, (bot, "snipers"), one_round=True, fixed=(theirs,)), index)
        assert first.orders[-1][:4] == second.orders[-1][:4]
        assert asked(bot, script) == asked(bot, other, fixed=dict(enumerate(theirs)))
        compared += 1
    assert compared >= 10


@every_bot
def test_views_and_a_seed_give_the_same_match_as_the_simulator(bot):
    for seed in range(3):
        starts = team_starts(bot, Team.A, seed) | team_starts(bot, Team.B, seed)
        script = replace(NEW_MATCH, start=opening([starts[seat] for seat in SEATS]))
        for _ in range(8):
            script = script.with_round(list(bot_orders(script, SEATS, seed, bot).values()))
        assert script == match((bot, bot), seed=seed)


def test_filling_leaves_what_the_host_gave_even_if_it_is_illegal():
    wishes = [Order(Action.JUMP), Order(move=Location.PAINT, buy=5), *[Order()] * 6]
    filled = list(bot_orders(NEW_MATCH, SEATS, 4, heard=dict(enumerate(wishes))).values())
    assert (filled[0].action, filled[1].move, filled[1].buy) == (Action.JUMP, Location.PAINT, 5)
    assert all(order.action and order.move for order in filled)


def test_random_is_uniform_over_starts_actions_and_moves_and_never_buys():
    script = replace(NEW_MATCH, start=State((Player(balls=0), *[Player()] * 7)))
    seeds = range(2400)
    rounds = [asked("random", script, seed=seed) for seed in seeds]
    for seen, kinds in (
        (Counter(each[0] for each in rounds), 6),
        (Counter(each[3] for each in rounds), 8),
        (Counter(team_starts("random", Team.B, seed)[7] for seed in seeds), 6),
    ):
        assert len(seen) == kinds
        assert all(abs(count * kinds / len(seeds) - 1) < 0.2 for count in seen.values())
    assert not any(order.buy for orders in rounds for order in orders.values())


@pytest.mark.parametrize("bot", [name for name in BOTS if name != "random"])
def test_a_bot_with_a_plan_beats_random(bot):
    margins = play_games(Simulation(bots=(bot, "random"), starts=BOTS_PICK), range(60)).own.margins
    assert sum(games for margin, games in margins.items() if margin > 0) > 40


def placed(*players, played=4):
    return replace(NEW_MATCH, start=State((*players, *[Player()] * 4), rack=2, played=played))


@pytest.mark.parametrize("bot", ["partners", "strong"])
def test_a_teammate_assists_a_shot_that_a_person_has_called(bot):
    here = Location.DEEP_LEFT
    script = placed(Player(here, 0), Player(here, 2), Player(Location.PAINT), Player(Location.MID_RIGHT))

    def assists(action):
        fixed = {1: Order(action, neighbours(here)[0])}
        return sum(
            asked(bot, script, seed=seed, fixed=fixed)[0].action is Action.ASSIST for seed in range(40)
        )

    assert assists(Action.JUMP) <= 4
    assert assists(Action.SHOOT) >= 16  # Not always: guarding the spot can be worth as much.


def test_strong_keeps_what_it_has_learnt_across_an_adjustment():
    def orders(sheet):
        return [asked("strong", sheet, seed=seed) for seed in range(10)]

    sheet = match(("strong", "strong")).up_to(4)
    given = sheet.adjusted(Adjustment(4, 0, "points", 1, ""))
    assert orders(given.adjusted(Adjustment(4, 0, "points", -1, ""))) == orders(sheet)
    assert orders(sheet.adjusted(Adjustment(2, 5, "garnets", 9, ""))) == orders(sheet)
    assert orders(replace(sheet, start=sheet.state, orders=())) != orders(sheet)


def test_b13_bots_know_nothing_of_a_teammate_who_is_not_heard():
    def orders(sheet, heard=None):
        return [bot_orders(sheet, (1, 2, 3), seed, heard=heard) for seed in range(10)]

    moved = NEW_MATCH.with_value(0, 0, "location", Location.PAINT)
    assert orders(moved) == orders(NEW_MATCH)
    assert orders(moved, {0: Order()}) != orders(NEW_MATCH, {0: Order()})


def test_strong_does_not_repeat_itself():
    games = [match(("strong", SHUTTLE), index) for index in range(40)]
    assert len({(game.start, game.orders[:2]) for game in games}) >= 38


def test_a_bot_is_refused_what_it_cannot_play():
    with pytest.raises(InputError, match="unknown bot 'dunker'; use random"):
        asked("dunker", NEW_MATCH)
    with pytest.raises(InputError, match="only 8 rounds"):
        asked("strong", match(("random", "random")))
