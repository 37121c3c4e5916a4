"""CSV files, form answers and copied cells."""

import pytest

from tests.blacktop.reading.reading_helpers import choice, orders, pasted, problem_lines, read

BOTH = {"Ana": "shoot Paint 1", "Bo": "jump Mid-Left"}

TABLES = {
    "semicolons and a title": "sep=;\nOrders;;;\n;;;\nPLAYER;ACTION;MOVE;BUY\nAna;Shoot;Paint;1,0\n\nBo;Jump;ML;",
    "another order": "Buy,Move,Name,Action\n1.0,Paint,Ana,Shoot\n0,ML,Bo,Jump\n1,,Total,",
    "markdown": "| Player | Action | Move | Buy |\n|---|---|---|---|\n| Ana | Shoot | Paint | yes |\n"
    "| Bo | Jump | ML | - |",
    "garnets": "Player,Action,Move,Garnets spent\nAna.,Shoot.,Paint.,3\nBo,Jump,ML,0",
    "a form": "Timestamp,Email Address,What is your Discord name?,What do you do this round?,Where are you now?,"
    "Which location do you want to move to?,How many balls do you want to buy? (3 garnets each),Comments\n"
    "5/14/2025 10:00:00,a@example.org,ana_k,Shoot (2 or 3 points),Mid-Left,Paint,1 ball (3 garnets),gl\n"
    "5/14/2025 10:01:00,b@example.org,Bo,Jump - block and rebound,Paint,Mid-Left,None,",
    "other headings": "Zeitstempel;Spieler;Aktion;Ziel;Buy\n14.05.2025 10:00:00;Ana;Shoot;Paint;1\n"
    "14.05.2025 09:00:00;Ana;Jump;ML;2\n14.05.2025 09:00:00;Bo;Jump;ML;0",
    "time zones": "Time,Name,Action,Move,Buy\n2025-05-14T09:00:00Z,Ana,Shoot,Paint,1\n"
    "2025/05/14 10:00:00 AM GMT+2,Ana,Jump,ML,\n2025/05/14 10:00:00 AM EST,Bo,Jump,ML,",
    "serial dates": "Timestamp,Name,Action,Move,Buy\n45791.6,Ana,Shoot,Paint,1\n45791.5,Ana,Jump,ML,\n"
    "45791.5,Bo,Jump,ML,",
    "date and time apart": "Date,Time,Name,Action,Move,Buy\n2025-05-14,9:00,Ana,Shoot,Paint,1\n"
    "2025-05-13,10:00,Ana,Jump,ML,\n2025-05-13,10:00,Bo,Jump,ML,",
    "one column of orders": "Name\tOrder\nAna\tshoot, paint, buy 1\nBo\tbuy 2\nBo\tjump ML",
    "a host's sheet": "Player,Team,Location,Balls,Points,Garnets,Action,Move,Buy\nAna,A,ML,2,4,3,Shoot,Paint,1\n"
    "Bo,A,Paint,1,0,3,Jump,ML,0\nCy,A,Paint,1,0,3,,,0",
    "aligned with spaces": "Player  Action  Move      Buy\nAna     Shoot   Paint     1\nBo      Jump    Mid Left",
    "a move that is an action": "Name,Your move,Where will you go?,Extra balls\nAna,Shoot,Paint,1\nBo,Jump,ML,",
    "a numbered heading": "Name,Round 3 action,Location,Buy a ball?\nAna,Shoot,Paint,Yes\nBo,Jump,ML,No",
    "whom they assist": "Who are you?,Action,Which player do you assist?,Move,Buy\nAna,Shoot!,Bo,Paint,3 garnets\n"
    "Bo,~~Shoot~~ Jump,,ML,nah",
    "stray quotes": 'Player,Action,Move,Buy,Notes\nAna,Shoot,Paint,1,"big play\n"Bo" , "Jump" , "ML",,',
    "a line typed below": "Player,Action,Move,Buy\nAna,Shoot,Paint,1\nBo: jump, ML",
    "two tables": "Player,Action,Move,Buy\nAna,Shoot,Paint,1\n\nMove,Action,Name\nML,Jump,Bo",
    "an export": 'AuthorID,Author,Date,Content,Attachments,Reactions\n"1","ana_k","2025-05-14T10:47:00+00:00",'
    '"jump, paint\nbuy 1","",""\n"1","ana_k","2025-05-14T10:48:00+00:00","actually shoot","",""\n'
    '"2","Marc","2025-05-14T10:49:00+00:00","swipe?","",""\n"3","Bo","2025-05-14T10:50:00+00:00","jump ML","",""',
}


@pytest.mark.parametrize("table", TABLES)
def test_each_table_gives_the_same_orders(table):
    reading = read(TABLES[table])
    assert (orders(reading), reading.problems) == (BOTH, ())


def test_a_form_with_no_answers_yet_raises_no_question():
    assert read("Player,Action,Move,Buy\n").problems == ()


