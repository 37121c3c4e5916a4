from playwright.sync_api import expect

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.rules import KINDS, codes
from courtside.matchups.season import TEAMS
from tests.e2e.driving import PHONE, centre, check_screen, go, press_twice, reload, touch_drag
from tests.e2e.test_matchups import PLAYABLE, control, saved, starting_with
from tests.ui.matchups_tabs import IN_ORDER, SLOW_GRIND, WALKOVER

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
LOCK_IN_AT_THE_BUZZER = """() => new Promise(done => {
    const arena = document.querySelector(".arena");
    new MutationObserver(() => arena.dataset.phase === "reveal" && setTimeout(() => {
        document.getElementById("advance").click();
        done(arena.dataset.phase);
    })).observe(arena, {attributeFilter: ["data-phase"]});
})"""

# Sounds go to a recording in place of the speakers.
RECORD = """window.AudioContext = function () {
    window.recording = new OfflineAudioContext(1, 5 * 22050, 22050);
    recording.resume = () => {};
    return recording;
}"""
PEAK = "async () => (await recording.startRendering()).getChannelData(0).reduce((a, b) => Math.max(a, b))"


def finger(page):
    session = page.context.new_cdp_session(page)

    def touch(kind, over=None):
        points = [dict(zip("xy", centre(page.locator(over)), strict=True))] if over else []
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    return touch


def test_on_a_phone_a_game_fits_either_way_up_and_no_double_press_skips_anything(visit):
    practice = Live(Contest(SLOW_GRIND, Level.PRO, plays=IN_ORDER), bots_pick=4)
    page = visit(
        "matchups/play",
        phone=True,
        before=starting_with(live=Live(Contest(WALKOVER, Level.PRO)), tips=0, practice=practice),
    )

    def fits(*parts):
        for size in ({"width": 640, "height": 360}, PHONE):
            page.set_viewport_size(size)
            for part in (".scoreboard", "#advance", *parts):
                expect(page.locator(part)).to_be_in_viewport(ratio=1)

    fits(".hand.them", "#floor", "#shot-clock", "#caption", ".hand.you", ".cycle")
    touch_drag(page, page.locator("#hand-0"), page.locator("#floor"))
    expect(page.locator(".vs:visible")).to_have_text(["+3 you"] * 5)
    assert page.evaluate("scrollY") == 0
    for played, slot in enumerate((2, 4), 1):
        press_twice(page, page.locator("#advance"), touch=True)
        assert len(saved(page).live.contest.plays) == played
        page.locator(f"#hand-{slot}").tap()
        expect(page.locator(f"#hand-{slot}")).to_have_attribute("aria-pressed", "true")
    press_twice(page, page.locator("#advance"), touch=True)
    expect(page.locator("#result")).to_contain_text("You win: you reached 9")
    fits("#result", ".what-next")
    assert (saved(page).points, saved(page).live) == (100, None)

    go(page, "matchups/practice-game")
    page.keyboard.press("p")
    fits("#lap")
    check_screen(page)
    press_twice(page, control(page, "Skip"), touch=True)
    expect(page.locator("#result")).to_contain_text("your defense drove the bot to −11")
    assert page.locator("#score-them").evaluate("score => score.getClientRects().length") == 1


def test_the_clock_the_buzzer_the_keyboard_a_hidden_tab_and_a_reload(visit):
    page = visit("matchups", before=starting_with(live=Live(Contest(WALKOVER, Level.PRO))))
    page.locator("#play").press("Enter")
    control(page, "Sound?").press("Space")
    assert page.evaluate(LOCK_IN_AT_THE_BUZZER) == "reveal"
    expect(page.locator("#announcer")).to_contain_text("Shot clock violation")

    page.locator(PLAYABLE).first.wait_for()
    page.evaluate(SET_HIDDEN, True)
    expect(page.locator("#floor")).to_contain_text("Paused")
    assert "Offense" not in page.inner_html("main")
    paused = saved(page).live
    assert 0 < paused.clock < 7000
    check_screen(page)

    assert saved(reload(page)).live == paused
    expect(page.locator("#time-left")).to_contain_text(f"{paused.clock / 1000:.1f} seconds")
    slot = paused.contest.game.available(0)[-1]
    for key in ("p", str(slot + 1), "Enter", "p"):
        page.keyboard.press(key)
    expect(page.locator("#floor")).to_contain_text("Paused")
    assert saved(page).live.contest.plays == (*paused.contest.plays, (slot, paused.bots_pick))


def test_a_card_held_or_dragged_over_the_buzzer_is_not_the_next_pick(visit):
    page = visit("matchups/game", phone=True, before=starting_with(live=Live(Contest(WALKOVER, Level.PRO))))
    touch = finger(page)
    control(page, "Resume").tap()
    for play, dragged in enumerate((True, False)):
        page.locator(PLAYABLE).first.wait_for()
        page.keyboard.press(str(2 * play + 1))
        if dragged:
            touch("Start", "#hand-4")
            touch("Move", "#floor")
        else:
            page.mouse.move(*centre(page.locator("#hand-4")))
            page.mouse.down()
        page.locator(f"#reveal-{play}").wait_for()
        page.wait_for_timeout(600)
        touch("End") if dragged else page.mouse.up()
        assert (len(saved(page).live.contest.plays), saved(page).live.pick) == (play + 1, None)


def test_on_a_phone_any_spare_card_drags_into_the_lineup_and_nothing_scrolls(visit):
    page = visit("matchups", phone=True, before=starting_with(program=dict.fromkeys(KINDS, 5)))
    touch = finger(page)
    for code, slot in (("DS3", 4), ("OP1", 0)):
        touch("Start", f"#spare-{code}")
        touch("Move", f"#slot-{slot}")
        touch("End")
    assert (codes(saved(page).slots), page.evaluate("scrollY")) == ("OP1,OA2,OS1,DP2,DS3", 0)
    badge = page.locator("#spare-OA3 .copies").bounding_box()
    for words in page.locator("#spare-OA3 text").all():
        box = words.bounding_box()
        assert box["y"] + box["height"] <= badge["y"] + 1 or box["y"] >= badge["y"] + badge["height"] - 1


def test_no_word_of_a_teams_name_is_cut_beside_the_widest_score(visit):
    game = Contest(SLOW_GRIND, Level.PRO, team=0)
    page = visit("matchups/game", phone=True, before=starting_with(live=Live(game)))
    page.evaluate("document.fonts.ready")
    page.locator("#score-them").evaluate("score => score.textContent = '−13'")
    lines = "(bdi, word) => { bdi.innerHTML = `<span>${word}</span>`; return bdi.firstChild.getClientRects().length }"
    for word in " ".join(team.name for team in TEAMS).split():
        assert page.locator(".scoreboard bdi").evaluate(lines, word) == 1, word


def test_sound_is_made_only_once_it_is_taken_up_and_does_not_clip(visit):
    won = Live(Contest(WALKOVER, Level.PRO, plays=((0, 0), (2, 2))), bots_pick=4)
    page = visit("matchups/practice-game", before=f"{starting_with(practice=won)}; {RECORD}")
    page.click("#hand-4")
    assert not page.evaluate("'recording' in window")
    control(page, "Sound?").click()
    page.click("#hand-4")
    page.click("#advance")
    expect(page.locator("#result")).to_contain_text("You win")
    assert 0.2 < page.evaluate(PEAK) < 1
