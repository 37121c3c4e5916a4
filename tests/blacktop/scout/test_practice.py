import json
from dataclasses import replace

import pytest

from courtside.base.errors import InputError
from courtside.blacktop.formats import read_script, run
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.practice import (
    Practice,
    locked_in,
    notebook_of,
    plans,
    read_practice,
    starts,
    tipped_off,
    told,
    with_orders,
    write_practice,
)
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.blacktop.scout.report import report
from tests.paths import CASES, SAVES

SHUTTLE = read_playbook(json.loads((CASES / "shuttle.json").read_text()))
SAVED = json.loads((SAVES / "practice-1.json").read_text())


@pytest.mark.parametrize("teammates", ["strong", "partners", SHUTTLE])
def test_teammates_start_and_play_as_they_said(teammates):
    practice = with_orders(Practice("lockdown", teammates, seat=2, seed=4), {2: Order(move=Location.PAINT)})
    said = starts(practice)
    practice = tipped_off(practice)
    assert said[2] is Location.PAINT
    assert said == {view.seat: view.me.location for view in told(practice)[0]}
    while not practice.over:
        practice = with_orders(practice, {2: Order(Action.JUMP), 0: Order(Action.ASSIST)})
        promised = plans(practice)
        practice = locked_in(practice)
        orders = practice.script.rounds[-1]
        assert {seat: orders[seat] for seat in (0, 1, 3)} == {
            seat: plan.order for seat, plan in promised.items()
        }
        assert orders[2] == Order(Action.JUMP) and all(plan.reason for plan in promised.values())
        assert read_practice(json.loads(json.dumps(write_practice(practice)))) == practice
    assert run(read_script(write_practice(practice))).awards


def test_the_opponents_do_not_see_the_order_being_given():
    practice = tipped_off(Practice(seed=9, seat=None))
    replies = {locked_in(with_orders(practice, {0: Order(action)})).script.rounds[0][4:] for action in Action}
    assert len(replies) == 1


def test_without_conferring_a_player_is_told_only_of_their_own_seat():
    practice = locked_in(tipped_off(Practice(seat=3, confer=False, seed=1)))
    assert [[view.seat for view in moment] for moment in told(practice)] == [[3], [3]]
    assert (plans(practice), list(starts(practice))) == ({}, [3])
    notebook = notebook_of(practice)
    assert [member.name for member in notebook.members if member.shares] == ["Di"]
    assert list(report(notebook).advice) == [0]


def test_a_version_1_practice_match_opens_and_goes_on():
    practice = read_practice(SAVED)
    assert (practice.seat, len(practice.script.rounds), practice.draft[1].action) == (1, 2, Action.JUMP)
    assert practice.opponents == replace(SHUTTLE, name="Shuttle")
    assert locked_in(practice).script.rounds[2][1].action is Action.JUMP


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "newer Courtside"),
        ({"teammates": "giants"}, "teammates: unknown bot 'giants'"),
        ({"seat": 4}, "seat must be at most 3"),
        ({"position": {"rack": 9}}, "must begin from the pre-game round"),
    ],
)
def test_a_damaged_practice_match_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        read_practice(SAVED | change)
