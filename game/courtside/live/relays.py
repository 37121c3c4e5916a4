"""Talking to several Nostr relays at once (NIP-01), of which one is enough.

What a socket reports is only noted. The work is done in `tick`, a little at a time, so a flood cannot freeze the page.
"""

import json
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count
from math import inf
from typing import NamedTuple, Protocol

from courtside.base import codec, fields
from courtside.base.errors import InputError
from courtside.base.fields import Json

LONGEST_MESSAGE = 65_536
PATIENCE = 8
"""Seconds for a relay to open, to answer a question, or to take an event."""
_GRACE = 2
"""Once one relay has told all that it has, the others get this many seconds more."""
_QUIET = 30
"""A socket can die in silence, so after this many seconds it is asked an empty question."""
_OVERSLEPT = 90
_LONGEST_PAUSE = 10
_REFUSAL_PAUSE = 30
_SIGNATURES_A_TICK = 8
_MOST_FORGED = 3
_MOST_WAITING = 5_000
_NOTHING = {"ids": ["0" * 64]}


class Event(NamedTuple):
    id: str
    pubkey: str
    created_at: codec.Time
    kind: int
    tags: list[list[str]]
    content: str
    sig: str

    def tag(self, name: str) -> list[str]:
        return next((tag[1:] for tag in self.tags if tag[:1] == [name]), [])


class Keys(Protocol):
    """A library's signing (NIP-01) and encryption (NIP-44). Keys are in hexadecimal."""

    def public(self, secret: str) -> str: ...
    def sign(self, secret: str, kind: int, at: int, tags: list[list[str]], content: str) -> Event: ...
    def verify(self, event: Event) -> bool: ...
    def encrypt(self, secret: str, public: str, text: str) -> str | None:
        """None if `public` is no key, as a guest's may be."""

    def decrypt(self, secret: str, public: str, text: str) -> str | None: ...


class Wire(Protocol):
    """Sockets, and one alarm. It reports to `Relays.opened`, `received`, `closed` and `tick`, never at once."""

    def attach(self, relays: "Relays") -> None: ...
    def open(self, address: str) -> None: ...
    def send(self, address: str, text: str) -> None: ...
    def close(self, address: str) -> None: ...
    def wake(self, seconds: float) -> None: ...


class Line(NamedTuple):
    """All that going live takes."""

    addresses: Sequence[str]
    wire: Wire
    keys: Keys
    now: Callable[[], float]


class Listener(Protocol):
    def wants(self, event: Event) -> bool:
        """A quick look, before the signature is checked."""

    def take(self, event: Event, seen: float, watched_since: float | None) -> None:
        """A genuine event, and since when its relay had been passing on each new one."""

    def update(self) -> None: ...


class Health(StrEnum):
    CALLING = "calling"
    ANSWERS = "answers"
    BUSY = "busy"
    """It limits the rate, so events wait their turn."""
    REFUSES = "refuses"
    SILENT = "silent"


@dataclass
class _Connection:
    open: bool = False
    subscription: str = ""
    question: str = ""
    """The subscription whose stored events have not all come."""
    told_all: float | None = None
    since: float | None = None
    read_through: bool = False
    """Nothing is sent before this, or a referee who has been replaced could bury the new one's bulletin."""
    inbox: deque[tuple[Event, float, float | None]] = field(default_factory=deque)
    send_at: dict[str, float] = field(default_factory=dict)
    forged: int = 0


@dataclass
class Relay:
    address: str
    health: Health = Health.CALLING
    cause: str = ""
    """The relay's own words for a refusal."""
    connection: _Connection | None = None
    due: float = 0
    """When to call it, to give up on its answer, or to see that it is still there."""
    failures: int = 0
    delays: int = 0
    paused_until: float = 0


