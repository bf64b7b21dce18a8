"""Dataclass fields that carry their own titles, so that files and forms are built from them."""

from dataclasses import field
from typing import Any


def setting(
    default: Any, title: str, description: str = "", spelled: str = "{}", *, off: int = 0
) -> Any:
    """A field that players can set, such as a figure's move or an option of a game.

    `spelled` is how players write its number, such as "{}+" for a roll. If the field is a bonus
    that is subtracted from a fixed roll, `off` is that roll, and players may write what remains.
    """
    metadata = {"title": title, "description": description, "spelled": spelled, "off": off}
    return field(default=default, metadata=metadata)
