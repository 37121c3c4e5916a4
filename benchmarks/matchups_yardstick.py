"""Score the solver's answers against exactly solved positions.

    python -m benchmarks.matchups_yardstick [FILE] [--seconds T] [--cpu-clock]

`read_cases` and `score` can be imported to score answers that were found elsewhere, as in a browser.
"""

import argparse
import json
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from courtside.base.fields import Json
from courtside.matchups import script
from courtside.matchups.solver import thinking

CASES = Path(__file__).parent.parent / "tests" / "cases" / "matchups-positions.jsonl"
STREETBALL_CASES = CASES.with_name("streetball-positions.jsonl")
"""Written by `matchups_reference --games 15 --seed 1 --bench 3`. They played no part in tuning."""


class Score(NamedTuple):
    mean_regret: float
    worst_regret: float
    mean_error: float

    def __str__(self) -> str:
        return (
            f"mean regret {self.mean_regret:.5f}, worst regret {self.worst_regret:.4f}, "
            f"mean error of the value {self.mean_error:.5f}"
        )


TARGET = Score(0.003, 0.03, 0.01)


def read_cases(path: Path = CASES) -> list[Json]:
    """Scripts, each with the `expect` of its last position."""
    return [json.loads(line) for line in path.read_text().splitlines()]


def regrets(expect: Json, answer: Json) -> tuple[float, float]:
    """What each side's mix gives away to the reply that is best against it."""
    yours = [answer["you"][slot] for slot in expect["rows"]]
    bots = [answer["bot"][slot] for slot in expect["columns"]]
    floor = min(fmean(column, yours) for column in zip(*expect["matrix"], strict=True))
    ceiling = max(fmean(row, bots) for row in expect["matrix"])
    return max(0.0, expect["value"] - floor), max(0.0, ceiling - expect["value"])


def score(cases: Sequence[Json], answers: Iterable[Json]) -> Score:
    """Score one answer for each case: `{"value", "you", "bot"}`, as `matchups solve --json` gives."""
    pairs = [(case["expect"], answer) for case, answer in zip(cases, answers, strict=True)]
    lost = [regret for pair in pairs for regret in regrets(*pair)]
    return Score(fmean(lost), max(lost), fmean(abs(expect["value"] - got["value"]) for expect, got in pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the solver against exactly solved positions.")
    parser.add_argument("file", nargs="?", type=Path, default=CASES)
    parser.add_argument("--seconds", type=float, default=2.0)
    parser.add_argument("--cpu-clock", action="store_true", help="count CPU time, for a busy machine")
    args = parser.parse_args()
    clock = time.process_time if args.cpu_clock else time.perf_counter
    vars(thinking)["perf_counter"] = clock  # The solver spends its time by the same clock.
    cases = read_cases(args.file)
    answers, times = [], []
    for case in cases:
        began = clock()
        view = thinking.solve(script.replay(*script.read_script(case))[-1], args.seconds)
        times.append(clock() - began)
        answers.append(view.answer())
    found = score(cases, answers)
    print(f"{len(cases)} positions at {args.seconds:g} s: {found}")
    print(f"Mean time {fmean(times):.2f} s, longest {max(times):.2f} s")
    if args.file == CASES and any(figure > target for figure, target in zip(found, TARGET, strict=True)):
        raise SystemExit(f"The target is {TARGET}")


if __name__ == "__main__":
    main()
