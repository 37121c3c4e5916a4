"""How the page feels: input to paint, frames during a drag, and memory over many games.

python -m benchmarks.page_input [--only input|drag|memory] [--phone] [--scenes game,round] [--against RELEASE]
"""

import argparse
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import chain
from runpy import run_path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.page_rig import (
    Files,
    chromium,
    local_relay,
    percentile,
    release,
    return_visit,
    slow_down,
)
from benchmarks.page_scenes import SCENES, Hand, Scene
from courtside.site.build import site_files
from tests.e2e import desk
from tests.e2e.driving import centre, go, reload
from tests.e2e.keeping import find_python

Timed = list[tuple[float, str]]
"""Each input's milliseconds, and the name of its control or key."""

# A message posted from an animation frame is handled once that frame has been painted. A tap's click can come a
# frame after its release, so it is timed as the same input. So is whatever an input puts off: the drawing that
# follows a timer with no delay, a write to the clipboard or a change of address.
TIME_INPUTS = """
window.inputs = [];
let owed = null;
function timeToPaint(input) {
    requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = () => input.ms = performance.now() - input.began;
        channel.port2.postMessage(0);
    });
}
function time(event) {
    if (["Control", "Meta"].includes(event.key)) return;
    const control = event.target.closest("a, button, [role=button]");
    const label = event.key ?? (control?.ariaLabel || control?.textContent || "").slice(0, 24);
    if (event.type !== "click") inputs.push({label, began: event.timeStamp});
    owed = null;
    timeToPaint(inputs.at(-1) ?? {});
}
for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, time, true);
const unanswered = () => inputs.at(-1)?.ms === undefined ? inputs.at(-1) : null;
addEventListener("hashchange", () => unanswered() && timeToPaint(unanswered()));
const [startTimer, write] = [setTimeout, Clipboard.prototype.writeText];
window.setTimeout = (action, ms, ...values) => {
    const input = ms === 0 && window.event?.isTrusted && unanswered();
    return startTimer(input ? () => { owed = input; action(...values) } : action, ms, ...values);
};
Clipboard.prototype.writeText = function (text) {
    const input = unanswered();
    return write.call(this, text).then(() => { owed = input });
};
new MutationObserver(() => { if (owed) timeToPaint(owed); owed = null })
    .observe(document, {subtree: true, childList: true, attributes: true});
"""
COUNT_FRAMES = """() => {
    const stamps = window.stamps = [];
    const frame = (time) => { stamps.push(time); if (window.stamps === stamps) requestAnimationFrame(frame); };
    requestAnimationFrame(frame);
}"""
# The clock jumps a second at each press, or the guard on double presses would drop most of them.
# The pauses for reveals are cut out.
PLAY_GAMES = """async games => {
    const find = (selector) => document.querySelector(selector);
    window.wait ??= setTimeout.bind(window);
    window.setTimeout = (action, ms, ...values) => wait(action, ms < 5000 ? 0 : ms, ...values);
    const press = (control) => {
        window.skipped = (window.skipped ?? 0) + 1000;
        performance.now = () => Performance.prototype.now.call(performance) + skipped;
        const click = new MouseEvent("click", {bubbles: true});
        control?.dispatchEvent(Object.defineProperty(click, "timeStamp", {value: performance.now()}));
        return new Promise(done => setTimeout(done));
    };
    for (let game = 0; game < games; game++) {
        await press(find("#advance"));
        while (!find("#result")) {
            await press(find(".hand [data-drag]"));
            if (!find("#result")) await press(find("#advance"));
        }
    }
}"""


def latency(hand: Hand, scene: Scene) -> Timed:
    hand.page.evaluate("inputs.length = 0")
    slowed = slow_down(hand.page) if hand.touch else None
    scene(hand)
    if slowed:  # A slowed page keeps a core busy even at rest, which would count against the other site.
        slowed.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return [(each["ms"], each["label"]) for each in hand.page.evaluate("inputs")]


