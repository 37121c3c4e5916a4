"""The lab in the real page: practice, the notebook, playbooks and odds."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from courtside import jobs
from courtside.base import links
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.rules.state import Roster
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, table_csv, write_simulation
from tests.e2e.desk import close_dialog, dialog, pad, piece, press
from tests.e2e.driving import (
    DESKTOP,
    LOAD_TIMEOUT,
    check_screen,
    drag,
    go,
    press_twice,
    reload,
    touch_drag,
)
from tests.paths import CASES

HOSTILE = '<img src=x onerror="a()">{{7}}'


def named(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def pressed(page, name):
    expect(named(page, name)).to_have_attribute("aria-pressed", "true")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)


def expect_refused(page, label, value, words):
    field = page.get_by_label(label, exact=True)
    expect(field).to_have_value(value)
    expect(field).to_have_accessible_description(re.compile(words))


def test_a_practice_match_by_finger_mouse_and_keyboard(visit):
    page = visit("blacktop", phone=True)
    press(page, "Play against bots", role="link")
    expect(page.locator(".recap")).to_contain_text("Steal the ball")
    for part in (
        page.locator("#court"),
        page.locator(".recap"),
        named(page, "Swipe"),
        named(page, "Lock in"),
    ):
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#court")).not_to_contain_text("%")
    check_screen(page)

    press(page, "New match", role="link")
    page.get_by_label("Opponents").select_option("rebounders")
    touch_drag(page, piece(page, 0), pad(page, "Paint"))
    pressed(reload(page), "Paint")
    expect(page.get_by_label("Opponents")).to_have_value("rebounders")
    page.get_by_text("Teammates and house rules").click()
    check_screen(page)
    press_twice(page, named(page, "Tip off"), touch=True)

    score = page.locator(".scorebug")
    expect(score).to_contain_text("Round 1 of 8")
    expect(dialog(page)).to_be_hidden()
    touch_drag(page, piece(page, 0), pad(page, "Mid-Left"))
    press(page, "Lock in")
    expect(dialog(page)).to_contain_text("No action given")
    press(dialog(page), "Cancel")
    press(page, "Jump")
    pressed(reload(page), "Jump")
    press_twice(page, named(page, "Lock in"), touch=True)
    expect(page.locator("#announcer")).to_contain_text("Ana jumped in Paint")
    expect(score).to_contain_text("Round 2 of 8")
    expect(dialog(page)).to_be_hidden()

    page.set_viewport_size(DESKTOP)
    press(page, "Deep-Left")
    page.get_by_role("button", name="Assist A teammate's").click()
    page.keyboard.press("Enter")
    expect(page.locator(".recap")).to_contain_text("Ana assisted in Mid-Left")
    press(page, "Scout")
    expect(page.locator("#court")).to_contain_text(re.compile(r"\d+%"), timeout=LOAD_TIMEOUT)
    press(page, "Certain")
    expect(page.locator("#court")).not_to_contain_text("%")
    check_screen(page)
    press(page, "All you were told")
    expect(dialog(page)).to_contain_text("Ana jumped in Paint")
    close_dialog(page)

    for number in range(3, 9):
        expect(score).to_contain_text(f"Round {number} of 8")
        press(page, "Use it")
        assert not re.search(r"\b(Eli|Fay|Gus|Hal)\b|court-seat-[4-7]", page.inner_html("#main"))
        press(page, "Lock in")
    expect(page.get_by_role("heading", name="Tokens of Life")).to_be_visible()
    check_screen(page)
    press(page, "Watch the replay", role="link")
    expect(page).to_have_url(re.compile("#/replay/"))
    page.go_back()
    press(page, "New match", role="link")
    expect(page.locator(".saved > li")).to_have_text([re.compile("Rebounders"), re.compile("Strong")])


def test_a_notebook_refuses_slips_and_loses_nothing(visit):
    page = visit("lab/notebook", phone=True)
    page.get_by_label("Teammate 1 shares").check()
    fill(page, {"Title": HOSTILE, "Your name": "Marguerite", "Teammate 1's name": "marguerite"})
    fill(page, {"Other players' garnets": "100"})
    press(page, "Start scouting")
    expect_refused(reload(page), "Other players' garnets", "100", "at most 99")
    fill(page, {"Other players' garnets": "0"})
    press(page, "Start scouting")
    expect_refused(page, "Your name", "Marguerite", "taken")
    check_screen(page)
    fill(page, {"Teammate 1's name": "Bartholomew"})
    press(page, "Mid-Left")
    press(page, "Start scouting")

    press(page, "Enter round 1", role="link")
    names = page.locator(".picker bdi")
    expect(names).to_have_text(["Marguerite", "Bartholomew"])
    assert names.evaluate_all("all => all.every(name => name.scrollWidth <= name.clientWidth)")
    press(page, "Swipe")
    touch_drag(page, piece(page, 0), pad(page, "Paint"))
    page.get_by_label("Bartholomew shared this round").uncheck()
    fill(page, {"Marguerite's balls": "2", "Opponents": "3", "Rack": ""})
    press(page, "Done")
    expect_refused(page, "Rack", "", "missing")
    check_screen(page)
    fill(reload(page), {"Rack": "30"})
    page.keyboard.press("Enter")
    expect(page.locator("#main")).to_contain_text("Round 1 does not add up", timeout=LOAD_TIMEOUT)
    check_screen(page)

    press(page, "Correct round 1", role="link")
    fill(page, {"Rack": "3", "Opponents": "80"})
    press(page, "Done")
    expect(page.locator(".action-bar")).to_contain_text("cannot go from 0 to 80")
    press(reload(page), "Cancel")
    expect(page.locator(".scorebug .side-b strong")).to_have_text("3")
    notebook = page.url.partition("#/")[2]
    go(page, f"{notebook}/2")
    press(page, "Assist")
    go(page, f"{notebook}/1")
    fill(page, {"Rack": "3", "Opponents": "2"})
    press(page, "Done")
    certain = page.locator(".certain")
    expect(certain).to_contain_text("shot in Mid-Left last round", timeout=LOAD_TIMEOUT)
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)

    press(page, "Continue round 2", role="link")
    expect(page.get_by_label("Opponents", exact=True)).to_have_value("2")
    pressed(page, "Assist")
    press(page, "Mid-Right")
    page.get_by_label("Bartholomew shared this round").check()
    page.get_by_label("Where Bartholomew is now").select_option("Mid-Left")
    fill(page, {"Opponents": "0"})
    page.get_by_label("The host changed").check()
    check_screen(page)
    press(page, "Done")
    expect(page.locator(".suggestion .order-summary")).to_have_count(2)
    check_screen(page)
    press_twice(page, named(page, "Delete round 2"), touch=True)
    expect(named(page, "Delete round 1")).to_be_visible()
    press(page, "Undo")
    expect(named(page, "Delete round 2")).to_be_visible()


def test_a_playbook_is_drawn_tried_once_and_missed_when_another_tab_deletes_it(visit, faults):
    page = visit("lab/playbooks")
    check_screen(page)
    press_twice(page, named(page, "New playbook"))
    drag(page, piece(page, 0), pad(page, "Deep-Left"))
    press(page, "Next round")
    press(page, "Shoot")
    drag(page, piece(page, 0), pad(page, "Deep-Mid"))
    press(page.get_by_role("group", name="With no ball, instead"), "Jump")
    check_screen(page)
    press(page, "Fill gaps")
    drawn = json.loads(downloaded(page, "Export Playbook 1"))
    assert drawn["seats"][0]["start"] == "Deep-Left"
    assert drawn["seats"][0]["rounds"][0] | {"buy": 0} == {
        "action": "shoot", "otherwise": "jump", "move": "Deep-Mid", "buy": 0,
    }  # fmt: skip
    assert all(call.action and call.move for route in read_playbook(drawn).seats for call in route.rounds)

    press(page, "Playbooks", role="link")
    page.locator("#main input[type=file]").set_input_files(CASES / "shuttle.json")
    page.get_by_label("Title").fill(HOSTILE)
    with page.expect_worker() as started:
        press(page, "Try it", role="link")
    expect(page.locator(".trial .figure").first).to_be_visible(timeout=LOAD_TIMEOUT)
    started.value.evaluate("setTimeout(() => { throw new Error('a planted crash') })")
    expect(page.locator("#main")).to_contain_text("The background worker stopped")
    expect(page.locator(".trial")).not_to_contain_text("Waiting")
    press(page, "Try again")
    expect(page.locator("#announcer")).to_contain_text("All the matches are played", timeout=2 * LOAD_TIMEOUT)
    expect(page.locator(".trial .figure strong").first).to_have_text(re.compile(r"9[7-9]\.\d%|100%"))
    check_screen(page)
    figures = page.inner_text(".trial")
    press(page, "Details against Random", role="link")
    expect(page.locator(".chances")).to_contain_text("400 games")
    page.go_back()
    expect(page.locator(".trial")).to_be_visible()
    assert (page.inner_text(".trial"), page.locator("#main progress").count()) == (figures, 0)

    other = visit("lab/playbooks", beside=page)
    expect(other.locator(".saved > li")).to_have_count(2)
    press(other, f"Delete {HOSTILE}")
    expect(page.locator("#main")).to_contain_text("This playbook was deleted")
    assert all("planted" in fault for fault in faults)
    faults.clear()


def test_odds_survive_a_double_cancel_and_back_and_tally_as_in_cpython(visit):
    page = visit("lab/simulate")
    page.get_by_label("Team B").select_option("partners")
    page.get_by_role("combobox", name="Games").select_option("100000")
    page.get_by_text("House rules, starts and seed").click()
    page.get_by_label("A unique total: among contenders").check()
    press(page, "Winning team")
    page.get_by_label("Seed", exact=True).fill("1.5")
    expect_refused(page, "Seed", "1.5", "whole number")
    page.get_by_label("Seed", exact=True).fill("7")
    expect(reload(page).get_by_role("combobox", name="Games")).to_have_value("100000")

    status = page.locator(".action-bar")
    expect(status).to_contain_text(re.compile(r"^[1-9][\d,]* of 100,000 games"), timeout=LOAD_TIMEOUT)
    press_twice(page, named(page, "Cancel"))
    expect(status).to_contain_text(re.compile("Stopped at [1-9]"))
    stopped = status.inner_text()
    expect(page.locator(".chances").first).to_contain_text("seed 7")
    expect(page.get_by_role("group", name="What the rules change")).to_contain_text("The Tokens change")
    page.get_by_text("House rules, starts and seed").click()
    check_screen(page)
    sets = page.get_by_role("group", name="Rules for the replays")
    press(sets, "Among contenders")
    page.get_by_label("Game number").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator("#main")).to_contain_text("among contenders · Who is safe: winning team")
    page.go_back()
    expect(status).to_have_text(stopped, use_inner_text=True)
    pressed(sets, "Among contenders")
    press(page, "From a position")
    expect(page).to_have_url(re.compile("#/round"))
    expect(page.get_by_role("table", name="After the round")).to_be_visible()

    names = tuple(f"{HOSTILE}{seat}" if seat % 2 else "W" * 30 + str(seat) for seat in range(8))
    script = replace(NEW_MATCH, roster=Roster(names, (HOSTILE, "W" * 32)))
    for bots, games in ((("random", "random"), 1000), (("strong", "snipers"), 40)):
        request = write_simulation(Simulation(script, bots, games, seed=11, starts=BOTS_PICK))
        go(page, f"lab/results/{links.pack(request)}")
        *_, summary = jobs.start("blacktop.simulate", request)
        expect(page.locator(".chances")).to_contain_text(f"{games:,} games", timeout=LOAD_TIMEOUT)
        assert downloaded(page, "Export CSV").decode("utf-8-sig") == table_csv(summary)
    check_screen(page)
