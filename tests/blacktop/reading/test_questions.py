"""A question costs one click."""

import json

import pytest

from courtside.blacktop.hosting.record import Record
from courtside.blacktop.reading import dismissal
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import choice, orders, pasted, problem_lines, read
from tests.paths import SAVES

IN_THE_PAINT = {"standing": (Location.PAINT,) * 8, "balls": (0,) * 8, "garnets": (4,) * 8}


@pytest.mark.parametrize(
    ("line", "labels"),
    [
        ("mid", ["Mid-Left", "Mid-Right", "Ignore it"]),
        ("deep", ["Mid-Right", "Mid-Left", "Ignore it"]),
        ("shoot or swipe", ["Swipe", "Jump", "Assist", "Ignore it"]),
        ("buy some balls", ["Buy 1 ball", "Buy nothing", "Ignore it"]),
        ("jump like a frog, then ML, buy 1", ["Jump, Mid-Left, Buy 1 ball", "Ignore it"]),
    ],
)
def test_only_legal_choices_are_offered_and_the_likely_one_is_first(line, labels):
    (problem,) = read(f"Ana: {line}", **IN_THE_PAINT).problems
    assert [each.label for each in problem.choices] == labels


def test_a_remark_offers_only_the_order_as_it_stands_and_what_it_names():
    (problem,) = read("Ana: jump, DR\nAna: sure, deep left").problems
    assert [each.label for each in problem.choices] == ["Keep Deep-Right", "Deep-Left"]


def test_one_click_takes_a_message_of_several_lines():
    inbox = pasted("Ana — 1:00 PM\nsorry, was at the dentist\nAction: shoot\nMove: paint\nBuy: 1")
    (problem,) = read(inbox).problems
    reading = read(inbox.choose(problem.choices[0]))
    assert (orders(reading), reading.problems) == ({"Ana": "shoot Paint 1"}, ())


def test_doubts_about_players_with_a_whole_order_are_dismissed_together():
    inbox = pasted("Ana: jump, ML\nAna: Shoot, my wifi died\nBo: swipe, DL\nBo: nice, +1 ball\nCy: jump, mid")
    problems = read(inbox).problems
    assert [(each.aside, each.choices[0].label) for each in problems] == [
        (True, "Keep Jump"),
        (True, "Ignore it"),
        (False, "Mid-Left"),
    ]
    reading = read(inbox.choose(dismissal(problems)))
    assert (orders(reading), problem_lines(reading)) == (
        {"Ana": "jump Mid-Left", "Bo": "swipe Deep-Left", "Cy": "jump -"},
        [5],
    )
    assert problem_lines(read(pasted("Ana: or maybe assist", inbox=inbox.choose(dismissal(problems))))) == [
        5,
        1,
    ]


def test_steal_can_be_settled_once_for_the_match():
    inbox = pasted("Ana: steal, ML\nBo: I'm stealing, DL\nCy: block, DR")
    settled = inbox.choose(choice(read(inbox).problems[0], "“steal” is always Swipe"))
    assert problem_lines(read(settled)) == [3]
    later = read("Di: steal\nEli: what a steal\nFay: steal or jump", earlier=(settled,))
    assert (orders(later), problem_lines(later)) == ({"Di": "swipe -", "Eli": "- -", "Fay": "- -"}, [2, 3])


def test_what_was_settled_in_a_match_of_format_1_keeps_its_effect():
    """That reader took Eli's line 6 and Hal's line 11 without asking."""
    saved = json.loads((SAVES / "match-1-mid-round.json").read_text(encoding="utf-8"))
    reading = Record.from_json(saved).match.read()
    assert list(orders(reading).values()) == [
        *("shoot Paint 1", "jump Mid-Left", "swipe Mid-Right", "assist Mid-Left"),
        *("- Mid-Left", "swipe Mid-Left 1", "swipe Mid-Right", "jump Mid-Left"),
    ]
    assert [(each.entry, each.line) for each in reading.problems] == [(1, 6), (1, 8), (1, 9), (2, 11)]
