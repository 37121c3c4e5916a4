import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtside.base import fields, links
from courtside.base.errors import InputError
from courtside.base.files import FILE_LIMIT, json_text
from courtside.base.names import clean, for_terminal, isolate, read_name

TEAMS = {"A": ["A\x1b[31mna", "Bo\u202e", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]}
SIMULATE = ("blacktop", "simulate", "--games", "1", "--seed", "1")
READERS = [
    ("blacktop", "run"),
    ("blacktop", "messages"),
    ("matchups", "run"),
    ("matchups", "solve"),
    (*SIMULATE, "--position"),
    (*SIMULATE, "--team-a"),
]


@pytest.mark.parametrize("command", READERS, ids=" ".join)
def test_a_huge_or_deep_file_is_refused_in_one_line(cli, tmp_path, command):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(FILE_LIMIT + 1)
    (tmp_path / "deep.json").write_text('{"teams":' + "[" * 990 + "]" * 990 + "}")
    for name, cause in (("huge.json", "over the limit of 20 MB"), ("deep.json", "nested more than 50 deep")):
        ran = cli(*command, tmp_path / name)
        assert (ran.status, ran.err.count("\n")) == (2, 1)
        assert name in ran.err
        assert cause in ran.err


def test_nesting_is_counted_outside_strings_and_up_to_the_limit():
    deepest = "[" * fields.DEEPEST + json.dumps('\\"' + "[" * 99) + "]" * fields.DEEPEST
    assert fields.document(deepest) == json.loads(deepest)
    with pytest.raises(InputError, match="nested more than"):
        links.unpack(links.pack({"teams": json.loads(deepest)}))


@given(st.integers(1, 60))
def test_json_cut_anywhere_says_so(length):
    text = '{"format": "courtside-match", "log": [{"at": -12.5, "late": false}]}'
    with pytest.raises(InputError, match="cut off"):
        fields.document(text[:length])


@pytest.mark.parametrize(
    ("content", "seems"),
    [
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
        ('"Round","Player"\r\n1,"Ana"'.encode("utf-8-sig"), "a table"),
        (b"<!doctype html>", "a web page"),
        (b"PK\x03\x04", "a spreadsheet"),
        (b"Ana: shoot", "plain text"),
    ],
)
def test_a_wrong_file_is_named_for_what_it_seems_to_be(content, seems):
    with pytest.raises(InputError, match=f"seems to be {seems}.*wanted here is a match"):
        json_text(content, "a match")


@pytest.mark.parametrize("after", [".", "...", ").", ",", "%E2%80%9D", "%3E", "!"])
@pytest.mark.parametrize("title", ["a", "ab", "abc"])
def test_a_link_opens_with_punctuation_after_it(title, after):
    assert links.unpack(links.pack({"title": title}) + after) == {"title": title}


def test_control_codes_in_names_never_reach_the_terminal(cli):
    ran = cli(
        "blacktop",
        "run",
        "-",
        stdin=json.dumps({"teams": TEAMS, "rounds": [{"Bo\u202e": {"action": "jump"}}]}),
    )
    assert ran.status == 0
    assert "Bo" in ran.out
    assert not {"\x1b", "\u202e"} & set(ran.out)


def test_only_a_name_written_from_right_to_left_is_isolated():
    assert [isolate(name) for name in ("Zoë", "שרה")] == ["Zoë", "\u2068שרה\u2069"]
    assert clean(isolate("שרה")) == "שרה"


@pytest.mark.parametrize("name", ["\u200b", "\u200d \u2060", "\ufeff", "\u3164", "\u2800", "\ufe0f", "\xad"])
def test_a_name_that_draws_nothing_is_refused_unless_it_was_stored(name):
    with pytest.raises(InputError, match="only invisible characters"):
        read_name(name, "a name")
    assert read_name(name, "a name", stored=True) == name


@pytest.mark.parametrize("name", ["👩\u200d🚀", "❤\ufe0f", "می\u200cنا", ".", "🫩"])
def test_a_name_keeps_the_invisible_characters_that_shape_it(name):
    assert read_name(name, "a name") == name


def test_a_terminal_gets_lines_and_isolated_names_but_no_other_codes():
    kept = f"{isolate('שרה')}\tshoots\n"
    assert for_terminal(kept + "a\u202eb\x1b[2J\r\x9b\u2068c") == kept + "a b [2J   c"


@pytest.mark.parametrize(
    "command",
    [
        ("blacktop", "orders", "-", "--roster", "Ana,Bo,Cy,Di,Eli,Fay,Gus,Hal"),
        ("blacktop", "run", "abc\u202e\x1b"),
        ("abc\u202e",),
        ("blacktop", "run", "-", "abc\u202e\x1b"),
    ],
)
def test_every_command_cleans_what_it_prints(cli, command):
    ran = cli(*command, stdin="Ana: shoot, paint\nAna: nvm \u202eabc")
    assert "abc" in ran.out + ran.err
    assert not {"\u202e", "\x1b"} & set(ran.out + ran.err)
