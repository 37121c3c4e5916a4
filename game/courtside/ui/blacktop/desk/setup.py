"""Naming the teams and players: for a new match, or to change those of a saved one."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import LONGEST_NAME, LONGEST_TITLE, Match, with_names
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER
from courtside.blacktop.hosting.scoresheet import Scoresheet
from courtside.blacktop.house_rules import HouseRules, read_house_rules, write_house_rules
from courtside.blacktop.state import DEFAULT_GARNETS, SEATS, TEAM_SIZE, Roster, State, Team
from courtside.ui.blacktop.court import Scene, court
from courtside.ui.blacktop.desk.frame import MatchScreen
from courtside.ui.blacktop.desk.store import Stored, add
from courtside.ui.blacktop.house_rules import house_rule_controls
from courtside.ui.markup import Child, Html, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import action_bar, button, checkbox, field, heading, link_button, panel

_DRAFT = "setting:new-match"
_MOST_GARNETS = 999


class _Form:
    """What is typed, by field. It need not make a match until `match` is called."""

    def __init__(self, changed: Callable[[], object] = lambda: None) -> None:
        self._changed = changed
        self.typed = {"title": "", "hosts": ""} | {f"team-{team}": "" for team in Team}
        for seat in SEATS:
            self.typed |= {
                f"name-{seat}": "",
                f"usernames-{seat}": "",
                f"garnets-{seat}": str(DEFAULT_GARNETS),
            }

    def name(self, roster: Roster) -> None:
        self.typed |= {f"name-{seat}": roster.names[seat] for seat in SEATS}
        self.typed |= {f"team-{team}": roster.team_name(team) for team in Team}

    def fill(self, match: Match) -> None:
        self.name(match.sheet.roster)
        self.typed |= {"title": match.sheet.title, "hosts": ", ".join(match.hosts)}
        for seat, player in enumerate(match.sheet.start.players):
            self.typed[f"usernames-{seat}"] = ", ".join(match.usernames[seat])
            self.typed[f"garnets-{seat}"] = str(player.garnets)

    def match(self, rules: HouseRules) -> Match:
        typed = self.typed
        first, second = (typed[f"team-{team}"].strip() or f"Team {team}" for team in Team)
        roster = Roster(tuple(typed[f"name-{seat}"] for seat in SEATS), (first, second))
        players = tuple(
            replace(player, garnets=fields.count(typed[f"garnets-{seat}"] or None, f"{name}'s garnets"))
            for seat, (name, player) in enumerate(zip(roster.names, State().players, strict=True))
        )
        usernames = [typed[f"usernames-{seat}"].split(",") for seat in SEATS]
        match = Match(Scoresheet("", roster, rules, State(players)))
        return with_names(match, typed["title"], roster, usernames, typed["hosts"].split(","))

    def view(self, *, garnets_fixed: bool = False) -> Child:
        title = self._input("title", maxlength=LONGEST_TITLE, placeholder="Season 2, Main Match 4")
        hint = "So that your own messages in a paste are left out."
        about = (
            field("Title (optional)", title),
            field("Your Discord names (optional)", self._input("hosts"), hint),
        )
        return [
            el("div.desk-pair", (self._team(team, garnets_fixed) for team in Team)),
            panel(None, el("div.desk-pair", about)),
        ]

    def _input(self, key: str, type: str = "text", **attributes: object) -> Html:
        typing = call(self._type, key)
        return el(
            "input",
            type=type,
            value=self.typed[key],
            autocomplete="off",
            on_input=typing,
            cls=None,
            **attributes,
        )

    def _team(self, team: Team, garnets_fixed: bool) -> Html:
        def row(seat: int) -> Html:
            who = f"Team {team}, player {seat % TEAM_SIZE + 1}"
            return el(
                "div.player-fields",
                self._input(
                    f"name-{seat}",
                    aria_label=f"{who}: name",
                    placeholder=f"Player {seat + 1}",
                    maxlength=LONGEST_NAME,
                    required=True,
                ),
                self._input(
                    f"usernames-{seat}",
                    aria_label=f"{who}: usernames",
                    placeholder="optional",
                    autocapitalize="off",
                ),
                self._input(
                    f"garnets-{seat}",
                    "number",
                    aria_label=f"{who}: garnets",
                    min=0,
                    max=_MOST_GARNETS,
                    required=True,
                    disabled=garnets_fixed,
                ),
            )

        name = self._input(f"team-{team}", placeholder=f"Team {team}", maxlength=LONGEST_NAME)
        captions = (el("span", words) for words in ("Player", "Usernames", "Garnets"))
        rows = el(
            "div.player-table",
            el("div.player-fields.captions", captions, aria_hidden=True),
            map(row, team.seats),
        )
        return panel(None, field(f"Team {team}'s name", name), rows, cls=f"team-card side-{team.lower()}")

    def _type(self, key: str, text: str) -> None:
        self.typed[key] = text
        self._changed()


class NewMatch(Screen):
    title = "New match"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._form, self._rules, self._sandbox = _Form(self._keep), HouseRules(), False
        with suppress(InputError):  # With no draft, or one that cannot be read, the form starts empty.
            draft = fields.record(fields.document(page.saves.get(_DRAFT) or ""), "the draft")
            typed = fields.mapping(draft.get("typed"), "typed")
            self._form.typed = {key: fields.string(typed.get(key), key) for key in self._form.typed}
            self._rules, self._sandbox = read_house_rules(draft.get("rules")), bool(draft.get("sandbox"))

    def view(self) -> Child:
        rules = el(
            "div.desk-pair",
            house_rule_controls(self._rules, call(self._switch)),
            el("div.rules-court", court(Scene(SAMPLE_ROSTER, self._rules.clockwise))),
        )
        sandbox = checkbox(
            "This is a rehearsal: let bots fill in orders", self._sandbox, call(self._set_sandbox)
        )
        names = button("Use sample names", call(self._sample_names))
        create = el("button.button.primary", "Create the match", type="submit")
        return el(
            "form.desk",
            heading(self.title, names, lead="Two teams of four. Separate several usernames with commas."),
            self._form.view(),
            panel("House rules", rules, sandbox),
            action_bar("Next: starting locations", create),
            on_submit=call(self._create),
        )

    def _keep(self) -> None:
        draft = {"typed": self._form.typed, "rules": write_house_rules(self._rules), "sandbox": self._sandbox}
        self.page.saves.put(_DRAFT, json.dumps(draft))

    def _switch(self, name: str, option: str) -> None:
        self._rules = self._rules.switched(name, option)
        self._keep()

    def _set_sandbox(self, on: bool) -> None:
        self._sandbox = on
        self._keep()

    def _sample_names(self) -> None:
        self._form.name(SAMPLE_ROSTER)
        self._keep()

    def _create(self, _values: object) -> None:
        record = Record.new(self._form.match(self._rules), self.page.now(), sandbox=self._sandbox)
        self.page.saves.remove(_DRAFT)
        self.page.go(add(self.page, record).route(), replace=True)


class Teams(MatchScreen):
    def __init__(self, stored: Stored) -> None:
        super().__init__(stored)
        self._form = _Form()
        self._shown: object = None

    def body(self) -> Child:
        if (saved := steps.set_up(self.stored.match)) != self._shown:  # At first, and after an undo.
            self._shown = saved
            self._form.fill(self.stored.match)
        fixed = bool(self.stored.sheet.orders)
        save = el("button.button.primary", "Save", type="submit")
        status = "Garnets now change only by an adjustment" if fixed else None
        bar = action_bar(status, link_button("Cancel", self.stored.route()), save)
        return el("form.desk", self._form.view(garnets_fixed=fixed), bar, on_submit=call(self._save))

    def _save(self, _values: object) -> None:
        if (step := steps.set_up(self._form.match(self.stored.sheet.rules))) != self._shown:
            self.stored.do(step)
        self.page.go(self.stored.route())
