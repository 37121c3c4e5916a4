"""The home page, the Blacktop page and the rules in the real page."""

import re

from playwright.sync_api import expect

from tests.e2e.desk import press
from tests.e2e.driving import check_screen, go, reload


def expect_at_the_top(page, id):
    page.wait_for_function(
        "id => Math.abs(document.getElementById(id).getBoundingClientRect().top) < 30", arg=id
    )


def test_each_game_is_one_press_from_home_and_a_link_lands_on_its_rule(visit):
    page = visit(phone=True)
    for name in ("Play Match-Ups", "Simulate a round"):
        expect(page.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    check_screen(page)
    press(page, "Blacktop", role="link")
    for name in ("Play", "Host", "Sandbox"):
        expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport(ratio=1)
    check_screen(page)
    press(page, "Sandbox", role="link")
    expect(page).to_have_url(re.compile("#/round$"))

    for size in ({"width": 360, "height": 640}, {"width": 1280, "height": 800}):
        page.set_viewport_size(size)
        go(page, "rules")
        for _ in range(2):
            press(page, "Chaos Blacktop", role="link")
            expect_at_the_top(page, "rules-blacktop")
        go(page, "rules/B7")
        expect_at_the_top(page, "rules-B7")
    expect_at_the_top(reload(page), "rules-B7")
    expect(page.locator(".sought")).to_be_focused()
    check_screen(page)
