"""The trainer has its own form of the rules, in arrays. It must be the referee's."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from courtside.blacktop.rules.engine import ACTIONS, LEFT_OF
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.resolve import resolve
from courtside.blacktop.rules.state import RING, Player, State
from courtside.blacktop.simulate import BOTS_PICK, Simulation
from courtside.blacktop.simulate.games import Series
from tests.blacktop.lab.positions import crowded, eight, locations, orders
from training import league
from training.climber import best_response
from training.matches import Matches
from training.playbooks import book_of, playbook_of, recorded

few = st.integers(0, 6)
players = [eight(st.builds(Player, where, few, few, few)) for where in (locations, crowded)]


def played(*bots):
    simulation = Simulation(bots=bots, starts=BOTS_PICK)
    return Series(simulation, simulation.sheet.rules).play(0)


def in_arrays(state, mirrored):
    def sides(values):
        return np.array(values, np.int8).reshape(2, 4).T

    spots = [RING.index(player.location) for player in state.players]
    seen = [-spot % 6 if mirrored and seat > 3 else spot for seat, spot in enumerate(spots)]
    balls, points = zip(*((player.balls, player.points) for player in state.players), strict=True)
    return Matches(np.full(2, mirrored), *map(sides, (seen, balls, points)), np.full(2, state.rack, np.int8))


@settings(max_examples=60)
@given(st.builds(State, st.one_of(players), few), eight(orders), st.booleans())
def test_a_round_in_arrays_equals_the_referees(state, given_orders, mirrored):
    refereed = resolve(state, given_orders, HouseRules())
    plays = [
        (ACTIONS.index(order.action), RING.index(order.move) == LEFT_OF[RING.index(who.location)], order.buy)
        for who, order in zip(state.players, refereed.orders, strict=True)
    ]
    actions, lefts, buys = np.array(plays, np.int8).reshape(2, 4, 3).T
    lefts[:, 1] ^= mirrored
    after = in_arrays(state, mirrored).after(actions, lefts, buys.sum(0, dtype=np.int8))
    assert [part.tolist() for part in after] == [p.tolist() for p in in_arrays(refereed.after, mirrored)]


def test_books_score_as_their_playbooks_do():
    ours, theirs = (league.random_books(np.random.default_rng(seed), 60) for seed in (1, 2))
    ends = [played(playbook_of(ours[..., n]), playbook_of(theirs[..., n])).end for n in range(60)]
    margins = [sum(end.points[:4]) - sum(end.points[4:]) for end in ends]
    assert league.margins(ours, theirs, np.zeros(60, bool)).tolist() == margins


def test_a_recording_repeats_the_game():
    game = played("strong", "strong")
    books = [recorded(game, seats) for seats in (range(4), range(4, 8))]
    assert played(*map(playbook_of, books)).rounds == game.rounds
    assert book_of(playbook_of(books[0])).tolist() == books[0].tolist()


def test_a_climb_finds_the_answer_to_a_bot_that_never_varies():
    rng = np.random.default_rng(0)
    fixed = league.climb(rng, league.random_books(rng, 1), league.random_books(rng, 8), 10)

    def play(book, games, seed):
        return league.margins(book, fixed, np.zeros(1, bool)), fixed

    start = league.random_books(rng, 1)
    assert play(start, 1, 0)[0] < 0 < play(best_response(rng, play, start, 12_000), 1, 0)[0]
