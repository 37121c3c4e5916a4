"""Live seats and their desk, pressed as people press them."""

import json
from dataclasses import replace

import pytest

from courtside.blacktop.hosting import steps
from courtside.blacktop.live import Lock
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from courtside.ui.kit import transfer
from tests.blacktop.hosting.matches import ANA, BO, NOW, do, finished, fresh
from tests.live.match import LiveMatch, lock, pick, receipt, tipped_off
from tests.live.network import World
from tests.ui.desk.tabs import KEY, desk
from tests.ui.driver import Driver, MemoryStorage

JUMP, SWIPE = Order(Action.JUMP, Location.MID_LEFT), Order(Action.SWIPE, Location.MID_RIGHT)
HAS_JUMP, HAS_SWIPE = "The host has it: Jump, then Mid-Left.", "The host has it: Swipe, then Mid-Right."


@pytest.fixture
def match():
    return LiveMatch()


def relay(match):
    return next(iter(match.world.relays.values()))


def imported(match):
    """The match file, opened in another browser."""
    match.desk.run(transfer.export, match.desk.page, "match:m", "Test")
    other = Driver("desk", world=match.world)
    other.run(transfer.import_file, other.page, "match.json", match.desk.downloads[-1].content)
    match.world.wait()
    return other


# The seven ways in which an order that was sent through Discord went astray.


def test_a_late_change_while_the_desk_is_closed_leaves_the_timely_order(match):
    ana = match.phone("Ana")
    match.start_clock()
    assert "1:59" in ana.text or "2:00" in ana.text
    match.close_desk()
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana).startswith("Left for the host.")
    match.world.wait(200)
    lock(ana, "Swipe", "Mid-Right")
    match.open_desk()
    assert "To settle: 1" in match.desk.text
    assert receipt(ana) == "The host must decide. For now this stands: Jump, then Mid-Left."
    match.resolve()
    assert match.played() == JUMP
    assert "Played: Jump, then Mid-Left." in ana.text


@pytest.mark.parametrize("cause", ["a slow phone", "a retry"])
def test_a_change_that_comes_after_the_deadline_is_held_and_the_timely_order_stands(match, cause):
    ana = match.phone("Ana", skew=-60 * (cause == "a slow phone"))
    match.start_clock()
    lock(ana, "Jump", "Mid-Left")
    if cause == "a retry":
        ana.device.go_offline()
        lock(ana, "Swipe", "Mid-Right")
        assert receipt(ana).startswith("Not sent yet.")
    match.world.wait(130)
    ana.device.online = True
    if cause == "a slow phone":
        lock(ana, "Swipe", "Mid-Right")
    match.world.wait(15)
    assert receipt(ana) == "Too late. Unless the host accepts it, this stands: Jump, then Mid-Left."
    match.resolve()
    assert match.played() == JUMP
    assert "Round 1 closed without your last order" in ana.text


@pytest.mark.parametrize(("phone", "host"), [(360, 0), (0, -360)])
def test_a_seat_never_refuses_by_its_own_clock_and_counts_down_by_the_hosts(phone, host):
    match = LiveMatch(skew=host)
    ana = match.phone("Ana", skew=phone)
    match.start_clock()
    assert "Time is up" not in ana.text
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana) == HAS_JUMP
    match.resolve()
    assert match.played() == JUMP


@pytest.mark.parametrize("header", ["Ana: ", "Ana — Today at 1:00 AM\n"])
def test_a_change_in_chat_is_a_question(match, header):
    ana = match.phone("Ana")
    lock(ana, "Jump", "Mid-Left")
    match.do(steps.Schedule(1, None, None))
    match.desk.paste(f"{header}swipe, mid right")
    match.world.wait()
    assert "To settle: 1" in match.desk.text
    assert receipt(ana).startswith("The host must decide.")
    match.desk.click("Swipe, Mid-Right")
    match.world.wait()
    assert receipt(ana) == "The host changed it: Swipe, then Mid-Right."
    match.resolve()
    assert match.played() == SWIPE


