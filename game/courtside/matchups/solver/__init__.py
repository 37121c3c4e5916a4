"""Best play: `thinking` answers for a position and `advice` for a lineup. The other modules serve those two."""
