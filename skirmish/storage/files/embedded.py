"""Pictures that are embedded in the text of a TOML file, as data URLs."""

import re

PREFIX = "data:image/"
URL = re.compile(PREFIX + r"[a-z]+;base64,[A-Za-z0-9+/=]*")


def without_pictures(text: str) -> str:
    """A text with each embedded picture cut down to its prefix."""
    return URL.sub(PREFIX, text)
