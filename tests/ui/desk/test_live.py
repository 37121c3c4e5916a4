"""A round against the clock: pastes, deadlines and bots."""

from dataclasses import replace

import pytest

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from tests.blacktop.hosting.matches import ANA, BO, NOW, do, finished, fresh
from tests.ui.desk.tabs import KEY, after_the_round, desk, started, stored
from tests.ui.driver import Driver

NOTHING = [Order()] * 8


def live(**more):
    record = Record.new(replace(fresh().match, round_length=300, **more), NOW)
    return do(record, steps.Resolve(0, NOTHING))


def test_a_paste_is_read_at_once_and_leaves_what_was_typed():
    tab = desk(started())
    tab.type("Orders to read", "Cy: ju")
    tab.type("Whose orders these are", "1")
    assert tab.paste("jump, deep left")
    tab.paste("Ana: shoot")
    assert stored(tab).match.read().orders[:2] == (
        Order(Action.SHOOT),
        Order(Action.JUMP, Location.DEEP_LEFT),
    )
    assert "Still missing: Cy, Di, Eli, Fay, Gus and Hal. Incomplete: Ana." in tab.text
    assert tab.reload().value("Orders to read") == "Cy: ju"


def test_a_paste_on_the_latest_result_goes_to_the_open_round_and_on_an_older_one_is_refused():
    tab = desk(do(started(), steps.Resolve(1, NOTHING)), "0")
    tab.paste("Ana: jump")
    assert "go to round 2" in tab.text
    tab.go("desk/m/1")
    tab.paste("Bo: jump")
    assert (tab.address, stored(tab).match.read().orders[:2]) == ("desk/m/2", (Order(), Order(Action.JUMP)))


def test_the_clock_counts_down_and_a_new_length_starts_it_again():
    tab = desk(live())
    assert "5:00" in tab.text
    tab.wait(100)
    tab.click("clock")
    tab.click("24 h")
    tab.click("Copy for Discord")
    due = NOW + 100 + 24 * 3600
    assert tab.copied == [f"<t:{due}:F> (<t:{due}:R>)"]
    assert (stored(tab).match.window(1).opened, stored(tab).match.window(1).deadline) == (NOW, due)
    assert "24 h 00 min" in tab.text
    tab.click("clock")
    tab.type("Deadline", "2001-01-01T10:00")
    tab.click("Save")
    assert "The deadline must be after the round opens." in tab.text


def test_the_pre_game_clock_waits_for_the_host():
    tab = desk(live().undo())
    tab.wait(1000)
    tab.click("Start the clock")
    assert stored(tab).match.window(0).deadline == NOW + 1300


@pytest.mark.parametrize(("seconds", "asked"), [(299, True), (300, False)])
def test_defaults_need_a_second_look_only_before_the_deadline(seconds, asked):
    tab = desk(live())
    tab.wait(seconds)
    tab.press("Enter")
    assert ("Resolve round 1?" in tab.text, "What happened" in tab.text) == (asked, not asked)


def test_the_next_round_is_resolved_from_a_result_that_has_gone_out():
    tab = desk(live(bots=frozenset(range(1, 8))))
    tab.paste("Ana: jump, deep left")
    tab.click("Resolve round 1")
    Driver("desk/m/2", tab.storage).paste("Ana: swipe, mid left")
    tab.reload()
    assert "Resolve round 2" not in tab.text
    tab.click("Copy: Public message")
    tab.click("Copy: Message to Ana")
    tab.click("Resolve round 2")
    assert (tab.address, stored(tab).match.orders_of(2)[ANA]) == ("desk/m/2", Order("swipe", "Mid-Left"))


def test_a_match_of_bots_alone_plays_to_its_end():
    tab = desk(live(bots=frozenset(range(8))).undo())
    for number in range(9):
        tab.go(f"desk/m/{number}")
        tab.press("Enter")
    tab.go("desk/m/ending")
    assert "9 messages of the pre-game round and later not sent yet." in tab.text
    assert "Elimination Candidate" in tab.text


@pytest.mark.parametrize("listening", [False, True])
def test_a_dialog_left_open_never_resolves_another_round(listening):
    tab = Driver("desk/m", desk(started()).storage, listening=listening)
    tab.click("Resolve round 1")
    other = Driver("desk/m", tab.storage)
    other.click("Resolve round 1")
    other.click("Resolve")
    tab.press("Enter")
    assert stored(tab).match.open_round == 2
    assert "meant for an earlier moment" in tab.text or "moved the match on" in tab.text


def test_undo_never_takes_back_a_step_that_this_tab_has_not_shown():
    tab = desk(do(started(), steps.Paste(1, "Ana: jump", 0)))
    Driver("desk/m", tab.storage).paste("Bo: jump")
    tab.click("Undo")
    assert stored(tab).match.read().orders[BO].action is Action.JUMP


@pytest.mark.parametrize(("route", "number"), [("8", 8), ("3", 3), ("3/correct", 3)])
def test_a_what_if_opens_that_round_on_the_round_board_and_leaves_the_match_alone(route, number):
    record = finished().undo()
    tab = desk(record, route)
    tab.click("Try a what-if")
    assert tab.address.startswith("round")
    assert len(tab.address) < 30
    points = [
        f"{player.points}"
        for player in record.match.sheet.with_round(record.match.read().orders).standings[number].players
    ]
    assert [row[3] for row in after_the_round(tab)] == points
    assert tab.storage[KEY] == record.to_text()
