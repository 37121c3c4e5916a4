"""Copies from Discord, and DiscordChatExporter's files.

The exports follow the exporter's PlainTextMessageWriter, CsvMessageWriter and JsonMessageWriter.
"""

import json

import pytest

from courtside.blacktop.reading import INBOX, Contact, Inbox
from courtside.blacktop.rules.orders import Action, Order, order_line
from courtside.blacktop.rules.state import Location
from tests.blacktop.reading.reading_helpers import (
    ANA,
    NOW,
    answered,
    orders,
    pasted,
    problem_lines,
    read,
    statuses,
    when,
)

WINDOW = {"opened": when("09:00"), "deadline": when("18:00"), "round": 3}
RULE = "=" * 62
ANA_SHOOTS = "Ana — 1:00 PM\nshoot, ML\n"


def exported(*messages):
    def whole(name, content, **more):
        times = {"timestamp": "2025-05-14T13:00:00.12+00:00", "timestampEdited": None}
        return {"id": "1", "type": "Default", **times, "content": content, "author": {"name": name}} | more

    return json.dumps(
        {"channel": {"topic": "Bo: jump"}, "messages": [whole(*m[:2], **dict(*m[2:])) for m in messages]},
        indent=2,
    )


@pytest.mark.parametrize(
    "header",
    [
        "AnaRole icon, Paint Crew — Today at 1:00 PM",
        "AnaRollenicon, Spieler — heute um 13:00 Uhr",
        "AnaIcono de rol, Jugadores — hoy a las 13:00",
        "AnaЗначок роли, Игроки — Сегодня, в 13:00",
        "Anaロールアイコン、プレイヤー — 今日 13:00",
        "Ana [DL], Tag du serveur : DLDL — 13:00mercredi 14 mai 2025 à 13:00",
        "Ana\n [DL], \nAUTEUR\n — 14.05.2025 13:00Mittwoch, 14. Mai 2025 um 13:00",
        "Ana\n\n\n\nDL\n\n — 5/14/2025 1:00 PMWednesday, May 14, 2025 1:00 PM\n",
        "Ana — 1:00 p.m.Wednesday, May 14, 2025 at 1:00 p.m.",
        "Ana — 13:002025年5月14日水曜日 13:00",
        "Ana — 2025/05/14 下午1:00",
        "Ana — 14-May-25 1:00 PM",
        "Ana — 13 h 00",
        "Ana\n — \n1:00 PM",
        "[1:00 PM]Wednesday, May 14, 2025 1:00 PMAna:",
    ],
)
def test_a_header_gives_its_name_and_time_and_nothing_else(header):
    reading = read(f"{header}\nshoot, ML\n:jump:\n1\nClick to react\nAdd Reaction\nForward\nMore", **WINDOW)
    assert (orders(reading), reading.problems, reading.warnings) == ({"Ana": "shoot Mid-Left"}, (), ())
    assert reading.messages[-1].time == when("13:00")


@pytest.mark.parametrize("preview", ["@Ana\njump paint", "Ana\nAPP\njump paint\n", "@Ana jump paint"])
def test_the_preview_of_an_old_order_does_not_bring_it_back(preview):
    reading = read(f"Ana — 12:00 PM\njump\npaint\n{ANA_SHOOTS}{preview}\nMarc — 1:30 PM\nok")
    assert (orders(reading), reading.problems) == ({"Ana": "shoot Mid-Left"}, ())


@pytest.mark.parametrize(
    "more",
    [
        "@Zed\njump, paint\nMarc — 1:30 PM\nok",
        "Zed\njump, paint\nMarc — 1:30 PM\nok",
        "Ana — 1:20 PM\nForwarded\njump, paint",
        "Ana — 1:20 PM\nTransféré\njump, paint",
        "Reenviado\nactually jump, paint",
        "Jump",
        "Swipe.\npaint",
        "\n@Ana\njump, paint",
        "Zed\n — \n1:05 PM\njump, paint",
        "Ana — 1:20 PM\nShoot.\nmy wifi died\njump",
        "Ana — 1:20 PM\njump, paint\nExpand\nmessage.txt\n3 KB",
        "Ana — 1:20 PM\nForwarded\nAna — 1:10 PM\njump, paint",
        "Bo — 1:20 PM\n[11:00 AM]Ana: jump, paint",
        "Ana — 1:20 PM\nthis is what Bo sent:\n[1:21 PM]\njump, paint",
        "[1:05 PM]Role icon, PlayersDi: jump",
        "Ana — 1:20 PM\n>>> hello\njump, paint",
        "https://example.org/song\nJump",
        "Jump Man — 1:05 PM\njump",
        "Ana — 1:20 PM\nMarc: jump, paint",
        "Shoot — 1:05 PM\npaint",
        "Paint\nHOOP\n — 1:05 PM\njump",
        "AnaMaria, the great — 1:05 PM\njump",
        "[1:05 PM] Ana - Jump King: paint",
        "[5/14/2025 1:20 PM] Ana\n\n\n{Forwarded Message}\njump, paint\nOriginally sent: 5/14/2025 1:10 PM",
    ],
)
def test_words_that_may_not_be_the_speakers_are_asked_about(more):
    reading = read(ANA_SHOOTS + more)
    assert (orders(reading), bool(reading.problems)) == ({"Ana": "shoot Mid-Left"}, True)


