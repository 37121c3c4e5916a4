import json
import re
from dataclasses import replace

from courtside.base import links
from courtside.blacktop.bots import teams
from courtside.blacktop.bots.catalogue import bot_for
from courtside.blacktop.formats import read_script
from courtside.blacktop.practice import Practice, locked_in, told, write_practice
from courtside.blacktop.rules.explain import ACTION_HINTS
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, opening
from courtside.ui.blacktop.play.kinds import PRACTICE
from tests.ui.driver import Driver, MemoryStorage


def saved(tab):
    return list(tab.page.store.all(PRACTICE).values())[-1].value


def scouting(tab):
    tab.click("Scout")
    return tab


def play_round(tab, use="Use it"):
    tab.finish_jobs()
    tab.click(use)
    tab.press("Enter")


def test_one_press_starts_a_match_with_the_actions_explained_and_the_scout_off():
    tab = Driver("blacktop")
    tab.click("Play against bots")
    match = tab.address
    assert "Round 1 of 8" in tab.text and all(hint in tab.text for hint in ACTION_HINTS.values())
    assert not tab.jobs and "%" not in tab.text
    scouting(tab).finish_jobs()
    assert "%" in tab.text
    tab.go("lab/play")
    assert tab.address == match


def test_a_whole_match_keeps_the_opponents_hidden_until_the_end():
    tab = Driver("lab")
    tab.type("Opponents", "snipers")
    for name in ("Cy", "Paint", "Left first"):
        tab.click(name)
    tab.reload().click("Tip off")
    assert saved(tab).script.start.players[2].location is Location.PAINT
    assert (saved(tab).opponents, saved(tab).script.rules.clockwise) == ("snipers", "left-first")
    scouting(tab)
    for number in range(1, 9):
        assert f"Round {number} of 8" in tab.text and "Your teammates' plans" in tab.text
        assert not re.search(r"\b(Eli|Fay|Gus|Hal)\b|seat-[4-7]|replay/", tab.markup + "".join(tab.announced))
        play_round(tab)
    assert all(
        words in tab.text for words in ("Tokens of Life", "Elimination Candidate", "You scored", "Hal")
    )
    (link,) = re.findall(r'href="#/replay/([^"]+)"', tab.markup)
    assert read_script(links.unpack(link)) == saved(tab).script
    tab.wait(60)
    tab.click("Rematch")
    assert "Round 1 of 8" in tab.text and (saved(tab).opponents, saved(tab).seat) == ("snipers", 2)


def test_a_saved_match_keeps_its_rounds_when_the_bots_change(monkeypatch):
    tab = Driver("lab/play")
    for _ in range(3):
        for key in ("3", "ArrowLeft", "Enter"):
            tab.press(key)
    played = saved(tab)

    def retrained():
        tab.reload().click("All you were told")
        return tab.regions["dialog"].partition("<h3")[2], locked_in(saved(tab)).script

    log, script = retrained()
    monkeypatch.setattr(teams, "bot_for", lambda _bot, clockwise: bot_for("random", clockwise))
    new_log, new_script = retrained()
    assert new_log == log and "Round 3" in log
    assert (new_script.start, new_script.rounds[:3]) == (played.script.start, played.script.rounds)
    assert new_script.rounds[3] != script.rounds[3]


def shown(practice):
    """All that reaches the page and the worker. Handlers are keyed by object, so their keys are left out."""
    tab = Driver(
        "lab/practice/x", MemoryStorage({"courtside:practice:x": json.dumps(write_practice(practice))})
    )
    requests = list(scouting(tab).jobs.values())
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
    tab.click("All four")
    tab.click("Tip off")
    tab.click("Paint")
    assert "Ana can move only to Deep-Left or Deep-Right" in tab.text
    tab.click("Shoot")
    tab.click("Lock in")
    assert "Bo: No action given, so the action is Swipe" in tab.text and not saved(tab).script.rounds
    tab.click("Lock in anyway")
    assert saved(tab).script.rounds[0][:2] == (Order(Action.SHOOT), Order())
    play_round(scouting(tab), "Use for all")
    assert all(order.action and order.move for order in saved(tab).script.rounds[1])


def test_a_stale_tab_cannot_play_a_round_twice():
    tab = Driver("lab")
    tab.click("Tip off")
    stale = Driver(tab.app.route, tab.storage)
    play_round(scouting(tab))
    tab.click("Jump")
    stale.click("Assist")
    assert "earlier moment" in stale.text and "Round 2 of 8" in stale.text
    assert (len(saved(tab).script.rounds), saved(tab).draft[0]) == (1, Order(Action.JUMP))


def test_the_match_goes_on_when_the_scout_fails():
    tab = Driver("lab")
    tab.click("Tip off")
    scouting(tab).run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text
    tab.click("Try again")
    play_round(tab)
    assert "Round 2 of 8" in tab.text
