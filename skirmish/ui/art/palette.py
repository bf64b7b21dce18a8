"""The colors of the window and of the two sides."""

from typing import NamedTuple

Color = tuple[int, int, int]

BACKGROUND: Color = (20, 22, 27)
PANEL: Color = (30, 33, 41)
RAISED: Color = (43, 47, 58)
BORDER: Color = (58, 63, 76)
TEXT: Color = (238, 234, 224)
MUTED: Color = (158, 164, 176)
GOLD: Color = (228, 184, 92)
GOOD: Color = (130, 212, 148)
BAD: Color = (255, 136, 112)
IVORY: Color = (247, 241, 228)
INK: Color = (24, 21, 22)
WHITE: Color = (255, 255, 255)
BLACK: Color = (0, 0, 0)


class SideColors(NamedTuple):
    """One side's colors. The sides differ in lightness and rim too, and never by hue alone."""

    color: Color
    bright: Color  # for text and lines on a dark panel
    rim: Color
    notched: bool


SIDES = (
    SideColors(color=(36, 88, 186), bright=(104, 162, 250), rim=IVORY, notched=False),
    SideColors(color=(228, 118, 28), bright=(255, 176, 96), rim=INK, notched=True),
)


def mix(start: Color, end: Color, share: float) -> Color:
    """The color that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def html(color: Color) -> str:
    """The color as SVG spells it, such as "#ff8800"."""
    return "#" + bytes(color).hex()
