"""A replay, on the same stage as the round board."""

from courtside.base import links
from courtside.blacktop.formats import write_script
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from tests.ui.driver import Driver


def replay(**changes):
    tab = Driver(f"replay/{links.pack(write_script(EXAMPLE) | changes)}")
    tab.click("Next round")
    return tab


def test_it_names_its_rules_and_leads_to_the_round_board():
    tab = replay(house_rules={"winners": "winning-team"})
    assert "Who is safe: winning team" in tab.text and "Gus steals 1 ball from Di." in tab.text
    tab.click("What if?")
    study = tab.app.screen.study
    assert (study.orders, study.rules.winners) == (EXAMPLE.rounds[0], "winning-team")


def test_a_name_cannot_turn_a_sentence_round():
    teams = {"A": ["\u202eAna", "שלום", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]}
    tab = replay(teams=teams, position={}, rounds=[{"שלום": {"action": "jump"}}], title="\u202eFinal")
    assert "\u202e" not in tab.markup + tab.app.screen.title
    assert "\u2068שלום\u2069 jumps while" in tab.text
