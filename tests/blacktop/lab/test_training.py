"""The trainer has its own NumPy forms of the rules, the senses and the network. They must be the bot's."""

import subprocess
import sys

import numpy as np
import pytest

from courtside.blacktop.bots import senses
from courtside.blacktop.bots.huddle import huddles_on
from courtside.blacktop.bots.network import Network
from courtside.blacktop.court import RING
from courtside.blacktop.engine import LEFT_OF, RIGHT_OF, Floor
from courtside.blacktop.simulate import BOTS_PICK, Simulation
from courtside.blacktop.simulate.games import Series
from courtside.blacktop.state import opening
from tests.paths import ROOT
from training import league
from training.export import exported
from training.network import LINEUPS, untrained
from training.playbooks import playbook_of, recorded
from training.rollout import Rollout


def played(*bots):
    simulation = Simulation(bots=bots, starts=BOTS_PICK)
    return Series(simulation, simulation.script.rules).play(0)


def margin(game):
    return sum(game.end.points[:4]) - sum(game.end.points[4:])


def test_books_score_as_their_playbooks_do():
    ours, theirs = (league.random_books(np.random.default_rng(seed), 150) for seed in (1, 2))
    games = [played(playbook_of(ours[..., n]), playbook_of(theirs[..., n])) for n in range(150)]
    assert league.margins(ours, theirs, np.zeros(150, bool)).tolist() == list(map(margin, games))


def test_a_recording_repeats_the_game():
    game = played("strong", "strong")
    books = [recorded(game, seats) for seats in (range(4), range(4, 8))]
    assert played(*map(playbook_of, books)).end.points == game.end.points


@pytest.mark.parametrize("side", range(12))
def test_the_bot_senses_and_thinks_what_the_trainer_does(side):
    rng = np.random.default_rng(side)
    weights = untrained(rng)
    weights["choice"] *= 10
    book = league.random_books(rng, 1)
    rollout, network = Rollout(rng, weights, book), Network(exported(weights))
    tape = {name: [values[0] for values in steps] for name, steps in rollout.tape.items()}
    way = -1 if rollout.matches.mirrored[0] else 1
    starts = [*LINEUPS[rollout.lineups[0]], *(book[league.START, :, 0] * way % 6)]
    floor, history, ours = Floor(opening([RING[start] for start in starts])), [], []

    def counted(inputs, size):
        return np.bincount(inputs, minlength=size).tolist()

    for number in range(8):
        history.append(now := huddles_on(floor, ours, [])[0])
        situation = senses.situation(history)
        assert counted(situation, senses.INPUTS) == tape["inputs"][number].tolist()
        sums, chosen, plans = network.third.weigh(network.reading(situation)), {}, []
        for step, member in enumerate(
            sorted(range(4), key=lambda m: (now.locations[m], -now.balls[m])), 5 * number
        ):
            here, told = now.locations[member], plans + senses.turn(now, member, chosen)
            assert counted(told, senses.TURN_INPUTS) == tape["told"][step].tolist()
            layer, legal = network.orders[here], slice(0 if now.balls[member] else 2, None)
            logits = layer.logits(layer.weigh(network.third.rectified(network.turn.pick(told, sums))))
            odds = np.array(layer.odds(logits[legal]))
            assert odds / odds.sum() == pytest.approx(tape["chances"][step][legal], abs=0.03)
            action, left = divmod(int(tape["picked"][step]), 2)
            chosen[member] = action, (LEFT_OF if left else RIGHT_OF)[here], 0
            plans += senses.plan(now, member, chosen[member])
        assert counted([*plans, senses.BUYING], senses.TURN_INPUTS) == tape["told"][5 * number + 4].tolist()

        payers = [member for member in range(4) if now.garnets[member]][: tape["picked"][5 * number + 4]]
        ours = [(*chosen[member][:2], int(member in payers)) for member in range(4)]
        actions, lefts, bought = league.book_orders(book, number, np.array(floor.balls[4:])[:, None])
        moves = (np.array(floor.locations[4:]) + way * (1 - 2 * lefts[:, 0])) % 6
        theirs = zip(actions[:, 0].tolist(), moves.tolist(), [int(bought[0]), 0, 0, 0], strict=True)
        floor.play([*ours, *theirs], [0] * 12)
    assert sum(floor.points[:4]) - sum(floor.points[4:]) == rollout.margins[0]


def test_a_little_training_improves_the_network(tmp_path):
    books = league.random_books(np.random.default_rng(0), 300)
    np.save(tmp_path / "league.npy", books)
    flags = ["--books", tmp_path / "league.npy", "--steps", "15", "--rate", "0.01", "0.01"]
    subprocess.run(
        [sys.executable, "-m", "training.train", tmp_path / "out.npz", *flags], cwd=ROOT, check=True
    )
    rng, trained = np.random.default_rng(1), dict(np.load(tmp_path / "out.npz"))
    before, after = (
        Rollout(rng, weights, books[..., :64]).margins.mean() for weights in (untrained(rng), trained)
    )
    assert after > before + 2
