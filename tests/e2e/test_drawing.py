"""Patches in a real page: what they leave alone, and that the page ends up as a fresh drawing would be."""

from playwright.sync_api import expect

from tests.e2e.desk import open_saved, piece, press, row
from tests.e2e.driving import reload
from tests.live.match import tipped_off

# Handlers are named by objects that a reload makes anew, and a patched element has its attributes in another order.
SHAPE = """() => [...document.querySelectorAll("main *")].map((element) => [
    element.localName,
    element.namespaceURI,
    [...element.childNodes].map((node) => node.data ?? "*").join(""),
    element.getAttributeNames().filter((name) => !/^(data-on-|id$)/.test(name)).sort()
        .map((name) => `${name}=${element.getAttribute(name)}`),
])"""


def test_a_tap_touches_little_and_the_page_is_then_as_a_reload_draws_it(visit):
    page = visit("round", reduced_motion="reduce")
    page.evaluate("window.before = new Set(document.querySelectorAll('main *'))")
    page.locator(".order-editor").get_by_role("button", name="Jump").click()
    expect(page.locator(".order-editor [aria-pressed=true]").first).to_contain_text("Jump")
    assert page.evaluate("[...before].filter((element) => element.isConnected).length / before.size") > 0.85

    name = page.get_by_label("Name of player 2")
    name.fill("")
    name.press_sequentially('<"A&B">')
    expect(name).to_be_focused()
    expect(name).to_have_value('<"A&B">')
    press(page, "Bots")
    page.get_by_label("Next round").click()
    press(page, "Bots")
    patched = page.evaluate(SHAPE)
    assert reload(page).evaluate(SHAPE) == patched


def test_a_page_that_an_extension_has_changed_is_still_drawn_rightly(visit):
    page = visit("round", reduced_motion="reduce")
    chosen = page.locator(".after .selected")
    page.evaluate("document.querySelector('.after tbody').prepend(document.createElement('ins'))")
    piece(page, 2).click()
    expect(chosen.get_by_label("Name of player 3")).to_be_visible()

    page.evaluate(
        "const row = document.querySelector('.after .selected'); row.replaceWith(row.cloneNode(true))"
    )
    piece(page, 5).click()
    expect(chosen).to_have_count(1)
    expect(chosen.get_by_label("Name of player 6")).to_be_visible()


# The window hears of a click after the app has answered it, and before the frame.
WATCH_PARTS = """addEventListener("click", () => {
    const parts = [...document.querySelectorAll("[data-part]")];
    window.first = Object.fromEntries(parts.map((part) => [part.id, part.innerHTML]));
    window.seen = partsInSight().split(" ").filter(Boolean);
})"""


def test_a_phone_draws_what_is_out_of_sight_after_the_frame_and_what_is_in_sight_before(visit):
    page = visit("round", phone=True, before=WATCH_PARTS, reduced_motion="reduce")
    story, table = page.locator("#happenings"), page.locator("#after-table")
    told = story.inner_html()
    page.get_by_label("Next round").tap()
    assert page.evaluate("[seen, first.happenings]") == [[], told]
    page.wait_for_function("told => document.getElementById('happenings').innerHTML !== told", arg=told)

    page.locator(".board-tools").evaluate("tools => tools.scrollIntoView()")
    counted = table.inner_html()
    press(page, "Bots")
    assert "after-table" in page.evaluate("seen")
    assert counted != page.evaluate("first['after-table']") == table.inner_html()


def test_a_part_that_a_tap_brings_into_sight_is_drawn_before_the_frame(visit):
    page = open_saved(visit, tipped_off(), phone=True)
    page.evaluate(WATCH_PARTS)
    page.locator(".desk-head").scroll_into_view_if_needed()
    row(page, 1).get_by_role("button").first.tap()
    expect(page.get_by_role("region", name="Bo's order")).to_be_focused()
    assert "Bo's order" in page.evaluate("first['desk-court']")
