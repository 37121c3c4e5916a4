"""Shows that reading orders takes time in proportion to the text, whatever the text is.

Each kind of input is read cold at two sizes. `growth` is the CPU time for each byte at the larger size over
that at the smaller: 1 is linear, and a quadratic reader would give 8. A busy machine can double
it, so the exit status is 1 above 3.

With `--against`, a git revision, it times that revision's reader and this one in turn instead, each in a new
process, and gives the best of three.

    python -m benchmarks.orders_reading [--bytes N] [--against REVISION] [KIND ...]
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random

from courtside.base.errors import InputError
from courtside.blacktop import Action, Location
from courtside.blacktop.reading import MOST_BYTES, Contact, Context, Inbox, read_orders

PLACES = list(Location)
NAMES = ("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal")
START = datetime(2025, 5, 14)
PASTED = 1_800_000_000
ROOT = Path(__file__).parent.parent
STEP, MOST_GROWTH = 8, 3.0
_runs = count()


def name(n: int) -> str:
    return NAMES[n % len(NAMES)]


def order(n: int) -> str:
    """No two are alike, and each is a question."""
    return f"{list(Action)[n % 4]}, then go to {PLACES[n % 6]}. ref {n}"


def when(n: int, form: str = "%m/%d/%Y %I:%M %p") -> str:
    return f"{START + timedelta(minutes=n):{form}}"


WORDINGS = (
    "{action}, {place}",
    "I'll {action} and then move to {place}, thanks!",
    "Action: {action}\nMove: {place}\nBuy: {count}",
    "actually go to {place}",
    "{action} + {place}, buy {count} balls",
)
TALK = """I you we they it is was not so the a to and but think know hope really just still going good bad late close
    round game team score deadline work dinner phone sorry lol when what why did does last next time again Bo Fay
    left tonight tomorrow nervous guess results everyone plan trust wrong right"""
GAME_TALK = ("ball", "shoot", "jump", "assist", "paint")


def message(n: int, game_talk: float) -> str:
    """One in three is an order. The rest is talk, of which the share `game_talk` has a game word."""
    random = Random(n)
    if n % 3:
        words = random.choices(TALK.split(), k=random.randint(2, 14))
        if random.random() < game_talk:
            words[random.randrange(len(words))] = random.choice(GAME_TALK)
        return " ".join(words) + random.choice(("", "?", " :)"))
    wording, action, place = map(random.choice, (WORDINGS, list(Action), PLACES))
    return wording.format(action=action, place=place, count=n % 4)


# A beginning, and the nth piece to follow it.
KINDS: dict[str, tuple[str, Callable[[int], str]]] = {
    "chat": ("", lambda n: f"{name(n)} — {when(n)}\n{message(n, 0.2)}\n"),
    "game-talk": ("", lambda n: f"{name(n)} — {when(n)}\n{message(n, 1)}\n"),
    "typed": ("", lambda n: f"{name(n)}: {order(n)}\n"),
    "discord": ("", lambda n: f"{name(n)} — {when(n)}\n{order(n)}\n"),
    "export-text": ("", lambda n: f"[{when(n)}] {name(n)}\n{order(n)}\n\n{{Reactions}}\n👍\n\n"),
    "export-csv": ("Author,Date,Content\n", lambda n: f'{name(n)},{when(n, "%FT%T")},"{order(n)}"\n'),
    "form": ("Timestamp,Name,Action,Move\n", lambda n: f"{when(n)},{name(n)},Shoot,{PLACES[n % 6]}\n"),
    "unclear-dates": (
        "Time,Name,Action\n",
        lambda n: f"{n % 12 + 1}/{n % 7 + 1}/2025 10:00,{name(n)},Jump\n",
    ),
    "all-problems": ("", lambda n: f"{name(n)}: shoot or swipe, mid {n}\n"),
    "strangers": ("", lambda n: f"Zed{n}: shoot\n"),
    "one-message": ("Ana — Today at 1:00 PM\n", lambda n: f"{order(n)}\n"),
    "one-block": ("Ana:\n", lambda n: "or\n" if n % 9 else "jump\n"),
    "one-line": ("Ana: ", lambda n: "don't shoot if mid buy 1 ball and "),
    "one-line-many-players": ("", lambda n: f"{name(n)}: shoot; "),
    "one-line-clauses": ("Ana: ", lambda n: "if, jump, "),
    "one-word": ("Ana: ", lambda n: "a"),
    "digits": ("Ana: buy ", lambda n: "9"),
    "letters": ("", lambda n: "a\n"),
    "spaces": ("Ana", lambda n: " "),
    "blank-lines": ("Ana\n", lambda n: "\n"),
    "markup": ("Ana: ", lambda n: "~~*_|`([<:a"),
    "emoji-codes": ("Ana: ", lambda n: ":aa:" if n % 5000 else " "),
    "dashes": ("", lambda n: "— 1 "),
    "badges": ("", lambda n: "APP\n" if n % 500 else " — 1:00 PM\n"),
    "accents": ("A", lambda n: "\u0301\u0323"),
    "open-quotes": ("Player,Action,Move\n", lambda n: 'Ana,"Shoot,Paint\n'),
    "commas": ("Player,Action,Move\nAna", lambda n: ","),
    "wide-header": ("Player", lambda n: ",Action" if n < 190 else "\nAna,jump"),
}


def text_of_size(kind: str, size: int) -> str:
    head, piece = KINDS[kind]

    def pieces() -> Iterator[str]:
        left = size - len(head.encode())
        for text in map(piece, count()):
            left -= len(text.encode())
            if left < 0:
                return
            yield text

    return head + "".join(pieces())


def cold_seconds(text: str) -> float:
    # Parses are cached for a set of names, so another host's name makes each run cold.
    context = Context(tuple(map(Contact, NAMES)), hosts=(f"Host{next(_runs)}",))
    gc.collect()
    start = time.process_time()
    read_orders(Inbox().paste(text, PASTED), context)
    return time.process_time() - start


def refusal_seconds() -> float:
    text = "Ana: shoot\n" * MOST_BYTES
    start = time.process_time()
    try:
        Inbox().paste(text, PASTED)
    except InputError:
        return time.process_time() - start
    raise SystemExit("11 MB of text was not refused")


def channels(rounds: int) -> Inbox:
    """Eight private channels, each pasted whole, with three messages a round."""
    inbox = Inbox()
    for seat in range(len(NAMES)):
        numbers = range(seat, 3 * rounds * len(NAMES), len(NAMES))
        inbox = inbox.paste("".join(KINDS["discord"][1](n) for n in numbers), PASTED, onto=seat)
    return inbox


def last_round_seconds() -> tuple[float, float]:
    """Reading round 8 after a reload, and again after a click."""
    context = Context(tuple(map(Contact, NAMES)), earlier=tuple(map(channels, range(1, 9))))
    inbox, times = channels(9), []
    for _ in range(2):
        start = time.process_time()
        read_orders(inbox, context)
        times.append(time.process_time() - start)
    return times[0], times[1]


def compare(revision: str, kinds: list[str], size: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(
            ["git", "archive", revision, "game"], cwd=ROOT, capture_output=True, check=True
        )
        subprocess.run(["tar", "-xC", folder], input=archive.stdout, check=True)
        print(f"{'input':24}{revision:>12}{'this':>12}   ratio")
        for kind in kinds:
            runs = [[seconds_in(root, kind, size) for root in (Path(folder), ROOT)] for _ in range(3)]
            theirs, ours = map(min, zip(*runs, strict=True))
            print(f"{kind:24}{theirs:10.2f} s{ours:10.2f} s{theirs / ours:8.1f}", flush=True)


def seconds_in(root: Path, kind: str, size: int) -> float:
    program = f"from benchmarks.orders_reading import *; print(cold_seconds(text_of_size({kind!r}, {size})))"
    environment = os.environ | {"PYTHONPATH": str(root / "game")}
    return float(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=environment))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--bytes", type=int, default=MOST_BYTES, help="the larger size")
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=", ".join(KINDS))
    parser.add_argument("--against", metavar="REVISION")
    args = parser.parse_args()
    if args.against:
        compare(args.against, args.kinds or ["chat"], args.bytes)
        return 0
    cold_seconds("Ana: shoto")  # The word tables are built on first use.
    print(f"{'input':24}{args.bytes // STEP:>10,} B{args.bytes:>12,} B  growth")
    worst = 0.0
    for kind in args.kinds or KINDS:
        small, large = (cold_seconds(text_of_size(kind, size)) for size in (args.bytes // STEP, args.bytes))
        growth = large / max(small, 0.001) / STEP
        worst = max(worst, growth)
        print(f"{kind:24}{small:10.3f} s{large:12.3f} s{growth:8.2f}", flush=True)
    first, again = last_round_seconds()
    print(f"Round 8 from eight whole channels: {1000 * first:.0f} ms cold, {1000 * again:.0f} ms again")
    print(f"Refusing 11 MB: {1000 * refusal_seconds():.2f} ms")
    return int(worst > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
