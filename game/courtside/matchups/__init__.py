"""Match-Ups: one player against the bot, with token cards (M1 to M13). docs/python.md teaches these names."""

from typing import TYPE_CHECKING

from courtside.base.lazy import offered_from

__all__ = ["Bot", "Cycle", "Game", "IllegalError", "InputError", "Level", "Result", "Side", "Solution"]

if TYPE_CHECKING:
    from courtside.matchups.api import (
        Bot,
        Cycle,
        Game,
        IllegalError,
        InputError,
        Level,
        Result,
        Side,
        Solution,
    )
else:  # Importing any part of the game runs this file, so the page must not pay for the rest.
    __getattr__, __dir__ = offered_from("api", __name__)
