import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.base.errors import IllegalError
from courtside.blacktop import formats
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.awards import decide
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.rules.knowledge import player_view, public_view
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.resolve import resolve
from courtside.blacktop.rules.state import (
    RING,
    SEATS,
    Clockwise,
    Location,
    Player,
    Roster,
    State,
    clockwise_from,
    neighbours,
    opening,
)
from courtside.blacktop.scoresheet import Scoresheet
from tests.paths import CASES

ANA, BO, CY, DI, ELI, FAY, GUS, HAL = SEATS
ROSTER = Roster(("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"))
SHOOT, SWIPE, JUMP, ASSIST = Action
PAINT, MID_RIGHT, DEEP_RIGHT, DEEP_MID, DEEP_LEFT, MID_LEFT = RING
RULES = HouseRules()


def play(at, orders, *, rack=2, rules=RULES, **holding):
    """One round. Those with an order stand `at`; the others assist elsewhere."""
    players = [Player(at, **holding) if seat in orders else Player(neighbours(at)[0]) for seat in SEATS]
    given = [orders.get(seat, ASSIST) for seat in SEATS]
    return resolve(
        State(tuple(players), rack), [Order(o) if isinstance(o, Action) else o for o in given], rules
    )


def balls(played, *seats):
    return [played.after.players[seat].balls for seat in seats] + [played.after.rack]


def points(played, *seats):
    return [played.after.players[seat].points for seat in seats]


def awarded(*totals, quitters=(), **switches):
    rules = RULES
    for name, option in switches.items():
        rules = rules.switched(name, option)
    return decide(totals, rules, quitters)


@pytest.mark.parametrize(
    "case",
    [json.loads(line) for line in (CASES / "blacktop.jsonl").read_text().splitlines()],
    ids=lambda case: case["name"],
)
def test_recorded_case(case):
    sheet = Scoresheet.from_json(case)
    assert json.loads(json.dumps(formats.answer(sheet))) == case["expect"]
    assert Scoresheet.from_json(json.loads(json.dumps(sheet.to_json()))) == sheet


def test_b1_the_court_is_a_ring_that_runs_either_way():
    assert neighbours(PAINT) == (MID_RIGHT, MID_LEFT)
    assert neighbours(DEEP_MID) == (DEEP_LEFT, DEEP_RIGHT)
    assert clockwise_from(MID_LEFT, Clockwise.RIGHT_FIRST) is PAINT
    assert clockwise_from(MID_LEFT, Clockwise.LEFT_FIRST) is DEEP_LEFT


def test_b2_no_pick_starts_at_deep_mid_with_a_ball_and_three_garnets():
    state = opening([PAINT] + [None] * 7)
    assert state.players[:2] == (Player(PAINT, 1, 0, 3), Player(DEEP_MID, 1, 0, 3))
    assert state.rack == 2


def test_b3_actions_happen_before_moves():
    played = play(MID_LEFT, {ANA: Order(SHOOT, DEEP_LEFT)})
    assert played.after.players[ANA] == Player(DEEP_LEFT, balls=0, points=2)


def test_b3_there_is_no_ninth_round():
    with pytest.raises(IllegalError, match="only 8 rounds"):
        resolve(State(played=8), [Order()] * 8, RULES)


@pytest.mark.parametrize("action", [None, SHOOT])
def test_b4_a_missing_action_or_a_shot_without_a_ball_is_a_swipe(action):
    order = play(PAINT, {ANA: Order(action, MID_LEFT)}, balls=0).orders[ANA]
    assert (order.action, order.move, [default.rule for default in order.defaults]) == (
        SWIPE,
        MID_LEFT,
        ["B4"],
    )


@pytest.mark.parametrize("move", [None, PAINT, DEEP_MID])
def test_b5_a_missing_or_invalid_move_goes_clockwise(move):
    assert play(PAINT, {ANA: Order(JUMP, move)}).orders[ANA].move is MID_RIGHT
    left = HouseRules(clockwise=Clockwise.LEFT_FIRST)
    assert play(PAINT, {ANA: Order(JUMP, move)}, rules=left).orders[ANA].move is MID_LEFT


def test_b6_a_purchase_is_cut_to_what_is_affordable():
    after = play(MID_LEFT, {ANA: Order(ASSIST, PAINT, buy=5)}, garnets=7).after
    assert (after.rack, after.players[ANA].garnets) == (4, 1)


@pytest.mark.parametrize(("at", "worth"), list(zip(RING, (2, 2, 3, 3, 3, 2), strict=True)))
def test_b7_an_open_shot_scores_and_goes_to_the_rack(at, worth):
    played = play(at, {ANA: SHOOT, BO: SWIPE})
    assert (points(played, ANA), balls(played, ANA)) == ([worth], [0, 3])