def test_no_undo_drops_a_locked_order(match):
    ana = match.phone("Ana")
    match.do(steps.Correct(0, {BO: Order(move=Location.DEEP_MID)}))
    match.start_clock()
    lock(ana, "Jump", "Mid-Left")
    for _ in range(3):
        match.desk.click("Undo")
    match.world.wait()
    assert "Pre-game" in ana.text
    match.desk.click("Redo")
    match.desk.go("desk/m")
    match.world.wait()
    assert receipt(ana) == HAS_JUMP
    match.resolve()
    assert match.played() == JUMP


def test_a_match_imported_elsewhere_hears_the_seats_once_it_is_taken_over(match):
    ana = match.phone("Ana")
    match.close_desk()
    published, other = len(relay(match).taken), imported(match)
    assert "went live in another browser" in other.text
    assert len(relay(match).taken) == published
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana).startswith("Left for the host.")
    other.click("Take over here")
    match.world.wait()
    assert receipt(ana) == HAS_JUMP
    match.open_desk()
    assert "Another device has taken this match over" in match.desk.text
    match.resolve(other)
    assert other.app.screen.desk.match.orders_of(1)[ANA] == JUMP


def test_a_change_after_an_early_resolve_is_told_that_the_round_has_closed(match):
    ana = match.phone("Ana")
    lock(ana, "Jump", "Mid-Left")
    ana.device.go_offline()
    match.resolve()
    assert "Out of touch" in ana.text
    lock(ana, "Swipe", "Mid-Right")
    assert receipt(ana).startswith("Not sent yet.")
    ana.device.online = True
    match.world.wait(30)
    assert "Round 1 closed without your last order: it came too late. Played: Jump" in ana.text
    assert match.played() == JUMP
    assert "0 of 8" in match.desk.text


# Going live, and the links.


def test_nothing_leaves_before_the_press_which_says_what_relays_see():
    tab = desk(fresh())
    tab.wait(60)
    assert "IP addresses" in tab.text
    assert not any(each.sockets or each.taken for each in tab.world.relays.values())


def test_one_link_serves_from_the_start_to_the_awards_and_the_scoreboard_follows():
    match = LiveMatch(fresh())
    ana, board = match.phone("Ana"), match.phone("")
    lock(ana, "Paint")
    assert (receipt(ana), "1 of 8" in match.desk.text) == ("The host has it: start at Paint.", True)
    match.resolve()
    for number in range(1, 9):
        assert f"Round {number} of 8" in ana.text
        lock(ana.reload(), "Jump", "Mid-Left" if number % 2 else "Paint")
        match.resolve()
        assert match.played(ANA, number).action is Action.JUMP
    assert "Ana jumped" in ana.text
    ana.click("Back to your seat")
    assert "Elimination Candidate" in ana.text
    assert "ELIMINATION CANDIDATE" in board.text


def test_a_lock_takes_two_events_and_a_resolve_one_however_often_they_are_pressed(match):
    ana, taken = match.phone("Ana"), relay(match).taken
    before = len(taken)
    pick(ana, "Jump", "Mid-Left")
    ana.click("Lock in")
    lock(ana)
    lock(ana)
    assert len(taken) == before + 2
    match.resolve()
    assert len(taken) == before + 3


def test_with_everyone_in_a_round_is_one_press_and_no_message_is_asked_for(match):
    phones = [match.phone(name) for name in match.record.match.sheet.roster.names]
    for number, move in enumerate(("Mid-Left", "Paint"), 1):
        for phone in phones:
            lock(phone, "Jump", move)
        assert "8 of 8" in match.desk.text
        match.desk.click("Resolve round")
        match.world.wait(15)
        assert (match.record.match.sheet.played, match.desk.page.dialog) == (number, None)
    assert "not sent yet" not in match.desk.text
    lock(phones[0], "Jump", "Mid-Left")
    assert "Still missing: Bo, Cy" in match.desk.text
    match.desk.click("Copy: Message to Ana")
    assert "#/" not in match.desk.copied[-1]


