"""Bots for Chaos Blacktop. They play for a team, from what its seats may know (B13)."""

from courtside.blacktop.bots.teams import BOTS, Strategy, bot_for, bot_orders

__all__ = ["BOTS", "Strategy", "bot_for", "bot_orders"]
