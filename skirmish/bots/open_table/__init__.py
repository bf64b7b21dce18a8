"""What the bots of the games on an open table, without squares, have in common."""
