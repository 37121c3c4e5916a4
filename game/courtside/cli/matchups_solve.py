"""`courtside matchups solve`."""

import argparse
import json
from collections.abc import Iterator

from courtside.cli.files import file_arguments, for_each_script
from courtside.matchups import script
from courtside.matchups.rules import Position, Side
from courtside.matchups.solver import thinking


def arguments(parser: argparse.ArgumentParser) -> None:
    file_arguments(parser)
    parser.add_argument(
        "--seconds", metavar="T", default="2", help="the longest to think about each position (default 2)"
    )


def run(args: argparse.Namespace) -> None:
    seconds = thinking.read_seconds(args.seconds, "--seconds")

    def answer(value: object) -> None:
        game = script.replay(*script.read_script(value))[-1]
        view = thinking.solve(game, seconds)
        if args.json:
            print(json.dumps(view.answer()), flush=True)
        else:
            print(*_story(game, view), sep="\n", end="\n\n", flush=True)

    for_each_script(args.file, answer)


def _story(game: Position, view: thinking.View) -> Iterator[str]:
    score = f"You {game.scores[Side.YOU]}, bot {game.scores[Side.BOT]}."
    if game.result:
        yield f"{score} The game is over: a {game.result}."
        return
    yield f"Play {game.played + 1}. {score}"
    yield f"Your expected result: {view.value:.1%} ({'exact' if view.exact else 'estimated'})"
    values = view.values()
    for side, heading in zip(Side, ("Your best mix", "The bot's best mix"), strict=True):
        yield heading
        for slot in game.available(side):
            worth = f"  worth {values[slot]:.1%}" if side is Side.YOU else ""
            yield f"  slot {slot}  {game.lineups[side][slot].code}  {view.mixes[side][slot]:6.1%}{worth}"
