"""What a finished game for points offers next."""

from typing import Any

from courtside.base.markup import Child, Html, call, el
from courtside.matchups.contest import Contest
from courtside.matchups.profile import WIN_POINTS, Profile
from courtside.matchups.program import PACK_PRICE
from courtside.matchups.rules import Result
from courtside.matchups.season import TEAMS
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, link_button
from courtside.ui.matchups import sharing, starting, words
from courtside.ui.matchups.profile import PROFILE

_MAIN: dict[str, Any] = {"id": "advance", "main": True, "once": True}


def reward(page: Page, profile: Profile, contest: Contest) -> Child:
    won = contest.result is Result.WIN
    return [
        won and el("p.reward", f"+{WIN_POINTS} CAMPUS points"),
        won and contest.team == len(TEAMS) - 1 and el("p", "You are the champion of the season."),
        bool(contest.day)
        and el("p.small", sharing.drawn(sharing.daily_line(page, profile, contest)), id="result-line"),
    ]


def ways(page: Page, profile: Profile, contest: Contest) -> Child:
    if contest.day:
        line = sharing.daily_line(page, profile, contest)
        share = button("Copy result", call(page.copy, line), icon="copy", once=True)
    else:
        share = sharing.challenge_button(page, contest)
    return [
        link_button("Coach's review", words.review_route(contest), icon="hint"),
        share,
        link_button("Change lineup", _home(contest), icon="edit"),
        link_button("Open a pack", "matchups/program", icon="plus")
        if profile.points >= PACK_PRICE
        else link_button("Season", "matchups/season", icon="flag"),
    ]


def _home(contest: Contest) -> str:
    return "matchups" if contest.team is None else f"matchups/season/{contest.team + 1}"


def next_game(page: Page, contest: Contest) -> Html:
    if contest.challenger:
        return link_button(
            "Compare results", words.challenge_route(contest.challenger), kind="primary", **_MAIN
        )
    team = contest.team
    if team is not None and contest.result is Result.WIN and team + 1 < len(TEAMS):
        label = f"Next: the {TEAMS[team + 1].name}"
        return link_button(label, f"matchups/season/{team + 2}", kind="primary", **_MAIN)
    label = "Play a quick game" if contest.day else "Play again"
    return button(label, call(_play_again, page, team), kind="primary", icon="play", **_MAIN)


def _play_again(page: Page, team: int | None) -> None:
    if team is None:
        page.go("matchups/play", replace=True)
    else:
        starting.start(page, starting.season_game(page.store.peek(PROFILE).value, team), in_place=True)
