from dataclasses import replace
from datetime import date

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.history import FIRST_RATING
from courtside.matchups.season import TEAMS
from tests.matchups.games import games
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.matchups_tabs import KEY, SLOW_GRIND, WALKOVER, holding, in_game, play_out, saved


def test_each_ending_shows_how_the_rating_moved_and_a_loss_costs_no_points():
    tab = in_game(WALKOVER)
    play_out(tab)
    won = saved(tab).rating
    assert won > FIRST_RATING
    assert tab.find("rating").text == f"Rating {FIRST_RATING}{won} +{won - FIRST_RATING}"
    tab.click("Play again")
    tab.press("p")
    tab.click("Forfeit")
    tab.click("Forfeit")
    assert tab.reload().find("rating").text.endswith(f"{saved(tab).rating} −{won - saved(tab).rating}")
    assert saved(tab).points == 100


def test_a_game_that_ran_itself_out_offers_streetball_which_play_again_keeps():
    tab = in_game(SLOW_GRIND, ((0, 0), (1, 1), (2, 2), (3, 3)))
    play_out(tab)
    tab.click("Try Streetball")
    play_out(tab)
    assert "Try Streetball" not in tab.text
    tab.click("Play again")
    assert saved(tab).live.contest.start.house.streetball
    tab.go("matchups/history")
    assert tab.text.count("Streetball") == 2


def test_play_again_deals_the_kind_of_game_that_just_ended_though_the_other_was_begun_since():
    for first, second, streetball in (("play", "streetball", False), ("streetball", "play", True)):
        tab = Driver("matchups", holding())
        for button in (first, second, first):
            tab.go("matchups")
            tab.click(button)
        tab.wait(2)
        play_out(tab)
        tab.click("Play again")
        assert saved(tab).live.contest.start.house.streetball is streetball
        assert len(saved(tab).waiting) == 1


def test_home_shows_a_returning_player_the_daily_the_next_team_the_rating_and_the_game_in_progress():
    today = date.fromtimestamp(Driver().now)
    won = next(each for each in games(9) if each.result == "win")
    history = [replace(won, team=0), replace(won, day=date.fromordinal(today.toordinal() - 1))]
    tab = Driver(
        "", holding(history=history, live=Live(Contest(WALKOVER, Level.PRO, plays=((0, 0),)), bots_pick=1))
    )
    shown = ("Play 1 day streak", TEAMS[1].name, f"Rating {saved(tab).rating}", "3 to 0 against the Pro")
    assert [part for part in shown if part not in tab.text] == []
    tab.click("Resume game")
    assert tab.app.screen.contest.start == WALKOVER


def test_home_opens_for_a_newcomer_and_beside_a_newer_releases_profile():
    newer = MemoryStorage({KEY: '{"format":"courtside-profile","version":99}'})
    for tab in (Driver(), Driver("", newer)):
        assert ("Play Match-Ups" in tab.text, "Rating" in tab.text) == (True, False)
