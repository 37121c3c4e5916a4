import json

import pytest

from courtside.live.exchange import (
    BULLETIN,
    MOST_NOTES,
    NOTE,
    Follower,
    Mailbox,
    Mark,
    Referee,
    Timing,
    new_secret,
)
from courtside.live.relays import Health
from tests.live.library import RealKeys
from tests.live.network import Device, World


class Cell:
    def __init__(self, value):
        self.value = value

    def change(self, change):
        self.value = change(self.value)
        return self.value


class Table:
    """Each seat's view is the last word that it sent."""

    def __init__(self, world, seats=2):
        self.world, self.secret, self.mark, self.desk = world, new_secret(), Cell(Mark()), Device(world)
        self.seats = [new_secret() for _ in range(seats)]
        self.notes = {world.keys.public(seat): {} for seat in self.seats}

    def views(self):
        return {seat: notes[max(notes)].body if notes else {} for seat, notes in self.notes.items()}

    def senders(self):
        return self.notes

    def hear(self, notes):
        for note in notes:
            assert note.number not in self.notes[note.sender]
            self.notes[note.sender][note.number] = note

    def heard(self, seat=0):
        return [note for _, note in sorted(self.notes[self.world.keys.public(self.seats[seat])].items())]

    def referee(self, device=None, mark=None, **how):
        return Referee((device or self.desk).line(), self.secret, self, mark or self.mark, **how)

    def follower(self, seat=0, device=None, box=None, **how):
        secret = self.seats[seat] if isinstance(seat, int) else seat
        line, referee = (device or Device(self.world)).line(), self.world.keys.public(self.secret)
        return Follower(line, secret, referee, box or Cell(Mailbox()), **how)


def first_relay(world):
    return next(iter(world.relays.values()))


def test_a_note_and_its_receipt_take_one_event_each_and_only_their_seat_can_read_them():
    world = World(keys=RealKeys())
    table = Table(world)
    referee, ana, bo = table.referee(), table.follower(0), table.follower(1)
    world.wait()
    ana.send({"word": "shoot"})
    assert ana.mailbox.value.unheard
    world.wait()
    assert (ana.mailbox.value.view, ana.mailbox.value.unheard) == ({"word": "shoot"}, ())
    assert bo.mailbox.value.view == {}
    assert referee.delivered
    before, note, after = first_relay(world).taken
    assert [before["kind"], note["kind"], after["kind"]] == [BULLETIN, NOTE, BULLETIN]
    parts = json.loads(before["content"]) + json.loads(after["content"])
    assert (len(set(parts)), len(set(map(len, parts)))) == (4, 1)


def test_a_follower_says_no_more_than_it_knows_while_the_two_are_never_online_together():
    world = World()
    table, phone = Table(world), Device(world)
    phone.go_offline()
    ana = table.follower(0, phone)
    ana.send({"word": "jump"})
    world.wait(60)
    assert ana.relays.unreachable
    assert [note.left for note in ana.mailbox.value.unheard] == [False]
    phone.online = True
    world.wait(20)
    assert [note.left for note in ana.mailbox.value.unheard] == [True]
    phone.close()
    deadline = world.now + 3600
    world.wait(2 * 86_400)
    table.referee()
    world.wait()
    table.desk.close()
    assert [note.timing(deadline) for note in table.heard()] == [Timing.UNWATCHED]
    ana = table.follower(0, phone, ana.mailbox)
    world.wait()
    assert (ana.mailbox.value.view, ana.mailbox.value.unheard) == ({"word": "jump"}, ())


def test_only_the_referee_judges_time_and_a_wrong_clock_is_corrected_for_display():
    world = World()
    table = Table(world)
    table.referee()
    fast, slow = table.follower(0, Device(world, 360)), table.follower(1, Device(world, -360))
    world.wait()
    deadline = world.now + 120
    fast.send({})
    world.wait(121)
    slow.send({})
    world.wait()
    assert [table.heard(seat)[0].timing(deadline) for seat in (0, 1)] == [Timing.TIMELY, Timing.LATE]
    assert [fast.ahead, slow.ahead] == pytest.approx([-360, 360], abs=1)


