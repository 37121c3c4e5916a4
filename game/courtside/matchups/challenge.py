"""The daily challenge."""

from datetime import date

from courtside.matchups import lineups
from courtside.matchups.tokens import Lineup, parse_lineup


def daily_lineups(date: date) -> tuple[Lineup, Lineup]:
    """Your lineup and the bot's for a day, under the standard cycle.

    They come from a list of close games. Each time round the list the styles turn, and after all three
    turns the sides swap. Whole numbers alone decide, so every Python gives the same answer.
    """
    pairs = lineups.stored("daily")
    lap, index = divmod(date.toordinal(), len(pairs))
    swaps, turn = divmod(lap, len(lineups.TURNS))
    first, second = (lineups.turned(parse_lineup(codes), turn) for codes in pairs[index])
    return (second, first) if swaps % 2 else (first, second)
