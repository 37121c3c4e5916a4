"""The round board, through the driver."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from courtside.base import links
from courtside.blacktop.drawing.outcome import round_picture
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import RING, Location
from courtside.ui.blacktop.sandbox.boards import BOARD, open_board
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from courtside.ui.blacktop.sandbox.replay import replay_route
from tests.paths import SAVES
from tests.ui.driver import Driver
from tests.ui.round.rounds import expected_rows, random_script, round_route, rows


def board(tab):
    return tab.app.screen.board


def orders(tab):
    return board(tab).sheet.orders_of(board(tab).number)


def tool(tab, name):
    if tab.find("More").attributes["aria-expanded"] == "false":
        tab.click("More")
    tab.click_on(tab.find(name, lambda e: e.tag == "button"))


def played_out():
    tab = Driver("round")
    for _ in range(7):
        tab.click("Bots")
    return tab


def drop(tab, seat, location):
    tab.fire("drop", location, str(seat))


def test_the_table_of_a_link_is_the_referees_last_round():
    for seed in range(12):
        script = random_script(seed)
        assert rows(Driver(round_route(script))) == expected_rows(script)


def test_a_link_without_rounds_opens_on_its_position_and_a_finished_one_on_the_awards():
    assert "Ana, Bo and Eli: No order" in Driver(round_route(replace(EXAMPLE, orders=()))).text
    over = replace(EXAMPLE, start=replace(EXAMPLE.start, played=8), orders=())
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
        tool(tab, name)
    tab.reload()
    assert (tab.value(field), board(tab).sheet, tab.copied) == (typed, EXAMPLE, []) and message in tab.text
    tab.click("Undo")
    assert message not in tab.text


def test_a_reload_keeps_the_board_even_when_it_began_as_a_link():
    tab = Driver(round_route(random_script(1)))
    tab.type("Name of player 1", "Mo")
    tab.type("Mo's points", "77")
    tab.click("Next round")
    drop(tab, 3, "Paint")
    before = rows(tab), board(tab).sheet
    assert (rows(tab.reload()), board(tab).sheet) == before


@pytest.mark.parametrize("way", ["Reset", "Deal", "a link", "its own link", "a what-if"])
def test_whatever_takes_a_boards_place_can_be_undone_after_a_reload(way):
    tab = played_out()
    work = board(tab).entered
    if way in ("Reset", "Deal"):
        tool(tab, way)
    elif way == "a what-if":
        tab.go(replay_route(random_script(2)))
        tab.click("What if?")
    else:
        if way == "its own link":
            tool(tab, "Link")
            tab.go(tab.copied[-1].partition("#/")[2])
        tab.go(round_route(random_script(2)))
    assert "Your last board is saved" in tab.text and board(tab).entered != work
    tab.reload().click("Undo")
    assert board(tab).entered == work == board(Driver("round", tab.storage)).entered
    tab.reload().click("Undo")
    assert board(tab).entered == work.up_to(7)
    tool(tab.reload(), "Redo")
    assert board(tab).entered == work


@pytest.mark.parametrize("listening", [True, False])
def test_each_tab_keeps_its_own_board(listening):
    first = Driver("round", listening=listening)
    first.type("Ana's points", "40")
    second = Driver("round", first.storage, seed=1)
    second.type("Ana's points", "50")
    first.type("Bo's points", "7")
    third, fourth = (Driver(round_route(random_script(n)), first.storage, n, listening=True) for n in (2, 3))
    fourth.type("Balls on the rack", "77")
    assert [(tab.reload().value("Ana's points"), tab.value("Bo's points")) for tab in (first, second)] == [
        ("40", "7"),
        ("50", "0"),
    ]
    assert rows(third.reload()) == expected_rows(random_script(2))


def test_old_what_ifs_go_only_if_nothing_was_entered_on_them():
    tab = Driver("round")
    for number in range(1, 31):
        tab.now += 1
        tab.run(open_board, tab.page, EXAMPLE, 1)
        if number % 5 == 0:
            tab.type("Ana's points", str(number))
    points = [each.value.log.now.sheet.start.players[0].points for each in tab.page.store.all(BOARD).values()]
    assert [each for each in points if each] == [5, 10, 15, 20, 25, 30] and points.count(0) <= 10


def test_a_board_from_a_match_in_play_is_not_in_the_address_and_its_link_warns_first():
    tab = Driver("blacktop")
    tab.run(open_board, tab.page, EXAMPLE, 2)
    tab.type("Ana's points", "9")
    assert re.fullmatch(r"round/my-\w{12}/2", tab.address)
    tool(tab.reload(), "Link")
    assert not tab.copied and "where every player stands" in tab.regions["dialog"]
    tab.click("Copy anyway")
    assert rows(Driver(tab.copied[-1].partition("#/")[2])) == rows(tab)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"teams": {"A": ["x" * 100_000, "b", "c", "d"], "B": list("efgh")}}, "at most 200"),
        ({"team_names": {"A": "x" * 201}}, "at most 200"),
        ({"position": {"rack": 1000}}, "at most 999"),
        ({"position": {"players": {"a": {"points": 1000}}}}, "at most 999"),
        ({"rounds": [{"a": {"buy": 1000}}]}, "at most 999"),
        ({"shown": 9}, "at most 8"),
    ],
)
def test_a_link_past_the_limits_is_refused(change, message):
    packed = links.pack({"teams": {"A": list("abcd"), "B": list("efgh")}} | change)
    assert message in Driver(f"round/{packed}").text and message in Driver(f"round/{packed}/1").text


def test_a_link_to_a_script_with_a_name_longer_than_can_be_typed_opens_and_can_be_worked_on():
    name = "Bartholomew Featherstonehaugh the Third"
    tab = Driver(f"round/{links.pack({'teams': {'A': [name, *'bcd'], 'B': list('efgh')}})}")
    tab.click("Bots")
    assert board(tab.reload()).entered.roster.names[0] == name
    assert board(tab).saved.worked_on


def test_a_taken_name_applies_once_it_is_free_and_two_can_be_swapped():
    tab = Driver("round")
    tab.type("Name of player 1", "Eli")
    tab.reload().type("Name of player 5", "Zed")
    tab.type("Name of player 2", "Cy")
    tab.type("Name of player 3", "Bo")
    assert "taken" not in tab.text
    assert board(tab.reload()).entered.roster.names[:5] == ("Eli", "Cy", "Bo", "Di", "Zed")
    tab.click("Undo")
    assert board(tab).entered.roster.names[1] == "Bo"


def test_later_moves_keep_their_direction():
    def directions():
        rounds = board(tab).entered.rounds.values()
        return [(RING.index(r.orders[0].move) - RING.index(r.before.players[0].location)) % 6 for r in rounds]

    tab = played_out()
    tab.type("Go to round", "1")
    before = directions()
    drop(tab, 0, "Paint")
    assert directions() == before
    tab.click("Ana moves to Mid-Left")
    assert directions() == [5, *before[1:]]


def test_typing_a_number_is_undone_as_one_step():
    tab = Driver("round")
    for typed in ("1", "12", "123"):
        tab.type("Ana's points", typed)
    tool(tab, "Clear")
    tab.press("Ctrl+z")
    assert rows(tab)[0][3] == "126"
    tab.press("Ctrl+z")
    assert board(tab).sheet == EXAMPLE
    tool(tab, "Redo")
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
    tool(tab, "Link")
    assert rows(Driver(tab.copied[-1].partition("#/")[2])) == rows(tab)


def test_bots_fill_only_the_empty_orders_through_to_the_awards():
    tab = Driver("round")
    for _ in range(7):
        tab.click("Next round")
        tab.click("Jump")
        tab.click("Bots")
        assert (
            all(order.action and order.move for order in orders(tab)) and orders(tab)[0].action is Action.JUMP
        )
    tab.click("The awards")
    assert "Elimination Candidate" in tab.text
    tab.click("Bots")
    assert "Every order is given" in tab.text


def test_the_round_menu_navigates_and_changes_nothing():
    tab = played_out()
    work, stored = board(tab).entered, dict(tab.storage)
    for number in (1, 8, 3):
        tab.type("Go to round", str(number))
        assert rows(tab.reload()) == expected_rows(work.up_to(number))
    assert tab.storage == stored
    tool(tab, "Link")
    linked = board(Driver(tab.copied[-1].partition("#/")[2]))
    assert (linked.entered, linked.number) == (work, 3)


def test_a_position_can_be_a_later_round_and_a_house_rule_changes_the_outcome():
    tab = Driver("round")
    tool(tab, "Clear")
    tool(tab, "Rules")
    tab.click("8")
    assert "Tokens of Life" in tab.text and rows(tab)[7][1] == "Mid-Right"
    tab.click("Left first")
    assert rows(tab.reload())[7][1] == "Mid-Left"


def test_a_first_visit_has_five_tools_and_one_thing_to_try():
    tab = Driver("round")
    assert tab.find("Tools").text == "WatchBotsOddsUndoMore" and "drag Bo away from Ana" in tab.text


def test_a_deal_keeps_the_names_and_has_the_ten_balls():
    tab = Driver("round")
    tab.type("Name of player 1", "Mo")
    starts = set()
    for _ in range(5):
        tool(tab, "Deal")
        start = board(tab).sheet.start
        starts.add(start)
        assert rows(tab)[0][0] == "Mo" and start.rack + sum(player.balls for player in start.players) == 10
    tool(tab, "Reset")
    assert len(starts) == 5 and board(tab).sheet == EXAMPLE


def test_a_clear_paste_is_taken_at_once_and_an_unclear_one_is_shown():
    tab = Driver("round")
    tab.paste("Ana: jump, move to Deep-Right")
    assert orders(tab)[:2] == (Order(Action.JUMP, Location.DEEP_RIGHT), EXAMPLE.orders[0][1])
    tab.paste("Bo: swipe, move to Deep-Right\nZed: shoot")
    assert "Line 2" in tab.regions["dialog"] and orders(tab)[1].action is Action.ASSIST
    tab.click("Use 1 order")
    assert orders(tab)[1].action is Action.SWIPE and not tab.page.dialog


def test_a_pasted_part_keeps_the_rest_and_an_illegal_one_is_named():
    tab = Driver("round")
    tab.paste("Ana: jump")
    assert orders(tab)[0] == Order(Action.JUMP, Location.DEEP_LEFT)
    tab.paste("Ana: shoot, move to Paint")
    assert "Paint is not next to Deep-Mid" in tab.regions["dialog"] and orders(tab)[0].action is Action.JUMP
    example = tab.find("Orders", lambda e: e.tag == "textarea").attributes["placeholder"]
    tab.type("Orders", example)
    assert "Use 2 orders" in tab.regions["dialog"] and "notice" not in tab.regions["dialog"]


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
    texts = [
        text.text
        for text in ElementTree.fromstring(
            round_picture(EXAMPLE.rounds[1], EXAMPLE.roster, EXAMPLE.rules.clockwise)
        ).findall(".//{*}text")
    ]
    assert texts[:5] == ["ROUND 1", "TEAM A", "3", "TEAM B", "0"] and "BLOCKED" in texts


def test_the_released_board_opens_at_its_address_and_as_a_file():
    text = (SAVES / "round-1.json").read_text(encoding="utf-8")
    tab, other = Driver(), Driver("saved")
    tab.storage["courtside:round"] = text
    tab.go("round")
    other.fire("file", "Import", "round.json", text.encode())
    for each in (tab.reload(), other):
        before = board(each).sheet.rounds[board(each).number].before
        assert (before.played, before.players[1].balls, before.players[0].location) == (1, 5, Location.PAINT)
    tab.storage["courtside:round"] = text.replace('"at": 1', '"at": 5')
    assert board(Driver("round", tab.storage)).entered == EXAMPLE
    assert "Damaged round" in Driver("saved", tab.storage).text


def test_a_saved_board_opens_with_its_undo():
    tab = Driver("saved")
    tab.fire("file", "Import", "round.json", (SAVES / "round-2.json").read_bytes())
    assert tab.value("Bo's balls") == "5"
    tab.click("Undo")
    assert tab.value("Bo's balls") == "1"
