"""A hurried host: double presses, stale dialogs, undo in the wrong place, and reloads in mid-sentence."""

import json
import time
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from courtside.base import links
from courtside.blacktop.formats import write_replay
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER, sample_match
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Roster
from courtside.blacktop.scoresheet import Adjustment
from tests.blacktop.hosting.matches import ANA, NOW, by_hand, do, fresh
from tests.e2e.desk import (
    copied,
    copy_button,
    dialog,
    onward,
    open_saved,
    paste,
    press,
    resolve,
    row,
    saved_record,
    tool,
)
from tests.e2e.driving import check_screen, go, press_twice, reload

SAMPLE = sample_match(0).match
DAY = 24 * 3600


def played(rounds, at=None, roster=SAMPLE_ROSTER):
    """A real match, with the sample's orders, whose last round was resolved at the time `at`."""
    at = at or time.time()
    record = Record.new(replace(SAMPLE, sheet=replace(SAMPLE.sheet.up_to(rounds - 1), roster=roster)), at)
    return record.do(steps.Resolve(rounds, SAMPLE.sheet.orders_of(rounds)), at)


@pytest.mark.parametrize("phone", [False, True])
def test_resolve_pressed_twice_stops_at_the_messages(visit, phone):
    roster = Roster(("Christopherus", *SAMPLE_ROSTER.names[1:]))
    record = do(played(5, roster=roster), by_hand(6, SAMPLE.sheet.orders_of(6)))
    page = open_saved(visit, record, phone=phone)
    press_twice(page, page.get_by_role("button", name="Resolve round 6"), touch=phone)
    expect(page.locator("#story h3").first).to_be_in_viewport()
    assert (page.url[-2:], saved_record(page).match.open_round) == ("/6", 7)

    copied(page, copy_button(page, "Public message"))
    tally, bar = page.locator(".action-bar .tally"), page.locator(".action-bar")
    expect(tally).to_contain_text("1 of 9")
    assert tally.bounding_box()["height"] < 30
    assert (
        page.evaluate("document.querySelector('#toast').getBoundingClientRect().bottom")
        < bar.bounding_box()["y"]
    )
    onward(page, 6)
    expect(page.get_by_text("17 messages of round 5 and later not sent yet.")).to_be_in_viewport()


def test_a_dialog_left_open_is_refused_once_another_tab_has_resolved_its_round(visit):
    first = open_saved(visit, played(5))
    press(first, "Resolve round 6")
    expect(dialog(first)).to_contain_text("Resolve round 6?")
    second = visit("desk/m", beside=first)
    resolve(second, 6)
    expect(dialog(first)).to_contain_text("Another tab has moved the match on")
    expect(dialog(first).get_by_role("button", name="Resolve")).to_have_count(0)
    press(dialog(first), "Go back")
    expect(first.locator("#story")).to_be_visible()
    assert saved_record(first).match.open_round == 7


def test_undo_in_a_correction_and_a_day_after_a_round_and_enter_after_an_action(visit):
    opened = int(time.time()) - DAY
    page = open_saved(visit, played(5, opened), "2/correct", timezone_id="UTC")
    editor, first_action = page.locator("#editor"), row(page, ANA).locator(".part").first
    press(editor, "Assist")
    expect(first_action).to_have_text("Assist")
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect(first_action).to_have_text("Jump")
    press(editor, "Swipe")
    page.keyboard.press("Enter")
    expect(page.locator("#story")).to_contain_text("What happened (corrected)")
    match = saved_record(page).match
    assert (match.orders_of(2)[ANA].action, match.open_round) == (Action.SWIPE, 6)

    for _ in range(2):
        page.get_by_role("button", name="Undo").click()
    press(editor, "Assist")
    page.keyboard.press("Enter")
    expect(page.locator("#story")).not_to_be_visible()
    expect(dialog(page)).to_contain_text("Resolve round 5?")
    press(dialog(page), "Resolve")
    expect(page.locator("#story")).to_be_visible()
    assert saved_record(page).match.orders_of(5)[ANA].action is Action.ASSIST
    sent = datetime.fromtimestamp(opened + 3600, UTC)
    paste(page, f"Ana — {sent:%Y-%m-%d %H:%M}\njump")
    expect(first_action).to_have_text("Jump")


def test_typing_in_teams_and_in_notes_survives_a_reload_and_a_visit_elsewhere(visit):
    page = open_saved(visit, played(2), "teams")
    name, note = page.get_by_label("Team A, player 1: name"), page.get_by_label("Note for the log")
    name.fill("bo")
    press(page, "Save")
    expect(page.get_by_label("Team A, player 2: name")).to_have_accessible_description(
        "Two players are named 'Bo'."
    )
    check_screen(page)
    go(page, "desk/m/1/correct")
    note.fill("Misread her")
    tool(page, "Adjust by hand")
    dialog(page).get_by_label("Note for the log").fill("Late ag")
    reload(page)
    expect(note).to_have_value("Misread her")
    tool(page, "Adjust by hand")
    expect(dialog(page).get_by_label("Note for the log")).to_have_value("Late ag")
    go(page, "desk/m/teams")
    expect(name).to_have_value("bo")
    name.fill("Anna\u202e")
    name.press("Enter")
    expect(row(page, ANA).locator(".player-tag")).to_have_text("Anna")

    replay = json.dumps(write_replay(SAMPLE.sheet)).replace('"Bo"', '"Bo\\u202e"')
    go(page, f"replay/{links.pack(json.loads(replay))}")
    expect(page.locator("main")).to_contain_text("Bo")
    assert "\u202e" not in page.locator("main").text_content()


def test_a_thousand_adjustments_a_cut_penalty_and_a_sandbox_scoreboard(visit):
    idle = [Order(Action.ASSIST)] * 8
    record = do(replace(fresh(), sandbox=True), steps.Resolve(0, idle))
    rulings = [steps.Adjust(Adjustment(0, None, "rack", (1, -1)[n % 2], "a ruling")) for n in range(998)]
    record = do(record, *rulings, steps.Adjust(Adjustment(0, ANA, "points", 4, "a bonus")))
    record = do(
        record, steps.Resolve(1, [Order(Action.SHOOT), *idle[1:]]), steps.Schedule(2, NOW, NOW + 3600)
    )
    record = do(record, steps.Adjust(Adjustment(1, ANA, "points", -7, "late")))
    page = open_saved(visit, record, "1/correct", timezone_id="Asia/Kolkata")
    press(page.locator("#editor"), "Jump")
    press(page, "Accept")
    expect(page.locator("main")).to_contain_text("Ana: −4 points (cut from −7)")
    tool(page, "Log")
    expect(page.locator(".match-log")).to_contain_text("Since a correction: −4 points (cut from −7)")
    expect(page.locator(".match-log > li")).to_have_count(100)
    go(page, "desk/m/board")
    expect(page.locator("main")).to_contain_text("UTC+5:30")
    expect(page.locator("main")).to_contain_text("sandbox", ignore_case=True)
