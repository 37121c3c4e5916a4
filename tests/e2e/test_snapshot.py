"""Starting from the snapshot of Python, and doing without it."""

import re

from playwright.sync_api import expect

from courtside.matchups.profile import read_profile
from tests.e2e.driving import LOAD_TIMEOUT, go, ready, reload
from tests.e2e.keeping import FIND_SNAPSHOT, find_python, started_from_snapshot, wait_until_kept

SECRET = "a-secret-of-the-user"
HOLDS = f"""async text => {{
    const {{cache, request}} = await ({FIND_SNAPSHOT})();
    return (await (await cache.match(request)).text()).includes(text);
}}"""
SPOIL = f"""async ([how, script]) => {{
    const {{cache, request}} = await ({FIND_SNAPSHOT})();
    const stored = await cache.match(request), headers = new Headers(stored.headers);
    const bytes = new Uint8Array(await stored.arrayBuffer());
    if (how === "damaged") bytes[bytes.length >> 1] ^= 1;
    if (how === "from another browser") headers.set("Browser", "an older one");
    if (how === "refused by Pyodide") {{
        bytes[16] ^= 1;  // Its build's id.
        headers.set("Checksum", (await import(script)).checksum(bytes.buffer));
    }}
    await cache.put(request, new Response(bytes, {{headers}}));
}}"""


def deal(page):
    """The bot's lineup and first pick. Two fair deals can agree, so a random position is dealt too."""
    game = read_profile(page.evaluate("localStorage['courtside:profile']")).live
    go(page, "round")
    page.locator(".board-tools").get_by_role("button", name="More").click()
    example = page.inner_text("main")
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("main")).not_to_have_text(example, use_inner_text=True)
    return game.contest.start.lineups[1], game.bots_pick, page.inner_text("main")


def test_returns_start_from_a_snapshot_with_fresh_chance_and_nothing_of_the_users(visit, built):
    page = visit(f"seat/{SECRET}", before=f"localStorage.note = '{SECRET}'", service_workers="allow")
    assert not started_from_snapshot(page)
    wait_until_kept(page)
    assert page.evaluate(HOLDS, "courtside.ui.blacktop.desk")
    assert not page.evaluate(HOLDS, SECRET)

    page.add_init_script(find_python(built))
    deals, draws = set(), set()
    for _ in range(2):
        page.evaluate("localStorage.clear(); history.replaceState(null, '', '#/matchups/play')")
        assert started_from_snapshot(reload(page))
        deals.add(deal(page))
        draws.add(page.evaluate("python.runPython('import random; random.random()')"))
    assert len(deals) == len(draws) == 2
    assert page.evaluate("python.runPython('from pyscript import document; document.title')") == page.title()


def test_a_snapshot_that_cannot_be_used_is_passed_over_in_silence_and_made_again(visit, built):
    script = next(f"/{path}" for path in built if re.search(r"snapshot-\w+\.js", path))
    page = visit(service_workers="allow")
    for how in ("damaged", "from another browser", "refused by Pyodide"):
        wait_until_kept(page)
        page.evaluate(SPOIL, [how, script])
        assert not started_from_snapshot(reload(page)), how
        expect(page.locator("#trouble")).to_be_hidden()
        assert page.inner_text("#notices") == ""
    wait_until_kept(page)
    assert started_from_snapshot(reload(page))


def test_with_no_room_for_a_snapshot_nothing_is_said(visit, site):
    page = visit(wait=False, service_workers="allow")
    room = {"origin": site.rstrip("/"), "quotaSize": 1_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", room)
    with page.expect_worker(timeout=LOAD_TIMEOUT) as maker:
        ready(page)
    with maker.value.expect_event("close", timeout=LOAD_TIMEOUT):
        pass
    assert not page.evaluate(FIND_SNAPSHOT)
    expect(reload(page).locator("#trouble")).to_be_hidden()