def compare(sites: list[tuple[Hand, Mapping[str, Scene]]], names: list[str], rounds: int) -> None:
    """The sites take turns at each scene, so that a busy spell of the machine falls on both."""
    print("| Scene | Inputs | Median | 95th percentile | Slowest, ms |")
    for name in names:
        playing = [(hand, scenes[name]) for hand, scenes in sites if name in scenes]
        turns = [[latency(hand, scene) for hand, scene in playing] for _ in range(rounds)]
        tails = []
        for label, runs in zip((name, "the other site"), zip(*turns, strict=True), strict=False):
            inputs = sorted(chain(*runs), reverse=True)
            times = [ms for ms, _ in inputs]
            tails.append(percentile(times, 0.95))
            slowest = ", ".join(f"{control} {ms:.0f}" for ms, control in inputs[:8])
            print(
                f"| {label} | {len(times)} | {median(times):.0f} ms | {tails[-1]:.0f} ms | {slowest} |",
                flush=True,
            )
        if len(tails) > 1:
            print(f"| ratio | | | {tails[0] / tails[1]:.2f} | |")


def frames_in_a_drag(page: Page) -> float:
    page.locator("#slot-0").scroll_into_view_if_needed()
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
    idle = frames_in_a_drag(page)
    page.click("#scouting summary")
    desk.press(page, "Suggest the best lineup")
    busy = frames_in_a_drag(page)
    assert page.locator("#scouting progress").count(), "the worker finished before the drag did"
    print(
        f"Drag: {idle:.1f} frames a second idle, {busy:.1f} while the worker thinks, ratio {busy / idle:.2f}"
    )


def memory(page: Page) -> None:
    go(page, "")
    page.evaluate("localStorage.clear()")
    go(reload(page), "matchups/play")
    session = page.context.new_cdp_session(page)
    played = 0
    print("| Games | JavaScript heap | WebAssembly memory | DOM nodes | Listeners | Python objects |")
    for games in (10, 25, 25):
        page.evaluate(PLAY_GAMES, games)
        played += games
        page.wait_for_timeout(2000)
        blocks = page.evaluate("python.runPython('import gc, sys; gc.collect(); len(gc.get_objects())')")
        for _ in range(3):
            session.send("HeapProfiler.collectGarbage")
        heap, dom = session.send("Runtime.getHeapUsage")["usedSize"], session.send("Memory.getDOMCounters")
        wasm = page.evaluate("python._module.HEAP8.length") / 1e6
        counts = f"{dom['nodes']:,} | {dom['jsEventListeners']} | {blocks:,}"
        print(f"| {played} | {heap / 1e6:.1f} MB | {wasm:.1f} MB | {counts} |")


@contextmanager
def _timed(browser: Browser, files: Files, phone: bool) -> Iterator[Hand]:
    with return_visit(browser, files, TIME_INPUTS, find_python(files), phone=phone) as page:
        yield Hand(page, phone)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the page's response to input, and its memory.")
    parser.add_argument("--only", choices=["input", "drag", "memory"])
    parser.add_argument("--phone", action="store_true", help="time input alone, by touch and with a slow CPU")
    parser.add_argument("--scenes", default=",".join(SCENES))
    parser.add_argument("--rounds", type=int, default=1, help="how often each scene is played")
    parser.add_argument("--against", metavar="RELEASE", help="also time a git revision, or a built site")
    parser.add_argument("--its-scenes", metavar="FILE", help="Python that defines the SCENES for that site")
    args = parser.parse_args()
    parts = [args.only] if args.only else ["input"] if args.phone else ["input", "drag", "memory"]
    with local_relay(), chromium() as browser, ExitStack() as visits:
        hand = visits.enter_context(_timed(browser, site_files(), args.phone))
        if "input" in parts:
            sites: list[tuple[Hand, Mapping[str, Scene]]] = [(hand, SCENES)]
            if args.against:
                other = visits.enter_context(_timed(browser, release(args.against), args.phone))
                scenes = run_path(args.its_scenes)["SCENES"] if args.its_scenes else SCENES
                sites.append((other, scenes))
            compare(sites, args.scenes.split(","), args.rounds)
        if "drag" in parts:
            dragging(hand.page)
        if "memory" in parts:
            memory(hand.page)


if __name__ == "__main__":
    main()
