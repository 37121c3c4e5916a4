"""What the scout's advice is worth to one player among seven `strong` bots.

    python -m benchmarks.blacktop_advice [--matches 1000] [--seed 0] [--samples 1] [--sharing]

Every goal plays the same seeds. With `--sharing` the teammates confer with the player, as in a practice match.
"""

import argparse
from collections import Counter
from functools import cache
from time import process_time

from courtside.base.stats import proportion
from courtside.blacktop.practice import Practice
from courtside.blacktop.rules.awards import Awards
from courtside.blacktop.rules.orders import Order
from courtside.blacktop.rules.state import team_of
from courtside.blacktop.scout.advice import advise
from courtside.blacktop.scout.knowledge import Goal, Knowledge

SEAT = 0
TARGETS = ((Goal.SURVIVE, "Candidate", "at most 0.6"), (Goal.TOKEN, "Token", "at least 1.25"))


@cache  # The first rounds of many matches look the same, and so have the same advice.
def advised(known: Knowledge, goal: Goal, samples: int) -> Order:
    *_, advice = advise(known, goal, samples)
    return advice.order


def played(seed: int, goal: Goal, samples: int, sharing: bool) -> Awards:
    practice = Practice(seat=SEAT, confer=sharing).anew(seed)
    while not practice.over:
        practice = practice.with_orders({SEAT: advised(practice.known, goal, samples)}).locked_in()
    assert practice.sheet.awards
    return practice.sheet.awards


def show(found: dict[Goal, Counter[str]], matches: int) -> None:
    print(f"After {matches} matches for each goal, and {process_time():.0f} CPU seconds:")
    for goal, counts in found.items():
        shares = ((name, proportion(count, matches)) for name, count in counts.items())
        figures = (f"{name} {each.value:.1%} ({each.low:.1%} to {each.high:.1%})" for name, each in shares)
        print(f"  {goal:8}", *figures, sep="  ")
    for goal, name, target in TARGETS:
        ratio = found[goal][name] / max(1, found[Goal.TEAM][name])
        print(f"  {name}, {goal} over team: {ratio:.2f} (target: {target})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0, help="the first match's")
    parser.add_argument("--samples", type=int, default=1, help="for each piece of advice")
    parser.add_argument("--sharing", action="store_true")
    args = parser.parse_args()
    found = {goal: Counter[str]() for goal in Goal}
    for done, seed in enumerate(range(args.seed, args.seed + args.matches), 1):
        for goal, counts in found.items():
            awards = played(seed, goal, args.samples, args.sharing)
            counts["Candidate"] += SEAT in awards.candidates
            counts["Token"] += SEAT in awards.tokens
            counts["Team wins"] += awards.winning_team is team_of(SEAT)
        if done % 100 == 0 or done == args.matches:
            show(found, done)


if __name__ == "__main__":
    main()
