"""The Legend on a slow phone: how soon it answers, and how well.

    python -m benchmarks.matchups_phone [FILE] [--every N]

Chromium does not slow workers, so the worker's own script is run on a page's thread, which it does slow.
Each position starts cold, which in a game only the first play does.
"""

import argparse
from pathlib import Path

from benchmarks.matchups_yardstick import STREETBALL_CASES, read_cases, score
from benchmarks.page_rig import CPU_SLOWDOWN, chromium
from benchmarks.page_worker import ANOTHER_GAME
from courtside.matchups.rules import SHOT_CLOCK
from courtside.site.build import site_files
from courtside.site.serve import SiteServer
from courtside.ui.matchups.bot_game import THINK_SECONDS
from tests.e2e.driving import ready, running

SOLVE = """async request => {
    await import(new URL(document.getElementById("boot").dataset.worker, location));
    const began = performance.now(), times = [];
    return new Promise(done => {
        window.postMessage = text => {
            const message = JSON.parse(text);
            times.push((performance.now() - began) / 1000);
            if (message.last) done([message.answer, times]);
        };
        const data = JSON.stringify({ticket: 1, name: "matchups.solve", request});
        dispatchEvent(new MessageEvent("message", {data}));
    });
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description="Time and score the Legend on a slowed browser thread.")
    parser.add_argument("file", nargs="?", type=Path, default=STREETBALL_CASES)
    parser.add_argument("--every", type=int, default=1, help="take only one position in this many")
    args = parser.parse_args()
    cases = read_cases(args.file)[:: args.every]
    found = []
    with running(SiteServer(site_files())) as server, chromium() as browser:
        page = browser.new_page()
        page.goto(server.url)
        ready(page).evaluate(SOLVE, ANOTHER_GAME)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        for case in cases:
            page.evaluate(SOLVE, ANOTHER_GAME)
            script = {key: part for key, part in case.items() if key != "expect"}
            found.append(page.evaluate(SOLVE, {"script": script, "seconds": THINK_SECONDS}))
    first, last = (max(times[place] for _, times in found) for place in (0, -1))
    print(f"{len(cases)} positions: {score(cases, [answer for answer, _ in found])}")
    print(
        f"At the latest, the first answer came after {first:.2f} s and the last after {last:.2f} s of {SHOT_CLOCK}"
    )


if __name__ == "__main__":
    main()
