"""The store, the limits and the guard, where a real browser makes a difference."""

import json

from playwright.sync_api import expect

from courtside.base import links
from courtside.base.files import FILE_LIMIT
from tests.e2e.driving import centre, check_screen, fill_storage, go, press_twice, reload
from tests.paths import SAVES


def choose(page, file):
    page.locator("input[type=file]").set_input_files(file)


def test_saved_things_are_imported_deleted_once_restored_and_backed_up(visit, tmp_path):
    page = visit("saved", phone=True)
    for name in ("match-1.json", "notebook-1.json", "playbook-1.json"):
        choose(page, SAVES / name)
        expect(page.get_by_role("heading", name="Saved", exact=True)).to_have_count(0)
        go(page, "saved")
    rows = page.locator(".saved > li > a")
    expect(rows).to_have_count(3)
    expect(page.get_by_text("may clear your saves")).to_be_visible()
    press_twice(page, page.get_by_role("button", name="Delete").first, touch=True)
    expect(rows).to_have_count(2)
    check_screen(page)
    reload(page).get_by_role("button", name="Restore").tap()
    expect(rows).to_have_count(3)

    # A quick press somewhere else is no double press.
    first, last = (centre(page.get_by_role("button", name="Delete").nth(place)) for place in (0, 2))
    page.touchscreen.tap(*last)
    page.touchscreen.tap(*first)
    expect(rows).to_have_count(1)

    with page.expect_download() as download:
        page.get_by_role("main").get_by_role("button", name="Back up all").tap()
    download.value.save_as(tmp_path / "backup.json")
    elsewhere = visit("saved")
    choose(elsewhere, tmp_path / "backup.json")
    expect(elsewhere.locator(".saved > li > a")).to_have_count(1)
    expect(elsewhere.get_by_role("button", name="Restore")).to_have_count(2)


def test_a_failed_write_stays_in_view_reports_no_success_and_asks_before_leaving(visit):
    page = visit("desk", phone=True)
    page.get_by_role("button", name="Load a sample game").tap()
    fill_storage(page)
    page.get_by_role("textbox").first.fill("Ana: jump")
    page.get_by_role("textbox").first.press("Control+Enter")
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.get_by_text("Not saved.")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 0
    expect(page.locator(".toast.good")).to_have_count(0)
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    page.evaluate(
        "Object.keys(localStorage).forEach(k => k.startsWith('filler') && localStorage.removeItem(k))"
    )
    page.get_by_role("button", name="Try again").tap()
    expect(page.get_by_text("Not saved.")).to_have_count(0)
    assert "Ana: jump" in page.evaluate("Object.values(localStorage).join()")


def test_files_and_links_past_a_limit_or_of_the_wrong_kind_get_a_message(visit, tmp_path):
    page = visit("saved")
    deep = '{"teams":' + "[" * 300 + "]" * 300 + "}"
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(FILE_LIMIT + 1)
    (tmp_path / "deep.json").write_text(deep)
    (tmp_path / "court.json").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    causes = {
        "huge": "over the limit of 20 MB",
        "deep": "nested more than 50",
        "court": "seems to be a picture",
    }
    for name, cause in causes.items():
        choose(page, tmp_path / f"{name}.json")
        expect(page.locator(".toast")).to_contain_text(cause)
    go(page, f"replay/{links.pack(json.loads(deep))}")
    expect(page.get_by_role("main")).to_contain_text("nested more than 50")
    replay = json.loads((SAVES / "replay-1.json").read_text(encoding="utf-8"))
    go(page, f"replay/{links.pack(replay)}.")
    expect(page.get_by_role("heading", level=1)).to_contain_text(replay["title"])
