import json
from dataclasses import replace

import pytest

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.matchups.profile import read_profile
from courtside.ui.blacktop.desk.hosted import MATCH
from courtside.ui.kit import transfer
from courtside.ui.kit.forms import DRAFT, SECRET_DRAFT
from courtside.ui.kit.saves import PART
from courtside.ui.kit.store.bin import KEPT_DAYS
from courtside.ui.kit.store.kinds import kind_of
from courtside.ui.matchups.profile import PROFILE
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage

RELEASED = {
    "match:0a1b2c3d": "match-1.json",
    "profile": "profile-1.json",
    "practice:6b49d2000001": "practice-1.json",
    "notebook:6b49d2000002": "notebook-1.json",
    "playbook:6b49d2000003": "playbook-1.json",
}
PICK = kind_of("order")
MATCH_ROUTE = "desk/0a1b2c3d"


def saved(name):
    return (SAVES / name).read_text(encoding="utf-8")


@pytest.fixture
def storage():
    """As the first release left it."""
    return MemoryStorage({f"courtside:{key}": saved(name) for key, name in RELEASED.items()})


def bring(tab, text):
    tab.run(transfer.import_file, tab.page, "file.json", text.encode(), by_user=True)


def backup_of(tab):
    tab.run(transfer.back_up, tab.page)
    return tab.downloads[-1].content.decode()


def profile_with(points):
    return json.dumps(json.loads(saved("profile-1.json")) | {"points": points, "live": None})


def rows(tab):
    return [e for e in tab.in_reach if e.tag == "a" and "class" not in e.attributes]


def title(tab):
    return tab.page.store.peek(MATCH, "0a1b2c3d").value.match.sheet.title


def test_every_save_of_the_first_release_is_listed_and_opens(storage):
    tab = Driver("saved", storage)
    links = [row.attributes["href"][2:] for row in rows(tab)]
    assert len(links) == len(RELEASED)
    for route in links:
        tab.go(route)
        assert "Cannot open" not in tab.text
        assert tab.regions["notices"] == ""


@pytest.mark.parametrize("name", [*RELEASED.values(), "replay-1.json"])
def test_any_file_goes_where_its_kind_belongs(name):
    tab = Driver("saved")
    bring(tab, saved(name))
    assert tab.address != "saved"
    assert "Cannot open" not in tab.text
    assert "not imported" not in tab.text


def test_a_long_list_opens_only_its_newest_saves_until_more_are_asked_for():
    tab = Driver(
        "saved", MemoryStorage({f"courtside:match:{n:02}": saved("match-2.json") for n in range(25)})
    )
    assert [row.attributes["href"] for row in rows(tab)] == [f"#/desk/{n}" for n in range(24, 14, -1)]
    tab.click("Show older (15)")
    tab.click("Show older (5)")
    assert (len(rows(tab)), "Show older" in tab.text) == (25, False)


def test_a_file_imported_twice_is_there_once():
    tab = Driver("saved")
    for _ in range(2):
        bring(tab, saved("match-1.json"))
    assert "already here" in tab.text
    assert len(tab.page.store.all(MATCH)) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved("match-1.json")[:500], "as if it was cut off"),
        ('"Round","Player"\n1,"Ana"', "seems to be a table"),
        ('{"name": "left-pad"}', "not a save of Courtside's"),
        ('{"format": "courtside-match", "version": 99}', "newer Courtside"),
    ],
    ids=["cut", "csv", "foreign", "newer"],
)
def test_a_wrong_file_is_refused_with_its_cause(text, cause):
    tab = Driver("saved")
    bring(tab, text)
    assert "file.json was not imported" in tab.text
    assert cause in tab.text
    assert tab.storage == {}


def test_one_file_restores_everything_but_secrets(storage):
    tab = Driver("saved", storage)
    tab.page.store.peek(DRAFT, "note").change(lambda _old: {"note": "half typed"})
    tab.page.saves.set_setting("sound", True)
    expected = dict(storage)
    tab.page.store.peek(SECRET_DRAFT, "hook").change(lambda _old: {"hook": "s3cret"})
    text, other = backup_of(tab), Driver("saved")
    assert "s3cret" not in text
    bring(other, text)
    assert {key: json.loads(text) for key, text in other.storage.items() if "profile" not in key} == {
        key: json.loads(text) for key, text in expected.items() if "profile" not in key
    }
    assert [row.name for row in rows(other)] == [row.name for row in rows(tab)]


def test_the_saved_backup_opens():
    tab = Driver("saved")
    bring(tab, saved("backup-1.json"))
    assert len(rows(tab)) == 1
    assert "Replaced" in tab.text
    assert tab.page.store.peek(DRAFT, "note").value == {"note": "half typed"}


def test_restoring_over_other_versions_asks_first_and_can_be_undone(storage):
    tab = Driver(MATCH_ROUTE, storage)
    text = backup_of(tab)
    tab.click("Undo")
    newer = storage["courtside:match:0a1b2c3d"]
    bring(tab, text)
    assert storage["courtside:match:0a1b2c3d"] == newer
    tab.click("Restore")
    assert storage["courtside:match:0a1b2c3d"] == json.loads(text)["saves"]["match:0a1b2c3d"] != newer
    tab.click("Undo")
    assert storage["courtside:match:0a1b2c3d"] == newer


