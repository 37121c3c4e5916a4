"""The flags and messages of `courtside blacktop orders`."""

import json

import pytest

from courtside.blacktop.reading import MOST_BYTES

COMMAND = ("blacktop", "orders", "-", "--roster", "Ana=ana_k=annie,Bo,Cy")


def test_for_a_person(cli):
    assert cli(*COMMAND, stdin="annie: shoot, paint\nBo: jump, mid").out.splitlines() == [
        "Ana: Shoot (line 1), Paint (line 1)",
        "Bo: Jump (line 2)",
        "Missing: Cy",
        "Problems:",
        "  line 2: 'mid' could be Mid-Left, Mid-Right or Deep-Mid",
        "    Bo: jump, mid",
    ]


def test_host_and_window(cli):
    text = "Ana — Yesterday at 9:00\nbuy 1\nMarc — 9:00\npaint?\nAna — 10:00\njump\nBo — 19:00\nswipe"
    times = (
        "--opened",
        "2025-05-14T09:00",
        "--deadline",
        "2025-05-14T16:00Z",
        "--now",
        "2025-05-14T20:00+02:00",
    )
    answer = json.loads(cli(*COMMAND, "--json", "--host", "Marc", *times, stdin=text).out)
    assert answer["orders"] == {"Ana": {"action": "jump", "move": None, "buy": 0}}
    assert [(left["line"], left["reason"]) for left in answer["left_out"]] == [
        (1, "early"),
        (3, "host"),
        (7, "late"),
    ]


def test_one_player_in_the_pre_game_round(cli):
    answer = json.loads(cli(*COMMAND, "--json", "--player", "bo", "--pre-game", stdin="jump, paint").out)
    assert answer["orders"] == {"Bo": {"action": None, "move": "Paint", "buy": 0}}


@pytest.mark.parametrize(("order", "action"), [("day-first", "jump"), ("month-first", "shoot")])
def test_dates(cli, order, action):
    text = "Timestamp,Name,Action\n05/04/2025 10:00,Ana,Shoot\n04/05/2025 10:00,Ana,Jump"
    answer = json.loads(cli(*COMMAND, "--json", "--dates", order, stdin=text).out)
    assert (answer["orders"]["Ana"]["action"], answer["problems"]) == (action, [])


def test_an_empty_file_leaves_everybody_missing(cli):
    assert cli(*COMMAND).out == "Missing: Ana, Bo and Cy\n"


@pytest.mark.parametrize(
    ("flags", "stdin", "cause"),
    [
        ((), b"x" * (MOST_BYTES + 1), "stdin: it is over the limit of 1 MB"),
        ((), b"PK\x03\x04\0\0\xff", "stdin: this is not a text file"),
        ((), b"<!DOCTYPE html>\n<html>", "stdin: this is a web page; in DiscordChatExporter, choose TXT"),
        (
            (),
            b'{\n "guild": {},\n "messages": [{"content": "sho',
            "stdin: this is JSON, but not a whole export",
        ),
        (("--roster", "Ana,Bo=ana"), b"", "--roster: 'ana' is given for two players"),
        (("--roster", " , "), b"", "--roster: it names no players"),
        (("--host", "Bo"), b"", "--host: 'Bo' is also a player"),
        (("--player", "Zed"), b"", "--player: 'Zed' is not in the roster"),
        (("--opened", "noon"), b"", "--opened: 'noon' is not a time"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(cli, flags, stdin, cause):
    ran = cli(*COMMAND, *flags, stdin=stdin)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert cause in ran.err
