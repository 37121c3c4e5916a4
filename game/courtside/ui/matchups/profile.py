"""The profile on the page: how the store keeps it, how a game is started in it, and what its screens share."""

from dataclasses import replace
from typing import Any

from courtside.base.errors import IllegalError
from courtside.base.markup import Child, Handler, Html, call, el
from courtside.base.text import plural
from courtside.matchups.bots import Level, first_game_lineup, quick_lineup
from courtside.matchups.contest import Contest, Live, next_play
from courtside.matchups.profile import (
    FORMAT,
    STARTER_PROGRAM,
    Occasion,
    Profile,
    filled,
    merged,
    occasion_of,
    profile_from,
    prove_profile,
    salvage_profile,
    write_profile,
)
from courtside.matchups.rules import HouseRules, Lineup, Position
from courtside.matchups.season import TEAMS, team_lineup
from courtside.ui.kit.page import Page, Screen
from courtside.ui.kit.store import Kind, Summary
from courtside.ui.kit.widgets import button, heading, tabs
from courtside.ui.matchups.words import plain


def _describe(profile: Profile) -> Summary:
    parts = (
        f"rating {profile.rating}",
        plural(profile.points, "point"),
        plural(sum(profile.program.values()), "token"),
        plural(len(profile.history), "game"),
    )
    last = profile.history.last
    return Summary("Match-Ups profile", ", ".join(parts), last.began if last else None)


def _precious(profile: Profile) -> bool:
    return bool(profile.history or profile.lineups) or profile.program != STARTER_PROGRAM


PROFILE = Kind(
    "profile",
    FORMAT.name,
    read=profile_from,
    write=FORMAT.text,
    describe=_describe,
    route="matchups",
    blank=Profile,
    salvage=salvage_profile,
    proof=prove_profile,
    merge=merged,
    shelve=Profile.shelved,
    whole=write_profile,
    precious=_precious,
)


def quick_game(page: Page, profile: Profile) -> Contest:
    house = profile.house
    newcomer = profile.level is Level.ROOKIE and not profile.history
    yours, rng = _lineup(profile), page.rng
    bots = (
        first_game_lineup(yours, house, rng) if newcomer else quick_lineup(profile.level, yours, house, rng)
    )
    return Contest(Position((yours, bots), house), profile.level)


def season_game(profile: Profile, team: int) -> Contest:
    """The season keeps the published bench."""
    if team > profile.teams_beaten:
        raise IllegalError(f"beat the {TEAMS[profile.teams_beaten].name} first")
    cycle = profile.house.cycle
    start = Position((_lineup(profile), team_lineup(team, cycle)), HouseRules(cycle))
    return Contest(start, TEAMS[team].level, team=team)


def _lineup(profile: Profile) -> Lineup:
    if fault := profile.fault:
        raise IllegalError(plain(fault))
    return filled(profile.slots)


def deal(page: Page, contest: Contest) -> Profile:
    """Put it on the court. If its occasion has an unfinished game, that one goes on: a new deal would dodge it."""
    fresh = next_play(replace(contest, began=int(page.now())), page.rng)
    return _take_up(page, occasion_of(contest), fresh)


def resume_game(page: Page, occasion: Occasion) -> None:
    page.go("matchups/play" if _take_up(page, occasion).live else "matchups/game")


def resume_waiting(page: Page) -> None:
    for live in page.store.peek(PROFILE).value.waiting[:1]:
        resume_game(page, occasion_of(live.contest))


def _take_up(page: Page, occasion: Occasion, fresh: Live | None = None) -> Profile:
    def take_up(profile: Profile) -> Profile:
        live = profile.in_progress(occasion) or fresh
        if live and profile.live not in (None, live):
            page.say("Your other game waits under History.")
        return profile.taking_up(live) if live else profile

    return page.store.peek(PROFILE).change(take_up)


def start_game(page: Page, contest: Contest, *, in_place: bool = False) -> None:
    # Two lineups can be a tie before the first play.
    page.go("matchups/play" if deal(page, contest).live else "matchups/game", replace=in_place)


def start_practice(page: Page, contest: Contest) -> None:
    displaced = page.store.peek(PROFILE).value.practice
    _practise(page, next_play(replace(contest.bare, result=None), page.rng))
    if displaced and displaced.contest.plays and not displaced.contest.result:
        page.say("This replaces your unfinished practice game.", undo=call(_practise, page, displaced))


def _practise(page: Page, live: Live) -> None:
    page.store.peek(PROFILE).change(lambda profile: replace(profile, practice=live))
    page.go("matchups/practice-game")


_TABS = {
    "matchups": "Play",
    "matchups/season": "Season",
    "matchups/daily": "Daily",
    "matchups/program": "Program",
    "matchups/history": "History",
}


class ProfileScreen(Screen):
    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.document = page.store.open(PROFILE)

    @property
    def profile(self) -> Profile:
        return self.document.value

    def change(self, **parts: Any) -> None:
        self.document.change(lambda profile: replace(profile, **parts))

    def warm_up(self, level: Level) -> None:
        """The Legend thinks in the worker, which should be running before its first pick."""
        if level is Level.LEGEND:
            self.page.warm_worker()

    def top(self, route: str) -> Child:
        rating = el("p.points", el("strong", self.profile.rating), " rating")
        points = el("p.points", el("strong", f"{self.profile.points:,}", id="points"), " CAMPUS points")
        return [heading("Match-Ups", rating, points), tabs("Match-Ups", _TABS, route)]

    def play_button(self, label: str, play: Handler, occasion: Occasion = "quick", **attributes: Any) -> Html:
        """Or the way back to this occasion's game in progress, which must end before another begins."""
        if self.profile.in_progress(occasion):
            label, play = "Resume game", call(resume_game, self.page, occasion)
        return button(label, play, kind="primary", icon="play", id="play", main=True, **attributes)
