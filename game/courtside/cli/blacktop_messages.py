"""`courtside blacktop messages`."""

import argparse
import json
from dataclasses import replace
from hashlib import sha256

from courtside.base import fields
from courtside.base.errors import InputError, at
from courtside.base.fields import Json
from courtside.base.text import fold
from courtside.blacktop.formats import read_script
from courtside.blacktop.hosting import posts
from courtside.blacktop.hosting.match import HostedMatch, with_names
from courtside.blacktop.seats import read_site
from courtside.cli.files import file_arguments, for_each_script


def arguments(parser: argparse.ArgumentParser) -> None:
    file_arguments(parser)
    parser.add_argument("--site", metavar="URL", help="where players open Courtside; the messages link to it")


def run(args: argparse.Namespace) -> None:
    with at("--site"):
        site = "" if args.site is None else read_site(args.site)

    def write(value: object) -> None:
        sheet = read_script(value)
        match = HostedMatch(sheet, started=True)
        match = with_names(match, sheet.title, sheet.roster, match.usernames, ())
        match = _identified(match, fields.record(value, "a script").get("id"))
        written, final = posts.after_round(match, sheet.played, site=site), posts.final(match, site=site)
        if args.json:
            print(json.dumps(_answer(match, written, final)))
        else:
            for post in (*written, *final):
                print(f"--- {post.title} ---\n{post.text}\n")

    for_each_script(args.file, write)


def _identified(match: HostedMatch, given: object) -> HostedMatch:
    """A script knows people by their names alone, so their ids are made from those."""
    if given in (None, ""):
        return match
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise InputError(f"id must be text or a whole number, not {fields.shown(given)}")

    def digest(text: str, length: int) -> str:
        return sha256(fields.string(text, "id").encode()).hexdigest()[:length]

    people = tuple(digest(fold(name), 8) for name in match.sheet.roster.names)
    return replace(match, id=digest(str(given), 16), people=people)


def _answer(match: HostedMatch, written: list[posts.Post], final: list[posts.Post]) -> Json:
    def text(seat: int | None) -> str:
        return "\n".join(post.text for post in written if post.seat == seat)

    private = {name: text(seat) for seat, name in enumerate(match.sheet.roster.names)}
    answer: Json = {"public": text(None), "private": private}
    return answer | {"final": [post.text for post in final]} if final else answer
