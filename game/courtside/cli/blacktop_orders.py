"""`courtside blacktop orders`."""

import argparse
import json
import re
from collections.abc import Iterator
from datetime import datetime

from courtside.base.errors import InputError, at
from courtside.base.fields import Json, shown
from courtside.base.names import clean
from courtside.base.text import fold, listed
from courtside.blacktop.reading import (
    MOST_BYTES,
    PARTS,
    Contact,
    Context,
    Inbox,
    Notice,
    Problem,
    Reading,
    Receipt,
    Status,
    local_clock_changes,
    read_orders,
    text_of,
    value_label,
)
from courtside.blacktop.rules.state import ROUNDS
from courtside.cli.files import file_arguments, file_name, read_bytes

_LEFT_OUT = (Status.HOST, Status.EARLY, Status.LATE, Status.OTHER_ROUND)
_YEAR = 366 * 86_400


def arguments(parser: argparse.ArgumentParser) -> None:
    file_arguments(parser)
    add = parser.add_argument
    add(
        "--roster",
        required=True,
        type=_utf8,
        metavar="NAMES",
        help='the players, with any usernames: "Ana=ana_k,Bo,Cy"',
    )
    add(
        "--host",
        default="",
        type=_utf8,
        metavar="NAMES",
        help="the host's own names; their messages are left out",
    )
    add(
        "--opened",
        metavar="TIME",
        help="when the round opened, as 2025-05-14T18:00; older orders are left out",
    )
    add("--deadline", metavar="TIME", help="later orders are held, and listed")
    add("--now", metavar="TIME", help='when the text was copied, which fixes "Today" and the time zone')
    add("--player", type=_utf8, metavar="NAME", help="whose orders the lines without a name are")
    add("--dates", choices=("day-first", "month-first"), help="how to read a date such as 05/06/2025")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--pre-game", action="store_true", help="read starting locations")
    which.add_argument(
        "--round",
        type=int,
        choices=range(1, ROUNDS + 1),
        metavar="N",
        help="hold orders marked for another round",
    )


def run(args: argparse.Namespace) -> None:
    with at("--roster"):
        players = _roster(args.roster)
    now = _time("--now", args.now) or datetime.now()
    # Only this machine's own zone is known well enough to follow its changes of clock.
    zone = None if now.utcoffset() == now.astimezone().utcoffset() else now.tzinfo
    now = now.astimezone(zone)
    opened, deadline = (
        None if time is None else int(time.replace(tzinfo=time.tzinfo or zone).timestamp())
        for time in (_time("--opened", args.opened), _time("--deadline", args.deadline))
    )
    if opened is not None and deadline is not None and deadline < opened:
        raise InputError("--deadline: it is before --opened")
    hosts = tuple(name.strip() for name in args.host.split(",") if name.strip())
    for name in hosts:
        if _seats(name, players):
            raise InputError(f"--host: {shown(name)} is also a player")
    context = Context(players, hosts, opened, deadline, args.pre_game, round=args.round)
    onto = None if args.player is None else _seat(args.player, players)
    with at(file_name(args.file)):
        text = text_of(read_bytes(args.file, MOST_BYTES + 1))
        offset = now.utcoffset()
        minutes = int(offset.total_seconds()) // 60 if offset else 0
        pasted = int(now.timestamp())
        changes = (
            () if zone else local_clock_changes(min(opened or pasted, deadline or pasted) - _YEAR, pasted)
        )
        inbox = Inbox().paste(text, pasted, minutes, onto, clock_changes=changes) if text.strip() else Inbox()
    reading = read_orders(inbox, context)
    if args.dates:
        choices = {c for p in reading.problems for c in p.choices if c.decisions[0][1] == args.dates}
        for choice in choices:
            inbox = inbox.choose(choice)
        reading = read_orders(inbox, context)
    if args.json:
        print(json.dumps(_answer(reading, players)))
    else:
        for line in _story(reading, players):
            print(" " * (len(line) - len(line.lstrip(" "))) + clean(line))


