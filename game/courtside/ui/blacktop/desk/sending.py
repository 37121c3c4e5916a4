"""Posting messages on Discord, each channel by itself.

A post is stored as unknown before it is made. So whatever cuts it short, nothing is posted twice unasked.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakKeyDictionary

from courtside.blacktop.hosting.channels import Channel, Post, Role, blank_slip, slip_key
from courtside.blacktop.hosting.discord import Message, Trouble, without_secrets
from courtside.blacktop.hosting.reports import Report
from courtside.ui.blacktop.desk.channels import change_channel, channels_of
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.desk.messages import Messages
from courtside.ui.blacktop.parts.discord import discord_client
from courtside.ui.kit.page import Page

_CUT_SHORT = Trouble("unknown", "the page was closed before Discord answered")
_MOVED = Trouble("failed", "its webhook has been moved to another channel")
_UNSAVED = Trouble("failed", "this browser cannot save, so a reload might post it twice")

# It is the page's and not a screen's, since the host may walk on while messages are on their way.
_busy: WeakKeyDictionary[Page, set[tuple[str, str]]] = WeakKeyDictionary()


class Sender:
    def __init__(self, hosted: Hosted, messages: Messages) -> None:
        self.page, self.id, self.messages = hosted.page, hosted.id, messages
        self._busy = _busy.setdefault(hosted.page, set())

    def channel(self, role: Role) -> Channel | None:
        return channels_of(self.page, self.id).value.get(role)

    def change(self, role: Role, change: Callable[[Channel], Channel]) -> None:
        change_channel(channels_of(self.page, self.id), role, change)

    def is_busy(self, report: Report) -> bool:
        return (self.id, report.key) in self._busy

    def doubt(self, place: int, report: Report) -> str | None:
        """The key of the post, this message or its slip, that may or may not have arrived."""
        channel, number = self.channel(report.seat), self.messages.slip_round(place)
        keys = [report.key] if number is None else [report.key, slip_key(number)]
        return next((key for key in keys if channel and channel.post(key).status == "unknown"), None)

    def can_send(self, place: int, report: Report) -> bool:
        channel = self.channel(report.seat)
        return bool(
            channel and not channel.revoked and not self.is_busy(report) and not self.doubt(place, report)
        )

    def send(self, place: int, reports: Sequence[Report], then: Callable[[], object]) -> None:
        """`then` is called when the last of them is done, however it went."""
        keys: dict[Role, list[str]] = {}
        for report in [report for report in reports if self.can_send(place, report)]:
            keys.setdefault(report.seat, []).append(report.key)
            self._busy.add((self.id, report.key))

        def done(role: Role) -> None:
            self._busy -= {(self.id, key) for key in keys.pop(role)}
            if not keys:
                then()

        for role in list(keys):
            _Delivery(self, place, role, list(keys[role]), partial(done, role))


class _Delivery:
    """One channel's part: a check of its webhook, a slip if one is wanted, and then its messages in order."""

    def __init__(
        self, sender: Sender, place: int, role: Role, keys: list[str], done: Callable[[], None]
    ) -> None:
        self._sender, self._place, self._role, self._keys, self._done = sender, place, role, keys, done
        self._client = discord_client(sender.page)
        self._hook = channels_of(sender.page, sender.id).value[role].hook
        # A browser does not say whether a post that failed was blocked or lost. This harmless call tells.
        self._client.channel(self._hook, self._checked)

    def _channel(self) -> Channel | None:
        """Unless the host has replaced it meanwhile."""
        channel = self._sender.channel(self._role)
        return channel if channel and channel.hook == self._hook else None

    def _change(self, change: Callable[[Channel], Channel]) -> None:
        if self._channel():
            self._sender.change(self._role, change)

    def _checked(self, found: str | Trouble) -> None:
        channel = self._channel()
        if isinstance(found, Trouble):
            self._stop(found._replace(kind="revoked" if found.kind == "revoked" else "failed"))
        elif channel and found != channel.id:
            self._stop(_MOVED)
        else:
            self._next()

    def _next(self) -> None:
        messages, channel, place = self._sender.messages, self._channel(), self._place
        report = messages.find(place, self._keys[0]) if self._keys else None
        number = None if self._role is None or self._hook.thread else messages.slip_round(place)
        if not channel or not report or self._sender.doubt(place, report):  # Another tab may be posting it.
            self._done()
        elif number is not None and not channel.slip(number):
            self._write(slip_key(number), channel.post(slip_key(number)), blank_slip(number))
        else:
            self._write(report.key, channel.post(report.key), messages.text(place, report))

    def _write(self, key: str, before: Post, text: str) -> None:
        begun, page = replace(before, text=without_secrets(text)), self._sender.page
        self._change(lambda old: old.with_post(key, begun).troubled(key, _CUT_SHORT))
        if channels_of(page, self._sender.id).key in page.saves.unsaved:
            self._written(key, before, text, _UNSAVED)
        elif before.message:
            self._client.edit(self._hook, before.message, text, partial(self._written, key, before, text))
        else:
            self._client.post(self._hook, text, partial(self._written, key, before, text))

    def _written(self, key: str, before: Post, text: str, answer: Message | Trouble) -> None:
        if isinstance(answer, Message):
            self._change(lambda old: old.with_post(key, Post("sent", answer.id, edits=before.edits)))
            if key == self._keys[0]:
                self._sender.messages.mark(self._keys.pop(0), text)
            self._next()
        elif answer.kind == "unknown":
            self._change(lambda old: old.troubled(key, answer))
            self._done()
        elif answer.kind == "deleted" and before.message:
            self._change(lambda old: old.with_post(key, replace(before, message="")))
            self._next()
        else:
            self._change(lambda old: old.with_post(key, before))
            self._stop(answer)

    def _stop(self, trouble: Trouble) -> None:
        key = self._keys[0]
        self._change(lambda old: old if old.post(key).status == "unknown" else old.troubled(key, trouble))
        self._done()
