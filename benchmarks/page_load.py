"""Loading the app beside a bare PyScript hello-world on the same runtime.

    python -m benchmarks.page_load [--rounds N] [--phone] [--screens matchups,round,seat]

Each round gives each screen, and hello-world, a new browser profile on disk. The return visit is made after the
browser has been closed and opened again. Both sites get the same caching headers.
"""

import argparse
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.page_rig import Files, Host, gzipped, reopened, seat_route, slow_down
from courtside.site import npm
from courtside.site.build import site_files
from tests.e2e.driving import LOAD_TIMEOUT, running
from tests.e2e.keeping import wait_until_kept

HELLO = """<!doctype html>
<link rel="icon" href="data:,">
<script type="module" src="assets/pyscript/core.js"></script>
<script type="py" config="assets/pyscript.toml">
from pyscript import display, document
display("Hello, world")
document.documentElement.setAttribute("data-ready", "")
</script>
"""
TIME_READY = """
new MutationObserver(() => console.info("ready", window.readyAt ??= performance.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? readyAt"
FETCHED = (
    "performance.getEntriesByType('resource').filter(file => file.startTime < readyAt).map(file => file.name)"
)


@dataclass
class Visits:
    first: float
    paint: float
    fetched: list[bytes]
    kept: float
    """Seconds from the first visit's being playable until the offline copy and the snapshot are stored."""
    again: float


def hello_world() -> Files:
    files = {
        "index.html": HELLO.encode(),
        "assets/pyscript.toml": b'interpreter = "./assets/pyodide/pyodide.mjs"',
    }
    files |= {f"assets/pyodide/{path}": content for path, content in npm.fetch(npm.PYODIDE).items()}
    return files | {
        path.replace("dist/", "assets/pyscript/"): data for path, data in npm.fetch(npm.PYSCRIPT).items()
    }


def seconds_to_open(page: Page, address: str) -> float:
    page.add_init_script(TIME_READY)
    # Waiting for a selector would put Playwright's own scripts to work in the page that is being timed.
    with page.expect_console_message(lambda said: said.text.startswith("ready"), timeout=LOAD_TIMEOUT):
        page.goto(address, wait_until="commit")
    return float(page.evaluate("readyAt")) / 1000


def two_visits(playwright: Playwright, host: Host, route: str, phone: bool) -> Visits:
    with tempfile.TemporaryDirectory() as profile:
        with reopened(playwright, profile, phone=phone) as page:
            if phone:
                slow_down(page, link=True)
            first, playable = seconds_to_open(page, f"{host.url}#/{route}"), time.monotonic()
            assert not page.title().startswith(("Not found", "Something went wrong")), route
            wait_until_kept(page) if "sw.js" in host.files else page.wait_for_timeout(2000)
            kept, paint = time.monotonic() - playable, page.evaluate(FIRST_PAINT) / 1000
            paths = {"index.html", *(urlsplit(url).path[1:] for url in page.evaluate(FETCHED))}
        with reopened(playwright, profile, phone=phone) as page:
            if phone:
                slow_down(page)
            again = seconds_to_open(page, f"{host.url}#/{route}")
    return Visits(first, paint, [host.files[path] for path in paths & host.files.keys()], kept, again)


def row(label: str, ours: Iterable[float], theirs: Iterable[float], unit: str, target: str) -> None:
    app, hello = median(ours), median(theirs)
    print(f"| {label} | {app:.2f} {unit} | {hello:.2f} {unit} | {app / hello:.2f} | {target} |")


def megabytes(files: Iterable[bytes]) -> list[float]:
    return [sum(map(len, files)) / 1e6]


def report(screens: dict[str, list[Visits]], hello: list[Visits], phone: bool) -> None:
    print("| | App | Hello-world | Ratio | Target |\n|---|---|---|---|---|")
    every = [visits for rounds in screens.values() for visits in rounds]
    firsts, returns = [v.first for v in hello], [v.again for v in hello]
    for name, rounds in screens.items():
        row(f"Return visit, {name}", (v.again for v in rounds), returns, "s", "" if phone else "0.33")
    for name, rounds in screens.items():
        row(f"First visit, {name}", (v.first for v in rounds), firsts, "s", "" if phone else "0.5")
    row("First paint, against hello-world's first output", (v.paint for v in every), firsts, "s", "")
    if not phone:
        ours, theirs = max((v.fetched for v in every), key=megabytes), hello[0].fetched
        row("Bytes before the first visit is playable", megabytes(ours), megabytes(theirs), "MB", "1")
        row("The same, gzipped", megabytes(map(gzipped, ours)), megabytes(map(gzipped, theirs)), "MB", "1")
    print(f"The snapshot is stored {median(v.kept for v in every):.1f} s after the first visit is playable.")


def main() -> None:
    routes = {"home": "", "matchups": "matchups", "round": "round", "seat": seat_route(time.time())}
    parser = argparse.ArgumentParser(description="Time the app's loading beside PyScript's hello-world.")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--phone", action="store_true", help="a slow CPU, and 4G for the first visit")
    parser.add_argument("--screens", default="matchups,round,seat", help=f"some of {', '.join(routes)}")
    args = parser.parse_args()
    screens: dict[str, list[Visits]] = {name: [] for name in args.screens.split(",")}
    hello: list[Visits] = []
    with (
        running(Host(site_files(), compress=args.phone)) as app,
        running(Host(hello_world(), policy=False, compress=args.phone)) as bare,
        sync_playwright() as playwright,
    ):
        for _ in range(args.rounds):
            hello.append(two_visits(playwright, bare, "", args.phone))
            for name, rounds in screens.items():
                rounds.append(two_visits(playwright, app, routes[name], args.phone))
    report(screens, hello, args.phone)


if __name__ == "__main__":
    main()
