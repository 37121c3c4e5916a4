"""Chaos Blacktop: two teams of four give secret orders (B1 to B20). docs/python.md teaches these names."""

from typing import TYPE_CHECKING

from courtside.base.lazy import offered_from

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
else:  # Importing any part of the game runs this file, so the page must not pay for the rest.
    __getattr__, __dir__ = offered_from("api", __name__)
