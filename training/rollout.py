"""A batch of matches played by the network: one against each book, then pairs against each other."""

from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

from courtside.blacktop.bots.senses import CLUE_INPUTS
from courtside.blacktop.bots.strong import LONG_SHOT
from courtside.blacktop.rules.engine import JUMP, SHOOT
from training import critic, senses
from training.league import LEFT, START, Books, Numbers, book_actions, book_purchases
from training.matches import AnyArray, Matches, opening, rival, total
from training.network import CHOICES, GROUPS, LINEUPS, Weights, choices, layer, reading
from training.senses import Plans

TURNS = 5  # Four seats, then the purchase.
_OPTIONS = np.arange(CHOICES, dtype=np.int8)[:, None]
_SEATS = np.arange(4, dtype=np.int8)[:, None]


class Turn(NamedTuple):
    """One choice. It is `forced` if a stray teammate made it at random."""

    told: Array
    group: Array
    legal: Array
    picked: Array
    forced: Array


class Round(NamedTuple):
    """What the network's sides were told and chose in a round, and what only the critic may see of it."""

    situation: Array
    turns: Turn
    secrets: Array
    their_orders: Array
    nearby: Array


class Rollout(NamedTuple):
    """Each array has a last axis for the network's sides. `recordings` are books, as the rival saw them."""

    lineups: Array
    rounds: Round
    stray: Array
    mirrored: Array
    thrown: Array
    margins: Array
    recordings: Array


class _Table(NamedTuple):
    """What goes from one round to the next. `purse` and `bought` are in balls."""

    matches: Matches
    purse: Array
    bought: Array
    memory: list[Array]


@partial(jax.jit, static_argnames="pairs")
def play(
    weights: Weights, key: Array, books: AnyArray, pairs: int = 0, mishaps: float = 0, long_shot: float = 0
) -> Rollout:
    """So that the bot learns to cope with people, a share of `mishaps` of its sides have a teammate who
    strays, and as many matches are thrown into a random position. An option with less than `long_shot`
    times the chance of the likeliest is never drawn.
    """
    books = books[..., ::-1]
    games, count = books.shape[-1] + pairs, books.shape[-1] + 2 * pairs
    dice = jax.random.uniform(key, (5 + 8 * (TURNS + 1) + 10, 2 * games))
    lineup_dice, mirror_dice, stray_dice, throw_dice, start_dice = dice[:5]
    lineups = _drawn(jax.nn.softmax(weights["lineups"])[:, None], lineup_dice[:count])
    stray = stray_dice[:count] < mishaps
    starts = jnp.asarray(LINEUPS)[lineups].T
    starts = jnp.where(stray & (_SEATS == 0), _below(6, start_dice[:count]), starts)
    matches = opening(jnp.concatenate([starts, books[START]], axis=1), mirror_dice[:games] < 0.5)
    thrown = jnp.where(throw_dice[:games] < mishaps, _below(8, throw_dice[:games] / mishaps), -1)
    thrown = jnp.concatenate([thrown, thrown[::-1]])
    purchases = jnp.stack(book_purchases(books))
    is_book = np.arange(count) < books.shape[-1]

    def ours(values: AnyArray) -> AnyArray:
        return jax.tree.map(lambda array: array[..., :count], values)

    def one_round(
        table: _Table, step: tuple[Array, Array]
    ) -> tuple[_Table, tuple[Round, Array, Array, Array]]:
        played, its_dice = step
        before, purse, bought, memory = _thrown(table, thrown == played, dice[-10:])
        known = ours((before.rack, before.lead(), before.locations, before.balls, purse, bought))
        situation = senses.joined(senses.present(played, *known), *memory)
        shared = layer(weights, "third", reading(weights, situation))
        locations, balls, money = ours((before.locations, before.balls, purse))
        plans, turns, so_far = _choose(
            weights, shared, locations, balls, money, stray, its_dice[:, :count], long_shot
        )
        actions = jnp.concatenate(
            [plans.actions, book_actions(books, played, before.balls[:, count:])], axis=1
        )
        lefts = jnp.concatenate([plans.lefts, books[LEFT + played]], axis=1)
        buys = jnp.concatenate([turns.picked[-1], purchases[played]])

        after = before.after(actions, lefts, buys)
        scored, gained = after.points - before.points, after.balls - before.balls
        outcome = ours((scored, gained, before.rack + buys, after.rack, rival(total(scored))))
        memory = senses.remembered(memory, senses.clues(plans, *outcome))

        turned = lefts ^ before.mirrored
        facing = before.as_rival_sees(before.locations), rival(before.balls), rival(actions), rival(turned)
        theirs = ours(Plans(*facing, jnp.ones_like(actions, bool)))
        seen = Round(
            situation,
            turns,
            critic.secrets(theirs, ours(rival(purse)), jnp.asarray(is_book), stray),
            critic.orders(theirs, ours(rival(buys))),
            jax.vmap(critic.nearby, (0, 0, None))(*so_far, theirs),
        )
        paying = (bought <= _SEATS) & (bought + buys > _SEATS)
        return _Table(after, purse - buys, bought + buys, memory), (seen, actions, turned, paying)

    nothing = jnp.zeros_like(matches.rack)
    table = _Table(matches, nothing + 4, nothing, 4 * [jnp.zeros((CLUE_INPUTS, count), jnp.int8)])
    steps = jnp.arange(8), dice[5:-10].reshape(8, TURNS + 1, -1)
    table, taped = jax.lax.scan(one_round, table, steps)
    rounds, actions, turned, paying = taped
    began = rival(matches.as_rival_sees(matches.locations))[None]
    recordings = senses.joined(began, actions, jnp.full_like(actions, JUMP - 1), turned, paying)
    return Rollout(
        lineups, rounds, stray, *ours((matches.mirrored, thrown, table.matches.lead(), recordings))
    )


