"""The host's posts, a player who leaves, and the next match."""

import pytest
from playwright.sync_api import expect

from tests.blacktop.hosting.matches import finished
from tests.e2e.desk import copied, dialog, downloaded, open_saved, press, resolve, saved_record, tool
from tests.e2e.driving import check_screen, expect_clipboard, press_twice


@pytest.mark.parametrize("phone", [False, True])
def test_a_player_quits_and_the_match_ends_with_a_recap_and_a_next_match(visit, phone):
    page = open_saved(visit, finished().undo(), "8", phone=phone)
    tool(page, "Player leaves")
    dialog(page).get_by_label("Who leaves").select_option(label="Fay")
    press(dialog(page), "A bot")
    check_screen(page)
    press_twice(page, dialog(page).get_by_role("button", name="Record it"), touch=phone)
    press(page, "Copy: Fay leaves")
    expect_clipboard(page, "Fay has quit, and a bot plays their seat")
    press(page.locator(".action-bar"), "Round 8", "link")
    resolve(page, 8)
    press(page.locator(".action-bar"), "Awards", "link")
    expect(page.locator(".final-banner")).to_contain_text("Elimination CandidateFay")
    assert "Who fed whom" in copied(page, page.get_by_role("button", name="Copy: The recap"))
    picture = downloaded(page, page.get_by_role("button", name="Result picture"))
    assert picture.startswith(b"\x89PNG")
    check_screen(page)
    press(page, "Next match", "link")
    expect(page.get_by_label("Team A, player 1: garnets")).to_have_value(
        str(saved_record(page).match.sheet.final_garnets(0))
    )
    check_screen(page)
    press(page, "Create the match")
    expect(page.locator(".paste-box")).to_be_visible()
    press(page, "Read: The rules")
    expect(dialog(page)).to_contain_text("How to play Chaos Blacktop")
    check_screen(page)
