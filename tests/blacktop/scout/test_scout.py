import json
from dataclasses import replace
from random import Random

import pytest

from courtside import jobs
from courtside.base.errors import InputError
from courtside.blacktop.bots import team_histories
from courtside.blacktop.formats import Script, run
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Action, Order, legal_actions
from courtside.blacktop.rules.state import RING, ROUNDS, Clockwise, Location, Team, neighbours, opening
from courtside.blacktop.scout.notebook import Entry, moments, read_notebook, write_notebook
from courtside.blacktop.scout.report import report, tracked
from courtside.blacktop.scout.views import notebook_from
from courtside.blacktop.simulate import BOTS_PICK, NEW_MATCH, Simulation, sample_game
from tests.blacktop.scout.matches import kept, match
from tests.paths import SAVES


def any_match(chance):
    """Missing and illegal orders, purchases and cuts, crowds, rich and poor players, either clockwise."""
    places = chance.choice([RING, RING, RING[:1], RING[:3:2], RING[:2]])
    purses = chance.choice([[0], [3], [0, 2, 3, 7], [12]])
    start = opening([chance.choice(places) for _ in range(8)], [chance.choice(purses) for _ in range(8)])
    actions = [*Action, None, Action.JUMP, Action.SHOOT]
    rounds = tuple(
        tuple(
            Order(chance.choice(actions), chance.choice([None, *RING]), chance.choice([0] * 8 + [1, 1, 3]))
            for _ in range(8)
        )
        for _ in range(ROUNDS)
    )
    return Script(NEW_MATCH.roster, HouseRules(chance.choice(list(Clockwise))), start, rounds)


def assert_the_truth_is_never_ruled_out(script, sharing, notebook=None):
    notebook, heard, unseen = notebook or kept(script, sharing), set(sharing), 0
    for number, played in enumerate(run(script).rounds, 1):
        so_far = replace(notebook, sheets=notebook.sheets[:number])
        found, belief = report(so_far), tracked(so_far)[0]
        opponents = played.after.players[4:]
        assert (found.problem, found.played) == (None, number)
        assert tuple(sum(p.location is at for p in opponents) for at in RING) in belief.lineups
        assert found.held[0] <= sum(player.balls for player in opponents) <= found.held[1]
        sheet = notebook.sheets[number - 1]
        speaking = [seat for seat in sharing if sheet.entries[seat]]
        unseen += sum(played.orders[seat].buy for seat in range(8) if seat not in heard & {*speaking})
        heard = set(speaking)
        assert unseen in belief.bought
        for here, (location, spot) in enumerate(found.spots.items()):
            balls = [player.balls for player in opponents if player.location is location]
            assert spot.fewest <= len(balls) <= spot.most
            assert all(held <= spot.balls and held in belief.hands[here] for held in balls)
            assert (spot.outlook.present == 0) == (spot.most == 0)
            did = [
                played.orders[s].action for s in range(4, 8) if played.before.players[s].location is location
            ]
            assert sheet.adjusted or tuple(sorted(map(list(Action).index, did))) in belief.last[here]
        assert list(found.advice) == (speaking if number < ROUNDS else [])
        for seat, (order, reason) in found.advice.items():
            player = played.after.players[seat]
            assert order.action in legal_actions(player) and order.move in neighbours(player.location)
            assert reason and 3 * order.buy <= player.garnets


@pytest.mark.parametrize("seed", range(6))
def test_the_truth_is_never_ruled_out_for_a_team_that_confers(seed):
    assert_the_truth_is_never_ruled_out(any_match(Random(seed)), (0, 1, 2, 3))


@pytest.mark.parametrize(("sharing", "rounds"), [((0,), 3), ((0, 2), 4), ((0, 1, 3), 8)])
def test_the_truth_is_never_ruled_out_when_teammates_keep_quiet(sharing, rounds):
    script = any_match(Random(rounds))
    assert_the_truth_is_never_ruled_out(replace(script, rounds=script.rounds[:rounds]), sharing)


