"""Playbooks: the list of them, and drawing one up on the court."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from courtside.base import links
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.base.undo import Log
from courtside.blacktop.playbook import CLOCKWISE, Call, Playbook, Route, illegal
from courtside.blacktop.rules.orders import BALL_PRICE, Action, Order
from courtside.blacktop.rules.state import DEFAULT_GARNETS, ROUNDS, Location, Player, Roster, Team
from courtside.blacktop.simulate import NEW_MATCH, filled
from courtside.ui.blacktop.parts.board import Board, Formation
from courtside.ui.blacktop.parts.frame import LONGEST_TITLE, columns, facts, lab, shelf
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.sandbox.odds import OddsPanel, Question
from courtside.ui.blacktop.sandbox.strategies import PLAYBOOK, strategy_name
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Form
from courtside.ui.kit.icons import icon
from courtside.ui.kit.jobs import Job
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

_ROSTER = Roster(("P1", "P2", "P3", "P4", "Q1", "Q2", "Q3", "Q4"), ("Your team", "The bot"))
_TRIAL = "trial"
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
        return lab(self.title, top, shelf(self.page, "Your playbooks", PLAYBOOK), up=("Round board", "round"))


class Drawing(Screen):
    """Round 0 is the start. `trial` opens the odds: it is that word, or their packed choices."""

    def __init__(self, page: Page, id: str, trial: str | None = None) -> None:
        super().__init__(page)
        self._saved = page.store.open(PLAYBOOK, id)
        self._board, self._round = Board(page, self._formation, self._set), 0
        self._form = Form(page, f"{self._saved.key}:title", self._fields, dict)
        self._log = Log((self._saved.value.seats,))
        self._odds: OddsPanel | None = None
        if trial:
            self._odds = OddsPanel(
                page, self._question, {} if trial == _TRIAL else links.unpack(trial), self._remember
            )
            page.focus("odds", top=True)

    def jobs(self) -> Iterable[Job]:
        return self._odds.jobs() if self._odds else ()

    def saves_changed(self, key: str) -> None:
        self._note()

    def moment(self) -> int:
        return self._round

    def key(self, key: str) -> bool:
        if key in ("Ctrl+z", "Ctrl+y", "Ctrl+Shift+z"):
            self._turn(back=key == "Ctrl+z")
            return True
        return self._board.key(key)

    def _note(self) -> None:
        """The plan as it is saved becomes the latest version, whichever tab drew it."""
        if self._saved.value.seats != self._log.now:
            self._log = self._log.add(self._saved.value.seats)

    def _change(self, change: Callable[[Playbook], Playbook]) -> None:
        self._catch_up()
        self._saved.change(change)
        self._note()

    def _catch_up(self) -> None:
        """Word from another tab can come late, and an undo must not write over what it drew."""
        self.page.store.load(self._saved)
        self._note()

    def _turn(self, back: bool) -> None:
        self._catch_up()
        log = self._log.undo() if back else self._log.redo()
        self._saved.change(lambda book: replace(book, seats=log.now))
        self._log = log

    def _question(self) -> Question:
        plan = Playbook(self._saved.value.seats)  # Without its title, or typing that would play it all again.
        return Question(replace(NEW_MATCH, roster=_ROSTER), playbook=plan)

    def _toggle_trial(self) -> None:
        self._odds = None if self._odds else OddsPanel(self.page, self._question, {}, self._remember)
        self._remember()
        if self._odds:
            self.page.focus("odds", top=True)

    def _remember(self) -> None:
        trial = self._odds and (links.pack(chosen) if (chosen := self._odds.chosen()) else _TRIAL)
        self.page.remember(f"{self._saved.route}/{trial}" if trial else self._saved.route)

    def _fields(self) -> dict[str, Field]:
        name = self._saved.value.name
        return {"title": forms.name("Title", name, LONGEST_TITLE, optional=True, apply=self._rename)}

    def _rename(self, name: str) -> None:
        self._saved.change(lambda book: replace(book, name=name))

    def _formation(self) -> Formation:
        done, players, orders = max(0, self._round - 1), {}, {}
        for seat, route in enumerate(self._saved.value.seats):
            spent = BALL_PRICE * sum(call.buy for call in route.rounds[:done])
            players[seat] = Player(route.path(CLOCKWISE)[done], garnets=max(0, DEFAULT_GARNETS - spent))
            orders[seat] = route.rounds[done].order(1) if self._round else Order(move=route.start)
        return Formation(_ROSTER, CLOCKWISE, players, orders, Team.A.seats, pre_game=not self._round)

    def _set(self, seat: int, part: str, value: Any) -> None:
        def change(book: Playbook) -> Playbook:
            routes = list(book.seats)
            if part == "move":
                routes[seat] = routes[seat].rerouted(self._round, value)
            else:
                calls = list(routes[seat].rounds)
                calls[self._round - 1] = replace(calls[self._round - 1], **{part: value})
                routes[seat] = replace(routes[seat], rounds=tuple(calls))
            return replace(book, seats=tuple(routes))

        self._change(change)

    def _fill(self) -> None:
        self._change(lambda book: filled(book, self.page.rng.getrandbits(32)))
        self.page.say("The strong bot has drawn the rest.")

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
        book, formation, board = self._saved.value, self._formation(), self._board
        self.title, trial = strategy_name(book), call(self._toggle_trial)
        editor = panel(
            f"Round {self._round}" if self._round else "The start",
            board.picker(formation),
            board.editor(formation),
            self._instead(board.selected(formation)),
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
                button("Try it", trial, icon="chart", aria_pressed=bool(self._odds), once=True),
            ],
        )
        onward = (
            button("Next round", call(self._next), kind="primary", main=True)
            if self._round < ROUNDS
            else not self._odds and button("Try it out", trial, kind="primary", main=True, once=True)
        )
        bar = action_bar(f"Drag a player to {'move them' if self._round else 'their start'}.", onward)
        rounds = {n: (el("span.sr-only", "Round "), n) if n else "Start" for n in range(ROUNDS + 1)}
        strip = el("div.rounds", segmented("Rounds", rounds, self._round, call(self._show)))
        practise = link_button("Practise against it", f"lab/practice/against/{self._saved.id}")
        work = [strip, editor, (self._odds.view(), practise) if self._odds else None, plan, bar]
        actions = [
            icon_button(
                "undo", "Undo", call(self._turn, True), disabled=not self._log.undoable, repeats=True
            ),
            icon_button(
                "redo", "Redo", call(self._turn, False), disabled=not self._log.redoable, repeats=True
            ),
            icon_button("copy", "Duplicate", call(self._duplicate), once=True),
            export_button(self.page, self._saved.key, self.title),
        ]
        return lab(
            self.title,
            columns(board.court(formation), work),
            up=("Playbooks", "lab/playbooks"),
            actions=actions,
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