def _utf8(argument: str) -> str:
    """A name as it was typed, even where the locale is plain ASCII."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _roster(text: str) -> tuple[Contact, ...]:
    players: list[Contact] = []
    for entry in filter(str.strip, text.split(",")):
        name, *usernames = (piece.strip() for piece in entry.split("="))
        if not name:
            raise InputError(f"{shown(entry)} has no name before the =")
        usernames = [
            part.strip() for username in usernames for part in (username, *re.split("[|;/]", username))
        ]
        player = Contact(name, tuple(dict.fromkeys(filter(None, usernames))))
        for known in (name, *player.usernames):
            if _seats(known, tuple(players)):
                raise InputError(f"{shown(known)} is given for two players")
        players.append(player)
    if not players:
        raise InputError('it names no players; write them as "Ana=ana_k,Bo,Cy"')
    return tuple(players)


def _seats(name: str, players: tuple[Contact, ...]) -> list[int]:
    return [seat for seat, p in enumerate(players) if fold(name) in map(fold, (p.name, *p.usernames))]


def _seat(name: str, players: tuple[Contact, ...]) -> int:
    if seats := _seats(name, players):
        return seats[0]
    raise InputError(f"--player: {shown(name)} is not in the roster ({listed(p.name for p in players)})")


def _time(flag: str, text: str | None) -> datetime | None:
    try:
        time = None if text is None else datetime.fromisoformat(text.strip())
    except ValueError:
        time = None
    if text is not None and (time is None or not 1971 <= time.year <= 2999):
        raise InputError(
            f"{flag}: {shown(text)} is not a time such as 2025-05-14T18:00 or 2025-05-14T18:00+02:00"
        )
    return time


def _remark(remark: Problem | Notice) -> Json:
    return {"line": remark.line, "text": remark.text, "message": remark.message}


def _question(problem: Problem, players: tuple[Contact, ...]) -> Json:
    return _remark(problem) | {
        "player": None if problem.seat is None else players[problem.seat].name,
        "said": [{"line": each.line, "text": each.text} for each in problem.said],
        "choices": [choice.label for choice in problem.choices],
        "chosen": problem.chosen,
    }


def _left_out(reading: Reading) -> list[Receipt]:
    return [message for message in reading.messages if message.status in _LEFT_OUT]


def _answer(reading: Reading, players: tuple[Contact, ...]) -> Json:
    found = [(seat, player.name) for seat, player in enumerate(players) if seat not in reading.missing]
    orders = {name: reading.orders[seat] for seat, name in found}
    return {
        "orders": {name: {"action": o.action, "move": o.move, "buy": o.buy} for name, o in orders.items()},
        "missing": [players[seat].name for seat in reading.missing],
        "problems": [_question(problem, players) for problem in reading.problems],
        "warnings": [_remark(warning) for warning in reading.warnings],
        "lines": {name: {part: s.line for part, s in reading.sources[seat].items()} for seat, name in found},
        "left_out": [
            {"line": m.line, "text": m.text, "reason": m.status.name.lower()} for m in _left_out(reading)
        ],
    }


def _story(reading: Reading, players: tuple[Contact, ...]) -> Iterator[str]:
    for seat, player in enumerate(players):
        if seat not in reading.missing:
            order, sources = reading.orders[seat], reading.sources[seat]
            told = (
                f"{value_label(p, getattr(order, p))} (line {sources[p].line})" for p in PARTS if p in sources
            )
            yield f"{player.name}: {', '.join(told) or 'nothing clear'}"
    if reading.missing:
        yield f"Missing: {listed(players[seat].name for seat in reading.missing)}"
    for title, remarks in (("Problems", reading.problems), ("Warnings", reading.warnings)):
        if remarks:
            yield f"{title}:"
        for remark in remarks:
            yield f"  line {remark.line}: {remark.message}"
            said = remark.said if isinstance(remark, Problem) else ()
            yield from (f"    {each.text}" for each in said or [remark])
    if left_out := _left_out(reading):
        yield "Left out:"
        yield from (f"  line {message.line} ({message.status}): {message.text[:80]}" for message in left_out)
