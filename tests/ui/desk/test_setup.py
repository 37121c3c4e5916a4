"""Making a match, and changing its teams and rules."""

import json

import pytest

from courtside.blacktop.hosting import steps
from courtside.blacktop.rules.orders import Order
from tests.blacktop.hosting.matches import ANA, GUS, HAL, do
from tests.ui.desk.tabs import after_the_round, desk, matches, started, stored
from tests.ui.driver import Driver, MemoryStorage


def named():
    tab = Driver("desk/new")
    tab.click("Use sample names")
    return tab


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("Team B, player 1: name", "ana\u202e", "Two players are named 'ana'."),
        ("Team B, player 1: name", " ", "Name this player, or give the seat to a bot."),
        ("Team A, player 2: name", "x" * 33, "at most 32 characters"),
        ("Team A, player 2: garnets", "1.5", "must be a whole number"),
        ("Team A, player 2: usernames", "bo_1, CY", "cannot stand for both Cy and Bo"),
        ("Team B's name", "comets", "need different names"),
        ("Round length", "1 min", "from 2 minutes to 48 hours"),
        ("Round length", "49h", "from 2 minutes to 48 hours"),
        ("Round length", "0 min", "from 2 minutes to 48 hours"),
        ("Round length", "5", "Give minutes or hours"),
    ],
)
def test_a_refused_value_stays_with_its_reason_and_blocks_the_form(field, text, cause):
    tab = named()
    tab.type(field, text)
    tab.reload().click("Create the match")
    assert (tab.value(field), matches(tab)) == (text, [])
    assert cause in tab.text
    assert tab.find(field, lambda each: each.tag == "input").attributes["aria-invalid"] == "true"


@pytest.mark.parametrize(
    ("text", "minutes"), [("7 Minutes", 7), ("1 h 30 min", 90), ("1,5hrs", 90), ("2 days", 2880)]
)
def test_a_new_match_has_its_bots_length_and_rules(text, minutes):
    tab = named()
    tab.type("Team B, player 4: name", "")
    tab.type("Team B, player 4: bot", True)
    tab.type("Team B, player 1: garnets", "9")
    tab.type("Round length", text)
    tab.fire("click", next(e.name for e in tab.elements if e.tag == "button" and "left" in e.name.lower()))
    tab.reload().press("Enter")
    match = stored(tab, *matches(tab)).match
    assert (match.bots, match.sheet.roster.names[HAL], match.round_length) == ({HAL}, "Bot 8", 60 * minutes)
    assert (match.sheet.rules.clockwise, match.sheet.start.players[4].garnets) == ("left-first", 9)
    assert match.seed
    assert "Still missing: Ana, Bo, Cy, Di, Eli, Fay and Gus." in tab.text


def test_a_rehearsal_takes_the_teams_to_the_round_board_and_keeps_the_form():
    tab = named()
    tab.type("Team A, player 1: garnets", "6")
    tab.click("Rehearse")
    assert (tab.address.startswith("round"), after_the_round(tab)[ANA][4]) == (True, "6")
    tab.go("desk/new")
    assert tab.value("Team A, player 1: garnets") == "6"


def test_drafts_of_the_first_release_come_back():
    draft = {
        "typed": {"name-0": "Zoe", "garnets-0": "5"},
        "rules": {"clockwise": "left-first"},
        "sandbox": True,
    }
    position = {"teams": {"A": list("abcd"), "B": list("efgh")}, "position": {"rack": 7}}
    saves = {
        "courtside:setting:new-match": json.dumps(draft),
        "courtside:setting:position": json.dumps(position),
    }
    tab = Driver("desk/new", MemoryStorage(saves)).reload()
    assert (tab.value("Team A, player 1: name"), tab.value("Team A, player 1: garnets")) == ("Zoe", "5")
    tab.go("desk/position")
    assert "Rack 7" in tab.text or "rack holds 7" in tab.markup


def test_teams_keep_their_typing_and_a_late_change_marks_what_went_out():
    tab = desk(do(started(), steps.Resolve(1, [Order()] * 8)), "0")
    tab.click("Copy: Opening announcement")
    tab.go("desk/m/teams")
    tab.type("Team A, player 1: name", "Anna")
    tab.type("Team B, player 3: bot", True)
    tab.fire("click", next(e.name for e in tab.elements if e.tag == "button" and "left" in e.name.lower()))
    tab.type("Note for the log", "agreed")
    tab.press("Ctrl+z")
    tab.go("desk/m/log")
    tab.go("desk/m/teams")
    tab.reload().click("Save")
    match = stored(tab).match
    assert (match.sheet.played, match.sheet.roster.names[ANA], match.bots) == (1, "Anna", {GUS})
    assert [(change.house_rules.clockwise, change.note) for change in match.sheet.rule_changes] == [
        ("left-first", "agreed")
    ]
    assert "Messages have changed since they went out" in tab.text
