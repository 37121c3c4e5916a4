"""Driving the real page: opening it, dragging, and the checks that every screen must pass."""

import threading
import time
from contextlib import contextmanager, suppress
from functools import cache

from playwright.sync_api import Error, expect

from courtside.site import npm
from courtside.ui.kit import presses

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 640}
LOAD_TIMEOUT = 120_000
AXE = npm.Package(
    "axe-core",
    "4.14.1",
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


def ready(page):
    page.wait_for_selector("html[data-ready]", state="attached", timeout=LOAD_TIMEOUT)
    return page


def reload(page):
    page.reload()
    return ready(page)


def go(page, route):
    """Open a route without loading the page again."""
    page.evaluate(
        """route => new Promise(done => {
            if (location.hash === route) return done();
            addEventListener("hashchange", () => setTimeout(done), {once: true});
            location.hash = route;
        })""",
        f"#/{route}",
    )


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


WATCH_PRESSES = """
    addEventListener("click", () => { window.pressTaken = false }, true);
    addEventListener("click", () => { window.pressTaken = true });
"""


def deliberately(press):
    """Press once, as a person does: a moment after the control is there. The guard must take that press.

    Playwright alone presses sooner than anyone can react. To test the guard, use `press_twice`, or the page's mouse.
    """

    def once(locator, *args, **options):
        if not options.get("force"):
            expect(locator).to_be_visible(timeout=options.get("timeout"))
            expect(locator).to_be_enabled(timeout=options.get("timeout"))
        locator.page.wait_for_timeout(1000 * presses.SECONDS)
        locator.page.evaluate("delete window.pressTaken")
        press(locator, *args, **options)
        with suppress(Error):  # The press may have closed or reloaded the page.
            assert locator.page.evaluate("window.pressTaken") is not False, f"a press was dropped: {locator}"

    return once


def press_twice(page, target, *, touch=False, gap=0.17):
    """A double press on one spot. The events carry their own times, so a busy machine cannot stretch the gap."""
    target.scroll_into_view_if_needed()
    page.wait_for_timeout(1000 * presses.SECONDS)  # So that it is not itself a second press.
    x, y = centre(target)
    session, began = page.context.new_cdp_session(page), time.time()
    for at in (began, began + gap):
        if touch:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                session.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at}
                )
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": at}
                session.send("Input.dispatchMouseEvent", press)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    session.detach()


def expect_clipboard(page, part):
    """Wait until the clipboard holds `part`, and give all of it."""
    for _ in range(600):
        if part in (text := page.evaluate("navigator.clipboard.readText()")):
            return text
        page.wait_for_timeout(50)
    raise AssertionError(f"{part!r} is not on the clipboard, which holds {text!r}")


def _ends(source, target):
    target.scroll_into_view_if_needed()
    source.scroll_into_view_if_needed()  # It also waits for a moving piece to stop.
    return centre(source), centre(target)


def drag(page, source, target):
    """A real mouse drag from one locator to another."""
    start, end = _ends(source, target)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


def touch_drag(page, source, target):
    """A real finger drag. The page must have been opened with `phone=True`."""
    (x, y), (to_x, to_y) = _ends(source, target)
    session = page.context.new_cdp_session(page)
    for step in range(7):
        point = {"x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    session.detach()


@cache
def _axe_source():
    return npm.fetch(AXE)["axe.min.js"].decode()


def _settle(page):
    page.evaluate("document.getAnimations().forEach(a => a.effect.getTiming().iterations < 99 && a.finish())")


def axe_violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe_source())
    _settle(page)
    return page.evaluate(
        """async () => (await axe.run({resultTypes: ["violations"]})).violations.flatMap(
            found => found.nodes.map(node => `${found.id}: ${node.html.slice(0, 160)} ${node.failureSummary}`))"""
    )


def layout_faults(page):
    """Sideways scrolling, and controls under 44 px. A link inside a sentence is exempt, as in WCAG."""
    _settle(page)
    return page.evaluate(
        """() => {
            const faults = [], root = document.documentElement, dialog = document.getElementById("dialog");
            if (root.scrollWidth > root.clientWidth) faults.push(`the page is ${root.scrollWidth} px wide`);
            if (dialog.scrollWidth > dialog.clientWidth) faults.push("the dialog scrolls sideways");
            const controls = "a[href], button, input, select, textarea, summary, [role=button], [data-drag]";
            for (const control of document.querySelectorAll(controls)) {
                if (!control.checkVisibility() || control.matches("p a, li > span > a, a.why")) continue;
                const box = (control.closest("label.check, label.button") ?? control).getBoundingClientRect();
                if (Math.min(box.width, box.height) < 43.5)
                    faults.push(`${box.width} x ${box.height}: ${control.outerHTML.slice(0, 120)}`);
            }
            return faults;
        }"""
    )


def check_screen(page):
    """What is on the page now passes axe in light and in dark, and fits a phone."""
    size = page.viewport_size
    for scheme, viewport in (("dark", PHONE), ("light", DESKTOP)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(viewport)
        assert layout_faults(page) == [], viewport
        assert axe_violations(page) == [], scheme
    page.set_viewport_size(size)


def fill_storage(page):
    """IndexedDB is left no room either. Removing the keys that begin with `filler` makes room again."""
    quota = {"origin": page.evaluate("location.origin"), "quotaSize": 1}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.evaluate("""() => {
        for (let size = 1 << 22, n = 0; size; )
            try { localStorage.setItem(`filler${n++}`, "x".repeat(size)) } catch { size >>= 1 }
    }""")
