"""Games against the bot, which are kept in the profile, and the one for points that teaches a newcomer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from courtside.base.markup import Child, Html, call, el
from courtside.matchups.bots import Level
from courtside.matchups.contest import FULL_CLOCK, Contest, Live, played_on
from courtside.matchups.profile import TIPS, Profile
from courtside.matchups.rules import LOSING_SCORE, STREETBALL_BENCH, WINNING_SCORE, HouseRules, Side
from courtside.matchups.script import write_script
from courtside.matchups.season import HOUSE, STREET, TEAMS
from courtside.ui.kit.jobs import Job
from courtside.ui.kit.page import Elsewhere, Page, Screen
from courtside.ui.kit.widgets import button, icon_button, signed
from courtside.ui.matchups import court, endings, table, words
from courtside.ui.matchups.arena import Arena, Phase
from courtside.ui.matchups.cards import pecking_order
from courtside.ui.matchups.profile import PROFILE, ProfileScreen, deal, quick_game

THINK_SECONDS = 4
"""The Legend starts during the last play's reveal, so it is done long before the buzzer."""
TIP_OFF_SECONDS = 1.5
_JUST_DEALT_SECONDS = 2
_TELLS = {
    Level.ROOKIE: "Picks any free card, at random.",
    Level.PRO: "Thinks one play ahead.",
    Level.LEGEND: "Thinks ahead, and mixes up its picks.",
}


def _rival(contest: Contest) -> court.Rival:
    club, tell = HOUSE, _TELLS[contest.level]
    if contest.team is not None:
        club, tell = TEAMS[contest.team].club, TEAMS[contest.team].tell
    elif contest.start.house.streetball:
        club, tell = STREET, "Streetball: cards come back sooner, so you keep choosing."
    return court.Rival(words.opponent(contest), "the bot", club, tell, list(Level).index(contest.level))


class BotGame(Arena, ProfileScreen):
    def __init__(self, page: Page, live: Live) -> None:
        super().__init__(page)
        self.take_up(live)

    def take_up(self, live: Live) -> None:
        self.live, self.rival = live, _rival(live.contest)
        self._settled = live.contest if live.clock < FULL_CLOCK else None
        """Once its clock has run, a play keeps the bot's pick that was saved."""
        self.take_seat()

    @property
    def contest(self) -> Contest:
        return self.live.contest

    @property
    def picked(self) -> int | None:
        return self.live.pick

    def in_step(self, profile: Profile) -> bool:
        """Whether the saved game is this one. If not, the screen follows what another tab has done."""
        raise NotImplementedError

    def with_game(self, profile: Profile, live: Live) -> Profile:
        raise NotImplementedError

    def commit(self, live: Live) -> bool:
        """Save before anything is shown, so that a reload can undo nothing. False if another tab got there first."""
        if not self.in_step(self.page.store.peek(PROFILE).value):
            return False
        self.document.change(lambda profile: self.with_game(profile, live))
        self.live = live
        return True

    def saves_changed(self, key: str) -> None:
        if key == self.document.key:
            self.in_step(self.profile)

    @property
    def needs_solver(self) -> bool:
        return self.contest.level is Level.LEGEND

    @property
    def solving(self) -> Job:
        """The solver is sent the plays so far, never the pick."""
        script = write_script(self.contest.start, self.contest.plays)
        return Job(
            "matchups.solve", {"script": script, "level": self.contest.level, "seconds": THINK_SECONDS}
        )

    def jobs(self) -> Iterator[Job]:
        contest = self.contest
        if self.needs_solver and not (contest.result or contest.game.forced or contest == self._settled):
            yield self.solving

    def thought_out(self) -> Live:
        """With the Legend's pick drawn from the solver's best answer so far."""
        if self.contest.level is not Level.LEGEND or self.contest == self._settled:
            return self.live
        answer = self.page.jobs[self.solving].answer
        return self.live.rethought(answer["bot"]) if answer else self.live

    def choose(self, slot: int) -> None:
        self.commit(replace(self.live, pick=slot))

    def hand_in(self) -> None:
        live = self.thought_out().played(self.page.rng)
        if self.game.forced_on(Side.YOU):
            live = played_on(live, self.page.rng, hurry=self.pace.hurried)
        if self.commit(live):
            self.go_on()

    def trouble(self) -> Child:
        """A caption for while the solver is out of action."""
        failed = self.needs_solver and self.phase is Phase.PICKING and self.page.jobs[self.solving].failure
        return failed and table.line(
            "The background worker stopped. The bot plays this pick by a quick look.", "violation"
        )


def play_now(page: Page) -> Screen:
    """Resume the game in progress, or start one. The address then changes, so that a reload or Back starts none."""
    return _play(page) if page.store.peek(PROFILE).value.live else _play_quick_game(page)


def play_streetball(page: Page) -> Screen:
    page.store.peek(PROFILE).change(
        lambda profile: replace(profile, house=profile.house._replace(bench=STREETBALL_BENCH))
    )
    return _play_quick_game(page)


def _play_quick_game(page: Page) -> Screen:
    profile = page.store.peek(PROFILE).value
    if profile.fault:
        return Elsewhere(page, "matchups")
    deal(page, quick_game(page, profile))
    return _play(page)


def _play(page: Page) -> Screen:
    page.remember("matchups/game")
    return last_game(page, at_once=True)


