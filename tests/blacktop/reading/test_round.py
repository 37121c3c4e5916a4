"""A round as the desk has it: several pastes, a window of time, the host's decisions and earlier rounds."""

import pytest

from courtside.blacktop.reading import Inbox, Source
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import (
    ANA,
    BO,
    NOW,
    choice,
    orders,
    pasted,
    problem_lines,
    read,
    statuses,
    when,
)

WINDOW = {"opened": when("09:00"), "deadline": when("18:00")}
CHANNEL = """Ana — Yesterday at 3:00 PM
shoot, paint, buy a ball
Marc — Today at 9:00 AM
You can go to mid left or mid right
Ana — Today at 10:00 AM
jump
Ana — Today at 6:01 PM
mid left"""


def test_only_what_was_sent_in_the_round_counts():
    reading = read(CHANNEL, **WINDOW)
    assert (orders(reading), reading.problems) == ({"Ana": "jump -"}, ())
    assert statuses(reading) == ["EARLY", "HOST", "TAKEN", "LATE"]
    assert reading.sources[ANA] == {"action": Source(1, 6, "jump")}


def test_late_and_early_messages_can_be_accepted():
    inbox = pasted(CHANNEL)
    early, _, _, late = read(inbox, **WINDOW).messages
    assert [(part.label, part.used) for part in late.taken] == [("Mid-Left", False)]
    inbox = inbox.choose(choice(late, "Accept"))
    assert orders(read(inbox, **WINDOW)) == {"Ana": "jump Mid-Left"}
    assert orders(read(inbox.choose(choice(early, "Take")), **WINDOW)) == {"Ana": "jump Mid-Left 1"}


def test_a_message_can_be_dropped_and_restored():
    inbox = pasted("Ana: shoot, paint\nAna: jump")
    dropped = inbox.choose(choice(read(inbox).messages[1], "Drop"))
    assert (orders(read(dropped)), statuses(read(dropped))) == (
        {"Ana": "shoot Paint"},
        ["UNTIMED", "DROPPED"],
    )
    assert dropped.choose(choice(read(dropped).messages[1], "Restore")) == inbox


def test_today_is_the_hosts_day_when_it_was_pasted():
    inbox = Inbox().paste("Ana — Today at 1:00 AM\nshoot", when("23:30"), utc_offset=120)
    assert read(inbox).messages[0].time == when("23:00")


def test_the_latest_time_wins_across_pastes_and_the_order_pasted_within_one():
    late, early = "Ana — Today at 2:00 PM\nshoot", "Ana — Today at 1:00 PM\njump, paint"
    assert orders(read(pasted(late, early))) == {"Ana": "shoot Paint"}
    assert orders(read(f"{late}\n{early}")) == {"Ana": "jump Paint"}


def test_a_copy_that_begins_inside_an_old_message_is_old():
    inbox = pasted("paint, buy 2\nMarc — Yesterday at 3:00 PM\nok\nAna — 10:00 AM\njump", onto=ANA)
    assert orders(read(inbox, **WINDOW)) == {"Ana": "jump -"}


def test_compact_messages_take_their_day_from_the_divider():
    text = "[11:00 AM] Ana: buy 2\nMay 13, 2025\n[10:00 AM] Ana: paint\nMay 14, 2025\n[10:00 AM] Ana: jump"
    assert statuses(read(text, **WINDOW)) == ["EARLY", "EARLY", "TAKEN"]


def test_a_group_that_may_run_past_the_deadline_is_a_warning():
    assert [w.line for w in read("Ana — 5:58 PM\nshoot\nactually jump", **WINDOW).warnings] == [3]


def test_a_date_order_is_asked_once_for_the_match():
    window, text = {"opened": when("09:00", 5, 4)}, "Ana — 05/04/2025 10:00\nshoot"
    inbox = pasted("Ana — 04/05/2025 10:00\nshoot")
    assert read(inbox, **window).problems == ()  # It is in the round either way.
    window = {"opened": when("09:00", 4, 5)}
    inbox = pasted(text)
    (problem,) = read(inbox, **window).problems
    settled = inbox.choose(choice(problem, "Month first: 4 May"))
    assert orders(read(settled, **window)) == {"Ana": "shoot -"}
    assert read("Bo — 05/04/2025 11:00\njump", earlier=(settled,), **window).problems == ()


