import json
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.blacktop.bots import BOTS, fill_orders, outlook, team_histories, team_orders, team_starts
from courtside.blacktop.formats import run
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order, settle
from courtside.blacktop.rules.resolve import Rebound
from courtside.blacktop.rules.state import SEATS, Location, Player, State, Team, neighbours, opening
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, play_games, sample_game
from tests.blacktop.lab.positions import eight, house_rules, locations, orders, states
from tests.paths import CASES

SHUTTLE = read_playbook(json.loads((CASES / "shuttle.json").read_text()))
every_bot = pytest.mark.parametrize("bot", [*BOTS, pytest.param(SHUTTLE, id="playbook")])
RULES = HouseRules()


def match(bots, index=0, seed=0):
    return sample_game(Simulation(bots=bots, seed=seed, starts=BOTS_PICK), index)


def asked(bot, script, team=Team.A, seed=0, fixed=None):
    return team_orders(bot, team_histories(script, team), script.rules, seed, fixed)


@every_bot
@settings(max_examples=20)
@given(state=states, rules=house_rules, wishes=eight(st.just(Order()) | orders), seed=st.integers())
def test_from_any_position_orders_are_legal_and_keep_what_is_fixed(bot, state, rules, wishes, seed):
    script = replace(NEW_MATCH, start=state, rules=rules)
    for team in Team:
        for seat, (order, _) in asked(bot, script, team, seed, dict(enumerate(wishes))).items():
            player, wish = state.players[seat], wishes[seat]
            assert not settle(player, order, rules.clockwise).defaults
            kept = settle(player, wish, rules.clockwise)
            assert wish.action is None or order.action is kept.action
            assert wish.move is None or order.move is kept.move
            assert wish == Order() or order.buy == kept.buy


@every_bot
@settings(max_examples=15)
@given(picks=eight(st.none() | locations), team=st.sampled_from(Team), seed=st.integers())
def test_fixed_starts_are_kept(bot, picks, team, seed):
    starts = team_starts(bot, team, seed, dict(enumerate(picks)))
    assert list(starts) == list(team.seats)
    assert all(picks[seat] in (None, start) for seat, start in starts.items())


def with_other_secrets(script, rng):
    """Team B gets other garnets, and one other start, ball or order."""
    players, rounds = list(script.start.players), [list(orders) for orders in script.rounds]
    seat, rich = rng.sample(Team.B.seats, 2)
    players[rich] = replace(players[rich], garnets=rng.randrange(4, 30))
    if rng.random() < 0.5:
        players[seat] = replace(players[seat], location=rng.choice(list(Location)), balls=rng.randrange(4))
    else:
        rng.choice(rounds)[seat] = Order(rng.choice(list(Action)), rng.choice(list(Location)))
    start = replace(script.start, players=tuple(players))
    return replace(script, start=start, rounds=tuple(map(tuple, rounds)))


@every_bot
def test_b13_changing_a_hidden_fact_never_changes_an_order(bot):
    """Through the simulator, which holds the whole truth and so is where a secret could leak."""
    rng, compared = random.Random(1), 0
    for index in range(60):
        whole = match((bot, "random"), index)
        script = replace(whole, rounds=whole.rounds[: 1 + index % 7])
        other = with_other_secrets(script, rng)
        told_apart = team_histories(other, Team.A) != team_histories(script, Team.A)
        if told_apart or run(other).state == run(script).state:
            continue
        theirs = (Order(),) * 4 + (Order(rng.choice(list(Action)), rng.choice(list(Location)), 1),) * 4
        first = sample_game(Simulation(script, (bot, "random"), one_round=True), index)
        second = sample_game(Simulation(other, (bot, "snipers"), one_round=True, fixed=(theirs,)), index)
        assert first.rounds[-1][:4] == second.rounds[-1][:4]
        assert asked(bot, script) == asked(bot, other, fixed=dict(enumerate(theirs)))
        compared += 1
    assert compared >= 10


@every_bot
def test_views_and_a_seed_give_the_same_match_as_the_simulator(bot):
    for seed in range(3):
        starts = team_starts(bot, Team.A, seed) | team_starts(bot, Team.B, seed)
        script = replace(NEW_MATCH, start=opening([starts[seat] for seat in SEATS]))
        for _ in range(8):
            script = replace(script, rounds=(*script.rounds, fill_orders(script, [Order()] * 8, bot, seed)))
        assert script == match((bot, bot), seed=seed)


