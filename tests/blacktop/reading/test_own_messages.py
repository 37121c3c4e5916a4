"""The messages that Courtside writes for the host are known again when they come back in a paste."""

from courtside.blacktop.hosting import posts
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, Location, Roster, State
from courtside.blacktop.scoresheet import Scoresheet
from tests.blacktop.reading.reading_helpers import ANA, PLAYERS, orders, pasted, read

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