def test_messages_that_went_out_before_going_live_are_still_true():
    record = do(tipped_off(), steps.Schedule(1, None, NOW + 600))
    tab = desk(record, "0")
    tab.click("Copy: Message to Ana")
    tab.go("desk/m/1")
    tab.click("Go live")
    assert "Messages have changed" not in tab.text


def test_the_key_leaves_the_address_bar_only_once_it_is_stored(match):
    link, full = match.link("Ana"), MemoryStorage()
    full.full = True
    assert Driver(link, full, world=match.world).address == link
    ana = match.phone("Ana")
    assert link.removeprefix("live/") not in ana.address
    assert "Ana" in ana.reload().text
    assert "open the link that the host gave you" in Driver(ana.address, world=match.world).text.lower()


def test_links_lead_to_this_site_whatever_address_the_messages_use(match):
    match.desk.page.live.site = "http://192.168.1.7:8470/"
    match.desk.page.saves.put("setting:public-address", "https://elsewhere.example/")
    match.link("Ana")
    assert match.desk.copied[-1].startswith("http://192.168.1.7:8470/#/live/")


def test_keys_are_only_in_files_that_say_so(match):
    tab, keys = match.desk, match.record.keys
    tab.paste(f"Ana: here is mine {match.desk.page.link(match.link('Ana'))}")
    assert match.link("Ana")[5:] not in match.record.to_text()
    share = tab.app.screen.tools.share
    for export in (share._replay_file, share._csv):
        tab.run(export)
    tab.click("Try a what-if")
    public = [each.content.decode() for each in tab.downloads]
    public += [text for key, text in tab.storage.items() if key != "courtside:match:m"]
    assert not any(key in text for key in (keys.referee, *keys.people.values()) for text in public)
    for export, args in ((transfer.export, ("match:m", "Test")), (transfer.back_up, ())):
        tab.run(tab.page.dismiss_toast)
        tab.run(export, tab.page, *args)
        assert "holds the keys" in tab.text
        assert b"Keep this file to yourself" in tab.downloads[-1].content
    assert not any(key.startswith("mark") for key in json.loads(tab.downloads[-1].content)["saves"])


def test_a_new_link_shuts_out_the_old_one_however_high_that_numbered(match):
    leaked = match.phone("Ana")
    box = leaked.app.screen._box
    leaked.run(box.change, lambda old: replace(old, highest=10**14 - 5000))
    lock(leaked, "Swipe", "Mid-Right")
    leaked.click("Yes")
    match.desk.click("New link for Ana")
    match.desk.press("Enter")
    ana = match.phone("Ana")
    assert "This link no longer works" in leaked.text
    assert (receipt(ana), ana.app.screen.told.sharing) == (HAS_SWIPE, False)
    lock(ana, "Jump", "Mid-Left")
    leaked.run(leaked.app.screen.send, {"note": "lock", "round": 1, "order": {"action": "assist"}})
    seen = leaked.app.screen.mailbox.view
    match.resolve()
    assert (match.played(), leaked.app.screen.mailbox.view) == (JUMP, seen)


def test_a_substitute_gets_a_link_of_their_own_and_none_of_the_leavers_orders(match):
    ana = match.phone("Ana")
    lock(ana, "Jump", "Mid-Left")
    match.do(steps.Leave(ANA, "substitute", "Zed", (), "abc"))
    assert "This link no longer works" in ana.text
    zed = match.phone("Zed")
    assert receipt(zed) == "Pick an action and a move."
    lock(zed, "Swipe", "Mid-Right")
    assert receipt(zed) == HAS_SWIPE


