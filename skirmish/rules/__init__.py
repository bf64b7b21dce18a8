"""One folder for each game, whose `GAME` is all that the rest of the program sees of it."""
