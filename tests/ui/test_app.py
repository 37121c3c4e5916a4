import json

from tests.ui.driver import Driver


def test_an_unknown_address_says_so():
    for route in ("nowhere", "matchups/nowhere"):
        assert "There is no page at this address." in Driver(route).text


def test_an_uncaught_error_gives_a_way_on_and_offers_the_saves():
    tab = Driver("matchups")
    tab.click("Pro")
    reported = []
    tab.app._report = reported.append
    tab.run(lambda: 1 / 0)
    assert [type(error) for error in reported] == [ZeroDivisionError]
    assert "Your saved games are unchanged" in tab.text
    tab.click("Back up all")
    assert json.loads(tab.downloads[0].content)["saves"]["profile"] == tab.storage["courtside:profile"]


def test_a_timer_of_a_closed_screen_never_fires():
    tab, fired = Driver(), []
    ticket = tab.page.after(1, lambda: fired.append(True))
    tab.go("rules")
    tab.run(tab.page.answer, ticket)
    assert fired == []


def test_the_app_follows_the_address_that_a_screen_gives_itself():
    tab = Driver("rules")
    tab.run(tab.page.remember, "rules/B7")
    assert tab.app.route == "rules/B7"
