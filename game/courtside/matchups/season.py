"""The season: ten bot teams of rising strength, whose lineups benchmarks/matchups_season.py chose."""

from typing import NamedTuple

from courtside.matchups import bots
from courtside.matchups.bots import Level
from courtside.matchups.rules import Cycle, Lineup, parse_lineup


class Club(NamedTuple):
    """How a side looks. `drawing` makes its crest, the back of its cards and its court from this."""

    colour: str
    dark: str
    floor: str
    sign: str
    """The crest's line drawing, on a grid of 24."""
    scenery: str
    """A path of relative moves, 100 wide and high, that repeats behind the stands."""


class Team(NamedTuple):
    name: str
    level: Level
    tell: str
    """What gives its lineup away, under either cycle."""
    club: Club


_BALL = "M3 12a9 9 0 1 0 0-.1h18M12 3v18M6 5.5q5 6.5 0 13M18 5.5q-5 6.5 0 13"
HOUSE = Club(
    "#ff8a33",
    "#1f2b45",
    "#dda765",
    _BALL,
    "m0 14h100m-100 10h100m-100 0l25-10 25 10 25-10 25 10m-58 0v8h16v-8",
)
"""Where games outside the season are played."""
STREET = Club(
    "#b6f05a",
    "#3a2452",
    "#4b5260",
    _BALL,
    "m0 30h100m-100 100v-100l100 100m-50-100l50 50m-100 0l50 50m50-100l-100 100m50-100l-50 50m100 0l-50 50",
)

TEAMS = (
    Team(
        "Bricklayers",
        Level.ROOKIE,
        "All Power, all the time. One style beats every card they own.",
        Club(
            "#ff9a76",
            "#5a2019",
            "#b9a48c",
            "M3 5h18v15H3zM3 10h18M3 15h18M12 5v5M8 10v5M16 10v5M12 15v5",
            "m0 20h100m-100 20h100m-100 20h100m-100 20h100m-90-80v20m50-20v20m-25 0v20m50-20v20m-75 0v20m50-20v20"
            "m-25 0v20m50-20v20",
        ),
    ),
    Team(
        "Benchwarmers",
        Level.ROOKIE,
        "Four of their five cards are 2s, so a 1 of the same style beats them.",
        Club(
            "#f5d58a",
            "#4a3a1e",
            "#e6bd80",
            "M2 13h20v3H2zM6 16v5M18 16v5M7 10q-2-2 0-3t0-4M12 10q-2-2 0-3t0-4M17 10q-2-2 0-3t0-4",
            "m0 16q50 20 100 0m-88 4l7 18 10-14m12 2l9 18 9-18m12-2l10 14 7-18m-88 60h100m-100 12h100",
        ),
    ),
    Team(
        "Gym Rats",
        Level.ROOKIE,
        "They live in the weight room: three of their cards are Power.",
        Club(
            "#8ee6a8",
            "#1c4434",
            "#dcae6c",
            "M6 11a4 4 0 1 1 4-4h4a4 4 0 1 1 4 4l-6 10zM10 12v.5M14 12v.5M8 17l-5 1M16 17l5 1",
            "m22 80v-42a28 28 0 0 1 56 0v42zm28 0v-70m-28 28h56m-56 21h56",
        ),
    ),
    Team(
        "Night Owls",
        Level.PRO,
        "Four on Offense and never a 1. They swing big.",
        Club(
            "#c9b3ff",
            "#221a52",
            "#5d5a8c",
            "M3 3l5 3h8l5-3v11q-1 7-9 8q-8-1-9-8zM6 12a3 3 0 1 0 0-.1M12 12a3 3 0 1 0 0-.1M11 17l1 2 1-2",
            "m0 110v-40h18v-24h20v40h14v-28h22v18h26m-76-20h8m-8 10h8m26 2h10m-52-50h4m-2-2v4m50 8h4m-2-2v4m20-20h2",
        ),
    ),
    Team(
        "Rim Rattlers",
        Level.PRO,
        "Quick little baskets: they have an Offense 1 in every style.",
        Club(
            "#ffc247",
            "#63300f",
            "#d9925a",
            "M3 17q2 4 7 4h6a3.5 3.5 0 0 0 0-7H9a4.5 4.5 0 0 1 0-9h3q3-4 7 0q-4 4-7 0M19 5h3M3 14v-1",
            "m0 96h10l8-40h26l8 40h48m-24 0v-44m0 30q-10 0-10-16m10 8q10 0 10-16",
        ),
    ),
    Team(
        "Pickpockets",
        Level.PRO,
        "They score only with Power, and steal with every style.",
        Club(
            "#ff9ed2",
            "#431a3c",
            "#74707e",
            "M1 9q11-5 22 0q-1 9-7 8l-4-3-4 3q-6 1-7-8zM5.5 11l3.5 1.5M18.5 11l-3.5 1.5",
            "m20 110v-80q0-12 16-12h8l5 8h-14l5-8m-5 14l-8 40m22-40l8 40m15 38v-60h28m-28 20h28",
        ),
    ),
    Team(
        "Glass Cleaners",
        Level.LEGEND,
        "Three Defense 1s lie in wait for your big numbers.",
        Club(
            "#9ff0f0",
            "#12465a",
            "#b9d9de",
            "M3 4h18v13H3zM9 17v-6h6v6M8 17l2 5h4l2-5M6 10l3-3",
            "m6 8h88v90h-88zm12 34l22-22m-18 34l34-34m14 60l12-12",
        ),
    ),
    Team(
        "Closers",
        Level.LEGEND,
        "They score in 2s, and keep a Defense 3 to shut the door.",
        Club(
            "#ff7b7b",
            "#26262e",
            "#8c4a3c",
            "M5 10h14v11H5zM8 10V7a4 4 0 0 1 8 0v3M12 14v3",
            "m44 0v12h12v-12m-12 12l-34 98m46-98l34 98m-40-92v92",
        ),
    ),
    Team(
        "Iron Five",
        Level.LEGEND,
        "No 3s and no gaps: they have a Defense card in every style.",
        Club(
            "#d5dde8",
            "#333f4f",
            "#87919e",
            "M1 7h21v4q-7 0-6 5l3 4H7l3-4q1-4-3-4q-5-1-6-5z",
            "m0 10h100m-100 30h100m-100 0l25-30 25 30 25-30 25 30m-56 0v70m12-70v70m-6-60v2m0 14v2m0 14v2",
        ),
    ),
    Team(
        "Dynasty",
        Level.LEGEND,
        "A Defense 1 in every style, and they score only in 2s.",
        Club(
            "#ffd34e",
            "#3d1466",
            "#ecc77e",
            "M2 6l6 6 4-8 4 8 6-6-3 12H5zM5 21h14",
            "m0 10h100m-74 0v56l24 16 24-16v-56m-38 20l7 7 7-12 7 12 7-7-4 20h-20z",
        ),
    ),
)


def team_lineup(team: int, cycle: Cycle) -> Lineup:
    """Teams are counted from 0."""
    return bots.turned(parse_lineup(bots.stored("season")[team]), 0, cycle)
