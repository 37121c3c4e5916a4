import json

from playwright.sync_api import expect

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.profile import Profile
from courtside.matchups.profile_file import read_profile, write_profile
from courtside.matchups.rules import Game, Result
from courtside.matchups.tokens import codes, parse_lineup
from tests.e2e.driving import check_screen, drag, go, reload, touch_drag

PLAYABLE = ".hand [data-drag]"
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def saved(page):
    return read_profile(page.evaluate("localStorage['courtside:profile']"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def starting_with(profile):
    return f"localStorage['courtside:profile'] ??= {json.dumps(write_profile(profile))}"


def play_out(page, make_pick):
    while True:
        page.locator(f"#result, #forward, {PLAYABLE}").first.wait_for(timeout=120_000)
        if page.locator("#result").count():
            return
        if page.locator("#forward").count():
            page.keyboard.press("f")
        elif page.locator(PLAYABLE).count():
            played = len(saved(page).live.contest.plays)
            make_pick(page.locator(PLAYABLE).nth(played % page.locator(PLAYABLE).count()))
            page.click("#advance")


def test_a_whole_game_with_mouse_drags(visit):
    page = visit()
    page.get_by_role("link", name="Play the bot").click()
    drag(page, page.locator("#spare-DS2"), page.locator("#slot-0"))
    drag(page, page.locator("#spare-DS3"), page.locator("#slot-1"))
    expect(page.locator("#verdict")).to_contain_text("at most 3 Defense")
    check_screen(page)
    drag(page, page.locator("#spare-OA3"), page.locator("#slot-0"))
    assert codes(saved(page).slots) == "OA3,DS3,OS1,DP2,DA1"

    press(page, "Legend")
    press(page, "Play the Legend")
    expect(page.locator("#floor")).to_contain_text("House rule")
    check_screen(page)
    press(page, "Tip off")
    play_out(page, lambda card: drag(page, card, page.locator("#floor")))
    (contest,) = saved(page).history
    assert contest.result is contest.refereed
    expect(page.locator("#score-you")).to_have_text(str(contest.game.scores[0]).replace("-", "−"))
    check_screen(page)

    page.get_by_role("link", name="Coach's review").click()
    expect(page.locator("#summary .chart")).to_be_visible(timeout=90_000)
    check_screen(page)
    press(page, "Copy replay link")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    press(page, "Retry from play 1")
    press(page, "Hints")
    expect(page.locator(".hint")).to_have_count(5)
    check_screen(page)
    page.go_back()
    expect(page.locator("h1")).to_have_text("Coach's review")

    for route in ("daily", "practice", "program", "history"):
        go(page, f"matchups/{route}")
        check_screen(page)
    go(page, "matchups")
    expect(reload(page).locator("#points")).to_have_text("100" if contest.result is Result.WIN else "0")


def test_on_a_phone_a_drag_never_scrolls_and_a_win_survives_a_reload(visit):
    walkover = Game((parse_lineup("OP3,OP2,OP3,OP2,OP3"), parse_lineup("OS1,OS2,OS3,OS1,OS2")))
    page = visit(
        "matchups/game", phone=True, before=starting_with(Profile(live=Live(Contest(walkover, Level.PRO))))
    )
    page.locator("#advance").tap()
    for part in (".scoreboard", ".hand.bot", "#clock", ".hand.you", "#advance", ".cycle"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.locator("#hand-1").tap()
    expect(page.locator("#hand-1")).to_have_attribute("aria-pressed", "true")

    def finger(card):
        touch_drag(page, card, page.locator("#floor"))
        assert page.evaluate("scrollY") == 0

    play_out(page, finger)
    expect(page.locator("#result")).to_contain_text("+100 CAMPUS points")
    expect(reload(page).locator("#points")).to_have_text("100")

    press(page, "Got it")
    page.locator("#slot-0").evaluate("slot => slot.scrollIntoView({block: 'center'})")
    scrolled = page.evaluate("scrollY")
    touch_drag(page, page.locator("#spare-OP1"), page.locator("#slot-4"))
    assert (saved(page).slots[4].code, page.evaluate("scrollY")) == ("OP1", scrolled)


def test_the_clock_the_keyboard_a_hidden_tab_and_a_reload(visit):
    page = visit("matchups")
    page.get_by_role("button", name="Play the Rookie").press("Enter")
    page.get_by_role("button", name="Sound").press("Space")
    page.locator("#advance").press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Shot clock violation")

    page.locator(PLAYABLE).first.wait_for()
    slot = saved(page).live.contest.game.available(0)[-1]
    page.keyboard.press(str(slot + 1))
    page.evaluate(SET_HIDDEN, True)
    expect(page.locator("#floor")).to_contain_text("Paused")
    assert "Offense" not in page.inner_html("main")
    paused = saved(page).live
    assert paused.pick == slot
    assert 0 < paused.clock < 7000
    check_screen(page)

    assert saved(reload(page)).live == paused
    expect(page.locator("#time-left")).to_contain_text(f"{paused.clock / 1000:.1f} seconds")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.keyboard.press("p")
    assert saved(page).live.contest.plays[1] == (slot, paused.bots_pick)
    page.keyboard.press("Enter")
    reload(page)
    assert 0 < saved(page).live.clock < 7000


def test_a_profile_goes_out_as_a_file_and_into_another_tab_as_text(visit, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    page = visit("matchups")
    page.fill("#lineup-name", name)
    page.keyboard.press("Enter")
    expect(page.locator("strong", has_text=name)).to_be_visible()
    go(page, "matchups/program")
    with page.expect_download() as download:
        press(page, "Export profile")
    download.value.save_as(tmp_path / "profile.json")

    other = visit("matchups", beside=page)
    press(other, f"Delete {name}")
    page.locator("input[type=file]").set_input_files(tmp_path / "profile.json")
    expect(page.locator("dialog")).to_be_visible()
    check_screen(page)
    press(page, "Import")
    expect(other.locator("strong", has_text=name)).to_be_visible()
    assert other.locator("main img").count() == 0
