"""The posts of one place in a match: whether each has gone out, by hand or through Discord, with Copy and Send."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

from courtside.base.markup import Child, Html, call, el, kept
from courtside.base.names import isolate
from courtside.base.text import plural, sentence
from courtside.blacktop.hosting.discord import Delivery
from courtside.blacktop.hosting.posts import Post
from courtside.blacktop.rules.state import Player
from courtside.ui.blacktop.desk.discord import Sender, Webhooks, channels_of
from courtside.ui.blacktop.desk.hosted import ENDING, OPENING, RECAP, RULES, Desk, place_name
from courtside.ui.blacktop.desk.messages import Messages, address_line, preview, public_site
from courtside.ui.blacktop.desk.tools import Share
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.score import holdings
from courtside.ui.kit.icons import icon
from courtside.ui.kit.widgets import (
    Look,
    Tone,
    action_bar,
    badge,
    button,
    icon_button,
    link_button,
    notice,
    panel,
)

Status = Literal["waiting", "changed", "copied", "sending", "sent", "failed", "unknown"]
_COPY_BUTTONS = {"copied": ("Copied", "check"), "changed": ("Resend", "warning")}
_BADGES: dict[Status, Tone] = {"sending": "", "sent": "good", "failed": "bad", "unknown": "warn"}


class Outgoing:
    """One post's row. Its Copy button never moves, so a second press can only copy the same post again."""

    def __init__(self, desk: Desk, messages: Messages, sender: Sender) -> None:
        self._desk, self._page, self._messages, self._sender = desk, desk.page, messages, sender

    def _status(self, post: Post) -> Status:
        channel, posted = self._sender.channel(post), self._sender.delivery(post).status
        if self._messages.is_out(post) and posted == "sent":
            return "sent"
        if self._sender.is_busy(post):
            return "sending"
        if self._messages.is_out(post):
            return "copied"
        if posted == "unknown":
            return "unknown"
        if channel and (posted == "failed" or channel.revoked):
            return "failed"
        return "changed" if self._messages.changed(post) else "waiting"

    def row(self, place: int, post: Post, is_next: bool) -> Html:
        status, sheet = self._status(post), self._desk.sheet
        name = el("strong", post.title) if post.seat is None else player_tag(sheet.roster, post.seat)
        state = sheet.standings.get(place)
        player = state.players[post.seat] if state and post.seat is not None else None
        trouble = status in ("failed", "unknown") and el("div.trouble", self._trouble(place, post))
        return self._row(post, place, status, is_next, name, player, trouble)

    @kept(24)
    def _row(
        self,
        post: Post,
        place: int,
        status: Status,
        is_next: bool,
        name: Html,
        player: Player | None,
        trouble: Child,
    ) -> Html:
        words, mark = _COPY_BUTTONS.get(status, ("Copy", "copy"))
        copy = el(
            "button.button.copy",
            icon(mark),
            words,
            el("span.sr-only", f": {post.title}"),
            aria_label=f"{words}: {post.title}",
            type="button",
            cls=f"{status} next" if is_next and status != "sending" else status,
            on_click=call(self._copy, place, post.key),
            once=True,
        )
        look = icon_button("eye", f"Read: {post.title}", call(self._show, place, post.key))
        facts: Child = None
        if status in _BADGES:
            facts = badge(status == "sent" and icon("check"), status.title(), tone=_BADGES[status])
        elif player:
            facts = el("span.facts", el("span.muted", player.location), holdings(player))
        return el("li.outgoing", el("div", name, facts), look, copy, trouble)

    def _trouble(self, place: int, post: Post) -> Iterator[Child]:
        channel, delivery = self._sender.channel(post), self._sender.delivery(post)
        cause = sentence(delivery.cause or "Discord no longer knows this webhook")
        if delivery.status != "unknown":
            way = (
                "Copy it, or give a new webhook."
                if channel and channel.revoked
                else "Send again, or copy it."
            )
            yield el("p", f"{cause} {way}")
            return
        yield el("p", f"{cause} Look in the channel: it may be there.")
        answers = {"It arrived": self._arrived, "Post again": self._send_again}
        for label, answer in answers.items():
            whose = f"{label}: {post.title}"
            yield button(label, call(answer, place, post.key), aria_label=whose, once=True)

    def send(self, place: int) -> None:
        self._sender.send(place, self._messages.waiting(place), partial(self._sent, place))

    def _send_again(self, place: int, key: str) -> None:
        self._page.close_dialog()
        if (post := self._messages.find(place, key)) and not self._sender.is_busy(post):
            if (delivery := self._sender.delivery(post)).status == "unknown":
                self._settle(post, replace(delivery, status="waiting"))
            self._sender.send(place, [post], partial(self._sent, place))

    def _arrived(self, place: int, key: str) -> None:
        post = self._messages.find(place, key)
        if post and (delivery := self._sender.delivery(post)).status == "unknown":
            self._messages.mark(key, delivery.text)
            self._settle(post, Delivery("sent"))

    def _settle(self, post: Post, delivery: Delivery) -> None:
        self._sender.change(self._sender.reader(post), lambda old: old.with_delivery(post.key, delivery))

    def _sent(self, place: int, taken_over: bool) -> None:
        if taken_over:
            self._page.say("Another tab is sending these.")
            return
        statuses = [self._status(post) for post in self._messages.at(place)]
        if troubles := [
            f"{statuses.count(each)} {each}" for each in ("failed", "unknown") if each in statuses
        ]:
            self._page.warn(f"{place_name(place)}: not all were sent ({', '.join(troubles)})")
            self._page.focus(f"outbox{place}")
        else:
            self._page.say(f"{plural(statuses.count('sent'), 'message')} sent.")

    def _copy(self, place: int, key: str) -> None:
        if post := self._messages.find(place, key):
            text, what = self._sender.text(post), f"the {post.title.lower().removeprefix('the ')}"
            if ":left-" in post.key:
                what = "the change of players"
            if post.seat is not None:
                what = f"{isolate(self._desk.sheet.roster.names[post.seat])}'s message"
            self._page.copy(text, partial(self._mark, post, text), what=what)

    def _mark(self, post: Post, text: str) -> None:
        """Copying by hand settles a failure or a doubt, but a message that was sent stays so."""
        if not text or self._status(post) != "sent":
            self._settle(post, Delivery())
        self._messages.mark(post.key, text)

    def _toggle(self, place: int, key: str) -> None:
        if post := self._messages.find(place, key):
            self._mark(post, "" if self._messages.is_out(post) else self._sender.text(post))

    def _show(self, place: int, key: str) -> None:
        def view() -> Iterator[Child]:
            if not (post := self._messages.find(place, key)):
                return
            yield preview(self._sender.text(post))
            if self._messages.changed(post):
                yield notice("It has changed since it went out. This is what you sent:", tone="warn")
                yield preview(self._messages.sent(post) or "")
            out = self._messages.is_out(post)
            yield el(
                "div.row",
                button(
                    "Copy", call(self._copy, place, key), icon="copy", kind="primary", main=True, once=True
                ),
                self._sender.can_send(post)
                and button(
                    "Send again" if out else "Send this one", call(self._send_again, place, key), once=True
                ),
                button(
                    "Mark as not sent" if out else "Mark as sent",
                    call(self._toggle, place, key),
                    kind="quiet",
                ),
            )

        if post := self._messages.find(place, key):
            self._page.open_dialog(post.title, view)


