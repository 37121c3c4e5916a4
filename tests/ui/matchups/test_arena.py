import json
import re

import pytest

from courtside.matchups.bots import Level
from courtside.matchups.contest import Contest, Live, Pick
from courtside.matchups.profile import STARTER_LINEUP, TIPS
from courtside.matchups.rules import Result
from courtside.ui.matchups import table
from courtside.ui.matchups.arena import REVEAL_SECONDS, Arena, Phase
from courtside.ui.matchups.bot_game import TIP_OFF_SECONDS
from courtside.ui.matchups.court import Rival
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


@pytest.mark.parametrize("hurried", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_the_first_game_shows_every_tip_while_the_clock_waits_and_ends_in_a_win_or_a_loss(seed, hurried):
    tab = Driver("matchups/play", seed=seed)
    lessons = ("Power beats Skill", "When Offense wins", "When Defense wins", "sits out 4 plays")
    assert len(lessons) == TIPS
    for lesson in lessons:
        if not hurried:
            tab.wait(60)
            tab.reload()
        tab.press(str(tab.rng.choice(tab.app.screen.game.available(0)) + 1))
        assert lesson in tab.find("caption").text
        tab.press("Enter")
    play_out(tab)
    assert (saved(tab).tips, saved(tab).history.last.violations) == (TIPS, ())
    assert saved(tab).history.last.result in (Result.WIN, Result.LOSS)


def test_skipping_the_tips_starts_the_clock():
    tab = Driver("matchups/play")
    tab.click("Skip the tips")
    tab.wait(7.01)
    assert saved(tab).live.contest.violations == (0,)


def test_a_picked_card_shows_what_it_would_do_against_each_free_card():
    tab = in_game(game("OP3,OA2,OS1,DP2,DA1", "OS1,OA2,DP3,DA1,OP1"), plays=((4, 4),))
    tab.click("hand-0")
    shown = [each.text for each in tab.elements if "on" in each.attributes.get("class", "").split()]
    assert shown == ["+3 you", "+2 them", "draw", "−3 you"]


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
    tab.fire("drop", "floor", tab.find("hand-3").attributes["data-drag"])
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


def test_a_card_let_go_after_the_buzzer_is_not_the_next_pick():
    tab = on_the_clock()
    held = {slot: tab.find(f"hand-{slot}").attributes["data-drag"] for slot in range(5)}
    tab.wait(7.01)
    free = tab.app.screen.game.available(0)[0]
    tab.click(f"hand-{free}")
    tab.wait(1)
    tab.fire("drop", "floor", held[free])
    assert saved(tab).live.pick is None
    tab.click(f"hand-{free}")
    assert saved(tab).live.pick == free


def test_only_a_new_deal_is_shown_before_the_clock_starts():
    tab = Driver("matchups/play", holding())
    assert "offense" in tab.markup.lower()
    tab.wait(TIP_OFF_SECONDS + 1)
    for left in (6000, 5000):
        tab.go("matchups")
        tab.click("Resume game")
        tab.wait(TIP_OFF_SECONDS - 0.01)
        assert ("offense" in tab.markup.lower(), saved(tab).live.clock) == (False, left)
        tab.wait(1.01)
        assert "offense" in tab.markup.lower()


def test_sound_is_off_until_it_is_taken_up_and_is_offered_for_one_game_only():
    tab = in_game(WALKOVER)
    assert tab.find("sound").text == "Sound?"
    play_out(tab)
    tab.press("Enter")
    assert (tab.find("sound").text, tab.sounds) == ("", [])


def test_the_last_seconds_the_buzzer_a_basket_and_a_win_each_have_their_sound():
    tab = in_game(WALKOVER)
    tab.click("Sound?")
    tab.sounds.clear()
    tab.wait(7.01)
    assert [sound.noise for sound in tab.sounds] == ["bounce"] * 3 + ["buzzer", "swish", "crowd"]
    basket = tab.sounds[-1]
    tab.wait(1)
    play_out(tab)
    assert (tab.sounds[-1].noise, tab.sounds[-1].size > basket.size) == ("crowd", True)


@pytest.mark.parametrize(
    ("level", "plays", "cards", "feat"),
    [
        (Level.ROOKIE, ((4, 4), (0, 0), (1, 1), (2, 2)), 1, ""),
        (Level.ROOKIE, ((0, 0), (1, 1), (2, 2)), 3, "Blowout!"),
        (Level.ROOKIE, ((4, 4), (3, 3), (0, 0), (1, 1), (2, 2)), 3, "Comeback!"),
        (Level.LEGEND, ((4, 4), (0, 0), (1, 1), (2, 2)), 5, ""),
    ],
)
def test_a_bigger_win_has_a_bigger_ending(level, plays, cards, feat):
    won = Contest(game("OP3,OP3,OP3,OS1,OS1", "OS1,OS1,OS1,OP3,OP3"), level, plays=plays).settled()
    tab = Driver("matchups/game", holding(history=(won,)))
    assert tab.markup.count('<svg class="card"') == cards
    assert (
        "".join(each.text for each in tab.elements if each.attributes.get("class") == "feat").strip() == feat
    )


def test_streetball_is_one_press_from_the_lobby_and_play_keeps_the_published_rules():
    tab = Driver("matchups", holding())
    tab.click("streetball")
    assert saved(tab).live.contest.start.house.bench == 3
    play_out(tab)
    tab.press("Enter")
    assert saved(tab).live.contest.start.house.bench == 3
    tab.go("matchups")
    tab.click("Play the Rookie")
    assert saved(tab).live.contest.start.house.bench == 4
    tab.go("matchups/streetball")
    assert (saved(tab).live.contest.start.house.bench, len(saved(tab).unfinished)) == (3, 2)


def test_a_hint_in_streetball_is_called_an_estimate():
    tab = Driver("matchups/practice")
    for name in ("Streetball", "Start practice", "Hints"):
        tab.click(name)
    tab.finish_jobs(seconds=0.05)
    assert saved(tab).practice.contest.start.house.bench == 3
    assert tab.find("caption").text.startswith("An estimate")


def test_the_legend_plays_the_solvers_answer_and_says_so_when_it_has_none():
    for slot in (1, 3):
        tab = on_the_clock(Level.LEGEND)
        (ticket,) = tab.jobs
        mix = [float(each == slot) for each in range(5)]
        tab.run(lambda: tab.page.answer(ticket, {"bot": mix}, False, more=True))  # noqa: B023
        lock_first_card(tab)
        assert saved(tab).live.contest.plays[0][1] == slot
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "It stopped.")
    tab.wait(REVEAL_SECONDS)
    assert "by a quick look" in tab.find("caption").text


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
    assert tab.find("caption").text == "Tomahawk! Power beats Skill. You score 3."
    tab.click("hand-1")
    assert tab.app.screen.phase is Phase.REVEAL
    tab.wait(REVEAL_SECONDS + 7.01)
    contest = saved(tab).live.contest
    assert ([yours for yours, _ in contest.plays], contest.violations) == ([0, 1], ())


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("start", "plays"), [(SLOW_GRIND, IN_ORDER), (game("OP1,OP1,OP1,OP1,OP1", "OP1,OP1,OP1,DP1,OP2"), ())]
)
def test_forced_plays_need_no_press_and_run_out_within_five_seconds(start, plays, level):
    tab = in_game(start, plays, level)
    tab.wait(4.7)
    assert tab.app.screen.phase is Phase.OVER
    (contest,) = saved(tab).history
    assert (contest.violations, len(contest.plays) > 10) == ((), True)


