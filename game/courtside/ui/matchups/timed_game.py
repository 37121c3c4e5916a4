"""A game for points, under the shot clock."""

from dataclasses import replace
from math import ceil

from courtside.base.markup import Child, Html, call, el
from courtside.matchups.contest import FULL_CLOCK, Live
from courtside.matchups.profile import TIPS, Profile
from courtside.matchups.rules import Side
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, icon_button
from courtside.ui.matchups import board, court, endings, starting, table, tips
from courtside.ui.matchups.arena import Arena, Phase
from courtside.ui.matchups.pace import INTRO_SECONDS
from courtside.ui.matchups.profile import PROFILE

LATE_SECONDS = 3
ASLEEP_SECONDS = 3
"""A tick this late means that the device slept, which pauses the game as a hidden tab does."""


def play_now(page: Page) -> Screen:
    """Resume the game in progress, or start one. The address then changes, so that a reload or Back starts none."""
    profile = page.store.peek(PROFILE).value
    if not profile.live:
        if profile.fault:
            return Elsewhere(page, "matchups")
        starting.deal(page, starting.quick_game(page, profile))
    page.remember("matchups/game")
    return last_game(page, at_once=True)


def last_game(page: Page, *, at_once: bool = False) -> Screen:
    """The game in progress, or else how the last one ended."""
    live = _latest(page.store.peek(PROFILE).value)
    return TimedGame(page, live, at_once) if live else Elsewhere(page, "matchups")


def _latest(profile: Profile) -> Live | None:
    return profile.live or (Live(profile.history[-1]) if profile.history else None)


class TimedGame(Arena):
    title = "Match-Ups game"

    def __init__(self, page: Page, live: Live, at_once: bool) -> None:
        super().__init__(page, live)
        self._deadline = self._tick_due = 0.0
        self._left = live.clock
        """Milliseconds on the clock at its last tick."""
        if live.contest.result or page.hidden:
            return
        if self._teaching or self.game.forced_on(Side.YOU):  # There is no clock to wait for.
            self.resume()
        elif at_once:
            self._think_afresh()
            self.enter(Phase.INTRO, INTRO_SECONDS)

    def in_step(self, profile: Profile) -> bool:
        if profile.live == self.live or (self.contest.result and self.contest in profile.history):
            return True
        if live := _latest(profile):
            self.take_up(live)
        else:
            self.take_up(self.live)
            self.page.go("matchups", replace=True)
        return False

    def with_game(self, profile: Profile, live: Live) -> Profile:
        read_a_tip = self._teaching and self.may_pick and len(live.contest.plays) > len(self.contest.plays)
        return replace(profile, tips=min(TIPS, profile.tips + read_a_tip)).advanced(live)

    @property
    def _teaching(self) -> bool:
        return self.profile.tips < TIPS

    @property
    def _ticking(self) -> bool:
        return self.phase is Phase.PICKING and not self.paused and bool(self._deadline)

    def _think_afresh(self) -> None:
        """Once its clock has run, a play keeps the bot's pick that was saved."""
        if self.live.clock == FULL_CLOCK:
            self.think()

    def resume(self) -> None:
        if self.phase is Phase.INTRO:
            self._think_afresh()
        super().resume()

    def offer_pick(self) -> None:
        super().offer_pick()
        self._left, self._deadline = self.live.clock, 0.0
        if self._teaching:
            self.page.announce(tips.tip_text(self.profile.tips, self.game.cycle))
        else:
            self._deadline = self.page.now() + self._left / 1000
            self._await_tick()

    def _remaining(self) -> int:
        return min(self._left, max(0, round((self._deadline - self.page.now()) * 1000)))

    def _await_tick(self) -> None:
        """Each tick is aimed at a whole second before the deadline, so that delays never add up."""
        self._tick_due = self._deadline - (ceil(self._left / 1000) - 1)
        self._timer = self.page.after(max(0.0, self._tick_due - self.page.now()), self._tick)

    def _tick(self) -> None:
        if self.page.now() - self._tick_due > ASLEEP_SECONDS:
            self._stop_clock(self._left)
        elif not self._remaining():
            self._beep(196, 0.5)
            self.reveal()
        else:
            shown, self._left = ceil(self._left / 1000), self._remaining()
            if shown > ceil(self._left / 1000) <= LATE_SECONDS:
                self._beep(880, 0.1)
            self._await_tick()

    def _beep(self, pitch: int, seconds: float) -> None:
        if self.page.saves.setting("sound"):
            self.page.beep(pitch, seconds)

    def pick(self, slot: str) -> None:
        if not self._ticking or self._remaining():  # A pick can arrive between the deadline and its tick.
            super().pick(slot)

    def _stop_clock(self, left: int) -> None:
        super().pause()
        self.commit(replace(self.live, clock=left))

    def pause(self) -> None:
        if self._ticking:
            self._stop_clock(self._remaining())
        else:
            super().pause()

    def visibility_changed(self) -> None:
        if self.page.hidden and (self._ticking or self.phase is not Phase.PICKING):
            self.pause()

    def close(self) -> None:
        self.pause()

    def skip_tips(self) -> None:
        self.change(tips=TIPS)
        if self.phase is Phase.PICKING and not self._ticking:
            self.offer_pick()

    def finish(self) -> None:
        if self._last_tip_up:
            self.change(tips=TIPS)
        super().finish()

    @property
    def _last_tip_up(self) -> bool:
        """A game seldom has a fifth pick, so the run-out shows the fifth tip."""
        return self.running_out and self.profile.tips == TIPS - 1

    def ask_to_forfeit(self) -> None:
        self.page.confirm("Forfeit this game?", "It counts as a loss.", "Forfeit", call(self.forfeit))

    def forfeit(self) -> None:
        if not self.contest.result and self.commit(self.live.forfeited()):
            self.take_up(self.live)
            self.finish()

    def view(self) -> Child:
        page, profile, contest = self.page, self.profile, self.contest
        if self.phase is Phase.OVER:
            reward, ways = endings.reward(page, profile, contest), endings.ways(page, profile, contest)
            return table.over(self, reward, ways, endings.next_game(page, contest))
        sound = page.saves.setting("sound")
        sound_button = icon_button(
            "sound" if sound else "mute",
            "Sound",
            call(page.saves.set_setting, "sound", not sound),
            pressed=sound,
        )
        if self.paused and not self.running_out:
            return self._paused(sound_button)
        tip_up = self._last_tip_up or (self._teaching and self.phase is Phase.PICKING and not self._ticking)
        clock = board.shot_clock(ceil((self._left if self._ticking else self.live.clock) / 1000), tip_up)
        tools = icon_button("pause", "Pause", call(self.toggle_pause)), sound_button
        tip = tip_up and tips.tip(profile.tips, self.game.cycle, call(self.skip_tips))
        return table.playing(self, clock, tools, tip)

    def _paused(self, sound_button: Html) -> Html:
        banner = court.banner(
            "Paused",
            el("p", f"{self.live.clock / 1000:.1f} seconds on the clock", id="time-left"),
            button("Forfeit", call(self.ask_to_forfeit), icon="flag"),
        )
        resume = button(
            "Resume", call(self.toggle_pause), kind="primary", icon="play", id="advance", main=True
        )
        return table.paused(self, banner, [resume, sound_button])
