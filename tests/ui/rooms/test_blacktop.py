import json
from random import Random

import pytest

from courtside.base import codec, links
from courtside.blacktop.hosting.room import RoomMatch
from courtside.blacktop.live import Lock, Share
from courtside.blacktop.room import MatchView, Vote
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import RING, Location, neighbours, team_of
from courtside.live.exchange import BULLETIN, Follower, Heard, new_secret
from courtside.live.relays import LONGEST_MESSAGE
from courtside.live.room import PUBLIC, Invite, Person
from courtside.ui.rooms.ends import Unsaved
from tests.live.library import RealKeys
from tests.live.network import Device, World
from tests.ui.rooms.party import NAMES, Party, lock_in, offered


def game(party):
    return party.room.game


def seat(party, name):
    return game(party).match.sheet.roster.seat(name)


def clock(party, label):
    party.owner.click(label)
    return party


def test_people_pick_teams_and_starts_and_bots_fill_the_rest():
    party = Party(2, names=("Ana", "Bo", "Pixel"))
    party.tabs[1].click("Team A")
    party.tabs[1].click("Deep-Left")
    party.owner.click("Paint")
    party.wait()
    match = game(party.start()).match
    assert match.sheet.roster.names[:4] == ("Ana", "Bo", "Pixel", "Pixel 2")
    assert match.bots == {3, 4, 5, 6, 7}
    assert [each.location for each in match.sheet.start.players[:2]] == [Location.PAINT, Location.DEEP_LEFT]


def test_a_team_of_five_cannot_start_until_it_is_shuffled():
    party = Party(4)
    for tab in party.tabs:
        tab.click("Team A")
    party.wait()
    assert "someone must leave Team A" in party.start().owner.text
    party.owner.click("Shuffle")
    party.start()
    assert sorted(team_of(seat(party, name)) for name in NAMES[:5]) == list("AAABB")


def test_the_owner_is_told_once_that_their_browser_holds_the_secrets():
    party = Party()
    assert [tab.text.count("holds everyone's secrets") for tab in party.tabs] == [1, 0]
    assert "holds everyone's secrets" not in party.start().owner.text


def test_a_round_resolves_when_all_have_locked_in_and_the_worker_has_thought(monkeypatch):
    monkeypatch.setattr("courtside.blacktop.hosting.match.HostedMatch.bot_orders", None)
    party = Party()
    owner, guest = party.tabs
    owner.click("Start")
    party.world.wait(2)
    lock_in(guest)
    party.world.wait(2)
    assert "The host has it" in guest.text
    assert "Waiting for Ana" in guest.text
    assert "Waiting for you" in owner.text
    lock_in(owner)
    party.world.wait(2)
    assert game(party).open_round == 1
    party.wait()
    assert all(offered(tab, "Back to your seat") for tab in party.tabs)
    assert all(order.action and order.move for order in game(party).match.orders_of(1))


@pytest.mark.parametrize(("label", "seconds"), [("30 s", 30), ("5 min", 300)])
def test_a_round_resolves_when_its_clock_runs_out(label, seconds):
    party = clock(Party(), label).start()
    party.play_round([party.owner])
    party.wait(seconds - 9)
    assert game(party).open_round == 1
    party.wait(4)
    assert game(party).open_round == 2
    assert "Round 1 closed with no order from you" in party.tabs[1].text
    party.wait(seconds)
    assert game(party).open_round == 3
    assert "does not answer" not in party.tabs[1].text


def test_with_no_clock_a_round_waits():
    party = clock(Party(), "None").start()
    party.wait(1000)
    assert game(party).open_round == 1


def test_teammates_see_only_those_who_share():
    party = Party(2).start()
    ana, _bo, cy = party.tabs
    cy.click("Yes")
    party.play_round([cy])
    views = [tab.app.screen.game.match.seat for tab in party.tabs]
    assert [[(mate.seat.name, mate.order.action) for mate in view.teammates] for view in views] == [
        [("Cy", Action.JUMP)],
        [],
        [],
    ]
    assert "Sharing with you: Cy" in ana.text


