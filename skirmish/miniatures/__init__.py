"""Painted miniatures, made from kits of parts and drawn as RGBA pictures.

docs/miniatures.md describes kits and parts. This package knows no game and no window.
"""

from skirmish.miniatures.data import KitError
from skirmish.miniatures.drawing import draw, paints_on, portrait, standee
from skirmish.miniatures.fitting import Facts, fitting_kit
from skirmish.miniatures.kit import Kit, kit_names, read_kit
from skirmish.miniatures.palette import ArmyColors, paint_of
from skirmish.miniatures.parts import POSES, SLOTS, Pose, parts_for
from skirmish.miniatures.render.picture import LEVEL, TABLE, Picture, View

__all__ = [
    "LEVEL",
    "POSES",
    "SLOTS",
    "TABLE",
    "ArmyColors",
    "Facts",
    "Kit",
    "KitError",
    "Picture",
    "Pose",
    "View",
    "draw",
    "fitting_kit",
    "kit_names",
    "paint_of",
    "paints_on",
    "parts_for",
    "portrait",
    "read_kit",
    "standee",
]
