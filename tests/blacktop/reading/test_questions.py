"""A player has at most one question, and it costs one press."""

import json

import pytest

from courtside.blacktop.hosting.record import Record
from courtside.blacktop.reading import Choice
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import (
    ANA,
    NOW,
    PLAYERS,
    answered,
    choice,
    labels,
    orders,
    pasted,
    problem_lines,
    read,
)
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


def test_one_click_takes_a_message_of_several_lines():
    inbox = pasted("Ana — 1:00 PM\nsorry, was at the dentist\nAction: shoot\nMove: paint\nBuy: 1")
    (problem,) = read(inbox).problems
    reading = read(inbox.choose(problem.choices[0]))
    assert (orders(reading), reading.problems) == ({"Ana": "shoot Paint 1"}, ())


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
    assert [(each.entry, each.line) for each in reading.problems] == [(1, 6), (1, 9), (2, 11)]


def test_however_much_a_player_writes_there_is_one_question_which_shows_it_in_order():
    lines = ["Ana: jump, DR", "Ana: swipe instead", "Ana: oh shoot", "Ana: ugh go back to my first one"]
    (problem,) = read("\n".join(["Ana: how was your day", *lines[:2], "Bo: hi", *lines[2:]])).problems
    assert [each.text for each in problem.said] == lines
    assert labels(problem) == ["Keep Swipe, Deep-Right", "Shoot, Deep-Right", "Jump, Deep-Right", "No order"]


@pytest.mark.parametrize("words", ["thanks!", "ok 👍", "gl all :)", "lol", "@Marc thank you"])
def test_a_pleasantry_is_no_question(words):
    assert read(f"Ana: jump, DR\nAna: {words}").problems == ()


def test_balls_for_the_team_are_a_purchase_only_if_they_are_bought():
    bought, boasted = (read(f"Ana: jump, DR\nAna: {verb}2 balls for the team") for verb in ("buy ", ""))
    assert (orders(bought), bought.problems) == ({"Ana": "jump Deep-Right 2"}, ())
    assert (orders(boasted), len(boasted.problems)) == ({"Ana": "jump Deep-Right"}, 1)


def test_one_choice_accepts_a_round_in_which_everybody_chats():
    talk = ["so they camp deep left huh", "Shoot.", "nice assist btw", "they will all swipe"] * 2
    lines = (
        f"{each.name}: jump, DR\n{each.name}: {words}" for each, words in zip(PLAYERS, talk, strict=True)
    )
    inbox = pasted("\n".join(lines))
    reading = read(inbox.choose(read(inbox).accept_all))
    assert (len(read(inbox).problems), reading.problems) == (8, ())
    assert set(orders(reading).values()) == {"jump Deep-Right"}


@pytest.mark.parametrize(
    "remark",
    [
        "no rush on the results",
        "I have no idea how Bo does it",
        "what happens if we tie",
        "we are doomed if they swipe",
        "no one ever goes to the paint",
        "does a jump count if the rack is empty",
        "they always jump in paint its so annoying",
    ],
)
def test_a_condition_or_negation_that_is_not_about_their_order_leaves_it_chosen(remark):
    inbox = pasted(f"Ana: jump, DR\nAna: {remark}")
    reading = read(inbox.choose(read(inbox).accept_all))
    assert (orders(reading), reading.problems) == ({"Ana": "jump Deep-Right"}, ())


def test_the_known_words_spell_the_first_answer():
    inbox = pasted("Ana: sorry for the late sub! swipe, deep mid")
    assert orders(read(inbox.choose(read(inbox).accept_all))) == {"Ana": "swipe Deep-Mid"}


@pytest.mark.parametrize(
    "text",
    [
        "don't shoot and go to paint",
        "if Bo is there, shoot, paint",
        "jump, next to paint",
        "jump, mid",
        "nice assist btw",
        "jump, DR\nAna: shoot if I have a ball",
        "jump, DR\nAna: unless Bo objects",
        "jump, DR\nAna: nvm",
        "jump, DR\nAna: nope",
        "jump, DR\nAna: chickening out, swipe instead of jump",
        "jump, DR\nAna: keep the jump but deep mid not deep right",
        "jump, DR\nAna: *shoot",
        "jump, DR\nAna: mid left, not deep right, my bad",
        "jump, DR\nAna: I think I should do swipe and paint",
        "jump, DR\nAna: ugh no go back to my first one",
        "jump, DR\nAna: hmm not there, gimme a sec",
        "jump, DR\nAna: pls delete that order",
        "jump, DR\nAna: I can't jump",
        "jump, DR\nAna: I'd switch if Bo does",
        "jump, DR\nAna: team wants paint or ML",
        "jump, DR\nAna: that is a trap, take me to deep mid",
        "jump, DR, buy 1\nAna: no balls",
        "jump, DR\nAna: what if I do this\nAna: swipe, paint",
    ],
)
def test_what_is_negated_conditional_or_ambiguous_has_no_answer_chosen(text):
    reading = read(f"Ana: {text}")
    assert (len(reading.problems), reading.accept_all.decisions) == (1, ())


def test_an_answer_holds_only_for_what_the_host_was_shown():
    inbox = answered("Ana — 1:00 PM\njump, DR\nAna — 3:00 PM\nwhat a game", "Keep")
    assert read(inbox).problems == ()
    for time in ("2:00", "4:00"):
        assert read(pasted(f"Ana — {time} PM\nsike", inbox=inbox)).question(ANA)
    assert orders(read(pasted("Ana — 4:00 PM\nswipe, DL", inbox=inbox))) == {"Ana": "swipe Deep-Left"}


def test_a_whole_order_by_hand_answers_the_question_and_a_part_does_not():
    inbox = pasted("Ana: jump, DR\nAna: sike").by_hand(ANA, "action", Action.SWIPE, NOW)
    assert labels(read(inbox).question(ANA))[0] == "Keep Swipe, Deep-Right"
    assert read(inbox.by_hand(ANA, "move", Location.PAINT, NOW)).problems == ()


def test_remarks_that_an_older_release_dismissed_stay_dismissed():
    inbox = pasted("Ana: jump, ML\nAna: Shoot, my wifi died\nAna: sure, paint")
    reading = read(inbox.choose(Choice("Dismiss all", (("1:asides:0", "skip"),))))
    assert (orders(reading), reading.problems) == ({"Ana": "jump Mid-Left"}, ())
