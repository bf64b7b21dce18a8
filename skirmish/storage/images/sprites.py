"""The bundled sprites: the silhouettes that flat tokens show."""

from functools import cache

from skirmish.folders import BUNDLED

FOLDER = BUNDLED / "sprites"
PLAIN = "plain"
ICON = "icon"


@cache
def names() -> tuple[str, ...]:
    """The names of the bundled sprites, in alphabetical order."""
    return tuple(sorted({file.stem for file in FOLDER.glob("*.svg")} - {ICON}))
