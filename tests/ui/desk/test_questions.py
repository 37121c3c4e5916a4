"""The reader's questions at the desk, and pastes that go to the worker."""

import pytest

from courtside.blacktop.rules.orders import Action
from tests.blacktop.hosting.matches import ANA
from tests.ui.desk.tabs import desk, paste, started, stored

NAMES = ("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
LARGE = "Ana: what a game\n" * 1000 + "Ana: jump, deep\nBo: shoot, deep left"


def answer(tab, name):
    """The board below has buttons of the same names."""
    tab.click_on(next(each for each in tab.elements if each.name == name))


def finish(tab):
    tab.wait(0.1)
    tab.finish_jobs()


def test_an_answered_question_stays_in_place_and_can_be_answered_again():
    tab = desk(started())
    paste(tab, "Ana: jump, deep\nBo: shoit")
    before = tab.markup.partition('id="questions"')[2].partition("</section>")[0]
    answer(tab, "Deep-Left")
    after = tab.markup.partition('id="questions"')[2].partition("</section>")[0]
    assert after.count("<button") == before.count("<button")
    assert "To settle: 1" in tab.text
    answer(tab, "Deep-Right")
    assert stored(tab).match.read().orders[ANA].move == "Deep-Right"


def test_a_round_in_which_everybody_chats_takes_one_press():
    tab = desk(started())
    paste(tab, "\n".join(f"{name}: jump, DL\n{name}: what a swipe that was" for name in NAMES))
    assert (tab.text.count("what a swipe that was"), tab.text.count("Keep Jump, Deep-Left")) == (8, 8)
    tab.click("Accept all")
    reading = stored(tab).match.read()
    assert (reading.problems, {order.action for order in reading.orders}) == ((), {Action.JUMP})
    tab.click("Hide")
    assert "All settled" not in tab.text


def test_a_change_of_mind_is_answered_in_its_row_and_the_rest_together():
    tab = desk(started())
    paste(tab, "Ana: jump, DL\nAna: I take it back\nBo: swipe, DL\nBo: brb\nCy: jump, deep")
    answer(tab, "Other answers")
    answer(tab, "No order")
    tab.click("Accept the 1 marked")
    reading = stored(tab).match.read()
    assert (reading.orders[ANA].action, [each.seat for each in reading.problems]) == (None, [2])


def test_an_unknown_name_is_asked_about_once():
    tab = desk(started())
    paste(tab, "zed — 1:00 PM\njump\nzed — 1:20 PM\ndeep left")
    assert tab.text.count("is not a known player") == 1


def test_a_large_paste_is_read_in_the_worker_and_not_again_after_a_reload():
    tab = desk(started())
    tab.paste(LARGE)
    assert "Reading the orders" in tab.markup
    tab.click("Resolve round 1")
    assert ("still being read" in tab.text, stored(tab).match.open_round) == (True, 1)
    finish(tab)
    assert "1 to settle" in tab.text
    answer(tab, "Deep-Left")
    finish(tab)
    tab.reload()
    assert (tab.jobs, "2 of 8 in" in tab.text, "Reading the orders" in tab.markup) == ({}, True, False)


def test_a_failed_worker_can_be_tried_again():
    tab = desk(started())
    tab.paste(LARGE)
    tab.wait(0.1)
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "Still missing" not in tab.text and "Reminder" not in tab.text
    tab.click("Try again")
    finish(tab)
    assert "To settle: 1" in tab.text and "Still missing" in tab.text


@pytest.mark.parametrize("size", [1, 2_000_000])
def test_the_exporters_html_gets_advice(size):
    tab = desk(started())
    tab.fire("file", "File", "orders.html", b'<!DOCTYPE html>\n<html lang="en">' + b" " * size)
    assert "TXT, CSV or JSON" in tab.text
