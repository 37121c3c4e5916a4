"""The sample files, through the command line."""

import csv
import io
import json
from dataclasses import asdict

import pytest

from tests.blacktop.reading.reading_helpers import ANA, read
from tests.paths import CASES

FOLDER = CASES / "orders"
EXPECT = json.loads((FOLDER / "expect.json").read_text(encoding="utf-8"))
PASTES = json.loads((CASES / "pastes" / "expect.json").read_text(encoding="utf-8"))
WORDINGS = [*map(json.loads, (CASES / "wordings.jsonl").read_text(encoding="utf-8").splitlines())]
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


@pytest.mark.parametrize("layout", ["Ana: {}", "Ana — 1:00 PM\n{}", "[5/14/2025 1:00 PM] Ana\n{}\n"])
def test_the_wordings_are_never_misread_and_the_clear_ones_raise_no_question(layout):
    for case in WORDINGS:
        reading = read("\n".join(map(layout.format, case["messages"])))
        answer = {"orders": {"Ana": asdict(reading.orders[ANA])}, "problems": reading.problems}
        expect_no_silent_misread(answer, {"Ana": case["order"]})
        assert not (case["kind"] == "clear" and reading.problems), case