def test_a_later_row_replaces_the_whole_order():
    inbox = pasted("Ana: shoot, paint, buy 1", "Player,Action,Move\nAna,Jump,")
    assert orders(read(inbox)) == {"Ana": "jump -"}


def test_a_blank_row_of_a_sheet_leaves_an_order_alone():
    assert orders(read(pasted("Ana: shoot", "Player,Action,Move\nAna,,\nBo,,"))) == {"Ana": "shoot -"}


def test_cells_that_cannot_be_read_are_problems():
    reading = read(
        "Player,Action,Move,Buy\nAna,Yeet,Paint,\nBo,Jump,Stay,\nCy,Jump,ML,lots\nZed,Jump,ML,\n,Jump,,"
    )
    assert orders(reading) == {"Ana": "- Paint", "Bo": "jump -", "Cy": "jump Mid-Left"}
    assert problem_lines(reading) == [2, 3, 4, 5, 6]


def test_a_word_under_buy_puts_no_other_part_in_doubt():
    reading = read("Player,Action,Move,Buy\nAna,Jump,Paint,pass")
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "jump Paint"}, [2])


def test_a_count_in_a_column_that_is_not_read_is_a_question():
    assert len(read("Name,Action,Extra ball?,How many?\nAna,Shoot,Yes,2").problems) == 1


@pytest.mark.parametrize("heading", ["Garnets", "Total garnets spent"])
def test_garnets_may_be_held_or_spent(heading):
    reading = read(f"Player,Action,{heading}\nAna,Shoot,3")
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -"}, [2])


def test_an_order_among_the_notes_is_a_question():
    reading = read("Player,Action,Notes\nAna,Shoot,actually jump")
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -"}, [2])


def test_a_row_without_a_time_is_not_slipped_in_among_dated_ones():
    reading = read("Timestamp,Name,Action\n2025-05-14 10:00,Ana,Shoot\n,Ana,Jump\n,Bo,Jump")
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -", "Bo": "jump -"}, [3])


def test_rows_with_unreadable_times_are_not_put_in_order():
    reading = read("Timestamp,Name,Action\n####,Ana,Shoot\n####,Ana,Jump\n####,Bo,Jump")
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "- -", "Bo": "jump -"}, [2])


EITHER_WAY = "Timestamp,Name,Action,Move\n05/04/2025 10:00,Ana,Shoot,Paint\n04/05/2025 10:00,Ana,Jump,Paint"


@pytest.mark.parametrize(("label", "order"), [("Day first", "jump Paint"), ("Month first", "shoot Paint")])
def test_day_and_month_are_asked_for_when_it_matters(label, order):
    inbox = pasted(EITHER_WAY)
    reading = read(inbox)
    assert (orders(reading), problem_lines(reading)) == ({}, [2])
    settled = read(inbox.choose(choice(reading.problems[0], label)))
    assert (orders(settled), settled.problems, len(settled.settled)) == ({"Ana": order}, (), 1)


def test_day_and_month_are_not_asked_for_otherwise():
    proved = read(EITHER_WAY + "\n13/04/2025 10:00,Bo,Swipe,")
    same_day = read(EITHER_WAY.replace("04/05/2025 10", "05/04/2025 09"))
    assert (orders(proved)["Ana"], proved.problems) == ("jump Paint", ())
    assert (orders(same_day)["Ana"], same_day.problems) == ("shoot Paint", ())


@pytest.mark.parametrize(
    "text",
    [
        "Round,Player,Action,Move,Buy\n2,Ana,Shoot,Paint,1\n2,Bo,Shoot,Paint,1\n3,Ana,Jump,,",
        "Round,Player,Action,Move\n2,Ana,Shoot,Paint\n,Bo,Shoot,Paint\n3,Ana,Jump,",
        ",Round 2,,Round 3,\nPlayer,Action,Move,Action,Move\nAna,Shoot,Paint,Jump,\nBo,Shoot,Paint,,",
        "Player,R2 Action,R2 Move,R3 Action,R3 Move\nAna,Shoot,Paint,Jump,\nBo,Shoot,Paint,,",
        "Round 2\nAna: shoot, paint, buy 1\nBo: shoot\nRound 3\nAna: jump",
    ],
)
def test_a_sheet_of_the_whole_match_gives_one_round(text):
    known, unknown = read(text, round=3), read(text)
    assert (orders(known), known.problems) == ({"Ana": "jump -"}, ())
    assert orders(unknown) == {"Ana": "jump -", "Bo": "- -"}
    assert "marked as round 2" in unknown.question(1).message


@pytest.mark.parametrize("time", ["", "2025/05/14 1:05:10 PM\t"])
def test_rows_without_a_header_are_read_as_lines_and_a_loose_number_is_asked_about(time):
    reading = read(f"{time}Ana\tShoot\tPaint\t1\n{time}Bo\tJump\tML\t")
    assert orders(reading) == {"Ana": "- -", "Bo": "jump Mid-Left"}
    assert [(each.seat, each.chosen) for each in reading.problems] == [(0, False)]
