"""Playing a position, or a whole match, many times over with bots."""

from courtside.blacktop.simulate.games import sample_game
from courtside.blacktop.simulate.setup import (
    BOTS_PICK,
    NEW_MATCH,
    Simulation,
    read_simulation,
    write_simulation,
)
from courtside.blacktop.simulate.summary import summarise, table_csv
from courtside.blacktop.simulate.tally import Results, play_games

__all__ = [
    "BOTS_PICK",
    "NEW_MATCH",
    "Results",
    "Simulation",
    "play_games",
    "read_simulation",
    "sample_game",
    "summarise",
    "table_csv",
    "write_simulation",
]
