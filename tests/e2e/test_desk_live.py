"""A short match beside Discord: the clock, pastes from anywhere, and bots in the empty seats."""

import re

from playwright.sync_api import expect

from tests.e2e.desk import box, copied, copy_button, name_players, paste, press, row, saved_record
from tests.e2e.driving import check_screen

HALF_SCREEN = {"width": 640, "height": 720}


def test_three_people_and_five_bots_play_against_the_clock_on_half_a_screen(visit):
    page = visit("desk/new", viewport=HALF_SCREEN, reduced_motion="reduce")
    page.clock.install()
    name_players(page, ["Ana", "Bo", "", "", "Eli"])
    for seat in (2, 3, 5, 6, 7):
        page.get_by_label(f"Team {'AB'[seat // 4]}, player {seat % 4 + 1}: bot").check()
    page.get_by_label("Round length", exact=True).fill("1 min")
    press(page, "Create the match")
    expect(page.locator("main").get_by_text("A round lasts from 2 minutes to 48 hours.")).to_be_in_viewport()
    press(page, "2 min")
    press(page, "Create the match")
    assert "Bot 3" in copied(page, copy_button(page, "Opening announcement"))
    paste(page, "Ana: Paint\nBo: Paint\nEli: Paint")
    press(page, "Start the match")

    clock, missing = page.get_by_role("timer"), page.locator(".still-missing")
    expect(clock).to_have_text(re.compile(r"1:[0-5]\d"))
    paste(page, "Ana: shoot, mid left")  # On the last round's result.
    expect(missing).to_contain_text("Still missing: Bo and Eli.")
    for each in (box(page), missing, clock):
        expect(each).to_be_in_viewport(ratio=1)
    assert (
        box(page).bounding_box()["y"] + box(page).bounding_box()["height"]
        < page.locator(".action-bar").bounding_box()["y"]
    )
    expect(row(page, 7)).to_contain_text("Bot")
    box(page).click()
    paste(page, "Bo: assist, mid right")
    expect(missing).to_contain_text("Still missing: Eli.")
    expect(box(page)).to_have_value("")
    check_screen(page)

    page.clock.fast_forward(121_000)
    expect(clock).to_have_text("Time is up")
    press(page, "Resolve round 1")
    expect(page.locator("#story")).to_contain_text("Ana scores 2")
    expect(page.locator("#story h3").first).to_be_in_viewport()
    expect(clock).to_have_text(re.compile(r"1:[0-5]\d"))
    expect(page.locator("#outbox1 .outgoing")).to_have_count(4)
    played = saved_record(page).match.sheet.rounds[1]
    assert [seat for seat, order in enumerate(played.orders) if order.defaults] == [4]
