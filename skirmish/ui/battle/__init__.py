"""The battle screen and the replay. Prompts, cards and reports drive them; they know no game."""
