"""The scout's and the coach's work. The scout's requests have a `Knowledge` under `known`."""

from collections.abc import Iterator

from courtside.base.codec import decode, encode
from courtside.base.fields import Json
from courtside.blacktop.practice import turning_round
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.scout.advice import advise
from courtside.blacktop.scout.knowledge import Goal, Knowledge
from courtside.blacktop.scout.report import report, tracked


def read(request: Json) -> Iterator[Json]:
    """Only the last answer is a Report."""
    known = decode(Knowledge, request["known"], "known")
    for moment in known.moments[1:-1]:  # Each round is cached, so this only adds places to stop.
        tracked(known.up_to(moment[0].public.played))
        yield {}
    yield encode(report(known))


def advice(request: Json) -> Iterator[Json]:
    """Advice for a `goal`, better with each of its `samples`."""
    known = decode(Knowledge, request["known"], "known")
    yield from map(encode, advise(known, Goal(request["goal"]), request["samples"]))


def coach(request: Json) -> Iterator[Json]:
    """The round of a finished `sheet` that mattered most for a `seat`."""
    yield encode(turning_round(Scoresheet.from_json(request["sheet"]), request["seat"]))
