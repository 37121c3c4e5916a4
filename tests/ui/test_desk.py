import json
from dataclasses import replace

import pytest

from courtside.base import links
from courtside.blacktop.court import Location
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.orders import Action, Order
from courtside.blacktop.script import read_script
from courtside.blacktop.state import Player, State
from tests.blacktop.hosting.matches import ANA, NOW, do, finished, fresh, sheet_of
from tests.paths import CASES, SAVES
from tests.ui.driver import Driver, MemoryStorage

KEY = "courtside:match:m"


def desk(record, route=""):
    return Driver(f"desk/m/{route}", MemoryStorage({KEY: record.to_text()}))


def started():
    return do(fresh(), steps.resolve(0, [Order()] * 8))


def stored(tab, key=KEY):
    return Record.from_json(json.loads(tab.storage[key]))


def matches(tab):
    return [key for key in tab.storage if key.startswith("courtside:match:")]


def paste(tab, text):
    tab.fire("input", "Orders to read", text)
    tab.click("Read")


def test_a_half_filled_form_survives_a_reload_and_a_bad_one_says_why():
    tab = Driver("desk/new")
    tab.click("Use sample names")
    tab.fire("input", "Team B, player 1: name", "ana")
    tab.click("Left first")
    tab = Driver("desk/new", tab.storage)
    tab.fire("submit", "New match", {})
    assert "Two players are named 'ana'." in tab.text
    tab.fire("input", "Team B, player 1: name", "Eli")
    tab.fire("input", "Team B, player 1: garnets", "9")
    tab.fire("submit", "New match", {})
    sheet = stored(tab, *matches(tab)).match.sheet
    assert (sheet.rules.clockwise, sheet.start.players[4].garnets) == ("left-first", 9)


def test_tabs_that_have_not_heard_from_each_other_lose_nothing():
    first = desk(started())
    second = Driver("desk/m", first.storage)
    paste(first, "Bo: jump, deep left")
    second.click("Shoot")
    assert stored(first).match.read().orders[:2] == (
        Order(Action.SHOOT),
        Order(Action.JUMP, Location.DEEP_LEFT),
    )


def test_orders_that_changed_unseen_are_not_resolved():
    first = desk(started())
    first.click("Resolve round 1")
    paste(Driver("desk/m", first.storage), "Bo: jump")
    first.click("Resolve")
    assert "Another tab has just changed the orders" in first.text
    assert stored(first).match.open_round == 1


def test_a_round_that_another_tab_resolved_takes_no_more_orders():
    first = desk(started())
    second = Driver("desk/m", first.storage)
    second.click("Resolve round 1")
    second.click("Resolve")
    first.click("Jump")
    assert "Round 1 is not open for orders" in first.text
    assert stored(first).match.read().orders[ANA] == Order()


def test_unsaved_work_becomes_a_copy_when_another_tab_saves():
    first = desk(started())
    first.storage.full = True
    first.click("Jump")
    assert "Not saved" in first.text
    first.storage.full = False
    Driver("desk/m", first.storage).click("Assist")
    first.run(first.app.screen.saves_changed, "match:m")
    actions = {stored(first, key).match.read().orders[ANA].action for key in matches(first)}
    assert actions == {Action.JUMP, Action.ASSIST}


