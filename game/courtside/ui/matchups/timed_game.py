"""A game for points, under the shot clock."""

from dataclasses import replace
from math import ceil

from courtside.matchups.contest import FULL_CLOCK, Live
from courtside.matchups.profile import WIN_POINTS, Profile
from courtside.matchups.rules import Cycle, Result
from courtside.ui.markup import Child, call, el
from courtside.ui.matchups import board
from courtside.ui.matchups.arena import Arena, Phase
from courtside.ui.matchups.locker import load
from courtside.ui.page import Elsewhere, Page, Screen
from courtside.ui.widgets import button, icon_button, link_button

LATE_SECONDS = 3
ASLEEP_SECONDS = 3
"""A tick this late means that the device slept, which pauses the game as a hidden tab does."""


def open_screen(page: Page) -> Screen:
    live = load(page).live
    return TimedGame(page, live) if live else Elsewhere(page, "matchups")


class TimedGame(Arena):
    title = "Match-Ups game"

    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page, live)
        self._deadline = self._tick_due = 0.0
        self.mention_cycle = not page.saves.setting("cycle-mentioned")
        if live.clock == FULL_CLOCK:  # Once its clock has run, a play keeps the bot's pick that was saved.
            self.think()

    def stored(self, profile: Profile) -> Live | None:
        return profile.live

    def with_game(self, profile: Profile, live: Live) -> Profile:
        return profile.advanced(live)

    def moved_elsewhere(self, live: Live | None) -> None:
        if live:
            self.live = live
        else:
            self.page.say("That game was finished in another tab.")
            self.page.go("matchups/history", replace=True)

    @property
    def _tip_off(self) -> bool:
        return self.phase is Phase.PAUSED and not self.live.contest.plays and self.live.clock == FULL_CLOCK

    def begin_play(self) -> None:
        if self.mention_cycle:
            self.mention_cycle = False
            self.page.saves.set_setting("cycle-mentioned", True)
        super().begin_play()
        if self.phase is Phase.PICKING:
            self._deadline = self.page.now() + self.live.clock / 1000
            self._await_tick()

    def _left(self) -> int:
        return min(self.live.clock, max(0, round((self._deadline - self.page.now()) * 1000)))

    def _await_tick(self) -> None:
        """Each tick is aimed at a whole second before the deadline, so that delays never add up."""
        self._tick_due = self._deadline - (ceil(self.live.clock / 1000) - 1)
        self._timer = self.page.after(max(0.0, self._tick_due - self.page.now()), self._tick)

    def _tick(self) -> None:
        if self.page.now() - self._tick_due > ASLEEP_SECONDS:
            self.enter(Phase.PAUSED)
        elif not self._left():
            self._beep(196, 0.5)
            self.reveal(self.live)
        else:
            shown = ceil(self.live.clock / 1000)
            if self.commit(replace(self.live, clock=self._left())):
                if shown > ceil(self.live.clock / 1000) <= LATE_SECONDS:
                    self._beep(880, 0.1)
                self._await_tick()

    def _beep(self, pitch: int, seconds: float) -> None:
        if self.page.saves.setting("sound"):
            self.page.beep(pitch, seconds)

    def pick(self, slot: str) -> None:
        if self._left():  # A pick can arrive between the deadline and its tick.
            super().pick(slot)

    def pause(self) -> None:
        if self.phase is Phase.PICKING:
            self.commit(replace(self.live, clock=self._left()))
        if self.phase is not Phase.OVER:
            self.enter(Phase.OVER if self.live.contest.result else Phase.PAUSED)

    def visibility_changed(self) -> None:
        if self.page.hidden:
            self.pause()

    def close(self) -> None:
        self.pause()

    def key(self, key: str) -> bool:
        if key.lower() != "p":
            return super().key(key)
        self.pause()
        return True

    def ask_to_forfeit(self) -> None:
        self.pause()
        self.page.confirm(
            "Forfeit this game?", "It goes into your record as a loss.", "Forfeit", call(self.forfeit)
        )

    def forfeit(self) -> None:
        if not self.live.contest.result and self.commit(self.live.forfeited()):
            self.think()
            self.begin_play()

    def ending(self) -> str:
        return f"+{WIN_POINTS} CAMPUS points" if self.live.contest.result is Result.WIN else ""

    def caption(self) -> str:
        if self._tip_off:
            return "Read the bot's five, then tip off. You have 7 seconds for each pick."
        return super().caption()

    def view(self) -> Child:
        contest = self.live.contest
        if self.phase is Phase.OVER:
            again = ("Today's result", "matchups/daily") if contest.day else ("Play again", "matchups")
            return self.table(self.floor_content(None), link_button(*again, kind="primary"), None)
        sound = self.page.saves.setting("sound")
        side = el(
            "div.row",
            button(
                "Sound",
                call(self.page.saves.set_setting, "sound", not sound),
                icon="sound" if sound else "mute",
                aria_pressed=sound,
            ),
            not contest.result and button("Forfeit", call(self.ask_to_forfeit), icon="flag"),
        )
        if self.phase is Phase.PAUSED:
            label = "Tip off" if self._tip_off else "Resume"
            go_on = button(label, call(self.advance), kind="primary", icon="play", id="advance")
            return self.table(self._break(), go_on, side, hidden=not self._tip_off or self.page.hidden)
        clock = board.shot_clock(ceil(self.live.clock / 1000))
        controls = [icon_button("pause", "Pause", call(self.pause)), self.main_button()]
        return self.table(self.floor_content(clock), controls, side)

    def _break(self) -> Child:
        contest = self.live.contest
        if not self._tip_off:
            left = el("p", f"{self.live.clock / 1000:.1f} seconds on the clock", id="time-left")
            return el("div.banner", el("h2", "Paused"), left)
        if not self.mention_cycle:
            return el(
                "div.banner", el("h2", "Daily challenge" if contest.day else f"You v the {contest.level}")
            )
        order = (
            "All-Around beats Power" if contest.start.cycle is Cycle.STANDARD else "Power beats All-Around"
        )
        words = (
            f"Here {order}. Some play it the other way round: switch the cycle on the Play tab before a game."
        )
        return el("div.banner", el("h2", "House rule"), el("p.small", words))