def test_an_order_follows_its_player_to_another_seat():
    match = LiveMatch(fresh())
    ana = match.phone("Ana")
    lock(ana, "Deep-Left")
    setup = steps.SetUp.of(match.record.match)
    match.do(replace(setup, names=setup.names[::-1], people=setup.people[::-1]))
    assert receipt(ana) == "The host has it: start at Deep-Left."
    match.resolve()
    assert match.played(7, 0).move is Location.DEEP_LEFT


# What a seat says.


def test_a_change_that_is_not_locked_in_says_so_and_names_what_the_host_holds(match):
    ana = match.phone("Ana")
    lock(ana, "Jump", "Mid-Left")
    pick(ana, "Swipe")
    assert receipt(ana) == "This change is not sent. The host holds: Jump, then Mid-Left."
    assert receipt(match.phone("Ana")) == HAS_JUMP


def test_a_seat_is_told_of_an_order_by_hand_and_can_overrule_it(match):
    ana = match.phone("Ana")
    lock(ana, "Jump", "Mid-Left")
    match.do(steps.ByHand(1, ((ANA, "action", Action.ASSIST),)))
    assert receipt(ana) == "The host changed it: Assist, then Mid-Left."
    lock(ana)
    assert receipt(ana) == HAS_JUMP


def test_a_correction_that_spoils_a_locked_order_is_told(match):
    ana = match.phone("Ana")
    lock(ana, "Jump", "Mid-Left")
    match.do(steps.Correct(0, {ANA: Order(move=Location.DEEP_MID)}))
    assert "The host has corrected the match" in ana.text
    assert receipt(ana).startswith("Your order cannot be played. As it is: Jump, then Deep-Left.")


def test_the_host_can_accept_a_late_order(match):
    ana = match.phone("Ana")
    match.start_clock()
    match.world.wait(130)
    lock(ana, "Jump", "Mid-Left")
    match.desk.click("Accept")
    match.world.wait()
    assert receipt(ana) == HAS_JUMP


def test_no_order_is_vouched_for_while_a_long_paste_is_being_read(match):
    ana = match.phone("Ana")
    match.desk.paste("Bo: good luck all\n" * 500)
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana).startswith("Left for the host.")
    match.desk.finish_jobs()
    match.world.wait()
    assert receipt(ana) == HAS_JUMP


def test_with_no_relay_both_sides_say_so_and_the_order_can_be_copied(match):
    ana = match.phone("Ana")
    relay(match).go_down()
    lock(ana, "Jump", "Mid-Left")
    assert "Out of touch" in ana.text
    assert "No relay answers" in match.desk.text
    ana.click("Copy my order")
    match.desk.paste(ana.copied[-1])
    match.desk.click("Resolve round")
    match.world.wait(10)
    assert "could not catch up" in match.desk.text
    match.desk.press("Enter")
    assert match.played() == JUMP
    relay(match).up = True
    match.world.wait(30)
    assert "Round 2 of 8" in ana.text
    assert "closed" not in ana.text


def test_two_day_rounds_need_no_two_people_online_together(match):
    link = match.link("Ana")
    match.start_clock(48 * 3600)
    match.close_desk()
    match.world.wait(3600)
    ana = Driver(link, world=match.world)
    ana.wait(1)
    lock(ana, "Jump", "Mid-Left")
    ana.device.close()
    match.world.wait(50 * 3600)
    match.open_desk()
    match.resolve()
    match.close_desk()
    ana.reload().wait(1)
    assert (match.played(), "Ana jumped" in ana.text) == (JUMP, True)


def test_only_teammates_see_what_a_player_shares_and_only_while_they_do(match):
    ana, bo, eli = map(match.phone, ("Ana", "Bo", "Eli"))
    lock(ana, "Jump", "Mid-Left")
    assert "Your team" not in bo.text
    ana.click("Yes")
    match.world.wait()
    assert [(mate.seat.name, mate.order) for mate in bo.app.screen.told.teammates] == [("Ana", JUMP)]
    assert ("Your team" in bo.text, eli.app.screen.told.teammates) == (True, ())
    ana.click("No")
    match.world.wait()
    assert "Your team" not in bo.text


