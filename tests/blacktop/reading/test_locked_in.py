"""Orders that are locked in at a seat."""

import pytest

from courtside.blacktop.reading import Inbox, LockedIn
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import ANA, answered, choice, pasted, read, statuses, when

WINDOW = {"opened": when("09:00"), "deadline": when("18:00")}
SHOOT, JUMP = Order(Action.SHOOT, Location.PAINT, 1), Order(Action.JUMP, Location.MID_LEFT)
FIRST = LockedIn(ANA, 1, SHOOT, when("12:00"))


def played(inbox):
    reading = read(inbox, **WINDOW)
    return reading.orders[ANA], bool(reading.question(ANA))


def test_the_highest_number_stands_in_whatever_order_they_come():
    second = LockedIn(ANA, 10**15, JUMP, when("11:00"))
    assert Inbox().lock_in(FIRST, second) == Inbox().lock_in(second).lock_in(FIRST, second)
    reading = read(Inbox().lock_in(second, FIRST), **WINDOW)
    assert (reading.orders[ANA], reading.locked_in, reading.problems) == (JUMP, (second,), ())
    assert (statuses(reading), ANA in reading.missing) == (["SUPERSEDED", "TAKEN"], False)


def test_a_late_one_is_held_until_the_host_takes_it():
    inbox = Inbox().lock_in(FIRST, LockedIn(ANA, 2, JUMP, when("18:05"), "late"))
    reading = read(inbox, **WINDOW)
    assert (played(inbox), statuses(reading), len(reading.warnings)) == ((SHOOT, False), ["TAKEN", "LATE"], 1)
    assert played(inbox.choose(choice(reading.messages[1], "Accept"))) == (JUMP, False)


def test_an_unwatched_one_stands_only_if_it_claims_to_be_timely_and_replaces_nothing():
    timely, late = (LockedIn(ANA, 2, JUMP, when(time), "unwatched") for time in ("17:00", "18:05"))
    assert played(Inbox().lock_in(timely)) == (JUMP, False)
    assert played(Inbox().lock_in(late)) == (Order(), True)
    inbox = Inbox().lock_in(FIRST, timely)
    assert played(inbox) == (SHOOT, True)
    assert not read(inbox, **WINDOW).question(ANA).chosen
    for label, stands in (("Keep", FIRST), ("Jump", timely)):
        reading = read(answered(inbox, label, **WINDOW), **WINDOW)
        assert (reading.orders[ANA], reading.locked_in, reading.problems) == (stands.order, (stands,), ())


@pytest.mark.parametrize("time", ["11:00 AM", "12:00 PM", "1:00 PM"])
def test_a_pasted_order_that_differs_is_a_question_whichever_came_first(time):
    inbox = pasted(f"Ana — {time}\nactually jump, ML, don't buy").lock_in(FIRST)
    assert played(inbox) == (SHOOT, True)
    assert played(answered(inbox, "Jump, Mid-Left", **WINDOW)) == (JUMP, False)
    assert read(answered(inbox, "Jump, Mid-Left", **WINDOW), **WINDOW).locked_in == ()
    assert played(pasted(f"Ana — {time}\nshoot, paint, buy 1").lock_in(FIRST)) == (SHOOT, False)


def test_an_answer_does_not_stand_in_the_way_of_their_next_order():
    inbox = answered(pasted("Ana — 1:00 PM\nswipe, DL").lock_in(FIRST), "Swipe", **WINDOW)
    assert played(inbox.lock_in(LockedIn(ANA, 2, JUMP, when("14:00")))) == (JUMP, False)


def test_the_host_and_the_seat_overrule_each_other_by_time():
    inbox = Inbox().lock_in(FIRST).by_hand(ANA, "action", Action.SWIPE, when("12:00") + 20)
    assert (played(inbox), read(inbox).locked_in) == ((Order(Action.SWIPE, Location.PAINT, 1), False), ())
    assert played(inbox.lock_in(LockedIn(ANA, 2, JUMP, when("12:00") + 40))) == (JUMP, False)