def test_the_owner_s_screen_is_the_same_whatever_the_others_hold():
    shown = []
    for start, action in (("Paint", "Jump"), ("Deep-Mid", "Swipe")):
        party = Party()
        party.tabs[1].click(start)
        party.wait()
        lock_in(party.start().tabs[1], action)
        party.wait()
        shown.append(party.owner.text)
    assert shown[0] == shown[1]


def test_an_absent_player_s_seat_goes_to_a_bot_and_back():
    party = clock(Party(), "None").start()
    owner, guest = party.tabs
    guest.device.go_offline()
    owner.click("Hand to a bot: Bo")
    party.play_round([owner])
    assert game(party).match.orders_of(1)[seat(party, "Bo")].action
    owner.click("Back to your seat")
    owner.click("Hand back to Bo")
    party.play_round([owner])
    assert game(party).open_round == 2
    owner.click("Hand to a bot: Bo")
    guest.device.online = True
    party.wait(12)
    guest.click("Take my seat back")
    party.wait()
    assert "Round 3 of 8" in guest.text
    assert not game(party).match.sheet.quit


def test_an_order_stands_when_its_seat_is_handed_to_a_bot():
    party = Party().start()
    lock_in(party.tabs[1], "Assist")
    party.wait()
    party.owner.click("Hand to a bot: Bo")
    party.play_round([party.owner])
    assert game(party).match.orders_of(1)[seat(party, "Bo")].action is Action.ASSIST


def test_an_order_outlasts_a_dropped_connection_and_a_reload():
    party = Party().start()
    guest = party.tabs[1]
    guest.device.go_offline()
    party.play_round()
    assert "Not sent yet" in guest.text
    assert "Out of touch" in guest.text
    guest.device.online = True
    guest.reload()
    party.wait()
    assert game(party).match.orders_of(1)[seat(party, "Bo")].action is Action.JUMP


def test_guests_are_told_as_the_owner_s_page_goes_and_the_clock_starts_again_on_its_return():
    party = Party().start()
    owner, guest = party.tabs
    owner.leave()
    party.world.wait(0.1)
    owner.device.close()
    owner.timers.clear()
    assert "Ana is away" in guest.text
    party.world.wait(500)
    lock_in(guest)
    owner.reopen()
    party.wait(5)
    assert game(party).open_round == 1
    assert game(party).deadline > party.world.now + 80
    assert "is away" not in guest.text
    assert "The host has it" in guest.text


@pytest.mark.parametrize("sign", ["note", "deadline"])
def test_an_owner_who_went_with_no_last_word_is_missed(sign):
    party = Party().start()
    owner, guest = party.tabs
    owner.device.close()
    owner.timers.clear()
    if sign == "note":
        lock_in(guest)
    party.world.wait(5)
    assert "does not answer" not in guest.text
    party.world.wait(10 if sign == "note" else 100)
    assert "Ana does not answer" in guest.text
    owner.reopen()
    party.wait(5)
    assert "does not answer" not in guest.text
    assert game(party).open_round == 1


def offline(party):
    party.owner.device.go_offline()
    party.wait(200)
    party.owner.device.online = True


def asleep(party):
    party.world.now += 200


def reading_the_rules(party):
    address = party.owner.address
    party.owner.go("rules")
    party.wait(200)
    assert "Ana is away" in party.tabs[1].text
    party.owner.go(address)


def unpublished(party):
    party.play_round(party.tabs[1:])
    relay = next(iter(party.world.relays.values()))
    relay.refusal = "rate-limited: slow down"
    lock_in(party.owner)
    party.wait(200)
    relay.refusal = ""


@pytest.mark.parametrize("lapse", [offline, asleep, reading_the_rules, unpublished])
def test_no_round_resolves_by_a_clock_that_ran_out_while_nobody_could_play(lapse):
    party = Party().start()
    number = 2 if lapse is unpublished else 1
    lapse(party)
    party.wait(30)
    assert game(party).open_round == number
    party.wait(80)
    assert game(party).open_round == number + 1


