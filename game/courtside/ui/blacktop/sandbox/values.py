"""The values that are typed on the round board: names, counts and the round's number. Each applies at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from courtside.base import fields, names
from courtside.base.errors import InputError
from courtside.base.text import fold
from courtside.blacktop.rules.state import ROUNDS, SEATS, Team
from courtside.ui.blacktop.sandbox.study import COUNTS, RACK, Place, Study
from courtside.ui.kit.forms import Field

MOST = 999
Change = Callable[[Callable[[Study], Study], object], None]


def key_of(seat: int | None, what: str) -> str:
    return what if seat is None else f"{what}-{seat}"


def _read_count(saved: int, text: str) -> int:
    """The message is short, as it stands in a table's cell. A link may bring more than can be typed."""
    try:
        return saved if text == str(saved) else fields.count(text, "it", most=MOST)
    except InputError:
        raise InputError(f"use 0 to {MOST}") from None


def _read_name(known: tuple[str, ...], index: int, text: str) -> str:
    if text == known[index]:
        return text
    name = names.read_name(text, "a name")
    if not fold(name):
        raise InputError("a name is missing")
    if any(fold(name) == fold(other) for place, other in enumerate(known) if place != index):
        raise InputError("that name is taken")
    return name


def typed_values(study: Study, change: Change) -> dict[str, Field]:
    roster, state = study.roster, study.played.before

    def rename(part: str, index: int, name: str) -> None:
        def renamed(old: Study) -> Study:
            known = getattr(old.roster, part)
            return old.rewritten(
                roster=replace(old.roster, **{part: (*known[:index], name, *known[index + 1 :])})
            )

        change(renamed, (part, index))

    def name(label: str, part: str, index: int) -> Field:
        known = getattr(roster, part)
        return Field(label, known[index], partial(_read_name, known, index), partial(rename, part, index))

    def count(label: str, place: Place) -> Field:
        def apply(value: int) -> None:
            change(lambda old: old.with_value(place, value), place)

        return Field(label, place.of(state), partial(_read_count, place.of(state)), apply, numeric=True)

    def renumber(number: int) -> None:
        change(lambda old: old.numbered(number), None)

    numbers = {str(number): f"Round {number}" for number in range(study.at + 1, ROUNDS + 1)}
    found = {f"team-{team}": name(f"Name of team {team}", "team_names", i) for i, team in enumerate(Team)}
    found["round"] = Field("Which round this is", study.number, int, renumber, numbers)
    for seat in SEATS:
        found[key_of(seat, "name")] = name(f"Name of player {seat + 1}", "names", seat)
        for what in COUNTS:
            found[key_of(seat, what)] = count(f"{roster.names[seat]}'s {what}", Place(seat, what))
    return found | {key_of(*RACK): count("Balls on the rack", RACK)}
