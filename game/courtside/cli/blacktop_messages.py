"""`courtside blacktop messages`."""

import argparse
import json

from courtside.base.errors import at
from courtside.base.fields import Json
from courtside.blacktop.formats import read_replay
from courtside.blacktop.hosting import reports
from courtside.blacktop.hosting.match import Match, with_names
from courtside.blacktop.seats import read_site
from courtside.cli.files import file_arguments, for_each_script


def arguments(parser: argparse.ArgumentParser) -> None:
    file_arguments(parser)
    parser.add_argument("--site", metavar="URL", help="where players open Courtside; the messages link to it")


def run(args: argparse.Namespace) -> None:
    with at("--site"):
        site = "" if args.site is None else read_site(args.site)

    def write(value: object) -> None:
        sheet = read_replay(value)
        match = Match(sheet, started=True)
        match = with_names(match, sheet.title, sheet.roster, match.usernames, ())
        written, final = reports.after_round(match, sheet.played, site=site), reports.final(match, site=site)
        if args.json:
            print(json.dumps(_answer(match, written, final)))
        else:
            for report in (*written, *final):
                print(f"--- {report.title} ---\n{report.text}\n")

    for_each_script(args.file, write)


def _answer(match: Match, written: list[reports.Report], final: list[reports.Report]) -> Json:
    def text(seat: int | None) -> str:
        return "\n".join(report.text for report in written if report.seat == seat)

    private = {name: text(seat) for seat, name in enumerate(match.sheet.roster.names)}
    answer: Json = {"public": text(None), "private": private}
    return answer | {"final": [report.text for report in final]} if final else answer
