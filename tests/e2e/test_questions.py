"""The reader's questions, and a large paste, in the real page."""

import json

import pytest
from playwright.sync_api import expect

from tests.e2e.desk import NAMES, open_saved, paste, press
from tests.e2e.driving import check_screen, fill_storage, press_twice, reload
from tests.ui.desk.tabs import started

TALK = ["they always camp the paint", "Shoot.", "nice assist btw", "brb, dinner"] * 2
CHAT = "\n".join(f"{name}: jump, deep left\n{name}: {talk}" for name, talk in zip(NAMES, TALK, strict=True))


@pytest.mark.parametrize("phone", [False, True])
def test_a_round_in_which_everybody_chats_takes_one_screen_and_one_press(visit, phone):
    page = open_saved(visit, started(), phone=phone)
    paste(page, CHAT)
    questions = page.locator("#questions")
    expect(questions.locator("li")).to_have_count(8)
    check_screen(page)
    if not phone:
        expect(questions.locator("li").last).to_be_in_viewport(ratio=1)
    press(questions, "Accept all")
    expect(questions).to_contain_text("All settled")


def test_a_double_press_settles_one_line_and_a_large_paste_is_read_once(visit):
    page = open_saved(visit, started(), "1")
    paste(page, "Ana: jump, deep\nBo: swipe, deep\nCy: jump, DL\nCy: Shoot, my wifi died")
    questions = page.locator("#questions")
    first, second = (questions.get_by_role("button", name="Deep-Left").nth(place) for place in (0, 1))
    first.scroll_into_view_if_needed()
    gap = second.bounding_box()["y"] - first.bounding_box()["y"]
    press_twice(page, first)
    expect(questions).to_contain_text("To settle: 2")
    expect(first).to_have_attribute("aria-pressed", "true")
    assert second.bounding_box()["y"] - first.bounding_box()["y"] == gap
    check_screen(page)

    paste(page, "Di: what a game\n" * 2000 + "Di: assist, deep right")
    expect(page.locator("#toast")).to_contain_text("Di")
    reload(page)
    expect(page.locator(".tally")).to_contain_text("3 of 8")
    assert page.locator("#intake progress").count() == 0


def test_a_long_paste_is_stored_as_it_came_or_is_said_not_to_be(visit):
    page = open_saved(visit, started(), "1")
    text = "Di: quel match, José 🏀 李明\n" * 3000 + "Di: assist, deep right"
    paste(page, text)
    expect(page.locator("#toast")).to_contain_text("Di")
    assert json.loads(page.evaluate("localStorage['courtside:match:m']"))["log"][-1]["step"]["text"] == text

    fill_storage(page)
    paste(page, text)
    expect(page.locator(".unsaved").first).to_contain_text("storage is full")
