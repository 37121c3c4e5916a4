"""The lab in the real page: practice, the notebook, playbooks and simulation."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from courtside import jobs
from courtside.base import links
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.script import write_script
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, table_csv, write_simulation
from courtside.blacktop.state import Roster
from tests.e2e.desk import close_dialog, dialog, pad, piece, press
from tests.e2e.driving import check_screen, drag, go, reload, touch_drag
from tests.paths import CASES

HOSTILE = '<img src=x onerror="alert(1)">{{7*7}}'


def pressed(page, name):
    expect(page.get_by_role("button", name=name, exact=True)).to_have_attribute("aria-pressed", "true")


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path().read_bytes()


def test_a_practice_match_on_a_phone_by_finger_and_keyboard(visit):
    page = visit("lab", phone=True)
    page.get_by_text("Teammates and house rules").click()
    check_screen(page)
    press(page, "Got it")
    page.get_by_label("Opponents").select_option("rebounders")
    touch_drag(page, piece(page, 0), pad(page, "Paint"))
    pressed(page, "Paint")
    press(page, "Tip off")

    expect(page.get_by_text("The opponents hold exactly 4 balls.")).to_be_visible()
    touch_drag(page, piece(page, 0), pad(page, "Mid-Left"))
    press(page, "Lock in")
    expect(dialog(page)).to_contain_text("No action given")
    check_screen(page)
    press(dialog(page), "Cancel")
    press(page, "Jump")
    reload(page)
    pressed(page, "Jump")
    pressed(page, "Mid-Left")
    press(page, "Lock in")
    expect(page.locator("#announcer")).to_contain_text("Ana jumped in Paint")

    for name, key in (("Assist", "Space"), ("Deep-Left, 3 points", "Enter"), ("Lock in", "Enter")):
        page.get_by_role("button", name=name, exact=True).press(key)
    expect(page.locator(".recap")).to_contain_text("Ana assisted in Mid-Left")
    expect(page.locator("#court")).to_contain_text(re.compile(r"\d+%"))
    press(page, "Certain")
    expect(page.locator("#court")).not_to_contain_text("%")
    check_screen(page)
    press(page, "All you were told")
    expect(dialog(page)).to_contain_text("Ana jumped in Paint")
    check_screen(page)
    close_dialog(page)

    for key in ("3", "ArrowRight", "Enter"):
        page.locator("#top").press(key)
    expect(page.locator(".recap")).to_contain_text("Ana jumped in Deep-Left")
    expect(page.get_by_text("Move from Deep-Mid")).to_be_visible()

    for number in range(4, 9):
        expect(page.locator(".scorebug")).to_contain_text(f"Round {number} of 8")
        press(page, "Use it")
        assert not re.search(r"\b(Eli|Fay|Gus|Hal)\b|court-seat-[4-7]", page.inner_html("#main"))
        press(page, "Lock in")
    expect(page.get_by_role("heading", name="Tokens of Life")).to_be_visible()
    check_screen(page)
    press(page, "Watch the replay", role="link")
    expect(page).to_have_url(re.compile("#/replay/"))
    expect(page.locator("#court .piece")).to_have_count(8)
    page.go_back()
    press(page, "New match", role="link")
    expect(page.locator(".shelf")).to_contain_text("Against Rebounders")


def test_a_notebook_for_a_real_match_and_a_playbook(visit):
    page = visit("lab/notebook")
    check_screen(page)
    press(page, "New notebook")
    page.get_by_label("Title").fill(HOSTILE)
    page.get_by_label("Your name").fill(HOSTILE)
    page.get_by_role("checkbox", name="P2").check()
    drag(page, piece(page, 0), pad(page, "Mid-Left"))
    check_screen(page)
    press(page, "Start scouting")
    press(page, "Enter round 1")
    press(page, "Swipe")
    drag(page, piece(page, 0), pad(page, "Paint"))
    page.get_by_label("Balls now").fill("2")
    drag(page, piece(page, 1), pad(page, "Deep-Right"))
    press(page, "Shoot")
    press(page, "Done")
    expect(page.locator("#fault")).to_contain_text("P2: a Shoot in Deep-Mid leaves 0 balls in hand, not 1")
    check_screen(page)

    reload(page)
    page.get_by_role("button", name="P2").click()
    for label, value in {"Balls now": "0", "Points now": "3", "Your team": "3", "Rack": "30"}.items():
        page.get_by_label(label).fill(value)
    press(page, "Done")
    expect(page.locator("#main")).to_contain_text("Round 1 does not add up")
    check_screen(page)
    press(page, "Correct round 1")
    page.get_by_label("Rack").fill("3")
    press(page, "Done")
    expect(page.locator(".certain")).to_contain_text(
        "shot in Mid-Left last round, and is now in Paint or Deep-Left"
    )
    expect(page.locator(".suggestion .order-summary")).to_have_count(2)
    expect(page.locator("#court")).to_contain_text(re.compile(r"\d+%"))
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    check_screen(page)

    press(page, "Playbooks", role="link")
    press(page, "New playbook")
    drag(page, piece(page, 0), pad(page, "Deep-Left"))
    check_screen(page)
    press(page, "Next round")
    press(page, "Shoot")
    drag(page, piece(page, 0), pad(page, "Deep-Mid"))
    press(page.get_by_role("group", name="With no ball, instead"), "Jump")
    check_screen(page)
    press(page, "Fill gaps")
    drawn = json.loads(downloaded(page, "Export"))
    assert drawn["seats"][0]["start"] == "Deep-Left"
    assert drawn["seats"][0]["rounds"][0] | {"buy": 0} == {
        "action": "shoot", "otherwise": "jump", "move": "Deep-Mid", "buy": 0,
    }  # fmt: skip
    assert all(call.action and call.move for route in read_playbook(drawn).seats for call in route.rounds)

    press(page, "Playbooks", role="link")
    page.locator("input[type=file]").set_input_files(CASES / "shuttle.json")
    page.get_by_label("Title").fill(HOSTILE)
    press(page, "Try it", role="link")
    expect(page.locator(".trial .figure")).to_have_count(6, timeout=120_000)
    expect(page.locator(".trial .figure strong").first).to_have_text(re.compile(r"(9[7-9]|100)\.\d%"))
    check_screen(page)
    press(page, "Playbooks", role="link")
    expect(page.locator(".shelf > li")).to_have_count(2)
    check_screen(page)
    press(page, "Delete Playbook 1")
    check_screen(page)
    close_dialog(page)
    assert page.locator("#main img").count() == 0


def test_simulation_from_setup_to_replay_and_the_same_tally_as_cpython(visit):
    page = visit("lab/simulate")
    page.get_by_text("Fix a start").click()
    check_screen(page)
    press(page, "From a position")
    press(page, "Rounds played: one more")
    drag(page, piece(page, 1), pad(page, "Paint"))
    check_screen(page)
    press(page, "Fixed orders (0)")
    press(page, "Shoot")
    drag(page, piece(page, 0), pad(page, "Mid-Left"))
    page.get_by_label("Team B").select_option("partners")
    page.get_by_label("Games").select_option("100000")
    page.get_by_text("House rules, and comparing").click()
    page.get_by_label("Compare two sets").check()
    check_screen(page)

    press(page, "Simulate")
    status = page.locator(".action-bar")
    expect(status).to_contain_text(re.compile(r"^[1-9][\d,]* of 100,000 games"), timeout=120_000)
    first = status.inner_text()
    expect(status).not_to_have_text(first, use_inner_text=True)
    press(page, "Cancel")
    expect(status).to_contain_text("Stopped at")
    stopped = status.inner_text()
    expect(page.get_by_role("group", name="What the rules change")).to_contain_text("The Tokens change")
    expect(page.locator("#court")).to_contain_text("±")
    page.get_by_text("The figures").click()
    check_screen(page)
    page.get_by_label("Any game").fill("2")
    press(page, "Open")
    expect(page).to_have_url(re.compile("#/replay/"))
    expect(page.locator("#court .piece")).to_have_count(8)
    page.go_back()
    expect(status).to_have_text(stopped, use_inner_text=True)
    page.go_back()
    pressed(page, "Fixed orders (1)")
    pressed(page, "Mid-Left")

    names = tuple(f"{HOSTILE}{seat}" if seat % 2 else "W" * 30 + str(seat) for seat in range(8))
    script = replace(NEW_MATCH, roster=Roster(names, (HOSTILE, "W" * 40)))
    for bots, games in (
        (("random", "random"), 1000),
        (("strong", "snipers"), 40),
        (("strong", "strong"), 40),
    ):
        request = write_simulation(Simulation(script, bots, games, seed=11, starts=BOTS_PICK))
        go(page, f"lab/results/{links.pack(request)}")
        *_, summary = jobs.start("blacktop.simulate", request)
        expect(status).to_have_count(0, timeout=120_000)
        assert downloaded(page, "Export CSV").decode("utf-8-sig") == table_csv(summary)
    check_screen(page)
    go(page, f"lab/simulate/{links.pack(write_script(script))}")
    expect(page.locator(".picker")).to_contain_text(HOSTILE)
    check_screen(page)
