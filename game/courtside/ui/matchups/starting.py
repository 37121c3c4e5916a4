"""Starting a game of any kind."""

from dataclasses import replace

from courtside.base.errors import IllegalError
from courtside.base.markup import call
from courtside.matchups.bots import Level, first_game_lineup, quick_lineup
from courtside.matchups.contest import Contest, Live, next_play
from courtside.matchups.profile import Occasion, Profile, filled, occasion_of
from courtside.matchups.rules import HouseRules, Lineup, Position
from courtside.matchups.season import TEAMS, team_lineup
from courtside.ui.kit.page import Page
from courtside.ui.matchups.profile import PROFILE
from courtside.ui.matchups.words import plain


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


def resume(page: Page, occasion: Occasion) -> None:
    page.go("matchups/play" if _take_up(page, occasion).live else "matchups/game")


def resume_waiting(page: Page) -> None:
    for live in page.store.peek(PROFILE).value.waiting[:1]:
        resume(page, occasion_of(live.contest))


def _take_up(page: Page, occasion: Occasion, fresh: Live | None = None) -> Profile:
    def take_up(profile: Profile) -> Profile:
        live = profile.in_progress(occasion) or fresh
        if live and profile.live not in (None, live):
            page.say("Your other game waits under History.")
        return profile.taking_up(live) if live else profile

    return page.store.peek(PROFILE).change(take_up)


def start(page: Page, contest: Contest, *, in_place: bool = False) -> None:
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
