"""Working a live match in real pages, and a relay that floods one."""

import json
import threading
from contextlib import contextmanager, suppress

from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from courtside.live.exchange import BULLETIN, NOTE, new_secret
from courtside.site.serve import HOST
from tests.e2e.desk import press
from tests.e2e.driving import expect_clipboard
from tests.live.library import RealKeys

FLOOD, _BURST = 10_000, 1000
WATCH_TRAFFIC = """
window.traffic = {sent: [], received: 0};
window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        this.addEventListener("message", () => traffic.received++);
    }
    send(text) {
        if (text.startsWith('["EVENT"')) traffic.sent.push(JSON.parse(text)[1]);
        super.send(text);
    }
};
"""


def link_for(desk, name):
    """The route of a player's link, or with no name of the scoreboard's."""
    desk.evaluate("navigator.clipboard.writeText('')")
    press(desk, f"Copy link for {name}" if name else "Copy link to the scoreboard")
    return expect_clipboard(desk, "#/").partition("#/")[2]


def choice(seat, name):
    return seat.locator(".own-order").get_by_role("button", name=name, exact=True)


def lock_in(seat, *choices):
    for name in choices:
        choice(seat, name).click()
    press(seat, "Lock in")


def expect_receipt(seat, words):
    expect(seat.locator(".receipt")).to_contain_text(words, timeout=90_000)


class Flooder:
    """A relay that stores nothing. It sends whatever it is given to the pages that have subscribed."""

    def __init__(self):
        self._open = {}

    def __call__(self, socket):
        with suppress(ConnectionClosed):
            for text in socket:
                if (message := json.loads(text))[0] == "REQ":
                    socket.send(json.dumps(["EOSE", message[1]]))
                    self._open[socket] = message[1]
        self._open.pop(socket, None)

    def flood(self, events, pages, meanwhile):
        """Until each page has had them all. A page that hangs up on it is given more once it calls again."""
        passed_over, forged = events[:FLOOD], events[FLOOD:]
        before = [page.evaluate("traffic.received") for page in pages]

        def had():
            return min(page.evaluate("traffic.received") - n for page, n in zip(pages, before, strict=True))

        self._pour(passed_over[:_BURST])
        result = meanwhile()
        for _ in range(60):
            if (done := had()) >= FLOOD:
                break
            self._pour(passed_over[done : done + _BURST])
            for _ in range(50):
                pages[0].wait_for_timeout(100)
                if had() >= min(done + _BURST, FLOOD):
                    break
        assert had() >= FLOOD
        self._pour(forged)
        return result

    def _pour(self, events):
        def pour(socket, subscription):
            with suppress(ConnectionClosed):
                for event in events:
                    socket.send(json.dumps(["EVENT", subscription, event]))

        for each in list(self._open.items()):
            threading.Thread(target=pour, args=each, daemon=True).start()


def bad_events(desk, seat):
    """Made from what these two pages have sent: 10,000 that a page passes over, then forgeries that it must check.

    Those come last, since a page hangs up on a relay that passes them on.
    """
    (old, *_, bulletin), note = desk.evaluate("traffic.sent"), seat.evaluate("traffic.sent")[-1]
    keys, stranger, referee = RealKeys(), new_secret(), ["p", bulletin["pubkey"]]

    def foreign(kind, *tags):
        return keys.sign(stranger, kind, note["created_at"], list(tags), note["content"])._asdict()

    kinds = [
        note,
        note | {"content": note["content"][::-1]},
        note | {"tags": [["p", keys.public(stranger)], ["number", "9" * 13]]},
        foreign(NOTE, referee, ["number", "9" * 13]),
        foreign(BULLETIN, ["d", ""], ["number", "9" * 13, "1"]),
        old | {"content": "[]"},
        {"kind": NOTE},
    ]
    rare = [old, bulletin, note | {"content": "x" * 200_000}]
    passed_over = [rare[n // 33 % 3] if n % 33 == 0 else kinds[n % len(kinds)] for n in range(FLOOD)]
    forged = [
        each
        for number in map(str, range(10**13, 10**13 + 500))
        for each in (
            note | {"tags": [referee, ["number", number]]},
            bulletin | {"content": "[]", "tags": [["d", ""], ["number", number, "1"]]},
        )
    ]
    return passed_over + forged


@contextmanager
def flooder():
    handler = Flooder()
    with serve(handler, HOST, 0, compression=None) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        handler.address = f"ws://{HOST}:{server.socket.getsockname()[1]}"
        yield handler
