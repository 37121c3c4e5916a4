"""A player's seat, and the scoreboard link."""

import json
import subprocess
import sys

import pytest

from courtside.blacktop.hosting import reports, steps
from courtside.blacktop.hosting.discord import read_webhook
from courtside.blacktop.hosting.match import Match
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, Player, Roster, State
from courtside.blacktop.seats import Slip
from tests.blacktop.hosting.matches import ANA, BO, CY, ELI, NOW, do, finished, fresh, sheet_of
from tests.discord.serving import route_in, serve
from tests.discord.stand_in import Discord
from tests.paths import SAVES
from tests.ui.driver import Driver

SITE = "https://courtside.example/"
SHOTS = [Order(Action.SHOOT, Location.DEEP_LEFT)] * 4 + [Order(Action.ASSIST)] * 4
STARTED = do(fresh(), steps.resolve(0, [Order()] * 8))
ROUND_2 = do(STARTED, steps.resolve(1, SHOTS), steps.schedule(2, None, NOW + 300))


def link(record, seat, number=None, **more):
    number = record.match.sheet.played if number is None else number
    written = reports.after_round(record.match, number, site=SITE, **more)
    return route_in(next(report.text for report in written if report.seat == seat))


def give(tab, *names):
    for name in names:
        tab.click(name)


def test_a_seat_shows_what_its_player_knows_and_keeps_the_order_over_a_reload():
    tab = Driver(link(ROUND_2, ANA))
    for words in ("Round 2 of 8", "You are at Deep-Left", "3 points", "0 balls", "5:00", "Shoot at Deep-Mid"):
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
    corrected = do(ROUND_2, steps.correct(1, {ANA: Order(Action.JUMP, Location.DEEP_RIGHT, 1)}, ""))
    tab.go(link(corrected, ANA))
    give(tab, "Deep-Mid", "Copy my order")
    assert tab.copied == ["Ana, round 2: jump, move to Deep-Mid"]


@pytest.mark.parametrize(
    "name", ["Ana", "Jump Man", "Paint", "a_b_c", "Dr. No: 2", "round 3, Bo", "שרה", "🏀"]
)
def test_the_line_is_read_without_a_question_and_for_its_own_round_alone(name):
    roster = Roster((name, *fresh().match.sheet.roster.names[1:]))
    named = steps.set_up(Match(sheet_of(roster=roster)))
    pre_game = Driver(route_in(reports.invitations(do(fresh(), named).match, site=SITE)[ANA].text))
    give(pre_game, "Mid-Right", "Copy my order")
    record = do(STARTED, named)
    tab = Driver(link(record, ANA))
    give(tab, "Shoot", "Deep-Left", "Copy my order")
    for open_then, line, order in (
        (do(fresh(), named), pre_game.copied[0], Order(move=Location.MID_RIGHT)),
        (record, tab.copied[0], SHOTS[ANA]),
    ):
        reading = do(open_then, steps.paste(open_then.match.open_round, line, 0)).match.read()
        assert (reading.orders[ANA], reading.problems) == (order, ())
        later = do(ROUND_2, named, steps.paste(2, line, 0)).match.read()
        assert later.orders[ANA] == Order()


class WithSlip:
    def __init__(self):
        self.discord = Discord(lambda: self.tab.now + self.skew)
        self.skew, self.hook, self.tab = 0, self.discord.webhook(), Driver()
        _, slip = self.discord.answer(
            "POST", f"{self.hook.url.replace('/api', '/api/v10')}?wait=true", {"content": "-"}
        )
        self.tab.go(link(ROUND_2, ANA, slips={ANA: Slip(read_webhook(self.hook.url), slip["id"])}))
        give(self.tab, "Jump", "Mid-Left")

    def send(self):
        self.tab.click("Send my order")
        serve(self.discord, self.tab)
        return self.tab.text


def test_send_edits_the_slip_and_says_when_a_change_is_not_sent():
    seat = WithSlip()
    assert not seat.tab.fetches
    assert "You can still change it" in seat.send()
    assert seat.hook.channel.texts == ["Ana, round 2: jump, move to Mid-Left"]
    seat.tab.reload().click("Swipe")
    assert "This change is not sent. The host has: jump, move to Mid-Left." in seat.tab.text
    seat.tab.click("Send my order")
    assert "The host has" not in seat.tab.reload().text
    seat.tab.click("Copy a link that only shows")
    assert seat.hook.token not in json.dumps([seat.tab.storage, seat.tab.markup])
    assert "my order" not in Driver(route_in(seat.tab.copied[0])).text


@pytest.mark.parametrize("fault", ["500", "hang", "lost"])
def test_a_send_without_an_answer_is_not_called_sent(fault):
    seat = WithSlip()
    seat.hook.fail("PATCH", fault)
    assert "It may not have arrived" in seat.send()
    assert "You can still change it" in seat.send()


def test_a_deleted_slip_is_never_tried_again():
    seat = WithSlip()
    seat.hook.channel.messages.clear()
    assert "Not sent. The message has been deleted in Discord. Copy it" in seat.send()
    assert "Send my order" not in seat.tab.text


def test_after_the_deadline_the_seat_does_not_send():
    seat = WithSlip()
    seat.skew = 400
    assert "late by Discord's clock" in seat.send()
    seat.tab.now += 300
    assert "The deadline has passed" in seat.send()
    assert "Send my order" not in seat.tab.text
    assert [method for method, *_ in seat.discord.requests] == ["POST", "PATCH"]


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
    ((_, notebook),) = tab.jobs.values()
    assert [member["shares"] for member in notebook["members"]] == [True, True, True, False]
    tab.finish_jobs()
    give(tab, "Take it", "Copy my order")
    assert tab.copied[0].startswith("Ana, round 8: ")
    tab.click("Forget what Bo shared")
    assert tab.text.count("Has not shared") == 2


def test_the_scout_says_when_it_cannot_follow_a_match():
    match = Match(sheet_of(State((Player(points=4),) * 8, played=3)), started=True)
    tab = Driver(route_in(reports.after_round(match, 3, site=SITE)[1].text))
    tab.click("Scout")
    assert "can only follow a match" in tab.page.toast.text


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
    assert all(
        words in seat for words in ("You are at Deep-Left", "Send my order", "You can still change it")
    )
    assert seat.count("Has not shared") == 2
    assert "This link only shows" in Driver(routes["shared"]).text
    assert "AFTER ROUND 1" in Driver(routes["score"]).text


def test_a_seat_opens_without_the_desk_the_reader_or_the_scout():
    code = "import sys, courtside.ui.blacktop.seat.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not [part for part in ("desk", "reading", "scout", "bots") if f"blacktop.{part}" in loaded]
