"""The trainer's senses and network must be the bot's, and a seed must decide a run. These need the `training` extra."""

import json
import pkgutil

import numpy as np
import pytest

pytest.importorskip("optax", reason="the training extra is not installed")

import jax

from courtside.blacktop.bots import senses
from courtside.blacktop.bots.huddle import huddles_on
from courtside.blacktop.bots.network import Network
from courtside.blacktop.rules.engine import LEFT_OF, RIGHT_OF, Floor
from courtside.blacktop.rules.state import RING, opening
from training import league, network, recipe, train
from training.export import exported, imported
from training.rollout import play

BOOKS = league.random_books(np.random.default_rng(0), 128)  # As many as in training, to compile once.
PLAN = recipe.Plan(seed=3, steps=16, league=1, casuals=4)


def rolled_out(weights, mishaps=0.0):
    everything = train.beginner(np.random.default_rng(0)).weights | weights
    return jax.device_get(play(everything, jax.random.key(0), BOOKS, recipe.PAIRS, mishaps))


def counted(inputs, size):
    return np.bincount(inputs, minlength=size).tolist()


def replayed(rollout, side, way):
    """The match on the bot's own engine: each huddle with the plays so far, and the final margin."""
    book, turns = BOOKS[..., [side]], rollout.rounds.turns
    starts = [*network.LINEUPS[rollout.lineups[side]], *(book[league.START, :, 0] * way % 6)]
    floor, history, ours = Floor(opening([RING[start] for start in starts])), [], []
    situations, told = [], []
    for number, bought in enumerate(league.book_purchases(book)):
        history.append(now := huddles_on(floor, ours, [])[0])
        situations.append(senses.situation(history))
        picks, chosen, plans = turns.picked[number, :, side].tolist(), {}, []
        in_turn = sorted(range(4), key=lambda member: (now.locations[member], -now.balls[member]))
        for member, pick in zip(in_turn, picks, strict=False):
            told.append(plans + senses.turn(now, member, chosen))
            chosen[member] = pick // 2, (RIGHT_OF, LEFT_OF)[pick % 2][now.locations[member]], 0
            plans += senses.plan(now, member, chosen[member])
        told.append([*plans, senses.BUYING])
        payers = [member for member in range(4) if now.garnets[member]][: picks[4]]
        ours = [(*chosen[member][:2], int(member in payers)) for member in range(4)]
        actions = league.book_actions(book, number, np.array(floor.balls[4:])[:, None])[:, 0].tolist()
        moves = (np.array(floor.locations[4:]) + way * (1 - 2 * book[league.LEFT + number, :, 0])) % 6
        floor.play([*ours, *zip(actions, moves.tolist(), [int(bought[0]), 0, 0, 0], strict=True)], [0] * 12)
    return situations, told, sum(floor.points[:4]) - sum(floor.points[4:])


def test_the_trainer_senses_and_thinks_what_the_bot_does():
    rng = np.random.default_rng(0)
    weights = network.untrained(rng)
    weights |= {"choice": 10 * weights["choice"], "turn bias": weights["turn"][:, 0]}
    rollout, bot, sides = rolled_out(weights), Network(exported(weights)), 24
    rounds, turns = rollout.rounds, rollout.rounds.turns
    replays = [replayed(rollout, side, -1 if rollout.mirrored[side] else 1) for side in range(sides)]
    assert [margin for _, _, margin in replays] == rollout.margins[:sides].tolist()
    for number in range(8):
        shared = network.layer(weights, "third", network.reading(weights, rounds.situation[number]))
        for turn in range(5):
            told, groups, legal = (part[number, turn] for part in (turns.told, turns.group, turns.legal))
            chances = np.exp(network.choices(weights, shared, told, groups, legal))
            for side, (situations, tellings, _) in enumerate(replays):
                situation, telling = situations[number], tellings[5 * number + turn]
                assert counted(situation, senses.INPUTS) == rounds.situation[number, :, side].tolist()
                assert counted(telling, senses.TURN_INPUTS) == told[:, side].tolist()
                sums = bot.turn.pick(telling, bot.third.weigh(bot.reading(situation)))
                layer = [*bot.orders, bot.purchase][groups[side]]
                logits = np.array(layer.logits(layer.weigh(bot.third.rectified(sums))))
                odds = np.array(layer.odds(logits[legal[:, side]].tolist()))
                assert odds / odds.sum() == pytest.approx(chances[legal[:, side], side], abs=0.03)


def test_a_recording_of_the_network_gets_the_same_margin():
    rollout = rolled_out({})
    margins = league.margins(rollout.recordings[..., :128], BOOKS, np.zeros(128, bool))
    assert margins.tolist() == rollout.margins[:128].tolist()


def test_a_stray_teammate_gives_half_of_its_orders_at_random():
    rollout = rolled_out({}, mishaps=0.5)
    forced = rollout.rounds.turns.forced
    assert not forced[..., ~rollout.stray].any()
    assert forced.sum() / (8 * rollout.stray.sum()) == pytest.approx(0.5, abs=0.06)
    assert rollout.stray.mean() == pytest.approx(0.5, abs=0.1)


def test_the_shipped_weights_can_be_read_back():
    saved = json.loads(pkgutil.get_data("courtside.blacktop.bots", "strong.json"))
    weights = imported(saved)
    assert exported(weights)["second"]["weights"] == saved["second"]["weights"]
    assert rolled_out(weights).margins[:128].mean() > 10


def test_a_seed_decides_a_run_even_if_it_is_stopped_and_the_network_learns(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(train, "REPORT", 6)
    whole = train.train(PLAN, tmp_path / "whole").read_text()

    def step_until_stopped(run, step=train.Run.step):
        if run.done == 8:
            raise KeyboardInterrupt
        return step(run)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(train.Run, "step", step_until_stopped)
        train.train(PLAN, tmp_path / "stopped")
    assert train.train(PLAN, tmp_path / "stopped").read_text() == whole
    assert "Going on from step 6" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="holds another run"):
        train.train(PLAN._replace(seed=4), tmp_path / "stopped")

    before, after = (rolled_out(each).margins[:128].mean() for each in ({}, imported(json.loads(whole))))
    assert after > before + 2
