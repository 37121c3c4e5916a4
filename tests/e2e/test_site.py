"""Loading, hosting, working offline, upgrading and failing."""

import json
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from benchmarks.page_rig import seat_route
from courtside.site import sources
from courtside.site.build import site_files, write_site
from courtside.site.serve import HOST, SiteServer
from courtside.ui.kit.transfer import BACKUP
from tests.e2e.driving import LOAD_TIMEOUT, check_screen, go, ready, reload, running
from tests.e2e.keeping import started_from_snapshot, wait_until, wait_until_kept

A_SAVE = """localStorage["courtside:match:1"] ??= '{"kept": true}'; localStorage["courtside:secret-draft:a"] = "{}" """
SAVES = "JSON.stringify(Object.entries(localStorage).sort())"


def path_of(files, part):
    return next(path for path in files if part in path)


def expect_the_worker_to_answer(page):
    go(page, "matchups")
    page.click("#scouting summary")
    expect(page.locator("#scouting .stat strong")).to_contain_text("%", timeout=LOAD_TIMEOUT)


def expect_the_save_is_offered(page):
    with page.expect_download() as download:
        page.get_by_text("Back up my saves").click()
    assert BACKUP.read(json.loads(download.value.path().read_text())).saves == {"match:1": '{"kept": true}'}


class SlowRuntime(SiteServer):
    """Holds Python back until it is let through."""

    def __init__(self, files):
        super().__init__(files)
        self.let_through = threading.Event()

    def answer(self, path):
        if path.endswith(".wasm"):
            self.let_through.wait(LOAD_TIMEOUT / 1000)
        return super().answer(path)


def test_a_press_that_begins_before_python_is_up_and_ends_after_is_honoured(visit, built):
    with running(SlowRuntime(built)) as server:
        page = visit(at=server.url, wait=False)
        page.get_by_role("link", name="Simulate a round").hover()
        page.mouse.down()
        server.let_through.set()
        ready(page).mouse.up()
        expect(page.get_by_role("table", name="After the round")).to_be_attached()


def test_the_first_screens_work_before_python_and_a_choice_is_kept(visit, built):
    with running(SlowRuntime(built)) as server:
        page = visit(at=server.url, wait=False)
        expect(page.get_by_role("progressbar")).to_be_visible()
        check_screen(page)
        page.get_by_role("link", name="Rules", exact=True).click()
        expect(page.locator("#rules-B7")).to_be_visible()
        check_screen(page)
        page.go_back()
        page.get_by_role("link", name="Play Match-Ups").click()
        assert page.locator("html[data-ready]").count() == 0
        server.let_through.set()
        expect(ready(page).get_by_role("button", name="Lock in")).to_be_visible()
        for route in ("", "rules/credits", "nowhere"):
            go(page, route)
            check_screen(page)


