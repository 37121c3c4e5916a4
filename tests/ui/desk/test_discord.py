"""Hosting through Discord: set-up, Send and the slips, against the stand-in."""

import json
from dataclasses import replace

import pytest

from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.ui.blacktop.desk import slips
from courtside.ui.kit.times import shown_time
from courtside.ui.kit.transfer import write_backup
from tests.blacktop.hosting.matches import ANA, BO, NOW, do
from tests.discord.serving import route_in, serve
from tests.discord.stand_in import Discord
from tests.paths import SAVES
from tests.ui.desk.tabs import KEY, desk, started, stored
from tests.ui.driver import Driver

NAMES = ("Everyone", "Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
JUMP = Order(Action.JUMP, Location.DEEP_LEFT)


class Host:
    """At tip-off, with five minutes for round 1."""

    def __init__(self, names=NAMES[:3], connect=True):
        self.tab = desk(do(started(), steps.schedule(1, NOW, NOW + 300, length=300)), "0")
        self.discord = Discord(lambda: self.tab.now)
        self.hooks = {name: self.discord.webhook() for name in names}
        if connect:
            self.connect({name: hook.url for name, hook in self.hooks.items()})
            for hook in self.hooks.values():
                hook.channel.messages.clear()

    def connect(self, urls):
        if not self.tab.page.dialog:
            self.tab.click("Discord" if "Connect Discord" not in self.tab.text else "Connect Discord")
        for name, url in urls.items():
            self.tab.type(name, url)
        return self.press("Save and post a test")

    def press(self, name):
        self.tab.click(name)
        serve(self.discord, self.tab)
        return self.tab.text

    def send(self):
        self.tab.press("Enter")
        serve(self.discord, self.tab)

    def wait(self, seconds=slips.OFTEN):
        self.tab.wait(seconds)
        serve(self.discord, self.tab)

    def texts(self, name):
        return self.hooks[name].channel.texts

    def row(self, name):
        rows = (e.text for e in self.tab.elements if e.attributes.get("class") == "outgoing")
        return next(row for row in rows if row.startswith(name))

    def edit_slip(self, name, text):
        hook = self.hooks[name]
        url = f"/api/v10/webhooks/{hook.id}/{hook.token}/messages/{next(iter(hook.channel.messages))}"
        self.discord.answer("PATCH", url, {"content": text, "allowed_mentions": {"parse": []}})

    @property
    def reading(self):
        return stored(self.tab).match.read()


def test_nothing_is_called_until_the_host_sets_discord_up():
    tab = Host(connect=False).tab
    tab.click("Copy: Message to Ana")
    tab.wait(600)
    assert not tab.fetches


def test_set_up_posts_one_test_in_each_channel_and_refuses_what_is_unsafe():
    host = Host(NAMES, connect=False)
    urls = {name: hook.url for name, hook in host.hooks.items()}
    assert "also the webhook for Ana" in host.connect(urls | {"Bo": urls["Ana"]})
    assert "not a webhook's address" in host.connect({"Bo": "https://example.org/api/webhooks/1/a"})
    assert host.discord.requests == []
    twin, forum = host.discord.webhook(host.hooks["Ana"].channel), host.discord.webhook(forum=True)
    text = host.connect({"Bo": twin.url, "Cy": urls["Cy"][:-5], "Di": forum.url})
    for words in ("also the channel for Ana", "also the channel for Bo", "copied in part", "error 220001"):
        assert words in text
    assert (host.texts("Ana"), host.tab.value("Bo")) == ([], twin.url)
    assert "9 channels connected" in host.connect(urls)
    assert [len(host.texts(name)) for name in NAMES] == [1] * 9
    assert host.texts("Bo") == ["Courtside will post the private messages for Bo here."]


def test_a_round_is_resolve_and_send_and_no_file_holds_a_webhook():
    host = Host(NAMES)
    host.send()
    assert "9 of 9 sent" in host.tab.text
    assert (len(host.texts("Everyone")), host.texts("Ana")[0]) == (1, "Round 1: no order yet")
    for name in NAMES[1:]:
        seat = Driver(route_in(host.texts(name)[1]))
        for button in ("Jump", "Deep-Left", "Send my order"):
            seat.click(button)
        serve(host.discord, seat)
        if name == "Ana":
            host.wait()
            assert "1 of 8 in" in host.tab.text
    host.press("Resolve round 1")
    assert stored(host.tab).match.orders_of(1) == (JUMP,) * 8
    host.send()
    assert [len(host.texts(name)) for name in NAMES] == [2, *[4] * 8]
    host.tab.paste("\n".join([*host.texts("Ana"), host.hooks["Ana"].url]))
    kept = write_backup(host.tab.page.saves) + host.tab.markup
    assert [
        part for part in ("#/seat/e", *(hook.token for hook in host.hooks.values())) if part in kept
    ] == []
    assert host.discord.pings == []


@pytest.mark.parametrize(
    ("method", "fault", "skip", "status", "posted"),
    [
        ("POST", "429", 1, "Sent", 2),
        ("GET", "blocked", 0, "Failed", 0),
        ("GET", "500", 0, "Failed", 0),
        ("POST", "lost", 0, "Unknown", 1),
        ("POST", "lost", 1, "Unknown", 2),
        ("POST", "502 after", 1, "Unknown", 2),
        ("POST", "hang", 1, "Unknown", 1),
    ],
)
def test_each_message_is_sent_failed_or_unknown_and_send_repeats_only_a_failure(
    method, fault, skip, status, posted
):
    host = Host()
    host.hooks["Ana"].fail(method, fault, skip=skip)
    host.send()
    host.wait(1)
    assert (status in host.row("Ana"), len(host.texts("Ana")), "Sent" in host.row("Bo")) == (
        True,
        posted,
        True,
    )
    host.tab.reload()
    host.send()
    assert (len(host.texts("Ana")), len(host.texts("Bo"))) == (posted or 2, 2)
    if status == "Unknown":
        host.press("Post again: Message to Ana")
        assert len(host.texts("Ana")) == posted + 2 - skip
    assert "Sent" in host.row("Ana")


@pytest.mark.parametrize("answered", range(8))
def test_a_reload_at_any_point_of_a_send_posts_nothing_twice(answered):
    host = Host()
    host.wait(0)
    host.tab.press("Enter")
    serve(host.discord, host.tab, answered)
    lost = Driver()
    lost.fetches = host.tab.fetches
    serve(host.discord, lost)  # What was on its way arrives, and nobody hears the answer.
    host.tab.reload()
    host.send()
    for name, label in (("Everyone", "Public"), ("Ana", "Ana"), ("Bo", "Bo")):
        assert len(set(host.texts(name))) == len(host.texts(name)) > 0
        assert "Sent" in host.row(label) or "Unknown" in host.row(label)


def test_two_tabs_and_a_second_press_post_once_and_sending_goes_on_behind_another_screen():
    host = Host()
    other = Driver("desk/m/0", host.tab.storage)
    host.tab.press("Enter")
    host.tab.click("Sending…")
    other.press("Enter")
    host.tab.go("desk/m/log")
    serve(host.discord, host.tab, 4)
    serve(host.discord, other)
    serve(host.discord, host.tab)
    assert [len(host.texts(name)) for name in NAMES[:3]] == [1, 2, 2]


def test_nothing_is_posted_that_could_not_be_written_down_or_to_a_moved_or_deleted_webhook():
    host = Host()
    host.tab.storage.full = True
    host.hooks["Bo"].channel = host.hooks["Everyone"].channel
    del host.discord.hooks[host.hooks["Everyone"].id]
    host.send()
    assert "cannot save" in host.row("Ana")
    assert "moved to another channel" in host.row("Bo")
    assert "give a new webhook" in host.row("Public")
    host.tab.storage.full, host.discord.requests = False, []
    host.send()
    assert host.hooks["Everyone"].id not in [hook for _, hook, _ in host.discord.requests]
    assert [len(host.texts(name)) for name in NAMES[:3]] == [0, 2, 0]


def change(host, *some_steps):
    host.tab.storage[KEY] = do(stored(host.tab), *some_steps).to_text()
    host.tab.reload()


def test_a_correction_edits_what_was_sent_and_says_so():
    host = Host()
    host.hooks["Bo"].fail("POST", "lost", skip=1)
    host.send()
    host.press("It arrived: Message to Bo")
    change(host, steps.correct(0, {seat: Order(move=Location.PAINT) for seat in (ANA, BO)}, ""))
    host.send()
    for name, count in (("Ana", 2), ("Bo", 3)):  # Bo's first message has no known id, so it cannot be edited.
        assert len(host.texts(name)) == count
        assert host.texts(name)[-1].startswith("**Correction:**")
        assert "Send my order" in Driver(route_in(host.texts(name)[-1])).text
    assert "Correction" not in host.texts("Everyone")[0]
    host.hooks["Everyone"].channel.messages.clear()
    change(host, steps.schedule(1, NOW, NOW + 900))
    host.send()
    assert f"<t:{NOW + 900}:F>" in host.texts("Everyone")[0]


def test_a_slip_counts_for_its_own_seat_and_a_late_edit_does_not_replace_a_timely_order():
    host = Host()
    host.send()
    host.edit_slip("Ana", "Ana, round 1: jump, move to Deep-Left")
    host.edit_slip("Bo", "Cy, round 1: shoot, move to Deep-Left\nDi: shoot")
    host.wait(301)
    host.edit_slip("Ana", "Ana, round 1: shoot, move to Deep-Right")
    host.wait()
    host.tab.reload()
    host.wait()
    assert host.reading.orders[:4] == (JUMP, Order(), Order(), Order())
    assert [paste.sent for paste in stored(host.tab).match.window(1).inbox.pastes] == [NOW, NOW, NOW + 301]
    host.tab.go("desk/m/1")
    assert "1 late message not accepted" in host.press("Resolve round 1")


def test_discords_clock_decides_and_not_when_the_desk_looked():
    host = Host()
    host.send()
    host.tab.now -= 600  # Discord's clock is behind the host's.
    host.edit_slip("Ana", "Ana, round 1: jump, move to Deep-Left")
    host.tab.now += 6000
    host.tab.go("desk/m/1")
    host.wait(0)
    assert host.reading.orders[ANA] == JUMP


def test_a_slip_that_was_undone_or_removed_stays_out_and_polling_keeps_an_undone_round():
    host = Host()
    host.send()
    host.edit_slip("Ana", "jump, go to deep left")
    host.wait()
    host.tab.press("Ctrl+z")
    host.wait()
    assert host.reading.orders[ANA] == Order()
    host.tab.press("Ctrl+y")
    change(host, steps.remove(1, 1))
    host.wait()
    assert host.reading.orders[ANA] == Order()
    change(host, steps.resolve(1, [Order()] * 8))
    host.tab.press("Ctrl+z")
    host.edit_slip("Bo", "jump")
    host.wait()
    assert stored(host.tab).redoable.kind == "resolve"


def test_slips_that_cannot_be_read_are_named_and_resolve_asks_first():
    host = Host()
    host.send()
    host.tab.go("desk/m/1")
    host.hooks["Bo"].channel.messages.clear()
    host.hooks["Ana"].fail("GET", "hang")
    host.wait(0)
    assert all(
        words in host.tab.text for words in ("No word from Ana", "No word from Bo", "deleted in Discord")
    )
    host.discord.requests = []
    host.wait()
    assert ([hook for _, hook, _ in host.discord.requests], "No word from Ana" in host.tab.text) == (
        [host.hooks["Ana"].id],
        False,
    )
    host.hooks["Ana"].fail("GET", "blocked")
    assert "Go on without their slips?" in host.press("Resolve round 1")
    assert "These defaults will apply" in host.press("Go on")


def test_a_flood_of_edits_is_cut_off(monkeypatch):
    monkeypatch.setattr(slips, "MOST_EDITS", 3)
    host = Host()
    host.send()
    host.tab.go("desk/m/log")
    for count in range(5):
        host.edit_slip("Ana", f"hello {count}")
        host.wait()
    assert len(stored(host.tab).match.window(1).inbox.pastes) == 3


def test_a_thread_gets_its_message_but_no_slip():
    host = Host(connect=False)
    host.connect({"Everyone": host.hooks["Everyone"].url, "Ana": f"{host.hooks['Everyone'].url}?thread_id=7"})
    host.send()
    (message,) = (text for text in host.texts("Everyone") if "For Ana only" in text)
    assert "Send my order" not in Driver(route_in(message)).text
    assert not [text for text in host.texts("Everyone") if "no order yet" in text]


@pytest.mark.parametrize(
    "address", ["127.0.0.1:8470", "localhost:8470", "192.168.1.4", "[::1]:80", "pc.local"]
)
def test_on_a_local_address_links_wait_for_a_public_one(address):
    tab = desk(started(), "0")
    tab.page.address = f"http://{address}/"
    tab.click("Copy: Message to Ana")
    tab.click("Give the public address")
    tab.type("Public address", "hoops.example.org")
    tab.click("Save")
    tab.click("Copied: Message to Ana")
    assert "http" not in tab.copied[0]
    assert tab.copied[1].split()[-1].startswith("https://hoops.example.org/#/seat/")
    assert "Correction" not in tab.copied[1]


def test_every_screen_says_whose_message_is_on_the_clipboard():
    tab = desk(started(), "0")
    tab.click("Copy: Message to Bo")
    for route in ("0", "log", "1"):
        tab.go(f"desk/m/{route}")
        assert "On the clipboard: Bo's message" in tab.reload().text
    tab.paste("Ana: shoot")
    assert "On the clipboard" not in tab.text


def test_a_bot_gets_no_message():
    record = started()
    tab = desk(do(record, steps.set_up(replace(record.match, bots=frozenset({BO})))), "0")
    assert ("0 of 8 copied" in tab.text, "Message to Bo" in tab.text) == (True, False)


def test_messages_that_the_first_release_copied_are_not_marked_as_changed():
    saved = json.loads((SAVES / "match-1-all-copied.json").read_text())
    tab = desk(Record.from_json(saved), "2")
    assert ("9 of 9 copied" in tab.text, "changed" in tab.text, "Resend" in tab.text) == (True, False, False)


def test_saved_channels_open():
    tab = desk(started(), "0")
    tab.storage["courtside:channels:match:m"] = (SAVES / "channels-1.json").read_text()
    tab.reload().wait(0)
    assert (len(tab.fetches), "Unknown" in tab.text) == (2, True)
    assert stored(tab).match.read().orders[ANA] == JUMP


def test_an_order_is_shown_with_discords_time_and_its_channel_can_be_pasted_as_well():
    host = Host()
    host.send()
    host.wait(120)
    host.edit_slip("Ana", "Ana, round 1: jump, move to Deep-Left")
    host.tab.go("desk/m/1")
    host.wait(60)
    assert shown_time(NOW + 120)[-5:] in host.tab.text
    for name in NAMES[:3]:
        host.tab.paste("\n".join(host.texts(name)))
    assert (host.reading.orders, host.reading.problems) == ((JUMP, *[Order()] * 7), ())
