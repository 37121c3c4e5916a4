"""The lineups that were chosen ahead of time, by benchmarks/matchups_lineups.py.

They are stored once, for the standard cycle. Turning every style into the next gives a lineup that is
just as good, and swapping two styles gives its twin under the reversed cycle.
"""

import json
import pkgutil
from dataclasses import replace
from functools import cache
from typing import Any

from courtside.matchups.rules import Cycle
from courtside.matchups.tokens import Lineup, Style

TURNS = range(len(Style))


@cache
def stored(name: str) -> Any:
    return json.loads(pkgutil.get_data("courtside.matchups", "lineups.json") or b"")[name]


def turned(lineup: Lineup, turn: int, cycle: Cycle = Cycle.STANDARD) -> Lineup:
    """A lineup for the standard cycle with its styles moved on `turn` times, for play under `cycle`."""
    styles = list(Style)
    direction = 1 if cycle is Cycle.STANDARD else -1
    return tuple(
        replace(token, style=styles[direction * (styles.index(token.style) + turn) % len(styles)])
        for token in lineup
    )
