"""`courtside blacktop run`."""

import argparse
import json
from collections.abc import Iterator

from courtside.base.text import plural
from courtside.blacktop import formats
from courtside.blacktop.rules import explain
from courtside.blacktop.rules.state import Team
from courtside.blacktop.scoresheet import Scoresheet
from courtside.cli.files import file_arguments, for_each_script

arguments = file_arguments


def run(args: argparse.Namespace) -> None:
    def referee(value: object) -> None:
        sheet = formats.read_script(value)
        if args.json:
            print(json.dumps(formats.answer(sheet)))
        else:
            print(*_story(sheet), sep="\n", end="\n\n")

    for_each_script(args.file, referee)


def _story(sheet: Scoresheet) -> Iterator[str]:
    roster = sheet.roster
    for played in sheet.rounds.values():
        yield f"Round {played.after.played}"
        for location, lines in explain.by_location(played, roster).items():
            yield f"  {location}"
            yield from (f"    {line.text} ({line.rule})" for line in lines)
        score = ", ".join(f"{roster.team_name(team)} {played.after.score(team)}" for team in Team)
        yield f"  {score}; rack {played.after.rack}"
    yield f"After {plural(sheet.state.played, 'round')}"
    for name, player in zip(roster.names, sheet.state.players, strict=True):
        held = (
            plural(player.points, "point"),
            plural(player.balls, "ball"),
            plural(player.garnets, "garnet"),
        )
        yield f"  {name}: {player.location}, {', '.join(held)}"
    if awards := sheet.awards:
        yield "Awards"
        lines = [explain.verdict(awards, roster)]
        for part in (explain.token_lines, explain.candidate_lines, explain.garnet_lines):
            lines += part(awards, roster)
        yield from (f"  {line.text} ({line.rule})" for line in lines)