def test_a_second_device_learns_what_the_first_left_and_numbers_above_it():
    world = World()
    table = Table(world)
    table.follower(0, Device(world, 600)).send({"word": "first"})
    world.wait()
    second = table.follower(0, Device(world, -600))
    second.send({"word": "second"})
    world.wait()
    assert [note.body["word"] for note in second.mailbox.value.unheard] == ["first", "second"]
    table.referee()
    world.wait()
    assert (second.mailbox.value.view, len(table.heard())) == ({"word": "second"}, 2)


def test_another_device_referees_only_by_taking_over_and_then_the_first_stops():
    world = World()
    table = Table(world)
    first, ana = table.referee(Device(world, 300)), table.follower()
    world.wait()
    bystander = table.referee(Device(world), Cell(Mark()))
    world.wait()
    assert (first.in_office, bystander.deposed) == (True, True)
    second = table.referee(Device(world), Cell(Mark()), take_over=True)
    world.wait()
    ana.send({"word": "swipe"})
    world.wait()
    assert (first.deposed, second.in_office, ana.mailbox.value.view) == (True, True, {"word": "swipe"})


def test_a_replaced_referee_that_comes_back_online_publishes_nothing():
    world = World()
    table = Table(world)
    first = table.referee()
    world.wait()
    table.desk.go_offline()
    laptop, mark = Device(world), Cell(Mark())
    table.referee(laptop, mark, take_over=True)
    world.wait(5)
    laptop.close()
    table.notes.popitem()
    first.update()
    table.desk.online = True
    world.wait(30)
    assert first.deposed
    assert first_relay(world).events[0]["created_at"] == mark.value.at


def test_a_key_that_is_taken_away_learns_nothing_more_and_is_not_heard():
    world = World()
    table = Table(world)
    referee, ana = table.referee(), table.follower()
    world.wait()
    notes = table.notes.pop(ana.public)
    referee.update()
    ana.send({"word": "shoot"})
    world.wait()
    assert (ana.mailbox.value.shut_out, notes) == (True, {})


def test_a_guest_reads_the_invites_view_until_it_is_admitted():
    world = World()
    table = Table(world, 1)
    referee, guest = table.referee(), table.follower(new_secret(), invite=table.seats[0])
    guest.send({"name": "Ana"}, knock=True)
    world.wait(2)
    box = guest.mailbox
    assert (box.value.view, box.value.admitted, box.value.unheard) == ({"name": "Ana"}, False, ())
    table.notes[guest.public] = {}
    table.notes["f" * 64] = {}
    referee.update()
    guest.send({"team": "B"})
    world.wait(2)
    assert (box.value.view, box.value.admitted) == ({"team": "B"}, True)


def test_one_relay_is_enough_and_catching_up_says_when_there_is_none():
    world = World(3)
    down, refusing, busy = world.relays.values()
    down.go_down()
    refusing.refusal, busy.refusal = "blocked: members only", "rate-limited: slow down"
    table, answers = Table(world), []
    referee, ana = table.referee(), table.follower()
    ana.send({"word": "assist"})
    world.wait(5)
    assert [relay.health for relay in referee.relays.each.values()] == [
        Health.SILENT,
        Health.REFUSES,
        Health.BUSY,
    ]
    assert not referee.delivered
    busy.refusal = ""
    world.wait(12)
    assert ana.mailbox.value.view == {"word": "assist"}
    referee.relays.catch_up(answers.append)
    world.wait()
    busy.go_down(forget=True)
    referee.relays.catch_up(answers.append)
    world.wait(10)
    assert (answers, referee.relays.unreachable) == ([True, False], True)
    busy.up = True
    late = table.follower()
    world.wait(15)
    assert late.mailbox.value.view == {"word": "assist"}


