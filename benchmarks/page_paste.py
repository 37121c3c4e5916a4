"""The longest that a paste of orders blocks the desk, when it is pasted and after a reload.

python -m benchmarks.page_paste
"""

from playwright.sync_api import Page

from benchmarks.page_rig import chromium, device
from benchmarks.page_scenes import Hand
from courtside.site.build import site_files
from courtside.site.serve import SiteServer
from tests.e2e import desk
from tests.e2e.driving import go, ready, reload, running
from tests.e2e.keeping import wait_until_kept

SIZES = (4_000, 100_000, 1_000_000)
WATCH = """
window.blocks = [];
new PerformanceObserver((tasks) => blocks.push(...tasks.getEntries().map((task) => task.duration)))
    .observe({type: "longtask"});
"""
TALK = ("shoot, paint", "good luck everyone", "jump then mid left", "is the rack empty?", "nice shot lol")


def chat(size: int) -> str:
    messages = (
        f"{desk.NAMES[n % 8]} — Today at 2:{n % 60:02} PM\n{TALK[n % 5]}{' !' * (n % 7)}\n"
        for n in range(size // 30)
    )
    return "".join(messages).encode()[:size].decode(errors="ignore").rpartition("\n")[0]


def longest_block(page: Page) -> str:
    page.wait_for_timeout(1000)
    page.locator("#intake progress").wait_for(state="detached", timeout=120_000)
    page.wait_for_timeout(1000)
    longest = page.evaluate("Math.max(0, ...blocks.splice(0))")
    return f"{longest:.0f} ms" if longest else "under 50 ms"


def main() -> None:
    with running(SiteServer(site_files())) as server, chromium() as browser:
        page = browser.new_page(permissions=["clipboard-read", "clipboard-write"], **device(False))
        page.add_init_script(WATCH)
        page.goto(server.url)
        wait_until_kept(ready(page))
        hand = Hand(reload(page), touch=False)
        print("| Paste | Longest block | Opening the match after a reload |")
        for size in SIZES:
            go(page, "desk/new")
            hand.button("Use sample names")
            hand.button("Create the match")
            route = page.url.partition("#/")[2]
            longest_block(page)
            hand.paste(chat(size))
            pasted = longest_block(page)
            go(page, "")
            longest_block(reload(page))  # Python's own start is not the paste's.
            go(page, route)
            print(f"| {size // 1000:,} kB | {pasted} | {longest_block(page)} |")


if __name__ == "__main__":
    main()
