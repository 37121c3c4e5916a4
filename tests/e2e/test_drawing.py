"""Patches in a real page: what they leave alone, and that the page ends up as a fresh drawing would be."""

from playwright.sync_api import expect

from tests.e2e.desk import piece, press
from tests.e2e.driving import reload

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
