"""How much the scout knows, and how good its estimates are.

    python benchmarks/blacktop_scout.py [MATCHES]

Practice matches against each bot in turn, with `strong` in the player's seat.
"""

import sys
from collections import defaultdict
from statistics import fmean
from time import process_time

from courtside.blacktop.bots import BOTS, bot_orders
from courtside.blacktop.practice import Practice
from courtside.blacktop.rules.state import Team
from courtside.blacktop.scout.report import report


def measure(matches: int, confer: bool) -> dict[str, float]:
    seen: dict[str, list[float]] = defaultdict(list)
    for seed in range(matches):
        practice = Practice(list(BOTS)[seed % len(BOTS)], confer=confer).anew(seed).locked_in()
        while not practice.over:
            began = process_time()
            found = report(practice.known)
            spent = process_time() - began
            opponents = practice.sheet.state.players[Team.B.seats.start :]
            heard = dict(enumerate(practice.draft)) if confer else {}
            practice = practice.with_orders(bot_orders(practice.sheet, [0], seed, heard=heard)).locked_in()
            assert found.held
            if practice.sheet.played == 1:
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
                seen["Brier score of 'an opponent is here'"].append((spot.present / 100 - there) ** 2)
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