def test_b8_two_swipers_on_one_shooter_get_nothing():
    assert balls(play(MID_LEFT, {ANA: SHOOT, ELI: SWIPE, FAY: SWIPE}), ANA, ELI, FAY) == [0, 1, 1, 3]


def test_b8_one_swiper_takes_from_every_shooter():
    assert balls(play(MID_LEFT, {ANA: SHOOT, BO: SHOOT, ELI: SWIPE}), ELI) == [3, 2]


def test_b9_a_blocked_ball_goes_to_the_rack_unless_it_is_swiped():
    blocked = play(MID_LEFT, {ANA: SHOOT, ELI: JUMP})
    assert (points(blocked, ANA), balls(blocked, ELI)) == ([0], [1, 3])
    assert balls(play(MID_LEFT, {ANA: SHOOT, ELI: JUMP, FAY: SWIPE}), FAY) == [2, 2]


def test_b10_a_jumper_gains_one_point_however_many_swipe():
    assert points(play(MID_LEFT, {ANA: JUMP, ELI: SWIPE, FAY: Order(), GUS: ASSIST}), ANA) == [1]
    assert points(play(MID_LEFT, {ANA: JUMP, BO: SWIPE, GUS: ASSIST}), ANA) == [0]


def test_b11_the_paint_shares_bought_balls_but_not_blocked_ones():
    played = play(PAINT, {ANA: Order(JUMP, buy=1), ELI: JUMP, FAY: SHOOT})
    assert balls(played, ANA, ELI) == [2, 2, 2]


def test_b12_an_assisted_shot_beats_any_defence():
    played = play(DEEP_MID, {ANA: SHOOT, BO: ASSIST, ELI: SWIPE, FAY: JUMP})
    assert (points(played, ANA), balls(played, ELI)) == ([3], [1, 3])
    assert [event.rule for event in played.events] == ["B12"]


def test_b13_views_hold_the_totals_the_rack_and_the_player_alone():
    one, other = play(MID_LEFT, {ELI: SHOOT}).after, play(MID_LEFT, {FAY: SHOOT}).after
    assert one != other
    assert player_view(one, ANA) == player_view(other, ANA)
    assert (public_view(one).scores, public_view(one).rack) == ((0, 2), 3)


def test_b14_a_narrow_win_gives_each_member_a_token():
    assert awarded(5, 3, 2, 0, 4, 2, 1, 1).tokens == {ANA: 1, BO: 1, CY: 1, DI: 1}


def test_b15_a_clear_win_rewards_the_highest_unique_totals():
    assert awarded(9, 7, 2, 1, 5, 3, 0, 0).tokens == {ANA: 2, BO: 1}
    assert awarded(5, 5, 4, 4, 3, 2, 0, 0).tokens == {ELI: 2}
    assert awarded(5, 5, 4, 4, 1, 1, 0, 0).tokens == {}


def test_b15_house_rule_unique_among():
    totals = (9, 7, 4, 1, 9, 3, 0, 0)
    assert awarded(*totals).tokens == {BO: 2, CY: 1}
    assert awarded(*totals, unique_among="pool").tokens == {ANA: 2, ELI: 1}


def test_b15_house_rule_second_token():
    assert awarded(9, 7, 2, 1, 5, 3, 0, 0, second_token="losing-team").tokens == {ANA: 2, ELI: 1}


def test_b16_level_teams_look_among_all_eight_whatever_the_house_rules():
    assert awarded(6, 4, 0, 0, 6, 3, 1, 0, unique_among="pool").tokens == {BO: 2, FAY: 1}
    assert awarded(6, 4, 0, 0, 3, 3, 2, 2, second_token="losing-team").tokens == {ANA: 2, BO: 1}


def test_b17_the_candidate_has_the_fewest_points_outside_the_winners():
    totals = (9, 8, 7, 0, 4, 3, 2, 1)
    assert awarded(*totals).candidates == (DI,)
    assert awarded(*totals, winners="winning-team").candidates == (HAL,)


def test_b18_a_tie_falls_on_the_losing_team_and_the_winners_vote():
    awards = awarded(9, 8, 7, 0, 4, 3, 0, 0)
    assert (awards.candidates, awards.voters) == ((GUS, HAL), (ANA, BO))
    assert "Ana and Bo must vote between Gus and Hal" in explain.candidate_lines(awards, ROSTER)[-1].text


def test_b18_with_no_winners_the_host_picks():
    awards = awarded(5, 5, 4, 4, 1, 1, 0, 0)
    assert awards.voters == ()
    assert "the host picks" in explain.candidate_lines(awards, ROSTER)[-1].text


def test_b19_each_full_five_points_earn_a_garnet():
    assert awarded(0, 4, 5, 9, 10, 14, 15, 1).garnets == (0, 0, 1, 1, 2, 2, 3, 0)


