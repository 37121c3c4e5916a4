import csv
import io
import re
from dataclasses import replace

from courtside import jobs
from courtside.base import links
from courtside.blacktop.formats import read_script, write_script
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, State
from courtside.blacktop.simulate import NEW_MATCH, Simulation, read_simulation, sample_game, write_simulation
from tests.ui.driver import Driver

POSITION = State((Player(Location.PAINT, 2, 5),) + (Player(),) * 7, rack=4, played=6)
ORDERS = (Order(Action.SHOOT, Location.MID_LEFT),) + (Order(),) * 7
SCRIPT = replace(NEW_MATCH, start=POSITION, rounds=(ORDERS,))
PACKED = links.pack(write_script(SCRIPT))


def asked(tab):
    ((_, request),) = tab.jobs.values()
    return read_simulation(request)


def script_at(tab, section):
    assert tab.address.startswith(f"{section}/")
    return read_script(links.unpack(tab.address.split("/")[1]))


def test_odds_from_a_position_keep_its_orders_in_every_game():
    tab = Driver(f"lab/odds/{PACKED}")
    tab.type("Team B", "partners")
    simulation, odds = asked(tab), tab.address
    assert (simulation.script.start, simulation.fixed) == (POSITION, (ORDERS,))
    assert asked(tab.reload()) == simulation and simulation.bots == ("strong", "partners")
    tab.finish_jobs(games=30)
    for words in ("Team A wins", "Earns Tokens", "Eliminated", "Mean margin", "±"):
        assert words in tab.text
    tab.click("Export CSV")
    rows = list(csv.DictReader(io.StringIO(tab.downloads[0].content.decode("utf-8-sig"))))
    assert f"Team A wins{float(rows[0]['Value']):.1%}" in tab.text and rows[0]["Games"] == "30"

    tab.type("Game number", "1001")
    tab.click("Open")
    assert "at most 1,000" in tab.text
    tab.type("Game number", "7")
    tab.click("Open")
    assert script_at(tab, "replay") == sample_game(simulation, 6)
    assert script_at(tab, "replay").rounds[0][0] == ORDERS[0]
    tab.go(odds)
    assert not tab.jobs and "Stopped at 30 of 1,000 games" in tab.text
    tab.click("Edit the position")
    assert script_at(tab, "round") == SCRIPT


def test_old_addresses_lead_to_the_board_or_to_their_results():
    assert script_at(Driver(f"lab/simulate/{PACKED}"), "round") == SCRIPT
    simulation = Simulation(replace(SCRIPT, rounds=()), ("random", "snipers"), 77, -5, fixed=(ORDERS,))
    for part in ("simulate", "results"):
        assert asked(Driver(f"lab/{part}/{links.pack(write_simulation(simulation))}")) == simulation
    tab = Driver("lab/simulate")
    tab.type("B2", "Deep-Left")
    tab.click("From a position")
    assert script_at(tab, "round").start.players[5].location is Location.DEEP_LEFT


def test_no_figure_is_given_an_interval_that_says_nothing():
    tab = Driver(f"lab/odds/{PACKED}")
    tab.type("Play only one round", True)
    tab.finish_jobs(games=20)
    assert "Team A leads" in tab.text and "Eliminated" not in tab.text and "A17 " in tab.text
    for layer in ("Points", "At the end"):
        tab.click(layer)
        assert not re.search(r"± 0(\.00)?(?![.\d])|\d\.00|\b0\.0–0\.0", tab.text)

    whole = replace(
        SCRIPT, start=replace(POSITION, played=7), rounds=((Order(Action.JUMP, Location.PAINT),) * 8,)
    )
    tab = Driver(f"lab/odds/{links.pack(write_script(whole))}")
    tab.finish_jobs(games=5)
    assert "nothing is left to chance" in tab.text and "%" not in tab.text


def test_the_compared_rules_follow_the_first_and_the_chosen_set_is_in_the_address():
    tab = Driver("lab/simulate")
    tab.type("A unique total: among contenders", True)
    tab.click("Winning team")
    rules, versus = asked(tab).script.rules, asked(tab).versus
    assert (rules.winners, versus) == ("winning-team", rules.switched("unique_among", "pool"))
    tab.finish_jobs(games=5)
    assert "The Tokens change" in tab.text
    tab.click("Among contenders")  # The last of that name is beside the replays.
    odds = tab.address
    for _ in range(2):
        tab.go(odds)
        tab.click("Open")
        assert script_at(tab, "replay").rules == versus


def test_a_refused_seed_stays_in_its_field():
    tab = Driver("lab/simulate")
    tab.type("Seed", "1.5")
    assert tab.reload().value("Seed") == "1.5" and "Seed must be a whole number" in tab.text


def test_cancel_keeps_the_results_even_if_it_is_run_again_and_a_failure_can_be_retried():
    def answer(games):
        ((ticket, (name, request)),) = tab.jobs.items()
        *_, summary = jobs.start(name, request | {"games": games})
        tab.run(lambda: tab.page.answer(ticket, summary, False, more=True))

    tab = Driver(f"lab/odds/{PACKED}")
    answer(12)
    tab.click("Cancel")
    assert not tab.jobs and "Stopped at 12 of 1,000 games" in tab.text
    tab.click("Run again")
    answer(3)
    assert "12 games · seed" in tab.text and "3 of 1,000" in tab.text
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text and "Stopped at 12" in tab.text