def against_book(weights: Weights, book: Books, games: int, seed: int) -> tuple[Numbers, Books]:
    """The book's margins against the network as the bot plays it, and recordings of the network."""
    rollout = play(weights, jax.random.key(seed % 2**32), np.repeat(book, games, -1), 0, 0.0, 1 / LONG_SHOT)
    return -np.asarray(rollout.margins), np.asarray(rollout.recordings)


def _choose(
    weights: Weights,
    shared: Array,
    locations: Array,
    balls: Array,
    purse: Array,
    stray: Array,
    dice: Array,
    long_shot: float,
) -> tuple[Plans, Turn, tuple[Array, Plans]]:
    """The seats choose in turn: a stray one, then round the ring, most balls first. Then the team buys."""
    rank = (locations.astype(jnp.int16) * 64 - balls) * 4 + _SEATS
    rank = jnp.where(stray & (_SEATS == 0), -1000, rank)
    order = total(rank[:, None] < rank[None])

    def one_turn(plans: Plans, step: tuple[Array, Array]) -> tuple[Plans, tuple[Turn, tuple[Array, Plans]]]:
        number, die = step
        choosing = order == number
        here, told = senses.turn(plans, choosing)
        can_shoot = (choosing & (balls > 0)).any(0)
        legal = jnp.where(here < 0, jnp.minimum(purse, 4) >= _OPTIONS, can_shoot | (_OPTIONS >> 1 != SHOOT))
        group = here % GROUPS
        chances = jnp.exp(choices(weights, shared, told, group, legal))
        forced = stray & (number == 0) & (dice[-1] < 0.5)
        picked = _drawn(legal * jnp.where(forced, 1, chances * (chances > long_shot * chances.max(0))), die)
        actions, lefts = plans.actions + choosing * (picked >> 1), plans.lefts + choosing * (picked & 1)
        planned = Plans(locations, balls, actions, lefts, plans.chosen | choosing)
        return planned, (Turn(told, group, legal, picked, forced), (here, plans))

    nothing = jnp.zeros_like(locations)
    unplanned = Plans(locations, balls, nothing, nothing, nothing > 0)
    plans, taped = jax.lax.scan(one_turn, unplanned, (jnp.arange(TURNS, dtype=jnp.int8), dice[:-1]))
    return plans, *taped


def _thrown(table: _Table, sides: Array, dice: Array) -> _Table:
    """These sides are put in a position such as a host might set up, with no history."""
    rack = _below(5, dice[8])
    matches = table.matches._replace(
        locations=jnp.where(sides, _below(6, dice[:4]), table.matches.locations),
        balls=jnp.where(
            sides, jnp.array([0, 0, 0, 1, 1, 1, 2, 3], jnp.int8)[_below(8, dice[4:8])], table.matches.balls
        ),
        rack=jnp.where(sides, rack + rival(rack), table.matches.rack),
    )
    purse = jnp.where(sides, jnp.array([0, 1, 2, 3, 4, 4, 4, 8], jnp.int8)[_below(8, dice[9])], table.purse)
    return _Table(
        matches, purse, table.bought * ~sides, [clues * ~sides[: clues.shape[-1]] for clues in table.memory]
    )


def _below(limit: int, dice: Array) -> Array:
    return (dice * limit).astype(jnp.int8)


def _drawn(odds: Array, dice: Array) -> Array:
    """An index along the first axis, as likely as its odds."""
    ladder = odds.cumsum(0)
    return (ladder < ladder[-1] * (1 - dice)).sum(0, dtype=jnp.int8)
