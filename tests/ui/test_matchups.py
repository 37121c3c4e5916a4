import json
from dataclasses import replace
from datetime import date, datetime, timedelta

import pytest

from courtside.base import links
from courtside.matchups.bots import Level
from courtside.matchups.challenge import daily_contest
from courtside.matchups.contest import Contest
from courtside.matchups.history import History
from courtside.matchups.profile import read_profile
from courtside.matchups.program import STARTER_PROGRAM
from courtside.matchups.rules import Result, codes, parse_lineup, parse_token
from courtside.matchups.season import TEAMS
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.matchups_tabs import (
    KEY,
    WALKOVER,
    holding,
    in_game,
    lock_first_card,
    on_the_clock,
    play_out,
    saved,
)

PROFILE_1 = (SAVES / "profile-1.json").read_text()


def test_an_illegal_lineup_says_why_and_cannot_play():
    tab = Driver("matchups")
    tab.fire("drop", "slot-0", "DS2")
    tab.fire("drop", "slot-1", "DS3")
    tab.click("Play the")
    assert tab.text.count("at most 3 Defense tokens, and this one has 4.") == 2
    tab.fire("drop", "slot-2", "DS3")
    assert "You own 1 Defense Skill 3, and this lineup needs 2." in tab.text
    assert (codes(saved(tab).slots), saved(tab).live) == ("DS2,DS3,OS1,DP2,DA1", None)


def test_cards_move_in_out_and_between_slots():
    tab = Driver("matchups")
    tab.click("slot-0")
    tab.click("spare-OA3")
    tab.fire("drop", "slot-4", "0")
    tab.click("spare-OP1")
    tab.click("slot-1")
    assert codes(saved(tab).slots) == "DA1,OP1,OS1,DP2,OA3"


def test_a_named_lineup_is_never_overwritten_and_its_deletion_can_be_undone():
    tab = Driver("matchups")
    for name in ("Opener", "Closer", "Opener"):
        tab.type("Name for this lineup", name)
        tab.reload().click("Save")
        tab.fire("drop", "slot-0", "OP1")
    assert tab.value("Name for this lineup") == "Opener"
    assert "You already have a lineup named Opener" in tab.text
    tab.click("Delete Opener")
    assert list(saved(tab).lineups) == ["Closer"]
    tab.click("Undo")
    tab.click("Use Opener")
    assert (list(saved(tab).lineups), codes(saved(tab).slots)) == (
        ["Opener", "Closer"],
        "OP3,OA2,OS1,DP2,DA1",
    )


def test_the_scouting_report_waits_to_be_unfolded_then_rates_a_lineup_and_suggests_one_that_is_owned():
    tab = Driver("matchups")
    assert tab.jobs == {}
    tab.click("Scouting report")
    tab.click("Suggest the best lineup")
    tab.finish_jobs(seconds=0.05)
    assert "% for you" in tab.text
    tab.click("Use this lineup")
    assert saved(tab).fault is None


def test_two_tabs_keep_each_others_changes():
    tab = Driver("matchups")
    other = Driver("matchups/program", tab.storage)
    tab.click("Legend")
    other.click("Match my real tokens")
    other.click("One more Defense Power 1")
    tab.click("Power beats All-Around")
    profile = saved(tab)
    assert (profile.level, profile.house.cycle, profile.program[parse_token("DP1")]) == (
        "legend",
        "reversed",
        1,
    )


def test_practice_lineups_survive_a_reload_and_a_tie_from_the_start_is_announced_and_opens():
    tab = Driver("matchups/practice")
    for whose in ("Your lineup", "The bot's lineup"):
        tab.click(whose)
        for slot in range(5):
            tab.fire("drop", f"slot-{slot}", "OP3")
        tab.reload()
    tab.click("Start practice")
    assert "A tie" in tab.reload().text
    assert (saved(tab).practice.contest.result, tab.page.store.set_aside) == (Result.TIE, {})


def test_a_link_whose_result_is_not_true_is_refused():
    claim = links.pack(Contest(WALKOVER, Level.LEGEND, plays=((0, 0),), result=Result.WIN).written)
    for screen in ("review", "challenge"):
        assert "it records win, but its plays give no result" in Driver(f"matchups/{screen}/{claim}").text


def test_the_season_shows_each_team_first_and_a_win_pays_and_opens_the_next():
    tab = Driver("matchups/season/2", holding(slots=parse_lineup("OA2,OA3,DA1,OP1,OS1")))
    assert "Locked" in tab.text
    tab.go("matchups/season")
    tab.finish_jobs(seconds=0.02)
    assert tab.find("chance").text.endswith("%")
    tab.press("Enter")
    play_out(tab)
    tab.click(f"Next: the {TEAMS[1].name}")
    assert (saved(tab).points, saved(tab).teams_beaten, saved(tab).record(Level.ROOKIE).wins) == (100, 1, 0)
    tab.reload().press("Enter")
    assert saved(tab).live.contest.team == 1
    assert "at most 10" in Driver("matchups/season/11").text


