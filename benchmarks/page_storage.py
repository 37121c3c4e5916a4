"""Whether 100 hosted matches fit, each with its whole channel pasted every round, and what they cost to open.

python -m benchmarks.page_storage [--matches 100] [--messages 130]
"""

import argparse
import json
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.page_rig import reopened
from courtside.site.build import site_files
from courtside.site.serve import SiteServer
from courtside.ui.kit.transfer import BACKUP, Backup
from tests.e2e.driving import go, ready, running
from tests.e2e.keeping import wait_until
from tests.long_matches import long_match


def start_seconds(page: Page, address: str) -> float:
    page.goto("about:blank")
    began = time.perf_counter()
    page.goto(address)
    ready(page)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--messages", type=int, default=130, help="in each round")
    args = parser.parse_args()
    saves = {f"match:{number:012}": long_match(number, args.messages) for number in range(args.matches)}
    print(f"{len(saves)} matches, {sum(len(text.encode()) for text in saves.values()) / 1e6:.1f} MB")
    with (
        sync_playwright() as playwright,
        running(SiteServer(site_files())) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        backup = Path(folder, "backup.json")
        backup.write_text(json.dumps(BACKUP.write(Backup(saves))))
        with reopened(playwright, f"{folder}/profile") as page:
            page.goto(f"{server.url}#/saved")
            ready(page).locator("input[type=file]").set_input_files(backup)
            stored = "Object.keys(localStorage).filter(key => key.startsWith('courtside:match:')).length"
            wait_until(page, f"() => {stored} === {len(saves)}")
        with reopened(playwright, f"{folder}/profile") as page:
            page.set_default_timeout(120_000)
            print(f"A start takes {start_seconds(page, server.url):.1f} s")
            print(f"Reading the archive: {page.evaluate(READ_AGAIN) / 1000:.1f} s, alongside Python's start")
            began = time.perf_counter()
            go(page, "saved")
            print(f"Saved opens in {time.perf_counter() - began:.1f} s")
            print("Characters in localStorage:", page.evaluate("Object.values(localStorage).join('').length"))
            with page.expect_download() as download:
                page.get_by_text("Back up all").first.click()
            kept = BACKUP.read(json.loads(download.value.path().read_bytes())).saves
            print(sum(kept.get(key) == text for key, text in saves.items()), "are whole after a restart")


READ_AGAIN = """async () => {
    const began = performance.now();
    savesArchive.bytes.clear();
    await savesArchive.read();
    return performance.now() - began;
}"""

if __name__ == "__main__":
    main()
