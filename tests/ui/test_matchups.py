import json
from dataclasses import replace

import pytest

from courtside.base import links
from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live
from courtside.matchups.profile import Profile
from courtside.matchups.profile_file import read_profile, write_profile
from courtside.matchups.rules import Game, Result, Side
from courtside.matchups.tokens import codes, parse_lineup, parse_token
from courtside.ui.matchups.arena import REVEAL_SECONDS, Phase
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage

KEY = "courtside:profile"
WALKOVER = Game((parse_lineup("OP3,OP3,OP3,OP3,OP3"), parse_lineup("OS1,OS1,OS1,OS1,OS1")))


def saved(tab):
    return read_profile(tab.storage[KEY])


def holding(profile):
    return MemoryStorage({KEY: write_profile(profile)})


def tipped_off(level="Rookie", seed=0):
    tab = Driver("matchups", seed=seed)
    tab.click(level)
    tab.click("Play the")
    tab.click("Tip off")
    return tab


def play_out(tab):
    while tab.app.screen.phase is not Phase.OVER:
        if tab.app.screen.phase is Phase.PICKING:
            tab.press(str(tab.app.screen.live.contest.game.available(Side.YOU)[0] + 1))
        tab.press("Enter")


def test_an_illegal_lineup_says_why_and_cannot_play():
    tab = Driver("matchups")
    tab.fire("drop", "slot-0", "DS2")
    tab.fire("drop", "slot-1", "DS3")
    tab.click("Play the")
    assert tab.text.count("at most 3 Defense tokens, and this one has 4") == 2
    tab.fire("drop", "slot-2", "DS3")
    assert "You own 1 Defense Skill 3, and this lineup needs 2" in tab.text
    assert (codes(saved(tab).slots), saved(tab).live) == ("DS2,DS3,OS1,DP2,DA1", None)


def test_cards_move_in_out_and_between_slots():
    tab = Driver("matchups")
    tab.click("slot-0")
    tab.click("spare-OA3")
    tab.fire("drop", "slot-4", "0")
    assert codes(saved(tab).slots) == "DA1,OA2,OS1,DP2,OA3"


def test_a_named_lineup_is_kept_and_never_overwritten():
    tab = Driver("matchups")
    for _ in range(2):
        tab.fire("input", "lineup-name", "Opener")
        tab.fire("submit", "save-lineup", {})
        tab.fire("drop", "slot-0", "OP1")
    tab.click("Use Opener")
    assert codes(saved(tab).slots) == "OP3,OA2,OS1,DP2,DA1"


def test_the_scouting_report_rates_a_lineup_and_suggests_one_that_is_owned():
    tab = Driver("matchups")
    tab.click("Suggest the best lineup")
    tab.finish_jobs(seconds=0.2)
    assert "% for you" in tab.text
    tab.click("Use this lineup")
    assert saved(tab).fault is None


def test_the_cycle_is_mentioned_when_the_first_game_begins_and_never_again():
    tab = Driver("matchups")
    tab.click("Play the")
    assert "switch the cycle" in tab.text
    play_out(tab)
    tab.go("matchups")
    tab.click("Play the")
    assert "switch the cycle" not in tab.text


def test_the_buzzer_goes_at_seven_seconds_and_a_violation_is_announced():
    tab = tipped_off()
    tab.wait(6.99)
    assert saved(tab).live.contest.plays == ()
    tab.wait(0.02)
    assert saved(tab).live.contest.violations == (0,)
    assert "Shot clock violation" in tab.announced[-1]


def test_the_last_pick_before_the_buzzer_is_played():
    tab = tipped_off()
    tab.press("1")
    tab.wait(6)
    tab.fire("drop", "floor", "3")
    tab.wait(1.01)
    contest = saved(tab).live.contest
    assert (contest.plays[0][0], contest.violations) == (3, ())


def test_late_ticks_do_not_stretch_the_clock_and_a_late_pick_is_refused():
    tab = tipped_off()
    tab.wait(5)
    tab.now += 2.5
    tab.press("1")
    tab.wait(0)
    assert saved(tab).live.contest.violations == (0,)