def last_game(page: Page, *, at_once: bool = False) -> Screen:
    """The game in progress, or else how the last one ended."""
    live = _latest(page.store.peek(PROFILE).value)
    return TimedGame(page, live, at_once) if live else Elsewhere(page, "matchups")


def _latest(profile: Profile) -> Live | None:
    return profile.live or (Live(last) if (last := profile.history.last) else None)


def _tips(house: HouseRules) -> tuple[str, ...]:
    """One for each of the picks that a first game is sure to have."""
    order = ", ".join(f"{style} beats {prey}" for style, prey in pairwise(pecking_order(house.cycle)))
    return (
        f"Tap a card, then Lock in. {order}.",
        f"When Offense wins, it scores its number. Reach {WINNING_SCORE} to win the game.",
        f"When Defense wins, the other side loses the higher number. Drive them to {signed(LOSING_SCORE)} to win.",
        f"In one style, the lower number wins. A played card sits out {house.bench} plays, so plan ahead.",
    )


class TimedGame(BotGame):
    title = "Match-Ups game"

    def __init__(self, page: Page, live: Live, at_once: bool) -> None:
        super().__init__(page, live)
        self._counting_in = False
        if live.contest.result or page.hidden:
            return
        if self._teaching or self.game.forced_on(Side.YOU):  # There is no clock to wait for.
            self.go_on()
        elif at_once:
            self.enter(Phase.TIP_OFF, TIP_OFF_SECONDS)
            # Only a new deal is shown before the clock starts, or leaving and resuming would buy time to think.
            just_dealt = 0 <= page.now() - live.contest.began < _JUST_DEALT_SECONDS
            self.paused = self._counting_in = not just_dealt

    def in_step(self, profile: Profile) -> bool:
        if profile.live == self.live or (self.contest.result and self._on_record(profile)):
            return True
        self._counting_in = False
        if live := _latest(profile):
            self.take_up(live)
        else:
            self.take_up(self.live)
            self.page.go("matchups", replace=True)
        return False

    def _on_record(self, profile: Profile) -> bool:
        return profile.history.last == self.contest or self.contest in profile.history

    def with_game(self, profile: Profile, live: Live) -> Profile:
        played = len(live.contest.plays) > len(self.contest.plays)
        read_a_tip = self._teaching and played and not self.game.forced_on(Side.YOU)
        return replace(profile, tips=min(TIPS, profile.tips + read_a_tip)).advanced(live)

    @property
    def _teaching(self) -> bool:
        return self.profile.tips < TIPS

    def time_allowed(self) -> int | None:
        return None if self._teaching else self.live.clock

    def offer_pick(self) -> None:
        super().offer_pick()
        if self._teaching:
            self.page.announce(_tips(self.game.house)[self.profile.tips])

    def choose(self, slot: int) -> None:
        super().choose(slot)
        # Otherwise a quick player would never see the next tip.
        if self._teaching and self.phase is Phase.REVEAL:
            self.offer_pick()

    def skip_tips(self) -> None:
        self.change(tips=TIPS)
        if self.phase is Phase.PICKING and not self.clock.running:
            self.offer_pick()

    @property
    def may_pause(self) -> bool:
        return self.phase is not Phase.OVER

    def pause(self) -> None:
        self._stop(self.clock.left)

    def overslept(self) -> None:
        self._stop(self.clock.shown)

    def _stop(self, left: int) -> None:
        running, self._counting_in = self.clock.running, False
        super().pause()
        if running:
            self.commit(replace(self.thought_out(), clock=left))

    def visibility_changed(self) -> None:
        if self.page.hidden and (self.clock.running or self.phase is not Phase.PICKING):
            self.pause()

    def close(self) -> None:
        self.pause()

    def ask_to_forfeit(self) -> None:
        self.pause()
        self.page.confirm("Forfeit this game?", "It counts as a loss.", "Forfeit", call(self.forfeit))

    def forfeit(self) -> None:
        if not self.contest.result and self.commit(self.live.forfeited()):
            self.take_up(self.live)
            self.finish()

    def view(self) -> Child:
        page, profile, contest = self.page, self.profile, self.contest
        if self.phase is Phase.OVER:
            reward, ways = endings.reward(profile, contest), endings.ways(page, profile, contest)
            return table.over(self, reward, ways, endings.next_game(page, contest))
        if self.paused and not self.running_out:
            return self._paused()
        tip_up = self._teaching and self.phase is Phase.PICKING and not self.clock.running
        tools = icon_button("pause", "Pause", call(self.toggle_pause)), None
        return table.playing(self, tools, caption=self._tip() if tip_up else self.trouble())

    def _tip(self) -> Html:
        number = self.profile.tips
        count = el("b", f"{number + 1}/{TIPS}", aria_hidden=True)
        skip = icon_button("close", "Skip the tips", call(self.skip_tips))
        return table.line([count, el("p", _tips(self.game.house)[number]), skip], "tip")

    def _paused(self) -> Html:
        banner = court.banner(
            "Get ready" if self._counting_in else "Paused",
            el("p", f"{self.live.clock / 1000:.1f} seconds on the clock", id="time-left"),
            button("Forfeit", call(self.ask_to_forfeit), icon="flag"),
        )
        resume = button(
            "Resume", call(self.toggle_pause), kind="primary", icon="play", id="advance", main=True
        )
        return table.paused(self, banner, resume)
