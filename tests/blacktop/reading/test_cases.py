"""The sample files, through the command line."""

import csv
import io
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
