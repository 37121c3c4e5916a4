"""Typing a notebook in: its start, and each round. It changes only when a form adds up and is filed."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.fields import LARGEST
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import fold, sentence
from courtside.blacktop.rules.house_rules import HouseRules, read_house_rules, write_house_rules
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import OPENING_RACK, ROUNDS, TEAM_SIZE, Location, Player, Team
from courtside.blacktop.scout.knowledge import MOST_GARNETS, Moment
from courtside.blacktop.scout.notebook import (
    MOST_COUNT,
    Entry,
    Member,
    Notebook,
    Results,
    check_results,
    moments,
    results_of,
)
from courtside.ui.blacktop.parts.board import Board, Formation
from courtside.ui.blacktop.parts.court import player_tag
from courtside.ui.blacktop.parts.frame import LONGEST_TITLE, columns, lab, location_field
from courtside.ui.blacktop.parts.house_rules import house_rule_controls
from courtside.ui.blacktop.play.kinds import NOTEBOOK, notebook_name
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, FilledForm, Form, Values
from courtside.ui.kit.house_rules import BLACKTOP
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import action_bar, button, disclosure, panel

TOTALS = {"ours": "Your team", "theirs": "Opponents", "rack": "Rack"}
_ACTIONS = {str(action): action for action in Action}
_OPTIONS = dict.fromkeys(("", *_ACTIONS), "")


def order_in(values: Values, seat: int) -> Order:
    return Order(values[f"action-{seat}"] or None, values[f"move-{seat}"] or None, values[f"buy-{seat}"])


class RoundForm(Form[Results]):
    """Round `number` is one that was entered, or the next, which begins with the last one's totals."""

    def __init__(self, page: Page, saved: Document[Notebook], number: int) -> None:
        super().__init__(page, f"{saved.key}:round-{number}", self._entered, self._results)
        self._saved, self._number = saved, number

    @property
    def before(self) -> Moment:
        return moments(self._saved.value)[self._number - 1]

    @property
    def sharing(self) -> list[int]:
        return [seat for seat, member in enumerate(self._saved.value.members) if member.shares]

    def order(self, seat: int) -> Order:
        return order_in(self.read().standing, seat)

    def give(self, seat: int, order: Order) -> None:
        for part, value in (("action", order.action or ""), ("move", order.move or ""), ("buy", order.buy)):
            self.set(f"{part}-{seat}", value)

    def fill(self, results: Results) -> None:
        for key, field in self._fields_of(results).items():
            self.set(key, field.value)

    def _entered(self) -> dict[str, Field]:
        rounds = self._saved.value.rounds
        if self._number <= len(rounds):
            return self._fields_of(rounds[self._number - 1])
        last = results_of(self.before)
        entries = tuple(entry and replace(entry, order=Order()) for entry in last.entries)
        return self._fields_of(replace(last, entries=entries))

    def _fields_of(self, results: Results) -> dict[str, Field]:
        fields: dict[str, Field] = {}
        notebook = self._saved.value
        known = {view.seat: view.me for moment in moments(notebook)[: self._number] for view in moment}
        for seat in self.sharing:
            name, told = notebook.members[seat].name, results.entries[seat]
            entry = told or Entry(Order(), known[seat].points, known[seat].balls)
            fields |= {
                f"told-{seat}": Field(f"{name} shared this round", bool(told and told.shared) or not seat),
                f"action-{seat}": Field("Action", entry.order.action or "", _ACTIONS.get, options=_OPTIONS),
                f"move-{seat}": location_field(f"Where {name} is now", entry.order.move, "Choose"),
                f"buy-{seat}": forms.number("Balls bought", entry.order.buy, LARGEST),
                f"points-{seat}": forms.number(f"{name}'s points", entry.points, MOST_COUNT),
                f"balls-{seat}": forms.number(f"{name}'s balls", entry.balls, MOST_COUNT),
            }
        totals = {
            key: forms.number(label, getattr(results, key), MOST_COUNT) for key, label in TOTALS.items()
        }
        return fields | totals | {"adjusted": Field("The host changed someone's points", results.adjusted)}

    def _results(self, values: Values) -> Results:
        """What was entered for a teammate who is unticked, here or at the start, is kept."""
        notebook, followed = self._saved.value, [view.seat for view in self.before]
        filed = notebook.rounds[self._number - 1 : self._number]
        entries = list(filed[0].entries if filed else [None] * TEAM_SIZE)
        for seat in self.sharing:
            order, name, shared = (
                order_in(values, seat),
                isolate(notebook.members[seat].name),
                values[f"told-{seat}"],
            )
            if shared and seat in followed and not (order.action and order.move):
                raise InputError(f"give {name}'s {'move' if order.action else 'action'}")
            if shared or entries[seat] or order != Order():
                entries[seat] = Entry(order, values[f"points-{seat}"], values[f"balls-{seat}"], shared)
        every = tuple(entries)
        results = Results(values["rack"], values["ours"], values["theirs"], every, values["adjusted"])
        check_results(notebook, self.before, results)
        return results


