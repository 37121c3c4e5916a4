"""Sending a match's posts through Discord: its channels, which are in no backup, the sending, and the set-up."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, call, el
from courtside.base.text import plural, sentence
from courtside.blacktop.hosting.discord import (
    CHANNELS_FORMAT,
    EVERYONE,
    Answer,
    Channel,
    Channels,
    Client,
    Delivery,
    Trouble,
    Webhook,
    clashes,
    plain,
    read_webhook,
    without_secrets,
)
from courtside.blacktop.hosting.posts import Post, resent
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.desk.messages import Messages
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Values
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page
from courtside.ui.kit.saves import SETTING
from courtside.ui.kit.store import Kind

PATIENCE = 10
"""Seconds to wait for an answer."""
CLAIM_SECONDS = 0.5
"""Tabs see each other's writes a moment late, so one that wants to send first says so, and waits this long."""

_CUT_SHORT = Trouble("unknown", "the page was closed before Discord answered")
_MOVED = Trouble("failed", "its webhook has been moved to another channel")
_UNSAVED = Trouble("failed", "this browser cannot save, so a reload might post it twice")

CHANNELS: Kind[Channels] = Kind(
    "channels",
    CHANNELS_FORMAT.name,
    CHANNELS_FORMAT.read,
    CHANNELS_FORMAT.text,
    blank=lambda: Channels({}),
    secret=True,
)


def channels_of(page: Page, id: str) -> Mapping[str, Channel]:
    """Freshly read, since what another tab has posted must not be posted again."""
    return page.store.peek(CHANNELS, f"match:{id}").value.by_reader


def change_channels(
    page: Page, id: str, change: Callable[[Mapping[str, Channel]], Mapping[str, Channel]]
) -> None:
    def changed(old: Channels) -> Channels:
        return old if (new := change(old.by_reader)) == old.by_reader else Channels(new)

    page.store.peek(CHANNELS, f"match:{id}").change(changed)


def discord_client(page: Page) -> Client:
    """What it begins carries on when the screen changes."""

    def transport(method: str, url: str, body: Json | None, answer: Answer) -> None:
        page.fetch(method, url, json.dumps(body) if body else None, answer, lambda _: answer(0, ""), PATIENCE)

    def after(seconds: float, then: Callable[[], object]) -> None:
        page.after(seconds, then, outlives_screen=True)

    return Client(page.discord_api, transport, after)


@dataclass
class _Underway:
    """The keys of a match's posts that this tab is sending, and its claim to be the tab that sends."""

    keys: set[str] = field(default_factory=set)
    claim: str = ""


# It is the page's and not a screen's, since the host may walk on while posts are on their way.
_underway: WeakKeyDictionary[Page, dict[str, _Underway]] = WeakKeyDictionary()


class Sender:
    """A post is stored as unknown before it is made. So whatever cuts it short, nothing is posted twice unasked."""

    def __init__(self, desk: Desk, messages: Messages) -> None:
        self.desk, self.messages, self._page = desk, messages, desk.page
        self._underway = _underway.setdefault(desk.page, {}).setdefault(desk.id, _Underway())
        self._claim_key = f"{SETTING}sending:{desk.id}"

    def reader(self, post: Post) -> str:
        return EVERYONE if post.seat is None else self.desk.match.people[post.seat]

    def channel(self, post: Post) -> Channel | None:
        return channels_of(self._page, self.desk.id).get(self.reader(post))

    def delivery(self, post: Post) -> Delivery:
        return channel.delivery(post.key) if (channel := self.channel(post)) else Delivery()

    def change(self, reader: str, change: Callable[[Channel], Channel]) -> None:
        change_channels(
            self._page,
            self.desk.id,
            lambda old: {**old, reader: change(old[reader])} if reader in old else old,
        )

    def text(self, post: Post) -> str:
        """What to post. One that may or may not have arrived needs correcting like any other."""
        return resent(self.messages.sent(post) or self.delivery(post).text or None, post.text)

    def is_busy(self, post: Post) -> bool:
        return post.key in self._underway.keys

    def can_send(self, post: Post) -> bool:
        channel, unsure = self.channel(post), self.delivery(post).status == "unknown"
        return bool(channel and not channel.revoked and not self.is_busy(post) and not unsure)

    @property
    def has_claim(self) -> bool:
        """Of tabs that send at once, the last to claim goes on."""
        return self._page.saves.get(self._claim_key) == self._underway.claim

    def send(self, place: int, posts: Sequence[Post], then: Callable[[bool], object]) -> None:
        """`then` is called when the last of them is done, and told whether another tab took over."""
        due: dict[str, dict[str, str | None]] = {}
        for post in filter(self.can_send, posts):
            due.setdefault(self.reader(post), {})[post.key] = self.messages.sent(post)
        if not due:
            return
        underway = self._underway
        if not underway.keys or not self.has_claim:
            underway.claim = f"{self._page.rng.getrandbits(64):x}"
            self._page.saves.put(self._claim_key, underway.claim)
        underway.keys.update(*due.values())

        def done(reader: str) -> None:
            underway.keys -= due.pop(reader).keys()
            if not due:
                taken_over = not self.has_claim
                if not taken_over and not underway.keys:
                    self._page.saves.remove(self._claim_key)
                then(taken_over)

        def begin() -> None:
            for reader in list(due):
                _Run(self, place, reader, dict(due[reader]), partial(done, reader)).begin()

        self._page.after(CLAIM_SECONDS, begin, outlives_screen=True)


