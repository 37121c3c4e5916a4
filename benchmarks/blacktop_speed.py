"""Time whole `random` matches in the simulator beside the referee, and check how a run scales.

    python -m benchmarks.blacktop_speed

The simulator's time includes the bots' choices and the tally. The referee is handed the finished orders.
Times are CPU time, in alternating slices, so that a busy machine slows both alike.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from time import process_time
from typing import TypeVar

from courtside.blacktop.rules.state import Team
from courtside.blacktop.simulate import BOTS_PICK, Simulation, play_games
from courtside.blacktop.simulate.games import Series

T = TypeVar("T")

TARGET = 3
MATCHES, SLICE = 5000, 250
SCALING = """
import json, resource, sys, time
from courtside import jobs
began = time.process_time()
request = {"teams": {"A": list("abcd"), "B": list("efgh")}, "starts": {}, "bots": ["random"] * 2}
for answer in jobs.start("blacktop.simulate", request | {"games": int(sys.argv[1])}):
    pass
print(json.dumps([time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss]))
"""


def timed(work: Callable[..., T], *arguments: object) -> tuple[T, float]:
    began = process_time()
    return work(*arguments), process_time() - began


def beside_the_referee() -> bool:
    simulation = Simulation(bots=("random", "random"), starts=BOTS_PICK)
    series, fast, slow = Series(simulation, simulation.sheet.rules), 0.0, 0.0
    for first in range(0, MATCHES, SLICE):
        indices = range(first, first + SLICE)
        results, seconds = timed(play_games, simulation, indices)
        fast += seconds
        ends, seconds = timed(lambda sheets: [s.state for s in sheets], list(map(series.sheet, indices)))
        slow += seconds
        margins = Counter(end.score(Team.A) - end.score(Team.B) for end in ends)
        if margins != results.own.margins or ends != [series.play(index).end.state() for index in indices]:
            raise SystemExit("The simulator and the referee disagree.")
    print(f"{MATCHES:,} matches, all with equal results:")
    print(f"  referee {slow / MATCHES * 1e6:.0f} µs each, simulator {fast / MATCHES * 1e6:.0f} µs each")
    print(f"  {slow / fast:.1f} times as fast; at least {TARGET}")
    return slow / fast >= TARGET


def scaling() -> bool:
    """Each size runs the page's job in a process of its own, so that it has its own peak of memory."""
    (few, few_peak), (many, many_peak) = (
        json.loads(subprocess.check_output([sys.executable, "-c", SCALING, games]))
        for games in ("10000", "100000")
    )
    print(f"10,000 matches take {few:.2f} s and 100,000 take {many:.2f} s:")
    print(f"  {many / few:.1f} times the time, and {many_peak / few_peak:.2f} times the peak memory")
    return bool(many / few < 15 and many_peak / few_peak < 1.1)


def main() -> int:
    passed = [scaling(), beside_the_referee()]  # Scaling first: a child's peak starts at its parent's.
    _, seconds = timed(play_games, Simulation(bots=("strong", "random"), starts=BOTS_PICK), range(500))
    print(f"With strong on one side, a match takes {seconds / 500 * 1e3:.1f} ms")
    return int(not all(passed))


if __name__ == "__main__":
    raise SystemExit(main())
