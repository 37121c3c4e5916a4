"""The season: ten bot teams of rising strength, whose lineups benchmarks/matchups_season.py chose."""

from typing import NamedTuple

from courtside.matchups import bots
from courtside.matchups.bots import Level
from courtside.matchups.rules import Cycle, Lineup, parse_lineup


class Team(NamedTuple):
    name: str
    level: Level


TEAMS = (
    Team("Bricklayers", Level.ROOKIE),
    Team("Benchwarmers", Level.ROOKIE),
    Team("Gym Rats", Level.ROOKIE),
    Team("Night Owls", Level.PRO),
    Team("Rim Rattlers", Level.PRO),
    Team("Pickpockets", Level.PRO),
    Team("Glass Cleaners", Level.LEGEND),
    Team("Closers", Level.LEGEND),
    Team("Iron Five", Level.LEGEND),
    Team("Dynasty", Level.LEGEND),
)


def team_lineup(team: int, cycle: Cycle) -> Lineup:
    """Teams are counted from 0."""
    return bots.turned(parse_lineup(bots.stored("season")[team]), 0, cycle)


def first_lineup(cycle: Cycle) -> Lineup:
    """What the Rookie brings to a newcomer's first game: an easy lineup with every style."""
    return bots.turned(parse_lineup(bots.stored("first")), 0, cycle)