def test_the_ending_tells_the_candidate_and_not_who_voted_for_whom():
    match = LiveMatch(finished().undo())
    ana = match.phone("Ana")
    match.desk.click("Redo")
    hal = match.phone("Hal")
    assert "You may be the Elimination Candidate." in hal.text
    ending = match.record.match.sheet.ending
    match.do(steps.Decide.of(ending.vote(3, 6).vote(4, 7).pick(7)))
    ana.click("Back to your seat")
    assert "The vote was split, so the host picked: Hal" in ana.text
    assert ("You are the Elimination Candidate." in hal.text, "You are safe." in ana.text) == (True, True)
    assert "ballots" not in json.dumps(ana.app.screen.mailbox.view)


@pytest.mark.parametrize(
    "note", [{}, {"note": "lock"}, {"note": "lock", "round": 9, "order": {}}, {"note": "share"}]
)
def test_a_note_that_makes_no_sense_changes_nothing(match, note):
    ana, before = match.phone("Ana"), match.record.to_text()
    ana.run(ana.app.screen.send, note)
    match.world.wait()
    assert (match.record.to_text(), ana.app.screen.mailbox.unheard) == (before, ())


def test_the_scoreboards_key_gives_no_order(match):
    as_seat, before = (
        Driver(match.link("").replace("watch/", "live/"), world=match.world),
        match.record.to_text(),
    )
    as_seat.run(as_seat.app.screen.send, {"note": Lock.TAG[1], "round": 1, "order": {"action": "jump"}})
    match.world.wait()
    assert (match.record.to_text(), "Lock in" in as_seat.text) == (before, False)


# One referee.


def test_a_second_tab_referees_only_by_a_press_or_when_the_first_has_gone():
    match = LiveMatch(listening=True)
    ana, second = match.phone("Ana"), Driver("desk/m", match.desk.storage, listening=True, world=match.world)
    match.world.wait()
    assert "Another tab is keeping" in second.text
    second.click("Take over here")
    lock(ana, "Jump", "Mid-Left")
    assert (receipt(ana), "Another tab is keeping" in match.desk.text) == (HAS_JUMP, True)
    second.storage.tabs.discard(second)
    second.device.close()
    lock(ana, "Swipe", "Mid-Right")
    assert receipt(ana) == HAS_SWIPE


def test_the_desk_goes_on_refereeing_from_another_screen_until_the_match_is_deleted(match):
    ana = match.phone("Ana")
    match.desk.go("rules")
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana) == HAS_JUMP
    match.desk.run(match.desk.page.store.delete, "match:m")
    lock(ana, "Swipe")
    assert receipt(ana).startswith("Left for the host.")


def restore(desk, backup):
    desk.run(transfer.import_file, desk.page, "backup.json", backup.encode())
    desk.press("Enter")
    desk.go("desk/m")
    desk.wait(2)


def test_an_older_backup_drops_no_order_and_revives_no_link(match):
    ana, leaked = match.phone("Ana"), match.phone("Bo")
    older = transfer.write_backup(match.desk.page.saves)
    lock(ana, "Jump", "Mid-Left")
    match.desk.click("New link for Bo")
    match.desk.press("Enter")
    bo = match.phone("Bo")
    match.start_clock()
    relay(match).events.clear()
    restore(match.desk, older)
    assert match.record.match.window(1).deadline is None
    assert receipt(ana) == HAS_JUMP
    assert "This link no longer works" in leaked.text
    lock(bo, "Swipe", "Mid-Right")
    assert receipt(bo) == HAS_SWIPE


