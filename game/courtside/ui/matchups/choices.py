"""The level and the house rule, as the lobby and the set-up of a practice game offer them."""

from courtside.base.markup import Handler, Html
from courtside.matchups.bots import Level
from courtside.matchups.rules import Cycle
from courtside.ui.kit.house_rules import CYCLE
from courtside.ui.kit.widgets import disclosure, segmented
from courtside.ui.matchups.cards import what_beats_what


def level_choice(level: Level, on_choose: Handler) -> Html:
    return segmented("Opponent", {each: each.title() for each in Level}, level, on_choose)


def cycle_choice(cycle: Cycle, on_choose: Handler) -> Html:
    return disclosure(
        "house-rule",
        "House rule" if cycle is Cycle.STANDARD else f"House rule: {CYCLE.options[cycle].label}",
        segmented(CYCLE.title, {each: CYCLE.options[each].label for each in Cycle}, cycle, on_choose),
        what_beats_what(cycle),
    )
