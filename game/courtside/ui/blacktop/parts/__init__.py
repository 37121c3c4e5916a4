"""What the Blacktop screens share: the board, a played round, a player's turn and the scout."""