def test_a_part_set_by_hand_takes_its_place_among_the_pastes():
    inbox = pasted("Ana — 1:00 PM\nshoot, paint", at=when("13:30"))
    inbox = inbox.by_hand(ANA, "action", Action.JUMP, when("14:00")).by_hand(ANA, "move", None, when("14:00"))
    assert orders(read(inbox)) == {"Ana": "jump -"}
    assert read(inbox).sources[ANA]["action"].line == 0
    older, newer = (read(pasted(f"Ana — {time}\nswipe", inbox=inbox)) for time in ("1:45 PM", "2:15 PM"))
    assert (orders(older), len(older.warnings)) == ({"Ana": "jump -"}, 1)
    assert orders(newer) == {"Ana": "swipe -"}


def test_a_part_set_by_hand_settles_a_doubt_about_it():
    assert read(pasted("Bo: mid").by_hand(BO, "move", Location.PAINT, NOW)).problems == ()


def test_a_settlement_can_be_taken_back():
    inbox = pasted("Bo: jump, mid")
    settled = inbox.choose(choice(read(inbox).problems[0], "Deep-Mid"))
    reading = read(settled)
    assert (orders(reading), reading.settled[0].chosen) == ({"Bo": "jump Deep-Mid"}, "Deep-Mid")
    assert settled.choose(reading.settled[0].undo) == inbox


def test_ignoring_a_doubt_brings_back_the_earlier_part():
    inbox = pasted("Bo: paint\nBo: mid")
    assert orders(read(inbox.choose(choice(read(inbox).problems[0], "Keep Paint")))) == {"Bo": "- Paint"}


def test_removing_a_paste_removes_its_decisions():
    inbox = pasted("Bo: mid")
    assert inbox.choose(read(inbox).problems[0].choices[0]).remove(1) == Inbox()


def test_an_unknown_discord_name_is_settled_once_for_the_match():
    inbox = pasted("bo_jangles — 1:00 PM\nshoot\nbo_jangles — 1:10 PM\npaint")
    problem = read(inbox).problems[0]
    assert problem.choices[0].label == "Bo"
    assert statuses(read(inbox.choose(choice(problem, "The host")))) == ["HOST", "HOST"]
    settled = inbox.choose(problem.choices[0])
    assert orders(read(settled)) == {"Bo": "shoot Paint"}
    later = pasted("bo_jangles — 3:00 PM\njump")
    reading = read(later, earlier=(settled,))
    assert orders(reading) == {"Bo": "jump -"}
    assert problem_lines(read(later.choose(reading.settled[0].undo), earlier=(settled,))) == [2]


@pytest.mark.parametrize("context", [{}, {"round": 3}])
def test_a_plan_for_another_round_is_held(context):
    reading = read("Round 3\nAna: shoot\nBo: swipe\nAna: in round 4 I'll jump", **context)
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -", "Bo": "swipe -"}, [4])


def test_an_unknown_typed_name_is_settled_line_by_line():
    inbox = pasted("Al: shoot\nAl: jump")
    reading = read(inbox.choose(choice(read(inbox).problems[0], "Hal")))
    assert (orders(reading), problem_lines(reading)) == ({"Hal": "shoot -"}, [2])


def test_standing_elsewhere_is_a_warning():
    reading = read("Ana: shoot from mid left\nBo: jump in paint", standing=(Location.PAINT,) * 8)
    assert [warning.message for warning in reading.warnings] == ["Ana stands in Paint, not in Mid-Left"]


def test_the_pre_game_round_reads_only_locations():
    reading = read("Ana: start in paint\nBo: shoot, DL\nCy: in mid left", pre_game=True)
    assert orders(reading) == {"Ana": "- Paint", "Bo": "- Deep-Left", "Cy": "- -"}
    assert (problem_lines(reading), reading.problems[0].choices[0].label) == ([3], "Mid-Left")
    assert [warning.line for warning in reading.warnings] == [2]