def test_a_sleeping_device_pauses_the_game():
    tab = tipped_off()
    tab.wait(2)
    tab.now += 600
    tab.wait(60)
    assert "Paused" in tab.text
    assert saved(tab).live.contest.plays == ()


def test_sound_is_optional_and_marks_the_last_three_seconds_and_the_buzzer():
    tab = tipped_off()
    tab.wait(7.01)
    assert tab.beeps == []
    tab.click("Sound")
    tab.wait(REVEAL_SECONDS + 7.01)
    assert len(tab.beeps) == 4


def test_a_hidden_tab_pauses_with_the_cards_hidden():
    tab = tipped_off()
    tab.wait(2.5)
    tab.run(tab.app.set_hidden, True)
    tab.wait(3600)
    tab.run(tab.app.set_hidden, False)
    assert "OFFENSE" not in tab.text
    assert "Offense" not in tab.markup
    assert (saved(tab).live.clock, saved(tab).live.contest.plays) == (4500, ())


@pytest.mark.parametrize("level", ["Rookie", "Legend"])
def test_a_reload_resumes_with_the_same_time_and_the_same_bot_pick(level):
    tab = tipped_off(level)
    tab.finish_jobs(seconds=0.1)
    tab.wait(2.5)
    tab.run(tab.app.set_hidden, True)
    before = saved(tab).live
    again = Driver("matchups/game", tab.storage, seed=99)
    assert again.jobs == {}
    again.click("Resume")
    again.wait(4.49)
    assert saved(again).live.contest.plays == ()
    again.wait(0.02)
    assert saved(again).live.contest.plays[0][1] == before.bots_pick


def test_the_bot_is_told_nothing_of_the_pick_and_never_holds_up_the_buzzer():
    outcomes = set()
    for key in "12345":
        tab = tipped_off("Legend")
        tab.press(key)
        asked = json.dumps(list(tab.jobs.values()))
        tab.wait(7.01)
        outcomes.add((asked, saved(tab).live.contest.plays[0][1]))
    assert len(outcomes) == 1


def test_fast_forward_plays_forced_plays_and_a_win_pays_once_across_tabs_and_reloads():
    storage = holding(Profile(live=Live(Contest(WALKOVER, Level.PRO))))
    tab, other = Driver("matchups/game", storage), Driver("matchups/game", storage)
    tab.click("Tip off")
    tab.click("Fast-forward")
    tab.wait(5)
    assert "You win" in tab.text
    other.click("Tip off")
    other.wait(60)
    again = Driver("matchups/game", storage)
    assert (saved(again).points, len(saved(again).history), again.app.route) == (100, 1, "matchups")


def test_a_game_in_progress_can_be_left_only_by_a_forfeit():
    tab = tipped_off()
    tab.go("matchups")
    assert "Play the Rookie" not in tab.text
    tab.go("matchups/game")
    tab.click("Forfeit")
    tab.click("Forfeit")
    assert saved(tab).record(Level.ROOKIE).losses == 1


def test_two_tabs_keep_each_others_changes():
    tab = Driver("matchups")
    other = Driver("matchups/program", tab.storage)
    tab.click("Legend")
    other.click("One more Defense Power 1")
    tab.click("Reversed")
    profile = saved(tab)
    assert (profile.level, profile.cycle, profile.program[parse_token("DP1")]) == ("legend", "reversed", 1)


def test_an_undone_play_is_gone_and_its_bot_reply_never_lands():
    tab = Driver("matchups/practice")
    tab.click("Legend")
    tab.click("Start practice")
    tab.wait(60)
    tab.press("1")
    tab.press("Enter")
    (stale,) = tab.jobs
    tab.click("Undo")
    before = saved(tab).practice
    other = [float(slot != before.bots_pick) / 4 for slot in range(5)]
    tab.run(tab.page.answer, stale, {"bot": other}, True)
    assert (saved(tab).practice, before.contest.plays) == (before, ())