def test_headers_with_commas_are_no_table():
    reading = read(
        "Di [<3], Role icon, Crew — 5/14/25, 8:14 AM\nassist, MR (edytowane)\n"
        "Eli [C#], Role icon, L-40 : Shooter — 5/14/25, 8:20 AM\njump, DR"
    )
    assert (orders(reading), reading.problems) == ({"Di": "assist Mid-Right", "Eli": "jump Deep-Right"}, ())


def test_a_channels_topic_is_nobodys_order():
    reading = read(
        f"Welcome to #orders!\nThis is the start of the #orders channel. Like this\nBo: jump\n{ANA_SHOOTS}"
    )
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "shoot Mid-Left", "Bo": "- -"}, [3])


def test_a_text_export():
    reading = read(
        f"{RULE}\nGuild: Jump Street\nChannel: Game / paint\nTopic: Like this\n\n[5/14/2025 9:30 AM] Bo\njump\n"
        f"{RULE}\n\n"
        "[5/14/2025 1:00 PM] ana_k (pinned)\nshoot, ML\n~~buy 1\nswipe~~\n\n{Embed}\nCy: swipe\n\nassist\n\n"
        "{Stickers}\nhttps://example.org/jump.png\n\n{Reactions}\njump (2) paint\n\n"
        f"[5/14/2025 1:05 PM] Zed\nLeft the group.\n\n\n{RULE}\nExported 2 message(s)\n{RULE}\nCy: jump"
    )
    assert (orders(reading), reading.problems) == ({"Ana": "shoot Mid-Left", "Cy": "jump -"}, ())


def test_a_json_export():
    text = exported(
        ("ana_k", "shoot, ML", {"embeds": [{"title": "jump"}]}),
        ("ana_k", "paint", {"type": "ChannelNameChange"}),
        ("x", "jump\npaint", {"author": {"name": "bo", "nickname": "Bobby"}, "type": "Reply"}),
        ("Cy", "swipe, DL", {"timestampEdited": "2025-05-14T18:30:00+00:00"}),
        ("Di", "", {"forwardedMessage": {"content": "assist, DL"}}),
        ("x", "swipe", {"author": {"name": "Eli", "nickname": "Fay"}}),
    )
    reading = read(text, **WINDOW)
    assert orders(reading) == {
        "Ana": "shoot Mid-Left",
        "Bo": "jump Paint",
        "Cy": "- -",
        "Di": "- -",
        "Eli": "swipe -",
    }
    assert [problem.text for problem in reading.problems] == ["swipe, DL", "assist, DL"]
    assert "swipe, DL" in text.split("\n")[reading.problems[0].line - 1]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Ana — Tegnap 14:03\nshoot", "not understood"),
        ("Ana — Monday at 1:00 PM\nshoot", "not understood"),
        ("Ana — 14/05/2025 1:00 ch\nshoot", "not understood"),
        ("Timestamp (Pacific Time),Name,Action\n2025-05-14 09:30,Ana,Shoot", "not understood"),
        ("[7:00 PM] Ana: shoot", "its day is not given"),
        ("Ana — 1:00 PM\nshoot (edited)Wednesday, May 14, 2025 6:46 PM", "edited after the deadline"),
        ("Ana — Yesterday at 1:00 PM\nshoot (edited)Wednesday, May 14, 2025 1:00 PM", "edited since"),
        ("Ana — 13:00\nshoot\n(edited)Wednesday, May 14, 2025 6:46 PM", "edited after the deadline"),
        ("Ana — 13:00\nshoot(編集済)2025年5月14日 水曜日 18:46", "edited after the deadline"),
        ("Ana — 13:00\nshoot (redigerad)onsdag 14 maj 2025 kl. 18:46", "edited after the deadline"),
        ("[1:00 PM] Ana: shoot\nMay 14, 2025\n[2:00 PM] Bo: hi", "its day is not given"),
        ("13. května 2025\n[13:00] Ana: shoot", "not understood"),
        ("Time ET,Name,Action\n2025-05-14 17:30,Ana,Shoot", "not understood"),
        ("Ana — Yesterday at 1:00 PM\nRound 3\n[1:01 PM]\nshoot", "seems meant for it"),
        ("Ana — Yesterday at 1:00 PM\nround 3: shoot", "seems meant for it"),
        ("Ana — 1:00 PM\nshoot (edited)", "does not show if that was before the deadline"),
        ("Ana — 6:00 PM\nshoot", "not exact"),
        ("Ana — 5:58 PM\nhi\nshoot", "only the time of the first line"),
        ("Ana — 8:56 AM\nshoot", "your clock may be wrong"),
    ],
)
def test_a_time_in_doubt_is_a_question(text, why):
    reading = read(text, **WINDOW)
    (problem,) = reading.problems
    assert (orders(reading), why in problem.message) == ({"Ana": "- -"}, True)
    assert not problem.chosen
    assert orders(read(answered(text, "Shoot", **WINDOW), **WINDOW)) == {"Ana": "shoot -"}