class NotebookRound(Screen):
    def __init__(self, page: Page, id: str, number: str) -> None:
        super().__init__(page)
        self._saved = page.store.open(NOTEBOOK, id)
        self._number = fields.count(number, "the round", 1, min(self.moment() + 1, ROUNDS))
        self._form = RoundForm(page, self._saved, self._number)
        self._board = Board(page, self._formation, self._set)
        self.title = f"{'Correct' if self._number <= self.moment() else 'Enter'} round {self._number}"

    def moment(self) -> int:
        return len(self._saved.value.rounds)

    def saves_changed(self, key: str) -> None:
        if self._number > self.moment() + 1:  # The round before this one was deleted.
            self.page.go(self._saved.route, replace=True)

    def key(self, key: str) -> bool:
        return self._board.key(key)

    def _formation(self) -> Formation:
        """Those who shared both this round and the last: nobody knows where the others stood."""
        notebook, before, values = self._saved.value, self._form.before, self._form.read().standing
        players = {view.seat: view.me for view in before if values[f"told-{view.seat}"]}
        orders = {seat: order_in(values, seat) for seat in players}
        return Formation(
            notebook.roster(), notebook.rules.clockwise, players, orders, list(players), before[0].public.rack
        )

    def _set(self, seat: int, part: str, value: Any) -> None:
        self._form.set(f"{part}-{seat}", value or (0 if part == "buy" else ""))

    def _file(self, results: Results) -> None:
        self._saved.change(
            lambda old: replace(old.with_round(self._number, results), when=int(self.page.now()))
        )
        self.page.go(self._saved.route, replace=True)

    def _cancel(self) -> None:
        self._form.clear()
        self.page.go(self._saved.route, replace=True)

    def view(self) -> Child:
        filled, formation, board = self._form.read(), self._formation(), self._board
        told = panel(
            "Totals after the round",
            self._members(filled, formation),
            el("div.fields", map(filled.field, TOTALS)),
            filled.field("adjusted"),
        )
        form = filled.form(
            call(self._file),
            panel("What was done", board.picker(formation), board.editor(formation)),
            told,
            action_bar(
                self._refusal(filled) or "Copy these from the host's messages.", filled.button("Done")
            ),
        )
        up = notebook_name(self._saved.value), self._saved.route
        cancel = button("Cancel", call(self._cancel))
        return lab(self.title, columns(board.court(formation), form), up=up, actions=cancel)

    def _refusal(self, filled: FilledForm[Results]) -> Child:
        """In the bar, which is always in view. A field's own reason stands beside that field too."""
        return filled.message() or next(
            (el("span.fault", sentence(cause)) for cause in filled.said.values()), None
        )

    def _members(self, filled: FilledForm[Results], formation: Formation) -> Html:
        def row(seat: int) -> Html:
            name, counts = player_tag(formation.roster, seat), (f"points-{seat}", f"balls-{seat}")
            quiet = not filled.texts[f"told-{seat}"]
            return el(
                "div.member",
                el("label.check", filled.control(f"told-{seat}"), name) if seat else name,
                el("span.quiet", "Did not share")
                if quiet and not any(key in filled.faults for key in counts)
                else map(filled.control, counts),
                map(filled.message, counts),
                not quiet and seat not in formation.players and filled.field(f"move-{seat}"),
            )

        captions = (el("span", caption) for caption in ("", "Points", "Balls"))
        head = el("div.member.captions", captions, aria_hidden=True)
        return el("div.members.counts", head, map(row, self._form.sharing))


_GARNETS_HINT = "The most that any of them brought. If you are unsure, guess high."


def _rules_in(values: Values) -> HouseRules:
    return read_house_rules({name: values[name] for name in BLACKTOP})