def test_an_export_imports_the_same_and_overwrites_nothing():
    content = (SAVES / "match-1.json").read_bytes()
    tab = desk(started())
    for variant in (content, json.dumps(json.loads(content), indent=2).encode("utf-16")):
        tab.go("desk")
        tab.fire("file", "Chaos Blacktop", "m.json", variant)
    assert len(matches(tab)) == 2
    assert stored(tab) == started()
    tab.go("desk")
    tab.click("Export Final é")
    assert Record.from_json(json.loads(tab.downloads[0].content)) == Record.from_json(json.loads(content))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (fresh().to_text()[:-40], "broken JSON"),
        (fresh().to_text().replace('"version":2', '"version":7', 1), "newer Courtside"),
        ('{"format": "courtside-profile"}', "not a courtside-match file"),
        ("", "empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    tab = desk(started())
    before = dict(tab.storage)
    tab.go("desk")
    tab.fire("file", "Chaos Blacktop", "m.json", content.encode())
    assert cause in tab.text
    assert tab.storage == before


def test_a_damaged_save_is_left_alone_and_can_be_exported():
    tab = Driver("desk", MemoryStorage({KEY: '{"format": "courtside-match", "vers'}))
    assert "cannot be opened" in tab.text
    tab.click("Export match m")
    assert tab.downloads[0].content.decode() == tab.storage[KEY]


def test_undo_goes_to_the_round_that_it_reopens_and_remembers_what_was_sent():
    tab = desk(do(started(), steps.resolve(1, [Order()] * 8)), "1")
    tab.click("Copy: Public message")
    tab.go("desk/m/2")
    assert "8 messages from round 1 not copied yet" in tab.text
    tab.press("Ctrl+z")
    assert tab.app.route == "desk/m/1"
    assert "already copied this round's result" in tab.text
    tab.click("Jump")
    tab.click("Resolve round 1")
    tab.click("Resolve")
    assert "Resend: Public message" in tab.text


def test_only_a_sandbox_has_bots_and_a_what_if_leaves_the_match_alone():
    tab = desk(started())
    tab.click("Shoot")
    real = tab.storage[KEY]
    assert "with bots" not in tab.text
    tab.click("Try a what-if")
    tab.click("Fill missing orders with bots")
    (fork,) = (stored(tab, key) for key in matches(tab) if key != KEY)
    assert all(order.action and order.move for order in fork.match.read().orders)
    assert fork.match.read().orders[ANA].action is Action.SHOOT
    assert tab.storage[KEY] == real


def test_bots_fill_the_starts_of_a_rehearsal():
    tab = desk(replace(fresh(), sandbox=True))
    tab.click("Mid-Left")
    tab.click("Fill missing orders with bots")
    moves = [order.move for order in stored(tab).match.read().orders]
    assert all(moves)
    assert moves[ANA] is Location.MID_LEFT


def test_simulate_from_here_hands_the_lab_the_position_and_the_orders_so_far():
    tab = desk(finished().undo())
    tab.click("Simulate from here")
    script, match = read_script(links.unpack(tab.app.route.removeprefix("lab/simulate/"))), stored(tab).match
    assert "Cannot open this" not in tab.text
    assert (script.start, script.rounds) == (match.sheet.state, (match.read().orders,))


def test_a_half_made_correction_survives_a_reload_and_changes_nothing_until_accepted():
    tab = desk(finished(), "3/correct")
    tab.click("Assist")
    tab = Driver("desk/m/3/correct", tab.storage)
    assert stored(tab).match == finished().match
    assert "Ana: points" in tab.text
    tab.click("Accept")
    assert stored(tab).match.orders_of(3)[ANA].action is Action.ASSIST
    assert stored(tab).drafts == {}


def test_an_untimed_message_shows_what_was_taken_and_can_be_dropped():
    tab = desk(started())
    paste(tab, "Ana: jump, buy a ball")
    assert "JumpBuy 1 balltaken, with no usable time" in tab.text
    tab.click("Drop")
    assert stored(tab).match.read().orders[ANA] == Order()
    assert "dropped" in tab.text


def test_a_deadline_copies_as_a_discord_timestamp():
    tab = desk(started())
    for name in ("Set deadline", "In 24 h", "Copy for Discord"):
        tab.click(name)
    due = NOW + 24 * 3600
    assert tab.copied == [f"<t:{due}:F> (<t:{due}:R>)"]
    assert (stored(tab).match.window(1).opened, stored(tab).match.window(1).deadline) == (NOW, due)


def test_a_late_change_of_names_or_rules_marks_the_announcement_as_outdated():
    tab = desk(do(started(), steps.resolve(1, [Order()] * 8)), "0")
    tab.click("Copy: Opening announcement")
    for name in ("Tools", "House rules", "Left first"):
        tab.click(name)
    tab.fire("submit", "The house rules were fixed", {})
    assert "Resend: Opening announcement" in tab.text
    tab.go("desk/m/teams")
    tab.fire("input", "Team A, player 1: name", "Anna")
    tab.fire("submit", "Team A's name", {})
    assert "Messages that you copied have changed" in tab.text
    assert stored(tab).match.sheet.roster.names[ANA] == "Anna"


def test_the_public_scoreboard_is_the_same_whatever_the_secrets():
    def board(players, text):
        record = Record.new(replace(started().match, sheet=sheet_of(State(players))), NOW)
        return desk(do(record, steps.paste(1, text, 0)), "board").markup

    spread = (Player(Location.PAINT, 5, 2, 0), Player(points=1), *[Player(Location.MID_LEFT, 0)] * 6)
    assert board(spread, "Ana: shoot") == board((Player(points=3), *[Player()] * 7), "Bo: jump")


def test_sharing_warns_only_while_the_match_is_on():
    for record, warned in ((started(), True), (finished(), False)):
        tab = desk(record)
        tab.click("Tools")
        tab.click("Share and export")
        tab.click("Copy replay link")
        assert ("The match is not over" in tab.text, bool(tab.copied)) == (warned, not warned)


def test_the_replay_of_an_unfinished_match_warns_before_its_link_is_copied():
    tab = desk(started())
    for name in ("Tools", "Share and export", "Watch the replay", "Copy link"):
        tab.click(name)
    assert not tab.copied
    tab.click("Go on anyway")
    assert tab.copied == [f"https://courtside.example/#/{tab.app.route}"]


def test_a_match_can_be_played_and_taken_away_when_nothing_can_be_stored():
    tab = Driver("desk")
    tab.storage.full = True
    for name in ("Load a sample game", "Resolve round 8", "Resolve", "Download match"):
        tab.click(name)
    assert Record.from_json(json.loads(tab.downloads[0].content)).match.sheet.state.over


def test_a_long_paste_is_drawn_a_page_at_a_time():
    tab = desk(started())
    paste(tab, "\n".join(f"Stranger{number}: shoot" for number in range(500)))
    assert "Show more (480 left)" in tab.text
    assert len(tab.markup) < 120_000


def test_a_script_replays_from_a_link_and_from_a_file():
    case = json.loads((CASES / "blacktop.jsonl").read_text(encoding="utf-8").splitlines()[0])
    linked, opened = Driver(f"replay/{links.pack(case)}"), Driver("replay")
    opened.fire("file", "Choose or drop", "case.json", json.dumps(case).encode())
    for tab in (linked, opened):
        tab.click("Next round")
        assert f"Team A {case['expect']['rounds'][0]['score']['A']}," in tab.announced[-1]
        assert "What happened" in tab.text


@pytest.mark.parametrize(
    ("route", "words"),
    [
        ("replay/abc", "damaged or cut short"),
        (f"replay/{links.pack({'teams': 'x' * 300_000})}", "which is the limit"),
        ("desk/gone/1", "not saved in this browser"),
        ("desk/m/9", "no page at this address"),
        ("desk/m/ending", "The match is not over"),
        ("desk/m/4/correct", "not resolved"),
        ("desk/m/7", "Resolve round 1"),
    ],
)
def test_an_address_that_leads_nowhere_says_so(route, words):
    tab = desk(started())
    tab.go(route)
    assert words in tab.text
