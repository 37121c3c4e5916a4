"""What the Blacktop screens share: the board, a played round, the scout and the odds."""
