"""A host and eight seats, with Discord's stand-in between them; and the same without Discord."""

import json
import re
import time
from dataclasses import replace
from random import Random

from playwright.sync_api import expect

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import HostedMatch
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order, legal_actions, order_line
from courtside.blacktop.rules.state import RING, Roster, neighbours
from tests.blacktop.hosting.matches import sheet_of
from tests.discord.serving import route_in
from tests.e2e.desk import NAMES, dialog, open_saved, paste, press, saved_record
from tests.e2e.driving import PHONE, check_screen, expect_clipboard, go, layout_faults, press_twice, reload

SITE = "https://hoops.example.org/"


def give_address(host):
    press(host, "Give the public address")
    host.get_by_label("Public address").fill(SITE)
    press(dialog(host), "Save")
    expect(host.locator(".address")).to_contain_text(SITE)


def outgoing(host, number, name):
    return host.locator(f"#outbox{number} .outgoing").filter(has_text=f"Message to {name}")


def choose(phone, order):
    if order.action:
        phone.get_by_role("group", name=re.compile(r"s action$")).get_by_role(
            "button", name=re.compile(f"^{order.action.title()}")
        ).tap()
    phone.locator(f'#court [data-location="{order.move}"] .pad').tap(position={"x": 30, "y": 34})
    if order.buy:
        phone.get_by_role("button", name="one more").tap()


def some_order(rng, match, seat):
    if not match.started:
        return Order(move=rng.choice(RING))
    me = match.sheet.state.players[seat]
    buy = int(me.garnets >= BALL_PRICE and rng.random() < 0.2)
    return Order(rng.choice(legal_actions(me)), rng.choice(neighbours(me.location)), buy)


