"""Relays and browsers in one process and on one clock, with messages that can be lost, delayed and repeated.

It is for long simulations and quick tests of screens. tests/e2e uses real relays and the real library.
"""

import heapq
import json
from hashlib import blake2s, shake_128
from itertools import count
from random import Random

from courtside.live.exchange import BULLETIN
from courtside.live.relays import Event, Line


def _digest(*parts):
    return blake2s(repr(parts).encode()).hexdigest()


class QuickKeys:
    """The library's behaviour without its arithmetic: only the right keys open a text, and its length shows."""

    def __init__(self):
        self.sealed, self.signed = {}, {}

    def public(self, secret):
        return _digest(secret)

    def sign(self, secret, kind, at, tags, content):
        id = _digest(len(self.signed))
        self.signed[id] = Event(id, self.public(secret), at, kind, tags, content, id * 2)
        return self.signed[id]

    def verify(self, event):
        return self.signed.get(event.id) == event

    def encrypt(self, secret, public, text):
        sealed = shake_128(b"%d" % len(self.sealed)).hexdigest(len(text) // 64 + 8)
        self.sealed[sealed] = {self.public(secret), public}, text
        return sealed

    def decrypt(self, secret, public, text):
        between, plain = self.sealed.get(text, (None, None))
        return plain if between == {self.public(secret), public} else None


class Relay:
    def __init__(self):
        self.events, self.taken = [], []
        self.sockets = set()
        self.up, self.refusal = True, ""

    def go_down(self, *, forget=False):
        self.up = False
        for socket in list(self.sockets):
            socket.break_off()
        if forget:
            self.events = []

    def hear(self, socket, message):
        match message:
            case ["REQ", name, *filters]:
                socket.subscriptions[name] = filters
                for event in sorted(self.events, key=lambda event: -event["created_at"]):
                    if _fits(event, filters):
                        socket.tell("EVENT", name, event)
                socket.tell("EOSE", name)
            case ["CLOSE", name]:
                socket.subscriptions.pop(name, None)
            case ["EVENT", event]:
                socket.tell("OK", event["id"], not self.refusal, self.refusal)
                if not self.refusal:
                    self.take(event)

    def take(self, event):
        if event["kind"] == BULLETIN:
            same = [old for old in self.events if (old["kind"], old["pubkey"]) == (BULLETIN, event["pubkey"])]
            if same and same[0]["created_at"] >= event["created_at"]:
                return
            self.events = [old for old in self.events if old not in same]
        if event not in self.events:
            self.events.append(event)
            self.taken.append(event)
            for socket in sorted(self.sockets, key=lambda socket: socket.number):
                for name, filters in socket.subscriptions.items():
                    if _fits(event, filters):
                        socket.tell("EVENT", name, event)


def _fits(event, filters):
    return any(
        event["kind"] in each.get("kinds", ()) and event["pubkey"] in each["authors"] for each in filters
    )


class _Socket:
    def __init__(self, wire, address):
        self.wire, self.address, self.subscriptions = wire, address, {}
        self.relay, self.number = wire.world.relays[address], next(wire.world.numbers)

    @property
    def alive(self):
        return self.wire.sockets.get(self.address) is self

    def tell(self, *message):
        text = json.dumps(message)
        self.wire.world.carry(lambda: self.alive and self.wire.relays.received(self.address, text))

    def break_off(self):
        self.relay.sockets.discard(self)
        self.wire.world.later(0, lambda: self.alive and self.wire.relays.closed(self.address))


class _Wire:
    def __init__(self, device):
        self.device, self.world, self.sockets, self._alarm = device, device.world, {}, None

    def attach(self, relays):
        self.relays = relays

    def open(self, address):
        socket = self.sockets[address] = _Socket(self, address)
        if socket.relay.up and self.device.online:
            socket.relay.sockets.add(socket)
            self.world.later(0, lambda: socket.alive and self.relays.opened(address))
        else:
            socket.break_off()

    def send(self, address, text):
        socket = self.sockets[address]
        self.world.carry(
            lambda: socket in socket.relay.sockets and socket.relay.hear(socket, json.loads(text))
        )

    def close(self, address):
        if socket := self.sockets.pop(address, None):
            socket.relay.sockets.discard(socket)

    def wake(self, seconds):
        alarm = self._alarm = object()
        self.world.later(seconds, lambda: alarm is self._alarm and self.device.run(self.relays.tick))

    def cut(self):
        self._alarm = None
        for address in list(self.sockets):
            self.close(address)


class Device:
    """One tab, with a clock that is `skew` seconds fast. It is also the page's `Network`."""

    def __init__(self, world, skew=0, run=lambda action, *args: action(*args), locks=None):
        self.world, self.skew, self.run, self.online = world, skew, run, True
        self._wires, self._locks, self._holds = [], {} if locks is None else locks, []

    def now(self):
        return self.world.now + self.skew

    def line(self):
        self._wires.append(_Wire(self))
        return Line(list(self.world.relays), self._wires[-1], self.world.keys, self.now)

    def go_offline(self):
        self.online = False
        for wire in self._wires:
            for socket in wire.sockets.values():
                socket.break_off()

    def close(self):
        """As a tab closes or reloads: with no last word."""
        wires, self._wires, holds, self._holds = self._wires, [], self._holds, []
        for wire in wires:
            wire.cut()
        for let_go in holds:
            let_go()

    def connect(self, then):
        wires = self._wires
        self.world.later(0, lambda: wires is self._wires and self.run(then, self.line()))

    def hold(self, name, steal, then):
        queue = self._locks.setdefault(name, [])

        def tell(ours):
            self.world.later(0, lambda: tell in queue and self.run(then, ours))

        def let_go():
            if tell in queue:
                had_it = queue[0] is tell
                queue.remove(tell)
                if had_it and queue:
                    queue[0](True)

        if steal and queue:
            queue[0](False)
        queue.insert(0 if steal else len(queue), tell)
        tell(queue[0] is tell)
        self._holds.append(let_go)
        return let_go


class World:
    """Each message is lost with the chance `loss`, repeated with `repeats`, and takes up to `delay` seconds."""

    def __init__(self, relays=1, *, seed=0, now=1_800_000_000.0, keys=None):
        self.relays = {f"ws://relay-{number}.invalid": Relay() for number in range(relays)}
        self.now, self.rng, self.keys = now, Random(seed), keys or QuickKeys()
        self.loss = self.repeats = self.delay = 0
        self.numbers, self._coming = count(), []

    def later(self, seconds, action):
        heapq.heappush(self._coming, (self.now + seconds, next(self.numbers), action))

    def carry(self, arrive):
        if self.rng.random() >= self.loss:
            for _ in range(1 + (self.rng.random() < self.repeats)):
                self.later(self.rng.random() * self.delay, arrive)

    def wait(self, seconds=1):
        end = self.now + seconds
        while self._coming and self._coming[0][0] <= end:
            when, _, action = heapq.heappop(self._coming)
            self.now = max(self.now, when)
            action()
        self.now = end
