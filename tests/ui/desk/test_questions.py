"""The reader's questions at the desk, and pastes that go to the worker."""

import pytest

from courtside.blacktop.rules.orders import Action
from tests.blacktop.hosting.matches import ANA
from tests.ui.desk.tabs import desk, paste, started, stored

LARGE = "Ana: what a game\n" * 1000 + "Ana: jump, deep\nBo: shoot, deep left"


def finish(tab):
    tab.wait(0)
    tab.finish_jobs()


def test_an_answered_question_stays_in_place_and_can_be_answered_again():
    tab = desk(started())
    paste(tab, "Ana: jump, deep\nBo: shoto")
    before = tab.markup.partition('id="questions"')[2].partition("</section>")[0]
    tab.click("Deep-Left")
    after = tab.markup.partition('id="questions"')[2].partition("</section>")[0]
    assert after.count("<button") == before.count("<button")
    assert "To settle: 1" in tab.text
    tab.click("Deep-Right")
    assert stored(tab).match.read().orders[ANA].move == "Deep-Right"


def test_remarks_fold_into_one_group_that_one_button_dismisses():
    tab = desk(started())
    paste(tab, "Ana: jump, DL\nAna: Shoot, my wifi died\nBo: swipe, DL\nBo: nice, +1 ball")
    assert "2 other lines from" in tab.text
    tab.click("Dismiss all")
    reading = stored(tab).match.read()
    assert (reading.problems, reading.orders[ANA].action) == ((), Action.JUMP)
    tab.click("Hide")
    assert "All settled" not in tab.text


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
    tab.click("Deep-Left")
    finish(tab)
    tab.reload()
    assert (tab.jobs, "2 of 8 in" in tab.text, "Reading the orders" in tab.markup) == ({}, True, False)


def test_a_failed_worker_can_be_tried_again():
    tab = desk(started())
    tab.paste(LARGE)
    tab.wait(0)
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    tab.click("Try again")
    finish(tab)
    assert "To settle: 1" in tab.text


@pytest.mark.parametrize("size", [1, 2_000_000])
def test_the_exporters_html_gets_advice(size):
    tab = desk(started())
    tab.fire("file", "File", "orders.html", b'<!DOCTYPE html>\n<html lang="en">' + b" " * size)
    assert "TXT, CSV or JSON" in tab.text