class Relays:
    def __init__(self, line: Line, listener: Listener) -> None:
        self._wire, self._keys, self._now, self._listener = line.wire, line.keys, line.now, listener
        self.each = {address: Relay(address) for address in line.addresses}
        self.accepted: set[str] = set()
        """The ids of the events in the outbox that some relay has taken."""
        self._filters: list[Json] = []
        self._outbox: dict[str, str] = {}
        self._numbers = count()
        self._catching_up: list[tuple[float, Callable[[bool], object]]] = []
        self._alarm = inf
        self.stopped = False
        line.wire.attach(self)

    @property
    def current(self) -> bool:
        """Whether we have heard all that the relays in reach have to tell."""
        connected = self._connected()
        told = [
            each.told_all for relay, each in connected if each.told_all and relay.health != Health.REFUSES
        ]
        if not told or any(each.inbox for _, each in connected):
            return False
        awaited = any(not each.told_all and (each.open or not relay.failures) for relay, each in connected)
        return not awaited or self._now() >= min(told) + _GRACE

    @property
    def unreachable(self) -> bool:
        return all(relay.health in (Health.SILENT, Health.REFUSES) for relay in self.each.values())

    def subscribe(self, filters: list[Json]) -> None:
        if filters != self._filters:
            self._filters = filters
            self.refresh()

    def post(self, events: Sequence[Event]) -> None:
        """Make these the outbox. Each is sent on every new connection, since a relay may have forgotten it."""
        ids = [event.id for event in events]
        if ids != list(self._outbox):
            self._outbox = {event.id: codec.dumps(["EVENT", event._asdict()]) for event in events}
            self.accepted &= set(ids)
            for relay, connection in self._connected():
                connection.send_at = {id: at for id, at in connection.send_at.items() if id in ids}
                self._send_outbox(relay, connection)

    def refresh(self) -> None:
        """Ask every relay again for all that it has, and call again those that are down."""
        for relay in self.each.values():
            if not relay.connection:
                relay.due = 0
            elif relay.connection.open:
                self._ask_for_all(relay, relay.connection)
        self.wake_at(0)

    def catch_up(self, then: Callable[[bool], object]) -> None:
        """`then` hears whether it could be done."""
        self._catching_up.append((self._now() + PATIENCE, then))
        self.refresh()

    def stop(self) -> None:
        self.stopped = True
        for relay, _ in self._connected():
            self._hang_up(relay)
        self._report_catching_up()

    def wake_at(self, when: float) -> None:
        if when < self._alarm and not self.stopped:
            self._alarm = when
            self._wire.wake(max(0, when - self._now()))

    def opened(self, address: str) -> None:
        relay = self.each[address]
        if relay.connection:
            relay.connection.open = True
            self._ask_for_all(relay, relay.connection)
            self.wake_at(0)

    def closed(self, address: str) -> None:
        if self.each[address].connection:
            self._hang_up(self.each[address])

    def received(self, address: str, text: str) -> None:
        relay = self.each[address]
        if not (connection := relay.connection) or len(text) > LONGEST_MESSAGE:
            return
        try:
            match fields.document(text):
                case ["EVENT", _, event]:
                    self._queue(relay, connection, codec.decode(Event, event, "an event"))
                case ["EOSE", str(question)] if question == connection.question:
                    self._answered(relay, connection)
                case ["OK", str(id), bool(taken), str(cause)] if id in connection.send_at:
                    self._judged(relay, connection, id, taken or cause.startswith("duplicate:"), cause)
                case ["CLOSED", str(question), str(cause)] if question == connection.subscription:
                    self._hang_up(relay)
                    relay.health, relay.cause = Health.REFUSES, fields.shown(cause)
        except InputError:
            return

    def tick(self) -> None:
        self._alarm = inf
        if self.stopped:
            return
        for relay in self.each.values():
            if relay.due <= self._now():
                self._see_to(relay)
        self._check_signatures()
        self._listener.update()
        for relay, connection in self._connected():
            connection.read_through |= bool(connection.since) and not connection.inbox
            self._send_outbox(relay, connection)
            if connection.inbox:
                self.wake_at(0)
            elif connection.told_all and connection.told_all + _GRACE > self._now():
                self.wake_at(connection.told_all + _GRACE)
        self.wake_at(min([relay.due for relay in self.each.values()], default=inf))
        self._report_catching_up()

    def _connected(self) -> list[tuple[Relay, _Connection]]:
        return [(relay, relay.connection) for relay in self.each.values() if relay.connection]

    def _see_to(self, relay: Relay) -> None:
        if not (connection := relay.connection):
            relay.connection, relay.due = _Connection(), self._now() + PATIENCE
            self._wire.open(relay.address)
        elif connection.question or not connection.open:
            self._hang_up(relay)
        else:
            relay.failures = 0
            self._ask(relay, connection, [_NOTHING])

    def _hang_up(self, relay: Relay) -> None:
        self._wire.close(relay.address)
        relay.connection, relay.health, relay.cause = None, Health.SILENT, ""
        relay.due = self._now() + _pause(relay.failures)
        relay.failures += 1
        self.wake_at(0)

    def _say(self, relay: Relay, *message: object) -> None:
        self._wire.send(relay.address, json.dumps(message))

    def _ask(self, relay: Relay, connection: _Connection, filters: list[Json]) -> None:
        connection.question, relay.due = f"q{next(self._numbers)}", self._now() + PATIENCE
        self._say(relay, "REQ", connection.question, *filters)

    def _ask_for_all(self, relay: Relay, connection: _Connection) -> None:
        for old in {connection.subscription, connection.question} - {""}:
            self._say(relay, "CLOSE", old)
        self._ask(relay, connection, self._filters)
        connection.subscription, connection.told_all = connection.question, None

    def _answered(self, relay: Relay, connection: _Connection) -> None:
        if connection.question == connection.subscription:
            connection.told_all = self._now()
            connection.since = connection.since or self._now()
            self.wake_at(0)
        else:
            self._say(relay, "CLOSE", connection.question)
        connection.question, relay.due = "", self._now() + _QUIET
        if relay.health in (Health.CALLING, Health.SILENT) or not self._outbox:
            relay.health, relay.cause = Health.ANSWERS, ""

    def _send_outbox(self, relay: Relay, connection: _Connection) -> None:
        for id, message in self._outbox.items() if connection.read_through else ():
            due = max(connection.send_at.get(id, 0), relay.paused_until)
            if due <= self._now():
                due = connection.send_at[id] = self._now() + PATIENCE
                self._wire.send(relay.address, message)
            self.wake_at(due)

    def _judged(self, relay: Relay, connection: _Connection, id: str, taken: bool, cause: str) -> None:
        if taken:
            self.accepted.add(id)
            connection.send_at[id], relay.delays = inf, 0
            relay.health, relay.cause = Health.ANSWERS, ""
        else:
            busy = cause.startswith("rate-limited:")
            relay.delays += 1
            relay.paused_until = self._now() + (_pause(relay.delays) if busy else _REFUSAL_PAUSE)
            connection.send_at[id] = 0
            relay.health, relay.cause = Health.BUSY if busy else Health.REFUSES, fields.shown(cause)
        self.wake_at(0)

    def _queue(self, relay: Relay, connection: _Connection, event: Event) -> None:
        if not self._listener.wants(event):
            return
        if len(connection.inbox) == _MOST_WAITING:
            self._hang_up(relay)
            return
        # A page that has slept cannot say when what was waiting for it had come.
        awake = self._now() < relay.due + _OVERSLEPT
        connection.inbox.append((event, self._now(), connection.since if awake else None))
        self.wake_at(0)

    def _check_signatures(self) -> None:
        """Relays take turns. One that passes on forgeries has not checked them as it must, and is hung up on."""
        checked = 0
        while checked < _SIGNATURES_A_TICK and (
            waiting := [each for each in self._connected() if each[1].inbox]
        ):
            for relay, connection in waiting:
                event, seen, watched_since = connection.inbox.popleft()
                if not self._listener.wants(event):
                    continue
                checked += 1
                if self._keys.verify(event):
                    self._listener.take(event, seen, watched_since)
                else:
                    connection.forged += 1
                    if connection.forged == _MOST_FORGED:
                        self._hang_up(relay)

    def _report_catching_up(self) -> None:
        waiting, self._catching_up = self._catching_up, []
        for limit, then in waiting:
            if self.current or self._now() >= limit or not self._connected():
                then(self.current)
            else:
                self._catching_up.append((limit, then))
                self.wake_at(limit)


def _pause(failures: int) -> float:
    return min(1 << min(failures, 4), _LONGEST_PAUSE)
