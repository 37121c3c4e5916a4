"""Working the host's desk in the real page."""

import json

from playwright.sync_api import expect

from courtside.blacktop.hosting.record import Record
from tests.e2e.driving import expect_clipboard

NAMES = ["Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"]


def press(scope, name, role="button"):
    """Click the one control with this name."""
    scope.get_by_role(role, name=name, exact=True).click()


def dialog(page):
    return page.locator("#dialog")


def close_dialog(page):
    press(dialog(page), "Close")


def tool(page, name):
    press(page, "Tools")
    dialog(page).get_by_text(name, exact=True).click()


def piece(page, seat):
    """Its shape, without the margin that widens its reach."""
    return page.locator(f"#court-seat-{seat} rect").first


def pad(page, location):
    return page.locator(f'#court [data-location="{location}"] .pad')


def row(page, seat):
    return page.locator(".order-list > li").nth(seat)


def box(page):
    return page.get_by_label("Orders to read")


def paste(page, text, onto=None):
    """A real paste, wherever the focus is."""
    if onto:
        page.get_by_label("Whose orders these are").select_option(label=f"From {onto}")
        box(page).focus()
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def open_saved(visit, record, route="", **options):
    """Open a match that this browser has stored, under the id `m`."""
    keep = f"localStorage['courtside:match:m'] ??= {json.dumps(record.to_text())}"
    return visit(f"desk/m/{route}", before=keep, **{"reduced_motion": "reduce", **options})


def resolve(page, number):
    """Resolve, accepting any defaults."""
    press(page, f"Resolve round {number}" if number else "Start the match")
    expect(page.locator(f".dialog-actions, #outbox{number}").first).to_be_visible()
    if dialog(page).is_visible():
        press(dialog(page), "Resolve" if number else "Start")
    expect(page.locator(f"#outbox{number}")).to_be_visible()


def onward(page, number):
    """From the result of round `number` to what follows."""
    press(page.locator(".action-bar"), "Awards" if number == 8 else f"Round {number + 1}", "link")
    expect(page.locator(".final-banner" if number == 8 else ".paste-box")).to_be_visible()


def name_players(page, names=NAMES):
    for seat, name in enumerate(names):
        page.get_by_label(f"Team {'AB'[seat // 4]}, player {seat % 4 + 1}: name").fill(name)


def copy_button(page, title):
    return page.locator(".outgoing .copy").filter(has_text=title)


def copied(page, button):
    """Click a button that copies, and give what is then on the clipboard."""
    page.evaluate("navigator.clipboard.writeText('')")
    button.click()
    return expect_clipboard(page, ":")


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def saved_matches(page):
    stored = page.evaluate("Object.entries(localStorage)")
    return [json.loads(text) for key, text in stored if key.startswith("courtside:match:")]


def saved_record(page):
    (saved,) = saved_matches(page)
    return Record.from_json(saved)
