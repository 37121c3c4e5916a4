"""The home page, the Blacktop page and the rules page."""

import re

from courtside.blacktop.rules.house_rules import OPTIONS
from courtside.matchups.rules import Cycle, clash, parse_tokens
from courtside.ui.blacktop.sandbox.examples import EXAMPLE, example_scene
from courtside.ui.kit import house_rules
from courtside.ui.site import rules
from tests.ui.driver import Driver

NUMBERS = [f"M{number}" for number in range(1, 15)] + [f"B{number}" for number in range(1, 21)]


def links(tab):
    return {each.name: each.attributes["href"][2:] for each in tab.in_reach if each.tag == "a"}


def test_home_has_one_button_for_each_game_and_one_for_friends():
    games = {"Play Match-Ups": "matchups/play", "Simulate a round": "round"}
    assert links(Driver()) == games | {"Play with friends": "room"}


def test_blacktop_has_three_doors():
    doors = {"Play": "play", "Host": "desk", "Sandbox": "round"}
    assert links(Driver("blacktop")) == {"How to play": "rules/blacktop", **doors}


def test_each_rule_has_one_place_and_its_number_is_only_its_label():
    tab = Driver("rules/b7")
    places = [each for each in tab.elements if each.tag == "li" and "id" in each.attributes]
    assert sorted(each.attributes["id"] for each in places) == sorted(f"rules-{number}" for number in NUMBERS)
    (sought,) = (each for each in places if each.attributes.get("class") == "sought")
    assert sought.text.startswith("B7Shoot.")
    assert not [
        each.text
        for each in tab.elements
        if each.tag in ("p", "figcaption") and re.search(r"\b[BM]\d", each.text)
    ]
    for words in (
        "MarcerMercer",
        "CAMPUS game",
        "Token of Life.",
        "Garnet.",
        "The rack.",
        "never a violation",
    ):
        assert words in tab.text


def test_the_worked_pictures_say_what_the_referee_decides():
    changes = [clash(*parse_tokens(codes), Cycle.STANDARD).change for codes in rules.PLAYS]
    assert changes == [(3, 0), (0, -3)]
    stamps = [f"{EXAMPLE.roster.names[piece.seat]} {piece.note}" for piece in example_scene().pieces]
    told = "Ana +3, Bo ASSIST, Cy BLOCK, Di STOLEN, Eli , Fay BLOCKED, Gus STEAL, Hal REBOUND"
    assert ", ".join(sorted(stamps)) == told


def test_every_house_rule_has_its_plain_name_and_an_example_of_each_option():
    assert {name: list(rule.options) for name, rule in house_rules.BLACKTOP.items()} == {
        name: list(options) for name, options in OPTIONS.items()
    }
    assert list(house_rules.CYCLE.options) == list(Cycle)
    text = Driver("rules").text
    for rule in (house_rules.CYCLE, house_rules.BENCH, *house_rules.BLACKTOP.values()):
        assert rule.title in text and all(a in text and b in text for a, b in rule.options.values())
    assert not re.search(r"unique_among|second_token|\bpool\b|right-first|token-earners", text)
