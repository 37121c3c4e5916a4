"""The Sandbox in a real browser: the round board, the odds, playbooks and a replay."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from courtside import jobs
from courtside.base import links
from courtside.blacktop.playbook import read_playbook
from courtside.blacktop.rules.state import Roster
from courtside.blacktop.simulate import (
    BOTS_PICK,
    NEW_MATCH,
    Simulation,
    sample_game,
    table_csv,
    write_simulation,
)
from courtside.ui.blacktop.sandbox.replay import replay_route
from tests.e2e.driving import (
    LOAD_TIMEOUT,
    centre,
    check_screen,
    drag,
    expect_clipboard,
    go,
    press_twice,
    reload,
    touch_drag,
)
from tests.paths import CASES
from tests.ui.round.rounds import expected_rows, random_script, round_route

HOSTILE = '<img src=x onerror="a()">{{7}}'


def named(scope, name, role="button"):
    return scope.get_by_role(role, name=name, exact=True)


def downloaded(page, name):
    with page.expect_download() as download:
        named(page, name).click()
    return download.value.path().read_bytes()


def table(page):
    return page.get_by_role("table", name="After the round")


def cells(page, seat):
    return table(page).locator("tbody tr").nth(seat).locator("th, td")


def piece(page, seat):
    return page.locator(f"#court-seat-{seat} rect").first


def pad(page, location):
    return page.locator(f'#court [data-location="{location}"] .pad')


def tool(page, name):
    return page.get_by_role("group", name="Tools").get_by_role("button", name=name)


def test_the_table_agrees_with_the_referee_on_random_rounds(visit):
    page = visit("round")
    expect(table(page).locator("thead th")).to_have_text(["Player", "Location", "Balls", "Points", "Garnets"])
    for seed in range(25):
        script = random_script(seed)
        go(page, round_route(script))
        expected = [cell for row in expected_rows(script) for cell in row]
        expect(table(page).locator("tbody th, tbody td")).to_have_text(expected)
    for whole in (page.locator("#court"), table(page)):
        expect(whole).to_be_in_viewport(ratio=1)
    check_screen(page)


def test_a_round_by_mouse_and_keyboard(visit):
    page = visit("round")
    drag(page, piece(page, 1), pad(page, "Deep-Left"))
    expect(page.get_by_text("Eli steals 1 ball from Ana.")).to_be_visible()

    page.get_by_role("button", name="Eli", exact=True).press("Enter")
    page.keyboard.press("1")
    page.keyboard.press("ArrowLeft")
    expect(cells(page, 4)).to_have_text(["Eli", "Deep-Left", "0", "3", "3"])
    page.get_by_role("button", name="Mid-Left, 2 points").press("Enter")
    expect(page.get_by_text("Gus steals 1 ball from Di.")).to_be_visible()
    expect(cells(page, 4)).to_have_text(["Eli", "Paint", "0", "2", "3"])

    balls = page.get_by_label("Ana's balls")
    balls.clear()
    balls.press_sequentially("1000")
    page.get_by_label("Next round").click()
    expect(balls).to_be_focused()
    expect(cells(page, 0).nth(2)).to_contain_text("Use 0 to 999.")
    balls.fill("4")
    tool(page, "More").click()
    press_twice(page, tool(page, "Deal"))
    expect(page.get_by_text("Your last board is saved").first).to_be_visible()
    tool(reload(page), "Undo").click()
    expect(balls).to_have_value("4")
    expect(cells(reload(page), 0)).to_have_text(["Ana", "Deep-Left", "3", "3", "3"])

    tool(page, "Watch").click()
    expect(page.locator("#playing")).to_be_visible()
    expect(page.locator("#court")).to_be_visible()
    tool(page, "More").click()
    with page.expect_download() as download:
        tool(page, "PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    tool(page, "Odds").click()
    expect(page.locator("#odds")).to_contain_text("400 games", timeout=120_000)
    check_screen(page)
    tool(page, "Link").click()
    linked = visit(expect_clipboard(page, "#/round/").partition("#/")[2])
    expect(cells(linked, 0)).to_have_text(["Ana", "Deep-Left", "3", "3", "3"])


def test_on_a_phone_a_change_and_its_effect_are_in_view_together(visit):
    def tap(target):
        """Where it is: Playwright's own tap would scroll to it."""
        page.wait_for_function("() => !document.getAnimations().length")
        page.touchscreen.tap(*centre(target))

    page = visit("round", phone=True)
    touch_drag(page, piece(page, 1), pad(page, "Deep-Left"))
    expect(page.locator("#court-seat-0")).to_contain_text("STOLEN")
    tap(piece(page, 0))
    tap(page.get_by_role("button", name="Jump"))
    expect(page.locator("#court-seat-0")).to_contain_text("+1")
    tap(pad(page, "Deep-Right"))
    tap(page.get_by_role("button", name="Ana moves to Mid-Right"))
    expect(cells(page, 0)).to_have_text(["Ana", "Mid-Right", "1", "0", "3"])
    assert page.evaluate("scrollY") == 0
    expect(page.locator("#stage")).to_be_in_viewport(ratio=1)


