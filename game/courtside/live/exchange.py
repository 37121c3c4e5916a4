"""One referee, whose record is the truth, and its followers: seats, guests and scoreboards.

A follower sends *notes*. Each is a new, numbered event, so none overwrites another. The referee publishes a *bulletin*:
each follower's whole view, encrypted to that follower, with the numbers of the notes that it has heard from them.
"""

import json
import os
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import ceil, inf
from typing import Annotated, NamedTuple, Protocol, TypeVar

from courtside.base import codec, fields, links
from courtside.base.errors import InputError
from courtside.base.fields import Json
from courtside.live.relays import Event, Line, Relays

T = TypeVar("T")

# Kinds of our own, since relays may show the general ones of NIP-78 to their author alone.
NOTE, BULLETIN = 4747, 34747
KEPT_DAYS = 30
MOST_NOTES = 500
"""From one sender, in one match."""
NUMBERS = 10**14
"""Every note's number is below this."""
_NOTE_SIZE, _PART_SIZE = 512, 2048
_LONGEST_NOTE = 8 * _NOTE_SIZE
_RECEIPTS = 16
_MOST_PARTS = 16
_STUCK_SECONDS = 60
_GATHER_SECONDS = 0.4
_ANSWER_SECONDS = 0.05
"""A receipt waits this long, so that what the page does about the note goes out in the same bulletin."""
_CLOCK_SLACK = 15
_CURVE_ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141


def new_secret() -> str:
    return os.urandom(32).hex()


