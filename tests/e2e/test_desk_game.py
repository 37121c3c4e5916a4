"""A whole game of Chaos Blacktop, refereed on the court."""

from playwright.sync_api import expect

from courtside.blacktop import explain
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import sample_match
from courtside.blacktop.orders import Order
from courtside.blacktop.script import Script, run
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
    saved_matches,
    tool,
)
from tests.e2e.driving import centre, check_screen, drag, go, reload, touch_drag


def test_a_whole_game_with_pointer_drags(visit):
    sample = sample_match(0).match
    sheet = sample.sheet
    rounds = (*sheet.orders, sample.read().orders)
    expected = run(Script(sheet.roster, sheet.rules, sheet.start, rounds))
    page = visit("desk", reduced_motion="reduce")
    check_screen(page)

    press(page, "New match", "link")
    name_players(page)
    page.get_by_label("Team A's name").fill("Comets")
    page.get_by_label("Team B's name").fill("Wolves")
    check_screen(page)
    press(page, "Create the match")
    expect(row(page, 0)).to_contain_text("Deep-Mid by default")
    check_screen(page)
    press(page, "Got it")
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
            expect(row(page, 5)).to_contain_text("No move given, so the move is clockwise to Mid-Left (B5).")
            press(page, "Resolve round 8")
            expect(dialog(page)).to_contain_text("Fay: No move given")
            check_screen(page)
            press(dialog(page), "Go back")
        resolve(page, number)
        played = expected.rounds[number - 1]
        for lines in explain.by_location(played, sheet.roster).values():
            expect(page.locator(".story")).to_contain_text("".join(rule + text for rule, text in lines))
    check_screen(page)

    onward(page, 8)
    (saved,) = saved_matches(page)
    assert Record.from_json(saved).match.sheet.state == expected.state
    awards = page.locator(".awards")
    expect(awards).to_contain_text("Comets won by 3 points.")
    expect(awards).to_contain_text(
        "Di (14 points) earns 2 Tokens of Life: the highest unique total on the winning"
    )
    expect(awards).to_contain_text("Di and Eli must vote between Gus and Hal.")
    expect(awards).to_contain_text("Di earns 2 garnets for 14 points.")
    check_screen(page)


def test_the_sample_and_a_position_by_touch_and_by_keyboard(visit):
    page = visit("desk", phone=True)
    page.get_by_role("button", name="Load a sample game").tap()
    expect(page.locator("#questions")).to_contain_text("Fay: jump, mid")
    check_screen(page)
    page.locator("#questions").get_by_role("button", name="Mid-Left").tap()
    press(page, "Resolve round 8")
    expect(
        page.locator("#court .flying").first
    ).to_be_attached()  # The round plays out, then the players move.
    expect(page.get_by_role("button", name="Moves")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#announcer")).to_contain_text("Final: Comets 35, Wolves 32.")
    press(page, "Tools")
    check_screen(page)
    close_dialog(page)
    for name in ("Share and export", "House rules", "Adjust by hand"):
        tool(page, name)
        check_screen(page)
        close_dialog(page)
    tool(page, "Teams and players")
    expect(page.get_by_label("Team A, player 1: name")).to_have_value("Ana")
    check_screen(page)

    go(page, "desk/position")
    touch_drag(page, piece(page, 1), pad(page, "Deep-Right"))
    expect(page.get_by_label("Bo's location")).to_have_value("Deep-Right")
    page.get_by_label("Bo's points").fill("7")
    page.get_by_role("button", name="Rounds played: one more").tap()
    check_screen(page)
    press(page, "Give orders")

    row(page, 1).get_by_role("button").press("Enter")
    expect(page.locator("#editor")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Past the two arrows, to Shoot.
        page.keyboard.press(key)
    page.get_by_role("button", name="Paint, 2 points").press("Enter")
    expect(row(page, 1)).to_contain_text(
        "Paint is not next to Deep-Right, so the move is clockwise to Deep-Mid"
    )
    page.get_by_role("button", name="Mid-Right, 2 points").press("Space")
    press(page, "Fill missing orders with bots")
    expect(page.locator(".action-bar")).to_contain_text("8 of 8 complete")
    resolve(page, 2)
    positions = [Record.from_json(saved).match.sheet for saved in saved_matches(page)]
    (sheet,) = (sheet for sheet in positions if sheet.start.played == 1)
    assert sheet.start.players[1].points == 7
    assert sheet.orders[0][1] == Order("shoot", "Mid-Right")

    go(page, "desk")
    expect(page.locator(".match-card")).to_have_count(2)
    check_screen(page)
    press(page, "Delete Sample game")
    check_screen(page)
    press(dialog(page), "Delete")
    expect(page.locator(".match-card")).to_have_count(1)
