import csv
import io
import json
from collections import Counter
from dataclasses import replace
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside import jobs
from courtside.base.errors import InputError
from courtside.blacktop import Match
from courtside.blacktop.bots import BOTS
from courtside.blacktop.playbook import Playbook
from courtside.blacktop.rules.house_rules import HouseRules, UniqueAmong
from courtside.blacktop.rules.orders import Action, Order
from courtside.blacktop.rules.state import Clockwise, Location, Player, Roster, State, Team
from courtside.blacktop.scoresheet import Adjustment
from courtside.blacktop.simulate import (
    BOTS_PICK,
    NEW_MATCH,
    Results,
    Simulation,
    play_games,
    read_simulation,
    sample_game,
    summarise,
    table_csv,
    write_simulation,
)
from tests.blacktop.lab.positions import eight, house_rules, orders, states

RANDOM = Simulation(bots=("random", "random"), games=120, seed=5, starts=BOTS_PICK)
POOL = HouseRules(unique_among=UniqueAmong.POOL)


def summary_of(simulation):
    return summarise(simulation, play_games(simulation, range(simulation.games)))


def refereed(simulation, versus=False):
    return [sample_game(simulation, index, versus) for index in range(simulation.games)]


def near(values):
    return pytest.approx(fmean(values), abs=1e-6)


def test_the_summary_is_what_the_referee_makes_of_the_sampled_games():
    summary, outcomes = summary_of(RANDOM), refereed(RANDOM)
    awards = [outcome.awards for outcome in outcomes]
    winners = Counter(award.winning_team for award in awards)
    assert (summary["wins"], summary["ties"]) == ({"A": winners[Team.A], "B": winners[Team.B]}, winners[None])
    margins = [outcome.state.score(Team.A) - outcome.state.score(Team.B) for outcome in outcomes]
    assert {row["margin"]: row["games"] for row in summary["margins"]} == Counter(margins)
    assert summary["margin"]["high"] == near([fmean(margins) + 1.96 * stdev(margins) / len(margins) ** 0.5])
    assert summary["events"]["vote"]["value"] == near(bool(award.voters) for award in awards)
    for seat, player in enumerate(summary["players"]):
        assert player["points"]["value"] == near(award.points[seat] for award in awards)
        assert player["token"]["value"] == near(seat in award.tokens for award in awards)
        assert player["tokens"]["value"] == near(award.tokens.get(seat, 0) for award in awards)
        assert player["candidate"]["value"] == near(seat in award.candidates for award in awards)
        assert player["elimination"]["value"] == near(
            (seat in a.candidates) / len(a.candidates) for a in awards
        )

    rounds = [played for outcome in outcomes for played in outcome.rounds.values()]
    heat = summary["heat"]
    for team in Team:
        steps = [(r.before.players[seat], r.after.players[seat]) for r in rounds for seat in team.seats]
        ends = [outcome.state.players[seat].location for outcome in outcomes for seat in team.seats]
        for location in Location:
            gains = [after.points - before.points for before, after in steps if before.location is location]
            assert heat["presence"][team][location]["value"] == near([len(gains) / len(rounds)])
            assert heat["points"][team][location]["value"] == near([sum(gains) / len(outcomes)])
            assert heat["ending"][team][location]["value"] == near([ends.count(location) / len(outcomes)])

    samples = {sample["kind"]: sample["index"] for sample in summary["samples"]}
    assert (margins[samples["a"]], margins[samples["b"]]) == (max(margins), min(margins))
    assert margins[samples["level"]] == 0
    assert awards[samples["vote"]].voters


@settings(max_examples=20)
@given(states, house_rules, eight(st.just(Order()) | orders), st.sampled_from(list(BOTS)), st.booleans())
def test_from_any_position_a_game_ends_where_the_referee_says(state, rules, fixed, bot, one_round):
    script = replace(NEW_MATCH, start=state, opening_rules=rules)
    simulation = Simulation(script, (bot, "strong"), games=1, fixed=(fixed,), one_round=one_round)
    summary, (outcome,) = summary_of(simulation), refereed(simulation)
    assert outcome.state.played == (state.played + 1 if one_round else 8)
    assert [who["points"]["value"] for who in summary["players"]] == [p.points for p in outcome.state.players]
    assert summary["finished"] == ("token" in summary["players"][0]) == bool(outcome.awards)
    assert read_simulation(json.loads(json.dumps(write_simulation(simulation)))) == simulation


def test_fixed_orders_are_played_in_their_rounds():
    shot, assist = Order(Action.SHOOT, Location.DEEP_LEFT), Order(Action.ASSIST)
    fixed = ((shot, assist, *[Order()] * 6), (Order(move=Location.MID_LEFT), *[Order()] * 7))
    simulation = replace(RANDOM, starts=None, fixed=fixed, games=30)
    games = [sample_game(simulation, index) for index in range(30)]
    assert {game.orders[0][0] for game in games} == {shot}
    assert {game.orders[0][1].move for game in games} == {Location.DEEP_LEFT, Location.DEEP_RIGHT}
    assert {game.orders[1][0].move for game in games} == {Location.MID_LEFT}
    points = summary_of(replace(simulation, one_round=True))["players"][0]["points"]
    assert points == {"value": 3, "low": 3, "high": 3}


def test_bots_remember_the_rounds_of_the_script():
    whole = sample_game(Simulation(starts=BOTS_PICK), 3)
    assert sample_game(Simulation(whole.up_to(5)), 3) == whole


