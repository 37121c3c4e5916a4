from courtside.base import links
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest
from courtside.matchups.rules import Result, codes, parse_lineup, parse_token
from courtside.matchups.season import TEAMS
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.matchups_tabs import (
    KEY,
    WALKOVER,
    holding,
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


def test_a_version_1_game_in_progress_goes_on_from_where_it_was():
    tab = Driver("matchups/game", MemoryStorage({KEY: PROFILE_1}))
    assert "4.8 seconds" in tab.text
    tab.click("Resume")
    tab.wait(4.81)
    assert saved(tab).live.contest.plays == ((0, 1), (2, 4))


def test_play_goes_on_when_the_storage_is_full():
    tab = Driver("matchups")
    tab.storage.full = True
    tab.click("Play the")
    play_out(tab)
    assert "storage is full" in tab.text
    tab.storage.full = False
    tab.click("Try again")
    assert len(saved(tab).history) == 1
