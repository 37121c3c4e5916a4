import json

import pytest
import segno

from courtside.base import codec
from courtside.live.exchange import NOTE, Follower, new_secret
from courtside.live.room import Invite, Knock
from courtside.ui.rooms.ends import Unsaved
from tests.live.network import Device, World
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.rooms.party import Party, offered


def names(party):
    return [person.name for person in party.room.people]


def test_from_home_to_round_1_is_three_presses_for_the_owner_and_one_for_a_guest():
    world = World()
    owner = Driver(world=world)
    owner.click("Play with friends")
    owner.type("Your name", "Ana")
    owner.click("Blacktop room")
    world.wait(2)
    link = owner.find("Invite link", lambda e: e.tag == "input").attributes
    guest = Driver(link["value"].split("#/")[1], world=world)
    guest.type("Your name", "Bo")
    guest.click("Join")  # Before the library has come.
    world.wait(2)
    owner.click("Start")
    world.wait(2)
    assert "readonly" in link
    for tab in (owner, guest):
        assert "Round 1 of 8" in tab.text
        assert offered(tab, "Lock in")


def test_the_play_door_leads_to_a_room():
    tab = Driver("play")
    tab.click("Play with friends")
    assert offered(tab, "Blacktop room")


def test_the_qr_code_is_of_the_invite_link():
    party = Party(0)
    code = segno.make_qr(f"https://courtside.example/#/{party.invite}")
    dark = {f"{x} {y}" for y, row in enumerate(code.matrix_iter()) for x, on in enumerate(row) if on}
    drawn = next(e.attributes["d"] for e in party.owner.elements if "h1v1h-1z" in e.attributes.get("d", ""))
    assert set(drawn.replace("M", "").split("h1v1h-1z")) - {""} == dark


def test_names_are_cleaned_and_made_distinct():
    party = Party(4, names=("Ana", " ana ", "A\u202ena", "ANA", "<b>Bolt"))
    assert names(party) == ["Ana", "ana 2", "A na", "ANA 3", "<b>Bolt"]
    assert "<b>Bolt" in party.owner.text


@pytest.mark.parametrize(
    ("name", "cause"), [("", "is missing"), ("\u3164", "invisible"), ("x" * 21, "at most 20")]
)
def test_a_bad_name_is_refused_beside_its_field(name, cause):
    party = Party(0)
    assert cause in party.join(name).text
    assert names(party) == ["Ana"]


def test_a_reload_comes_back_for_owner_and_guest_and_so_does_the_invite_or_the_door():
    party = Party()
    owner, guest = party.tabs
    for tab in party.tabs:
        tab.reload()
    party.wait()
    assert offered(owner, "Start")
    guest.go(party.invite)
    assert "Ana starts the match" in guest.text
    for tab, name in ((owner, "Your Blacktop room"), (guest, "Ana's Blacktop room")):
        tab.go("room")
        tab.click(name)
        assert "2 of 8" in tab.text


def test_one_person_cannot_start():
    party = Party(0).start()
    assert "Wait for a friend" in party.owner.text
    assert not party.room.started


def test_a_full_room_says_so_even_to_those_who_knocked_together():
    party = Party(6)
    late = [party.visit(), party.visit()]
    for tab, name in zip(late, ("Ida", "Jo"), strict=True):
        tab.type("Your name", name)
        tab.click("Join")
    party.wait()
    assert len(names(party)) == 8
    assert sorted("This room is full" in tab.text for tab in late) == [False, True]


def test_nobody_takes_a_seat_after_the_start_even_under_a_player_s_name():
    party = Party()
    late = party.visit()
    party.owner.click("Start")
    late.type("Your name", "Bo")
    late.click("Join")
    party.wait()
    assert "This match has started" in late.text
    assert names(party) == ["Ana", "Bo"]
    late.click("Watch")
    party.wait()
    assert "Scoreboard" in late.text


def knock(party, body):
    invite = Invite.unpacked(party.invite.rpartition("/")[2])
    Follower(Device(party.world).line(), new_secret(), invite.referee, Unsaved(), invite.key).send(
        body, knock=True
    )
    party.wait()


def test_a_removed_guest_is_told_and_no_knock_brings_them_back():
    party = Party()
    key, relay = party.room.members[1].key, next(iter(party.world.relays.values()))
    party.owner.click("Remove Bo")
    party.owner.click("Remove")
    party.owner.reload()  # The relay gives the old knock again.
    party.wait()
    assert any(event["kind"] == NOTE for event in relay.events)
    knock(party, codec.encode(Knock(key, "Bo again")))
    assert names(party) == ["Ana"]
    assert "You were removed" in party.tabs[1].text


def test_a_knock_cannot_rename_a_guest_or_seat_the_invite_itself():
    party = Party()
    door = party.world.keys.public(party.room.invite)
    for body in (Knock(party.room.members[1].key, "Eve"), Knock(door, "Eve"), Knock("junk", "Eve")):
        knock(party, codec.encode(body))
    assert names(party) == ["Ana", "Bo"]


def test_a_closed_room_says_so():
    party = Party()
    party.owner.click("Close the room")
    party.owner.click("Close it")
    party.wait()
    assert all("This room is closed" in tab.text for tab in (*party.tabs, party.visit()))


def test_an_expired_room_says_so_with_no_relay_and_leaves_nothing_stored():
    party = Party().start()
    party.play_round()
    for tab in party.tabs:
        tab.device.close()
    party.world.now += 25 * 3600
    assert "This room has expired" in party.visit().text
    for tab in party.tabs:
        assert "This room has expired" in tab.reopen().text
        tab.go("room")
        assert list(tab.storage) == ["courtside:setting:name"]


def test_a_forged_invite_that_has_expired_takes_no_room_with_it():
    party = Party()
    way, _, packed = party.invite.rpartition("/")
    forged = Invite.unpacked(packed)._replace(referee=new_secret(), opened=1)
    for tab in party.tabs:
        address = tab.address
        tab.go(f"{way}/{forged.packed()}")
        tab.go("room")
        tab.go(address)
        assert "2 of 8" in tab.text


def test_a_room_and_a_visit_of_version_1_open():
    saved = json.loads((SAVES / "rooms-1.json").read_text(encoding="utf-8"))
    for name in ("Ana", "Bo"):
        tab = Driver("room", MemoryStorage(saved[name]), now=saved["now"])
        tab.click("Your Blacktop room" if name == "Ana" else "Ana's Blacktop room")
        assert "Round 2 of 8" in tab.text


@pytest.mark.parametrize("spoil", [lambda link: link[:-4], lambda link: link[:40] + link[40:].swapcase()])
def test_a_damaged_invite_says_so(spoil):
    party = Party(0)
    assert "damaged or cut short" in party.visit(spoil(party.invite)).text


def test_one_tab_runs_the_room_and_another_can_take_it():
    party = Party()
    second = party.visit(party.owner.address, storage=party.owner.storage)
    assert "open in another tab" in second.text
    second.click("Use it here")
    party.wait()
    assert "open in another tab" in party.owner.text
    party.join("Cy")
    assert "3 of 8" in second.text


def test_a_guest_who_knocks_while_the_owner_is_away_is_told_and_gets_in_later():
    party = Party(0)
    party.owner.go("rules")
    party.owner.device.close()
    guest = party.join("Bo")
    assert "Joining" in guest.text
    party.owner.reopen().go("room")
    party.owner.click("Your Blacktop room")
    party.wait()
    assert "2 of 8" in guest.text
    assert "is away" not in guest.text
