import re

import pytest

from courtside.matchups.profile import STARTER_LINEUP
from courtside.matchups.rules import Cycle, HouseRules
from courtside.matchups.season import TEAMS, team_lineup
from courtside.matchups.solver.advice import sketch


def test_the_teams_differ_and_the_starter_lineup_fares_worse_as_the_season_goes_on():
    teams = [team_lineup(team, Cycle.STANDARD) for team in range(len(TEAMS))]
    values = [sketch(STARTER_LINEUP, team, HouseRules()) for team in teams]
    assert len(set(teams)) == 10
    assert values[0] > 0.8
    assert values[:7] == sorted(values[:7], reverse=True)
    assert max(values[7:]) < 0.5


def count(lineup, code):
    """Of the cards that fit a code in which `.` stands for anything."""
    return sum(bool(re.fullmatch(code, token.code)) for token in lineup)


def in_every_style(lineup, code):
    return all(count(lineup, code.replace("?", style)) for style in "PAS")


TELLS = {
    "All Power": lambda five: count(five, ".P.") == 5,
    "Four of their five cards are 2s": lambda five: count(five, "..2") == 4,
    "three of their cards are Power": lambda five: count(five, ".P.") == 3,
    "Four on Offense and never a 1": lambda five: count(five, "O..") == 4 and not count(five, "..1"),
    "an Offense 1 in every style": lambda five: in_every_style(five, "O?1"),
    "score only with Power": lambda five: not count(five, "O[AS].") and in_every_style(five, "D?."),
    "Three Defense 1s": lambda five: count(five, "D.1") == 3,
    "score in 2s, and keep a Defense 3": lambda five: not count(five, "O.[13]") and count(five, "D.3"),
    "No 3s and no gaps": lambda five: not count(five, "..3") and in_every_style(five, "D?."),
    "A Defense 1 in every style": lambda five: in_every_style(five, "D?1") and not count(five, "O.[13]"),
}


@pytest.mark.parametrize("cycle", Cycle)
def test_each_teams_tell_is_true_of_its_lineup(cycle):
    for number, (team, (words, holds)) in enumerate(zip(TEAMS, TELLS.items(), strict=True)):
        assert words in team.tell
        assert holds(team_lineup(number, cycle)), team.name
