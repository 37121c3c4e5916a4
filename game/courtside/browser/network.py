"""WebSockets to the relays, and nostr-tools for signing and encryption. Only those who go live load either."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from courtside.browser.listeners import meta, options, spawn
from courtside.live.relays import LONGEST_MESSAGE, Event, Line, Relays

Run = Callable[..., object]


class Network:
    def __init__(self, run: Run) -> None:
        """`run` calls a function as the page's next event."""
        self._run = run

    def connect(self, then: Callable[[Line | None], object]) -> None:
        async def load() -> None:
            loaded = await _load_library()
            line = Line(meta("relays").split(), _Sockets(self._run), _Keys(), time.time) if loaded else None
            self._run(then, line)

        spawn(load())

    def hold(self, name: str, steal: bool, then: Callable[[bool], object]) -> Callable[[], object]:
        # A page on a plain http address has no locks. Epochs still keep referees apart.
        if not hasattr(js.navigator, "locks"):
            self._run(then, True)
            return lambda: None
        done: asyncio.Future[None] = asyncio.Future()

        async def granted(lock: Any) -> None:
            if not done.done():
                self._run(then, bool(lock))
            if lock:
                await asyncio.shield(done)

        async def queue() -> None:
            how, callback = options(steal=steal, ifAvailable=not steal), create_proxy(granted)
            while not done.done():
                try:
                    await js.navigator.locks.request(f"courtside:{name}", how, callback)
                except JsException as error:
                    # Where storage is blocked there are no locks, and no other tab.
                    if error.name != "AbortError":
                        self._run(then, True)
                        return
                    if not done.done():
                        self._run(then, False)
                how = options()

        spawn(queue())
        return lambda: done.set_result(None)


async def _load_library() -> bool:
    if hasattr(js, "NostrTools"):
        return True
    ended: asyncio.Future[None] = asyncio.Future()
    script = js.document.createElement("script")
    script.onload = script.onerror = create_proxy(lambda _event: ended.set_result(None))
    script.src = meta("nostr")
    js.document.head.append(script)
    await ended
    return hasattr(js, "NostrTools")


class _Keys:
    def public(self, secret: str) -> str:
        public: str = js.NostrTools.getPublicKey(_bytes(secret))
        return public

    def sign(self, secret: str, kind: int, at: int, tags: list[list[str]], content: str) -> Event:
        unsigned = js.JSON.parse(
            json.dumps({"kind": kind, "created_at": at, "tags": tags, "content": content})
        )
        signed = js.NostrTools.finalizeEvent(unsigned, _bytes(secret))
        return Event(signed.id, signed.pubkey, at, kind, tags, content, signed.sig)

    def verify(self, event: Event) -> bool:
        return bool(js.NostrTools.verifyEvent(js.JSON.parse(json.dumps(event._asdict()))))

    def encrypt(self, secret: str, public: str, text: str) -> str | None:
        with suppress(JsException):
            return str(js.NostrTools.nip44.encrypt(text, _conversation(secret, public)))
        return None

    def decrypt(self, secret: str, public: str, text: str) -> str | None:
        with suppress(JsException):
            return str(js.NostrTools.nip44.decrypt(text, _conversation(secret, public)))
        return None


def _bytes(key: str) -> Any:
    return to_js(bytes.fromhex(key))


@cache
def _conversation(secret: str, public: str) -> Any:
    return js.NostrTools.nip44.getConversationKey(_bytes(secret), public)


class _Sockets:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._sockets: dict[str, Any] = {}
        self._handlers: dict[str, tuple[Any, Any, Any]] = {}
        self._timer = 0
        self._data_of = js.Object.getOwnPropertyDescriptor(js.MessageEvent.prototype, "data").get

    def attach(self, relays: Relays) -> None:
        self._relays = relays
        self._on_alarm = create_proxy(lambda: self._run(relays.tick))

    def open(self, address: str) -> None:
        if address not in self._handlers:
            self._handlers[address] = (
                create_proxy(lambda _event: self._relays.opened(address)),
                create_proxy(lambda event: self._received(address, event)),
                create_proxy(lambda _event: self._relays.closed(address)),
            )
        with suppress(JsException):  # The browser forbids the address, so it never opens.
            socket = self._sockets[address] = js.WebSocket.new(address)
            socket.onopen, socket.onmessage, socket.onclose = self._handlers[address]

    def send(self, address: str, text: str) -> None:
        if self._sockets[address].readyState == js.WebSocket.OPEN:
            self._sockets[address].send(text)

    def close(self, address: str) -> None:
        if socket := self._sockets.pop(address, None):
            socket.onopen = socket.onmessage = socket.onclose = None
            socket.close()

    def wake(self, seconds: float) -> None:
        js.clearTimeout(self._timer)
        self._timer = js.setTimeout(self._on_alarm, seconds * 1000 + 1)

    def _received(self, address: str, event: Any) -> None:
        # Pyodide copies a string a character at a time, so the text is measured as bytes, and crosses as bytes.
        data = js.TextEncoder.new().encode(js.Array.of(event).map(js.Function.prototype.call, self._data_of))
        if data.length <= LONGEST_MESSAGE:
            self._relays.received(address, data.to_bytes().decode())
