import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, NamedTuple

import pytest

from courtside.base.codec import Between, Format
from courtside.base.errors import InputError, NewerError
from courtside.base.undo import Log
from courtside.blacktop.rules.state import Location


@dataclass(frozen=True)
class Walk:
    TAG: ClassVar = ("step", "walk")
    to: Location
    seat: Annotated[int, Between(0, 7)] | None = None


class Note(NamedTuple):
    text: Annotated[str, str.strip]
    tone: Literal["good", "bad"] = "good"


@dataclass(frozen=True)
class Say:
    TAG: ClassVar = ("step", "say")
    notes: Mapping[int, Note] = field(default_factory=dict)
    heard: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Diary:
    log: Log[Walk | Say]
    pair: tuple[float, int | Location] = (0.5, 1)


DIARY = Format("diary", Diary, (lambda old: old | {"log": {"entries": old["steps"]}},))


def second(step):
    return {"format": "diary", "version": 2, "log": {"entries": [step]}}


def test_a_record_reads_back_as_it_was_written():
    log = Log((Walk(Location.PAINT, 3),)).add(Say({2: Note("hi", "bad")}, frozenset({4, 1}))).undo()
    diary = Diary(log, (2.5, Location.DEEP_MID))
    assert DIARY.read(json.loads(DIARY.text(diary))) == diary


def test_an_older_version_is_upgraded_and_a_newer_one_refused():
    old = {"format": "diary", "version": 1, "steps": [{"step": "say", "notes": {"1": {"text": " a "}}}]}
    assert DIARY.read(old).log.now == Say({1: Note("a")})
    with pytest.raises(NewerError):
        DIARY.read(old | {"version": 3})


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ({"step": "run"}, "unknown step 'run'"),
        ({"step": "walk"}, "to is missing"),
        ({"step": "walk", "to": "Paint", "seat": 8}, "seat must be at most 7"),
        ({"step": "say", "heard": {}}, "heard must be a list"),
    ],
)
def test_a_refusal_names_its_cause(step, cause):
    with pytest.raises(InputError, match=cause):
        DIARY.read(second(step))


def test_a_new_entry_drops_what_could_be_redone_and_the_oldest_beyond_the_limit():
    log = Log(("a",)).add("b").add("c").undo()
    assert (log.now, log.redoable, log.redo().now) == ("b", "c", "c")
    assert log.add("d").entries == ("a", "b", "d")
    assert log.add("d", keep=2) == Log(("b", "d"), 2)
    assert log.amend("e") == Log(("a", "e"), 2)
