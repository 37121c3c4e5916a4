"""Corrections and adjustments, and saves that are old or damaged."""

import json

from courtside.blacktop.hosting import steps
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.scoresheet import Adjustment
from tests.blacktop.hosting.matches import ANA, do, finished
from tests.ui.desk.tabs import KEY, desk, started, stored
from tests.ui.driver import Driver, MemoryStorage


def test_undo_in_a_correction_takes_back_its_edits_and_never_the_match():
    tab = desk(finished(), "3/correct")
    for action in ("Assist", "Jump"):
        tab.click(action)
    tab.type("Note for the log", "misread")
    tab.reload()
    for key in ["Ctrl+z"] * 4 + ["Ctrl+y"]:
        tab.press(key)
    assert stored(tab) == finished()
    assert "Ana: points" in tab.text
    tab.press("Enter")
    record = stored(tab)
    assert (record.match.orders_of(3)[ANA].action, record.match.sheet.played) == (Action.ASSIST, 8)
    assert record.log.now.words.endswith("Note: misread")
    assert list(tab.storage) == [KEY]


def test_a_correction_is_refused_if_the_match_has_changed_unseen():
    tab = desk(finished(), "3/correct")
    tab.click("Assist")
    Driver("desk/m/8", tab.storage).press("Ctrl+z")
    tab.click("Accept")
    assert stored(tab) == finished().undo()


def test_an_adjustment_keeps_its_typing_and_says_why_it_is_refused():
    tab = desk(started())
    tab.click("Tools")
    tab.click("Adjust by hand")
    tab.type("What", "balls")
    tab.type("Add", "−2")
    tab.type("Note for the log", "a foul")
    tab.reload().click("Tools")
    tab.click("Adjust by hand")
    tab.click("Adjust")
    assert "You cannot take 2 from 1." in tab.text
    tab.type("Add", "+2")
    tab.press("Enter")
    assert stored(tab).match.sheet.adjustments == (Adjustment(0, ANA, "balls", 2, "a foul"),)


def test_a_cut_penalty_says_so_in_the_log_the_result_and_the_message():
    shot = [Order(Action.SHOOT), *[Order(Action.ASSIST)] * 7]
    record = do(started(), steps.Adjust(Adjustment(0, ANA, "points", 4, "bonus")), steps.Resolve(1, shot))
    record = do(
        record, steps.Adjust(Adjustment(1, ANA, "points", -7, "late")), steps.Correct(1, {ANA: Order()}, "")
    )
    tab = desk(record, "log")
    assert "Since a correction: −4 points (cut from −7)" in tab.text
    tab.go("desk/m/1")
    assert "Ana: −4 points (cut from −7)" in tab.text
    tab.click("Copy: Message to Ana")
    assert "−4 points (cut from −7)" in tab.copied[0]


def test_what_was_half_typed_in_a_match_of_format_1_comes_back():
    drafts = {"paste:8": "Bo: ju", "correction:3": '{"0": {"action": "assist"}}', "correction-note:3": "why"}
    saved = json.loads(finished().undo().to_text()) | {"drafts": drafts}
    tab = Driver("desk/m", MemoryStorage({KEY: json.dumps(saved)}))
    assert tab.reload().value("Orders to read") == "Bo: ju"
    tab.go("desk/m/3/correct")
    assert tab.reload().value("Note for the log") == "why"
    tab.click("Accept")
    assert (stored(tab).match.orders_of(3)[ANA], stored(tab).drafts) == (Order(Action.ASSIST), {})


def test_a_match_opens_as_far_as_its_log_is_sound():
    saved = json.loads(do(started(), *(steps.Resolve(n, [Order()] * 8) for n in (1, 2, 3))).to_text())
    saved["log"][-2]["step"]["orders"] = "lost"
    tab = Driver("desk/m", MemoryStorage({KEY: json.dumps(saved)}))
    assert "Part of your match was damaged" in tab.text
    assert stored(tab).match.open_round == 2
    assert json.dumps(saved) in tab.storage.values()


def test_a_player_leaves_from_the_tools_and_it_is_logged_announced_and_undone():
    tab = desk(started())
    tab.click("Tools")
    tab.click("Player leaves")
    tab.type("Who leaves", stored(tab).match.people[ANA])
    tab.click("Record it")
    assert "The name is missing" in tab.text
    tab.click("The defaults")
    tab.click("Record it")
    tab.click("Copy: Ana leaves")
    assert "Ana has quit" in tab.copied[0]
    tab.go("desk/m/1")
    assert "0 of 7 in" in tab.text
    tab.go("desk/m/log")
    assert "Ana has quit, and their seat takes the default orders" in tab.text
    tab.press("Ctrl+z")
    assert stored(tab).match == started().match
