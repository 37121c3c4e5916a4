import json
from dataclasses import replace
from random import Random

import pytest

from courtside import jobs
from courtside.base.codec import decode, encode
from courtside.base.errors import InputError
from courtside.blacktop.rules.orders import Action, Order, legal_actions
from courtside.blacktop.rules.state import RING, ROUNDS, Location, Team, neighbours
from courtside.blacktop.scoresheet import Adjustment
from courtside.blacktop.scout import report as reports
from courtside.blacktop.scout.findings import Report
from courtside.blacktop.scout.knowledge import Knowledge, pooled
from courtside.blacktop.scout.notebook import FORMAT, Entry, knowledge_of, moments
from courtside.blacktop.simulate import BOTS_PICK, Simulation, sample_game
from tests.blacktop.scout.matches import any_match, kept, match
from tests.paths import SAVES


def report(notebook):
    known, slip = knowledge_of(notebook)
    found = reports.report(known)
    return replace(found, problem=found.problem or slip)


def assert_the_truth_is_never_ruled_out(script, sharing, notebook=None):
    notebook, heard, unseen = notebook or kept(script, sharing), set(sharing), 0
    for number, played in enumerate(script.rounds.values(), 1):
        so_far = replace(notebook, rounds=notebook.rounds[:number])
        found, belief = report(so_far), reports.tracked(knowledge_of(so_far)[0])[0]
        opponents = played.after.players[4:]
        assert found.problem is None
        assert tuple(sum(p.location is at for p in opponents) for at in RING) in belief.lineups
        assert found.held[0] <= sum(player.balls for player in opponents) <= found.held[1]
        sheet = notebook.rounds[number - 1]
        speaking = [seat for seat in sharing if sheet.entries[seat]]
        unseen += sum(played.orders[seat].buy for seat in range(8) if seat not in heard & {*speaking})
        heard = set(speaking)
        assert unseen in belief.bought
        for here, (location, spot) in enumerate(found.spots.items()):
            balls = [player.balls for player in opponents if player.location is location]
            assert spot.fewest <= len(balls) <= spot.most
            assert all(held <= spot.balls and held in belief.hands[here] for held in balls)
            assert (spot.present == 0) == (spot.most == 0)
            did = [
                played.orders[s].action for s in range(4, 8) if played.before.players[s].location is location
            ]
            assert sheet.adjusted or tuple(sorted(map(list(Action).index, did))) in belief.last[here]
        assert len(sharing) == 4 or not found.plan
        for order, player in zip(found.plan, played.after.players, strict=False):
            assert order.action in legal_actions(player) and order.move in neighbours(player.location)
            assert 3 * order.buy <= player.garnets


@pytest.mark.parametrize("seed", range(6))
def test_the_truth_is_never_ruled_out_for_a_team_that_confers(seed):
    assert_the_truth_is_never_ruled_out(any_match(Random(seed)), (0, 1, 2, 3))


@pytest.mark.parametrize(("sharing", "rounds"), [((0,), 3), ((0, 2), 4), ((0, 1, 3), 8)])
def test_the_truth_is_never_ruled_out_when_teammates_keep_quiet(sharing, rounds):
    script = any_match(Random(rounds))
    assert_the_truth_is_never_ruled_out(script.up_to(rounds), sharing)


@pytest.mark.parametrize("seed", range(4))
def test_the_truth_is_never_ruled_out_by_quiet_rounds_or_the_hosts_penalties(seed):
    script = any_match(chance := Random(seed))
    notebook, sheets, bonus = kept(script), [], 0
    for sheet, played in zip(notebook.rounds, script.rounds.values(), strict=True):
        quiet, adjusted = chance.choice([None, None, 1, 2, 3]), chance.random() < 0.2
        bonus += chance.randint(-3, 3) * adjusted
        entries = tuple(
            None if seat == quiet else replace(entry, order=Order(did.action, did.move, did.buy))
            for seat, (entry, did) in enumerate(zip(sheet.entries, played.orders, strict=False))
        )
        sheets.append(replace(sheet, theirs=sheet.theirs + bonus, entries=entries, adjusted=adjusted))
    assert_the_truth_is_never_ruled_out(script, (0, 1, 2, 3), replace(notebook, rounds=tuple(sheets)))


def assert_fits(found, opponents):
    assert found.problem is None
    for location, spot in found.spots.items():
        here = [player for player in opponents if player.location is location]
        assert spot.fewest <= len(here) <= spot.most
        assert spot.balls is None or all(player.balls <= spot.balls for player in here)
    assert not found.held or found.held[0] <= sum(player.balls for player in opponents) <= found.held[1]


