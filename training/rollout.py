"""A batch of matches played by the network, against books and against itself, and what it teaches."""

from collections import defaultdict

import numpy as np

from courtside.blacktop.bots.senses import CLUE_INPUTS, PRESENT_INPUTS
from courtside.blacktop.engine import JUMP
from training import senses
from training.league import ACTION, BUY, GENES, LEFT, OTHERWISE, START, book_orders
from training.matches import Matches, rival, stepped, total
from training.network import (
    CHOICES,
    GROUPS,
    LINEUPS,
    layer,
    policy_gradient,
    relu,
    sample,
    softmax,
)

TRACE = 0.7  # The lambda of the generalised advantage estimate.
FORECAST_WEIGHT = 0.03


def _rows(*features):
    """From [feature, side] to the network's [side, feature]."""
    return np.concatenate(features, dtype=np.int8).T.copy().astype(np.float32)


class Rollout:
    """The network plays the first `count` sides: one against each book, then pairs against each other.

    `mishaps` is the share of sides with a teammate who goes its own way, and of matches that are
    thrown into a random position, so that the bot learns to cope with people.
    """

    def __init__(self, rng, weights, books, pairs=0, mishaps=0.0):
        self.rng, self.weights, self.books = rng, weights, books[..., ::-1]
        self.against_books = books.shape[-1]
        self.count = self.against_books + 2 * pairs
        self.tape = defaultdict(list)
        self.lineups = rng.choice(len(LINEUPS), self.count, p=softmax(weights["lineups"].astype(float)))
        starts = np.concatenate([LINEUPS[self.lineups].T, self.books[START]], axis=1)
        games = self.against_books + pairs
        self.matches = Matches(starts, rng.random(games) < 0.5)
        self.stray = rng.random(self.count) < mishaps
        self.matches.locations[0, : self.count][self.stray] = rng.integers(6, size=self.stray.sum())
        thrown = np.where(rng.random(games) < mishaps, rng.integers(8, size=games), -1)
        self.thrown = np.concatenate([thrown, thrown[::-1]])
        self.bought = np.zeros(2 * games, np.int8)
        self.purse = np.full(2 * games, 4, np.int8)
        self.notes = np.zeros((8, CLUE_INPUTS, self.count), np.int8)
        self.recordings = np.zeros((GENES, 4, 2 * games), np.int8)  # Each side's game, as its rival saw it.
        self.recordings[START], self.recordings[OTHERWISE:LEFT] = (
            rival(self.matches.rival_locations()),
            JUMP - 1,
        )
        for played in range(8):
            self._throw(played)
            self._round(played)
        self.margins = self.matches.lead()[: self.count]

    def _throw(self, played):
        """A position such as a host might set up, with no history."""
        matches, rng, sides = self.matches, self.rng, np.flatnonzero(self.thrown == played)
        matches.locations[:, sides] = rng.integers(6, size=(4, len(sides)))
        matches.balls[:, sides] = rng.poisson(0.9, size=(4, len(sides)))
        rack = rng.integers(5, size=len(sides))
        matches.rack[sides] = rack + rack[::-1]
        self.purse[sides], self.bought[sides] = rng.choice([0, 1, 2, 3, 4, 4, 4, 8], len(sides)), 0
        self.notes[..., sides[sides < self.count]] = 0

    def _round(self, played):
        matches, weights, ours = self.matches, self.weights, np.s_[..., : self.count]
        locations, balls, points, rack = matches.locations, matches.balls, matches.points, matches.rack
        lead, theirs = matches.lead(), matches.rival_locations()
        now = senses.present(played, rack[ours], lead[ours], locations[ours], balls[ours], *self._money(ours))
        inputs = _rows(now, *senses.recalled(self.notes[:played]))
        first = relu(layer(weights, "first", inputs))
        second = relu(layer(weights, "second", first))
        chosen = self._choose(layer(weights, "third", second), locations[ours], balls[ours])
        booked = book_orders(self.books, played, balls[:, self.count :])
        actions, lefts, buys = (np.concatenate(both, axis=-1) for both in zip(chosen, booked, strict=True))

        purse = rival(self.purse)[ours]
        hidden = senses.present(played, rack[ours], lead[ours], theirs[ours], rival(balls)[ours], purse, 0)
        kind = [np.arange(self.count) < self.against_books, self.stray]
        self._record(inputs=inputs, first=first, second=second, secrets=_rows(hidden, kind))
        self._record(theirs=theirs[ours].T, their_actions=rival(actions)[ours].T)

        matches.play(actions, lefts, buys)
        payers = np.arange(4)[:, None] - self.bought
        self.recordings[ACTION + played], self.recordings[LEFT + played] = actions, lefts ^ matches.mirrored
        self.recordings[BUY + played] = (payers >= 0) & (payers < buys)
        self.purse, self.bought = self.purse - buys, self.bought + buys
        scored, gained = matches.points - points, matches.balls - balls
        seen = (locations, actions, scored, gained, rack, matches.rack, buys, rival(total(scored)))
        self.notes[played] = senses.clues(*(values[ours] for values in seen))

    def _money(self, sides):
        return self.purse[sides], self.bought[sides]

    def _choose(self, shared, locations, balls):
        """The seats choose in turn, round the ring and those with balls first; then the team buys."""
        rng, sides = self.rng, np.arange(self.count)
        rank = locations.astype(np.int16) * 64 - balls
        rank[0, self.stray] = -100
        order = np.argsort(rank, axis=0, kind="stable")
        locations, balls = locations[order, sides], balls[order, sides]
        actions, lefts, moves = np.zeros((3, 4, self.count), np.int8)
        for step in range(5):
            told = _rows(*senses.turn(step, locations, balls, actions, lefts, moves))
            hidden = relu(shared + told @ self.weights["turn"])
            group = locations[step] if step < 4 else np.full(self.count, GROUPS - 1, np.int8)
            logits = layer(self.weights, "choice", hidden).reshape(-1, GROUPS, CHOICES)[sides, group].T.copy()
            if step < 4:
                logits[:2] -= np.float32(50) * (balls[step] == 0)
            else:
                logits[np.arange(CHOICES)[:, None] > np.minimum(self.purse[: self.count], 4)] -= 50
            forced = self.stray & (rng.random(self.count) < 0.5) & (step == 0)
            logits[:, forced] = -50 * (logits[:, forced] < -35)
            chances = softmax(logits)
            picked = sample(rng, chances)
            self._record(
                told=told, hidden=hidden, group=group, chances=chances.T, picked=picked, forced=forced
            )
            if step < 4:
                actions[step], lefts[step] = picked >> 1, picked & 1
                moves[step] = stepped(locations[step], lefts[step])
        back = np.argsort(order, axis=0)
        return actions[back, sides], lefts[back, sides], picked

    def _record(self, **values):
        for name, value in values.items():
            self.tape[name].append(value)

    def lesson(self, temperature, greed):
        """The slope of every weight. `greed` is the margin's part of the prize."""
        weights, count, slopes = self.weights, self.count, {}
        tape = {name: np.concatenate(values) for name, values in self.tape.items()}

        def back(name, inputs, slope):
            slopes[name], slopes[name + " bias"] = inputs.T @ slope, slope.sum(0)

        seen = np.concatenate([tape["inputs"][:, :PRESENT_INPUTS], tape["secrets"], tape["second"]], axis=1)
        critic = relu(layer(weights, "critic", seen))
        values = layer(weights, "value", critic).reshape(8, count)
        prize = (1 - greed) * np.sign(self.margins) + greed * np.tanh(self.margins / 10)
        advantages, target = np.zeros((8, count), np.float32), prize
        for played in reversed(range(8)):
            advantages[played] = target - values[played]
            target = values[played] + TRACE * advantages[played]
        counted = np.arange(8)[:, None] >= self.thrown[:count]
        advantages *= counted
        back("value", critic, advantages.reshape(-1, 1))
        back("critic", seen, advantages.reshape(-1, 1) * weights["value"].T * (critic > 0))

        by_step, live = (np.repeat(rounds, 5, axis=0).ravel() for rounds in (advantages, counted))
        slope = policy_gradient(tape["chances"].T.copy(), tape["picked"], by_step, temperature)
        choice = np.zeros((len(live), GROUPS, CHOICES), np.float32)
        choice[np.arange(len(live)), tape["group"]] = (slope * (live & ~tape["forced"])).T
        choice = choice.reshape(len(live), -1)
        back("choice", tape["hidden"], choice)
        hidden = (choice @ weights["choice"].T) * (tape["hidden"] > 0)
        slopes["turn"] = tape["told"].T @ hidden
        third = hidden.reshape(8, 5, count, -1).sum(1).reshape(8 * count, -1)
        back("third", tape["second"], third)

        truth = np.zeros((8 * count, 6, 5), np.float32)
        rows = np.arange(8 * count)[:, None]
        truth[rows, tape["theirs"], tape["their_actions"]] = truth[rows, tape["theirs"], 4] = 1
        forecast = 1 / (1 + np.exp(-layer(weights, "forecast", tape["second"]).clip(-20, 20)))
        miss = FORECAST_WEIGHT * (truth.reshape(8 * count, -1) - forecast)
        back("forecast", tape["second"], miss)
        second = (third @ weights["third"].T + miss @ weights["forecast"].T) * (tape["second"] > 0)
        back("second", tape["first"], second)
        back("first", tape["inputs"], (second @ weights["second"].T) * (tape["first"] > 0))

        usual = (self.thrown[:count] < 0) & ~self.stray
        opening = (target - target[usual].mean()).astype(np.float32)
        chances = softmax(weights["lineups"])[:, None]
        slopes["lineups"] = policy_gradient(chances, self.lineups[usual], opening[usual], temperature).sum(1)
        return slopes
