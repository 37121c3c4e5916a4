"""The teams, their bots and the house rules: for a new match, or to change those of a saved one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from courtside.base import fields
from courtside.base.errors import IllegalError, InputError
from courtside.base.markup import Child, Html, call, el
from courtside.base.names import isolate
from courtside.base.text import fold
from courtside.blacktop.hosting import steps
from courtside.blacktop.hosting.discord import EVERYONE
from courtside.blacktop.hosting.match import HostedMatch, new_person, with_names
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules, read_house_rules, write_house_rules
from courtside.blacktop.rules.state import (
    DEFAULT_GARNETS,
    SEATS,
    TEAM_SIZE,
    Roster,
    State,
    Team,
    opening,
    team_of,
)
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.seats import LONGEST_TITLE
from courtside.ui.blacktop.desk.clock import length_control, length_field
from courtside.ui.blacktop.desk.discord import change_channels, channels_of
from courtside.ui.blacktop.desk.frame import MatchScreen, Move
from courtside.ui.blacktop.desk.hosted import Desk
from courtside.ui.blacktop.desk.tools import NOTE
from courtside.ui.blacktop.parts.house_rules import house_rule_controls
from courtside.ui.blacktop.sandbox.boards import open_board
from courtside.ui.kit import forms
from courtside.ui.kit.forms import Field, FilledForm, Form, Values
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.widgets import action_bar, button, disclosure, heading, notice, panel

_BLANK = HostedMatch(Scoresheet("", SAMPLE_ROSTER, HouseRules(), State()))
_MOST_GARNETS = 999
_COLUMNS = {"name": "Player", "usernames": "Usernames", "garnets": "Garnets", "bot": "Bot"}


def _origins(match: HostedMatch, typed: Mapping[str, str], *, renaming: bool) -> list[int | None]:
    """For each row of the form, the seat in which its person sits in `match`, or None for someone new.

    People are known by their names, wherever those are typed. With `renaming`, a new name in the row of someone
    who is named nowhere else is theirs.
    """
    old = [fold(name) for name in match.sheet.roster.names]
    new = [fold(typed.get(f"name-{seat}", old[seat])) for seat in SEATS]
    return [
        old.index(name) if name in old else seat if renaming and old[seat] not in new else None
        for seat, name in enumerate(new)
    ]


def _fields(match: HostedMatch, origins: list[int | None], *, named: bool = True) -> dict[str, Field]:
    """What has not been typed over follows its person from row to row."""
    sheet, found = match.sheet, {}
    for team in Team:
        name = sheet.roster.team_name(team) if named else ""
        found[f"team-{team}"] = forms.name(f"Team {team}'s name", name, optional=True)
        for seat in team.seats:
            who, origin = f"Team {team}, player {seat % TEAM_SIZE + 1}", origins[seat]
            name = sheet.roster.names[seat] if named else ""
            usernames = () if origin is None else match.usernames[origin]
            found[f"name-{seat}"] = replace(forms.name("a name", name, optional=True), label=f"{who}: name")
            found[f"usernames-{seat}"] = Field(f"{who}: usernames", ", ".join(usernames))
            found[f"bot-{seat}"] = Field(f"{who}: bot", origin in match.bots)
            if not sheet.orders:  # After round 1, garnets change only by an adjustment.
                held = DEFAULT_GARNETS if origin is None else sheet.start.players[origin].garnets
                found[f"garnets-{seat}"] = replace(
                    forms.number("garnets", held, _MOST_GARNETS), label=f"{who}: garnets"
                )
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


def _with_teams(match: HostedMatch, values: Values) -> HostedMatch:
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


def _seeded(match: HostedMatch, page: Page) -> HostedMatch:
    return replace(match, seed=page.rng.getrandbits(48)) if match.bots and not match.seed else match


def _teams(filled: FilledForm[forms.T], fixed_garnets: Mapping[int, int]) -> Html:
    def row(seat: int) -> Child:
        bot, garnets = filled.texts[f"bot-{seat}"], f"garnets-{seat}"
        controls = el(
            "div.player-fields",
            filled.control(f"name-{seat}", placeholder=f"{'Bot' if bot else 'Player'} {seat + 1}"),
            filled.control(f"usernames-{seat}", placeholder="optional", autocapitalize="off"),
            filled.control(garnets) if garnets in filled.fields else el("p", fixed_garnets.get(seat, "")),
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


def _about(filled: FilledForm[forms.T]) -> Html:
    return el(
        "div.desk-pair",
        filled.field("title", placeholder="optional"),
        filled.field("hosts", placeholder="optional"),
    )


def _house_rules(filled: FilledForm[forms.T]) -> Html:
    chosen = _rules({rule: None if rule in filled.faults else filled.texts[rule] for rule in OPTIONS})
    return house_rule_controls(chosen, call(filled.owner.set))


def _cast_of(last: HostedMatch) -> HostedMatch:
    """A match with the same people, who bring what they finished with."""
    if not last.sheet.awards:
        raise IllegalError("that match is not over, so its garnets have not been paid")
    start = opening([None] * len(SEATS), [last.sheet.final_garnets(seat) for seat in SEATS])
    sheet = Scoresheet("", last.sheet.roster, last.sheet.rules, start)
    cast = HostedMatch(sheet, usernames=last.usernames, hosts=last.hosts, people=last.people)
    return replace(cast, bots=last.bots - last.sheet.quit, round_length=last.round_length)


class NewMatch(Screen):
    title = "New match"

    def __init__(self, page: Page, last: str = "") -> None:
        """Given the id of the `last` match, it starts from that cast."""
        super().__init__(page)
        self._last, draft = last, f"match:{last}:next" if last else "new-match"
        self._cast = _cast_of(Desk(page, last).match) if last else _BLANK
        self._form = Form(page, draft, self._fields, self._build)
        if last:
            self.title = "Next match"
        else:
            self._take_old_draft("setting:new-match")

    def _origins(self) -> list[int | None]:
        return _origins(self._cast, self._form.typed, renaming=False)

    def _fields(self) -> dict[str, Field]:
        cast = _fields(self._cast, self._origins(), named=bool(self._last))
        return cast | {"length": length_field(self._cast.round_length)}

    def view(self) -> Child:
        filled = self._form.read()
        names = not self._last and button("Use sample names", call(self._sample_names))
        lead = (
            self._last
            and "Each player brings the garnets that they finished with. Type over anyone who is out."
        )
        rehearse = button(
            "Rehearse", call(self._rehearse), icon="fork", title="Try these teams on the round board"
        )
        return filled.form(
            call(self._create),
            heading(self.title, names, rehearse, lead=lead),
            _teams(filled, {}),
            panel(
                None,
                length_control(filled),
                _about(filled),
                disclosure("rules", "House rules", _house_rules(filled)),
            ),
            action_bar("Next: starting locations", filled.button("Create the match")),
            cls="desk",
        )

    def _build(self, values: Values) -> HostedMatch:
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
            open_board(self.page, match.sheet, 1)
        else:
            # The form has a fault, so submitting it only shows that fault.
            self._form.submit(call(self._create))

    def _create(self, match: HostedMatch) -> None:
        match = _seeded(match.identified(self.page.rng), self.page)
        desk = Desk.add(self.page, Record.new(match, self.page.now()))
        if self._last:
            self._carry_channels(desk)
        self.page.go(desk.route(), replace=True)

    def _carry_channels(self, desk: Desk) -> None:
        """Those who play on keep their Discord channels."""
        pairs = zip(self._origins(), desk.match.people, strict=True)
        heirs = {EVERYONE: EVERYONE} | {
            self._cast.people[origin]: new for origin, new in pairs if origin is not None
        }
        last = channels_of(self.page, self._last)
        kept = {heirs[reader]: replace(each, posts={}) for reader, each in last.items() if reader in heirs}
        change_channels(self.page, desk.id, lambda _none: kept)

    def _take_old_draft(self, key: str) -> None:
        """Move a half-typed form that an older release stored under `key` into this form's draft."""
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
        self._newcomers = [new_person(page.rng) for _ in SEATS]
        self._form = self.desk.form("teams", self._fields, self._build)

    def _origins(self) -> list[int | None]:
        return _origins(self.desk.match, self._form.typed, renaming=True)

    def _fields(self) -> dict[str, Field]:
        return _fields(self.desk.match, self._origins()) | {"note": NOTE}

    def moves(self) -> tuple[Move, Move]:
        return None, None

    def body(self) -> Child:
        filled, match = self._form.read(), self.desk.match
        start = (filled.result[0] if filled.result else match).sheet.start
        garnets = {seat: player.garnets for seat, player in enumerate(start.players)}
        late = "A change is logged and announced. Earlier rounds stay as they were."
        return filled.form(
            call(self._save),
            _teams(filled, garnets),
            self._moves(),
            panel(None, _about(filled)),
            panel(
                "House rules",
                _house_rules(filled),
                bool(match.sheet.orders) and [el("p.muted", late), filled.field("note")],
            ),
            action_bar(None, button("Cancel", call(self._cancel)), filled.button("Save")),
            cls="desk",
        )

    def _moves(self) -> Child:
        """What the names as typed will do, in words."""
        match, origins = self.desk.match, self._origins()
        moved = [origin for seat, origin in enumerate(origins) if origin not in (seat, None)]
        if not moved or not self._form.read().result:
            return el(
                "p.muted.small",
                "To swap players, swap their names. To replace one, use Tools, Player leaves.",
            )
        names = match.sheet.roster.written(isolate).listed([seat for seat in SEATS if seat in moved])
        words = f"{names} will change seats, with their usernames, channels and orders."
        crossing = any(
            team_of(seat) is not team_of(origin) for seat, origin in enumerate(origins) if origin is not None
        )
        if crossing and match.sheet.orders:
            words += (
                " The rounds so far will be refereed again with the new teams, so their results may change."
            )
        return notice(words, tone="warn", role="status")

    def _build(self, values: Values) -> tuple[HostedMatch, HouseRules, str]:
        match = self.desk.match
        _roster(values)  # Two rows with one name would be one person in two seats.
        pairs = zip(self._origins(), self._newcomers, strict=True)
        people = [new if origin is None else match.people[origin] for origin, new in pairs]
        return _with_teams(match.reseated(people), values), _rules(values), values.get("note", "")

    def _save(self, typed: tuple[HostedMatch, HouseRules, str]) -> None:
        match, rules, note = typed
        if (step := steps.SetUp.of(_seeded(match, self.page))) != steps.SetUp.of(self.desk.match):
            self.desk.do(step)
        if rules != self.desk.sheet.rules:
            self.desk.do(steps.ChangeRules(rules, note))
        self.page.go(self.desk.route())

    def _cancel(self) -> None:
        self._form.clear()
        self.page.go(self.desk.route())
