"""Long saves move from localStorage to IndexedDB, and nothing about them changes for the user."""

import json

import pytest
from playwright.sync_api import expect

from courtside.ui.kit.transfer import BACKUP, Backup
from tests.e2e.driving import go, reload
from tests.e2e.keeping import wait_until
from tests.long_matches import long_match

ARCHIVED = "savesArchive.ask('readonly', 'getAllKeys')"


def matches(count):
    return {f"match:{number:08}": long_match(number, 130) for number in range(count)}


def restore(page, saves):
    content = json.dumps(BACKUP.write(Backup(saves))).encode()
    page.locator("input[type=file]").set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": content}
    )


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("main").get_by_text(name).click()
    return BACKUP.read(json.loads(download.value.path().read_bytes())).saves


def test_an_earlier_releases_full_storage_is_moved_whole_while_another_tab_works_on_it(visit):
    saves = matches(9)
    old = dict(list(saves.items())[:8])
    page = visit("saved")
    page.evaluate(
        "saves => Object.entries(saves).forEach(([key, text]) => localStorage['courtside:' + key] = text)",
        old,
    )
    other = visit("desk/00000003/ending", beside=page)
    restore(page, saves)
    wait_until(
        page,
        "() => localStorage['courtside:match:00000008'] && Object.values(localStorage).join().length < 1e6",
    )
    expect(page.get_by_text("Not saved.")).to_have_count(0)
    assert saves.items() <= downloaded(reload(page), "Back up all").items()

    expect(other.get_by_role("heading", level=1)).to_contain_text("Match 3")
    page.evaluate("window.note = localStorage['courtside:match:00000003']")
    other.get_by_role("button", name="Undo").click()
    wait_until(page, "() => localStorage['courtside:match:00000003'] !== note")
    go(other, "desk/00000005/ending")
    expect(other.get_by_role("heading", level=1)).to_contain_text("Match 5")

    page.get_by_role("button", name="Delete Match 6").click()
    page.get_by_role("button", name="Restore Match 6").click()
    after = downloaded(page, "Back up all")
    assert [key for key in saves if after[key] != saves[key]] == ["match:00000003"]

    page.evaluate("reportError(Object.assign(new Error('planted'), {name: 'PythonError'}))")
    with page.expect_download() as rescue:
        page.get_by_text("Back up my saves").click()
    assert BACKUP.read(json.loads(rescue.value.path().read_bytes())).saves == after


def test_an_import_waits_for_a_save_that_another_tab_has_just_archived(visit):
    page, saves = visit("saved"), matches(2)
    page.evaluate(
        """async text => {
            const note = `archived:${Math.floor(Date.now() / 1000)}:0`;
            await savesArchive.ask("readwrite", "put", new TextEncoder().encode(text), note);
            localStorage["courtside:match:00000000"] = note;
        }""",
        saves["match:00000000"],
    )
    restore(page, saves)
    expect(page.get_by_role("button", name="Delete Match 1")).to_be_visible()


@pytest.fixture
def faults(faults):
    yield faults
    faults[:] = [fault for fault in faults if "planted" not in fault]


def test_a_save_too_long_for_local_storage_is_kept_and_what_nothing_names_is_removed(visit):
    page = visit("saved")
    page.evaluate("savesArchive.ask('readwrite', 'put', new Uint8Array(9), 'archived:5:0')")
    saves = {"match:long": long_match(1, 500)}
    page.evaluate("localStorage.filler = 'x'.repeat(4e6)")
    restore(page, saves)
    wait_until(page, "() => localStorage['courtside:match:long']")
    assert saves.items() <= downloaded(reload(page), "Back up all").items()
    assert page.evaluate(ARCHIVED) == [page.evaluate("localStorage['courtside:match:long']")]

    page.evaluate("savesArchive.ask('readwrite', 'clear')")
    expect(reload(page).get_by_role("main")).to_contain_text("cleared by the browser")
