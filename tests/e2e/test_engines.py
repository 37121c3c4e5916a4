"""Firefox and WebKit play too. Each test leaves pictures of its screens in its temporary folder."""

import time

import pytest
from playwright.sync_api import expect
from selenium.webdriver import ActionChains, Keys

from benchmarks.page_rig import seat_route
from courtside.matchups.profile import read_profile
from courtside.site.serve import SiteServer
from tests.e2e import engines
from tests.e2e.driving import running
from tests.e2e.keeping import FIND_SNAPSHOT, started_from_snapshot
from tests.e2e.test_matchups import PLAYABLE, control


@pytest.fixture(params=[engines.firefox, engines.webkit])
def window(request, tmp_path):
    with request.param(tmp_path) as opened:
        yield opened


def test_a_game_of_match_ups_from_home_to_its_result(window, site):
    window.open(site)
    window.check_screen("home")
    window.press_button("Play Match-Ups")
    window.press("#hand-0")
    window.check_screen("pick")
    window.press_button("Lock in")
    for _ in range(100):
        if window.until(lambda: window.find(f"#result, {PLAYABLE}").get_attribute("id")) == "result":
            break
        window.press(f"#result h2, {PLAYABLE}")
        window.press("#result h2, #advance")
    window.check_screen("result")
    (contest,) = read_profile(window.evaluate("localStorage['courtside:profile']")).history
    assert (contest.result, contest.plays[0][0]) == (contest.refereed, 0)
    window.see(str(contest.game.scores[0]).replace("-", "−"), "#score-you")


def test_a_round_is_edited_and_is_there_on_a_return_offline(window, built):
    with running(SiteServer(built)) as server:
        window.open(f"{server.url}#/round")
        piece, place = map(window.find, ("#court-seat-1 rect", '#court [data-location="Deep-Left"] .pad'))
        ActionChains(window.driver).drag_and_drop(piece, place).perform()
        window.see("Eli steals 1 ball from Ana.")
        window.check_screen("round")

        window.go(seat_route(time.time()))
        for words in ("Shoot", "Deep-Mid", "Copy my order"):
            window.press_button(words)
        window.go("round")
        window.press_button("More")
        window.press_button("Paste")
        window.find("dialog textarea").send_keys(Keys.CONTROL, "v")
        window.until(
            lambda: "shoot, move to Deep-Mid" in window.find("dialog textarea").get_property("value")
        )
        window.until(
            lambda: window.evaluate(
                f"navigator.serviceWorker.controller && ({FIND_SNAPSHOT})().then(Boolean)"
            )
        )

    window.go("desk")
    # WebDriver's own reload passes the service worker by.
    window.evaluate("() => { document.documentElement.removeAttribute('data-ready'); location.reload() }")
    window.find("html[data-ready]")
    assert started_from_snapshot(window)
    window.press_button("sample")
    window.find("svg.court")
    window.check_screen("desk")
    window.go("round")
    window.see("Eli steals 1 ball from Ana.")
    window.go("matchups")
    window.press("#scouting summary")
    window.see("%", "#scouting .stat strong")  # Which the worker works out.
    window.check_screen("lobby")


def test_a_seat_in_a_room_that_chromium_owns(window, visit):
    owner = visit("room", reduced_motion="reduce")
    owner.get_by_role("textbox", name="Your name").fill("Ana")
    control(owner, "Blacktop room").click()
    expect(invite := owner.get_by_label("Invite link")).not_to_have_value("")

    window.open(invite.input_value())
    window.find("main input").send_keys("Bo")
    window.check_screen("join")
    window.press_button("Join")
    window.see("Ana starts the match")
    window.press_button("Deep-Left")
    window.check_screen("room")
    expect(owner.locator(".room-people")).to_contain_text("Bo")
    control(owner, "Start").click()

    window.see("Round 1 of 8")
    for words in ("Jump", "Deep-Mid", "Lock in"):
        window.press_button(words)
    window.see("The host has it")
    window.check_screen("seat")
    for key in ("3", "ArrowLeft"):
        owner.keyboard.press(key)
    control(owner, "Lock in").click()
    window.press_button("Back to your seat")
    window.see("Round 2 of 8")