def test_an_older_file_on_another_device_revives_no_link(match):
    ana, leaked = match.phone("Ana"), match.phone("Bo")
    older = match.desk.storage[KEY]
    match.desk.click("New link for Bo")
    match.desk.press("Enter")
    match.world.wait()
    leaked.run(leaked.app.screen.send, {"note": "lock", "round": 1, "order": {"action": "assist"}})
    match.desk = Driver("desk/m", MemoryStorage({KEY: older}), world=match.world)
    match.desk.click("Take over here")
    match.world.wait()
    assert "send a new one to Bo." in match.desk.text
    assert "This link no longer works" in leaked.text
    assert match.record.ledger[match.record.match.people[1]].orders == ()
    for phone in (ana, match.phone("Bo")):
        lock(phone, "Jump", "Mid-Left")
        assert receipt(phone) == HAS_JUMP


def test_a_backup_from_before_going_live_keeps_the_links(match):
    ana = match.phone("Ana")
    restore(
        match.desk, transfer.write_backup(Driver("", MemoryStorage({KEY: tipped_off().to_text()})).page.saves)
    )
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana) == HAS_JUMP


def test_a_newer_copy_brings_its_orders_and_its_new_links(match):
    older = match.record
    match.desk.click("New link for Ana")
    match.desk.press("Enter")
    lock(match.phone("Ana"), "Jump", "Mid-Left")
    newer = match.record
    assert older.restoring(newer).to_text() == newer.to_text()


def test_a_match_that_is_deleted_and_restored_is_live_again(match):
    ana, store = match.phone("Ana"), match.desk.page.store
    match.desk.go("desk")
    binned = match.desk.run(store.delete, "match:m")
    lock(ana, "Jump", "Mid-Left")
    match.desk.run(store.restore, binned)
    match.desk.go("desk/m")
    match.world.wait(2)
    assert "was deleted" not in match.desk.text
    assert receipt(ana) == HAS_JUMP


def test_an_unsent_order_still_leaves_once_the_tab_has_opened_another_link(match):
    ana = match.phone("Ana")
    ana.device.go_offline()
    lock(ana, "Jump", "Mid-Left")
    ana.go(match.link(None))
    ana.device.online = True
    match.world.wait(20)
    assert len(relay(match).sockets) == 2
    match.resolve()
    assert match.played() == JUMP


def test_an_unsent_result_still_leaves_once_the_desk_has_opened_another_match(match):
    ana, other = match.phone("Ana"), LiveMatch(world=match.world).link(None)
    match.desk.device.go_offline()
    match.resolve()
    match.desk.go(other)
    match.desk.device.online = True
    match.world.wait(20)
    assert ana.app.screen.seat.seat.open_round == 2
    assert not match.desk.storage.locks["match:m"]


@pytest.mark.parametrize("desk_is_open", [True, False])
def test_an_order_that_was_stuck_on_one_device_does_not_undo_a_later_one_from_another(match, desk_is_open):
    phone, laptop = match.phone("Ana"), match.phone("Ana")
    if not desk_is_open:
        match.close_desk()
    phone.device.go_offline()
    lock(phone, "Swipe", "Mid-Right")
    match.world.wait(300)
    lock(laptop, "Jump", "Mid-Left")
    phone.device.online = True
    match.world.wait(20)
    match.open_desk()
    assert receipt(laptop) == HAS_JUMP
    assert receipt(phone) == "This change is not sent. The host holds: Jump, then Mid-Left."
    lock(phone)
    assert receipt(phone) == HAS_SWIPE


def test_seats_follow_a_new_device_even_if_the_relays_have_lost_everything():
    match = LiveMatch(world=World(2))
    ana = match.phone("Ana")
    for _ in range(3):
        match.open_desk()
    match.close_desk()
    for each in match.world.relays.values():
        each.events.clear()
    match.world.wait(60)
    imported(match).click("Take over here")
    lock(ana, "Jump", "Mid-Left")
    assert receipt(ana) == HAS_JUMP
