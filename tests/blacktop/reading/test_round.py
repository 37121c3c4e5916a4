"""A round as the desk has it: several pastes, a window of time, the host's decisions and earlier rounds."""

import pytest

from courtside.blacktop.reading import Inbox, Source
from courtside.blacktop.rules.orders import Action
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import (
    ANA,
    BO,
    NOW,
    answered,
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
buy a ball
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
    inbox = pasted("Ana: shoot, paint\nAna: actually jump")
    dropped = inbox.choose(choice(read(inbox).messages[1], "Drop"))
    assert (orders(read(dropped)), statuses(read(dropped))) == (
        {"Ana": "shoot Paint"},
        ["UNTIMED", "DROPPED"],
    )
    assert dropped.choose(choice(read(dropped).messages[1], "Restore")) == inbox


def test_today_is_the_hosts_day_when_it_was_pasted():
    inbox = Inbox().paste("Ana — Today at 1:00 AM\nshoot", when("23:30"), utc_offset=120)
    assert read(inbox).messages[0].time == when("23:00")


def test_the_latest_time_wins_however_it_is_pasted():
    late, early = "Ana — Today at 2:00 PM\nI'll shoot", "Ana — Today at 1:00 PM\njump, paint"
    assert orders(read(pasted(late, early))) == {"Ana": "shoot Paint"}
    assert orders(read(f"{late}\n{early}")) == {"Ana": "shoot Paint"}


def test_a_copy_that_begins_inside_an_old_message_is_old():
    inbox = pasted("paint, buy 2\nMarc — Yesterday at 3:00 PM\nok\nAna — 10:00 AM\njump", onto=ANA)
    assert orders(read(inbox, **WINDOW)) == {"Ana": "jump -"}


def test_compact_messages_take_their_day_from_the_divider():
    text = "[11:00 AM] Ana: buy 2\nMay 13, 2025\n[10:00 AM] Ana: paint\nMay 14, 2025\n[10:00 AM] Ana: jump"
    assert statuses(read(text, **WINDOW)) == ["EARLY", "EARLY", "TAKEN"]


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
    older, newer = (read(pasted(f"Ana — {time}\nI'll swipe", inbox=inbox)) for time in ("1:45 PM", "2:15 PM"))
    assert (orders(older), len(older.problems)) == ({"Ana": "jump -"}, 1)
    assert orders(newer) == {"Ana": "swipe -"}


def test_a_part_set_by_hand_settles_a_doubt_about_it():
    assert read(pasted("Bo: mid").by_hand(BO, "move", Location.PAINT, NOW)).problems == ()


def test_a_settlement_can_be_taken_back():
    inbox = pasted("Bo: jump, mid")
    settled = inbox.choose(choice(read(inbox).problems[0], "Deep-Mid"))
    reading = read(settled)
    assert (orders(reading), reading.settled[0].chosen) == ({"Bo": "jump Deep-Mid"}, "Jump, Deep-Mid")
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


def test_standing_elsewhere_is_a_question():
    reading = read("Ana: shoot from mid left\nBo: jump in paint", standing=(Location.PAINT,) * 8)
    (problem,) = reading.problems
    assert (problem.seat, problem.choices[0].label, problem.chosen) == (ANA, "Shoot, Mid-Left", False)


def test_the_pre_game_round_reads_only_locations():
    reading = read("Ana: start in paint\nBo: shoot, DL\nCy: in mid left", pre_game=True)
    assert orders(reading) == {"Ana": "- Paint", "Bo": "- Deep-Left", "Cy": "- -"}
    assert [(each.line, each.choices[0].label) for each in reading.problems] == [
        (2, "Keep Deep-Left"),
        (3, "Mid-Left"),
    ]


@pytest.mark.parametrize("text", ["start in paint then move to ML", "paint\nAna: jump, ML"])
def test_the_first_rounds_move_is_no_starting_location(text):
    reading = read(f"Ana: {text}", pre_game=True)
    assert (reading.orders[ANA].move in (None, Location.PAINT), len(reading.problems)) == (True, 1)
    assert "Paint" in reading.problems[0].choices[0].label


def test_a_starting_location_is_no_move_in_a_later_round():
    reading = read("Ana: I'll start in paint\nAna: shoot", round=1)
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -"}, [1])


def test_text_that_the_host_posted_is_never_an_order():
    posted = "**Your options**\nGo to Mid-Left\nBuy a ball"
    reading = read(pasted("Your options\nGo to Mid-Left\nBuy a ball\njump", onto=ANA), posted=(posted,))
    assert (orders(reading), reading.problems) == ({"Ana": "jump -"}, ())
    assert orders(read(pasted("Buy a ball", onto=ANA), posted=(posted,))) == {"Ana": "- - 1"}


@pytest.mark.parametrize("more", ["", "\nthanks"])
@pytest.mark.parametrize(
    "text", ["Ana — 1:00 PM\njump, DL\nAna — 1:30 PM\nwhat a game", "Ana: jump, DL\nAna: what a game"]
)
def test_pasting_a_channel_again_keeps_what_was_settled(text, more):
    again = read(pasted(text + more, inbox=answered(text, "No order")))
    assert (again.orders[ANA].action, again.problems) == (None, ())
    assert statuses(again)[2:4] == ["DUPLICATE", "DUPLICATE"]


def test_only_what_a_group_has_gained_is_new():
    text = "Ana — 1:00 PM\njump, DL\nwhat a game"
    again = read(pasted(f"{text}\nactually swipe", inbox=answered(text, "Keep")))
    assert (orders(again), again.problems) == ({"Ana": "swipe Deep-Left"}, ())


@pytest.mark.parametrize("later", ["shoot, paint (edited)", "scratch that, jump, ML"])
def test_a_new_whole_order_that_leaves_out_a_purchase_is_a_question(later):
    inbox = pasted("Ana — 1:00 PM\nshoot, paint, buy 1", f"Ana — 1:00 PM\n{later}")
    (problem,) = read(inbox).problems
    assert (problem.chosen, [read(inbox.choose(c)).orders[ANA].buy for c in problem.choices[:2]]) == (
        False,
        [1, 0],
    )


def test_a_group_that_may_run_past_the_deadline_is_a_question_if_that_decides_anything():
    text = "Ana — 5:58 PM\nshoot, paint\n"
    late = read(f"{text}actually jump", **WINDOW)
    assert (orders(late), problem_lines(late)) == ({"Ana": "shoot Paint"}, [3])
    assert read(f"{text}shoot, paint\nthanks", **WINDOW).problems == ()
    assert read(pasted(f"{text}actually jump", at=when("17:59")), **WINDOW).problems == ()


@pytest.mark.parametrize("late", ["jump, move to Paint", "shoot, move to Paint, buy 1"])
def test_a_line_with_no_time_that_comes_after_the_deadline_replaces_no_timely_order(late):
    timely, line = pasted("Ana, round 3: shoot, move to Paint", at=when("12:00")), f"Ana, round 3: {late}"
    reading = read(pasted(line, inbox=timely), round=3, **WINDOW)
    assert (orders(reading), "after the deadline" in reading.question(ANA).message) == (
        {"Ana": "shoot Paint"},
        True,
    )
    assert read(pasted(line, at=when("17:00"), inbox=timely), round=3, **WINDOW).problems == ()
    assert read(line, round=3, **WINDOW).problems == ()


def test_chat_that_a_fast_clock_would_leave_out_is_asked_about_unless_it_decides_nothing():
    text = "Ana — 8:57 AM\nshoot, paint"
    assert orders(read(answered(text, "Shoot, Paint", **WINDOW), **WINDOW)) == {"Ana": "shoot Paint"}
    assert read(f"{text}\nAna — 10:00 AM\njump, ML", **WINDOW).problems == ()


@pytest.mark.parametrize(
    "old",
    [
        "Ana — 8:57 AM\nshoot, paint\nwhat a game",
        "Ana — 9:00 AM\nshoot, paint (edited)",
        "[8:57 AM] Ana: shoot, paint",
        "Ana, round 2: shoot, move to Paint",
        "Ana — 8:00 AM\nAna, round 2: shoot, move to Paint",
    ],
)
def test_what_an_earlier_round_took_is_left_out_in_silence(old):
    reading = read(old, earlier=(pasted(old, at=when("09:00")),), round=3, **WINDOW)
    assert (orders(reading), reading.problems, reading.warnings) == ({}, (), ())


def test_the_same_words_as_last_round_are_an_order():
    reading = read("Ana: shoot, paint", earlier=(pasted("Ana: shoot, paint"),), round=2)
    assert (orders(reading), reading.problems, reading.warnings) == ({"Ana": "shoot Paint"}, (), ())


def test_yesterdays_file_that_says_today_is_a_question():
    text = "Ana — Today at 1:00 PM\nshoot, paint"
    reading = read(text, earlier=(pasted(text, at=when("14:00", 13)),), **WINDOW)
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "- -"}, [2])


def test_a_time_later_than_the_paste_is_a_question_and_not_merely_late():
    reading = read("Ana — Today at 11:30 PM\nshoot, paint", **WINDOW)
    assert (orders(reading), "clock is wrong" in reading.question(ANA).message) == ({"Ana": "- -"}, True)


@pytest.mark.parametrize("name", ["Ana 🏀", "Ána", "Ana (real)"])
def test_a_look_alike_of_a_name_changes_no_order_unasked(name):
    reading = read(f"Ana — 1:00 PM\nshoot, paint\n{name} — 2:00 PM\njump, ML")
    assert (orders(reading), reading.question(ANA).chosen) == ({"Ana": "shoot Paint"}, False)
