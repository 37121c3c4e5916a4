"""Any position and any orders, legal or not, for property tests."""

from hypothesis import strategies as st

from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import ROUNDS, Clockwise, Location, Player, State

counts = st.integers(0, 7) | st.sampled_from([0, 1, 40, 10**15])
locations = st.sampled_from(Location)
crowded = st.sampled_from([Location.PAINT, Location.DEEP_MID])
orders = st.builds(Order, st.none() | st.sampled_from(Action), st.none() | locations, st.integers(0, 3))
house_rules = st.builds(HouseRules, st.sampled_from(Clockwise))


def eight(items):
    return st.tuples(*[items] * 8)


def _players(where):
    return eight(st.builds(Player, where, counts, counts, counts))


states = st.builds(State, _players(locations) | _players(crowded), counts, st.integers(0, ROUNDS - 1))
