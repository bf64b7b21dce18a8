"""The rim of each side's bases. Rims differ in lightness and pattern, and never by hue alone."""

from collections.abc import Sequence
from typing import NamedTuple

from skirmish.miniatures.colors import lightness
from skirmish.ui.art.palette import BLACK, INK, IVORY, WHITE, Color, mix

_DARK, _LIGHT = 78, 178  # the rims' lightness spans at least this range


class Pattern(NamedTuple):
    """The dashes that run round a rim."""

    repeats: int = 0  # round a 1" base
    length: float = 0  # of a dash, as a share of one repeat
    width: float = 0  # as a share of the rim's


_PATTERNS = (
    Pattern(),
    Pattern(10, 0.2, 1),
    Pattern(1, 1, 0.3),
    Pattern(5, 0.5, 1),
    Pattern(20, 0.4, 0.55),
    Pattern(8, 0.65, 0.4),
)


class Rim(NamedTuple):
    color: Color
    pattern: Pattern = Pattern()

    @property
    def contrast(self) -> Color:
        """The color of the pattern, and of a number on the rim's color."""
        return IVORY if lightness(self.color) < 128 else INK


def rims_of(colors: Sequence[Color]) -> list[Rim]:
    """A rim for each side's color. The colors keep their order of lightness, but spread apart."""
    if not colors:
        return []
    order = sorted(range(len(colors)), key=lambda side: lightness(colors[side]))
    darkest = min(_DARK, lightness(colors[order[0]]))
    step = (max(_LIGHT, lightness(colors[order[-1]])) - darkest) / max(1, len(colors) - 1)
    return [
        Rim(with_lightness(color, darkest + step * order.index(side)), _PATTERNS[side % 6])
        for side, color in enumerate(colors)
    ]


def with_lightness(color: Color, wanted: float) -> Color:
    """A darker or lighter shade of a color."""
    if wanted < lightness(color):
        return mix(BLACK, color, wanted / lightness(color))
    # Brightening keeps a color vivid, so white is added only when that is not enough.
    gain = min(wanted / max(1, lightness(color)), 1.25)
    red, green, blue = (min(255, round(each * gain)) for each in color)
    reached = lightness((red, green, blue))
    return mix((red, green, blue), WHITE, max(0, wanted - reached) / max(1, 255 - reached))
