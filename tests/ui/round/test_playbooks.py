import json

from courtside.blacktop.playbook import Call, Playbook, Route, slips
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Clockwise, Location
from courtside.blacktop.simulate import filled
from courtside.ui.blacktop.sandbox.strategies import PLAYBOOK
from tests.paths import CASES
from tests.ui.driver import Driver

SHUTTLE = (CASES / "shuttle.json").read_bytes()


def playbook(tab):
    (saved,) = tab.page.store.all(PLAYBOOK).values()
    return saved.value


def imported(content):
    tab = Driver("lab/playbooks", listening=True)
    tab.fire("file", "Import", "mine.json", content)
    return tab


def test_a_plan_stays_legal_when_an_early_move_changes_and_when_its_gaps_are_filled():
    tab = Driver("lab/playbooks")
    # The second Assist button is for when there is no ball.
    for name in ("New playbook", "Round 3", "Shoot", "Mid-Right", "Assist", "Start", "Deep-Mid"):
        tab.click(name)
    drawn = playbook(tab)
    assert drawn.seats[0].rounds[2] == Call(Action.SHOOT, Location.DEEP_LEFT, otherwise=Action.ASSIST)
    tab.click("Fill gaps")
    assert slips(playbook(tab), Clockwise.RIGHT_FIRST) == []
    assert playbook(tab).seats[0].rounds[2].order(0).action is Action.ASSIST
    assert playbook(tab).seats[0].rounds[2].move is Location.DEEP_LEFT
    tab.click("Undo")
    assert playbook(tab) == drawn
    tab.press("Ctrl+z")
    assert playbook(tab).seats[0].start is Location.PAINT
    tab.click("Redo")
    assert playbook(tab) == drawn


def test_an_undo_takes_back_one_change_though_another_tab_has_drawn_unheard():
    tab = Driver("lab/playbooks")
    for name in ("New playbook", "Round 3", "Shoot"):
        tab.click(name)
    other = Driver(tab.address, tab.storage)
    other.click("Fill gaps")
    theirs = playbook(other)
    tab.click("Jump")
    tab.click("Undo")
    assert playbook(tab) == theirs
    other.click("Deep-Mid")
    theirs = playbook(other)
    tab.click("Undo")
    tab.click("Redo")
    assert playbook(tab) == theirs


def test_an_imported_plan_lists_its_illegal_orders_but_not_its_gaps_and_its_name_is_cleaned():
    rounds = [{"move": "Deep-Mid"}, {"buy": 2}, *[None] * 6]
    book = {"name": "Zone\u202e\x1b", "seats": [{"start": "Paint", "rounds": rounds}] * 4}
    tab = imported(json.dumps(book).encode())
    assert "8 illegal orders" in tab.text and "P4, round 1: Deep-Mid is not next to Paint" in tab.text
    assert tab.value("Title") == "Zone"


def test_fill_gaps_plans_round_a_later_purchase():
    late = Route(Location.PAINT, (*[Call()] * 5, Call(buy=1), Call(), Call()))
    for seed in range(10):
        whole = filled(Playbook((late,) * 4), seed)
        assert [[call.buy for call in route.rounds] for route in whole.seats] == [[0] * 5 + [1, 0, 0]] * 4


def test_a_trial_meets_every_bot_and_a_failed_one_can_be_run_again():
    tab = imported(SHUTTLE)
    tab.click("Try it")
    trial = tab.address
    tab.wait(1)
    assert len(tab.jobs) == 6
    while tab.jobs:
        tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text
    tab.click("Run again")
    tab.wait(1)
    tab.finish_jobs(games=4)
    assert "Random100%" in tab.text
    tab.go(trial)
    tab.type("odds-B", "random")
    tab.wait(1)
    assert not tab.jobs and "Your team wins100%" in tab.text and trial.endswith("/trial")
    tab.click("Practise against it")
    tab.click("Start this match")
    assert "Against Unnamed playbook" in tab.text


def test_a_playbook_that_is_deleted_elsewhere_is_noticed_wherever_it_is_in_use():
    tab = imported(SHUTTLE)
    setup = Driver(tab.address.replace("playbooks", "practice/against"), tab.storage, listening=True)
    Driver("lab/playbooks", tab.storage).click("Delete")
    assert "This playbook was deleted" in tab.text
    setup.click("Start this match")
    assert "no longer offered" in setup.text
