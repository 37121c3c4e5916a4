from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from courtside.matchups.bots import Level
from courtside.matchups.challenge import daily_contest
from courtside.matchups.contest import Contest, Live
from courtside.matchups.rules import PUBLISHED, STREETBALL, Result
from courtside.ui.matchups.words import challenge_route
from tests.matchups.games import games
from tests.ui.driver import Driver
from tests.ui.matchups_tabs import KEY, WALKOVER, holding, in_game, play_out, saved


def test_the_daily_challenge_is_the_same_for_everyone_and_has_one_try():
    tabs = [
        Driver("matchups/daily", holding(), seed=1),
        Driver("matchups/daily", holding(house=STREETBALL), seed=2),
    ]
    for tab in tabs:
        tab.click("Take the challenge")
        play_out(tab)
        assert "https:" not in tab.text
        tab.press("Enter")
        tab.go("matchups/daily")
        assert "Take the challenge" not in tab.text
        tab.click("Share")
    (shared,) = {*tabs[0].copied, *tabs[1].copied}
    assert shared.startswith("Courtside daily 2027-01-1")
    assert shared.endswith("\nhttps://courtside.example/#/matchups/daily")


def test_a_daily_that_crosses_midnight_keeps_its_day_and_its_streak_and_the_new_day_is_offered():
    before = replace(daily_contest(date(2027, 3, 9) - timedelta(1)), result=Result.LOSS)
    now = datetime(2027, 3, 9, 23, 59, 58).timestamp()
    tab = Driver("matchups/daily", holding(history=(before,)), now=now)
    left_open = Driver("matchups/daily", now=now)
    assert all(part in tab.text for part in ("1 day streak", "0:02", "8 MarchForfeit"))
    tab.click("Take the challenge")
    tab.wait(5)
    play_out(tab)
    assert tab.find("streak").text == "2"
    tab.click("Share")
    assert all(part in tab.copied[0] for part in ("daily 2027-03-09", "Streak: 2 days"))
    tab.go("matchups/daily")
    assert all(
        part in tab.text for part in ("Daily, 9 March", "10 March", "2 day streak", "Take the challenge")
    )
    left_open.now += 5
    left_open.click("Take the challenge")
    assert (KEY in left_open.storage, "10 March" in left_open.text) == (False, True)


@pytest.mark.parametrize("house", [PUBLISHED, STREETBALL])
def test_a_friend_plays_the_same_game_once_and_both_see_both_results_and_whose_each_is(house):
    start = replace(WALKOVER, house=house)
    tab = in_game(start, level=Level.PRO)
    play_out(tab)
    tab.click("Challenge a friend")
    route = tab.copied[0].partition("#/")[2]
    friend = Driver(route, holding())
    friend.click("Take the challenge")
    assert (saved(friend).live.contest.start, saved(friend).live.contest.level) == (start, Level.PRO)
    friend.press("p")
    friend.click("Forfeit")
    friend.click("Forfeit")
    friend.click("Share both results")
    friend.reload().click("Compare results")
    assert friend.address == route
    assert all(part in friend.find("results").text for part in ("Your friend did better", "Win", "Forfeit"))
    assert "Take the challenge" not in friend.text
    friend.click("Share both results")
    (both,) = set(friend.copied)
    tab.go(both.partition("#/")[2])
    assert all(part in tab.find("results").text for part in ("You did better", "Win", "Forfeit"))
    friend.click("Review: Your friend")
    friend.finish_jobs(seconds=0.05)
    assert all(
        part in friend.text for part in ("Your friend's game", "Your friend wins", "Your friend scores")
    )
    assert not any(part in friend.text for part in ("You win", "You picked", "You score"))


@pytest.mark.parametrize(
    ("route", "button"),
    [
        ("matchups/daily", "Take the challenge"),
        ("matchups/season", "play"),
        (challenge_route(games(1)[0]), "Take the challenge"),
    ],
)
def test_another_game_begins_beside_an_unfinished_one_and_both_can_be_reached(route, button):
    quick = Live(Contest(WALKOVER, Level.PRO, plays=((0, 0),)), bots_pick=1, clock=3000)
    tab = Driver(route, holding(live=quick))
    tab.click(button)
    other = saved(tab).live.contest
    assert (other.quick, saved(tab).waiting) == (False, (quick,))
    assert "waits under History" in tab.text
    tab.reload().go("matchups/history")
    tab.click("Resume: Quick game")
    assert saved(tab).live == quick
    tab.go(route)
    tab.click("Resume game")
    assert tab.app.screen.contest == other
    play_out(tab)
    tab.click("Unfinished game")
    assert (saved(tab).unfinished, len(saved(tab).history)) == ((quick,), 1)
