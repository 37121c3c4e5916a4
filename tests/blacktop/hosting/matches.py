"""Matches for the tests of hosting."""

import json
from dataclasses import replace

from hypothesis import strategies as st

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER, sample_match
from courtside.blacktop.reading import PARTS
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, State
from courtside.blacktop.scoresheet import Scoresheet

NOW = 1_800_000_000
ANA, BO, CY, DI, ELI, FAY, GUS, HAL = range(8)

an_order = st.builds(
    Order, st.sampled_from([None, *Action]), st.sampled_from([None, *Location]), st.integers(0, 2)
)
a_round = st.tuples(*[an_order] * 8)


def sheet_of(start=None, orders=(), roster=SAMPLE_ROSTER, **more):
    return Scoresheet("Test", roster, HouseRules(), start or State(), tuple(orders), **more)


def fresh():
    return Record.new(HostedMatch(sheet_of(), id="1e57"), NOW)


def do(record, *some_steps):
    for step in some_steps:
        record = record.do(step, NOW)
    return record


def finished():
    """The sample played out: Di earns 2 Tokens and Eli 1, and they vote between Gus and Hal."""
    record = replace(sample_match(NOW), sandbox=False)
    return do(record, steps.Resolve(8, record.match.read().orders))


def by_hand(number, orders):
    parts = [(seat, part, getattr(order, part)) for seat, order in enumerate(orders) for part in PARTS]
    return steps.ByHand(number, tuple(part for part in parts if part[2]))


def ended_with(points, **more):
    return sheet_of(State(tuple(Player(points=total) for total in points), played=8), **more)


def reopened(record):
    return Record.from_json(json.loads(record.to_text()))
