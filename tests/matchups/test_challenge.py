from datetime import date, timedelta
from itertools import islice

from courtside.matchups.challenge import daily_lineups
from courtside.matchups.rules import Position, codes, lineup_fault
from courtside.matchups.solver.thinking import Solver

YEAR = [date(2027, 1, 1) + timedelta(days) for days in range(365)]


def test_a_date_keeps_its_challenge_in_every_release():
    assert [codes(lineup) for lineup in daily_lineups(date(2026, 12, 25))] == [
        "OA2,OS1,OP3,DA3,DP2",
        "OA3,OS3,OP3,DS2,DP1",
    ]


def test_a_year_of_challenges_is_legal_and_never_repeats():
    games = [daily_lineups(day) for day in [*YEAR, date.min, date.max]]
    assert not any(lineup_fault(lineup) for game in games for lineup in game)
    assert len(set(games[: len(YEAR)])) == len(YEAR)


def test_challenges_are_close_games():
    for day in YEAR[::50]:
        game = Position(daily_lineups(day))
        solver = Solver(game.lineups, game.house)
        for _ in islice(solver.think(game), 2):
            pass
        assert 0.4 < solver.view(game).value < 0.6
