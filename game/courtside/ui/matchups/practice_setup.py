"""Choosing both lineups for a practice game, from all eighteen kinds."""

from courtside.base.errors import IllegalError
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest
from courtside.matchups.profile import Slots, filled
from courtside.matchups.rules import Cycle, Game, Side
from courtside.matchups.tokens import lineup_fault
from courtside.ui.markup import Child, call, el
from courtside.ui.matchups.cards import card_strip
from courtside.ui.matchups.lineup_editor import EVERYTHING, LineupEditor
from courtside.ui.matchups.lobby import cycle_choice, level_choice, verdict
from courtside.ui.matchups.locker import ProfileScreen, start_practice
from courtside.ui.page import Page
from courtside.ui.widgets import button, link_button, panel, segmented

_WHOSE = {Side.YOU: "Your lineup", Side.BOT: "The bot's lineup"}


class PracticeSetup(ProfileScreen):
    title = "Match-Ups practice"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.level, self.cycle = self.profile.level, self.profile.cycle
        self.slots: list[Slots] = [self.profile.slots, bot_lineup(self.level, self.cycle, page.rng)]
        if self.profile.practice:
            last = self.profile.practice.contest
            self.level, self.cycle, self.slots = last.level, last.start.cycle, [*last.start.lineups]
        self.side = Side.YOU
        self.editor = LineupEditor(page, lambda: (self.slots[self.side], EVERYTHING), self.set_slots)

    def set_slots(self, slots: Slots) -> None:
        self.slots[self.side] = slots

    def choose(self, name: str, value: Level | Cycle | Side) -> None:
        setattr(self, name, value)

    def deal(self) -> None:
        self.slots[Side.BOT] = bot_lineup(self.level, self.cycle, self.page.rng)

    def begin(self) -> None:
        yours, bots = lineups = [filled(slots) for slots in self.slots]
        for side in Side:
            if fault := lineup_fault(lineups[side]):
                self.side = side
                raise IllegalError(f"{_WHOSE[side]}: {fault}")
        start_practice(self.page, Contest(Game((yours, bots), self.cycle), self.level))

    def view(self) -> Child:
        slots, other = self.slots[self.side], self.side.other
        unfinished = self.profile.practice and not self.profile.practice.contest.result
        return [
            self.top("matchups/practice"),
            panel(
                None,
                level_choice(self.level, call(self.choose, "level")),
                el("p.muted", "No clock and no points. Take plays back, and ask for hints."),
                button("Start practice", call(self.begin), kind="primary", icon="play"),
                bool(unfinished) and link_button("Back to your last one", "matchups/practice-game"),
                cls="play-bar",
            ),
            el(
                "div.split",
                panel(
                    "Lineups",
                    segmented("Lineup to edit", _WHOSE, self.side, call(self.choose, "side")),
                    self.editor.view(slots, EVERYTHING, verdict(lineup_fault(filled(slots)))),
                ),
                el(
                    "div.stack",
                    panel(
                        _WHOSE[other],
                        card_strip(filled(self.slots[other])),
                        button(f"Deal the bot a {self.level.title()}'s lineup", call(self.deal)),
                    ),
                    panel(
                        "House rule: what beats what", cycle_choice(self.cycle, call(self.choose, "cycle"))
                    ),
                ),
            ),
        ]
