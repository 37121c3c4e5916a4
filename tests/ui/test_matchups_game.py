import json
from dataclasses import replace

import pytest

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.profile import TIPS
from courtside.matchups.program import STARTER_LINEUP
from courtside.matchups.rules import Result
from courtside.ui.matchups.arena import Phase
from courtside.ui.matchups.pace import INTRO_SECONDS, REVEAL_SECONDS
from tests.ui.driver import Driver
from tests.ui.matchups_tabs import (
    IN_ORDER,
    SLOW_GRIND,
    WALKOVER,
    game,
    holding,
    in_game,
    lock_first_card,
    on_the_clock,
    play_out,
    saved,
)


def test_play_deals_a_newcomer_the_starter_lineup_and_a_reload_or_return_starts_no_other_game():
    tab = Driver("matchups/play")
    first = saved(tab).live
    assert (first.contest.start.lineups[0], tab.address) == (STARTER_LINEUP, "matchups/game")
    tab.reload().go("matchups/play")
    assert saved(tab).live == first
    play_out(tab)
    ending = tab.find("result").text
    assert tab.reload().find("result").text == ending
    assert (saved(tab).live, len(saved(tab).history)) == (None, 1)
    tab.press("Enter")
    assert (saved(tab).live.contest.plays, tab.address) == ((), "matchups/game")


def test_the_first_game_teaches_a_line_at_a_time_while_the_clock_waits():
    drawless = game("OP3,OA2,OS1,DP2,DA1", "OP1,OS2,DA3,DS2,DS3")
    tab = Driver("matchups/play", holding(live=Live(Contest(drawless, Level.ROOKIE)), tips=0))
    for lesson in ("Power beats Skill", "the lower number wins", "When Defense wins", "on the bench"):
        tab.wait(60)
        assert lesson in tab.reload().find("caption").text
        lock_first_card(tab)
    tab.wait(REVEAL_SECONDS)
    assert "two ways to win" in tab.find("caption").text
    tab.wait(10)
    assert (saved(tab).tips, saved(tab).history[0].violations) == (TIPS, ())


def test_skipping_the_tips_starts_the_clock():
    tab = Driver("matchups/play")
    tab.click("Skip the tips")
    tab.wait(7.01)
    assert saved(tab).live.contest.violations == (0,)


def test_a_picked_card_shows_what_it_would_do_against_each_free_card():
    tab = in_game(game("OP3,OA2,OS1,DP2,DA1", "OS1,OA2,DP3,DA1,OP1"), plays=((4, 4),))
    tab.click("hand-0")
    shown = [each.text for each in tab.elements if "on" in each.attributes.get("class", "").split()]
    assert shown == ["+3 you", "+2 bot", "draw", "−3 you"]


def test_the_buzzer_goes_at_seven_seconds_and_a_violation_is_announced():
    tab = on_the_clock()
    tab.wait(6.99)
    assert saved(tab).live.contest.plays == ()
    tab.wait(0.02)
    assert saved(tab).live.contest.violations == (0,)
    assert "Shot clock violation" in tab.announced[-1]


def test_the_last_pick_before_the_buzzer_is_played():
    tab = on_the_clock()
    tab.press("1")
    tab.wait(6)
    tab.fire("drop", "floor", "3")
    tab.wait(1.01)
    contest = saved(tab).live.contest
    assert (contest.plays[0][0], contest.violations) == (3, ())


def test_late_ticks_do_not_stretch_the_clock_and_a_late_pick_is_refused():
    tab = on_the_clock()
    tab.wait(5)
    tab.now += 2.5
    tab.press("1")
    tab.wait(0)
    assert saved(tab).live.contest.violations == (0,)


def test_a_sleeping_device_pauses_the_game():
    tab = on_the_clock()
    tab.wait(2)
    tab.now += 600
    tab.wait(60)
    assert "Paused" in tab.text
    assert (saved(tab).live.contest.plays, saved(tab).live.clock) == ((), 5000)


def test_sound_is_optional_and_marks_the_last_three_seconds_and_the_buzzer():
    tab = on_the_clock()
    tab.wait(7.01)
    assert tab.beeps == []
    tab.click("Sound")
    tab.wait(REVEAL_SECONDS + 7.01)
    assert len(tab.beeps) == 4