class _Run:
    """One channel's posts, in order. `due` has each one's key, and what had gone out under it when Send was pressed."""

    def __init__(
        self, sender: Sender, place: int, reader: str, due: dict[str, str | None], done: Callable[[], None]
    ) -> None:
        self._sender, self._place, self._reader, self._due, self._done = sender, place, reader, due, done
        self._page, self._id = sender.desk.page, sender.desk.id
        self._client = discord_client(self._page)
        self._channel = channels_of(self._page, self._id).get(reader)

    def begin(self) -> None:
        if self._channel and self._sender.has_claim:
            # A browser does not say whether a post that failed was blocked or lost. This harmless call tells.
            self._client.channel(self._channel.webhook, self._checked)
        else:
            self._done()

    def _current(self) -> Channel | None:
        """Unless the host has replaced it meanwhile."""
        now = channels_of(self._page, self._id).get(self._reader)
        return now if now and self._channel and now.webhook == self._channel.webhook else None

    def _change(self, change: Callable[[Channel], Channel]) -> None:
        if self._current():
            self._sender.change(self._reader, change)

    def _checked(self, found: str | Trouble) -> None:
        if isinstance(found, Trouble):
            self._stop(found._replace(kind="revoked" if found.kind == "revoked" else "failed"))
        elif self._channel and found != self._channel.id:
            self._stop(_MOVED)
        else:
            self._next()

    def _next(self) -> None:
        sender, channel = self._sender, self._current()
        sender.desk.refresh()
        sent = sender.desk.record.sent
        self._due = {key: text for key, text in self._due.items() if sent.get(key) == text}
        post = sender.messages.find(self._place, next(iter(self._due), ""))
        if not (channel and post and sender.has_claim) or channel.delivery(post.key).status == "unknown":
            self._done()
            return
        text = sender.text(post)
        self._change(lambda old: old.troubled(post.key, _CUT_SHORT, without_secrets(text)))
        if CHANNELS.key(f"match:{self._id}") in self._page.saves.unsaved:
            self._answered(post.key, text, _UNSAVED)
        else:
            self._client.post(channel.webhook, text, partial(self._answered, post.key, text))

    def _answered(self, key: str, text: str, answer: str | Trouble) -> None:
        if isinstance(answer, Trouble):
            maybe = without_secrets(text) if answer.kind == "unknown" else ""
            self._change(lambda old: old.troubled(key, answer, maybe))
            self._done()
        else:
            self._sender.messages.mark(key, text)
            self._change(lambda old: old.with_delivery(key, Delivery("sent")))
            del self._due[key]
            self._next()

    def _stop(self, trouble: Trouble) -> None:
        key = next(iter(self._due))
        self._change(lambda old: old if old.delivery(key).status == "unknown" else old.troubled(key, trouble))
        self._done()


