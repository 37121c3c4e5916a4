"""How the page feels: input to paint, frames during a drag, and memory over many games.

python -m benchmarks.page_input [--only input|drag|memory]
"""

import argparse
from collections.abc import Callable
from statistics import median

from playwright.sync_api import Page

from benchmarks.page_rig import chromium, percentile
from courtside.blacktop.court import RING
from courtside.site.build import site_files
from courtside.site.serve import SiteServer
from tests.e2e import desk
from tests.e2e.driving import DESKTOP, centre, drag, go, ready, running

# A message posted from an animation frame is handled once that frame has been painted.
TIME_INPUTS = """
window.latencies = [];
const painted = (event) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => latencies.push(performance.now() - event.timeStamp);
    channel.port2.postMessage(0);
});
for (const type of ["pointerup", "keydown"]) addEventListener(type, painted, true);
"""
COUNT_FRAMES = """() => {
    const stamps = window.stamps = [];
    const frame = (time) => { stamps.push(time); if (window.stamps === stamps) requestAnimationFrame(frame); };
    requestAnimationFrame(frame);
}"""
# PyScript tells its hooks of the interpreter, which the page itself keeps private.
FIND_PYTHON = (
    "async core => (await import(core)).hooks.main.onReady.add(wrap => window.python = wrap.interpreter)"
)
PLAY_GAMES = """async games => {
    const find = (selector) => document.querySelector(selector);
    const follow = (control) => new Promise(done => { control.click(); setTimeout(done); });
    for (let game = 0; game < games; game++) {
        await follow(find(".play-bar .primary"));
        while (!find("#result")) {
            find(".hand [data-drag]")?.click();
            find("#advance").click();
        }
        await follow(find(".controls .primary"));
    }
}"""


def match_ups(page: Page) -> None:
    go(page, "matchups")
    for slot, code in enumerate(("OP1", "OA3", "OS2", "DS2", "DS3")):
        drag(page, page.locator(f"#spare-{code}"), page.locator(f"#slot-{slot}"))
    desk.press(page, "Legend")
    for _ in range(4):
        desk.press(page, "Play the Legend")
        page.wait_for_selector("#advance")
        while not page.locator("#result").count():
            if page.locator(".hand [data-drag]").count():
                page.locator(".hand [data-drag]").first.click()
            page.wait_for_timeout(150)
            page.keyboard.press("Enter") if page.locator("#advance:focus").count() else page.click("#advance")
            page.wait_for_timeout(150)
        desk.press(page, "Play again", "link")


def hosts_desk(page: Page) -> None:
    go(page, "desk/new")
    desk.press(page, "Use sample names")
    desk.press(page, "Create the match")
    for seat in range(8):
        drag(page, desk.piece(page, seat), desk.pad(page, RING[seat % 6]))
    desk.resolve(page, 0)
    for number in range(1, 9):
        desk.onward(page, number - 1)
        desk.box(page).press_sequentially("Ana: jump", delay=80)
        desk.press(page, "Read")
        for seat in range(8):
            drag(page, desk.piece(page, seat), desk.pad(page, RING[(seat + number) % 6]))
            desk.press(page.locator("#editor"), ("Jump", "Swipe", "Assist")[(seat + number) % 3])
        desk.resolve(page, number)


def lab_practice(page: Page) -> None:
    for _ in range(3):
        go(page, "lab/practice")
        desk.press(page, "Tip off")
        for number in range(8):
            for key in ("2", "ArrowLeft", "3", "ArrowRight", "Enter"):
                page.locator("#top").press(key)
                page.wait_for_timeout(250)
            page.wait_for_timeout(500 if number < 7 else 0)


def nothing(page: Page) -> None:
    """The floor on this machine: clicks that change nothing."""
    for _ in range(60):
        page.locator("h1").click()
        page.wait_for_timeout(100)


def latency(page: Page, name: str, scenario: Callable[[Page], None]) -> None:
    page.evaluate("latencies.length = 0")
    scenario(page)
    times = page.evaluate("latencies")
    print(
        f"{name}: {len(times)} inputs to paint, median {median(times):.0f} ms, 95th percentile "
        f"{percentile(times, 0.95):.0f} ms (target 50), worst {max(times):.0f} ms; "
        f"{sum(time < 50 for time in times) / len(times):.0%} under 50 ms"
    )


def frames_in_a_drag(page: Page) -> float:
    x, y = centre(page.locator("#slot-0"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(COUNT_FRAMES)
    for step in range(120):
        page.mouse.move(x + 20 + 3 * step, y + step % 20)
    stamps = page.evaluate("(() => { const found = stamps; stamps = null; return found })()")
    page.keyboard.press("Escape")
    page.mouse.up()
    return float(1000 * (len(stamps) - 1) / (stamps[-1] - stamps[0]))


def dragging(page: Page) -> None:
    go(page, "matchups")
    page.locator("#scouting progress").wait_for(state="detached", timeout=60_000)
    idle = frames_in_a_drag(page)
    desk.press(page, "Suggest the best lineup")
    busy = frames_in_a_drag(page)
    assert page.locator("#scouting progress").count(), "the worker finished before the drag did"
    print(
        f"Drag: {idle:.1f} frames a second idle, {busy:.1f} while the worker thinks, ratio {busy / idle:.2f}"
    )


def memory(page: Page) -> None:
    go(page, "matchups")
    desk.press(page, "Rookie")
    session = page.context.new_cdp_session(page)
    played = 0
    print("Games   JS heap kB   DOM nodes   listeners   Python objects  Wasm MB")
    for games in (20, 100, 100):
        page.evaluate(PLAY_GAMES, games)
        played += games
        page.wait_for_timeout(2000)
        blocks = page.evaluate("python.runPython('import gc, sys; gc.collect(); len(gc.get_objects())')")
        for _ in range(3):
            session.send("HeapProfiler.collectGarbage")
        heap, dom = session.send("Runtime.getHeapUsage")["usedSize"], session.send("Memory.getDOMCounters")
        wasm = page.evaluate("python._module.HEAP8.length") / 1e6
        print(
            f"{played:5}{heap / 1e3:13,.0f}{dom['nodes']:12}{dom['jsEventListeners']:12}{blocks:16,}{wasm:10.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the page's response to input, and its memory.")
    parser.add_argument("--only", choices=["input", "drag", "memory"])
    only = parser.parse_args().only
    files = site_files()
    with running(SiteServer(files)) as server, chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.add_init_script(TIME_INPUTS)
        page.goto(server.url)
        page.evaluate(FIND_PYTHON, next(f"/{path}" for path in files if path.endswith("/core.js")))
        ready(page)
        if only in (None, "input"):
            latency(page, "A click on nothing", nothing)
            latency(page, "Match-Ups against the Legend", match_ups)
            latency(page, "The host's desk", hosts_desk)
            latency(page, "Blacktop practice", lab_practice)
        if only in (None, "drag"):
            dragging(page)
        if only in (None, "memory"):
            memory(page)


if __name__ == "__main__":
    main()
