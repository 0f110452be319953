"""From a run to a board: plain JSON that says what the player shows at each step."""
