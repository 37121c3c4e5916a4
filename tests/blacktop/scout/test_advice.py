import json
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from courtside.base.errors import IllegalError, InputError
from courtside.blacktop import Match
from courtside.blacktop.rules.awards import decide
from courtside.blacktop.rules.engine import ACTIONS, RIGHT_OF, play_of
from courtside.blacktop.rules.house_rules import HouseRules, SecondToken, UniqueAmong, Winners
from courtside.blacktop.rules.orders import Action, settle
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, Location, Player, State, Team, team_of
from courtside.blacktop.scoresheet import Adjustment
from courtside.blacktop.scout import playouts
from courtside.blacktop.scout.advice import advise
from courtside.blacktop.scout.floors import BALLS, POINTS, RACK, Columns, Floors
from courtside.blacktop.scout.knowledge import Goal, Knowledge
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, sample_game
from tests.blacktop.scout.matches import any_match, match
from training import tendencies

PLAYED = sample_game(Simulation(seed=2, starts=BOTS_PICK), 0)


def row_of(state):
    players = state.players
    counts = [getattr(player, what) for what in ("balls", "points") for player in players]
    places, purses = [RING.index(p.location) for p in players], [p.garnets // 3 for p in players]
    return bytes([*places, *counts, *purses, state.rack])


def advice(sheet, goal, sharing=(0,), samples=1, **more):
    *_, last = advise(replace(Knowledge.of(sheet, sharing), **more), Goal(goal), samples)
    return last


def test_matches_played_side_by_side_end_each_round_as_the_referee_has_it():
    rounds = [played for seed in range(60) for played in any_match(Random(seed)).rounds.values()]
    floors = Floors.of([row_of(played.before) for played in rounds], len(rounds), 0)
    orders = []
    for seat in SEATS:
        plays = [play_of(played.orders[seat]) for played in rounds]
        places = [RING.index(played.before.players[seat].location) for played in rounds]
        rightwards = [play[1] == RIGHT_OF[here] for play, here in zip(plays, places, strict=True)]
        parts = [play[0] for play in plays], rightwards, [play[2] for play in plays]
        orders.append(floors.orders(*(Columns.pack(bytes(part)) for part in parts)))
    assert floors.after(orders).rows(range(len(rounds))) == [row_of(played.after) for played in rounds]


@pytest.mark.parametrize(("among", "second", "winners"), list(product(UniqueAmong, SecondToken, Winners)))
@pytest.mark.parametrize("quitters", [(), (2,), (1, 6)])
def test_b14_to_b20_side_by_side_are_the_referees(among, second, winners, quitters):
    rules, rng = HouseRules(unique_among=among, second_token=second, winners=winners), Random(1)
    totals = [[rng.randrange(most) for _ in SEATS] for most in (2, 4, 7, 25) for _ in range(100)]
    floors = Floors.of([bytes([0] * 16 + points + [0] * 9) for points in totals], len(totals), ROUNDS)
    ends = [decide(points, rules, quitters) for points in totals]
    for seat in (0, 2, 5):
        team = team_of(seat)
        expected = [
            (
                seat in end.tokens,
                len(end.candidates) * (seat in end.candidates),
                end.winning_team is team,
                end.winning_team is team.other,
            )
            for end in ends
        ]
        fate = floors.fate(seat, rules, quitters)
        assert list(zip(*map(floors.columns.unpack, fate), strict=True)) == expected


@pytest.mark.parametrize(
    "sheet",
    [
        PLAYED.up_to(6),
        any_match(Random(3)).up_to(5),
        PLAYED.up_to(5)
        .adjusted(Adjustment(3, 6, "points", 17, ""))
        .adjusted(Adjustment(5, 0, "balls", 3, "")),
        PLAYED.up_to(2).adjusted(Adjustment(2, 0, "location", Location.DEEP_LEFT, "")),
        replace(PLAYED, start=PLAYED.standings[4], orders=PLAYED.orders[4:6]),
    ],
    ids=["bots", "anything", "adjusted", "moved", "position"],
)
@pytest.mark.parametrize("sharing", [(0,), (5, 4, 7)])
def test_every_match_that_is_played_out_fits_what_the_player_knows(sheet, sharing):
    truth = row_of(sheet.state)
    for row in playouts.fitting(Knowledge.of(sheet, sharing).moments, 3, 0):
        assert all(row[seat : POINTS + 8 : 8] == truth[seat : POINTS + 8 : 8] for seat in sharing)
        assert row[RACK] == truth[RACK] and max(row[BALLS:POINTS]) < playouts.MOST_BALLS
        assert all(sum(row[POINTS + s] for s in team.seats) == sheet.state.score(team) for team in Team)


@pytest.mark.parametrize("goal", Goal)
def test_b13_two_matches_that_look_the_same_from_a_seat_give_it_the_same_advice(goal):
    ours, doing = "Paint Paint Mid-Left Deep-Mid ", "jump assist shoot swipe "
    one = match(ours + "Deep-Left Mid-Right Mid-Right Mid-Right", doing + "shoot swipe jump assist")
    other = match(ours + "Paint Deep-Left Deep-Right Deep-Mid", doing + "assist jump shoot assist")
    first = advice(one, goal)
    playouts.fitting.cache_clear()
    assert one.state != other.state and advice(other, goal) == first


@pytest.mark.parametrize("goal", Goal)
def test_each_legal_action_has_its_chances_and_the_reason_is_one_sentence(goal):
    for number in (0, 4, 7):
        sheet = PLAYED.up_to(number)
        found, me = advice(sheet, goal), sheet.state.players[0]
        assert len(found.options) == len(ACTIONS) - (not me.balls) and found.reason.count(".") == 1
        assert not any(settle(me, option.order, sheet.rules.clockwise).defaults for option in found.options)


def test_each_start_has_its_chances_and_more_samples_narrow_them():
    starts = [advice(NEW_MATCH, "token", samples=samples, pre_game=True) for samples in (1, 10)]
    assert {option.order.move for option in starts[0].options} == set(RING)
    assert starts[1].options[0].token.margin < starts[0].options[0].token.margin < 0.04


def last_round(*ours, theirs):
    return replace(NEW_MATCH, start=State((*ours, *[Player(points=theirs)] * 4), played=7))


def test_a_player_who_needs_the_basket_is_told_to_ask_the_teammate_beside_them():
    away = Player(Location.PAINT, 0, 9)
    sheet = last_round(Player(Location.MID_LEFT, 1, 3), away, Player(Location.MID_LEFT, 1, 4), away, theirs=9)
    found = advice(sheet, "survive", range(4), 2)
    assert found.order.action is Action.SHOOT and found.helper == 2 and "Ask A3 for an Assist" in found.ask
    assert advice(sheet, "survive").helper is None


def test_a_player_who_is_last_by_a_point_is_told_to_shoot():
    here, away = Location.MID_LEFT, Player(Location.DEEP_RIGHT, 0, 30)
    sheet = last_round(Player(here, 1, 0), Player(here, 0, 1), away, away, theirs=10)
    found = advice(sheet, "survive", range(4), 2)
    risks = {option.order.action: option.candidate.value for option in found.options}
    assert found.order.action is Action.SHOOT and risks[Action.SHOOT] < 0.7 and risks[Action.ASSIST] > 0.9


def test_b20_nobody_else_is_the_candidate_once_a_player_has_quit():
    found = advice(replace(PLAYED.up_to(6), quit=frozenset({5})), "survive")
    assert all(option.candidate.value == 0 for option in found.options)


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (PLAYED, "the match is over"),
        (PLAYED.up_to(2).adjusted(Adjustment(2, None, "rack", 500, "")), "more than 40 balls"),
        (PLAYED.up_to(2).adjusted(Adjustment(2, 7, "points", 500, "")), "could pass 120 points"),
    ],
)
def test_what_cannot_be_advised_on_is_refused_with_the_cause(sheet, cause):
    with pytest.raises(IllegalError, match=cause):
        advice(sheet, "token")


