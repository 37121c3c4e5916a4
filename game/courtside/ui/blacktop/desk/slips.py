"""Reading the open round's order slips from Discord, for as long as a screen of the match is open."""

from dataclasses import replace
from functools import partial

from courtside.base.markup import Child, Handler, el
from courtside.base.names import isolate
from courtside.base.text import sentence
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.channels import Channel, blank_slip, slip_key
from courtside.blacktop.hosting.discord import Message, Trouble, without_secrets
from courtside.blacktop.rules.state import SEATS
from courtside.blacktop.seats import Slip
from courtside.ui.blacktop.desk.channels import change_channel, channels_of
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.parts.discord import discord_client
from courtside.ui.kit.icons import icon
from courtside.ui.kit.widgets import notice

OFTEN, SELDOM = 5, 30
"""Seconds between readings. They are seldom when the deadline is more than an hour away."""
MOST_EDITS = 50
_FLOODED = Trouble("deleted", f"the slip was changed more than {MOST_EDITS} times")


class Slips:
    def __init__(self, hosted: Hosted) -> None:
        self._hosted, self._page = hosted, hosted.page
        self._client = discord_client(hosted.page)
        self._asked: set[int] = set()
        self._unread: dict[Slip, Trouble] = {}
        self._resume = 0.0
        self._awaited: set[int] = set()
        self._timer: int | None = None
        self._closed = False
        self.watch()

    def watch(self) -> None:
        """Begin, if the match has channels."""
        if self._timer is None and self._channels():
            self._timer = self._page.after(0, self._tick)

    def close(self) -> None:
        self._closed = True

    def collect(self, then: Handler) -> None:
        """Read every slip once more before `then`, since an order may have come in the last seconds."""
        number, slips = self._hosted.match.open_round, self._slips()
        if number is None or not slips:
            self._feed(always=True)
            then.method(*then.args)
        elif not self._awaited:
            self._awaited = set(slips)
            for seat, slip in slips.items():
                self._client.read(*slip, partial(self._collected, then, number, seat, slip))

    def view(self) -> Child:
        if unread := self._causes():
            return notice(unread, el("p", "Paste their orders from the chat."), tone="warn")
        words = (
            "Reading the slips once more…" if self._awaited else "Orders from the seats come by themselves."
        )
        return bool(self._slips()) and el("p.listening", icon("send"), words)

    def _causes(self) -> list[Child]:
        """Why slips cannot be read, with whose they are."""
        number, seats = self._hosted.match.open_round, dict[str, list[int]]()
        for seat, channel in self._channels().items() if number is not None else ():
            slip, post = channel.slip(number or 0), channel.post(slip_key(number or 0))
            if slip in self._unread:
                seats.setdefault(self._unread[slip].cause, []).append(seat)
            elif not slip and post.status == "failed":
                seats.setdefault(post.cause, []).append(seat)
        roster = self._hosted.sheet.roster.written(isolate)
        return [
            el("p", el("strong", f"No word from {roster.listed(whose)}. "), sentence(cause))
            for cause, whose in seats.items()
        ]

    def _channels(self) -> dict[int, Channel]:
        channels, bots = channels_of(self._page, self._hosted.id).value, self._hosted.match.bots
        return {seat: channels[seat] for seat in SEATS if seat in channels and seat not in bots}

    def _slips(self) -> dict[int, Slip]:
        number = self._hosted.match.open_round
        found = {} if number is None else {seat: each.slip(number) for seat, each in self._channels().items()}
        return {seat: slip for seat, slip in found.items() if slip}

    def _tick(self) -> None:
        match, now = self._hosted.match, self._page.now()
        number = match.open_round or 0
        far = abs((match.window(number).deadline or now) - now) > 3600
        self._timer = self._page.after(SELDOM if far else OFTEN, self._tick)
        self._feed()
        for seat, slip in self._slips().items():
            if seat not in self._asked and now >= self._resume:
                self._asked.add(seat)
                self._client.read(*slip, partial(self._polled, number, seat, slip))

    def _polled(self, number: int, seat: int, slip: Slip, answer: Message | Trouble) -> None:
        self._asked.discard(seat)
        self._note(number, seat, slip, answer)
        if not self._closed:
            self._feed()

    def _collected(
        self, then: Handler, number: int, seat: int, slip: Slip, answer: Message | Trouble
    ) -> None:
        self._awaited.discard(seat)
        self._note(number, seat, slip, answer)
        if self._awaited or self._closed or number != self._hosted.match.open_round:
            return
        self._feed(always=True)
        if self._unread.keys() & self._slips().values():
            words = [self._causes(), el("p", "An order that they have sent or changed may be missing here.")]
            self._page.confirm("Go on without their slips?", words, "Go on", then)
        else:
            then.method(*then.args)

    def _note(self, number: int, seat: int, slip: Slip, answer: Message | Trouble) -> None:
        """Each version is kept, because a late edit overwrites a timely order in Discord."""
        key, channels = slip_key(number), channels_of(self._page, self._hosted.id)
        if seat not in channels.value or channels.value[seat].slip(number) != slip:
            return
        self._unread.pop(slip, None)
        post = channels.value[seat].post(key)
        if isinstance(answer, Message):
            edit = (int(answer.edited or 0), without_secrets(answer.text).strip())
            if not answer.edited or edit in post.edits or edit[1] in ("", blank_slip(number)):
                return
            if len(post.edits) < MOST_EDITS:
                kept = replace(post, edits=(*post.edits, edit))
                change_channel(channels, seat, lambda old: old.with_post(key, kept))
                return
        trouble = answer if isinstance(answer, Trouble) else _FLOODED
        if trouble.kind in ("deleted", "revoked"):
            change_channel(channels, seat, lambda old: old.troubled(key, trouble))
        else:
            self._unread[slip] = trouble
            self._resume = max(self._resume, self._page.now() + trouble.pause)

    def _feed(self, *, always: bool = False) -> None:
        """Put each version that the log has never had into the round. One that the host removed stays out."""
        record, number = self._hosted.record, self._hosted.match.open_round
        # A new step would drop what can be redone, so a host who has undone a round to look is left in peace.
        if number is None or (not always and any(e.kind == "resolve" for e in record.log[record.cursor :])):
            return
        edits = [
            (seat, *edit)
            for seat, channel in self._channels().items()
            for edit in channel.post(slip_key(number)).edits
        ]
        read = (
            (e.done.match.window(number).inbox for e in record.log if e.done.round == number) if edits else ()
        )
        known = {(paste.onto, paste.sent, paste.text) for inbox in read for paste in inbox.pastes[-1:]}
        for seat, sent, text in edits:
            if (seat, sent, text) not in known:
                self._hosted.do(steps.slip(number, seat, text, sent))
                self._page.announce(f"An order has come from {self._hosted.sheet.roster.names[seat]}.")