class NotebookStart(Screen):
    """Who shares, and where they start. With no `id`, for a new notebook."""

    def __init__(self, page: Page, id: str = "") -> None:
        super().__init__(page)
        self._saved = page.store.open(NOTEBOOK, id) if id else None
        self._blank = Notebook(f"Match {len(page.store.all(NOTEBOOK)) + 1}")
        draft = f"{self._saved.key}:start" if self._saved else "new-notebook"
        self._form = Form(page, draft, self._fields, self._build)
        self._board = Board(page, self._formation, self._place)
        self.title = "The start" if self._saved else "Scout a real match"
        page.warm_worker()

    @property
    def _notebook(self) -> Notebook:
        return self._saved.value if self._saved else self._blank

    def _fields(self) -> dict[str, Field]:
        fields: dict[str, Field] = {}
        notebook = self._notebook
        for seat, member in enumerate(notebook.members):
            whose = f"Teammate {seat}'s" if seat else "Your"
            fields |= {
                f"name-{seat}": forms.name(f"{whose} name", member.name),
                f"garnets-{seat}": forms.number(f"{whose} garnets", member.garnets, MOST_GARNETS),
                f"shares-{seat}": Field(f"Teammate {seat} shares", member.shares),
                f"start-{seat}": location_field(f"{whose} start", member.start),
            }
        return fields | {
            "garnets": forms.number(
                "Other players' garnets", notebook.garnets, MOST_GARNETS, hint=_GARNETS_HINT
            ),
            "title": forms.name("Title", notebook.name, LONGEST_TITLE, optional=True),
            **{
                name: Field(
                    rule.title,
                    write_house_rules(notebook.rules)[name],
                    options=dict.fromkeys(rule.options, ""),
                )
                for name, rule in BLACKTOP.items()
            },
        }

    def _build(self, values: Values) -> Notebook:
        members = tuple(
            Member(*(values[f"{part}-{seat}"] for part in ("name", "start", "garnets", "shares")))
            for seat in Team.A.seats
        )
        taken = [
            fold(name) for name in (*(each.name for each in members), *Notebook().roster().names[TEAM_SIZE:])
        ]
        for seat, (member, was) in enumerate(zip(members, self._notebook.members, strict=True)):
            with forms.about(f"name-{seat}"):
                if member.name != was.name and taken.count(fold(member.name)) > 1:
                    raise InputError("that name is taken")
        named = replace(self._notebook, name=values["title"], members=members)
        return replace(named, rules=_rules_in(values), garnets=values["garnets"], when=int(self.page.now()))

    def _formation(self) -> Formation:
        """A refused name or number does not take the players off the court."""
        standing, roster = self._form.read().standing, self._notebook.roster()
        with suppress(InputError):
            names = (standing[f"name-{seat}"] for seat in Team.A.seats)
            roster = replace(roster, names=(*names, *roster.names[TEAM_SIZE:]))
        starts = {seat: standing[f"start-{seat}"] for seat in Team.A.seats if standing[f"shares-{seat}"]}
        players = {seat: Player(start) for seat, start in starts.items()}
        orders = {seat: Order(move=start) for seat, start in starts.items()}
        return Formation(
            roster, _rules_in(standing).clockwise, players, orders, list(starts), OPENING_RACK, True
        )

    def _place(self, seat: int, _part: str, start: Location) -> None:
        self._form.set(f"start-{seat}", start)

    def _file(self, notebook: Notebook) -> None:
        if self._saved:
            self._saved.change(lambda _old: notebook)
        self.page.go((self._saved or self.page.store.add(NOTEBOOK, notebook)).route)

    def _cancel(self, route: str) -> None:
        self._form.clear()
        self.page.go(route)

    def view(self) -> Child:
        filled, formation = self._form.read(), self._formation()
        team = panel(
            "Your team", self._members(filled), self._board.picker(formation), self._board.editor(formation)
        )
        match = panel(
            "The match",
            el("div.fields", filled.field("title"), filled.field("garnets")),
            disclosure(
                "notebook-rules",
                "House rules",
                house_rule_controls(_rules_in(filled.standing), call(self._form.set)),
            ),
        )
        bar = action_bar(
            "The scout works out where the opponents can be.",
            filled.button("Save" if self._saved else "Start scouting"),
        )
        form, court = filled.form(call(self._file), team, match, bar), self._board.court(formation)
        if not self._saved:
            return lab(self.title, columns(court, form), up=("Play", "play"))
        up = notebook_name(self._notebook), self._saved.route
        cancel = button("Cancel", call(self._cancel, self._saved.route))
        return lab(self.title, columns(court, form), up=up, actions=cancel)

    def _members(self, filled: FilledForm[Notebook]) -> Html:
        rows = (
            el(
                "div.member",
                el("label.check", filled.control(f"shares-{seat}")) if seat else el("strong", "You"),
                filled.control(f"name-{seat}"),
                filled.control(f"garnets-{seat}"),
                filled.message(f"name-{seat}"),
                filled.message(f"garnets-{seat}"),
            )
            for seat in Team.A.seats
        )
        captions = (el("span", caption) for caption in ("Shares", "Name", "Garnets"))
        return el("div.members", el("div.member.captions", captions, aria_hidden=True), rows)