def played_out(party):
    for _ in range(8):
        for tab in party.tabs:
            lock_in(tab, "Assist")
        party.wait()
    for tab in party.tabs:
        tab.click("See the awards")
    return party


def test_two_and_six_bots_reach_the_awards_the_replay_and_a_rematch():
    party = Party().start()
    owner, guest, television = *party.tabs, party.television()
    assert "Waiting for Ana and Bo" in television.text
    played_out(party)
    sheet = game(party).match.sheet
    assert dict(sheet.ending.ballots).keys() == set(sheet.awards.voters)
    for tab in (owner, guest, television):
        assert sheet.roster.names[sheet.ending.candidate] in tab.text
    address = guest.address
    guest.click("Watch the replay")
    assert guest.app.screen.sheet.orders == sheet.orders
    old = {"match": game(party).match.id, **codec.encode(Lock(1, Order(Action.SWIPE, Location.PAINT)))}
    owner.click("Rematch")
    guest.go(address)
    party.wait()
    assert "2 of 8" in guest.text
    party.start()
    guest.run(guest.app.screen.end.send, old)
    party.wait()
    assert "Round 1 of 8" in guest.text
    assert len(game(party).awaited) == 2


def test_the_winners_vote_and_a_split_is_drawn_by_lot_in_the_open():
    party = Party(7)
    party.owner.click("Paint")
    party.start()
    lock_in(party.owner, "Shoot")
    for number in range(8):
        for tab in party.tabs[0 if number else 1 :]:
            lock_in(tab, "Assist")
        party.wait()
    for tab in party.tabs:
        tab.click("See the awards")
    television, winners, losers = party.television(), party.tabs[::2], party.tabs[1::2]
    assert not any(offered(tab, name) for tab in losers for name in ("Bo", "Watch the replay"))
    for tab, name in zip(winners, ("Bo", "Bo", "Di"), strict=False):
        tab.click(name)
    losers[0].run(losers[0].app.screen.game.send, codec.encode(Vote(seat(party, "Di"))))
    party.wait()
    assert "Your vote is in" in winners[1].text
    assert "Waiting for Gus" in television.text
    assert not any(tab.app.screen.game.match.replay for tab in party.tabs)
    winners[3].click("Di")
    party.wait()
    drawn = NAMES[1] if game(party).match.sheet.ending.candidate == seat(party, "Bo") else "Di"
    for tab in (*party.tabs, television):
        assert (
            f"Bo 2, Di 2, Fay 0, Hal 0. A lot was drawn between Bo and Di, and it fell on {drawn}."
            in tab.text
        )
    losers[0].click("Watch the replay")
    losers[0].click("8")
    assert "The vote was split, so a lot was drawn" in losers[0].text


def opened(keys, secrets, publics, events):
    """All that these keys can decrypt, of all that a relay was ever given."""
    for event in events:
        for sealed in json.loads(event["content"]) if event["kind"] == BULLETIN else [event["content"]]:
            for text in filter(
                None, (keys.decrypt(mine, theirs, sealed) for mine in secrets for theirs in publics)
            ):
                yield links.unpack(text)


