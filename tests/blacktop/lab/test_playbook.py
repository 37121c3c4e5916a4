import json
from dataclasses import replace

import pytest

from courtside.base.errors import InputError
from courtside.blacktop.playbook import Call, Playbook, Route, Slip, read_playbook, slips, write_playbook
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Clockwise, Location
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, sample_game
from tests.paths import CASES, SAVES


def shuttle():
    return json.loads((CASES / "shuttle.json").read_text())


def test_a_saved_playbook_still_opens():
    saved = json.loads((SAVES / "playbook-1.json").read_text(encoding="utf-8"))
    playbook = read_playbook(saved)
    assert playbook.name == "Give and go"
    assert playbook.seats[0].rounds[0] == Call(Action.JUMP, Location.MID_RIGHT, 1)
    assert playbook.seats[3].rounds[7] == Call(Action.SHOOT, Location.MID_LEFT, 0, Action.SWIPE)
    assert read_playbook(json.loads(json.dumps(write_playbook(playbook)))) == playbook


def test_case_and_separators_do_not_matter():
    shouted = json.dumps(shuttle()).upper().replace("-", " ")
    assert read_playbook(json.loads(shouted)) == read_playbook(shuttle())


def test_a_shot_without_a_ball_becomes_the_otherwise():
    routes = [Route(rounds=(Call(Action.SHOOT, otherwise=action),) * 8) for action in Action]
    script = sample_game(Simulation(bots=("random", Playbook(tuple(routes))), starts=BOTS_PICK), 0)
    first, second = ([order.action for order in orders[4:]] for orders in script.orders[:2])
    assert first == [Action.SHOOT] * 4
    assert second == [Action.SWIPE, Action.SWIPE, Action.JUMP, Action.ASSIST]


@pytest.mark.parametrize("clockwise", Clockwise)
def test_what_a_playbook_leaves_out_takes_the_referees_defaults(clockwise):
    blank = read_playbook({"seats": [{"rounds": [None, {}] * 4}] * 4})
    assert blank == Playbook()
    script = replace(NEW_MATCH, opening_rules=HouseRules(clockwise))
    rounds = sample_game(Simulation(script, (blank, "random"), starts=BOTS_PICK), 0).rounds.values()
    assert {played.orders[0].action for played in rounds} == {Action.SWIPE}
    assert [played.after.players[0].location for played in rounds] == [*blank.seats[0].path(clockwise)[1:]]


def test_slips_name_each_default():
    playbook = read_playbook(shuttle())
    assert slips(playbook, Clockwise.RIGHT_FIRST) == []
    first = playbook.seats[0].rounds
    astray = Route(
        Location.PAINT, (Call(Action.JUMP, Location.DEEP_MID, 1), replace(first[1], buy=1), *first[2:])
    )
    assert slips(replace(playbook, seats=(astray, *playbook.seats[1:])), Clockwise.RIGHT_FIRST) == [
        Slip(1, 1, "Deep-Mid is not next to Paint, so the move is clockwise to Mid-Right"),
        Slip(1, 2, "With 0 garnets, the purchase is cut from 1 ball to 0"),
    ]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda book: book.pop("seats"), "not a playbook"),
        (lambda book: book["seats"].pop(), "has 3 seats, and needs 4"),
        (lambda book: book["seats"][1]["rounds"].pop(), "seat 2: it has 7 rounds, and needs 8"),
        (lambda book: book["seats"][0].update(start="Bench"), "seat 1: unknown location 'Bench'"),
        (lambda book: book["seats"][2]["rounds"][4].update(otherwise="dunk"), "seat 3: round 5: .* 'dunk'"),
        (lambda book: book["seats"][0]["rounds"][0].update(buy=-1), "buy cannot be negative"),
        (lambda book: book["seats"][0]["rounds"][0].update(mvoe="Paint"), "unknown key 'mvoe'"),
        (lambda book: book.update(format="courtside-playbook", version=2), "newer Courtside"),
        (lambda book: book.update(format="courtside-match", version=1), "not a courtside-playbook file"),
    ],
)
def test_a_bad_playbook_is_refused_with_the_place_and_the_cause(damage, message):
    book = shuttle()
    damage(book)
    with pytest.raises(InputError, match=message):
        read_playbook(book)