def test_a_damaged_save_in_a_backup_is_set_aside_and_the_rest_is_restored():
    tab = Driver("saved")
    saves = {"match:a": saved("match-1.json"), "match:b": "{oops", "unheard-of": "{}"}
    bring(tab, backup(saves))
    assert list(tab.page.store.all(MATCH)) == ["a"]
    assert tab.regions["notices"].count("set aside") == 2


def backup(saves):
    return json.dumps({"format": "courtside-backup", "version": 1, "saves": saves})


@pytest.mark.parametrize(
    "key",
    [
        "bin:5:deleted:keep",
        "bin:5:deleted:match",
        "bin:5:deleted:match:keep",
        "bin:5:deleted:profile",
        "bin:5:deleted:round",
        "bin:1799999999:deleted:match:gone",
        "setting:sound",
        "part:0123",
        "keep",
    ],
)
def test_restoring_removes_nothing(key):
    tab = Driver("saved", MemoryStorage({"courtside:match:keep": saved("match-1.json")}))
    tab.page.saves.put("bin:1799999999:deleted:match:gone", saved("match-2.json"))
    tab.page.saves.set_setting("sound", True)
    for draft in ("keep", "match:keep:paste", "round:paste", "profile:lineup"):
        tab.page.store.peek(DRAFT, draft).change(lambda _old: {"note": "half typed"})
    before = dict(tab.storage)
    bring(tab, backup({key: "x"}))
    assert "Restored." in tab.text or "already here" in tab.text
    assert before.items() <= tab.reload().storage.items()


def test_undoing_a_restore_leaves_what_was_done_since(storage):
    tab = Driver(MATCH_ROUTE, storage)
    text = backup_of(tab)
    tab.click("Undo")
    bring(tab, text)
    tab.click("Restore")
    other = Driver(MATCH_ROUTE, storage)
    other.click("Undo")
    other.click("Undo")
    before = dict(storage)
    tab.click("Undo")
    assert storage == before
    assert "was left as it is" in tab.text


def test_a_replaced_version_is_kept_for_a_month_and_the_latest_few_for_good():
    def kept():
        tab.go("saved")
        return [points for points in range(100, 900, 100) if f"{points} points" in tab.text]

    tab = Driver("saved", MemoryStorage({"courtside:profile-before-import": profile_with(100)}))
    for points in range(200, 900, 100):
        bring(tab, profile_with(points))
        if tab.page.dialog:
            tab.click("Import")
    assert kept() == [100, 200, 300, 400, 500, 600, 700, 800]
    tab.now += (KEPT_DAYS + 1) * 86_400
    assert kept() == [100, 500, 600, 700, 800]


def test_a_profile_carried_between_two_devices_every_week_for_three_years_stays_small():
    game = read_profile(saved("profile-1.json")).history[0]
    here, there = Driver("saved"), Driver("saved")
    for week in range(156):
        games = [replace(game, began=int(here.now) + 60 * n) for n in range(7)]
        here.page.store.peek(PROFILE).change(
            lambda old, games=games: replace(old, history=old.history.added(*games))
        )
        bring(there, backup_of(here))
        if week:
            there.click("Restore")
        here.now = there.now = here.now + 7 * 86_400
        here, there = there, here
    whole = here.page.store.exported("profile")
    assert len(read_profile(whole).history) == 156 * 7
    assert sum(map(len, here.storage.values())) < len(whole) + 50_000
    assert ":superseded:" not in backup_of(here)


def test_what_a_release_replaced_stays_in_the_bin_and_travels_once_in_backups():
    old = {f"courtside:bin:{n}:replaced:profile": profile_with(n) for n in range(100, 700, 100)}
    here = Driver("saved", MemoryStorage(old | {"courtside:profile-before-import": profile_with(700)}))
    there = Driver("saved")
    for _ in range(6):
        bring(there, backup_of(here))
        here.now = there.now = here.now + (KEPT_DAYS + 1) * 86_400
        here, there = there, here
    for tab in (here, there):
        tab.go("saved")
        assert [tab.text.count(f"{points} points") for points in range(100, 800, 100)] == [1] * 7


def test_a_part_stays_as_long_as_a_save_or_the_bin_names_it():
    data = json.loads(profile_with(0))
    tab = Driver(
        "saved", MemoryStorage({"courtside:profile": json.dumps(data | {"history": data["history"] * 120})})
    )
    whole, parts = tab.page.store.exported("profile"), tab.page.saves.named(PART)
    assert parts
    tab.click("Delete Match-Ups profile")
    tab.reload().click("Export Match-Ups profile")
    assert tab.downloads[0].content.decode() == whole
    tab.now += (KEPT_DAYS + 1) * 86_400
    assert tab.reload().storage == {}


