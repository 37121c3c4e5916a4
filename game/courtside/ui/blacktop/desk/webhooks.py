"""The dialog in which a host gives each channel's webhook, and has it checked by a test post."""

from collections.abc import Callable, Mapping
from functools import partial

from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.base.text import plural, sentence
from courtside.blacktop.hosting.channels import ROLES, Channel, Channels, Role, clashes
from courtside.blacktop.hosting.discord import Message, Trouble, Webhook, read_webhook
from courtside.blacktop.hosting.reports import plain
from courtside.ui.blacktop.desk.channels import channels_of
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.parts.discord import discord_client
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Values
from courtside.ui.kit.icons import icon
from courtside.ui.kit.widgets import notice

_KEYS: dict[Role, str] = {role: "public" if role is None else f"seat{role}" for role in ROLES}


class Webhooks:
    def __init__(self, hosted: Hosted, connected: Callable[[], object]) -> None:
        self._hosted, self._page, self._connected = hosted, hosted.page, connected
        self._client = discord_client(hosted.page)
        self._form = hosted.form("webhooks", self._fields, self._build, secret=True)
        self._checking: set[Role] = set()
        self._found: dict[Role, Channel] = {}
        self._refused: dict[Role, str] = {}

    def open(self) -> None:
        self._page.open_dialog("Send through Discord", self._view)

    def _saved(self) -> Channels:
        return channels_of(self._page, self._hosted.id).value

    def _name(self, role: Role) -> str:
        return "Everyone" if role is None else self._hosted.sheet.roster.names[role]

    def _fields(self) -> Mapping[str, Field]:
        saved = self._saved()
        return {
            _KEYS[role]: Field(
                self._name(role),
                saved[role].hook.address if role in saved and not saved[role].revoked else "",
                lambda text: read_webhook(text) if text.strip() else None,
                hint=self._status(role, saved.get(role)),
            )
            for role in ROLES
            if role not in self._hosted.match.bots
        }

    def _status(self, role: Role, channel: Channel | None) -> Child:
        if role in self._checking:
            return "Checking…"
        if role in self._refused:
            return el("span.bad-text", sentence(self._refused[role]), role="alert")
        if channel and channel.revoked:
            return el("span.bad-text", "Discord no longer knows its webhook. Give a new one.")
        thread = channel and channel.hook.thread and role is not None
        words = "Connected. A thread has no slip, so paste this player's orders." if thread else "Connected"
        return bool(channel) and el("span.good-text", icon("check"), words)

    def _build(self, values: Values) -> dict[Role, Webhook]:
        hooks = {role: values[key] for role, key in _KEYS.items() if values.get(key)}
        for role, other in clashes({role: Channel(hook, hook.id) for role, hook in hooks.items()}).items():
            with forms.about(_KEYS[role]):
                raise InputError(self._shared("webhook", other))
        return hooks

    def _shared(self, what: str, other: Role) -> str:
        return f"this is also the {what} for {self._name(other)}, and each needs a channel of their own"

    def _view(self) -> Child:
        filled = self._form.read()
        return el(
            "form.stack",
            el(
                "p",
                "In each channel, open Edit Channel, Integrations, Webhooks, New Webhook, and paste its URL "
                "here. Leave one empty to copy those messages by hand.",
            ),
            el("div.webhooks", (filled.field(key, spellcheck="false") for key in filled.fields)),
            notice(
                "A player's seat link holds their channel's webhook, so anyone who can read that channel can "
                "post in it and give that player's orders. The public webhook goes into no link, and no file "
                "of the match holds any."
            ),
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
        kept = {role: old for role, old in self._saved().items() if hooks.get(role) == old.hook}
        if kept != self._saved():
            channels_of(self._page, self._hosted.id).change(lambda _old: kept)
        self._refused = {role: "Discord no longer knows this webhook" for role in kept if kept[role].revoked}
        self._checking, self._found = hooks.keys() - kept.keys(), {}
        for role in filter(self._checking.__contains__, ROLES):
            self._client.channel(hooks[role], partial(self._located, role, hooks[role]))
        self._finish()

    def _located(self, role: Role, hook: Webhook, answer: str | Trouble) -> None:
        if isinstance(answer, Trouble):
            self._refuse(role, answer.cause)
        else:
            self._found[role] = Channel(hook, answer)
        if not self._checking <= self._found.keys():
            return
        for first, second in clashes({**self._saved(), **self._found}).items():
            for one, other in ((first, second), (second, first)):
                if one in self._checking:
                    self._refuse(one, self._shared("channel", other))
        for each in filter(self._checking.__contains__, ROLES):
            what = (
                "the public messages"
                if each is None
                else f"the private messages for {plain(self._name(each))}"
            )
            text = f"Courtside will post {what} here."
            self._client.post(self._found[each].hook, text, partial(self._tested, each))
        self._finish()

    def _tested(self, role: Role, answer: Message | Trouble) -> None:
        if isinstance(answer, Trouble):
            self._refuse(role, answer.cause)
        else:
            self._checking.discard(role)
            channels_of(self._page, self._hosted.id).change(lambda old: {**old, role: self._found[role]})
            self._connected()
        self._finish()

    def _refuse(self, role: Role, cause: str) -> None:
        self._checking.discard(role)
        self._refused[role] = cause

    def _finish(self) -> None:
        if self._checking:
            return
        showing = self._page.dialog and self._page.dialog.view == self._view
        if self._refused and showing:
            self._page.focus(self._form.id(_KEYS[next(role for role in ROLES if role in self._refused)]))
        elif self._refused:
            self._page.warn(f"{plural(len(self._refused), 'webhook')} did not pass the test")
        else:
            self._form.clear()
            if showing:
                self._page.close_dialog()
            tested = " See that each test post is in the right channel." if self._found else ""
            self._page.say(f"{plural(len(self._saved()), 'channel')} connected.{tested}")
