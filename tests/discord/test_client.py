import json
from dataclasses import replace

import pytest

from courtside.base.errors import InputError
from courtside.blacktop.hosting.discord import (
    EVERYONE,
    Channel,
    Client,
    Trouble,
    Webhook,
    clashes,
    read_webhook,
    without_secrets,
)
from tests.discord.stand_in import Discord, NoAnswerError

NOW = 1_800_000_000.5


class Rig:
    def __init__(self):
        self.discord, self.waits = Discord(lambda: NOW), []
        self.made = self.discord.webhook()
        self.hook = read_webhook(self.made.url)
        self.client = Client("/api/v10", self._transport, self._after)

    def _transport(self, method, url, body, answer):
        try:
            status, data = self.discord.answer(method, url, body)
        except NoAnswerError:
            answer(0, "")
        else:
            answer(status, json.dumps(data) if data else "<html>")

    def _after(self, seconds, then):
        self.waits.append(seconds)
        then()

    def call(self, name, *args, hook=None):
        answers = []
        getattr(self.client, name)(hook or self.hook, *args, answers.append)
        (answer,) = answers
        return answer


@pytest.fixture
def rig():
    return Rig()


def test_a_message_is_posted_without_a_ping(rig):
    assert rig.call("channel") == rig.made.channel.id
    assert [rig.call("post", "@everyone")] == list(rig.made.channel.messages)
    assert (rig.made.channel.texts, rig.discord.pings) == (["@everyone"], [])


def test_a_thread_gets_its_own_posts_and_is_opened_again_unless_it_is_locked(rig):
    thread = rig.discord.thread(rig.made.channel, archived=True)
    hook = replace(rig.hook, thread=thread.id)
    rig.call("post", "a", hook=hook)
    assert (thread.texts, thread.archived, rig.made.channel.texts) == (["a"], False, [])
    thread.locked = True
    assert "locked" in rig.call("post", "b", hook=hook).cause
    gone = rig.call("post", "b", hook=replace(hook, thread="7"))
    assert (gone.kind, "channel or thread" in gone.cause) == ("failed", True)


@pytest.mark.parametrize(
    ("code", "words"), [(50083, "archived"), (200000, "AutoMod"), (220001, "forum"), (240000, "links")]
)
def test_a_refusal_is_given_in_words(code, words):
    answers = []
    client = Client("", lambda *call: call[-1](400, json.dumps({"code": code})), print)
    client.post(Webhook("1", "a"), "a", answers.append)
    assert (answers[0].kind, words in answers[0].cause, str(code) in answers[0].cause) == (
        "failed",
        True,
        False,
    )


@pytest.mark.parametrize(
    ("fault", "arrived"), [("500", 0), ("502 after", 1), ("hang", 0), ("lost", 1), ("blocked", 0)]
)
def test_a_post_without_a_clear_answer_is_unknown_and_is_not_made_again(rig, fault, arrived):
    rig.made.fail("POST", fault)
    assert rig.call("post", "a").kind == "unknown"
    assert (len(rig.discord.requests), len(rig.made.channel.texts)) == (1, arrived)


def test_a_rate_limit_is_waited_out_but_not_for_ever(rig):
    rig.made.fail("POST", "429")
    assert (rig.call("post", "a") in rig.made.channel.messages, rig.waits) == (True, [0.25])
    for _ in range(9):
        rig.made.fail("POST", "429")
    assert (rig.call("post", "b").kind, len(rig.waits)) == ("failed", 5)
    rig.discord.retry_after = 1336.57
    assert rig.call("post", "b") == Trouble("failed", "Discord asks for a pause of 1337 s", 1336.57)
    assert (rig.made.channel.texts, len(rig.waits)) == (["a"], 5)


def test_each_refusal_is_named_once_and_without_the_token(rig):
    found = [
        rig.call("post", "x" * 2001),
        rig.call("post", "a", hook=Webhook(rig.hook.id, "cut")),
        rig.call("post", "a", hook=Webhook("5", rig.hook.token)),
    ]
    assert [trouble.kind for trouble in found] == ["failed", "revoked", "revoked"]
    assert len(rig.discord.requests) == 3
    assert rig.hook.token not in repr([found, rig.hook])


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"id": "1/../2", "channel_id": "1", "content": ""}'])
def test_an_answer_that_is_no_message_is_unknown(text):
    answers = []
    Client("", lambda *call: call[-1](200, text), print).post(Webhook("1", "a"), "a", answers.append)
    assert [answer.kind for answer in answers] == ["unknown"]


@pytest.mark.parametrize(
    ("address", "thread"),
    [
        (" https://discord.com/api/webhooks/12/a_B-3\n", ""),
        ("<https://discordapp.com/api/webhooks/12/a_B-3/>", ""),
        ("https://canary.discord.com/api/v10/webhooks/12/a_B-3?wait=true&thread_id=7", "7"),
    ],
)
def test_a_webhook_is_read_as_discord_gives_it(address, thread):
    assert read_webhook(address) == Webhook("12", "a_B-3", thread)


@pytest.mark.parametrize(
    "address",
    [
        "https://discord.com/channels/1/2",
        "https://discord.com.example.org/api/webhooks/1/secret",
        "https://discord.com/api/webhooks/1/secret/../../users",
        "https://discord.com/api/webhooks/1/secret?thread_id=x",
    ],
)
def test_any_other_address_is_refused_and_not_quoted(address):
    with pytest.raises(InputError) as refusal:
        read_webhook(address)
    assert "secret" not in str(refusal.value)


def test_secrets_are_cut_from_text():
    text = "a https://discord.com/api/webhooks/1/to_k-en, https://b.c/#/seat/eJ\\_x-9\nshoot"
    assert without_secrets(text) == "a https://discord.com/api/webhooks/1/, https://b.c/#/seat/\nshoot"


def test_what_follows_a_link_in_an_exports_json_is_kept():
    assert without_secrets(json.dumps("#/seat/eJ_x\nshoot")) == json.dumps("#/seat/\nshoot")


def test_two_roles_cannot_share_a_webhook_or_a_channel_unless_threads_keep_them_apart():
    def channel(hook, id, thread=""):
        return Channel(Webhook(hook, "t", thread), id)

    assert clashes({EVERYONE: channel("1", "1"), 0: channel("1", "1"), 1: channel("2", "1")}) == {
        0: EVERYONE,
        1: EVERYONE,
    }
    threads = {EVERYONE: channel("1", "1"), 0: channel("1", "1", "5"), 1: channel("1", "1", "6")}
    assert clashes(threads) == {}
    assert clashes(threads | {2: channel("1", "1", "6")}) == {2: 1}
    assert clashes({0: channel("1", "1"), 1: channel("1", "1", "6")}) == {1: 0}
