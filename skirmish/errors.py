"""The one exception that is meant for players to read, and the words for a failed file."""


class Refusal(Exception):
    """An illegal answer or an unusable input, with a reason that a player can read."""


def reason_for(error: Refusal | OSError) -> str:
    """An error in a player's words. Python's own text for an `OSError` has codes and escapes."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