def test_practice_gives_hints_and_no_points():
    tab = Driver("matchups/practice-game", holding(Profile(practice=Live(Contest(WALKOVER, Level.PRO)))))
    play_out(tab)
    assert "You win" in tab.text
    assert (saved(tab).points, saved(tab).history) == (0, ())
    tab = Driver("matchups/practice")
    tab.click("Start practice")
    tab.click("Hints")
    tab.finish_jobs(seconds=0.1)
    assert "Your winning chance is" in tab.text


def test_a_review_link_replays_the_game_elsewhere_and_any_play_can_be_retried():
    tab = tipped_off()
    play_out(tab)
    tab.go("matchups/history")
    tab.click("Review game 1")
    tab.click("Copy replay link")
    friend = Driver(tab.copied[0].partition("#/")[2])
    friend.finish_jobs(seconds=0.3)
    assert "Judged against the bot's mix" in friend.text
    friend.click("Retry from here, play 3")
    assert saved(friend).practice.contest.plays == saved(tab).history[0].plays[:2]


def test_a_link_whose_result_is_not_true_is_refused():
    claim = Contest(WALKOVER, Level.LEGEND, plays=((0, 0),), result=Result.WIN)
    assert (
        "it records win, but its plays give no result"
        in Driver(f"matchups/review/{links.pack(claim.written)}").text
    )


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


def test_a_pack_costs_points_and_adds_three_tokens():
    tab = Driver("matchups/program", holding(Profile(points=150)))
    tab.click("Open a pack")
    assert (saved(tab).points, sum(saved(tab).program.values())) == (50, 13)


def test_the_record_counts_streaks_for_each_level():
    contest = Contest(WALKOVER, Level.PRO)
    history = tuple(replace(contest, result=Result(word)) for word in ["win", "win", "tie", "loss", "win"])
    assert Profile(history=history).record(Level.PRO) == (3, 1, 1, 1, 2)
    assert Profile(history=history).record(Level.LEGEND) == (0, 0, 0, 0, 0)


def test_a_version_1_profile_imports_and_exports_the_same_in_every_field():
    text = (SAVES / "profile-1.json").read_text()
    tab = Driver("matchups/program")
    tab.fire("file", "", "profile.json", text.encode("utf-16"))
    tab.click("Import")
    tab.click("Export profile")
    assert json.loads(tab.downloads[0].content) == json.loads(text)
    assert all([saved(tab).live, saved(tab).practice, saved(tab).history, saved(tab).lineups])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "broken JSON"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer Courtside"),
        (lambda text: text.replace("courtside-profile", "courtside-match"), "not a courtside-profile file"),
        (lambda text: text.replace('"result":"loss"', '"result":"win"'), "it records win"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_overwrites_nothing(damage, cause):
    tab = Driver("matchups/program", holding(Profile(points=700)))
    tab.fire("file", "", "profile.json", damage((SAVES / "profile-1.json").read_text()).encode())
    assert "profile.json was not imported" in tab.text
    assert cause in tab.text
    assert saved(tab) == Profile(points=700)


def test_a_damaged_stored_profile_is_kept_when_the_player_starts_afresh():
    tab = Driver("matchups", MemoryStorage({KEY: '{"format": "courts'}))
    assert "broken JSON" in tab.text
    tab.click("Start afresh")
    tab.click("Download the one before")
    assert tab.downloads[0].content == b'{"format": "courts'


def test_full_storage_says_so_offers_the_file_and_play_goes_on():
    tab = Driver("matchups")
    tab.storage.full = True
    tab.click("Play the")
    play_out(tab)
    assert "storage is full" in tab.text
    tab.click("Download profile")
    assert len(read_profile(tab.downloads[0].content.decode()).history) == 1
    tab.storage.full = False
    tab.click("Try again")
    assert len(saved(tab).history) == 1


def test_work_that_could_not_be_saved_never_overwrites_another_tabs():
    tab = Driver("matchups")
    other = Driver("matchups", tab.storage)
    tab.storage.full = True
    tab.click("Legend")
    tab.storage.full = False
    other.click("Reversed")
    tab.run(tab.app.saves_changed, "profile")
    tab.go("matchups/program")
    tab.click("Download profile copy 1")
    assert (saved(tab).cycle, read_profile(tab.downloads[0].content.decode()).level) == ("reversed", "legend")