def test_with_real_keys_and_the_invite_a_guest_reads_no_other_seat_and_acts_for_none():
    keys = RealKeys()
    party = Party(3, world=World(keys=keys))
    ana, bo, cy, di = party.tabs
    cy.click("Deep-Right")
    party.start()
    cy.click("Yes")  # An opponent shares, but only with their own team.
    party.play_round()
    party.play_round([ana, di])
    invite = Invite.unpacked(party.invite.rpartition("/")[2])
    visit = json.loads(next(text for key, text in bo.storage.items() if ":visit:" in key))
    events = next(iter(party.world.relays.values())).taken
    publics = {invite.referee, *(event["pubkey"] for event in events)}
    own, views, notes = party.room.members[1].person.id, [], []
    for message in opened(keys, [visit["key"], invite.key], publics, events):
        views.append(message["view"]) if "view" in message else notes.append(message["body"])
    assert {view["you"] for view in views} == {own, PUBLIC}
    for view in views:
        told = codec.decode(MatchView, view["game"], "a view")
        assert (told.start, told.replay) == (None, None)
        assert not told.seat or (
            view["you"] == own and told.seat.seat.name == "Bo" and not told.seat.teammates
        )
    assert sorted(note.get("name") or note["note"] for note in notes) == ["Bo", "Cy", "Di", "lock"]
    everything = json.dumps([views, events, dict(bo.storage)])
    assert party.room.secret not in everything
    assert str(game(party).match.seed) not in everything

    before, target = game(party), party.room.members[2]
    forged = {
        "match": before.match.id,
        "seat": seat(party, "Cy"),
        "key": target.key,
        "sender": target.person.id,
    }
    for secret, knock in ((invite.key, False), (new_secret(), True), (new_secret(), False)):
        sender = Follower(Device(party.world).line(), secret, invite.referee, Unsaved(), invite.key)
        for note in (Lock(2, Order(Action.SWIPE, Location.PAINT)), Share(False)):
            sender.send(forged | codec.encode(note), knock=knock)
    party.wait()
    assert game(party) == before
    bo.run(bo.app.screen.end.send, forged | codec.encode(Lock(2, Order(Action.SWIPE, Location.PAINT))))
    party.wait()
    assert game(party).awaited == (seat(party, "Cy"),)


def test_the_largest_bulletin_fits_a_relay_s_message():
    rng, keys = Random(1), RealKeys()
    names = ["".join(chr(rng.randrange(0x20000, 0x2A000)) for _ in range(20)) for _ in NAMES]
    party = Party(7, world=World(keys=keys), names=names).start()
    room, match = party.room, game(party).match
    for person in room.people:
        room = room.hearing(
            person.id, Heard("", 1, {"match": match.id, **codec.encode(Share(True))}, 0, 0, 0)
        )
    played = room.game
    while played.open_round:
        players = played.match.sheet.state.players
        orders = [Order(rng.choice(list(Action)), rng.choice(neighbours(each.location))) for each in players]
        played = played.resolved(dict(enumerate(orders)), party.world.now)
    for voter in played.awaited:
        played = played.covering(voter, True, party.world.now).covering(voter, False, party.world.now)
    party.owner.run(party.owner.app.screen.game._umpire._change, lambda _old: played)
    party.wait()
    events = next(iter(party.world.relays.values())).taken
    assert max(len(json.dumps(event)) for event in events) < LONGEST_MESSAGE - 1000
    assert all(tab.app.screen.game.match.replay for tab in party.tabs)


def test_an_overtaken_choice_does_not_undo_a_later_one():
    people, state = [Person("0", "Ana"), Person("1", "Bo")], RoomMatch()
    match = state.views(people)["1"]["match"]
    for number in (2, 1):
        body = {"match": match, "note": "start", "location": RING[number]}
        state = state.hearing(people, "1", Heard("1", number, body, 0, 0, 0))
    assert state.starts == {"1": RING[2]}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda view: view | {"people": []},
        lambda view: view | {"you": "stranger"},
        lambda view: view | {"started": False},
        lambda view: view | {"game": view["game"] | {"clock": 7}},
    ],
)
def test_a_view_that_cannot_be_read_is_said_so_until_the_next_one(spoil, monkeypatch):
    party = Party().start()
    guest, referee = party.tabs[1], party.owner.app.screen.end.referee
    views = referee.views()
    with monkeypatch.context() as patch:
        patch.setattr(referee, "views", lambda: {key: spoil(view) for key, view in views.items()})
        party.owner.run(referee.flush)
        party.wait()
        assert "This room cannot be shown" in guest.text
        assert "This room cannot be shown" in guest.reload().text
    party.owner.run(referee.flush)
    party.wait()
    party.play_round()
    assert game(party).open_round == 2
