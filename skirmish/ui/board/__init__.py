"""A table on the screen, for the battle, the replay and the editors. It knows no rules."""
