"""`courtside matchups run`."""

import argparse
import json
from collections.abc import Iterator

from courtside.cli.files import file_arguments, for_each_script
from courtside.matchups import explain, script
from courtside.matchups.rules import Position, Side

arguments = file_arguments


def run(args: argparse.Namespace) -> None:
    def referee(value: object) -> None:
        start, plays = script.read_script(value)
        positions = script.replay(start, plays)
        if args.json:
            print(json.dumps(script.answer(positions)))
        else:
            print(*_story(positions, plays), sep="\n", end="\n\n")

    for_each_script(args.file, referee)


def _story(positions: list[Position], plays: list[script.Picks]) -> Iterator[str]:
    for before, picks, after in zip(positions, plays, positions[1:], strict=False):
        met = before.clash(*picks)
        yield f"Play {after.played}: {met.tokens[0].code} against {met.tokens[1].code}. {explain.why(met)}"
        yield f"  {explain.effect(met)} You {after.scores[0]}, bot {after.scores[1]}."
    last = positions[-1]
    if last.result:
        yield f"Result: {last.result}."
        return
    for side, whose in zip(Side, ("Your", "The bot's"), strict=True):
        free = ", ".join(f"{slot} ({last.lineups[side][slot].code})" for slot in last.available(side))
        yield f"{whose} free slots: {free}"
