"""Prompts, events, dice and the match that runs a game. It knows no game."""
