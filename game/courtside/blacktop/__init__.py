"""Chaos Blacktop: two teams of four give secret orders (B1 to B19). docs/python.md teaches these names."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BOTS",
    "Action",
    "Awards",
    "IllegalError",
    "InputError",
    "Location",
    "Match",
    "Message",
    "Odds",
    "Order",
    "Player",
    "Question",
    "Round",
]

if TYPE_CHECKING:
    from courtside.blacktop.api import (
        BOTS,
        Action,
        Awards,
        IllegalError,
        InputError,
        Location,
        Match,
        Message,
        Odds,
        Order,
        Player,
        Question,
        Round,
    )
else:
    # Importing any part of the game runs this file, so the page must not pay for the rest.

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)

    def __dir__():
        return [*globals(), *__all__]
