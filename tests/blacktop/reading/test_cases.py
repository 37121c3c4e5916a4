"""The sample files, through the command line."""

import json

import pytest

from tests.paths import CASES

FOLDER = CASES / "orders"
EXPECT = json.loads((FOLDER / "expect.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECT)
def test_sample_gives_its_orders_and_problems(cli, name):
    case = EXPECT[name]
    ran = cli("blacktop", "orders", FOLDER / name, "--roster", case["roster"], "--json")
    answer = json.loads(ran.out)
    players = [entry.split("=")[0] for entry in case["roster"].split(",")]
    assert ran.status == 0
    assert answer["orders"] == case["orders"]
    assert [problem["line"] for problem in answer["problems"]] == case["problems"]
    assert answer["missing"] == [player for player in players if player not in case["orders"]]