def _check_key(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{64}", text) or not 0 < int(text, 16) < _CURVE_ORDER:
        raise InputError("it holds a damaged key")
    return text


Key = Annotated[str, _check_key]


class Stored(Protocol[T]):
    """What lasts through a reload."""

    @property
    def value(self) -> T: ...

    def change(self, change: Callable[[T], T]) -> T: ...


class Mark(NamedTuple):
    """A bulletin's place. Each referee in turn has a higher epoch, and of two events relays keep the later `at`."""

    epoch: int = 0
    number: int = 0
    at: codec.Time = 0

    def after(self, other: "Mark") -> bool:
        return self[:2] > other[:2]


class Timing(StrEnum):
    TIMELY = "timely"
    LATE = "late"
    UNWATCHED = "unwatched"
    """First seen after the deadline, by a referee who was not listening then. Its time is only the sender's word."""


class Heard(NamedTuple):
    """A note as the referee has it. `said` is by the sender's clock, and the other times by the referee's."""

    sender: str
    number: int
    body: Json
    said: int
    seen: float
    watched_since: float | None

    def timing(self, deadline: float | None) -> Timing:
        if deadline is None or self.seen <= deadline:
            return Timing.TIMELY
        watched = self.watched_since is not None and self.watched_since <= deadline
        return Timing.LATE if watched else Timing.UNWATCHED


class Table(Protocol):
    """The game that a referee keeps. Followers are known by their public keys."""

    def views(self) -> Mapping[str, Json]:
        """All that each follower may know. Whoever is left out learns nothing more."""

    def senders(self) -> Mapping[str, Collection[int]]:
        """Who may send notes, each with the numbers of those that are on record."""

    def hear(self, notes: Sequence[Heard]) -> None:
        """One that is not then on record comes again after a reload. One may come after a higher number."""


class _Part(NamedTuple):
    view: Json
    heard: tuple[int, ...]
    now: float


class _Said(NamedTuple):
    body: Json
    at: codec.Time


def _above(number: int) -> int:
    """The last digits are random, so two devices that count from one number do not take the same."""
    return (number // 1000 + 1) * 1000 + int.from_bytes(os.urandom(2)) % 1000


def _padded(values: Sequence[object], size: int, least: int = 0) -> list[str]:
    """All of one length, which tells a relay nothing."""
    packed = [links.pack(codec.encode(value)) for value in values]
    length = size * ceil(max([least, *map(len, packed)]) / size)
    return [text.ljust(length) for text in packed]


def _numbers(event: Event, kind: int, length: int) -> list[int]:
    given = event.tag("number")
    sound = event.kind == kind and len(given) == length and all(re.fullmatch("[0-9]{1,14}", n) for n in given)
    return list(map(int, given)) if sound else [0] * length


def _mark(event: Event) -> Mark:
    epoch, number = _numbers(event, BULLETIN, 2)
    return Mark(epoch, number, event.created_at if epoch else 0)


def _sealed_parts(bulletin: Event) -> list[str]:
    return codec.decode(list[str], fields.document(bulletin.content), "a bulletin")[:_MOST_PARTS]


class Party:
    """One end of the exchange. Call `update` after anything that may have changed what it has to say."""

    def __init__(self, line: Line, secret: str, referee: str) -> None:
        self._keys, self._now, self._secret, self._referee = line.keys, line.now, secret, referee
        self.public = line.keys.public(secret)
        self.relays = Relays(line, self)

    def wants(self, event: Event) -> bool:
        raise NotImplementedError

    def take(self, event: Event, seen: float, watched_since: float | None) -> None:
        raise NotImplementedError

    def update(self) -> None:
        raise NotImplementedError

    @property
    def delivered(self) -> bool:
        """Whether a relay has all that it has to say."""
        raise NotImplementedError

    def hurry(self) -> None:
        """Hold nothing back at the next update."""

    def _subscribe(self, senders: Collection[str]) -> None:
        """A filter for each sender, so that one who floods cannot crowd another out of a relay's answer."""
        notes = ({"kinds": [NOTE], "authors": [sender], "limit": MOST_NOTES} for sender in sorted(senders))
        self.relays.subscribe([{"kinds": [BULLETIN], "authors": [self._referee]}, *notes])

    def _note_number(self, event: Event) -> int:
        """0 unless it is a note of this match."""
        ours = event.tag("p")[:1] == [self._referee] and len(event.content) <= _LONGEST_NOTE
        return _numbers(event, NOTE, 1)[0] if ours else 0

    def _sign(self, secret: str, kind: int, at: int, tags: list[list[str]], content: str) -> Event:
        expiry = ["expiration", str(at + KEPT_DAYS * 86_400)]
        return self._keys.sign(secret, kind, at, [*tags, expiry], content)

    def _open(self, kind: type[T], secret: str, public: str, sealed: str) -> T | None:
        with suppress(InputError):
            if text := self._keys.decrypt(secret, public, sealed):
                return codec.decode(kind, links.unpack(text), "a message")
        return None


class Referee(Party):
    """`mark` is that of the last bulletin from this device. If the relays have a later one, it is `deposed`."""

    def __init__(
        self, line: Line, secret: str, table: Table, mark: Stored[Mark], *, take_over: bool = False
    ) -> None:
        super().__init__(line, secret, line.keys.public(secret))
        self._table, self._stored, self._take_over = table, mark, take_over
        # A clock that was fast may have been put right. If a relay took a later time, it will say so.
        self._mark = mark.value._replace(at=min(mark.value.at, int(line.now())))
        self.deposed = self.in_office = False
        self._senders: Mapping[str, Collection[int]] = {}
        self._heard: dict[str, set[int]] = {}
        self._fresh: list[Heard] = []
        self._predecessor: Event | None = None
        self._published: dict[str, tuple[Json, tuple[int, ...]]] | None = None
        self._next_bulletin = 0.0
        self._waiting = False
        self.update()

    @property
    def delivered(self) -> bool:
        return self.in_office and not self._waiting and bool(self.relays.accepted)

    def wants(self, event: Event) -> bool:
        if event.pubkey == self.public:
            mark = _mark(event)
            return mark.after(self._mark) or (mark.at >= max(self._mark.at, 1) and mark != self._mark)
        if event.pubkey not in self._senders or not (number := self._note_number(event)):
            return False
        heard, recorded = self._heard.get(event.pubkey, ()), self._senders[event.pubkey]
        return number not in heard and number not in recorded and max(len(heard), len(recorded)) < MOST_NOTES

    def take(self, event: Event, seen: float, watched_since: float | None) -> None:
        if event.pubkey != self.public:
            number = self._note_number(event)
            self._heard.setdefault(event.pubkey, set()).add(number)
            if said := self._open(_Said, self._secret, event.pubkey, event.content):
                self._fresh.append(Heard(event.pubkey, number, said.body, said.at, seen, watched_since))
            return
        other = _mark(event)
        if other.after(self._mark):
            self.deposed, self._predecessor = self.in_office or not self._take_over, event
        # An earlier referee's last word may have displaced ours on a relay, so ours goes out again, later than it.
        self._mark = max(other, self._mark)._replace(at=max(other.at + 1, self._mark.at))
        self._published = None

    def update(self) -> None:
        if self.deposed:
            self.in_office = False
            self.relays.stop()
            return
        if not self.in_office and self.relays.current:
            # Above the clock too, since followers remember epochs that the relays may have lost.
            epoch = _above(max(self._mark.epoch, int(self._now()) * 1000))
            if self._predecessor:
                self.keep_out(self._left_out(self._predecessor))
            self.in_office, self._mark = True, self._mark._replace(epoch=epoch)
        if self.in_office and self._fresh:
            senders = self._table.senders()
            fresh = (note for note in self._fresh if note.sender in senders)
            self._table.hear(sorted(fresh, key=lambda note: note.number))
            self._fresh = []
            self._next_bulletin = max(self._next_bulletin, self._now() + _ANSWER_SECONDS)
        self._senders = self._table.senders()
        self._subscribe(self._senders)
        if self.in_office:
            self._publish()

    def _left_out(self, bulletin: Event) -> list[str]:
        sealed = _sealed_parts(bulletin)
        return [
            reader
            for reader in self._table.views()
            if not any(self._keys.decrypt(self._secret, reader, each) for each in sealed)
        ]

    def keep_out(self, readers: Sequence[str]) -> None:
        """The last referee told these followers nothing, so a table from an older file may have keys that leaked."""

    def least_part(self) -> int:
        """A length, worked out from public facts, that no packed view passes. Then no secret changes the padding."""
        return 0

    def hurry(self) -> None:
        self._next_bulletin = 0

    def flush(self) -> None:
        """Publish now, without gathering."""
        self.hurry()
        self.update()

    def _publish(self) -> None:
        parts = {reader: (view, self._receipts(reader)) for reader, view in self._table.views().items()}
        now = self._now()
        self._waiting = parts != self._published and now < self._next_bulletin <= now + _GATHER_SECONDS
        if self._waiting:
            self.relays.wake_at(self._next_bulletin)
        elif parts != self._published:
            self._published, self._next_bulletin = parts, now + _GATHER_SECONDS
            epoch, number, at = self._mark
            mark = self._mark = Mark(epoch, number + 1, max(int(now), at + 1))
            self._stored.change(lambda _old: mark)
            # In the order of their keys, and all encrypted afresh, so nobody sees whose part changed.
            readers = sorted(parts)
            texts = _padded([_Part(*parts[reader], now) for reader in readers], _PART_SIZE, self.least_part())
            sealed = [self._keys.encrypt(self._secret, *pair) for pair in zip(readers, texts, strict=True)]
            tags = [["d", ""], ["number", str(mark.epoch), str(mark.number)]]
            self.relays.post(
                [self._sign(self._secret, BULLETIN, mark.at, tags, json.dumps([*filter(None, sealed)]))]
            )

    def _receipts(self, sender: str) -> tuple[int, ...]:
        return tuple(sorted({*self._heard.get(sender, ()), *self._senders.get(sender, ())})[-_RECEIPTS:])


@dataclass(frozen=True)
class Note:
    """It has no `number` until the follower has caught up, and is `left` once a relay has taken it.

    `after` is the highest number that was known when it was written.
    """

    body: Json
    at: codec.Time
    knock: bool = False
    number: int = 0
    left: bool = False
    after: int = 0


@dataclass(frozen=True)
class Mailbox:
    """A follower's latest view, and the notes that the referee has yet to hear.

    It is `admitted` while bulletins have a part for its own key, and `shut_out` if the latest had none for it.
    """

    view: Json | None = None
    mark: Mark = field(default_factory=Mark)
    admitted: bool = False
    shut_out: bool = False
    unheard: tuple[Note, ...] = ()
    highest: int = 0

    def sending(self, body: Json, now: float, *, knock: bool = False, whole: bool = False) -> "Mailbox":
        """A `knock` goes under the invite's key. A `whole` note takes the place of the unheard ones."""
        note = Note(body, int(now), knock, after=self.highest)
        return replace(self, unheard=(*(() if whole else self.unheard), note))


class Follower(Party):
    """With an `invite`, which is a key that all guests share, it reads that key's view until it is admitted.

    One that `reads_only` has a key that anyone may hold, so it takes no note under that key for its own.
    """

    def __init__(
        self,
        line: Line,
        secret: str,
        referee: str,
        mailbox: Stored[Mailbox],
        invite: str = "",
        *,
        reads_only: bool = False,
    ) -> None:
        super().__init__(line, secret, referee)
        if not line.keys.encrypt(secret, referee, "trial"):
            raise InputError("the link holds a damaged key; ask for it again")
        self.mailbox, self._invite = mailbox, invite
        self._events: dict[int, Event] = {}
        self._ahead, self._timed = -inf, False
        self._writers = [] if reads_only else [self.public]
        self._subscribe(self._writers)

    def send(self, body: Json, *, knock: bool = False, whole: bool = False) -> None:
        self.mailbox.change(lambda box: box.sending(body, self._now(), knock=knock, whole=whole))
        self.update()

    @property
    def delivered(self) -> bool:
        return all(note.left for note in self.mailbox.value.unheard)

    @property
    def ahead(self) -> float:
        """How far the referee's clock is ahead of ours, where bulletins show that. It is only for display."""
        return self._ahead if self._ahead > 0 or (self._timed and self._ahead < -_CLOCK_SLACK) else 0

    def wants(self, event: Event) -> bool:
        box = self.mailbox.value
        if event.pubkey == self._referee:
            return _mark(event).after(box.mark)
        known = min([box.highest, *(note.after for note in box.unheard if not note.number)])
        return event.pubkey in self._writers and self._note_number(event) > known

    def take(self, event: Event, seen: float, watched_since: float | None) -> None:
        if event.pubkey == self._referee:
            with suppress(InputError):
                self._read_bulletin(event, seen, watched_since is not None)
        elif said := self._open(
            _Said, self._secret, self._referee, event.content
        ):  # From another device of ours.
            note = Note(said.body, said.at, False, self._note_number(event), left=True)
            self._events[note.number] = event
            self.mailbox.change(lambda box: _with_note(_without_outdated(box, note, seen), note))

    def update(self) -> None:
        unheard = self.mailbox.value.unheard
        if any(not note.number for note in unheard) and self.relays.current:
            self.mailbox.change(self._numbered)
        if any(self._left(note) is not note for note in unheard):
            self.mailbox.change(lambda box: replace(box, unheard=tuple(map(self._left, box.unheard))))
        numbered = [note for note in self.mailbox.value.unheard if note.number]
        self._events = {note.number: self._events.get(note.number) or self._event(note) for note in numbered}
        self.relays.post(list(self._events.values()))

    def _numbered(self, box: Mailbox) -> Mailbox:
        """Above all that were published, and above the clock in case the relays have lost some."""
        highest, notes = max(box.highest, int(self._now()) * 1000), []
        for note in box.unheard:
            highest = highest if note.number else _above(highest)
            notes.append(replace(note, number=note.number or highest))
        return replace(box, unheard=tuple(notes), highest=highest)

    def _left(self, note: Note) -> Note:
        event = self._events.get(note.number)
        return (
            replace(note, left=True) if not note.left and event and event.id in self.relays.accepted else note
        )

    def _event(self, note: Note) -> Event:
        secret, [text] = (
            self._invite if note.knock else self._secret,
            _padded([_Said(note.body, note.at)], _NOTE_SIZE),
        )
        tags = [["p", self._referee], ["number", str(note.number)]]
        return self._sign(
            secret, NOTE, int(self._now()), tags, self._keys.encrypt(secret, self._referee, text) or ""
        )

    def _read_bulletin(self, event: Event, seen: float, as_it_came: bool) -> None:
        sealed = _sealed_parts(event)
        own = self._part(self._secret, sealed)
        part, mark = own or (self._part(self._invite, sealed) if self._invite else None), _mark(event)
        if part:  # It took some time to come, so the referee's clock is at least this far ahead.
            self._ahead, self._timed = max(self._ahead, part.now - seen), self._timed or as_it_came

        def read(box: Mailbox) -> Mailbox:
            if not mark.after(box.mark):
                return box
            if not part:
                return replace(box, mark=mark, admitted=False, shut_out=True)
            unheard = tuple(note for note in box.unheard if not _answered(note, part.heard, bool(own)))
            highest = max((box.highest, *part.heard)) if own else box.highest
            return Mailbox(part.view, mark, bool(own), False, unheard, highest)

        self.mailbox.change(read)

    def _part(self, secret: str, sealed: list[str]) -> _Part | None:
        return next(filter(None, (self._open(_Part, secret, self._referee, each) for each in sealed)), None)


def _answered(note: Note, heard: tuple[int, ...], admitted: bool) -> bool:
    if note.knock and admitted:
        return True
    return note.number in heard or (len(heard) == _RECEIPTS and 0 < note.number < min(heard))


def _without_outdated(box: Mailbox, other: Note, now: float) -> Mailbox:
    """A note that was stuck here must not undo one of its kind that its writer has since sent from another device."""

    def outdated(note: Note) -> bool:
        stuck = not note.number and now - note.at > _STUCK_SECONDS
        later = other.number > note.after and other.at > note.at
        return stuck and later and note.body.get("note") == other.body.get("note")

    unheard = tuple(note for note in box.unheard if not outdated(note))
    return box if unheard == box.unheard else replace(box, unheard=unheard)


def _with_note(box: Mailbox, note: Note) -> Mailbox:
    if note.number <= box.highest:
        return box
    unheard = sorted((*box.unheard, note), key=lambda each: each.number or inf)
    return replace(box, unheard=tuple(unheard), highest=note.number)
