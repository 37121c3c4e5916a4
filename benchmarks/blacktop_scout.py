"""How much the scout knows, and how good its estimates are.

    python benchmarks/blacktop_scout.py [MATCHES]

Practice matches against each bot in turn, with the scout's suggestion played in every round.
"""

import sys
from collections import defaultdict
from statistics import fmean
from time import process_time

from courtside.blacktop.bots import BOTS
from courtside.blacktop.formats import run
from courtside.blacktop.practice import Practice, locked_in, notebook_of, tipped_off, with_orders
from courtside.blacktop.rules.state import Team
from courtside.blacktop.scout.report import report


def measure(matches: int, confer: bool) -> dict[str, float]:
    seen: dict[str, list[float]] = defaultdict(list)
    for seed in range(matches):
        practice = tipped_off(Practice(list(BOTS)[seed % len(BOTS)], seed=seed, confer=confer))
        while not practice.over:
            began = process_time()
            found = report(notebook_of(practice))
            spent = process_time() - began
            opponents = run(practice.script).state.players[Team.B.seats.start :]
            practice = locked_in(with_orders(practice, {0: found.advice[0].order}))
            if not found.played:
                continue
            seen["CPU ms a round"].append(1000 * spent)
            seen["rounds with a certain fact on where they are"].append(
                any("ball" not in f for f in found.certain)
            )
            seen["rounds with a location ruled out"].append(
                any(not spot.most for spot in found.spots.values())
            )
            seen["width of the certain range of balls"].append(found.held[1] - found.held[0])
            seen["mean error of the estimated balls"].append(
                abs(found.likely_held - sum(p.balls for p in opponents))
            )
            for location, spot in found.spots.items():
                there = any(player.location is location for player in opponents)
                seen["Brier score of 'an opponent is here'"].append((spot.outlook.present / 100 - there) ** 2)
                seen["occupied"].append(there)
    occupied = fmean(seen.pop("occupied"))
    return {name: fmean(values) for name, values in seen.items()} | {
        "Brier score of the best constant guess": occupied * (1 - occupied)
    }


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 60
    team, alone = measure(count, confer=True), measure(count, confer=False)
    print(f"{'':48}{'all four':>10}{'alone':>10}")
    for name in team:
        print(f"{name:48}{team[name]:10.2f}{alone[name]:10.2f}")
