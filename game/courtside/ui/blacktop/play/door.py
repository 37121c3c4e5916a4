"""The Play door: a match against bots, a room, a seat that a host sent, or a notebook. It keeps the player's record."""

import re
from dataclasses import replace

from courtside.base.errors import InputError
from courtside.base.markup import Child, Html, call, el
from courtside.blacktop.practice import EASY_SIDE, ROSTER, Practice
from courtside.blacktop.rules.house_rules import read_house_rules, write_house_rules
from courtside.blacktop.rules.state import Team
from courtside.ui.blacktop.parts.frame import lab
from courtside.ui.blacktop.parts.house_rules import house_rule_control
from courtside.ui.blacktop.play.kinds import NOTEBOOK, PRACTICE
from courtside.ui.blacktop.sandbox.strategies import PLAYBOOK, described, strategy_field
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.house_rules import BLACKTOP
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import disclosure, link_button, panel, stat
from courtside.ui.site.saved import import_button, saved_list

_COACH = "coach"
_ROLES = {str(seat): ROSTER.names[seat] for seat in Team.A.seats} | {_COACH: "All four"}
_RULES = [name for name in BLACKTOP if name != "quitter"]  # Nobody quits a match against bots.
_SEAT_LINK = re.compile(r"#/(seat/[\w-]+)", re.ASCII)


def _matches(page: Page) -> list[Document[Practice]]:
    """The oldest first."""
    return [found for found in page.store.all(PRACTICE).values() if not isinstance(found, InputError)]


def _usual(page: Page) -> Practice:
    """The latest match's sides and rules, unless the guide chose them."""
    return next((found.value for found in reversed(_matches(page)) if not found.value.guided), Practice())


def begin(page: Page, like: Practice, *, guided: bool = False) -> str:
    """Start a match with the same sides and rules, and give its route."""
    match = replace(like.anew(page.rng.getrandbits(32)), guided=guided, when=int(page.now()))
    return page.store.add(PRACTICE, match).route


def against_bots(page: Page) -> Screen:
    """The match in progress, or else another like the last. A player's first is guided."""
    if not (matches := _matches(page)):
        return Elsewhere(page, begin(page, Practice(EASY_SIDE), guided=True))
    latest = matches[-1]
    return Elsewhere(page, begin(page, _usual(page)) if latest.value.over else latest.route)


def record(page: Page) -> Child:
    """Over the finished matches that are saved, in which the player had one seat."""
    matches = (found.value for found in _matches(page))
    ends = [
        (match.sheet.awards, match.seat) for match in matches if match.sheet.awards and match.seat is not None
    ]
    named = [awards for awards, seat in ends if seat in awards.candidates]
    shared = sum(len(awards.candidates) > 1 for awards in named)
    stats = (
        stat("Matches", len(ends)),
        stat("Tokens", sum(awards.tokens.get(seat, 0) for awards, seat in ends)),
        stat("Candidate", len(named), bool(shared) and f"{shared} up to a vote"),
    )
    return bool(ends) and el("div.stats", stats, role="group", aria_label="Your record")


def _seat_route(text: str) -> str:
    if not (found := _SEAT_LINK.search(text)):
        raise InputError("paste the link to your seat, from the host's private message")
    return found[1]


class Play(Screen):
    """`against` is the id of a playbook."""

    title = "Play"

    def __init__(self, page: Page, against: str = "") -> None:
        super().__init__(page)
        self._usual, self._choosing = _usual(page), bool(against)
        self._sides = Form(page, "new-practice", self._fields, self._build)
        link = {"link": Field("Your seat's link", read=_seat_route)}
        self._link = Form(page, "seat-link", lambda: link, lambda values: str(values["link"]), secret=True)
        if against:
            self._sides.set("opponents", page.store.peek(PLAYBOOK, against).id)
            page.remember("play")

    def pasted(self, text: str) -> bool:
        if found := _SEAT_LINK.search(text):
            self.page.go(found[1])
        return bool(found)

    def _fields(self) -> dict[str, Field]:
        usual, rules = self._usual, write_house_rules(self._usual.sheet.rules)
        return {
            "opponents": strategy_field(self.page, "Opponents", usual.opponents),
            "teammates": strategy_field(self.page, "Your teammates", usual.teammates),
            "seat": Field("Play as", _COACH if usual.seat is None else str(usual.seat), options=_ROLES),
            "confer": Field("Teammates tell you what they know and plan", usual.confer),
            **{
                name: Field(
                    BLACKTOP[name].title, rules[name], options=dict.fromkeys(BLACKTOP[name].options, "")
                )
                for name in _RULES
            },
        }

    def _build(self, values: Values) -> Practice:
        seat = None if values["seat"] == _COACH else int(values["seat"])
        sheet = replace(
            Practice().sheet, opening_rules=read_house_rules({name: values[name] for name in _RULES})
        )
        return Practice(values["opponents"], values["teammates"], seat, values["confer"], sheet=sheet)

    def _begin(self, like: Practice) -> None:
        self.page.go(begin(self.page, like))

    def view(self) -> Child:
        link = self._link.read()
        friends = panel(
            "With friends",
            el("p.muted", "Two to eight of you, from one link. Nobody has to sit out and host."),
            el("div", link_button("Play with friends", "room", icon="link")),
        )
        seat = panel(
            "From a seat",
            el("p.muted", "A host sends you a link each round. Open it, or paste it here."),
            link.form(call(self.page.go), link.field("link"), link.button("Open", kind=""), cls="link-form"),
        )
        notebook = panel(
            "With no link",
            el(
                "p.muted", "Enter what the host tells you, and the scout finds the opponents and advises you."
            ),
            el("div", link_button("Start a notebook", "lab/notebook", icon="edit")),
        )
        saved = saved_list(self.page, PRACTICE, NOTEBOOK, empty="None yet.")
        yours = panel("Your matches", saved, actions=import_button(self.page))
        return lab(
            self.title, el("div.play-ways", self._bots(), el("div.stack", friends, seat, notebook)), yours
        )

    def _bots(self) -> Html:
        matches, filled = _matches(self.page), self._sides.read()
        label, pitch = (
            "Play against bots",
            "Eight rounds in one seat. Win a Token of Life, and do not come last.",
        )
        if not matches:
            pitch += " The first three rounds teach you the game."
        elif not matches[-1].value.over:
            label = "Continue your match"
        opponents = filled.standing["opponents"] if "opponents" not in filled.faults else None
        sides = filled.form(
            call(self._begin),
            el("div", filled.field("opponents"), opponents and el("small.muted", described(opponents))),
            el("div.fields", filled.field("seat"), filled.field("teammates")),
            filled.field("confer"),
            (house_rule_control(name, filled.texts[name], call(self._sides.set)) for name in _RULES),
            filled.button("Start this match", kind=""),
        )
        return panel(
            "Against bots",
            el("p.muted", pitch),
            link_button(label, "lab/play", kind="primary", main=True),
            record(self.page),
            disclosure(
                "practice-sides",
                "Choose the sides and rules",
                sides,
                open=self._choosing or self._sides.edited,
            ),
            cls="against-bots",
        )