class Webhooks:
    """The dialog in which a host gives each channel's webhook, and has it checked by a test post."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._client = discord_client(desk.page)
        self._form = desk.form("webhooks", self._fields, self._build, secret=True)
        self._checking: set[str] = set()
        self._found: dict[str, Channel] = {}
        self._refused: dict[str, str] = {}

    def open(self) -> None:
        self._page.open_dialog("Send through Discord", self._view)

    def _saved(self) -> Mapping[str, Channel]:
        return channels_of(self._page, self._desk.id)

    def _names(self) -> dict[str, str]:
        match = self._desk.match
        people = zip(match.people, match.sheet.roster.names, strict=True)
        readers = (pair for seat, pair in enumerate(people) if seat not in match.unmanned)
        return {EVERYONE: "Everyone", **dict(readers)}

    def _name(self, reader: str) -> str:
        return self._names().get(reader, "someone who has left")

    def _fields(self) -> Mapping[str, Field]:
        saved = self._saved()
        return {
            reader: Field(
                name,
                saved[reader].webhook.address if reader in saved and not saved[reader].revoked else "",
                lambda text: read_webhook(text) if text.strip() else None,
                hint=self._status(reader, saved.get(reader)),
            )
            for reader, name in self._names().items()
        }

    def _status(self, reader: str, channel: Channel | None) -> Child:
        if reader in self._checking:
            return "Checking…"
        if reader in self._refused:
            return el("span.bad-text", sentence(self._refused[reader]), role="alert")
        if channel and channel.revoked:
            return el("span.bad-text", "Discord no longer knows its webhook. Give a new one.")
        return bool(channel) and el("span.good-text", icon("check"), "Connected")

    def _build(self, values: Values) -> dict[str, Webhook]:
        hooks = {reader: hook for reader, hook in values.items() if hook}
        for reader, other in clashes(
            {reader: Channel(hook, hook.id) for reader, hook in hooks.items()}
        ).items():
            with forms.about(reader):
                raise InputError(self._shared("webhook", other))
        return hooks

    def _shared(self, what: str, other: str) -> str:
        return f"this is also the {what} for {self._name(other)}, and each needs a channel of their own"

    def _view(self) -> Child:
        filled = self._form.read()
        return el(
            "form.stack",
            el(
                "p",
                "In each channel, open Edit Channel, Integrations, Webhooks, New Webhook, and paste its URL "
                "here. Leave one empty to copy those messages by hand. For a thread, add ?thread_id= and its id.",
            ),
            el("div.webhooks", (filled.field(key, spellcheck="false") for key in filled.fields)),
            el("div.row", filled.button("Save and post a test", aria_disabled=bool(self._checking))),
            id="webhooks",
            novalidate=True,
            on_submit=call(self._submit),
        )

    def _submit(self, _values: object) -> None:
        """The form is filed only when Discord has answered, so that a refused webhook keeps its field."""
        hooks = self._form.read().result
        if self._checking:
            return
        if hooks is None:
            self._form.submit(call(self._finish))
            return
        kept = {reader: old for reader, old in self._saved().items() if hooks.get(reader) == old.webhook}
        if kept != self._saved():
            change_channels(self._page, self._desk.id, lambda _old: kept)
        self._refused = {
            reader: "Discord no longer knows this webhook" for reader in kept if kept[reader].revoked
        }
        self._checking, self._found = hooks.keys() - kept.keys(), {}
        for reader in sorted(self._checking):
            self._client.channel(hooks[reader], partial(self._located, reader, hooks[reader]))
        self._finish()

    def _located(self, reader: str, hook: Webhook, answer: str | Trouble) -> None:
        if isinstance(answer, Trouble):
            self._refuse(reader, answer.cause)
        else:
            self._found[reader] = Channel(hook, answer)
        if not self._checking <= self._found.keys():
            return
        for first, second in clashes({**self._saved(), **self._found}).items():
            for one, other in ((first, second), (second, first)):
                if one in self._checking:
                    self._refuse(one, self._shared("channel", other))
        for each in sorted(self._checking):
            what = (
                "the public messages"
                if each == EVERYONE
                else f"the private messages for {plain(self._name(each))}"
            )
            text = f"Courtside will post {what} here."
            self._client.post(self._found[each].webhook, text, partial(self._tested, each))
        self._finish()

    def _tested(self, reader: str, answer: str | Trouble) -> None:
        if isinstance(answer, Trouble):
            self._refuse(reader, answer.cause)
        else:
            self._checking.discard(reader)
            change_channels(self._page, self._desk.id, lambda old: {**old, reader: self._found[reader]})
        self._finish()

    def _refuse(self, reader: str, cause: str) -> None:
        self._checking.discard(reader)
        self._refused[reader] = cause

    def _finish(self) -> None:
        if self._checking:
            return
        showing = self._page.dialog and self._page.dialog.view == self._view
        if self._refused and showing:
            self._page.focus(
                self._form.id(next((reader for reader in self._names() if reader in self._refused), EVERYONE))
            )
        elif self._refused:
            self._page.warn(f"{plural(len(self._refused), 'webhook')} did not pass the test")
        else:
            self._form.clear()
            if showing:
                self._page.close_dialog()
            tested = " See that each test post is in the right channel." if self._found else ""
            self._page.say(f"{plural(len(self._saved()), 'channel')} connected.{tested}")
