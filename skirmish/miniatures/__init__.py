"""Painted miniatures: kits of parts, and their colors. This package knows no game and no window.

`skirmish.miniatures.drawing` draws them. It is slow to load, so it is not imported here.
docs/miniatures.md describes kits and parts.
"""

from skirmish.miniatures.colors import ArmyColors, side_colors
from skirmish.miniatures.data import KitError
from skirmish.miniatures.fitting import Facts, fitting_kit, on_its_base
from skirmish.miniatures.kit import Kit, kit_names, read_kit
from skirmish.miniatures.parts import POSES, SLOTS, Pose, parts_for

__all__ = [
    "POSES",
    "SLOTS",
    "ArmyColors",
    "Facts",
    "Kit",
    "KitError",
    "Pose",
    "fitting_kit",
    "kit_names",
    "on_its_base",
    "parts_for",
    "read_kit",
    "side_colors",
]
