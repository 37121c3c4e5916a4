import csv
import io
from dataclasses import replace

import pytest

from courtside.base import links
from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action, Order
from courtside.blacktop.script import read_script, write_script
from courtside.blacktop.simulate import NEW_MATCH, read_simulation, sample_game
from courtside.blacktop.state import Player, State
from tests.ui.driver import Driver

POSITION = State((Player(Location.PAINT, 2, 5),) + (Player(),) * 7, rack=4, played=6)
ORDERS = (Order(Action.SHOOT, Location.MID_LEFT),) + (Order(),) * 7


def from_the_desk(**change):
    script = replace(NEW_MATCH, **{"start": POSITION, "rounds": (ORDERS,)} | change)
    return Driver(f"lab/simulate/{links.pack(write_script(script))}")


def asked(tab):
    ((_, request),) = tab.jobs.values()
    return read_simulation(request)


def test_a_link_from_the_desk_fixes_its_orders_and_every_sample_keeps_them():
    tab = from_the_desk()
    assert "Fixed orders (1)" in tab.text
    tab.click("B1")
    tab.click("Jump")
    tab.click("Simulate")
    simulation, results = asked(tab), tab.app.route
    assert simulation.script.start == POSITION
    assert simulation.fixed == ((*ORDERS[:4], Order(Action.JUMP), *ORDERS[5:]),)
    tab.finish_jobs(games=30)
    for words in ("Team A wins", "Earns Tokens", "Eliminated", "A vote is needed", "Mean margin", "±"):
        assert words in tab.text
    tab.click("Export CSV")
    rows = list(csv.DictReader(io.StringIO(tab.downloads[0].content.decode("utf-8-sig"))))
    assert f"{float(rows[0]['Value']):.1%}" in tab.text and rows[0]["Games"] == "30"

    tab.fire("submit", "Any game", {"game": "31"})
    assert "at most 30" in tab.text
    tab.fire("submit", "Any game", {"game": "7"})
    replayed = read_script(links.unpack(tab.app.route.removeprefix("replay/")))
    assert replayed == sample_game(simulation, 6) and replayed.rounds[0][0] == ORDERS[0]
    tab.go(results)
    assert not tab.jobs and "Stopped at 30 of 1,000 games" in tab.text


def test_one_round_has_no_awards_and_two_sets_of_rules_stand_side_by_side():
    tab = from_the_desk()
    tab.click("One round")
    tab.click("Simulate")
    tab.finish_jobs(games=5)
    assert "Team A leads" in tab.text and "Eliminated" not in tab.text

    tab = Driver("lab/simulate")
    tab.fire("change", "", "200")
    tab.run(tab.app.screen._compare, True)
    tab.click("Winning team")
    tab.click("Simulate")
    versus = asked(tab).versus
    assert (versus.unique_among, versus.winners, asked(tab).starts) == ("pool", "winning-team", (None,) * 8)
    tab.finish_jobs(games=5)
    assert "The Tokens change" in tab.text and "The whole winning team is safe" in tab.text


def test_cancelling_stops_the_job_and_a_failure_can_be_retried():
    tab = from_the_desk(rounds=())
    tab.click("Simulate")
    tab.click("Cancel")
    assert not tab.jobs and "Stopped at 0 of 1,000 games" in tab.text
    tab.click("Run again")
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text and "Run again" in tab.text


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("lab/nowhere", "no page at this address"),
        ("lab/simulate/xyz", "damaged"),
        ("lab/results", "names no simulation"),
        (f"lab/results/{links.pack({'teams': 3})}", "eams must be an object"),
        (
            f"lab/simulate/{links.pack(write_script(replace(NEW_MATCH, start=State(played=8))))}",
            "nothing is left",
        ),
        ("lab/notebook/gone", "not saved in this browser"),
        ("lab/playbooks/gone/trial", "not saved in this browser"),
    ],
)
def test_a_bad_link_says_why(route, cause):
    assert cause in Driver(route).text
