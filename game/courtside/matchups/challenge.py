"""Games whose lineups are given: the daily challenge, and a friend's."""

from datetime import date

from courtside.matchups import bots
from courtside.matchups.bots import WORTH, Level
from courtside.matchups.contest import Contest
from courtside.matchups.rules import Lineup, Position, Result, parse_lineup


def daily_lineups(date: date) -> tuple[Lineup, Lineup]:
    """Your lineup and the bot's for a day, under the standard cycle.

    They come from a list of close games. Each time round the list the styles turn, and after all three
    turns the sides swap. Whole numbers alone decide, so every Python gives the same answer.
    """
    pairs = bots.stored("daily")
    lap, index = divmod(date.toordinal(), len(pairs))
    swaps, turn = divmod(lap, len(bots.TURNS))
    first, second = (bots.turned(parse_lineup(codes), turn) for codes in pairs[index])
    return (second, first) if swaps % 2 else (first, second)


def daily_contest(day: date) -> Contest:
    return Contest(Position(daily_lineups(day)), Level.LEGEND, day=day)


def answer_to(challenger: Contest) -> Contest:
    """A friend's game, to be played again from the same lineups against the same level."""
    return Contest(challenger.start, challenger.level, challenger=challenger.bare)


def standing(contest: Contest) -> tuple[float, int]:
    """Of two games from one start the greater is the better: by result, then the quicker win or longer loss."""
    length = len(contest.plays)
    order = {Result.WIN: -length, Result.TIE: 0, Result.LOSS: -1 if contest.forfeited else length}
    result = contest.result or Result.LOSS
    return WORTH[result], order[result]