def test_a_program_plays_a_whole_match_on_advice():
    names = ["Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"]
    game = Match(names[:4], names[4:], bots=names[:5] + names[6:], seed=3)
    assert game.advice("Fay", seconds=0).action is None
    for goal, seconds, cause in (
        ("win", 1, "unknown goal"),
        ("team", -1, "from 0 to 60"),
        ("team", "1", "a number"),
    ):
        with pytest.raises(InputError, match=cause):
            game.advice("Fay", goal, seconds)
    while not game.over:
        order = game.advice("Fay", "token", seconds=0.1)
        game.order("Fay", order.action, order.move, order.buy)
        game.resolve()
        assert game.players["Fay"].location is order.move


def test_the_trainer_makes_tables_by_which_every_order_is_legal():
    tables = playouts.Tables(json.loads(json.dumps(tendencies.trained(matches=20, size=200))))
    floors, rng = Floors.of([row_of(PLAYED.start)], 200, 0), Random(0)
    for plan in tables.plans[Goal.TOKEN]:
        own = {0: playouts.planned(floors, 0, plan)}
        orders = playouts.with_the_rest(floors, own, own, tables, rng)
        assert all(not order.shoot & ~armed for order, armed in zip(orders, floors.armed, strict=True))
        assert all(sum(order[:4]) == floors.columns.one for order in orders)
        floors = floors.after(orders)
