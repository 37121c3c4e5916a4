"""Setting up any position, from which a sandbox match then plays a round, or the rest."""

import json
from contextlib import suppress

from courtside.base import fields
from courtside.base.errors import InputError
from courtside.blacktop.court import RING
from courtside.blacktop.hosting.match import Match
from courtside.blacktop.hosting.record import Record
from courtside.blacktop.hosting.sample import SAMPLE_ROSTER
from courtside.blacktop.hosting.scoresheet import Scoresheet
from courtside.blacktop.house_rules import HouseRules
from courtside.blacktop.script import Script, read_script, write_script
from courtside.blacktop.state import opening
from courtside.ui.blacktop.desk.frame import columns
from courtside.ui.blacktop.desk.store import add
from courtside.ui.blacktop.house_rules import house_rule_controls
from courtside.ui.blacktop.position_editor import PositionEditor
from courtside.ui.markup import Child, call, el
from courtside.ui.page import Page, Screen
from courtside.ui.widgets import action_bar, button, heading, panel

_DRAFT = "setting:position"
SPREAD = opening([RING[index] for index in (0, 1, 3, 5, 0, 2, 3, 4)])


class NewPosition(Screen):
    title = "Set up a position"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._editor, self._rules = PositionEditor(SAMPLE_ROSTER, SPREAD, self._keep), HouseRules()
        with suppress(InputError):  # With no draft, or one that cannot be read, the players start spread out.
            draft = read_script(fields.document(page.saves.get(_DRAFT) or ""))
            self._editor.state, self._rules = draft.start, draft.rules

    def view(self) -> Child:
        go = button("Give orders", call(self._create), icon="next", kind="primary")
        reset = button("Start again", call(self._reset), icon="undo", kind="quiet")
        work = [
            panel("The position", self._editor.controls(), actions=reset),
            panel("House rules", house_rule_controls(self._rules, call(self._switch))),
            action_bar(f"Next: round {self._editor.state.played + 1}", go),
        ]
        lead = "Drag the players into place, then give orders and see how the round plays out."
        return el(
            "div.desk",
            heading(self.title, lead=lead),
            columns(self._editor.court(self._rules.clockwise), work),
        )

    def _keep(self) -> None:
        self.page.saves.put(
            _DRAFT, json.dumps(write_script(Script(SAMPLE_ROSTER, self._rules, self._editor.state)))
        )

    def _reset(self) -> None:
        self._editor.state, self._rules = SPREAD, HouseRules()
        self._keep()

    def _switch(self, name: str, option: str) -> None:
        self._rules = self._rules.switched(name, option)
        self._keep()

    def _create(self) -> None:
        state = self._editor.state
        sheet = Scoresheet(f"Position before round {state.played + 1}", SAMPLE_ROSTER, self._rules, state)
        record = Record.new(Match(sheet, started=True), self.page.now(), sandbox=True)
        self.page.go(add(self.page, record).route())
