import json

import pytest
from hypothesis import given

from courtside.blacktop.formats import read_script
from courtside.blacktop.rules.engine import Floor, play_of
from courtside.blacktop.rules.resolve import resolve
from courtside.blacktop.rules.state import RING, SEATS
from tests.blacktop.lab.positions import eight, house_rules, orders, states
from tests.paths import CASES

SCRIPTS = [json.loads(line) for line in (CASES / "blacktop.jsonl").read_text(encoding="utf-8").splitlines()]


def assert_engine_repeats(played):
    original = Floor(played.before)
    floor, scored_at, expected = original.copy(), [0] * 12, [0] * 12
    floor.play([play_of(order) for order in played.orders], scored_at)
    assert (original.state(), floor.state()) == (played.before, played.after)
    for seat, before, after in zip(SEATS, played.before.players, played.after.players, strict=True):
        expected[RING.index(before.location) + 6 * (seat >= 4)] += after.points - before.points
    assert scored_at == expected


@given(states, eight(orders), house_rules)
def test_the_engine_equals_the_referee(state, given_orders, rules):
    assert_engine_repeats(resolve(state, given_orders, rules))


@pytest.mark.parametrize(
    "case", [case for case in SCRIPTS if case.get("rounds")], ids=lambda case: case["name"]
)
def test_the_engine_equals_the_referee_on_the_cases(case):
    for played in read_script(case).rounds.values():
        assert_engine_repeats(played)
