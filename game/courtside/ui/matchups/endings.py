"""What a finished game for points shows and offers next, and what is shared of it."""

from typing import Any

from courtside.base.markup import Child, Html, call, el
from courtside.base.text import plural
from courtside.matchups.challenge import standing
from courtside.matchups.contest import Contest
from courtside.matchups.profile import PACK_PRICE, WIN_POINTS, Profile
from courtside.matchups.rules import Result
from courtside.matchups.season import TEAMS
from courtside.ui.kit.page import Page
from courtside.ui.kit.widgets import button, link_button, signed
from courtside.ui.matchups import words
from courtside.ui.matchups.profile import PROFILE, resume_waiting, season_game, start_game

_MAIN: dict[str, Any] = {"kind": "primary", "id": "advance", "main": True, "once": True}
_PAINTS = {square: "level" if side is None else side.name.lower() for side, square in words.SQUARES.items()}


def reward(profile: Profile, contest: Contest) -> Child:
    won = contest.result is Result.WIN
    move = profile.history.tally.move(len(profile.history) - 1) if profile.history.last == contest else None
    gains = (
        move is not None and _moving(profile.rating, move),
        won and el("p.reward", f"+{WIN_POINTS} CAMPUS points"),
    )
    return [
        el("div.gains", gains),
        won and contest.team == len(TEAMS) - 1 and el("p", "You are the champion of the season."),
        contest.day is not None
        and el(
            "div.ending-card",
            squares(contest),
            streak(profile.history.tally.streak(contest.day)),
            id="day-card",
        ),
        contest.challenger is not None and _beside(contest, contest.challenger),
    ]


def _beside(own: Contest, friends: Contest) -> Html:
    better = el("strong", verdict(friends, own, ("Your friend", "You")))
    return el("p.ending-card", better, el("br"), f"Your friend: {words.summary(friends)}")


def _moving(rating: int, move: int) -> Html:
    """The old rating rolls away as the new one comes in."""
    dial = el(
        "span.dial", el("i", rating - move, aria_hidden=True), el("b", rating), cls=move < 0 and "falling"
    )
    return el("p.rating", "Rating ", dial, " ", moved(move), id="rating")


def moved(move: int) -> Html:
    return el(
        "b.moved",
        "+" * (move > 0) + signed(move) if move else "±0",
        cls="up" if move > 0 else move < 0 and "down",
    )


def streak(days: int) -> Html:
    return el("p.streak", el("strong", days, id="streak"), " day streak")


def squares(contest: Contest) -> Html:
    """Painted, as not every device has them in a font."""
    painted = [el("i", cls=_PAINTS[part]) if part in _PAINTS else part for part in words.squares(contest)]
    return el("p.squares", painted, aria_hidden=True)


def verdict(first: Contest, second: Contest, names: tuple[str, str]) -> str:
    if standing(first) == standing(second):
        return "All square"
    return f"{names[standing(second) > standing(first)]} did better"


def ways(page: Page, profile: Profile, contest: Contest) -> Child:
    if contest.day:
        social = button("Play a quick game", call(_play_again, page, None), icon="play", once=True)
    elif contest.challenger:
        social = both_results_button(page, contest, contest.challenger)
    else:
        social = challenge_button(page, contest)
    home = "matchups" if contest.team is None else f"matchups/season/{contest.team + 1}"
    offers = (
        bool(profile.waiting)
        and button("Unfinished game", call(resume_waiting, page), icon="clock", once=True),
        profile.points >= PACK_PRICE and link_button("Open a pack", "matchups/program", icon="plus"),
        _ran_out(contest) and link_button("Try Streetball", "matchups/streetball", icon="ball"),
        link_button("Change lineup", home, icon="edit"),
        link_button("Season", "matchups/season", icon="flag"),
    )
    return [
        link_button("Coach's review", words.review_route(contest), icon="hint"),
        social,
        [offer for offer in offers if offer][:2],
    ]


def _ran_out(contest: Contest) -> bool:
    """It ended in plays that nobody chose."""
    return bool(contest.plays and contest.refereed) and contest.positions[-2].forced


def next_game(page: Page, contest: Contest) -> Html:
    if contest.day:
        return daily_share_button(page, contest, **_MAIN)
    if contest.challenger:
        return link_button("Compare results", words.challenge_route(contest.challenger), **_MAIN)
    team = contest.team
    if team is not None and contest.result is Result.WIN and team + 1 < len(TEAMS):
        return link_button(f"Next: the {TEAMS[team + 1].name}", f"matchups/season/{team + 2}", **_MAIN)
    return button("Play again", call(_play_again, page, team), icon="play", **_MAIN)


def _play_again(page: Page, team: int | None) -> None:
    if team is None:
        page.go("matchups/play", replace=True)
    else:
        start_game(page, season_game(page.store.peek(PROFILE).value, team), in_place=True)


def daily_share_button(page: Page, contest: Contest, **attributes: Any) -> Html:
    return button("Share", call(_share_daily, page, contest), icon="send", **attributes)


def _share_daily(page: Page, contest: Contest) -> None:
    days = page.store.peek(PROFILE).value.history.tally.streak(contest.day) if contest.day else 0
    lines = (
        f"Courtside daily {contest.day}: {words.summary(contest)}",
        words.squares(contest),
        f"Streak: {plural(days, 'day')}" * (days > 1),
        page.link("matchups/daily"),
    )
    page.copy("\n".join(filter(None, lines)), what="your result", share=True)


def challenge_button(page: Page, contest: Contest) -> Html:
    return button("Challenge a friend", call(_share_game, page, contest.bare, None), icon="link", once=True)


def both_results_button(page: Page, own: Contest, friends: Contest, **attributes: Any) -> Html:
    return button(
        "Share both results", call(_share_game, page, own.bare, friends), icon="send", once=True, **attributes
    )


def _share_game(page: Page, contest: Contest, answering: Contest | None) -> None:
    what = "a link to both results" if answering else "a link to this game for your friend"
    page.copy(page.link(words.challenge_route(contest, answering)), what=what, share=True)
