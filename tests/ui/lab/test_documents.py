"""Notebooks and playbooks, and the care that every saved document gets."""

import json

import pytest

from courtside.blacktop.court import Clockwise, Location
from courtside.blacktop.orders import Action
from courtside.blacktop.playbook import Call, read_playbook, slips
from courtside.blacktop.scout.notebook import read_notebook
from tests.paths import CASES, SAVES
from tests.ui.driver import Driver, _Parser

KINDS = [
    ("playbooks", "playbook-1.json"),
    ("notebook", "notebook-1.json"),
    ("practice", "practice-1.json"),
]


def stored(tab):
    (text,) = (text for key, text in tab.storage.items() if ":setting:" not in key)
    return text


def enter(tab, label, value, event="change"):
    """Type into the field with this label."""
    elements = _Parser(tab.markup).elements
    place = next(n for n, e in enumerate(elements) if e.tag == "label" and e.text.startswith(label))
    key = next(e for e in elements[place:] if e.tag == "input").attributes[f"data-on-{event}"]
    tab.run(tab.app.handle, key, value)


def import_file(tab, content, name="mine.json"):
    tab.fire("file", "", name, content)


@pytest.mark.parametrize(("part", "file"), KINDS)
def test_what_is_stored_is_what_is_exported_and_it_imports_again(part, file):
    tab = Driver(f"lab/{part}")
    import_file(tab, (SAVES / file).read_text().encode("utf-16"))
    tab.go(f"lab/{part}")
    tab.click("Export")
    assert tab.downloads[0].content.decode() == stored(tab)
    other = Driver(f"lab/{part}")
    import_file(other, tab.downloads[0].content)
    assert stored(other) == stored(tab)

    tab.click("Delete")
    assert tab.storage
    tab.click("Delete")
    assert not tab.storage


@pytest.mark.parametrize(("part", "file"), KINDS)
def test_bad_files_and_damaged_saves_are_reported_and_overwrite_nothing(part, file):
    tab = Driver(f"lab/{part}")
    for content, cause in [
        (b'{"a": ', "broken JSON"),
        (b"[]", "must be an object"),
        (b" " * 2_000_000, "1 MB"),
    ]:
        import_file(tab, content)
        assert "mine.json" in tab.page.toast.text.lower() and cause in tab.page.toast.text
    assert not tab.storage

    import_file(tab, (SAVES / file).read_bytes())
    route, (key,) = tab.app.route, tab.storage
    tab.storage[key] = damaged = stored(tab)[:50]
    tab.click("Paint" if part == "playbooks" else "Assist")
    assert "cannot be opened" in tab.page.toast.text and stored(tab) == damaged
    assert "cannot be opened" in Driver(route, tab.storage).text
    assert "Damaged" in Driver(f"lab/{part}", tab.storage).text


def test_two_tabs_keep_each_others_changes():
    one = Driver("lab/playbooks")
    one.click("New playbook")
    two = Driver(one.app.route, one.storage)
    one.click("Deep-Left")
    enter(two, "Title", "Zone", "input")
    playbook = read_playbook(json.loads(stored(one)))
    assert (playbook.name, playbook.seats[0].start) == ("Zone", Location.DEEP_LEFT)


def test_work_that_could_not_be_saved_becomes_a_copy_when_another_tab_saves():
    one = Driver("lab/playbooks")
    one.click("New playbook")
    two, key = Driver(one.app.route, one.storage), one.page.saves.documents()[0]
    one.storage.full = True
    enter(one, "Title", "Mine", "input")
    assert "Not saved" in one.text
    one.storage.full = False
    enter(two, "Title", "Theirs", "input")
    one.run(one.app.screen.saves_changed, key)
    assert sorted(json.loads(text)["name"] for text in one.storage.values()) == ["Mine", "Theirs"]


def test_a_plan_stays_legal_when_an_early_move_changes_and_when_its_gaps_are_filled():
    tab = Driver("lab/playbooks")
    tab.click("New playbook")
    tab.click("Round 3")
    for name in ("Shoot", "Mid-Right", "Assist"):  # The second Assist button is for when there is no ball.
        tab.click(name)
    tab.click("Start")
    tab.click("Deep-Mid")
    drawn = Call(Action.SHOOT, Location.DEEP_LEFT, otherwise=Action.ASSIST)
    assert read_playbook(json.loads(stored(tab))).seats[0].rounds[2] == drawn
    tab.click("Fill gaps")
    playbook = read_playbook(json.loads(stored(tab)))
    assert slips(playbook, Clockwise.RIGHT_FIRST) == []
    assert playbook.seats[0].rounds[2].order(0).action is Action.ASSIST
    assert playbook.seats[0].rounds[2].move is Location.DEEP_LEFT


def test_an_imported_plan_lists_its_illegal_orders_but_not_its_gaps():
    rounds = [{"move": "Deep-Mid"}, {"buy": 2}, *[None] * 6]
    tab = Driver("lab/playbooks")
    import_file(tab, json.dumps({"seats": [{"start": "Paint", "rounds": rounds}] * 4}).encode())
    assert "8 illegal orders" in tab.text and "P4, round 1: Deep-Mid is not next to Paint" in tab.text


def test_a_playbook_is_tried_against_every_bot_and_offered_as_an_opponent():
    tab = Driver("lab/playbooks")
    import_file(tab, (CASES / "shuttle.json").read_bytes())
    route = tab.app.route
    tab.go(f"{route}/trial")
    tab.finish_jobs(games=10)
    assert tab.text.count(" lost") == 6 and "10 won, 0 tied, 0 lost" in tab.text
    tab.go(route.replace("playbooks", "practice/against"))
    tab.click("Tip off")
    assert "Practice against Unnamed playbook" in tab.text


def test_a_notebook_names_a_contradiction_and_loses_nothing():
    tab = Driver("lab/notebook")
    tab.click("New notebook")
    enter(tab, "Your name", "P2")
    assert "Two players are named" in tab.text
    enter(tab, "Your name", "Mo")
    for name in ("Start scouting", "Enter round 1", "Swipe", "Deep-Left"):
        tab.click(name)
    enter(tab, "Points now", "2")
    enter(tab, "Balls now", "2")
    tab.click("Done")
    assert "Mo: a Swipe in Deep-Mid scores nothing" in tab.text

    tab = Driver(tab.app.route, tab.storage)
    enter(tab, "Points now", "0")
    enter(tab, "Rack", "30")
    tab.click("Done")
    tab.finish_jobs()
    assert "Round 1 does not add up" in tab.text
    assert read_notebook(json.loads(stored(tab))).sheets[0].rack == 30
    tab.click("Correct round 1")
    enter(tab, "Rack", "2")
    tab.click("Done")
    tab.finish_jobs()
    assert "At least 1 opponent shot in Deep-Mid" in tab.text and "Suggested for round 2" in tab.text

    for name in ("Start", "Change the start"):
        tab.click(name)
    enter(tab, "P3", True)
    tab.click("Start scouting")
    tab.finish_jobs()
    assert "does not add up" not in tab.text