def test_team_b_is_scouted_from_views_of_which_some_are_out_of_date():
    sheet = sample_game(Simulation(bots=("partners", "snipers"), seed=3, starts=BOTS_PICK), 0)
    theirs = sheet.team_views(Team.B)
    known = Knowledge(sheet.roster, sheet.rules, pooled([theirs[2][:4], theirs[0][:2], theirs[3]]))
    assert [[view.seat for view in moment] for moment in known.moments] == [[6, 4, 7]] * 2 + [[6, 7]] * 2
    assert_fits(reports.report(known), sheet.standings[3].players[:4])


@pytest.mark.parametrize("seed", range(3))
def test_the_scout_joins_a_match_at_a_position_and_does_not_claim_to_count_the_balls(seed):
    whole = sample_game(Simulation(seed=seed, starts=BOTS_PICK), 0)
    sheet = replace(whole, start=whole.standings[3], orders=whole.orders[3:])
    for number in range(3, ROUNDS):
        found = reports.report(Knowledge.of(sheet.up_to(number), range(4)))
        assert_fits(found, sheet.standings[number].players[4:])
        assert found.held is None and len(found.plan) == 4


@pytest.mark.parametrize(
    ("seat", "what", "value", "counted"),
    [(5, "points", -7, True), (0, "points", 5, True), (0, "balls", 4, False), (None, "rack", 25, False)],
)
def test_the_scout_goes_on_across_an_adjustment(seat, what, value, counted):
    sheet = match("Paint " * 4 + "Deep-Mid " * 4, "assist " * 4 + "shoot " * 4, *["assist " * 8] * 2)
    sheet = sheet.adjusted(Adjustment(2, seat, what, value, ""))
    found = reports.report(Knowledge.of(sheet, range(4)))
    assert_fits(found, sheet.state.players[4:])
    assert (found.held is not None) == counted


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
    assert found.spots[Location.DEEP_LEFT].present > found.spots[Location.DEEP_RIGHT].present


def test_twelve_points_rule_out_the_paint_and_leave_them_no_ball():
    script = match(
        "Paint Paint Paint Paint Deep-Mid Deep-Mid Deep-Left Deep-Right",
        "assist assist assist assist shoot shoot shoot shoot",
    )
    found = report(kept(script))
    assert "No opponent can be in Paint." in found.certain
    assert found.held == (0, 0)
    assert all(spot.shoot == 0 for spot in found.spots.values())
    assert found.plan and all(order.action is not Action.SWIPE for order in found.plan)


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
    first, second = TWO_ROUNDS.rounds
    entries = (*second.entries[:seat], entry, *second.entries[seat + 1 :])
    return replace(TWO_ROUNDS, rounds=(first, replace(second, entries=entries, **totals)))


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
    assert found.spots == report(replace(notebook, rounds=notebook.rounds[:1])).spots
    assert FORMAT.read(json.loads(FORMAT.text(notebook))) == notebook


def test_the_job_answers_in_json():
    request = {"known": encode(knowledge_of(TWO_ROUNDS)[0])}
    *_, answer = jobs.start("scout.read", json.loads(json.dumps(request)))
    assert decode(Report, json.loads(json.dumps(answer)), "it") == report(TWO_ROUNDS)


SAVED = json.loads((SAVES / "notebook-1.json").read_text())


def test_a_version_1_notebook_opens():
    notebook = FORMAT.read(SAVED)
    assert (notebook.name, len(notebook.rounds), notebook.draft.rack) == ("Week 3", 2, 4)
    assert report(notebook).problem is None


def test_a_version_2_notebook_opens_with_its_quiet_round_and_its_lowered_total():
    notebook = FORMAT.read(json.loads((SAVES / "notebook-2.json").read_text()))
    assert [(sheet.theirs, sheet.adjusted) for sheet in notebook.rounds] == [
        (9, False),
        (2, True),
        (2, False),
    ]
    assert [len(moment) for moment in moments(notebook)] == [2, 2, 1, 2]
    assert report(notebook).problem is None


def test_a_version_3_notebook_opens_with_its_house_rules_and_its_deleted_round():
    notebook = FORMAT.read(json.loads((SAVES / "notebook-3.json").read_text()))
    assert (notebook.rules.winners, len(notebook.rounds), len(notebook.deleted)) == ("winning-team", 2, 1)
    assert report(notebook.with_next_back()).problem is None


def test_an_older_notebook_keeps_its_clockwise():
    assert FORMAT.read(SAVED | {"clockwise": "left-first"}).rules.clockwise == "left-first"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 4}, "newer Courtside"),
        ({"format": "courtside-playbook"}, "not a courtside-notebook file"),
        ({"rounds": SAVED["rounds"] * 4}, "a match has only 8 rounds"),
        ({"rounds": [{"rack": -1}]}, "rack cannot be negative"),
        ({"members": SAVED["members"][:1] * 4}, "two players are named"),
        ({"members": SAVED["members"][::-1]}, "must share"),
        ({"garnets": 1000}, "at most 99"),
    ],
)
def test_a_damaged_notebook_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        FORMAT.read(SAVED | change)
