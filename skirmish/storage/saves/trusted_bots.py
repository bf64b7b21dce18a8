"""The bots that were chosen on this computer. A save may bring back no others."""

from skirmish.storage.files.data_folder import append_lines, read_lines

_FILE = "own-bots.txt"


def trust(bot: str) -> None:
    """Remember that the player chose a bot."""
    if not is_trusted(bot):
        append_lines(_FILE, [bot])


def is_trusted(bot: str) -> bool:
    """Whether a save may load a bot. A name such as `module:Class` could run any code."""
    return ":" not in bot or bot in read_lines(_FILE)