def test_the_daily_challenge_is_the_same_for_everyone_and_has_one_try():
    tabs = [Driver("matchups/daily", seed=seed) for seed in (1, 2)]
    for tab in tabs:
        tab.click("Take the challenge")
        play_out(tab)
        tab.go("matchups/daily")
        assert "Take the challenge" not in tab.text
        tab.click("Copy result")
    assert tabs[0].copied == tabs[1].copied
    assert tabs[0].copied[0].startswith("Courtside daily 2027-01-1")
    assert tabs[0].copied[0].endswith(" https://courtside.example/#/matchups/daily")


def test_a_daily_that_crosses_midnight_keeps_its_line_and_its_streak_and_the_new_day_is_offered():
    day = date(2027, 3, 9)
    before = replace(daily_contest(day - timedelta(1)), result=Result.LOSS)
    now = datetime(2027, 3, 9, 23, 59, 58).timestamp()
    tab = Driver("matchups/daily", holding(history=(before,)), now=now)
    left_open = Driver("matchups/daily", now=now)
    assert all(part in tab.text for part in ("1 day", "0:02", "2027-03-08: Forfeit"))
    tab.click("Take the challenge")
    tab.wait(5)
    play_out(tab)
    line = tab.find("result-line").text
    assert ("daily 2027-03-09" in line, "Streak 2" in line) == (True, True)
    tab.go("matchups/daily")
    assert all(part in tab.text for part in (line, "10 March", "2 days", "Take the challenge"))
    left_open.now += 5
    left_open.click("Take the challenge")
    assert (KEY in left_open.storage, "10 March" in left_open.text) == (False, True)


def test_a_friend_plays_the_same_lineups_and_level_once_and_both_see_both_results():
    tab = in_game(WALKOVER, level=Level.PRO)
    play_out(tab)
    tab.click("Challenge a friend")
    route = tab.copied[0].partition("#/")[2]
    friend = Driver(route, holding())
    friend.click("Take the challenge")
    assert (saved(friend).live.contest.start, saved(friend).live.contest.level) == (WALKOVER, Level.PRO)
    friend.press("p")
    friend.click("Forfeit")
    friend.click("Forfeit")
    friend.reload().click("Compare results")
    assert friend.address == route
    assert all(part in friend.find("results").text for part in ("Your friend did better", "Win", "Forfeit"))
    assert "Take the challenge" not in friend.text
    friend.click("Copy both results")
    tab.go(friend.copied[0].partition("#/")[2])
    assert all(part in tab.find("results").text for part in ("You did better", "Win", "Forfeit"))


def test_a_pack_costs_points_and_adds_three_tokens_and_emptying_the_program_can_be_undone():
    tab = Driver("matchups/program", holding(points=150))
    tab.click("Open a pack")
    program = saved(tab).program
    assert (saved(tab).points, sum(program.values())) == (50, 13)
    assert tab.find("pack-1").text.count("New") == len(program) - len(STARTER_PROGRAM)
    assert "One more" not in tab.markup
    tab.click("Match my real tokens")
    tab.click("Start from empty")
    assert saved(tab).program == {}
    tab.click("Undo")
    assert (saved(tab).program, saved(tab).fault) == (program, None)


def test_a_version_1_game_in_progress_goes_on_from_where_it_was():
    tab = Driver("matchups/game", MemoryStorage({KEY: PROFILE_1}))
    assert "4.8 seconds" in tab.text
    tab.click("Resume")
    tab.wait(4.81)
    assert saved(tab).live.contest.plays == ((0, 1), (2, 4))


def import_profile(tab, text):
    tab.go("saved")
    tab.fire("file", "", "profile.json", text.encode())


def test_an_import_is_no_way_out_of_a_game_in_progress():
    tab = on_the_clock()
    earlier = tab.storage[KEY]
    lock_first_card(tab)
    import_profile(tab, earlier)
    tab.click("Import")
    assert (len(saved(tab).live.contest.plays), saved(tab).waiting) == (1, ())
    import_profile(tab, PROFILE_1)
    tab.click("Import")
    assert saved(tab).history == read_profile(PROFILE_1).history
    assert (len(saved(tab).live.contest.plays), saved(tab).waiting) == (1, (read_profile(PROFILE_1).live,))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "cut off"),
        (lambda text: text.replace('"version":1', '"version":4'), "newer Courtside"),
    ],
)
def test_an_unreadable_or_newer_file_is_refused_and_overwrites_nothing(damage, cause):
    tab = Driver("saved", holding(points=700))
    import_profile(tab, damage(PROFILE_1))
    assert "profile.json was not imported" in tab.text
    assert cause in tab.text
    assert saved(tab).points == 700


def test_a_damaged_game_is_set_aside_alone_with_a_download():
    data = json.loads(PROFILE_1)
    data["history"][0]["plays"][1] = [9, 9]
    tab = Driver("matchups/history", MemoryStorage({KEY: json.dumps(data)}))
    whole = read_profile(PROFILE_1)
    assert "game 1 of the history: play 2" in tab.text
    assert saved(tab) == replace(whole, history=History().added(*list(whole.history)[1:]))
    tab.click("Download it")
    assert json.loads(tab.downloads[0].content) == data


def test_play_goes_on_when_the_storage_is_full():
    tab = Driver("matchups")
    tab.storage.full = True
    tab.click("Play the")
    play_out(tab)
    assert "storage is full" in tab.text
    tab.storage.full = False
    tab.click("Try again")
    assert len(saved(tab).history) == 1