@pytest.mark.parametrize("words", ["next round I'll jump", "next round: jump, paint"])
def test_an_order_for_the_next_round_is_asked_about_in_that_round_alone(words):
    text = f"Ana — Yesterday at 1:00 PM\n{words}"
    assert problem_lines(read(text, last_opened=when("09:00", 13), **WINDOW)) == [2]
    assert statuses(read(text, last_opened=when("20:00", 13), **WINDOW)) == ["EARLY"]


@pytest.mark.parametrize(
    "ahead",
    [
        "Round 4\n[1:21 PM]\njump, paint",
        "next round:\n[1:21 PM]\njump, paint",
        "jump, paint\n(round 4)",
        "jump, paint\nthat's for next round",
    ],
)
def test_an_order_that_is_labelled_for_a_later_round_leaves_this_one_alone(ahead):
    reading = read(f"{ANA_SHOOTS}Ana — 1:20 PM\n{ahead}", **WINDOW)
    assert (orders(reading), len(reading.problems)) == ({"Ana": "shoot Mid-Left"}, 1)


def test_a_round_between_two_orders_may_label_either():
    reading = read(f"{ANA_SHOOTS}Round 4\n[1:05 PM]\njump, paint", **WINDOW)
    assert (orders(reading), len(reading.problems)) == ({"Ana": "- -"}, 1)


def test_a_message_that_ends_in_an_emoji_does_not_lead_up_to_the_next():
    reading = read(f"Ana — 12:00 PM\nthat was fun :joy:\n{ANA_SHOOTS}")
    assert (orders(reading), reading.problems) == ({"Ana": "shoot Mid-Left"}, ())


def test_a_message_that_is_weeks_old_is_a_question_in_the_pre_game():
    reading = read("Ana — 2025-04-20 10:00\npaint\nBo — 2025-05-11 10:00\nML", pre_game=True)
    assert (orders(reading), problem_lines(reading)) == ({"Ana": "- -", "Bo": "- Mid-Left"}, [2])


def test_a_message_from_before_the_clocks_changed_keeps_its_hour():
    inbox = Inbox().paste(
        "Ana — Yesterday at 5:30 PM\nshoot", when("12:00"), 120, clock_changes=((when("01:00"), 60),)
    )
    assert read(INBOX.read(INBOX.write(inbox))).messages[0].time == when("16:30", 13)


ORDER = Order(Action.SHOOT, Location.MID_LEFT, 1)
NAMES = "Will|Paint|a: b|x, y|Round 3|**b**|~~s~~|> q|1. a|@home|李明|🏀|to|APP"
NAMES += "|10:30|(edited)|A, round 2: x|[1:00 PM] x"


