"""Choosing both lineups for a practice game, from all eighteen kinds."""

from courtside.base.errors import IllegalError, InputError
from courtside.base.markup import Child, call, el
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest
from courtside.matchups.profile import Slots, filled
from courtside.matchups.rules import LINEUP_SIZE, Cycle, HouseRules, Position, Side, lineup_fault, parse_token
from courtside.matchups.season import team_lineup
from courtside.ui.kit import forms
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, heading, link_button, panel, segmented
from courtside.ui.matchups.cards import card_strip
from courtside.ui.matchups.choices import cycle_choice, level_choice
from courtside.ui.matchups.frame import ProfileScreen
from courtside.ui.matchups.lineup_editor import EVERYTHING, LineupEditor
from courtside.ui.matchups.starting import start_practice
from courtside.ui.matchups.words import plain

_WHOSE = {Side.YOU: "Your lineup", Side.BOT: "The bot's lineup"}
_FIRST_RIVAL = 3


def _text(slots: Slots) -> str:
    return ",".join(token.code if token else "" for token in slots)


def _slots(text: str) -> Slots:
    """An empty slot for whatever is not a token, as only a damaged draft could hold that."""
    try:
        tokens = [parse_token(code) if code else None for code in text.split(",")]
    except InputError:
        tokens = []
    return tuple([*tokens, *[None] * LINEUP_SIZE][:LINEUP_SIZE])


class PracticeSetup(ProfileScreen):
    title = "Practice"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.side = Side.YOU
        self.form = forms.Form(page, f"{self.document.key}:practice", self._fields, self._contest)
        self.editor = LineupEditor(page, lambda: (self._slots(self.side), EVERYTHING), self.set_slots)

    def _fields(self) -> dict[str, forms.Field]:
        profile = self.profile
        level, cycle = profile.level, profile.house.cycle
        slots = [profile.slots, team_lineup(_FIRST_RIVAL, cycle)]
        if profile.practice:
            last = profile.practice.contest
            level, cycle, slots = last.level, last.start.cycle, [*last.start.lineups]
        return {
            **{side.name: forms.Field(_WHOSE[side], _text(slots[side]), _slots) for side in Side},
            "level": forms.Field("Opponent", level, Level, options={each: each for each in Level}),
            "cycle": forms.Field("House rule", cycle, Cycle, options={each: each for each in Cycle}),
        }

    def _contest(self, values: forms.Values) -> Contest:
        yours, bots = lineups = [filled(values[side.name]) for side in Side]
        for side in Side:
            if fault := lineup_fault(lineups[side]):
                raise IllegalError(f"{_WHOSE[side]}: {plain(fault)}")
        return Contest(
            Position((yours, bots), HouseRules(values["cycle"], self.profile.house.bench)), values["level"]
        )

    def _slots(self, side: Side) -> Slots:
        return _slots(self.form.read().texts[side.name])

    def _chosen(self) -> tuple[Level, Cycle]:
        texts = self.form.read().texts
        level = next((each for each in Level if each == texts["level"]), self.profile.level)
        return level, next((each for each in Cycle if each == texts["cycle"]), self.profile.house.cycle)

    def set_slots(self, slots: Slots) -> None:
        self.form.set(self.side.name, _text(slots))

    def set_side(self, side: Side) -> None:
        self.side = side

    def deal(self) -> None:
        level, cycle = self._chosen()
        house = self.profile.house._replace(cycle=cycle)
        self.form.set(Side.BOT.name, _text(bot_lineup(level, house, self.page.rng)))

    def view(self) -> Child:
        typed, (level, cycle), other = self.form.read(), self._chosen(), self.side.other
        unfinished = self.profile.practice and not self.profile.practice.contest.result
        start = call(self.form.submit, call(start_practice, self.page))
        main = panel(
            None,
            segmented("Lineup to edit", _WHOSE, self.side, call(self.set_side)),
            self.editor.view(lineup_fault(filled(self._slots(self.side)))),
            el(
                "div.play-bar",
                level_choice(level, call(self.form.set, "level")),
                button("Start practice", start, kind="primary", icon="play", main=True, once=True),
            ),
            typed.message(),
        )
        more = el(
            "div.folded",
            el("h2", _WHOSE[other]),
            card_strip(filled(self._slots(other))),
            button(f"Deal the bot a {level.title()}'s lineup", call(self.deal)),
            cycle_choice(cycle, call(self.form.set, "cycle")),
        )
        back = bool(unfinished) and link_button("Back to your last one", "matchups/practice-game")
        lead = "Any cards, no clock and no points. Take plays back, and ask for hints."
        return [heading(self.title, back, lead=lead), el("div.lobby", main, more)]
