"""A whole game of Chaos Blacktop, refereed on the court."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from courtside.blacktop.hosting.sample import sample_match
from courtside.blacktop.rules import explain
from tests.e2e.desk import (
    close_dialog,
    dialog,
    name_players,
    onward,
    pad,
    piece,
    press,
    resolve,
    row,
    saved_record,
    tool,
)
from tests.e2e.driving import centre, check_screen, drag, go, reload, touch_drag


def test_a_whole_game_with_pointer_drags(visit):
    sample = sample_match(0).match
    sheet = sample.sheet
    rounds = (*sheet.orders, sample.read().orders)
    expected = replace(sheet, orders=tuple(map(tuple, rounds)))
    page = visit("desk", reduced_motion="reduce")
    check_screen(page)

    press(page, "New match", "link")
    name_players(page)
    page.get_by_label("Team A's name").fill("Comets")
    page.get_by_label("Team B's name").fill("Wolves")
    check_screen(page)
    press(page, "Create the match")
    expect(row(page, 0)).to_contain_text("No pick")
    check_screen(page)
    for seat, player in enumerate(sheet.start.players):
        drag(page, piece(page, seat), pad(page, player.location))
        expect(row(page, seat).locator(".part")).to_have_text(player.location)
    resolve(page, 0)
    check_screen(page)

    for number, orders in enumerate(rounds, 1):
        onward(page, number - 1)
        for seat, order in enumerate(orders):
            if order.move:
                drag(page, piece(page, seat), pad(page, order.move))
            else:
                page.mouse.click(*centre(piece(page, seat)))
            press(page.locator("#editor"), order.action.title())
            if order.buy:
                page.get_by_role("button", name="buys: one more").click()
            if (number, seat) == (2, 4):
                check_screen(page)
                reload(page)
        if number == 8:
            expect(row(page, 5)).to_contain_text("No move given, so the move is clockwise to Mid-Left. why?")
            press(page, "Resolve round 8")
            expect(dialog(page)).to_contain_text("Fay: No move given")
            check_screen(page)
            press(dialog(page), "Go back")
        resolve(page, number)
        played = expected.rounds[number]
        expect(page.locator("#story h3").first).to_be_in_viewport()
        for lines in explain.by_location(played, sheet.roster).values():
            for line in lines:
                expect(page.locator("#story")).to_contain_text(line.text)
    check_screen(page)

    onward(page, 8)
    assert saved_record(page).match.sheet.state == expected.state
    awards = page.locator(".awards")
    expect(awards).to_contain_text("Comets won by 3 points.")
    expect(awards).to_contain_text(
        "Di (14 points) earns 2 Tokens of Life: the highest unique total on the winning"
    )
    expect(awards).to_contain_text("Di and Eli must vote between Gus and Hal.")
    expect(awards).to_contain_text("Di earns 2 garnets for 14 points.")
    check_screen(page)


def test_the_sample_by_touch_and_by_keyboard_and_the_ways_to_the_round_board(visit):
    page = visit("desk", phone=True)
    page.get_by_role("button", name="Load a sample game").tap()
    expect(page.locator("#questions")).to_contain_text("jump, mid")
    check_screen(page)
    page.locator("#questions").get_by_role("button", name="Mid-Left").tap()
    touch_drag(page, piece(page, 1), pad(page, "Paint"))
    expect(row(page, 1)).to_contain_text("Paint")
    row(page, 2).get_by_role("button").press("Enter")
    expect(page.locator("#editor")).to_be_focused()
    page.keyboard.press("4")
    expect(row(page, 2).locator(".part").first).to_have_text("Assist")
    for _ in range(2):
        page.keyboard.press("Control+z")
    expect(row(page, 1)).to_contain_text("Deep-Right")

    press(page, "Resolve round 8")
    expect(page.locator("#story h3").first).to_be_in_viewport()
    expect(page.locator("#announcer")).to_contain_text("Final: Comets 35, Wolves 32.")
    press(page, "Tools")
    check_screen(page)
    close_dialog(page)
    for name in ("Share and export", "Adjust by hand"):
        tool(page, name)
        check_screen(page)
        close_dialog(page)

    press(page, "Try a what-if")
    after = page.get_by_role("table", name="After the round").locator("tbody tr")
    points = saved_record(page).match.sheet.state.players[3].points
    expect(after.nth(3).locator("> *").nth(3)).to_have_text(re.compile(rf"^{points}(?!\d)"))
    go(page, "desk/position")
    expect(after).to_have_count(8)

    go(page, "desk")
    check_screen(page)
    press(page, "Delete Sample game")
    expect(page.get_by_role("heading", name="How a round goes")).to_be_visible()
    press(page.locator("#toast"), "Undo")
    expect(page.get_by_role("link", name="Sample game")).to_be_visible()
