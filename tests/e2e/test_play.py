"""The Play door in the real page: a match against bots, and the notebook."""

import re

from playwright.sync_api import expect

from tests.e2e.desk import pad, piece, press
from tests.e2e.driving import (
    DESKTOP,
    LOAD_TIMEOUT,
    PHONE,
    check_screen,
    go,
    press_twice,
    reload,
    touch_drag,
)

HOSTILE = '<img src=x onerror="a()">{{7}}'


def named(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def pressed(page, name):
    expect(named(page, name)).to_have_attribute("aria-pressed", "true")


def fill(page, values):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)


def expect_refused(page, label, value, words):
    field = page.get_by_label(label, exact=True)
    expect(field).to_have_value(value)
    expect(field).to_have_accessible_description(re.compile(words))


def expect_in_view(*parts):
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_first_match_by_finger_mouse_and_keyboard(visit):
    page = visit("play", phone=True)
    check_screen(page)
    press(page, "Play against bots", role="link")
    guide, score, court = page.locator(".guide"), page.locator(".scorebug"), page.locator("#court")
    expect(guide).to_contain_text("Pick a start")
    touch_drag(page, piece(page, 0), pad(page, "Deep-Left"))
    pressed(reload(page), "Deep-Left")
    check_screen(page)
    press_twice(page, named(page, "Tip off"), touch=True)

    for action, move, learnt in (
        ("Shoot", "Mid-Left", "you scored 3"),
        ("Swipe", "Paint", "A steal"),
        ("Shoot", "Mid-Right", "faces elimination"),
    ):
        expect_in_view(court, guide, named(page, action), named(page, move), named(page, "Lock in"))
        press(page, action)
        press(page, move)
        if move == "Mid-Left":
            check_screen(page)
        press_twice(page, named(page, "Lock in"), touch=True)
        expect(guide).to_contain_text(learnt)
        if move == "Mid-Right":
            expect(court).to_contain_text("STOPPED", timeout=LOAD_TIMEOUT)
            check_screen(page)
        press(page, "Next round")

    advice = page.locator(".scout-advice")
    expect(advice).to_contain_text("being the Candidate", timeout=LOAD_TIMEOUT)
    check_screen(page)
    press(page, "Use it")
    press(page, "Lock in")
    expect(score).to_contain_text("Round 5 of 8", timeout=LOAD_TIMEOUT)
    press(page, "Token")
    expect(advice).to_contain_text("chance of a Token", timeout=LOAD_TIMEOUT)
    expect(court).to_contain_text(re.compile(r"\d+%"), timeout=LOAD_TIMEOUT)
    expect_in_view(court, page.locator(".order-choices"), advice.locator("p").first, named(page, "Lock in"))
    check_screen(page)

    page.set_viewport_size(DESKTOP)
    press(page, "Certain")
    expect(court).not_to_contain_text("%")
    check_screen(page)
    for number in range(5, 9):
        expect(score).to_contain_text(f"Round {number} of 8")
        press(page, "Use it")
        assert not re.search(r"\b(Eli|Fay|Gus|Hal)\b|court-seat-[4-7]", page.inner_html("#main"))
        page.keyboard.press("Enter")
        press(page, "Next round" if number < 8 else "See the awards")
    expect(page.get_by_role("heading", name="mattered most")).to_be_visible(timeout=LOAD_TIMEOUT)
    check_screen(page)
    page.set_viewport_size(PHONE)
    check_screen(page)
    page.get_by_role("button", name="on the board").click()
    expect(page).to_have_url(re.compile("#/round"))
    page.go_back()
    press(page, "New match", role="link")
    page.set_viewport_size(DESKTOP)
    page.get_by_text("Choose the sides and rules").click()
    page.get_by_label("Opponents").select_option("rebounders")
    check_screen(page)
    press_twice(page, named(page, "Start this match"))
    expect(page.locator(".own-chances").first).to_contain_text("%", timeout=LOAD_TIMEOUT)
    page.set_viewport_size(PHONE)
    check_screen(page)
    go(page, "play")
    expect(page.locator(".saved > li")).to_have_text([re.compile("Rebounders"), re.compile("Partners")])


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
    expect_in_view(page.locator("#main .notice.bad"))
    check_screen(page)

    press(page, "Correct round 1", role="link")
    fill(page, {"Rack": "3", "Opponents": "80"})
    press(page, "Done")
    expect(page.locator(".action-bar")).to_contain_text("cannot go from 0 to 80")
    expect_in_view(page.locator(".action-bar .fault"))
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
    expect(named(page, "Use it")).to_be_visible()
    check_screen(page)
    press_twice(page, named(page, "Delete round 2"), touch=True)
    expect(named(page, "Delete round 1")).to_be_visible()
    press(reload(page), "Put back round 2")
    expect(named(page, "Delete round 2")).to_be_visible()