def test_a_hidden_tab_pauses_with_the_cards_hidden_and_p_resumes_and_pauses():
    tab = on_the_clock()
    tab.wait(2.5)
    tab.run(tab.app.set_hidden, True)
    tab.wait(3600)
    tab.run(tab.app.set_hidden, False)
    assert "offense" not in tab.markup.lower()
    assert (saved(tab).live.clock, saved(tab).live.contest.plays) == (4500, ())
    tab.press("p")
    tab.wait(1)
    tab.press("P")
    assert "3.5 seconds" in tab.text


@pytest.mark.parametrize("level", [Level.ROOKIE, Level.LEGEND])
def test_a_reload_resumes_with_the_same_time_and_the_same_bot_pick(level):
    tab = on_the_clock(level)
    tab.finish_jobs(seconds=0.02)
    tab.wait(2.5)
    before = saved(tab.reload()).live
    tab.wait(60)
    tab.click("Resume")
    assert tab.jobs == {}
    tab.wait(4.49)
    assert saved(tab).live.contest.plays == ()
    tab.wait(0.02)
    assert saved(tab).live.contest.plays[0][1] == before.bots_pick


def test_the_bot_is_told_nothing_of_the_pick_and_never_holds_up_the_buzzer():
    outcomes = set()
    for key in "12345":
        tab = on_the_clock(Level.LEGEND)
        tab.press(key)
        asked = json.dumps(list(tab.jobs.values()))
        tab.wait(7.01)
        outcomes.add((asked, saved(tab).live.contest.plays[0][1]))
    assert len(outcomes) == 1


def test_a_card_tapped_during_a_reveal_is_the_next_pick_and_a_second_lock_in_does_nothing():
    tab = in_game(WALKOVER)
    lock_first_card(tab)
    tab.click("Lock in")
    assert tab.find("caption").text == "Power beats Skill. You score 3."
    tab.click("hand-1")
    assert tab.app.screen.phase is Phase.REVEAL
    tab.wait(REVEAL_SECONDS + 7.01)
    contest = saved(tab).live.contest
    assert ([yours for yours, _ in contest.plays], contest.violations) == ([0, 1], ())


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("start", "plays"), [(SLOW_GRIND, IN_ORDER), (game("OP1,OP1,OP1,OP1,OP1", "OP1,OP1,OP1,DP1,OP2"), ())]
)
def test_forced_plays_need_no_press_and_run_out_within_ten_seconds(start, plays, level):
    tab = in_game(start, plays, level)
    tab.wait(9.5)
    assert tab.app.screen.phase is Phase.OVER
    (contest,) = saved(tab).history
    assert (contest.violations, len(contest.plays) > 10) == ((), True)


def test_the_run_out_shows_the_lap_and_can_be_paused_stepped_and_skipped():
    tab = in_game(SLOW_GRIND, IN_ORDER)
    assert "Each lap: 0 you, −1 bot" in tab.find("lap").text
    tab.press("p")
    tab.wait(60)
    for _ in range(3):
        tab.click("Step")
    tab.wait(60)
    assert tab.app.screen.game.played == 7
    tab.click("Resume")
    assert tab.app.screen.game.played == 8
    tab.click("Skip")
    assert tab.find("result").text == "You win: your defense drove the bot to −11+100 CAMPUS points"


@pytest.mark.parametrize(
    ("start", "ending"),
    [
        (game("OP3,OP3,OP3,OP3,OP3", "OS1,OS1,OS1,OS1,OS1"), "You win: you reached 9"),
        (game("OS1,OS1,OS1,OS1,OS1", "OP3,OP3,OP3,OP3,OP3"), "The bot wins: it reached 9"),
        (game("OS3,OS3,OS3,OS3,OS3", "OS3,OS3,DP1,DP1,DP1"), "The bot wins: its defense drove you to −12"),
    ],
)
def test_the_ending_says_who_won_and_why(start, ending):
    tab = in_game(start)
    play_out(tab)
    assert tab.find("result").text.startswith(ending)


