"""How a figure is shown in one frame, where that differs from simply standing on its base."""

from typing import NamedTuple

from skirmish.geometry.points import Point
from skirmish.miniatures import Pose
from skirmish.ui.art.palette import WHITE, Color


class Look(NamedTuple):
    pose: Pose = "standing"  # a fallen figure has no base, number or marks
    offset: Point = (0, 0)  # inches on the table that the miniature leans; its base stays put
    opacity: float = 1  # from 0 to 1
    flash: float = 0  # how strongly the miniature is lit in `flash_color`, from 0 to 1
    flash_color: Color = WHITE
    facing: float | None = None  # radians, as `Figure.facing`; None leaves it to the table
    held: bool = False  # whether it is lifted above its shadow
    dimmed: bool = False  # whether it is darkened, as the table is outside a fight


GHOST = Look(opacity=0.4)  # shows where a figure was
PLANNED = Look(opacity=0.7)  # shows where a figure would be
DIMMED = Look(dimmed=True)
HELD = Look(held=True)
FALLEN = Look(pose="fallen", opacity=0.65)  # a figure that was slain earlier
