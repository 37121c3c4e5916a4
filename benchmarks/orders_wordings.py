"""How the reader does on a file of one player's messages and the order meant.

python -m benchmarks.orders_wordings tests/cases/wordings.jsonl [--list]
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from courtside.blacktop.formats import read_order
from courtside.blacktop.reading import Contact, Context, Inbox, read_orders

CONTEXT = Context(tuple(map(Contact, ("Ana", "Bo", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"))))
LAYOUTS = {
    "typed": "Ana: {text}",
    "copied": "Ana — Today at 1:{minute:02} PM\n{text}",
    "exported": "[5/14/2025 1:{minute:02} PM] Ana\n{text}\n",
}
_NOW = 1_747_260_000


def cases(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())


def outcome(case: dict[str, Any], layout: str) -> str:
    """Whether the order meant is taken unasked, is the first answer or another, or is none of them."""
    text = "\n".join(layout.format(text=text, minute=minute) for minute, text in enumerate(case["messages"]))
    inbox, meant = Inbox().paste(text, _NOW), read_order(case["order"])
    reading = read_orders(inbox, CONTEXT)
    if not reading.problems:
        return "unasked" if reading.orders[0] == meant else "WRONG UNASKED"
    question = reading.problems[0]
    answers = [read_orders(inbox.choose(choice), CONTEXT).orders[0] for choice in question.choices]
    if answers[0] == meant:
        return "first answer, chosen" if question.chosen else "first answer"
    return ("another answer" if meant in answers else "no answer") + ", first chosen" * question.chosen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--list", action="store_true", help="list each case that costs more than one press")
    args = parser.parse_args()
    for name, layout in LAYOUTS.items():
        kinds: dict[str, Counter[str]] = {}
        for case in cases(args.file):
            found = outcome(case, layout)
            kinds.setdefault(case["kind"], Counter())[found] += 1
            if args.list and name == "copied" and found not in ("unasked", "first answer, chosen"):
                print(f"  {case['kind']}, {found}: {case['messages']}")
        for kind, counts in kinds.items():
            print(f"{name}, {counts.total()} {kind}: {dict(counts.most_common())}")


if __name__ == "__main__":
    main()
