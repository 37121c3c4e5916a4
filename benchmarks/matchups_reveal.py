"""Frames a second during Match-Ups' reveals, beside those of a still screen, on a phone slowed four times.

python -m benchmarks.matchups_reveal [--reveals N]
"""

import argparse
from statistics import median

from playwright.sync_api import Page

from benchmarks.page_rig import chromium, slow_down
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


def main() -> None:
    parser = argparse.ArgumentParser(description="Count frames during Match-Ups' reveals.")
    parser.add_argument("--reveals", type=int, default=15)
    count = parser.parse_args().reveals
    with running(SiteServer(site_files())) as server, chromium() as browser:
        page = browser.new_page(viewport=PHONE, has_touch=True, is_mobile=True, service_workers="block")
        page.goto(f"{server.url}#/matchups/practice")
        ready(page).get_by_role("button", name="Start practice").tap()
        page.wait_for_timeout(1000)
        slow_down(page)
        stills, reveals = zip(*(still_and_moving(page, reveal % 5) for reveal in range(count)), strict=True)
    print(
        f"Frames a second over {count} reveals: median {median(reveals):.1f}, worst {min(reveals):.1f}; "
        f"still {median(stills):.1f}; ratio {median(reveals) / median(stills):.2f}"
    )


if __name__ == "__main__":
    main()
