"""Makes the tables by which the scout plays matches out. It needs no extra package.

    python -m training.tendencies game/courtside/blacktop/scout/tendencies.json

The tendencies are counted in matches of `strong` bots. The plans are found backwards from round 8: in each situation,
the order that does best for a goal when the later rounds follow the plan.
"""

import json
import sys
from binascii import b2a_base64
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from statistics import fmean

from courtside.base.fields import Json
from courtside.blacktop.bots import bot_orders
from courtside.blacktop.rules.engine import (
    ACTIONS,
    ASSIST,
    LEFT_OF,
    RIGHT_OF,
    SHOOT,
    Floor,
    Play,
    order_of,
    play_of,
)
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import BALL_PRICE, Order
from courtside.blacktop.rules.state import RING, ROUNDS, SEATS, TEAM_SIZE, Roster, State, Team
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.scout import playouts
from courtside.blacktop.scout.advice import worths
from courtside.blacktop.scout.floors import MOST, TEAMMATES, Columns, Floors, Orders
from courtside.blacktop.scout.knowledge import Goal

SEED = 1_000_000
PERSON = 0
LINEUPS = 256
BORROWED = 6
"""A rare situation leans on the same one in the other rounds, by the weight of so many cases."""

Round = list[tuple[bytes, list[Play]]]
"""For each match, its row before a round and the plays of that round."""
Counts = dict[int, Counter[int]]


