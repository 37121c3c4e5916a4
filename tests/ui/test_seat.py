"""A player's seat, and the scoreboard link."""

import json
import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from courtside.blacktop.hosting import posts, steps
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, Roster, State
from tests.blacktop.hosting.matches import ANA, BO, CY, ELI, NOW, do, finished, fresh, sheet_of
from tests.discord.serving import route_in
from tests.paths import SAVES
from tests.ui.driver import Driver

SITE = "https://courtside.example/"
SHOTS = [Order(Action.SHOOT, Location.DEEP_LEFT)] * 4 + [Order(Action.ASSIST)] * 4
STARTED = do(fresh(), steps.Resolve(0, [Order()] * 8))
ROUND_2 = do(STARTED, steps.Resolve(1, SHOTS), steps.Schedule(2, None, NOW + 300))


def link(record, seat, number=None, **more):
    number = record.match.sheet.played if number is None else number
    written = posts.after_round(record.match, number, site=SITE, **more)
    return route_in(next(report.text for report in written if report.seat == seat))


def give(tab, *names):
    for name in names:
        tab.click(name)


def test_a_seat_shows_what_its_player_knows_and_keeps_the_order_over_a_reload():
    tab = Driver(link(ROUND_2, ANA))
    for words in ("Round 2 of 8", "You are at Deep-Left", "3 pts", "0 balls", "5:00", "Shoot at Deep-Mid"):
        assert words in tab.text
    give(tab, "Jump", "Copy my order")
    assert (tab.copied, tab.page.toast.text) == ([], "Pick a move.")
    give(tab, "Mid-Left", "Balls that Ana buys: one more")
    give(tab.reload(), "Copy my order")
    assert tab.copied == ["Ana, round 2: jump, move to Mid-Left, buy 1"]
    assert "Paste it in your private channel" in tab.text
    assert not tab.fetches
    assert "Pick an action and a move" in Driver(link(ROUND_2, BO), tab.storage).text
    assert "You began an order for round 2" in Driver(link(STARTED, ANA), tab.storage).text


def test_a_seat_gives_only_legal_orders():
    tab = Driver(link(ROUND_2, ANA))
    tab.press("1")
    assert tab.page.toast.text == "You have no ball to shoot."
    give(tab, "Jump", "Mid-Left", "Balls that Ana buys: one more")
    corrected = do(ROUND_2, steps.Correct(1, {ANA: Order(Action.JUMP, Location.DEEP_RIGHT, 1)}, ""))
    tab.go(link(corrected, ANA))
    give(tab, "Deep-Mid", "Copy my order")
    assert tab.copied == ["Ana, round 2: jump, move to Deep-Mid"]


@pytest.mark.parametrize(
    "name", ["Ana", "Jump Man", "Paint", "a_b_c", "Dr. No: 2", "round 3, Bo", "שרה", "🏀", "@everyone"]
)
def test_the_line_is_read_without_a_question_and_for_its_own_round_alone(name):
    roster = Roster((name, *fresh().match.sheet.roster.names[1:]))
    named = steps.SetUp.of(HostedMatch(sheet_of(roster=roster)))
    pre_game = Driver(route_in(posts.invitations(do(fresh(), named).match, site=SITE)[ANA].text))
    give(pre_game, "Mid-Right", "Copy my order")
    record = do(STARTED, named)
    tab = Driver(link(record, ANA))
    give(tab, "Shoot", "Deep-Left", "Copy my order")
    for open_then, line, order in (
        (do(fresh(), named), pre_game.copied[0], Order(move=Location.MID_RIGHT)),
        (record, tab.copied[0], SHOTS[ANA]),
    ):
        reading = do(open_then, steps.Paste(open_then.match.open_round, line, 0)).match.read()
        assert (reading.orders[ANA], reading.problems) == (order, ())
        later = do(ROUND_2, named, steps.Paste(2, line, 0)).match.read()
        assert later.orders[ANA] == Order()


