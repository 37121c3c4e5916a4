"""Saving an inbox, and its limits."""

import doctest
import json

import pytest

from courtside.base.errors import InputError
from courtside.blacktop import reading
from courtside.blacktop.reading import INBOX, MOST_BYTES, Inbox, text_of
from courtside.blacktop.rules.orders import Action
from tests.blacktop.reading.reading_helpers import BO, NOW, answered, orders, pasted, read, when
from tests.paths import SAVES

SAVED = json.loads((SAVES / "inbox-1.json").read_text(encoding="utf-8"))


def test_the_example_in_the_docstring():
    failed, tried = doctest.testmod(reading)
    assert (failed, tried > 0) == (0, True)


def test_a_saved_inbox_opens_with_its_decisions_in_force():
    inbox = INBOX.read(SAVED)
    result = read(inbox, deadline=when("12:00"))
    assert orders(result) == {"Ana": "shoot Mid-Left", "Bo": "jump Paint 2", "Cy": "swipe -"}
    assert (result.problems, INBOX.read(INBOX.write(inbox))) == ((), inbox)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 3}, "newer Courtside"),
        ({"entries": [{"kind": "paste", "id": 1, "at": 0, "utc_offset": 0}]}, "text is missing"),
        ({"entries": SAVED["entries"][:1] * 2}, "same id"),
        ({"decisions": {"1:1.1": 3}}, "decisions must be text"),
    ],
)
def test_a_damaged_inbox_is_refused_with_the_cause(damage, cause):
    with pytest.raises(InputError, match=cause):
        INBOX.read(SAVED | damage)


def test_the_limit_is_one_megabyte_and_is_stated():
    assert Inbox().paste("x" * MOST_BYTES, NOW).pastes
    with pytest.raises(InputError, match="limit of 1 MB"):
        Inbox().paste("é" * (MOST_BYTES // 2 + 1), NOW)
    with pytest.raises(InputError, match="limit of 1 MB"):
        text_of(b"x" * (MOST_BYTES + 1))


def test_a_saved_inbox_of_version_2_opens_with_its_answers_and_its_seats_orders():
    saved = json.loads((SAVES / "inbox-2.json").read_text(encoding="utf-8"))
    result = read(INBOX.read(saved))
    assert (orders(result), result.problems) == ({"Ana": "swipe Paint", "Bo": "jump Mid-Left 1"}, ())
    assert INBOX.write(INBOX.read(saved)) == saved


def test_all_that_is_a_players_follows_them_to_another_seat():
    inbox = answered(pasted("jump, mid", onto=0), "Mid-Left").by_hand(BO, "action", Action.SWIPE, NOW)
    inbox = answered(pasted("zed — 1:00 PM\nassist", inbox=inbox), "Cy")
    reading = read(inbox.reseated([4, None, 0, 3, 1, 5, 6, 7]))
    assert (orders(reading), reading.problems) == ({"Ana": "assist -", "Eli": "jump Mid-Left"}, ())
