"""The round board, through the driver."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from courtside.base import links
from courtside.blacktop.formats import read_script, run
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.ui.blacktop.parts.round_link import round_route
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from courtside.ui.blacktop.sandbox.picture import picture
from courtside.ui.blacktop.sandbox.study import STUDY, Study
from tests.paths import SAVES
from tests.ui.driver import Driver
from tests.ui.round.rounds import expected_rows, random_script


def rows(tab):
    cells = [e.text for e in tab.elements if e.tag in ("th", "td")][5:45]
    return [cells[first : first + 5] for first in range(0, 40, 5)]


def study(tab):
    return tab.app.screen.study


def drop(tab, seat, location):
    tab.fire("drop", location, str(seat))


def test_the_table_of_a_link_is_the_referees_last_round():
    for seed in range(12):
        script = random_script(seed)
        assert rows(Driver(round_route(script))) == expected_rows(script)


def test_a_link_without_rounds_opens_on_its_position_and_a_finished_one_on_the_awards():
    assert "Ana, Bo and Eli: No order" in Driver(round_route(replace(EXAMPLE, rounds=()))).text
    over = replace(EXAMPLE, start=replace(EXAMPLE.start, played=8), rounds=())
    assert "The awards" in Driver(round_route(over)).text
    assert "damaged or cut short" in Driver("round/abc").text


def test_the_outcome_follows_a_drag_a_tap_and_a_key_and_a_moved_player_keeps_their_direction():
    tab = Driver("round")
    assert rows(tab)[0] == ["Ana", "Deep-Left", "0", "3", "3"]
    drop(tab, 1, "Paint")
    assert "Eli steals 1 ball from Ana." in tab.text and rows(tab)[1][1] == "Mid-Right"
    tab.click("court-seat-4")
    tab.click("Deep-Right, 3 points")
    assert "Ana scores 3 with an open shot." in tab.text
    tab.press("1")
    tab.click("Eli moves to Deep-Mid")
    assert rows(tab)[4] == ["Eli", "Deep-Mid", "0", "3", "3"]
    assert not re.search(r"\bB\d", tab.text) and 'href="#/rules/B7"' in tab.markup


def test_each_action_says_what_it_would_give():
    tab = Driver("round")
    tab.click("court-seat-2")
    assert [tab.find(action, lambda e: e.tag == "button").name for action in ("Shoot", "Swipe", "Jump")] == [
        "Shoot +2 pts −1 ball Team +5 Rivals +2",
        "Swipe +1 ball Team +3 Rivals +0",
        "Jump Nothing Team +3 Rivals +0",
    ]
    tab.type("Cy's balls", "0")
    assert tab.find("Shoot", lambda e: e.tag == "button").name == "Shoot No ball"


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("Ana's balls", "1000", "Use 0 to 999."),
        ("Bo's points", "1.5", "Use 0 to 999."),
        ("Balls on the rack", "", "Use 0 to 999."),
        ("Hal's garnets", "-1", "Use 0 to 999."),
        ("Name of player 2", "ANA", "That name is taken."),
        ("Name of player 2", " ", "A name is missing."),
        ("Name of team A", "team b", "That name is taken."),
    ],
)
def test_a_refused_value_stays_with_its_reason_and_holds_the_board_until_it_is_undone(field, typed, message):
    tab = Driver("round")
    tab.type(field, typed)
    for name in ("Next round", "Link", "Odds"):
        tab.click(name)
    tab.reload()
    assert (tab.value(field), study(tab), tab.copied) == (typed, Study(EXAMPLE), []) and message in tab.text
    tab.click("Undo")
    assert message not in tab.text


def test_a_reload_keeps_the_board_even_when_it_began_as_a_link():
    tab = Driver(round_route(random_script(1)))
    tab.type("Name of player 1", "Mo")
    tab.type("Mo's points", "77")
    tab.click("Next round")
    drop(tab, 3, "Paint")
    before = rows(tab), study(tab)
    assert (rows(tab.reload()), study(tab)) == before


def test_a_link_displaces_work_only_as_far_as_undo_and_the_bin():
    tab = Driver("round")
    tab.type("Ana's points", "40")
    tab.go(round_route(random_script(2)))
    tab.go("rules")
    tab.go("round")
    tab.click("Undo")
    assert rows(tab)[0][3] == "43" and any(":deleted:round" in key for key in tab.storage)


def test_typing_a_number_is_undone_as_one_step():
    tab = Driver("round")
    for typed in ("1", "12", "123"):
        tab.type("Ana's points", typed)
    tab.click("Clear")
    tab.press("Ctrl+z")
    assert rows(tab)[0][3] == "126"
    tab.press("Ctrl+z")
    assert study(tab).script == EXAMPLE
    tab.click("Redo")
    assert tab.value("Ana's points") == "123"


def test_an_edit_in_a_later_round_keeps_the_way_back_and_the_link_shows_the_same():
    tab = Driver("round")
    tab.click("Next round")
    tab.type("Bo's balls", "5")
    tab.click("Previous round")
    assert rows(tab) == expected_rows(EXAMPLE)
    tab.type("Ana's points", "10")
    tab.click("Next round")
    assert (tab.value("Ana's points"), tab.value("Bo's balls")) == ("13", "5")
    tab.click("Link")
    assert rows(Driver(tab.copied[-1].partition("#/")[2])) == rows(tab)


def test_bots_fill_only_the_empty_orders_through_to_the_awards():
    tab = Driver("round")
    tab.click("Bots")
    assert "Every order is given" in tab.text
    for _ in range(7):
        tab.click("Next round")
        tab.click("Jump")
        tab.click("Bots")
        assert study(tab).all_given and study(tab).orders[0].action is Action.JUMP
    tab.click("The awards")
    tab.click("Link")
    script = read_script(links.unpack(tab.copied[-1].rpartition("/")[2]))
    assert len(script.rounds) == 8 and run(script).awards and "Elimination Candidate" in tab.text


def test_the_round_is_renumbered_in_place_and_a_house_rule_changes_the_outcome():
    tab = Driver("round")
    tab.click("Next round")
    tab.click("Previous round")
    tab.type("Which round this is", "8")
    tab.click("Clear")
    assert "Tokens of Life" in tab.text and rows(tab)[7][1] == "Mid-Right"
    tab.click_on(tab.find("Rules", lambda e: e.tag == "button"))
    tab.click("Left first")
    assert rows(tab.reload())[7][1] == "Mid-Left"


def test_a_deal_keeps_the_names_and_has_the_ten_balls():
    tab = Driver("round")
    tab.type("Name of player 1", "Mo")
    starts = set()
    for _ in range(5):
        tab.click("Deal")
        start = study(tab).script.start
        starts.add(start)
        assert rows(tab)[0][0] == "Mo" and start.rack + sum(player.balls for player in start.players) == 10
    tab.click("Reset")
    assert len(starts) == 5 and study(tab).script == EXAMPLE


def test_a_clear_paste_is_taken_at_once_and_an_unclear_one_is_shown():
    tab = Driver("round")
    tab.paste("Ana: jump, move to Deep-Right")
    assert study(tab).orders[:2] == (Order(Action.JUMP, Location.DEEP_RIGHT), EXAMPLE.rounds[0][1])
    tab.paste("Bo: swipe, move to Deep-Right\nZed: shoot")
    assert "Line 2" in tab.regions["dialog"] and study(tab).orders[1].action is Action.ASSIST
    tab.click("Use 1 order")
    assert study(tab).orders[1].action is Action.SWIPE and not tab.page.dialog


def test_the_odds_are_on_the_board_and_follow_a_change():
    def wins():
        tab.wait(1)
        tab.finish_jobs(games=20)
        return re.search(r"(\S?\d+%) Team A to win", tab.text)[1]

    tab = Driver("round")
    tab.type("Which round this is", "8")
    tab.click("Odds")
    assert wins() != "<1%" and "These orders decide the match" in tab.text
    tab.type("Hal's points", "99")
    assert wins() == "<1%"
    tab.type("Hal's points", "9")
    tab.wait(1)
    tab.run(tab.page.fail, next(iter(tab.jobs)), "The worker stopped.")
    assert "The worker stopped." in tab.text
    tab.type("Hal's points", "8")
    tab.click("More odds")
    assert tab.app.route.startswith("lab/") and tab.jobs


def test_watching_ends_by_itself_or_at_a_change():
    tab = Driver("round")
    tab.click("Watch")
    assert tab.markup.count('class="flying"') == 5
    tab.wait(5)
    assert "flying" not in tab.markup
    tab.click("Watch")
    tab.click("Assist")
    assert "flying" not in tab.markup and not tab.timers


def test_the_picture_stands_alone_with_the_score():
    texts = [text.text for text in ElementTree.fromstring(picture(Study(EXAMPLE))).findall(".//{*}text")]
    assert texts[:5] == ["ROUND 1", "TEAM A", "3", "TEAM B", "0"] and "BLOCKED" in texts


def test_a_saved_board_opens_and_a_damaged_one_gives_way_to_the_example():
    text = (SAVES / "round-1.json").read_text(encoding="utf-8")
    saved = STUDY.read(json.loads(text))
    assert (saved.number, saved.played.before.players[1].balls) == (2, 5)
    tab = Driver("round")
    tab.storage["courtside:round"] = text.replace('"at": 1', '"at": 5')
    assert study(tab.reload()) == Study(EXAMPLE) and "damaged" in tab.text
