"""The teams, their bots and the house rules: for a new match, or to change those of a saved one."""

from contextlib import suppress
from dataclasses import replace

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.text import fold
from courtside.blacktop.formats import Script
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.match import LONGEST_TITLE, Match, with_names
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules, read_house_rules, write_house_rules
from courtside.blacktop.rules.state import SEATS, TEAM_SIZE, Roster, State, Team
from courtside.blacktop.scoresheet import Scoresheet
from courtside.ui.blacktop.desk.adjusting import NOTE
from courtside.ui.blacktop.desk.clock import length_control, length_field
from courtside.ui.blacktop.desk.frame import MatchScreen, Move
from courtside.ui.blacktop.desk.hosted import Hosted
from courtside.ui.blacktop.parts.house_rules import house_rule_controls
from courtside.ui.blacktop.parts.round_link import round_route
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, Filled, Form, Values
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, disclosure, heading, panel

_BLANK = Match(Scoresheet("", SAMPLE_ROSTER, HouseRules(), State()))
_MOST_GARNETS = 999
_COLUMNS = {"name": "Player", "usernames": "Usernames", "garnets": "Garnets", "bot": "Bot"}


def _fields(match: Match) -> dict[str, Field]:
    sheet, named = match.sheet, match is not _BLANK
    found = {}
    for team in Team:
        name = sheet.roster.team_name(team) if named else ""
        found[f"team-{team}"] = forms.name(f"Team {team}'s name", name, optional=True)
        for seat in team.seats:
            who = f"Team {team}, player {seat % TEAM_SIZE + 1}"
            name = sheet.roster.names[seat] if named else ""
            found[f"name-{seat}"] = replace(forms.name("a name", name, optional=True), label=f"{who}: name")
            found[f"usernames-{seat}"] = Field(f"{who}: usernames", ", ".join(match.usernames[seat]))
            found[f"bot-{seat}"] = Field(f"{who}: bot", seat in match.bots)
            if not sheet.orders:  # After round 1, garnets change only by an adjustment.
                garnets = forms.number("garnets", sheet.start.players[seat].garnets, _MOST_GARNETS)
                found[f"garnets-{seat}"] = replace(garnets, label=f"{who}: garnets")
    hint = "So that your own messages in a paste are left out."
    found["title"] = forms.name("Title", sheet.title, LONGEST_TITLE, optional=True)
    found["hosts"] = Field("Your Discord names", ", ".join(match.hosts), hint=hint)
    for rule, option in write_house_rules(sheet.rules).items():
        found[rule] = Field(rule, option, options={each.value: each.value for each in OPTIONS[rule]})
    return found


def _roster(values: Values) -> Roster:
    names: list[str] = []
    for seat in SEATS:
        name = values[f"name-{seat}"] or (f"Bot {seat + 1}" if values[f"bot-{seat}"] else "")
        with forms.about(f"name-{seat}"):
            if not name:
                raise InputError("name this player, or give the seat to a bot")
            if fold(name) in map(fold, names):
                raise InputError(f"two players are named {fields.shown(name)}")
        names.append(name)
    first, second = (values[f"team-{team}"] or f"Team {team}" for team in Team)
    return Roster(tuple(names), (first, second))


def _with_teams(match: Match, values: Values) -> Match:
    roster, start = _roster(values), match.sheet.start
    players = tuple(
        replace(player, garnets=values.get(f"garnets-{seat}", player.garnets))
        for seat, player in enumerate(start.players)
    )
    bots = frozenset(seat for seat in SEATS if values[f"bot-{seat}"])
    match = replace(match, sheet=replace(match.sheet, start=replace(start, players=players)), bots=bots)
    keys = [*(f"usernames-{seat}" for seat in SEATS), "hosts"]
    aliases: list[list[str]] = [[] for _ in keys]
    with forms.about("team-B"):
        match = with_names(match, values["title"], roster, aliases[:-1], [])
    for place, key in enumerate(keys):  # One at a time, to learn which field a clash is in.
        if values[key].strip():
            aliases[place] = values[key].split(",")
            with forms.about(key):
                match = with_names(match, values["title"], roster, aliases[:-1], aliases[-1])
    return match


def _rules(values: Values) -> HouseRules:
    return read_house_rules({rule: values[rule] for rule in OPTIONS})


def _seeded(match: Match, page: Page) -> Match:
    return replace(match, seed=page.rng.getrandbits(48)) if match.bots and not match.seed else match


