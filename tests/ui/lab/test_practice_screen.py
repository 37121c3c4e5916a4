import json
import re
from dataclasses import replace

from courtside.base import links
from courtside.blacktop.court import Location
from courtside.blacktop.orders import Action, Order
from courtside.blacktop.practice import Practice, read_practice, told, write_practice
from courtside.blacktop.script import read_script
from courtside.blacktop.state import opening
from tests.ui.driver import Driver, MemoryStorage


def saved(tab):
    (text,) = (text for key, text in tab.storage.items() if ":practice:" in key)
    return read_practice(json.loads(text))


def play_round(tab, use="Use it"):
    tab.finish_jobs()
    tab.click(use)
    tab.click("Lock in")


def test_a_whole_match_keeps_the_opponents_hidden_until_the_end():
    tab = Driver("lab")
    tab.click("Cy")
    tab.click("Paint, 2 points")
    tab.click("Tip off")
    assert saved(tab).script.start.players[2].location is Location.PAINT
    for number in range(1, 9):
        assert f"Round {number} of 8" in tab.text and "Your teammates' plans" in tab.text
        assert not re.search(r"Eli|Fay|Gus|Hal|seat-[4-7]|replay/", tab.markup + "".join(tab.announced))
        play_round(tab)
    assert all(
        words in tab.text for words in ("Tokens of Life", "Elimination Candidate", "You scored", "Hal")
    )
    (link,) = re.findall(r'href="#/replay/([^"]+)"', tab.markup)
    assert read_script(links.unpack(link)) == saved(tab).script
    tab.click("Rematch")
    assert "Round 1 of 8" in tab.text and len(tab.page.saves.named("practice:")) == 2


def shown(practice):
    """All that reaches the page and the worker. Handlers are keyed by object, so their keys are left out."""
    tab = Driver(
        "lab/practice/x", MemoryStorage({"courtside:practice:x": json.dumps(write_practice(practice))})
    )
    requests = list(tab.jobs.values())
    tab.finish_jobs()
    return re.sub(r'data-on-\w+="[^"]*"', "", tab.markup), requests


def after_one_round(starts, actions, **options):
    orders = tuple(Order(Action(action)) for action in actions.split())
    script = replace(Practice().script, start=opening(list(map(Location, starts.split()))), rounds=(orders,))
    return Practice(script=script, **options)


def test_matches_that_differ_only_in_secrets_look_the_same():
    ours, doing = "Paint Paint Mid-Left Deep-Mid ", "jump assist shoot swipe "
    one = after_one_round(ours + "Deep-Left Mid-Right Mid-Right Mid-Right", doing + "shoot swipe jump assist")
    other = after_one_round(ours + "Paint Deep-Left Deep-Right Deep-Mid", doing + "assist jump shoot assist")
    assert told(one) == told(other) and one.script != other.script
    assert shown(one) == shown(other)
    assert shown(replace(one, seat=None)) == shown(replace(other, seat=None))

    theirs, idle = " Deep-Mid" * 4, " assist" * 4
    one = after_one_round(
        "Paint Mid-Left Mid-Left Paint" + theirs, "jump shoot swipe assist" + idle, confer=False
    )
    other = after_one_round(
        "Paint Deep-Left Paint Mid-Right" + theirs, "jump jump assist shoot" + idle, confer=False
    )
    assert shown(one) == shown(other)
    assert shown(replace(one, confer=True)) != shown(replace(other, confer=True))


def test_defaults_and_illegal_moves_are_pointed_out_before_they_count():
    tab = Driver("lab")
    tab.click("Coach")
    tab.click("Tip off")
    tab.click("Paint, 2 points")
    assert "Ana can move only to Deep-Left or Deep-Right" in tab.text
    tab.click("Shoot")
    tab.click("Lock in")
    assert "Bo: No action given, so the action is Swipe" in tab.text and not saved(tab).script.rounds
    tab.click("Lock in anyway")
    assert saved(tab).script.rounds[0][:2] == (Order(Action.SHOOT), Order())
    play_round(tab, "Use for all")
    assert all(order.action and order.move for order in saved(tab).script.rounds[1])


def test_a_stale_tab_cannot_play_a_round_twice_and_a_reload_keeps_the_order():
    tab = Driver("lab")
    tab.click("Tip off")
    stale = Driver(tab.app.route, tab.storage)
    play_round(tab)
    tab.click("Jump")
    stale.click("Assist")
    assert "played in another tab" in stale.text and "Round 2 of 8" in stale.text
    assert (len(saved(tab).script.rounds), saved(tab).draft[0]) == (1, Order(Action.JUMP))
    assert "match in progress" in Driver("lab", tab.storage).text


def test_the_match_goes_on_when_the_scout_fails():
    tab = Driver("lab")
    tab.click("Tip off")
    tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text
    tab.click("Try again")
    play_round(tab)
    assert "Round 2 of 8" in tab.text
