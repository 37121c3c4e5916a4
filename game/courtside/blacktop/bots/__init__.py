"""Bots for Chaos Blacktop. Each plays a whole team, from what its four seats may know (B13)."""

from courtside.blacktop.bots.catalogue import BOTS, About, Strategy, bot_for
from courtside.blacktop.bots.reasons import Outlook
from courtside.blacktop.bots.teams import (
    Histories,
    Intent,
    bot_orders,
    fill_orders,
    outlook,
    team_histories,
    team_orders,
    team_starts,
)

__all__ = [
    "BOTS",
    "About",
    "Histories",
    "Intent",
    "Outlook",
    "Strategy",
    "bot_for",
    "bot_orders",
    "fill_orders",
    "outlook",
    "team_histories",
    "team_orders",
    "team_starts",
]
