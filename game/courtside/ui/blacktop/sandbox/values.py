"""What the round board shows beside its court: the values that are typed, and what each action would give."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from courtside.base import fields, names
from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, el, fragment
from courtside.base.text import fold
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order, legal_actions
from courtside.blacktop.rules.resolve import resolve
from courtside.blacktop.rules.state import SEATS, State, Team, team_of
from courtside.blacktop.scoresheet import Adjustable, Scoresheet
from courtside.ui.blacktop.sandbox.boards import COUNTS, MOST, SAVED, BoardInUse
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.page import Page

_NAME_KEYS = {"names": [f"name-{seat}" for seat in SEATS], "team_names": [f"team-{team}" for team in Team]}
"""The fields for each part of a roster."""
_NO_BALL = el("span.own", el("b.down", "No ball"))


def key_of(seat: int | None, what: str) -> str:
    return what if seat is None else f"{what}-{seat}"


def _read_count(saved: int, text: str) -> int:
    """The message is short, as it stands in a table's cell. Play may bring more than can be typed."""
    try:
        return saved if text == str(saved) else fields.count(text, "it", most=MOST)
    except InputError:
        raise InputError(f"use 0 to {MOST}") from None


def _free(known: tuple[str, ...], wanted: Mapping[int, str]) -> Mapping[int, str]:
    """Those of the wanted names that can all be had at once, as two can that are swapped."""
    folded = [fold(wanted.get(place, name)) for place, name in enumerate(known)]
    free = {place: name for place, name in wanted.items() if folded.count(fold(name)) == 1}
    return free if len(free) == len(wanted) else _free(known, free)


class Values:
    """The names and counts. Each applies as it is typed; a name that is taken waits until it is free."""

    def __init__(self, page: Page, board: BoardInUse, change: Callable[[Scoresheet, object], None]) -> None:
        self._board, self._change = board, change
        self.form = Form(page, self._draft(), self._fields, lambda _values: None)

    def _draft(self) -> str:
        source = self._board.source
        return f"round:{source.removeprefix(SAVED) if source.startswith(SAVED) else source[-12:]}:values"

    def follow_board(self) -> None:
        self.form.move_draft(self._draft())

    def _fields(self) -> dict[str, Field]:
        roster, state = self._board.sheet.roster, self._board.sheet.standings[self._board.number - 1]

        def name(label: str, part: str, place: int) -> Field:
            read, apply = partial(self._read_name, part, place), partial(self._rename, part, place)
            return Field(label, getattr(roster, part)[place], read, apply)

        def count(label: str, seat: int | None, what: Adjustable) -> Field:
            held = getattr(state if seat is None else state.players[seat], what)
            return Field(
                label, held, partial(_read_count, held), partial(self._set, seat, what), numeric=True
            )

        found = {f"team-{team}": name(f"Name of team {team}", "team_names", i) for i, team in enumerate(Team)}
        for seat in SEATS:
            found[key_of(seat, "name")] = name(f"Name of player {seat + 1}", "names", seat)
            for what in COUNTS:
                found[key_of(seat, what)] = count(f"{roster.names[seat]}'s {what}", seat, what)
        return found | {"rack": count("Balls on the rack", None, "rack")}

    def _set(self, seat: int | None, what: Adjustable, value: int) -> None:
        self._change(self._board.sheet.with_value(self._board.number - 1, seat, what, value), (seat, what))

    def _renamed(self, part: str, place: int, name: str) -> Mapping[int, str]:
        """This name, if it is free, and any that were waiting for it to be."""
        waiting = {}
        for other, key in enumerate(_NAME_KEYS[part]):
            with suppress(InputError):
                if key in self.form.typed:
                    waiting[other] = names.read_name(self.form.typed[key], "a name")
        return _free(getattr(self._board.sheet.roster, part), waiting | {place: name})

    def _read_name(self, part: str, place: int, text: str) -> str:
        if text == getattr(self._board.sheet.roster, part)[place]:
            return text
        name = names.read_name(text, "a name")
        if not fold(name):
            raise InputError("a name is missing")
        if place not in self._renamed(part, place, name):
            raise InputError("that name is taken")
        return name

    def _rename(self, part: str, place: int, name: str) -> None:
        sheet = self._board.sheet
        known = getattr(sheet.roster, part)
        if name == known[place]:
            return
        new = self._renamed(part, place, name)
        renamed: dict[str, Any] = {part: tuple(new.get(at, old) for at, old in enumerate(known))}
        self._change(replace(sheet, roster=replace(sheet.roster, **renamed)), (part, place))
        for other in new.keys() - {place}:
            self.form.set(_NAME_KEYS[part][other], new[other])
            self.form.finish(_NAME_KEYS[part][other], "")


def _gain(amount: int, noun: str) -> Child:
    words = f"{amount:+} {noun}{'s' * (abs(amount) != 1)}".replace("-", "−")
    return bool(amount) and el("b", words, " ", cls="up" if amount > 0 else "down")


@lru_cache(maxsize=128)
def _gains(points: int, balls: int, ours: int, theirs: int) -> Html:
    stopped = balls < 0 and not points and el("b.down", "Stopped ")
    own = [stopped or _gain(points, "pt"), _gain(balls, "ball")]
    teams = el("span.teams", el("span", f"Team +{ours} "), el("span", f"Rivals +{theirs}"))
    return fragment(el("span.own", own if any(own) else "Nothing "), teams)


def yields(sheet: Scoresheet, number: int, seat: int) -> dict[Action, Html]:
    """What each of a player's four actions would give, against the other orders as they are."""
    orders = list(sheet.orders_of(number))
    orders[seat] = Order(buy=orders[seat].buy)  # So that choosing one of them works nothing out again.
    return _yields(sheet.standings[number - 1], tuple(orders), sheet.rules_after(number - 1), seat)


@lru_cache(maxsize=16)
def _yields(before: State, given: tuple[Order, ...], rules: HouseRules, seat: int) -> dict[Action, Html]:
    team, orders, player = team_of(seat), list(given), before.players[seat]
    found = {Action.SHOOT: _NO_BALL}
    for action in legal_actions(player):
        orders[seat] = replace(orders[seat], action=action)
        after = resolve(before, orders, rules).after
        now = after.players[seat]
        teams = (after.score(side) - before.score(side) for side in (team, team.other))
        found[action] = _gains(now.points - player.points, now.balls - player.balls, *teams)
    return found