@pytest.mark.parametrize("seed", range(4))
def test_the_truth_is_never_ruled_out_by_quiet_rounds_or_the_hosts_penalties(seed):
    script = any_match(chance := Random(seed))
    notebook, sheets, bonus = kept(script), [], 0
    for sheet, played in zip(notebook.sheets, run(script).rounds, strict=True):
        quiet, adjusted = chance.choice([None, None, 1, 2, 3]), chance.random() < 0.2
        bonus += chance.randint(-3, 3) * adjusted
        entries = tuple(
            None if seat == quiet else replace(entry, order=Order(did.action, did.move, did.buy))
            for seat, (entry, did) in enumerate(zip(sheet.entries, played.orders, strict=False))
        )
        sheets.append(replace(sheet, theirs=sheet.theirs + bonus, entries=entries, adjusted=adjusted))
    assert_the_truth_is_never_ruled_out(script, (0, 1, 2, 3), replace(notebook, sheets=tuple(sheets)))


def test_views_of_either_team_fill_in_the_notebook_that_its_players_would_keep():
    script = sample_game(Simulation(bots=("partners", "snipers"), seed=3, starts=BOTS_PICK), 0)
    theirs = team_histories(script, Team.B)
    notebook = notebook_from(script.roster, script.rules.clockwise, [theirs[2][:4], theirs[0][:2], theirs[3]])
    assert [(member.name, member.shares) for member in notebook.members] == [
        ("B3", True), ("B1", True), ("B4", True), ("B2", False),
    ]  # fmt: skip
    assert [[bool(entry) for entry in sheet.entries[:3]].count(True) for sheet in notebook.sheets] == [
        3,
        2,
        2,
    ]
    truth, found = run(script).rounds[2].after, report(notebook)
    assert (notebook.sheets[2].ours, notebook.sheets[2].theirs) == (truth.score(Team.B), truth.score(Team.A))
    assert (found.problem, list(found.advice)) == (None, [0, 2])
    assert all(found.spots[player.location].most for player in truth.players[:4])
    with pytest.raises(InputError, match="ordinary pre-game round"):
        notebook_from(script.roster, script.rules.clockwise, [theirs[0][1:]])


def test_a_total_that_the_host_lowered_is_noticed_in_the_views():
    starts = "Paint " * 4 + "Deep-Mid " * 4
    script = match(starts, "assist " * 4 + "shoot " * 4, "assist " * 8)
    *earlier, last = team_histories(script, Team.A)[0]
    lowered = replace(last, public=replace(last.public, scores=(0, 5)))
    notebook = notebook_from(script.roster, script.rules.clockwise, [[*earlier, lowered]], garnets=0)
    assert [sheet.adjusted for sheet in notebook.sheets] == [False, True]
    assert (report(notebook).problem, report(notebook).played) == (None, 2)


def test_the_truth_is_never_ruled_out_between_bots_who_assist_and_rebound():
    for seed, bots in enumerate([("strong", "strong"), ("partners", "rebounders"), ("lockdown", "partners")]):
        script = sample_game(Simulation(bots=bots, seed=seed, starts=BOTS_PICK), 0)
        assert_the_truth_is_never_ruled_out(script, (0, 1, 2, 3))


def test_a_steal_places_the_shooter_even_for_a_player_alone():
    script = match(
        "Mid-Left Paint Paint Paint Mid-Left Deep-Mid Deep-Mid Deep-Mid",
        "swipe assist assist assist shoot assist assist assist",
    )
    found = report(kept(script, [0]))
    assert (
        "At least 1 opponent shot in Mid-Left last round, and is now in Paint or Deep-Left." in found.certain
    )
    assert found.spots[Location.DEEP_LEFT].outlook.present > found.spots[Location.DEEP_RIGHT].outlook.present


def test_twelve_points_rule_out_the_paint_and_leave_them_no_ball():
    script = match(
        "Paint Paint Paint Paint Deep-Mid Deep-Mid Deep-Left Deep-Right",
        "assist assist assist assist shoot shoot shoot shoot",
    )
    found = report(kept(script))
    assert "No opponent can be in Paint." in found.certain
    assert found.held == (0, 0)
    assert all(spot.outlook.shoot == 0 for spot in found.spots.values())
    assert all(order.action is not Action.SWIPE for order, _ in found.advice.values())


def test_a_rebound_counts_the_rivals_and_gives_away_a_purchase():
    starts = "Paint Deep-Mid Deep-Mid Deep-Mid Paint Deep-Left Deep-Left Deep-Left"
    shared = report(kept(match(starts, "jump assist assist assist jump assist assist assist", garnets=0)))
    assert shared.certain[0].startswith("At least 1 opponent jumped in Paint")
    assert shared.held == (5, 5)
    assert [spot.balls for spot in shared.spots.values()] == [1, 2, 1, 1, 1, 2]

    topped_up = report(kept(match(starts, "jump assist assist assist assist+1 assist assist assist")))
    assert "They have bought at least 1 ball." in topped_up.certain


