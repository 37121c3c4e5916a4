"""The library that decodes files is fetched with the first file, and kept."""

from playwright.sync_api import expect

from courtside.site.serve import SiteServer
from tests.e2e.driving import reload, running
from tests.paths import SAVES


def open_replay(page, encoding):
    content = (SAVES / "replay-1.json").read_text(encoding="utf-8").encode(encoding)
    page.locator("input[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": content}
    )
    expect(page.locator("#court")).to_be_visible()


def test_the_decoder_comes_with_the_first_file_and_then_works_offline(visit, built):
    kept = """async () => {
        const files = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
        return files.flat().some((file) => file.url.includes("decoder-"));
    }"""
    with running(SiteServer(built)) as server:
        page = visit("replay", at=server.url, service_workers="allow")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        assert not page.evaluate(kept)
        open_replay(page, "utf-16")
        assert page.evaluate(kept)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate("location.hash = '#/replay'")
    open_replay(reload(page), "utf-8")
