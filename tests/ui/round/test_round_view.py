"""The one view of a played round, as the host and as a seat may know it."""

from dataclasses import replace

from courtside.blacktop.formats import read_replay
from courtside.ui.blacktop.parts.round_view import Phase, RoundView, as_host, as_seats, told_in_words
from tests.ui.driver import Driver

TEAMS = {"A": ["Ana", "Bo", "Cy", "Di"], "B": ["Eli", "Fay", "Gus", "Hal"]}


def shot_against(action):
    players = {name: {"location": "Mid-Left"} for name in ("Ana", "Eli")}
    orders = {"Ana": {"action": "shoot", "move": "Paint"}, "Eli": {"action": action}}
    return read_replay({"teams": TEAMS, "position": {"players": players}, "rounds": [orders]})


def test_a_seat_sees_its_own_round_and_nobody_else():
    sheet = shot_against("jump")
    before, after = ([view] for view in sheet.views(0))
    played = as_seats(sheet.roster, sheet.rules.clockwise, before, after)
    for phase in (None, *Phase):
        assert [piece.seat for piece in played.scene(phase).pieces] == [0]
    assert played.outcome.pieces[0].note == "STOPPED"
    assert told_in_words(sheet.roster, before, after) == [
        "Ana shot in Mid-Left and was stopped.",
        "Team A +0, Team B +0. Rack from 2 to 3.",
    ]
    assert "Eli blocks Ana" in as_host(sheet, 1).story


def test_a_seats_basket_flies_as_the_hosts_does():
    sheet = shot_against("assist")
    played = as_seats(sheet.roster, sheet.rules.clockwise, *([view] for view in sheet.views(0)))
    assert [flight[1:] for flight in played.flights] == [flight[1:] for flight in as_host(sheet, 1).flights]


def test_the_score_waits_for_the_court_and_then_follows_the_end():
    tab, ended = Driver(), []
    view, played = RoundView(tab.page), as_host(shot_against("assist"), 1)
    tab.run(view.start, lambda: ended.append(True))
    assert view.score(played).scores == (0, 0)
    tab.wait(1)
    assert view.score(played) == replace(played.before, played=1, rack=3, scores=(2, 0))
    tab.wait(5)
    assert ended == [True]
    assert not view.playing
