"""Live seats in real browsers, with the real library and real relays."""

import json
import re
import subprocess
import sys
from dataclasses import replace

from playwright.sync_api import expect

from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.site.build import site_files
from courtside.site.relay import LocalRelay
from courtside.site.serve import HOST, SiteServer
from tests.blacktop.hosting.matches import ANA, BO, ELI, NOW, fresh
from tests.e2e.desk import dialog, open_saved, press, saved_record
from tests.e2e.driving import check_screen, reload, running
from tests.e2e.live import WATCH_TRAFFIC, bad_events, expect_receipt, flooder, link_for, lock_in
from tests.live.match import tipped_off


def address(relay):
    return f"ws://{HOST}:{relay.port}"


def test_a_whole_match_on_a_relay_that_is_killed_one_that_refuses_and_one_that_is_slow(visit, faults):
    people = {"Ana": ANA, "Bo": BO, "Eli": ELI}
    record = Record.new(
        replace(fresh().match, bots=frozenset(range(8)) - {*people.values()}, round_length=600), NOW
    )
    with (
        LocalRelay(HOST) as killed,
        LocalRelay(HOST, least_work=40) as refusing,
        LocalRelay(HOST, events_a_minute=24) as slow,
        running(SiteServer(site_files(relays=[*map(address, (killed, refusing, slow))]))) as server,
    ):
        desk = open_saved(visit, record, at=server.url)
        press(desk, "Go live")
        options = {"at": server.url, "phone": True, "reduced_motion": "reduce"}
        seats = {name: visit(link_for(desk, name), **options) for name in people}
        board = visit(link_for(desk, ""), at=server.url)
        ana, bo = seats["Ana"], seats["Bo"]
        expect(desk.locator("#live .relay-list .badge")).to_have_text(["Answers", "Refuses", "Answers"])
        assert "/live/seat/" in ana.url
        check_screen(desk)
        press(ana, "Yes")
        for number in range(9):
            action, move = ("Jump", "Swipe")[number % 2], "Mid-Left" if number % 2 else "Paint"
            for seat in seats.values():
                if number > 1:
                    press(seat, "Back to your seat")
                lock_in(seat, *[action] * bool(number), move)
            for seat in seats.values():
                expect_receipt(seat, "The host has it")
            expect(desk.locator(".tally")).to_have_text("8 of 8 in")
            if number == 1:
                killed.stop()
            if number == 2:
                expect(bo.locator(".voices")).to_contain_text("Ana")
                check_screen(bo)
            if number == 3:
                expect_receipt(reload(ana), "The host has it")
                expect(reload(desk).locator(".relay-status")).to_contain_text("Live")
            press(desk, f"Resolve round {number}" if number else "Start the match")
            for seat in seats.values():
                expect(seat.locator(".seat-head")).to_contain_text(
                    f"Round {number + 1} of 8" if number < 8 else "Match over", timeout=90_000
                )
            expect(dialog(desk)).to_be_hidden()
            played = saved_record(desk).match.orders_of(number)
            sent = Order(Action(action.lower()) if number else None, Location(move))
            assert [played[seat] for seat in people.values()] == [sent] * 3
        press(ana, "Back to your seat")
        expect(ana.get_by_role("heading", name="The awards")).to_be_visible()
        expect(board.locator(".public-board")).to_contain_text("ELIMINATION CANDIDATE")
        check_screen(ana)
        check_screen(board)
        for page in (desk, board, *seats.values()):
            page.close()
    faults[:] = [fault for fault in faults if address(killed) not in fault]


def test_ten_thousand_bad_events_change_nothing_and_the_page_still_takes_an_order(visit, relay):
    with flooder() as bad, running(SiteServer(site_files(relays=[address(relay), bad.address]))) as server:
        keep = f"localStorage['courtside:match:m'] ??= {json.dumps(tipped_off().to_text())};"
        desk = visit("desk/m", at=server.url, before=keep + WATCH_TRAFFIC)
        press(desk, "Go live")
        ana = visit(link_for(desk, "Ana"), at=server.url, phone=True, before=WATCH_TRAFFIC)
        lock_in(ana, "Jump", "Mid-Left")
        expect_receipt(ana, "The host has it")
        bad.flood(bad_events(desk, ana), [desk, ana], lambda: lock_in(ana, "Swipe", "Mid-Right"))
        expect_receipt(ana, "The host has it: Swipe")
        press(desk, "Resolve round 1")
        press(dialog(desk), "Resolve")
        expect(ana.locator(".seat-head")).to_contain_text("Round 2 of 8")
        record = saved_record(desk)
        assert [len(account.orders) for account in record.ledger.accounts.values()] == [2]
        assert record.match.orders_of(1) == (Order(Action.SWIPE, Location.MID_RIGHT), *[Order()] * 7)
        desk.close()
        ana.close()


def test_two_tabs_play_through_the_relay_of_courtside_serve(visit, monkeypatch):
    monkeypatch.delenv("COURTSIDE_RELAYS")
    command = [sys.executable, "-m", "courtside", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as served:
        try:
            site = re.search(r"http://\S+", served.stdout.readline())[0]
            desk = open_saved(visit, tipped_off(), at=site)
            press(desk, "Go live")
            ana = visit(link_for(desk, "Ana"), at=site, beside=desk)
            lock_in(ana, "Jump", "Mid-Left")
            expect_receipt(ana, "The host has it")
            expect(desk.locator(".order-list > li").first).to_contain_text("Locked in")
            desk.context.close()
        finally:
            served.terminate()