def watched(seeds: range, plans: Sequence[Sequence[bytes]]) -> list[Round]:
    """Matches in which a person, who shares with nobody, follows one of the `plans`. With none, a bot plays."""
    rounds: list[Round] = [[] for _ in range(ROUNDS)]
    for seed in seeds:
        rng, sheet = Random(seed), Scoresheet("", Roster(tuple("ABCDEFGH")), HouseRules(), State())
        followed = rng.choice(plans) if plans else None
        for number in range(ROUNDS + 1):
            seats = [seat for seat in SEATS if seat != PERSON or not followed]
            orders = bot_orders(sheet, seats, seed, pre_game=not number)
            if not number:
                orders.setdefault(PERSON, Order(move=rng.choice(RING)))
                sheet = sheet.corrected(0, [orders[seat] for seat in SEATS])
                continue
            floor = Floor(sheet.state)
            purses = [garnets // BALL_PRICE for garnets in floor.garnets]
            row = bytes([*floor.locations, *floor.balls, *floor.points, *purses, floor.rack])
            if followed:
                own = playouts.planned(Floors.of([row], 1, floor.played), PERSON, followed[floor.played])
                move = (LEFT_OF, RIGHT_OF)[own.rightwards][floor.locations[PERSON]]
                orders[PERSON] = order_of((own[: len(ACTIONS)].index(1), move, own.buy))
            sheet = sheet.with_round([orders[seat] for seat in SEATS])
            rounds[number - 1].append((row, list(map(play_of, sheet.rounds[number].orders))))
    return rounds


def _orders_of(seen: Round, floors: Floors, seat: int) -> Orders:
    parts = ((plays[seat][0], plays[seat][1] == RIGHT_OF[row[seat]], plays[seat][2]) for row, plays in seen)
    return floors.orders(*(Columns.pack(bytes(part)) for part in zip(*parts, strict=True)))


def counted(seen: Round, played: int, seats: Sequence[int]) -> tuple[Counts, Counts, Counts]:
    """The actions, the directions and the purchases of one round, each by situation."""
    floors = Floors.of([row for row, _ in seen], len(seen), played)
    acting, moving, buying = (defaultdict[int, Counter[int]](Counter) for _ in range(3))

    def count(into: Counts, situations: int, choices: int, among: int = floors.columns.one) -> None:
        for situation, choice, counts in zip(
            *map(floors.columns.unpack, (situations, choices, among)), strict=True
        ):
            into[situation][choice] += counts

    chosen: dict[int, Orders] = {}
    for seat in seats:
        mates = [mate for mate in TEAMMATES[seat] if mate in seats]
        order = _orders_of(seen, floors, seat)
        action = order.swipe + 2 * order.jump + 3 * order.assist
        count(acting, playouts.acting_situation(floors, seat, mates, chosen), action)
        count(moving, playouts.moving_situation(floors, seat, order, chosen), order.rightwards)
        chosen[seat] = order
    situation = playouts.buying_situation(floors, seats, chosen)
    for seat in seats:
        count(
            buying, situation, floors.columns.any(chosen[seat].buy), floors.columns.any(floors.purses[seat])
        )
    return acting, moving, buying


def throws(rounds: Sequence[Counts], played: int, situation: int, choices: Sequence[int]) -> dict[int, int]:
    """The dice shared among the choices. Each has at least one throw, as a person may do anything."""
    pooled = {choice: 1 + sum(counts[situation][choice] for counts in rounds) for choice in choices}
    weights = {
        choice: rounds[played][situation][choice] + BORROWED * count / sum(pooled.values())
        for choice, count in pooled.items()
    }
    spare = (MOST - len(choices)) / sum(weights.values())
    return {choice: 1 + round(weight * spare) for choice, weight in weights.items()}


def packed(values: Iterable[int]) -> str:
    return b2a_base64(bytes(values), newline=False).decode()


def tendencies_of(seats: Sequence[int], rounds: Sequence[Round]) -> list[list[str]]:
    each_round = (counted(seen, played, seats) for played, seen in enumerate(rounds))
    acting, moving, buying = zip(*each_round, strict=True)
    tables = []
    for played in range(ROUNDS):
        limits = []
        for situation in range(playouts.ACTING_SITUATIONS):
            legal = range(not playouts.has_ball(situation), len(ACTIONS))
            shares = throws(acting, played, situation, legal)
            limits.append(
                [
                    min(MOST, each)
                    for each in accumulate(shares.get(action, 0) for action in range(SHOOT, ASSIST))
                ]
            )
        rightwards = [throws(moving, played, each, (0, 1))[1] for each in range(playouts.MOVING_SITUATIONS)]
        buys = [throws(buying, played, each, (0, 1))[1] for each in range(playouts.BUYING_SITUATIONS)]
        tables.append([packed(table) for table in (*zip(*limits, strict=True), rightwards, buys)])
    return tables


def tendencies(rounds: Sequence[Round]) -> Json:
    return {
        "lineups": ["".join(map(str, row[TEAM_SIZE : len(SEATS)])) for row, _ in rounds[0][:LINEUPS]],
        "together": tendencies_of(Team.B.seats, rounds),
        "apart": tendencies_of(TEAMMATES[PERSON], rounds),
    }


def plan(saved: Json, rounds: Sequence[Round], goal: Goal, size: int) -> list[str]:
    """The person is put in every location in turn, since a person need not stand where a bot would."""
    odds, seat = playouts.Tables(saved | {"plans": {}}), PERSON
    later: list[bytes] = []
    for played in reversed(range(ROUNDS)):
        rows = [bytes([start]) + row[1:] for row, _ in rounds[played] for start in range(len(RING))]
        start = Floors.of(rows, size, played)
        situations = start.columns.unpack(playouts.own_situation(start, seat))
        totals: list[Counter[int]] = []
        for choice in range(2 * len(ACTIONS)):
            first = bytes(choice if _legal(each, choice) else 2 * ASSIST for each in range(256))
            rng, own = Random(SEED + played), {seat: playouts.planned(start, seat, first)}
            floors = start.after(playouts.with_the_rest(start, own, own, odds, rng))
            floors = playouts.played_out(floors, seat, later, own, odds, rng)
            totals.append(Counter())
            for situation, worth in zip(situations, worths(floors, seat, goal, HouseRules()), strict=True):
                totals[-1][situation] += worth
        best = (
            max(
                (choice for choice in range(len(totals)) if _legal(each, choice)),
                key=lambda choice: totals[choice][each],
            )
            for each in range(playouts.OWN_SITUATIONS)
        )
        later.insert(0, bytes(best).ljust(256, b"\0"))
    return [packed(table[: playouts.OWN_SITUATIONS]) for table in later]


def _legal(own_situation: int, choice: int) -> bool:
    return choice // 2 != SHOOT or own_situation // 4 % 4 > 0


def edges(saved: Json, rounds: Sequence[Round], plans: Sequence[Sequence[bytes]]) -> list[int]:
    """What the tables fall short of the counted matches, for each player and each round after the first."""
    odds, size = playouts.Tables(saved | {"plans": {}}), len(rounds[0])
    first, last = (Floors.of([row for row, _ in rounds[played]], size, played) for played in (0, ROUNDS - 1))
    real = last.after([_orders_of(rounds[-1], last, seat) for seat in SEATS])
    ends = [playouts.played_out(first, PERSON, plan, [PERSON], odds, Random(SEED)) for plan in plans]

    def points(floors: Floors, seats: Sequence[int]) -> float:
        return fmean(floors.columns.mean(floors.points[seat]) for seat in seats)

    short = (
        points(real, seats) - fmean(points(end, seats) for end in ends)
        for seats in (Team.B.seats, TEAMMATES[PERSON])
    )
    return [max(0, round(gap / (ROUNDS - 1) * (MOST + 1))) for gap in short]


def trained(matches: int = 4000, size: int = 48_000) -> Json:
    """Twice over: a first rough set of plans stands in for the person in the matches that are counted."""
    plans: list[list[bytes]] = []
    for share in (10, 1):
        rounds = watched(range(SEED, SEED + matches // share), plans)
        saved = tendencies(rounds) | {"edges": [0, 0]}
        if plans:
            saved["edges"] = edges(saved, rounds, plans)
        saved["plans"] = {goal: plan(saved, rounds, goal, size // share) for goal in Goal}
        plans = list(playouts.Tables(saved).plans.values())
    return saved


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(trained(), separators=(",", ":")) + "\n")