def test_an_opponent_once_seen_is_followed_by_odd_and_even_steps():
    quiet = "assist " * 8
    script = match(
        "Paint Paint Paint Paint Paint Paint Deep-Mid Deep-Mid",
        "swipe assist assist assist shoot shoot assist assist",
        quiet,
        quiet,
    )
    assert "At least 2 opponents are in Mid-Right, Deep-Mid or Mid-Left." in report(kept(script)).certain


TWO_ROUNDS = kept(
    match(
        "Paint Paint Deep-Mid Mid-Left Deep-Left Deep-Left Deep-Right Deep-Right",
        "assist assist assist assist assist assist assist assist",
        "shoot assist assist swipe assist assist assist assist",
    )
)


def with_entry(entry, seat=0, **totals):
    first, second = TWO_ROUNDS.sheets
    entries = (*second.entries[:seat], entry, *second.entries[seat + 1 :])
    return replace(TWO_ROUNDS, sheets=(first, replace(second, entries=entries, **totals)))


SHOT = Entry(Order(Action.SHOOT), 2, 0)


@pytest.mark.parametrize(
    ("notebook", "cause"),
    [
        (with_entry(replace(SHOT, points=3)), "A1: a Shoot in Mid-Right scores 0 or 2"),
        (with_entry(replace(SHOT, balls=1)), "A1: a Shoot in Mid-Right leaves 0 balls in hand, not 1"),
        (with_entry(replace(SHOT, order=Order(move=Location.DEEP_MID))), "Deep-Mid is not next to Mid-Right"),
        (with_entry(None), "nothing is entered for A1"),
        (with_entry(SHOT, ours=5), "your team's total at 2, not 5"),
        (with_entry(SHOT, theirs=13), "the opponents' total cannot go from 0 to 13"),
        (with_entry(replace(SHOT, points=0), ours=0), "the results entered for Mid-Right cannot all be true"),
        (with_entry(SHOT, rack=40), "leaves 40 on the rack"),
    ],
)
def test_a_contradiction_is_named_and_the_rounds_before_it_still_count(notebook, cause):
    found = report(notebook)
    assert found.problem.round == 2 and cause in found.problem.cause
    assert found.spots == report(replace(notebook, sheets=notebook.sheets[:1])).spots
    assert read_notebook(json.loads(json.dumps(write_notebook(notebook)))) == notebook


def test_the_job_answers_in_json():
    *_, answer = jobs.start("scout.read", json.loads(json.dumps(write_notebook(TWO_ROUNDS))))
    answer = json.loads(json.dumps(answer))
    assert answer["certain"] == report(TWO_ROUNDS).certain
    assert [each["seat"] for each in answer["advice"]] == [0, 1, 2, 3]


SAVED = json.loads((SAVES / "notebook-1.json").read_text())


def test_a_version_1_notebook_opens():
    notebook = read_notebook(SAVED)
    assert (notebook.name, len(notebook.sheets), notebook.draft.rack) == ("Week 3", 2, 4)
    assert report(notebook).problem is None


def test_a_version_2_notebook_opens_with_its_quiet_round_and_its_lowered_total():
    notebook = read_notebook(json.loads((SAVES / "notebook-2.json").read_text()))
    assert [(sheet.theirs, sheet.adjusted) for sheet in notebook.sheets] == [
        (9, False),
        (2, True),
        (2, False),
    ]
    assert [len(moment) for moment in moments(notebook)] == [2, 2, 1, 2]
    assert report(notebook).problem is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "newer Courtside"),
        ({"format": "courtside-playbook"}, "not a courtside-notebook file"),
        ({"rounds": SAVED["rounds"] * 4}, "round 9: a match has only 8 rounds"),
        ({"rounds": [{"rack": -1}]}, "round 1: rack cannot be negative"),
        ({"members": SAVED["members"][:1] * 4}, "two players are named"),
        ({"members": SAVED["members"][::-1]}, "must share"),
        ({"garnets": 1000}, "at most 99"),
    ],
)
def test_a_damaged_notebook_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        read_notebook(SAVED | change)
