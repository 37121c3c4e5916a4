"""Typed lines, Discord's copy and the exporter's text."""

import pytest

from courtside.blacktop.reading import Contact
from tests.blacktop.reading.reading_helpers import (
    ANA,
    answered,
    orders,
    pasted,
    problem_lines,
    read,
    statuses,
    when,
)

BOTH = {"Ana": "shoot Paint", "Bo": "jump Mid-Left"}
BANNER = "=" * 62

LAYOUTS = {
    "list markers": "1. Ana) shoot paint\n• **Bo**: jump, ML",
    "quotes and mentions": "> @ana_k#1234: shoot, paint\n- @Bo — jump → ML",
    "names above": "**Team A**\nAna\nshoot\npaint\n\nBo:\n\n- Action: jump\n- Move:\nML",
    "fields below": "Ana: Action: shoot\nMove: paint\nBo's order: jump\n  mid left",
    "name fields": "Name: Ana\nAction: Shoot\nMove: Paint\n\nTeam B - Bo: jump, ML",
    "an edit's hidden date": "Ana — 1:00 PM\nshoot paint (edited)Monday, May 5, 2025 1:05 PM\n[1:10 PM] Bo: jump ML",
    "one line": "Ana: shoot, paint; Bo: jump, ML",
    "one line without colons": "Ana shoot paint, Bo jump ML",
    "lost line breaks": "Ana: shoot paint Bo: jump ML",
    "a heading that is no header": "Please send name, action, move\nAna: shoot, paint\nBo, jump, ML",
    "times in the text": "Ana (10:47): shoot, paint\nCy — will send by 5:00\nBo - 11:06 - jump, ML",
    "colours": "```ansi\n\x1b[31mAna: shoot, paint\x1b[0m\nBo: jump ML\n```",
    "compact": "May 14, 2025\n[10:47 AM] Ana: shoot\npaint\n[10:48 AM] APP Bot: hi\n10:49 AM Bo: jump ML",
    "compact, in pieces": "[\n10:47 AM\n]\nAna\n:\nshoot, paint\n[\n10:48 AM\n]\nOP\nBo\n:\njump ML",
    "badges": "Ana\n[HOOP]\n — Today at 2:30 PM\nshoot paint\nLevels\nAPP\n — 2:31 PM\nLevel up!\n"
    "Bo\nRole icon, Paint Crew — 2:32 PM\njump ML\n:thumbsup:\n1\nAdd Reaction\nMessage #deep-left",
    "older clients": "AnaToday at 2:03 PM\nshoot paint\nBo - Today at 2:04 PM\njump ML",
    "time below the name": "Ana\nToday at 2:03 PM\nshoot paint\nBo\n2:04 PM\njump ML",
    "an unknown language": "Ana — 1:00 PM\nshoot paint\nBo — เมื่อวานนี้ เวลา 14:03 น.\njump ML",
    "a reply": "Marc — 1:00 PM\nswipe or assist\nAna — 1:02 PM\nshoot paint\n@Marc\nswipe or assist\n"
    "Bo — 1:04 PM\njump, ML",
    "a quote as decoration": "Ana — 1:00 PM\nMy order:\n> shoot\n> paint\nthanks!\nBo — 1:04 PM\njump, ML",
    "a group of parts": "Ana — 1:00 PM\npaint\nshoot\nBo — 1:04 PM\njump\nML",
    "export": f"{BANNER}\nGuild: Jump Street\nChannel: Paint / ana\nTopic: swipe here\n{BANNER}\n\n"
    "[5/14/2025 10:47 AM] ana_k\nshoot\n\npaint\n\n{Attachments}\nhttps://example.org/jump.png\n\n"
    "{Embed}\nJump to deep left\n\nSwipe up\n\n[14-May-25 10:48 AM] Bo#1234 (pinned)\njump ML\n\n"
    "{Reactions}\nswipe (2)\n\n[14.05.2025 10:50] Marc\nAna: go to deep right\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_orders(layout):
    reading = read(LAYOUTS[layout])
    assert (orders(reading), reading.problems) == (BOTH, ())


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("2:03 PM", when("14:03")),
        ("Today at 12:03\u202fAM", when("00:03")),
        ("Yesterday at 14:03", when("14:03", 13)),
        ("Gestern um 14:03 Uhr", when("14:03", 13)),
        ("Aujourd’hui à 14:03", when("14:03")),
        ("ayer a las 2:03 p. m.", when("14:03", 13)),
        ("Вчера, в 14:03", when("14:03", 13)),
        ("今日 14:03", when("14:03")),
        ("2025. 05. 13. 오후 2:03", when("14:03", 13)),
        ("5/13/25, 2:03 PM", when("14:03", 13)),
        ("13/05/2025 14:03", when("14:03", 13)),
        ("06.05.2025 14:03", when("14:03", 6)),
        ("13.5.2025 klo 14.03", when("14:03", 13)),
        ("2:03 PMTuesday, May 13, 2025 2:03 PM", when("14:03", 13)),
        ("Tegnap 14:03", None),
    ],
)
def test_discord_times(stamp, time):
    (message,) = read(f"Ana — {stamp}\nshoot").messages
    assert (message.seat, message.time) == (ANA, time)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Ana: shoot\nmove to paint", [2]),
        ("Ana\nshoot\nZed\njump", [4]),
        ("Ana: shoot\nZed jump paint", [2]),
        ("Ana\nshoot\nMax: jump", [3]),
        ("Ana: shoot\nAna Smith: jump\nAna-Maria: jump\nAna2 jump\nAnastasia jump", [2, 3, 4, 5]),
        ("Ana — 1:00 PM\nshoot\nBo: jump, paint", [3]),
        ("Ana — 1:00 PM\nshoot\nBo\njump, paint", [4]),
        ("Ana — 1:00 PM\nshoot\nZed — 1:01 PM\njump", [4]),
        ("Ana — 1:00 PM\nshoot\nAna — 1:30 PM\nWeitergeleitet\njump\npaint", [5]),
        ("Ana: shoot\nAna Will: jump\nAna the Great: jump\nAna (2): jump", [2, 3, 4]),
        (
            "[5/14/2025 10:47] Ana\nshoot\n[5/14/2025 10:48] Ana Will\njump\n[5/14/2025 10:49] Jump King\npaint",
            [4, 6],
        ),
        ("Ana shoot\nAna: jump to get 2 balls?", [2]),
        ("Ana — 1:00 PM\nshoot\n> jump, paint", [3]),
        ("[5/14/2025 10:47 AM] Ana\nshoot\n\n{Forwarded Message}\njump", [5]),
    ],
)
def test_words_that_may_be_somebody_elses_never_join_an_order(text, lines):
    reading = read(text)
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot -"}, lines)


