from dataclasses import replace

import pytest

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.rules import Result, Side
from courtside.ui.matchups.review import two_player_route
from courtside.ui.matchups.words import review_route
from tests.matchups.games import games
from tests.ui.driver import Driver
from tests.ui.matchups_tabs import WALKOVER, game, holding, play_out, saved

CLOSE = game("OP3,OA3,OS2,OP2,OA1", "OP1,OA2,OS3,OS1,OS3")


def of_class(tab, name):
    return [each.text for each in tab.elements if name in each.attributes.get("class", "").split()]


@pytest.mark.parametrize("level", Level)
def test_the_hint_and_the_review_give_each_card_the_same_chance_and_mark_the_same_as_best(level):
    start = Contest(CLOSE, level, plays=((0, 0),))
    tab = Driver("matchups/practice-game", holding(practice=Live(start, bots_pick=1)))
    tab.click("Hints")
    tab.finish_jobs()
    hints, best = of_class(tab, "hint"), of_class(tab, "best")
    play_out(tab)
    tab.click("Coach's review")
    tab.finish_jobs()
    tab.click("2: ")
    assert len(hints) == 4
    assert all(hint in tab.find("options").text for hint in hints)
    assert [text.removesuffix(", best") for text in of_class(tab, "best")] == best
    assert "Your game" in tab.text
    assert "stimate" not in tab.text


def test_retrying_a_play_replaces_an_unfinished_practice_game_with_an_undo():
    unfinished = Live(Contest(WALKOVER, Level.PRO, plays=((0, 0),)), bots_pick=1)
    tab = Driver("matchups/play", holding(practice=unfinished))
    play_out(tab)
    tab.click("Coach's review")
    tab.click("Copy replay link")
    stranger = Driver(tab.copied[0].partition("#/")[2])
    for each, whose in ((stranger, "The player's game"), (tab, "Your game")):
        each.finish_jobs(seconds=0.05)
        assert whose in each.text
        each.click("2: ")
        each.click("Retry from this play")
        assert saved(each).practice.contest == replace(saved(tab).history[0].back_to(1), began=0)
    tab.press("Ctrl+z")
    assert saved(tab).practice == tab.app.screen.live == unfinished


def test_a_streetball_review_leads_with_accuracy_and_says_that_it_is_an_estimate():
    played = next(each for each in games(9) if each.start.house.streetball)
    tab = Driver(review_route(played), holding(history=[played]))
    tab.finish_jobs(seconds=0.05)
    summary = tab.find("summary").text
    assert summary.startswith("Accuracy, estimated")
    assert "Luck, estimated" in summary
    tab.click("Retry from this play")
    assert saved(tab).practice.contest.start.house.streetball


def test_either_side_of_a_game_between_two_people_is_reviewed_under_its_name():
    left = Contest(CLOSE, Level.LEGEND, plays=((0, 1), (1, 0)), rival_violations=(0,), result=Result.WIN)
    tab = Driver(two_player_route(left, ("Ana", "<b>Ben")))
    tab.finish_jobs(seconds=0.2)
    assert all(part in tab.text for part in ("Ana's game", "Ana wins: <b>Ben forfeited"))
    assert "Ana forfeited" not in tab.text
    assert tab.app.screen.answer["result"] == 1
    tab.click("Review <b>Ben's side")
    tab.finish_jobs(seconds=0.2)
    tab.click("1: ")
    assert tab.address == two_player_route(left, ("Ana", "<b>Ben"), Side.BOT)
    assert all(part in tab.text for part in ("<b>Ben's game", "Ana wins", "picked for <b>Ben"))
    assert not any(word in tab.regions["main"] for word in ("<b>Ben", "bot", "Your", "Legend"))
