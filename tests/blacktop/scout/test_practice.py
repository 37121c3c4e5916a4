import json
from dataclasses import replace

import pytest

from courtside.base.errors import InputError
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.practice import (
    EASY_SIDE,
    Practice,
    how_close,
    read_practice,
    turning_round,
    write_practice,
)
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.resolve import Basket, Block, Steal
from courtside.blacktop.rules.state import RING, Location, Player, State, neighbours
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.simulate import NEW_MATCH
from tests.paths import CASES, SAVES

SHUTTLE = read_playbook(json.loads((CASES / "shuttle.json").read_text()))
SAVED = json.loads((SAVES / "practice-1.json").read_text())


def tipped_off(**choices):
    return Practice(**choices, pre_game=True).locked_in()


@pytest.mark.parametrize("teammates", ["strong", "partners", SHUTTLE])
def test_teammates_start_and_play_as_they_said(teammates):
    practice, order = Practice("lockdown", teammates, seat=2).anew(4), Order(move=Location.PAINT)
    while not practice.over:
        practice = practice.with_orders({2: order})
        promised, practice = practice.plans, practice.locked_in()
        assert dict(enumerate(practice.sheet.orders_of(practice.sheet.played)[:4])) == promised | {2: order}
        assert read_practice(json.loads(json.dumps(write_practice(practice)))) == practice
        order = Order(Action.JUMP)
    assert Scoresheet.from_json(write_practice(practice)) == practice.sheet


def test_a_teammate_who_is_asked_assists_for_as_long_as_the_player_shoots():
    asked = tipped_off(teammates="snipers").with_orders({0: Order(Action.SHOOT), 1: Order(Action.ASSIST)})
    assert asked.plans[1].action is Action.ASSIST
    assert asked.with_orders({0: Order(Action.JUMP)}).plans[1].action is not Action.ASSIST


def test_the_opponents_do_not_see_the_order_being_given():
    practice = tipped_off(seed=9, seat=None)
    replies = {practice.with_orders({0: Order(action)}).locked_in().sheet.orders[0][4:] for action in Action}
    assert len(replies) == 1


def test_without_conferring_a_player_and_the_bots_are_told_nothing_of_each_other():
    practice = tipped_off(seat=3, confer=False, seed=1)
    assert practice.plans == {} and list(practice.locked_in().known.players) == [3]
    moved = (replace(practice, sheet=practice.sheet.with_value(0, 3, "location", start)) for start in RING)
    assert len({each.locked_in().sheet.orders[0][:3] for each in moved}) == 1


@pytest.mark.parametrize("start", RING)
def test_the_guided_rounds_are_a_basket_a_steal_and_a_block_wherever_the_player_goes(start):
    for seed in range(8):
        practice = (
            replace(Practice(EASY_SIDE).anew(seed), guided=True)
            .with_orders({0: Order(move=start)})
            .locked_in()
        )
        while practice.lesson:
            move = neighbours(practice.sheet.state.players[0].location)[seed >> practice.sheet.played & 1]
            practice = practice.with_orders({0: Order(practice.lesson.action, move)}).locked_in()
        first, second, third = (played.events for played in practice.sheet.rounds.values())
        assert any(
            isinstance(event, Basket) and event.shooter == 0 and not event.assisted_by for event in first
        )
        assert any(isinstance(event, Steal) and event.swipers == (0,) and event.each for event in second)
        assert any(isinstance(event, Block) and 0 in event.shooters for event in third)


def ending(points, *own):
    """The player is alone on the left, and everyone else idles."""
    others = (Player(Location.DEEP_RIGHT, 0, total) for total in points[1:])
    start = State((Player(Location.MID_LEFT, 1, points[0]), *others), played=8 - len(own))
    orders = tuple((Order(action, move), *[Order(Action.ASSIST)] * 7) for action, move in own)
    return replace(NEW_MATCH, start=start, orders=orders)


def test_how_close_counts_the_points_to_a_better_end_and_to_a_worse():
    assert how_close(ending([5, 9, 4, 4, 3, 3, 2, 6]), 0) == [
        "With 2 more points, you would earn 1 Token of Life.",
        "With 4 fewer points, you would be the Elimination Candidate.",
    ]


def test_the_coach_names_the_round_in_which_another_action_changes_the_players_fate():
    points = [0, 19, 9, 8, 2, 5, 6, 7]
    idle = ending(
        points, (Action.SWIPE, Location.DEEP_LEFT), (Action.SWIPE, Location.MID_LEFT), (Action.JUMP, None)
    )
    assert turning_round(idle, 0) == (
        7,
        "You chose Swipe in Deep-Left. With Shoot, and every other order as it was, you would be safe, with no Token.",
    )
    scored = ending(
        points, (Action.SWIPE, Location.DEEP_LEFT), (Action.SHOOT, Location.MID_LEFT), (Action.JUMP, None)
    )
    number, words = turning_round(scored, 0)
    assert number == 7 and "that was right" in words and words.endswith("be the Elimination Candidate.")


def test_a_version_1_practice_match_opens_and_goes_on():
    practice = read_practice(SAVED)
    assert (practice.seat, practice.sheet.played, practice.draft[1].action) == (1, 2, Action.JUMP)
    assert practice.opponents == replace(SHUTTLE, name="Shuttle")
    assert practice.locked_in().sheet.orders[2][1].action is Action.JUMP
    assert read_practice(SAVED | {"seat": None}).mine == range(4)


def test_a_version_2_practice_match_opens_in_its_guided_round():
    practice = read_practice(json.loads((SAVES / "practice-2.json").read_text()))
    assert (practice.open_round, practice.lesson.action, practice.when) == (2, Action.SWIPE, 1_800_000_000)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer Courtside"),
        ({"teammates": "giants"}, "unknown bot 'giants'"),
        ({"seat": 4}, "seat must be at most 3"),
        ({"position": {"rack": 9}}, "must begin from the pre-game round"),
        ({"pre_game": True}, "cannot be in its pre-game round"),
        ({"draft": []}, "needs 4 orders"),
    ],
)
def test_a_damaged_practice_match_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        read_practice(SAVED | change)
