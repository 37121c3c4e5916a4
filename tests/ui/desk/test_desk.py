import json
from dataclasses import replace

import pytest

from courtside.base import links
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, State
from tests.blacktop.hosting.matches import ANA, NOW, do, finished, sheet_of
from tests.paths import CASES, SAVES
from tests.ui.desk.tabs import KEY, desk, matches, paste, started, stored
from tests.ui.driver import Driver, MemoryStorage


def test_tabs_that_have_not_heard_from_each_other_lose_nothing():
    first = desk(started())
    second = Driver("desk/m", first.storage)
    paste(first, "Bo: jump, deep left")
    second.click("Shoot")
    assert stored(first).match.read().orders[:2] == (
        Order(Action.SHOOT),
        Order(Action.JUMP, Location.DEEP_LEFT),
    )


def test_orders_that_changed_unseen_are_not_resolved():
    first = desk(started())
    first.click("Resolve round 1")
    paste(Driver("desk/m", first.storage), "Bo: jump")
    first.click("Resolve")
    assert "The orders have just changed" in first.text
    assert stored(first).match.open_round == 1


def test_a_round_that_another_tab_resolved_takes_no_more_orders():
    first = desk(started())
    second = Driver("desk/m", first.storage)
    second.click("Resolve round 1")
    second.click("Resolve")
    first.click("Jump")
    assert "meant for an earlier moment" in first.text
    assert stored(first).match.read().orders[ANA] == Order()


def test_an_export_imports_the_same_and_overwrites_nothing():
    content = (SAVES / "match-1.json").read_bytes()
    tab = desk(started())
    for variant in (content, json.dumps(json.loads(content), indent=2).encode("utf-16")):
        tab.go("desk")
        tab.fire("file", "Host a match", "m.json", variant)
    assert len(matches(tab)) == 2
    assert stored(tab) == started()
    tab.go("desk")
    tab.click("Export Final é")
    assert Record.from_json(json.loads(tab.downloads[0].content)) == Record.from_json(json.loads(content))


def test_a_damaged_save_is_left_alone_and_can_be_exported():
    tab = Driver("desk", MemoryStorage({KEY: '{"format": "courtside-match", "vers'}))
    assert "cannot be opened" in tab.text
    tab.click("Export Damaged match")
    assert tab.downloads[0].content.decode() == tab.storage[KEY]


def test_undo_goes_to_the_round_that_it_reopens_and_remembers_what_was_sent():
    tab = desk(do(started(), steps.Resolve(1, [Order()] * 8)), "1")
    tab.click("Copy: Public message")
    tab.go("desk/m/2")
    assert "17 messages of the pre-game round and later not sent yet" in tab.text
    tab.press("Ctrl+z")
    assert tab.app.route == "desk/m/1"
    assert "This round's result has gone out" in tab.text
    tab.click("Jump")
    tab.click("Resolve round 1")
    tab.click("Resolve")
    assert "Resend: Public message" in tab.text


def test_an_untimed_message_shows_what_was_taken_and_can_be_dropped():
    tab = desk(started())
    paste(tab, "Ana: jump, buy a ball")
    tab.click("Read from 1 paste")
    assert "JumpBuy 1 balltaken, with no usable time" in tab.text
    tab.click("Drop")
    assert stored(tab).match.read().orders[ANA] == Order()
    assert "dropped" in tab.text


def test_the_public_scoreboard_is_the_same_whatever_the_secrets():
    def board(players, text):
        record = Record.new(replace(started().match, sheet=sheet_of(State(players))), NOW)
        return desk(do(record, steps.Paste(1, text, 0)), "board").markup

    spread = (Player(Location.PAINT, 5, 2, 0), Player(points=1), *[Player(Location.MID_LEFT, 0)] * 6)
    assert board(spread, "Ana: shoot") == board((Player(points=3), *[Player()] * 7), "Bo: jump")


def test_sharing_warns_only_while_the_match_is_on():
    for record, warned in ((started(), True), (finished(), False)):
        tab = desk(record)
        tab.click("Tools")
        tab.click("Share and export")
        tab.click("Copy replay link")
        assert ("The match is not over" in tab.text, bool(tab.copied)) == (warned, not warned)


def test_the_replay_is_not_opened_in_the_address_bar_while_the_match_is_in_play():
    for record, offered in ((started(), False), (finished(), True)):
        tab = desk(record)
        tab.click("Tools")
        tab.click("Share and export")
        assert ("Watch the replay" in tab.text) == offered


def test_a_long_paste_is_drawn_a_page_at_a_time():
    tab = desk(started())
    paste(tab, "\n".join(f"Stranger{number}: shoot" for number in range(500)))
    tab.wait(0.1)
    tab.finish_jobs()
    assert "To settle: 100" in tab.text
    tab.click("Read from 1 paste")
    tab.click("Paste 1 · 0 of 500 messages taken")
    assert "Show more (80 left)" in tab.text
    assert len(tab.markup) < 120_000


def test_a_script_replays_from_a_link_and_from_a_file():
    case = json.loads((CASES / "blacktop.jsonl").read_text(encoding="utf-8").splitlines()[0])
    linked, opened = Driver(f"replay/{links.pack(case)}"), Driver("replay")
    opened.fire("file", "Choose or drop", "case.json", json.dumps(case).encode())
    for tab in (linked, opened):
        tab.click("Next round")
        assert f"Team A {case['expect']['rounds'][0]['score']['A']}," in tab.announced[-1]
        assert "What happened" in tab.text


@pytest.mark.parametrize(
    ("route", "words"),
    [
        ("replay/abc", "damaged or cut short"),
        (f"replay/{links.pack({'teams': 'x' * 300_000})}", "which is the limit"),
        ("desk/gone/1", "not saved in this browser"),
        ("desk/m/9", "no page at this address"),
        ("desk/m/ending", "The match is not over"),
        ("desk/m/4/correct", "is not resolved"),
        ("desk/m/7", "Resolve round 1"),
    ],
)
def test_an_address_that_leads_nowhere_says_so(route, words):
    tab = desk(started())
    tab.go(route)
    assert words in tab.text