def _teams(filled: Filled[forms.T], match: Match) -> Html:
    def row(seat: int) -> Child:
        bot, garnets = filled.texts[f"bot-{seat}"], f"garnets-{seat}"
        controls = el(
            "div.player-fields",
            filled.control(f"name-{seat}", placeholder=f"{'Bot' if bot else 'Player'} {seat + 1}"),
            filled.control(f"usernames-{seat}", placeholder="optional", autocapitalize="off"),
            filled.control(garnets)
            if garnets in filled.fields
            else el("p", match.sheet.start.players[seat].garnets),
            el("label.check", filled.control(f"bot-{seat}")),
        )
        return [controls, (filled.message(f"{column}-{seat}") for column in _COLUMNS)]

    def card(team: Team) -> Html:
        captions = el(
            "div.player-fields.captions", (el("span", each) for each in _COLUMNS.values()), aria_hidden=True
        )
        rows = el("div.player-table", captions, map(row, team.seats))
        name = filled.field(f"team-{team}", placeholder=f"Team {team}")
        return panel(None, name, rows, cls=f"team-card side-{team.lower()}")

    return el("div.desk-pair", map(card, Team))


def _about(filled: Filled[forms.T]) -> Html:
    return el(
        "div.desk-pair",
        filled.field("title", placeholder="optional"),
        filled.field("hosts", placeholder="optional"),
    )


def _house_rules(filled: Filled[forms.T]) -> Html:
    chosen = _rules({rule: None if rule in filled.faults else filled.texts[rule] for rule in OPTIONS})
    return house_rule_controls(chosen, call(filled.owner.set))


class NewMatch(Screen):
    title = "New match"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._form = Form(
            page, "new-match", lambda: _fields(_BLANK) | {"length": length_field(0)}, self._build
        )
        self._take_old_draft("setting:new-match")

    def view(self) -> Child:
        filled = self._form.read()
        names = button("Use sample names", call(self._sample_names))
        rehearse = button(
            "Rehearse", call(self._rehearse), icon="fork", title="Try these teams on the round board"
        )
        return filled.form(
            call(self._create),
            heading(self.title, names, rehearse),
            _teams(filled, _BLANK),
            panel(
                None,
                length_control(filled),
                _about(filled),
                disclosure("rules", "House rules", _house_rules(filled)),
            ),
            action_bar("Next: starting locations", filled.button("Create the match")),
            cls="desk",
        )

    def _build(self, values: Values) -> Match:
        match = _with_teams(_BLANK, values)
        return replace(match, sheet=match.sheet.with_rules(_rules(values), ""), round_length=values["length"])

    def _sample_names(self) -> None:
        for seat, name in enumerate(SAMPLE_ROSTER.names):
            self._form.set(f"name-{seat}", name)
        for team in Team:
            self._form.set(f"team-{team}", SAMPLE_ROSTER.team_name(team))

    def _rehearse(self) -> None:
        """The form keeps what was typed, for the real match."""
        if match := self._form.read().result:
            self.page.go(round_route(Script(match.sheet.roster, match.sheet.rules, match.sheet.start)))
        else:
            self._form.submit(call(self._create))  # Refused, so it only shows what stands in the way.

    def _create(self, match: Match) -> None:
        record = Record.new(_seeded(match, self.page), self.page.now())
        self.page.go(Hosted.add(self.page, record).route(), replace=True)

    def _take_old_draft(self, key: str) -> None:
        """As the first release kept it."""
        if text := self.page.saves.get(key):
            self.page.saves.remove(key)
            with suppress(InputError):
                draft = fields.mapping(fields.document(text), "the draft")
                for part in ("typed", "rules"):
                    for name, value in fields.mapping(draft.get(part), part).items():
                        self._form.set(name, fields.string(value, name))


class Teams(MatchScreen):
    def __init__(self, page: Page, id: str) -> None:
        super().__init__(page, id)
        self._form = self.hosted.form(
            "teams", lambda: _fields(self.hosted.match) | {"note": NOTE}, self._build
        )

    def moves(self) -> tuple[Move, Move]:
        return None, None

    def body(self) -> Child:
        filled, match = self._form.read(), self.hosted.match
        late = "A change is logged and announced. Earlier rounds stay as they were."
        return filled.form(
            call(self._save),
            _teams(filled, match),
            panel(None, _about(filled)),
            panel(
                "House rules",
                _house_rules(filled),
                bool(match.sheet.orders) and [el("p.muted", late), filled.field("note")],
            ),
            action_bar(None, button("Cancel", call(self._cancel)), filled.button("Save")),
            cls="desk",
        )

    def _build(self, values: Values) -> tuple[Match, HouseRules, str]:
        return _with_teams(self.hosted.match, values), _rules(values), values.get("note", "")

    def _save(self, typed: tuple[Match, HouseRules, str]) -> None:
        match, rules, note = typed
        if (step := steps.set_up(_seeded(match, self.page))) != steps.set_up(self.hosted.match):
            self.hosted.do(step)
        if rules != self.hosted.sheet.rules:
            self.hosted.do(steps.change_rules(rules, note))
        self.page.go(self.hosted.route())

    def _cancel(self) -> None:
        self._form.clear()
        self.page.go(self.hosted.route())
