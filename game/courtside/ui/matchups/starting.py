"""Starting a game of any kind."""

from dataclasses import replace

from courtside.base.errors import IllegalError
from courtside.base.markup import call
from courtside.matchups.bots import Level, bot_lineup
from courtside.matchups.contest import Contest, Live, next_play
from courtside.matchups.profile import Profile, filled
from courtside.matchups.rules import Lineup, Position
from courtside.matchups.season import TEAMS, first_lineup, team_lineup
from courtside.ui.kit.page import Page
from courtside.ui.matchups.profile import PROFILE
from courtside.ui.matchups.words import plain


def quick_game(page: Page, profile: Profile) -> Contest:
    newcomer = profile.level is Level.ROOKIE and not profile.history
    bots = (
        first_lineup(profile.house.cycle) if newcomer else bot_lineup(profile.level, profile.house, page.rng)
    )
    return Contest(_against(profile, bots), profile.level)


def season_game(profile: Profile, team: int) -> Contest:
    if team > profile.teams_beaten:
        raise IllegalError(f"beat the {TEAMS[profile.teams_beaten].name} first")
    return Contest(_against(profile, team_lineup(team, profile.house.cycle)), TEAMS[team].level, team=team)


def _against(profile: Profile, bots: Lineup) -> Position:
    if fault := profile.fault:
        raise IllegalError(plain(fault))
    return Position((filled(profile.slots), bots), profile.house)


def deal(page: Page, contest: Contest) -> Profile:
    """Make it the game in progress, unless there is one: leaving that would dodge its result."""
    live = next_play(replace(contest, began=int(page.now())), page.rng)
    return page.store.peek(PROFILE).change(
        lambda profile: profile if profile.live else profile.advanced(live)
    )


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
