"""The odds panel, and the links that the releases made to screens that it has replaced."""

import csv
import io
import json
import re
from dataclasses import replace

import pytest

from courtside import jobs
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, State
from courtside.blacktop.simulate import NEW_MATCH, read_simulation, sample_game
from courtside.ui.blacktop.sandbox.boards import open_board
from tests.paths import SAVES
from tests.ui.driver import Driver
from tests.ui.round.rounds import round_route, rows

POSITION = State((Player(Location.PAINT, 2, 5),) + (Player(),) * 7, rack=4, played=6)
ORDERS = (Order(Action.SHOOT, Location.MID_LEFT),) + (Order(),) * 7
SHEET = replace(NEW_MATCH, start=POSITION, orders=(ORDERS,))
RELEASED = [json.loads(line) for line in (SAVES / "sandbox-links.jsonl").read_text().splitlines()]


def with_odds(sheet=SHEET):
    tab = Driver(round_route(sheet))
    tab.click("Odds")
    return tab


def request(tab):
    tab.wait(1)
    ((_, asked),) = tab.jobs.values()
    return asked


def asked(tab):
    return read_simulation(request(tab))


def finish(tab, games):
    tab.wait(1)
    tab.finish_jobs(games=games)


def test_odds_keep_the_boards_orders_in_every_game_and_their_choices_in_the_address():
    tab = with_odds()
    tab.type("Team B", "partners")
    simulation, odds = asked(tab), tab.address
    assert (simulation.sheet.start, simulation.fixed) == (POSITION, (ORDERS,))
    assert asked(tab.reload()) == simulation and simulation.bots == ("strong", "partners")
    finish(tab, 30)
    for words in ("Team A wins", "Earns Tokens", "Eliminated", "±"):
        assert words in tab.text
    tab.click("Export CSV")
    table = list(csv.DictReader(io.StringIO(tab.downloads[0].content.decode("utf-8-sig"))))
    assert f"Team A wins{float(table[0]['Value']):.1%}" in tab.text and table[0]["Games"] == "30"
    tab.click("Margins")
    assert "Mean margin" in tab.text

    tab.click("Replays")
    tab.type("Game number", "401")
    tab.click("Open")
    assert "at most 400" in tab.text
    tab.type("Game number", "7")
    tab.click("Open")
    assert tab.app.screen.sheet == sample_game(simulation, 6)
    tab.go(odds)
    tab.wait(1)
    assert not tab.jobs and "30 games" in tab.text
    tab.click("More")
    tab.click("Link")
    assert asked(Driver(tab.copied[-1].partition("#/")[2])) == simulation


def test_the_odds_follow_a_change_and_leave_the_later_rounds_alone():
    def wins():
        finish(tab, 20)
        return re.search(r"Team A wins([\d.]+%)", tab.text)[1]

    tab = with_odds(SHEET.with_round())
    tab.click("Previous round")
    assert wins() != "0%" and asked_rounds(tab) == 6
    tab.type("B4's points", "99")
    assert wins() == "0%" and tab.app.screen.board.entered.played == 8


def asked_rounds(tab):
    return read_simulation(tab.app.screen.jobs()[0].request).played


def test_a_point_given_and_taken_back_leaves_the_odds_as_they_were():
    tab = with_odds(sample_game(asked(with_odds(NEW_MATCH)), 0).up_to(5))
    before, points = request(tab), int(tab.value("A1's points"))
    tab.type("A1's points", str(points + 1))
    assert len(asked(tab).sheet.views(0)) == 5
    tab.type("A1's points", str(points))
    assert request(tab) == before


def test_the_odds_of_a_match_in_play_keep_its_secrets_out_of_the_address():
    tab = Driver("blacktop")
    tab.run(lambda: open_board(tab.page, SHEET, 7, odds=True))
    assert asked(tab).fixed == (ORDERS,) and re.fullmatch(r"round/my-\w+/7/odds", tab.address)
    finish(tab, 5)
    tab.click("Replays")
    tab.click("Open")
    assert re.fullmatch(r"replay/my-\w+", tab.address) and tab.reload().app.screen.sheet.played == 8
    tab.click("Copy link")
    assert not tab.copied and "secrets" in tab.regions["dialog"]


@pytest.mark.parametrize("link", RELEASED, ids=lambda link: f"{link['release']}-{link['route'][:11]}")
def test_a_released_link_opens_on_what_it_held(link):
    tab = Driver(link["route"])
    if link["route"].startswith("replay"):
        tab.click("8")
    if "points" in link:
        assert [int(row[3].split()[0]) for row in rows(tab)] == link["points"]
    if odds := link.get("odds"):
        found = request(tab)
        found |= {"rounds": len(found["rounds"]), "compares": bool(found["versus"])}
        assert {key: found[key] for key in odds} == odds


def test_no_figure_is_given_an_interval_that_says_nothing():
    tab = with_odds()
    tab.click("Options")
    tab.type("Play only this round", True)
    tab.click("Players")
    finish(tab, 20)
    assert "Team A leads" in tab.text and "Eliminated" not in tab.text and "A17 " in tab.text
    tab.click("Court")
    for layer in ("Points", "At the end"):
        tab.click(layer)
        assert not re.search(r"± 0(\.00)?(?![.\d])|\d\.00|\b0\.0–0\.0", tab.text)

    jumps = (Order(Action.JUMP, Location.PAINT),) * 8
    tab = with_odds(replace(SHEET, start=replace(POSITION, played=7), orders=(jumps,)))
    assert "nothing to chance" in tab.text and asked(tab).fixed == ()


def test_a_whole_match_compares_rules_and_replays_the_chosen_set():
    tab = Driver("lab/simulate")
    tab.type("Compare with", "unique_among")
    tab.click("Options")
    tab.type("odds-start-5", "Deep-Left")
    simulation = asked(tab)
    assert (simulation.versus.unique_among, simulation.starts[5]) == ("pool", Location.DEEP_LEFT)
    finish(tab, 5)
    assert "The Tokens change" in tab.text
    tab.click("Replays")
    tab.click("Among contenders")
    tab.click("Open")
    assert tab.app.screen.sheet.rules == simulation.versus


def test_a_refused_seed_stays_in_its_field():
    tab = with_odds()
    tab.click("Options")
    tab.type("Seed", "1.5")
    assert tab.reload().value("Seed") == "1.5" and "Seed must be a whole number" in tab.text


def test_cancel_keeps_the_results_and_a_failure_can_be_retried():
    tab = with_odds()
    *_, summary = jobs.start("blacktop.simulate", request(tab) | {"games": 12})
    tab.run(lambda: tab.page.answer(next(iter(tab.jobs)), summary, False, more=True))
    tab.click("Cancel")
    assert not tab.jobs and "Stopped at 12 of 400" in tab.text and "12 games · seed" in tab.text
    assert "stale" not in tab.markup
    tab.click("Run again")
    tab.wait(1)
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text
    tab.click("Run again")
    assert request(tab) and "The worker stopped." not in tab.text
