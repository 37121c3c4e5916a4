"""A client for Discord's webhooks. It is given its transport and its timer, and touches neither network nor clock.

A webhook's holder can post in one channel, and read or edit what it posted. Its token is a secret, so no cause,
error or `repr` here holds one.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple, TypeVar

from courtside.base.errors import InputError
from courtside.base.fields import Json

Found = TypeVar("Found")

SENDER = "Courtside"
LONGEST_WAIT, MOST_WAITS = 30, 4
"""A rate limit is waited out this many seconds at a time, this often. Beyond that the caller is told."""

_ID, _TOKEN = "[0-9]{1,20}", "[A-Za-z0-9_-]{1,200}"
_ADDRESS = re.compile(
    rf"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/({_ID})/({_TOKEN})/?(?:\?(\S*))?"
)
_SECRETS = re.compile(r"(/webhooks/\d+/|(?:#|%23)/seat/)(?:[\w-]|\\{1,2}[_-])+", re.ASCII)
_SUPPRESS_EMBEDS, _UNKNOWN_MESSAGE = 1 << 2, 10008


@dataclass(frozen=True, slots=True)
class Webhook:
    """Its parts are checked, so that whatever a link says, a request stays under the webhooks' address."""

    id: str
    token: str = field(repr=False)
    thread: str = ""

    def __post_init__(self) -> None:
        if not re.fullmatch(f"{_ID}/{_TOKEN}/(?:{_ID})?", f"{self.id}/{self.token}/{self.thread}"):
            raise InputError("this is not a Discord webhook")

    @property
    def address(self) -> str:
        thread = f"?thread_id={self.thread}" if self.thread else ""
        return f"https://discord.com/api/webhooks/{self.id}/{self.token}{thread}"


def read_webhook(address: str) -> Webhook:
    """From what Discord's Copy Webhook URL gives."""
    if not (found := _ADDRESS.fullmatch(address.strip().strip("<>"))):
        raise InputError("this is not a webhook's address, which begins https://discord.com/api/webhooks/")
    thread = re.search(r"(?:^|&)thread_id=([^&]*)", found[3] or "")
    return Webhook(found[1], found[2], thread[1] if thread else "")


def read_id(value: object) -> str:
    """The id of a message or a channel."""
    if not isinstance(value, str) or not re.fullmatch(_ID, value):
        raise InputError("this is not a Discord id")
    return value


def without_secrets(text: str) -> str:
    """Text that is safe to keep in a match: webhooks lose their token, and seat links all that they carry."""
    return _SECRETS.sub(r"\1", text) if "/webhooks/" in text or "/seat/" in text else text


class Message(NamedTuple):
    """`edited` is by Discord's clock, in seconds since 1970."""

    id: str
    channel: str
    text: str
    edited: float | None


class Trouble(NamedTuple):
    """`unknown`: it may have been done. `deleted`: the message is no more. `revoked`: nor is the webhook."""

    kind: Literal["failed", "unknown", "deleted", "revoked"]
    cause: str
    pause: float = 0
    """The seconds that Discord asks to be left alone."""


Answer = Callable[[int, str], object]
Transport = Callable[[str, str, Json | None, Answer], object]
"""Given a method, an address and a body, it calls back with the status and the text: status 0 for no answer."""
Timer = Callable[[float, Callable[[], object]], object]
OnMessage = Callable[[Message | Trouble], object]

_NO_ANSWER = "Discord did not answer: it is slow, you are offline, or an extension blocks it"


@dataclass(frozen=True, slots=True)
class Client:
    api: str
    transport: Transport
    after: Timer

    def channel(self, hook: Webhook, then: Callable[[str | Trouble], object]) -> None:
        """The id of the channel that a webhook posts in."""
        self._call("GET", self._url(hook), None, lambda data: read_id(data["channel_id"]), then)

    def post(self, hook: Webhook, text: str, then: OnMessage) -> None:
        """Without `wait`, Discord gives no message back, and no error if it is lost."""
        body = _content(text) | {"username": SENDER, "flags": _SUPPRESS_EMBEDS}
        self._call("POST", self._url(hook, wait="true", thread_id=hook.thread), body, _message, then)

    def edit(self, hook: Webhook, message: str, text: str, then: OnMessage) -> None:
        self._call("PATCH", self._url(hook, message, thread_id=hook.thread), _content(text), _message, then)

    def read(self, hook: Webhook, message: str, then: OnMessage) -> None:
        self._call("GET", self._url(hook, message, thread_id=hook.thread), None, _message, then)

    def _url(self, hook: Webhook, message: str = "", **query: str) -> str:
        path = f"{self.api}/webhooks/{hook.id}/{hook.token}" + (message and f"/messages/{read_id(message)}")
        given = "&".join(f"{name}={value}" for name, value in query.items() if value)
        return f"{path}?{given}" if given else path

    def _call(
        self,
        method: str,
        url: str,
        body: Json | None,
        read: Callable[[Json], Found],
        then: Callable[[Found | Trouble], object],
        waits: int = 0,
    ) -> None:
        """Only a 429 is tried again: it alone says that nothing was done, and that a later try may work."""

        def answered(status: int, text: str) -> None:
            data = _json(text)
            try:
                found = read(data) if status == 200 else _trouble(status, data)
            except (KeyError, TypeError, ValueError):
                found = Trouble("unknown", "Discord's answer could not be read")
            if isinstance(found, Trouble) and 0 < found.pause <= LONGEST_WAIT and waits < MOST_WAITS:
                self.after(found.pause, lambda: self._call(method, url, body, read, then, waits + 1))
            else:
                then(found)

        self.transport(method, url, body, answered)


def _content(text: str) -> Json:
    return {"content": text, "allowed_mentions": {"parse": []}}


def _json(text: str) -> Json:
    """A gateway's error is a web page."""
    try:
        data = json.loads(text)
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}


def _message(data: Json) -> Message:
    stamp = data.get("edited_timestamp")
    edited = datetime.fromisoformat(stamp).timestamp() if stamp else None
    return Message(read_id(data["id"]), read_id(data["channel_id"]), str(data["content"]), edited)


def _trouble(status: int, data: Json) -> Trouble:
    code = data.get("code")
    if status == 404 and code == _UNKNOWN_MESSAGE:
        return Trouble("deleted", "the message has been deleted in Discord")
    if status in (401, 404):
        return Trouble("revoked", "Discord does not know this webhook: it was deleted, or copied in part")
    if status == 429:
        pause = max(0.1, float(data.get("retry_after", 2 * LONGEST_WAIT)))
        return Trouble("failed", f"Discord asks for a pause of {pause:.0f} s", pause)
    if 400 <= status < 500:
        return Trouble("failed", f"Discord refused it (error {code if isinstance(code, int) else status})")
    return Trouble("unknown", f"Discord had a fault of its own (error {status})" if status else _NO_ANSWER)