def test_a_forfeit_and_a_tie_say_so_in_the_ending_the_history_and_the_review():
    tab = on_the_clock()
    tab.go("matchups")
    assert "Play the Rookie" not in tab.text
    tab.click("Resume game")
    tab.press("p")
    tab.click("Forfeit")
    tab.click("Forfeit")
    assert saved(tab).record(Level.ROOKIE).losses == 1
    tie = Contest(game("OP1,OP1,OP1,OP1,OP1", "OP1,OP1,OP1,OP1,OP1"), Level.PRO, result=Result.TIE)
    other = Driver("matchups/game", holding(history=(tie,)))
    for each, ending, word in (
        (tab, "The bot wins: you forfeited", "Forfeit"),
        (other, "A tie: every", "Tie"),
    ):
        assert ending in each.text
        each.go("matchups/history")
        assert word in each.text
        each.click("Review game 1")
        assert ending in each.text


def test_a_win_pays_once_across_tabs_and_reloads():
    storage = holding(live=Live(Contest(WALKOVER, Level.PRO)))
    tab, other = Driver("matchups/play", storage), Driver("matchups/play", storage)
    play_out(tab)
    other.wait(INTRO_SECONDS + 60)
    assert "You win" in other.text
    assert (saved(tab.reload()).points, len(saved(tab).history)) == (100, 1)


def test_play_with_an_illegal_lineup_leads_to_the_lobby():
    tab = Driver("matchups/play", holding(slots=(None, *STARTER_LINEUP[1:])))
    assert (tab.address, saved(tab).live) == ("matchups", None)
    assert "A lineup needs 5 tokens, and this one has 4 tokens." in tab.text


def test_an_undone_play_is_gone_and_its_bot_reply_never_lands():
    tab = Driver("matchups/practice")
    tab.click("Legend")
    tab.click("Start practice")
    tab.wait(60)
    lock_first_card(tab)
    (stale,) = tab.jobs
    tab.click("Undo")
    before = saved(tab).practice
    other = [float(slot != before.bots_pick) / 4 for slot in range(5)]
    tab.run(tab.page.answer, stale, {"bot": other}, True)
    assert (saved(tab).practice, before.contest.plays) == (before, ())


def test_practice_earns_no_points():
    tab = Driver("matchups/practice-game", holding(practice=Live(Contest(WALKOVER, Level.PRO))))
    play_out(tab)
    assert "You win" in tab.text
    assert (saved(tab).points, len(saved(tab).history)) == (0, 0)


@pytest.mark.parametrize("level", Level)
def test_the_hint_and_the_review_give_each_card_the_same_chance(level):
    start = Contest(game("OP3,OA3,OS2,OP2,OA1", "OP1,OA2,OS3,OS1,OS3"), level, plays=((0, 0),))
    tab = Driver("matchups/practice-game", holding(practice=Live(start, bots_pick=1)))
    tab.click("Hints")
    tab.finish_jobs()
    hints = [each.text for each in tab.elements if "hint" in each.attributes.get("class", "").split()]
    play_out(tab)
    tab.click("Coach's review")
    tab.finish_jobs()
    table = tab.find("Your options in play 2").text
    assert len(hints) == 4
    assert all(hint in table for hint in hints)
    assert [f"{value:.0%}" for value in tab.app.screen.answer["decisions"][1]["values"][1:]] == hints


def test_retrying_a_play_replaces_an_unfinished_practice_game_with_an_undo():
    unfinished = Live(Contest(WALKOVER, Level.PRO, plays=((0, 0),)), bots_pick=1)
    tab = Driver("matchups/play", holding(practice=unfinished))
    play_out(tab)
    tab.click("Coach's review")
    tab.click("Copy replay link")
    friend = Driver(tab.copied[0].partition("#/")[2])
    for each in (friend, tab):
        each.finish_jobs(seconds=0.05)
        assert "%" not in each.find("lesson").text
        each.click("Retry from here, play 3")
        assert saved(each).practice.contest == replace(saved(tab).history[0].back_to(2), began=0)
    tab.press("Ctrl+z")
    assert saved(tab).practice == tab.app.screen.live == unfinished
