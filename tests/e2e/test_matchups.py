import json
from dataclasses import replace
from datetime import date

from playwright.sync_api import expect

from courtside.matchups.history import History
from courtside.matchups.profile import STARTER_LINEUP, TIPS, Profile, read_profile, write_profile
from courtside.matchups.rules import codes
from courtside.ui.matchups.words import ending
from tests.e2e.driving import (
    centre,
    check_screen,
    drag,
    expect_clipboard,
    go,
    press_twice,
    ready,
    reload,
    touch_drag,
)
from tests.matchups.games import games
from tests.paths import SAVES

PLAYABLE = "[data-phase=picking] .hand [data-drag]"


def saved(page):
    return read_profile(page.evaluate("localStorage['courtside:profile']"))


def control(page, name, role="button"):
    return page.get_by_role(role, name=name, exact=True)


def storing(text):
    return f"localStorage['courtside:profile'] ??= {json.dumps(text)}"


def starting_with(**parts):
    return storing(write_profile(Profile(**{"tips": TIPS} | parts)))


def play_out(page, make_pick):
    while True:
        page.locator(f"#result, {PLAYABLE}").first.wait_for(timeout=120_000)
        if page.locator("#result").count():
            return
        make_pick(page.locator(PLAYABLE).first)
        page.click("#advance")


def test_a_first_game_from_the_home_page_with_the_mouse_then_the_coach_and_a_friend(visit):
    page = visit()
    page.click("a[href='#/matchups/play']")
    expect(page.locator("#caption")).to_contain_text("Power beats Skill")
    assert saved(page).live.contest.start.lineups[0] == STARTER_LINEUP
    page.mouse.move(*centre(page.locator("#hand-2")))
    page.mouse.down()
    page.mouse.move(*centre(page.locator("#floor")), steps=3)
    expect(page.locator(".vs-2:visible")).to_have_count(5)
    page.mouse.up()
    check_screen(page)

    dealt = saved(page).live
    page.go_back()
    page.go_forward()
    assert saved(reload(page)).live == dealt
    page.click("#hand-0")
    page.keyboard.press("Enter")
    expect(page.locator(".reveal")).to_be_visible()
    play_out(page, lambda card: drag(page, card, page.locator("#floor")))
    (contest,) = saved(page).history
    assert (contest.result, contest.plays[0][0]) == (contest.refereed, 0)
    expect(reload(page).locator("#result h2")).to_have_text(": ".join(ending(contest)))
    expect(page.locator("#score-you")).to_have_text(str(contest.game.scores[0]).replace("-", "−"))
    check_screen(page)

    control(page, "Challenge a friend").click()
    challenge = expect_clipboard(page, "#/matchups/challenge/").partition("#/")[2]
    control(page, "Coach's review", "link").click()
    expect(page.locator(".review .chart")).to_be_visible(timeout=90_000)
    expect(page.locator("#summary")).to_contain_text("Accuracy")
    check_screen(page)
    page.click("#lesson button")
    control(page, "Hints").click()
    expect(page.locator(".hint.best").first).to_be_visible()
    check_screen(page)

    go(page, challenge)
    check_screen(page)
    control(page, "Take the challenge").click()
    control(page, "Pause").click()
    control(page, "Forfeit").click()
    page.locator("dialog [data-main]").click()
    control(page, "Compare results", "link").click()
    expect(page.locator("#results section")).to_have_count(2)
    check_screen(page)
    for route in ("season", "daily", "practice", "history"):
        go(page, f"matchups/{route}")
        check_screen(page)


def test_the_lobby_and_the_program_under_a_hurried_finger(visit):
    named = dict.fromkeys(("One", "Two"), STARTER_LINEUP)
    page = visit("matchups", phone=True, before=starting_with(points=250, lineups=named))
    page.locator("#named-lineups summary").tap()
    press_twice(page, control(page, "Delete One"), touch=True)
    assert list(saved(page).lineups) == ["Two"]
    control(page, "Undo").tap()
    name = "<img src=x onerror=alert(1)>"
    page.get_by_label("Name for this lineup").fill(name)
    reload(page).get_by_label("Name for this lineup").press("Enter")
    expect(page.locator(".named strong")).to_have_text(["One", "Two", name])
    touch_drag(page, page.locator("#spare-OP1"), page.locator("#slot-4"))
    assert codes(saved(page).slots) == "OP3,OA2,OS1,DP2,OP1"
    page.locator("#scouting summary").tap()
    expect(page.locator("#rivals")).to_be_visible()
    check_screen(page)

    go(page, "matchups/program")
    press_twice(page, control(page, "Open a pack for 100"), touch=True)
    assert (saved(page).points, sum(saved(page).program.values())) == (150, 13)
    control(page, "Turn card 3").tap()
    expect(page.locator(".turned")).to_have_count(1)
    control(page, "Match my real tokens").tap()
    control(page, "Start from empty").tap()
    plus = control(page, "One more Offense Power 1")
    plus.tap()
    spot = centre(plus)
    for _ in range(6):
        page.touchscreen.tap(*spot)
    expect(page.locator(".kind > b").first).to_have_text("×7")
    assert centre(plus) == spot
    check_screen(page)


def test_a_damaged_game_is_set_aside_and_an_import_brings_it_back(visit):
    data = json.loads((SAVES / "profile-1.json").read_text())
    data["history"][0]["plays"][1] = [9, 9]
    data["practice"]["game"] |= {"you": "OP3,OP3,OP3,OP3,OP3", "bot": "OP3,OP3,OP3,OP3,OP3", "plays": []}
    page = visit("matchups/history", before=storing(json.dumps(data)))
    expect(page.locator("#notices")).to_contain_text("game 1 of the history")
    expect(page.locator(".record .history li")).to_have_count(4)
    go(page, "matchups/practice-game")
    expect(page.locator("#result")).to_contain_text("A tie")

    go(page, "saved")
    page.locator("input[type=file]").set_input_files(SAVES / "profile-1.json")
    expect(page.locator("dialog")).to_contain_text("The games of both are kept")
    page.locator("dialog [data-main]").click()
    expect(page.locator("#points")).to_have_text("300")
    assert len(saved(page).history) == 5


def test_home_stands_still_for_a_returning_player_whose_daily_goes_to_the_phones_share_sheet(visit):
    *earlier, last = games(120)
    history = History().added(*earlier, replace(last, day=date.today()))
    # Headless Chromium has no share sheet. This one is closed unused the first time.
    sheet = """; window.shared = []; navigator.share = async ({text}) => {
        if (shared.push(text) === 1) throw new DOMException("", "AbortError");
    }"""
    page = visit(phone=True, before=starting_with(history=history) + sheet, wait=False)
    places = (
        "[...document.querySelectorAll('.game-tile > .button')].map((b) => b.getBoundingClientRect().bottom)"
    )
    page.locator(".early .game-tile").first.wait_for()
    page.evaluate("document.fonts.ready")
    early = page.evaluate(places)
    expect(ready(page).locator(".standing")).to_contain_text(f"Rating {history.tally.rating}")
    assert page.evaluate(places) == early
    assert max(early) <= page.viewport_size["height"]
    check_screen(page)

    page.locator(".standing a", has_text="Daily").tap()
    for times in (1, 2):
        control(page, "Share").tap()
        page.wait_for_function(f"() => shared.length === {times}")
    assert page.evaluate("shared[1]").startswith(f"Courtside daily {date.today()}")
    expect(page.locator("dialog")).to_be_hidden()
    check_screen(page)
    go(reload(page), "matchups/history")
    control(page, "Show more").tap()
    expect(page.get_by_role("link", name="Review game 91")).to_be_visible()
