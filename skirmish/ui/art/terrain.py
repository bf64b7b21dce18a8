"""An area that is being dragged in an editor."""

from pygame import Surface

from skirmish.geometry.map import Area
from skirmish.geometry.region import shape_of
from skirmish.ui.art.palette import IVORY
from skirmish.ui.art.regions import paint_shape
from skirmish.ui.art.view import View


def paint_area(surface: Surface, area: Area, ground: str, view: View, *, scenery: bool) -> None:
    paint_shape(surface, view, shape_of(area), IVORY, 50, 1)
