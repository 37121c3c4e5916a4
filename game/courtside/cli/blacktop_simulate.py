"""`courtside blacktop simulate`."""

import argparse
import json
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json, shown
from courtside.base.files import json_text
from courtside.base.text import fold, listed, plural
from courtside.blacktop.bots import BOTS, Strategy
from courtside.blacktop.playbook import read_playbook, slips
from courtside.blacktop.rules.house_rules import OPTIONS, HouseRules
from courtside.blacktop.simulate import (
    BOTS_PICK,
    Results,
    Simulation,
    play_games,
    read_simulation,
    report,
    sample_game,
    summarise,
    table_csv,
    under,
)
from courtside.cli.files import file_name, read_bytes

_SLICE = 250
_MOST_WORKERS = 61  # As many as Windows can wait for.


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", metavar="N", type=int, help="how many to play (default 1000)")
    add("--seed", metavar="S", type=int, help="one seed gives one answer (default 0)")
    add("--team-a", metavar="BOT", help=f"{', '.join(BOTS)} (the default), or a playbook's file")
    add("--team-b", metavar="BOT", help="the same for team B")
    add("--position", metavar="FILE", help='go on from the end of this script, with its "fixed" orders')
    add("--one-round", action="store_true", help="play only the next round")
    add("--rule", metavar="NAME=OPTION", action="append", default=[], help="switch a house rule")
    add(
        "--versus", metavar="NAME=OPTION", action="append", default=[], help="compare with this rule switched"
    )
    add("--csv", metavar="FILE", help="also write the table to this file")
    add("--replay", metavar="INDEX", type=int, help="print that game, from 0, as a script, and nothing else")
    add("--workers", metavar="N", type=int, help="how many processes (default: one for each core)")
    add("--json", action="store_true", help="answer in JSON")


def run(args: argparse.Namespace) -> None:
    simulation = _simulation(args)
    workers = _cores() if args.workers is None else fields.count(args.workers, "--workers", least=1)
    if args.replay is not None:
        print(json.dumps(sample_game(simulation, fields.count(args.replay, "--replay")).to_json()))
        return
    if args.csv is not None and not Path(args.csv).absolute().parent.is_dir():
        raise InputError(f"{args.csv}: there is no such folder")  # Said now, and not after a long run.
    summary = summarise(simulation, _played(simulation, workers))
    print(json.dumps(summary) if args.json else "\n".join(report(summary)))
    if args.csv is not None:
        _save_table(summary, args.csv)


def _simulation(args: argparse.Namespace) -> Simulation:
    """The position's file, or a new match, with whatever the flags change."""
    base = Simulation(starts=BOTS_PICK)
    if args.position is not None:
        with at(file_name(args.position)):
            base = read_simulation(_document(args.position))
    with at("--rule"):
        rules = _switched(base.sheet.rules, args.rule)
    with at("--versus"):
        versus = _switched(rules, args.versus) if args.versus else base.versus
    return replace(
        base,
        sheet=under(base.sheet, rules),
        bots=(_bot(args.team_a, rules) or base.bots[0], _bot(args.team_b, rules) or base.bots[1]),
        games=base.games if args.games is None else fields.count(args.games, "--games", least=1),
        seed=base.seed if args.seed is None else args.seed,
        one_round=args.one_round or base.one_round,
        versus=versus,
    )


def _document(path: str) -> object:
    return fields.document(json_text(read_bytes(path), "a playbook or a position in JSON"))


def _switched(rules: HouseRules, switches: Sequence[str]) -> HouseRules:
    for switch in switches:
        name, equals, option = switch.partition("=")
        if not equals:
            raise InputError(f"{shown(switch)} must be NAME=OPTION, such as unique_among=pool")
        rules = rules.switched(fields.one_of(name, "house rule", OPTIONS), option)
    return rules


def _bot(word: str | None, rules: HouseRules) -> Strategy | None:
    if word is None or fold(word) in BOTS:
        return word and fold(word)
    if word != "-" and not (word and os.path.lexists(word)):
        raise InputError(f"{word!r} is neither a playbook's file nor a bot; the bots are {listed(BOTS)}")
    with at(file_name(word)):
        playbook = read_playbook(_document(word))
    if found := slips(playbook, rules.clockwise):
        more = f" (and {plural(len(found) - 1, 'more default')})" if found[1:] else ""
        place = f"{file_name(word)}: seat {found[0].seat}: round {found[0].round}"
        print(f"courtside: note: {place}: {found[0].reason}{more}", file=sys.stderr)
    return replace(playbook, name=playbook.name or Path(file_name(word)).stem)


def _save_table(summary: Json, path: str) -> None:
    try:
        Path(path).write_text(table_csv(summary), encoding="utf-8-sig", newline="")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or 'it cannot be written'}") from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _played(simulation: Simulation, workers: int) -> Results:
    # The progress bar needs control codes, so it bypasses the cleaning of output.
    results, watched = Results(), sys.stderr.isatty()
    try:
        with closing(_slices(simulation, workers)) as slices:
            for part in slices:
                results.absorb(part)
                if watched:
                    done, games = results.own.games, simulation.games
                    bar = ("#" * (30 * done // games)).ljust(30, ".")
                    print(f"\r[{bar}] {done:,} of {games:,} games", end="", file=sys.__stderr__, flush=True)
    finally:
        if watched:
            print("\r\x1b[K", end="", file=sys.__stderr__, flush=True)
    return results


def _slices(simulation: Simulation, workers: int) -> Generator[Results, None, None]:
    firsts = range(0, simulation.games, _SLICE)
    slices = (range(first, min(first + _SLICE, simulation.games)) for first in firsts)
    workers = min(workers, len(firsts), _MOST_WORKERS)
    if workers == 1:
        yield from (play_games(simulation, indices) for indices in slices)
        return
    # Ctrl-C reaches every process of the group. Only this one answers it.
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        waiting: deque[Future[Results]] = deque()
        for indices in slices:
            waiting.append(pool.submit(play_games, simulation, indices))
            if len(waiting) > 2 * workers:  # Handing out a few at a time keeps memory flat.
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)
