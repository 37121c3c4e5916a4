"""Playbooks: the list of them, and drawing one up on the court."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from courtside.base.text import plural
from courtside.blacktop.court import Location, neighbours
from courtside.blacktop.orders import BALL_PRICE, Action, Order
from courtside.blacktop.playbook import Call, Playbook, Route
from courtside.blacktop.state import DEFAULT_GARNETS, ROUNDS, Player, Roster, Team
from courtside.ui.blacktop.court import Piece, Scene, court
from courtside.ui.blacktop.lab.board import Board, Slate
from courtside.ui.blacktop.lab.drafting import CLOCKWISE, filled, illegal, rerouted
from courtside.ui.blacktop.lab.frame import columns, facts, lab, name_field, round_strip, steps
from courtside.ui.blacktop.lab.shelf import DocumentScreen
from courtside.ui.blacktop.lab.strategies import PLAYBOOKS, saved_playbook, strategy_name
from courtside.ui.blacktop.order_editor import setting
from courtside.ui.icons import icon
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import (
    action_bar,
    button,
    disclosure,
    icon_button,
    link_button,
    panel,
    segmented,
    stepper,
    table,
)

_ROSTER = Roster(("P1", "P2", "P3", "P4", "Q1", "Q2", "Q3", "Q4"), ("Your team", "Opponents"))
_STARTS = (Location.PAINT, Location.MID_RIGHT, Location.DEEP_MID, Location.MID_LEFT)
_STEPS = (
    "Place your four players, then give each an action and a move for all 8 rounds.",
    "Try the plan against every bot, over hundreds of matches.",
    "Export it for your team, or practise against it to find its holes.",
)


def open_screen(page: Page, path: list[str]) -> Screen:
    if path[1:] == ["trial"]:
        from courtside.ui.blacktop.lab.trial import Trial

        return Trial(page, path[0], saved_playbook(page, path[0]))
    return Drawing(page, path[0]) if path else Playbooks(page)


class Playbooks(Screen):
    title = "Playbooks"

    def _new(self) -> None:
        name = f"Playbook {len(PLAYBOOKS.contents(self.page)) + 1}"
        PLAYBOOKS.add(self.page, Playbook(tuple(map(Route, _STARTS)), name))

    def view(self) -> Child:
        pieces = [
            Piece(0, Location.PAINT, action=Action.JUMP, move=Location.MID_RIGHT),
            Piece(1, Location.DEEP_MID, action=Action.SHOOT, move=Location.DEEP_RIGHT),
            Piece(2, Location.DEEP_MID, action=Action.ASSIST, move=Location.DEEP_LEFT),
            Piece(3, Location.MID_LEFT, action=Action.SWIPE, move=Location.PAINT),
        ]
        work = [
            panel("Draw up a plan", steps(_STEPS)),
            PLAYBOOKS.listing(self.page, "Your playbooks", "Playbooks stay in this browser."),
            action_bar("Saved as you draw.", button("New playbook", call(self._new), kind="primary")),
        ]
        return lab("playbooks", self.title, columns(court(Scene(_ROSTER, pieces=pieces)), work))


class Drawing(DocumentScreen[Playbook]):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, PLAYBOOKS, id)
        self._board, self._round = Board(page, self._slate, self._set), 0
        self.changed()

    def changed(self) -> None:
        self._paths = [route.path(CLOCKWISE) for route in self.document.seats]
        self._slips = [f"P{slip.seat}, round {slip.round}: {slip.reason}." for slip in illegal(self.document)]

    def _slate(self) -> Slate:
        number, players, orders = self._round, {}, {}
        for seat, route in enumerate(self.document.seats):
            spent = BALL_PRICE * sum(call.buy for call in route.rounds[: max(0, number - 1)])
            players[seat] = Player(
                self._paths[seat][max(0, number - 1)], garnets=max(0, DEFAULT_GARNETS - spent)
            )
            orders[seat] = route.rounds[number - 1].order(1) if number else Order(move=route.start)
        return Slate(_ROSTER, CLOCKWISE, players, orders, Team.A.seats, pre_game=not number)

    def _reroute(self, seat: int, change: Callable[[Route], Route]) -> None:
        self.change(
            lambda book: replace(
                book, seats=(*book.seats[:seat], change(book.seats[seat]), *book.seats[seat + 1 :])
            )
        )

    def _set(self, seat: int, part: str, value: Any) -> None:
        def change(route: Route) -> Route:
            if part == "move":
                return rerouted(route, self._round, value)
            calls = list(route.rounds)
            calls[self._round - 1] = replace(calls[self._round - 1], **{part: value})
            return replace(route, rounds=tuple(calls))

        self._reroute(seat, change)

    def _fill(self) -> None:
        self.change(lambda book: filled(book, self.page.rng.getrandbits(32)))
        self.page.say("The strong bot has drawn the rest.")

    def _rename(self, name: str) -> None:
        self.change(lambda book: replace(book, name=name))

    def _duplicate(self) -> None:
        self.shelf.add(self.page, replace(self.document, name=f"{strategy_name(self.document)} (copy)"))

    def _show(self, number: int) -> None:
        self._round = number
        self.page.announce(f"Round {number}" if number else "The start")

    def _next(self) -> None:
        self._show(self._round + 1)
        self._board.select(0)
        self.page.focus("top")

    def view(self) -> Child:
        self.title = strategy_name(self.document)
        slate, trial = self._slate(), f"{self.shelf.route}/{self.id}/trial"
        editor = panel(
            f"Round {self._round}" if self._round else "The start",
            self._board.picker(slate),
            self._call_editor(slate) if self._round else self._board.editor(slate),
        )
        gaps = any(not (each.action and each.move) for route in self.document.seats for each in route.rounds)
        plan = panel(
            "The plan",
            name_field("Title", self.document.name, call(self._rename)),
            el("div.plan", table("The whole plan", ["Round", *_ROSTER.names[:4]], self._plan())),
            bool(self._slips)
            and disclosure("slips", plural(len(self._slips), "illegal order"), facts(self._slips)),
            el("p.muted.small", "What you leave out becomes Swipe, and a move clockwise."),
            actions=[
                gaps and button("Fill gaps", call(self._fill), icon="hint"),
                link_button("Try it", trial, icon="play"),
            ],
        )
        onward = (
            button("Next round", call(self._next), kind="primary")
            if self._round < ROUNDS
            else link_button("Try it out", trial, kind="primary")
        )
        status = f"Drag a player to {'move them' if self._round else 'their start'}."
        work = [
            round_strip("Start", self._round, ROUNDS, call(self._show)),
            editor,
            plan,
            action_bar(status, onward),
        ]
        actions = [icon_button("copy", "Duplicate", call(self._duplicate)), self.export_button()]
        return lab("playbooks", self.title, columns(self._board.court(slate), work), actions=actions)

    def _call_editor(self, slate: Slate) -> Html:
        """Unlike in a match, the balls in hand are not known, so a shot needs a second choice."""
        seat = self._board.selected(slate)
        player, planned = slate.players[seat], self.document.seats[seat].rounds[self._round - 1]

        def choice(label: str, part: str, options: dict[Any, Child], chosen: object) -> Html:
            return setting(label, segmented(label, options, chosen, call(self._set, seat, part)))

        actions: dict[Action, Child] = {action: (icon(action), action.title()) for action in Action}
        others: dict[Action, Child] = {
            action: action.title() for action in Action if action is not Action.SHOOT
        }
        buy = stepper(
            "Balls to buy", planned.buy, call(self._set, seat, "buy"), most=player.garnets // BALL_PRICE
        )
        return el(
            "div.stack",
            el(
                "div.order-editor",
                choice("Action", "action", actions, planned.action),
                choice(
                    f"Move from {player.location}",
                    "move",
                    {to: to for to in neighbours(player.location)},
                    planned.move,
                ),
                setting("Buy balls", buy),
            ),
            planned.action is Action.SHOOT
            and choice("With no ball, instead", "otherwise", others, planned.otherwise or Action.SWIPE),
        )

    def _plan(self) -> Iterator[list[Child]]:
        def cell(planned: Call, here: Location) -> Html:
            where = el("abbr", "".join(word[0] for word in here.split("-")), title=here)
            action = planned.action or Action.SWIPE
            words = el("span.sr-only", f" {action}{'' if planned.action else ' by default'}")
            bought = planned.buy > 0 and (icon("garnet"), el("span.sr-only", f" buys {planned.buy}"))
            return el("span.part", where, icon(action), words, bought, cls=not planned.action and "default")

        for index in range(ROUNDS):
            pairs = zip(self.document.seats, self._paths, strict=True)
            yield [index + 1, *(cell(route.rounds[index], path[index]) for route, path in pairs)]
