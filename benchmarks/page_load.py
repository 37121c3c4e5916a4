"""Loading the app beside a bare PyScript hello-world on the same runtime.

    python -m benchmarks.page_load [--rounds N] [--route ROUTE]

Each round gives each site a new browser profile on disk. The return visit is made after the browser has been
closed and opened again. Both sites get the same caching headers.
"""

import argparse
import tempfile
from statistics import median

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.page_rig import CountingServer, gzipped_size
from courtside.site import npm
from courtside.site.build import site_files
from tests.e2e.chromium import launch_options
from tests.e2e.driving import ready, running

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
new MutationObserver(() => window.readyAt ??= performance.now())
    .observe(document, {subtree: true, attributeFilter: ["data-ready"]})
"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? readyAt"


def hello_world() -> dict[str, bytes]:
    files = {
        "index.html": HELLO.encode(),
        "assets/pyscript.toml": b'interpreter = "./assets/pyodide/pyodide.mjs"',
    }
    files |= {f"assets/pyodide/{path}": content for path, content in npm.fetch(npm.PYODIDE).items()}
    return files | {
        path.replace("dist/", "assets/pyscript/"): data for path, data in npm.fetch(npm.PYSCRIPT).items()
    }


def two_visits(playwright: Playwright, server: CountingServer, route: str) -> dict[str, float]:
    figures: dict[str, float] = {}
    server.sent.clear()
    with tempfile.TemporaryDirectory() as profile:
        for visit in ("cold", "return"):
            browser = playwright.chromium.launch_persistent_context(profile, **launch_options(playwright))
            page = browser.pages[0]
            page.add_init_script(TIME_READY)
            page.wait_for_timeout(2000)  # Chromium's own start-up is not the site's.
            page.goto(f"{server.url}#/{route}", wait_until="commit")
            figures[visit] = ready(page).evaluate("readyAt")
            if visit == "cold":
                page.wait_for_timeout(4000)  # The offline copy is made now, and its downloads count too.
                figures["paint"] = page.evaluate(FIRST_PAINT)
                figures["bytes"] = sum(map(len, server.sent))
                figures["gzipped"] = sum(map(gzipped_size, server.sent))
            browser.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the app's loading beside PyScript's hello-world.")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--route", default="", help="the screen to open, such as matchups")
    args = parser.parse_args()
    with (
        running(CountingServer(site_files())) as app,
        running(CountingServer(hello_world(), policy=False)) as hello,
        sync_playwright() as playwright,
    ):
        rounds = [
            [two_visits(playwright, site, args.route) for site in (app, hello)] for _ in range(args.rounds)
        ]
    print(f"{'Median of ' + str(args.rounds):24}{'app':>12}{'hello-world':>14}{'ratio':>8}{'target':>8}")
    for label, ours, theirs, target in (
        ("First paint, ms", "paint", "cold", 0.1),
        ("Playable, cold, ms", "cold", "cold", 1.0),
        ("Playable, return, ms", "return", "return", 0.7),
        ("Bytes", "bytes", "bytes", 1.0),
        ("Bytes if gzipped", "gzipped", "gzipped", 1.0),
    ):
        mine, bare = median(pair[0][ours] for pair in rounds), median(pair[1][theirs] for pair in rounds)
        print(f"{label:24}{mine:12,.0f}{bare:14,.0f}{mine / bare:8.3f}{target:8}")


if __name__ == "__main__":
    main()
