"""The `courtside` command. Each subcommand is a module with `arguments(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import NoReturn, TextIO

from courtside.base.errors import InputError
from courtside.base.names import for_terminal

GAMES = {"blacktop": "Referee and simulate Chaos Blacktop.", "matchups": "Referee and solve Match-Ups."}
COMMANDS = {
    "serve": "Serve the app on 127.0.0.1 and open it.",
    "build": "Write the complete static site to DIR.",
    "blacktop run": "Referee game scripts.",
    "blacktop orders": "Read one round's orders from pasted chat or a table.",
    "blacktop messages": "Write a round's nine messages.",
    "blacktop simulate": "Play bots against each other.",
    "matchups run": "Referee Match-Ups scripts.",
    "matchups solve": "Give the strongest bot's view of each position.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


class _Cleaned(io.StringIO):
    """Any command may print words from a file, which must not be able to steer the terminal."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(for_terminal(text))
        return len(text)

    def flush(self) -> None:
        self._stream.flush()

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(prog="courtside", description="Match-Ups and Chaos Blacktop.")
    groups = {"": parser.add_subparsers(required=True, metavar="COMMAND")}
    for game, summary in GAMES.items():
        groups[game] = (
            groups[""].add_parser(game, help=summary).add_subparsers(required=True, metavar="COMMAND")
        )
    for name, summary in COMMANDS.items():
        game, _, verb = name.rpartition(" ")
        command = groups[game].add_parser(verb, help=summary, description=summary)
        words = name.split()
        if list(argv[: len(words)]) == words:  # Importing only the command asked for keeps start-up short.
            module = import_module(f"{__name__}.{'_'.join(words)}")
            module.arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with redirect_stdout(_Cleaned(sys.stdout)), redirect_stderr(_Cleaned(sys.stderr)):
        return _run(argv)


def _run(argv: Sequence[str]) -> int:
    args = _parser(argv).parse_args(argv)
    try:
        args.run(args)
        sys.stdout.flush()
    except InputError as error:
        print("courtside:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Otherwise Python's flush at exit would fail on the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
