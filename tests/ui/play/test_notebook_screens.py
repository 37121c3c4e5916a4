from courtside.blacktop.rules.state import Location
from courtside.blacktop.scout.notebook import FORMAT
from courtside.blacktop.simulate import BOTS_PICK, Simulation, sample_game
from courtside.ui.blacktop.play.kinds import NOTEBOOK
from tests.blacktop.scout.matches import kept
from tests.ui.driver import Driver, MemoryStorage


def notebook(tab):
    (saved,) = tab.page.store.all(NOTEBOOK).values()
    return saved.value


def pressed(tab):
    return {e.name for e in tab.elements if e.tag == "button" and e.attributes.get("aria-pressed") == "true"}


def started(*sharing):
    tab = Driver("lab/notebook", listening=True)
    tab.type("Other players' garnets", "0")
    for seat in sharing:
        tab.type(f"Teammate {seat} shares", True)
    tab.click("Start scouting")
    return tab


def enter(tab, number, *presses, **typed):
    tab.click(f"Enter round {number}")
    for name in presses:
        tab.click(name)
    for label, value in typed.items():
        tab.type(label, str(value))
    tab.click("Done")


def test_a_refused_value_stays_in_its_field_and_nothing_is_filed():
    tab = Driver("lab/notebook")
    tab.click("Mid-Left")
    for label, bad, message, good in [
        ("Other players' garnets", "100", "at most 99", "12"),
        ("Your name", "p3", "That name is taken", "Mo"),
        ("Your name", " ", "Your name is missing", "Mo"),
    ]:
        tab.type(label, bad)
        tab.click("Start scouting")
        assert message in tab.reload().text and tab.value(label) == bad and not tab.page.store.all(NOTEBOOK)
        tab.type(label, good)
    tab.click("Start scouting")
    keeper = notebook(tab).members[0]
    assert (notebook(tab).garnets, keeper.name, keeper.start) == (12, "Mo", Location.MID_LEFT)

    enter(tab, 1, "Assist", "Deep-Left", Rack="")
    assert "Rack is missing" in tab.text and not notebook(tab).rounds


def test_a_slip_is_named_at_once_or_by_the_scout_and_a_correction_counts_only_when_filed():
    tab = started()
    enter(tab, 1, "Swipe", **{"P1's points": 2, "P1's balls": 2})
    assert "Give P1's move" in tab.text
    tab.click("Deep-Left")
    assert "P1: a Swipe in Deep-Mid scores nothing" in tab.text
    tab.reload().type("P1's points", "0")
    tab.type("Rack", "30")
    tab.click("Done")
    tab.finish_jobs(samples=1)
    assert "Round 1 does not add up" in tab.text and notebook(tab).rounds[0].rack == 30

    tab.click("Correct round 1")
    tab.type("Rack", "2")
    tab.type("Opponents", "80")
    tab.click("Done")
    assert "cannot go from 0 to 80" in tab.text
    assert (tab.reload().value("Opponents"), notebook(tab).rounds[0].theirs) == ("80", 0)
    tab.type("Opponents", "0")
    tab.click("Done")
    tab.finish_jobs(samples=1)
    assert "At least 1 opponent shot in Deep-Mid" in tab.text and "Use it" in tab.text


def test_a_round_can_be_cancelled_deleted_and_put_back():
    tab = started()
    route = tab.address
    tab.click("Enter round 1")
    tab.type("Rack", "5")
    tab.go(route)
    tab.click("Continue round 1")
    tab.click("Cancel")
    enter(tab, 1, "Assist", "Deep-Left")
    entered = notebook(tab)
    assert entered.rounds[0].rack == 2

    other = Driver(f"{route}/2", tab.storage, listening=True)
    tab.click("Delete round 1")
    assert not notebook(tab).rounds and other.address == route
    tab.reload().click("Put back round 1")
    assert notebook(tab) == entered


def test_an_unfinished_round_follows_a_correction_of_the_one_before():
    tab = started()
    route = tab.address
    enter(tab, 1, "Assist", "Deep-Left", Opponents=3, Rack=3)
    tab.click("Enter round 2")
    tab.type("Rack", "4")
    tab.go(f"{route}/1")
    tab.type("Opponents", "2")
    tab.click("Done")
    tab.click("Continue round 2")
    assert (tab.value("Opponents"), tab.value("Rack")) == ("2", "4")


def test_a_total_that_the_host_lowered_is_taken_once_that_is_said():
    tab = started()
    enter(tab, 1, "Assist", "Deep-Left", Opponents=6, Rack=4)
    enter(tab, 2, "Assist", "Mid-Left", Opponents=1)
    assert "cannot go from 6 to 1" in tab.text
    tab.type("The host changed", True)
    tab.click("Done")
    tab.finish_jobs(samples=1)
    assert "Enter round 3" in tab.text and notebook(tab).rounds[1].theirs == 1


def test_a_teammate_may_keep_quiet_for_a_round_and_come_back():
    tab = started(1)
    tab.click("Enter round 1")
    tab.type("P2 shared this round", False)
    for name in ("Assist", "Deep-Left", "Done", "Enter round 2"):
        tab.click(name)
    tab.type("P2 shared this round", True)
    for name in ("Assist", "Mid-Left", "Done"):
        tab.click(name)
    assert "Say where P2 stands now" in tab.text
    tab.type("Where P2 is now", "Mid-Right")
    tab.click("Done")
    tab.finish_jobs(samples=1)
    assert "does not add up" not in tab.text and "Use it" in tab.text
    assert [bool(results.entries[1]) for results in notebook(tab).rounds] == [False, True]


WHOLE = kept(sample_game(Simulation(starts=BOTS_PICK), 0))


def opened():
    return Driver("lab/notebook/x", MemoryStorage({"courtside:notebook:x": FORMAT.text(WHOLE)}))


def test_every_deleted_round_can_be_put_back_even_after_an_earlier_one_is_entered_anew():
    tab = opened()
    for name in ("Delete round 8", "Delete round 7", "Put back round 7", "Put back round 8"):
        tab.reload().click(name)
    assert notebook(tab) == WHOLE
    assert WHOLE.without_last().without_last().with_round(7, WHOLE.rounds[6]).with_next_back() == WHOLE


def test_unticking_a_teammate_erases_nothing():
    def change(route, label, ticked, button):
        tab.go(f"lab/notebook/x/{route}")
        tab.type(label, ticked)
        tab.click(button)

    tab = opened()
    change("start", "Teammate 2 shares", False, "Save")
    change(8, "A2 shared this round", False, "Done")
    assert tab.address == "lab/notebook/x" and "A2" not in tab.text
    change("start", "Teammate 2 shares", True, "Save")
    change(8, "A2 shared this round", True, "Done")
    assert notebook(tab).rounds == WHOLE.rounds


def test_an_order_that_is_picked_by_the_scouts_advice_is_in_the_next_form():
    tab = started()
    tab.finish_jobs(samples=1)
    tab.click("Use it")
    picked = pressed(tab) - {"Survive", "Estimated"}
    tab.click("Continue round 1")
    assert len(picked) == 2 and picked <= pressed(tab)
