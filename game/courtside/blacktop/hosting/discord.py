"""Discord: its markup, a client for its webhooks, and a match's channels.

The client is given its transport and its timer. Whoever holds a webhook can post under any name, so its token is
in no cause, error, `repr` or link, and the channels are a document of their own that no export carries.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple, TypeVar

from courtside.base import fields
from courtside.base.codec import Format
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.names import clean, isolate

Found = TypeVar("Found")

SENDER = "Courtside"
LONGEST_WAIT, MOST_WAITS = 30, 4
"""A rate limit is waited out this many seconds at a time, this often. Beyond that the caller is told."""

_ID, _TOKEN = "[0-9]{1,20}", "[A-Za-z0-9_-]{1,200}"
_ADDRESS = re.compile(
    rf"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/({_ID})/({_TOKEN})/?(?:\?(\S*))?"
)
_SECRETS = re.compile(r"(/webhooks/\d+/|(?:#|%23)/(?:seat|live)/)(?:[\w-]|\\{1,2}[_-])+", re.ASCII)
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]:/]|^[-+]|(?<=\d)\.(?= |$)")
_SUPPRESS_EMBEDS = 1 << 2
_REFUSALS = {
    10003: "Discord does not know that channel or thread: it was deleted, or its thread_id is wrong",
    50013: "the webhook is not allowed to post there",
    50083: "that thread is archived: open it again in Discord",
    160005: "that thread is locked: unlock it in Discord",
    200000: "the server's AutoMod blocked the message",
    220001: "that is a forum, so add ?thread_id= and the id of one of its posts to the webhook's address",
    240000: "Discord's filter for harmful links blocked the message",
}


def plain(text: str) -> str:
    """Text that Discord shows as it is. A zero-width space after `@` keeps it from pinging."""
    return isolate(_MARKUP.sub(r"\\\g<0>", clean(text)).replace("@", "@\u200b"))


def timestamp(at: int) -> str:
    """Discord shows it in each reader's own time zone, with a countdown."""
    return f"<t:{at}:F> (<t:{at}:R>)"


@dataclass(frozen=True, slots=True)
class Webhook:
    """Its parts are checked, so that whatever a save says, a request stays under the webhooks' address."""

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

    def to_json(self) -> str:
        return self.address

    @staticmethod
    def from_json(value: object) -> "Webhook":
        return read_webhook(str(value))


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
    return (
        _SECRETS.sub(r"\1", text)
        if any(word in text for word in ("/webhooks/", "/seat/", "/live/"))
        else text
    )


class Trouble(NamedTuple):
    """`unknown`: it may have been done. `revoked`: the webhook is no more."""

    kind: Literal["failed", "unknown", "revoked"]
    cause: str
    pause: float = 0
    """The seconds that Discord asks to be left alone."""


Answer = Callable[[int, str], object]
Transport = Callable[[str, str, Json | None, Answer], object]
"""Given a method, an address and a body, it calls back with the status and the text: status 0 for no answer."""
Timer = Callable[[float, Callable[[], object]], object]

_NO_ANSWER = "Discord did not answer: it is slow, you are offline, or an extension blocks it"


@dataclass(frozen=True, slots=True)
class Client:
    api: str
    transport: Transport
    after: Timer

    def channel(self, hook: Webhook, then: Callable[[str | Trouble], object]) -> None:
        """The id of the channel that a webhook posts in."""
        self._call("GET", self._url(hook), None, lambda data: read_id(data["channel_id"]), then)

    def post(self, hook: Webhook, text: str, then: Callable[[str | Trouble], object]) -> None:
        """`then` gets the message's id. Without `wait`, Discord would give no error for one that is lost."""
        body = {
            "content": text,
            "allowed_mentions": {"parse": []},
            "username": SENDER,
            "flags": _SUPPRESS_EMBEDS,
        }
        url = self._url(hook, wait="true", thread_id=hook.thread)
        self._call("POST", url, body, lambda data: read_id(data["id"]), then)

    def _url(self, hook: Webhook, **query: str) -> str:
        path = f"{self.api}/webhooks/{hook.id}/{hook.token}"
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


def _json(text: str) -> Json:
    """A gateway's error is a web page."""
    try:
        data = json.loads(text)
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}


def _trouble(status: int, data: Json) -> Trouble:
    code = data.get("code")
    if isinstance(code, int) and code in _REFUSALS:
        return Trouble("failed", _REFUSALS[code])
    if status in (401, 404):
        return Trouble("revoked", "Discord does not know this webhook: it was deleted, or copied in part")
    if status == 429:
        pause = max(0.1, float(data.get("retry_after", 2 * LONGEST_WAIT)))
        return Trouble("failed", f"Discord asks for a pause of {pause:.0f} s", pause)
    if 400 <= status < 500:
        return Trouble("failed", f"Discord refused it (error {code if isinstance(code, int) else status})")
    return Trouble("unknown", f"Discord had a fault of its own (error {status})" if status else _NO_ANSWER)


EVERYONE = "public"
"""In place of a person's id, for the public channel and its posts."""


@dataclass(frozen=True, slots=True)
class Delivery:
    """What became of one post. While that is unknown, `text` is what it says if it arrived."""

    status: Literal["waiting", "sent", "failed", "unknown"] = "waiting"
    cause: str = ""
    text: str = ""


@dataclass(frozen=True, slots=True)
class Channel:
    """`posts` are by their keys. A `revoked` webhook is never called again."""

    webhook: Webhook
    id: Annotated[str, read_id]
    posts: Mapping[str, Delivery] = field(default_factory=dict)
    revoked: bool = False

    def delivery(self, key: str) -> Delivery:
        return self.posts.get(key) or Delivery()

    def with_delivery(self, key: str, delivery: Delivery) -> "Channel":
        return replace(self, posts={**self.posts, key: delivery})

    def troubled(self, key: str, trouble: Trouble, text: str = "") -> "Channel":
        delivery = Delivery("unknown" if trouble.kind == "unknown" else "failed", trouble.cause, text)
        return replace(self.with_delivery(key, delivery), revoked=self.revoked or trouble.kind == "revoked")


class Channels(NamedTuple):
    by_reader: Mapping[str, Channel]
    """By a person's id, or EVERYONE."""


def _by_person(data: Json) -> Json:
    """Version 1 listed them by seat, which is each person's id in a match of that time."""
    listed = (each for each in fields.sequence(data.get("channels"), "channels") if isinstance(each, dict))
    return {
        "by_reader": {EVERYONE if each.get("seat") is None else str(each["seat"]): each for each in listed}
    }


CHANNELS_FORMAT = Format("courtside-channels", Channels, (_by_person,))


def clashes(channels: Mapping[str, Channel]) -> dict[str, str]:
    """Each reader who would see an earlier one's messages, and that one.

    Threads share a webhook and a channel with their parent, which therefore cannot be a player's.
    """
    found: dict[str, str] = {}
    pairs = sorted(channels.items(), key=lambda pair: pair[0] != EVERYONE)
    for place, (reader, ours) in enumerate(pairs):
        for other, theirs in pairs[:place]:
            one, two = ours.webhook, theirs.webhook
            apart = one.thread and one.thread != two.thread and (two.thread or other == EVERYONE)
            if (one.id == two.id or ours.id == theirs.id) and not apart:
                found.setdefault(reader, other)
    return found
