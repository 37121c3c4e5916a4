"""Match-Ups: one player against the bot, with token cards (rules M1 to M13)."""