def test_a_phone_that_draws_slowly_shows_fewer_plays_of_a_run_out_and_not_a_longer_one():
    tab = in_game(SLOW_GRIND, IN_ORDER)
    began = tab.now
    while tab.app.screen.phase is not Phase.OVER:
        ticket, due = tab.timers.popitem()
        tab.now = due + 0.1
        tab.run(tab.page.answer, ticket)
    assert 4 < tab.now - began < 5


def test_the_run_out_shows_the_lap_and_can_be_paused_stepped_and_skipped():
    tab = in_game(SLOW_GRIND, IN_ORDER)
    assert "Each lap: 0 you, −1 them" in tab.find("lap").text
    tab.press("p")
    tab.wait(60)
    for _ in range(3):
        tab.click("Step")
    tab.wait(60)
    assert tab.app.screen.game.played == 7
    tab.click("Resume")
    assert tab.app.screen.game.played == 8
    tab.click("Skip")
    assert "You win: your defense drove the bot to −11" in tab.find("result").text


@pytest.mark.parametrize(
    ("start", "ending"),
    [
        (game("OP3,OP3,OP3,OP3,OP3", "OS1,OS1,OS1,OS1,OS1"), "You win: you reached 9"),
        (game("OS1,OS1,OS1,OS1,OS1", "OP3,OP3,OP3,OP3,OP3"), "The bot wins: the bot reached 9"),
        (
            game("OS3,OS3,OS3,OS3,OS3", "OS3,OS3,DP1,DP1,DP1"),
            "The bot wins: the bot's defense drove you to −12",
        ),
    ],
)
def test_the_ending_says_who_won_and_why(start, ending):
    tab = in_game(start)
    play_out(tab)
    assert ending in tab.find("result").text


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
    other.wait(TIP_OFF_SECONDS + 60)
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


class AgainstAPerson(Arena):
    """The other side's pick comes later, from outside."""

    title, rival = "A game", Rival("Ana", "Ana")
    contest, picked = Contest(WALKOVER, Level.ROOKIE), None

    def choose(self, slot):
        self.picked = slot

    def hand_in(self):
        self.sent = self.picked

    def hear(self, theirs):
        self.contest, self.picked = self.contest.after(Pick(self.sent), theirs), None
        self.go_on()

    def view(self):
        return table.over(self, None, None, None) if self.phase is Phase.OVER else table.playing(self)


def test_an_arena_waits_for_a_pick_from_elsewhere_and_never_speaks_of_a_bot():
    tab = Driver()
    seat = tab.app.screen = AgainstAPerson(tab.page)
    seat.take_seat()
    tab.run(seat.go_on)
    for slot in (0, 2, 4):
        for key in (str(slot + 1), "Enter", "2"):
            tab.press(key)
        tab.wait(60)
        assert (tab.find("caption").text, seat.picked) == ("Waiting for Ana.", slot)
        tab.run(seat.hear, Pick(slot, violation=True))
        assert "a card was picked for Ana" in tab.text
        tab.wait(REVEAL_SECONDS)
    assert "You win" in tab.text
    assert not re.search(r"\bbot\b", tab.regions["main"] + " ".join(tab.announced))