@pytest.mark.parametrize("text", ["start in paint then move to ML", "paint\nAna: jump, ML"])
def test_the_first_rounds_move_is_no_starting_location(text):
    reading = read(f"Ana: {text}", pre_game=True)
    assert (reading.orders[ANA].move in (None, Location.PAINT), len(reading.problems)) == (True, 1)
    assert "Paint" in reading.problems[0].choices[0].label


def test_a_starting_location_is_no_move_in_a_later_round():
    reading = read("Ana: I'll start in paint\nAna: shoot", round=1)
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -"}, [1])


@pytest.mark.parametrize(
    "text", ["Ana — 1:00 PM\njump, mid\nAna — 1:30 PM\nbuy 2", "Ana: jump, mid\nAna: buy 2"]
)
def test_pasting_a_channel_again_keeps_what_was_settled(text):
    inbox = pasted(text)
    reading = read(inbox)
    inbox = inbox.choose(choice(reading.problems[0], "Mid-Left")).choose(choice(reading.messages[1], "Drop"))
    again = read(pasted(text, inbox=inbox))
    assert (orders(again), again.problems) == ({"Ana": "jump Mid-Left"}, ())
    assert statuses(again)[2:] == ["DUPLICATE", "DUPLICATE"]


def test_a_purchase_that_was_edited_away_is_not_kept():
    first = "Ana — 1:00 PM\nshoot, paint, buy 1"
    marked = read(pasted(first, "Ana — 1:00 PM\nshoot, paint (edited)"))
    unmarked = read(pasted(first, "Ana — 1:00 PM\nshoot, paint"))
    assert (orders(marked), marked.problems) == ({"Ana": "shoot Paint"}, ())
    assert (orders(unmarked), len(unmarked.problems)) == ({"Ana": "shoot Paint"}, 1)


def test_an_old_order_without_a_time_is_held_when_it_is_pasted_again():
    old = "shoot, paint\nbuy a ball"
    context = {"earlier": (pasted(old, onto=ANA),), **WINDOW}
    inbox = pasted(f"{old}\njump", onto=ANA)
    reading = read(inbox, **context)
    assert (orders(reading), statuses(reading)) == ({"Ana": "jump -"}, ["OLD", "OLD", "UNTIMED"])
    (problem,) = reading.problems
    left, taken = (read(inbox.choose(choice(problem, label)), **context) for label in ("Leave", "Take"))
    assert (orders(left), left.problems) == ({"Ana": "jump -"}, ())
    assert (orders(taken), taken.problems) == ({"Ana": "jump Paint 1"}, ())


def test_the_same_words_after_the_old_ones_are_new():
    reading = read("Ana: shoot, paint\nAna: shoot, paint", earlier=(pasted("Ana: shoot, paint"),))
    assert statuses(reading) == ["OLD", "UNTIMED"]


def test_an_order_like_one_from_longer_ago_is_taken_with_a_warning():
    reading = read("Ana: shoot, paint", earlier=(pasted("Ana: shoot, paint"), pasted("Ana: jump, ML")))
    assert (orders(reading), reading.problems, len(reading.warnings)) == ({"Ana": "shoot Paint"}, (), 1)


def test_yesterdays_file_that_says_today_is_held():
    text = "Ana — Today at 1:00 PM\nshoot, paint"
    assert statuses(read(text, earlier=(pasted(text, at=when("14:00", 13)),), **WINDOW)) == ["OLD"]


def test_text_that_the_host_posted_is_never_an_order():
    posted = "**Your options**\nGo to Mid-Left\nBuy a ball"
    reading = read(pasted("Your options\nGo to Mid-Left\nBuy a ball\njump", onto=ANA), posted=(posted,))
    assert (orders(reading), reading.problems) == ({"Ana": "jump -"}, ())
    assert orders(read(pasted("Buy a ball", onto=ANA), posted=(posted,))) == {"Ana": "- - 1"}
