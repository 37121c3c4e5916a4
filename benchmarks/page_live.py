"""A live match of eight on a local relay: how long a receipt and a result take, and how many events they cost.

Then the longest that a flood of bad events blocks a page.

python -m benchmarks.page_live [--rounds N]
"""

import argparse
import json
from functools import cache
from typing import NamedTuple

from playwright.sync_api import Browser, CDPSession, Page

from benchmarks.page_rig import chromium, device, percentile
from courtside.blacktop.hosting.record import Record
from courtside.site.build import site_files
from courtside.site.relay import LocalRelay
from courtside.site.serve import HOST, SiteServer
from tests.blacktop.hosting.matches import fresh
from tests.e2e.desk import NAMES, press
from tests.e2e.driving import ready, running
from tests.e2e.live import WATCH_TRAFFIC, bad_events, choice, flooder, link_for
from tests.live.match import tipped_off

WATCH = """
addEventListener("click", () => { window.pressedAt = Date.now() }, true);
window.expecting = (selector, words) => {
    window.shown = new Promise((done) => new MutationObserver((_, watcher) => {
        if (!document.querySelector(selector)?.textContent.includes(words)) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(Date.now())));
    }).observe(document.body, {subtree: true, childList: true, characterData: true}));
};
window.blocks = [];
new PerformanceObserver((tasks) => blocks.push(...tasks.getEntries().map((task) => task.duration)))
    .observe({type: "longtask"});
"""
SHOWN = "Promise.race([shown, new Promise((_, fail) => setTimeout(fail, 20_000, Error('never shown')))])"
HUMAN_PAUSE = 450
"""Milliseconds before a press, or the page takes it for half of a double press."""


def visit(browser: Browser, address: str, match: Record | None = None) -> Page:
    """Without motion, since nine pages share one machine here."""
    context = browser.new_context(
        **device(not match),
        permissions=["clipboard-read", "clipboard-write"],
        service_workers="block",
        reduced_motion="reduce",
    )
    context.add_init_script(WATCH + WATCH_TRAFFIC)
    if match:
        context.add_init_script(f"localStorage['courtside:match:m'] ??= {json.dumps(match.to_text())}")
    page = context.new_page()
    page.goto(address)
    ready(page)
    return page


class Taken(NamedTuple):
    """In milliseconds. `working` is the CPU time of the desk's page and of the slowest seat's."""

    clock: float
    working: float


@cache
def _session(page: Page) -> CDPSession:
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    return session


def _worked(page: Page) -> float:
    metrics = _session(page).send("Performance.getMetrics")["metrics"]
    return 1000 * float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))


def timed(pressed: Page, button: str, desk: Page, seats: list[Page], selector: str, words: str) -> Taken:
    """From the press until the last of the seats has painted the words."""
    for page in seats:
        page.evaluate("([selector, words]) => expecting(selector, words)", [selector, words])
    pressed.wait_for_timeout(HUMAN_PAUSE)
    before = {page: _worked(page) for page in (desk, *seats)}
    press(pressed, button)
    clock = max(page.evaluate(SHOWN) for page in seats) - pressed.evaluate("pressedAt")
    at_desk, *at_seats = (_worked(page) - began for page, began in before.items())
    return Taken(clock, at_desk + max(at_seats))


def lock(desk: Page, seat: Page, *choices: str) -> Taken:
    for name in choices:
        choice(seat, name).wait_for()
        seat.wait_for_timeout(HUMAN_PAUSE)
        choice(seat, name).click()
    return timed(seat, "Lock in", desk, [seat], ".receipt", "The host has it")


def whole_match(browser: Browser, site: str, rounds: int) -> None:
    desk = visit(browser, f"{site}#/desk/m", fresh())
    press(desk, "Go live")
    routes = []
    for name in NAMES:
        desk.wait_for_timeout(HUMAN_PAUSE)
        routes.append(link_for(desk, name))
    seats = [visit(browser, f"{site}#/{route}") for route in routes]
    times: dict[str, list[Taken]] = {"Lock in": [], "Resolve": []}
    events: dict[str, list[int]] = {"Lock in": [], "Resolve": []}

    def sent(*pages: Page) -> int:
        return sum(page.evaluate("traffic.sent.splice(0).length") for page in pages)

    sent(desk)
    for number in range(rounds + 1):
        for seat in seats:
            seat.wait_for_timeout(HUMAN_PAUSE)
            if number > 1:
                press(seat, "Back to your seat")
                seat.wait_for_timeout(HUMAN_PAUSE)
            times["Lock in"].append(
                lock(desk, seat, *["Jump"] * bool(number), "Mid-Left" if number % 2 else "Paint")
            )
            events["Lock in"].append(sent(desk, seat))
        button = f"Resolve round {number}" if number else "Start the match"
        words = f"Round {number + 1} of 8" if number < 8 else "Match over"
        times["Resolve"].append(timed(desk, button, desk, seats, ".seat-head", words))
        events["Resolve"].append(sent(desk, *seats))
    for what, taken in times.items():
        print(f"{what}: {len(taken)} presses, at most {max(events[what])} events each")
        for name, values in zip(Taken._fields, zip(*taken, strict=True), strict=True):
            median, high = (percentile(list(values), share) for share in (0.5, 0.95))
            print(f"  {name}: median {median:.0f} ms, 95th percentile {high:.0f} ms", flush=True)
    for page in (desk, *seats):
        page.context.close()


def flood(browser: Browser, relay: str) -> None:
    with flooder() as bad, running(SiteServer(site_files(relays=[relay, bad.address]))) as server:
        desk = visit(browser, f"{server.url}#/desk/m", tipped_off())
        press(desk, "Go live")
        desk.wait_for_timeout(HUMAN_PAUSE)
        seat = visit(browser, f"{server.url}#/{link_for(desk, 'Ana')}")
        lock(desk, seat, "Jump", "Mid-Left")
        for page in (desk, seat):
            page.evaluate("blocks.length = 0")
        taken = bad.flood(bad_events(desk, seat), [desk, seat], lambda: lock(desk, seat, "Swipe"))
        print(f"Lock in, as a flood of both pages begins: {taken.clock:.0f} ms")
        for name, page in (("desk", desk), ("seat", seat)):
            print(f"The {name}'s longest task over 50 ms: {page.evaluate('Math.max(0, ...blocks)'):.0f} ms")
        for page in (desk, seat):
            page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8, help="after the pre-game round")
    rounds = parser.parse_args().rounds
    with LocalRelay(HOST) as local, chromium() as browser:
        relay = f"ws://{HOST}:{local.port}"
        with running(SiteServer(site_files(relays=[relay]))) as server:
            whole_match(browser, server.url, rounds)
        flood(browser, relay)


if __name__ == "__main__":
    main()
