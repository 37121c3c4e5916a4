"""Match-Ups for two, through the screens, on simulated relays."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from courtside.base import codec
from courtside.live.exchange import BULLETIN, MOST_NOTES
from courtside.matchups.contest import check_contest
from courtside.matchups.duel import Cut, Word
from courtside.matchups.review import turned
from courtside.matchups.room import Post
from courtside.matchups.rules import STREETBALL, Result, Side
from courtside.ui.matchups.duel import DUEL, TIP_OFF_SECONDS
from courtside.ui.matchups.profile import PROFILE
from tests.live.network import World
from tests.paths import SAVES
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.rooms.party import Party


def lobby(world=None, skew=0):
    party = Party(0, "Match-Ups", world)
    return party.owner, party.join("Bo", seed=1, skew=skew)


def started(world=None, bench="Classic", skew=0):
    ana, bo = lobby(world, skew)
    ana.click(bench)
    ana.click("Start")
    ana.wait(TIP_OFF_SECONDS + 1.5)
    assert phase(ana) == phase(bo) == "picking"
    return ana, bo


def game(tab):
    return tab.page.store.peek(DUEL, tab.app.screen.end.saved_as).value.game


def phase(tab):
    return "".join(re.findall(r'data-phase="(\w+)"', tab.markup))


def clock(tab):
    return int(tab.find("shot-clock").text)


def lock_in(tab, slot):
    tab.run(tab.app.key, str(slot + 1))
    tab.click("Lock in")


def play_out(tabs, rng, mishap=lambda tab: None):
    for _ in range(2000):
        if all(phase(tab) == "over" for tab in tabs):
            return
        for tab in tabs:
            if phase(tab) == "picking" and rng.random() < 0.5:
                lock_in(tab, rng.choice(game(tab).contest.game.available(Side.YOU)))
            mishap(tab)
        tabs[0].wait(1)
    raise AssertionError([(phase(tab), game(tab)) for tab in tabs])


def agreed(ana, bo):
    contest = game(ana).contest
    check_contest(contest)
    assert contest == turned(game(bo).contest) and contest.refereed
    for tab, scores in ((ana, contest.game.scores), (bo, contest.game.scores[::-1])):
        shown = (tab.find(f"score-{who}").text.replace("−", "-") for who in ("you", "them"))
        assert tuple(map(int, shown)) == scores
    return contest


def test_a_game_its_review_and_a_rematch_with_a_new_lineup():
    ana, bo = lobby()
    bo.click("spare-OS2")
    bo.click("slot-0")
    profiles = [tab.page.store.peek(PROFILE).value for tab in (ana, bo)]
    ana.click("Start")
    said = []
    play_out((ana, bo), Random(1), lambda tab: said.append(re.sub("<[^>]*>", " ", tab.markup)))
    first = agreed(ana, bo)
    assert first.start.lineups[Side.BOT][0].code == "OS2"
    assert not any(re.search(r"(?i)\bbots?\b", text) for text in (*said, *ana.announced))
    assert [tab.page.store.peek(PROFILE).value for tab in (ana, bo)] == profiles, "it pays no points"
    winner, loser = (ana, bo) if first.result is Result.WIN else (bo, ana)
    assert "You lead 1–0" in winner.text and "leads 1–0" in loser.text
    bo.click("Coach's review")
    assert "Bo's game, reviewed" in bo.text
    ana.click("Rematch")
    ana.wait(60)
    assert "Waiting for Bo's lineup" in ana.text and "Claim" not in ana.text
    bo.click("Back to the room")
    bo.wait(1)
    assert "Ana wants a rematch" in bo.text
    bo.click("Change lineup")
    bo.click("spare-DS3")
    bo.click("slot-1")
    bo.click("Rematch")
    ana.wait(1)
    play_out((ana, bo), Random(2))
    assert agreed(ana, bo).start.lineups[Side.BOT][1].code == "DS3"
    assert ana.app.screen.game.duel.score.total() == 2


@pytest.mark.parametrize("seed", range(2))
def test_both_screens_agree_under_loss_and_reloads(seed):
    ana, bo = started(World(2, seed=seed), ("Classic", "Streetball")[seed], skew=300 * seed)
    world, rng = ana.world, Random(seed)
    world.loss, world.repeats, world.delay = 0.15, 0.1, 2
    play_out((ana, bo), rng, lambda tab: rng.random() < 0.05 and tab.reload())
    assert agreed(ana, bo).start.house.streetball == bool(seed)


def test_a_play_takes_few_events_and_a_forced_one_none():
    ana, bo = started()
    (relay,) = ana.world.relays.values()
    relay.taken.clear()
    play_out((ana, bo), Random(0))
    contest = agreed(ana, bo)
    chosen = sum(not position.forced for position in contest.positions[:-1])
    bulletins = sum(event["kind"] == BULLETIN for event in relay.taken)
    assert chosen < len(contest.plays)
    assert bulletins <= 3 * chosen and len(relay.taken) - bulletins <= 2 * chosen


def test_the_owners_reveal_goes_out_with_the_receipt():
    ana, bo = started()
    (relay,) = ana.world.relays.values()
    relay.taken.clear()
    for tab in (ana, bo):
        lock_in(tab, 0)
        tab.wait(1)
    assert (len(relay.taken), game(ana).play, game(bo).play) == (3, 1, 1)


def test_a_slow_connection_costs_no_time():
    ana, bo = started()
    lock_in(bo, 0)
    ana.wait(1)
    bo.device.go_offline()
    lock_in(ana, 1)
    ana.wait(20)
    bo.device.online = True
    while phase(bo) != "picking":
        bo.wait(0.1)
    assert (game(bo).play, clock(bo), game(bo).contest.violations) == (1, 7, ())


@pytest.mark.parametrize("who", [0, 1])
def test_a_reload_keeps_the_pick_and_gives_no_fresh_clock(who):
    tab, other = started()[:: 1 - 2 * who]
    tab.click("hand-3")
    tab.wait(3)
    left = clock(tab)
    tab.reload().wait(0.01)
    assert (clock(tab), tab.find("hand-3").attributes["aria-pressed"]) == (left, "true") and left <= 4
    tab.click("Lock in")
    tab.reload().wait(0.01)
    assert phase(tab) == "locked"
    tab.wait(6)
    assert game(other).contest.plays[0][Side.BOT] == 3
    assert (game(tab).contest.violations, game(tab).contest.rival_violations) == ((), (0,))


def test_a_clock_that_ran_out_while_the_page_was_closed_is_a_violation():
    ana, bo = started()
    lock_in(ana, 0)
    bo.go("")
    bo.wait(15)
    bo.go("room")
    bo.click("Ana's Match-Ups room")
    bo.wait(1.5)
    assert game(ana).contest.rival_violations == (0,)
    assert "a card was picked for Bo" in ana.text


@pytest.mark.parametrize("who", [0, 1])
def test_whoever_stays_can_claim_after_thirty_seconds(who):
    stays, leaves = started()[:: 1 - 2 * who]
    room = leaves.address
    leaves.go("")
    leaves.reopen()
    stays.wait(34)
    assert "You can claim the game in" in stays.text and "Claim the game" not in stays.text
    stays.wait(4)
    stays.click("Claim the game")
    stays.wait(1)
    assert "You win" in stays.text and "You lead 1–0" in stays.text
    leaves.go(room)
    leaves.wait(8)
    assert (phase(leaves), game(leaves).result) == ("over", Result.LOSS)
    assert "Nothing came from you for 30 seconds" in leaves.text


@pytest.mark.parametrize("who", [0, 1])
def test_a_side_that_reaches_no_relay_cannot_claim(who):
    cut_off, other = started()[:: 1 - 2 * who]
    lock_in(cut_off, 0)
    cut_off.wait(1)
    cut_off.device.go_offline()
    cut_off.wait(120)
    assert "claim" not in cut_off.text.lower() and "Claim the game" in other.text
    cut_off.device.online = True
    cut_off.wait(12)
    assert game(other).play >= 1 and "Claim the game" not in other.text


def test_a_claim_is_refused_if_the_connection_has_died_in_silence():
    ana, bo = started()
    bo.go("")
    ana.wait(40)
    ana.world.loss = 1
    ana.click("Claim the game")
    ana.wait(9)
    assert game(ana).result is None and "cannot be claimed" in ana.text


@pytest.mark.parametrize("who", [0, 1])
def test_a_side_that_changes_its_pick_after_seeing_the_others_forfeits(who):
    cheat, honest = started()[:: 1 - 2 * who]
    lock_in(cheat, 0)
    cheat.wait(1)
    sealed, room = game(cheat), cheat.app.screen.game
    room.keep_up = lambda: None
    lock_in(honest, 1)
    cheat.wait(1)
    word = Word((*sealed.word.moves, "2"), sealed.yours[-1].salt)
    cheat.run(lambda: room.end.send(codec.encode(Post(letter={"1": word})), whole=True))
    cheat.wait(1)
    assert game(honest).cut_short.why is Cut.MISMATCH
    assert "You win" in honest.text and "was not what they had locked in" in honest.text


def test_the_owner_cannot_change_the_bench_in_a_game():
    ana, bo = started()
    room = ana.app.screen.end.room
    ana.run(room.change, lambda old: replace(old, game=replace(old.game, house=STREETBALL)))
    ana.wait(1)
    assert not game(bo).contest.start.house.streetball


def test_an_unfinished_lineup_waits_for_ready_and_a_forfeit_ends_the_game():
    ana, bo = lobby()
    bo.click("slot-0")
    ana.click("Start")
    ana.wait(60)
    bo.click("Ready")
    assert "needs 5 tokens" in bo.text and "Waiting for Bo's lineup" in ana.text
    assert game(bo).theirs.moves == ()
    bo.click("spare-OP1")
    bo.click("Ready")
    ana.wait(5)
    bo.click("Forfeit")
    bo.click("Forfeit")
    ana.wait(1)
    assert "Bo gave up the game" in ana.text and "Ana leads 1–0" in bo.text


def test_a_guest_with_two_tabs_has_one_pick_and_one_clock():
    ana, bo = started()
    bo.storage.tabs.add(bo)
    bo.wait(3)
    twin = Driver(bo.address, bo.storage, seed=2, listening=True, world=bo.world)
    assert clock(twin) == clock(bo)
    lock_in(twin, 4)
    assert phase(bo) == "locked"
    play_out((ana, bo, twin), Random(0))
    assert agreed(ana, bo).plays[0][Side.BOT] == 4
    agreed(ana, twin)


def test_a_room_offers_no_rematch_that_the_exchange_could_not_carry():
    ana, bo = started()
    duel = ana.page.store.peek(DUEL, ana.app.screen.end.saved_as)
    ana.run(duel.change, lambda old: replace(old, earlier_moves=MOST_NOTES // 3))
    bo.run(bo.app.screen.game.forfeit)
    ana.wait(1)
    assert "Play on in a new room" in ana.text and "Rematch" not in ana.text


def test_a_game_of_version_1_opens():
    saved = json.loads((SAVES / "duel-1.json").read_text(encoding="utf-8"))
    for name, room in (("Ana", "Your"), ("Bo", "Ana's")):
        tab = Driver("room", MemoryStorage(saved[name]), now=saved["now"])
        tab.click(f"{room} Match-Ups room")
        assert (game(tab).play, phase(tab)) == (1, "locked" if name == "Ana" else "picking")


def test_two_tabs_of_one_browser_can_play_each_other():
    party = Party(0, "Match-Ups")
    ana, bo = party.owner, party.join("Bo", seed=1, storage=party.owner.storage)
    ana.click("Start")
    play_out((ana, bo), Random(0))
    assert agreed(ana, bo).plays


def test_a_room_for_two_cannot_be_watched():
    assert "cannot be watched" in Party(1, "Match-Ups").start().television().text
