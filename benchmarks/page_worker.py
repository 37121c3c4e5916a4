"""The solver and the simulator in the page's real worker.

    python -m benchmarks.page_worker [--seconds T] [--only solver|simulator]
    python -m benchmarks.page_worker --against RELEASE [--rounds N]

The solver is scored on the yardstick's positions, each from cold, at the time that the Legend has in a game.
With `--against`, a git revision or a built site, it times a new worker's first answer on a return visit instead.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.matchups_yardstick import read_cases, score
from benchmarks.page_rig import Files, chromium, release, reopened
from courtside import jobs
from courtside.base.fields import Json
from courtside.blacktop.simulate import Simulation, write_simulation
from courtside.site.build import site_files
from courtside.site.serve import SiteServer
from courtside.ui.matchups.bot_game import THINK_SECONDS
from tests.e2e.driving import ready, running
from tests.e2e.keeping import wait_until_cached, wait_until_kept

RUN_JOB = """([name, request]) => new Promise(done => {
    const began = performance.now();
    if (!window.worker) {  // As browser/jobs.py starts it.
        window.worker = new Worker(document.getElementById("boot").dataset.worker, {type: "module"});
        if (window.pyodideWasm) worker.postMessage(pyodideWasm);
    }
    worker.onmessage = event => {
        const message = JSON.parse(event.data);
        if (message.last) done([message.answer, (performance.now() - began) / 1000]);
    };
    worker.postMessage(JSON.stringify({ticket: 1, name, request}));
})"""
# The worker keeps one game's table, so a different game in between makes the next position start cold.
ANOTHER_GAME = {"script": {"you": "OP1,OP1,OP1,OP1,OP1", "bot": "OS1,OS1,OS1,OS1,OS1"}, "seconds": 0.01}


def solver(page: Page, seconds: float) -> None:
    cases = read_cases()
    answers: list[Json] = []
    times: list[float] = []
    for case in cases:
        page.evaluate(RUN_JOB, ["matchups.solve", ANOTHER_GAME])
        script = {key: part for key, part in case.items() if key != "expect"}
        answer, took = page.evaluate(RUN_JOB, ["matchups.solve", {"script": script, "seconds": seconds}])
        answers.append(answer)
        times.append(took)
    print(
        f"Solver, {len(cases)} positions at {seconds:g} s: {score(cases, answers)}; longest {max(times):.2f} s"
    )


def simulator(page: Page) -> None:
    page.evaluate(RUN_JOB, ["blacktop.simulate", write_simulation(Simulation(games=1))])
    # Twice, because a new worker's first run is slower.
    for bot, games in (("random", 10_000), ("random", 10_000), ("random", 100_000), ("strong", 1000)):
        request = write_simulation(Simulation(bots=(bot, bot), games=games, seed=1, starts=(None,) * 8))
        answer, took = page.evaluate(RUN_JOB, ["blacktop.simulate", request])
        began = time.perf_counter()
        *_, here = jobs.start("blacktop.simulate", request)
        ratio = took / (time.perf_counter() - began)
        same = "the same" if answer == here else "DIFFERENT"
        print(f"{games:,} {bot} matches: {took:.2f} s, {ratio:.1f} times CPython's time, with {same} results")


def first_answers(sites: list[Files], rounds: int) -> list[float]:
    """For each site, the median seconds from `new Worker` to the answer to a small job, in a reopened browser."""
    with sync_playwright() as playwright, ExitStack() as stack:
        homes = [
            (
                stack.enter_context(running(SiteServer(files))),
                stack.enter_context(tempfile.TemporaryDirectory()),
            )
            for files in sites
        ]
        for server, profile in homes:
            with reopened(playwright, profile) as page:
                page.goto(server.url)
                makes_a_snapshot = any("snapshot" in path for path in server.files)
                (wait_until_kept if makes_a_snapshot else wait_until_cached)(ready(page))
        times: list[list[float]] = [[] for _ in sites]
        for _ in range(rounds):
            for (server, profile), taken in zip(homes, times, strict=True):
                with reopened(playwright, profile) as page:
                    page.goto(server.url)
                    taken.append(ready(page).evaluate(RUN_JOB, ["matchups.solve", ANOTHER_GAME])[1])
    return [median(taken) for taken in times]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the jobs in the browser's worker.")
    parser.add_argument("--seconds", type=float, default=THINK_SECONDS)
    parser.add_argument("--only", choices=["solver", "simulator"])
    parser.add_argument("--against", metavar="RELEASE")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    if args.against:
        ours, theirs = first_answers([site_files(), release(args.against)], args.rounds)
        print(f"| The worker's first answer | {ours:.2f} s | {theirs:.2f} s | {ours / theirs:.2f} | 0.5 |")
        return
    with running(SiteServer(site_files())) as server, chromium() as browser:
        page = browser.new_page()
        page.goto(server.url)
        ready(page)
        if args.only != "solver":
            simulator(page)
        if args.only != "simulator":
            solver(page, args.seconds)


if __name__ == "__main__":
    main()
