"""The round board in a real browser."""

from playwright.sync_api import expect

from courtside.ui.blacktop.parts.round_link import round_route
from tests.e2e.driving import (
    centre,
    check_screen,
    drag,
    expect_clipboard,
    go,
    press_twice,
    reload,
    touch_drag,
)
from tests.ui.round.rounds import expected_rows, random_script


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
    press_twice(page, tool(page, "Deal"))
    tool(page, "Undo").click()
    expect(balls).to_have_value("4")
    expect(cells(reload(page), 0)).to_have_text(["Ana", "Deep-Left", "3", "3", "3"])

    tool(page, "Watch").click()
    expect(page.locator("#playing")).to_be_visible()
    expect(page.locator("#court")).to_be_visible()
    with page.expect_download() as download:
        tool(page, "PNG").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.get_by_label("Which round this is").select_option("7")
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
