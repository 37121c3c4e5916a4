"""Playbooks: the list of them, and drawing one up on the court."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.blacktop.playbook import Call, Playbook, Route
from courtside.blacktop.playbook_edits import CLOCKWISE, filled, illegal, rerouted
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order
from courtside.blacktop.rules.state import DEFAULT_GARNETS, ROUNDS, Location, Player, Roster, Team
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.frame import LONGEST_TITLE, columns, facts, lab, round_strip, shelf
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.play.kinds import PLAYBOOK, strategy_name
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.icons import icon
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import (
    action_bar,
    button,
    disclosure,
    icon_button,
    link_button,
    panel,
    segmented,
    table,
)
from courtside.ui.site.saved import export_button

_ROSTER = Roster(("P1", "P2", "P3", "P4", "Q1", "Q2", "Q3", "Q4"), ("Your team", "Opponents"))
_STARTS = (Location.PAINT, Location.MID_RIGHT, Location.DEEP_MID, Location.MID_LEFT)
_INSTEAD: dict[Action, Child] = {action: action.title() for action in Action if action is not Action.SHOOT}


class Playbooks(Screen):
    title = "Playbooks"

    def _new(self) -> None:
        name = f"Playbook {len(self.page.store.all(PLAYBOOK)) + 1}"
        self.page.go(self.page.store.add(PLAYBOOK, Playbook(tuple(map(Route, _STARTS)), name)).route)

    def view(self) -> Child:
        pitch = "Give four players a start and eight orders each, then try the plan against every bot."
        new = button("New playbook", call(self._new), kind="primary", main=True, once=True)
        top = panel(None, el("div.row.spread", el("p", pitch), new))
        return lab(self.title, top, shelf(self.page, "Your playbooks", PLAYBOOK))


class Drawing(Screen):
    """Round 0 is the start."""

    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(PLAYBOOK, id)
        self._board, self._round = Board(page, self._slate, self._set), 0
        self._form = Form(page, f"{self._saved.key}:title", self._fields, dict)

    def moment(self) -> int:
        return self._round

    def key(self, key: str) -> bool:
        return self._board.key(key)

    def _fields(self) -> dict[str, Field]:
        name = self._saved.value.name
        return {"title": forms.name("Title", name, LONGEST_TITLE, optional=True, apply=self._rename)}

    def _rename(self, name: str) -> None:
        self._saved.change(lambda book: replace(book, name=name))

    def _slate(self) -> Slate:
        done, players, orders = max(0, self._round - 1), {}, {}
        for seat, route in enumerate(self._saved.value.seats):
            spent = BALL_PRICE * sum(call.buy for call in route.rounds[:done])
            players[seat] = Player(route.path(CLOCKWISE)[done], garnets=max(0, DEFAULT_GARNETS - spent))
            orders[seat] = route.rounds[done].order(1) if self._round else Order(move=route.start)
        return Slate(_ROSTER, CLOCKWISE, players, orders, Team.A.seats, pre_game=not self._round)

    def _set(self, seat: int, part: str, value: Any) -> None:
        def change(book: Playbook) -> Playbook:
            routes = list(book.seats)
            if part == "move":
                routes[seat] = rerouted(routes[seat], self._round, value)
            else:
                calls = list(routes[seat].rounds)
                calls[self._round - 1] = replace(calls[self._round - 1], **{part: value})
                routes[seat] = replace(routes[seat], rounds=tuple(calls))
            return replace(book, seats=tuple(routes))

        self._saved.change(change)

    def _fill(self) -> None:
        drawn = self._saved.value.seats
        whole = self._saved.change(lambda book: filled(book, self.page.rng.getrandbits(32))).seats

        def unfill(book: Playbook) -> Playbook:
            if book.seats != whole:
                raise InputError("the plan has changed since, so nothing was taken back")
            return replace(book, seats=drawn)

        self.page.say("The strong bot has drawn the rest.", undo=call(self._saved.change, unfill))

    def _duplicate(self) -> None:
        name = f"{strategy_name(self._saved.value)[: LONGEST_TITLE - 7]} (copy)"
        self.page.go(self.page.store.add(PLAYBOOK, replace(self._saved.value, name=name)).route)

    def _show(self, number: int) -> None:
        self._round = number
        self.page.announce(f"Round {number}" if number else "The start")

    def _next(self) -> None:
        self._show(self._round + 1)
        self._board.select(0)
        self.page.focus("top")

    def view(self) -> Child:
        book, slate, board = self._saved.value, self._slate(), self._board
        self.title, trial = strategy_name(book), f"{self._saved.route}/trial"
        editor = panel(
            f"Round {self._round}" if self._round else "The start",
            board.picker(slate),
            board.editor(slate),
            self._instead(board.selected(slate)),
        )
        gaps = any(not (each.action and each.move) for route in book.seats for each in route.rounds)
        slips = [f"P{slip.seat}, round {slip.round}: {slip.reason}." for slip in illegal(book)]
        plan = panel(
            "The plan",
            self._form.read().field("title"),
            el("div.plan", table("The whole plan", ["Round", *_ROSTER.names[:4]], self._plan())),
            bool(slips) and disclosure("slips", plural(len(slips), "illegal order"), facts(slips)),
            gaps and el("p.muted.small", "What you leave out becomes Swipe, and a move clockwise."),
            actions=[
                gaps and button("Fill gaps", call(self._fill), icon="hint", once=True),
                link_button("Try it", trial, icon="play"),
            ],
        )
        onward = (
            button("Next round", call(self._next), kind="primary", main=True)
            if self._round < ROUNDS
            else link_button("Try it out", trial, kind="primary", main=True)
        )
        bar = action_bar(f"Drag a player to {'move them' if self._round else 'their start'}.", onward)
        work = [round_strip(self._round, ROUNDS, call(self._show)), editor, plan, bar]
        actions = [
            icon_button("copy", "Duplicate", call(self._duplicate), once=True),
            export_button(self.page, self._saved.key, self.title),
        ]
        return lab(
            self.title, columns(board.court(slate), work), up=("Playbooks", "lab/playbooks"), actions=actions
        )

    def _instead(self, seat: int) -> Child:
        """Unlike in a match, the balls in hand are not known, so a shot needs a second choice."""
        planned, label = self._saved.value.seats[seat].rounds[self._round - 1], "With no ball, instead"
        if not self._round or planned.action is not Action.SHOOT:
            return None
        choose = call(self._set, seat, "otherwise")
        return setting(label, segmented(label, _INSTEAD, planned.otherwise or Action.SWIPE, choose))

    def _plan(self) -> Iterator[list[Child]]:
        def cell(planned: Call, here: Location) -> Html:
            where = el("abbr", "".join(word[0] for word in here.split("-")), title=here)
            action = planned.action or Action.SWIPE
            words = el("span.sr-only", f" {action}{'' if planned.action else ' by default'}")
            bought = planned.buy > 0 and (icon("garnet"), el("span.sr-only", f" buys {planned.buy}"))
            return el("span.part", where, icon(action), words, bought, cls=not planned.action and "default")

        paths = [(route, route.path(CLOCKWISE)) for route in self._saved.value.seats]
        for index in range(ROUNDS):
            yield [index + 1, *(cell(route.rounds[index], path[index]) for route, path in paths)]
