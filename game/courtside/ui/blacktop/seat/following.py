"""Following a desk by a link: a player's live seat, and the live scoreboard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Generic, TypeVar

from courtside.base import codec, links
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, call, el
from courtside.base.text import plural, sentence
from courtside.blacktop.live import PASS, BoardView, Pass, SeatView
from courtside.live.exchange import Follower, Mailbox, Note
from courtside.live.relays import Line, Relays
from courtside.ui.blacktop.parts.score import score_in_words
from courtside.ui.blacktop.parts.scoreboard import scoreboard_view
from courtside.ui.blacktop.seat.live import LiveSeat
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.relays import relay_list, relay_status
from courtside.ui.kit.store import Kind, Portion
from courtside.ui.kit.widgets import button, heading, notice, panel

V = TypeVar("V", SeatView, BoardView)


@dataclass(frozen=True)
class Followed:
    """It is in no backup, since the host can give the link again."""

    link: Pass | None = None
    mailbox: Mailbox = field(default_factory=Mailbox)


_FORMAT = codec.Format("courtside-followed", Followed)
FOLLOWED: Kind[Followed] = Kind(
    "followed", _FORMAT.name, _FORMAT.read, _FORMAT.text, blank=Followed, proof=id, secret=True
)


def _keep(page: Page, packed: str) -> str:
    link = PASS.read(links.unpack(packed))
    id = sha256(f"{link.key}{link.referee}".encode()).hexdigest()[:16]
    page.store.peek(FOLLOWED, id).change(lambda old: old if old.link else Followed(link))
    return id


def open_link(page: Page, packed: str) -> Screen:
    """The key leaves the address bar, unless that is the only place that has it."""
    id = _keep(page, packed)
    if FOLLOWED.key(id) not in page.saves.unsaved:
        page.remember(f"live/seat/{id}")
    return SeatByLink(page, id)


class _Following(Screen, Generic[V]):
    reads_only = False

    def __init__(self, page: Page, id: str, kind: type[V]) -> None:
        super().__init__(page)
        self._kind: type[V] = kind
        document = page.store.open(FOLLOWED, id)
        self._box, self._key = Portion[Mailbox](document, "mailbox"), document.key
        if not (link := document.value.link):
            raise InputError("this seat is not in this browser; open the link that the host gave you")
        self._link = link
        self._raw: Json | None = None
        self.told: V | None = None
        self._fault = ""
        self._join()

    def _join(self) -> None:
        def make(line: Line) -> Follower:
            return Follower(line, self._link.key, self._link.referee, self._box, reads_only=self.reads_only)

        self.page.live.join(self._key, make)

    @property
    def follower(self) -> Follower | None:
        return self.page.live.party(self._key, Follower)

    @property
    def mailbox(self) -> Mailbox:
        return self._box.value

    def keep_up(self) -> None:
        if (raw := self.mailbox.view) is not None and raw is not self._raw:
            self._raw = raw
            try:
                self.told, self._fault = codec.decode(self._kind, raw, "the view"), ""
            except InputError as error:
                self._fault = f"What the host's desk sent cannot be read ({error}). Reload this page."

    def send(self, note: Json) -> None:
        """It is kept at once, and leaves when it can."""
        self._box.change(lambda box: box.sending(note, self.page.now()))

    def trouble(self) -> Child:
        if words := self._fault or self.page.live.failure:
            again = not self._fault and button("Try again", call(self._join))
            return notice(el("div.row.spread", el("p", sentence(words)), again), tone="bad", role="alert")
        return None

    def waiting(self) -> Child:
        """In place of a view: there has been none yet, or the link has been replaced."""
        relays, title = self.page.live.relays, "Finding the match…"
        words = "This page fills in by itself."
        if self.mailbox.shut_out and self.told:
            title, words = "This link no longer works", "Ask the host for a new one."
        elif self.mailbox.shut_out:
            title = "The match does not know this link"
            words = "It has been replaced, or the host's desk has not been online since it was made. Ask the host."
        elif relays and relays.unreachable:
            title, words = "No relay answers", "Check your connection. This page keeps trying."
        elif relays and relays.current:
            title = "Waiting for the host"
            words = "The relays have nothing from the host's desk yet. This page fills in when they do."
        return el(
            "div.stack",
            heading(title, lead=words),
            self.trouble(),
            bool(relays) and panel(None, relay_list(relays)),
        )


class _Seat(LiveSeat):
    def __init__(self, screen: "SeatByLink", view: SeatView) -> None:
        self._screen = screen
        super().__init__(screen.page, view)

    def latest(self) -> SeatView:
        return self._screen.told or self.told

    def send(self, note: Json) -> None:
        self._screen.send(note)

    def unheard(self) -> Sequence[Note]:
        return self._screen.mailbox.unheard

    def relays(self) -> Relays | None:
        return self.page.live.relays

    def clock_ahead(self) -> float:
        follower = self._screen.follower
        return follower.ahead if follower else 0

    def above(self) -> Child:
        return [self._screen.trouble(), not self.turn.watching and self._own_ending()]

    def _own_ending(self) -> Child:
        """What the player most wants to know, ahead of the awards and their reasons."""
        if not self.told.result:
            return None
        ending, number = self.told.result.ending(self.seat.scoreboard), self.seat.number
        if ending.candidate == number:
            return notice(el("strong", "You are the Elimination Candidate."), tone="bad", role="status")
        if ending.candidate is None and number in ending.awards.candidates:
            words = " It is yet to be decided, and this page will tell you."
            return notice(
                el("strong", "You may be the Elimination Candidate."), words, tone="warn", role="status"
            )
        held = ending.tokens[number]
        words = f"You are safe, with {plural(held, 'Token')} of Life." if held else "You are safe."
        votes = ending.candidate is None and number in ending.awards.voters and " Tell the host your vote."
        return notice(el("strong", words), votes, tone="good", role="status")


class SeatByLink(_Following[SeatView]):
    title = "Your seat"
    immersive = True

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, id, SeatView)
        self.seat: LiveSeat | None = None

    def keep_up(self) -> None:
        super().keep_up()
        if not self.told or self.mailbox.shut_out:
            self.seat = None
        elif self.seat:
            self.seat.keep_up()
        else:
            self.seat = _Seat(self, self.told)
            self.title = self.seat.title

    def moment(self) -> object:
        return self.seat and self.seat.moment()

    def key(self, key: str) -> bool:
        return bool(self.seat and self.seat.key(key))

    def jobs(self) -> Iterator[Job]:
        return self.seat.jobs() if self.seat else iter(())

    def view(self) -> Child:
        return self.seat.view() if self.seat else self.waiting()


class BoardByLink(_Following[BoardView]):
    """Its key reads only what is public, so it stays in the address, for a stream or to be passed on."""

    title = "Scoreboard"
    immersive = reads_only = True

    def __init__(self, page: Page, packed: str) -> None:
        super().__init__(page, _keep(page, packed), BoardView)

    def keep_up(self) -> None:
        before = self.told
        super().keep_up()
        if before and self.told and (board := self.told.scoreboard).views != before.scoreboard.views:
            self.page.announce(score_in_words(board.roster, board.views[-1]))

    def view(self) -> Child:
        if not self.told or self.mailbox.shut_out:
            return self.waiting()
        board, result, follower = self.told.scoreboard, self.told.result, self.follower
        ahead = follower.ahead if follower else 0
        return [
            self.trouble(),
            scoreboard_view(board, self.page.now(), ahead, result.ending(board) if result else None),
            el("div.row", relay_status(self.page, self.page.live.relays)),
        ]