def test_filling_leaves_what_the_host_gave_even_if_it_is_illegal():
    wishes = [Order(Action.JUMP), Order(move=Location.PAINT, buy=5), *[Order()] * 6]
    filled = fill_orders(NEW_MATCH, wishes, "strong", 4)
    assert (filled[0].action, filled[1].move, filled[1].buy) == (Action.JUMP, Location.PAINT, 5)
    assert all(order.action and order.move for order in filled)


def test_random_is_uniform_over_starts_actions_and_moves_and_never_buys():
    script = replace(NEW_MATCH, start=State((Player(balls=0), *[Player()] * 7)))
    histories, seeds = team_histories(script, Team.A), range(2400)
    rounds = [team_orders("random", histories, RULES, seed) for seed in seeds]
    for seen, kinds in (
        (Counter(intents[0].order for intents in rounds), 6),
        (Counter(intents[3].order for intents in rounds), 8),
        (Counter(team_starts("random", Team.B, seed)[7] for seed in seeds), 6),
    ):
        assert len(seen) == kinds
        assert all(abs(count * kinds / len(seeds) - 1) < 0.2 for count in seen.values())
    assert not any(intent.order.buy for intents in rounds for intent in intents.values())


@pytest.mark.parametrize("bot", [name for name in BOTS if name != "random"])
def test_a_bot_with_a_plan_says_why_and_beats_random(bot):
    intents = asked(bot, NEW_MATCH, fixed={0: Order(Action.JUMP, Location.DEEP_LEFT)})
    assert [bool(reason) for _, reason in intents.values()] == [False, True, True, True]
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
            asked(bot, script, seed=seed, fixed=fixed)[0].order.action is Action.ASSIST for seed in range(40)
        )

    assert assists(Action.JUMP) <= 4
    assert assists(Action.SHOOT) >= 16  # Not always: guarding the spot can be worth as much.


@cache
def forecasts(opponent):
    """For each round from the third: what strong had been told, and what happened two rounds ago and now."""
    cases = []
    for index in range(12):
        script = match(("strong", opponent), index)
        histories, rounds = team_histories(script, Team.A), run(script).rounds
        for played in range(2, 8):
            cases.append(([views[: played + 1] for views in histories], rounds[played - 2], rounds[played]))
    return cases


def test_strong_reads_a_rebounder_off_the_rack():
    """With none of its own in the Paint, only the rack says that somebody was there, and may be back."""
    expected = {True: [], False: []}
    for opponent in BOTS:
        for told, earlier, _ in forecasts(opponent):
            if earlier.before.rack > 1 and Location.PAINT not in [
                p.location for p in earlier.before.players[:4]
            ]:
                raided = any(isinstance(event, Rebound) and event.each for event in earlier.events)
                expected[raided].append(outlook(told, 0)[Location.PAINT].jump)
    assert fmean(expected[True]) > fmean(expected[False]) + 10


def test_what_strong_has_been_told_sharpens_its_idea_of_where_the_opponents_are():
    def error(told, now):
        taken = {player.location for player in now.before.players[4:]}
        return sum((seen.present / 100 - (at in taken)) ** 2 for at, seen in outlook(told, 0).items())

    cases = [(told, now) for opponent in BOTS for told, _, now in forecasts(opponent)]
    forgetful = sum(error([views[-1:] for views in told], now) for told, now in cases)
    assert sum(error(told, now) for told, now in cases) < 0.85 * forgetful


def test_strong_does_not_repeat_itself():
    games = [match(("strong", SHUTTLE), index) for index in range(40)]
    assert len({(game.start, game.rounds[:2]) for game in games}) >= 38


def test_a_bot_is_refused_what_it_cannot_play():
    with pytest.raises(InputError, match="unknown bot 'dunker'; use random"):
        asked("dunker", NEW_MATCH)
    with pytest.raises(InputError, match="only 8 rounds"):
        asked("strong", match(("random", "random")))
    mixed = [*team_histories(NEW_MATCH, Team.A)[:3], team_histories(NEW_MATCH, Team.B)[0]]
    with pytest.raises(ValueError, match="of one team"):
        team_orders("strong", mixed, RULES, 0)
