import json
import re
from dataclasses import replace

from courtside import jobs
from courtside.base import links
from courtside.blacktop.bots import bot_for, teams
from courtside.blacktop.practice import EASY_SIDE, Practice, write_practice
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Location, opening
from courtside.blacktop.scoresheet import Scoresheet
from courtside.ui.blacktop.play.kinds import PRACTICE
from tests.ui.driver import Driver, MemoryStorage
from tests.ui.test_seat import ANA, ROUND_2, link


def saved(tab):
    return list(tab.page.store.all(PRACTICE).values())[-1].value


def stored(practice):
    return Driver(
        "lab/practice/x", MemoryStorage({"courtside:practice:x": json.dumps(write_practice(practice))})
    )


def tipped_off(**choices):
    return stored(Practice(**choices, pre_game=True).locked_in())


def clicks(tab, *names):
    for name in names:
        tab.click(name)
    return tab


def play_round(tab, use="Use it"):
    tab.finish_jobs(samples=1)
    tab.click(use)
    tab.press("Enter")
    tab.wait(10)


def test_a_first_match_teaches_in_three_rounds_and_plays_each_out_before_the_next_form():
    tab = clicks(Driver("blacktop"), "Play", "Play against bots")
    match = tab.address
    assert "Pick a start" in tab.text and saved(tab).opponents == EASY_SIDE and not tab.jobs
    clicks(tab, "Deep-Mid", "Tip off")
    tab.press("3")
    assert tab.page.toast.text == "This round of the guide teaches Shoot."
    for action, learnt in (("Shoot", "you scored 3"), ("Swipe", "A steal!"), ("Shoot", "Blocked, by a Jump")):
        clicks(tab.reload(), action).press("ArrowLeft")
        tab.click("Lock in")
        tab.wait(60)
        assert learnt in tab.text and "Lock in" not in tab.text
        danger = "faces elimination" in tab.text
        tab.click("Next round")
    tab.finish_jobs(samples=1)
    assert danger and "Now it is for real" in tab.text and "risk of being the Candidate" in tab.text
    clicks(Driver("play", tab.storage), "Continue your match").go("lab/play")
    assert len(tab.page.store.all(PRACTICE)) == 1 and tab.address == match


def test_the_guide_can_be_skipped():
    tab = clicks(Driver("lab/play"), "Paint", "Tip off", "Skip the guide", "Jump", "Mid-Left", "Lock in")
    assert "Ana jumped in Paint" in tab.text


def test_a_whole_match_keeps_the_opponents_hidden_until_its_ending_and_goes_on_the_record():
    tab = Driver("play")
    tab.type("Opponents", "snipers")
    tab.type("Play as", "2")
    clicks(clicks(tab, "Left first").reload(), "Start this match", "Paint", "Tip off", "Scout")
    assert saved(tab).sheet.start.players[2].location is Location.PAINT
    assert (saved(tab).opponents, saved(tab).sheet.rules.clockwise) == ("snipers", "left-first")
    for number in range(1, 9):
        assert f"Round {number} of 8" in tab.text and "Lock in" in tab.text
        assert not re.search(r"\b(Eli|Fay|Gus|Hal)\b|seat-[4-7]|replay/", tab.markup + "".join(tab.announced))
        play_round(tab)
    assert re.search(r"Round 8 of 8.*Cy (bought|shot|swiped|jumped|assisted)", tab.text, re.S)
    clicks(tab, "See the awards").finish_jobs()
    sheet, ending = saved(tab).sheet, tab.address
    assert all(words in tab.text for words in ("Tokens of Life", "you scored", "Hal", ", you would "))
    assert (
        f"Matches1Tokens{sheet.awards.tokens.get(2, 0)}Candidate{int(2 in sheet.awards.candidates)}"
        in tab.text
    )

    number = re.search(r"Round (\d) mattered most", tab.text)[1]
    tab.click(f"Open round {number} on the board")
    assert tab.address.startswith("round") and "Hal" in tab.text
    tab.go(ending)
    tab.click("Watch the replay")
    assert Scoresheet.from_json(links.unpack(tab.address.split("/")[1])) == sheet
    tab.go(ending)
    tab.click("Rematch")
    assert "Pre-game" in tab.text and (saved(tab).opponents, saved(tab).seat) == ("snipers", 2)
    tab.go("saved")
    assert len(re.findall(r"Practice · [^·]+ · [\d–]+ · 15 Jan 2027", tab.text)) == 2


