"""The bundled emblems, and the letters that stand in for one, in the window and in print."""

import re
from functools import cache

from skirmish.folders import BUNDLED
from skirmish.tabletop.figures import Profile

FOLDER = BUNDLED / "sprites"
PLAIN = "plain"
ICON = "icon"


@cache
def names() -> tuple[str, ...]:
    """The names of the bundled sprites, in alphabetical order."""
    return tuple(sorted({file.stem for file in FOLDER.glob("*.svg")} - {ICON}))


def emblem_of(profile: Profile) -> str | bytes:
    """What a figure's token shows: its picture or its sprite, or else the sprite of its name."""
    if profile.picture or (profile.sprite != PLAIN and profile.sprite in names()):
        return profile.emblem
    return profile.name.lower()


def initials(name: str) -> str:
    """The first letters of a name's first and last words, or the first two of its only word."""
    words: list[str] = re.findall(r"\w[\w'’]*", name)
    if len(words) > 1:
        return (words[0][0] + words[-1][0]).upper()
    return words[0][:2].title() if words else ""
