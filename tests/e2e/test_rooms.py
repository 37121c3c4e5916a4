"""Blacktop rooms in real browsers, on a real relay. Each person has a browser profile of their own."""

import re

from playwright.sync_api import expect

from tests.e2e.driving import check_screen, ready, reload
from tests.ui.rooms.party import NAMES

UNPLUGGABLE = """
    const sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(address) {
            super(address);
            sockets.push(this);
            this.addEventListener("open", () => window.unplugged && this.close());
        }
    };
    window.unplug = (out) => (window.unplugged = out) && sockets.forEach((socket) => socket.close());
"""
HOLD_PYTHON = """
    const real = fetch, held = new Promise((go) => (window.letPythonCome = go));
    window.fetch = (url, ...rest) => /stdlib-/.test(url) ? held.then(() => real(url, ...rest)) : real(url, ...rest);
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def name_field(page):
    return page.get_by_role("textbox", name="Your name")


def says(page, words):
    expect(page.locator("main")).to_contain_text(words, timeout=60_000)


def invite_of(owner):
    field = owner.get_by_label("Invite link")
    expect(field).to_have_value(re.compile("#/room/join/"))
    return field.input_value().partition("#/")[2]


def hears_the_result(page):
    expect(button(page, "Back to your seat")).to_be_visible()
    return page


def lock_in(page, number, action="Jump", *, reloaded=False):
    if number > 1 and not reloaded:
        button(page, "Back to your seat").click()
    expect(button(page, "Lock in")).to_be_visible()
    says(page, f"Round {number} of 8")
    page.keyboard.press(str(("Shoot", "Swipe", "Jump", "Assist").index(action) + 1))
    page.keyboard.press("ArrowLeft")
    button(page, "Lock in").click()


def test_two_and_six_bots_from_home_to_the_awards(visit):
    owner = visit(reduced_motion="reduce")
    owner.get_by_role("link", name="Play with friends").click()
    name_field(owner).fill("Ana")
    check_screen(owner)
    button(owner, "Blacktop room").click()
    expect(owner.get_by_role("img", name="QR code")).to_be_visible()

    guest = visit(
        invite_of(owner), phone=True, before=UNPLUGGABLE + HOLD_PYTHON, wait=False, reduced_motion="reduce"
    )
    name_field(guest).fill("Bo")
    button(guest, "Join").tap()
    assert not guest.evaluate("document.documentElement.hasAttribute('data-ready')")
    guest.evaluate("letPythonCome()")
    says(guest, "Ana starts the match")
    assert not guest.evaluate(
        "performance.getEntriesByType('resource').some((file) => /qr-/.test(file.name))"
    )
    check_screen(owner)
    button(owner, "Start").click()

    for number in range(1, 9):
        if number == 2:
            hears_the_result(guest).evaluate("unplug(true)")
        lock_in(guest, number)
        if number == 2:
            says(guest, "Not sent yet")
            guest.evaluate("unplug(false)")
        says(guest, "The host has it")
        if number == 4:
            address = owner.url
            owner.goto("about:blank")
            says(guest, "Ana is away")
            owner.goto(address)
            says(ready(owner), "Waiting for you")
            expect(guest.get_by_text("Ana is away")).to_be_hidden()
        lock_in(owner, number, reloaded=number == 4)
    for page in (owner, guest):
        button(page, "See the awards").click()
        says(page, "The awards")
    for page in (owner, guest):
        if (ballot := page.get_by_role("group", name="Your vote")).is_visible():
            ballot.get_by_role("button").first.click()
    button(guest, "Watch the replay").tap()
    says(guest, "Replay: Ana's room")
    check_screen(owner)
    button(owner, "Rematch").click()
    guest.go_back()
    says(guest, "Ana starts the match")


def test_eight_people_and_a_television_to_the_awards(visit):
    owner = visit("room", before=HOLD_PYTHON, wait=False, reduced_motion="reduce")
    name_field(owner).press_sequentially("An")
    owner.evaluate("letPythonCome()")
    ready(owner).keyboard.type("a")
    expect(name_field(owner)).to_have_value("Ana")
    owner.keyboard.press("Enter")
    invite, phone = invite_of(owner), {"phone": True, "before": UNPLUGGABLE, "reduced_motion": "reduce"}
    pages = [owner, *(visit(invite, wait=False, **phone) for _ in NAMES[1:])]
    television = visit(invite, wait=False)
    for page, name in zip(pages[1:], NAMES[1:], strict=True):
        name_field(ready(page)).fill(name)
        button(page, "Join").tap()
        expect(button(owner, f"Remove {name}")).to_be_visible()
    says(ready(television), "This room is full")
    television.get_by_role("link", name="Watch").click()
    expect(television.get_by_role("img", name="QR code")).to_be_visible()
    button(owner, "None").click()
    button(owner, "Paint").click()
    button(owner, "Start").click()

    # Ana alone scores, so her team votes among the other four.
    for number in range(1, 9):
        for page in pages:
            if (number, page) == (3, pages[2]):
                hears_the_result(page).evaluate("unplug(true)")
            if (number, page) == (5, pages[5]):
                lock_in(reload(hears_the_result(page)), number, "Assist", reloaded=True)
            else:
                lock_in(page, number, "Shoot" if (number, page) == (1, owner) else "Assist")
        if number == 3:
            says(television, "Waiting for Cy")
            pages[2].evaluate("unplug(false)")
    for page in pages:
        button(page, "See the awards").click()
    for page, name in zip(pages[::2], ("Bo", "Bo", "Di", "Di"), strict=True):
        button(page, name).click()
    says(television, "A lot was drawn between Bo and Di")
    verdict = television.locator(".board-line").last.text_content()
    for page in pages:
        says(page, verdict)
