from collections import Counter

from courtside.matchups.profile import STARTER_LINEUP, STARTER_PROGRAM
from tests.ui.driver import Driver
from tests.ui.matchups_tabs import holding, saved


def test_a_pack_is_saved_as_it_is_bought_and_shown_card_by_card():
    tab = Driver("matchups/program", holding(points=150))
    tab.click("Open a pack")
    program = saved(tab).program
    assert (saved(tab).points, sum(program.values())) == (50, 13)
    for turned, press in enumerate(("Turn card 3", "Turn a card", "Turn a card")):
        assert f"{10 + turned} tokens" in tab.find("owned").text
        tab.click(press)
    assert tab.find("pack-1").text.count("New") == len(program) - len(STARTER_PROGRAM)
    assert ("13 tokens" in tab.text, "Play for a pack" in tab.text, "One more" in tab.markup) == (
        True,
        True,
        False,
    )


def test_undoing_start_from_empty_takes_back_that_alone():
    tab = Driver("matchups/program", holding(points=100))
    tab.click("Match my real tokens")
    tab.click("Start from empty")
    assert saved(tab).program == {}
    tab.click("One more Offense Power 3")
    tab.click("Done")
    tab.click("Open a pack")
    since = Counter(saved(tab).program)
    tab.click("Undo")
    assert (saved(tab).program, saved(tab).slots) == (since + Counter(STARTER_PROGRAM), STARTER_LINEUP)
    assert (since.total(), saved(tab).points) == (4, 0)