class Table:
    """The host's desk, and a phone for each team on which its players take turns. No phone has the match."""

    def __init__(self, visit, discord):
        self.hooks = {name: discord.webhook() for name in ("Everyone", *NAMES)}
        self.host = open_saved(
            visit, Record.new(HostedMatch(sheet_of(), round_length=3600, id="1e57"), time.time()), "0"
        )
        self.phones = [visit("rules", phone=True, reduced_motion="reduce") for _team in "AB"]
        self.rng, self.given = Random(13), []

    def connect(self):
        give_address(self.host)
        press(self.host, "Connect Discord")
        for name, hook in self.hooks.items():
            dialog(self.host).get_by_label(name, exact=True).fill(hook.url)
        check_screen(self.host)
        press(dialog(self.host), "Save and post a test")
        expect(self.host.locator("#toast")).to_contain_text("9 channels connected")

    def sit(self, seat, number):
        phone, texts = self.phones[seat // 4], self.hooks[NAMES[seat]].channel.texts
        go(phone, route_in(next(text for text in reversed(texts) if "#/seat/" in text)))
        expect(phone.locator(".seat-head")).to_contain_text(f"Round {number} of 8" if number else "Pre-game")
        expect(phone.locator("h1")).to_have_text(NAMES[seat])
        return phone

    def play(self, number):
        match = saved_record(self.host).match
        orders = tuple(some_order(self.rng, match, seat) for seat in range(8))
        for seat, order in enumerate(orders):
            phone = self.sit(seat, number)
            choose(phone, order)
            expect(phone.get_by_role("button", name="Copy my order")).to_be_in_viewport(ratio=1)
            phone.get_by_role("button", name="Copy my order").tap()
            paste(self.host, expect_clipboard(phone, order_line(NAMES[seat], number, order)))
        self.given.append(orders)
        expect(self.host.locator(".action-bar")).to_contain_text("8 of 8 in")
        press(self.host, f"Resolve round {number}" if number else "Start the match")
        expect(self.host.locator(f"#outbox{number}")).to_be_visible()

    def send(self, sent=9):
        press(self.host, "Send")
        expect(self.host.locator(".outbox").first.locator(".badge.good")).to_have_count(sent)


def test_a_host_and_eight_seats_play_through_discords_faults(visit, stand_in, faults):
    table = Table(visit, stand_in.discord)
    host, hooks, mine = table.host, table.hooks, {hook.id for hook in table.hooks.values()}
    assert not mine & {hook for _, hook, _ in stand_in.discord.requests}
    table.connect()
    table.send()
    table.play(0)
    press_twice(host, host.get_by_role("button", name="Send", exact=True))
    expect(host.locator(".action-bar")).to_contain_text("9 of 9 sent")

    table.play(1)
    hooks["Ana"].fail("POST", "429")
    hooks["Bo"].fail("GET", "blocked")
    hooks["Cy"].fail("POST", "lost")
    hooks["Di"].fail("POST", "500")
    hooks["Eli"].fail("POST", "hang")
    table.send(5)
    expect(outgoing(host, 1, "Bo")).to_contain_text("Failed")
    for name in ("Cy", "Di", "Eli"):
        expect(outgoing(host, 1, name)).to_contain_text("Unknown")
    check_screen(host)
    table.send(6)
    press(host, "It arrived: Message to Cy")
    for name in ("Di", "Eli"):
        press(host, f"Post again: Message to {name}")
    expect(host.locator(".action-bar")).to_contain_text("9 of 9 sent")

    table.play(2)
    hooks["Fay"].fail("POST", "hang")
    hooks["Gus"].fail("GET", "hang")
    table.send(7)
    reload(host)
    expect(outgoing(host, 2, "Fay")).to_contain_text("Unknown")
    table.send(8)
    press(host, "Post again: Message to Fay")
    expect(host.locator(".action-bar")).to_contain_text("9 of 9 sent")

    match = saved_record(host).match
    assert [match.orders_of(number) for number in range(3)] == table.given
    for name, hook in hooks.items():
        texts = hook.channel.texts
        assert len(set(texts)) == len(texts) == 5, name
        assert hook.token not in json.dumps([saved_record(host).to_text(), host.content()])
    assert stand_in.discord.pings == []
    go(phone := table.phones[0], route_in(hooks["Everyone"].channel.texts[-1]))
    expect(phone.locator(".public-score")).to_contain_text("AFTER ROUND 2")
    check_screen(phone)
    assert [fault for fault in faults if not re.search("Failed to load resource|CORS policy", fault)] == []
    faults.clear()


def test_without_discord_a_double_copy_is_one_and_a_seat_gives_a_line(visit):
    names = ("Maximilianusz", "שרה", *NAMES[2:])
    record = Record.new(HostedMatch(sheet_of(roster=Roster(names)), round_length=3600), time.time())
    for number in (0, 1):
        record = record.do(steps.Resolve(number, [Order(Action.ASSIST)] * 8), time.time())
    host = open_saved(visit, record, "1", phone=True)
    host.get_by_role("button", name="Copy: Public message").tap()
    assert "http" not in expect_clipboard(host, "Round 1 of 8")
    assert host.locator(".tally").bounding_box()["height"] < 24
    expect(host.locator(".action-bar")).to_contain_text("1 of 9 copied")
    assert layout_faults(host) == []
    give_address(host)
    press_twice(host, host.locator(".outgoing .next").first, touch=True)
    message = expect_clipboard(host, "For Maximilianusz only")
    expect(host.locator(".action-bar")).to_contain_text("2 of 9 copied")
    expect(host.locator(".clipboard")).to_have_text("On the clipboard: Maximilianusz's message")
    expect(host.locator(".clipboard")).to_be_in_viewport()
    assert message.split()[-1].startswith(f"{SITE}#/seat/")

    phone = visit(route_in(message) + ".", phone=True, timezone_id="Asia/Kolkata")
    due = record.match.window(2).deadline + 19_800
    expect(phone.locator(".seat-clock")).to_contain_text(time.strftime("%H:%M", time.gmtime(due)))
    assert phone.viewport_size == PHONE
    expect(phone.get_by_role("button", name=re.compile("^Shoot"))).to_be_in_viewport()
    choose(phone, order := Order(Action.JUMP, neighbours(record.match.sheet.state.players[0].location)[0], 1))
    phone.get_by_role("button", name="Scout").tap()
    expect(phone.get_by_role("button", name="Use it")).to_be_visible(timeout=120_000)
    for fold in phone.locator(".seat summary").all():
        fold.tap()
    check_screen(phone)
    phone.get_by_role("button", name="Copy my order").tap()
    paste(host, expect_clipboard(phone, "Maximilianusz, round 2: jump"))
    expect(host.locator(".action-bar")).to_contain_text("1 of 8 in")
    assert saved_record(host).match.read().orders[0] == order

    corrected = saved_record(host).do(steps.Resolve(2, [Order()] * 8), time.time())
    corrected = corrected.do(steps.Correct(1, {0: replace(order, action=Action.SHOOT)}, ""), time.time())
    host.evaluate("text => localStorage['courtside:match:m'] = text", corrected.to_text())
    go(reload(host), "desk/m/1")
    host.get_by_role("button", name="Resend: Public message").tap()
    again = expect_clipboard(host, "**Correction:**")
    assert ("is open" in again, "Deadline" in again) == (False, False)
    host.get_by_role("button", name="Copy: Message to שרה").tap()
    expect_clipboard(host, "For \u2068שרה\u2069 only")
