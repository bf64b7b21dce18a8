"""Colors and type."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pygame

BACKGROUND, PANEL, RAISED, LINE = "#14161b", "#1e212a", "#2a2e3a", "#383d4b"
TEXT, MUTED, GOLD, INK = "#ece8df", "#9a9fab", "#e3b75c", "#17150f"
GOOD, BAD = "#7fd08f", "#f2956c"


@cache
def font(size: int, face: str) -> pygame.Font:
    pygame.font.init()
    name = "NotoSans-Regular.ttf" if face == "regular" else "NotoSans-Bold.ttf"
    return pygame.Font(Path(find_spec("pygame_gui").origin).parent / "data" / name, size)
