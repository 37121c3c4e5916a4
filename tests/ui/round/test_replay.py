"""A replay, on the same stage as the round board."""

import re

import pytest

from courtside.base import links
from courtside.blacktop.simulate import BOTS_PICK, Simulation, sample_game
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from courtside.ui.blacktop.sandbox.replay import replay_route
from tests.paths import SAVES
from tests.ui.driver import Driver


def replay(**changes):
    tab = Driver(f"replay/{links.pack(EXAMPLE.to_json() | changes)}")
    tab.click("Next round")
    return tab


def test_it_names_its_rules_and_leads_to_the_round_board():
    tab = replay(house_rules={"winners": "winning-team"})
    assert "Who is safe: winning team" in tab.text and "Gus steals 1 ball from Di." in tab.text
    tab.click("What if?")
    sheet = tab.app.screen.board.sheet
    assert (sheet.orders, sheet.rules.winners) == (EXAMPLE.orders, "winning-team")


def test_a_name_cannot_turn_a_sentence_round():
    teams = {"A": ["\u202eAna", "שלום", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]}
    tab = replay(teams=teams, position={}, rounds=[{"שלום": {"action": "jump"}}], title="\u202eFinal")
    assert "\u202e" not in tab.markup + tab.app.screen.title
    assert "\u2068שלום\u2069 jumps while" in tab.text


def whole_match():
    return sample_game(Simulation(bots=("partners", "snipers"), starts=BOTS_PICK), 0)


@pytest.mark.parametrize("still", [False, True])
def test_it_plays_itself_through_and_nothing_runs_ahead_of_the_court(still):
    sheet = whole_match()
    tab = Driver(replay_route(sheet))
    tab.page.reduced_motion = still
    tab.click("Play the match")
    seen = set()
    while "The awards" not in tab.text:
        number = tab.app.screen.number
        seen.add(number)
        told = re.findall(r"After round (\d)", tab.markup)
        assert all(int(each) <= number for each in told) and (number == 8 or "Final:" not in tab.markup)
        assert tab.timers
        tab.wait(0.6)
    assert seen >= set(range(1, 8)) and "flying" not in tab.markup and not tab.timers
    tab.click("Play again")
    assert tab.app.screen.number == 1 and "The awards" not in tab.text


def test_it_pauses_when_asked_or_hidden_and_back_returns_to_its_round():
    tab = Driver(replay_route(whole_match()))
    tab.click("Play the match")
    tab.wait(6)
    tab.click("Pause")
    assert (tab.app.screen.number, tab.timers) == (2, {})
    tab.click("Play on")
    tab.run(tab.app.set_hidden, True)
    assert (tab.app.screen.number, tab.timers) == (2, {})
    tab.click("8")
    address = tab.address
    tab.click("why?")
    tab.go(address)
    assert "What happened in round 8" in tab.text


@pytest.mark.parametrize("name", ["practice-1", "match-1-mid-round", "match-2", "replay-1"])
def test_a_file_opens_as_a_replay_and_one_in_play_stays_out_of_the_address(name):
    tab = Driver("replay")
    tab.fire("file", "Choose a file", f"{name}.json", (SAVES / f"{name}.json").read_bytes())
    sheet = tab.reload().app.screen.sheet
    assert tab.address.startswith("replay/my-") == (name != "replay-1" and not sheet.state.over)
