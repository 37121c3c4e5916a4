"""Practice: any two lineups, no clock and no points, with undo and hints."""

from dataclasses import replace

from courtside.base.errors import IllegalError, InputError
from courtside.base.fields import Json
from courtside.base.markup import Child, call, el
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest, Live, next_play
from courtside.matchups.profile import Profile, Slots, filled
from courtside.matchups.rules import (
    BENCH_PLAYS,
    LINEUP_SIZE,
    STREETBALL_BENCH,
    Cycle,
    HouseRules,
    Position,
    Side,
    lineup_fault,
    parse_token,
)
from courtside.matchups.season import team_lineup
from courtside.ui.kit import forms
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, heading, icon_button, link_button, panel, percent, segmented
from courtside.ui.matchups import table, words
from courtside.ui.matchups.arena import REVEAL_SECONDS, Phase
from courtside.ui.matchups.bot_game import BotGame
from courtside.ui.matchups.cards import card_strip
from courtside.ui.matchups.lineup import EVERYTHING, LineupEditor, cycle_choice, level_choice
from courtside.ui.matchups.profile import PROFILE, ProfileScreen, start_practice
from courtside.ui.matchups.words import plain

_BENCHES = {str(BENCH_PLAYS): "Published rules", str(STREETBALL_BENCH): "Streetball"}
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
        level, house = profile.level, profile.house
        slots = [profile.slots, team_lineup(_FIRST_RIVAL, house.cycle)]
        if profile.practice:
            last = profile.practice.contest
            level, house, slots = last.level, last.start.house, [*last.start.lineups]
        return {
            **{side.name: forms.Field(_WHOSE[side], _text(slots[side]), _slots) for side in Side},
            "level": forms.Field("Opponent", level, Level, options={each: each for each in Level}),
            "cycle": forms.Field("House rule", house.cycle, Cycle, options={each: each for each in Cycle}),
            "bench": forms.Field("Rules", str(house.bench), int, options=_BENCHES),
        }

    def _contest(self, values: forms.Values) -> Contest:
        yours, bots = lineups = [filled(values[side.name]) for side in Side]
        for side in Side:
            if fault := lineup_fault(lineups[side]):
                raise IllegalError(f"{_WHOSE[side]}: {plain(fault)}")
        return Contest(Position((yours, bots), HouseRules(values["cycle"], values["bench"])), values["level"])

    def _slots(self, side: Side) -> Slots:
        return _slots(self.form.read().texts[side.name])

    def _chosen(self) -> tuple[Level, HouseRules]:
        texts, house = self.form.read().texts, self.profile.house
        level = next((each for each in Level if each == texts["level"]), self.profile.level)
        cycle = next((each for each in Cycle if each == texts["cycle"]), house.cycle)
        return level, HouseRules(cycle, int(texts["bench"]) if texts["bench"] in _BENCHES else house.bench)

    def set_slots(self, slots: Slots) -> None:
        self.form.set(self.side.name, _text(slots))

    def set_side(self, side: Side) -> None:
        self.side = side

    def deal(self) -> None:
        self.form.set(Side.BOT.name, _text(bot_lineup(*self._chosen(), self.page.rng)))

    def view(self) -> Child:
        typed, (level, house), other = self.form.read(), self._chosen(), self.side.other
        unfinished = self.profile.practice and not self.profile.practice.contest.result
        start = call(self.form.submit, call(start_practice, self.page))
        main = panel(
            None,
            segmented("Lineup to edit", _WHOSE, self.side, call(self.set_side)),
            self.editor.view(lineup_fault(filled(self._slots(self.side)))),
            el(
                "div.play-bar",
                button("Start practice", start, kind="primary", icon="play", main=True, once=True),
            ),
            typed.message(),
        )
        more = el(
            "div.folded",
            level_choice(level, call(self.form.set, "level")),
            segmented("Rules", _BENCHES, str(house.bench), call(self.form.set, "bench")),
            el("h2", _WHOSE[other]),
            card_strip(filled(self._slots(other))),
            button(f"Deal the bot a {level.title()}'s lineup", call(self.deal)),
            cycle_choice(house.cycle, call(self.form.set, "cycle")),
        )
        back = bool(unfinished) and link_button("Back to your last one", "matchups/practice-game")
        lead = "Any cards and no clock, with undo and hints."
        return [heading(self.title, back, lead=lead), el("div.lobby", main, more)]