@pytest.mark.parametrize(
    "text",
    [
        "Ana — 1:00 PM\nshoot\nor\njump",
        "Ana — 1:00 PM\nshoot\nor jump",
        "Ana — 1:00 PM\nIf Eli is there\nshoot",
        "Ana — 1:00 PM\nshoot\nif I have a ball",
        "[5/14/2025 10:47 AM] Ana\nshoot\njump",
        "[5/14/2025 10:47 AM] Ana\nshoot\nwould be a terrible idea",
        "[5/14/2025 10:47 AM] Ana\nshoot\nBo — Today at 9:00 AM\njump",
        "Ana — 1:00 PM\nhere is their plan\nshoot\npaint",
        "Ana: shoot\nunless Bo objects",
        "Ana: shoot, Zed: buy a ball",
        "Ana\nshoot\nZed jump",
    ],
)
def test_a_doubt_can_span_lines(text):
    reading = read(text)
    (problem,) = reading.problems
    assert (orders(reading)["Ana"] in ("- -", "shoot -"), problem.seat) == (True, ANA)
    assert "shoot" in "".join(each.text for each in problem.said)


def test_one_order_for_several_players():
    assert orders(read("Cy, Di and Eli: jump, paint")) == dict.fromkeys(("Cy", "Di", "Eli"), "jump Paint")


def test_names_that_are_words_or_in_any_script():
    players = tuple(map(Contact, ("Will", "Paint", "DM", "Dr Jump", "李明", "Zoë", "_x_", "राम", "P1")))
    text = (
        "will shoot paint\nPaint: jump, DM\nDM - swipe, paint\nDr Jump: assist Will, DR\n李明：shoot\n"
        "ZOE🏀: swipe\n_x_: jump\nराम assist\nP10: shoot"
    )
    reading = read(text, players)
    assert list(orders(reading, players).values()) == [
        *("shoot Paint", "jump Deep-Mid", "swipe Paint", "assist Deep-Right"),
        *("shoot -", "swipe -", "jump -", "assist -"),
    ]
    assert problem_lines(reading) == [9]


def test_a_name_that_is_a_word_does_not_take_anothers_message():
    players = (Contact("Ana"), Contact("Will"), Contact("Paint"))
    for inbox in (
        "Ana — 1:00 PM\nwill shoot\npaint",
        "Ana\nshoot\npaint",
        pasted("will shoot\npaint", onto=ANA),
    ):
        assert orders(read(inbox, players), players) == {"Ana": "shoot Paint"}


def test_text_pasted_onto_a_player():
    reading = read(pasted("hi\nshoot\npaint\nMarc: noted, jump\nBo: swipe", onto=ANA))
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot Paint"}, [5])
    assert statuses(reading) == ["CHATTER", "UNTIMED", "UNTIMED", "HOST", "UNCLEAR"]


def test_a_channel_pasted_onto_a_player_changes_nobody_elses_order():
    inbox = pasted(
        "Ana — 1:00 PM\nshoot, paint\nBo — 1:05 PM\nactually swipe",
        onto=ANA,
        inbox=pasted("Bo: jump, ML", at=when("12:00")),
    )
    assert (orders(read(inbox)), [each.seat for each in read(inbox).problems]) == (BOTH, [ANA])
    assert orders(read(answered(inbox, "It is Bo's")))["Bo"] == "swipe Mid-Left"


def test_talk_straight_below_a_typed_order_is_that_players():
    assert [each.seat for each in read("Ana: shoot, paint\nsike\n\nBo: jump, ML").problems] == [ANA]
    assert read("Ana: shoot, paint\nTeam B\nBo: jump, ML").problems == ()