class Outbox:
    """A place is a round's number, or one of RULES, OPENING, ENDING and RECAP."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._page = desk, desk.page
        self._messages = Messages(desk)
        self._sender = Sender(desk, self._messages)
        self._rows = Outgoing(desk, self._messages, self._sender)
        self._webhooks = Webhooks(desk)

    def waiting(self, place: int) -> list[Post]:
        return self._messages.waiting(place)

    def pressing(self, place: int) -> bool:
        """Whether messages are the next thing to do. In a live match, only those are that Send can post."""
        live = self._desk.record.keys
        return any(not live or self._sender.can_send(post) for post in self.waiting(place))

    def unsent(self) -> dict[int, int]:
        return self._messages.unsent()

    def outdated(self) -> list[int]:
        return self._messages.outdated()

    def clipboard(self) -> Child:
        what = self._page.clipboard
        return what and el("p.clipboard", icon("copy"), "On the clipboard: ", el("strong", what))

    def view(self, place: int) -> Html:
        by_hand = [post for post in self.waiting(place) if not self._sender.can_send(post)]
        rows = (self._rows.row(place, post, post in by_hand[:1]) for post in self._messages.at(place))
        label = "Discord" if self._connected else "Connect Discord"
        discord = button(label, call(self._webhooks.open), kind="quiet", icon="send")
        has_links = not self._desk.record.keys and (place != OPENING or not self._desk.match.started)
        address = has_links and address_line(self._page)
        linked = bool(public_site(self._page))
        return panel(
            "Announce the match" if place == OPENING else "Messages",
            not linked and address,
            el("ul.outbox", rows),
            linked and address,
            actions=[discord, place in (OPENING, ENDING) and self._send_button(place, main=False)],
            id=f"outbox{place}",
        )

    def opening(self) -> Child:
        picture = button("Court picture", call(Share(self._desk).court_picture), icon="image", kind="quiet")
        words = el("p.muted", "The whole game as this match plays it, for anyone who is new.")
        return [self.view(OPENING), self._story(RULES, words, picture)]

    def recap(self) -> Html:
        picture = button("Result picture", call(Share(self._desk).result_picture), icon="image", kind="quiet")
        return self._story(RECAP, [preview(post.text) for post in self._messages.at(RECAP)], picture)

    def _story(self, place: int, about: Child, picture: Html) -> Html:
        """The rules post or the recap, which a host may do without. A webhook posts no picture, so it is a file."""
        rows = (self._rows.row(place, post, False) for post in self._messages.at(place))
        send = self._send_button(place, main=False, label=f"Send {place_name(place).lower()}")
        body = el("ul.outbox", rows), about
        return panel(place_name(place), body, actions=[picture, send], id=f"outbox{place}")

    def bar(self, place: int, onward_label: str, onward_route: str) -> Html:
        total, left = len(self._messages.at(place)), len(self.waiting(place))
        first = self._send_button(place, main=True)
        if self.pressing(place) and not first and not self._desk.record.sandbox:
            first = button("Messages", call(self._page.focus, f"outbox{place}"), kind="primary", main=True)
        onward = link_button(onward_label, onward_route, kind="" if first else "primary", main=not first)
        verb = " sent" if self._connected else " copied"
        return action_bar(el("span.tally", el("strong", f"{total - left} of {total}"), verb), onward, first)

    @property
    def _connected(self) -> bool:
        return bool(channels_of(self._page, self._desk.id))

    def _send_button(self, place: int, *, main: bool, label: str = "Send") -> Child:
        send = call(self._rows.send, place)
        if any(map(self._sender.is_busy, self._messages.at(place))):
            return button("Sending…", send, kind="primary", aria_disabled=True)
        kind: Look = "" if place in (RULES, RECAP) else "primary"
        due = any(self._sender.can_send(post) for post in self.waiting(place))
        return due and button("Send", send, icon="send", kind=kind, main=main, once=True, aria_label=label)