def test_the_browser_is_asked_to_keep_the_saves_only_once_there_is_something_to_lose():
    tab, asked = Driver(), []
    tab.storage.persist = lambda: asked.append(True)
    tab.page.store.peek(DRAFT, "note").change(lambda _old: {"note": "half typed"})
    tab.go("matchups/play")
    tab.page.store.peek(PICK, "seat").change(lambda _old: PICK.read(json.loads(saved("order-1.json"))))
    assert "courtside:order:seat" in tab.storage
    assert not asked
    bring(tab, saved("match-1.json"))
    assert asked


def test_deleting_is_undone_at_once_or_from_the_bin_until_it_is_emptied(storage):
    tab, before = Driver("saved", storage), dict(storage)
    name = title(tab)
    tab.click(f"Delete {name}")
    assert "courtside:match:0a1b2c3d" not in storage
    tab.press("Ctrl+z")
    assert storage == before
    tab.click(f"Delete {name}")
    tab.reload().click(f"Restore {name}")
    assert storage == before
    tab.page.store.peek(SECRET_DRAFT, "match:0a1b2c3d:hooks").change(lambda _old: {"hook": "s3cret"})
    tab.click(f"Delete {name}")
    tab.now += (KEPT_DAYS + 1) * 86_400
    tab.reload()
    assert [key for key in storage if "0a1b2c3d" in key] == []


@pytest.mark.parametrize("listening", [True, False])
def test_a_document_deleted_in_another_tab_gives_a_notice_and_a_way_back(storage, listening):
    tab = Driver(MATCH_ROUTE, storage, listening=listening)
    Driver("saved", storage).click(f"Delete {title(tab)}")
    if not listening:
        tab.click("Undo")
    assert "This match was deleted." in tab.text
    tab.click("Restore it")
    assert storage["courtside:match:0a1b2c3d"] == saved("match-1.json")
    assert title(tab) in tab.text


def test_what_would_not_read_back_is_never_written():
    tab = Driver()
    lossy = replace(DRAFT, read=lambda data: fields.count(data["typed"]["rack"], "the rack"))
    document = tab.page.store.peek(lossy, "rack")
    with pytest.raises(InputError, match=r"nothing was changed.*the rack must be a whole number"):
        document.change(lambda _old: {"rack": "many"})
    assert (tab.storage, document.value) == ({}, {})


def test_an_unreadable_profile_is_set_aside_whole_and_play_goes_on():
    tab = Driver("matchups", MemoryStorage({"courtside:profile": '{"format": "courtside-pro'}))
    assert "Your profile was damaged" in tab.text
    assert "Cannot open" not in tab.text
    tab.click("Download it")
    assert tab.downloads[0].content == b'{"format": "courtside-pro'


def test_a_save_of_a_newer_release_is_left_as_it_is():
    newer = {"courtside:profile": '{"format": "courtside-profile", "version": 99}'}
    tab = Driver("matchups", MemoryStorage(newer))
    assert "newer Courtside" in tab.text
    assert tab.storage == newer


def test_a_failed_write_reports_no_success_and_is_stored_once_there_is_room(storage):
    tab, before = Driver(MATCH_ROUTE, storage), dict(storage)
    storage.full = True
    tab.click("Undo")
    assert (tab.page.toast, tab.announced, storage) == (None, [], before)
    assert "Not saved." in tab.regions["notices"]
    unsaved = json.loads(backup_of(tab))["saves"]["match:0a1b2c3d"]
    storage.full = False
    tab.click("Try again")
    assert "Not saved." not in tab.text
    assert storage["courtside:match:0a1b2c3d"] == unsaved != before["courtside:match:0a1b2c3d"]


def test_unsaved_work_never_overwrites_another_tabs_and_is_not_lost(storage):
    one, two = Driver(MATCH_ROUTE, storage, listening=True), Driver(MATCH_ROUTE, storage)
    storage.full = True
    one.click("Undo")
    one.click("Undo")
    ours = one.page.saves.get("match:0a1b2c3d")
    storage.full = False
    two.click("Undo")
    assert storage["courtside:match:0a1b2c3d"] == one.page.saves.get("match:0a1b2c3d") != ours
    one.click("Download it")
    assert one.downloads[0].content.decode() == ours


def test_the_advice_to_back_up_comes_when_there_is_something_to_lose_and_only_once():
    tab = Driver()
    tab.page.storage_promised = False
    tab.go("blacktop")
    assert "may clear your saves" not in tab.text
    bring(tab, saved("match-1.json"))
    assert "may clear your saves" in tab.text
    tab.click("Undo")
    assert "may clear your saves" in tab.text
    tab.go("blacktop")
    assert "may clear your saves" not in tab.text


def test_a_list_shows_the_sound_part_of_a_damaged_save_and_opening_it_sets_the_rest_aside():
    data = json.loads(saved("match-1.json"))
    data["log"][-1] = {"step": "unheard-of"}
    before = {"courtside:match:m": json.dumps(data)}
    tab = Driver("desk", MemoryStorage(before))
    assert ("Final é" in tab.text, tab.storage) == (True, before)
    tab.go("desk/m")
    assert "Part of your match was damaged" in tab.text
