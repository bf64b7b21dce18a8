"""The one exception that is meant for players to read."""


class Refusal(Exception):
    """An illegal answer or an unusable input, with a reason that a player can read."""
