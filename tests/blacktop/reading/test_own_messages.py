"""The messages that Courtside writes for the host are known again when they come back in a paste."""

import re
from dataclasses import replace

import pytest

from courtside.blacktop.hosting import posts
from courtside.blacktop.hosting.match import HostedMatch, Window
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, Location, Roster, State
from courtside.blacktop.scoresheet import Scoresheet
from tests.blacktop.reading.reading_helpers import ANA, NOW, PLAYERS, orders, pasted, read

ROUND = (
    Order(Action.SHOOT, Location.DEEP_LEFT, 2),
    Order(Action.JUMP, Location.PAINT),
    Order(Action.ASSIST, Location.DEEP_MID),
    *[Order()] * 5,
)
ROSTER = Roster(tuple(player.name for player in PLAYERS))
MATCH = HostedMatch(Scoresheet("Final", ROSTER, HouseRules(), State(), (ROUND,) * ROUNDS), started=True)


def test_no_message_is_read_as_an_order_even_without_its_text_or_the_hosts_name():
    rounds = (report for number in (0, 1, 2, ROUNDS) for report in posts.after_round(MATCH, number))
    for report in (*posts.opening(MATCH), *rounds):
        for inbox in (pasted(report.text, onto=ANA), f"Somebody — 1:00 PM\n{report.text}"):
            reading = read(inbox)
            assert (orders(reading), reading.problems) == ({}, ()), report.text


def test_what_comes_before_a_result_is_held():
    result = posts.after_round(MATCH, 1)[1 + ANA].text
    reading = read(pasted(f"shoot, deep left, buy 2\n{result}\njump", onto=ANA), round=2)
    assert (orders(reading), len(reading.problems)) == ({"Ana": "jump -"}, 1)


def as_copied(text):
    """Discord shows markup, and a time in the reader's own zone."""
    text = re.sub(r"<t:\d+:F>", "Wednesday, May 14, 2025 10:00 PM", re.sub(r"<t:\d+:R>", "in 2 hours", text))
    return re.sub(r"(?m)\*\*|\\|^#+ |^-#? ", "", text)


@pytest.mark.parametrize(
    ("signed", "header"),
    [
        ("Ana — 12:00 PM\n", "Courtside\nAPP\n — 1:00 PM\n"),
        ("[12:00 PM] Ana: ", "[1:00 PM] APP Courtside: "),
        ("", ""),
    ],
)
def test_a_connected_channel_raises_no_question_about_the_desks_own_messages(signed, header):
    site = "https://courtside.example/"
    unplayed = replace(
        MATCH, sheet=replace(MATCH.sheet, orders=()), windows={n: Window(deadline=NOW) for n in (0, 1)}
    )
    waiting = replace(unplayed, started=False)
    sent = (
        *posts.opening(waiting, site=site),
        *posts.invitations(waiting, site=site),
        *posts.after_round(unplayed, 0, site=site),
        *posts.after_round(MATCH, ROUNDS, site=site),
        *posts.final(MATCH, site=site),
    )
    texts = [*(post.text for post in sent), posts.reminder(unplayed, [ANA])]
    for text in (*texts, posts.resent("an earlier text", texts[-2])):
        own = f"{signed}Ana, round 1: jump, move to Paint\n"
        reading = read(
            pasted(f"{own}{header}{as_copied(text)}", onto=ANA),
            posted=tuple(texts),
            round=1,
            opened=NOW - 50_000,
        )
        assert (orders(reading), reading.problems) == ({"Ana": "jump Paint"}, ()), text