def test_forged_replayed_huge_and_foreign_events_change_nothing_and_cost_few_signature_checks():
    world = World(keys=RealKeys())
    table, other = Table(world), Table(world)
    other.seats, other.notes = table.seats, {key: {} for key in table.notes}
    referee, ana = table.referee(), table.follower()
    other.follower().send({"word": "another match"})
    world.wait()
    ana.send({"word": "shoot"})
    world.wait()
    foreign, *_ = (event for event in first_relay(world).taken if event["kind"] == NOTE)
    *_, note, bulletin = first_relay(world).taken
    checked, verify, before = [], world.keys.verify, ana.mailbox.value
    world.keys.verify = lambda event: checked.append(event) or verify(event)
    for party in (referee, ana):
        [address] = party.relays.each
        for number in range(10**13, 10**13 + 500):
            forged_note = note | {"tags": [note["tags"][0], ["number", str(number)]]}
            forged_bulletin = bulletin | {"content": "[]", "tags": [["number", str(number), "1"]]}
            for event in (
                forged_note,
                forged_bulletin,
                note,
                foreign,
                note | {"content": "x" * 70_000},
                [],
                {},
            ):
                party.relays.received(address, json.dumps(["EVENT", "q0", event]))
        party.relays.received(address, "[" * 60_000)
    world.wait(5)
    assert (len(table.heard()), ana.mailbox.value, referee.in_office) == (1, before, True)
    assert len(checked) < 10
    ana.send({"word": "jump"})
    world.wait()
    assert ana.mailbox.value.view == {"word": "jump"}


def test_one_sender_is_heard_only_so_often():
    world = World()
    table = Table(world)
    table.referee()
    ana = table.follower()
    for _ in range(MOST_NOTES + 3):
        ana.send({}, whole=True)
        world.wait(0.1)
    assert len(table.heard()) == MOST_NOTES


@pytest.mark.parametrize("seed", range(20))
def test_every_note_is_heard_once_through_loss_delay_repeats_and_reloads(seed):
    world = World(2, seed=seed)
    world.loss, world.repeats, world.delay = 0.15, 0.2, 2
    table, phone, box = Table(world), Device(world, world.rng.uniform(-400, 400)), Cell(Mailbox())
    table.referee()
    ana = table.follower(0, phone, box)
    for count in range(12):
        ana.send({"count": count})
        world.wait(world.rng.uniform(0, 10))
        assert count < len(table.heard()) + len(box.value.unheard)
        if world.rng.random() < 0.3:
            phone.close()
            ana = table.follower(0, phone, box)
        if world.rng.random() < 0.3:
            table.desk.close()
            table.referee()
    world.wait(300)
    assert [note.body["count"] for note in table.heard()] == list(range(12))
    assert (box.value.view, box.value.unheard) == ({"count": 11}, ())


@pytest.mark.parametrize("refusal", ["invalid: created_at is too far ahead", ""])
def test_a_referee_is_heard_once_its_fast_clock_is_put_right(refusal):
    world = World()
    table, relay = Table(world), first_relay(world)
    table.desk.skew, relay.refusal = 86_400, refusal
    table.referee()
    world.wait()
    table.desk.close()
    table.desk.skew, relay.refusal = 0, ""
    table.referee()
    ana = table.follower(0)
    ana.send({"word": "jump"})
    world.wait(2)
    assert ana.mailbox.value.view == {"word": "jump"}
    assert (relay.taken[-1]["created_at"] < world.now + 60) == bool(refusal)


def test_a_bulletin_of_thousands_of_parts_costs_few_decryptions(monkeypatch):
    world, tried = World(), []
    table = Table(world)
    table.follower(0)
    monkeypatch.setattr(world.keys, "decrypt", lambda *args: tried.append(args))
    event = world.keys.sign(table.secret, BULLETIN, 1, [["number", "1", "1"]], json.dumps([""] * 10_000))
    first_relay(world).take(event._asdict())
    world.wait()
    assert 0 < len(tried) < 20