def test_each_action_shows_its_chances_for_a_goal_that_is_remembered():
    tab = clicks(tipped_off(), "Scout")
    for goal, words in (
        ("Token", "chance of a Token"),
        ("Team", "team win"),
        ("Survive", "being the Candidate"),
    ):
        clicks(tab, goal).reload().finish_jobs(samples=1)
        assert words in tab.text
        assert len(re.findall(r"Token [<>]?\d+%±\d+Candidate (?:<1%|\d+%±\d+)", tab.text)) == 4


def test_a_practice_file_opens_as_a_replay():
    practice = Practice(pre_game=True).locked_in().locked_in()
    tab = Driver("replay")
    tab.fire("file", "Choose a file", "mine.json", json.dumps(write_practice(practice)).encode())
    assert tab.address.startswith("replay/") and "Hal" in tab.text


def test_a_saved_match_keeps_its_rounds_when_the_bots_change(monkeypatch):
    tab = tipped_off()
    for key in ("3", "ArrowLeft", "Enter", "Enter") * 3:
        tab.press(key)
    played = saved(tab)
    before = played.locked_in().sheet
    monkeypatch.setattr(teams, "bot_for", lambda _bot, clockwise: bot_for("random", clockwise))
    after = saved(tab.reload()).locked_in().sheet
    assert after.up_to(3) == played.sheet and after.orders[3] != before.orders[3]


def shown(practice):
    """All that reaches the page and the worker. Handlers are keyed by object, so their keys are left out."""
    tab = clicks(stored(practice), "Scout")
    requests = list(tab.jobs.values())
    tab.finish_jobs(samples=1)
    return re.sub(r'data-on-\w+="[^"]*"', "", tab.markup), requests


def after_one_round(starts, actions, **options):
    orders = tuple(Order(Action(action)) for action in actions.split())
    sheet = replace(Practice().sheet, start=opening(list(map(Location, starts.split()))), orders=(orders,))
    return Practice(sheet=sheet, **options)


def test_matches_that_differ_only_in_secrets_look_the_same():
    ours, doing = "Paint Paint Mid-Left Deep-Mid ", "jump assist shoot swipe "
    one = after_one_round(ours + "Deep-Left Mid-Right Mid-Right Mid-Right", doing + "shoot swipe jump assist")
    other = after_one_round(ours + "Paint Deep-Left Deep-Right Deep-Mid", doing + "assist jump shoot assist")
    assert one.known == other.known and one.sheet != other.sheet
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


def test_a_round_is_played_only_with_whole_and_legal_orders():
    tab = clicks(tipped_off(seat=None), "Paint")
    assert "Ana can move only to Deep-Left or Deep-Right" in tab.text
    clicks(tab, "Shoot", "Deep-Left", "Lock in")
    assert tab.page.toast.text == "Still to order: Bo, Cy and Di." and not saved(tab).sheet.orders
    play_round(clicks(tab, "Scout", "Team"), "Use this plan")
    assert all(order.action and order.move for order in saved(tab).sheet.orders[0])


def test_a_teammate_beside_the_player_can_be_asked_for_the_assist():
    tab = clicks(tipped_off(teammates="snipers"), "Scout")
    ticket, (name, request) = next(iter(tab.jobs.items()))
    advice = next(jobs.start(name, request))
    tab.run(tab.page.answer, ticket, advice | {"ask": "Ask Bo for an Assist.", "helper": 1}, True)
    clicks(tab, "Ask Bo", "Lock in")
    assert [order.action for order in saved(tab).sheet.orders[-1][:2]] == [Action.SHOOT, Action.ASSIST]


def test_a_stale_tab_cannot_play_a_round_twice():
    tab = tipped_off()
    stale = Driver(tab.app.route, tab.storage)
    play_round(clicks(tab, "Scout"))
    tab.click("Jump")
    stale.click("Assist")
    assert "earlier moment" in stale.text and "Round 2 of 8" in stale.text
    assert (saved(tab).sheet.played, saved(tab).draft[0]) == (1, Order(Action.JUMP))


def test_the_match_goes_on_when_the_scout_fails():
    tab = clicks(tipped_off(), "Scout")
    while tab.jobs:
        tab.run(tab.page.fail, tab.jobs.popitem()[0], "The worker stopped.")
    assert "The worker stopped." in tab.text
    play_round(clicks(tab, "Try again"))
    assert "Round 2 of 8" in tab.text


def test_the_door_opens_a_seats_link_and_says_what_is_not_one():
    tab = Driver("play")
    tab.type("Your seat's link", "https://example.org/")
    assert "Paste the link to your seat" in clicks(tab, "Open").text
    tab.type("Your seat's link", f"see <https://courtside.example/#/{link(ROUND_2, ANA)}>")
    assert "Copy my order" in clicks(tab, "Open").text
