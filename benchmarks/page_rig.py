"""What the page's benchmarks share: a Chromium, a slow phone, and a site served as a host would."""

import gzip
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http import HTTPStatus
from pathlib import Path
from typing import Any
from unittest.mock import patch

from playwright.sync_api import Browser, CDPSession, Page, Playwright, sync_playwright

from courtside.blacktop.hosting import posts
from courtside.blacktop.hosting.sample import sample_match
from courtside.site.relay import LocalRelay
from courtside.site.serve import HOST, SiteServer
from tests.e2e.chromium import launch_options
from tests.e2e.driving import DESKTOP, PHONE, ready, reload, running
from tests.e2e.keeping import wait_until_kept

Files = dict[str, bytes]

CPU_SLOWDOWN = 4
CLIPBOARD = ["clipboard-read", "clipboard-write"]
FOUR_G = {"offline": False, "latency": 60, "downloadThroughput": 9e6 / 8, "uploadThroughput": 1.5e6 / 8}


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(playwright))


@contextmanager
def local_relay() -> Iterator[None]:
    """A site that is built meanwhile has this relay in place of the public ones."""
    with LocalRelay(HOST) as relay, patch.dict(os.environ, COURTSIDE_RELAYS=f"ws://{HOST}:{relay.port}"):
        yield


def device(phone: bool) -> dict[str, Any]:
    return {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": DESKTOP}


@contextmanager
def reopened(playwright: Playwright, profile: str, *, phone: bool = False) -> Iterator[Page]:
    """A new run of the browser on a profile that is kept on disk."""
    options = device(phone) | launch_options(playwright)
    with playwright.chromium.launch_persistent_context(profile, **options) as browser:
        page = browser.pages[0]
        page.wait_for_timeout(1500)  # Chromium's own start-up is not the site's.
        yield page


@contextmanager
def return_visit(browser: Browser, files: Files, *scripts: str, phone: bool) -> Iterator[Page]:
    """`scripts` run ahead of the page."""
    with running(SiteServer(files)) as server:
        page = browser.new_page(permissions=CLIPBOARD, **device(phone))
        for script in scripts:
            page.add_init_script(script)
        page.goto(server.url)
        wait_until_kept(ready(page))
        yield reload(page)


def slow_down(page: Page, *, link: bool = False) -> CDPSession:
    """Chromium slows the page's own thread alone, and not its workers."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    if link:
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", FOUR_G)
    return session


def seat_route(now: float) -> str:
    """The link that ends a player's message late in the sample match."""
    message = posts.after_round(sample_match(now).match, 7, site="https://example.org/")[1]
    return message.text.split()[-1].partition("#/")[2]


def release(name: str) -> Files:
    """Another release's site: a folder that it was built into, or a git revision to build."""
    if (folder := Path(name)).is_dir():
        paths = filter(Path.is_file, folder.rglob("*"))
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    with tempfile.TemporaryDirectory() as checkout:
        archive = subprocess.check_output(["git", "archive", "--format=zip", name])
        zipfile.ZipFile(io.BytesIO(archive)).extractall(checkout)
        build = [sys.executable, "-m", "courtside", "build", "site"]
        environment = os.environ | {"PYTHONPATH": "game"}
        subprocess.run(build, cwd=checkout, env=environment, stdout=subprocess.DEVNULL, check=True)
        return release(f"{checkout}/site")


@cache
def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Host(SiteServer):
    """Without `policy` it drops the security policy, which stock PyScript breaks."""

    def __init__(self, files: Files, *, policy: bool = True, compress: bool = False) -> None:
        super().__init__(files)
        self.policy, self.compress = policy, compress
        for content in files.values() if compress else ():
            gzipped(content)  # Now, and not while a visit is being timed.

    def answer(self, path: str) -> tuple[HTTPStatus, dict[str, str], bytes]:
        status, headers, body = super().answer(path)
        if not self.policy:
            headers.pop("Content-Security-Policy", None)
        if self.compress:
            return status, headers | {"Content-Encoding": "gzip"}, gzipped(body)
        return status, headers, body


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
