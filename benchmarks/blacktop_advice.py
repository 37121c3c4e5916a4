"""What the scout's advice is worth to one player, who shares with nobody, among seven `strong` bots.

    python -m benchmarks.blacktop_advice [--matches 1000] [--seed 0] [--samples 1]

Every goal plays the same seeds, and the player takes each seat in turn.
"""

import argparse
from collections import Counter
from dataclasses import replace
from functools import cache
from time import process_time

from courtside.base.stats import proportion
from courtside.blacktop.bots import bot_orders
from courtside.blacktop.rules.awards import Awards
from courtside.blacktop.rules.house_rules import HouseRules
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import ROUNDS, SEATS, Roster, State, team_of
from courtside.blacktop.scoresheet import Scoresheet
from courtside.blacktop.scout.advice import advise
from courtside.blacktop.scout.knowledge import Goal, Knowledge

BLANK = Scoresheet("", Roster(tuple("ABCDEFGH")), HouseRules(), State())


@cache  # The first rounds of many matches look the same, and so have the same advice.
def advised(known: Knowledge, goal: Goal, samples: int) -> Order:
    *_, advice = advise(known, goal, samples)
    return advice.order


def played(seed: int, seat: int, goal: Goal, samples: int) -> Awards:
    sheet, others = BLANK, [each for each in SEATS if each != seat]
    for number in range(ROUNDS + 1):
        known = replace(Knowledge.of(sheet, [seat]), pre_game=not number)
        orders = bot_orders(sheet, others, seed, pre_game=not number) | {seat: advised(known, goal, samples)}
        given = [orders[each] for each in SEATS]
        sheet = sheet.with_round(given) if number else sheet.corrected(0, given)
    assert sheet.awards
    return sheet.awards


def measure(goal: Goal, seeds: range, samples: int) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seed in seeds:
        seat = seed % len(SEATS)
        awards = played(seed, seat, goal, samples)
        counts["Candidate"] += seat in awards.candidates
        counts["Token"] += seat in awards.tokens
        counts["Team wins"] += awards.winning_team is team_of(seat)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first match's")
    parser.add_argument("--samples", type=int, default=1, help="for each piece of advice")
    args = parser.parse_args()
    found = {}
    for goal in Goal:
        began = process_time()
        found[goal] = measure(goal, range(args.seed, args.seed + args.matches), args.samples)
        shares = ((name, proportion(count, args.matches)) for name, count in found[goal].items())
        figures = [
            f"{name} {share.value:.1%} ({share.low:.1%} to {share.high:.1%})" for name, share in shares
        ]
        print(f"{goal:8}", *figures, f"{process_time() - began:.0f} CPU s", sep="  ", flush=True)
    for goal, name, target in (
        (Goal.SURVIVE, "Candidate", "at most 0.6"),
        (Goal.TOKEN, "Token", "at least 1.25"),
    ):
        ratio = found[goal][name] / max(1, found[Goal.TEAM][name])
        print(f"{name}, {goal} over team: {ratio:.2f} (target: {target})")


if __name__ == "__main__":
    main()
