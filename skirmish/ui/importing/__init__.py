"""Reading a file from elsewhere, and asking the player about what is unclear in it."""