def test_typing_keeps_the_focus_and_each_tab_keeps_its_own_board(visit):
    first = visit("round")
    first.get_by_label("Ana's points").press_sequentially("12")
    typed = first.get_by_label("Ana's points").input_value()
    assert len(typed) == 3
    second = visit("round", beside=first)
    expect(second.get_by_label("Ana's points")).to_have_value(typed)
    second.get_by_label("Ana's points").fill("5")
    expect(first).not_to_have_url(second.url)
    expect(reload(first).get_by_label("Ana's points")).to_have_value(typed)
    expect(second.get_by_label("Ana's points")).to_have_value("5")

    first.get_by_label("Go to round").select_option("8")
    first.get_by_role("link", name="why?").first.click()
    expect(first.locator(".sought")).to_be_visible()
    first.go_back()
    expect(first.get_by_label("Go to round")).to_have_value("8")

    go(first, replay_route(sample_game(Simulation(starts=BOTS_PICK), 0)) + "/6")
    check_screen(first)
    named(first, "Play on").click()
    expect(first.locator("#playing")).to_be_visible()
    assert "The awards" not in first.locator("#main").text_content()
    expect(named(first, "The awards", "heading")).to_be_visible()


def test_a_playbook_is_drawn_tried_once_and_missed_when_another_tab_deletes_it(visit, faults):
    page = visit("lab/playbooks")
    check_screen(page)
    press_twice(page, named(page, "New playbook"))
    drag(page, piece(page, 0), pad(page, "Deep-Left"))
    named(page, "Next round").click()
    named(page, "Shoot").click()
    drag(page, piece(page, 0), pad(page, "Deep-Mid"))
    named(page.get_by_role("group", name="With no ball, instead"), "Jump").click()
    named(page, "Fill gaps").click()
    drawn = json.loads(downloaded(page, "Export Playbook 1"))
    first = {"action": "shoot", "otherwise": "jump", "move": "Deep-Mid", "buy": 0}
    assert (drawn["seats"][0]["start"], drawn["seats"][0]["rounds"][0] | {"buy": 0}) == ("Deep-Left", first)
    assert all(call.action and call.move for route in read_playbook(drawn).seats for call in route.rounds)

    named(page, "Playbooks", "link").click()
    page.locator("#main input[type=file]").set_input_files(CASES / "shuttle.json")
    page.get_by_label("Title").fill(HOSTILE)
    with page.expect_worker() as started:
        named(page, "Try it").click()
    expect(page.locator(".trial .figure").first).to_be_visible(timeout=LOAD_TIMEOUT)
    started.value.evaluate("setTimeout(() => { throw new Error('a planted crash') })")
    expect(page.locator("#main")).to_contain_text("worker stopped")
    named(page, "Run again").click()
    expect(named(page, "Export CSV")).to_be_visible(timeout=2 * LOAD_TIMEOUT)
    expect(page.locator(".trial .figure strong").first).to_have_text(re.compile(r"9[7-9]\.\d%|100%"))
    check_screen(page)

    other = visit("lab/playbooks", beside=page)
    expect(other.locator(".saved > li")).to_have_count(2)
    named(other, f"Delete {HOSTILE}").click()
    expect(page.locator("#main")).to_contain_text("This playbook was deleted")
    assert all("planted" in fault for fault in faults)
    faults.clear()


def test_odds_stay_in_view_survive_a_double_cancel_and_back_and_tally_as_in_cpython(visit):
    page = visit("lab/simulate")
    page.get_by_role("combobox", name="Games").select_option("100000")
    page.get_by_label("Compare with").select_option("unique_among")
    expect(reload(page).get_by_role("combobox", name="Games")).to_have_value("100000")
    changes = page.get_by_role("group", name="What the rules change")
    expect(changes).to_contain_text("The Tokens change", timeout=LOAD_TIMEOUT)
    for part in (changes, named(page, "Cancel")):
        expect(part).to_be_in_viewport(ratio=1)
    press_twice(page, named(page, "Cancel"))
    expect(page.locator("#odds")).to_contain_text(re.compile("Stopped at [1-9]"))
    named(page, "Court").click()
    check_screen(page)
    named(page, "Replays").click()
    named(page, "Among contenders").click()
    page.get_by_label("Game number").fill("2")
    page.keyboard.press("Enter")
    expect(page.locator(".replay-head")).to_contain_text("among contenders")
    page.go_back()
    expect(changes).to_be_visible()

    names = tuple(f"{HOSTILE}{seat}" if seat % 2 else "W" * 30 + str(seat) for seat in range(8))
    sheet = replace(NEW_MATCH, roster=Roster(names, (HOSTILE, "W" * 32)))
    for bots, games in ((("random", "random"), 1000), (("strong", "snipers"), 40)):
        request = write_simulation(Simulation(sheet, bots, games, seed=11, starts=BOTS_PICK))
        go(page, f"lab/results/{links.pack(request)}")
        *_, summary = jobs.start("blacktop.simulate", request)
        expect(page.locator(".chances")).to_contain_text(f"{games:,} games", timeout=LOAD_TIMEOUT)
        assert downloaded(page, "Export CSV").decode("utf-8-sig") == table_csv(summary)
    check_screen(page)
