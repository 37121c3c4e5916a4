"""Every browser test runs the built site, with its real headers, and fails on an error or an outside request."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Locator, expect

from courtside.site.build import site_files
from courtside.site.relay import LocalRelay
from courtside.site.serve import HOST, SiteServer
from tests.discord.stand_in import StandIn
from tests.e2e.chromium import launch_options
from tests.e2e.driving import DESKTOP, PHONE, WATCH_PRESSES, deliberately, ready, running

expect.set_options(timeout=30_000)
Locator.click, Locator.tap = deliberately(Locator.click), deliberately(Locator.tap)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, playwright):
    return browser_type_launch_args | launch_options(playwright)


@pytest.fixture(scope="session", autouse=True)
def stand_in():
    """Every site that a browser test builds calls this in place of Discord."""
    with running(StandIn()) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURTSIDE_DISCORD_API", server.api)
        yield server


@pytest.fixture(scope="session", autouse=True)
def relay():
    """Every site that a browser test builds has this relay in place of the public ones."""
    with LocalRelay(HOST) as running_relay, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COURTSIDE_RELAYS", f"ws://{HOST}:{running_relay.port}")
        yield running_relay


@pytest.fixture(scope="session")
def built(stand_in, relay):
    return site_files()


@pytest.fixture(scope="session")
def site(built):
    with running(SiteServer(built)) as server:
        yield server.url


@pytest.fixture
def faults():
    """Console errors, uncaught errors and outside requests. A test that provokes some must clear them."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(new_context, site, faults):
    """`visit("desk")` opens that route in a new browser profile; `visit("desk", beside=page)` in a second tab.

    `before` is JavaScript to run ahead of the page. Other keywords go to Playwright's `new_context`. Without
    `service_workers="allow"` the page keeps nothing for its next visit, which saves seconds.
    """

    def watch(request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address.hostname != HOST:
            faults.append(f"outside request: {request.url}")

    def open_page(route="", *, phone=False, beside=None, before=None, at=site, wait=True, **options):
        if beside:
            context = beside.context
        else:
            device = (
                {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": DESKTOP}
            )
            usual = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
            context = new_context(**usual | device | options)
            context.add_init_script(WATCH_PRESSES)
            context.on("request", watch)
            context.on("console", lambda said: said.type == "error" and faults.append(said.text))
            context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
        if before:
            context.add_init_script(f"if (location.protocol === 'http:') {{ {before} }}")
        page = context.new_page()
        page.goto(f"{at}#/{route}")
        return ready(page) if wait else page

    return open_page
