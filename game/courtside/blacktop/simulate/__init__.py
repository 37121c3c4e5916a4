"""Playing a position, or a whole match, many times over with bots."""

from courtside.blacktop.simulate.games import (
    BOTS_PICK,
    NEW_MATCH,
    Results,
    Simulation,
    filled,
    play_games,
    read_simulation,
    sample_game,
    under,
    write_simulation,
)
from courtside.blacktop.simulate.summary import report, summarise, table_csv

__all__ = [
    "BOTS_PICK",
    "NEW_MATCH",
    "Results",
    "Simulation",
    "filled",
    "play_games",
    "read_simulation",
    "report",
    "sample_game",
    "summarise",
    "table_csv",
    "under",
    "write_simulation",
]
