"""The court as a picture."""

from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.blacktop.drawing.lettering import NAME_EMS, ems, short_names
from courtside.blacktop.drawing.outcome import outcome_scene
from courtside.blacktop.drawing.pieces import arranged
from courtside.blacktop.drawing.scene import stoppers
from courtside.blacktop.rules.resolve import Block, Steal
from courtside.blacktop.rules.state import Clockwise, Location
from courtside.ui.blacktop.parts.court import Piece, Scene, court_svg
from courtside.ui.blacktop.sandbox.examples import EXAMPLE
from tests.ui.round.rounds import ROSTER, random_script


def scene_of(script):
    return outcome_scene(script.rounds[script.played], script.roster, script.rules.clockwise)


def piece(scene, seat):
    return ElementTree.fromstring(court_svg(scene)).find(f".//*[@id='court-seat-{seat}']")


def words(element):
    return [text.text for text in element.findall(".//{*}text")]


def test_the_example_is_marked_with_its_basket_block_steal_and_rebound():
    scene = scene_of(EXAMPLE)
    assert [words(piece(scene, seat)) for seat in range(8)] == [
        ["Ana", "+3"],
        ["Bo", "ASSIST"],
        ["Cy", "BLOCK"],
        ["Di", "STOLEN"],
        ["Eli"],
        ["Fay", "BLOCKED"],
        ["Gus", "STEAL"],
        ["Hal", "REBOUND"],
    ]
    assert scene.rack_flow == "−2 rebounded · +1 scored · +1 blocked"


@pytest.mark.parametrize(("balls", "drawn", "count"), [(0, 0, []), (1, 1, []), (3, 3, []), (12, 1, ["12"])])
def test_every_ball_is_drawn_or_counted(balls, drawn, count):
    shown = piece(Scene(ROSTER, Clockwise.RIGHT_FIRST, [Piece(0, Location.PAINT, balls)]), 0)
    assert len(shown.findall(".//{*}circle")) == drawn
    assert words(shown) == ["M", "Marcus", *count]


def test_names_are_whole_or_keep_what_tells_them_apart():
    names = (*ROSTER.names[:4], "Christopher", "Team_Rocket_Jessie_1999", "Team_Rocket_James_1999", "H")
    shorts = short_names(names)
    assert shorts[:5] == ("Marcus", "Marcy", "Ale…Great", "Ale…_Grey", "Christop…")
    assert "essie" in shorts[5] and "ames" in shorts[6]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("aW山…", min_size=1, max_size=14), min_size=8, max_size=8, unique=True))
def test_any_names_fit_and_differ(names):
    shorts = short_names(tuple(names))
    assert len(set(shorts)) == 8 and max(map(ems, shorts)) <= NAME_EMS + 0.01


def test_on_random_rounds_players_keep_apart_in_their_location_and_every_ball_is_accounted_for():
    for seed in range(60):
        scene = scene_of(random_script(seed))
        ground, spots = arranged(scene.pieces)
        for each in scene.pieces:
            spot, (left, right), (top, bottom) = (
                spots[each.seat],
                ground.sides(each.location),
                ground.room(each.location),
            )
            assert left < spot.x - spot.radius and spot.x + spot.radius < right
            assert top < spot.y - spot.radius and spot.y + spot.radius < bottom
        for one, other in combinations(spots.values(), 2):
            assert abs(one.x - other.x) >= 100 or abs(one.y - other.y) >= one.radius + other.radius + 15
        flow = [int(part.split()[0].replace("−", "-")) for part in scene.rack_flow.split(" · ") if part]
        assert scene.rack + sum(flow) == scene.rack_after
        assert "style" not in court_svg(scene) and "data-on" not in court_svg(scene)
        assert piece(scene, 4).find("{*}title").text == "<b>&"


def test_where_both_teams_are_stopped_the_two_lines_do_not_cross():
    def heights(stop, spots, side):
        return [spots[seat].y for seat in (*stop.shooters, *stoppers(stop)) if spots[seat].side == side]

    scenes = (scene_of(random_script(seed)) for seed in range(200))
    pairs = [(s, a, b) for s in scenes for a, b in combinations(s.stops, 2) if a.location is b.location]
    assert {type(stop) for _, *stops in pairs for stop in stops} == {Block, Steal}
    for scene, *stops in pairs:
        spots = arranged(scene.pieces)[1]
        upper, lower = sorted(stops, key=lambda stop: min(heights(stop, spots, -1)))
        assert all(max(heights(upper, spots, side)) < min(heights(lower, spots, side)) for side in (-1, 1))
