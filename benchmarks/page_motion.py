"""Frames a second during Match-Ups' reveals and a round's playback, beside a still screen's, at a phone's size.

python -m benchmarks.page_motion [--times N]
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from statistics import median

from playwright.sync_api import Page

from benchmarks.page_rig import CPU_SLOWDOWN, chromium, return_visit, slow_down
from benchmarks.page_scenes import Hand
from courtside.site.build import site_files
from tests.e2e.driving import go

# From the first frame after the press. These are the page's own frames, so a busy thread counts against them
# even where the compositor would carry an animation on.
FRAME_RATE = """async ms => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    const first = await frame();
    let frames = 0, last = first;
    for (; last - first < ms; frames++) last = await frame();
    return 1000 * frames / (last - first);
}"""
REVEAL_MS, PLAYBACK_MS = 1700, 4000
"""Until the last animation has ended."""


def reveals(page: Page) -> Iterator[tuple[float, float]]:
    go(page, "matchups/practice")
    Hand(page, touch=True).button("Start practice")
    while True:
        for slot in range(5):
            page.tap(f"#hand-{slot}")
            still = page.evaluate(FRAME_RATE, 1000)
            page.tap("#advance")
            yield still, page.evaluate(FRAME_RATE, REVEAL_MS)
            page.keyboard.press("u")


def playbacks(page: Page) -> Iterator[tuple[float, float]]:
    go(page, "round/example")
    while True:
        page.wait_for_selector("#court")
        still = page.evaluate(FRAME_RATE, 1000)
        page.get_by_role("button", name="Watch").tap()
        yield still, page.evaluate(FRAME_RATE, PLAYBACK_MS)


def report(page: Page, speed: str, times: int) -> None:
    for name, scene in (("Reveal", reveals), ("Playback", playbacks)):
        still, moving = zip(*islice(scene(page), times), strict=True)
        print(
            f"| {name}, {speed} | {median(moving):.1f} | {min(moving):.1f} | {median(still):.1f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Count frames during reveals and playbacks.")
    parser.add_argument("--times", type=int, default=5)
    times = parser.parse_args().times
    with chromium() as browser, return_visit(browser, site_files(), phone=True) as page:
        print("| Frames a second | Median | Worst | Still |")
        report(page, "full speed", times)
        slow_down(page)
        report(page, f"slowed {CPU_SLOWDOWN} times", times)


if __name__ == "__main__":
    main()