@pytest.mark.parametrize("name", ["@everyone", "<@123>", "**Bo"])
def test_a_copied_order_neither_pings_nor_formats(name):
    tab = Driver(link(do(STARTED, replace(steps.SetUp.of(STARTED.match), names=(name, *"bcdefgh"))), ANA))
    give(tab, "Shoot", "Deep-Left", "Copy my order")
    assert not re.search(r"@\w|(?<!\\)[*<]", tab.copied[0])


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_rematch_with_the_same_title_and_names_has_fresh_seats(with_ids):
    match = replace(STARTED.match, id="")
    first, second = (
        Record.new(match.identified(Random(seed)) if with_ids else match, NOW) for seed in (1, 2)
    )
    tab = Driver(link(first, ANA))
    give(tab, "Shoot", "Deep-Left")
    tab.paste(shared(first, BO))
    assert tab.text.count("Has not shared") == 2
    tab.go(route_in(shared(first, CY)))
    tab.go(link(second, ANA))
    assert ("Pick an action and a move" in tab.text, tab.text.count("Has not shared")) == (True, 3)


def shared(record, seat):
    tab = Driver(link(record, seat))
    tab.click("Copy a link that only shows")
    return tab.copied[0]


def test_teammates_pool_by_opening_or_pasting_a_link_and_the_scout_reads_it_all():
    record = finished().undo()
    tab = Driver(link(record, ANA), listening=True)
    assert "This link only shows" in Driver(route_in(shared(record, BO)), tab.storage).text
    tab.paste(f"mine: {SITE}#/{link(record, CY, 5)}.")
    assert (tab.text.count("Has not shared"), "after round 5" in tab.text) == (1, True)
    tab.type("A teammate's link", shared(record, ELI))
    assert "Eli is on the other team" in tab.text
    tab.click("Scout")
    for _, request in tab.jobs.values():
        assert [len(moment) for moment in request["known"]["moments"]] == [3] * 6 + [2] * 2
    tab.finish_jobs()
    give(tab, "Use it", "Copy my order")
    assert tab.copied[0].startswith("Ana, round 8: ")
    tab.click("Forget what Bo shared")
    assert tab.text.count("Has not shared") == 2


def test_the_scout_advises_in_a_match_that_began_from_a_position():
    match = HostedMatch(sheet_of(State((Player(points=4),) * 8, played=3)), started=True)
    tab = Driver(route_in(posts.after_round(match, 3, site=SITE)[1].text))
    tab.click("Scout")
    tab.finish_jobs()
    give(tab, "Use it", "Copy my order")
    assert tab.copied[0].startswith("Ana, round 4: ") and "The balls are not counted" in tab.text


def test_a_closed_round_and_a_finished_match_take_no_order():
    for route, words in (
        (link(ROUND_2, ANA, 0), "Round 1 has closed"),
        (link(finished(), ANA), "Match over"),
    ):
        text = Driver(route).text
        assert (words in text, "my order" in text) == (True, False)


def test_the_scoreboard_opens_anywhere_with_its_label_and_time_zone():
    tab = Driver(link(ROUND_2, None, sandbox=True))
    assert all(words in tab.text for words in ("SANDBOX", "AFTER ROUND 1", "UTC", "5:00"))
    assert "damaged or cut short" in Driver(link(ROUND_2, None)[:-9]).text
    assert "not a courtside-seat" in Driver(link(ROUND_2, None).replace("score", "seat", 1)).text


def test_saved_links_and_documents_open():
    routes = json.loads((SAVES / "seat-links-1.json").read_text())
    storage = Driver().storage
    for name in ("order", "teammate"):
        storage[f"courtside:{name}:{routes['ids'][name]}"] = (SAVES / f"{name}-1.json").read_text()
    seat = Driver(routes["seat"], storage).text
    assert all(words in seat for words in ("You are at Deep-Left", "Copy my order", "jump, move to Mid-Left"))
    assert seat.count("Has not shared") == 2
    assert "This link only shows" in Driver(routes["shared"]).text
    assert "AFTER ROUND 1" in Driver(routes["score"]).text


def test_links_of_version_2_open():
    routes = json.loads((SAVES / "seat-links-2.json").read_text())
    assert "You are at Deep-Left" in Driver(routes["seat"]).text
    assert "AFTER ROUND 1" in Driver(routes["score"]).text


def test_a_seat_opens_without_the_desk_the_reader_or_the_scouts_workings():
    code = "import sys, courtside.ui.blacktop.seat.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    heavy = ("desk", "reading", "scout.belief", "scout.playouts", "bots")
    assert not [part for part in heavy if f"blacktop.{part}" in loaded]
