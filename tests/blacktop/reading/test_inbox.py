"""Saving an inbox, and its limits."""

import doctest
import json

import pytest

from courtside.base.errors import InputError
from courtside.blacktop import reading
from courtside.blacktop.reading import MOST_BYTES, Inbox, text_of
from tests.blacktop.reading.reading_helpers import NOW, orders, read, when
from tests.paths import SAVES

SAVED = json.loads((SAVES / "inbox-1.json").read_text(encoding="utf-8"))


def test_the_example_in_the_docstring():
    failed, tried = doctest.testmod(reading)
    assert (failed, tried > 0) == (0, True)


def test_a_saved_inbox_opens_with_its_decisions_in_force():
    inbox = Inbox.from_json(SAVED)
    result = read(inbox, deadline=when("12:00"))
    assert orders(result) == {"Ana": "shoot Mid-Left", "Bo": "jump Paint 2", "Cy": "swipe -"}
    assert (result.problems, inbox.to_json()) == ((), SAVED)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"version": 2}, "newer Courtside"),
        ({"entries": [{"kind": "paste", "id": 1, "at": 0, "utc_offset": 0}]}, "entry 1: text is missing"),
        ({"entries": SAVED["entries"][:1] * 2}, "same id"),
        ({"decisions": {"1:1.1": 3}}, "a decision must be text"),
    ],
)
def test_a_damaged_inbox_is_refused_with_the_cause(damage, cause):
    with pytest.raises(InputError, match=cause):
        Inbox.from_json(SAVED | damage)


def test_the_limit_is_one_megabyte_and_is_stated():
    assert Inbox().paste("x" * MOST_BYTES, NOW).pastes
    with pytest.raises(InputError, match="limit of 1 MB"):
        Inbox().paste("é" * (MOST_BYTES // 2 + 1), NOW)
    with pytest.raises(InputError, match="limit of 1 MB"):
        text_of(b"x" * (MOST_BYTES + 1))
