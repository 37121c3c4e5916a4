"""What the page's benchmarks share: a Chromium, and the site served as a host would."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http import HTTPStatus

from playwright.sync_api import Browser, sync_playwright

from courtside.site.serve import SiteServer
from tests.e2e.chromium import launch_options


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(playwright))


@cache
def gzipped_size(content: bytes) -> int:
    return min(len(content), len(gzip.compress(content, 6)))


class CountingServer(SiteServer):
    """Remembers what it sent. Without `policy` it drops the security policy, which stock PyScript breaks."""

    def __init__(self, files: dict[str, bytes], *, policy: bool = True) -> None:
        super().__init__(files)
        self.policy = policy
        self.sent: list[bytes] = []

    def answer(self, path: str) -> tuple[HTTPStatus, dict[str, str], bytes]:
        status, headers, body = super().answer(path)
        if not self.policy:
            headers.pop("Content-Security-Policy", None)
        self.sent.append(body)
        return status, headers, body


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]
