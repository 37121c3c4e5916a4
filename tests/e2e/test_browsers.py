"""Browsers and keyboards other than the one that the tests run on."""

import pytest
from playwright.sync_api import expect

from tests.e2e.driving import check_screen

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.3 Mobile/15E148 Safari/604.1"
)
# Pyodide's uses of wasm-gc are small modules that it compiles from bytes. The interpreter itself is streamed.
COUNT_SMALL_MODULES = """
    window.compiled = [];
    const noted = bytes => { compiled.push(new TextDecoder("latin1").decode(bytes)); return bytes };
    const {compile, Module} = WebAssembly;
    WebAssembly.compile = bytes => compile(noted(bytes));
    WebAssembly.Module = new Proxy(Module, {construct: (target, [bytes]) => new target(noted(bytes))});
"""
WASM_GC = (
    "['JsvError_Check', 'trampoline_call'].filter(name => compiled.some(module => module.includes(name)))"
)


def test_an_iphone_is_kept_off_wasm_gc_with_which_ios_18_crashes(visit):
    assert visit(before=COUNT_SMALL_MODULES).evaluate(WASM_GC) == ["JsvError_Check", "trampoline_call"]
    page = visit("matchups/play", phone=True, user_agent=IPHONE, before=COUNT_SMALL_MODULES)
    expect(page.get_by_role("button", name="Lock in")).to_be_visible()
    assert page.evaluate(WASM_GC) == []


def test_python_never_switches_stacks_with_which_chromium_crashes(visit):
    watch = """
        window.switches = 0;
        const {promising} = WebAssembly;
        WebAssembly.promising = run => (...values) => (switches++, promising(run)(...values));
    """
    assert visit("matchups/play", before=watch).evaluate("switches") == 0


@pytest.mark.parametrize(
    "old",
    [
        {"before": "delete window.OffscreenCanvas"},
        {"before": "CSS.supports = () => false"},
        {"before": "delete window.WebAssembly"},
        {
            "user_agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/113.0.0.0 Mobile Safari/537.36"
        },
    ],
    ids=["Safari 16.3", "Firefox 120", "no WebAssembly", "Chrome 113"],
)
def test_an_old_browser_is_told_what_it_needs_before_python_is_downloaded(visit, old):
    page = visit(phone=True, wait=False, **old)
    expect(page.locator("#trouble")).to_contain_text("Courtside needs Safari 16.4")
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    fetched = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [name for name in fetched if name.endswith((".wasm", ".zip", ".mjs"))] == []
    check_screen(page)


def test_a_browser_that_cannot_run_the_loading_screen_is_told_too(visit):
    page = visit(wait=False, java_script_enabled=False)
    expect(page.get_by_text("Courtside needs Safari 16.4")).to_be_visible()


def test_shortcuts_follow_the_keys_place_on_other_layouts(visit):
    page = visit("matchups/play")
    expect(page.locator("#needs")).to_be_hidden()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "з", "code": "KeyP"})
    expect(page.get_by_role("button", name="Resume").first).to_be_visible()