def test_a_plain_host_serves_it_under_a_sub_path_and_then_it_works_offline(visit, built, tmp_path):
    write_site(tmp_path / "games" / "courtside", built)
    with running(
        ThreadingHTTPServer((HOST, 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    ) as host:
        page = visit(at=f"http://{HOST}:{host.server_port}/games/courtside/", service_workers="allow")
        wait_until_kept(page)
        manifest = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
        assert {error["errorId"] for error in manifest["installabilityErrors"]} <= {"in-incognito"}
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    expect_the_worker_to_answer(reload(page))
    assert started_from_snapshot(page)
    for route in ("desk", "lab", "rules"):
        go(page, route)
        expect(page.locator("h1")).not_to_contain_text("wrong")


class Watched(SiteServer):
    def __init__(self, files):
        super().__init__(files)
        self.asked = set()

    def answer(self, path):
        self.asked.add(path.removeprefix("/"))
        return super().answer(path)


def test_the_live_libraries_are_fetched_only_by_those_who_go_live(visit, built):
    live = {path_of(built, "assets/nostr-"), path_of(built, "assets/qr-")}
    with running(Watched(built)) as server:
        page = visit(at=server.url, service_workers="allow")
        wait_until_kept(page)
        for route in ("matchups/play", "round", "lab/play", seat_route(time.time()), "desk"):
            go(page, route)
        page.get_by_role("button", name="sample").click()
        expect(page.locator("svg.court")).to_be_visible()
        go(page, "room")
        reload(page).get_by_role("textbox", name="Your name").fill("Ana")
        assert not live & server.asked
        page.get_by_role("button", name="Blacktop room").click()
        expect(page.get_by_role("img", name="QR code")).to_be_visible()
        wait_until(page, "() => window.NostrTools")
        assert live <= server.asked


def test_an_upgrade_waits_for_the_player_and_keeps_the_saves(visit, built):
    app = sources.app()
    app["courtside/ui/site/home.py"] = app["courtside/ui/site/home.py"].replace(
        b"Play Match-Ups", b"Play new Match-Ups"
    )
    next_release = site_files(app)
    with running(SiteServer(built)) as server:
        page = visit("desk", at=server.url, service_workers="allow")
        page.get_by_role("button", name="sample").click()
        expect(page.locator("svg.court")).to_be_visible()
        match, saves = page.inner_text("main"), page.evaluate(SAVES)
        address = page.url
        wait_until_kept(page)
        page.evaluate("window.untouched = true")

        server.files = next_release
        page.evaluate(
            "navigator.serviceWorker.ready.then(registration => registration.update()).then(() => 0)"
        )
        expect(page.locator("#notices")).to_contain_text("A new version is ready", timeout=LOAD_TIMEOUT)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        expect_the_worker_to_answer(page)  # From the old release's files, which the server no longer has.
        go(page, "")
        expect(page.get_by_role("link", name="Play Match-Ups")).to_be_visible()
        assert page.evaluate("window.untouched")

        with page.expect_navigation():
            page.get_by_role("button", name="Reload now").click()
        expect(ready(page).get_by_role("link", name="Play new Match-Ups")).to_be_visible()
        assert not started_from_snapshot(page)  # The old release's is stale.
        go(page, address.partition("#/")[2])
        assert (page.inner_text("main"), page.evaluate(SAVES)) == (match, saves)
        wait_until(page, "async () => (await caches.keys()).length === 1")
        assert page.locator("#notices").inner_text() == ""


@pytest.mark.parametrize(
    ("part", "kept"),
    [(".wasm", None), (".wasm", 500_000), ("stdlib-", 9000), ("app-", None), ("/core-", None)],
)
def test_a_missing_or_cut_off_file_gives_a_message_the_saves_and_a_retry(visit, built, faults, part, kept):
    damaged = dict(built)
    content = damaged.pop(path := path_of(built, part))
    if kept:
        damaged[path] = content[:kept]
    with running(SiteServer(damaged)) as server:
        page = visit(at=server.url, wait=False, before=A_SAVE)
        expect(page.locator("#trouble")).to_contain_text("Courtside could not load", timeout=LOAD_TIMEOUT)
        expect_the_save_is_offered(page)
        check_screen(page)
        server.files = built
        page.get_by_role("button", name="Try again").click()
        expect(ready(page).locator("#trouble")).to_be_hidden()
    faults.clear()


def test_a_crashed_worker_and_a_python_error_each_give_a_way_on(visit, faults):
    app = sources.app()
    app["courtside/ui/matchups/history.py"] = b"raise RuntimeError('a planted fault')"
    with running(SiteServer(site_files(app))) as server:
        page = visit(at=server.url)
        with page.expect_worker() as started:
            expect_the_worker_to_answer(page)
        page.get_by_role("button", name="Suggest the best lineup").click()
        started.value.evaluate("setTimeout(() => { throw new Error('a planted crash') })")
        expect(page.locator("#scouting")).to_contain_text("The background worker stopped")
        page.locator("#scouting").get_by_role("button", name="Try again").click()
        expect(page.locator("#scouting .stat strong")).to_contain_text("%", timeout=LOAD_TIMEOUT)

        go(page, "matchups/history")
        expect(page.locator("h1")).to_have_text("Something went wrong")
        expect(page.locator("main").get_by_role("button", name="Back up all")).to_be_visible()
        check_screen(page)
        page.get_by_role("link", name="Home", exact=True).click()
        expect(page.get_by_role("link", name="Play Match-Ups")).to_be_visible()
    assert all("planted" in fault for fault in faults)
    faults.clear()


def test_with_storage_blocked_it_starts_says_so_and_offers_the_file(visit):
    block = """
        const denied = () => { throw new DOMException("Access is denied", "SecurityError") };
        Object.defineProperty(window, "localStorage", {get: denied});
        Object.defineProperty(navigator, "serviceWorker", {get: denied});
        IDBFactory.prototype.open = denied;
    """
    page = visit("matchups/play", before=block)
    expect(page.locator("#notices")).to_contain_text("storage is blocked")
    expect(page.get_by_role("button", name="Back up all")).to_be_visible()
    expect(page.get_by_role("button", name="Lock in")).to_be_visible()


def test_the_cut_down_standard_library_imports_every_module(visit, built):
    modules = [
        path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for path in sources.app()
        if path.endswith(".py")
    ]
    program = f"""
        import importlib
        for name in {modules}:
            importlib.import_module(name)
        "all imported"
    """
    run = "async ([path, program]) => (await (await import(path)).loadPyodide()).runPython(program)"
    assert visit().evaluate(run, [f"/{path_of(built, 'interpreter-')}", program]) == "all imported"