def last_practice(page: Page) -> Screen:
    live = page.store.peek(PROFILE).value.practice
    return PracticeGame(page, live) if live else Elsewhere(page, "matchups/practice")


class PracticeGame(BotGame):
    title = "Match-Ups practice"

    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page, live)
        self.hints = False
        self._play_on()

    def _play_on(self) -> None:
        if not self.contest.result:
            self.go_on()

    def in_step(self, profile: Profile) -> bool:
        if profile.practice == self.live:
            return True
        self.take_up(profile.practice or self.live)
        if not profile.practice:
            self.page.go("matchups/practice", replace=True)
        elif not self.contest.result:
            self.enter(Phase.TIP_OFF, 2 * REVEAL_SECONDS)  # Any forced play is left to the other tab.
        return False

    def with_game(self, profile: Profile, live: Live) -> Profile:
        return replace(profile, practice=live)

    @property
    def needs_solver(self) -> bool:
        return self.hints or super().needs_solver

    def time_allowed(self) -> None:
        return None

    def toggle_hints(self) -> None:
        self.hints = not self.hints
        self.page.jobs.retry()

    def undo(self) -> None:
        """Back to your last real decision. The bot picks afresh, and its old thinking is cancelled."""
        decisions = [game.played for game in self.contest.positions[:-1] if not game.forced_on(Side.YOU)]
        if decisions:
            self.back_to(decisions[-1])

    def back_to(self, number: int) -> None:
        if self.commit(next_play(self.contest.back_to(number), self.page.rng)):
            self.take_up(self.live)
            self._play_on()

    def key(self, key: str) -> bool:
        if key.lower() in ("u", "ctrl+z"):
            self.undo()
        elif key.lower() == "h":
            self.toggle_hints()
        else:
            return super().key(key)
        return True

    def view(self) -> Child:
        contest = self.contest
        undo = icon_button("undo", "Undo", call(self.undo), disabled=not contest.plays, repeats=True)
        if self.phase is Phase.OVER:
            ways = [
                link_button("Coach's review", words.review_route(contest), icon="hint"),
                link_button("Change lineups", "matchups/practice", icon="edit"),
            ]
            again = button(
                "Play again", call(self.back_to, 0), kind="primary", id="advance", main=True, once=True
            )
            return table.over(self, el("p", "Practice earns no points."), ways, [undo, again])
        middle = el("b.call-out", f"Play {self.game.played + 1}")
        tools = undo, icon_button("hint", "Hints", call(self.toggle_hints), pressed=self.hints)
        if self.trouble() or not (self.hints and self.may_pick and self.phase is Phase.PICKING):
            return table.playing(self, tools, middle=middle, caption=self.trouble())
        answer = self.page.jobs[self.solving].answer
        caption, notes = self._hint(answer) if answer else (table.line("The coach is thinking."), [])
        return table.playing(self, tools, middle=middle, caption=caption, notes=notes)

    def _hint(self, answer: Json) -> tuple[Child, list[Child]]:
        about = "" if answer["exact"] else "~"
        notes: list[Child] = [
            chance is not None
            and el("span.hint", about + percent(chance), cls=slot in answer["best"] and "best")
            for slot, chance in enumerate(answer["hint"])
        ]
        figure = (
            "Each card's winning chance" if answer["exact"] else "An estimate of each card's winning chance"
        )
        return table.line(f"{figure} against the {self.contest.level.title()}.", "past"), notes
