"""The sample files, through the command line."""

import csv
import io
import json
from collections import Counter

import pytest

from benchmarks.orders_wordings import CONTEXT, LAYOUTS, cases, outcome
from courtside.blacktop.reading import Inbox, read_orders
from tests.blacktop.reading.reading_helpers import NOW
from tests.paths import CASES

FOLDER = CASES / "orders"
EXPECT = json.loads((FOLDER / "expect.json").read_text(encoding="utf-8"))
PASTES = json.loads((CASES / "pastes" / "expect.json").read_text(encoding="utf-8"))
NOTHING = {"action": None, "move": None, "buy": 0}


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


def _semicolons(text):
    out = io.StringIO()
    csv.writer(out, delimiter=";").writerows([["Orders", ""], [], *csv.reader(io.StringIO(text))])
    return out.getvalue().encode()


SAVED_AS = {
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "upper case": lambda text: text.upper().encode(),
    "semicolons under a title": _semicolons,
}


@pytest.mark.parametrize(
    ("name", "form"),
    [
        (name, form)
        for name in EXPECT
        for form in SAVED_AS
        if "semicolons" not in form or name.endswith(".csv")
    ],
)
def test_sample_reads_the_same_however_it_is_saved(cli, name, form):
    data = SAVED_AS[form]((FOLDER / name).read_text(encoding="utf-8"))
    answer = json.loads(
        cli("blacktop", "orders", "-", "--roster", EXPECT[name]["roster"], "--json", stdin=data).out
    )
    assert answer["orders"] == EXPECT[name]["orders"]
    assert len(answer["problems"]) == len(EXPECT[name]["problems"])


def expect_no_silent_misread(answer, meant):
    """Each part is the one meant; where the reader asks, it may be empty instead."""
    for name in {*answer["orders"], *meant}:
        for part, empty in NOTHING.items():
            allowed = {meant.get(name, NOTHING)[part], *[empty] * bool(answer["problems"])}
            assert answer["orders"].get(name, NOTHING)[part] in allowed, (name, part, answer)


@pytest.mark.parametrize("name", PASTES)
def test_a_paste_is_never_misread(cli, zone, name):
    case = PASTES[name]
    zone(case.get("tz", "UTC"))
    flags = ("--roster", case["roster"], "--json", *case.get("args", ()))
    answer = json.loads(cli("blacktop", "orders", CASES / "pastes" / name, *flags).out)
    expect_no_silent_misread(answer, case["orders"])
    assert bool(answer["problems"]) in {"must": [True], "never": [False], "may": [True, False]}[case["ask"]]


WORDINGS = [case for path in sorted(CASES.glob("wordings*.jsonl")) for case in cases(path)]
"""One player's messages and the order meant, model-labelled."""


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_wording_gives_a_wrong_order_unasked_and_clear_ones_cost_at_most_a_press(layout):
    outcomes = [(case, outcome(case, LAYOUTS[layout])) for case in WORDINGS]
    assert [case for case, found in outcomes if found == "WRONG UNASKED"] == []
    clear = Counter(found.partition(",")[0] for case, found in outcomes if case["kind"] == "clear")
    assert clear["unasked"] >= 0.8 * clear.total()
    assert clear["unasked"] + clear["first answer"] >= 0.95 * clear.total()


def test_chatter_never_changes_the_order_that_stands():
    for case in (case for case in WORDINGS if case["kind"] == "chatter"):
        lines = [f"Ana: {text}" for text in case["messages"]]
        first, last = (
            read_orders(Inbox().paste("\n".join(some), NOW), CONTEXT) for some in (lines[:1], lines)
        )
        assert first.missing[0] == 0 or first.problems or last.orders == first.orders, case
