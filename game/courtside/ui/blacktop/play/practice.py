"""Starting a practice match: at one press, or from the form that is also its pre-game round."""

from dataclasses import replace

from courtside.base.errors import InputError
from courtside.base.markup import Child, call, el
from courtside.blacktop.bots import team_starts
from courtside.blacktop.practice import ROSTER, Practice, starts, tipped_off
from courtside.blacktop.rules.house_rules import read_house_rules, write_house_rules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import DEFAULT_START, OPENING_RACK, Location, Player, Team
from courtside.ui.blacktop.parts.board import Board, Slate
from courtside.ui.blacktop.parts.frame import columns, lab, location_field, shelf
from courtside.ui.blacktop.parts.house_rules import house_rule_controls
from courtside.ui.blacktop.parts.order_editor import setting
from courtside.ui.blacktop.play.kinds import PLAYBOOK, PRACTICE
from courtside.ui.blacktop.sandbox.strategies import described, strategy_field
from courtside.ui.kit.forms import Field, Form, Values
from courtside.ui.kit.house_rules import BLACKTOP
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.store import Document
from courtside.ui.kit.widgets import action_bar, disclosure, panel, segmented

_COACH = "coach"
_ROLES = {str(seat): ROSTER.names[seat] for seat in Team.A.seats} | {_COACH: "All four"}


def _latest(page: Page) -> Document[Practice] | None:
    saved = reversed(page.store.all(PRACTICE).values())
    return next((found for found in saved if not isinstance(found, InputError)), None)


def another(page: Page, like: Practice) -> Document[Practice]:
    """A new match with the same sides and rules, in which the teammates' bot picks every start."""
    seed = page.rng.getrandbits(32)
    draft = tuple(Order(move=start) for start in team_starts(like.teammates, Team.A, seed).values())
    practice = replace(like, seed=seed, script=replace(like.script, rounds=()), draft=draft)
    return page.store.add(PRACTICE, tipped_off(practice))


def play(page: Page) -> Screen:
    """The match in progress, or else a new one."""
    match = _latest(page)
    if not match or match.value.over:
        match = another(page, match.value if match else Practice())
    return Elsewhere(page, match.route)


class NewPractice(Screen):
    """It begins with the choices of the latest match. `against` is the id of a playbook."""

    title = "New practice match"

    def __init__(self, page: Page, against: str = "") -> None:
        super().__init__(page)
        latest = _latest(page)
        self._usual, self._seed = latest.value if latest else Practice(), page.rng.getrandbits(32)
        self._form = Form(page, "new-practice", self._fields, self._build)
        self._board = Board(page, self._slate, self._place)
        if against:
            self._form.set("opponents", page.store.peek(PLAYBOOK, against).id)
            page.remember("lab/practice")

    def _fields(self) -> dict[str, Field]:
        usual, rules = self._usual, write_house_rules(self._usual.script.rules)
        return {
            "opponents": strategy_field(self.page, "Opponents", usual.opponents),
            "teammates": strategy_field(self.page, "Your teammates", usual.teammates),
            "seat": Field("Play as", _COACH if usual.seat is None else str(usual.seat), options=_ROLES),
            "confer": Field("They tell you what they know and plan", usual.confer),
            **{f"start-{seat}": location_field("Start", DEFAULT_START) for seat in Team.A.seats},
            **{
                name: Field(rule.title, rules[name], options=dict.fromkeys(rule.options, ""))
                for name, rule in BLACKTOP.items()
            },
        }

    def _build(self, values: Values) -> Practice:
        return Practice(
            values["opponents"],
            values["teammates"],
            None if values["seat"] == _COACH else int(values["seat"]),
            values["confer"],
            self._seed,
            replace(Practice().script, rules=read_house_rules({name: values[name] for name in BLACKTOP})),
            tuple(Order(move=values[f"start-{seat}"]) for seat in Team.A.seats),
        )

    def _practice(self) -> Practice:
        """As the form stands. A side is refused if its playbook has gone, and then the usual one stands in."""
        filled = self._form.read()
        sides = {
            side: getattr(self._usual, side) for side in ("opponents", "teammates") if side in filled.faults
        }
        return self._build({**filled.standing, **sides})

    def _slate(self) -> Slate:
        practice = self._practice()
        picks = starts(practice)
        players = {seat: Player(start) for seat, start in picks.items()}
        orders = {seat: Order(move=start) for seat, start in picks.items()}
        return Slate(
            ROSTER, practice.script.rules.clockwise, players, orders, practice.mine, OPENING_RACK, True
        )

    def _place(self, seat: int, _part: str, start: Location) -> None:
        self._form.set(f"start-{seat}", start)

    def _tip_off(self, practice: Practice) -> None:
        self.page.go(self.page.store.add(PRACTICE, tipped_off(practice)).route)

    def view(self) -> Child:
        filled, practice, slate = self._form.read(), self._practice(), self._slate()
        roles = segmented("Play as", _ROLES, filled.texts["seat"], call(self._form.set, "seat"))
        with_bots = practice.seat is not None or "teammates" in filled.faults
        options = disclosure(
            "practice-options",
            "Teammates and house rules",
            with_bots and [filled.field("teammates"), filled.field("confer")],
            house_rule_controls(practice.script.rules, call(self._form.set)),
            open="teammates" in filled.faults,
        )
        choices = panel(
            None,
            el("div", filled.field("opponents"), el("small.muted", described(practice.opponents))),
            setting("Play as", roles),
            self._board.picker(slate),
            self._board.editor(slate),
            options,
        )
        bar = action_bar("The other team stays hidden until the end.", filled.button("Tip off"))
        work = [filled.form(call(self._tip_off), choices, bar), shelf(self.page, "Your matches", PRACTICE)]
        return lab(self.title, columns(self._board.court(slate), work))