def test_a_point_given_and_taken_back_leaves_the_odds_as_they_were():
    sheet = sample_game(Simulation(starts=BOTS_PICK), 3).up_to(4)
    adjusted = sheet.adjusted(Adjustment(4, 0, "points", 1)).adjusted(Adjustment(4, 0, "points", -1))
    assert summary_of(Simulation(adjusted, games=30)) == summary_of(Simulation(sheet, games=30))


def test_a_player_who_quit_is_the_candidate_in_every_game():
    summary = summary_of(replace(RANDOM, sheet=replace(NEW_MATCH, quit=frozenset({2})), games=10))
    assert [player["elimination"]["value"] for player in summary["players"]] == [0, 0, 1, 0, 0, 0, 0, 0]


def test_a_seat_that_was_left_to_the_defaults_takes_them_in_a_simulation_too():
    def points(**how):
        match = Match(list("abcd"), list("efgh"), seed=1)
        match.quit("c", **how)
        return match.simulate(games=10).summary["players"][2]["points"]["value"]

    assert points() == 0 < points(bot=True)
    sheet = replace(NEW_MATCH, quit=frozenset({2}), idle=frozenset({2}))
    simulation = read_simulation(write_simulation(Simulation(sheet, starts=BOTS_PICK)))
    game = sample_game(simulation, 0)
    untended = replace(game, orders=tuple((*each[:2], Order(), *each[3:]) for each in game.orders))
    assert (game.start.players[2].location, game.standings) == (Location.DEEP_MID, untended.standings)


def test_the_pre_game_round_keeps_fixed_starts_and_garnets():
    script = replace(NEW_MATCH, start=State((Player(garnets=12),) * 8))
    simulation = Simulation(script, starts=(Location.DEEP_LEFT, *[None] * 7))
    firsts = [sample_game(simulation, index).start.players for index in range(10)]
    assert {players[0] for players in firsts} == {Player(Location.DEEP_LEFT, garnets=12)}
    assert len({players[1] for players in firsts}) > 1


def test_the_answer_does_not_depend_on_slicing():
    simulation, results = replace(RANDOM, versus=POOL), Results()
    for indices in (range(110, 120), range(7), range(7, 110)):
        results.absorb(play_games(simulation, indices))
    assert summarise(simulation, results) == summary_of(simulation)
    assert summary_of(replace(RANDOM, seed=6))["margins"] != summary_of(RANDOM)["margins"]


def test_the_job_shows_results_as_they_come():
    answers = list(jobs.start("blacktop.simulate", json.loads(json.dumps(write_simulation(RANDOM)))))
    counts = [answer["games"] for answer in answers]
    assert len(counts) > 1
    assert counts == sorted(set(counts))
    assert json.loads(json.dumps(answers[-1])) == summary_of(RANDOM)


@pytest.mark.parametrize(
    ("bot", "versus", "change"),
    [("random", POOL, "tokens_change"), (Playbook(), HouseRules(Clockwise.LEFT_FIRST), "points_change")],
)
def test_two_sets_of_house_rules_play_the_same_seeds(bot, versus, change):
    simulation = replace(RANDOM, bots=(bot, "random"), games=40, versus=versus)
    compared = summary_of(simulation)["versus"]
    alone = summary_of(replace(simulation, sheet=replace(NEW_MATCH, opening_rules=versus), versus=None))
    assert all(compared[key] == alone[key] for key in ("wins", "players", "events", "heat", "house_rules"))
    pairs = [
        (a.awards, b.awards) for a, b in zip(refereed(simulation), refereed(simulation, True), strict=True)
    ]
    assert compared["changes"]["tokens_change"]["value"] == near(a.tokens != b.tokens for a, b in pairs)
    assert compared["changes"]["candidates_change"]["value"] == near(
        a.candidates != b.candidates for a, b in pairs
    )
    assert compared["changes"][change]["value"] > 0


def test_in_the_table_names_never_become_formulas():
    roster = Roster(("=1+1", "@Bo", "+Cy", "-Di", 'E,"li"', "Fay", "Gus", "Hal"), ("=A()", "B"))
    summary = summary_of(replace(RANDOM, sheet=replace(NEW_MATCH, roster=roster), games=20, versus=POOL))
    rows = list(csv.DictReader(io.StringIO(table_csv(summary))))
    assert {"'=1+1", "'@Bo", "'+Cy", "'-Di", "'=A()", 'E,"li"'} <= {row["Who"] for row in rows}
    wins = [row for row in rows if (row["Measure"], row["Who"]) == ("Chance to win", "B")]
    assert [float(row["Value"]) for row in wins] == [summary["wins"]["B"] / 20] * 2
    assert "unique_among=pool" in wins[1]["House rules"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"games": 0}, "games must be at least 1"),
        ({"bots": ["strong", "dunker"]}, "unknown bot 'dunker'"),
        ({"position": {"played": 8}, "starts": None}, "nothing is left"),
        ({"position": {"played": 2}}, "pre-game round"),
        ({"fixed": {"Zed": {}}}, "fixed: round 1: unknown player 'Zed'"),
        ({"fixed": [{}] * 9}, "only 8 rounds"),
        ({"starts": {"A1": "Bench"}}, "starts: A1: unknown location 'Bench'"),
        ({"starts": {"A1": "Paint", "a1": "Paint"}}, "given twice"),
    ],
)
def test_a_bad_request_names_the_cause(change, message):
    with pytest.raises(InputError, match=message):
        read_simulation(write_simulation(RANDOM) | change)
