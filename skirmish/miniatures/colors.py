"""An army's colors, and the colors that the sides of a table take so that no two look alike."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from skirmish.miniatures import data
from skirmish.miniatures.data import KitError

Color = tuple[int, int, int]

ARMY_PAINTS = ("army", "trim")
_LEAST_DIFFERENCE = 150  # between two sides' colors; black and white differ by 765


def read_color(written: object) -> Color:
    """The color that is written as "#c08040". Anything else raises `KitError`."""
    if not (found := re.fullmatch("#?([0-9a-fA-F]{6})", str(written).strip())):
        raise KitError(f'A color must be like "#c08040", not "{str(written)[:60]}".')
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def color_text(color: Color) -> str:
    """A color as files write it, such as "#c08040"."""
    return "#" + bytes(color).hex()


@dataclass(frozen=True, slots=True)
class ArmyColors:
    """The two colors that an army's figures share: most of their dress, and its trim."""

    army: Color = (44, 98, 204)
    trim: Color = (240, 232, 210)

    @classmethod
    def from_data(cls, table: object) -> Self:
        """The colors in a file's table. A mistake raises `KitError`."""
        if not isinstance(table, Mapping) or "army" not in table:
            raise KitError('The colors must be like { army = "#2c62cc", trim = "#f0e8d2" }.')
        for key in table:
            data.require(key, ARMY_PAINTS, "army color")
        return cls(**{key: read_color(written) for key, written in table.items()})

    def to_data(self) -> dict[str, str]:
        return {"army": color_text(self.army), "trim": color_text(self.trim)}


# Pairs that go well together. The first six are those of the sides whose armies have no colors.
SCHEMES = {
    "Blue and ivory": ArmyColors(),
    "Orange and black": ArmyColors((230, 112, 24), (44, 36, 40)),
    "Green and gold": ArmyColors((36, 132, 64), (244, 204, 84)),
    "White and red": ArmyColors((236, 232, 222), (184, 36, 44)),
    "Purple and silver": ArmyColors((150, 52, 168), (214, 218, 228)),
    "Black and yellow": ArmyColors((44, 42, 52), (248, 208, 48)),
    "Red and gold": ArmyColors((184, 28, 44), (246, 200, 80)),
    "Yellow and blue": ArmyColors((244, 204, 52), (32, 60, 132)),
    "Teal and copper": ArmyColors((20, 156, 156), (216, 132, 72)),
    "Sky and white": ArmyColors((124, 188, 240), (248, 246, 238)),
    "Rose and plum": ArmyColors((240, 124, 164), (76, 32, 72)),
    "Gray and crimson": ArmyColors((124, 130, 142), (164, 28, 48)),
}


def colors_for_name(name: str) -> ArmyColors | None:
    """The scheme that a word of an army's name suggests, as in "Crimson Legion", if any does."""
    words = set(name.lower().split())
    suggested = data.read("words")["schemes"]
    return next((SCHEMES[each] for each in suggested if words & set(suggested[each].split())), None)


@lru_cache(maxsize=64)
def side_colors(wanted: tuple[ArmyColors | None, ...]) -> tuple[ArmyColors, ...]:
    """The colors of each side, from those of its army, if it has any. No two are alike.

    An army whose color is too like an earlier army's swaps it with its trim. If that is no better,
    or if it has no colors, it takes its side's scheme, or the next that is unlike the others.
    """
    schemes = list(SCHEMES.values())
    taken: dict[int, ArmyColors] = {}
    for side in sorted(range(len(wanted)), key=lambda side: wanted[side] is None):
        own = wanted[side]
        choices = [own, ArmyColors(own.trim, own.army)] if own else []
        choices += schemes[side:] + schemes[:side]
        gaps = {
            each: min([_LEAST_DIFFERENCE, *(difference(each.army, t.army) for t in taken.values())])
            for each in choices
        }
        taken[side] = max(gaps, key=gaps.__getitem__)
    return tuple(taken[side] for side in range(len(wanted)))


def lightness(color: Color) -> float:
    """The gray, from 0 to 255, that a color becomes in a black-and-white picture."""
    return 0.299 * color[0] + 0.587 * color[1] + 0.114 * color[2]


def difference(first: Color, second: Color) -> float:
    """How unlike two colors look. The eye weighs green most, and red least."""
    weights = (2, 4, 3)
    return math.sqrt(sum(w * (a - b) ** 2 for w, a, b in zip(weights, first, second, strict=True)))
