"""Hosting through Discord: set-up and Send, against the stand-in."""

import json
from dataclasses import replace

import pytest

from courtside.base import links
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.ui.blacktop.desk.discord import CLAIM_SECONDS
from courtside.ui.kit.transfer import write_backup
from tests.blacktop.hosting.matches import ANA, BO, NOW, do, finished
from tests.discord.serving import route_in, serve
from tests.discord.stand_in import Discord
from tests.paths import SAVES
from tests.ui.desk.tabs import KEY, desk, started, stored
from tests.ui.driver import Driver, MemoryStorage

NAMES = ("Everyone", "Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
JUMP = Order(Action.JUMP, Location.DEEP_LEFT)


class Host:
    """At tip-off, with five minutes for round 1."""

    def __init__(self, names=NAMES[:3], connect=True):
        self.tab = desk(do(started(), steps.Schedule(1, NOW, NOW + 300, length=300)), "0")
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
        self.wait()
        return self.tab.text

    def send(self):
        self.tab.press("Enter")
        self.wait()

    def wait(self, seconds=CLAIM_SECONDS):
        self.tab.wait(seconds)
        serve(self.discord, self.tab)

    def texts(self, name):
        return self.hooks[name].channel.texts

    def row(self, name):
        rows = (e.text for e in self.tab.elements if e.attributes.get("class") == "outgoing")
        return next(row for row in rows if row.startswith(name))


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
    for words in ("also the channel for Ana", "also the channel for Bo", "copied in part", "That is a forum"):
        assert words in text
    assert (host.texts("Ana"), host.tab.value("Bo")) == ([], twin.url)
    assert "9 channels connected" in host.connect(urls)
    assert [len(host.texts(name)) for name in NAMES] == [1] * 9
    assert host.texts("Bo") == ["Courtside will post the private messages for Bo here."]


def test_a_round_is_resolve_and_send_and_no_file_holds_a_webhook():
    host = Host(NAMES)
    host.send()
    assert "9 of 9 sent" in host.tab.text
    for name in NAMES[1:]:
        seat = Driver(route_in(host.texts(name)[0]))
        for button in ("Jump", "Deep-Left", "Copy my order"):
            seat.click(button)
        assert host.hooks[name].token not in json.dumps(links.unpack(seat.address.partition("/")[2]))
        host.tab.paste(seat.copied[0])
    host.press("Resolve round 1")
    assert stored(host.tab).match.orders_of(1) == (JUMP,) * 8
    host.send()
    assert [len(host.texts(name)) for name in NAMES] == [2] * 9
    host.tab.paste("\n".join([*host.texts("Ana"), host.hooks["Ana"].url]))
    kept = write_backup(host.tab.page.saves) + host.tab.markup
    assert [
        part for part in ("#/seat/e", *(hook.token for hook in host.hooks.values())) if part in kept
    ] == []
    assert host.discord.pings == []


@pytest.mark.parametrize(
    ("method", "fault", "status", "posted"),
    [
        ("POST", "429", "Sent", 1),
        ("GET", "blocked", "Failed", 0),
        ("GET", "500", "Failed", 0),
        ("POST", "lost", "Unknown", 1),
        ("POST", "502 after", "Unknown", 1),
        ("POST", "hang", "Unknown", 0),
    ],
)
def test_each_message_is_sent_failed_or_unknown_and_send_repeats_only_a_failure(
    method, fault, status, posted
):
    host = Host()
    host.hooks["Ana"].fail(method, fault)
    host.send()
    host.wait(1)
    assert (status in host.row("Ana"), len(host.texts("Ana")), "Sent" in host.row("Bo")) == (
        True,
        posted,
        True,
    )
    host.tab.reload()
    host.send()
    assert (len(host.texts("Ana")), len(host.texts("Bo"))) == (posted + (status == "Failed"), 1)
    if status == "Unknown":
        host.press("Post again: Message to Ana")
        assert len(host.texts("Ana")) == posted + 1
    assert "Sent" in host.row("Ana")


@pytest.mark.parametrize("answered", range(6))
def test_a_reload_at_any_point_of_a_send_posts_nothing_twice(answered):
    host = Host()
    host.tab.press("Enter")
    host.tab.wait(CLAIM_SECONDS)
    serve(host.discord, host.tab, answered)
    lost = Driver()
    lost.fetches = host.tab.fetches
    serve(host.discord, lost)  # What was on its way arrives, and nobody hears the answer.
    host.tab.reload()
    host.send()
    for name, label in (("Everyone", "Public"), ("Ana", "Ana"), ("Bo", "Bo")):
        assert len(host.texts(name)) == 1
        assert "Sent" in host.row(label) or "Unknown" in host.row(label)


@pytest.mark.parametrize("answered", range(7))
def test_a_second_tab_and_a_second_press_post_once_and_sending_goes_on_behind_another_screen(answered):
    host = Host()
    other = Driver("desk/m/0", host.tab.storage, seed=1)
    host.tab.press("Enter")
    host.tab.click("Sending…")
    host.tab.go("desk/m/log")
    host.tab.wait(CLAIM_SECONDS)
    serve(host.discord, host.tab, answered)
    other.press("Enter")
    other.wait(CLAIM_SECONDS)
    serve(host.discord, other)
    serve(host.discord, host.tab)
    assert [len(host.texts(name)) for name in NAMES[:3]] == [1, 1, 1]


def test_two_tabs_that_send_before_either_sees_the_others_writes_post_once():
    host = Host()
    shared = host.tab.storage
    other = Driver("desk/m/0", MemoryStorage(shared), seed=1)
    before = dict(shared)
    for tab in (host.tab, other):
        tab.press("Enter")
        serve(host.discord, tab)
    shared.update({key: text for key, text in other.storage.items() if before.get(key) != text})
    other.storage.update(shared)
    for tab in (host.tab, other):
        tab.wait(CLAIM_SECONDS)
        serve(host.discord, tab)
    assert [len(host.texts(name)) for name in NAMES[:3]] == [1, 1, 1]
    assert "Another tab is sending" in host.tab.text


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
    assert [len(host.texts(name)) for name in NAMES[:3]] == [0, 1, 0]


def change(host, *some_steps):
    host.tab.storage[KEY] = do(stored(host.tab), *some_steps).to_text()
    host.tab.reload()


def test_a_correction_is_a_new_post():
    host = Host()
    host.hooks["Bo"].fail("POST", "lost")
    host.send()
    host.press("It arrived: Message to Bo")
    change(host, steps.Correct(0, {seat: Order(move=Location.PAINT) for seat in (ANA, BO)}, ""))
    host.send()
    for name in ("Ana", "Bo"):
        assert [text.startswith("**Correction:**") for text in host.texts(name)] == [False, True]
        assert "You are at Paint" in Driver(route_in(host.texts(name)[-1])).text
    assert len(host.texts("Everyone")) == 1
    change(host, steps.Schedule(1, NOW, NOW + 900))
    host.send()
    assert f"<t:{NOW + 900}:F>" in host.texts("Everyone")[1]


def test_a_thread_gets_its_players_message():
    host = Host(connect=False)
    public = host.hooks["Everyone"]
    thread = host.discord.thread(public.channel)
    host.connect({"Everyone": public.url, "Ana": f"{public.url}?thread_id={thread.id}"})
    host.send()
    assert "For Ana only" in thread.texts[-1]
    assert not [text for text in public.channel.texts if "Ana" in text]


def test_channels_usernames_and_orders_follow_two_opponents_who_swap():
    host = Host(("Everyone", "Ana", "Eli"))
    cast = replace(steps.SetUp.of(stored(host.tab).match), usernames=(("ana_k",), *[()] * 7))
    change(host, cast, steps.Correct(0, {ANA: Order(move=Location.PAINT)}, ""))
    change(host, steps.Paste(1, "jump", 0, ANA), steps.ByHand(1, ((ANA, "move", Location.MID_LEFT),)))
    host.tab.go("desk/m/teams")
    host.tab.type("Team A, player 1: name", "Eli")
    host.tab.type("Team B, player 1: name", "Ana")
    assert host.tab.value("Team B, player 1: usernames") == "ana_k"
    assert "Ana and Eli will change seats" in host.tab.text
    host.tab.click("Save")
    host.tab.go("desk/m/0")
    host.send()
    for name, where in (("Ana", "Paint"), ("Eli", "Deep-Mid")):
        (text,) = host.texts(name)
        assert f"For {name} only" in text
        assert all(words in Driver(route_in(text)).text for words in (name, f"You are at {where}"))
    match = stored(host.tab).match
    assert (match.usernames[4], match.usernames[0]) == (("ana_k",), ())
    assert (match.read().orders[4], match.read().orders[0]) == (
        Order(Action.JUMP, Location.MID_LEFT),
        Order(),
    )


def test_a_substitute_gets_nothing_in_the_channel_of_the_one_who_left():
    host = Host()
    host.send()
    change(host, steps.Leave(ANA, "substitute", "Zoe", person="20e"))
    host.send()
    assert (len(host.texts("Ana")), "Copy" in host.row("Zoe")) == (1, True)
    assert host.texts("Everyone")[1:] == ["**Change of players:** Zoe takes over from Ana."]


def test_the_ending_is_sent_with_its_recap_and_the_next_match_keeps_cast_and_channels():
    host = Host(connect=False)
    record = finished()
    record = do(record, replace(steps.SetUp.of(record.match), usernames=(("ana_k",), ("bo_b",), *[()] * 6)))
    host.tab.storage[KEY] = do(record, steps.Decide(((3, 6), (4, 6)))).to_text()
    host.tab.go("desk/m/ending")
    host.connect({name: hook.url for name, hook in host.hooks.items()})
    assert "The result is out" in host.press("Send")
    host.press("Send the recap")
    assert [text.split(":")[0] for text in host.texts("Everyone")[1:]] == ["## Final", "## Recap"]
    host.tab.click("Next match")
    host.tab.type("Team A, player 1: name", "Zoe")
    host.tab.type("Team B, player 3: name", "Ana")
    host.tab.type("Team A, player 2: name", "Yan")
    host.tab.click("Create the match")
    last = record.match
    match = stored(host.tab, f"courtside:match:{host.tab.address.split('/')[1]}").match
    garnets = [player.garnets for player in match.sheet.start.players]
    assert garnets == [3, 3, *map(last.sheet.final_garnets, (2, 3, 4, 5, ANA, 7))]
    assert match.usernames == (*[()] * 6, ("ana_k",), ())
    assert not {match.id, *match.people} & {last.id, *last.people}
    host.press("Send")
    assert ("For Ana only" in host.texts("Ana")[-1], len(host.texts("Bo"))) == (True, 1)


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
    tab = desk(do(record, steps.SetUp.of(replace(record.match, bots=frozenset({BO})))), "0")
    assert ("0 of 8 copied" in tab.text, "Message to Bo" in tab.text) == (True, False)


def test_messages_that_the_first_release_copied_are_not_marked_as_changed():
    saved = json.loads((SAVES / "match-1-all-copied.json").read_text())
    tab = desk(Record.from_json(saved), "2")
    assert ("9 of 9 copied" in tab.text, "changed" in tab.text, "Resend" in tab.text) == (True, False, False)


@pytest.mark.parametrize("version", [1, 2])
def test_saved_channels_open(version):
    tab = desk(started(), "0")
    tab.storage["courtside:channels:match:m"] = (SAVES / f"channels-{version}.json").read_text()
    tab.reload().wait(60)
    assert (tab.fetches, "It arrived: Message to Bo" in tab.markup) == ({}, True)
