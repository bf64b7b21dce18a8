"""The bots that were chosen on this computer. A save may bring back no others."""

from skirmish.storage.files.data_folder import append_lines, read_lines


def trust(bot: str) -> None:
    """A save may name any module, so it may only bring back a bot that was chosen here."""
    if not is_trusted(bot):
        append_lines("own-bots.txt", [bot])


def is_trusted(bot: str) -> bool:
    return ":" not in bot or bot in read_lines("own-bots.txt")
