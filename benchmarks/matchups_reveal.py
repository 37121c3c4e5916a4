"""Frames a second during Match-Ups' reveals, beside those of a still screen, at a phone's size.

python -m benchmarks.matchups_reveal [--reveals N]
"""

import argparse
from statistics import median

from playwright.sync_api import Page

from benchmarks.page_rig import CPU_SLOWDOWN, chromium, slow_down
from courtside.site.build import site_files
from courtside.site.serve import SiteServer
from tests.e2e.driving import PHONE, ready, running

# From the first frame after the press, until the last animation has ended.
FRAME_RATE = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    const first = await frame();
    let frames = 0, last = first;
    for (; last - first < 1700; frames++) last = await frame();
    return 1000 * frames / (last - first);
}"""


def still_and_moving(page: Page, slot: int) -> tuple[float, float]:
    page.tap(f"#hand-{slot}")
    still = page.evaluate(FRAME_RATE)
    page.tap("#advance")
    moving = page.evaluate(FRAME_RATE)
    page.keyboard.press("u")
    return still, moving


def report(name: str, page: Page, count: int) -> None:
    stills, reveals = zip(*(still_and_moving(page, reveal % 5) for reveal in range(count)), strict=True)
    print(
        f"{name}: {median(reveals):.1f} frames a second in the median reveal, {min(reveals):.1f} in the worst, "
        f"{median(stills):.1f} still; ratio {median(reveals) / median(stills):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Count frames during Match-Ups' reveals.")
    parser.add_argument("--reveals", type=int, default=10)
    count = parser.parse_args().reveals
    with running(SiteServer(site_files())) as server, chromium() as browser:
        page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True, service_workers="block")
        page.goto(f"{server.url}#/matchups/practice")
        ready(page).get_by_role("button", name="Start practice").tap()
        page.wait_for_timeout(1000)
        report("Full speed", page, count)
        slow_down(page)
        report(f"Slowed {CPU_SLOWDOWN} times", page, count)


if __name__ == "__main__":
    main()