@pytest.mark.parametrize("name", NAMES.split("|"))
@pytest.mark.parametrize(("number", "order"), [(3, ORDER), (0, Order(move=Location.PAINT))])
def test_a_seats_line_is_taken_in_any_layout_and_for_its_round_alone(name, number, order):
    players, line = (Contact(name), Contact("Bo")), order_line(name, number, order)
    for inbox in (
        f"{line}\n{order_line('Bo', number, order)}",
        f"{name} — 1:00 PM\n{line}\nMarc — 1:01 PM\nok",
        f"[1:00 PM] {name}: {line}",
        f"[5/14/2025 1:00 PM] {name}\n{line}\n",
        f'Author,Date,Content\n"{name}",2025-05-14T13:00:00+00:00,"{line}"',
        exported((name, line)),
        pasted(line, onto=ANA),
        Inbox().paste(line, NOW, onto=ANA, sent=when("13:00")),
    ):
        reading = read(inbox, players, round=number, pre_game=not number)
        assert (reading.orders[ANA], reading.problems) == (order, ()), inbox
        assert read(inbox, players, round=4).orders[ANA] == Order(), inbox


def test_a_seats_line_replaces_the_whole_order():
    lines = (order_line("Ana", 3, order) for order in (ORDER, Order(Action.JUMP, Location.PAINT)))
    assert orders(read("\n".join(lines), round=3)) == {"Ana": "jump Paint"}


def test_a_message_with_a_known_author_counts_for_its_own_seat_alone():
    reading = read(
        Inbox().paste("jump\nBo: shoot\nCy — 1:00 PM", NOW, onto=ANA, sent=when("13:00")), **WINDOW
    )
    assert orders(reading).keys() == {"Ana"}
    assert {"Bo", "Cy"}.isdisjoint(each.label for problem in reading.problems for each in problem.choices)


@pytest.mark.parametrize(
    "words", ["swipe, DR", "actually swipe", "buy 2", "Ana, round 3: swipe, move to Paint"]
)
@pytest.mark.parametrize("header", ["{} — 1:{} PM\n", "[1:{1} PM] {0}: ", "[5/14/2025 1:{1} PM] {0}\n"])
def test_where_several_players_write_any_change_is_a_question(header, words):
    first, change = header.format("Ana", 10) + "shoot, ML\n", header.format("Ana", 30) + words
    alone = read(first + change, round=3)
    shared = read(first + header.format("Eli", 20) + "jump, DL\n" + change, round=3)
    assert (alone.problems, orders(alone) == {"Ana": "shoot Mid-Left"}) == ((), False)
    assert (orders(shared)["Ana"], [(p.seat, p.chosen) for p in shared.problems]) == (
        "shoot Mid-Left",
        [(ANA, False)],
    )


@pytest.mark.parametrize(
    "texts",
    [
        ["Ana — 1:00 PM\njump, mid\nEli — 1:10 PM\nhi\nAna — 1:10 PM\nmid left"],
        [f"{ANA_SHOOTS}Ana — 1:05 PM\nactually jump\nEli — 1:10 PM\nhi\nAna — 1:10 PM\nshoot, ML"],
        [ANA_SHOOTS, "Eli — 1:10 PM\nhi\nAna — 11:00 AM\nbuy 2"],
    ],
    ids=["settles a doubt", "takes back a change", "slips in an earlier purchase"],
)
def test_a_forged_message_never_has_its_way_in_silence(texts):
    assert read(pasted(*texts)).question(ANA)


def test_a_nickname_is_nobodys_account():
    text = exported(("x", "jump, paint", {"author": {"name": "zed", "nickname": "Bo"}}))
    assert orders(read(text)) == {}
    assert read(text).problems[0].choices[0].label == "Bo"
    assert orders(read(answered(text, "Bo"))) == {"Bo": "jump Paint"}


def test_two_accounts_of_one_name_cannot_change_each_others_order():
    rows = ("1,Bo,2025-05-14T13:00:00Z,jump paint", "2,bo_🏀,2025-05-14T13:05:00Z,swipe ML")
    reading = read("\n".join(["AuthorID,Author,Date,Content", *rows]).replace("bo_🏀", "Bo🏀"))
    assert (orders(reading), len(reading.problems)) == ({"Bo": "jump Paint"}, 1)


@pytest.mark.parametrize("times", [("3:00", "1:00", "11:00"), ("3:00", "3:00", "11:00")])
def test_an_export_with_the_newest_first_is_read_by_its_times(times):
    words = ("jump, DL", "swipe, DR", "shoot, paint")
    halves = ("PM", "PM", "AM")
    reading = read(
        "\n".join(f"[5/14/2025 {t} {h}] Ana\n{w}\n" for t, h, w in zip(times, halves, words, strict=True))
    )
    assert (orders(reading), reading.problems) == ({"Ana": "jump Deep-Left"}, ())
