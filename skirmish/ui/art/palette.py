"""The colors of the window and of the sides."""

from skirmish.miniatures.colors import ArmyColors, lightness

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
BLUE: Color = (104, 162, 250)
ORANGE: Color = (255, 176, 96)
_MIN_LIGHTNESS = 135  # of a side's color, for it to be read on a panel


def mix(start: Color, end: Color, share: float) -> Color:
    """The color that lies `share` of the way from `start` to `end`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def bright(colors: ArmyColors) -> Color:
    """A side's color, made light enough for text and bars on a dark panel."""
    own = lightness(colors.army)
    return mix(colors.army, WHITE, max(0, _MIN_LIGHTNESS - own) / max(1, 255 - own))


def html(color: Color) -> str:
    """The color as SVG spells it, such as "#ff8800"."""
    return "#" + bytes(color).hex()
