"""A notebook's first page: who shares, and where they start. For a new one it stands above the saved ones."""

from contextlib import suppress
from dataclasses import replace

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import fold
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import OPENING_RACK, TEAM_SIZE, Clockwise, Location, Player, Team
from courtside.blacktop.scout.notebook import MOST_GARNETS, Member, Notebook
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.frame import LONGEST_TITLE, columns, lab, location_field, shelf
from courtside.ui.blacktop.parts.house_rules import house_rule_control
from courtside.ui.blacktop.play.kinds import NOTEBOOK, notebook_name
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Filled, Form, Values
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, panel

_GARNETS_HINT = "The most that any of them brought. If you are unsure, guess high."


class NotebookStart(Screen):
    """With no `id`, for a new notebook."""

    def __init__(self, page: Page, id: str = "") -> None:
        super().__init__(page)
        self._saved = page.store.open(NOTEBOOK, id) if id else None
        self._blank = Notebook(f"Match {len(page.store.all(NOTEBOOK)) + 1}", seed=page.rng.getrandbits(32))
        draft = f"{self._saved.key}:start" if self._saved else "new-notebook"
        self._form = Form(page, draft, self._fields, self._build)
        self._board = Board(page, self._slate, self._place)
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
            "clockwise": Field(
                "Clockwise", notebook.clockwise, Clockwise, options=dict.fromkeys(Clockwise, "")
            ),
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
        shared = {"clockwise": values["clockwise"], "garnets": values["garnets"]}
        return replace(self._notebook, name=values["title"], members=members, **shared)

    def _slate(self) -> Slate:
        """A refused name or number does not take the players off the court."""
        standing, roster = self._form.read().standing, self._notebook.roster()
        with suppress(InputError):
            names = (standing[f"name-{seat}"] for seat in Team.A.seats)
            roster = replace(roster, names=(*names, *roster.names[TEAM_SIZE:]))
        starts = {seat: standing[f"start-{seat}"] for seat in Team.A.seats if standing[f"shares-{seat}"]}
        players = {seat: Player(start) for seat, start in starts.items()}
        orders = {seat: Order(move=start) for seat, start in starts.items()}
        return Slate(roster, standing["clockwise"], players, orders, list(starts), OPENING_RACK, True)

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
        filled, slate = self._form.read(), self._slate()
        team = panel("Your team", self._members(filled), self._board.picker(slate), self._board.editor(slate))
        match = panel(
            "The match",
            el("div.fields", filled.field("title"), filled.field("garnets")),
            house_rule_control("clockwise", slate.clockwise, call(self._form.set)),
        )
        bar = action_bar(
            "The scout works out where the opponents can be.",
            filled.button("Save" if self._saved else "Start scouting"),
        )
        form, court = filled.form(call(self._file), team, match, bar), self._board.court(slate)
        if self._saved:
            self.title, route = "The start", self._saved.route
            cancel = button("Cancel", call(self._cancel, route))
            return lab(
                self.title, columns(court, form), up=(notebook_name(self._notebook), route), actions=cancel
            )
        self.title, saved = "Scout a real match", shelf(self.page, "Your notebooks", NOTEBOOK)
        first = bool(self.page.store.all(NOTEBOOK))
        return lab(self.title, columns(court, [form, not first and saved], first and saved))

    def _members(self, filled: Filled[Notebook]) -> Html:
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