def test_b20_a_quitter_earns_nothing_and_is_the_candidate():
    awards = awarded(12, 9, 3, 2, 7, 4, 1, 0, quitters={ANA})
    assert (awards.tokens, awards.candidates, awards.voters) == ({BO: 2, ELI: 1}, (ANA,), ())
    assert awards.garnets[:2] == (0, 1)
    assert explain.candidate_lines(awards, ROSTER)[0].text == "Ana quit, and so is the Elimination Candidate."


def test_b20_a_quitters_points_count_for_the_team_and_spoil_an_equal_total():
    assert awarded(9, 9, 3, 2, 7, 4, 1, 0, quitters={ANA}).tokens == {CY: 2, ELI: 1}
    narrow = awarded(4, 1, 1, 1, 3, 1, 1, 1, quitters={ANA}, winners="winning-team")
    assert narrow.winners == tuple(narrow.tokens) == (BO, CY, DI)
    assert awarded(6, 2, 1, 1, 5, 3, 1, 1, quitters={ANA}).tokens == {ELI: 2, FAY: 1}


def test_b20_the_winners_vote_among_several_quitters_of_either_team():
    awards = awarded(12, 9, 3, 2, 7, 4, 1, 0, quitters={BO, FAY})
    assert (awards.candidates, awards.voters) == ((BO, FAY), (ANA, ELI))


def test_b20_an_ordinary_quitter_changes_nothing():
    totals = (12, 9, 3, 2, 7, 4, 1, 0)
    assert awarded(*totals, quitters={ANA}, quitter="ordinary") == awarded(*totals)


def test_b20_a_script_names_those_who_quit():
    script = Scoresheet("", ROSTER, RULES, State(played=8)).to_json() | {"quit": ["bo"]}
    sheet = Scoresheet.from_json(script)
    assert formats.answer(sheet)["awards"]["candidates"] == sheet.to_json()["quit"] == ["Bo"]


def test_an_edit_that_is_taken_back_leaves_no_trace():
    sheet = Scoresheet("", ROSTER, RULES, State()).with_round().with_round()
    for after in (0, 1, 2):
        edited = sheet.with_value(after, BO, "points", 4)
        assert edited.standings[after].players[BO].points == edited.views(BO)[-1].me.points == 4
        assert Scoresheet.from_json(edited.to_json()) == edited
        assert edited.with_value(after, BO, "points", 0) == sheet


def eight(strategy):
    return st.lists(strategy, min_size=8, max_size=8)


locations = st.sampled_from(Location)
orders = st.builds(Order, st.sampled_from([None, *Action]), st.none() | locations, st.integers(0, 2))
house_rules = st.builds(HouseRules, **{name: st.sampled_from(list(each)) for name, each in OPTIONS.items()})
matches = st.builds(
    Scoresheet,
    st.just(""),
    st.just(ROSTER),
    house_rules,
    st.builds(opening, eight(locations), eight(st.integers(0, 9))),
    eight(eight(orders).map(tuple)).map(tuple),
)
few = settings(max_examples=30)  # Each is a whole match, of 64 orders.


@few
@given(matches)
def test_balls_are_never_made_or_lost(match):
    total = 10
    for played in match.rounds.values():
        total += sum(order.buy for order in played.orders)
        held = [player.balls for player in played.after.players] + [played.after.rack]
        assert sum(held) == total
        assert min(held) >= 0


@few
@given(matches)
def test_players_an_odd_number_of_steps_apart_never_meet(match):
    parity = [RING.index(player.location) % 2 for player in match.start.players]
    for played in match.rounds.values():
        met = {(player.location, parity[seat]) for seat, player in enumerate(played.after.players)}
        assert len(met) == len({location for location, _ in met})


@few
@given(matches, st.permutations(range(4)), st.permutations(range(4, 8)), st.booleans())
def test_neither_roster_order_nor_swapping_the_teams_changes_a_result(match, first, second, swap):
    seats = second + first if swap else first + second

    def moved(items):
        return tuple(items[seat] for seat in seats)

    def by_name(played):
        answer = formats.answer(played)
        rounds = [(each["rack"], each["players"]) for each in answer["rounds"]]
        return rounds, {
            key: set(part) if isinstance(part, list) else part for key, part in answer["awards"].items()
        }

    start = State(moved(match.start.players))
    other = Scoresheet("", Roster(moved(ROSTER.names)), match.rules, start, tuple(map(moved, match.orders)))
    assert by_name(other) == by_name(match)


@few
@given(matches)
def test_every_player_is_named_where_they_stood(match):
    for played in match.rounds.values():
        story = explain.by_location(played, ROSTER)
        for name, player in zip(ROSTER.names, played.before.players, strict=True):
            assert any(re.search(rf"\b{name}\b", line.text) for line in story[player.location])
