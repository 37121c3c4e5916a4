"""A match's Discord channels, and what has been posted in each.

This holds the webhooks, so it is a document of its own: no export of the match can carry one.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from courtside.base import fields
from courtside.base.fields import Json
from courtside.blacktop.hosting.discord import Trouble, Webhook, read_id, read_webhook
from courtside.blacktop.rules.state import SEATS
from courtside.blacktop.seats import Slip

FORMAT, _VERSION = "courtside-channels", 1

Role = int | None
"""Whose channel it is: a seat's, or with None everyone's."""
ROLES: tuple[Role, ...] = (None, *SEATS)

Status = Literal["waiting", "sent", "failed", "unknown"]
_STATUSES: tuple[Status, ...] = ("waiting", "sent", "failed", "unknown")


@dataclass(frozen=True, slots=True)
class Post:
    """`message` is its id in Discord, and `text` what it says if it arrived, while that is unknown.

    A slip keeps each of its `edits` that was seen, with Discord's time.
    """

    status: Status = "waiting"
    message: str = ""
    cause: str = ""
    text: str = ""
    edits: tuple[tuple[int, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Channel:
    """`posts` are by a report's key, or a `slip_key`. A `revoked` webhook is never called again."""

    hook: Webhook
    id: str
    posts: Mapping[str, Post] = field(default_factory=dict)
    revoked: bool = False

    def post(self, key: str) -> Post:
        return self.posts.get(key) or Post()

    def with_post(self, key: str, post: Post) -> "Channel":
        return replace(self, posts={**self.posts, key: post})

    def troubled(self, key: str, trouble: Trouble) -> "Channel":
        """Only a first post can be unknown: an edit, unlike a post, is safe to make twice."""
        post = self.post(key)
        status: Status = "unknown" if trouble.kind == "unknown" and not post.message else "failed"
        message = "" if trouble.kind == "deleted" else post.message
        changed = self.with_post(key, replace(post, status=status, message=message, cause=trouble.cause))
        return replace(changed, revoked=self.revoked or trouble.kind == "revoked")

    def slip(self, number: int) -> Slip | None:
        message = self.post(slip_key(number)).message
        return Slip(self.hook, message) if message and not self.revoked else None


Channels = Mapping[Role, Channel]


def slip_key(number: int) -> str:
    return f"slip:{number}"


def blank_slip(number: int) -> str:
    return f"{f'Round {number}' if number else 'Pre-game'}: no order yet"


def clashes(channels: Channels) -> dict[Role, Role]:
    """Each role that would share a webhook or a channel with an earlier one, and that one.

    Threads share both with their parent. That is safe while no player holds the webhook, so a thread has no slip,
    and its parent cannot be a player's channel.
    """
    found: dict[Role, Role] = {}
    pairs = [(role, channels[role]) for role in ROLES if role in channels]
    for place, (role, ours) in enumerate(pairs):
        for other, theirs in pairs[:place]:
            shared = ours.hook.id == theirs.hook.id or ours.id == theirs.id
            held = not ours.hook.thread or (other is not None and not theirs.hook.thread)
            if shared and (held or ours.hook.thread == theirs.hook.thread):
                found.setdefault(role, other)
    return found


def write_channels(channels: Channels) -> Json:
    listed = [
        {
            "seat": role,
            "webhook": channel.hook.address,
            "id": channel.id,
            "revoked": channel.revoked,
            "posts": {key: asdict(post) for key, post in channel.posts.items()},
        }
        for role, channel in channels.items()
    ]
    return {"format": FORMAT, "version": _VERSION, "channels": listed}


def read_channels(value: object) -> Channels:
    data, channels = fields.mapping(value, "the channels"), {}
    fields.format_version(data, FORMAT, _VERSION)
    for each in fields.sequence(data.get("channels"), "channels"):
        saved = fields.record(each, "a channel")
        role = fields.count(saved["seat"], "seat", most=SEATS[-1]) if "seat" in saved else None
        channels[role] = Channel(
            read_webhook(str(saved.get("webhook"))),
            read_id(saved.get("id")),
            {key: _read_post(post) for key, post in fields.mapping(saved.get("posts"), "posts").items()},
            fields.flag(saved.get("revoked"), "revoked"),
        )
    return channels


def _read_post(value: object) -> Post:
    saved = fields.record(value, "a post")
    edits = (fields.sequence(edit, "an edit", 2) for edit in fields.sequence(saved.get("edits"), "edits"))
    return Post(
        fields.one_of(saved.get("status"), "status", _STATUSES),
        read_id(saved["message"]) if saved.get("message") else "",
        fields.string(saved.get("cause"), "cause"),
        fields.string(saved.get("text"), "text"),
        tuple((fields.count(at, "an edit's time"), fields.string(text, "an edit")) for at, text in edits),
    )
