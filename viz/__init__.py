"""Everything on the screen: from a trace to a board, and from a board to the player."""
