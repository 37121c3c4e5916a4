from courtside.matchups.program import STARTER_LINEUP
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
