"""Names are cleaned by the roster itself, so every way in is covered."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from courtside.base.errors import InputError
from courtside.base.names import clean
from courtside.base.text import fold
from courtside.blacktop.formats import read_replay, read_script
from courtside.blacktop.hosting.record import Record
from tests.blacktop.hosting.matches import fresh

odd_names = st.lists(
    st.text("ab (2)\x1b\u202e\u200f\n", min_size=1, max_size=5).filter(fold),
    min_size=8,
    max_size=8,
    unique_by=fold,
)


@given(odd_names)
def test_any_script_that_told_its_players_apart_opens_with_clean_names(names):
    orders = {name: {"buy": seat} for seat, name in enumerate(names)}
    script = read_script({"teams": {"A": names[:4], "B": names[4:]}, "rounds": [orders]})
    assert [order.buy for order in script.orders[0]] == list(range(8))
    assert all(name == clean(name) for name in script.roster.names)
    assert read_script(script.to_json()) == script


def test_an_invisible_name_is_refused_in_a_script_but_opens_in_a_save():
    text = fresh().to_text().replace('"Cy"', '"\u200b"')
    sheet = Record.from_json(json.loads(text)).match.sheet
    with pytest.raises(InputError, match="invisible"):
        read_script(sheet.to_json())


def test_a_replay_is_cleaned_throughout():
    adjustment = {"after": 0, "what": "rack", "value": 1, "note": "so\u202e there"}
    teams = {"A": ["Ana", "Bo\u202e", "Cy", "Di"], "B": list("efgh")}
    data = {"title": "\x1bFinal", "teams": teams, "team_names": {"A": "X\u202e"}, "adjustments": [adjustment]}
    sheet = read_replay(data)
    assert (sheet.title, sheet.roster.names[1], sheet.roster.team_names[0]) == ("Final", "Bo", "X")
    assert sheet.adjustments[0].note == "so there"


def test_a_saved_match_whose_names_differ_by_a_hidden_mark_opens():
    text = fresh().to_text().replace('"Cy"', '"Bo\u200e"').replace('"Di"', '"\u200f"')
    assert Record.from_json(json.loads(text)).match.sheet.roster.names[1:4] == ("Bo", "Bo (2)", "Player 4")
