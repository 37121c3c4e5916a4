"""Match-Ups: one player against the bot, with token cards (M1 to M13). docs/python.md teaches these names."""

from importlib import import_module
from typing import TYPE_CHECKING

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
else:
    # Importing any part of the game runs this file, so the page must not pay for the rest.

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)

    def __dir__():
        return [*globals(), *__all__]
